use super::*;
use crate::board::{Color, Size};
use crate::notation::{diagram, parse_game};
use crate::rules::Rule;

/// The reason for the move on `*`. The picture is the lower left corner.
fn why(rule: Rule, mover: Color, picture: &str) -> String {
    let (board, marks) = diagram::parse(picture);
    reason(&Position::set_up(rule, board, mover), marks[0]).unwrap()
}

#[test]
fn shapes_in_a_row_are_named_with_their_stones() {
    for (row, expected) in [
        ("O X X * X X", "makes five, b1-f1"),
        (". X X X * .", "makes the open four b1-e1"),
        ("O X X . X *", "makes the four b1-f1"),
        (". X X . * .", "makes the open three b1-e1"),
        (". . X * . .", "makes the open two c1-d1"),
        ("X O O * O O", "blocks the four b1-f1"),
        (". O O O O *", "blocks one end of the open four b1-e1"),
        (". . O O O *", "blocks the open three c1-e1"),
        (". O * O O .", "blocks the open three b1-e1"),
        (". . O O * .", "takes the point where white would make the open three c1-e1"),
        ("O X X * . O", "is a quiet move, which makes and blocks no threat"),
    ] {
        assert_eq!(why(Rule::Freestyle, Color::Black, row), expected, "{row}");
    }
}

#[test]
fn the_rule_decides_what_is_a_four_and_what_blocks_it() {
    let overline_to_come = "O X X X * . X";
    assert_eq!(why(Rule::Freestyle, Color::Black, overline_to_come), "makes the four b1-g1");
    assert!(why(Rule::Standard, Color::Black, overline_to_come).starts_with("is a quiet"));
    assert_eq!(why(Rule::Caro, Color::Black, "X O O O O . *"), "blocks the four b1-e1");
}

#[test]
fn a_fork_is_named_whoever_would_make_it() {
    let fork = ". . . . X
                . . . . X
                O X X X *
                . . . . .
                . . . . .";
    let shapes = "the four b3-e3 and the open three e3-e5";
    assert_eq!(why(Rule::Renju, Color::Black, fork), format!("makes {shapes}"));
    let denial = format!("takes the point where black would make {shapes}");
    assert_eq!(why(Rule::Renju, Color::White, fork), denial);
}

#[test]
fn a_run_of_fours_is_seen_coming() {
    let threat = ". . . . X
                  . . . . X
                  O X X X . *
                  . . . . .
                  . . . . .";
    let expected = "stops black's win by continuous fours, from e3";
    assert_eq!(why(Rule::Freestyle, Color::White, threat), expected);
    let maker = threat.replace('*', ".").replacen('X', "*", 1);
    let expected = "threatens to win by continuous fours, from e3";
    assert_eq!(why(Rule::Freestyle, Color::Black, &maker), expected);
}

#[test]
fn a_block_that_attacks_and_a_trap_are_told() {
    let both = ". . . . . X
                . . . . . X
                . . O O O *
                . . . . . .
                . . . . . .";
    let expected = "blocks the open three c3-e3, and makes the open three f3-f5";
    assert_eq!(why(Rule::Freestyle, Color::Black, both), expected);
    let trap = ". . . . . X . X
                . . . . . X X .
                X O O O * . . .
                . . . . . . . .
                . . . . . . . .
                . . . . . . . .";
    let told = why(Rule::Renju, Color::White, trap);
    assert_eq!(told, "makes the four b4-e4, which black may not block at f4 (double three)");
}

#[test]
fn a_draw_is_taken_when_losing_or_when_an_even_game_has_been_tried() {
    let young = parse_game(Rule::Freestyle, Size::USUAL, "h8 i9").unwrap();
    let tried = parse_game(Rule::Freestyle, "5".parse().unwrap(), "c3 b2 c2 c4").unwrap();
    let answers = [Score::loss_in(8), Score::DRAW, Score::estimate(100)]
        .map(|score| [&young, &tried].map(|game| accepts_draw(game, score)));
    assert_eq!(answers, [[true, true], [false, true], [false, false]]);
}
