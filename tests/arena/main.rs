//! `cinque match`, `standings`, `openings` and `convert`, run as users run them.
//!
//! Given the argument `puppet`, this program is instead one of the brains that play.

/// Makes a module's list of tests from its functions.
macro_rules! trials {
    ($($(#[$condition:meta])* $test:ident),* $(,)?) => {
        pub const TRIALS: &[(&str, fn())] = &[$($(#[$condition])* (stringify!($test), $test)),*];
    };
}

mod builds;
mod check;
#[cfg(unix)]
mod class;
mod files;
mod formats;
mod growing;
mod opening_rules;
mod puppet;
mod referee;
mod release;
mod resuming;
mod set_aside;
mod venue;

use libtest_mimic::{Arguments, Trial};

fn main() -> std::process::ExitCode {
    let arguments: Vec<String> = std::env::args().collect();
    if arguments.get(1).is_some_and(|first| first == "puppet") {
        puppet::run(arguments[2..].to_vec());
        return std::process::ExitCode::SUCCESS;
    }
    let trial = |&(name, test): &(&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let tests = [
        builds::TRIALS,
        check::TRIALS,
        #[cfg(unix)]
        class::TRIALS,
        files::TRIALS,
        formats::TRIALS,
        growing::TRIALS,
        referee::TRIALS,
        release::TRIALS,
        resuming::TRIALS,
        set_aside::TRIALS,
        opening_rules::TRIALS,
    ]
    .concat();
    // These tests mostly wait for clocks, so more can run at once than there are cores.
    let mut options = Arguments::from_args();
    options.test_threads.get_or_insert(4);
    libtest_mimic::run(&options, tests.iter().map(trial).collect()).exit_code()
}
