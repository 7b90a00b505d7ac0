//! An editor with one open file, in which `¦` marks the cursor.

use std::ops::Range;
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};
use xrcf_core::prelude::*;
use xrcf_lsp::{Ending, serve};

use crate::client::{Client, URI};

/// A dialect that does nothing for the server's sake.
#[dialect(name = "toy", ops(PaintOp, FaultyOp), attrs(Shade))]
pub struct Toy;

/// How dark a paint is.
#[derive(EnumAttr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[def(dialect(Toy), name = "shade", format = "$value")]
pub enum Shade {
    /// Nearly white.
    Light,
    /// Nearly black.
    Dark,
}

/// Covers a wall.
#[op(dialect(Toy), name = "paint", format = "$shade $wall attr-dict `:` type($wall)")]
pub struct PaintOp {
    shade: Attr<Shade>,
    wall: Operand<AnyType>,
}

/// Has a verifier with a bug.
#[op(dialect(Toy), name = "faulty", format = "attr-dict")]
pub struct FaultyOp {}

impl Verify for FaultyOp {
    fn verify(self, _: &Ir) -> Result {
        panic!("a bug in a dialect")
    }
}

/// A server on a thread, which has not been initialised.
pub fn start() -> (Client, JoinHandle<Ending>) {
    let ((input, to_server), (from_server, output)) =
        (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    let registry = Registry::new()
        .with::<xrcf_arith::Arith>()
        .with::<xrcf_cf::Cf>()
        .with::<xrcf_func::Func>()
        .with::<Toy>();
    (Client::new(to_server, from_server), thread::spawn(|| serve(registry, input, output).unwrap()))
}

pub struct Editor {
    pub client: Client,
    pub capabilities: Value,
    pub diagnostics: Vec<Value>,
    text: String,
    cursor: Value,
}

impl Editor {
    pub fn open(marked: &str) -> Self {
        let (mut client, _) = start();
        let capabilities = client.initialize(json!({ "textDocument": {
            "completion": { "completionItem": { "snippetSupport": true } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        } }));
        let before = marked.split('¦').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let cursor = json!({ "line": before.matches('\n').count(), "character": column });
        let text = marked.replace('¦', "");
        Self { diagnostics: client.open(&text), client, capabilities, text, cursor }
    }

    /// The result of a request at the cursor, or the message of its error.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": URI });
        params["position"] = self.cursor.clone();
        let response = self.client.request(&format!("textDocument/{method}"), params);
        response.get("result").unwrap_or(&response["error"]["message"]).clone()
    }

    pub fn offsets(&self, range: &Value) -> Range<usize> {
        let offset = |position: &Value| {
            let number = |key: &str| position[key].as_u64().unwrap() as usize;
            let start: usize =
                self.text.split_inclusive('\n').take(number("line")).map(str::len).sum();
            let units: Vec<u16> =
                self.text[start..].encode_utf16().take(number("character")).collect();
            start + String::from_utf16(&units).unwrap().len()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    pub fn slice(&self, range: &Value) -> &str {
        &self.text[self.offsets(range)]
    }

    /// The text with the `range` of each item replaced by its `newText`, or else put in `«»`.
    pub fn applied(&self, items: &Value) -> String {
        let mut text = self.text.clone();
        for item in items.as_array().unwrap_or_else(|| panic!("not a list: {items}")).iter().rev() {
            let marked = format!("«{}»", self.slice(&item["range"]));
            text.replace_range(
                self.offsets(&item["range"]),
                item["newText"].as_str().unwrap_or(&marked),
            );
        }
        text
    }
}

/// `body` in a function with the arguments `%a` and `%b`.
pub fn function(body: &str) -> String {
    format!("func.func @f(%a: i32, %b: f32) {{\n  {body}\n  return\n}}\n")
}
