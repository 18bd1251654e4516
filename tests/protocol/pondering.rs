//! Thinking on the opponent's time. Linux lets a test see whether a process is working.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::brain::{Brain, OPEN_POSITION};

/// The processor time that the brain has used, in hundredths of a second.
fn ticks(brain: &Brain) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/stat", brain.id())).unwrap();
    let fields = status.rsplit_once(") ").unwrap().1.split(' ');
    fields.skip(11).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
}

fn assert_works(brain: &Brain) {
    let (before, start) = (ticks(brain), Instant::now());
    while ticks(brain) < before + 5 {
        assert!(start.elapsed() < Duration::from_secs(60), "the brain is idle");
        sleep(Duration::from_millis(10));
    }
}

fn assert_rests(brain: &mut Brain) {
    assert!(brain.ask("ABOUT").starts_with("name="));
    let before = ticks(brain);
    sleep(Duration::from_millis(600));
    // What went before may still be rounded up.
    assert!(ticks(brain) <= before + 2, "the brain is working");
}

fn after_a_move(settings: &str) -> Brain {
    let mut brain = Brain::started(&format!("INFO max_node 2000\n{settings}"));
    brain.think(OPEN_POSITION);
    brain
}

fn pondering(settings: &str) -> Brain {
    let brain = after_a_move(&format!("INFO pondering 1\n{settings}"));
    assert_works(&brain);
    brain
}

#[test]
fn it_is_off_by_default() {
    assert_rests(&mut after_a_move(""));
}

#[test]
fn it_is_silent_and_gives_way_to_each_command() {
    for threads in [1, 2] {
        let mut brain = pondering(&format!("INFO thread_num {threads}"));
        assert!(
            brain.send("INFO time_left 100000\nABOUT").raw_line().unwrap().starts_with("name=")
        );
        assert_works(&brain);
        brain.think("TURN 0,14");
        assert_works(&brain);
        brain.end();
    }
    let mut brain = pondering("");
    brain.close_input();
    brain.assert_exits();
}

#[test]
fn it_ends_when_it_is_turned_off_or_the_game_changes() {
    for command in ["INFO pondering 0", "YXSTOP", "YXBOARD\nDONE"] {
        assert_rests(pondering("").send(command));
    }
    let mut brain = pondering("");
    assert_eq!(brain.ask("RESTART"), "OK");
    assert_rests(&mut brain);
}

#[test]
fn it_does_not_start_after_a_five() {
    let mut brain = Brain::started("INFO pondering 1");
    assert_eq!(brain.think("BOARD\n0,0,1\n1,0,1\n2,0,1\n3,0,1\nDONE").score, "+M1");
    assert_rests(&mut brain);
}
