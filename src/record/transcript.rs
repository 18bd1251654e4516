//! A game as it was played: one line, checked against the rules.

use std::sync::Arc;
use std::time::Duration;

use super::{Node, Note, Record, Verdict};
use crate::board::{Color, Content, Point};
use crate::game::{Outcome, Position, Step};
use crate::rules::Foul;

/// A game without branches, and what is known about it besides its moves.
///
/// ```
/// use cinque::record::{Format, Transcript};
/// use cinque::{Position, Rule};
///
/// let mut game = Position::new(Rule::Renju, 15)?;
/// game.play_list("h8 h9 j10")?;
/// let played = Transcript { opening: 2, ..Transcript::new(game) };
/// assert!(Format::Sgf.write(&played.record())?.ends_with(b";B[hh];W[hg]OE[];B[jf])\n"));
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// The steps up to the end of the game.
    pub game: Position,
    /// Black's name and white's. An unknown name is empty.
    pub players: [String; 2],
    /// The time spent on each stone, from the first. It may be shorter than the game.
    pub times: Vec<Duration>,
    /// How the game ended, if the board does not show it.
    pub verdict: Option<Verdict>,
    /// The forbidden move that followed the game's moves, and so lost it.
    pub foul: Option<(Point, Foul)>,
    /// How many of the moves were given to the players as an opening.
    pub opening: usize,
    /// The number of moves that the record has after the end of the game.
    pub surplus: usize,
    /// Nobody named the rule.
    pub is_rule_guessed: bool,
    /// Nothing says who moves after the set-up, and its stones were not placed in turn.
    pub is_turn_guessed: bool,
    /// Where the game was taken from, if that was [kept](Record::into_transcript).
    pub source: Option<Source>,
}

/// A record, and the end of one of its lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The record, with its other lines and its notes.
    pub record: Arc<Record>,
    /// The line's last node.
    pub end: Node,
}

impl Transcript {
    /// A game of which nothing else is known.
    pub fn new(game: Position) -> Self {
        Self {
            game,
            players: Default::default(),
            times: Vec::new(),
            verdict: None,
            foul: None,
            opening: 0,
            surplus: 0,
            is_rule_guessed: false,
            is_turn_guessed: false,
            source: None,
        }
    }

    /// The game's stones, and then its foul.
    pub fn moves(&self) -> Vec<Point> {
        self.game.moves().into_iter().chain(self.foul.map(|foul| foul.0)).collect()
    }

    /// The winner of a finished game, on the board or off it; `Some(None)` is a draw.
    pub fn result(&self) -> Option<Option<Color>> {
        match self.game.outcome() {
            Some(Outcome::Win(color)) => Some(Some(color)),
            Some(Outcome::Draw) => Some(None),
            None if self.foul.is_some() => Some(Some(!self.game.to_move())),
            None => self.verdict.as_ref().map(|verdict| verdict.winner),
        }
    }

    /// A new record of this one line.
    pub fn record(&self) -> Record {
        let mut game = self.game.start();
        let mut record = Record::new(game.rule(), game.size());
        record.is_rule_guessed = self.is_rule_guessed;
        (record.opening_rule, record.stone_limit) = (game.opening_rule(), game.stone_limit());
        let Record { header, tree, .. } = &mut record;
        header.players.clone_from(&self.players);
        self.verdict.iter().for_each(|verdict| header.set_verdict(verdict));
        self.result().into_iter().for_each(|winner| header.set_winner(winner));

        if !game.is_plain() {
            for stone in Color::BOTH.map(Content::Stone) {
                let points = game.size().points().filter(|&it| game.board().get(it) == stone);
                points.for_each(|it| tree.annotate(Node::ROOT, Note::Place(stone, it.into())));
            }
            tree.annotate(Node::ROOT, Note::ToMove(game.to_move()));
        }
        let (mut node, mut stones) = (Node::ROOT, 0);
        let foul = self.foul.map(|foul| Step::Stone(foul.0));
        for step in self.game.steps().iter().copied().chain(foul) {
            node = tree.add(node, game.to_move(), step);
            // Only the foul is refused, and nothing follows it.
            let _ = game.take(step);
            if step.point().is_none() {
                continue;
            }
            let time = self.times.get(stones).map_or(0, Duration::as_millis);
            if time > 0 {
                tree.annotate(node, Note::Time(time.try_into().unwrap_or(u32::MAX)));
            }
            stones += 1;
            // Other programs know rejected fifth moves, though not the steps of an opening rule.
            let rejected =
                game.offers().into_iter().filter(|&at| stones == 5 && step != Step::Stone(at));
            rejected.for_each(|point| tree.annotate(node, Note::Rejected(point)));
            if stones == self.opening {
                tree.annotate(node, Note::OpeningEnd);
            }
        }
        record
    }

    /// The record that the game was taken from, or else a new one, and the node of each of its
    /// [moves](Self::moves): what a commentator needs in order to add to a file's own notes.
    pub fn in_context(&self) -> (Record, Vec<Node>) {
        let replayed = self.source.as_ref().and_then(|Source { record, end }| {
            let replay = record.replay(*end, record.rule).ok()?;
            // The fields are public, so the game may have changed since.
            let is_same =
                replay.transcript.game == self.game && replay.transcript.foul == self.foul;
            is_same.then(|| (Record::clone(record), replay.nodes))
        });
        replayed.unwrap_or_else(|| {
            let record = self.record();
            let tree = &record.tree;
            let is_stone = |&node: &Node| tree.step(node).is_some_and(|it| it.1.point().is_some());
            let nodes = tree.main_line(Node::ROOT).filter(is_stone).collect();
            (record, nodes)
        })
    }
}
