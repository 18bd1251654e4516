//! Boards in ASCII: `X` is black, `O` is white and `#` is dead. Row 1 is at the bottom.

use std::fmt;

use crate::board::{Board, Color, Content, Point};
use crate::game::Position;

const SYMBOLS: [(char, Content); 4] = [
    ('.', Content::Empty),
    ('X', Content::Stone(Color::Black)),
    ('O', Content::Stone(Color::White)),
    ('#', Content::Wall),
];

/// The board's rows with their numbers, then the column letters.
pub fn draw(board: &Board) -> Vec<String> {
    draw_line(board, &[])
}

/// The same, with the points of `line` numbered from 1.
pub fn draw_line(board: &Board, line: &[Point]) -> Vec<String> {
    let (size, width) = (board.size(), line.len().to_string().len());
    let row = |label: String, symbol: &dyn Fn(usize) -> String| {
        let extended = |row, x| format!("{row} {:>width$}", symbol(x));
        (0..size.width()).fold(format!("{label:>2}"), extended)
    };
    let symbol_at = |x, y| {
        let point = Point::at(x, y);
        let symbol = SYMBOLS.iter().find(|entry| entry.1 == board.get(point));
        match line.iter().position(|&played| played == point) {
            Some(index) => (index + 1).to_string(),
            None => symbol.map_or('?', |entry| entry.0).to_string(),
        }
    };
    let stones = (0..size.height()).rev().map(|y| row((y + 1).to_string(), &|x| symbol_at(x, y)));
    stones.chain([row(String::new(), &|x| char::from(b'A' + x as u8).to_string())]).collect()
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
            match SYMBOLS.iter().find(|entry| entry.0 == symbol) {
                Some(&(_, content)) => board.set(Point::at(x, y), content),
                None if symbol == '*' => marks.push(Point::at(x, y)),
                None => panic!("{symbol} has no meaning in a diagram"),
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
