//! The board as lines of text. It is a function of the game, and remembers nothing.

use cinque::{Color, Content, Point, PointSet, Position, Size};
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

/// The characters that the board is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Glyphs {
    /// Lines and stones that are one column wide, as in most terminals
    Narrow,
    /// Lines and stones that are two columns wide, as in Chinese, Japanese and Korean terminals
    Wide,
    /// X, O and dots, for any terminal
    Ascii,
}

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    Last,
    Five,
}

impl Look {
    /// `style` if there is colour.
    pub fn paint(self, style: Style) -> Style {
        if self.color { style } else { Style::new() }
    }

    fn on_wood(self, ink: Paint) -> Style {
        self.paint(Style::new().fg(ink).bg(WOOD))
    }

    fn choose(self, [narrow, wide, ascii]: [char; 3]) -> char {
        match self.glyphs {
            Glyphs::Narrow => narrow,
            Glyphs::Wide => wide,
            Glyphs::Ascii => ascii,
        }
    }

    /// A stone as it stands on the board, for a legend.
    pub fn legend(self, color: Color) -> Span<'static> {
        let (glyph, style) = self.stone(color, Mark::None);
        Span::styled(if self.color { format!(" {glyph} ") } else { glyph.to_string() }, style)
    }

    fn stone(self, color: Color, mark: Mark) -> (char, Style) {
        let (background, marked) = match mark {
            Mark::None => (WOOD, ['●', '◎']),
            Mark::Last => (LAST, ['▲', '△']),
            Mark::Five => (FIVE, ['★', '☆']),
        };
        let usual = ['●', '◎'][color];
        // Wide stones leave no gap for brackets, so without colour their shape is the mark.
        let wide = if self.color { usual } else { marked[color] };
        let style = self.paint(Style::new().fg(STONES[color]).bg(background).bold());
        (self.choose([usual, wide, ['X', 'O'][color]]), style)
    }
}

/// The columns and rows that [`board`] fills.
pub fn extent(size: Size) -> (u16, u16) {
    (MARGIN + CELL * size.width() as u16 + 1, size.height() as u16 + 1)
}

/// The rows from the top down, and then the column letters.
pub fn board(game: &Position, pointers: Pointers, look: Look) -> Vec<Line<'static>> {
    let five = game.winning_line().into_iter().collect();
    let picture = Picture { game, pointers, look, five };
    let rows = (0..game.size().height()).rev().map(|y| picture.row(y));
    rows.chain([picture.letters()]).collect()
}

struct Picture<'a> {
    game: &'a Position,
    pointers: Pointers,
    look: Look,
    five: PointSet,
}

impl Picture<'_> {
    fn size(&self) -> Size {
        self.game.size()
    }

    fn row(&self, y: usize) -> Line<'static> {
        let has_cursor = self.pointers.cursor.is_some_and(|cursor| cursor.row() == y);
        let mut line = Line::from(self.label(format!("{:>2}", y + 1), has_cursor));
        for x in 0..=self.size().width() {
            let [left, right] = [x as i64 - 1, x as i64].map(|x| self.size().point(x, y as i64));
            if self.look.glyphs != Glyphs::Wide || left.is_none() || right.is_none() {
                line.push_span(self.gap(left, right));
            }
            line.extend(right.map(|point| self.point(point)));
        }
        self.closed(line)
    }

    fn letters(&self) -> Line<'static> {
        let mut line = Line::from(self.label(" ".repeat(MARGIN.into()), false));
        for x in 0..self.size().width() {
            let first = self.look.choose(['A', 'Ａ', 'A']);
            let letter = (first..).nth(x).expect("the alphabet is longer than a row");
            let has_cursor = self.pointers.cursor.is_some_and(|cursor| cursor.column() == x);
            line.push_span(self.label(letter.to_string(), has_cursor));
            if self.look.glyphs != Glyphs::Wide || x + 1 == self.size().width() {
                line.push_span(self.label(" ".to_owned(), false));
            }
        }
        self.closed(line)
    }

    /// Fills the last column, which only wide glyphs reach by themselves.
    fn closed(&self, mut line: Line<'static>) -> Line<'static> {
        if self.look.glyphs != Glyphs::Wide {
            line.push_span(self.label(" ".to_owned(), false));
        }
        line
    }

    fn label(&self, text: String, has_cursor: bool) -> Span<'static> {
        let style = self.look.on_wood(STONES[Color::Black]);
        Span::styled(text, if has_cursor { style.reversed() } else { style })
    }

    fn mark(&self, point: Point) -> Mark {
        if self.five.contains(point) {
            Mark::Five
        } else if self.game.moves().last() == Some(&point) {
            Mark::Last
        } else {
            Mark::None
        }
    }

    fn point(&self, point: Point) -> Span<'static> {
        let (game, look) = (self.game, self.look);
        let (glyph, style) = match game.board().get(point) {
            Content::Stone(color) => look.stone(color, self.mark(point)),
            _ if self.pointers.hint == Some(point) => {
                let style = Style::new().fg(STONES[Color::White]).bg(FIVE).bold();
                (look.choose(['?', '？', '?']), look.paint(style))
            }
            _ if game.outcome().is_none()
                && game.rule().foul(game.board(), point, Color::Black).is_some() =>
            {
                (look.choose(['×', '×', '!']), look.on_wood(FORBIDDEN).bold())
            }
            _ => (self.crossing(point), look.on_wood(GRID)),
        };
        let style = match (self.pointers.cursor == Some(point), look.color) {
            (true, true) => style.bg(CURSOR),
            (true, false) => style.reversed(),
            (false, _) => style,
        };
        Span::styled(glyph.to_string(), style)
    }

    fn crossing(&self, point: Point) -> char {
        let third = |at: usize, side: usize| usize::from(at > 0) + usize::from(at + 1 == side);
        let row = [['┗', '┷', '┛'], ['┠', '┼', '┨'], ['┏', '┯', '┓']]
            [third(point.row(), self.size().height())];
        let glyph = row[third(point.column(), self.size().width())];
        self.look.choose([glyph, glyph, '.'])
    }

    /// What stands between two points: the grid's line, or a bracket round a marked stone.
    fn gap(&self, left: Option<Point>, right: Option<Point>) -> Span<'static> {
        let marks = [left, right].map(|point| point.map_or(Mark::None, |point| self.mark(point)));
        let (bracket, background) = match marks {
            _ if self.look.glyphs == Glyphs::Wide => return self.label(" ".to_owned(), false),
            [Mark::Five, Mark::Five] => ("=", FIVE),
            [Mark::Five, _] => ("]", FIVE),
            [_, Mark::Five] => ("[", FIVE),
            [Mark::Last, _] => (")", LAST),
            [_, Mark::Last] => ("(", LAST),
            [Mark::None, Mark::None] => {
                let line = match left.and(right).filter(|_| self.look.glyphs == Glyphs::Narrow) {
                    Some(point) if [0, self.size().height() - 1].contains(&point.row()) => "━",
                    Some(_) => "─",
                    None => " ",
                };
                return Span::styled(line, self.look.on_wood(GRID));
            }
        };
        Span::styled(bracket, self.look.paint(Style::new().fg(background).bg(background)))
    }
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
