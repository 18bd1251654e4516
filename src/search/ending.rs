//! What is known of a won position without a search, and from that, the line to its five.

use super::Line;
use super::scouting::Scouting;
use super::searcher::Searcher;
use crate::board::{Point, PointSet};
use crate::position::{MAX_PLY, Threats, Variant};
use crate::prover::{Answer, Terms};
use crate::threats::{Win, four_blocks, instant_win, replies};

/// For a run of fours in the middle of a line.
const VCF_NODES: u64 = 1000;
/// For all the parts of a line whose proofs the tables have lost.
const MENDING_NODES: u64 = 50_000;

impl<V: Variant> Searcher<'_, V> {
    /// The shortest win of the side to move that is known, or is a run of fours found in `nodes`.
    pub fn known_win(&mut self, scouting: &Scouting, nodes: u64) -> Option<Win> {
        let fives = self.position.points_with(self.position.to_move(), Threats::FIVE);
        let five = fives.iter().next().map(|first| Win { first, plies: 1 });
        let unsearched = five.or_else(|| self.unsearched_win(nodes));
        let known = [self.table_win(), unsearched, scouting.scout.recall(&self.position).win()];
        let fits = |win: &Win| self.position.ply() + win.plies <= self.room;
        known.into_iter().flatten().filter(fits).min_by_key(|win| win.plies)
    }

    /// The wins that a node takes on trust, and so leaves no move for in the table. They must be
    /// found again however little time there is.
    fn unsearched_win(&mut self, nodes: u64) -> Option<Win> {
        let us = self.position.to_move();
        if self.faces_five() {
            return None;
        }
        if instant_win(&mut self.position) == Some(5) {
            let first = self.position.points_with(us, Threats::DOUBLE_THREE).iter().next()?;
            return Some(Win { first, plies: 5 });
        }
        self.vcf.thorough(&mut self.position, nodes)
    }

    /// The win that an earlier search proved from here.
    fn table_win(&self) -> Option<Win> {
        let entry = self.table.probe(self.position.key())?;
        let first = entry.best.filter(|&point| self.position.empty_points().contains(point))?;
        (entry.is_proof() && entry.score.is_win())
            .then_some(Win { first, plies: entry.score.plies()? })
    }

    /// The most plies in which an earlier search proved the side to move to lose.
    pub fn table_loss(&self) -> Option<usize> {
        let entry = self.table.probe(self.position.key())?;
        entry.score.plies().filter(|_| entry.is_proof() && entry.score.is_loss())
    }

    fn faces_five(&self) -> bool {
        self.position.threats(!self.position.to_move()).any_of(Threats::FIVE)
    }

    /// The most plies in which the side to move is known to lose by playing `point`.
    pub fn known_loss(&mut self, scouting: &Scouting, point: Point) -> Option<usize> {
        self.position.make(point);
        let win = self.known_win(scouting, 0).or_else(|| self.winning_block());
        self.position.undo();
        win.map(|win| win.plies + 1)
    }

    /// The table has no entry for a position that faces a four, but may for the one after the block.
    fn winning_block(&mut self) -> Option<Win> {
        if !self.faces_five() || self.position.ply() == MAX_PLY {
            return None;
        }
        self.legal(four_blocks(&self.position)).iter().find_map(|first| {
            self.position.make(first);
            let loss = self.table_loss();
            self.position.undo();
            Some(Win { first, plies: loss? + 1 })
        })
    }

    pub fn legal(&mut self, points: PointSet) -> PointSet {
        let us = self.position.to_move();
        points.iter().filter(|&point| !self.position.is_foul(point, us)).collect()
    }

    /// Where nothing helps, people block the threat all the same, or play as near to it as they may.
    pub fn token_defence(&mut self, among: PointSet) -> Option<Point> {
        let them = !self.position.to_move();
        let classes = [Threats::FIVE, Threats::OPEN_FOUR, Threats::FOURS | Threats::DOUBLE_THREE];
        let threats = classes.map(|class| self.position.points_with(them, class));
        let threat = threats.iter().find_map(|points| points.iter().next());
        let threat = threat.unwrap_or(self.position.size().center());
        self.legal(among).iter().min_by_key(|point| point.distance(threat))
    }

    /// Runs a `line` from the root on to the five, if it is proved.
    pub fn play_out(&mut self, scouting: &mut Scouting, line: &mut Line) {
        let Some(plies) = line.score.plies() else { return };
        let us = self.position.to_move();
        let winner = if line.score.is_win() { us } else { !us };
        let (mut setup, mut nodes) = (self.setup.clone(), MENDING_NODES);
        while self.position.ply() + 1 < MAX_PLY {
            let (ply, mover) = (self.position.ply(), self.position.to_move());
            if ply == line.moves.len() && mover == winner {
                let known = self.winning_moves(scouting);
                line.moves.extend(known.unwrap_or_else(|| {
                    let terms = Terms { plies: Some(plies.saturating_sub(ply)), firsts: None };
                    match self.prove(scouting, &setup, terms, &mut nodes) {
                        Answer::Win { line, .. } => line,
                        _ => Vec::new(),
                    }
                }));
            } else if ply == line.moves.len() {
                line.moves.extend(self.longest_defence(scouting));
            }
            let Some(&point) = line.moves.get(ply) else { break };
            if self.position.threat(point, mover).any_of(Threats::FIVE) {
                break;
            }
            self.position.make(point);
            setup = setup.after(point);
        }
        (0..self.position.ply()).for_each(|_| self.position.undo());
    }

    /// The winner's next move, and as many after it as are known.
    fn winning_moves(&mut self, scouting: &Scouting) -> Option<Vec<Point>> {
        let Some(win) = self.known_win(scouting, VCF_NODES).or_else(|| self.winning_block()) else {
            let blocks = self.faces_five().then(|| self.legal(four_blocks(&self.position)))?;
            return Some(Vec::from_iter(blocks.iter())).filter(|blocks| blocks.len() == 1);
        };
        match scouting.scout.recall(&self.position) {
            Answer::Win { plies, line } if plies == win.plies => Some(line),
            _ => Some(vec![win.first]),
        }
    }

    fn longest_defence(&mut self, scouting: &Scouting) -> Option<Point> {
        let replies = replies(&mut self.position, self.vcf).points;
        let replies = self.legal(replies);
        // A four whose loss is not on file still delays the end.
        let fours = self.position.points_with(self.position.to_move(), Threats::FOURS);
        let length = |&point: &Point| {
            self.known_loss(scouting, point).or(fours.contains(point).then_some(usize::MAX))
        };
        let longest = replies.iter().max_by_key(length);
        longest.or_else(|| self.token_defence(*self.position.empty_points()))
    }
}
