//! Parses, verifies and prints any bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| xrcf_tests::check_any_text(text));
