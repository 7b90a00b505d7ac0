//! The `toy` command.

fn main() -> std::process::ExitCode {
    toy::driver().main()
}
