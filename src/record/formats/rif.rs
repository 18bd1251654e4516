//! RenjuNet's `.rif`: XML with tables of players, tournaments, rules and games, joined by `id`.

use std::borrow::Cow;
use std::iter::once;

use fxhash::FxHashMap;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{lists, sgf};
use crate::board::{Color, Size};
use crate::error::Error;
use crate::notation::parse_points;
use crate::record::draft::{Claim, Draft, Place, RENJU_FIRST};
use crate::record::{Node, Note, Result, excerpt, unreadable};
use crate::rules::Rule;

/// Each game copies the names that it refers to.
const LONGEST_NAME: usize = 1000;
/// The `category` of renju's opening rules.
const RENJU_CATEGORY: &str = "1";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Table {
    Players,
    Tournaments,
    Rules,
    Openings,
}

/// A name, and a tournament's date or a rule's category.
type Tables = FxHashMap<(Table, u32), [Box<str>; 2]>;

/// The `encoding` of `<?xml ... ?>`.
pub fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(rest.split(|&byte| byte == b'>').next()?).ok()?;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}

pub fn read(text: &str) -> Box<dyn Iterator<Item = Result<Draft>> + '_> {
    // This also finds any damage to the XML, before a game is handed out.
    let tables = match Document::new(text).tables() {
        Ok(tables) => tables,
        Err(error) => return Box::new(once(Err(error))),
    };
    let (mut document, mut places) = (Document::new(text), (1..).map(Place::Game));
    Box::new(std::iter::from_fn(move || {
        let (element, [moves, info]) = document.next_game()?;
        let place = places.next()?;
        Some(game(place, &element, &moves, &info, &tables).map_err(|error| place.blame(error)))
    }))
}

struct Document<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
}

impl<'a> Document<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self { text, reader }
    }

    fn blame(&self, error: Error) -> Error {
        let read = self.text.bytes().take(self.reader.buffer_position() as usize);
        Place::Line(1 + read.filter(|&byte| byte == b'\n').count()).blame(error)
    }

    fn tables(mut self) -> Result<Tables> {
        let (mut tables, mut depth, mut is_in_game) = (Tables::default(), 0_usize, false);
        loop {
            let event = self.reader.read_event().map_err(|error| self.blame(damage(error)))?;
            match event {
                Event::Start(element) if element.name().0 == "game" && is_in_game => {
                    return Err(self.blame(damage("a game begins inside another")));
                }
                Event::Start(element) => {
                    (depth, is_in_game) = (depth + 1, is_in_game || element.name().0 == "game");
                    tables.extend(row(&element).map_err(|error| self.blame(error))?);
                }
                Event::End(element) => {
                    depth = depth.saturating_sub(1);
                    is_in_game &= element.name().0 != "game";
                }
                Event::Eof if depth > 0 => return Err(self.blame(damage("the file is cut short"))),
                Event::Eof => return Ok(tables),
                _ => {}
            }
        }
    }

    /// The next `<game>`, with the text of its `<move>` and its `<info>`.
    fn next_game(&mut self) -> Option<(BytesStart<'a>, [String; 2])> {
        let (mut game, mut texts, mut open) = (None, [String::new(), String::new()], None);
        loop {
            let text = match self.reader.read_event().ok()? {
                Event::Eof => return None,
                Event::Start(element) if element.name().0 == "game" => {
                    game = Some(element);
                    continue;
                }
                Event::End(element) if element.name().0 == "game" => return Some((game?, texts)),
                Event::Start(element) if game.is_some() => {
                    open = open.or(["move", "info"].iter().position(|&it| it == element.name().0));
                    continue;
                }
                Event::End(element) if ["move", "info"].contains(&element.name().0) => {
                    open.take().into_iter().for_each(|at: usize| texts[at].push(' '));
                    continue;
                }
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                Event::GeneralRef(name) => unescaped(&format!("&{};", &*name)).into_owned().into(),
                _ => continue,
            };
            open.into_iter().for_each(|at| texts[at].push_str(&text));
        }
    }
}

fn damage(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    unreadable(format!("the XML is damaged: {cause}"))
}

/// An entity that XML does not define is left as it is.
fn unescaped(text: &str) -> Cow<'_, str> {
    escape::unescape(text).unwrap_or(text.into())
}

/// The values of these attributes. One that is missing is empty.
fn attributes<'a, const N: usize>(
    element: &'a BytesStart,
    names: [&str; N],
) -> Result<[Cow<'a, str>; N]> {
    let mut values = [const { Cow::Borrowed("") }; N];
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(damage)?;
        if let Some(at) = names.iter().position(|&name| name == attribute.key.0) {
            values[at] =
                attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value);
        }
    }
    Ok(values)
}

type Row = ((Table, u32), [Box<str>; 2]);

fn row(element: &BytesStart) -> Result<Option<Row>> {
    let (table, detail) = match element.name().0 {
        "player" => (Table::Players, "surname"),
        "tournament" => (Table::Tournaments, "start"),
        "rule" => (Table::Rules, "category"),
        "opening" => (Table::Openings, "abbr"),
        _ => return Ok(None),
    };
    let [id, name, detail] = attributes(element, ["id", "name", detail])?;
    if name.len() + detail.len() > LONGEST_NAME {
        return Err(unreadable(format!(
            "the name {} is over {LONGEST_NAME} bytes",
            excerpt(&name)
        )));
    }
    Ok(id.trim().parse().ok().map(|id| ((table, id), [name, detail].map(|it| it.trim().into()))))
}

fn game(
    place: Place,
    element: &BytesStart,
    moves: &str,
    info: &str,
    tables: &Tables,
) -> Result<Draft> {
    let names = [
        "id",
        "black",
        "white",
        "tournament",
        "round",
        "rule",
        "bresult",
        "opening",
        "alt",
        "swap",
    ];
    let [id, black, white, tournament, round, rule, result, opening, offers, swaps] =
        attributes(element, names)?;
    let look_up = |table, id: &str| {
        let row = id.trim().parse().ok().and_then(|id| tables.get(&(table, id)));
        row.map_or(["", ""], |[name, detail]| [&**name, &**detail])
    };
    let joined = |table, id| look_up(table, id).join(" ").trim().to_owned();
    let mut draft = Draft::new(place, Size::USUAL, RENJU_FIRST);
    let header = &mut draft.record.header;
    header.players = [&black, &white].map(|id| joined(Table::Players, id));
    [header.event, header.date] = look_up(Table::Tournaments, &tournament).map(str::to_owned);
    header.round = round.trim().to_owned();
    match result.trim().parse::<f32>() {
        Ok(1.0) => header.set_winner(Some(Color::Black)),
        Ok(0.0) => header.set_winner(Some(Color::White)),
        Ok(0.5) => header.set_winner(None),
        _ => {}
    }
    if let Some((claim, name)) = named_rule(look_up(Table::Rules, &rule)) {
        (draft.claim, header.rule_name) = (claim, name);
    }
    let source = if id.is_empty() { String::new() } else { format!("RenjuNet game {id}") };
    for (name, value) in
        [("SO", &*source), ("ON", &joined(Table::Openings, &opening)), (sgf::SWAPS, &swaps)]
    {
        if !value.is_empty() {
            draft.annotate(Note::Property(name, value));
        }
    }
    if !info.trim().is_empty() {
        draft.record.tree.annotate(Node::ROOT, Note::Comment(info.trim()));
    }
    lists::push_moves(&mut draft, moves)?;
    draft.reject_fifths(parse_points(&offers).ok(), &offers);
    Ok(draft)
}

/// The rule, and a name for it that tells the rule in a file of another format too.
fn named_rule([name, category]: [&str; 2]) -> Option<(Claim, String)> {
    let rule = match Claim::named(name) {
        Claim::Stated(rules) => return Some((Claim::Stated(rules), name.to_owned())),
        // The federation's gomoku is won by exactly five.
        _ if name.to_ascii_lowercase().contains("gomoku") => Rule::Standard,
        _ if category == RENJU_CATEGORY => Rule::Renju,
        _ => return None,
    };
    Some((Claim::exactly(rule), format!("{rule} ({name})")))
}
