//! Whole games, and what makes them repeatable or varied.

use std::collections::BTreeSet;

use crate::board::{Board, Owner, Point, position};
use crate::brain::{BRAIN, Brain, Move, OPEN_POSITION, command};

/// Plays a game between black and white, and checks each move and each claim of a win.
fn play(brains: &mut [Brain; 2], rule: u8, width: i32, height: i32) {
    for brain in brains.iter_mut() {
        assert_eq!(brain.ask(&format!("RECTSTART {width},{height}\nINFO rule {rule}")), "OK");
    }
    let mut board = Board::new(width, height);
    let (mut request, mut claimant, mut winner) = ("BEGIN".to_owned(), None, None);
    for side in (0..2).cycle().take(board.empty_points()) {
        let Move { point, score, .. } = brains[side].think(&request);
        let forbidden = brains[side].assert_no_foul(point, board.empty_points());
        board = board.with(point, [Owner::Brain, Owner::Opponent][side]).expect("an illegal move");
        if score.starts_with("+M") {
            assert_eq!(*claimant.get_or_insert(side), side, "both sides claim a win");
        }
        if forbidden.contains(&point) || board.wins(point, rule, side == 0) {
            winner = Some(if forbidden.contains(&point) { 1 } else { side });
            break;
        }
        request = format!("TURN {point}");
    }
    assert!(claimant.is_none() || claimant == winner, "a false claim in rule {rule}: {board:?}");
}

#[test]
fn every_rule_is_played_to_the_end_on_squares_and_rectangles() {
    let mut brains = ["INFO max_node 1500", "INFO max_depth 1"].map(Brain::started);
    for rule in [0, 1, 4, 8, 9] {
        for (width, height) in [(5, 5), (15, 15), (22, 22), (7, 18), (20, 6)] {
            play(&mut brains, rule, width, height);
            brains.reverse();
        }
    }
}

#[test]
fn games_are_played_on_several_threads() {
    let mut by_flag = command(BRAIN);
    by_flag.args(["--threads", "2"]);
    let mut brains = [Brain::launch(by_flag), Brain::started("INFO thread_num 4")];
    for (rule, nodes) in [(0, [4000, 500]), (4, [500, 4000])] {
        for (brain, nodes) in brains.iter_mut().zip(nodes) {
            brain.send(&format!("INFO max_node {nodes}"));
        }
        play(&mut brains, rule, 12, 12);
    }
}

#[test]
fn a_node_limit_gives_the_same_search_in_every_game_and_process() {
    let searches = |brain: &mut Brain| {
        assert_eq!(brain.ask("RESTART"), "OK");
        ["TURN 7,7", OPEN_POSITION, &position(["h8 j9", "i9 h10"])].map(|ask| brain.think(ask))
    };
    let [mut brain, mut other] = ["INFO max_node 20000"; 2].map(Brain::started);
    let first = searches(&mut brain);
    assert!((20_000..25_000).contains(&first[1].nodes), "{first:?}");
    assert_eq!(searches(&mut brain), first);
    assert_eq!(searches(&mut other), first);
}

#[test]
fn a_depth_limit_is_kept() {
    assert_eq!(Brain::started("INFO max_depth 3").think(OPEN_POSITION).depth, 3);
}

#[test]
fn the_opening_varies_and_a_seed_repeats_it() {
    let replies = |prepare: fn(&mut std::process::Command) -> &mut std::process::Command| {
        let mut program = command(BRAIN);
        prepare(&mut program);
        let mut brain = Brain::launch(program);
        brain.start("INFO timeout_turn 0");
        let reply = |_| {
            assert_eq!(brain.ask("RESTART"), "OK");
            brain.think("TURN 7,7").point
        };
        (0..30).map(reply).collect::<Vec<Point>>()
    };
    let seeded = replies(|program| program.args(["--seed", "5"]));
    assert!(BTreeSet::from_iter(&seeded[..10]).len() > 2, "{seeded:?}");
    assert_eq!(replies(|program| program.env("CINQUE_SEED", "5")), seeded);
    assert_ne!(replies(|program| program), replies(|program| program));
}
