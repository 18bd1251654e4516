//! From a record to SGF.

use super::syntax::push_escaped;
use super::{
    CHOICE, MOVES, OPENING_END, OPENING_RULE, REJECTED, SET_UP, SHAPES, SHOWN, header_fields,
};
use crate::board::{Point, Size};
use crate::game::Step;
use crate::record::draft::Claim;
use crate::record::formats::comments;
use crate::record::{Area, Node, Note, Record, Result, Tree, excerpt, unwritable};

const PROGRAM: &str = concat!("Cinque:", env!("CARGO_PKG_VERSION"));

pub fn write(record: &Record) -> Result<String> {
    let tree = &record.tree;
    let mut sgf = Text { text: "(;".to_owned(), size: record.size };
    sgf.header(record);
    let is_variation = |node| {
        let first = tree.parent(node).and_then(|parent| tree.first_child(parent));
        first.is_some_and(|first| tree.next_sibling(first).is_some())
    };
    for node in tree.walk() {
        if node != Node::ROOT {
            sgf.text += if is_variation(node) { "(;" } else { ";" };
        }
        sgf.node(tree, node)?;
        // A leaf ends each variation up to the first that has another after it.
        let mut ended = Some(node).filter(|&node| tree.first_child(node).is_none());
        while let Some(node) = ended {
            sgf.text += if is_variation(node) { ")" } else { "" };
            ended = tree.parent(node).filter(|_| tree.next_sibling(node).is_none());
        }
    }
    Ok(sgf.text + ")\n")
}

struct Text {
    text: String,
    size: Size,
}

impl Text {
    fn property(&mut self, name: &str, value: &str) {
        self.text.extend([name, "["]);
        push_escaped(&mut self.text, value);
        self.text.push(']');
    }

    fn header(&mut self, record: &Record) {
        let (width, height) = (self.size.width(), self.size.height());
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        self.text += "FF[4]GM[4]CA[UTF-8]";
        self.property("AP", PROGRAM);
        self.property("SZ", &size);
        let own_name = &record.header.rule_name;
        let rule = match Claim::named(own_name) {
            Claim::Stated(rules) if rules == [record.rule] && !record.is_rule_guessed => own_name,
            Claim::Guessed(_) if record.is_rule_guessed => own_name,
            _ if record.is_rule_guessed => "",
            _ => &record.rule.to_string(),
        };
        let opening_rule = record.opening_rule.map(|rule| rule.to_string()).unwrap_or_default();
        let mut header = record.header.clone();
        let fields = header_fields(&mut header).map(|(name, field)| (name, field.as_str()));
        for (name, value) in [("RU", rule), (OPENING_RULE, &opening_rule)].into_iter().chain(fields)
        {
            if !value.is_empty() {
                self.property(name, value);
            }
        }
    }

    fn node(&mut self, tree: &Tree, node: Node) -> Result<()> {
        match tree.step(node) {
            Some((color, Step::Stone(point))) => self.property(MOVES[color], &self.point(point)),
            Some((color, Step::Pass)) => self.property(MOVES[color], ""),
            Some((_, Step::Choice(choice))) => self.property(CHOICE, &choice.to_string()),
            None => {}
        }
        let comment = comments::write(tree, node);
        if !comment.is_empty() {
            self.property("C", &comment);
        }
        // A node may have each name once, so labels and marks are gathered by name. Set-up keeps
        // its order, on which it may depend.
        let drawn = ["LB", "CR", "MA", "SQ", "TR", REJECTED];
        let is_drawn =
            |note: &Note<&str>| note.area().is_some() && !matches!(note, Note::Place(..));
        self.notes(tree.notes(node).filter(|note| !is_drawn(note)))?;
        if tree.notes(node).any(|note| is_drawn(&note)) {
            for name in drawn {
                self.notes(
                    tree.notes(node).filter(|note| is_drawn(note) && name_of(note) == Some(name)),
                )?;
            }
        }
        Ok(())
    }

    fn notes<'a>(&mut self, notes: impl Iterator<Item = Note<&'a str>>) -> Result<()> {
        let mut last = "";
        for note in notes {
            let value = match note {
                Note::Comment(_) | Note::Time(_) => continue,
                Note::Place(_, area) | Note::Mark(_, area) => self.area(area),
                Note::ToMove(color) => MOVES[color].to_owned(),
                Note::Label(point, text) => self.point(point) + ":" + text,
                Note::BadMove => "1".to_owned(),
                Note::Rejected(point) => self.point(point),
                Note::OpeningEnd | Note::Shown => String::new(),
                Note::Property(_, value) => value.to_owned(),
            };
            let name = name_of(&note).ok_or_else(|| {
                unwritable(format!("SGF has no property for {}", excerpt(&format!("{note:?}"))))
            })?;
            let is_repeated = std::mem::replace(&mut last, name) == name;
            self.property(if is_repeated { "" } else { name }, &value);
        }
        Ok(())
    }

    fn point(&self, point: Point) -> String {
        super::point_name(point, self.size)
    }

    fn area(&self, area: Area) -> String {
        let [low, high] = area.corners();
        let corners =
            [(low, high), (high, low)].map(|(x, y)| self.point(Point::at(x.column(), y.row())));
        corners[..if low == high { 1 } else { 2 }].join(":")
    }
}

fn name_of<'a>(note: &Note<&'a str>) -> Option<&'a str> {
    Some(match *note {
        Note::Place(content, _) => SET_UP.iter().find(|it| it.1 == content)?.0,
        Note::Mark(shape, _) => SHAPES.iter().find(|it| it.1 == shape)?.0,
        Note::ToMove(_) => "PL",
        Note::Comment(_) | Note::Time(_) => "C",
        Note::Label(..) => "LB",
        Note::BadMove => "BM",
        Note::Rejected(_) => REJECTED,
        Note::OpeningEnd => OPENING_END,
        Note::Shown => SHOWN,
        Note::Property(name, _) => {
            let is_name = name.contains(|c: char| c.is_ascii_uppercase())
                && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
            let changes_game = MOVES.contains(&name) || SET_UP.iter().any(|it| it.0 == name);
            (is_name && !changes_game).then_some(name)?
        }
    })
}
