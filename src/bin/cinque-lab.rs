//! Self-play, fitting and tuning.

fn main() -> std::process::ExitCode {
    cinque::lab::run()
}
