//! Boards in ASCII: `X` is black, `O` is white and `#` is dead. Row 1 is at the bottom.

use crate::board::{Board, Color, Content, Point};

const SYMBOLS: [(char, Content); 4] = [
    ('.', Content::Empty),
    ('X', Content::Stone(Color::Black)),
    ('O', Content::Stone(Color::White)),
    ('#', Content::Wall),
];

/// The board's rows with their numbers, then the column letters.
pub fn draw(board: &Board) -> Vec<String> {
    let size = board.size();
    let row = |label: String, symbol: &dyn Fn(usize) -> char| {
        (0..size.width()).fold(format!("{label:>2}"), |row, x| format!("{row} {}", symbol(x)))
    };
    let symbol_at = |x, y| {
        let content = board.get(Point::new(x, y));
        SYMBOLS.iter().find(|entry| entry.1 == content).map_or('?', |entry| entry.0)
    };
    let stones = (0..size.height()).rev().map(|y| row((y + 1).to_string(), &|x| symbol_at(x, y)));
    stones.chain([row(String::new(), &|x| char::from(b'A' + x as u8))]).collect()
}

/// Reads a picture into the lower left corner of a 15x15 board. Also returns the empty points that
/// are marked `*`, sorted.
#[cfg(test)]
pub fn parse(picture: &str) -> (Board, Vec<Point>) {
    let mut board = Board::new(crate::board::Size::USUAL);
    let mut marks = Vec::new();
    for (y, row) in picture.trim().lines().rev().enumerate() {
        for (x, symbol) in row.chars().filter(|c| !c.is_whitespace()).enumerate() {
            match SYMBOLS.iter().find(|entry| entry.0 == symbol) {
                Some(&(_, content)) => board.set(Point::new(x, y), content),
                None if symbol == '*' => marks.push(Point::new(x, y)),
                None => panic!("{symbol} has no meaning in a diagram"),
            }
        }
    }
    (board, marks)
}
