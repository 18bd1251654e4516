//! The ways to turn and mirror a board.

use super::{Board, Point, PointSet, Size};

/// A way to turn or mirror a board onto itself.
///
/// ```
/// use cinque::{Position, Rule};
///
/// let mut position = Position::new(Rule::Renju, 15)?;
/// position.play_list("h8 h9")?;
/// let images = position.board().images("g7".parse()?);
/// assert_eq!(Vec::from_iter(images.iter().map(|it| it.to_string())), ["g7", "i7"]);
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    size: Size,
    mirrors_columns: bool,
    mirrors_rows: bool,
    /// After the mirrors, columns become rows.
    transposes: bool,
}

impl Symmetry {
    /// The eight of a square board or the four of an oblong one. The first changes nothing.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(move |bits| Self {
            size,
            mirrors_columns: bits & 1 != 0,
            mirrors_rows: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// Where `point` goes. Panics if it is off the board.
    pub fn apply(self, point: Point) -> Point {
        assert!(self.size.contains(point), "{point:?} is off the board");
        let mirrored =
            |is_mirrored, place, side| if is_mirrored { side - 1 - place } else { place };
        let column = mirrored(self.mirrors_columns, point.column(), self.size.width());
        let row = mirrored(self.mirrors_rows, point.row(), self.size.height());
        if self.transposes { Point::at(row, column) } else { Point::at(column, row) }
    }

    /// The symmetry that brings every point back.
    #[cfg(feature = "native")]
    pub(crate) fn inverse(self) -> Self {
        match self.transposes {
            true => Self {
                mirrors_columns: self.mirrors_rows,
                mirrors_rows: self.mirrors_columns,
                ..self
            },
            false => self,
        }
    }
}

impl Board {
    /// The symmetries that leave every stone looking as it does.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all(self.size).filter(|symmetry| {
            self.size.points().all(|point| self.get(symmetry.apply(point)) == self.get(point))
        })
    }

    /// `point`, and the points that are the same move in a mirror.
    pub fn images(&self, point: Point) -> PointSet {
        self.symmetries().map(|symmetry| symmetry.apply(point)).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::board::{Board, Point, Size};
    use crate::notation::parse_game;
    use crate::rules::Rule;

    #[test]
    fn stones_break_symmetries() {
        let count = |moves| {
            parse_game(Rule::Freestyle, Size::USUAL, moves).unwrap().board().symmetries().count()
        };
        assert_eq!(["h8", "h8 h9", "h8 i9", "h8 j9"].map(count), [8, 2, 2, 1]);
    }

    #[test]
    fn an_oblong_board_is_never_turned_on_its_side() {
        let images = Board::new(Size::new(7, 5).unwrap()).images(Point::at(1, 0));
        assert_eq!(
            Vec::from_iter(images.iter().map(|it| it.to_string())),
            ["b1", "f1", "b5", "f5"]
        );
    }
}
