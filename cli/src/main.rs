//! The `toleft` program.

fn main() -> std::process::ExitCode {
    toleft_cli::run(std::env::args_os()).into()
}
