//! One line of play, as data.

use cinque::record::{self, Record, Transcript};
use cinque::{Color, OpeningRule, Position, Rule, Size, Step};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use crate::js::{Result, Word, import, parse_step, step_word};
use crate::note::Note;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    rule: Word<Rule>,
    size: Word<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_rule: Option<Word<OpeningRule>>,
    steps: Vec<Entry>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "a step such as h8, or a node with a step, a colour and notes")]
enum Entry {
    Step(String),
    Node {
        #[serde(default, skip_serializing_if = "String::is_empty")]
        step: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        color: Option<Word<Color>>,
        #[serde(default)]
        notes: Vec<Note>,
    },
}

/// An empty record, if its opening rule fits its board.
pub fn blank_record(rule: Rule, size: Size, opening_rule: Option<OpeningRule>) -> Result<Record> {
    opening_rule.map_or(Ok(()), |it| it.check_size(size))?;
    let mut record = Record::new(rule, size);
    record.opening_rule = opening_rule;
    Ok(record)
}

/// Plays a `Game` under the rules.
pub fn transcript(game: &JsValue) -> Result<Transcript> {
    import::<Game>(game)?.transcript()
}

/// The end of a `Game`.
pub fn position(game: &JsValue) -> Result<Position> {
    Ok(transcript(game)?.game)
}

impl Game {
    /// At most one set-up, and then plain steps.
    pub fn new(transcript: &Transcript) -> Self {
        let Transcript { game, foul, .. } = transcript;
        let start = Transcript::new(game.start()).record().tree;
        let set_up = start.notes(record::Node::ROOT).filter_map(|note| Note::new(note, |it| it));
        let set_up = Some(Vec::from_iter(set_up)).filter(|notes| !notes.is_empty());
        let set_up = set_up.map(|notes| Entry::Node { step: String::new(), color: None, notes });
        let steps = game.steps().iter().copied().chain(foul.map(|foul| Step::Stone(foul.0)));
        Self {
            rule: Word(game.rule()),
            size: Word(game.size()),
            opening_rule: game.opening_rule().map(Word),
            steps: set_up.into_iter().chain(steps.map(step_word).map(Entry::Step)).collect(),
        }
    }

    pub(crate) fn last_notes(&self) -> &[Note] {
        if let Some(Entry::Node { notes, .. }) = self.steps.last() { notes } else { &[] }
    }

    pub(crate) fn transcript(&self) -> Result<Transcript> {
        let mut record = blank_record(self.rule.0, self.size.0, self.opening_rule.map(|it| it.0))?;
        // After a set-up, only a replay can tell whose turn it is.
        let (mut node, mut turn) = (record::Node::ROOT, Some(Color::Black));
        for entry in &self.steps {
            let (step, color, notes) = match entry {
                Entry::Step(step) => (parse_step(step)?, None, &[][..]),
                Entry::Node { step, color, notes } => (parse_step(step)?, *color, &notes[..]),
            };
            if !notes.is_empty() && step.is_none() {
                turn = None;
            }
            node = match step {
                None => record.tree.add_empty(node),
                Some(step) => {
                    let color = match color.map(|it| it.0).or(turn) {
                        Some(color) => color,
                        None => record.transcript(node)?.game.to_move(),
                    };
                    turn = Some(if matches!(step, Step::Choice(_)) { color } else { !color });
                    record.tree.add(node, color, step)
                }
            };
            notes.iter().for_each(|note| record.tree.annotate(node, note.for_library()));
        }
        Ok(record.transcript(node)?)
    }
}
