//! A stone's *window* on a line is what lies within four steps of it, as its owner sees that.
//! Shapes forget where the stones lie and what is behind a block. Windows do not.

use crate::board::{Color, Direction, Point};
use crate::position::{LineWords, POINT_BITS};

/// The points on each side of the stone.
pub const ARM: u32 = 4;
/// An arm has some points that are each empty, the owner's or the other side's, and then a wall.
const ARMS: usize = (3_usize.pow(ARM + 1) - 1) / 2;
/// A window is the same from both ends, so its number is that of a pair of arms in a triangle.
pub const WINDOWS: usize = triangle(ARMS);

const fn triangle(rows: usize) -> usize {
    rows * (rows + 1) / 2
}

/// For each owner, and for the arms behind a stone and ahead of it, by their bits in a line. The sum
/// of two has the window's number in the greater half, and in the other the same with the arms exchanged.
static SHARES: [[[u32; 256]; 2]; 2] = {
    let (mut shares, mut index) = ([[[0; 256]; 2]; 2], 0);
    while index < 4 * 256 {
        let (owner, is_ahead, bits) = (index / 512, index / 256 % 2, index % 256);
        let (mut arm, mut steps) = (0, ARM as usize);
        while steps > 0 {
            let place = if is_ahead == 1 { steps - 1 } else { ARM as usize - steps };
            arm = match bits >> (POINT_BITS as usize * place) & 3 {
                0 => 3 * arm + 1,
                3 => 0,
                stone => 3 * arm + if stone == 1 << owner { 2 } else { 3 },
            };
            steps -= 1;
        }
        let share = (triangle(arm) << 16 | arm) as u32;
        shares[owner][is_ahead][bits] = share.rotate_left(16 * is_ahead as u32);
        index += 1;
    }
    shares
};

/// The number of the window whose nine points are the lowest of `bits`.
#[inline(always)]
pub fn window(bits: u64, owner: Color) -> u16 {
    let [behind, ahead] = &SHARES[owner];
    let both = behind[usize::from(bits as u8)]
        + ahead[usize::from((bits >> (POINT_BITS * (ARM + 1))) as u8)];
    (both >> 16).max(both & 0xFFFF) as u16
}

/// In the order of [`Direction::ALL`].
#[inline(always)]
pub fn windows(lines: &LineWords, stone: Point, owner: Color) -> [u16; 4] {
    let mut windows = [0; 4];
    for line in Direction::ALL {
        windows[line as usize] = window(lines.window(stone, line, ARM), owner);
    }
    windows
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::board::Content;
    use crate::position::tests::random_setup;
    use crate::rules::Rule;

    /// What each window has on its points: the steps from the stone, less one, and 0 if that point is
    /// empty, 1 for the owner's stone or 2 for the other side's.
    fn contents() -> impl Iterator<Item = Vec<[usize; 2]>> {
        let arm = |number: usize| {
            let rests =
                std::iter::successors(number.checked_sub(1), |rest| (rest / 3).checked_sub(1));
            rests.enumerate().map(|(place, rest)| [place, rest % 3])
        };
        let both = move |later, earlier| arm(later).chain(arm(earlier)).collect();
        (0..ARMS).flat_map(move |later| (0..=later).map(move |earlier| both(later, earlier)))
    }

    #[test]
    fn a_window_holds_what_a_walk_from_its_stone_finds() {
        let (mut rng, all, mut seen) = (StdRng::seed_from_u64(5), Vec::from_iter(contents()), 0);
        assert_eq!(all.len(), WINDOWS);
        for rule in Rule::ALL.repeat(8) {
            let board = random_setup(rule, &mut rng).board;
            let lines = LineWords::new(&board);
            for stone in board.size().points() {
                let Content::Stone(owner) = board.get(stone) else { continue };
                let walk = |line, way: i32| {
                    let content = |place: usize| match board
                        .get(stone.step(line, way * (place as i32 + 1)))
                    {
                        Content::Empty => Some([place, 0]),
                        Content::Stone(color) => Some([place, 1 + usize::from(color != owner)]),
                        Content::Wall => None,
                    };
                    Vec::from_iter((0..ARM as usize).map_while(content))
                };
                for (line, window) in Direction::ALL.into_iter().zip(windows(&lines, stone, owner))
                {
                    let ways = [1, -1].map(|way| [walk(line, way), walk(line, -way)].concat());
                    assert!(ways.contains(&all[usize::from(window)]), "{stone} {line:?}");
                    seen += 1;
                }
            }
        }
        assert!(seen > 1000, "{seen}");
    }
}
