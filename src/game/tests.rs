use super::*;
use crate::notation::{diagram, parse_game, parse_points};

#[test]
fn fouls_are_judged_on_moves_and_not_on_set_up_stones() {
    let (board, marks) = diagram::parse(
        ". . . . . . . . . . . . .
         . . . X . . . . . . * . .
         . . . X . . . . . X X . .
         . X X X . . . . X . X . .
         . . . . . . . . . . . . .",
    );
    let mut position = Position::set_up(Rule::Renju, board, Color::Black);
    assert_eq!(position.outcome(), None);
    assert!(matches!(position.take(Step::Stone(marks[0])), Err(IllegalMove::Forbidden(_))));
}

#[test]
fn a_five_in_the_set_up_has_won() {
    let position = Position::set_up(Rule::Standard, diagram::parse("O O O O O").0, Color::White);
    assert_eq!(position.outcome(), Some(Outcome::Win(Color::White)));
    assert_eq!(position.winning_line(), parse_points("a1 b1 c1 d1 e1").unwrap());
}

#[test]
fn a_pass_hands_the_turn_over_and_two_draw() {
    let mut position = parse_game(Rule::Renju, Size::USUAL, "h8").unwrap();
    position.take(Step::Pass).unwrap();
    assert_eq!((position.to_move(), position.is_plain()), (Color::Black, false));
    position.take(Step::Pass).unwrap();
    assert_eq!(position.outcome(), Some(Outcome::Draw));
    assert_eq!(position.undo(), "h8".parse().ok());
    assert_eq!(position, Position::empty(Rule::Renju, Size::USUAL));
}

#[test]
fn a_limit_on_stones_draws_unless_the_last_one_wins() {
    let mut position = parse_game(Rule::Renju, Size::USUAL, "a1 a2 b1 b2 c1 c2 d1 d2").unwrap();
    position.set_stone_limit(Some(9));
    for (last, outcome) in [("h8", Outcome::Draw), ("e1", Outcome::Win(Color::Black))] {
        position.play_list(last).unwrap();
        assert_eq!(position.outcome(), Some(outcome));
        position.undo();
    }
}
