use super::*;
use crate::engine::{Engine, Limits, Report, Resources, Score};
use crate::notation::{parse_game, parse_points};
use crate::rules::{Game, Rule, Setup};

fn engine(seed: u64) -> Engine {
    Engine::new(Resources::default(), seed)
}

fn game(moves: &str) -> Game {
    parse_game(Rule::Freestyle, "15".parse().unwrap(), moves).unwrap()
}

fn swap2(game: &Game, seed: u64, nodes: u64) -> Swap2Reply {
    engine(seed).swap2(game, &Limits::nodes(nodes), &mut ()).unwrap().0
}

fn with_stones(mut game: Game, reply: &Swap2Reply) -> Game {
    assert!(reply.is_offered(game.moves().len()), "{reply:?} after {:?}", game.moves());
    if let Swap2Reply::Place(stones) = reply {
        stones.iter().for_each(|&point| game.play(point).unwrap());
    }
    game
}

#[test]
fn every_stage_has_a_legal_reply_under_every_rule_and_size() {
    for rule in Rule::ALL {
        for (size, nodes) in [("5", 3000), ("7x22", 1), ("20", 3000)] {
            for moves in ["", "c3d3c4", "a1e5c3b2d2"] {
                let game = parse_game(rule, size.parse().unwrap(), moves).unwrap();
                with_stones(game.clone(), &swap2(&game, 1, nodes));
            }
        }
    }
}

#[test]
fn the_side_that_is_far_ahead_is_taken() {
    assert_eq!(swap2(&game("h8 a1 i9"), 1, 20_000), Swap2Reply::TakeBlack);
    assert_eq!(swap2(&game("h8 a1 i9 o1 h9"), 1, 20_000), Swap2Reply::TakeBlack);
    for moves in ["a1 h8 o15", "a1 h8 o15 i9 a15"] {
        let reply = swap2(&game(moves), 1, 20_000);
        assert!(matches!(&reply, Swap2Reply::Place(stones) if stones.len() == 1), "{reply:?}");
    }
}

#[test]
fn openings_vary_and_look_even_to_a_fresh_engine() {
    let opening = |seed| with_stones(game(""), &swap2(&game(""), seed, 100_000));
    let openings = [1, 2, 3, 4, 5].map(opening);
    assert_eq!(opening(1), openings[0]);
    assert!(openings[1..].iter().all(|other| *other != openings[0]));
    let mut leads = openings.map(|game| {
        let report = engine(0).think(&Setup::from(&game), &Limits::nodes(20_000), &mut ());
        report.unwrap().score.points().abs()
    });
    leads.sort_unstable();
    assert!(leads[2] < Score::PER_LOGIT, "{leads:?}");
}

#[test]
fn the_side_that_is_far_behind_levels_by_defending() {
    let setup = Setup::from(&game("e11 f10 e9 d12 d10"));
    let report = engine(1).balance(&setup, &Limits::nodes(700_000), &Balance::even(1), &mut ());
    let Report { best, depth, .. } = report.unwrap();
    assert!(depth >= 8 && best.x() <= 7 && best.y() >= 6, "{best} at depth {depth}");
}

#[test]
fn balance_follows_its_target_and_keeps_to_open_points() {
    // Black has four in a row, and white threatens a five at e1.
    let setup = Setup::from(&game("h8 a1 i8 b1 j8 c1 g9 g8 k8 d1"));
    let stone = |target, barred: &str| {
        let barred = parse_points(barred).unwrap().into_iter().collect();
        let balance = Balance { stones: 1, target, barred };
        engine(1).balance(&setup, &Limits::nodes(30_000), &balance, &mut ()).unwrap()
    };
    // Any stone but the five or the block loses, and the five would end the game.
    assert_eq!(stone(Score::DRAW, "").best.to_string(), "e1");
    let without_block = stone(Score::DRAW, "e1");
    assert!(
        without_block.score.is_loss() && !["e1", "l8"].contains(&&*without_block.best.to_string())
    );

    let setup = Setup::from(&game("h8 i9"));
    let [behind, ahead] = [-300, 300].map(|points| {
        let balance = Balance { target: Score::estimate(points), ..Balance::even(2) };
        engine(1).balance(&setup, &Limits::nodes(60_000), &balance, &mut ()).unwrap().score
    });
    assert!(behind < Score::DRAW && Score::DRAW < ahead, "{behind:?} {ahead:?}");
}
