//! How much deeper or shallower than usual a move is searched.

use super::Depth;
use super::moves::Move;
use super::node::Node;
use super::searcher::Searcher;
use crate::board::Point;
use crate::position::{Threats, Variant};
use crate::threats::Pressure;

impl<V: Variant> Searcher<'_, V> {
    #[inline(always)]
    pub fn extension(&self, node: &Node, point: Point, pressure: Pressure) -> Depth {
        let parameters = &self.parameters;
        let for_reply = match pressure {
            _ if self.threats_of(point).any_of(Threats::FOURS) => 0,
            Pressure::Three => parameters.extend_three,
            Pressure::Vcf => parameters.extend_vcf,
            Pressure::None | Pressure::Four => 0,
        };
        match pressure {
            _ if node.first != Some(point) => for_reply,
            Pressure::None => node.first_extension + parameters.extend_first,
            _ => node.first_extension.max(for_reply),
        }
    }

    /// `has_best` says that an earlier move has raised alpha.
    #[inline(always)]
    pub fn reduction<const MAIN: bool>(
        &self,
        node: &Node,
        Move { point, surprise, number }: Move,
        pressure: Pressure,
        has_best: bool,
    ) -> Depth {
        if number == 1 {
            return 0;
        }
        let (parameters, threats) = (&self.parameters, self.threats_of(point));
        let for_threats = match (pressure, threats.any_of(Threats::FOURS)) {
            (Pressure::None, false) if threats != Threats::NONE => -parameters.reduce_less_three,
            (Pressure::None, _) => 0,
            (_, true) => parameters.reduce_delaying_four,
            (_, false) => parameters.reduce_defence,
        };
        parameters.reduction(node.depth, number, surprise)
            + parameters.reduce_expected_cut * Depth::from(node.expects_cut)
            + parameters.reduce_after_best * Depth::from(has_best)
            + for_threats
            - parameters.reduce_less_on_main_line * Depth::from(MAIN)
    }

    /// What the side to move would make there.
    #[inline(always)]
    pub fn threats_of(&self, point: Point) -> Threats {
        self.position.threat(point, self.position.to_move())
    }
}
