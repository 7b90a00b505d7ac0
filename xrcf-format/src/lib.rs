//! Reads and checks assembly formats.
