//! The JSON that `cinque solve` prints and `cinque verify` reads.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{MAX_DEPTH, MAX_SIZE, Plans, Step, Tree};
use crate::board::{Point, PointSet, Size};
use crate::game::Position;
use crate::notation::json::Header;
use crate::notation::parse_game;
use crate::rules::Rule;

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Win,
    None,
    Unknown,
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["win", "none", "unknown"][*self as usize])
    }
}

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
        let Fields { version: Version, rule, size, position, result, proof } =
            Fields::deserialize(&mut reader)?;
        reader.end()?;
        let game = parse_game(rule.0, size.0, &position).context("the position is illegal")?;
        ensure!(game.outcome().is_none(), "the position is a game that is over");
        Ok(Self { game, result, proof })
    }
}

/// Writes one line.
pub fn write(
    game: &Position,
    result: Answer,
    proof: Option<&Tree>,
    output: impl Write,
) -> io::Result<()> {
    let output = &mut io::BufWriter::with_capacity(1 << 16, output);
    let header = serde_json::to_string(&Header::new(VERSION as u32, game))?;
    write!(output, r#"{},"result":"{result}","proof":"#, header.trim_end_matches('}'))?;
    match proof {
        None => output.write_all(b"null")?,
        Some(proof) => {
            let mut names = vec![String::new(); Point::COUNT];
            Size::LARGEST.points().for_each(|it| names[it.index()] = format!(r#""{it}""#));
            write_step(output, &names, &proof.plans, proof.first)?;
        }
    }
    output.write_all(b"}\n")?;
    output.flush()
}

/// `names` holds each point in quotes: formatting them would take most of the time.
fn write_step(
    output: &mut impl Write,
    names: &[String],
    plans: &Plans,
    step: Step,
) -> io::Result<()> {
    let (plan, name) = (plans.get(step.plan), |point: Point| names[point.index()].as_bytes());
    output.write_all(br#"{"move":"#)?;
    output.write_all(name(step.point))?;
    if step.plan != super::PlanId::EMPTY {
        output.write_all(br#","replies":{"#)?;
        for (index, &(reply, answer)) in plan.replies.iter().enumerate() {
            output.write_all(if index == 0 { b"" } else { b"," })?;
            output.write_all(name(reply))?;
            output.write_all(b":")?;
            write_step(output, names, plans, answer)?;
        }
        output.write_all(br#"},"otherwise":["#)?;
        for (index, &point) in plan.otherwise.iter().enumerate() {
            output.write_all(if index == 0 { b"" } else { b"," })?;
            output.write_all(name(point))?;
        }
        output.write_all(b"]")?;
    }
    output.write_all(b"}")
}

#[derive(Deserialize)]
#[serde(expecting = "the object that `cinque solve --json` prints")]
struct Fields {
    version: Version,
    rule: Parsed<Rule>,
    size: Parsed<Size>,
    position: String,
    result: Answer,
    proof: Option<Tree>,
}

/// Refuses another version as soon as it is read, as its other fields may mean anything.
#[derive(Deserialize)]
#[serde(try_from = "u64")]
struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        let refusal = || format!("version {version} is not known: this program reads {VERSION}");
        (version == VERSION).then_some(Self).ok_or_else(refusal)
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

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let mut reading = Reading { plans: Plans::default(), size: 0, depth: 0 };
        let first = StepReader(&mut reading).deserialize(reader)?;
        Ok(Self::new(reading.plans, first))
    }
}

/// Steps go straight into the plans, so the tree is never in memory.
struct Reading {
    plans: Plans,
    size: u32,
    depth: usize,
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
        reader.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for StepReader<'_> {
    type Value = Step;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a proof such as {"move":"h8"}"#)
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
        Ok(Step { point, plan: self.0.plans.add(&replies.unwrap_or_default(), &otherwise) })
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
