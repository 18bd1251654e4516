use super::*;
use crate::board::Size;
use crate::engine::{Limits, Score};
use crate::game::{Choice, IllegalMove, OpeningRule, Step};
use crate::notation::{parse_game, parse_points};
use crate::rules::Rule;

fn engine(seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_seed(seed);
    engine
}

fn game(moves: &str) -> Position {
    parse_game(Rule::Freestyle, Size::USUAL, moves).unwrap()
}

/// A game of Swap2, in which the chooser has added any stones after the third.
fn swap2(rule: Rule, size: Size, moves: &str) -> Position {
    let mut game = Position::opened_by(OpeningRule::Swap2, rule, size);
    for point in parse_points(moves).unwrap() {
        if game.check(Step::Stone(point)) == Err(IllegalMove::ChoiceDue) {
            game.take(Step::Choice(Choice::Add)).unwrap();
        }
        game.play(point).unwrap();
    }
    game
}

/// The game after the engine's turn.
fn opened(mut game: Position, seed: u64, nodes: u64) -> Position {
    let (steps, _) = engine(seed).open(&game, &Limits::new().nodes(nodes), &mut ()).unwrap();
    steps.into_iter().for_each(|step| game.take(step).unwrap());
    game
}

#[test]
fn every_turn_is_finished_legally_under_every_rule_and_size() {
    for rule in Rule::ALL {
        for (size, nodes) in [("5", 3000), ("7x22", 1), ("20", 3000)] {
            for moves in ["", "c3", "c3d3c4", "c3d3c4b2", "a1e5c3b2d2"] {
                let before = swap2(rule, size.parse().unwrap(), moves);
                let turn = opened(before.clone(), 1, nodes).opening_turn();
                assert!(turn.is_none_or(|it| it.stones_left == 0 && it.seat != before.seat()));
            }
        }
    }
}

#[test]
fn the_side_that_is_far_ahead_is_taken() {
    for (moves, choice) in [
        ("h8 a1 i9", Choice::Black),
        ("h8 a1 i9 o1 h9", Choice::Black),
        ("a1 h8 o15", Choice::White),
        ("a1 h8 o15 i9 a15", Choice::White),
    ] {
        let game = opened(swap2(Rule::Freestyle, Size::USUAL, moves), 1, 20_000);
        assert!(game.steps().contains(&Step::Choice(choice)), "{game:?}");
    }
}

#[test]
fn openings_vary_and_look_far_more_even_than_one_with_a_wasted_stone() {
    let opening = |seed| opened(swap2(Rule::Freestyle, Size::USUAL, ""), seed, 100_000);
    let openings = [1, 2, 3, 4, 5].map(opening);
    assert_eq!(opening(1), openings[0]);
    assert!(openings[1..].iter().all(|other| *other != openings[0]));
    let lead = |game: &Position| {
        engine(0).search(game, &Limits::new().nodes(20_000)).unwrap().score.points().abs()
    };
    let mut leads = openings.each_ref().map(lead);
    leads.sort_unstable();
    assert!(leads[2] < lead(&game("h8 a1 i9")) / 2, "{leads:?}");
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

    let [behind, ahead] = [-300, 300].map(|points| {
        let balance = Balance { target: Score::estimate(points), ..Balance::even(2) };
        let limits = Limits::new().nodes(60_000);
        engine(1).balance(&game("h8 i9"), &balance, &limits, &mut ()).unwrap().score
    });
    assert!(behind < Score::DRAW && Score::DRAW < ahead, "{behind:?} {ahead:?}");
}
