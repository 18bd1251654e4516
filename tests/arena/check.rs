//! `cinque check`.

use crate::venue::*;

trials![
    sound_brains_pass,
    a_move_that_is_not_flushed,
    a_line_that_is_not_ended,
    a_move_on_standard_error,
    a_board_that_is_not_answered,
    a_board_that_is_not_read,
    a_crash_with_its_traceback,
    what_only_other_managers_mind,
];

/// Whether it passed, and all that was printed.
fn check(habits: &str, options: &str) -> (bool, String) {
    let venue = Venue::new();
    let mut command = venue.cinque(&format!("check --start-time 60s {options}"));
    command.arg(std::env::current_exe().unwrap()).arg(format!("args=puppet {habits}"));
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn assert_fails(habits: &str, options: &str, parts: &[&str]) {
    let (has_passed, printed) = check(habits, options);
    assert!(!has_passed, "{printed}");
    assert_holds(&printed, parts);
}

/// No load on the machine makes a puppet late on this clock.
const AMPLE: &str = "--move-time 1min";

fn sound_brains_pass() {
    let brain = env!("CARGO_BIN_EXE_pbrain-cinque");
    let options = "check --strict --swap2 --rule standard --move-time 1min --start-time 60s";
    let printed = success(Venue::new().cinque(options).args([brain, "nodes=100"]));
    assert!(
        printed.matches("\nok ").count() == 9 && printed.ends_with("It can play a match.\n"),
        "{printed}"
    );
    let (has_passed, printed) = check("cr needs-crlf", AMPLE);
    assert!(has_passed, "{printed}");
}

fn a_move_that_is_not_flushed() {
    assert_fails("unflushed", "", &["It did not flush its output", "BEGIN\n", "fflush(stdout)"]);
}

fn a_line_that_is_not_ended() {
    assert_fails("unended", "", &["It did not end its line"]);
}

fn a_move_on_standard_error() {
    assert_fails("to-stderr", "", &["It wrote its answer to standard error", "stderr: 0,0"]);
}

fn a_board_that_is_not_answered() {
    let parts = ["ok      TURN", "It did not understand BOARD", "DONE\n  Came back:    (nothing)"];
    assert_fails("no-board", "--move-time 500ms", &parts);
}

fn a_board_that_is_not_read() {
    assert_fails(
        "blind",
        AMPLE,
        &["the point is occupied", "BOARD was not understood, since it listed 0,0"],
    );
}

fn a_crash_with_its_traceback() {
    assert_fails(
        "crash",
        AMPLE,
        &["It crashed", "stderr:   in frame 1\n", "frame 40\n", "answered BEGIN"],
    );
}

fn what_only_other_managers_mind() {
    for (habits, summary) in [
        ("echo", "It wrote a stray line"),
        ("suggest", "It answered with SUGGEST"),
        ("stubborn", "It did not exit"),
        ("needs-lf", "FAILED  Lines that end in CRLF"),
    ] {
        let (has_passed, printed) = check(habits, AMPLE);
        assert!(has_passed && printed.contains(summary), "{printed}");
    }
    assert_fails("echo", &format!("{AMPLE} --strict"), &["2 failures under Piskvork"]);
}
