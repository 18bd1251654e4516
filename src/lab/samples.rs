//! Recorded games to the labelled positions that the fit and the trainer learn from.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use rand::prelude::*;
use rayon::prelude::*;

use super::games::{self, Recorded, Turn};
use super::outlook::is_contested;
use crate::board::{Color, Point};
use crate::eval::feature::Stance;
use crate::eval::{Linear, Network, Score, Weights};
use crate::game::Position;
use crate::kernels::Kernels;
use crate::position::{FastPosition, MAX_PLY, Variant, with_variant};
use crate::rules::Setup;
use crate::threats::{Pressure, Replies, Vcf, instant_win, replies};

/// One game in this many is held out.
const HOLD_OUT: u32 = 20;
/// A game unravels into so many strands. The number is odd, so that each has both sides' turns.
const STRANDS: usize = 7;

/// What a position should teach.
pub struct Labelled {
    pub win_chance: f32,
    pub stance: Stance,
    /// The moves worth trying, the best first. Empty if there is no choice.
    pub moves: Vec<Point>,
    /// Whether the game is in the balance, so that the best move was chosen with care.
    pub is_contested: bool,
}

/// A position in the form that one learner wants.
pub trait Sample: Send {
    /// It may try moves, and leaves `position` as it was.
    fn new<V: Variant>(
        position: &mut FastPosition<V>,
        tools: (&mut Linear, &mut Vcf),
        labelled: &Labelled,
    ) -> Self;
}

pub fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Games take a few bytes a position, and samples a thousand or so. So a learner keeps the games,
/// and replays some at a time.
pub struct Corpus {
    /// Both are shuffled, so that their first games stand for all.
    pub training: Vec<Recorded>,
    pub held_out: Vec<Recorded>,
}

impl Corpus {
    pub fn read(files: &[PathBuf]) -> anyhow::Result<Self> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for path in files {
            for game in games::read_for_training(path)? {
                if game.number % HOLD_OUT == 0 { &mut held_out } else { &mut training }.push(game);
            }
        }
        let (positions, others) = (turns(&training), turns(&held_out));
        ensure!(positions > 0 && others > 0, "too few games to learn from");
        say!("{positions} searched positions, and {others} held out");
        for games in [&mut training, &mut held_out] {
            games.shuffle(&mut StdRng::seed_from_u64(0));
        }
        Ok(Self { training, held_out })
    }
}

pub fn turns(games: &[Recorded]) -> usize {
    games.iter().map(|game| game.turns.len()).sum()
}

/// The first of `games`, until they have so many `turns`.
pub fn first<'a>(games: impl IntoIterator<Item = &'a Recorded>, turns: usize) -> Vec<&'a Recorded> {
    let mut taken = 0;
    let has_room = |game: &&Recorded| {
        taken += game.turns.len();
        taken - game.turns.len() < turns
    };
    games.into_iter().take_while(has_room).collect()
}

/// Some turns of a game: the `first`, and each one `step` after another.
#[derive(Clone, Copy)]
pub struct Strand<'a> {
    game: &'a Recorded,
    first: usize,
    step: usize,
}

impl Strand<'_> {
    fn has(self, turn: usize) -> bool {
        turn % self.step == self.first
    }
}

/// The part with this `index`, among parts of `games` that are each as long as `share` games.
/// Neighbouring positions say much the same, so it has a few each of as many games as it can.
pub fn part<'a>(games: &[&'a Recorded], share: usize, index: usize) -> Vec<Strand<'a>> {
    let of_all = |first| games.iter().map(move |&game| Strand { game, first, step: STRANDS });
    (0..STRANDS).flat_map(of_all).skip(index * share * STRANDS).take(share * STRANDS).collect()
}

/// The positions of `games`, with the linear weights of `network`. `foresight` is how much of a label
/// comes from the next position's label, and so in the end from the result, not from its own score.
pub fn replay<S: Sample>(games: &[&Recorded], network: &Network, foresight: f32) -> Vec<S> {
    let whole = Vec::from_iter(games.iter().map(|game| Strand { game, first: 0, step: 1 }));
    replay_strands(&whole, network, foresight)
}

/// As [`replay`], but only the positions of `strands`.
pub fn replay_strands<S: Sample>(strands: &[Strand], network: &Network, foresight: f32) -> Vec<S> {
    let of_strand = |vcf: &mut Vcf, &strand: &Strand| {
        let weights = network.weights(strand.game.rule);
        with_variant!(strand.game.rule, V => from_strand::<V, S>(strand, &weights, foresight, vcf))
    };
    strands.par_iter().map_init(Vcf::default, of_strand).flatten_iter().collect()
}

/// The positions of `strand` that the search would evaluate.
fn from_strand<V: Variant, S: Sample>(
    strand: Strand,
    weights: &Arc<Weights>,
    foresight: f32,
    vcf: &mut Vcf,
) -> Vec<S> {
    let game = strand.game;
    let (mut board, mut samples) = (Position::empty(game.rule, game.size), Vec::new());
    if game.opening.iter().any(|&point| board.play(point).is_err()) {
        return samples;
    }
    let turns = Vec::from_iter(game.turns.iter().zip(labels(game, foresight)).enumerate());
    for stretch in turns.chunks(MAX_PLY) {
        let position = &mut FastPosition::<V>::new(&Setup::from(&board), Kernels::detect());
        let linear = &mut Linear::new(Arc::clone(weights), position);
        for &(index, (turn, win_chance)) in stretch {
            if strand.has(index)
                && let Some(replies) = replies_if_evaluated(position, vcf)
            {
                let labelled = Labelled {
                    win_chance,
                    stance: Stance::new(position, replies.pressure),
                    moves: choices(position, &replies, turn),
                    is_contested: is_contested(board.move_count(), &game.turns[..=index]),
                };
                samples.push(S::new(position, (linear, vcf), &labelled));
            }
            if board.play(turn.played).is_err() {
                return samples;
            }
            position.make(turn.played);
        }
    }
    samples
}

/// The mover's winning chance at each turn.
fn labels(game: &Recorded, foresight: f32) -> Vec<f32> {
    let after_last = Color::after(game.opening.len() + game.turns.len());
    let mut next = game.winner.map_or(0.5, |winner| f32::from(winner == after_last));
    let mut labels = vec![0.0; game.turns.len()];
    for (label, turn) in labels.iter_mut().zip(&game.turns).rev() {
        let searched = logistic(turn.score.points() as f32 / Score::PER_LOGIT as f32);
        // What follows a deliberate mistake says nothing about the position before it.
        let trust =
            if turn.played == turn.best && !turn.score.is_proof() { foresight } else { 0.0 };
        *label = searched + trust * (1.0 - next - searched);
        next = *label;
    }
    labels
}

/// The moves worth trying, unless threats decide the position and the search asks for no value.
pub fn replies_if_evaluated<V: Variant>(
    position: &mut FastPosition<V>,
    vcf: &mut Vcf,
) -> Option<Replies> {
    if instant_win(position).is_some() {
        return None;
    }
    let replies = replies(position, vcf);
    (replies.pressure != Pressure::Four && vcf.quick(position).is_none()).then_some(replies)
}

/// What [`Labelled::moves`] holds.
fn choices<V: Variant>(
    position: &mut FastPosition<V>,
    replies: &Replies,
    &Turn { best, score, .. }: &Turn,
) -> Vec<Point> {
    // A lost side's moves only put off the end.
    if score.is_loss() || !replies.points.contains(best) {
        return Vec::new();
    }
    let us = position.to_move();
    let others = replies.points.iter().filter(|&p| p != best && !position.is_foul(p, us));
    let moves = Vec::from_iter([best].into_iter().chain(others));
    if moves.len() > 1 { moves } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::notation::parse_points;
    use crate::rules::Rule;

    /// A position's key, and its label in thousandths.
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Seen(u64, u32);

    impl Sample for Seen {
        fn new<V: Variant>(
            position: &mut FastPosition<V>,
            _: (&mut Linear, &mut Vcf),
            labelled: &Labelled,
        ) -> Self {
            Self(position.key(), (1000.0 * labelled.win_chance) as u32)
        }
    }

    /// A game in which nothing is ever threatened.
    fn quiet_game(opening: &str) -> Recorded {
        let moves = parse_points("a1 c2 e3 g4 i5 k6 m7 o8 b9 d10").unwrap();
        let turn = |(best, points)| Turn { best, score: Score::estimate(points), played: best };
        Recorded {
            number: 0,
            rule: Rule::Freestyle,
            size: Size::USUAL,
            winner: None,
            opening: parse_points(opening).unwrap(),
            turns: moves.into_iter().zip((0..).step_by(30)).map(turn).collect(),
        }
    }

    #[test]
    fn each_part_draws_on_every_game_and_together_they_hold_each_position_once() {
        let games = ["a15", "c15", "e15", "g15", "i15"].map(quiet_game);
        let (games, network) = (Vec::from_iter(&games), Network::embedded());
        let parts = [0, 1, 2].map(|index| part(&games, 2, index));
        for part in &parts {
            assert!(games.iter().all(|&game| part.iter().any(|strand| strand.game == game)));
        }
        let mut in_parts: Vec<Seen> = replay_strands(&parts.concat(), &network, 0.5);
        let mut whole: Vec<Seen> = replay(&games, &network, 0.5);
        in_parts.sort();
        whole.sort();
        assert_eq!((whole.len(), &whole), (50, &in_parts));
    }

    #[test]
    fn the_result_reaches_back_to_the_last_deliberate_mistake() {
        let best = Point::at(0, 0);
        let turn = |played| Turn { best, score: Score::DRAW, played };
        let game = Recorded {
            number: 0,
            rule: Rule::Freestyle,
            size: Size::USUAL,
            winner: Some(Color::Black),
            opening: Vec::new(),
            turns: vec![turn(Point::at(1, 1)), turn(best), turn(best)],
        };
        assert_eq!(labels(&game, 0.5), [0.5, 0.375, 0.75]);
    }
}
