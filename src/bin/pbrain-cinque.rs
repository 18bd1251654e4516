//! The Gomocup brain.

fn main() -> std::process::ExitCode {
    cinque::run_brain()
}
