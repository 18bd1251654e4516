use super::*;
use crate::notation::{diagram, parse_game, parse_points};

fn stones(moves: &str) -> Vec<Step> {
    parse_points(moves).unwrap().into_iter().map(Step::Stone).collect()
}

fn swap2(steps: &[Step]) -> Position {
    let mut position = Position::opened_by(OpeningRule::Swap2, Rule::Standard, Size::USUAL);
    steps.iter().for_each(|&step| position.take(step).unwrap());
    position
}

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

#[test]
fn swap2_settles_the_colours_by_any_of_its_paths() {
    let [black, white, add] = [Choice::Black, Choice::White, Choice::Add].map(Step::Choice);
    let three = stones("h8 i9 c3");
    let five = [&three[..], &[add], &stones("d4 l12")].concat();
    for (before, choice, has_swapped) in
        [(&three, black, true), (&three, white, false), (&five, black, false), (&five, white, true)]
    {
        let position = swap2(&[&before[..], &[choice]].concat());
        assert_eq!((position.opening_turn(), position.has_swapped()), (None, has_swapped));
        assert_eq!((position.seat(), position.start()), (Color::White, swap2(&[])));
    }
    assert_eq!(swap2(&three).check(stones("a1")[0]), Err(IllegalMove::ChoiceDue));
    assert_eq!(swap2(&five).check(add), Err(IllegalMove::NotOffered));
    assert_eq!(swap2(&three[..2]).check(black), Err(IllegalMove::NotOffered));
    assert_eq!(swap2(&three[..1]).seat(), Color::Black);
}
