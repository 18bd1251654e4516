//! Putting findings into the book, and passing each change of value to every position before it.

use anyhow::{Result, ensure};

use super::entry::{Entry, Others, Value};
use super::place::{Place, Stones};
use super::store::{Cursor, Kind, Store, decode};
use crate::board::{Point, PointSet, Size};
use crate::game::{Position, Step};
use crate::kernels::Kernels;
use crate::position::{FastPosition, with_variant};
use crate::rules::Setup;
use crate::search::Line;
use crate::threats::{Vcf, replies};

/// A file from a stranger may have right checksums and still hold anything.
pub fn check_on_board(size: Size, points: impl IntoIterator<Item = Point>) -> Result<()> {
    ensure!(
        points.into_iter().all(|it| size.contains(it)),
        "the book is damaged: a move is off its board"
    );
    Ok(())
}

impl Store {
    pub fn entry(&self, place: &Place) -> Result<Option<Entry>> {
        let entry: Option<Entry> = self.get(Kind::Entry, &place.key)?;
        check_on_board(place.size, entry.iter().flat_map(|it| &it.moves).map(|it| it.spot.0))?;
        Ok(entry)
    }

    /// Gives a position an entry, if only an empty one.
    pub fn hold(&mut self, place: &Place) -> Result<()> {
        let entry = self.entry(place)?.unwrap_or_default();
        self.put(Kind::Entry, &place.key, &entry)
    }

    /// Changes a position's entry, which starts empty, and backs its value up.
    pub fn revise(
        &mut self,
        stones: &Stones,
        change: impl FnOnce(&mut Entry, &Place),
    ) -> Result<()> {
        let place = stones.place();
        let old = self.entry(&place)?.unwrap_or_default();
        let mut new = old.clone();
        change(&mut new, &place);
        self.replace(stones, &place, &old, &new)
    }

    fn replace(&mut self, stones: &Stones, place: &Place, old: &Entry, new: &Entry) -> Result<()> {
        if new != old {
            self.put(Kind::Entry, &place.key, new)?;
        }
        if new.value() != old.value() { self.tell_parents(stones, new.value()) } else { Ok(()) }
    }

    /// Lists the move to a position in every entry that it can be reached from.
    fn tell_parents(&mut self, stones: &Stones, value: Option<Value>) -> Result<()> {
        for (parent, point) in stones.parents() {
            let place = parent.place();
            let Some(old) = self.entry(&place)? else { continue };
            let Setup { rule, board, to_move, .. } = parent.setup(self.rule);
            if rule.foul(&board, point, to_move).is_none() && !rule.wins(&board, point, to_move) {
                let mut new = old.clone();
                let listed = new.list(place.inward(point));
                value.into_iter().for_each(|value| listed.offer(value.backed_up()));
                self.replace(&parent, &place, &old, &new)?;
            }
        }
        Ok(())
    }

    /// Links entries that have come from elsewhere.
    pub fn link_all(&mut self) -> Result<()> {
        let mut rows = Cursor::new(Kind::Entry, &[]);
        while let Some((key, _)) = rows.next(self)? {
            // The cursor's copy may be older than a value that has been backed up since.
            let entry: Entry = self.get(Kind::Entry, &key)?.unwrap_or_default();
            self.tell_parents(&Stones::from_key(&key)?, entry.value())?;
        }
        Ok(())
    }

    /// Lists the moves that led to `position`, so that it can be found from the start of its game.
    pub fn list_way_to(&mut self, position: &Position) -> Result<()> {
        let mut game = position.clone();
        let mut child = Stones::of(&Setup::from(&game));
        while let Some(step) = game.take_back() {
            let parent = Stones::of(&Setup::from(&game));
            if let Step::Stone(point) = step {
                let value = self.entry(&child.place())?.and_then(|entry| entry.value());
                self.revise(&parent, |entry, place| {
                    let listed = entry.list(place.inward(point));
                    value.into_iter().for_each(|value| listed.offer(value.backed_up()));
                })?;
            }
            child = parent;
        }
        Ok(())
    }

    /// Each legal move that leads to a position in the book, with that position's entry.
    pub fn children(&self, setup: &Setup) -> Result<Vec<(Point, Entry)>> {
        let (stones, mut children) = (Stones::of(setup), Vec::new());
        for point in setup.legal_points() {
            children.extend(self.entry(&stones.after(point).place())?.map(|entry| (point, entry)));
        }
        Ok(children)
    }

    /// Takes in the best `lines` that a search found among the moves that were not `barred`.
    pub fn learn(&mut self, setup: &Setup, barred: PointSet, lines: &[Line]) -> Result<()> {
        let stones = Stones::of(setup);
        let is_new = self.entry(&stones.place())?.is_none_or(|it| it.others == Others::Unsearched);
        let children = if is_new { self.children(setup)? } else { Vec::new() };
        let others = others(setup, barred, lines);
        self.revise(&stones, |entry, place| {
            lines
                .iter()
                .for_each(|line| entry.list(place.inward(line.first())).offer(Value::of(line)));
            for (point, child) in children {
                let listed = entry.list(place.inward(point));
                child.value().into_iter().for_each(|value| listed.offer(value.backed_up()));
            }
            entry.others = entry.others.max(others);
        })
    }

    /// Adds all that `source` knows of positions.
    pub fn merge_entries(&mut self, source: &Self) -> Result<()> {
        let mut rows = Cursor::new(Kind::Entry, &[]);
        while let Some((key, bytes)) = rows.next(source)? {
            let mut entry: Entry = self.get(Kind::Entry, &key)?.unwrap_or_default();
            entry.merge(&decode(&bytes)?);
            self.put(Kind::Entry, &key, &entry)?;
        }
        Ok(())
    }
}

/// What a search's `lines` say of the moves that it left out. It lists none that ignores a threat.
fn others(setup: &Setup, barred: PointSet, lines: &[Line]) -> Others {
    let best = lines.first().map(|line| line.score);
    if best.is_some_and(|best| !best.is_loss()) {
        return Others::Worse;
    }
    let ignoring = with_variant!(setup.rule, V => {
        replies(&mut FastPosition::<V>::new(setup, Kernels::detect()), &mut Vcf::default()).others_lose_in
    });
    let none_left = setup.legal_points().all(|point| barred.contains(point)).then_some(0);
    let plies = best.and_then(|best| best.plies()).max(ignoring).max(none_left);
    plies.map_or(Others::Worse, |plies| Others::Lose(plies as u16))
}
