//! Wins by continuous fours. This search moves stones on the bare lines, which costs a fraction of
//! a full move.

use arrayvec::ArrayVec;

use super::Win;
use crate::board::{Color, Direction, Point, PointSet, Size};
use crate::hash::HashMap;
use crate::position::{FastPosition, Offsets, Shape, Shapes, Threats, Variant};

/// The longest win looked for, except by a search for a long one.
const MAX_PLIES: usize = 61;
/// The nodes that a quick search may use.
const QUICK_NODES: u64 = 120;
/// The nodes that a thorough search may use: about a millisecond.
const THOROUGH_NODES: u64 = 20_000;

/// The attacker's moves in a win, with room for the five.
pub type Fours = ArrayVec<Point, { MAX_PLIES.div_ceil(2) }>;

/// Reusable memory for VCF searches.
pub struct Vcf {
    /// The positions entered so far, by all searches.
    pub nodes: u64,
    /// The points that made a four at some stage of the current line, oldest first.
    fours: ArrayVec<Point, 1024>,
    /// The defender's moves that might spoil the win just found.
    zone: PointSet,
    /// For thorough searches: the positions known to fail, and within how many plies.
    failures: HashMap<u64, usize>,
    /// The last four that won, for each number of plies left.
    winners: [Point; Size::MAX_AREA + 2],
}

impl Default for Vcf {
    fn default() -> Self {
        let failures =
            HashMap::with_capacity_and_hasher(THOROUGH_NODES as usize, Default::default());
        let winners = [Point::at(0, 0); Size::MAX_AREA + 2];
        Self { nodes: 0, fours: ArrayVec::new(), zone: PointSet::default(), failures, winners }
    }
}

/// Neither side may have a five to make when a search starts.
impl Vcf {
    /// A win for the side to move in which each four builds on another line and follows on from the
    /// one before. That finds most wins, and is cheap enough for every leaf.
    #[inline]
    pub fn quick<V: Variant>(&mut self, position: &mut FastPosition<V>) -> Option<Win> {
        let us = position.to_move();
        if !position.threats(us).any_of(Threats::STRONG_FOURS) {
            return None;
        }
        self.search::<V, false>(position, us, MAX_PLIES, QUICK_NODES)
    }

    /// The shortest win for the side to move, over all fours, as far as `nodes` allow.
    pub fn thorough<V: Variant>(
        &mut self,
        position: &mut FastPosition<V>,
        nodes: u64,
    ) -> Option<Win> {
        let (us, limit) = (position.to_move(), self.nodes + nodes.min(THOROUGH_NODES));
        self.failures.clear();
        let mut best = self.quick(position);
        while self.nodes < limit {
            let plies = best.map_or(MAX_PLIES, |win| win.plies - 2);
            match self.search::<V, true>(position, us, plies, limit - self.nodes) {
                Some(shorter) => best = Some(shorter),
                None => break,
            }
        }
        best
    }

    /// If the opponent would have a quick win after a pass: its plies, and every move other than a
    /// four that might spoil it.
    #[inline]
    pub fn threat<V: Variant>(
        &mut self,
        position: &mut FastPosition<V>,
    ) -> Option<(usize, PointSet)> {
        let them = !position.to_move();
        if !position.threats(them).any_of(Threats::STRONG_FOURS) {
            return None;
        }
        self.zone = PointSet::default();
        let win = self.search::<V, false>(position, them, MAX_PLIES, QUICK_NODES)?;
        Some((win.plies, self.zone & *position.empty_points()))
    }

    /// The fours of a quick win within `plies` that `attacker` would have if it were to move. Where
    /// a four has several blocks, they follow the last.
    #[inline]
    pub fn quick_line<V: Variant>(
        &mut self,
        position: &mut FastPosition<V>,
        attacker: Color,
        plies: usize,
    ) -> Option<Fours> {
        if !position.threats(attacker).any_of(Threats::STRONG_FOURS) {
            return None;
        }
        let plies = plies.min(MAX_PLIES);
        let win = self.search::<V, false>(position, attacker, plies, QUICK_NODES)?;
        Some(self.line(win, plies))
    }

    /// The same over all fours, and as short as a node limit allows. Also tells whether the search
    /// kept within that limit, so that it missed nothing.
    pub fn thorough_line<V: Variant>(
        &mut self,
        position: &mut FastPosition<V>,
        attacker: Color,
        plies: usize,
    ) -> (Option<Fours>, bool) {
        let (mut best, mut plies) = (None, plies.min(MAX_PLIES));
        let limit = self.nodes + THOROUGH_NODES;
        self.failures.clear();
        while self.nodes < limit
            && let Some(win) = self.search::<V, true>(position, attacker, plies, limit - self.nodes)
        {
            (best, plies) = (Some(self.line(win, plies)), win.plies - 2);
        }
        (best, self.nodes < limit)
    }

    /// The fours of any win within `plies`, which may fill the board, and whether the search ended
    /// within `nodes`. Calls about one position go on from each other, for as long as this memory
    /// serves no other search and holds fewer than `most_positions`.
    pub fn long_line<V: Variant>(
        &mut self,
        position: &mut FastPosition<V>,
        plies: usize,
        nodes: u64,
        most_positions: usize,
    ) -> (Option<Vec<Point>>, bool) {
        let spare = most_positions.saturating_sub(self.failures.len());
        self.failures.reserve(spare.min(nodes as usize));
        let limit = self.nodes + nodes;
        let win = self.search::<V, true>(position, position.to_move(), plies, nodes);
        (win.map(|win| self.line(win, plies)), self.nodes < limit)
    }

    /// The fours of the win just found by a search of `plies`.
    fn line<T: FromIterator<Point>>(&self, win: Win, plies: usize) -> T {
        (0..win.plies / 2).map(|four| self.winners[plies - 2 * four]).collect()
    }

    fn search<V: Variant, const THOROUGH: bool>(
        &mut self,
        position: &mut FastPosition<V>,
        attacker: Color,
        plies: usize,
        nodes: u64,
    ) -> Option<Win> {
        self.fours.clear();
        self.fours.extend(position.points_with(attacker, Threats::FOURS).iter());
        let node_limit = self.nodes + nodes;
        let mut search =
            Attack::<V, THOROUGH> { memory: self, position, attacker, node_limit, key: 0 };
        search.choose_four(None, plies)
    }
}

struct Attack<'a, V, const THOROUGH: bool> {
    memory: &'a mut Vcf,
    position: &'a mut FastPosition<V>,
    attacker: Color,
    node_limit: u64,
    /// The key of the stones placed in this search.
    key: u64,
}

impl<V: Variant, const THOROUGH: bool> Attack<'_, V, THOROUGH> {
    const WORTH_TRYING: Threats = if THOROUGH { Threats::FOURS } else { Threats::STRONG_FOURS };

    /// The attacker is free to play any four. `previous` is its last one.
    fn choose_four(&mut self, previous: Option<Point>, plies: usize) -> Option<Win> {
        if plies < 3 || self.memory.nodes >= self.node_limit {
            return None;
        }
        if THOROUGH && self.memory.failures.get(&self.key).is_some_and(|&tried| tried >= plies) {
            return None;
        }
        let mut tries = ArrayVec::<(Point, Shapes), 64>::new();
        for index in (0..self.memory.fours.len()).rev() {
            let (point, lines) = (self.memory.fours[index], self.position.lines());
            let follows_on = THOROUGH || previous.is_none_or(|stone| share_a_five(stone, point));
            if !follows_on || !lines.is_empty(point) {
                continue;
            }
            let shapes = lines.shapes(point, self.attacker);
            let threat = lines.threat(shapes, self.attacker);
            if threat == Threats::OPEN_FOUR {
                if let Some(win) = self.play_four(point, shapes, plies) {
                    return Some(win);
                }
            } else if threat.any_of(Self::WORTH_TRYING) && !tries.is_full() {
                tries.push((point, shapes));
                if threat == Threats::FOUR_THREE {
                    let last = tries.len() - 1;
                    tries.swap(0, last);
                }
            }
        }
        let win = tries.iter().find_map(|&(point, shapes)| self.play_four(point, shapes, plies));
        let failures = &mut self.memory.failures;
        let is_whole = self.memory.nodes < self.node_limit;
        if THOROUGH && win.is_none() && is_whole && failures.len() < failures.capacity() {
            failures.insert(self.key, plies);
        }
        win
    }

    /// Plays `point`, if it makes a legal four, and answers every block.
    fn play_four(&mut self, point: Point, shapes: Shapes, plies: usize) -> Option<Win> {
        let (attacker, lines) = (self.attacker, self.position.scratch_lines());
        let threat = lines.threat(shapes, attacker);
        if plies < 3 || !threat.any_of(Threats::FOURS) || lines.is_foul(point, shapes, attacker) {
            return None;
        }
        self.memory.nodes += 1;
        let mut longest = Some(3);
        if threat != Threats::OPEN_FOUR {
            let line = four_line(shapes);
            let blocks = lines.key_points(point, line, attacker).blocks;
            self.toggle(point, attacker);
            longest = blocks
                .points(point, line)
                .try_fold(3, |longest, block| Some(self.block(point, block, plies)?.max(longest)));
            self.toggle(point, attacker);
        }
        let win = Win { first: point, plies: longest? };
        self.mark_four(point, shapes);
        self.memory.winners[plies] = point;
        Some(win)
    }

    /// The defender blocks `four`. Returns the plies of the win, counted from that four.
    fn block(&mut self, four: Point, block: Point, plies: usize) -> Option<usize> {
        let (defender, lines) = (!self.attacker, self.position.scratch_lines());
        let shapes = lines.shapes(block, defender);
        if lines.is_foul(block, shapes, defender) {
            // A black stone far away can turn the foul into a legal move.
            self.memory.zone = *self.position.empty_points();
            return Some(3);
        }
        let counter = lines.threat(shapes, defender);
        if counter >= Threats::OPEN_FOUR {
            return None;
        }
        self.memory.nodes += 1;
        self.toggle(block, defender);
        let known_fours = self.memory.fours.len();
        self.add_fours_through(four);
        let win = if counter.any_of(Threats::FOURS) {
            self.answer_counter_four(block, shapes, plies - 2)
        } else {
            self.choose_four(Some(four), plies - 2)
        };
        self.memory.fours.truncate(known_fours);
        if win.is_some() {
            self.mark_block(block, shapes);
        }
        self.toggle(block, defender);
        win.map(|win| win.plies + 2)
    }

    /// The block made a four, so the attack goes on only if its own block is a four too.
    fn answer_counter_four(&mut self, stone: Point, shapes: Shapes, plies: usize) -> Option<Win> {
        let line = four_line(shapes);
        let blocks = self.position.lines().key_points(stone, line, !self.attacker).blocks;
        blocks.points(stone, line).find_map(|point| {
            self.play_four(point, self.position.lines().shapes(point, self.attacker), plies)
        })
    }

    fn add_fours_through(&mut self, stone: Point) {
        for line in Direction::ALL {
            let fours = self.position.lines().key_points(stone, line, self.attacker).fours;
            for point in fours.points(stone, line) {
                // A full list only loses attacks.
                let _ = self.memory.fours.try_push(point);
            }
        }
    }

    #[inline(always)]
    fn toggle(&mut self, point: Point, color: Color) {
        self.position.scratch_lines().toggle(point, color);
        if THOROUGH {
            self.key ^= self.position.stone_key(point, color);
        }
    }

    /// Adds to the zone the points on which an earlier defending stone would spoil this four.
    fn mark_four(&mut self, point: Point, shapes: Shapes) {
        let (lines, zone) = (self.position.lines(), &mut self.memory.zone);
        if lines.is_suspect(shapes, self.attacker) {
            *zone = *self.position.empty_points();
        }
        zone.insert(point);
        for line in Direction::ALL.into_iter().filter(|&line| shapes.along(line).is_four()) {
            // In caro, closing one end of a four gives it a new block at the other.
            let blocks = lines.key_points(point, line, self.attacker).blocks;
            zone.extend(if V::CAPS { Offsets::ALL } else { blocks }.points(point, line));
        }
    }

    /// Adds to the zone the points on which an earlier defending stone would give this block a four.
    fn mark_block(&mut self, block: Point, shapes: Shapes) {
        for line in Direction::ALL {
            let helpers = match shapes.along(line) {
                Shape::Four => Offsets::ALL,
                _ => self.position.lines().key_points(block, line, !self.attacker).fours,
            };
            self.memory.zone.extend(helpers.points(block, line));
        }
    }
}

/// The line of a point's only four.
fn four_line(shapes: Shapes) -> Direction {
    // Only fours and better have both upper bits of their nibble set.
    let fours = shapes.0 & shapes.0 << 1 & 0x8888;
    Direction::ALL[fours.trailing_zeros() as usize / 4 % 4]
}

fn share_a_five(a: Point, b: Point) -> bool {
    let (dx, dy) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    (dx.max(dy) < 5) & ((dx == 0) | (dy == 0) | (dx == dy))
}
