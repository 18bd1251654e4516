//! The network, which corrects the linear value and policy. `docs/network.md` describes it and its
//! file.

mod follower;
pub mod layout;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

pub use follower::Follower;
use layout::{HEAD_LANES, Lane, ROWS, row};

use super::{POLICY_BIT, Weights};
use crate::rules::Rule;

/// The network judges the moves that the linear policy puts within this of its best.
pub const REFINED_WITHIN: i32 = 6 * POLICY_BIT;

const TITLE: &[u8] = b"cinque network ";
const VERSION: &[u8] = b"1\n";
/// The header fills a cache line, so that the embedded rows are aligned where they lie.
const HEADER_BYTES: usize = size_of::<CacheLine>();
const LANES: usize = ROWS * row::LANES + HEAD_LANES;
const BODY_BYTES: usize = LANES.next_multiple_of(2) * size_of::<Lane>();

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    #[error("not a Cinque network")]
    Foreign,
    #[error("a network of another version: this program reads version 1")]
    Version,
    #[error("the network is damaged: it should be {} bytes long", Network::FILE_BYTES)]
    Length,
    #[error("the network is damaged: its checksum is wrong")]
    Checksum,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// The weights that the engine evaluates with. See [`Engine::set_network`](crate::Engine::set_network).
pub struct Network {
    body: Cow<'static, [CacheLine]>,
    /// The linear weights that it corrects, by rule.
    weights: [OnceLock<Arc<Weights>>; Rule::ALL.len()],
}

const _: () = assert!(cfg!(target_endian = "little"), "networks are read as they are stored");

impl Network {
    pub(crate) const FILE_BYTES: usize = HEADER_BYTES + BODY_BYTES;

    /// The network built into the program. It is used in place, so it costs no time at launch.
    pub fn embedded() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::with_body(Cow::Borrowed(bytemuck::cast_slice(
                &EMBEDDED.1[HEADER_BYTES..],
            ))))
        });
        Arc::clone(&NETWORK)
    }

    /// Reads a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let version = bytes.strip_prefix(TITLE).ok_or(NetworkError::Foreign)?;
        if !version.starts_with(VERSION) {
            return Err(NetworkError::Version);
        }
        if bytes.len() != Self::FILE_BYTES {
            return Err(NetworkError::Length);
        }
        let (stored, body) = bytes.split_at(HEADER_BYTES);
        if stored != header(body) {
            return Err(NetworkError::Checksum);
        }
        Ok(Self::with_body(Cow::Owned(bytemuck::pod_collect_to_vec(body))))
    }

    #[cfg(any(test, feature = "lab"))]
    pub(crate) fn new(lanes: impl Iterator<Item = Lane>) -> Self {
        let mut lanes = Vec::from_iter(lanes);
        lanes.resize(BODY_BYTES / size_of::<Lane>(), [0; _]);
        Self::with_body(Cow::Owned(bytemuck::pod_collect_to_vec(&lanes)))
    }

    #[cfg(any(test, feature = "lab"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let body = bytemuck::cast_slice(&self.body);
        [&header(body), body].concat()
    }

    #[cfg(feature = "lab")]
    pub(crate) fn checksum(&self) -> u32 {
        crc32fast::hash(bytemuck::cast_slice(&self.body))
    }

    fn with_body(body: Cow<'static, [CacheLine]>) -> Self {
        Self { body, weights: Default::default() }
    }

    /// The linear weights that it corrects under `rule`.
    pub(crate) fn weights(&self, rule: Rule) -> Arc<Weights> {
        Arc::clone(self.weights[rule as usize].get_or_init(|| Weights::embedded(rule)))
    }

    /// A copy that plays every rule with these linear `weights`.
    #[cfg(feature = "lab")]
    pub(crate) fn over(&self, weights: &Arc<Weights>) -> Self {
        Self { body: self.body.clone(), weights: Rule::ALL.map(|_| Arc::clone(weights).into()) }
    }

    /// The rows, and then the head.
    #[inline(always)]
    pub(crate) fn lanes(&self) -> &[Lane; LANES] {
        bytemuck::cast_slice(&self.body).first_chunk().expect("the length was checked")
    }
}

#[repr(C)]
struct Aligned<T: ?Sized>([CacheLine; 0], T);

static EMBEDDED: &Aligned<[u8]> = &Aligned([], *include_bytes!("../weights/network.bin"));

fn header(body: &[u8]) -> Vec<u8> {
    let mut header = [TITLE, VERSION, &crc32fast::hash(body).to_le_bytes()].concat();
    header.resize(HEADER_BYTES, 0);
    header
}
