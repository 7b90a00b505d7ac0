//! The evaluator and the importer, through their public API.

mod evaluate;
mod import;
mod oracle;
