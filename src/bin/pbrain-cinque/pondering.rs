//! Thinking on the opponent's time. It says nothing: the next search finds its work in the table.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use cinque::{Engine, Limits, Monitor, Point, Rule};

use super::inbox::Inbox;
use super::stones::Stones;

/// A search cannot stop in its first iteration, so none starts between the lines of one request.
const QUIET: Duration = Duration::from_millis(20);
/// After this long, nobody may be there any more.
const LONGEST: Duration = Duration::from_secs(600);

pub struct Pondering<'a> {
    pub inbox: &'a Inbox,
    pub rule: Rule,
    pub stone_limit: Option<usize>,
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
        let searched = catch_unwind(AssertUnwindSafe(|| {
            // A search that ends early and proves nothing has found the opponent's only move.
            let forced = self.search(engine, game)?;
            self.search(engine, &game.clone().after(&[forced]).ok()?)
        }));
        searched.is_ok() && !self.inbox.is_empty()
    }

    /// The best move, if the search ended by itself and left the result open.
    fn search(&mut self, engine: &mut Engine, game: &Stones) -> Option<Point> {
        if game.is_won(self.rule) {
            return None;
        }
        let limits = Limits::new().since(self.since).time(LONGEST);
        let position = game.position(self.rule, self.stone_limit);
        let report = engine.search_with(&position, &limits, self).ok()?;
        log::info!("pondered to depth {}, in {} nodes", report.depth(), report.nodes());
        (!report.score().is_proof() && !self.should_stop()).then_some(report.first())
    }
}

impl Monitor for Pondering<'_> {
    fn should_stop(&mut self) -> bool {
        !self.inbox.is_empty()
    }
}
