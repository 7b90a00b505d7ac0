//! The `gauge` command.

fn main() -> std::process::ExitCode {
    gauge::driver().main()
}
