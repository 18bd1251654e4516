//! A record with all its branches, as data.

use std::collections::BTreeMap;

use cinque::record::{self, Node, Record};
use cinque::{Choice, Color, OpeningRule, Point, Rule, Size, Step};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::game::{blank_record, transcript};
use crate::js::{Result, Returned, Word, export, parse_step, step_word};
use crate::note::Note;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameRecord {
    rule: Word<Rule>,
    size: Word<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_rule: Option<Word<OpeningRule>>,
    #[serde(default)]
    is_rule_guessed: bool,
    header: Header,
    tree: Tree,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Header {
    black: String,
    white: String,
    event: String,
    round: String,
    date: String,
    result: String,
    comment: String,
    rule_name: String,
}

#[derive(Default, Deserialize, Serialize)]
struct Tree {
    parents: Vec<usize>,
    steps: Vec<String>,
    colors: String,
    notes: BTreeMap<usize, Vec<Note>>,
}

/// A record of one game, without branches.
#[wasm_bindgen(js_name = toRecord, unchecked_return_type = "GameRecord")]
pub fn to_record(#[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue) -> Returned {
    export(&GameRecord::new(&transcript(game)?.record(), |point| point))
}

impl Header {
    pub fn new(header: &record::Header) -> Self {
        let record::Header { players, event, round, date, result, comment, rule_name, .. } =
            header.clone();
        let [black, white] = players;
        Self { black, white, event, round, date, result, comment, rule_name }
    }

    fn for_library(self) -> record::Header {
        let mut header = record::Header::default();
        (header.players, header.event) = ([self.black, self.white], self.event);
        (header.round, header.date, header.result) = (self.round, self.date, self.result);
        (header.comment, header.rule_name) = (self.comment, self.rule_name);
        header
    }
}

impl GameRecord {
    /// The library's record, with its points `moved`. Nodes are numbered in the order of a walk.
    pub fn new(record: &Record, moved: impl Fn(Point) -> Point) -> Self {
        let (source, mut tree) = (&record.tree, Tree::default());
        let mut ancestors: Vec<(Node, usize)> = Vec::new();
        for (number, node) in source.walk().enumerate() {
            while ancestors.pop_if(|it| Some(it.0) != source.parent(node)).is_some() {}
            tree.parents.push(ancestors.last().map_or(0, |parent| parent.1));
            ancestors.push((node, number));
            let step = source.step(node);
            tree.colors.push(step.map_or('-', |(color, _)| ['b', 'w'][color]));
            tree.steps.push(step.map_or(String::new(), |(_, step)| {
                step_word(match step {
                    Step::Stone(point) => Step::Stone(moved(point)),
                    Step::Choice(Choice::Offer(point)) => Step::Choice(Choice::Offer(moved(point))),
                    _ => step,
                })
            }));
            for note in source.notes(node).filter_map(|note| Note::new(note, &moved)) {
                tree.notes.entry(number).or_default().push(note);
            }
        }
        Self {
            rule: Word(record.rule),
            size: Word(record.size),
            opening_rule: record.opening_rule.map(Word),
            is_rule_guessed: record.is_rule_guessed,
            header: Header::new(&record.header),
            tree,
        }
    }

    pub fn for_library(self) -> Result<Record> {
        let mut record = blank_record(self.rule.0, self.size.0, self.opening_rule.map(|it| it.0))?;
        (record.is_rule_guessed, record.header) = (self.is_rule_guessed, self.header.for_library());
        let Tree { parents, steps, colors, notes } = self.tree;
        let damaged = || JsError::new("the tree is damaged");
        if parents.len() != steps.len() || parents.len() != colors.len() {
            return Err(damaged());
        }
        let mut nodes = vec![Node::ROOT];
        for ((parent, step), color) in parents.iter().zip(&steps).zip(colors.bytes()).skip(1) {
            let parent = *nodes.get(*parent).ok_or_else(damaged)?;
            let color = if color == b'w' { Color::White } else { Color::Black };
            nodes.push(match parse_step(step)? {
                Some(step) => record.tree.add(parent, color, step),
                None => record.tree.add_empty(parent),
            });
        }
        for (number, notes) in notes {
            let node = *nodes.get(number).ok_or_else(damaged)?;
            notes.iter().for_each(|note| record.tree.annotate(node, note.for_library()));
        }
        Ok(record)
    }
}
