//! One part of a job that is spread over several processes.

use std::fmt;
use std::str::FromStr;

/// Every `count`th piece of a job, starting with piece number `first`. It is written `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1 to `count`.
    pub first: usize,
    /// The number of shards.
    pub count: usize,
}

impl Shard {
    /// The whole job.
    pub const WHOLE: Self = Self { first: 1, count: 1 };

    /// Whether the piece of a job that is called `name` falls to this shard.
    pub(super) fn has(self, name: &[u8]) -> bool {
        // A checksum is linear, so its low bits alone would deal similar names unevenly.
        let mixed = crc32fast::hash(name).wrapping_mul(0x9E37_79B1);
        ((u64::from(mixed) * self.count as u64) >> 32) as usize + 1 == self.first
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.first, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').map(|(k, n)| (k.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(first), Ok(count))) if (1..=count).contains(&first) => {
                Ok(Self { first, count })
            }
            _ => Err(format!("{text:?} is not a shard K/N, with K from 1 to N")),
        }
    }
}
