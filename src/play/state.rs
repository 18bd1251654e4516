//! A game, who plays it, and the moves that were taken back.

use super::Lineup;
use crate::board::{Color, Point};
use crate::record::{Record, Verdict};
use crate::rules::{Game, IllegalMove, Setup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    record: Record,
    pub lineup: Lineup,
    /// The next to be played again is last.
    undone: Vec<Point>,
}

impl State {
    pub fn new(record: Record, lineup: Lineup) -> Self {
        let mut state = Self { record, lineup, undone: Vec::new() };
        state.end_if_stuck();
        state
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

    pub fn is_humans_turn(&self) -> bool {
        self.lineup.is_human(self.game().to_move())
    }

    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.record.game.play(point)?;
        if self.undone.pop() != Some(point) {
            self.undone.clear();
        }
        self.end_if_stuck();
        Ok(())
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

    /// Takes back a resignation, or else the last move of a person and the answer to it. Returns
    /// the moves taken back, or `None` if there is nothing to take back.
    pub fn undo(&mut self) -> Option<Vec<Point>> {
        let can_move = Setup::from(self.game()).legal_points().next().is_some();
        if can_move && self.record.verdict.take().is_some() {
            return Some(Vec::new());
        }
        let moves = self.game().moves();
        let kept = (0..moves.len()).rfind(|&stones| self.stops_after(stones))?;
        let taken = moves[kept..].to_vec();
        self.undone.extend(taken.iter().filter_map(|_| self.record.game.undo()));
        self.record.times.truncate(kept);
        self.record.verdict = None;
        Some(taken)
    }

    /// Plays again what one [`Self::undo`] took back, and returns it.
    pub fn redo(&mut self) -> Vec<Point> {
        let mut played = Vec::new();
        while let Some(&point) = self.undone.last()
            && self.play(point).is_ok()
        {
            played.push(point);
            if self.stops_after(self.game().moves().len()) {
                break;
            }
        }
        played
    }

    /// Whether undo and redo stop here. At a program's turn, it would only move again.
    fn stops_after(&self, stones: usize) -> bool {
        self.lineup.is_human(Color::after(stones)) || !self.lineup.has_human()
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::notation::{parse_game, parse_points};
    use crate::play::Player::{self, Engine, Human};
    use crate::rules::Rule;

    pub fn state(rule: Rule, size: &str, moves: &str, players: [Player; 2]) -> State {
        let game = parse_game(rule, size.parse().unwrap(), moves).unwrap();
        State::new(Record::new(game), Lineup { players, ..Lineup::default() })
    }

    fn points(moves: &str) -> Vec<Point> {
        parse_points(moves).unwrap()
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
            state.play(points("a1")[0]).unwrap();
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
