//! `tiny opt`, `tiny doc`, `tiny irdl` and `tiny lsp`.

fn main() -> std::process::ExitCode {
    xrcf_driver::Driver::new("tiny", xrcf_core::Registry::new().with::<xrcf_tiny::Tiny>()).main()
}
