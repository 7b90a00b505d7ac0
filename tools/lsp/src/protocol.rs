//! What the server adds to the messages and the transport of `lsp-server`.

use std::io::{self, BufRead, BufReader, Read, Write};

use lsp_server::ErrorCode;
use serde_json::{Value, json};

/// Why a request has no result.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

/// The outcome of a request.
pub(crate) type Reply<T = Value> = Result<T, Refusal>;

impl Refusal {
    pub fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }

    pub fn failed(message: impl ToString) -> Self {
        Self::new(ErrorCode::RequestFailed, message)
    }

    pub fn invalid_params(message: impl ToString) -> Self {
        Self::new(ErrorCode::InvalidParams, message)
    }
}

/// The editor's stream. JSON can hold half of a surrogate pair and Rust's strings cannot, so in the
/// body of a message each becomes U+FFFD, which is as wide.
pub(crate) struct Input<R>(pub BufReader<R>);

impl<R: Read> Read for Input<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }

    fn read_exact(&mut self, body: &mut [u8]) -> io::Result<()> {
        self.0.read_exact(body)?;
        let unit = |text: &[u8]| {
            let digits = str::from_utf8(text.strip_prefix(b"\\u")?.get(..4)?).ok()?;
            u16::from_str_radix(digits, 16).ok()
        };
        let mut at = 0;
        while let Some(skipped) = body.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
            at += skipped;
            match unit(&body[at..]) {
                Some(0xD800..0xDC00) if matches!(unit(&body[at + 6..]), Some(0xDC00..0xE000)) => {
                    at += 6
                }
                Some(0xD800..0xE000) => body[at + 2..at + 6].copy_from_slice(b"FFFD"),
                _ => {}
            }
            at += 2;
        }
        Ok(())
    }
}

impl<R: Read> BufRead for Input<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.0.consume(amount);
    }
}

/// Answers what could not be read. That takes a null id, which `lsp-server` has no form for.
pub(crate) fn refuse_unreadable(output: &mut impl Write, error: &io::Error) -> io::Result<()> {
    let (code, message) = match error.to_string().contains("untagged enum Message") {
        true => (ErrorCode::InvalidRequest, "a message needs a `method`"),
        false => (ErrorCode::ParseError, "a message has to be JSON, after a `Content-Length`"),
    };
    let error = json!({ "code": code as i32, "message": message });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// The string at `pointer`, such as `/textDocument/uri`.
pub(crate) fn string<'a>(params: &'a Value, pointer: &str) -> Reply<&'a str> {
    let found = params.pointer(pointer).and_then(Value::as_str);
    found.ok_or_else(|| Refusal::invalid_params(format_args!("`{pointer}` has to be a string")))
}

/// The line and the column of one of the protocol's positions.
pub(crate) fn line_and_column(position: &Value) -> Reply<(usize, usize)> {
    let number = |key| Some(usize::try_from(position[key].as_u64()?).unwrap_or(usize::MAX));
    number("line").zip(number("character")).ok_or_else(|| {
        Refusal::invalid_params(
            "a position has a `line` and a `character`, neither of them negative",
        )
    })
}
