//! Networks of earlier versions. Each is one of today's with zeros for the parts that it lacks.

use super::layout::{Lane, Part, ROWS, row};
use super::{CacheLine, LINEAR, Network, NetworkError, checked_body, linear_place};
use crate::eval::feature::Side;
use crate::eval::weights::HEADER;
use crate::rules::Rule;

/// Version 1 is blind to threat points, has no deep layer and no gain, and its linear weights
/// were not in its file.
pub fn version_1(file: &[u8]) -> Result<Network, NetworkError> {
    const ROW_LANES: usize = row::THREAT;
    const HEAD_LANES: usize = Part::ThreatMatrix.lane();
    let length = (ROWS * ROW_LANES + HEAD_LANES).next_multiple_of(2) * size_of::<Lane>();
    let body = checked_body(file, b'1', length)?;
    let lanes: Vec<Lane> = bytemuck::pod_collect_to_vec(body);
    let (rows, head) = lanes.split_at(ROWS * ROW_LANES);
    let added = &[Lane::default(); row::LANES - ROW_LANES];
    let rows = rows.chunks(ROW_LANES).flat_map(|row| row.iter().chain(added));
    Ok(Network::new(rows.chain(&head[..HEAD_LANES]).copied(), linear_of_version_1).read_from(body))
}

/// In version 2, a threat point hears nothing from its area.
pub fn version_2(file: &[u8]) -> Result<Network, NetworkError> {
    const LANES: usize = ROWS * row::LANES + Part::Surroundings(Side::Ours).lane();
    let length =
        (LANES * size_of::<Lane>() + LINEAR.len()).next_multiple_of(size_of::<CacheLine>());
    let body = checked_body(file, b'2', length)?;
    let (lanes, linear) = body.split_at(LANES * size_of::<Lane>());
    let lanes: Vec<Lane> = bytemuck::pod_collect_to_vec(lanes);
    Ok(Network::new(lanes.into_iter(), |rule| &linear[linear_place(rule)]).read_from(body))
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
