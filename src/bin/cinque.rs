//! The program for people.

fn main() -> std::process::ExitCode {
    cinque::run_cli()
}
