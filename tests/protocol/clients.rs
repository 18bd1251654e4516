//! What managers and clients send beyond the letter of the protocol.

use crate::board::{Board, Owner, Point, board_command, points, position};
use crate::brain::{AN_HOUR_A_MOVE, Brain, OPEN_POSITION};

/// The `BOARD` for a game's `moves`, with this owner for black's.
fn game(moves: &str, black: Owner) -> String {
    let white = if black == Owner::Brain { Owner::Opponent } else { Owner::Brain };
    board_command(points(moves).into_iter().zip([black, white].into_iter().cycle()))
}

#[test]
fn stop_ends_a_search_and_gets_no_reply_of_its_own() {
    let mut brain = Brain::started(AN_HOUR_A_MOVE);
    brain.think(&format!("{OPEN_POSITION}\nSTOP"));
    assert_eq!(brain.ask("STOP\nRESTART"), "OK");
}

#[test]
fn a_stone_goes_to_the_side_whose_turn_it_is_whoever_owns_black() {
    let mut brain = Brain::started("INFO max_node 2000");
    // Each ends in a four of black's or white's, which has one block.
    for (moves, last) in [("h8 g8 i8 a1 j8 a15", "k8"), ("g8 h8 a1 i8 a15 j8 o1", "k8")] {
        for black in [Owner::Brain, Owner::Opponent] {
            let answer =
                brain.think(&format!("YX{}\nTURN {}", game(moves, black), points(last)[0]));
            assert_eq!([answer.point], points("l8")[..], "{moves}");
            assert_ne!(answer.score, "+M1", "{moves}");
        }
    }
}

#[test]
fn a_game_in_which_black_has_just_moved_is_answered_as_white() {
    let mut brain = Brain::started("INFO max_node 2000");
    let board = game("h8 g8 i8 a1 j8 a15 k8", Owner::Brain);
    for request in [format!("YX{board}\nYXNBEST 1"), board] {
        let answer = brain.think(&request);
        assert!([answer.point] == points("l8")[..] && answer.score != "+M1", "{answer:?}");
        assert!(brain.show().last().unwrap().contains("black to move"));
    }
}

#[test]
fn nodes_are_in_thousands_for_the_original_yixin_board_alone() {
    let mut brain = Brain::new();
    for (start, most) in [("START 15 15", 20), ("START 15", 20_000), ("RECTSTART 15, 15", 20_000)] {
        assert_eq!(brain.ask(&format!("{start}\nINFO max_node {most}")), "OK");
        let nodes = brain.think(OPEN_POSITION).nodes;
        assert!((20_000..25_000).contains(&nodes), "{nodes} after {start}");
    }
}

#[test]
fn an_increment_refills_the_clock_and_is_spent() {
    // Without the increment, every move would have to be instant.
    let mut brain =
        Brain::started("INFO time_left 0\nINFO time_increment 3600000\nINFO max_node 30000");
    assert!(brain.think(OPEN_POSITION).nodes < 30_000);
    assert!(brain.think(OPEN_POSITION).nodes >= 30_000);
}

#[test]
fn blocks_outlast_a_game_but_not_a_board() {
    let mut brain = Brain::started("INFO max_node 2000\nYXBLOCK\n11,7\nDONE");
    for (start, is_blocked) in [("START 15", true), ("START 20", false), ("START 15", false)] {
        assert_eq!(brain.ask(start), "OK");
        let answer = brain.think(&position(["h8 i8 j8 k8", "g8 a1 a3 a5"]));
        assert_eq!(answer.point != Point(11, 7), is_blocked, "after {start}");
    }
}

#[test]
fn renju_is_drawn_with_25_points_left_by_the_managers_that_do_so() {
    // Of 198 stones, the brain's three are all that is alive: its five would be the 201st.
    let (three, room) = (points("e1 f1 g1"), |at: &Point| at.1 == 0 || at.1 == 14);
    let dead = Board::new(15, 15).points().filter(|at| !room(at)).map(|at| (at, Owner::Dead));
    let request = board_command(dead.chain(three.iter().map(|&at| (at, Owner::Brain))));
    for (settings, wins) in [
        ("INFO rule 4\nINFO game_type 2", false),
        ("INFO rule 4\nINFO max_moves 200", false),
        ("INFO rule 4\nINFO max_moves 201", true),
        ("INFO rule 4\nINFO game_type 2\nINFO max_moves 0", true),
        ("INFO rule 4\nINFO max_moves 100", true),
        ("INFO rule 4", true),
        ("INFO rule 1\nINFO game_type 2", true),
    ] {
        let answer = Brain::started(&format!("INFO max_depth 4\n{settings}")).think(&request);
        assert_eq!(answer.score == "+M3", wins, "{answer:?} with {settings}");
    }
}
