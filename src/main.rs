//! The `noughts` program.

fn main() -> std::process::ExitCode {
    noughts::run()
}
