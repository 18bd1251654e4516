//! The transposition table, shared by all threads without locks.
//!
//! It is an array of cache lines. Three quarters are buckets, each with three entries and two
//! [`Memo`]s, so that a node finds both in one fetch. The others hold refinements of the policy.
//!
//! An entry is two words: its data, and its data XOR its key. A reader that meets halves of two
//! different writes sees a wrong key and treats the entry as a miss. All 64 bits of the key are
//! checked, since a false hit could be a false win.

mod memo;
mod refinements;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use memo::Memo;

use super::{Depth, PLY};
use crate::board::Point;
use crate::eval::Score;
use crate::hash::hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// A proof's distance is counted from this position.
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub best: Option<Point>,
}

impl Entry {
    /// A win that is only an upper bound proves nothing, and nor does a loss that is a lower one.
    pub fn is_proof(self) -> bool {
        self.score.is_win() && self.bound != Bound::Upper
            || self.score.is_loss() && self.bound != Bound::Lower
    }

    /// A static `value`, moved to within what this entry's search found.
    pub fn refine(self, value: Score) -> Score {
        let says_nothing = if self.score > value { Bound::Upper } else { Bound::Lower };
        if self.bound == says_nothing || self.score.is_proof() { value } else { self.score }
    }

    /// From the lowest bit: score 16, move 10, depth 13, bound 2, then the table's stamp.
    fn pack(self, stamp: u64) -> u64 {
        u64::from(self.score.to_bits() as u16)
            | (self.best.map_or(0, Point::index) as u64) << 16
            | (self.depth.clamp(0, 0x1FFF) as u64) << 26
            | (self.bound as u64) << 39
            | stamp << STAMP_SHIFT
    }

    fn unpack(data: u64) -> Self {
        let best = (data >> 16 & 0x3FF) as usize;
        Self {
            score: Score::from_bits(data as i16),
            best: (best != 0).then(|| Point::from_index(best)),
            depth: (data >> 26 & 0x1FFF) as Depth,
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 39 & 3) as usize],
        }
    }
}

const STAMP_SHIFT: u32 = 41;
const LAST_STAMP: u64 = u64::MAX >> STAMP_SHIFT;
const LINE_WORDS: usize = 8;
const LINE_BYTES: usize = size_of::<Line>();
/// A bucket, and a line for a refinement.
const LEAST_LINES: usize = 2;

type Line = [AtomicU64; LINE_WORDS];

struct Bucket<'a> {
    entries: &'a [[AtomicU64; 2]],
    memos: [&'a AtomicU64; 2],
}

/// Spreads keys evenly over `count` places.
#[inline(always)]
fn share_of(count: usize, key: u64) -> usize {
    ((u128::from(key) * count as u128) >> 64) as usize
}

pub struct Table {
    /// Zeroed pages cost nothing until they are touched, so a large table delays no move. Asking
    /// the allocator for alignment would forfeit that, so the lines start at `first` instead.
    words: Vec<AtomicU64>,
    first: usize,
    lines: usize,
    /// The number of the current search, which its entries carry.
    stamp: u64,
    /// Entries older than this count as empty, so that clearing takes no time.
    oldest: u64,
    /// Does the same for memos and refinements, which have no stamp: their keys are mixed with it.
    salt: u64,
}

impl Table {
    /// A table of `bytes`, or of as many as can be had.
    pub fn new(bytes: usize) -> Self {
        let lines = (bytes / LINE_BYTES).max(LEAST_LINES);
        match bytemuck::try_zeroed_slice_box::<AtomicU64>((lines + 1).saturating_mul(LINE_WORDS)) {
            Ok(words) => {
                let first = words.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<u64>();
                Self { words: words.into(), first, lines, stamp: 1, oldest: 1, salt: hash(&1) }
            }
            Err(()) if lines > LEAST_LINES => Self::new(bytes / 4),
            Err(()) => panic!("no memory for the smallest table"),
        }
    }

    /// Empties the table, and gives back its memory beyond `bytes`. The system takes time for each
    /// page that it gets back, so a caller on a clock can shrink a large table a little at a time.
    pub fn shrink(&mut self, bytes: usize) {
        let address = self.words.as_ptr();
        self.lines = (bytes / LINE_BYTES).clamp(LEAST_LINES, self.lines);
        self.words.truncate((self.lines + 1) * LINE_WORDS);
        self.words.shrink_to_fit();
        self.clear();
        if self.words.as_ptr() != address {
            // The lines may have lost their alignment.
            self.words = Vec::new();
            *self = Self::new(bytes);
        }
    }

    pub fn clear(&mut self) {
        self.next_search();
        (self.oldest, self.salt) = (self.stamp, hash(&self.stamp));
    }

    /// Ages the entries, so that those of the search to come are preferred.
    pub fn next_search(&mut self) {
        self.stamp += 1;
        if self.stamp > LAST_STAMP {
            self.words.iter_mut().for_each(|word| *word.get_mut() = 0);
            (self.stamp, self.oldest) = (1, 1);
        }
    }

    #[inline(always)]
    fn salted(&self, key: u64) -> u64 {
        key ^ self.salt
    }

    /// The buckets come first, so that a table that shrinks finds nothing else in their places.
    #[inline(always)]
    fn buckets(&self) -> usize {
        self.lines - self.lines.div_ceil(4)
    }

    #[inline(always)]
    fn line(&self, index: usize) -> &Line {
        self.words[self.first + index * LINE_WORDS..].first_chunk().expect("the line is whole")
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> Bucket<'_> {
        let [entries @ .., newer, older] = self.line(share_of(self.buckets(), key));
        Bucket { entries: entries.as_chunks().0, memos: [newer, older] }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::kernels::prefetch(&self.bucket(key).entries[0]);
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).entries.iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            let is_hit = check.load(Relaxed) ^ data == key && data >> STAMP_SHIFT >= self.oldest;
            is_hit.then(|| Entry::unpack(data))
        })
    }

    pub fn store(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key).entries;
        let (mut victim, mut least) = (&bucket[0], i64::MAX);
        for slot in bucket {
            let data = slot[1].load(Relaxed);
            let (old, stamp) = (Entry::unpack(data), data >> STAMP_SHIFT);
            if stamp < self.oldest {
                victim = slot;
                break;
            }
            if slot[0].load(Relaxed) ^ data == key {
                let is_deeper = stamp == self.stamp && old.depth > entry.depth + 3 * PLY;
                if !entry.is_proof() && (old.is_proof() || is_deeper && entry.bound != Bound::Exact)
                {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            // A proof holds at any depth, and the moves after a reported win depend on it.
            let plies = 4 * i64::from(old.is_proof()) - 2 * (self.stamp - stamp) as i64;
            let worth = i64::from(old.depth) + plies * i64::from(PLY);
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let data = entry.pack(self.stamp);
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ESTIMATE: Entry = Entry {
        score: Score::DRAW,
        bound: Bound::Exact,
        depth: 9 * PLY,
        best: Some(Point::at(21, 21)),
    };

    #[test]
    fn entries_outlive_a_search_but_not_a_clear() {
        let mut table = Table::new(4096);
        table.store(7, ESTIMATE);
        table.next_search();
        assert_eq!((table.probe(7), table.probe(8)), (Some(ESTIMATE), None));
        table.clear();
        assert_eq!(table.probe(7), None);
    }

    #[test]
    fn a_table_that_has_shrunk_is_empty_and_holds_only_its_new_size() {
        let mut table = Table::new(1 << 20);
        table.store(7, ESTIMATE);
        table.shrink(4096);
        assert_eq!((table.probe(7), table.words.capacity() * 8), (None, 4096 + LINE_BYTES));
        table.store(u64::MAX, ESTIMATE);
        assert_eq!(table.probe(u64::MAX), Some(ESTIMATE));
    }

    #[test]
    fn a_deeper_estimate_does_not_replace_a_proof() {
        let table = Table::new(4096);
        let proof = Entry { score: Score::loss_in(8), bound: Bound::Upper, depth: 0, best: None };
        table.store(7, proof);
        table.store(7, ESTIMATE);
        assert_eq!(table.probe(7), Some(proof));
    }

    #[test]
    fn a_table_too_large_to_allocate_is_made_smaller() {
        let table = Table::new(usize::MAX);
        table.store(7, ESTIMATE);
        assert_eq!(table.probe(7), Some(ESTIMATE));
    }
}
