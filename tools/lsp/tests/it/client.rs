//! The editor's end of the protocol, written apart from the server's.

use std::io::{BufRead, BufReader, Read, Write};

use serde_json::{Value, json};

pub const URI: &str = "file:///project/sample.mlir";

pub struct Client {
    to_server: Box<dyn Write>,
    from_server: BufReader<Box<dyn Read>>,
    serial: u32,
}

impl Client {
    pub fn new(to_server: impl Write + 'static, from_server: impl Read + 'static) -> Self {
        Self {
            to_server: Box::new(to_server),
            from_server: BufReader::new(Box::new(from_server)),
            serial: 0,
        }
    }

    pub fn send(&mut self, body: &str) {
        let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.to_server.write_all(message.as_bytes()).unwrap();
    }

    pub fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let headers = (&mut self.from_server)
                .lines()
                .map(Result::unwrap)
                .take_while(|line| !line.is_empty());
            let length = headers
                .filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())
                .last();
            let mut body = vec![0; length.expect("the server is still there")];
            self.from_server.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            assert_eq!(message["jsonrpc"], "2.0");
            if is_wanted(&message) {
                return message;
            }
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The whole response, with its `result` or its `error`.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.serial += 1;
        let id = self.serial;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string(),
        );
        self.receive(|message| message["id"] == id)
    }

    /// Returns the server's capabilities.
    pub fn initialize(&mut self, capabilities: Value) -> Value {
        let mut response = self.request(
            "initialize",
            json!({ "processId": null, "rootUri": null, "capabilities": capabilities }),
        );
        self.notify("initialized", json!({}));
        response["result"]["capabilities"].take()
    }

    pub fn diagnostics(&mut self) -> Vec<Value> {
        let message =
            self.receive(|message| message["method"] == "textDocument/publishDiagnostics");
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub fn open(&mut self, text: &str) -> Vec<Value> {
        let document = json!({ "uri": URI, "languageId": "mlir", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.diagnostics()
    }

    /// Puts `text` in place of what lies between two columns of a line.
    pub fn edit(&mut self, line: usize, [start, end]: [usize; 2], text: &str) -> Vec<Value> {
        let range = json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } });
        self.change(json!({ "range": range, "text": text }))
    }

    /// Sends one entry of `contentChanges`.
    pub fn change(&mut self, change: Value) -> Vec<Value> {
        self.serial += 1;
        let document = json!({ "uri": URI, "version": self.serial });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
        self.diagnostics()
    }
}
