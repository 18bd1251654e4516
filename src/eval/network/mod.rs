//! The network, which corrects the linear value and policy, and carries their weights.
//! `docs/network.md` describes it and its file.

mod areas;
mod arithmetic;
mod follower;
pub mod layout;
pub mod links;
mod older;
mod output;
mod policy;
mod stones;
#[cfg(test)]
mod tests;
mod threats;
pub mod windows;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

pub use follower::Follower;
use layout::{HEAD_LANES, Lane, ROWS, row};

use super::weights::SET_BYTES;
use super::{POLICY_BIT, Weights};
use crate::rules::Rule;

/// The network judges the moves that the linear policy puts within this of its best.
pub const REFINED_WITHIN: i32 = 6 * POLICY_BIT;

const TITLE: &[u8] = b"cinque network ";
const VERSION: u8 = b'4';
/// The header fills a cache line, so that the embedded rows are aligned where they lie.
const HEADER_BYTES: usize = size_of::<CacheLine>();
const LANES: usize = ROWS * row::LANES + HEAD_LANES;
/// The linear weights follow the lanes: a set each for freestyle, standard and caro, and two for renju.
const LINEAR: Range<usize> = {
    let start = LANES * size_of::<Lane>();
    start..start + 5 * SET_BYTES
};
const BODY_BYTES: usize = LINEAR.end.next_multiple_of(size_of::<CacheLine>());

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    #[error("not a Cinque network")]
    Foreign,
    #[error("a network of another version: this program reads versions 1 to 4")]
    Version,
    #[error("the network is damaged: it should be {0} bytes long")]
    Length(usize),
    #[error("the network is damaged: its checksum is wrong")]
    Checksum,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// The weights that the engine evaluates with. See [`Engine::set_network`](crate::Engine::set_network).
pub struct Network {
    body: Cow<'static, [CacheLine]>,
    /// The linear weights by rule, rearranged when they are first wanted.
    weights: [OnceLock<Arc<Weights>>; Rule::ALL.len()],
    /// The checksum of the older file that it was read from, which old runs know it by.
    #[cfg_attr(not(feature = "lab"), allow(dead_code))]
    old_checksum: Option<u32>,
}

const _: () = assert!(cfg!(target_endian = "little"), "networks are read as they are stored");

impl Network {
    /// No version's file is longer.
    #[cfg(feature = "native")]
    pub(crate) const FILE_BYTES: usize = HEADER_BYTES + BODY_BYTES;

    /// The network built into the program. It is used in place, so it costs no time at launch.
    pub fn embedded() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let body = bytemuck::cast_slice(&EMBEDDED.1[HEADER_BYTES..]);
            Arc::new(Network::with_body(Cow::Borrowed(body)))
        });
        Arc::clone(&NETWORK)
    }

    /// Reads a network file of any version so far.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        match bytes.strip_prefix(TITLE).ok_or(NetworkError::Foreign)? {
            [b'1', b'\n', ..] => older::version_1(bytes),
            [b'2', b'\n', ..] => older::version_2(bytes),
            [b'3', b'\n', ..] => older::version_3(bytes),
            [VERSION, b'\n', ..] => {
                let body = checked_body(bytes, VERSION, BODY_BYTES)?;
                Ok(Self::with_body(Cow::Owned(bytemuck::pod_collect_to_vec(body))))
            }
            _ => Err(NetworkError::Version),
        }
    }

    /// From its rows and head, and the stored linear weights of each rule.
    pub(crate) fn new<'a>(
        lanes: impl Iterator<Item = Lane>,
        linear: impl Fn(Rule) -> &'a [u8],
    ) -> Self {
        let mut body = vec![CacheLine([0; _]); BODY_BYTES / size_of::<CacheLine>()];
        for (place, lane) in bytemuck::cast_slice_mut(&mut body)[..LANES].iter_mut().zip(lanes) {
            *place = lane;
        }
        for rule in Rule::ALL {
            // One set serves for both of renju's colours.
            let sets = bytemuck::cast_slice_mut(&mut body)[LINEAR][linear_place(rule)]
                .chunks_mut(SET_BYTES);
            for (place, set) in sets.zip(linear(rule).chunks(SET_BYTES).cycle()) {
                place.copy_from_slice(set);
            }
        }
        Self::with_body(Cow::Owned(body))
    }

    fn with_body(body: Cow<'static, [CacheLine]>) -> Self {
        Self { body, weights: Default::default(), old_checksum: None }
    }

    #[cfg(any(test, feature = "lab"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let body = bytemuck::cast_slice(&self.body);
        [&header(VERSION, body), body].concat()
    }

    #[cfg(feature = "lab")]
    pub(crate) fn checksum(&self) -> u32 {
        self.old_checksum.unwrap_or_else(|| crc32fast::hash(bytemuck::cast_slice(&self.body)))
    }

    /// The linear weights that it corrects under `rule`.
    pub(crate) fn weights(&self, rule: Rule) -> Arc<Weights> {
        let load = || Arc::new(Weights::from_body(self.linear(rule)));
        Arc::clone(self.weights[rule as usize].get_or_init(load))
    }

    /// The same as they are stored.
    pub(crate) fn linear(&self, rule: Rule) -> &[u8] {
        &bytemuck::cast_slice(&self.body)[LINEAR][linear_place(rule)]
    }

    /// A copy that plays every rule with these linear `weights`.
    #[cfg(feature = "lab")]
    pub(crate) fn over(&self, weights: &Arc<Weights>) -> Self {
        let weights = Rule::ALL.map(|_| Arc::clone(weights).into());
        Self { weights, ..Self::with_body(self.body.clone()) }
    }

    /// The rows, and then the head.
    #[inline(always)]
    pub(crate) fn lanes(&self) -> &[Lane; LANES] {
        bytemuck::cast_slice(&self.body).first_chunk().expect("the length was checked")
    }
}

/// Where a rule's sets lie among the linear weights.
fn linear_place(rule: Rule) -> Range<usize> {
    let sets = match rule {
        Rule::Freestyle => 0..1,
        Rule::Standard => 1..2,
        Rule::Caro | Rule::StandardCaro => 2..3,
        Rule::Renju => 3..5,
    };
    sets.start * SET_BYTES..sets.end * SET_BYTES
}

#[repr(C)]
struct Aligned<T: ?Sized>([CacheLine; 0], T);

static EMBEDDED: &Aligned<[u8]> = &Aligned([], *include_bytes!("../weights/network.bin"));

fn header(version: u8, body: &[u8]) -> Vec<u8> {
    let mut header = [TITLE, &[version, b'\n'], &crc32fast::hash(body).to_le_bytes()].concat();
    header.resize(HEADER_BYTES, 0);
    header
}

fn checked_body(file: &[u8], version: u8, length: usize) -> Result<&[u8], NetworkError> {
    if file.len() != HEADER_BYTES + length {
        return Err(NetworkError::Length(HEADER_BYTES + length));
    }
    let (stored, body) = file.split_at(HEADER_BYTES);
    if stored == header(version, body) { Ok(body) } else { Err(NetworkError::Checksum) }
}
