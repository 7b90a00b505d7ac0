//! Errors as the editor shows them.

use serde_json::{Value, json};
use xrcf_core::diagnostic::{Diagnostic, Severity, SourceFile};

use crate::analysis::Chunk;
use crate::document::Document;

/// The parameters of `publishDiagnostics`.
pub(crate) fn diagnostics(document: &mut Document) -> Value {
    let (has_errors, document) = (document.has_errors(), &*document);
    let (file, chunks) = (&document.file(), if has_errors { document.chunks() } else { &[] });
    let converted = chunks.iter().flat_map(|chunk| {
        chunk.diagnostics.iter().map(move |diagnostic| convert(document, file, chunk, diagnostic))
    });
    let diagnostics: Value = converted.collect();
    let mut params = json!({ "uri": document.uri, "diagnostics": diagnostics });
    if document.version.is_i64() {
        params["version"] = document.version.clone();
    }
    params
}

fn convert(
    document: &Document,
    file: &SourceFile<'_>,
    chunk: &Chunk,
    diagnostic: &Diagnostic,
) -> Value {
    let range = chunk.blamed(file, diagnostic).unwrap_or(chunk.range.start..chunk.range.start);
    let related = diagnostic.notes().iter().map(|note| {
        let place = note.position().and_then(|_| chunk.blamed(file, note)).unwrap_or(range.clone());
        json!({ "location": document.location(place), "message": note.message() })
    });
    let severity = match diagnostic.severity() {
        Severity::Error => 1,
        Severity::Warning => 2,
        _ => 3,
    };
    json!({
        "relatedInformation": related.collect::<Value>(),
        "range": document.text.range(range),
        "severity": severity,
        "source": "xrcf",
        "message": diagnostic.message(),
    })
}
