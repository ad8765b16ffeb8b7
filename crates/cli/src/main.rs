//! The `tercet` command.

fn main() -> std::process::ExitCode {
    tercet::run(std::env::args_os()).into()
}
