//! The one state machine for opening rules. The terminal, the engine, the brain and the referee all
//! ask it whose turn it is, and what that player may do.

mod rules;
#[cfg(test)]
mod tests;
mod turn;

use std::ops::RangeInclusive;

pub use rules::OpeningRule;
pub use turn::{Task, Turn, Zone};

use self::rules::Stage;
use super::{Choice, IllegalMove, Position, Step};
use crate::board::{Color, Point, Size};

/// Where an opening stands.
#[derive(Clone, Copy)]
struct Progress {
    /// What is left of the rule's description.
    stages: &'static [Stage],
    /// The opener holds white.
    has_swapped: bool,
    /// The fifth moves that are still to be offered, once their number is settled.
    offers_left: Option<u8>,
}

/// What is still to come in an opening, as far as it bears on the worth of a position.
pub(crate) struct Ahead {
    /// The choices of colour.
    pub swaps: usize,
    /// How many fifth moves black may have to offer.
    pub offers: Option<RangeInclusive<u8>>,
    /// Black may refuse to offer them, and have a fifth move played before a choice of colour.
    pub may_refuse: bool,
}

impl Progress {
    /// Follows a legal `step`.
    fn advance(&mut self, step: Step) {
        let [stage, rest @ ..] = self.stages else { return };
        self.stages = match (*stage, step) {
            (Stage::Choose(seat, _), Step::Choice(Choice::Black | Choice::White)) => {
                self.has_swapped ^= step != Step::Choice(Choice::taking(seat));
                rest
            }
            (Stage::Choose(_, Some((_, instead))), _) => instead,
            (Stage::Offer, _) if self.offers_left > Some(1) => self.stages,
            _ => rest,
        };
        match step {
            Step::Choice(Choice::Declare(count)) => self.offers_left = Some(count),
            Step::Choice(Choice::Offer(_)) => self.offers_left = self.offers_left.map(|n| n - 1),
            _ => {}
        }
    }

    fn turn(self, size: Size) -> Option<Turn> {
        let (seat, task) = match *self.stages.first()? {
            Stage::Place(seat, zone) => (seat, Task::Place(zone)),
            Stage::Choose(seat, instead) => (seat, Task::Choose { or: instead.map(|it| it.0) }),
            Stage::Declare(seat, most) => {
                (seat, Task::Declare { most: most.min(most_offers(size)) })
            }
            Stage::Offer => (Color::Black, Task::Offer { left: self.offers_left? }),
            Stage::Keep => (Color::White, Task::Keep),
        };
        let is_stone = |stage: &&Stage| match stage {
            Stage::Place(placer, _) => *placer == seat,
            _ => matches!(stage, Stage::Keep) && task == Task::Keep,
        };
        Some(Turn { seat, task, stones_left: self.stages.iter().take_while(is_stone).count() })
    }
}

/// Any four stones leave so many distinct fifth moves, as none has more than three mirror images.
fn most_offers(size: Size) -> u8 {
    ((size.area() - 4) / 4) as u8
}

impl Position {
    fn progress(&self) -> Progress {
        let (stages, offers_left) =
            self.opening_rule.map_or((&[][..], None), OpeningRule::describe);
        let mut progress = Progress { stages, has_swapped: false, offers_left };
        for &step in &self.steps {
            if progress.stages.is_empty() {
                break;
            }
            progress.advance(step);
        }
        progress
    }

    /// What the opening rule asks for now, until the opening is over.
    pub fn opening_turn(&self) -> Option<Turn> {
        self.progress().turn(self.size())
    }

    /// Whether the player who opened now holds white.
    pub fn has_swapped(&self) -> bool {
        self.progress().has_swapped
    }

    /// The colour held by the player whose turn it is. In an opening, that player may be placing a
    /// stone of the other.
    pub fn seat(&self) -> Color {
        self.opening_turn().map_or(self.to_move, |turn| turn.seat)
    }

    /// Whether the turn belongs to the player who began with black.
    pub fn is_openers_turn(&self) -> bool {
        (self.seat() == Color::Black) != self.has_swapped()
    }

    /// The fifth moves that have been offered, in order, whether or not they were kept.
    pub fn offers(&self) -> Vec<Point> {
        self.steps.iter().filter_map(|step| step.offer()).collect()
    }

    /// The choices that [`take`](Self::take) accepts now.
    pub fn legal_choices(&self) -> Vec<Choice> {
        let choices = match self.opening_turn().map(|turn| turn.task) {
            Some(Task::Choose { or }) => {
                [Choice::Black, Choice::White].into_iter().chain(or).collect()
            }
            Some(Task::Declare { most }) => (1..=most).map(Choice::Declare).collect(),
            Some(Task::Offer { .. }) => self.board.empty_points().map(Choice::Offer).collect(),
            Some(Task::Place(_) | Task::Keep) | None => Vec::new(),
        };
        choices.into_iter().filter(|&choice| self.check(Step::Choice(choice)).is_ok()).collect()
    }

    /// The steps that a player means by pointing at `point`. Where fifth moves are being offered,
    /// that is an offer. Where a colour is to be chosen, the player takes the one that acts next.
    ///
    /// ```
    /// use cinque::{Choice, OpeningRule, Position, Rule, Size, Step};
    ///
    /// let mut position = Position::opened_by(OpeningRule::Rif, Rule::Renju, Size::USUAL);
    /// position.play_list("h8 h9 i9")?;
    /// let point = "g7".parse()?;
    /// assert_eq!(position.steps_at(point), [Step::Choice(Choice::White), Step::Stone(point)]);
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn steps_at(&self, point: Point) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut progress = self.progress();
        if let [Stage::Choose(..), ..] = progress.stages {
            steps.push(Step::Choice(Choice::taking(self.to_move)));
            progress.advance(steps[0]);
        }
        steps.push(match progress.stages {
            [Stage::Offer, ..] => Step::Choice(Choice::Offer(point)),
            _ => Step::Stone(point),
        });
        steps
    }

    pub(crate) fn ahead(&self) -> Ahead {
        let Progress { stages, offers_left, .. } = self.progress();
        let mut ahead = Ahead { swaps: 0, offers: None, may_refuse: false };
        for stage in stages {
            ahead.swaps += usize::from(matches!(stage, Stage::Choose(..)));
            match *stage {
                Stage::Choose(_, Some((Choice::Declare(count), _))) => {
                    (ahead.offers, ahead.may_refuse) = (Some(count..=count), true);
                }
                Stage::Declare(_, most) => {
                    ahead.offers = Some(1..=most.min(most_offers(self.size())))
                }
                Stage::Offer => ahead.offers = offers_left.map(|n| n..=n).or(ahead.offers),
                _ => {}
            }
        }
        ahead
    }

    /// Whether the opening rule allows `step`, whose point is known to be free.
    pub(super) fn check_opening(&self, step: Step) -> Result<(), IllegalMove> {
        let Some(turn) = self.opening_turn() else {
            return match step {
                Step::Choice(_) => Err(IllegalMove::NotOffered),
                Step::Pass
                    if self.opening_rule.is_some_and(|rule| self.stones < rule.first_pass()) =>
                {
                    Err(IllegalMove::EarlyPass)
                }
                _ => Ok(()),
            };
        };
        let allow = |is_allowed: bool, cause| is_allowed.then_some(()).ok_or(cause);
        match (turn.task, step) {
            (_, Step::Pass) => Err(IllegalMove::EarlyPass),
            (Task::Place(zone), Step::Stone(point)) => {
                allow(zone.contains(self.size(), point), IllegalMove::OutOfZone(zone))
            }
            (Task::Keep, Step::Stone(point)) => {
                allow(self.offers().contains(&point), IllegalMove::NotAnOffer)
            }
            (_, Step::Stone(_)) => Err(IllegalMove::ChoiceDue),
            (Task::Offer { .. }, Step::Choice(Choice::Offer(point))) => {
                let figure = self.board.figures_of_moves();
                let own = figure(point);
                match self.offers().into_iter().find(|&offer| figure(offer) == own) {
                    Some(offer) if offer == point => Err(IllegalMove::OfferedTwice),
                    Some(offer) => Err(IllegalMove::MirrorsOffer(offer)),
                    None => Ok(()),
                }
            }
            (Task::Declare { most }, Step::Choice(Choice::Declare(count))) => {
                allow((1..=most).contains(&count), IllegalMove::NumberOutOfRange { most })
            }
            (_, Step::Choice(choice)) => allow(turn.allows(choice), IllegalMove::NotOffered),
        }
    }
}
