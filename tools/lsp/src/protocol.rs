//! JSON-RPC messages, their framing and their errors.

use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};

/// Why a request has no result.
#[derive(Debug)]
pub(crate) struct Refusal {
    code: i32,
    pub message: String,
}

/// The outcome of a request.
pub(crate) type Reply<T = Value> = Result<T, Refusal>;

macro_rules! refusals {
    ($($name:ident = $code:literal),*) => {
        impl Refusal {$(
            pub fn $name(message: impl ToString) -> Self {
                Self { code: $code, message: message.to_string() }
            }
        )*}
    };
}

refusals!(
    not_json = -32700,
    invalid_request = -32600,
    unknown_method = -32601,
    invalid_params = -32602,
    internal = -32603,
    not_initialized = -32002,
    failed = -32803
);

/// The next message, or `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Reply>> {
    const LENGTH: &str = "content-length:";
    let mut length: Option<u64> = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // Looking anywhere in the line finds the way back in after a body of the wrong length.
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = value.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(serde_json::from_slice(&body).map_err(Refusal::not_json)));
        }
    }
}

pub(crate) fn respond(output: &mut impl Write, id: Value, reply: Reply) -> io::Result<()> {
    match reply {
        Ok(result) => write(output, [("id", id), ("result", result)]),
        Err(Refusal { code, message }) => {
            write(output, [("id", id), ("error", json!({ "code": code, "message": message }))])
        }
    }
}

pub(crate) fn notify(output: &mut impl Write, method: &str, params: Value) -> io::Result<()> {
    write(output, [("method", method.into()), ("params", params)])
}

fn write(output: &mut impl Write, members: [(&str, Value); 2]) -> io::Result<()> {
    let message: Value = members.into_iter().chain([("jsonrpc", "2.0".into())]).collect();
    let body = serde_json::to_vec(&message)?;
    write!(output, "Content-Length: {}\r\n\r\n", body.len())?;
    output.write_all(&body)?;
    output.flush()
}

/// The string at `pointer`, such as `/textDocument/uri`.
pub(crate) fn string<'a>(params: &'a Value, pointer: &str) -> Reply<&'a str> {
    let found = params.pointer(pointer).and_then(Value::as_str);
    found.ok_or_else(|| Refusal::invalid_params(format_args!("`{pointer}` has to be a string")))
}
