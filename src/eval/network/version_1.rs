//! A network of version 1 is one of today's that is blind to threat points, has no deep layer and
//! no gain, and whose linear weights were not in its file.

use super::Network;
use super::layout::{Lane, Part, ROWS, row};
use crate::eval::weights::HEADER;
use crate::rules::Rule;

pub const VERSION: &[u8] = b"1\n";
const ROW_LANES: usize = row::THREAT;
const HEAD_LANES: usize = Part::ThreatMatrix.lane();
pub const BODY_BYTES: usize =
    (ROWS * ROW_LANES + HEAD_LANES).next_multiple_of(2) * size_of::<Lane>();

pub fn migrate(body: &[u8]) -> Network {
    let lanes: Vec<Lane> = bytemuck::pod_collect_to_vec(body);
    let (rows, head) = lanes.split_at(ROWS * ROW_LANES);
    let added = &[Lane::default(); row::LANES - ROW_LANES];
    let rows = rows.chunks(ROW_LANES).flat_map(|row| row.iter().chain(added));
    let network = Network::new(rows.chain(&head[..HEAD_LANES]).copied(), linear);
    Network { old_checksum: Some(crc32fast::hash(body)), ..network }
}

fn linear(rule: Rule) -> &'static [u8] {
    let file: &[u8] = match rule {
        Rule::Freestyle => include_bytes!("../weights/version-1/freestyle.bin"),
        Rule::Standard => include_bytes!("../weights/version-1/standard.bin"),
        Rule::Renju => include_bytes!("../weights/version-1/renju.bin"),
        Rule::Caro | Rule::StandardCaro => include_bytes!("../weights/version-1/caro.bin"),
    };
    &file[HEADER.len()..]
}
