//! Boards as lines of text. Row 1 is at the bottom. In ASCII, `X` is black, `O` is white and `#`
//! is dead.

use std::fmt;

use crate::board::{Board, Color, Content, Point, PointSet};
use crate::game::Position;

/// The board's rows in ASCII with their numbers, then the column letters.
pub fn draw(board: &Board) -> Vec<String> {
    draw_line(board, &[])
}

/// The same, with the points of `line` numbered from 1.
pub fn draw_line(board: &Board, line: &[Point]) -> Vec<String> {
    Diagram { line, ..Diagram::new(board, Glyphs::Ascii) }.lines()
}

/// The characters that a board is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Glyphs {
    /// Lines and stones that are one column wide, as in most terminals
    Narrow,
    /// Lines and stones that are two columns wide, as in Chinese, Japanese and Korean terminals
    Wide,
    /// X, O and dots, for any terminal
    Ascii,
}

impl Glyphs {
    /// A stone with no mark.
    pub fn stone(self, color: Color) -> char {
        if self == Self::Ascii { ['X', 'O'][color] } else { ['●', '◎'][color] }
    }

    fn choose(self, [narrow, wide, ascii]: [char; 3]) -> char {
        match self {
            Self::Narrow => narrow,
            Self::Wide => wide,
            Self::Ascii => ascii,
        }
    }
}

/// Why a stone stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// It was played last.
    Last,
    /// It is in the winning line.
    Five,
}

/// What a piece of a diagram's text shows, for a front end that paints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The number of this row, counted from 0.
    Row(usize),
    /// The letter of this column.
    Column(usize),
    /// The space round the board.
    Margin,
    /// The line between two points.
    Grid,
    /// What stands in that line's place beside a highlighted stone.
    Bracket(Highlight),
    /// A point with nothing to note, or with a number.
    Point(Point),
    /// A stone.
    Stone(Point, Color, Option<Highlight>),
    /// A point that black may not play.
    Forbidden(Point),
    /// The point of a hint, or of a fifth move that is on offer.
    Hint(Point),
}

/// A board, and what is marked on it.
///
/// ```
/// use cinque::notation::diagram::{Diagram, Glyphs};
/// use cinque::{Position, Rule};
///
/// let mut position = Position::new(Rule::Renju, 5)?;
/// position.play_list("c3 d3")?;
/// assert_eq!(Diagram::of_game(&position, Glyphs::Narrow).lines()[2], " 3 ┠─┼─●(◎)┨");
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    /// A point to mark with `?`.
    pub hint: Option<Point>,
    /// Whether highlights will be painted. If not, wide stones change their shape, since they leave
    /// no gap for brackets.
    pub is_painted: bool,
    board: &'a Board,
    glyphs: Glyphs,
    line: &'a [Point],
    last: Option<Point>,
    five: PointSet,
    forbidden: PointSet,
    offers: PointSet,
}

impl<'a> Diagram<'a> {
    fn new(board: &'a Board, glyphs: Glyphs) -> Self {
        let (five, forbidden, offers) = Default::default();
        Self {
            hint: None,
            is_painted: false,
            board,
            glyphs,
            line: &[],
            last: None,
            five,
            forbidden,
            offers,
        }
    }

    /// With the last move, the winning line, the forbidden points and any open offers marked.
    pub fn of_game(game: &'a Position, glyphs: Glyphs) -> Self {
        let (board, goes_on) = (game.board(), game.outcome().is_none());
        let is_foul = |&at: &Point| goes_on && game.rule().foul(board, at, Color::Black).is_some();
        Self {
            last: game.moves().last().copied(),
            five: game.winning_line().into_iter().collect(),
            forbidden: board.empty_points().filter(is_foul).collect(),
            offers: game.opening_turn().into_iter().flat_map(|_| game.offers()).collect(),
            ..Self::new(board, glyphs)
        }
    }

    /// The rows from the top down, and then the column letters.
    pub fn lines(&self) -> Vec<String> {
        let text = |row: Vec<(String, Part)>| String::from_iter(row.into_iter().map(|it| it.0));
        self.parts().into_iter().map(|row| text(row).trim_end().to_owned()).collect()
    }

    /// The same lines in pieces, and all of one width.
    pub fn parts(&self) -> Vec<Vec<(String, Part)>> {
        let size = self.board.size();
        let rows = (0..size.height()).rev().map(Some).chain([None]);
        rows.map(|row| self.row(row)).collect()
    }

    /// A row of the board, or else the letters.
    fn row(&self, y: Option<usize>) -> Vec<(String, Part)> {
        let (size, is_wide) = (self.board.size(), self.glyphs == Glyphs::Wide);
        let margin = |text: &str| (text.to_owned(), Part::Margin);
        let digits = self.line.len().to_string().len();
        let mut row = vec![y.map_or(margin("  "), |y| (format!("{:>2}", y + 1), Part::Row(y)))];
        for x in 0..=size.width() {
            let [left, right] = [x as i64 - 1, x as i64].map(|x| size.point(x, y? as i64));
            match is_wide {
                true => row.extend((x == 0 || x == size.width()).then(|| margin(" "))),
                false => row.push(self.gap(left, right)),
            }
            if x < size.width() {
                let (text, part) = right.map_or_else(|| self.letter(x), |point| self.point(point));
                row.push((format!("{text:>digits$}"), part));
            }
        }
        row.extend((!is_wide).then(|| margin(" ")));
        row
    }

    fn letter(&self, x: usize) -> (String, Part) {
        let letter = (self.glyphs.choose(['A', 'Ａ', 'A'])..).nth(x);
        (letter.expect("the alphabet is longer than a row").to_string(), Part::Column(x))
    }

    fn highlight(&self, point: Point) -> Option<Highlight> {
        let last = (self.last == Some(point)).then_some(Highlight::Last);
        self.five.contains(point).then_some(Highlight::Five).or(last)
    }

    fn point(&self, point: Point) -> (String, Part) {
        if let Some(index) = self.line.iter().position(|&played| played == point) {
            return ((index + 1).to_string(), Part::Point(point));
        }
        let (glyph, part) = match self.board.get(point) {
            Content::Stone(color) => {
                let highlight = self.highlight(point);
                let shows_by_shape = self.glyphs == Glyphs::Wide && !self.is_painted;
                let glyph = match highlight.filter(|_| shows_by_shape) {
                    Some(Highlight::Last) => ['▲', '△'][color],
                    Some(Highlight::Five) => ['★', '☆'][color],
                    None => self.glyphs.stone(color),
                };
                (glyph, Part::Stone(point, color, highlight))
            }
            Content::Wall => (self.glyphs.choose(['#', '＃', '#']), Part::Point(point)),
            Content::Empty if self.hint == Some(point) => {
                (self.glyphs.choose(['?', '？', '?']), Part::Hint(point))
            }
            Content::Empty if self.offers.contains(point) => {
                (self.glyphs.choose(['5', '５', '5']), Part::Hint(point))
            }
            Content::Empty if self.forbidden.contains(point) => {
                (self.glyphs.choose(['×', '×', '!']), Part::Forbidden(point))
            }
            Content::Empty => (self.crossing(point), Part::Point(point)),
        };
        (glyph.to_string(), part)
    }

    fn crossing(&self, point: Point) -> char {
        let size = self.board.size();
        let third = |at: usize, side: usize| usize::from(at > 0) + usize::from(at + 1 == side);
        let row =
            [['┗', '┷', '┛'], ['┠', '┼', '┨'], ['┏', '┯', '┓']][third(point.row(), size.height())];
        let glyph = row[third(point.column(), size.width())];
        self.glyphs.choose([glyph, glyph, '.'])
    }

    /// What stands between two points: the grid's line, or a bracket round a highlighted stone.
    fn gap(&self, left: Option<Point>, right: Option<Point>) -> (String, Part) {
        use Highlight::{Five, Last};
        let edges = [0, self.board.size().height() - 1];
        let (text, part) = match [left, right].map(|point| self.highlight(point?)) {
            [Some(Five), Some(Five)] => ("=", Part::Bracket(Five)),
            [Some(Five), _] => ("]", Part::Bracket(Five)),
            [_, Some(Five)] => ("[", Part::Bracket(Five)),
            [Some(Last), _] => (")", Part::Bracket(Last)),
            [_, Some(Last)] => ("(", Part::Bracket(Last)),
            [None, None] => match left.and(right).filter(|_| self.glyphs == Glyphs::Narrow) {
                Some(point) if edges.contains(&point.row()) => ("━", Part::Grid),
                Some(_) => ("─", Part::Grid),
                None => (" ", Part::Margin),
            },
        };
        (text.to_owned(), part)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw(self.board()).join("\n"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set_up = if self.is_plain() { String::new() } else { format!("\n{}\n", self.start()) };
        let steps = Vec::from_iter(self.steps().iter().map(ToString::to_string)).join(" ");
        write!(f, "Position({} {}: {set_up}{steps})", self.rule(), self.size())
    }
}

/// Reads a picture into the lower left corner of a 15x15 board. Also returns the empty points that
/// are marked `*`, sorted.
#[cfg(test)]
pub(crate) fn parse(picture: &str) -> (Board, Vec<Point>) {
    let mut board = Board::new(crate::board::Size::USUAL);
    let mut marks = Vec::new();
    for (y, row) in picture.trim().lines().rev().enumerate() {
        for (x, symbol) in row.chars().filter(|c| !c.is_whitespace()).enumerate() {
            let point = Point::at(x, y);
            match symbol {
                '.' => {}
                'X' => board.set(point, Content::Stone(Color::Black)),
                'O' => board.set(point, Content::Stone(Color::White)),
                '#' => board.set(point, Content::Wall),
                '*' => marks.push(point),
                _ => panic!("{symbol} has no meaning in a diagram"),
            }
        }
    }
    (board, marks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::parse_points;

    #[test]
    fn columns_widen_for_the_numbers_of_a_long_line() {
        let (board, line) = (parse("X O").0, parse_points("c1d1a2b2c2d2a3b3c3e1").unwrap());
        assert!(draw_line(&board, &line[..2])[14].starts_with(" 1 X O 1 2 ."));
        assert!(draw_line(&board, &line)[14].starts_with(" 1  X  O  1  2 10  ."));
        assert!(draw_line(&board, &line)[15].starts_with("    A  B  C  D  E  F"));
    }
}
