//! Holds replies and claimed wins to searches that try every point.

use rand::prelude::*;

use super::forced::{four_blocks, three_blocks};
use super::*;
use crate::board::{Board, Color, Content, PointSet, Size};
use crate::kernels::Kernels;
use crate::notation::{diagram, parse_game};
use crate::position::tests::crowded_setup;
use crate::position::{FastPosition, Renju, Threats, Variant, with_variant};
use crate::rules::{Rule, Setup};

/// Runs `check` on random crowded positions under every rule. It says whether the position was of
/// the kind that it tests, and enough of them must be.
fn for_random_positions(tries: usize, needed: usize, mut check: impl FnMut(Setup) -> bool) {
    let mut rng = StdRng::seed_from_u64(4);
    for rule in Rule::ALL {
        let size = Size::new(11, 9).unwrap();
        let tested = (0..tries).filter(|_| check(crowded_setup(rule, size, &mut rng))).count();
        assert!(tested >= needed, "only {tested} positions were of use under {rule}");
    }
}

fn picture(setup: &Setup) -> String {
    format!("{}, {} to move\n{}", setup.rule, setup.to_move, diagram::draw(&setup.board).join("\n"))
}

fn with_stone(board: &Board, point: Point, color: Color) -> Board {
    let mut board = board.clone();
    board.set(point, Content::Stone(color));
    board
}

fn five_points(rule: Rule, board: &Board, color: Color) -> Vec<Point> {
    board.empty_points().filter(|&point| rule.winning_run(board, point, color).is_some()).collect()
}

/// By the plain rules, the points that leave `attacker` no five to make.
fn plain_four_blocks(rule: Rule, board: &Board, attacker: Color) -> PointSet {
    let fives = five_points(rule, board, attacker);
    let stops = |&block: &Point| {
        let board = with_stone(board, block, !attacker);
        fives
            .iter()
            .all(|&five| five == block || rule.winning_run(&board, five, attacker).is_none())
    };
    board.empty_points().filter(stops).collect()
}

/// By the plain rules, whether `point` makes a four that no stone can block.
fn makes_open_four(rule: Rule, board: &Board, point: Point, attacker: Color) -> bool {
    let after = with_stone(board, point, attacker);
    board.is_empty(point)
        && five_points(rule, &after, attacker).len() >= 2
        && rule.foul(board, point, attacker).is_none()
        && plain_four_blocks(rule, &after, attacker).is_empty()
}

#[test]
fn the_blocks_of_a_four_are_exact() {
    for_random_positions(60, 30, |setup| {
        with_variant!(setup.rule, V => {
            let (position, attacker) = (&mut FastPosition::<V>::new(&setup, Kernels::detect()), setup.to_move);
            let fours = position.points_with(attacker, Threats::FOURS);
            for four in fours.iter() {
                position.make(four);
                let board = with_stone(&setup.board, four, attacker);
                let expected = plain_four_blocks(setup.rule, &board, attacker);
                assert_eq!(four_blocks(position), expected, "after {four} in {}", picture(&setup));
                position.undo();
            }
            !fours.is_empty()
        })
    });
}

#[test]
fn the_blocks_of_a_three_are_exact() {
    for_random_positions(200, 30, |setup| {
        let (rule, board, attacker) = (setup.rule, &setup.board, !setup.to_move);
        let threats =
            board.empty_points().filter(|&point| makes_open_four(rule, board, point, attacker));
        let threats: Vec<Point> = threats.collect();
        let stops_all = |&block: &Point| {
            let board = with_stone(board, block, !attacker);
            !threats.iter().any(|&threat| makes_open_four(rule, &board, threat, attacker))
        };
        let expected =
            (!threats.is_empty()).then(|| board.empty_points().filter(stops_all).collect());
        let found = with_variant!(rule, V => three_blocks(&mut FastPosition::<V>::new(&setup, Kernels::detect())));
        assert_eq!(found, expected, "{}", picture(&setup));
        found.is_some()
    });
}

fn legal_points<V: Variant>(position: &mut FastPosition<V>, among: PointSet) -> Vec<Point> {
    let us = position.to_move();
    among.iter().filter(|&point| !position.is_foul(point, us)).collect()
}

fn after<V: Variant>(
    position: &mut FastPosition<V>,
    point: Point,
    test: impl FnOnce(&mut FastPosition<V>) -> bool,
) -> bool {
    position.make(point);
    let result = test(position);
    position.undo();
    result
}

/// Whether the side to move wins by fours within `plies`, against every reply.
fn wins_by_fours<V: Variant>(position: &mut FastPosition<V>, plies: usize) -> bool {
    let us = position.to_move();
    if position.threats(us).any_of(Threats::FIVE) {
        return true;
    }
    plies >= 3
        && legal_points(position, position.points_with(us, Threats::FOURS)).into_iter().any(
            |four| {
                after(position, four, |position| {
                    every_reply_loses(position, |position| wins_by_fours(position, plies - 2))
                })
            },
        )
}

fn every_reply_loses<V: Variant>(
    position: &mut FastPosition<V>,
    mut wins: impl FnMut(&mut FastPosition<V>) -> bool,
) -> bool {
    !position.threats(position.to_move()).any_of(Threats::FIVE)
        && (legal_points(position, *position.empty_points()).into_iter())
            .all(|reply| after(position, reply, &mut wins))
}

#[test]
fn a_vcf_is_found_exactly_when_there_is_one() {
    let mut vcf = Vcf::default();
    for_random_positions(300, 10, |setup| {
        with_variant!(setup.rule, V => {
            let position = &mut FastPosition::<V>::new(&setup, Kernels::detect());
            let plies = vcf.thorough(position, u64::MAX).map(|win| win.plies);
            let shorter = plies.map_or(7, |plies| (plies - 2).min(7));
            assert!(!wins_by_fours(position, shorter), "{}", picture(&setup));
            for win in [vcf.thorough(position, u64::MAX), vcf.quick(position)].into_iter().flatten() {
                let rest = |position: &mut FastPosition<V>| wins_by_fours(position, win.plies - 2);
                assert!(after(position, win.first, |p| every_reply_loses(p, rest)), "{}", picture(&setup));
            }
            plies > Some(3)
        })
    });
}

#[test]
fn every_move_outside_the_replies_loses() {
    let mut vcf = Vcf::default();
    for_random_positions(250, 7, |setup| {
        with_variant!(setup.rule, V => {
            let position = &mut FastPosition::<V>::new(&setup, Kernels::detect());
            let replies = replies(position, &mut vcf);
            let Some(plies) = replies.others_lose_in else { return false };
            for other in legal_points(position, *position.empty_points() - replies.points) {
                let loses = after(position, other, |position| {
                    (3..plies).step_by(2).any(|plies| wins_by_fours(position, plies))
                });
                assert!(loses, "{other} holds in {}", picture(&setup));
            }
            replies.pressure == Pressure::Vcf
        })
    });
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    // The block of white's diagonal, e5, would be black's double three.
    let game = parse_game(Rule::Renju, Size::USUAL, "d4 f6 f5 g7 g5 h8 e6 o1 e7").unwrap();
    let mut position = FastPosition::<Renju>::new(&(&game).into(), Kernels::detect());
    let win = Vcf::default().thorough(&mut position, u64::MAX).unwrap();
    assert_eq!((win.first.to_string().as_str(), win.plies), ("i9", 3));
}
