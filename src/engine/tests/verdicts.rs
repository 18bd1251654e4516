//! What the engine says of positions that are decided.

use super::*;
use crate::game::Outcome;
use crate::notation::spaced;
use crate::prover::Reach;
use crate::prover::tests::game_ends;

fn game(rule: Rule, moves: &str) -> Position {
    parse_game(rule, Size::USUAL, moves).unwrap()
}

fn analyze(game: &Position, count: usize, nodes: u64) -> Vec<Line> {
    engine(1).analyze(game, count, &Limits::new().nodes(nodes), |_| {}).unwrap()
}

#[track_caller]
fn assert_ends_in_five(game: &Position, line: &Line) {
    let (mut end, mover) = (game.clone(), game.to_move());
    line.moves.iter().for_each(|&point| end.play(point).unwrap());
    let winner = if line.score.is_win() { mover } else { !mover };
    assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{line:?}\n{game:?}");
    assert!(Some(line.moves.len()) <= line.score.plies(), "{line:?}\n{game:?}");
}

/// A game in which all but the seven columns of `picture` is dead stones.
fn corner(rule: Rule, picture: &str, to_move: Color) -> Position {
    let mut board = diagram::parse(picture).0;
    let rows = picture.trim().lines().count();
    let outside = Size::USUAL.points().filter(|it| it.row() >= rows || it.column() >= 7);
    outside.for_each(|point| board.set(point, Content::Wall));
    Position::set_up(rule, board, to_move)
}

#[test]
fn a_game_with_no_five_left_is_a_draw_that_takes_no_search() {
    let picture = "X X . O . X X
                   O . . X . O .
                   . O O X X . .";
    let game = corner(Rule::Renju, picture, Color::Black);
    assert!(game.is_dead());
    let line = engine(1).search(&game, &Limits::new()).unwrap();
    assert!(line.is_draw() && line.nodes < 10, "{line:?}");
    let lines = engine(1).analyze(&game, 3, &Limits::new(), |_| {}).unwrap();
    assert_eq!(Vec::from_iter(lines.iter().map(Line::is_draw)), [true; 3]);
}

#[test]
fn a_side_with_no_five_left_never_stands_better() {
    // Only white has space for a five. Black's many stones would please an evaluation.
    let picture = "X X X O X X X
                   X X . O . X X
                   . . . O . . .
                   X X X O X X .";
    for to_move in Color::BOTH {
        let game = corner(Rule::Freestyle, picture, to_move);
        for nodes in [1, 300, 5000] {
            let played = engine(1).search(&game, &Limits::new().nodes(nodes)).unwrap();
            for line in analyze(&game, 4, nodes).iter().chain([&played]) {
                let for_black = if to_move == Color::Black { line.score } else { -line.score };
                assert!(for_black <= Score::DRAW, "{line:?}");
            }
        }
    }
}

#[test]
fn the_quickest_win_leads_however_many_lines_are_asked_for() {
    let game = game(Rule::Freestyle, "h8 a1 i9 o1 j8 a15");
    let best = [1, 3].map(|count| {
        let lines = analyze(&game, count, 600_000);
        assert!(lines.is_sorted_by_key(|line| -line.score));
        lines.iter().for_each(|line| assert_ends_in_five(&game, line));
        assert!(lines[0].is_exact(), "{lines:?}");
        lines[0].score
    });
    assert_eq!(best[0], best[1]);
    assert_eq!(engine(1).search(&game, &Limits::new()).unwrap().score, best[0]);
}

/// The true distance of the side to move's win, if the solver can settle it.
fn shortest_win(game: &Position) -> Option<usize> {
    let mut solver = Solver::new(game, Reach::Quiet, 8 * MEGABYTE).unwrap();
    for plies in [1, 3, 5, 7] {
        solver.set_most_plies(plies);
        match solver.run(&Limits::new().nodes(20_000)) {
            Solution::Win(..) => return Some(plies),
            Solution::NoWin => {}
            Solution::Unknown => break,
        }
    }
    None
}

#[test]
fn proved_lines_run_to_the_five_and_exact_distances_are_true() {
    let (rng, mut exact) = (&mut StdRng::seed_from_u64(11), [0, 0]);
    for rule in Rule::ALL {
        for game in game_ends(rule, Size::new(11, 11).unwrap(), rng).step_by(3).take(14) {
            let Ok(line) = engine(1).search(&game, &Limits::new().nodes(20_000)) else { continue };
            if !line.score.is_proof() {
                continue;
            }
            assert_ends_in_five(&game, &line);
            let mut after = game.clone();
            after.play(line.first()).unwrap();
            let (plies, is_win) = (line.score.plies().unwrap(), line.score.is_win());
            let Some(shortest) = shortest_win(if is_win { &game } else { &after }) else {
                continue;
            };
            let shortest = shortest + usize::from(!is_win);
            assert!(
                shortest <= plies && (shortest == plies || !line.is_exact()),
                "{line:?}\n{game:?}"
            );
            exact[usize::from(is_win)] += usize::from(line.is_exact());
        }
    }
    assert!(exact.iter().all(|&count| count >= 5), "{exact:?}");
}

#[test]
fn the_longest_defence_is_played() {
    let (rng, mut choices) = (&mut StdRng::seed_from_u64(12), 0);
    for game in game_ends(Rule::Freestyle, Size::new(11, 11).unwrap(), rng).take(400) {
        let Ok(line) = engine(1).search(&game, &Limits::new().nodes(30_000)) else { continue };
        if !line.score.is_loss() || !line.is_exact() || line.score < Score::loss_in(6) {
            continue;
        }
        for other in analyze(&game, 6, 30_000).iter().filter(|it| it.is_exact()) {
            assert!(other.score <= line.score, "{other:?} outlasts {line:?}\n{game:?}");
            choices += usize::from(other.score < line.score);
        }
    }
    assert!(choices >= 3, "{choices}");
}

#[test]
fn a_loss_stays_proved_to_the_end_of_the_game() {
    let (mut winner, mut loser) = (engine(1), engine(1));
    let mut game = game(Rule::Freestyle, "h8 h9 i8 a1 j9 a15 g7 o1 f8");
    let limits = Limits::new().nodes(200_000);
    let mut proved = 0;
    while game.outcome().is_none() {
        let line = loser.search(&game, &limits).unwrap();
        // Until the first proof, an only move is played at once, with an estimate.
        assert!(line.score.is_loss() || proved == 0, "{line:?} after {}", spaced(&game.moves()));
        proved += usize::from(line.score.is_loss());
        game.play(line.first()).unwrap();
        game.play(winner.search(&game, &limits).unwrap().first()).unwrap();
    }
    assert!(proved >= 2, "{proved} in {}", spaced(&game.moves()));
}

#[test]
fn a_forced_block_in_a_lost_game_is_still_reported_as_lost() {
    // Black has a four in hand at the top, and needs several more moves for its win in the middle.
    let mut game = game(Rule::Freestyle, "h8 a15 b15 a1 c15 o1 d15 o13 i9 h1 j8");
    let (mut engine, limits) = (engine(1), Limits::new().nodes(3_000_000));
    game.play_list("o7 i7").unwrap();
    let line = engine.search(&game, &limits).unwrap();
    assert!(line.score.is_loss(), "{line:?}");
    game.play(line.first()).unwrap();
    game.play_list("e15").unwrap();
    let block = engine.search(&game, &limits).unwrap();
    assert_eq!((block.first().to_string().as_str(), block.score.is_loss()), ("f15", true));
}

#[test]
fn an_analysis_proves_what_the_solver_does() {
    let game = game(Rule::Freestyle, "h8 a1 i8 a15");
    let mut solver = Solver::new(&game, Reach::Quiet, 8 * MEGABYTE).unwrap();
    assert!(solver.run(&Limits::new()).proof().is_some());
    assert!(analyze(&game, 1, 5 * solver.nodes())[0].score.is_win());
}

#[test]
fn mirror_images_are_listed_once_wherever_the_search_stops() {
    let game = game(Rule::Renju, "h8 h9 h10 h7");
    for nodes in (5000..=40_000).step_by(1000) {
        let lines = analyze(&game, 6, nodes);
        let images =
            lines.iter().map(|line| game.board().images(line.first()).iter().next().unwrap());
        assert_eq!(PointSet::from_iter(images).iter().count(), 6, "{lines:?}");
    }
}

#[test]
fn an_empty_board_is_opened_in_the_centre() {
    let lines = analyze(&game(Rule::Renju, ""), 3, 2000);
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line.first().to_string())), ["h8"]);
    let lines = analyze(&game(Rule::Freestyle, ""), 3, 2000);
    assert_eq!((lines.len(), lines[0].first()), (3, Size::USUAL.center()));
}

/// The nodes that one search takes to give two lines this `depth`.
fn nodes_at_once(game: &Position, depth: usize) -> u64 {
    engine(1).analyze(game, 2, &Limits::new().depth(depth), |_| {}).unwrap()[0].nodes
}

/// The same in slices of a fiftieth of the `whole`, which must take fewer than `most` in all.
fn nodes_in_slices(game: &Position, depth: usize, whole: u64, most: u64) -> u64 {
    let (mut engine, mut analysis) = (engine(1), Analysis::new(game, &Survey::best(2)).unwrap());
    while analysis.lines().last().is_none_or(|line| line.depth < depth) {
        engine.advance(&mut analysis, &Limits::new().nodes(whole / 50), &mut ());
        assert!(analysis.lines()[0].nodes < most, "{whole}: {:?}", analysis.lines());
    }
    analysis.lines()[0].nodes
}

#[test]
fn short_slices_reach_a_depth_for_about_the_nodes_of_one_search() {
    let game = game(Rule::Freestyle, "h8 i9 j8 i8 i7 j6");
    let whole = nodes_at_once(&game, 12);
    nodes_in_slices(&game, 12, whole, 4 * whole);
}

/// The size of one search is largely luck, so a sum can be held to a closer bound.
#[test]
fn short_slices_cost_little_over_several_positions() {
    let openings = [
        "h8 i9 j8 i8 i7 j6",
        "h8 h9 j10 g8",
        "c3 d4 f3 e5",
        "h8 g9 i10 i8 f7",
        "b8 d8 c10",
        "h8 i9 k11 j8",
    ];
    let games = openings.map(|moves| game(Rule::Freestyle, moves));
    let wholes = games.each_ref().map(|game| nodes_at_once(game, 11));
    let mut nodes_left = 2 * wholes.iter().sum::<u64>();
    for (game, whole) in games.iter().zip(wholes) {
        nodes_left -= nodes_in_slices(game, 11, whole, nodes_left);
    }
}

#[test]
fn the_shortest_slices_still_reach_a_depth() {
    for moves in ["h8 i9 j8 i8 i7 j6", "c3 d4 f3 e5", "b8 d8 c10"] {
        let game = game(Rule::Freestyle, moves);
        nodes_in_slices(&game, 13, 50, 4 * nodes_at_once(&game, 13));
    }
}
