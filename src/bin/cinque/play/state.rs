//! A game, who plays it, and the moves that were taken back.

use cinque::record::{Transcript, Verdict};
use cinque::{Choice, Color, IllegalMove, OpeningRule, Position, Rule, Size, Step, Turn};

use super::Lineup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    record: Transcript,
    pub lineup: Lineup,
    /// The next to be played again is last.
    undone: Vec<Step>,
}

impl State {
    pub fn new(record: Transcript, lineup: Lineup) -> Self {
        let mut state = Self { record, lineup, undone: Vec::new() };
        state.end_if_stuck();
        state
    }

    /// A game on an empty board. In Swap2, the player in black's seat opens.
    pub fn fresh(rule: Rule, size: Size, lineup: Lineup, swap2: bool) -> Self {
        let game = match swap2 {
            true => Position::opened_by(OpeningRule::Swap2, rule, size),
            false => Position::empty(rule, size),
        };
        Self::new(Transcript::new(game), lineup)
    }

    /// A new game on the same terms.
    pub fn again(&self) -> Self {
        let mut lineup = self.lineup.clone();
        if self.game().has_swapped() {
            lineup.players.reverse();
        }
        let game = self.game();
        Self::fresh(game.rule(), game.size(), lineup, game.opening_rule().is_some())
    }

    pub fn game(&self) -> &Position {
        &self.record.game
    }

    pub fn record(&self) -> &Transcript {
        &self.record
    }

    pub fn is_over(&self) -> bool {
        self.record.result().is_some()
    }

    /// The turn of Swap2, until the colours are settled.
    pub fn opening_turn(&self) -> Option<Turn> {
        self.game().opening_turn()
    }

    /// Whose turn it is. In Swap2, that need not be the colour of the next stone.
    pub fn seat(&self) -> Color {
        self.game().seat()
    }

    pub fn is_humans_turn(&self) -> bool {
        self.lineup.is_human(self.seat())
    }

    /// Where a choice is due, a stone takes white. An illegal step changes nothing.
    pub fn take(&mut self, step: Step) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        let takes_white = self.game().check(step) == Err(IllegalMove::ChoiceDue);
        let steps = takes_white.then_some(Step::Choice(Choice::White)).into_iter().chain([step]);
        let mut game = self.game().clone();
        steps.clone().try_for_each(|step| game.take(step))?;
        self.set_game(game);
        steps.for_each(|step| self.follow(step));
        self.end_if_stuck();
        Ok(())
    }

    /// The players go with their colours.
    fn set_game(&mut self, game: Position) {
        if game.has_swapped() != self.game().has_swapped() {
            self.lineup.players.reverse();
        }
        self.record.game = game;
    }

    fn follow(&mut self, step: Step) {
        if self.undone.pop() != Some(step) {
            self.undone.clear();
        }
    }

    /// In renju, every empty point may be forbidden.
    fn is_stuck(&self) -> bool {
        self.opening_turn().is_none() && self.game().legal_moves().is_empty()
    }

    fn end_if_stuck(&mut self) {
        if !self.is_over() && self.is_stuck() {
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
        if !self.is_stuck() && self.record.verdict.take().is_some() {
            self.record.foul = None;
            return Some(Vec::new());
        }
        let mut earlier = self.clone();
        earlier.step_back()?;
        while !earlier.is_stop() {
            earlier.step_back()?;
        }
        let taken = earlier.undone[self.undone.len()..].iter().rev().copied().collect();
        earlier.record.times.truncate(earlier.game().move_count());
        (earlier.record.verdict, earlier.record.foul) = (None, None);
        *self = earlier;
        Some(taken)
    }

    fn step_back(&mut self) -> Option<()> {
        let mut game = self.game().clone();
        self.undone.push(game.take_back()?);
        self.set_game(game);
        Some(())
    }

    /// Plays again what one [`Self::undo`] took back, and returns it.
    pub fn redo(&mut self) -> Vec<Step> {
        let mut played = Vec::new();
        while let Some(&step) = self.undone.last()
            && self.take(step).is_ok()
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
    use crate::play::Player::{self, Engine, Human};
    use cinque::notation::{parse_game, parse_points};

    pub fn state(rule: Rule, size: &str, moves: &str, players: [Player; 2]) -> State {
        let game = parse_game(rule, size.parse().unwrap(), moves).unwrap();
        State::new(Transcript::new(game), Lineup { players, ..Lineup::default() })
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
            state.take(points("a1")[0]).unwrap();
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
