//! Reads, verifies and writes any bytes that start as bytecode does.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"ML\xEFR") {
        xrcf_tests::check_any_bytecode(bytes);
    }
});
