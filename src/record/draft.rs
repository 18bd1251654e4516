//! What a file says about a game, before its rule is settled and its main line checked.

use std::fmt::{self, Display};

use super::{Given, Node, Note, Record, Result, excerpt, unreadable};
use crate::board::{Color, Point, PointSet, Size};
use crate::error::Error;
use crate::game::{IllegalMove, Step};
use crate::rules::Rule;

/// The guesses at a rule, likeliest first. Renju allows no game that the others refuse, so it is
/// a guess only for the files of renju programs.
pub const GOMOKU: &[Rule] = &[Rule::Freestyle, Rule::Standard, Rule::Caro, Rule::StandardCaro];
pub const RENJU_FIRST: &[Rule] = &[Rule::Renju, Rule::Freestyle, Rule::Standard];
pub const RENJU: &[Rule] = &[Rule::Renju];

/// Names of renju and its opening rules, as they begin.
const RENJU_NAMES: [&str; 13] = [
    "renju",
    "rif",
    "yamaguchi",
    "taraguchi",
    "soosyrv",
    "soosõrv",
    "soosorv",
    "tarannikov",
    "sakata",
    "jonsson",
    "连珠",
    "連珠",
    "рэндзю",
];
/// Names that leave open which of the gomoku rules is meant.
const GOMOKU_NAMES: [&str; 5] = ["gomoku", "gobang", "swap2", "五子棋", "五目並べ"];

/// Only passes can make a game this long.
const MOST_MOVES: usize = 10_000;

/// Where a file says something.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Line(usize),
    Game(usize),
    /// The file has one game, and no lines.
    Whole,
}

impl Place {
    pub fn blame(self, error: Error) -> Error {
        match self {
            Self::Whole => error,
            _ => error.kind().because(format!("{self}: {error}")),
        }
    }

    pub fn refuse(self, cause: impl Display) -> Error {
        self.blame(unreadable(cause))
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Game(number) => write!(f, "game {number}"),
            Self::Whole => f.write_str("the game"),
        }
    }
}

/// What a file says of its rule.
#[derive(Clone, Debug)]
pub enum Claim {
    /// One of these, which share a name.
    Stated(&'static [Rule]),
    Guessed(&'static [Rule]),
    Unknown(String),
}

impl Claim {
    pub fn exactly(rule: Rule) -> Self {
        let all: &'static [Rule] = &Rule::ALL;
        Self::Stated(all.chunks(1).find(|one| one[0] == rule).unwrap_or(all))
    }

    /// Takes a rule's name, its Gomocup number, or the name of one of renju's opening rules.
    pub fn named(name: &str) -> Self {
        let lower = name.trim().chars().take(40).collect::<String>().to_lowercase();
        let says = |names: &[&str]| names.iter().any(|name| lower.starts_with(name));
        let variant = lower.replace(['_', '(', ')', ',', '-'], " ").replace("gomoku", "");
        let head = lower.split('(').next().unwrap_or_default();
        match head.parse().or_else(|_| variant.parse()) {
            Ok(rule) => Self::exactly(rule),
            _ if says(&RENJU_NAMES) => Self::Stated(RENJU),
            _ if lower.is_empty() || says(&GOMOKU_NAMES) => Self::Guessed(GOMOKU),
            _ => Self::Unknown(excerpt(name)),
        }
    }
}

pub struct Draft {
    pub record: Record,
    pub place: Place,
    pub claim: Claim,
    /// The format has no place for a result, so the board's is taken.
    pub takes_result_from_board: bool,
    pub first_mover: Color,
    /// The last node that [`Self::push`] added.
    pub last: Node,
    pub moves: usize,
    stones: PointSet,
}

impl Draft {
    pub fn new(place: Place, size: Size, guesses: &'static [Rule]) -> Self {
        Self {
            record: Record::new(guesses[0], size),
            place,
            claim: Claim::Guessed(guesses),
            takes_result_from_board: true,
            first_mover: Color::Black,
            last: Node::ROOT,
            moves: 0,
            stones: PointSet::default(),
        }
    }

    pub fn to_move(&self) -> Color {
        self.record.tree.step(self.last).map_or(self.first_mover, |(mover, _)| !mover)
    }

    /// Adds the next move of a game without branches.
    pub fn push(&mut self, step: Step) -> Result<()> {
        if let Step::Stone(point) = step {
            return self.push_stone(Some(point), point);
        }
        if self.moves >= MOST_MOVES {
            return Err(unreadable(format!("a game has at most {MOST_MOVES} moves")));
        }
        self.last = self.record.tree.add(self.last, self.to_move(), step);
        self.moves += 1;
        Ok(())
    }

    /// Adds a stone that the file calls `name`. It has no point if it is off every board.
    pub fn push_stone(&mut self, point: Option<Point>, name: impl Display) -> Result<()> {
        let (size, number) = (self.record.size, self.moves + 1);
        let Some(point) = point.filter(|&point| size.contains(point)) else {
            let refusal = format!("move {number}, {name}: the point is off the {size} board");
            return Err(IllegalMove::OffBoard.kind().because(refusal));
        };
        if self.stones.contains(point) {
            let cause = IllegalMove::Occupied;
            return Err(cause.kind().because(format!("move {number}, {name}: {cause}")));
        }
        self.stones.insert(point);
        self.last = self.record.tree.add(self.last, self.to_move(), Step::Stone(point));
        self.moves = number;
        Ok(())
    }

    /// Adds a note to the last move.
    pub fn annotate(&mut self, note: Note<&str>) {
        self.record.tree.annotate(self.last, note);
    }

    /// Notes the fifth moves that were turned down. If they are not points of the board, they are
    /// kept as they were `written`.
    pub fn reject_fifths(&mut self, points: Option<Vec<Point>>, written: &str) {
        let Record { tree, size, .. } = &mut self.record;
        let fifth = tree.main_line(Node::ROOT).nth(5).unwrap_or(self.last);
        match points.filter(|points| points.iter().all(|&point| size.contains(point))) {
            Some(points) => {
                points.into_iter().for_each(|it| tree.annotate(fifth, Note::Rejected(it)))
            }
            None => tree.annotate(fifth, Note::Comment(&format!("Other fifth moves: {written}"))),
        }
    }

    /// Settles the rule: the given one, or else the first that the file allows and under which
    /// nothing follows the end of the game.
    pub fn settle(self, given: &Given) -> Result<Record> {
        let Self { mut record, place, claim, takes_result_from_board, .. } = self;
        let (rules, likely) = match claim {
            _ if given.rule.is_some() => (given.rule.as_slice(), None),
            Claim::Stated(rules) => (rules, given.likely_rule.filter(|rule| rules.contains(rule))),
            Claim::Guessed(rules) => {
                record.is_rule_guessed = true;
                (rules, given.likely_rule)
            }
            Claim::Unknown(name) => {
                let refusal = format!("the rule {name} is unknown; --rule says which to play by");
                return Err(place.refuse(refusal));
            }
        };
        record.stone_limit = given.stone_limit;
        let end = record.tree.end();
        let play = |rule| record.replay(end, rule).map(|replay| replay.transcript);
        let mut rules = likely.into_iter().chain(rules.iter().copied());
        let mut played = play(rules.next().unwrap_or(record.rule)).map_err(|it| place.blame(it))?;
        if played.surplus > 0 {
            played = rules
                .filter_map(|rule| play(rule).ok())
                .find(|it| it.surplus == 0)
                .unwrap_or(played);
        }
        record.rule = played.game.rule();

        // Under a guessed rule, an overline or a foul decides nothing.
        let is_sure = !record.is_rule_guessed || played.game.winning_line().len() == 5;
        let is_news = takes_result_from_board && record.header.result.is_empty();
        if let Some(winner) = played.result().filter(|_| is_news && is_sure && played.surplus == 0)
        {
            record.header.set_winner(winner);
        }
        Ok(record)
    }
}

/// The least of the usual boards that holds all the points.
pub fn least_size(points: impl IntoIterator<Item = Point>) -> Size {
    let reach = points.into_iter().map(|point| point.column().max(point.row()) as i64).max();
    let side = [15, 20].into_iter().find(|&side| Some(side) > reach);
    side.and_then(|side| Size::new(side, side).ok()).unwrap_or(Size::LARGEST)
}
