//! Wins by continuous threats: every attacking move leaves a VCF, so the defender's replies are few.

use arrayvec::ArrayVec;

use super::{Pressure, Vcf, Win, instant_win, replies};
use crate::board::{Direction, Point, Size};
use crate::hash::HashMap;
use crate::position::{MAX_PLY, Position, Shape, Threats, Variant};

/// The most threats in a win, not counting the fours at its end.
const MAX_THREATS: u8 = 20;
/// The positions remembered: under a megabyte.
const CAPACITY: usize = 28_000;

#[derive(Clone, Copy)]
enum Known {
    Win { first: Point, plies: u8 },
    NoWinWithin { threats: u8 },
}

/// What earlier VCT searches under the same rule found, so that a later one goes on from there.
pub struct Vct {
    /// The positions entered so far, by all searches, without those of their VCF searches.
    pub nodes: u64,
    known: HashMap<u64, Known>,
}

impl Default for Vct {
    fn default() -> Self {
        Self { nodes: 0, known: HashMap::with_capacity_and_hasher(CAPACITY, Default::default()) }
    }
}

impl Vct {
    pub fn clear(&mut self) {
        self.known.clear();
    }

    /// Wins stay if they can, since the moves after a reported one depend on them.
    fn make_room(&mut self) {
        self.known.retain(|_, known| matches!(known, Known::Win { .. }));
        if self.known.len() > CAPACITY / 2 {
            self.clear();
        }
    }

    /// A win for the side to move, which has no five to make. The search deepens until
    /// `give_up`, which is told the nodes used so far, says to stop.
    pub fn find<V: Variant>(
        &mut self,
        position: &mut Position<V>,
        vcf: &mut Vcf,
        give_up: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Win> {
        let start = self.nodes + vcf.nodes;
        let mut search = Search { memory: self, position, vcf, start, give_up };
        (0..=MAX_THREATS).map(|threats| search.attack(threats)).find_map(Result::transpose)?.ok()
    }
}

/// The search was told to stop, which says nothing about the position.
struct GaveUp;

struct Search<'a, V> {
    memory: &'a mut Vct,
    position: &'a mut Position<V>,
    vcf: &'a mut Vcf,
    start: u64,
    give_up: &'a mut dyn FnMut(u64) -> bool,
}

impl<V: Variant> Search<'_, V> {
    fn attack(&mut self, threats: u8) -> Result<Option<Win>, GaveUp> {
        let key = self.position.key();
        match self.memory.known.get(&key) {
            Some(&Known::Win { first, plies }) => {
                return Ok(Some(Win { first, plies: plies.into() }));
            }
            Some(&Known::NoWinWithin { threats: tried }) if tried >= threats => return Ok(None),
            _ => {}
        }
        let win = self.try_attacks(threats)?;
        if self.memory.known.len() >= CAPACITY {
            self.memory.make_room();
        }
        let known = win.map_or(Known::NoWinWithin { threats }, |win| Known::Win {
            first: win.first,
            plies: win.plies as u8,
        });
        self.memory.known.insert(key, known);
        Ok(win)
    }

    fn try_attacks(&mut self, threats: u8) -> Result<Option<Win>, GaveUp> {
        let us = self.position.to_move();
        let must_block = self.position.threats(!us).any_of(Threats::FIVE);
        if !must_block {
            let win = self.vcf.quick(self.position);
            if win.is_some() || threats == 0 {
                return Ok(win);
            }
        }
        let mut attacks: ArrayVec<(u32, Point), { Size::MAX_AREA }> = ArrayVec::new();
        for point in replies(self.position, self.vcf).points.iter() {
            // A forced block need not be a threat itself: an earlier one may still stand.
            if let Some(promise) = self.promise(point).or(must_block.then_some(0)) {
                attacks.push((promise, point));
            }
        }
        attacks.sort_unstable();
        for &(_, first) in attacks.iter().rev() {
            if !self.position.is_foul(first, us)
                && let Some(plies) =
                    self.after(first, |s| s.defend(threats - u8::from(!must_block)))?
            {
                return Ok(Some(Win { first, plies: plies + 1 }));
            }
        }
        Ok(None)
    }

    /// How promising an attack `point` is, if it is one: an open three, or a closed three or a four
    /// that builds on another line.
    fn promise(&self, point: Point) -> Option<u32> {
        let shapes = self.position.shapes(point, self.position.to_move());
        let mut sorted = Direction::ALL.map(|line| shapes.along(line));
        sorted.sort_unstable();
        let [_, third, second, best] = sorted;
        let attacks =
            best.is_open_three() || best >= Shape::ClosedThree && second >= Shape::ClosedTwo;
        attacks.then_some(best.min(Shape::WideOpenThree) as u32 + 2 * second as u32 + third as u32)
    }

    /// The plies in which the side to move loses, whatever it replies.
    fn defend(&mut self, threats: u8) -> Result<Option<usize>, GaveUp> {
        if instant_win(self.position).is_some() {
            return Ok(None);
        }
        let replies = replies(self.position, self.vcf);
        let Some(mut longest) = replies.others_lose_in else { return Ok(None) };
        if replies.pressure != Pressure::Four && self.vcf.quick(self.position).is_some() {
            return Ok(None);
        }
        let us = self.position.to_move();
        // Fours mostly just delay, so a block is the likelier refutation.
        let fours = self.position.points_with(us, Threats::FOURS);
        for reply in (replies.points - fours).iter().chain((replies.points & fours).iter()) {
            if self.position.is_foul(reply, us) {
                continue;
            }
            let rest = self.after(reply, |search| match instant_win(search.position) {
                Some(plies) => Ok(Some(plies)),
                None => Ok(search.attack(threats)?.map(|win| win.plies)),
            })?;
            let Some(plies) = rest else { return Ok(None) };
            longest = longest.max(plies + 1);
        }
        Ok(Some(longest))
    }

    fn after(
        &mut self,
        point: Point,
        search: impl FnOnce(&mut Self) -> Result<Option<usize>, GaveUp>,
    ) -> Result<Option<usize>, GaveUp> {
        if (self.give_up)(self.memory.nodes + self.vcf.nodes - self.start) {
            return Err(GaveUp);
        }
        if self.position.ply() >= MAX_PLY {
            return Ok(None);
        }
        self.memory.nodes += 1;
        self.position.make(point);
        let result = search(self);
        self.position.undo();
        result
    }
}
