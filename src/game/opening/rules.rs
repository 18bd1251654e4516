//! The opening rules, each as the stages that the state machine runs.

use super::Zone::{self, Anywhere, Outside, Within};
use crate::board::Color::{self, Black, White};
use crate::board::Size;
use crate::error::{Error, ErrorKind};
use crate::game::Choice;
use crate::rules::Rule;

use Stage::{Choose, Declare, Keep, Offer, Place};

/// How the first stones are placed and the colours are settled. The opener begins with black. In
/// renju's rules, an opening is the centre, a white stone beside it and a black one in the 5x5.
///
/// ```
/// use cinque::{Choice, Color, OpeningRule, Position, Rule, Size, Step};
///
/// let mut position = Position::opened_by(OpeningRule::Swap2, Rule::Standard, Size::USUAL);
/// position.play_list("h8 i9 c3")?;
/// let turn = position.opening_turn().unwrap();
/// assert!(turn.seat == Color::White && turn.allows(Choice::Add));
///
/// position.take(Step::Choice(Choice::Black))?;
/// assert!(position.opening_turn().is_none() && position.has_swapped());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// Five moves in growing squares, each followed by a choice of colour. After the fourth, black
    /// may offer ten fifth moves instead.
    Taraguchi10,
    /// An opening and a choice of colour. White moves and declares 1 to 8, black chooses again, and
    /// so many fifth moves are offered.
    Soosyrv8,
    /// An opening with a declared number, a choice of colour, white's move, and so many offers.
    Yamaguchi,
    /// An opening, a choice of colour, white's move, and two offers.
    Rif,
    /// The opener places three stones, and the other player takes a colour.
    Swap,
    /// The same, but that player may add two stones and leave the choice to the opener.
    Swap2,
    /// Black begins in the centre, and plays its second stone outside the central 5x5.
    Pro,
    /// The same, outside the 7x7.
    LongPro,
}

/// One thing that the player who then holds a colour must do.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Place(Color, Zone),
    /// Takes a colour, or makes the other choice, after which its stages replace the rest.
    Choose(Color, Option<(Choice, &'static [Stage])>),
    /// Names the number of offers, up to this.
    Declare(Color, u8),
    /// Black shows fifth moves.
    Offer,
    /// White puts one of them on the board.
    Keep,
}

const FIRST: Stage = Place(Black, Within(1));
const SECOND: Stage = Place(Black, Within(3));
const THIRD: Stage = Place(Black, Within(5));
const BLACK_PLACES: Stage = Place(Black, Anywhere);
const WHITE_PLACES: Stage = Place(White, Anywhere);
const BLACK_CHOOSES: Stage = Choose(Black, None);
const WHITE_CHOOSES: Stage = Choose(White, None);

const TARAGUCHI_10: &[Stage] = &[
    FIRST,
    WHITE_CHOOSES,
    Place(White, Within(3)),
    BLACK_CHOOSES,
    THIRD,
    WHITE_CHOOSES,
    Place(White, Within(7)),
    Choose(Black, Some((Choice::Declare(10), &[Offer, Keep]))),
    Place(Black, Within(9)),
    WHITE_CHOOSES,
];
const SOOSYRV_8: &[Stage] = &[
    FIRST,
    SECOND,
    THIRD,
    WHITE_CHOOSES,
    WHITE_PLACES,
    Declare(White, 8),
    BLACK_CHOOSES,
    Offer,
    Keep,
];
const YAMAGUCHI: &[Stage] =
    &[FIRST, SECOND, THIRD, Declare(Black, u8::MAX), WHITE_CHOOSES, WHITE_PLACES, Offer, Keep];
const RIF: &[Stage] = &[FIRST, SECOND, THIRD, WHITE_CHOOSES, WHITE_PLACES, Offer, Keep];
const SWAP: &[Stage] = &[BLACK_PLACES, BLACK_PLACES, BLACK_PLACES, WHITE_CHOOSES];
const SWAP2: &[Stage] = &[
    BLACK_PLACES,
    BLACK_PLACES,
    BLACK_PLACES,
    Choose(White, Some((Choice::Add, &[WHITE_PLACES, WHITE_PLACES, BLACK_CHOOSES]))),
];
const PRO: &[Stage] = &[FIRST, WHITE_PLACES, Place(Black, Outside(5))];
const LONG_PRO: &[Stage] = &[FIRST, WHITE_PLACES, Place(Black, Outside(7))];

impl OpeningRule {
    /// Every rule: renju's, and then gomoku's.
    pub const ALL: [Self; 8] = [
        Self::Taraguchi10,
        Self::Soosyrv8,
        Self::Yamaguchi,
        Self::Rif,
        Self::Swap,
        Self::Swap2,
        Self::Pro,
        Self::LongPro,
    ];

    /// The stages, and the number of offers if the rule itself settles it.
    pub(super) fn describe(self) -> (&'static [Stage], Option<u8>) {
        match self {
            Self::Taraguchi10 => (TARAGUCHI_10, None),
            Self::Soosyrv8 => (SOOSYRV_8, None),
            Self::Yamaguchi => (YAMAGUCHI, None),
            Self::Rif => (RIF, Some(2)),
            Self::Swap => (SWAP, None),
            Self::Swap2 => (SWAP2, None),
            Self::Pro => (PRO, None),
            Self::LongPro => (LONG_PRO, None),
        }
    }

    /// The rule of the game that goes with this one, if there is just one.
    pub fn usual_rule(self) -> Option<Rule> {
        matches!(self, Self::Taraguchi10 | Self::Soosyrv8 | Self::Yamaguchi | Self::Rif)
            .then_some(Rule::Renju)
    }

    /// The stones that must be on the board before a pass, even if the opening is over.
    pub(super) fn first_pass(self) -> usize {
        if self.usual_rule().is_some() { 6 } else { 0 }
    }

    /// Fails if the board is so small that an opening might find no legal step.
    pub fn check_size(self, size: Size) -> Result<(), Error> {
        let least = if matches!(self, Self::Swap | Self::Swap2) { Size::MIN_SIDE } else { 9 };
        match size.width().min(size.height()) < least {
            true => Err(ErrorKind::BoardSize
                .because(format!("{self} needs a board of {least}x{least} or more, not {size}"))),
            false => Ok(()),
        }
    }
}
