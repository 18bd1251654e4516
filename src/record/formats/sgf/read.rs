//! From SGF's tokens to a record.

use std::borrow::Cow;

use super::syntax::{Lexer, Token};
use super::{
    CHOICE, MOVES, OPENING_END, OPENING_RULE, REJECTED, SET_UP, SHAPES, SHOWN, header_fields,
};
use crate::board::{Color, Point, Size};
use crate::error::{Error, ErrorKind};
use crate::game::Step;
use crate::record::draft::{Claim, Draft, GOMOKU, Place, least_size};
use crate::record::formats::comments;
use crate::record::{Area, Collection, Encoding, Node, Note, Result, excerpt, unreadable};
use crate::rules::Rule;

/// `tt`, which is a pass on a board that has no such point.
const OLD_PASS: Point = Point::at(19, 19);

/// The games of a file.
pub struct Reader<'a> {
    file: &'a Collection,
    lexer: Lexer<'a>,
    games: usize,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a Collection) -> Self {
        Self { file, lexer: Lexer::new(&file.text), games: 0, has_ended: false }
    }

    /// The outer error is damage to the syntax, after which nothing more can be trusted.
    fn game(&mut self) -> Result<Result<Draft>> {
        let mut game = Game::new(Place::Game(self.games));
        let (start, mut fault) = (self.lexer.offset(), None);
        let (mut forks, mut name) = (Vec::new(), None::<Cow<str>>);
        let mut last = Token::Node;
        loop {
            let token = self.lexer.token()?;
            match (&last, &token) {
                (Token::Open, Token::Name(_) | Token::Value(_)) => {
                    return Err(unreadable("a ; must follow the ( of a variation"));
                }
                (Token::Close, Token::Node | Token::Name(_) | Token::Value(_)) => {
                    return Err(unreadable("only another variation may follow a variation's )"));
                }
                (Token::Node, Token::Value(value)) => {
                    return Err(unreadable(format!("the value {} has no name", excerpt(value))));
                }
                (_, Token::Open) => forks.push(game.node),
                (_, Token::Close) => {
                    game.node = forks.pop().unwrap_or(Node::ROOT);
                    game.is_on_main_line = false;
                    if forks.is_empty() {
                        break;
                    }
                }
                (_, Token::Node) => game.begin_node(matches!(last, Token::Open), forks.len()),
                (_, Token::Name(new)) => name = Some(new.clone()),
                (_, Token::Value(value)) if fault.is_none() => {
                    let (name, is_first) = (name.as_deref(), matches!(last, Token::Name(_)));
                    let taken = game.take(name.unwrap_or_default(), value, is_first);
                    fault = taken.err().map(|error| self.locate(error));
                }
                (_, Token::Value(_)) => {}
            }
            last = token;
        }
        let text = &self.file.text[start..self.lexer.offset()];
        Ok(fault.map_or_else(|| game.finish(self.file, text), Err))
    }

    fn locate(&mut self, error: Error) -> Error {
        let line = Place::Line(self.lexer.line());
        error.kind().because(format!("{}, {line}: {error}", Place::Game(self.games)))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Draft>;

    fn next(&mut self) -> Option<Result<Draft>> {
        if std::mem::replace(&mut self.has_ended, true) {
            return None;
        }
        if self.games == 0 {
            match self.lexer.find_game() {
                Ok(true) => {}
                Ok(false) => return Some(Err(unreadable("an SGF game begins with (;"))),
                Err(error) => return Some(Err(Place::Line(self.lexer.line()).blame(error))),
            }
        }
        self.games += 1;
        // What follows a game may be the rest of it, so it is looked at first.
        let read = self.game().and_then(|game| Ok((game, self.lexer.find_game()?)));
        Some(read.map_err(|error| self.locate(error)).and_then(|(game, has_more)| {
            self.has_ended = !has_more;
            game
        }))
    }
}

/// A game that is being read. Until its size is known, its rows count from the top.
struct Game {
    draft: Draft,
    size: Option<Size>,
    encoding: Option<String>,
    /// The last node of the line so far.
    node: Node,
    /// A `;` has been read, but nothing for it to hold. Empty nodes are not kept.
    is_node_due: bool,
    /// The number of `;` so far.
    semicolons: usize,
    is_on_main_line: bool,
    is_in_variation: bool,
    /// How many of the first properties are those of the first release, until one is not.
    release_properties: (usize, bool),
    names_program: bool,
}

impl Game {
    fn new(place: Place) -> Self {
        let mut draft = Draft::new(place, Size::USUAL, GOMOKU);
        draft.takes_result_from_board = false;
        Self {
            draft,
            size: None,
            encoding: None,
            node: Node::ROOT,
            is_node_due: false,
            semicolons: 0,
            is_on_main_line: true,
            is_in_variation: false,
            release_properties: (0, true),
            names_program: false,
        }
    }

    fn begin_node(&mut self, begins_variation: bool, depth: usize) {
        self.semicolons += 1;
        self.is_in_variation = depth > 1;
        self.is_node_due = self.semicolons > 1;
        // Even an empty variation decides which one is the main line.
        if begins_variation {
            self.node();
        }
    }

    fn node(&mut self) -> Node {
        if std::mem::take(&mut self.is_node_due) {
            self.node = self.draft.record.tree.add_empty(self.node);
        }
        self.node
    }

    /// Takes one value of a property.
    fn take(&mut self, name: &str, value: &str, is_first: bool) -> Result<()> {
        self.watch_for_release(name, value);
        let word = value.trim();
        if let Some(color) = Color::BOTH.into_iter().find(|&color| MOVES[color] == name) {
            if !is_first {
                return Err(unreadable(format!("{name} has a second point, {}", excerpt(value))));
            }
            let is_pass = word.is_empty() || word.eq_ignore_ascii_case("pass");
            self.add_step(color, if is_pass { Step::Pass } else { Step::Stone(point(word)?) });
        } else if name == CHOICE && self.draft.record.opening_rule.is_some() {
            let tree = &self.draft.record.tree;
            let line = std::iter::successors(Some(self.node), |&node| tree.parent(node));
            let last = line.take(2).find_map(|node| Some((tree.step(node)?.0, tree.move_at(node))));
            let to_move =
                last.map_or(Color::Black, |(color, moved)| moved.map_or(color, |_| !color));
            self.add_step(to_move, Step::Choice(word.parse()?));
        } else if !self.take_particular(name, value)? {
            self.take_note(name, value)?;
        }
        Ok(())
    }

    fn add_step(&mut self, color: Color, step: Step) {
        let node = self.node();
        let tree = &mut self.draft.record.tree;
        if node == Node::ROOT || tree.step(node).is_some() {
            self.node = tree.add(node, color, step);
        } else {
            tree.set_step(node, color, step);
        }
    }

    /// Takes a property of the whole game, if it is one.
    fn take_particular(&mut self, name: &str, value: &str) -> Result<bool> {
        let (record, word) = (&mut self.draft.record, value.trim());
        match name {
            "FF" | "GM" | "SZ" if self.is_in_variation => {
                return Err(unreadable(format!(
                    "{name} begins a game inside another, which lacks a )"
                )));
            }
            "FF" | "GM" => {}
            "AP" => self.names_program = true,
            "CA" => self.encoding = Some(word.to_owned()).filter(|name| !name.is_empty()),
            "SZ" if word.is_empty() => {}
            "SZ" => {
                let size = word.replace(':', "x").parse()?;
                if self.size.replace(size).is_some_and(|known| known != size) {
                    return Err(unreadable("the game has two sizes"));
                }
            }
            _ if !self.is_on_main_line => return Ok(false),
            "RU" => {
                self.draft.claim = Claim::named(word);
                let is_ours = word.parse::<Rule>().is_ok();
                record.header.rule_name = if is_ours { "" } else { word }.to_owned();
            }
            OPENING_RULE if self.semicolons == 1 => {
                record.opening_rule = word.parse().ok();
                return Ok(record.opening_rule.is_some());
            }
            _ => {
                let mut fields = header_fields(&mut record.header).into_iter();
                let found = fields.find(|(known, field)| *known == name && field.is_empty());
                return Ok(found.map(|(_, field)| word.clone_into(field)).is_some());
            }
        }
        Ok(true)
    }

    fn take_note(&mut self, name: &str, value: &str) -> Result<()> {
        let (mut node, word) = (self.node(), value.trim());
        let content = SET_UP.iter().find(|it| it.0 == name).map(|it| it.1);
        let shape = SHAPES.iter().find(|it| it.0 == name).map(|it| it.1);
        let note = match (name, content, shape) {
            (_, Some(_), _) | (_, _, Some(_)) | ("LB" | "PL", ..) if word.is_empty() => {
                return Ok(());
            }
            (_, Some(content), _) => Note::Place(content, area(word)?),
            (_, _, Some(shape)) => Note::Mark(shape, area(word)?),
            ("PL", ..) => Note::ToMove(player(word)?),
            ("LB", ..) => {
                let (at, text) = value.split_once(':').unwrap_or((value, ""));
                Note::Label(point(at.trim())?, text)
            }
            ("C", ..) => {
                comments::read(&mut self.draft.record.tree, node, value);
                return Ok(());
            }
            ("BM", ..) if word == "1" => Note::BadMove,
            (SHOWN, ..) if word.is_empty() => Note::Shown,
            (OPENING_END, ..) if word.is_empty() => Note::OpeningEnd,
            (REJECTED | "5A", ..) if point(word).is_ok() => Note::Rejected(point(word)?),
            _ => Note::Property(name, value),
        };
        // A move among the root's properties has a node of its own, but the game's belong above it.
        if self.semicolons == 1 && matches!(note, Note::Place(..) | Note::Property(..)) {
            node = Node::ROOT;
        }
        self.draft.record.tree.annotate(node, note);
        Ok(())
    }

    /// The first release counted rows from the bottom. It wrote no `AP`, and always began alike.
    fn watch_for_release(&mut self, name: &str, value: &str) {
        let (count, are_alike) = &mut self.release_properties;
        *are_alike &= match *count {
            0 => (name, value) == ("FF", "4"),
            1 => (name, value) == ("GM", "4"),
            2 => (name, value) == ("CA", "UTF-8"),
            3 => name == "SZ",
            4 => name == "RU" && Rule::ALL.iter().any(|rule| rule.to_string() == value),
            _ => return,
        };
        *count += 1;
    }

    fn finish(mut self, file: &Collection, text: &str) -> Result<Draft> {
        let place = self.draft.place;
        if let Some(name) =
            self.encoding.filter(|_| file.given.encoding.is_none() && !text.is_ascii())
            && Encoding::declared(&name).map_err(|error| place.blame(error))? != file.encoding
        {
            let (name, other) = (excerpt(&name), file.encoding);
            let refusal =
                format!("it is said to be {name}, in a file of {other}; --encoding says which");
            return Err(place.refuse(refusal));
        }
        let tree = &mut self.draft.record.tree;
        let fitting = || least_size(tree.points().filter(|&point| point != OLD_PASS));
        let size = self.size.or(file.given.size).unwrap_or_else(fitting);
        let is_pass = |point| point == OLD_PASS && size.width().max(size.height()) < 20;
        let is_off = |&point: &Point| !size.contains(point);
        let stone = |point| if is_pass(point) { Step::Pass } else { Step::Stone(point) };
        tree.redraw(stone, |point| point);
        if let Some(point) = tree.points().find(is_off) {
            let letters = [point.column(), point.row()].map(|at| char::from(b'a' + at as u8));
            let refusal = format!("[{}] is off the {size} board", String::from_iter(letters));
            return Err(place.blame(ErrorKind::OffBoard.because(refusal)));
        }
        if self.names_program || self.release_properties != (5, true) {
            let turned = |point: Point| Point::at(point.column(), size.height() - 1 - point.row());
            tree.redraw(|point| Step::Stone(turned(point)), turned);
        }
        self.draft.record.size = size;
        Ok(self.draft)
    }
}

fn point(word: &str) -> Result<Point> {
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
    let found = match *word.as_bytes() {
        [x, y] => Point::new(index(x), index(y)).ok(),
        _ => None,
    };
    found.ok_or_else(|| unreadable(format!("{} is not a point such as hh", excerpt(word))))
}

fn area(word: &str) -> Result<Area> {
    let (one, other) = word.split_once(':').unwrap_or((word, word));
    Ok(Area::between(point(one.trim())?, point(other.trim())?))
}

fn player(word: &str) -> Result<Color> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" | "1" => Ok(Color::Black),
        "w" | "white" | "2" => Ok(Color::White),
        _ => Err(unreadable(format!("PL is B or W, not {}", excerpt(word)))),
    }
}
