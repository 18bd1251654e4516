//! The library's diagram of the board, in colour.

use cinque::notation::diagram::{Diagram, Glyphs, Highlight, Part};
use cinque::{Color, Point, Position, Size};
use ratatui::style::{Color as Paint, Style};
use ratatui::text::{Line, Span};

/// The columns before the first point: a row's number and a gap.
pub const MARGIN: u16 = 3;
/// A character is about twice as tall as it is wide, so this makes a cell square.
pub const CELL: u16 = 2;

// The board brings its own background, from the part of the palette that themes leave alone, so
// black is black and white is white on any terminal.
const WOOD: Paint = Paint::Indexed(137);
const GRID: Paint = Paint::Indexed(94);
const STONES: [Paint; 2] = [Paint::Indexed(16), Paint::Indexed(231)];
const FORBIDDEN: Paint = Paint::Indexed(88);
const LAST: Paint = Paint::Indexed(166);
const FIVE: Paint = Paint::Indexed(34);
const CURSOR: Paint = Paint::Indexed(33);

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub glyphs: Glyphs,
    pub color: bool,
}

/// The points that are marked for reasons that the game does not know.
#[derive(Clone, Copy, Default)]
pub struct Pointers {
    pub cursor: Option<Point>,
    pub hint: Option<Point>,
}

impl Look {
    /// `style` if there is colour.
    pub fn paint(self, style: Style) -> Style {
        if self.color { style } else { Style::new() }
    }

    /// A stone as it stands on the board, for a legend.
    pub fn legend(self, color: Color) -> Span<'static> {
        let (glyph, style) =
            (self.glyphs.stone(color), self.paint(ink(STONES[color], None).bold()));
        Span::styled(if self.color { format!(" {glyph} ") } else { glyph.to_string() }, style)
    }

    fn style(self, part: Part, cursor: Option<Point>) -> Style {
        let label = |has_cursor: bool| {
            let style = self.paint(ink(STONES[Color::Black], None));
            if has_cursor { style.reversed() } else { style }
        };
        let point = |point: Point, style: Style| match (cursor == Some(point), self.color) {
            (true, true) => style.bg(CURSOR),
            (true, false) => Style::new().reversed(),
            (false, _) => self.paint(style),
        };
        match part {
            Part::Row(y) => label(cursor.is_some_and(|cursor| cursor.row() == y)),
            Part::Column(x) => label(cursor.is_some_and(|cursor| cursor.column() == x)),
            Part::Margin => label(false),
            Part::Grid => self.paint(ink(GRID, None)),
            Part::Bracket(highlight) => self.paint(ink(ground(Some(highlight)), Some(highlight))),
            Part::Point(at) => point(at, ink(GRID, None)),
            Part::Stone(at, color, highlight) => point(at, ink(STONES[color], highlight).bold()),
            Part::Forbidden(at) => point(at, ink(FORBIDDEN, None).bold()),
            Part::Hint(at) => point(at, ink(STONES[Color::White], Some(Highlight::Five)).bold()),
        }
    }
}

fn ground(highlight: Option<Highlight>) -> Paint {
    match highlight {
        None => WOOD,
        Some(Highlight::Last) => LAST,
        Some(Highlight::Five) => FIVE,
    }
}

fn ink(paint: Paint, highlight: Option<Highlight>) -> Style {
    Style::new().fg(paint).bg(ground(highlight))
}

/// The columns and rows that [`board`] fills.
pub fn extent(size: Size) -> (u16, u16) {
    (MARGIN + CELL * size.width() as u16 + 1, size.height() as u16 + 1)
}

/// The rows from the top down, and then the column letters.
pub fn board(game: &Position, pointers: Pointers, look: Look) -> Vec<Line<'static>> {
    let mut diagram = Diagram::of_game(game, look.glyphs);
    (diagram.hint, diagram.is_painted) = (pointers.hint, look.color);
    let span = |(text, part)| Span::styled(text, look.style(part, pointers.cursor));
    diagram.parts().into_iter().map(|row| row.into_iter().map(span).collect()).collect()
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use cinque::Rule;
    use cinque::notation::parse_game;

    fn draw(rule: Rule, size: &str, moves: &str, glyphs: Glyphs) -> Vec<String> {
        let game = parse_game(rule, size.parse().unwrap(), moves).unwrap();
        let lines = board(&game, Pointers::default(), Look { glyphs, color: false });
        let (width, height) = extent(game.size());
        let columns = if glyphs == Glyphs::Wide { str::width_cjk } else { str::width };
        let lines: Vec<String> = lines.iter().map(Line::to_string).collect();
        assert_eq!(lines.len(), usize::from(height));
        assert!(lines.iter().all(|line| columns(line) == usize::from(width)), "{lines:#?}");
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    #[test]
    fn the_last_move_is_marked_in_each_set_of_glyphs() {
        let draw = |glyphs| draw(Rule::Freestyle, "6x5", "c3 d4 b2 a2", glyphs);
        let narrow = [
            " 5 ┏━┯━┯━┯━┯━┓",
            " 4 ┠─┼─┼─◎─┼─┨",
            " 3 ┠─┼─●─┼─┼─┨",
            " 2(◎)●─┼─┼─┼─┨",
            " 1 ┗━┷━┷━┷━┷━┛",
            "   A B C D E F",
        ];
        assert_eq!(draw(Glyphs::Narrow), narrow);
        assert_eq!(draw(Glyphs::Wide)[3..], [" 2 △●┼┼┼┨", " 1 ┗┷┷┷┷┛", "   ＡＢＣＤＥＦ"]);
        assert_eq!(draw(Glyphs::Ascii)[3..], [" 2(O)X . . . .", " 1 . . . . . .", narrow[5]]);
    }

    #[test]
    fn the_five_is_marked() {
        let draw = |glyphs| draw(Rule::Freestyle, "6x5", "b1 a1 c1 c2 d1 d2 f1 e2 e1", glyphs);
        assert_eq!(draw(Glyphs::Narrow)[4], " 1 ◎[●=●=●=●=●]");
        assert_eq!(draw(Glyphs::Wide)[4], " 1 ◎★★★★★");
    }

    #[test]
    fn forbidden_points_are_marked_in_renju_alone() {
        let row = |rule| draw(rule, "9", "c5 a1 d5 a2 e4 i1 e3 i2", Glyphs::Narrow).remove(4);
        assert_eq!(row(Rule::Renju), " 5 ┠─┼─●─●─×─┼─┼─┼─┨");
        assert_eq!(row(Rule::Standard), " 5 ┠─┼─●─●─┼─┼─┼─┼─┨");
    }
}
