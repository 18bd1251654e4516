//! What this search has learnt about good moves, as bonuses on top of the policy.

use super::{Depth, PLY, Parameters};
use crate::board::{Color, Point};
use crate::position::{FastPosition, MAX_PLY, Variant};
use crate::threats::Pressure;

/// Off the board, so a bonus for it changes nothing.
const NO_MOVE: Point = Point::from_index(0);

/// Where a move is played.
#[derive(Clone, Copy)]
pub struct Context {
    mover: Color,
    is_threatened: bool,
    ply: usize,
    last_move: Point,
}

impl Context {
    pub fn new<V: Variant>(position: &FastPosition<V>, pressure: Pressure) -> Self {
        Self {
            mover: position.to_move(),
            is_threatened: pressure != Pressure::None,
            ply: position.ply(),
            last_move: position.recent_moves()[0].unwrap_or(NO_MOVE),
        }
    }
}

pub struct History {
    parameters: Parameters,
    /// By colour and threat: how often each point has been best, less how often it was not.
    bonuses: [[[i16; Point::COUNT]; 2]; 2],
    /// The last best move at each ply.
    killers: [Point; MAX_PLY + 1],
    /// By colour: the last best answer to each move.
    counters: [[Point; Point::COUNT]; 2],
}

impl History {
    pub fn new(parameters: Parameters) -> Self {
        Self {
            parameters,
            bonuses: [[[0; Point::COUNT]; 2]; 2],
            killers: [NO_MOVE; MAX_PLY + 1],
            counters: [[NO_MOVE; Point::COUNT]; 2],
        }
    }

    /// Shows `read` every point's bonus. The killer's and the counter's are added only for that
    /// moment, which is cheaper than comparing each point with them.
    #[inline(always)]
    pub fn with_bonuses(&mut self, context: Context, read: impl FnOnce(&[i16; Point::COUNT])) {
        let bonuses = &mut self.bonuses[context.mover][usize::from(context.is_threatened)];
        let extras = [
            (self.killers[context.ply], self.parameters.killer_bonus),
            (
                self.counters[context.mover][context.last_move.index()],
                self.parameters.counter_bonus,
            ),
        ];
        extras.iter().for_each(|&(point, extra)| bonuses[point.index()] += extra as i16);
        read(bonuses);
        extras.iter().for_each(|&(point, extra)| bonuses[point.index()] -= extra as i16);
    }

    /// A search to `depth` has found `best` better than the `others`.
    pub fn reward(&mut self, context: Context, best: Point, others: &[Point], depth: Depth) {
        self.killers[context.ply] = best;
        self.counters[context.mover][context.last_move.index()] = best;
        let bonuses = &mut self.bonuses[context.mover][usize::from(context.is_threatened)];
        let share = (self.parameters.history_rate * depth / PLY).min(400);
        let mut move_towards = |point: Point, target: i32| {
            let bonus = &mut bonuses[point.index()];
            *bonus += ((target - i32::from(*bonus)) * share / 1024) as i16;
        };
        move_towards(best, self.parameters.history_limit);
        others.iter().for_each(|&point| move_towards(point, -self.parameters.history_limit));
    }
}
