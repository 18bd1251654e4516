use rand::prelude::*;

use super::long_run::LongRun;
use super::search::{Memory, Search};
use super::{Fate, Guide, Prover, Reach, Terms, Verdict, defend};
use crate::board::{Color, Content, Point, Size};
use crate::engine::{Engine, Limits, Resources};
use crate::game::Position;
use crate::notation::{diagram, parse_game, spaced};
use crate::position::with_variant;
use crate::proof::tests::{slow, written};
use crate::proof::{Tree, verify};
use crate::rules::{Rule, Setup};

const BYTES: usize = 64 << 20;

fn prover(setup: Setup, reach: Reach) -> Prover {
    let guide = Guide::embedded();
    Prover::new(setup, reach, guide, BYTES)
}

pub fn solve_within(game: &Position, reach: Reach, nodes: u64) -> Verdict {
    prover(Setup::from(game), reach).run(&mut |used| used > nodes)
}

/// The last positions of quick games that the engine plays from random openings.
pub fn game_ends(rule: Rule, size: Size, rng: &mut StdRng) -> impl Iterator<Item = Position> {
    let mut engine = Engine::with_resources(Resources { table_bytes: 1 << 16, threads: 1 });
    let games = std::iter::repeat_with(move || {
        let (mut game, center) = (Position::empty(rule, size), size.center());
        let is_near = |it: &Point| it.distance(center) < 4;
        for point in size.points().filter(is_near).sample(rng, 6) {
            game.play(point).unwrap();
        }
        while game.outcome().is_none() {
            let report =
                engine.think(&Setup::from(&game), &Limits::new().nodes(100), &mut ()).unwrap();
            if game.play(report.first()).is_err() {
                break;
            }
        }
        (0..20).map_while(move |_| game.undo().map(|_| game.clone()))
    });
    games.flatten()
}

/// Solves `count` positions under each rule, and checks every win. Returns the wins of each kind.
fn solve_and_check(
    seed: u64,
    count: usize,
    sides: &[i64],
    nodes: u64,
    slow_size: u64,
) -> [usize; 3] {
    let (rng, mut wins) = (&mut StdRng::seed_from_u64(seed), [0; 3]);
    for (rule, &side) in Rule::ALL.iter().flat_map(|&rule| sides.iter().map(move |it| (rule, it))) {
        let size = Size::new(side, side).unwrap();
        for mut game in game_ends(rule, size, rng).take(count / sides.len()) {
            let Verdict::Win(proof, reach) = solve_within(&game, Reach::Quiet, nodes) else {
                continue;
            };
            let place = format!("{rule} {size}: {}", spaced(&game.moves()));
            assert_eq!(verify(&Setup::from(&game), &proof), Ok(()), "{place}");
            if proof.size() <= slow_size {
                let proof = written(&game, &proof);
                assert!(slow::holds(&mut game, &proof), "{place}");
            }
            wins[reach as usize] += 1;
        }
    }
    wins
}

#[test]
fn wins_from_games_verify() {
    // Wins with quiet moves are rare, and which games have one depends on the evaluation.
    let has_every_kind = |seed| !solve_and_check(seed, 20, &[13], 30_000, 0).contains(&0);
    assert!((0..30).any(has_every_kind));
}

#[test]
#[ignore = "takes minutes"]
fn every_win_in_ten_thousand_positions_verifies() {
    let wins = solve_and_check(3, 2_000, &[9, 15, 15, 20], 40_000, 12);
    println!("wins by fours, by threats and with quiet moves: {wins:?}");
    assert!(wins.iter().all(|&count| count > 0));
}

/// Whether the side to move wins, by trying everything that `reach` allows.
fn wins(game: &mut Position, reach: Reach) -> bool {
    let winner = game.to_move();
    Vec::from_iter(game.board().empty_points()).into_iter().any(|point| {
        slow::wins_by(game, point, |game| {
            let is_five = |it| game.rule().winning_run(game.board(), it, winner).is_some();
            (reach == Reach::Quiet || game.board().empty_points().any(is_five))
                && slow::beats_all(game, |game, _| wins(game, reach))
        })
    })
}

/// A random game with `empty` points left, in which neither side can make five at once.
fn nearly_full(rule: Rule, empty: usize, rng: &mut StdRng) -> Option<Position> {
    let mut game = Position::empty(rule, Size::new(7, 6).unwrap());
    while game.board().empty_points().count() > empty {
        game.play(game.board().empty_points().choose(rng)?).ok()?;
    }
    let is_five = |it, color| rule.winning_run(game.board(), it, color).is_some();
    let is_calm = !game.board().empty_points().any(|it| is_five(it, game.to_move()));
    (is_calm && game.outcome().is_none()).then_some(game)
}

#[test]
fn verdicts_on_nearly_full_boards_are_exact() {
    let (rng, mut counts) = (&mut StdRng::seed_from_u64(4), [0, 0]);
    for rule in Rule::ALL {
        let games = (1..=9).cycle().filter_map(|empty| nearly_full(rule, empty, rng));
        for (mut game, reach) in
            games.take(200).zip([Reach::Fours, Reach::Quiet].into_iter().cycle())
        {
            let (place, expected) = (spaced(&game.moves()), wins(&mut game, reach));
            match solve_within(&game, reach, u64::MAX) {
                Verdict::Win(proof, _) if expected => verify(&Setup::from(&game), &proof).unwrap(),
                Verdict::None(ruled_out) if !expected => assert_eq!(ruled_out, reach),
                verdict => panic!("{rule} {reach:?} {place}: {verdict:?}"),
            }
            counts[usize::from(expected)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn white_wins_by_forcing_a_foul() {
    let picture = "
        . . . . . X . X .
        . . . . . X X . .
        X O O O . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .";
    let verdict = |rule| {
        let board = diagram::parse(picture).0;
        let setup = Setup::new(rule, board, Color::White);
        prover(setup.clone(), Reach::Fours).run(&mut |_| false)
    };
    let Verdict::Win(proof, Reach::Fours) = verdict(Rule::Renju) else { panic!("no win") };
    assert_eq!(spaced(&proof.main_line()), "e4");
    assert!(matches!(verdict(Rule::Standard), Verdict::None(Reach::Fours)));
}

#[test]
fn none_is_kept_apart_from_unknown() {
    let game = parse_game(Rule::Freestyle, Size::USUAL, "h8 h9").unwrap();
    let verdict = |reach| solve_within(&game, reach, 20_000);
    assert!(matches!(verdict(Reach::Threats), Verdict::None(Reach::Threats)));
    assert!(matches!(verdict(Reach::Quiet), Verdict::Unknown));
}

#[test]
fn only_the_blocks_survive_an_open_three() {
    let game = parse_game(Rule::Freestyle, Size::USUAL, "h8 a1 i8 a15 j8").unwrap();
    let fates = defend(&Setup::from(&game), Reach::Threats, BYTES, &mut |_| false).1;
    let others: Vec<_> = fates.iter().filter(|it| it.1 != Fate::Loses).collect();
    let survives = |name: &str| (name.parse().unwrap(), Fate::Survives);
    assert_eq!(others, [&survives("g8"), &survives("k8")]);
    assert_eq!(fates.len(), 220);
}

#[test]
fn short_slices_come_to_the_same_verdict_as_one_run() {
    let rng = &mut StdRng::seed_from_u64(8);
    let (mut wins, mut failures) = (0, 0);
    for game in game_ends(Rule::Renju, Size::new(11, 11).unwrap(), rng).take(60) {
        let whole = solve_within(&game, Reach::Threats, 20_000);
        let mut sliced = prover(Setup::from(&game), Reach::Threats);
        while !matches!(whole, Verdict::Unknown) && !sliced.is_finished() {
            assert!(sliced.nodes() < 200_000, "{game:?}");
            sliced.run(&mut |used| used > 100);
        }
        match (whole, sliced.run(&mut |_| true)) {
            (Verdict::Unknown, _) => {}
            (Verdict::Win(..), Verdict::Win(..)) => wins += 1,
            (Verdict::None(_), Verdict::None(_)) => failures += 1,
            (_, verdict) => panic!("{game:?}: {verdict:?}"),
        }
    }
    assert!(wins > 5 && failures > 5, "{wins} {failures}");
}

/// Whether the side to move makes five within `plies`, by trying everything.
fn wins_within(game: &mut Position, plies: usize) -> bool {
    let mut limited = game.clone();
    limited.set_stone_limit(Some(game.size().area() - game.board().empty_points().count() + plies));
    wins(&mut limited, Reach::Quiet)
}

#[test]
fn a_limit_on_plies_and_on_first_moves_is_exact() {
    let (rng, mut counts) = (&mut StdRng::seed_from_u64(9), [0, 0]);
    for rule in Rule::ALL {
        let games = std::iter::repeat_with(|| nearly_full(rule, 14, rng)).flatten();
        for mut game in Vec::from_iter(games.take(25)) {
            // One prover answers all the questions, so each meets what the last left behind.
            let mut prover = prover(Setup::from(&game), Reach::Quiet);
            for plies in [5, 3] {
                prover.set_terms(Terms { plies: Some(plies), firsts: None });
                let verdict = prover.run(&mut |_| false);
                let expected = wins_within(&mut game, plies);
                assert_eq!(matches!(verdict, Verdict::Win(..)), expected, "{plies}: {game:?}");
                counts[usize::from(expected)] += 1;
                let Verdict::Win(proof, _) = verdict else { continue };
                let stones = game.size().area() - 14;
                let setup = Setup { stone_limit: Some(stones + plies), ..Setup::from(&game) };
                assert_eq!(verify(&setup, &proof), Ok(()), "{plies}: {game:?}");
                let first = proof.main_line()[0];
                let others = game.board().empty_points().filter(|&it| it != first).collect();
                prover.set_terms(Terms { plies: Some(plies), firsts: Some(others) });
                if let Verdict::Win(other, _) = prover.run(&mut |_| false) {
                    assert_ne!(other.main_line()[0], first);
                    assert_eq!(verify(&setup, &other), Ok(()), "{plies}: {game:?}");
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

#[test]
fn a_four_wins_if_the_last_point_of_the_board_is_a_foul() {
    let picture = "
        # # # # # X #
        # # # # # X #
        X O O O . . #
        # # # # # X #
        # # # # # X #
        # # # # # X #";
    let mut board = diagram::parse(picture).0;
    let outside = Size::USUAL.points().filter(|it| it.row() > 5 || it.column() > 6);
    outside.for_each(|point| board.set(point, Content::Wall));
    let setup = Setup::new(Rule::Renju, board, Color::White);
    let Verdict::Win(proof, _) = prover(setup.clone(), Reach::Fours).run(&mut |_| false) else {
        panic!("no win");
    };
    assert_eq!((spaced(&proof.main_line()).as_str(), verify(&setup, &proof)), ("e4", Ok(())));
}

#[test]
fn the_search_for_a_long_run_agrees_with_the_prover() {
    let (rng, mut counts) = (&mut StdRng::seed_from_u64(10), [0, 0]);
    for rule in [Rule::Freestyle, Rule::Renju] {
        for game in game_ends(rule, Size::new(11, 11).unwrap(), rng).take(100) {
            let setup = Setup::from(&game);
            let has_five =
                |color| game.board().empty_points().any(|it| rule.wins(game.board(), it, color));
            if Color::BOTH.into_iter().any(has_five) {
                continue;
            }
            let never = &mut |_| false;
            let tree = with_variant!(rule, V => {
                let mut search = Search::<V>::new(&setup, &Guide::embedded(), Memory::new(BYTES), never);
                LongRun::new(BYTES).take_turn(&mut search).map(|it| Tree::cut_from(&search.plans, it))
            });
            let expected = matches!(solve_within(&game, Reach::Fours, u64::MAX), Verdict::Win(..));
            assert_eq!(
                tree.as_ref().map(|it| verify(&setup, it)),
                expected.then_some(Ok(())),
                "{game:?}"
            );
            counts[usize::from(expected)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}
