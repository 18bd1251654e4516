//! Runs of fours that cross the board, as in composed puzzles. A search that simply follows each four
//! with the next finds them far sooner than one that weighs every move.

use super::search::Search;
use crate::position::{Threats, Variant};
use crate::proof::Step;
use crate::threats::Vcf;

/// A turn is so many bursts, with a look at the limits after each. It takes about a fifth of the
/// time of the proof-number search's turn before it.
const BURSTS: usize = 20;
const BURST_NODES: u64 = 5_000;
/// With the slack of a table that grows by doubling.
const POSITION_BYTES: usize = 48;

/// The search for such a run from the root, which goes on in turns.
pub struct LongRun {
    /// Empty until it is needed.
    memory: Option<Vcf>,
    most_positions: usize,
    pub is_over: bool,
}

impl LongRun {
    pub fn new(bytes: usize) -> Self {
        Self { memory: None, most_positions: bytes / POSITION_BYTES, is_over: false }
    }

    pub fn take_turn<V: Variant>(&mut self, search: &mut Search<V>) -> Option<Step> {
        let has_five = search.position.threats(search.attacker).any_of(Threats::FIVE);
        self.is_over |= has_five || search.faces_five();
        for _ in 0..BURSTS {
            if self.is_over || search.gave_up {
                break;
            }
            let (vcf, plies) = (self.memory.get_or_insert_default(), search.plies_of_run());
            let before = vcf.nodes;
            let (fours, is_whole) =
                vcf.long_line(&mut search.position, plies, BURST_NODES, self.most_positions);
            search.charge(vcf.nodes - before);
            self.is_over = is_whole || fours.is_some();
            if let Some(fours) = fours {
                return search.spell(fours);
            }
        }
        None
    }
}
