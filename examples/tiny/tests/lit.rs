//! Each file in `tests/lit` is a test.

fn main() -> std::process::ExitCode {
    xrcf_testing::lit::Suite::new(env!("CARGO_BIN_EXE_tiny")).main("tests/lit")
}
