//! The network's corrections to the policy, kept so that a node which is searched again need not ask.
//!
//! Each fills a line, whose first word is the key XOR the others. So parts of two writes are a miss.

use std::sync::atomic::Ordering::Relaxed;

use super::{LINE_WORDS, Line, Table, share_of};
use crate::eval::Refinement;

type Words = [u64; LINE_WORDS - 1];

impl Table {
    #[inline(always)]
    fn refinement_line(&self, key: u64) -> &Line {
        let buckets = self.buckets();
        self.line(buckets + share_of(self.lines - buckets, key))
    }

    #[inline(always)]
    pub fn prefetch_refinement(&self, key: u64) {
        crate::kernels::prefetch(&self.refinement_line(key)[0]);
    }

    #[inline(always)]
    pub fn refinement(&self, key: u64) -> Option<Refinement> {
        let [check, data @ ..] = self.refinement_line(key);
        let words: Words = data.each_ref().map(|word| word.load(Relaxed));
        (check.load(Relaxed) == self.seal(key, words)).then(|| bytemuck::cast(words))
    }

    #[inline(always)]
    pub fn store_refinement(&self, key: u64, refinement: Refinement) {
        let [check, data @ ..] = self.refinement_line(key);
        let words: Words = bytemuck::cast(refinement);
        check.store(self.seal(key, words), Relaxed);
        data.iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
    }

    #[inline(always)]
    fn seal(&self, key: u64, words: Words) -> u64 {
        words.into_iter().fold(self.salted(key), |seal, word| seal ^ word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refinement_is_lost_to_a_clear_or_to_half_a_write() {
        let mut table = Table::new(4096);
        let refinement: Refinement = std::array::from_fn(|index| 100 - 9 * index as i16);
        table.store_refinement(7, refinement);
        table.next_search();
        assert_eq!((table.refinement(7), table.refinement(8)), (Some(refinement), None));
        table.clear();
        assert_eq!(table.refinement(7), None);

        table.store_refinement(7, refinement);
        table.refinement_line(7)[3].store(1, Relaxed);
        assert_eq!(table.refinement(7), None);
    }
}
