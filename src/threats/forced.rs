//! Wins that the threat classes show at once, and the replies that a threat leaves.

use super::Vcf;
use crate::board::{Color, Direction, Point, PointSet};
use crate::position::{FastPosition, Lines, Shape, Threats, Variant};

/// The plies in which the side to move wins, if the threat classes alone prove it.
#[inline]
pub fn instant_win<V: Variant>(position: &mut FastPosition<V>) -> Option<usize> {
    let us = position.to_move();
    let (ours, theirs) = (position.threats(us), position.threats(!us));
    if ours.any_of(Threats::FIVE) {
        Some(1)
    } else if theirs.any_of(Threats::FIVE) {
        None
    } else if ours.any_of(Threats::OPEN_FOUR) && has_legal_open_four(position, us) {
        Some(3)
    } else {
        let double_three = ours.any_of(Threats::DOUBLE_THREE) && !V::restricts(us);
        (double_three && !theirs.any_of(Threats::FOURS)).then_some(5)
    }
}

fn has_legal_open_four<V: Variant>(position: &mut FastPosition<V>, color: Color) -> bool {
    !V::restricts(color)
        || position
            .points_with(color, Threats::OPEN_FOUR)
            .iter()
            .any(|p| !position.is_foul(p, color))
}

/// What the opponent threatens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    None,
    /// A win by continuous fours.
    Vcf,
    /// An open or double four.
    Three,
    /// A five.
    Four,
}

/// The moves worth trying. Fouls among them are left to the caller.
pub struct Replies {
    pub pressure: Pressure,
    pub points: PointSet,
    /// Every other move loses in at most this many plies. Without pressure, nothing is proved.
    pub others_lose_in: Option<usize>,
}

impl Replies {
    /// For a side that faces no threat.
    #[inline]
    pub fn unforced<V: Variant>(position: &FastPosition<V>) -> Self {
        Self { pressure: Pressure::None, points: position.candidates(), others_lose_in: None }
    }
}

/// The replies of a side that has no five to make.
#[inline]
pub fn replies<V: Variant>(position: &mut FastPosition<V>, vcf: &mut Vcf) -> Replies {
    let us = position.to_move();
    let theirs = position.threats(!us);
    let threatened =
        |pressure, points, plies| Replies { pressure, points, others_lose_in: Some(plies) };
    if theirs.any_of(Threats::FIVE) {
        return threatened(Pressure::Four, four_blocks(position), 2);
    }
    if theirs.any_of(Threats::OPEN_FOUR)
        && let Some(blocks) = three_blocks(position)
    {
        return threatened(Pressure::Three, blocks | position.points_with(us, Threats::FOURS), 4);
    }
    if let Some((plies, zone)) = vcf.threat(position) {
        return threatened(
            Pressure::Vcf,
            zone | position.points_with(us, Threats::FOURS),
            plies + 1,
        );
    }
    Replies::unforced(position)
}

/// Exactly the points that leave the opponent no five to make.
pub fn four_blocks<V: Variant>(position: &FastPosition<V>) -> PointSet {
    let them = !position.to_move();
    let mut blocks = *position.empty_points();
    for five in position.points_with(them, Threats::FIVE).iter() {
        let mut stops = PointSet::default();
        stops.insert(five);
        if V::CAPS {
            let shapes = position.shapes(five, them);
            let mut lines = Direction::ALL.into_iter().filter(|&d| shapes.along(d) == Shape::Five);
            if let (Some(line), None) = (lines.next(), lines.next()) {
                stops.extend(
                    position.lines().key_points(five, line, them).blocks.points(five, line),
                );
            }
        }
        blocks = blocks & stops;
    }
    blocks
}

/// Exactly the points that stop every open or double four that the opponent can now make, or
/// `None` if it can make none.
pub fn three_blocks<V: Variant>(position: &mut FastPosition<V>) -> Option<PointSet> {
    let them = !position.to_move();
    let mut blocks: Option<PointSet> = None;
    for threat in position.points_with(them, Threats::OPEN_FOUR).iter() {
        if position.is_foul(threat, them) {
            continue;
        }
        let remaining = blocks.unwrap_or(*position.empty_points());
        let shapes = position.shapes(threat, them);
        let mut stops = PointSet::default();
        stops.insert(threat);
        let mut four_lines = 0;
        for line in Direction::ALL.into_iter().filter(|&line| shapes.along(line).is_four()) {
            stops.extend(
                position.lines().key_points(threat, line, them).blocks.points(threat, line),
            );
            four_lines += 1;
        }
        // A stone anywhere may make a false three real, and with it the point a foul.
        let is_suspect = position.lines().is_suspect(shapes, them);
        let tries = if is_suspect { remaining } else { remaining & stops };
        blocks = Some(if is_suspect || four_lines > 1 {
            let lines = position.scratch_lines();
            tries.iter().filter(|&block| stops_open_four(lines, block, threat, them)).collect()
        } else {
            tries
        });
    }
    blocks
}

fn stops_open_four<V: Variant>(
    lines: &mut Lines<V>,
    block: Point,
    threat: Point,
    attacker: Color,
) -> bool {
    lines.toggle(block, !attacker);
    let shapes = lines.shapes(threat, attacker);
    let stopped = block == threat
        || lines.threat(shapes, attacker) != Threats::OPEN_FOUR
        || lines.is_foul(threat, shapes, attacker);
    lines.toggle(block, !attacker);
    stopped
}
