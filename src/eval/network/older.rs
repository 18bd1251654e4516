//! Networks of earlier versions. Each is one of today's with zeros for the parts that it lacks.

use super::layout::{Lane, PARTS, Part, ROWS, STARTS, row};
use super::{CacheLine, LINEAR, Network, NetworkError, checked_body, linear_place};
use crate::eval::feature::Side;
use crate::eval::weights::HEADER;
use crate::rules::Rule;

/// Version 1 is blind to threat points, has no deep layer and no gain, and its linear weights
/// were not in its file.
pub fn version_1(file: &[u8]) -> Result<Network, NetworkError> {
    let layout = Layout { row_lanes: row::THREAT, lacks_from: Part::ThreatMatrix };
    let body = checked_body(file, b'1', layout.bytes().next_multiple_of(size_of::<CacheLine>()))?;
    Ok(Network::new(layout.widen(body).into_iter(), linear_of_version_1).read_from(body))
}

/// In version 2, a threat point hears nothing from its area.
pub fn version_2(file: &[u8]) -> Result<Network, NetworkError> {
    with_linear_weights(file, b'2', Part::Surroundings(Side::Ours))
}

/// Version 3 is blind to stones.
pub fn version_3(file: &[u8]) -> Result<Network, NetworkError> {
    with_linear_weights(file, b'3', Part::Window(0))
}

fn with_linear_weights(
    file: &[u8],
    version: u8,
    lacks_from: Part,
) -> Result<Network, NetworkError> {
    let layout = Layout { row_lanes: row::LANES, lacks_from };
    let length = (layout.bytes() + LINEAR.len()).next_multiple_of(size_of::<CacheLine>());
    let body = checked_body(file, version, length)?;
    let linear = |rule| &body[layout.bytes()..][linear_place(rule)];
    Ok(Network::new(layout.widen(body).into_iter(), linear).read_from(body))
}

/// The lanes of an older file. The parts of its head have no padding between them.
#[derive(Clone, Copy)]
struct Layout {
    row_lanes: usize,
    lacks_from: Part,
}

impl Layout {
    /// For each row and part in the file: its first lane in today's layout, and its length.
    fn pieces(self) -> impl Iterator<Item = (usize, usize)> {
        let rows = (0..ROWS).map(move |row| (row * row::LANES, self.row_lanes));
        let parts = STARTS.into_iter().take_while(move |&start| start < self.lacks_from.lane());
        let piece = |(start, (lanes, count, _))| (ROWS * row::LANES + start, lanes * count);
        rows.chain(parts.zip(PARTS).map(piece))
    }

    fn bytes(self) -> usize {
        self.pieces().map(|(_, length)| length * size_of::<Lane>()).sum()
    }

    fn widen(self, body: &[u8]) -> Vec<Lane> {
        let stored: Vec<Lane> = bytemuck::pod_collect_to_vec(&body[..self.bytes()]);
        let (mut stored, mut lanes) = (stored.into_iter(), Vec::new());
        for (start, length) in self.pieces() {
            lanes.resize(start, Lane::default());
            lanes.extend(stored.by_ref().take(length));
        }
        lanes
    }
}

impl Network {
    fn read_from(self, body: &[u8]) -> Self {
        Self { old_checksum: Some(crc32fast::hash(body)), ..self }
    }
}

fn linear_of_version_1(rule: Rule) -> &'static [u8] {
    let file: &[u8] = match rule {
        Rule::Freestyle => include_bytes!("../weights/version-1/freestyle.bin"),
        Rule::Standard => include_bytes!("../weights/version-1/standard.bin"),
        Rule::Renju => include_bytes!("../weights/version-1/renju.bin"),
        Rule::Caro | Rule::StandardCaro => include_bytes!("../weights/version-1/caro.bin"),
    };
    &file[HEADER.len()..]
}
