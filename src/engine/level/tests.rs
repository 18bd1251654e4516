use std::ops::RangeInclusive;

use super::*;
use crate::board::{Color, Size};
use crate::engine::Openings;
use crate::game::Outcome;
use crate::notation::{parse_game, parse_points};
use crate::rules::Rule;

/// In a match, level 10 has this in place of its clock: much less, but the same on any machine.
const FULL_NODES: u64 = 500_000;

fn answers(level: u8, moves: &str, count: usize) -> Vec<Point> {
    let game = parse_game(Rule::Freestyle, Size::USUAL, moves).unwrap();
    let ([mut engine, _], limits) = (engines(), Limits::new().nodes(FULL_NODES / 10));
    (0..count).map(|_| engine.play_at(Level(level), &game, &limits, &mut ()).unwrap()).collect()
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
        let point = engines[us].play_at(levels[us], &game, &limits, &mut ()).unwrap();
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
    assert!((15..45).contains(&weakest.len()), "{weakest:?}");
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

/// Plays each of `levels` against the one below, from balanced openings with both colours.
fn assert_each_beats_the_one_below(levels: RangeInclusive<u8>, openings: usize) {
    let recipe = Openings::new(Rule::Freestyle, Size::USUAL, 1);
    let openings: Vec<Position> = recipe.iter().take(openings).collect();
    let beats_the_one_below = |upper: u8| {
        let (mut engines, mut won, mut lost, mut drawn) = (engines(), 0_u32, 0_u32, 0_u32);
        for opening in &openings {
            for color in Color::BOTH {
                let mut levels = [Level(upper - 1); 2];
                levels[color] = Level(upper);
                match play_out(opening.clone(), levels, &mut engines) {
                    Some(winner) if winner == color => won += 1,
                    Some(_) => lost += 1,
                    None => drawn += 1,
                }
            }
        }
        println!("level {upper} against {}: {won} won, {lost} lost, {drawn} drawn", upper - 1);
        // The lead must be two standard deviations of what equal players would show.
        f64::from(won) - f64::from(lost) > 2.0 * f64::from(won + lost).sqrt()
    };
    let unproved: Vec<u8> = levels.filter(|&upper| !beats_the_one_below(upper)).collect();
    assert!(unproved.is_empty(), "no clear lead for {unproved:?}");
}

#[test]
#[ignore = "a measurement: see docs/play.md"]
fn ladder_up_to_8() {
    assert_each_beats_the_one_below(2..=8, 100);
}

#[test]
#[ignore = "a measurement: see docs/play.md"]
fn ladder_9() {
    assert_each_beats_the_one_below(9..=9, 40);
}

#[test]
#[ignore = "a measurement: see docs/play.md"]
fn ladder_10() {
    assert_each_beats_the_one_below(10..=10, 20);
}
