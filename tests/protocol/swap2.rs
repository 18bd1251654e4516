//! `SWAP2BOARD`, at each of its stages.

use crate::board::{Point, points};
use crate::brain::{AN_HOUR_A_MOVE, Brain};

fn request(stones: &[Point]) -> String {
    let rows: String = stones.iter().map(|point| format!("{point}\n")).collect();
    format!("SWAP2BOARD\n{rows}DONE")
}

/// The stones that the brain adds, which must be offered and legal. None is `SWAP`.
fn turn(brain: &mut Brain, stones: &[Point], after: &str) -> Vec<Point> {
    let line = brain.ask(&format!("{}\n{after}", request(stones)));
    let added = if line == "SWAP" { Vec::new() } else { Point::parse_all(&line).expect(&line) };
    assert!(matches!((stones.len(), added.len()), (0, 3) | (3, 0..=2) | (5, 0 | 1)), "{line}");
    let mut all = [stones, &added].concat();
    assert!(all.iter().all(|point| (0..15).contains(&point.0) && (0..15).contains(&point.1)));
    all.sort();
    assert!(all.windows(2).all(|pair| pair[0] != pair[1]), "{line} after {stones:?}");
    added
}

fn seeded(seed: u64, nodes: u64) -> Brain {
    Brain::seeded(seed, &format!("INFO rule 1\nINFO max_node {nodes}"))
}

#[test]
fn the_opening_varies_and_a_seed_repeats_it() {
    let [first, again, other] = [1, 1, 2].map(|seed| turn(&mut seeded(seed, 20_000), &[], ""));
    assert!(first == again && first != other, "{first:?} {again:?} {other:?}");
}

#[test]
fn the_better_colour_is_taken_and_the_game_goes_on_from_there() {
    let mut brain = seeded(1, 20_000);
    for (moves, added, next) in [
        ("h8 a1 i9", 0, "white"),
        ("h8 a1 i9 o1 h9", 0, "white"),
        ("a1 h8 o15", 1, "black"),
        ("a1 h8 o15 i9 a15", 1, "black"),
    ] {
        assert_eq!(turn(&mut brain, &points(moves), "").len(), added, "{moves}");
        assert!(brain.show().last().unwrap().contains(&format!("{next} to move")));
        brain.think("TURN 13,3");
    }
}

#[test]
fn an_even_opening_sometimes_gets_two_more_stones() {
    let adds_two = |seed| {
        let mut brain = seeded(seed, 60_000);
        let opening = turn(&mut brain, &[], "");
        turn(&mut brain, &opening, "").len() == 2
    };
    assert!((1..=20).any(adds_two));
}

#[test]
fn every_stage_ends_with_its_clock_or_a_stop() {
    let limits = [
        ("INFO timeout_turn 0", ""),
        ("INFO timeout_turn 60", ""),
        ("INFO time_left 500", ""),
        ("", "YXSTOP"),
    ];
    for (clock, after) in limits {
        for moves in ["", "c3 d3 f6", "c3 d3 f6 g6 k3"] {
            let mut brain = Brain::started(&format!("{AN_HOUR_A_MOVE}\n{clock}"));
            turn(&mut brain, &points(moves), after);
            brain.end();
        }
    }
}

#[test]
fn a_bad_request_is_named_and_changes_nothing() {
    let mut brain = Brain::started("PLAY 7,7");
    assert_eq!(brain.line(), "7,7");
    let picture = brain.show();
    for (lines, error) in [
        (request(&points("a1 b2")), "SWAP2BOARD takes 0, 3 or 5 stones, not 2"),
        (request(&points("a1 b2 a1")), "in SWAP2BOARD, 0,0 is occupied"),
        (request(&points("a1 b2 p1")), "in SWAP2BOARD, 15,0 is off the 15x15 board"),
        ("SWAP2BOARD\n1,1,1\nDONE".into(), "SWAP2BOARD row 1: \"1,1,1\" is not x,y"),
    ] {
        assert_eq!(brain.ask(&lines), format!("ERROR {error}"));
    }
    assert_eq!(brain.show(), picture);
}
