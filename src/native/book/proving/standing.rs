//! How near each position is to a proof, and which of the winner's moves to go on with.

use anyhow::Result;

use crate::board::Point;
use crate::eval::Score;
use crate::hash::HashMap;
use crate::native::book::entry::{Others, Value};
use crate::native::book::place::{Key, Stones};
use crate::native::book::siege::Stage;
use crate::native::book::store::Store;

/// Above this score a move is all but sure to win, and one that has been worked on is kept.
const SAFE: i32 = 700;
/// A move that no search has listed is thought this much worse than any that one has.
const UNLISTED: i32 = 50;
/// Taken off the score of a move whose hard replies have yet to come out.
const DOUBT: i32 = 100;
/// The score of a real win grows from move to move. Each turn of a line costs this much, so that one
/// which only keeps its lead, as it could for a hundred moves, gives way to another.
const TOLL: i32 = 100;
/// Added for each doubling of the work that has gone into a move, so that late moves of a line are
/// given up before early ones.
const LOYALTY: i32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Failed,
    /// The winner's score at the end of the hardest line that is still open, less its length.
    Open(i32),
    Won,
}

impl Standing {
    fn plus(self, more: i32) -> Self {
        if let Self::Open(points) = self { Self::Open(points + more) } else { self }
    }
}

/// How a position with the winner to move stands.
pub struct Prospect {
    pub standing: Standing,
    /// The move to go on with, and its score. `None` if the engine must find one.
    pub choice: Option<(Point, Score)>,
    pub is_studied: bool,
    sieges: u32,
}

/// How a siege stands.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Front {
    standing: Standing,
    promise: i32,
    /// Itself, and those beyond it that have been worked on.
    sieges: u32,
}

/// The sieges, as last worked out.
#[derive(Default)]
pub struct Standings(HashMap<Key, Front>);

/// What a move that has not been worked on counts for, beside one whose hard replies have come out.
fn untried(points: i32) -> Standing {
    let points = if points > Score::MAX_ESTIMATE.points() { points } else { points.min(SAFE) };
    Standing::Open(points - DOUBT)
}

impl Standings {
    pub fn forget(&mut self, key: &Key) {
        self.0.remove(key);
    }

    /// Works a siege's standing out again, since a transposition may have changed it. Returns
    /// whether one has.
    pub fn refresh(&mut self, store: &Store, stones: &Stones) -> Result<bool> {
        let old = self.0.remove(&stones.place().key);
        Ok(self.defence(store, stones)? != old)
    }

    /// `guess` serves until the position has been searched.
    pub fn attack(&mut self, store: &Store, stones: &Stones, guess: i32) -> Result<Prospect> {
        let place = stones.place();
        let entry = store.entry(&place)?.unwrap_or_default();
        let is_studied = entry.value().is_some();
        let (mut options, mut least, mut sieges) = (Vec::new(), SAFE, 0_u32);
        let may_win = |value: Value| is_studied && !value.score().is_loss() && !value.is_draw;
        for (point, value) in entry.valued().filter(|it| may_win(it.1)) {
            let (point, score) = (place.outward(point), value.score());
            let (own, choice) = (Standing::Open(score.points()), Some((point, score)));
            let front = self.defence(store, &stones.after(point))?;
            options.push(match front {
                None => (untried(score.points()), own, choice),
                Some(Front { standing: Standing::Open(_), .. }) if score.is_win() => {
                    (own.plus(1), own, choice)
                }
                Some(it) => {
                    (it.standing.plus(LOYALTY * it.sieges.ilog2() as i32), it.standing, choice)
                }
            });
            least = least.min(front.map_or(score.points(), |it| it.promise));
            sieges = sieges.saturating_add(front.map_or(0, |it| it.sieges));
        }
        options.extend(match entry.others {
            _ if !is_studied => Some((Standing::Open(guess), Standing::Open(guess), None)),
            Others::Lose(_) => None,
            _ => Some((untried(least - UNLISTED), Standing::Open(least - UNLISTED), None)),
        });
        let best = options.into_iter().max_by_key(|it| (it.0, it.1));
        let (_, standing, choice) = best.unwrap_or((Standing::Failed, Standing::Failed, None));
        Ok(Prospect { standing, choice, is_studied, sieges })
    }

    /// `None` if the siege has not begun.
    fn defence(&mut self, store: &Store, stones: &Stones) -> Result<Option<Front>> {
        let place = stones.place();
        if let Some(&known) = self.0.get(&place.key) {
            return Ok(Some(known));
        }
        let Some(siege) = store.siege(&place)? else { return Ok(None) };
        let standing = match siege.stage {
            Stage::Won => Standing::Won,
            Stage::Lifted => Standing::Failed,
            Stage::Begun | Stage::Swept => Standing::Open(Score::MAX_ESTIMATE.points()),
        };
        let mut front = Front { standing, promise: siege.promise.into(), sieges: 1 };
        for reply in siege.open.iter().filter(|_| siege.stage != Stage::Won) {
            let next =
                self.attack(store, &stones.after(place.outward(reply.0)), front.promise + TOLL)?;
            front.standing = front.standing.min(next.standing.plus(-TOLL));
            front.sieges = front.sieges.saturating_add(next.sieges);
        }
        self.0.insert(place.key, front);
        Ok(Some(front))
    }
}
