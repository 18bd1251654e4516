//! These hold for any evaluation that can tell a stone in a corner from one in the fight.

use super::*;
use crate::board::Size;
use crate::engine::{Limits, Score};
use crate::game::{Choice, OpeningRule, Step};
use crate::hash::HashMap;
use crate::notation::{NamedOpening, parse_game, parse_points};
use crate::rules::Rule;

fn engine(seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_seed(seed);
    engine
}

fn game(moves: &str) -> Position {
    parse_game(Rule::Freestyle, Size::USUAL, moves).unwrap()
}

/// An opening in which the players have pointed at `moves`, declared any numbers and added stones.
fn begun(rule: OpeningRule, moves: &str) -> Position {
    let mut game =
        Position::opened_by(rule, rule.usual_rule().unwrap_or(Rule::Freestyle), Size::USUAL);
    for word in moves.split_whitespace() {
        let steps = match (word, word.parse()) {
            ("add", _) => vec![Step::Choice(Choice::Add)],
            (_, Ok(number)) => vec![Step::Choice(Choice::Declare(number))],
            _ => game.steps_at(word.parse().unwrap()),
        };
        steps.into_iter().for_each(|step| game.take(step).unwrap());
    }
    game
}

fn turn(game: &Position, seed: u64, nodes: u64) -> Vec<Step> {
    engine(seed).open(game, &Limits::new().nodes(nodes), &mut ()).unwrap().0
}

#[test]
fn every_turn_is_finished_legally_from_any_point_of_any_opening() {
    let mut rng = StdRng::seed_from_u64(1);
    let leagues = [(Rule::Renju, "15", 3000), (Rule::Caro, "9x22", 1), (Rule::Standard, "5", 500)];
    for (opening, (rule, size, nodes)) in
        OpeningRule::ALL.iter().flat_map(|&it| leagues.map(|league| (it, league)))
    {
        let mut game = Position::opened_by(opening, rule, size.parse().unwrap());
        while opening.check_size(game.size()).is_ok() && game.opening_turn().is_some() {
            let mut next = game.clone();
            for step in turn(&game, 1, nodes) {
                assert_eq!(next.is_openers_turn(), game.is_openers_turn(), "{:?}", next.steps());
                next.take(step).unwrap();
            }
            assert_ne!(next.is_openers_turn(), game.is_openers_turn(), "{:?}", next.steps());
            let stones = game.legal_moves().into_iter().map(Step::Stone);
            let steps = stones.chain(game.legal_choices().into_iter().take(12).map(Step::Choice));
            game.take(steps.choose(&mut rng).unwrap()).unwrap();
        }
    }
}

#[test]
fn the_side_that_is_far_ahead_is_taken() {
    use OpeningRule::*;
    for (rule, moves, choice) in [
        (Swap, "h8 a1 i9", Choice::Black),
        (Swap2, "h8 a1 i9 add o1 h9", Choice::Black),
        (Swap2, "a1 h8 o15", Choice::White),
        (Swap2, "a1 h8 o15 add i9 a15", Choice::White),
        (Soosyrv8, "h8 h9 i9 a1 1", Choice::Black),
        (Yamaguchi, "h8 i9 f6 50", Choice::White),
        (Taraguchi10, "h8 h9 i9 e11 i8", Choice::Black),
    ] {
        assert_eq!(turn(&begun(rule, moves), 1, 20_000)[0], Step::Choice(choice), "{rule} {moves}");
    }
}

#[test]
fn the_worst_offer_is_kept_and_answered() {
    for (offers, nodes) in [("i8 a15", 10_000), ("a15 i8", 10_000), ("i8 a15", 1000)] {
        let steps = turn(&begun(OpeningRule::Rif, &format!("h8 h9 i9 a1 {offers}")), 1, nodes);
        assert_eq!((steps[0].to_string().as_str(), steps.len()), ("a15", 2));
    }
}

#[test]
fn the_offers_are_near_the_stones_and_a_wasted_fourth_move_gets_the_largest_number() {
    let steps = turn(&begun(OpeningRule::Soosyrv8, "h8 h9 i9 a1 3"), 1, 20_000);
    let is_near = |step: &Step| matches!(step, Step::Choice(Choice::Offer(at)) if at.distance(Size::USUAL.center()) <= 3);
    assert!(steps.len() == 4 && steps[1..].iter().all(is_near), "{steps:?}");
    let declared = turn(&begun(OpeningRule::Soosyrv8, "h8 h9 i9 a1"), 1, 20_000);
    assert!(matches!(declared[..], [Step::Choice(Choice::Declare(7 | 8))]), "{declared:?}");
}

#[test]
fn openings_vary_and_a_seed_repeats_them() {
    for rule in [OpeningRule::Swap2, OpeningRule::Soosyrv8, OpeningRule::Yamaguchi] {
        let opening = |seed| {
            let mut game = begun(rule, "");
            turn(&game, seed, 10_000).into_iter().for_each(|step| game.take(step).unwrap());
            assert!(rule.usual_rule().is_none() || NamedOpening::of(&game).is_some());
            (game.board().figure(), ())
        };
        assert_eq!(opening(1), opening(1));
        assert!(HashMap::from_iter((1..=8).map(opening)).len() >= 3, "{rule}");
    }
}

#[test]
fn an_opening_is_more_even_than_a_lopsided_one() {
    let lead = |game: &Position| {
        engine(0).search(game, &Limits::new().nodes(10_000)).unwrap().score.points().abs()
    };
    let mut leads = [1, 2, 3].map(|seed| {
        let steps = turn(&begun(OpeningRule::Swap, ""), seed, 50_000);
        lead(&game(&steps.iter().map(Step::to_string).collect::<String>()))
    });
    leads.sort_unstable();
    assert!(2 * leads[1] < lead(&game("h8 a1 i9")), "{leads:?}");
}

#[test]
fn the_side_that_is_far_behind_levels_by_defending() {
    let limits = Limits::new().nodes(50_000);
    let line = engine(1).balance(&game("h8 a1 i8 a15 j8"), &Balance::even(1), &limits, &mut ());
    assert!(parse_points("g8 k8").unwrap().contains(&line.unwrap().first()));
}

#[test]
fn balance_follows_its_target_and_keeps_to_open_points() {
    // Black has four in a row, and white threatens a five at e1.
    let position = game("h8 a1 i8 b1 j8 c1 g9 g8 k8 d1");
    let stone = |target, barred: &str| {
        let barred = parse_points(barred).unwrap().into_iter().collect();
        let balance = Balance { stones: 1, target, barred };
        engine(1).balance(&position, &balance, &Limits::new().nodes(30_000), &mut ()).unwrap()
    };
    // Any stone but the five or the block loses, and the five would end the game.
    assert_eq!(stone(Score::DRAW, "").first().to_string(), "e1");
    let without_block = stone(Score::DRAW, "e1");
    assert!(without_block.score.is_loss());
    assert!(!parse_points("e1 l8").unwrap().contains(&without_block.first()));

    let [behind, ahead] = [-3000, 3000].map(|points| {
        let balance = Balance { target: Score::estimate(points), ..Balance::even(2) };
        let limits = Limits::new().nodes(30_000);
        engine(1).balance(&game("h8 i9"), &balance, &limits, &mut ()).unwrap().score
    });
    assert!(behind < ahead, "{behind:?} {ahead:?}");
}
