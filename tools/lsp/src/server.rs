//! The life of a server: start, documents, requests, end.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use lsp_server::{ErrorCode, Message, Notification, Response, ResponseError};
use serde_json::{Value, json};
use xrcf_core::Registry;

use crate::document::Document;
use crate::features::{self, Client, Request};
use crate::protocol::{self, Refusal, Reply, string};
use crate::text::Text;

/// How a conversation with an editor ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The editor asked for `shutdown` first. The process should exit with status 0.
    Orderly,
    /// The editor sent `exit`, or went away, without that. The process should exit with status 1.
    Abrupt,
}

/// Answers the editor that writes to `input` and reads `output`, until it is done.
///
/// # Errors
/// If reading or writing fails.
pub fn serve(
    registry: impl Into<Arc<Registry>>,
    input: impl Read,
    output: impl Write,
) -> io::Result<Ending> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let mut server = Server {
        registry: registry.into(),
        output,
        client: None,
        is_shut_down: false,
        documents: BTreeMap::new(),
    };
    while let Some(body) = protocol::read_body(&mut input)? {
        match serde_json::from_slice(&body) {
            Ok(Message::Notification(note)) if note.method == "exit" => break,
            Ok(message) => server.receive(message)?,
            Err(error) => {
                // It may have been an edit.
                server.documents.values_mut().for_each(|it| it.is_out_of_step = true);
                protocol::refuse_unreadable(&mut server.output, &error)?;
            }
        }
        // If more has arrived, it may be a further edit, which would outdate the diagnostics.
        if input.buffer().trim_ascii().is_empty() {
            server.publish_diagnostics()?;
        }
    }
    Ok(if server.is_shut_down { Ending::Orderly } else { Ending::Abrupt })
}

struct Server<W> {
    registry: Arc<Registry>,
    output: W,
    /// Known from `initialize` on.
    client: Option<Client>,
    is_shut_down: bool,
    documents: BTreeMap<String, Document>,
}

impl<W: Write> Server<W> {
    fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Request(lsp_server::Request { id, method, params }) => {
                let response_result = catching_panics(|| self.answer(&method, &params)).map_err(
                    |Refusal { code, message }| ResponseError {
                        code: code as i32,
                        message,
                        data: None,
                    },
                );
                Message::from(Response { id, response_result }).write(&mut self.output)
            }
            Message::Notification(Notification { method, params }) => {
                match self.handle_notification(&method, &params) {
                    Ok(None) => Ok(()),
                    Ok(Some(closed)) => {
                        self.publish(json!({ "uri": closed.uri, "diagnostics": [] }))
                    }
                    Err(refusal) => self.log(&format!("{method}: {}", refusal.message)),
                }
            }
            // The server asks nothing, so a response needs no attention.
            Message::Response(_) => Ok(()),
        }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Reply {
        match (method, &self.client) {
            _ if self.is_shut_down => {
                Err(Refusal::new(ErrorCode::InvalidRequest, "the server has been shut down"))
            }
            ("initialize", None) => {
                let client = self.client.insert(Client::new(&params["capabilities"]));
                let server = json!({ "name": "xrcf", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": features::capabilities(client), "serverInfo": server }))
            }
            ("initialize", Some(_)) => {
                Err(Refusal::new(ErrorCode::InvalidRequest, "`initialize` came twice"))
            }
            (_, None) => {
                Err(Refusal::new(ErrorCode::ServerNotInitialized, "`initialize` has to come first"))
            }
            ("shutdown", Some(_)) => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            (_, Some(client)) => {
                let unknown = || {
                    Refusal::new(
                        ErrorCode::MethodNotFound,
                        format_args!("unknown method `{method}`"),
                    )
                };
                let handler = features::handler(method).ok_or_else(unknown)?;
                let uri = string(params, "/textDocument/uri")?;
                handler(&Request {
                    client,
                    document: self.documents.get(uri).ok_or_else(|| not_open(uri))?,
                    params,
                })
            }
        }
    }

    /// Handles a notification. Returns the document that it closed, if any.
    fn handle_notification(&mut self, method: &str, params: &Value) -> Reply<Option<Document>> {
        let Some(client) = self.client.as_ref().filter(|_| !self.is_shut_down) else {
            return Ok(None);
        };
        let (uri, version) =
            (string(params, "/textDocument/uri"), params["textDocument"]["version"].clone());
        match method {
            "textDocument/didOpen" => {
                let (uri, text) = (uri?, string(params, "/textDocument/text")?);
                let text = Text::new(text.to_owned(), client.encoding);
                self.documents.insert(
                    uri.to_owned(),
                    Document::new(self.registry.clone(), uri, version, text),
                );
            }
            "textDocument/didChange" => {
                let uri = uri?;
                let document = self.documents.get_mut(uri).ok_or_else(|| not_open(uri))?;
                document.version = version;
                document.change(&params["contentChanges"])?;
            }
            "textDocument/didClose" => return Ok(self.documents.remove(uri?)),
            _ => {}
        }
        Ok(None)
    }

    fn publish_diagnostics(&mut self) -> io::Result<()> {
        let unpublished = self.documents.values_mut().filter_map(|document| {
            std::mem::take(&mut document.is_unpublished)
                .then(|| catching_panics(|| Ok(features::diagnostics(document))))
        });
        for outcome in unpublished.collect::<Vec<_>>() {
            match outcome {
                Ok(params) => self.publish(params)?,
                Err(refusal) => self.log(&refusal.message)?,
            }
        }
        self.documents.values_mut().for_each(Document::free_outdated);
        Ok(())
    }

    fn publish(&mut self, params: Value) -> io::Result<()> {
        self.notify("textDocument/publishDiagnostics", params)
    }

    fn log(&mut self, error: &str) -> io::Result<()> {
        self.notify("window/logMessage", json!({ "type": 1, "message": error }))
    }

    fn notify(&mut self, method: &str, params: Value) -> io::Result<()> {
        Message::from(Notification { method: method.into(), params }).write(&mut self.output)
    }
}

fn not_open(uri: &str) -> Refusal {
    Refusal::invalid_params(format_args!("`{uri}` is not open"))
}

/// Keeps a bug, which may be in a dialect under development, from ending the editor's session.
fn catching_panics(work: impl FnOnce() -> Reply) -> Reply {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Refusal::new(
            ErrorCode::InternalError,
            format_args!("the server panicked: {}", text.unwrap_or("see its log")),
        ))
    })
}
