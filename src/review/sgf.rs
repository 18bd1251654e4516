//! A review as SGF: a comment on each move, and the better lines as variations.

use super::Review;
use crate::board::{Color, Point};
use crate::error::Error;
use crate::game::Step;
use crate::notation::words::outlook;
use crate::record::{Format, Node, Note, Record, Tree};

impl Review {
    /// The game's record, with comments and variations added to any that it had.
    pub fn record(&self) -> Record {
        let (mut record, nodes) = self.transcript.in_context();
        let tree = &mut record.tree;
        tree.annotate(Node::ROOT, Note::Comment(&self.summary().join("\n")));
        // A refutation follows the game for as long as the moves played were the best.
        let mut is_refuting = false;
        for (index, (judgement, node)) in self.moves.iter().zip(nodes).enumerate() {
            let (Some((mover, _)), Some(before)) = (tree.step(node), tree.parent(node)) else {
                continue;
            };
            let is_bad = self.is_notable(index);
            let comment = match is_bad {
                true => format!("{}\n{}", self.label(index), self.comparison(index).join("\n")),
                false => outlook(&judgement.played, mover),
            };
            tree.annotate(node, Note::Comment(&comment));
            let is_marked = |note| matches!(note, Note::BadMove | Note::Property("BM", _));
            if is_bad && !tree.notes(node).any(is_marked) {
                tree.annotate(node, Note::BadMove);
            }
            if let Some(line) = judgement.better.as_ref().filter(|_| is_bad || is_refuting) {
                let comment = format!("Better: {}", outlook(line, mover));
                add_variation(tree, before, mover, &line.moves, &comment);
            }
            is_refuting = is_bad || is_refuting && judgement.better.is_none();
            // Play past the last move branches off before it, or it would pass for the game's own.
            if index + 1 == self.moves.len() && judgement.played.moves.len() > 1 {
                add_variation(tree, before, mover, &judgement.played.moves, "Best play from here");
            }
        }
        record
    }

    /// That [record](Self::record) as SGF.
    pub fn sgf(&self) -> Result<Vec<u8>, Error> {
        Format::Sgf.write(&self.record())
    }
}

fn add_variation(tree: &mut Tree, mut node: Node, mut mover: Color, line: &[Point], comment: &str) {
    for (index, &point) in line.iter().enumerate() {
        (node, mover) = (tree.add(node, mover, Step::Stone(point)), !mover);
        if index == 0 {
            tree.annotate(node, Note::Comment(comment));
        }
    }
}
