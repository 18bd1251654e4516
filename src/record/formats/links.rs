//! Links that hold their own game, one a line: Gomocalc's `#/h8i9` and renju-note's `#g:H8I9,c:2`.

use super::{lines, lists, sgf};
use crate::board::{Color, Content, Point, PointSet, Size};
use crate::notation::parse_points;
use crate::record::draft::{Draft, GOMOKU, Place, RENJU_FIRST};
use crate::record::{Given, Node, Note, Result, Shape, excerpt, unreadable};

pub fn is_link(line: &str) -> bool {
    let word = line.split(char::is_whitespace).next().unwrap_or(line);
    word.contains("://") || word.split_once("/#").is_some_and(|(site, _)| site.contains('.'))
}

pub fn read<'a>(text: &'a str, given: &'a Given) -> impl Iterator<Item = Result<Draft>> {
    lines(text).map(|(number, line)| {
        let place = Place::Line(number);
        game(place, line, given).map_err(|error| place.blame(error))
    })
}

fn game(place: Place, link: &str, given: &Given) -> Result<Draft> {
    let (site, content) = link.split_once('#').unwrap_or((link, ""));
    let mut content = content.to_ascii_lowercase();
    for (escape, character) in [("%2c", ","), ("%3a", ":"), ("%2f", "/"), ("%20", " ")] {
        content = content.replace(escape, character);
    }
    match content.strip_prefix('/') {
        Some(moves) if site.to_ascii_lowercase().contains("gomoc") || lists::resembles(moves) => {
            let size = given.size.unwrap_or_else(|| lists::least_size_for(moves));
            let mut draft = Draft::new(place, size, GOMOKU);
            lists::push_moves(&mut draft, moves).map(|()| draft)
        }
        _ if ["g", "b", "w"].iter().any(|key| !field(&content, key).is_empty()) => {
            renju_note(place, &content)
        }
        _ => Err(unreadable(format!(
            "{} holds no moves; Cinque reads the links of Gomocalc and renju-note, and fetches nothing",
            excerpt(link)
        ))),
    }
}

/// What follows `key:`, up to the next key. A list may have commas of its own.
fn field<'a>(content: &'a str, key: &str) -> &'a str {
    let mut colons = content.match_indices(':').map(|(at, _)| at);
    let is_keyed = |&at: &usize| {
        content[..at].strip_suffix(key).is_some_and(|it| it.is_empty() || it.ends_with(','))
    };
    let Some(start) = colons.find(is_keyed) else { return "" };
    let rest = &content[start + 1..colons.next().unwrap_or(content.len())];
    if start + 1 + rest.len() == content.len() {
        rest
    } else {
        rest.rsplit_once(',').map_or(rest, |it| it.0)
    }
}

fn renju_note(place: Place, content: &str) -> Result<Draft> {
    let points = |key| {
        let points = parse_points(&field(content, key).replace('/', " "))?;
        match points.iter().find(|&&point| !Size::USUAL.contains(point)) {
            Some(point) => Err(unreadable(format!("{point} is off the {} board", Size::USUAL))),
            None => Ok(points),
        }
    };
    let mut draft = Draft::new(place, Size::USUAL, RENJU_FIRST);
    let mut taken = PointSet::default();
    for color in Color::BOTH {
        for point in points(["b", "w"][color])? {
            if taken.contains(point) {
                return Err(unreadable(format!("the set-up has two stones on {point}")));
            }
            taken.insert(point);
            draft.annotate(Note::Place(Content::Stone(color), point.into()));
        }
    }
    let is_inverted = field(content, "o").contains('i');
    draft.first_mover = if is_inverted { Color::White } else { Color::Black };
    if is_inverted || !taken.is_empty() {
        draft.annotate(Note::ToMove(draft.first_mover));
    }
    lists::push_moves(&mut draft, field(content, "g"))?;

    let tree = &mut draft.record.tree;
    let shown =
        field(content, "c").parse().ok().and_then(|moves| tree.main_line(Node::ROOT).nth(moves));
    if let Some(node) = shown.filter(|&node| node != draft.last) {
        tree.annotate(node, Note::Shown);
    }
    let node = shown.unwrap_or(draft.last);
    for point in points("p")? {
        tree.annotate(node, Note::Mark(Shape::Circle, point.into()));
    }
    for ends in points("l")?.chunks_exact(2) {
        let name = |&point: &Point| sgf::point_name(point, Size::USUAL);
        tree.annotate(node, Note::Property("LN", &Vec::from_iter(ends.iter().map(name)).join(":")));
    }
    Ok(draft)
}
