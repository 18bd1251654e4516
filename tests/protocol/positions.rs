//! Positions in which the rules decide the move.

use rand::prelude::*;

use crate::board::{Board, Owner, Point, board_command, points, position};
use crate::brain::{AN_HOUR_A_MOVE, Brain, Move};

/// The answer to a position that needs no thought, however much time there is.
fn at_once(rule: u8, request: &str) -> Move {
    Brain::started(&format!("INFO rule {rule}\n{AN_HOUR_A_MOVE}")).think(request)
}

#[track_caller]
fn assert_among(answer: &Move, right: &str) {
    assert!(points(right).contains(&answer.point), "{answer:?} is none of {right}");
}

#[test]
fn the_first_stone_goes_in_the_centre() {
    assert_among(&at_once(0, "BEGIN"), "h8");
    assert_among(&at_once(4, "BOARD\nDONE"), "h8");
}

#[test]
fn a_four_is_blocked_even_if_the_opponent_passed_up_its_five() {
    assert_among(&at_once(0, &position(["k8 a1 c1 e1", "k9 k10 k11 k12"])), "k13");
    assert_among(&at_once(0, &position(["k8 a1 c1 e1", "k9 k10 k11 k12 b14"])), "k13");
}

#[test]
fn the_rule_decides_between_an_overline_and_a_block() {
    let ours = "b2 c2 d2 f2 g2 k8";
    let as_black = position([ours, "k9 k10 k11 k12 a15 c15"]);
    for (rule, right) in [(0, "e2"), (1, "k13"), (4, "k13"), (8, "e2"), (9, "k13 k14")] {
        let mut brain = Brain::started(&format!("INFO rule {rule}\nINFO max_node 5000"));
        assert_among(&brain.think(&as_black), right);
    }
    let as_white = at_once(4, &position([ours, "k9 k10 k11 k12 a15 c15 e15"]));
    assert_eq!((as_white.point, &*as_white.score), (points("e2")[0], "+M1"));
}

#[test]
fn a_five_closed_at_both_ends_is_worthless_in_caro() {
    let request = position(["c2 d2 e2 f2 k8 a15", "b2 h2 k9 k10 k11 k12"]);
    assert_among(&at_once(1, &request), "g2");
    for rule in [8, 9] {
        let mut brain = Brain::started(&format!("INFO rule {rule}\nINFO max_node 5000"));
        assert_among(&brain.think(&request), "k13 k14");
    }
}

#[test]
fn black_answers_at_once_when_its_only_block_is_a_foul() {
    let request = position(["c5 d5 e3 e4 j10", "f6 g7 h8 i9 a15"]);
    let mut brain = Brain::started(&format!("INFO rule 4\n{AN_HOUR_A_MOVE}"));
    let answer = brain.think(&request);
    assert_eq!(answer.score, "-M2");
    assert_eq!(brain.assert_no_foul(answer.point, 215), points("e5"));
    assert_among(&at_once(1, &request), "e5");
}

#[test]
fn white_wins_by_forcing_a_foul() {
    let answer = at_once(4, &position(["g7 h8 i9 a15 o15", "c5 d5 e3 e4 j10 o1"]));
    assert_eq!((answer.point, &*answer.score), (points("f6")[0], "+M3"));
}

#[test]
fn a_rule_set_before_start_holds_from_game_to_game() {
    let mut brain = Brain::new();
    brain.send("INFO rule 4\nINFO max_node 5000");
    for new_game in ["START 15", "RESTART", "START 20"] {
        assert_eq!(brain.ask(new_game), "OK");
        let answer = brain.think(&position(["c5 d5 e3 e4", "a15 c15 e15 g15"]));
        assert_eq!(brain.assert_no_foul(answer.point, usize::MAX), points("e5"));
    }
}

#[test]
fn rule_2_is_continuous_freestyle_but_renju_to_yixin_board() {
    let request = position(["b2 c2 d2 f2 g2", "a15 c15 e15 g15 i15"]);
    assert_among(&at_once(2, &request), "e2");
    let mut brain = Brain::started("INFO rule 2");
    assert_eq!(brain.ask(&format!("YX{request}\nYXSHOWFORBID")), "FORBID 0401.");
}

#[test]
fn black_never_fouls_on_a_crowded_board() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut brain = Brain::started("INFO rule 4\nINFO max_node 500");
    let mut fouls_avoided = 0;
    for _ in 0..100 {
        let mut board = Board::new(15, 15);
        for point in board.points().filter(|_| rng.random_bool(0.25)) {
            // Without four in a row, black seldom has a five to make, which would be too easy.
            let has_five = |board: &Board, gap| {
                board.clone().with(gap, Owner::Brain).is_some_and(|b| b.wins(gap, 4, true))
            };
            let next = board.clone().with(point, Owner::Brain).unwrap();
            let mut near =
                next.points().filter(|p| (p.0 - point.0).abs().max((p.1 - point.1).abs()) < 5);
            if !near.any(|gap| has_five(&next, gap)) {
                board = next;
            }
        }
        let answer = brain.think(&board_command(board.stones.clone()));
        fouls_avoided += brain.assert_no_foul(answer.point, board.empty_points()).len();
    }
    assert!(fouls_avoided > 500, "only {fouls_avoided} points were forbidden");
}

#[test]
fn black_moves_even_when_every_point_is_a_foul() {
    let mut brain = Brain::started("INFO rule 4");
    assert_eq!(brain.ask("RECTSTART 7,5"), "OK");
    let others = Board::new(7, 5).points().filter(|&point| point != Point(3, 0));
    let owner =
        |Point(x, y)| if y == 0 || (x + 2 * y) % 4 < 2 { Owner::Brain } else { Owner::Opponent };
    let answer = brain.think(&board_command(others.map(|point| (point, owner(point)))));
    assert_eq!(brain.assert_no_foul(answer.point, 1), [Point(3, 0)]);
}

#[test]
fn a_dead_stone_is_in_no_line_and_closes_no_five() {
    assert_among(&at_once(2, &position(["c2 d2 e2 a15", "k9 k10 k11 k12", "b2 k8"])), "k13");
    assert_among(&at_once(10, &position(["c2 d2 e2 f2", "h2 k9 k10 k11", "b2 a15"])), "g2");
    let dead = Board::new(15, 15).points().filter(|&point| point != Point(13, 2));
    assert_among(&at_once(6, &board_command(dead.map(|point| (point, Owner::Dead)))), "n3");
}

#[test]
fn a_rectangle_reaches_its_far_corner() {
    let mut brain = Brain::started(AN_HOUR_A_MOVE);
    assert_eq!(brain.ask("RECTSTART 22,5"), "OK");
    assert_among(&brain.think(&position(["r5 s5 t5 u5", "q5 a1 c1 e1"])), "v5");
    assert_eq!(brain.ask("TURN 0,5"), "ERROR 0,5 is off the 22x5 board");
    assert_eq!(brain.ask("RECTSTART 5,22"), "OK");
    assert_among(&brain.think(&position(["e17 a1 a3 a5", "e18 e19 e20 e21"])), "e22");
    assert_eq!(brain.ask("TURN 5,0"), "ERROR 5,0 is off the 5x22 board");
}

#[test]
fn stones_need_not_be_even() {
    let mut brain = Brain::started("INFO max_node 5000");
    assert_among(&brain.think(&position(["", "d10 e10 f10"])), "c10 g10");
    assert_among(&brain.think(&position(["d10 e10 f10", ""])), "c10 g10");
}

#[test]
fn a_full_board_gets_an_error_and_the_brain_goes_on() {
    let owner = |Point(x, y)| if (2 * x + y) % 4 < 2 { Owner::Brain } else { Owner::Opponent };
    let full: Vec<_> = Board::new(15, 15).points().map(|point| (point, owner(point))).collect();
    let mut brain = Brain::started(AN_HOUR_A_MOVE);
    assert_among(&brain.think(&board_command(full[..224].to_vec())), "o15");
    assert_eq!(brain.ask(&board_command(full)), "ERROR the board is full");
    assert_eq!(brain.ask("TAKEBACK 14,14"), "OK");
    assert_eq!(brain.ask("TURN 14,14"), "ERROR the board is full");
    assert_eq!(brain.ask("RESTART"), "OK");
    assert_among(&brain.think("BEGIN"), "h8");
}

#[test]
fn a_board_that_is_already_won_gets_a_move() {
    let (five, scattered) = ("d4 e5 f6 g7 h8", "a15 c15 e15 g15 i15");
    for rule in [0, 1, 4, 8, 9] {
        let mut brain = Brain::started(&format!("INFO rule {rule}\nINFO timeout_turn 30"));
        for lists in [[five, scattered], [scattered, five]] {
            let answer = brain.think(&position(lists));
            assert!(!points(&lists.join(" ")).contains(&answer.point));
        }
    }
}
