//! Whole searches, through the facade.

mod verdicts;

use rand::prelude::*;

use super::*;
use crate::board::{Color, Content, Point, PointSet};
use crate::notation::{diagram, parse_game};
use crate::position::tests::crowded_setup;

fn engine(threads: usize) -> Engine {
    Engine::with_resources(Resources { table_bytes: 4 * MEGABYTE, threads })
}

fn setup(rule: Rule, moves: &str) -> Setup {
    Setup::from(&parse_game(rule, Size::USUAL, moves).unwrap())
}

fn think(engine: &mut Engine, setup: &Setup, nodes: u64) -> Line {
    engine.think(setup, &Limits::new().nodes(nodes), &mut ()).unwrap()
}

/// Plays out a reported win by the plain rules: against every reply while `wide` lasts, and from
/// then on against the engine's own best defence. It must take no more than `plies`.
fn assert_wins(engine: &mut Engine, setup: &Setup, wide: usize, plies: usize) {
    let picture =
        || format!("{} {}\n{}", setup.rule, setup.to_move, diagram::draw(&setup.board).join("\n"));
    let line = think(engine, setup, 20_000);
    let (best, score) = (line.first(), line.score);
    assert!(score >= Score::win_in(plies), "{score:?} is no win in {plies}: {}", picture());
    assert_eq!(setup.rule.foul(&setup.board, best, setup.to_move), None, "{}", picture());
    if setup.rule.winning_run(&setup.board, best, setup.to_move).is_some() {
        return;
    }
    let next = setup.after(best);
    let replies: Vec<Point> = match wide {
        0 => vec![think(engine, &next, 500).first()],
        _ => next.legal_points().collect(),
    };
    for reply in replies {
        assert_eq!(next.rule.winning_run(&next.board, reply, next.to_move), None, "{}", picture());
        assert_wins(engine, &next.after(reply), wide.saturating_sub(1), plies - 2);
    }
}

#[test]
fn a_reported_win_holds_against_every_reply_and_is_then_won() {
    let mut rng = StdRng::seed_from_u64(6);
    for rule in Rule::ALL {
        let mut engine = engine(1);
        let setups =
            std::iter::repeat_with(|| crowded_setup(rule, Size::new(10, 10).unwrap(), &mut rng));
        let mut checked = 0;
        for setup in setups.take(2000) {
            let line = think(&mut engine, &setup, 3000);
            let (best, score) = (line.first(), line.score);
            let next = setup.after(best);
            let is_five = |point| rule.winning_run(&next.board, point, setup.to_move).is_some();
            // The solver's own tests cover runs of fours.
            if score.is_win() && !next.board.empty_points().any(is_five) {
                assert_wins(&mut engine, &setup, 1, score.plies().unwrap());
                checked += 1;
            }
            if checked == 8 {
                break;
            }
        }
        assert_eq!(checked, 8, "too few wins under {rule}");
    }
}

#[test]
fn a_node_limit_gives_the_same_search_with_either_kernels() {
    for rule in Rule::ALL {
        let setup = setup(rule, "h8 i9 k8 i8 i7 j6");
        let mut engine = engine(1);
        let [detected, portable] = [Kernels::detect(), Kernels::PORTABLE].map(|kernels| {
            engine.kernels = kernels;
            engine.clear();
            Line { elapsed: Default::default(), ..think(&mut engine, &setup, 20_000) }
        });
        assert_eq!(detected, portable);
        assert!((20_000..21_000).contains(&detected.nodes), "{detected:?}");
    }
}

#[test]
fn several_threads_prove_a_win_by_threats() {
    let setup = setup(Rule::Freestyle, "h8 a1 i9 o1 j8 a15");
    assert!(think(&mut engine(3), &setup, 2_000_000).score.is_win());
}

#[test]
fn a_win_that_several_threads_report_is_a_loss_to_one_thread_on_the_other_side() {
    let mut rng = StdRng::seed_from_u64(7);
    for rule in Rule::ALL {
        let (mut team, mut checker) = (engine(3), engine(1));
        let setups =
            std::iter::repeat_with(|| crowded_setup(rule, Size::new(10, 10).unwrap(), &mut rng));
        let wins = setups.take(2000).filter_map(|setup| {
            let line = think(&mut team, &setup, 3000);
            let (best, score) = (line.first(), line.score);
            assert!(setup.legal_points().any(|point| point == best), "{rule}: {best}");
            (score.is_win() && score < Score::win_in(5)).then(|| setup.after(best))
        });
        let wins = Vec::from_iter(wins.take(8));
        assert_eq!(wins.len(), 8, "too few wins under {rule}");
        for next in wins {
            let limits = Limits::new().nodes(5_000_000);
            let defences = checker.survey(&next, &limits, &Survey::best(1), &mut ());
            let picture = diagram::draw(&next.board).join("\n");
            assert!(defences.iter().all(|it| it.score.is_loss()), "{rule}\n{picture}");
        }
    }
}

#[test]
fn a_double_three_is_played_as_a_win_with_no_time_to_search() {
    let report = think(&mut engine(1), &setup(Rule::Freestyle, "f8 a1 g8 o1 h6 a15 h7 o15"), 1);
    assert_eq!(report.score, Score::win_in(5));
}

#[test]
fn fours_that_lead_nowhere_leave_a_small_search_its_nodes() {
    let (board, _) = diagram::parse(
        "O X X X . . . . . . . X X X O
         . . . . . . . . . . . . . . .
         # # # # # # # # # # # # # # #
         O X X X . . . . . . . X X X O
         . . . . . . . . . . . . . . .
         # # # # # # # # # # # # # # #
         O X X X . . . . . . . X X X O
         . . . . . . . . . . . . . . .
         # # # # # # # # # # # # # # #
         O X X X . . . . . . . X X X O
         . . . . . . . . . . . . . . .
         # # # # # # # # # # # # # # #
         O X X X . . . . . . . X X X O",
    );
    let setup = Setup::new(Rule::Freestyle, board, Color::Black);
    let report = think(&mut engine(1), &setup, 2500);
    assert!(report.depth > 2 && report.nodes < 3000, "{report:?}");
}

#[test]
fn a_forced_block_is_played_without_using_the_limit() {
    let report = think(&mut engine(1), &setup(Rule::Freestyle, "h8 g8 i8 a1 j8 o1 k8"), u64::MAX);
    assert_eq!((report.first().to_string().as_str(), report.depth), ("l8", 1));
}

#[test]
fn a_forced_block_that_wins_is_reported_as_a_win() {
    let setup = setup(Rule::Freestyle, "h8 a1 i9 a2 j8 a3 i7 a4");
    let report = think(&mut engine(1), &setup, u64::MAX);
    assert_eq!((report.first().to_string().as_str(), report.depth), ("a5", 1));
    assert!(report.score.is_win(), "{report:?}");
}

#[test]
fn a_proof_is_followed_to_the_five_with_no_time_to_search() {
    let (mut winner, mut loser) = (engine(1), engine(1));
    let mut setup = setup(Rule::Freestyle, "h8 a1 i9 o1");
    let mut report = think(&mut winner, &setup, 3_000_000);
    assert!(report.score.is_win() && report.score < Score::win_in(9), "{report:?}");
    while report.score != Score::win_in(1) {
        let next = setup.after(report.first());
        setup = next.after(think(&mut loser, &next, 2000).first());
        let later = think(&mut winner, &setup, 1);
        assert!(later.score > report.score, "{later:?} follows {report:?}");
        report = later;
    }
}

#[test]
fn in_caro_a_four_is_stopped_by_closing_its_far_end() {
    // The marked point closes the row's five and blocks the column's.
    let (board, marks) = diagram::parse(
        ". . . . . . O
         . . . . . . X
         . . . . . . X
         . . . . . . X
         . . . . . . X
         O X X X X . *",
    );
    let mut setup = Setup::new(Rule::Caro, board, Color::White);
    assert_eq!(think(&mut engine(1), &setup, 1000).first(), marks[0]);
    setup.rule = Rule::Freestyle;
    assert_eq!(think(&mut engine(1), &setup, 1000).score, Score::loss_in(2));
}

#[test]
fn a_win_that_comes_after_the_limit_on_stones_is_a_draw() {
    let (mut board, _) = diagram::parse(". . X X X . .");
    let dead: Vec<Point> = Size::USUAL.points().skip(225 - 195).collect();
    dead.iter().for_each(|&point| board.set(point, Content::Wall));
    let mut setup = Setup::new(Rule::Renju, board, Color::Black);
    assert_eq!(think(&mut engine(1), &setup, 1000).score, Score::win_in(3));
    setup.stone_limit = Some(200);
    assert_eq!(think(&mut engine(1), &setup, 1000).score, Score::DRAW);
    setup.board.set(dead[0], Content::Empty);
    assert_eq!(think(&mut engine(1), &setup, 1000).score, Score::win_in(3));
}

#[test]
fn a_survey_lists_distinct_moves_in_order_and_leaves_out_the_barred() {
    let setup = setup(Rule::Freestyle, "h8 i9 j8 i8 i7 g9");
    let limits = Limits::new().depth(6);
    let lines = engine(1).survey(&setup, &limits, &Survey::best(4), &mut ());
    let barred: PointSet = lines.iter().map(|line| line.first()).collect();
    assert_eq!(barred.iter().count(), 4);
    assert!(lines.is_sorted_by_key(|line| -line.score));
    let others = engine(2).survey(&setup, &limits, &Survey { lines: 3, barred }, &mut ());
    assert_eq!(others.iter().filter(|line| !barred.contains(line.first())).count(), 3);
}

#[test]
fn a_barred_defence_leaves_no_false_proof_behind() {
    let setup = setup(Rule::Freestyle, "h8 a1 i8 o1 j8");
    let mut engine = engine(1);
    let blocks = engine.survey(&setup, &Limits::new().nodes(500), &Survey::best(9), &mut ());
    let barred: PointSet = blocks.iter().map(|line| line.first()).collect();
    assert_eq!(barred, [Point::at(6, 7), Point::at(10, 7)].into_iter().collect());
    engine.clear();
    assert_eq!(
        engine.survey(&setup, &Limits::new().nodes(500), &Survey { lines: 1, barred }, &mut ()),
        []
    );
    let before = self::setup(Rule::Freestyle, "h8 a1 i8 o1");
    assert!(think(&mut engine, &before, 1).score < Score::win_in(5));
}
