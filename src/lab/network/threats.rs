//! One side's threat points and their links in floats, forwards and backwards.

use super::areas::Areas;
use super::lanes::{Lane, ZERO, add, add_to, clip, scaled, times, unclip};
use super::model::Model;
use super::scene::Web;
use crate::eval::feature::Side;
use crate::eval::network::layout::{Part, THREAT_DIVISOR, limit, row};

/// What the forward pass leaves for the backward one.
#[derive(Default)]
pub struct Pass {
    /// For each point: what it has received, and what it sends.
    lanes: Vec<[Lane; 2]>,
    most: Lane,
    /// The loss's slopes at `lanes`.
    slopes: Vec<[Lane; 2]>,
}

impl Pass {
    /// The points' sum and their maximum, as the head's input.
    #[inline(always)]
    pub fn forward(
        &mut self,
        model: &Model,
        (web, side): (&Web, Side),
        areas: &Areas,
    ) -> [Lane; 2] {
        self.lanes.clear();
        for &(point, [own, other]) in &web.points {
            let own = &model.rows[usize::from(own)][row::THREAT..];
            let other = &model.rows[usize::from(other)][row::THREAT + 2..];
            let mut received = add(own[0], other[0]);
            for (view, &gate) in model.part(Part::Surroundings(side))[..2].iter().enumerate() {
                add_to(&mut received, times(areas.around(point)[view ^ side as usize], gate));
            }
            self.lanes.push([received, add(own[1], other[1])]);
        }
        for &[to, from, gate] in &web.messages {
            let message = times(self.lanes[usize::from(from)][1], model.head[usize::from(gate)]);
            add_to(&mut self.lanes[usize::from(to)][0], message);
        }
        let (mut sum, mut most) = (ZERO, ZERO);
        for &[received, _] in &self.lanes {
            let Lane(clipped) = clip(received, limit::THREAT);
            add_to(&mut sum, Lane(clipped));
            most = Lane::of(|i| if clipped[i] > most.0[i] { clipped[i] } else { most.0[i] });
        }
        self.most = most;
        [clip(scaled(sum, 1.0 / THREAT_DIVISOR as f32), limit::INPUT), most]
    }

    /// Adds to `slopes` and to those of `areas`, given the loss's slopes at the sum and at the maximum.
    #[inline(always)]
    pub fn backward(
        &mut self,
        model: &Model,
        (web, side): (&Web, Side),
        [at_sum, mut at_most]: [Lane; 2],
        areas: &mut Areas,
        slopes: &mut Model,
    ) {
        self.slopes.clear();
        for &[received, _] in &self.lanes {
            // Of several points that reach the maximum, the first takes its slope.
            let taken =
                Lane::of(|i| if received.0[i] == self.most.0[i] { at_most.0[i] } else { 0.0 });
            add_to(&mut at_most, scaled(taken, -1.0));
            let slope = add(scaled(at_sum, 1.0 / THREAT_DIVISOR as f32), taken);
            self.slopes.push([unclip(slope, received, limit::THREAT), ZERO]);
        }
        for &[to, from, gate] in &web.messages {
            let (from, gate) = (usize::from(from), usize::from(gate));
            let slope = self.slopes[usize::from(to)][0];
            add_to(&mut slopes.head[gate], times(slope, self.lanes[from][1]));
            add_to(&mut self.slopes[from][1], times(slope, model.head[gate]));
        }
        for (&(point, rows), &[at_received, at_sent]) in web.points.iter().zip(&self.slopes) {
            for (view, row) in rows.into_iter().enumerate() {
                let lanes = &mut slopes.rows[usize::from(row)][row::THREAT + 2 * view..];
                add_to(&mut lanes[0], at_received);
                add_to(&mut lanes[1], at_sent);
                let (gate, seen_by) =
                    (Part::Surroundings(side).lane() + view, view ^ side as usize);
                add_to(&mut slopes.head[gate], times(at_received, areas.around(point)[seen_by]));
                add_to(
                    &mut areas.slopes_around(point)[seen_by],
                    times(at_received, model.head[gate]),
                );
            }
        }
    }
}
