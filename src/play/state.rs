//! A game, who plays it, and the moves that were taken back.

use super::Lineup;
use super::swap2::{Choice, Step, Swap2, Turn};
use crate::board::{Color, Point, Size};
use crate::record::{Record, Verdict};
use crate::rules::{Game, IllegalMove, Rule, Setup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    record: Record,
    pub lineup: Lineup,
    swap2: Option<Swap2>,
    /// The next to be played again is last.
    undone: Vec<Step>,
}

impl State {
    pub fn new(record: Record, lineup: Lineup) -> Self {
        let mut state = Self { record, lineup, swap2: None, undone: Vec::new() };
        state.end_if_stuck();
        state
    }

    /// A game on an empty board. In Swap2, the player in black's seat opens.
    pub fn fresh(rule: Rule, size: Size, lineup: Lineup, swap2: bool) -> Self {
        let state = Self::new(Record::new(Game::new(rule, size)), lineup);
        Self { swap2: swap2.then(Swap2::default), ..state }
    }

    /// The same game as one of Swap2, if it can have come by these choices.
    pub fn with_swap2(self, swap2: Swap2) -> Option<Self> {
        swap2.fits(self.game().moves().len()).then_some(Self { swap2: Some(swap2), ..self })
    }

    /// A new game on the same terms.
    pub fn again(&self) -> Self {
        let mut lineup = self.lineup.clone();
        if self.swap2().is_some_and(Swap2::has_swapped) {
            lineup.players.reverse();
        }
        Self::fresh(self.game().rule(), self.game().board().size(), lineup, self.swap2.is_some())
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn is_over(&self) -> bool {
        self.record.result().is_some()
    }

    pub fn swap2(&self) -> Option<&Swap2> {
        self.swap2.as_ref()
    }

    /// The turn of Swap2, until the colours are settled.
    pub fn opening_turn(&self) -> Option<Turn> {
        self.swap2.as_ref()?.turn(self.game().moves().len())
    }

    /// Whose turn it is. In Swap2, that need not be the colour of the next stone.
    pub fn seat(&self) -> Color {
        self.opening_turn().map_or(self.game().to_move(), |turn| turn.seat)
    }

    pub fn is_humans_turn(&self) -> bool {
        self.lineup.is_human(self.seat())
    }

    /// Where a choice is due, a move takes white. An illegal move changes nothing.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.game().clone().play(point)?;
        self.choose(Choice::White);
        self.record.game.play(point)?;
        self.follow(Step::Stone(point));
        self.end_if_stuck();
        Ok(())
    }

    /// Makes a choice of Swap2 if it is on offer, and returns whether it was.
    pub fn choose(&mut self, choice: Choice) -> bool {
        let turn = self.opening_turn().filter(|turn| turn.offers(choice) && !self.is_over());
        let (Some(turn), Some(swap2)) = (turn, &mut self.swap2) else { return false };
        swap2.push(choice);
        if turn.swaps(choice) {
            self.lineup.players.reverse();
        }
        self.follow(Step::Choice(choice));
        true
    }

    fn follow(&mut self, step: Step) {
        if self.undone.pop() != Some(step) {
            self.undone.clear();
        }
    }

    /// In renju, every empty point may be forbidden.
    fn end_if_stuck(&mut self) {
        if !self.is_over() && Setup::from(self.game()).legal_points().next().is_none() {
            self.concede(self.game().to_move(), "has no legal move");
        }
    }

    /// Ends the game with a loss for `loser`, who did `what`.
    pub fn concede(&mut self, loser: Color, what: &str) {
        let reason = format!("{loser} {what}");
        self.record.verdict = Some(Verdict { winner: Some(!loser), reason });
    }

    /// Takes back a resignation, or else the last step of a person and the answer to it. Returns
    /// the steps taken back, or `None` if there is nothing to take back.
    pub fn undo(&mut self) -> Option<Vec<Step>> {
        let can_move = Setup::from(self.game()).legal_points().next().is_some();
        if can_move && self.record.verdict.take().is_some() {
            return Some(Vec::new());
        }
        let mut earlier = self.clone();
        earlier.step_back()?;
        while !earlier.is_stop() {
            earlier.step_back()?;
        }
        let taken = earlier.undone[self.undone.len()..].iter().rev().copied().collect();
        earlier.record.times.truncate(earlier.game().moves().len());
        earlier.record.verdict = None;
        *self = earlier;
        Some(taken)
    }

    fn step_back(&mut self) -> Option<()> {
        let stones = self.game().moves().len();
        let step = match self.swap2.as_mut().and_then(|swap2| swap2.pop(stones)) {
            Some(choice) => {
                if self.opening_turn()?.swaps(choice) {
                    self.lineup.players.reverse();
                }
                Step::Choice(choice)
            }
            None => Step::Stone(self.record.game.undo()?),
        };
        self.undone.push(step);
        Some(())
    }

    /// Plays again what one [`Self::undo`] took back, and returns it.
    pub fn redo(&mut self) -> Vec<Step> {
        let mut played = Vec::new();
        while let Some(&step) = self.undone.last()
            && match step {
                Step::Stone(point) => self.play(point).is_ok(),
                Step::Choice(choice) => self.choose(choice),
            }
        {
            played.push(step);
            if self.is_stop() {
                break;
            }
        }
        played
    }

    /// Whether undo and redo stop here. At a program's turn, it would only move again.
    fn is_stop(&self) -> bool {
        self.is_humans_turn() || !self.lineup.has_human()
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::notation::{parse_game, parse_points};
    use crate::play::Player::{self, Engine, Human};

    pub fn state(rule: Rule, size: &str, moves: &str, players: [Player; 2]) -> State {
        let game = parse_game(rule, size.parse().unwrap(), moves).unwrap();
        State::new(Record::new(game), Lineup { players, ..Lineup::default() })
    }

    fn points(moves: &str) -> Vec<Step> {
        parse_points(moves).unwrap().into_iter().map(Step::Stone).collect()
    }

    #[test]
    fn undo_and_redo_stop_at_a_persons_turn() {
        let mut state = state(Rule::Freestyle, "15", "h8 i9 h9 h7", [Engine, Human]);
        assert_eq!(state.undo(), Some(points("h7")));
        assert_eq!(state.undo(), Some(points("i9 h9")));
        assert_eq!(state.undo(), None);
        assert_eq!([(); 3].map(|()| state.redo()), [points("i9 h9"), points("h7"), points("")]);
    }

    #[test]
    fn a_different_move_forgets_what_was_undone() {
        for players in [[Human, Human], [Engine, Engine]] {
            let mut state = state(Rule::Freestyle, "15", "h8 i9 h9", players);
            assert_eq!([state.undo(), state.undo()], [Some(points("h9")), Some(points("i9"))]);
            state.play("a1".parse().unwrap()).unwrap();
            assert_eq!(state.redo(), []);
        }
    }

    #[test]
    fn black_loses_when_only_forbidden_points_are_left() {
        // The one empty point, c1, would make an overline.
        let moves = "a1 a2 b1 b2 d1 e2 e1 f2 f1 g2 c2 c3 d2 d3 a3 a4 b3 b4 e3 e4 f3 f4 g3 g4 \
                     c4 c5 d4 d5 a5 f5 b5 g1 e5 g5";
        let mut state = state(Rule::Renju, "7x5", moves, [Human, Human]);
        assert_eq!(state.record().result(), Some(Some(Color::White)));
        assert_eq!(state.undo(), Some(points("g5")));
        assert!(!state.is_over());
    }
}
