//! The best lines of a position, with proved ones played out to the five.

use std::iter::once;

use crate::board::Point;
use crate::engine::{Engine, Limits, Monitor, Report, Score, Survey};
use crate::rules::{Game, Setup};

/// For each move that is added to a proved line. The table has most of them already.
const NODES_A_MOVE: u64 = 20_000;
/// Past this many moves, an estimated line is a guess that would only take up room.
const LONGEST_ESTIMATE: usize = 12;

/// Legal moves in turn, and how good they are for the side that plays the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    pub moves: Vec<Point>,
}

impl Line {
    pub fn new(score: Score, moves: impl IntoIterator<Item = Point>) -> Self {
        let most = if score.is_proof() { usize::MAX } else { LONGEST_ESTIMATE };
        Self { score, moves: moves.into_iter().take(most).collect() }
    }

    /// The same line from a move earlier.
    pub fn preceded_by(&self, point: Point) -> Self {
        Self::new((-self.score).delayed(1), once(point).chain(self.moves.iter().copied()))
    }
}

impl From<&Report> for Line {
    fn from(report: &Report) -> Self {
        Self::new(report.score, once(report.best).chain(report.continuation.iter().copied()))
    }
}

/// As [`Engine::survey`], but a side that cannot stop a threat still gets a move, and a proved
/// line runs to the end of the game. It is empty only if no move is legal, or if every answer to a
/// threat is barred.
pub fn best_lines(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    survey: &Survey,
    monitor: &mut dyn Monitor,
) -> Vec<Report> {
    let setup = Setup::from(game);
    let mut reports = engine.survey(&setup, limits, survey, monitor);
    if reports.is_empty() && glance(engine, &setup).is_none() {
        reports.extend(token_defence(engine, &setup));
    }
    for report in &mut reports {
        let moves = play_out(engine, game.clone(), &Line::from(&*report));
        report.continuation = moves.into_iter().skip(1).collect();
    }
    reports
}

/// The search's lines stop where its table or its threat search took over.
fn play_out(engine: &mut Engine, mut game: Game, line: &Line) -> Vec<Point> {
    let (start, mover) = (game.moves().len(), game.to_move());
    let _ends_early = line.moves.iter().try_for_each(|&point| game.play(point));
    while line.score.is_proof() && game.outcome().is_none() {
        let setup = Setup::from(&game);
        let report = if (game.to_move() == mover) == line.score.is_win() {
            let report = engine.think(&setup, &Limits::nodes(NODES_A_MOVE), &mut ());
            report.filter(|report| report.score.is_win())
        } else {
            glance(engine, &setup).or_else(|| token_defence(engine, &setup))
        };
        if report.is_none_or(|report| game.play(report.best).is_err()) {
            break;
        }
    }
    game.moves()[start..].to_vec()
}

/// The best move at a glance, unless every move ignores a threat.
fn glance(engine: &mut Engine, setup: &Setup) -> Option<Report> {
    let limits = Limits { depth: Some(2), ..Limits::none() };
    engine.survey(setup, &limits, &Survey::best(1), &mut ()).pop()
}

/// Where nothing helps, people block the threat all the same, or play as near to it as they may.
fn token_defence(engine: &mut Engine, setup: &Setup) -> Option<Report> {
    let limits = Limits::nodes(NODES_A_MOVE);
    let passed = Setup { to_move: !setup.to_move, ..setup.clone() };
    let threat = engine.think(&passed, &limits, &mut ())?.best;
    let distance = |point: &Point| point.x().abs_diff(threat.x()) + point.y().abs_diff(threat.y());
    let best = setup.legal_points().min_by_key(distance)?;
    Some(Report { best, continuation: Vec::new(), ..engine.think(setup, &limits, &mut ())? })
}
