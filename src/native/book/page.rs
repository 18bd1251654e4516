//! What a book says of a position, for people: one page, or a tree of them.

use std::cmp::Reverse;

use anyhow::Result;

use super::entry::{Entry, Move, Others, Results, Value};
use super::place::Stones;
use super::store::Store;
use crate::board::Point;
use crate::game::{Position, Step};
use crate::hash::HashMap;
use crate::notation::words::{counted, outlook};
use crate::record::{Note, Record, Transcript};
use crate::rules::Setup;
use crate::search::Line;

/// The most moves of a line that are looked up.
const LINE_LENGTH: usize = 12;

/// All that a book has on a position.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Page {
    /// The best first, and then those without a value, by their games. Of moves that mirror each
    /// other, one is listed.
    pub moves: Vec<Listing>,
    /// Whether every move without a value is proved to lose.
    pub others_lose: bool,
    /// What people and other programs have said of the position.
    pub notes: Vec<String>,
}

/// One move of a [`Page`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The move.
    pub point: Point,
    /// Its worth and the book's line after it, if it has been searched.
    pub line: Option<Line>,
    /// How it has fared in imported games.
    pub results: Results,
    /// What has been said of the position after it.
    pub notes: Vec<String>,
}

impl Results {
    /// As in `3 games: 2 won, 0 drawn, 1 lost`, or nothing if there are none.
    pub fn summary(self) -> Option<String> {
        let Self { won, drawn, lost, .. } = self;
        (self.count() > 0).then(|| {
            format!("{}: {won} won, {drawn} drawn, {lost} lost", counted(self.count(), "game"))
        })
    }
}

fn line(point: Point, value: Value) -> Line {
    Line {
        is_exact: value.is_draw,
        depth: value.depth.into(),
        ..Line::unsearched(point, value.score())
    }
}

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|it| Reverse((it.value.map(Value::score), it.results.map(Results::count))));
    moves
}

impl Store {
    /// The entry of `setup`, with every move that leads to a position in the book.
    fn full_entry(&self, setup: &Setup) -> Result<Entry> {
        let place = Stones::of(setup).place();
        let mut entry = self.entry(&place)?.unwrap_or_default();
        for (point, child) in self.children(setup)? {
            let listed = entry.list(place.inward(point));
            child.value().into_iter().for_each(|value| listed.offer(value.backed_up()));
        }
        Ok(entry)
    }

    /// The line that begins with `first`, and goes on by the best moves.
    fn follow(&self, stones: &Stones, first: Point, value: Value) -> Result<Line> {
        let (mut line, mut stones) = (line(first, value), stones.after(first));
        while line.moves.len() < LINE_LENGTH {
            let place = stones.place();
            let entry = self.entry(&place)?.unwrap_or_default();
            // A line that is proved may not go on by a move that is only estimated.
            let fits = |best: &(Point, Value)| {
                entry.value().is_some() && best.1.is_proved() == value.is_proved()
            };
            let Some((point, _)) = entry.best().filter(fits) else { break };
            line.moves.push(place.customary(point));
            stones = stones.after(place.customary(point));
        }
        Ok(line)
    }

    /// The moves with a value, best first, if the position itself has one.
    pub fn lines(&self, position: &Position) -> Result<Vec<Line>> {
        let stones = Stones::of(&Setup::from(position));
        let place = stones.place();
        let Some(entry) = self.entry(&place)?.filter(|it| it.value().is_some()) else {
            return Ok(Vec::new());
        };
        let mut lines = Vec::new();
        for Move { spot, value, .. } in sorted(entry.moves) {
            let Some(value) = value else { break };
            let mut line = self.follow(&stones, place.customary(spot.0), value)?;
            let mut game = position.clone();
            line.moves.truncate(line.moves.iter().take_while(|&&it| game.play(it).is_ok()).count());
            lines.extend((!line.moves.is_empty()).then_some(line));
        }
        Ok(lines)
    }

    pub fn page(&self, setup: &Setup) -> Result<Page> {
        let (stones, Entry { moves, others, notes }) = (Stones::of(setup), self.full_entry(setup)?);
        let place = stones.place();
        let listing = |Move { spot, value, results, .. }| {
            let point = place.customary(spot.0);
            let line = value.map(|value| self.follow(&stones, point, value)).transpose()?;
            let notes = self.entry(&stones.after(point).place())?.unwrap_or_default().notes;
            Ok(Listing { point, line, results: results.unwrap_or_default(), notes })
        };
        let moves = sorted(moves).into_iter().map(listing).collect::<Result<_>>()?;
        Ok(Page { moves, others_lose: matches!(others, Others::Lose(1..)), notes })
    }

    /// The game of `root`, and then the book's moves to a depth of so many `plies`. A position that
    /// comes twice has its moves where it is nearest the main line.
    pub fn export(&self, root: &Position, plies: usize) -> Result<Record> {
        let (mut record, setup) = (Transcript::new(root.clone()).record(), Setup::from(root));
        let (tree, mut seen) = (&mut record.tree, HashMap::default());
        let entry = self.full_entry(&setup)?;
        if !entry.notes.is_empty() {
            tree.annotate(tree.end(), Note::Comment(&entry.notes.join("\n")));
        }
        let mut pending = vec![(tree.end(), Stones::of(&setup), entry.moves, plies)];
        while let Some((node, stones, moves, plies)) = pending.pop() {
            let (place, first) = (stones.place(), pending.len());
            for Move { spot, value, results, .. } in sorted(moves).into_iter().filter(|_| plies > 0)
            {
                let point = place.customary(spot.0);
                let (child, after) =
                    (tree.add(node, stones.to_move, Step::Stone(point)), stones.after(point));
                let next = after.place();
                let Entry { moves, notes, .. } = self.entry(&next)?.unwrap_or_default();
                let is_again = !moves.is_empty() && seen.insert(next.key, ()).is_some();
                let worth = value.map(|value| {
                    format!(
                        "{}, depth {}",
                        outlook(&line(point, value), stones.to_move),
                        value.depth
                    )
                });
                let games = results.and_then(Results::summary);
                let again = is_again.then(|| "The position goes on in another branch.".to_owned());
                let comment =
                    Vec::from_iter(worth.into_iter().chain(games).chain(notes).chain(again));
                if !comment.is_empty() {
                    tree.annotate(child, Note::Comment(&comment.join("\n")));
                }
                pending.extend((!is_again).then(|| (child, after, moves, plies - 1)));
            }
            pending[first..].reverse();
        }
        Ok(record)
    }
}
