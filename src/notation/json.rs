//! A position in our JSON documents.

use serde::{Deserialize, Serialize};

use super::{move_list, parse_points};
use crate::board::{Board, Color, Content, Size};
use crate::error::{Error, ErrorKind};
use crate::game::{Position, Step};
use crate::rules::Rule;

/// What every document begins with.
#[derive(Serialize)]
pub struct Header {
    version: u32,
    rule: String,
    /// A number, or for an oblong board a text such as `20x15`.
    size: serde_json::Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<SetUp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_after: Option<usize>,
    position: String,
}

impl Header {
    /// For a document of this `version` about `game`. All before its last pass counts as set up.
    pub fn new(version: u32, game: &Position) -> Self {
        let (rule, size) = (game.rule().to_string(), game.size());
        let is_square = size.width() == size.height();
        let size = if is_square { size.width().into() } else { size.to_string().into() };
        let mut start = game.clone();
        while start.steps().last().is_some_and(|&step| step != Step::Pass) {
            start.take_back();
        }
        let position = move_list(&game.moves()[start.move_count()..]);
        let setup = (!start.is_plain()).then(|| SetUp::of(&start));
        Self { version, rule, size, setup, draw_after: game.stone_limit(), position }
    }
}

/// The stones that a position starts from, each kind as a list such as `h8i9`.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct SetUp {
    black: String,
    white: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    dead: String,
    to_move: Option<String>,
}

impl SetUp {
    const CONTENTS: [Content; 3] =
        [Content::Stone(Color::Black), Content::Stone(Color::White), Content::Wall];

    /// The board as it stands in `game`.
    pub fn of(game: &Position) -> Self {
        let [black, white, dead] = Self::CONTENTS.map(|content| {
            let points = game.size().points().filter(|&point| game.board().get(point) == content);
            move_list(&Vec::from_iter(points))
        });
        Self { black, white, dead, to_move: Some(game.to_move().to_string()) }
    }

    fn position(&self, rule: Rule, size: Size) -> Result<Position, Error> {
        let mut board = Board::new(size);
        for (list, content) in
            [&self.black, &self.white, &self.dead].into_iter().zip(Self::CONTENTS)
        {
            for point in parse_points(list)? {
                match board.is_empty(point) {
                    true => board.set(point, content),
                    false if size.contains(point) => {
                        return Err(ErrorKind::Occupied.because(format!("{point} is set up twice")));
                    }
                    false => {
                        return Err(
                            ErrorKind::OffBoard.because(format!("{point} is off the board"))
                        );
                    }
                }
            }
        }
        let is_named = |color: &Color| {
            self.to_move.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&color.to_string()))
        };
        let unnamed = || ErrorKind::Unreadable.because("a set-up needs `to_move`: black or white");
        Ok(Position::set_up(
            rule,
            board,
            Color::BOTH.into_iter().find(is_named).ok_or_else(unnamed)?,
        ))
    }
}

/// The game that the fields of a [`Header`] describe.
pub fn game_from(
    (rule, size): (Rule, Size),
    setup: Option<&SetUp>,
    draw_after: Option<usize>,
    moves: &str,
) -> Result<Position, Error> {
    let mut game = setup.map_or(Ok(Position::empty(rule, size)), |it| it.position(rule, size))?;
    game.set_stone_limit(draw_after);
    game.play_list(moves).map(|()| game)
}
