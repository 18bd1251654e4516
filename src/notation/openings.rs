//! The names of opening rules, of their choices, and of renju's 26 openings.

use std::fmt;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::parse_points;
use crate::board::{Figure, Point, Size};
use crate::error::{Error, ErrorKind};
use crate::game::{Choice, OpeningRule, Position, Step, Zone};

/// The direct openings and then the indirect ones, in the order of their numbers. The names are
/// the romanised one, the Japanese one, and the Chinese one where it differs.
const OPENINGS: [(&str, &str); 26] = [
    ("h8 h9 h10", "Kansei 寒星"),
    ("h8 h9 i10", "Keigetsu 渓月 溪月"),
    ("h8 h9 j10", "Sosei 疎星 疏星"),
    ("h8 h9 i9", "Kagetsu 花月"),
    ("h8 h9 j9", "Zangetsu 残月"),
    ("h8 h9 i8", "Ugetsu 雨月"),
    ("h8 h9 j8", "Kinsei 金星"),
    ("h8 h9 h7", "Shogetsu 松月"),
    ("h8 h9 i7", "Kyugetsu 丘月"),
    ("h8 h9 j7", "Shingetsu 新月"),
    ("h8 h9 h6", "Zuisei 瑞星"),
    ("h8 h9 i6", "Sangetsu 山月"),
    ("h8 h9 j6", "Yusei 遊星 游星"),
    ("h8 i9 j10", "Chosei 長星 长星"),
    ("h8 i9 j9", "Kyogetsu 峡月"),
    ("h8 i9 j8", "Kosei 恒星"),
    ("h8 i9 j7", "Suigetsu 水月"),
    ("h8 i9 j6", "Ryusei 流星"),
    ("h8 i9 i8", "Ungetsu 雲月 云月"),
    ("h8 i9 i7", "Hogetsu 浦月"),
    ("h8 i9 i6", "Rangetsu 嵐月 岚月"),
    ("h8 i9 h7", "Gingetsu 銀月 银月"),
    ("h8 i9 h6", "Myojo 明星"),
    ("h8 i9 g7", "Shagetsu 斜月"),
    ("h8 i9 g6", "Meigetsu 名月"),
    ("h8 i9 f6", "Suisei 彗星"),
];

/// One of the 26 ways in which a game of renju begins. It is displayed as its name.
///
/// ```
/// use cinque::notation::NamedOpening;
/// use cinque::{Position, Rule};
///
/// let mut position = Position::new(Rule::Renju, 15)?;
/// position.play_list("h8 g8 g7 j9")?;
/// let opening = NamedOpening::of(&position).unwrap();
/// assert_eq!((opening.to_string(), opening.number()), ("Kagetsu".into(), "D4".into()));
/// assert_eq!(NamedOpening::called("kagetsu"), Some(opening));
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedOpening(usize);

impl NamedOpening {
    /// The direct openings, and then the indirect ones.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..OPENINGS.len()).map(Self)
    }

    /// The opening with which `game` began on an empty board, however it is turned or mirrored.
    pub fn of(game: &Position) -> Option<Self> {
        let figure = |moves: &[Point]| Figure::new(&Vec::from_iter(moves.iter().copied().zip(0..)));
        let mut start = game.start();
        for &step in game.steps() {
            if start.move_count() < 3 {
                start.take(step).ok()?;
            }
        }
        let moves = start.moves();
        if !start.is_plain() || moves.first() != Some(&game.size().center()) {
            return None;
        }
        Self::all().find(|opening| figure(&opening.moves(game.size())) == figure(&moves))
    }

    /// The opening with this romanised, Japanese or Chinese name. Letter case and macrons do not
    /// matter.
    pub fn called(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace('ō', "o").replace('ū', "u");
        let is_called =
            |it: &Self| OPENINGS[it.0].1.split(' ').any(|own| own.eq_ignore_ascii_case(&name));
        Self::all().find(is_called)
    }

    /// `D1` to `D13` for the direct openings, and `I1` to `I13` for the indirect ones.
    pub fn number(self) -> String {
        format!("{}{}", ["D", "I"][self.0 / 13], self.0 % 13 + 1)
    }

    /// As in `Kagetsu (D4)`.
    pub fn title(self) -> String {
        format!("{self} ({})", self.number())
    }

    /// The name in Simplified Chinese, as in `花月`.
    pub fn chinese(self) -> &'static str {
        OPENINGS[self.0].1.rsplit(' ').next().unwrap_or_default()
    }

    /// The three moves, round the centre of a board of this `size`.
    pub fn moves(self, size: Size) -> Vec<Point> {
        let (from, to) = (Size::USUAL.center(), size.center());
        let moved = |point: Point| {
            Point::at(
                point.column() + to.column() - from.column(),
                point.row() + to.row() - from.row(),
            )
        };
        parse_points(OPENINGS[self.0].0)
            .expect("the table holds points")
            .into_iter()
            .map(moved)
            .collect()
    }
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(OPENINGS[self.0].1.split(' ').next().unwrap_or_default())
    }
}

impl OpeningRule {
    /// The name as it stands in a sentence. [`Display`](fmt::Display) gives the one that is typed.
    pub fn title(self) -> &'static str {
        match self {
            Self::Taraguchi10 => "Taraguchi-10",
            Self::Soosyrv8 => "Soosõrv-8",
            Self::Yamaguchi => "Yamaguchi",
            Self::Rif => "RIF",
            Self::Swap => "Swap",
            Self::Swap2 => "Swap2",
            Self::Pro => "Pro",
            Self::LongPro => "Long Pro",
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_lowercase().replace(' ', "-").replace('õ', "y"))
    }
}

/// Reads the name as it is displayed, and as players write it: `Soosõrv 8`, `Long Pro`.
impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = |name: &str| {
            let name = name
                .to_lowercase()
                .replace(|c: char| c.is_whitespace() || c == '-' || c == '_', "");
            name.replace("soosõrv", "soosyrv").replace("soosorv", "soosyrv")
        };
        let name = bare(text);
        Self::ALL.into_iter().find(|rule| bare(&rule.to_string()) == name).ok_or_else(|| {
            let names = Self::ALL.map(|rule| rule.to_string()).join(", ");
            let start: String = text.trim().chars().take(20).collect();
            ErrorKind::Unreadable
                .because(format!("{start:?} is not an opening rule; they are {names}"))
        })
    }
}

/// SGF files and the brain's protocol hold these words, so they must not change.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Black => f.pad("black"),
            Self::White => f.pad("white"),
            Self::Add => f.pad("add"),
            Self::Declare(count) => f.pad(&format!("declare {count}")),
            Self::Offer(point) => f.pad(&format!("offer {point}")),
        }
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let start: String = text.trim().chars().take(20).collect();
        let lower = start.to_lowercase();
        let choice = match Vec::from_iter(lower.split_whitespace())[..] {
            ["black"] => Some(Self::Black),
            ["white"] => Some(Self::White),
            ["add"] => Some(Self::Add),
            ["declare", count] => count.parse().ok().map(Self::Declare),
            ["offer", point] => point.parse().ok().map(Self::Offer),
            _ => None,
        };
        choice.ok_or_else(|| {
            let known = "black, white, add, declare N, offer POINT";
            ErrorKind::Unreadable.because(format!("{start:?} is not a choice: one of {known}"))
        })
    }
}

/// Steps with their choices, as in `h8, h9, i9, white, g7, declare 2`.
pub fn step_list(steps: &[Step]) -> String {
    let word = |step: &Step| match step {
        Step::Choice(choice) => choice.to_string(),
        _ => step.to_string(),
    };
    Vec::from_iter(steps.iter().map(word)).join(", ")
}

/// Reads what [`step_list`] writes.
///
/// ```
/// use cinque::notation::{parse_step_list, step_list};
///
/// assert_eq!(step_list(&parse_step_list("H8,Black, offer  I9, pass")?), "h8, black, offer i9, pass");
/// # Ok::<(), cinque::Error>(())
/// ```
pub fn parse_step_list(text: &str) -> Result<Vec<Step>, Error> {
    let step = |word: &str| match word.parse() {
        Ok(point) => Ok(Step::Stone(point)),
        Err(_) if word.eq_ignore_ascii_case(&Step::Pass.to_string()) => Ok(Step::Pass),
        Err(_) => word.parse().map(Step::Choice),
    };
    text.split(',').map(str::trim).filter(|word| !word.is_empty()).map(step).collect()
}

/// As in "the stone goes ...".
impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => write!(f, "anywhere"),
            Self::Within(1) => write!(f, "on the centre"),
            Self::Within(side) => write!(f, "in the central {side}x{side}"),
            Self::Outside(side) => write!(f, "outside the central {side}x{side}"),
        }
    }
}

/// Stores a type as its name.
macro_rules! stored_by_name {
    ($type:ty) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    };
}

stored_by_name!(OpeningRule);
stored_by_name!(Point);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::parse_game;
    use crate::rules::Rule;

    fn name(moves: &str) -> Option<String> {
        let game = parse_game(Rule::Renju, Size::USUAL, moves).unwrap();
        NamedOpening::of(&game).map(|opening| format!("{} {opening}", opening.number()))
    }

    #[test]
    fn every_opening_that_renju_allows_has_one_name() {
        let mut first = Position::opened_by(OpeningRule::Rif, Rule::Renju, Size::USUAL);
        first.play_list("h8").unwrap();
        let mut counts = [0; 26];
        for second in first.legal_moves() {
            first.play(second).unwrap();
            for third in first.legal_moves() {
                first.play(third).unwrap();
                counts[NamedOpening::of(&first).unwrap().0] += 1;
                first.undo();
            }
            first.undo();
        }
        assert!(counts.iter().all(|count| [4, 8].contains(count)), "{counts:?}");
    }

    #[test]
    fn names_follow_the_first_three_moves_from_the_centre() {
        assert_eq!(name("h8h9i9").unwrap(), "D4 Kagetsu");
        assert_eq!(name("h8g7i7a1").unwrap(), "I7 Hogetsu");
        assert_eq!(name("h8g9j6").unwrap(), "I13 Suisei");
        assert_eq!(["", "h8h9", "h9h10i10", "h8h10i9", "h8h9k8"].map(name), [const { None }; 5]);
    }

    #[test]
    fn a_name_begins_a_move_list_on_any_board_and_under_any_opening_rule() {
        for (size, moves) in [("15", "h8 h9 i9 g7"), ("20", "k11 k12 l12 g7")] {
            let game = |moves| parse_game(Rule::Renju, size.parse().unwrap(), moves).unwrap();
            assert_eq!(game("Kagetsu, g7"), game(moves));
        }
        let mut game = Position::opened_by(OpeningRule::Taraguchi10, Rule::Renju, Size::USUAL);
        game.play_list("浦月").unwrap();
        assert_eq!(step_list(game.steps()), "h8, white, i9, black, i7");
        assert!(parse_game(Rule::Renju, Size::USUAL, "a1 kagetsu").is_err());
    }

    #[test]
    fn names_are_read_as_players_write_them() {
        for name in ["CHOSEI", " Chōsei", "長星", "长星"] {
            assert_eq!(NamedOpening::called(name).unwrap().number(), "I1");
        }
        for size in ["5", "6x22", "15"].map(|size| size.parse::<Size>().unwrap()) {
            assert!(NamedOpening::all().flat_map(|it| it.moves(size)).all(|at| size.contains(at)));
        }
        for rule in OpeningRule::ALL {
            assert_eq!(rule.to_string().parse(), Ok(rule));
        }
        let names = OpeningRule::ALL.map(|rule| rule.to_string()).join(" ");
        assert_eq!(names, "taraguchi-10 soosyrv-8 yamaguchi rif swap swap2 pro long-pro");
        assert_eq!("Soosõrv 8".parse(), Ok(OpeningRule::Soosyrv8));
        assert!("swap3".parse::<OpeningRule>().unwrap_err().to_string().contains("long-pro"));
    }
}
