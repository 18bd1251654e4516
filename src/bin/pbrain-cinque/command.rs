//! One line of input to one command.

use cinque::notation::parse_step_list;
use cinque::{OpeningRule, Point, Size, Step};

use super::settings::Info;
use super::stones::Owner;
use super::yixin::{self, YixinCommand};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start {
        size: Size,
        /// As in `START 15 15`, which only the original Yixin-Board writes.
        is_spaced: bool,
    },
    Restart,
    Begin,
    Turn(Point),
    /// `BOARD`, which asks for a move, or `YXBOARD`, which does not.
    Board {
        stones: Vec<(Point, Owner)>,
        think: bool,
    },
    /// `SWAP2BOARD`, with the stones in the order of play.
    Swap2(Vec<Point>),
    /// `OPENING`, with the steps so far.
    Opening(OpeningRule, Vec<Step>),
    Yixin(YixinCommand),
    Takeback(Point),
    Play(Point),
    Info(Info),
    About,
    Help,
    Show,
    ShowForbidden,
    Stop,
    End,
    Refused(Refusal),
}

/// Why a line has no effect, as the kind of reply and its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Error(String),
    Unknown(String),
    /// `INFO` is never answered, so its faults are only remarked on.
    Remark(String),
}

/// The lines that belong to a command, after its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Nothing,
    /// Rows, and then `DONE`. Errors call them by this name.
    Rows(&'static str),
    FileName,
}

impl Command {
    pub fn asks_for_move(&self) -> bool {
        match self {
            Self::Begin
            | Self::Turn(_)
            | Self::Board { think: true, .. }
            | Self::Swap2(_)
            | Self::Opening(..) => true,
            Self::Yixin(command) => command.starts_search(),
            _ => false,
        }
    }

    pub fn sequel(&self) -> Sequel {
        match self {
            Self::Board { .. } => Sequel::Rows("BOARD"),
            Self::Swap2(_) => Sequel::Rows("SWAP2BOARD"),
            Self::Yixin(command) => command.sequel(),
            _ => Sequel::Nothing,
        }
    }

    /// Adds one of the [`Sequel::Rows`].
    pub fn add_row(&mut self, text: &str) -> Result<(), String> {
        match self {
            Self::Board { stones, .. } => stones.push(stone(text)?),
            Self::Swap2(points)
            | Self::Yixin(
                YixinCommand::Block(points)
                | YixinCommand::Unblock(points)
                | YixinCommand::Soosyrv { points, .. },
            ) => {
                let [x, y] = numbers(text).ok_or_else(|| format!("{} is not x,y", quote(text)))?;
                points.push(on_any_board(x, y)?);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn error(cause: impl Into<String>) -> Self {
        Self::Refused(Refusal::Error(cause.into()))
    }

    /// Reads a line that is not blank. `None` is an `INFO` to ignore, and a command comes back
    /// without its sequel.
    pub fn parse(line: &str) -> Option<Self> {
        let (word, arguments) = split_word(line);
        let word = word.to_ascii_uppercase();
        let alone = |command| match arguments {
            "" => Ok(command),
            _ => Err(format!("takes nothing after it, not {}", quote(arguments))),
        };
        let parsed = match word.as_str() {
            "INFO" => {
                let remark = |cause| Self::Refused(Refusal::Remark(cause));
                return Info::parse(arguments).map(|info| info.map_or_else(remark, Self::Info));
            }
            "START" | "RECTSTART" => size(arguments).map(|size| {
                let has_two_words = !split_word(arguments).1.is_empty();
                let is_spaced = word == "START" && has_two_words && !arguments.contains(',');
                Self::Start { size, is_spaced }
            }),
            "RESTART" => alone(Self::Restart),
            "BEGIN" => alone(Self::Begin),
            "TURN" => point(arguments).map(Self::Turn),
            "BOARD" | "YXBOARD" => {
                alone(Self::Board { stones: Vec::new(), think: word == "BOARD" })
            }
            "SWAP2BOARD" => alone(Self::Swap2(Vec::new())),
            "OPENING" => opening(arguments),
            "TAKEBACK" => point(arguments).map(Self::Takeback),
            "PLAY" => point(arguments).map(Self::Play),
            "ABOUT" => Ok(Self::About),
            "HELP" => Ok(Self::Help),
            "SHOW" => Ok(Self::Show),
            "YXSHOWFORBID" => Ok(Self::ShowForbidden),
            "STOP" | "YXSTOP" => Ok(Self::Stop),
            "END" => Ok(Self::End),
            _ => match yixin::parse(&word, arguments) {
                Some(command) => command.map(Self::Yixin),
                None => {
                    let cause = format!("{} is not a command; HELP lists them", quote(line));
                    return Some(Self::Refused(Refusal::Unknown(cause)));
                }
            },
        };
        Some(parsed.unwrap_or_else(|cause| Self::error(format!("{word} {cause}"))))
    }
}

/// The first word, and the rest without the space between.
pub fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The user's text, short and in ASCII, so that it is safe inside a reply.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).flat_map(char::escape_default).collect();
    format!("\"{shown}{}\"", if text.chars().nth(SHOWN).is_some() { "..." } else { "" })
}

fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let parsed: Option<Vec<i64>> = text.split(',').map(|field| field.trim().parse().ok()).collect();
    parsed?.try_into().ok()
}

/// One side, or two with a comma or (from Yixin-Board) a space between.
fn size(text: &str) -> Result<Size, String> {
    let spaced = || Some([split_word(text).0.parse().ok()?, split_word(text).1.parse().ok()?]);
    let sides = numbers(text).map(|[side]| [side; 2]).or_else(|| numbers(text)).or_else(spaced);
    let [width, height] =
        sides.ok_or_else(|| format!("needs a size such as 15, not {}", quote(text)))?;
    // Piskvork falls back to its 20x20 board when the error mentions that number.
    Size::new(width, height).map_err(|error| format!("is refused: {error}; 15 and 20 are usual"))
}

fn opening(text: &str) -> Result<Command, String> {
    let (rule, steps) = split_word(text);
    let rule = rule
        .parse()
        .map_err(|_| format!("needs an opening rule such as swap2, not {}", quote(rule)))?;
    let steps = parse_step_list(steps)
        .map_err(|_| format!("needs steps such as h8, black, not {}", quote(steps)))?;
    Ok(Command::Opening(rule, steps))
}

fn point(text: &str) -> Result<Point, String> {
    let [x, y] =
        numbers(text).ok_or_else(|| format!("needs a point such as 7,7, not {}", quote(text)))?;
    on_any_board(x, y)
}

fn on_any_board(x: i64, y: i64) -> Result<Point, String> {
    Size::LARGEST.point(x, y).ok_or_else(|| format!("{x},{y} is off the board"))
}

/// One row of a `BOARD`.
fn stone(text: &str) -> Result<(Point, Owner), String> {
    let [x, y, field] = numbers(text).ok_or_else(|| format!("{} is not x,y,owner", quote(text)))?;
    let owner = match field {
        1 => Owner::Brain,
        2 => Owner::Opponent,
        3 => Owner::Dead,
        _ => return Err(format!("the owner is 1, 2 or 3, not {field}")),
    };
    Ok((on_any_board(x, y)?, owner))
}
