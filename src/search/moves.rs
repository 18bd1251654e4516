//! Which moves a node tries, and in what order.

use arrayvec::ArrayVec;

use super::history::Context;
use super::node::Node;
use super::searcher::Searcher;
use crate::board::{Point, PointSet};
use crate::eval::feature::Stance;
use crate::eval::{Picker, Score};
use crate::position::{Threats, Variant};
use crate::threats::{Pressure, Replies};

#[derive(Clone, Copy)]
pub struct Move {
    pub point: Point,
    /// How unlikely the policy finds it.
    pub surprise: i32,
    /// Its place in the order, from 1.
    pub number: i32,
}

/// The table's move comes first, then the replies. Only if all of them lose with nothing proved
/// about the rest of the board are the remaining points tried too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    First,
    Replies,
    LastResort,
    Pruned,
}

/// The moves that a node has yet to try.
pub struct Moves {
    stage: Stage,
    first: Option<Point>,
    picker: Picker,
    number: i32,
    move_limit: i32,
    surprise_limit: i32,
    /// Whether other threads may be at this node too.
    is_shared: bool,
    /// The moves that they were searching, which wait for the end of the stage.
    put_off: ArrayVec<Move, 16>,
}

impl<V: Variant> Searcher<'_, V> {
    #[inline(always)]
    pub fn moves<const MAIN: bool>(
        &self,
        node: &Node,
        pressure: Pressure,
        is_shared: bool,
    ) -> Moves {
        let parameters = &self.parameters;
        let extra = parameters.moves_more_on_main_line * i32::from(MAIN)
            - parameters.moves_fewer_at_cut * i32::from(node.expects_cut)
            - parameters.moves_fewer_in_defence * i32::from(pressure != Pressure::None);
        Moves {
            stage: Stage::First,
            first: node.first,
            picker: Picker::new(self.position.kernels()),
            number: 0,
            move_limit: parameters.move_limit(node.depth, node.improving, extra),
            surprise_limit: parameters.surprise_limit(node.depth, node.expects_cut),
            is_shared,
            put_off: ArrayVec::new(),
        }
    }

    /// The next legal move, given the `best` score so far. None is pruned while that is a loss.
    #[inline(always)]
    pub fn next_move(
        &mut self,
        moves: &mut Moves,
        node: &Node,
        replies: &Replies,
        best: Score,
    ) -> Option<Move> {
        loop {
            let picked = match moves.stage {
                Stage::First => moves.first.take().map(|point| (point, 0)),
                Stage::Replies | Stage::LastResort => moves.picker.next(),
                Stage::Pruned => None,
            };
            let Some((point, surprise)) = picked else {
                if !moves.put_off.is_empty() {
                    return moves.put_off.pop_at(0);
                }
                let points;
                (moves.stage, points) = match moves.stage {
                    Stage::First => (Stage::Replies, replies.points),
                    Stage::Replies if best.is_loss() && replies.others_lose_in.is_none() => {
                        (Stage::LastResort, *self.position.empty_points() - replies.points)
                    }
                    _ => return None,
                };
                let is_last_resort = moves.stage == Stage::LastResort;
                self.order(&mut moves.picker, points, node, replies.pressure, is_last_resort);
                continue;
            };
            let is_late = moves.number >= moves.move_limit || surprise > moves.surprise_limit;
            if is_late && self.position.ply() > 0 && !best.is_loss() {
                moves.stage = Stage::Pruned;
            } else if !self.may_not_play(point) {
                moves.number += 1;
                let is_quiet = self.threats_of(point) == Threats::NONE;
                if node.is_futile && is_quiet && moves.number > 1 && !best.is_loss() {
                    continue;
                }
                let next = Move { point, surprise, number: moves.number };
                // The first move sets the bound that the others are searched against.
                let is_taken = moves.is_shared
                    && next.number > 1
                    && self.watch.team.is_claimed(self.position.key_after(point));
                if !is_taken || moves.put_off.try_push(next).is_err() {
                    return Some(next);
                }
            }
        }
    }

    fn order(
        &mut self,
        picker: &mut Picker,
        points: PointSet,
        node: &Node,
        pressure: Pressure,
        is_last_resort: bool,
    ) {
        let stance = Stance::new(&self.position, pressure);
        self.evaluator.rank(picker, &self.position, (&points, stance), |_| 0);
        if node.depth >= self.parameters.network_policy_depth && !is_last_resort {
            self.refine(picker, stance);
        }
        self.history.with_bonuses(Context::new(&self.position, pressure), |bonuses| {
            picker.finish(bonuses, [node.first, node.excluded]);
        });
    }

    pub fn may_not_play(&mut self, point: Point) -> bool {
        self.position.ply() == 0 && self.barred.contains(point)
            || self.position.is_foul(point, self.position.to_move())
    }
}
