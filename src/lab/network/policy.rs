//! The policy head in floats, forwards and backwards.

use super::example::{Candidate, Example};
use super::lanes::{Lane, ZERO, add, add_to, clip, dot, scaled, times, unclip};
use super::matrix::{multiply, unmultiply};
use super::model::Model;
use crate::board::{Direction, Point, PointSet};
use crate::eval::feature::Side;
use crate::eval::network::layout::*;

/// One candidate's activations.
struct Activations {
    /// For each line and ring.
    neighbors: [[Lane; RINGS.len()]; 4],
    raw: Lane,
}

/// What one example's forward pass leaves for the backward one.
pub struct Pass {
    /// Each point's rows, for us and for them.
    grid: [[u16; 2]; Point::COUNT],
    /// The points that some candidate looks at, on the board or off it.
    in_sight: PointSet,
    /// The lane of each of those as a neighbour, which the backward pass replaces with its slope.
    neighbors: Box<[Lane; Point::COUNT]>,
    moves: Vec<Activations>,
    /// For each candidate.
    pub logits: Vec<f32>,
}

impl Default for Pass {
    fn default() -> Self {
        Self {
            grid: [[0; 2]; Point::COUNT],
            in_sight: PointSet::default(),
            neighbors: bytemuck::zeroed_box(),
            moves: Vec::new(),
            logits: Vec::new(),
        }
    }
}

#[inline(always)]
pub fn gate_parts(candidate: &Candidate, line: Direction) -> [Part; 2] {
    let [ours, theirs] = candidate.shapes;
    [Part::Gates(Side::Ours, ours.along(line)), Part::Gates(Side::Theirs, theirs.along(line))]
}

#[inline(always)]
fn gate(model: &Model, [ours, theirs]: [Part; 2], ring: usize) -> Lane {
    add(model.part(ours)[ring], model.part(theirs)[ring])
}

impl Pass {
    #[inline(always)]
    fn embedding(&self, model: &Model, point: Point, pair: usize) -> Lane {
        let [ours, theirs] = self.grid[point.index()];
        add(model.rows[usize::from(ours)][pair], model.rows[usize::from(theirs)][pair + 1])
    }

    #[inline(always)]
    fn add_slope(&self, slopes: &mut Model, point: Point, pair: usize, slope: Lane) {
        let [ours, theirs] = self.grid[point.index()];
        add_to(&mut slopes.rows[usize::from(ours)][pair], slope);
        add_to(&mut slopes.rows[usize::from(theirs)][pair + 1], slope);
    }

    #[inline(always)]
    pub fn forward(&mut self, model: &Model, example: &Example, hidden: &[Lane; HIDDEN]) {
        let scene = &example.scene;
        let first = scene.first_rows().map(|row| row as u16);
        self.grid.fill(first);
        for (y, line) in scene.combinations.chunks(scene.size.width()).enumerate() {
            for (rows, both) in self.grid[Point::at(0, y).index()..].iter_mut().zip(line) {
                *rows = [first[0] + both[0].index() as u16, first[1] + both[1].index() as u16];
            }
        }
        let mut in_sight = PointSet::default();
        for candidate in &example.candidates {
            for line in Direction::ALL {
                for &steps in RINGS.as_flattened() {
                    in_sight.insert(candidate.point.step(line, steps));
                }
            }
        }
        for point in in_sight.iter() {
            self.neighbors[point.index()] = self.embedding(model, point, row::NEIGHBOR);
        }
        self.in_sight = in_sight;
        let mut context = [model.part(Part::MoveBias(example.stance))[0]];
        multiply(model.part(Part::MoveMatrix), hidden, &mut context);
        self.moves.clear();
        self.logits.clear();
        for candidate in &example.candidates {
            let mut raw = add(context[0], self.embedding(model, candidate.point, row::MOVE));
            let mut neighbors = [[ZERO; RINGS.len()]; 4];
            for (line, rings) in Direction::ALL.into_iter().zip(&mut neighbors) {
                for (ring, sum) in rings.iter_mut().enumerate() {
                    for steps in RINGS[ring] {
                        add_to(sum, self.neighbors[candidate.point.step(line, steps).index()]);
                    }
                    add_to(&mut raw, times(*sum, gate(model, gate_parts(candidate, line), ring)));
                }
            }
            let output = model.part(Part::MoveOutput(example.stance))[0];
            self.logits.push(candidate.linear + dot(clip(raw, limit::HIDDEN), output));
            self.moves.push(Activations { neighbors, raw });
        }
    }

    /// Adds to `slopes`, given the loss's slope at each logit. Returns that at the hidden layer.
    #[inline(always)]
    pub fn backward(
        &mut self,
        model: &Model,
        example: &Example,
        (hidden, at_logits): (&[Lane; HIDDEN], &[f32]),
        slopes: &mut Model,
    ) -> [Lane; HIDDEN] {
        let (output, mut at_context) = (Part::MoveOutput(example.stance), ZERO);
        for point in self.in_sight.iter() {
            self.neighbors[point.index()] = ZERO;
        }
        for ((candidate, seen), &slope) in example.candidates.iter().zip(&self.moves).zip(at_logits)
        {
            add_to(&mut slopes.part_mut(output)[0], scaled(clip(seen.raw, limit::HIDDEN), slope));
            let at_raw = unclip(scaled(model.part(output)[0], slope), seen.raw, limit::HIDDEN);
            add_to(&mut at_context, at_raw);
            self.add_slope(slopes, candidate.point, row::MOVE, at_raw);
            for (line, rings) in Direction::ALL.into_iter().zip(&seen.neighbors) {
                let parts = gate_parts(candidate, line);
                for (ring, &sum) in rings.iter().enumerate() {
                    for part in parts {
                        add_to(&mut slopes.part_mut(part)[ring], times(at_raw, sum));
                    }
                    let at_sum = times(at_raw, gate(model, parts, ring));
                    for steps in RINGS[ring] {
                        add_to(
                            &mut self.neighbors[candidate.point.step(line, steps).index()],
                            at_sum,
                        );
                    }
                }
            }
        }
        for point in self.in_sight.iter() {
            self.add_slope(slopes, point, row::NEIGHBOR, self.neighbors[point.index()]);
        }
        add_to(&mut slopes.part_mut(Part::MoveBias(example.stance))[0], at_context);
        let mut at_hidden = [ZERO; HIDDEN];
        unmultiply((model, slopes), Part::MoveMatrix, (hidden, &mut at_hidden), &[at_context]);
        at_hidden
    }
}
