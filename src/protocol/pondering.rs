//! Thinking on the opponent's time. It says nothing: the next search finds its work in the table.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::inbox::Inbox;
use super::stones::Stones;
use crate::board::{Content, Point};
use crate::engine::{Clock, Engine, Limits, Monitor, Resources};
use crate::rules::{Rule, Setup};

/// A search cannot stop in its first iteration, so none starts between the lines of one request.
const QUIET: Duration = Duration::from_millis(20);
/// After this long, nobody may be there any more.
const LONGEST: Duration = Duration::from_secs(600);

pub struct Pondering<'a> {
    pub inbox: &'a Inbox,
    pub rule: Rule,
    pub resources: Resources,
    /// When the opponent's turn began.
    pub since: Instant,
}

impl Pondering<'_> {
    /// Searches `game` until a command comes, and then returns true. False means that there is
    /// nothing more to think about in this turn.
    pub fn run(mut self, engine: &mut Engine, game: &Stones) -> bool {
        if !self.inbox.stays_empty_for(QUIET) {
            return true;
        }
        engine.set_resources(self.resources);
        let searched = catch_unwind(AssertUnwindSafe(|| {
            // A search that ends early and proves nothing has found the opponent's only move.
            let forced = self.search(engine, game)?;
            self.search(engine, &game.clone().after(&[forced]).ok()?)
        }));
        searched.is_ok() && !self.inbox.is_empty()
    }

    /// The best move, if the search ended by itself and left the result open.
    fn search(&mut self, engine: &mut Engine, game: &Stones) -> Option<Point> {
        let setup = Some(game.setup(self.rule)).filter(|setup| !is_over(setup))?;
        let clock = Clock { turn: Some(LONGEST), left: None };
        // A limit on depth keeps the engine from answering a lone stone unsearched.
        let limits = Limits { start: self.since, clock, depth: Some(usize::MAX), nodes: None };
        let report = engine.think(&setup, &limits, self)?;
        log::info!("pondered to depth {}, in {} nodes", report.depth, report.nodes);
        (!report.score.is_proof() && !self.should_stop()).then_some(report.best)
    }
}

impl Monitor for Pondering<'_> {
    fn should_stop(&mut self) -> bool {
        !self.inbox.is_empty()
    }
}

fn is_over(Setup { rule, board, .. }: &Setup) -> bool {
    let size = board.size();
    let is_in_five = |point| match board.get(point) {
        Content::Stone(color) => rule.winning_run(board, point, color).is_some(),
        _ => false,
    };
    size.area() - board.empty_points().count() >= rule.stone_limit(size)
        || size.points().any(is_in_five)
}
