//! The server as an editor meets it: over the protocol.

mod client;
mod completion;
mod diagnostics;
mod editor;
mod names;
mod protocol;
mod structure;
