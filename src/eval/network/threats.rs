//! The part of the value that sees lines: threat points hear from their areas, and from each other
//! along their links.

use super::Network;
use super::areas::Areas;
use super::arithmetic::{Pair, part, rows, vector};
use super::layout::*;
use super::links::{Links, MOST_POINTS};
use crate::board::Color;
use crate::eval::feature::Side;
use crate::kernels::Vectors;
use crate::position::{FastPosition, Shape, Shapes, Variant};

/// Where one side's threat points are worked on. They are few, so nothing is kept from ply to ply.
#[derive(Default)]
#[repr(C, align(64))]
pub struct ThreatRoom {
    /// What each has received, and what it sends.
    lanes: [[Lane; 2]; MOST_POINTS],
    shapes: [Shapes; MOST_POINTS],
    links: Links,
}

impl ThreatRoom {
    /// The sum of one side's threat points and their maximum, as the head's input.
    #[inline(always)]
    pub fn pool<V: Variant>(
        &mut self,
        v: Vectors,
        network: &Network,
        position: &FastPosition<V>,
        areas: &Areas,
        side: Side,
    ) -> [Lane; 2] {
        const SHAPES: usize = Shape::ALL.len();
        const { assert!(unit::INPUT == THREAT_DIVISOR * unit::THREAT && THREAT_DIVISOR == 2) };
        let color = if side == Side::Ours { position.to_move() } else { !position.to_move() };
        let by_view: Pair = v.divide(vector(network, Part::Surroundings(side)), 2);
        let by_color = if color == Color::Black { by_view } else { v.swap(by_view) };
        let (rows, (points, links)) =
            (rows(network, position.rule()), self.links.find(v, position, color));
        let (own, other) = (rows[color], rows[!color]);
        for ((&point, lanes), shapes) in points.iter().zip(&mut self.lanes).zip(&mut self.shapes) {
            let own = own[position.combination(point, color).index()][row::THREAT / 2];
            let other = other[position.combination(point, !color).index()][row::THREAT / 2 + 1];
            let [own, other]: [[Lane; 2]; 2] = bytemuck::cast([own, other]);
            // Either row may fill its 16 bits, so they are halved before they are added.
            let sent = v.add(v.divide(own[1], 2), v.divide(other[1], 2));
            let [black, white]: [Lane; 2] = bytemuck::cast(v.times(areas.around(point), by_color));
            *lanes = [v.add(v.add(own[0], other[0]), v.add(black, white)), sent];
            *shapes = position.shapes(point, color);
        }
        let gates =
            part::<WIDTH, { SHAPES * SHAPES }>(network, Part::Link(Shape::Dead, Shape::Dead));
        for link in links {
            let [a, b] = link.ends();
            let shape = |end: usize| self.shapes[end].number(link.line());
            let to_a = v.times(self.lanes[b][1], gates[shape(a) * SHAPES + shape(b)]);
            let to_b = v.times(self.lanes[a][1], gates[shape(b) * SHAPES + shape(a)]);
            self.lanes[a][0] = v.add(self.lanes[a][0], to_a);
            self.lanes[b][0] = v.add(self.lanes[b][0], to_b);
        }
        let (mut sum, mut most) = ([0; WIDTH], [0; WIDTH]);
        for &[received, _] in &self.lanes[..points.len()] {
            let clipped = v.clip(received, limit::THREAT * unit::THREAT);
            sum = v.min(v.add(sum, clipped), [(limit::INPUT * unit::INPUT) as i16; _]);
            most = v.max(most, clipped);
        }
        [sum, v.add(most, most)]
    }
}
