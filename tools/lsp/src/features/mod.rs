//! What the server can do with a document, one module for each kind of request.

mod completion;
mod diagnostics;
mod hover;
mod navigation;
mod outline;
mod rename;
mod snippet;
mod tokens;

use serde_json::{Value, json};

use crate::document::Document;
use crate::protocol::Reply;
use crate::text::Encoding;

pub(crate) use diagnostics::diagnostics;

/// What the editor has said that it understands.
pub(crate) struct Client {
    pub encoding: Encoding,
    snippets: bool,
    nested_outline: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let document = &capabilities["textDocument"];
        Self {
            encoding: Encoding::agree(&capabilities["general"]["positionEncodings"]),
            snippets: document["completion"]["completionItem"]["snippetSupport"] == true,
            nested_outline: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
        }
    }
}

pub(crate) struct Request<'a> {
    pub client: &'a Client,
    pub document: &'a Document,
    pub params: &'a Value,
}

pub(crate) fn capabilities(client: &Client) -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": client.encoding.name(),
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "completionProvider": { "triggerCharacters": ["%", "^", "@", "!", "#", ".", "<"] },
        "definitionProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "semanticTokensProvider": { "legend": tokens::legend(), "full": true, "range": true },
    })
}

pub(crate) fn handler(method: &str) -> Option<fn(&Request<'_>) -> Reply> {
    Some(match method.strip_prefix("textDocument/")? {
        "completion" => completion::completion,
        "definition" => navigation::definition,
        "documentHighlight" => navigation::highlights,
        "documentSymbol" => outline::symbols,
        "foldingRange" => outline::folding_ranges,
        "hover" => hover::hover,
        "prepareRename" => rename::prepare,
        "references" => navigation::references,
        "rename" => rename::rename,
        "semanticTokens/full" | "semanticTokens/range" => tokens::semantic_tokens,
        _ => return None,
    })
}

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}
