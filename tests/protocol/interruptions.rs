//! What ends a search, and what must not.

use std::time::Duration;

use crate::brain::{AN_HOUR_A_MOVE, BRAIN, Brain, OPEN_POSITION, command};

/// A brain that is well into a search of an hour.
fn deep_in_thought() -> Brain {
    let mut brain = Brain::started(AN_HOUR_A_MOVE);
    assert!(brain.send(OPEN_POSITION).raw_line().unwrap().starts_with("MESSAGE depth "));
    std::thread::sleep(Duration::from_millis(400));
    brain
}

#[test]
fn each_clock_ends_a_search() {
    let clocks = [
        "INFO timeout_turn 0",
        "INFO timeout_turn 50\nINFO timeout_match 0\nINFO time_left 2147483647",
        "INFO timeout_match 1000",
        "INFO timeout_match 3600000\nINFO time_left 1000",
        "INFO time_left 0",
        "INFO time_left -3000000000",
    ];
    for clock in clocks {
        let mut brain = Brain::started(&format!("{AN_HOUR_A_MOVE}\n{clock}"));
        assert!(brain.think(OPEN_POSITION).depth > 0);
        brain.end();
    }
}

#[test]
fn a_script_gets_all_its_answers_fully_searched() {
    let requests = [OPEN_POSITION, "BOARD\n2,2,2\nDONE", "BOARD\n12,1,2\nDONE"];
    let mut by_hand = Brain::started("INFO max_node 20000");
    let answers = requests.map(|request| by_hand.think(request));
    for ending in ["", "\n", "\nEND\n"] {
        let script = format!("START 15\nINFO max_node 20000\n{}{ending}", requests.join("\n"));
        let mut brain = Brain::piped(command(BRAIN), &script);
        assert_eq!(brain.line(), "OK");
        assert_eq!(requests.map(|_| brain.read_move()), answers);
        brain.assert_exits();
    }
}

#[test]
fn in_a_script_a_clock_or_a_stop_is_for_its_own_request() {
    let first = format!("START 15\nINFO max_node 100000\n{OPEN_POSITION}\nINFO max_node 0");
    for second in ["INFO timeout_turn 0\n…", "INFO time_left 0\n…", "INFO max_depth 99\n…\nYXSTOP"]
    {
        let script = format!("{first}\n{}", second.replace('…', OPEN_POSITION));
        let mut brain = Brain::piped(command(BRAIN), &script);
        assert_eq!(brain.line(), "OK");
        assert!(brain.read_move().nodes >= 100_000, "{second:?} cut the first search short");
        brain.read_move();
        brain.assert_exits();
    }
}

#[test]
fn a_later_end_exits_without_a_move() {
    deep_in_thought().end();
    let mut brain = deep_in_thought();
    brain.close_input();
    brain.assert_exits();
}

#[test]
fn a_stop_or_a_spent_clock_brings_exactly_one_move() {
    for stop in ["yxstop", "INFO timeout_turn 0", "INFO time_left -1"] {
        let mut brain = deep_in_thought();
        brain.think(stop);
        assert_eq!(brain.ask("YXSTOP\nRESTART"), "OK");
        brain.end();
    }
}

#[test]
fn a_stop_when_idle_does_not_touch_the_next_search() {
    let mut brain = Brain::started("INFO max_node 50000");
    assert!(brain.think(&format!("YXSTOP\n{OPEN_POSITION}")).nodes >= 50_000);
}

#[test]
fn commands_sent_during_a_search_are_answered_after_it_in_order() {
    let mut brain = deep_in_thought();
    brain.think("ABOUT\nTAKEBACK 3,3\nnonsense\nRESTART\nBEGIN\nYXSTOP");
    for start in ["name=", "OK", "UNKNOWN ", "OK", "7,7"] {
        let line = brain.line();
        assert!(line.starts_with(start), "{line:?} instead of {start:?}");
    }
    brain.end();
}

#[test]
fn no_command_is_dropped_when_more_wait_than_the_inbox_holds() {
    let mut brain = Brain::started("INFO max_node 50000");
    let flood = "PLAY 0,0\nTAKEBACK 0,0\n".repeat(1500);
    assert!(brain.think(&format!("{OPEN_POSITION}\nRESTART\n{flood}END")).nodes >= 50_000);
    assert_eq!(brain.line(), "OK");
    for _ in 0..1500 {
        assert_eq!([brain.line(), brain.line()], ["0,0", "OK"]);
    }
    brain.assert_exits();
}

#[test]
fn the_brain_exits_quietly_once_nobody_listens() {
    for request in ["ABOUT", OPEN_POSITION] {
        let mut brain = Brain::heard_for(1);
        brain.start(AN_HOUR_A_MOVE);
        assert_eq!(brain.raw_line(), None);
        // A child that another test is starting can hold our end of the pipe open for a moment.
        std::thread::sleep(Duration::from_millis(400));
        brain.send(request);
        brain.assert_exits();
    }
}
