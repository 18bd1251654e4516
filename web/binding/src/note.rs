//! The notes of a record, as data.

use cinque::record::{self, Area};
use cinque::{Color, Content, Point};
use serde::{Deserialize, Serialize};

use crate::js::Word;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Note {
    Place(Filling, Point, Point),
    ToMove(Word<Color>),
    Comment(String),
    Label(Point, String),
    Mark(Shape, Point, Point),
    Time(u32),
    Rejected(Point),
    Property(String, String),
    Flag(Flag),
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Filling {
    Black,
    White,
    Empty,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Circle,
    Cross,
    Square,
    Triangle,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Flag {
    BadMove,
    OpeningEnd,
    Shown,
}

const SHAPES: [(Shape, record::Shape); 4] = [
    (Shape::Circle, record::Shape::Circle),
    (Shape::Cross, record::Shape::Cross),
    (Shape::Square, record::Shape::Square),
    (Shape::Triangle, record::Shape::Triangle),
];
const FILLINGS: [(Filling, Content); 3] = [
    (Filling::Black, Content::Stone(Color::Black)),
    (Filling::White, Content::Stone(Color::White)),
    (Filling::Empty, Content::Empty),
];

impl Note {
    /// The library's note, with its points `moved`.
    pub fn new(note: record::Note<&str>, moved: impl Fn(Point) -> Point) -> Option<Self> {
        let corners = |area: Area| area.corners().map(&moved);
        Some(match note {
            record::Note::Place(content, area) => {
                let [one, other] = corners(area);
                Self::Place(FILLINGS.iter().find(|it| it.1 == content)?.0, one, other)
            }
            record::Note::Mark(shape, area) => {
                let [one, other] = corners(area);
                Self::Mark(SHAPES.iter().find(|it| it.1 == shape)?.0, one, other)
            }
            record::Note::ToMove(color) => Self::ToMove(Word(color)),
            record::Note::Comment(text) => Self::Comment(text.into()),
            record::Note::Label(point, text) => Self::Label(moved(point), text.into()),
            record::Note::Time(milliseconds) => Self::Time(milliseconds),
            record::Note::Rejected(point) => Self::Rejected(moved(point)),
            record::Note::Property(name, value) => Self::Property(name.into(), value.into()),
            record::Note::BadMove => Self::Flag(Flag::BadMove),
            record::Note::OpeningEnd => Self::Flag(Flag::OpeningEnd),
            record::Note::Shown => Self::Flag(Flag::Shown),
            _ => return None,
        })
    }

    pub fn for_library(&self) -> record::Note<&str> {
        match *self {
            Self::Place(filling, one, other) => {
                record::Note::Place(FILLINGS[filling as usize].1, Area::between(one, other))
            }
            Self::Mark(shape, one, other) => {
                record::Note::Mark(SHAPES[shape as usize].1, Area::between(one, other))
            }
            Self::ToMove(Word(color)) => record::Note::ToMove(color),
            Self::Comment(ref text) => record::Note::Comment(text),
            Self::Label(point, ref text) => record::Note::Label(point, text),
            Self::Time(milliseconds) => record::Note::Time(milliseconds),
            Self::Rejected(point) => record::Note::Rejected(point),
            Self::Property(ref name, ref value) => record::Note::Property(name, value),
            Self::Flag(Flag::BadMove) => record::Note::BadMove,
            Self::Flag(Flag::OpeningEnd) => record::Note::OpeningEnd,
            Self::Flag(Flag::Shown) => record::Note::Shown,
        }
    }
}
