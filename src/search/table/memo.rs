//! What is known of a position without a search. Most positions come up again, in the next
//! iteration or the next move's search.

use std::sync::atomic::Ordering::Relaxed;

use super::Table;
use crate::eval::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memo {
    /// The value by the linear weights alone.
    pub linear: Score,
    /// And with the network, if that has been asked.
    pub full: Option<Score>,
    /// A quick search has found no VCF for the side to move.
    pub has_no_vcf: bool,
    /// The opponent has been found to threaten nothing.
    pub is_calm: bool,
}

const VALUE_BITS: u32 = 14;
/// Added to a value, which leaves zero for none.
const OFFSET: i32 = 1 << (VALUE_BITS - 1);
/// The rest of a word checks the key. A false hit may cost a wrong estimate or a missed threat, but
/// never proves anything.
const DATA_BITS: u32 = 2 * VALUE_BITS + 2;

impl Memo {
    pub fn new(linear: Score) -> Self {
        Self { linear, full: None, has_no_vcf: false, is_calm: false }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        let bits = |value: Score| (value.points() + OFFSET) as u64;
        u64::from(self.has_no_vcf)
            | u64::from(self.is_calm) << 1
            | bits(self.linear) << 2
            | self.full.map_or(0, bits) << (2 + VALUE_BITS)
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        let [linear, full] = [2, 2 + VALUE_BITS].map(|shift| (word >> shift) % (1 << VALUE_BITS));
        let value = |bits: u64| Score::from_bits((bits as i32 - OFFSET) as i16);
        Self {
            linear: value(linear),
            full: (full != 0).then(|| value(full)),
            has_no_vcf: word & 1 != 0,
            is_calm: word & 2 != 0,
        }
    }
}

#[inline(always)]
fn is_of(word: u64, check: u64) -> bool {
    (word ^ check) >> DATA_BITS == 0
}

impl Table {
    #[inline(always)]
    pub fn memo(&self, key: u64) -> Option<Memo> {
        let check = self.salted(key) << DATA_BITS;
        let words = self.bucket(key).memos.map(|word| word.load(Relaxed));
        words.into_iter().find(|&word| is_of(word, check)).map(Memo::unpack)
    }

    /// Takes the place of the position's own memo, or else of the older one in its bucket.
    #[inline(always)]
    pub fn store_memo(&self, key: u64, memo: Memo) {
        let (check, [newer, older]) = (self.salted(key) << DATA_BITS, self.bucket(key).memos);
        let word = newer.load(Relaxed);
        if !is_of(word, check) {
            older.store(word, Relaxed);
        }
        newer.store(check | memo.pack(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_comes_back_whole_until_the_table_is_cleared() {
        let mut table = Table::new(4096);
        let (most, least) = (Score::MAX_ESTIMATE, -Score::MAX_ESTIMATE);
        for memo in [
            Memo::new(Score::DRAW),
            Memo { full: Some(least), has_no_vcf: true, ..Memo::new(most) },
            Memo { full: Some(most), is_calm: true, ..Memo::new(least) },
        ] {
            table.store_memo(7, memo);
            table.next_search();
            assert_eq!((table.memo(7), table.memo(8)), (Some(memo), None));
        }
        table.clear();
        assert_eq!(table.memo(7), None);
    }

    #[test]
    fn a_bucket_keeps_the_memos_of_its_last_two_positions() {
        let table = Table::new(0);
        for key in [1, 2, 3, 3, 2, 2] {
            table.store_memo(key, Memo::new(Score::estimate(key as i32)));
        }
        let kept = [1, 2, 3].map(|key| table.memo(key).map(|memo| memo.linear.points()));
        assert_eq!(kept, [None, Some(2), Some(3)]);
    }
}
