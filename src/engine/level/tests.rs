use super::*;
use crate::board::{Color, Size};
use crate::game::Outcome;
use crate::notation::{parse_game, parse_points};
use crate::rules::Rule;

/// Level 10 has this in place of its clock.
const FULL_NODES: u64 = 20_000;

fn answers(level: u8, moves: &str, count: usize) -> Vec<Point> {
    let game = parse_game(Rule::Freestyle, Size::USUAL, moves).unwrap();
    let ([mut engine, _], limits) = (engines(), Limits::new().nodes(FULL_NODES));
    (0..count)
        .map(|_| engine.play_at(Level(level), &game, &limits, &mut ()).unwrap().first())
        .collect()
}

/// Plays on from `game`, with black's level first, and returns the winner.
fn play_out(mut game: Position, levels: [Level; 2], engines: &mut [Engine; 2]) -> Option<Color> {
    engines.iter_mut().for_each(Engine::clear);
    loop {
        let (us, setup) = (game.to_move(), Setup::from(&game));
        match game.outcome() {
            Some(Outcome::Win(color)) => return Some(color),
            Some(Outcome::Draw) => return None,
            None if setup.legal_points().next().is_none() => return Some(!us),
            None => {}
        }
        let limits = Limits::new().nodes(FULL_NODES);
        let point = engines[us].play_at(levels[us], &game, &limits, &mut ()).unwrap().first();
        game.play(point).unwrap_or_else(|error| panic!("{point} after {game:?}: {error}"));
    }
}

fn engines() -> [Engine; 2] {
    [1, 2].map(|seed| {
        let mut engine = Engine::new();
        engine.set_seed(seed);
        engine
    })
}

#[test]
fn every_level_makes_a_five_and_blocks_a_four() {
    for level in 1..=10 {
        let five = answers(level, "h8 g8 i8 a1 j8 a2 k8 a3 o1 a4", 5);
        assert_eq!(five, parse_points(&"l8".repeat(5)).unwrap(), "level {level}");
        assert_eq!(answers(level, "h8 g8 i8 a1 j8 a3 k8", 5), five, "level {level}");
    }
}

#[test]
fn only_weak_levels_overlook_a_three_and_they_stay_near_the_play() {
    let moves = "h8 h9 i8 i10 j8";
    let (stones, blocks) = (parse_points(moves).unwrap(), parse_points("g8 k8").unwrap());
    let misses = |level| -> Vec<Point> {
        answers(level, moves, 50).into_iter().filter(|point| !blocks.contains(point)).collect()
    };
    let weakest = misses(1);
    assert!((8..30).contains(&weakest.len()), "{weakest:?}");
    for miss in weakest {
        let is_near = |stone: &Point| {
            stone.column().abs_diff(miss.column()) <= 3 && stone.row().abs_diff(miss.row()) <= 3
        };
        assert!(stones.iter().any(is_near), "{miss}");
    }
    assert_eq!(misses(5), []);
}

#[test]
fn weak_levels_finish_games_legally_under_every_rule() {
    let mut engines = engines();
    let mut wins = 0;
    for rule in Rule::ALL {
        for size in ["5", "7x6", "15"] {
            let game = Position::empty(rule, size.parse().unwrap());
            wins += play_out(game, [Level(2), Level(3)], &mut engines).iter().count();
        }
    }
    assert!(wins > 0);
}

#[test]
fn each_level_has_better_habits_than_the_one_below() {
    let habits = Skill::OF_LEVELS.map(|skill| Skill(skill).habits());
    assert!(habits.is_sorted_by(|lower, upper| {
        let is_careful = upper.glances <= lower.glances && upper.oversights <= lower.oversights;
        is_careful && upper.nodes >= lower.nodes && upper != lower
    }));
}

#[test]
fn a_level_keeps_to_a_lower_limit_than_its_own() {
    let game = parse_game(Rule::Freestyle, Size::USUAL, "a1 o15 a15 h8").unwrap();
    let nodes = |limits| Engine::new().play_at(Level(9), &game, &limits, &mut ()).unwrap().nodes();
    assert!(nodes(Limits::new().nodes(100)) < nodes(Limits::new()) / 4);
}
