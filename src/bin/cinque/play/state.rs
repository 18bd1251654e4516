//! A game, who plays it, the moves that were taken back, and the lines that were left.

use cinque::record::{Node, Record, Transcript, Verdict};
use cinque::{Color, IllegalMove, OpeningRule, Position, Rule, Size, Step, Turn};

use super::{Lineup, Player};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    record: Transcript,
    pub lineup: Lineup,
    /// The next to be played again is last.
    undone: Vec<Step>,
    /// The lines that were left for others, each from the start. The latest is last.
    pub branches: Vec<Vec<Step>>,
    /// The game is no fair test of its players, so it stays out of the score.
    pub is_study: bool,
}

impl State {
    pub fn new(record: Transcript, lineup: Lineup) -> Self {
        let mut state =
            Self { record, lineup, undone: Vec::new(), branches: Vec::new(), is_study: false };
        state.end_if_stuck();
        state
    }

    /// A game that was begun elsewhere.
    pub fn studying(record: Transcript, lineup: Lineup) -> Self {
        Self { is_study: true, ..Self::new(record, lineup) }
    }

    /// A game on an empty board. Under an opening rule, the player in black's seat opens.
    pub fn fresh(rule: Rule, size: Size, lineup: Lineup, opening: Option<OpeningRule>) -> Self {
        let game = match opening {
            Some(opening) => Position::opened_by(opening, rule, size),
            None => Position::empty(rule, size),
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
        Self::fresh(game.rule(), game.size(), lineup, game.opening_rule())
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

    /// Whether the board is as a new game finds it.
    pub fn is_blank(&self) -> bool {
        self.game().steps().is_empty() && self.game().is_plain()
    }

    /// Whether there is anything to lose.
    pub fn is_begun(&self) -> bool {
        !self.is_blank() || self.has_undone()
    }

    /// Changes who plays, or how well.
    pub fn set_lineup(&mut self, lineup: Lineup) {
        let is_same = (&lineup.players, lineup.level) == (&self.lineup.players, self.lineup.level);
        self.is_study |= !is_same && self.last_move_number() > 2;
        self.lineup = lineup;
    }

    /// The colour of the person, in a game that counts towards their score against the engine.
    pub fn challenger(&self) -> Option<Color> {
        let faces_engine = |&color: &Color| self.lineup.players[!color] == Player::Engine;
        let person = Color::BOTH.into_iter().find(|&color| self.lineup.is_human(color));
        person.filter(faces_engine).filter(|_| !self.is_study)
    }

    /// What the opening rule asks for, until the opening is over.
    pub fn opening_turn(&self) -> Option<Turn> {
        self.game().opening_turn()
    }

    /// Whose turn it is. In an opening, that need not be the colour of the next stone.
    pub fn seat(&self) -> Color {
        self.game().seat()
    }

    pub fn is_humans_turn(&self) -> bool {
        self.lineup.is_human(self.seat())
    }

    /// A stone stands for whatever pointing at it means. An illegal step changes nothing.
    pub fn take(&mut self, step: Step) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        let mut game = self.game().clone();
        self.spelt_out(step).into_iter().try_for_each(|step| game.take(step))?;
        let line = self.whole_line();
        self.set_game(game);
        self.rejoin(line);
        self.end_if_stuck();
        Ok(())
    }

    pub fn spelt_out(&self, step: Step) -> Vec<Step> {
        step.point().map_or(vec![step], |point| self.game().steps_at(point))
    }

    /// The players go with their colours.
    fn set_game(&mut self, game: Position) {
        if game.has_swapped() != self.game().has_swapped() {
            self.lineup.players.reverse();
        }
        self.record.game = game;
    }

    /// After a change from the `old` line: its rest can be redone, or else it is now a branch.
    fn rejoin(&mut self, old: Vec<Step>) {
        let steps = self.record.game.steps();
        if let Some(rest) = old.strip_prefix(steps) {
            return self.set_undone(rest);
        }
        self.undone.clear();
        // The new line may be one that was left earlier.
        let joined = self.branches.iter().rposition(|branch| branch.starts_with(steps));
        let rest = joined.map(|index| self.branches.remove(index).split_off(steps.len()));
        self.set_undone(&rest.unwrap_or_default());
        self.leave(old, self.branches.len());
    }

    /// Keeps a `line` at this `place` among the branches, unless another line holds all of it.
    fn leave(&mut self, line: Vec<Step>, place: usize) {
        if !self.branches.iter().chain([&self.whole_line()]).any(|it| it.starts_with(&line)) {
            self.branches.insert(place, line);
        }
    }

    pub fn has_undone(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Has `steps` be what redo plays.
    pub fn set_undone(&mut self, steps: &[Step]) {
        self.undone = steps.iter().rev().copied().collect();
    }

    /// Whether a program is to move where there is a move to redo.
    pub fn awaits_redo(&self) -> bool {
        self.has_undone() && !self.is_humans_turn()
    }

    /// The steps that were played, and then those that were undone.
    pub fn whole_line(&self) -> Vec<Step> {
        self.game().steps().iter().chain(self.undone.iter().rev()).copied().collect()
    }

    /// The stones and passes, in order.
    pub fn moves(&self) -> Vec<Step> {
        self.game().steps().iter().copied().filter(is_move).collect()
    }

    pub fn move_number(&self) -> usize {
        self.moves().len()
    }

    pub fn last_move_number(&self) -> usize {
        self.whole_line().into_iter().filter(is_move).count()
    }

    /// The game with its players' names, and every other line as a variation.
    pub fn with_branches(&self) -> Record {
        let players = Color::BOTH.map(|color| self.lineup.recorded_name(color));
        let mut record = Transcript { players, ..self.record.clone() }.record();
        let (tree, start) = (&mut record.tree, self.game().start());
        let end = tree.end();
        for line in self.branches.iter().chain([&self.whole_line()]) {
            let (mut node, mut game) = (Node::ROOT, start.clone());
            for &step in line {
                // A line that goes on from the game's end must not pass for the game.
                if node == end && tree.first_child(end).is_none() {
                    tree.add_empty(end);
                }
                let is_known = |&child: &Node| tree.step(child).is_some_and(|it| it.1 == step);
                let known = tree.children(node).find(is_known);
                node = known.unwrap_or_else(|| tree.add(node, game.to_move(), step));
                game.take(step).expect("the line was played");
            }
        }
        record
    }

    /// In renju, every empty point may be forbidden.
    fn is_stuck(&self) -> bool {
        self.opening_turn().is_none() && self.game().legal_moves().is_empty()
    }

    fn end_if_stuck(&mut self) {
        if !self.is_over() && self.is_stuck() {
            let loser = self.game().to_move();
            self.end(Some(!loser), format!("{loser} has no legal move"));
        }
    }

    /// Ends the game off the board. With no `winner`, it is drawn.
    pub fn end(&mut self, winner: Option<Color>, reason: String) {
        self.record.verdict = Some(Verdict { winner, reason });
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
        *self = earlier;
        Some(taken)
    }

    fn step_back(&mut self) -> Option<()> {
        let mut game = self.game().clone();
        self.undone.push(game.take_back()?);
        self.record.times.truncate(game.move_count());
        (self.record.verdict, self.record.foul) = (None, None);
        self.set_game(game);
        Some(())
    }

    /// Undoes or redoes until `number` moves have been played, or as near as the line allows.
    /// Returns the steps between there and here.
    pub fn go_to(&mut self, number: usize) -> Vec<Step> {
        let (line, before) = (self.whole_line(), self.game().steps().len());
        let next = (0..line.len()).filter(|&at| is_move(&line[at])).nth(number);
        self.turn_to(&line, next.unwrap_or(line.len()));
        let after = self.game().steps().len();
        line[before.min(after)..before.max(after)].to_vec()
    }

    /// Makes a `line` that was played the present one, with all but `length` of its steps undone.
    /// The line that this leaves is the last that `back` comes to.
    pub fn turn_to(&mut self, line: &[Step], length: usize) {
        let old = self.whole_line();
        while !line[..length].starts_with(self.game().steps()) && self.step_back().is_some() {}
        let (mut game, shared) = (self.game().clone(), self.game().steps().len());
        if shared < length {
            line[shared..length].iter().for_each(|&it| game.take(it).expect("the line was played"));
            (self.record.verdict, self.record.foul) = (None, None);
            self.set_game(game);
            self.end_if_stuck();
        }
        self.set_undone(&line[length..]);
        self.branches.retain(|branch| !line.starts_with(branch));
        self.leave(old, 0);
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

fn is_move(step: &Step) -> bool {
    !matches!(step, Step::Choice(_))
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::play::Player::Engine;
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
        let mut state = state(Rule::Freestyle, "15", "h8 i9 h9 h7", [Engine, Player::HUMAN]);
        assert_eq!(state.undo(), Some(points("h7")));
        assert_eq!(state.undo(), Some(points("i9 h9")));
        assert_eq!(state.undo(), None);
        assert_eq!([(); 3].map(|()| state.redo()), [points("i9 h9"), points("h7"), points("")]);
    }

    #[test]
    fn a_different_move_makes_a_branch_of_what_was_undone() {
        for players in [[Player::HUMAN; 2], [Engine, Engine]] {
            let mut state = state(Rule::Freestyle, "15", "h8 i9 h9", players);
            assert_eq!([state.undo(), state.undo()], [Some(points("h9")), Some(points("i9"))]);
            state.take(points("a1")[0]).unwrap();
            assert_eq!(state.redo(), []);
            assert_eq!(state.branches, [points("h8 i9 h9")]);
            // Its own move leads back into it.
            state.undo();
            state.take(points("i9")[0]).unwrap();
            assert_eq!((state.redo(), state.branches), (points("h9"), vec![points("h8 a1")]));
        }
    }

    #[test]
    fn black_loses_when_only_forbidden_points_are_left() {
        // The one empty point, c1, would make an overline.
        let moves = "a1 a2 b1 b2 d1 e2 e1 f2 f1 g2 c2 c3 d2 d3 a3 a4 b3 b4 e3 e4 f3 f4 g3 g4 \
                     c4 c5 d4 d5 a5 f5 b5 g1 e5 g5";
        let mut state = state(Rule::Renju, "7x5", moves, [Player::HUMAN; 2]);
        assert_eq!(state.record().result(), Some(Some(Color::White)));
        assert_eq!(state.undo(), Some(points("g5")));
        assert!(!state.is_over());
    }
}
