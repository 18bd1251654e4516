//! Writes a proof, with whatever it uses twice as a part.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::{Answer, VERSION};
use crate::board::Point;
use crate::game::Position;
use crate::hash::HashMap;
use crate::notation::json::Header;
use crate::proof::{PlanId, Plans, Step, Tree};

#[derive(Serialize)]
struct Fields<'a, T> {
    #[serde(flatten)]
    header: Header,
    result: Answer,
    #[serde(flatten)]
    more: &'a T,
    proof: Option<Spelt<'a>>,
    parts: Vec<Spelt<'a>>,
}

/// Writes one line, with the fields of `more` after the result.
pub fn write(
    game: &Position,
    result: Answer,
    proof: Option<&Tree>,
    more: &impl Serialize,
    output: impl Write,
) -> io::Result<()> {
    let parts = proof.map(Parts::of);
    let spelt = |step| parts.as_ref().map(|parts| Spelt { parts, step });
    let fields = Fields {
        header: Header::new(VERSION, game),
        result,
        more,
        proof: proof.and_then(|tree| spelt(tree.first)),
        parts: parts.iter().flat_map(|parts| &parts.steps).filter_map(|&it| spelt(it)).collect(),
    };
    let mut output = BufWriter::with_capacity(1 << 16, output);
    serde_json::to_writer(&mut output, &fields)?;
    output.write_all(b"\n")?;
    output.flush()
}

/// The steps that are used twice. A five is too short to be worth a number.
struct Parts<'a> {
    plans: &'a Plans,
    steps: Vec<Step>,
    numbers: HashMap<Step, usize>,
}

impl<'a> Parts<'a> {
    fn of(Tree { plans, first }: &'a Tree) -> Self {
        let mut parts = Self { plans, steps: Vec::new(), numbers: HashMap::default() };
        let (mut uses, mut pending) = (HashMap::default(), vec![*first]);
        while let Some(step) = pending.pop() {
            let count = uses.entry(step).or_insert(0_usize);
            *count += 1;
            match *count {
                1 => pending.extend(plans.get(step.plan).replies.iter().map(|reply| reply.1)),
                2 if step.plan != PlanId::EMPTY => {
                    parts.numbers.insert(step, parts.steps.len());
                    parts.steps.push(step);
                }
                _ => {}
            }
        }
        parts
    }
}

/// A step in full. What follows it may be numbers.
struct Spelt<'a> {
    parts: &'a Parts<'a>,
    step: Step,
}

impl Serialize for Spelt<'_> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let mut fields = writer.serialize_map(None)?;
        fields.serialize_entry("move", &self.step.point.to_string())?;
        if self.step.plan != PlanId::EMPTY {
            let run = self.parts.plans.get(self.step.plan).otherwise;
            fields.serialize_entry("replies", &Replies(self))?;
            fields
                .serialize_entry("otherwise", &Vec::from_iter(run.iter().map(Point::to_string)))?;
        }
        fields.end()
    }
}

struct Replies<'a>(&'a Spelt<'a>);

impl Serialize for Replies<'_> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let (Spelt { parts, step }, mut replies) = (self.0, writer.serialize_map(None)?);
        for &(reply, step) in parts.plans.get(step.plan).replies {
            match parts.numbers.get(&step) {
                Some(number) => replies.serialize_entry(&reply.to_string(), number)?,
                None => replies.serialize_entry(&reply.to_string(), &Spelt { parts, step })?,
            }
        }
        replies.end()
    }
}
