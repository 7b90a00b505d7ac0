//! Reading messages, and what the server adds to those of `lsp-server`.

use std::io::{self, BufRead, Read, Write};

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

/// The body of the next message, or `None` at the end of the input. Malformed headers give an empty
/// one. `lsp-server` would allocate whatever length the header claims, and abort if it cannot.
pub(crate) fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = 0;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line);
        match line.strip_suffix("\r\n").and_then(|header| header.split_once(": ")) {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.parse().unwrap_or(0);
            }
            Some(_) => {}
            None if line == "\r\n" => break,
            None => return Ok(Some(Vec::new())),
        }
    }
    let mut body = Vec::new();
    let is_whole = input.take(length).read_to_end(&mut body)? as u64 == length;
    replace_lone_surrogates(&mut body);
    Ok(is_whole.then_some(body))
}

/// JSON can hold half of a surrogate pair and Rust's strings cannot, so each becomes U+FFFD, which is
/// as wide.
fn replace_lone_surrogates(json: &mut [u8]) {
    let unit = |text: &[u8]| {
        let digits = str::from_utf8(text.strip_prefix(b"\\u")?.get(..4)?).ok()?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut at = 0;
    while let Some(skipped) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += skipped;
        match unit(&json[at..]) {
            Some(0xD800..0xDC00) if matches!(unit(&json[at + 6..]), Some(0xDC00..0xE000)) => {
                at += 6
            }
            Some(0xD800..0xE000) => json[at + 2..at + 6].copy_from_slice(b"FFFD"),
            _ => {}
        }
        at += 2;
    }
}

/// Answers what could not be read. That takes a null id, which `lsp-server` has no form for.
pub(crate) fn refuse_unreadable(
    output: &mut impl Write,
    error: &serde_json::Error,
) -> io::Result<()> {
    let (code, message) = match error.is_data() {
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
