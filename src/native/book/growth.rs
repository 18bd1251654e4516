//! Growing a book where it matters most. Each search goes to the end of a line on which both sides
//! choose good moves often, and worse ones ever more seldom.

use anyhow::Result;

use super::crew::{Campaign, UntilWon, is_over};
use super::entry::{Move, Others};
use super::place::{Key, Place};
use super::store::{Kind, Store};
use crate::engine::{Engine, Limits, Line, Survey};
use crate::game::Position;
use crate::hash::HashMap;
use crate::native::Shard;
use crate::rules::Setup;

/// A move that is so many points worse than another gets 1/e of its searches.
const SPREAD: f64 = 40.0;
/// The moves that are kept in hand, valued but not yet followed: at the root, a ply on, and beyond.
const IN_HAND: [usize; 3] = [4, 2, 1];

pub struct Growth {
    root: Position,
    nodes: u64,
    shard: Shard,
    /// Positions that are being searched, or in which a search has found nothing new.
    closed: HashMap<Key, ()>,
}

pub struct Search {
    game: Position,
    survey: Survey,
    nodes: u64,
    /// Even if it is cut short, it is better than nothing.
    is_first: bool,
}

impl Growth {
    pub fn new(root: &Position, nodes: u64, shard: Shard) -> Self {
        let root = Position::set_up(root.rule(), root.board().clone(), root.to_move());
        Self { root, nodes, shard, closed: HashMap::default() }
    }

    /// Shards each have the positions before this ply, and deal out those at it.
    fn split_ply(&self) -> usize {
        1 + self.shard.count.ilog2() as usize
    }

    /// Finds the next search at or beyond `game`. `Some(None)` is one that falls to another shard:
    /// it counts as made, so that this shard spreads its searches as the whole job would.
    fn descend(&mut self, store: &mut Store, game: &Position) -> Result<Option<Option<Search>>> {
        let (place, ply) = (Place::of(&Setup::from(game)), game.steps().len());
        let mut entry = store.entry(&place)?.unwrap_or_default();
        if game.playable().is_err() || entry.value().is_some_and(|value| value.is_proved()) {
            return Ok(None);
        }
        if ply == self.split_ply() && !self.shard.has(&place.key) {
            return Ok(Some(None));
        }
        let is_open = |it: &&Move| it.value.is_some_and(|value| !value.is_proved());
        let mut open = Vec::from_iter(entry.moves.iter().filter(is_open).cloned());
        let lacking =
            IN_HAND[ply.min(2)].saturating_sub(open.iter().filter(|it| it.visits == 0).count());
        let lines = match entry.others {
            Others::Unsearched => lacking.max(2),
            Others::Worse => lacking,
            Others::Lose(_) => 0,
        };
        if lines > 0 && self.closed.insert(place.key.clone(), ()).is_none() {
            let barred = place.all_outward(entry.valued().map(|it| it.0));
            let is_first = ply == 0 && entry.others == Others::Unsearched;
            let nodes = self.nodes.saturating_mul(lines.div_ceil(2) as u64);
            return Ok(Some(Some(Search {
                game: game.clone(),
                survey: Survey { lines, barred },
                nodes,
                is_first,
            })));
        }
        let urgency = |it: &Move| {
            let points = it.value.map_or(0, |value| value.score().points());
            f64::from(points) - SPREAD * f64::from(it.visits).ln_1p()
        };
        open.sort_by(|a, b| urgency(b).total_cmp(&urgency(a)));
        for Move { spot, visits, .. } in open {
            let mut next = game.clone();
            next.play(place.outward(spot.0))?;
            if let Some(search) = self.descend(store, &next)? {
                entry.list(spot.0).visits = visits.saturating_add(1);
                store.put(Kind::Entry, &place.key, &entry)?;
                return Ok(Some(search));
            }
        }
        Ok(None)
    }
}

impl Campaign for Growth {
    type Job = Option<Search>;
    type Finding = Option<Vec<Line>>;

    fn next(&mut self, store: &mut Store) -> Result<Option<Self::Job>> {
        self.descend(store, &self.root.clone())
    }

    fn work(job: &mut Self::Job, engine: &mut Engine, limits: &Limits) -> (Self::Finding, u64) {
        let Some(Search { game, survey, nodes, is_first }) = job else { return (None, 0) };
        let Ok(mut analysis) = engine.analysis(game, survey) else { return (None, 0) };
        engine.advance(&mut analysis, &limits.within(*nodes), &mut UntilWon::default());
        ((*is_first || !is_over(limits)).then(|| analysis.lines()), analysis.nodes())
    }

    fn file(&mut self, store: &mut Store, job: Self::Job, finding: Self::Finding) -> Result<()> {
        let Some((search, lines)) = job.zip(finding) else { return Ok(()) };
        let setup = Setup::from(&search.game);
        if !lines.is_empty() {
            self.closed.remove(&Place::of(&setup).key);
        }
        store.learn(&setup, search.survey.barred, &lines)
    }
}
