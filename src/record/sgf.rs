//! SGF. We write `GM[4]`, and read the main line of each game whatever `GM` says, since few
//! five-in-a-row programs get it right.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sgf_parse::unknown_game::Prop;
use sgf_parse::{Double, GameTree, SgfNode, SgfProp};

use super::draft::{Draft, Place, Spot};
use super::{Record, Transcript, Verdict, excerpt};
use crate::board::{Color, Point, Size};

/// A property's identifier and its value, still escaped.
type Property = (String, String);

pub fn parse(text: &str) -> Result<Vec<Draft>> {
    let trees = sgf_parse::parse(text).context("the SGF is damaged")?;
    let main_lines: Vec<_> = trees
        .into_iter()
        .map(|tree| match tree {
            GameTree::GoGame(root) => main_line(root),
            GameTree::Unknown(root) => main_line(root),
        })
        .collect();
    let places = (1..).map(Place::Game);
    places.zip(main_lines).map(|(place, nodes)| draft(place, &nodes).context(place)).collect()
}

fn main_line<P: SgfProp>(root: SgfNode<P>) -> Vec<Vec<Property>> {
    let property = |property: &P| {
        let (identifier, text) = (property.identifier(), property.to_string());
        let value = text[identifier.len() + 1..text.len() - 1].trim().to_owned();
        (identifier, value)
    };
    let nodes =
        root.main_variation().map(|node| node.properties().map(property).collect()).collect();
    // Dropping a tree whole recurses once for each node, and a long one would overflow the stack.
    let mut rest = vec![root];
    while let Some(mut node) = rest.pop() {
        rest.append(&mut node.children);
    }
    nodes
}

fn draft(place: Place, nodes: &[Vec<Property>]) -> Result<Draft> {
    let mut draft = Draft::new(place);
    let mut reason = String::new();
    let mut passed = false;
    for node in nodes {
        set_up(&mut draft, node)?;
        for (identifier, value) in node {
            match identifier.as_str() {
                "B" | "W" if value.is_empty() => passed = true,
                "B" | "W" => {
                    let (number, color) = (draft.moves.len() + 1, Color::after(draft.moves.len()));
                    ensure!(!passed, "move {number} follows a pass");
                    ensure!(identifier == ["B", "W"][color], "move {number} should be {color}'s");
                    draft.moves.push((place, spot(value)?));
                    draft.times.push(time(node).unwrap_or_default());
                }
                "SZ" if !value.is_empty() => {
                    draft.size = Some(value.replace(':', "x").parse()?);
                }
                "RU" => draft.name_rule(value),
                "PB" => draft.players[Color::Black] = unescape(value),
                "PW" => draft.players[Color::White] = unescape(value),
                "GC" => reason = unescape(value),
                "RE" => draft.verdict = verdict(value),
                "" => {
                    bail!("the property with the value {} needs a name in capitals", excerpt(value))
                }
                _ => {}
            }
        }
    }
    if let Some(verdict) = &mut draft.verdict {
        verdict.reason = reason;
    }
    Ok(draft)
}

/// Plays a node's set-up stones in turn. They have no order of their own.
fn set_up(draft: &mut Draft, node: &[Property]) -> Result<()> {
    ensure!(value(node, "AE").is_none(), "stones cannot be removed (AE)");
    let mut stones = ["AB", "AW"].map(|identifier| {
        let mut points =
            value(node, identifier).map_or(Vec::new(), |list| list.split("][").collect());
        points.sort_unstable_by(|a: &&str, b| b.cmp(a));
        points
    });
    while let Some(stone) = stones[Color::after(draft.moves.len())].pop() {
        draft.moves.push((draft.place, spot(stone)?));
        draft.times.push(Duration::ZERO);
    }
    ensure!(stones.iter().all(Vec::is_empty), "the set-up stones cannot have been played in turn");
    Ok(())
}

fn value<'a>(node: &'a [Property], identifier: &str) -> Option<&'a str> {
    node.iter().find(|property| property.0 == identifier).map(|property| property.1.as_str())
}

fn spot(value: &str) -> Result<Spot> {
    let index = |letter: u8| Some(letter.wrapping_sub(b'a').into()).filter(|&i| i < Size::MAX_SIDE);
    match value.bytes().map(index).collect::<Vec<_>>()[..] {
        [Some(x), Some(y)] => Ok(Spot::Named(Point::at(x, y))),
        _ => bail!("{} is not a point such as hh", excerpt(value)),
    }
}

/// The time on a comment's first line, such as `35ms`, which c-gomoku-cli writes too.
fn time(node: &[Property]) -> Option<Duration> {
    value(node, "C")?.lines().next()?.strip_suffix("ms")?.parse().ok().map(Duration::from_millis)
}

fn verdict(result: &str) -> Option<Verdict> {
    let winner = match result.to_ascii_uppercase().as_str() {
        "0" | "DRAW" => None,
        result if result.starts_with("B+") => Some(Color::Black),
        result if result.starts_with("W+") => Some(Color::White),
        _ => return None,
    };
    Some(Verdict { winner, reason: String::new() })
}

fn unescape(value: &str) -> String {
    sgf_parse::SimpleText::from(value).to_string()
}

/// What a commentator says about one move.
#[derive(Clone, Debug, Default)]
pub struct Note {
    pub comment: String,
    pub is_bad: bool,
    /// Lines that begin in this move's place, each with its comment.
    pub variations: Vec<(Vec<Point>, String)>,
}

pub fn write(record: &Record) -> String {
    write_tree(record, &record.game.moves(), "", &[])
}

/// A game with a comment on the whole, and a note for each move. A foul that ended it is kept.
pub fn annotated(transcript: &Transcript, summary: &str, notes: &[Note]) -> String {
    write_tree(&transcript.record, &transcript.moves(), summary, notes)
}

fn write_tree(record: &Record, moves: &[Point], summary: &str, notes: &[Note]) -> String {
    let game = &record.game;
    let size = game.size();
    let mut root = vec![
        Prop::FF(4),
        Prop::GM(4),
        Prop::CA("UTF-8".into()),
        Prop::SZ((size.width() as u8, size.height() as u8)),
        Prop::RU(game.rule().to_string().as_str().into()),
    ];
    let names = [Prop::PB, Prop::PW].into_iter().zip(&record.players);
    root.extend(
        names.filter(|(_, name)| !name.is_empty()).map(|(prop, name)| prop(name.as_str().into())),
    );
    if let Some(winner) = record.result() {
        root.push(Prop::RE(winner.map_or("0", |color| ["B+", "W+"][color]).into()));
    }
    if let Some(verdict) = record.verdict.as_ref().filter(|verdict| !verdict.reason.is_empty()) {
        root.push(Prop::GC(verdict.reason.as_str().into()));
    }

    root.extend(comment(summary));

    let no_note = Note::default();
    let moves = moves.iter().enumerate().rev().fold(Vec::new(), |later, (index, &point)| {
        let note = notes.get(index).unwrap_or(&no_note);
        let time = record.times.get(index).map(Duration::as_millis).filter(|&ms| ms > 0);
        let time = time.map_or(String::new(), |time| format!("{time}ms\n"));
        let mut node = vec![stone(index, point)];
        node.extend(comment(&(time + &note.comment)));
        node.extend(note.is_bad.then_some(Prop::BM(Double::One)));
        let others = note.variations.iter().flat_map(|(line, text)| variation(index, line, text));
        [SgfNode::new(node, later, false)].into_iter().chain(others).collect()
    });
    let text = SgfNode::new(root, moves, true).serialize();
    // The serializer gives every size two numbers, which SGF forbids for a square.
    let side = size.width();
    text.replacen(&format!("SZ[{side}:{side}]"), &format!("SZ[{side}]"), 1) + "\n"
}

/// A line that follows so many `stones`.
fn variation(stones: usize, line: &[Point], text: &str) -> Option<SgfNode<Prop>> {
    line.iter().enumerate().rev().fold(None, |later, (index, &point)| {
        let mut node = vec![stone(stones + index, point)];
        node.extend(comment(text).filter(|_| index == 0));
        Some(SgfNode::new(node, later.into_iter().collect(), false))
    })
}

fn stone(index: usize, point: Point) -> Prop {
    let letters = [point.column(), point.row()].map(|at| char::from(b'a' + at as u8));
    [Prop::B, Prop::W][Color::after(index)](String::from_iter(letters))
}

fn comment(text: &str) -> Option<Prop> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Prop::C(text.into()))
}
