//! Reads a proof of either version, straight into its plans.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::parts::Draft;
use super::{Answer, MAX_DEPTH, VERSION};
use crate::board::{Point, PointSet, Size};
use crate::game::Position;
use crate::notation::json::{SetUp, game_from};
use crate::proof::{Step, Tree};
use crate::rules::Rule;

/// The most moves of the winner that may be written under `proof`, and under `parts`.
const MAX_SIZE: u32 = 10_000_000;

/// A position, and what is claimed about it.
pub struct Document {
    pub game: Position,
    pub result: Answer,
    pub proof: Option<Tree>,
}

impl Document {
    pub fn read(text: &str) -> Result<Self> {
        let mut reader = serde_json::Deserializer::from_str(text);
        // A proof has its own limit, and serde_json skips other values without recursion.
        reader.disable_recursion_limit();
        let Fields {
            version: Version,
            rule,
            size,
            setup,
            draw_after,
            position,
            result,
            proof,
            parts,
        } = Fields::deserialize(&mut reader)?;
        reader.end()?;
        let game = game_from((rule.0, size.0), setup.as_ref(), draw_after, &position)
            .context("the position is illegal")?;
        ensure!(game.outcome().is_none(), "the position is a game that is over");
        let proof = proof.map(|proof| proof.0.link(&parts.0)).transpose()?;
        Ok(Self { game, result, proof })
    }
}

#[derive(Deserialize)]
#[serde(expecting = "the object that `cinque solve --json` prints")]
struct Fields {
    version: Version,
    rule: Parsed<Rule>,
    size: Parsed<Size>,
    setup: Option<SetUp>,
    draw_after: Option<usize>,
    position: String,
    result: Answer,
    proof: Option<One>,
    #[serde(default)]
    parts: Many,
}

/// Refuses another version as soon as it is read, as its other fields may mean anything.
#[derive(Deserialize)]
#[serde(try_from = "u64")]
struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        let refusal =
            || format!("version {version} is not known: this program reads 1 to {VERSION}");
        (1..=VERSION.into()).contains(&version).then_some(Self).ok_or_else(refusal)
    }
}

/// A value that is written as a string or a number.
struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Parser(T::from_str)).map(Self)
    }
}

struct Parser<T, F>(fn(&str) -> Result<T, F>);

impl<T, F: Display> Visitor<'_> for Parser<T, F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        self.0(text).map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// A proof.
struct One(Draft);

impl<'de> Deserialize<'de> for One {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let mut reading = Reading::default();
        let first = StepReader(&mut reading).deserialize(reader)?;
        reading.draft.steps.push(first);
        Ok(Self(reading.draft))
    }
}

/// A list of proofs.
#[derive(Default)]
struct Many(Draft);

impl<'de> Deserialize<'de> for Many {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_seq(Reading::default())
    }
}

/// Steps go straight into the plans, so the tree is never in memory.
#[derive(Default)]
struct Reading {
    draft: Draft,
    size: u32,
    depth: usize,
}

impl<'de> Visitor<'de> for Reading {
    type Value = Many;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of proofs")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Many, A::Error> {
        while let Some(step) = list.next_element_seed(StepReader(&mut self))? {
            self.draft.steps.push(step);
        }
        Ok(Many(self.draft))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Move,
    Replies,
    Otherwise,
    #[serde(other)]
    Other,
}

struct StepReader<'a>(&'a mut Reading);

impl<'de> DeserializeSeed<'de> for StepReader<'_> {
    type Value = Step;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Step, D::Error> {
        self.0.size += 1;
        if self.0.size > MAX_SIZE {
            return Err(Error::custom(format!("the proof has more than {MAX_SIZE} moves")));
        }
        if self.0.depth == MAX_DEPTH {
            return Err(Error::custom(format!("the proof is more than {MAX_DEPTH} moves deep")));
        }
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for StepReader<'_> {
    type Value = Step;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a proof such as {"move":"h8"}, or the number of a part"#)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Step, E> {
        Ok(self.0.draft.refer(number))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Step, A::Error> {
        let (mut point, mut replies, mut otherwise) = (None, None, None);
        while let Some(field) = map.next_key()? {
            let is_repeated = match field {
                Field::Move => point.replace(map.next_value::<Parsed<Point>>()?.0).is_some(),
                Field::Replies => {
                    replies.replace(map.next_value_seed(RepliesReader(self.0))?).is_some()
                }
                Field::Otherwise => {
                    otherwise.replace(map.next_value::<Vec<Parsed<Point>>>()?).is_some()
                }
                Field::Other => map.next_value::<IgnoredAny>().map(|_| false)?,
            };
            if is_repeated {
                return Err(Error::duplicate_field(
                    ["move", "replies", "otherwise"][field as usize],
                ));
            }
        }
        let otherwise: Vec<_> = otherwise.unwrap_or_default().into_iter().map(|it| it.0).collect();
        let point = point.ok_or_else(|| Error::missing_field("move"))?;
        Ok(Step { point, plan: self.0.draft.plans.add(&replies.unwrap_or_default(), &otherwise) })
    }
}

struct RepliesReader<'a>(&'a mut Reading);

impl<'de> DeserializeSeed<'de> for RepliesReader<'_> {
    type Value = Vec<(Point, Step)>;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Self::Value, D::Error> {
        reader.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for RepliesReader<'_> {
    type Value = Vec<(Point, Step)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with a proof for each reply")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut replies, mut listed) = (Vec::new(), PointSet::default());
        self.0.depth += 1;
        while let Some(Parsed(reply)) = map.next_key()? {
            if listed.contains(reply) {
                return Err(Error::custom(format!("the reply {reply} is listed twice")));
            }
            listed.insert(reply);
            replies.push((reply, map.next_value_seed(StepReader(self.0))?));
        }
        self.0.depth -= 1;
        Ok(replies)
    }
}
