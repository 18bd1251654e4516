//! ShowRenju's `.bdt`, a game a line: `event=[black,white,result,moves,other fifth,swap,comment]`.

use super::{lines, sgf};
use crate::board::{Color, Point, Size};
use crate::game::Step;
use crate::record::draft::{Draft, Place, RENJU_FIRST};
use crate::record::{Node, Note, Result, excerpt, unreadable};

pub fn is_game(line: &str) -> bool {
    !line.starts_with('(') && fields(line).is_some()
}

fn fields(line: &str) -> Option<(&str, [&str; 7])> {
    let (event, rest) = line.split_once("=[")?;
    let fields = Vec::from_iter(rest.strip_suffix(']')?.splitn(7, ',').map(str::trim));
    Some((event.trim_matches([',', ' ']), fields.try_into().ok()?))
}

pub fn read(text: &str) -> impl Iterator<Item = Result<Draft>> {
    lines(text).map(|(number, line)| {
        let place = Place::Line(number);
        game(place, line).map_err(|error| place.blame(error))
    })
}

fn game(place: Place, line: &str) -> Result<Draft> {
    let (event, [black, white, result, moves, fifth, swap, comment]) =
        fields(line).ok_or_else(|| {
            let form = "event=[black,white,result,moves,fifth,swap,comment]";
            unreadable(format!("{} is not a game such as {form}", excerpt(line)))
        })?;
    let mut draft = Draft::new(place, Size::USUAL, RENJU_FIRST);
    let header = &mut draft.record.header;
    (header.event, header.players) = (event.to_owned(), [black, white].map(str::to_owned));
    match result {
        "+" => header.set_winner(Some(Color::Black)),
        "-" => header.set_winner(Some(Color::White)),
        "=" => header.set_winner(None),
        _ => header.result = result.to_owned(),
    }
    if !swap.is_empty() {
        draft.record.tree.annotate(Node::ROOT, Note::Property(sgf::SWAPS, swap));
    }
    if !comment.is_empty() {
        draft.record.tree.annotate(Node::ROOT, Note::Comment(comment));
    }
    for pair in moves.as_bytes().chunks(2) {
        let name = String::from_utf8_lossy(pair);
        let digits = (pair.len() == 2).then(|| u8::from_str_radix(&name, 16).ok()).flatten();
        match digits.map(i64::from) {
            None => Err(unreadable(format!("{name:?} is not a move such as 88"))),
            Some(0) => draft.push(Step::Pass),
            Some(both) => draft.push_stone(Size::USUAL.point(both / 16 - 1, both % 16 - 1), name),
        }?;
    }
    if !["", "?", "-"].contains(&fifth) {
        draft.reject_fifths(other_fifth(fifth).map(|point| vec![point]), fifth);
    }
    Ok(draft)
}

/// Its letters skip I.
fn other_fifth(name: &str) -> Option<Point> {
    let point: Point = name.parse().ok().filter(|point: &Point| point.column() != 8)?;
    Some(Point::at(point.column() - usize::from(point.column() > 8), point.row()))
}
