//! The values worked out lately. Each iteration of a search passes through the positions of the last.

use super::Score;

/// Few enough to leave most of a core's cache to the network's weights.
const SLOTS: usize = 1 << 15;

/// A position's value by the linear weights alone, and with the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values {
    pub linear: Score,
    pub full: Score,
}

/// The low bits of a key choose its slot, and its high half is the check.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(8))]
struct Slot {
    check: u32,
    linear: i16,
    full: i16,
}

pub struct Memo(Box<[Slot; SLOTS]>);

/// It is never zero, as an unused slot's is.
fn check(key: u64) -> u32 {
    (key >> 32) as u32 | 1
}

impl Memo {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::kernels::prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Values> {
        let slot = self.0[key as usize % SLOTS];
        let [linear, full] = [slot.linear, slot.full].map(Score::from_bits);
        (slot.check == check(key)).then_some(Values { linear, full })
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, Values { linear, full }: Values) {
        self.0[key as usize % SLOTS] =
            Slot { check: check(key), linear: linear.to_bits(), full: full.to_bits() };
    }
}
