//! Measures the engine's play under an opening rule: against itself, and against itself with random
//! opening steps. `docs/openings.md` has the results.
//!
//!     cargo run --release --example opening_rules -- taraguchi-10 [GAMES] [NODES_A_TURN] [NODES_A_MOVE]

#![allow(clippy::print_stdout)]

use std::collections::HashSet;

use anyhow::{Context, Result};
use cinque::notation::NamedOpening;
use cinque::{Color, Engine, Limits, OpeningRule, Outcome, Position, Rule, Size, Step};
use rand::prelude::*;
use rayon::prelude::*;

/// Few games that last longer are ever decided.
const STONE_LIMIT: usize = 120;

struct Trial {
    opening: OpeningRule,
    nodes_a_turn: u64,
    nodes_a_move: u64,
}

impl Trial {
    /// The game as it stood after its opening, and the opener's score. Fails on an illegal step.
    fn play(&self, seed: u64, is_random: [bool; 2]) -> Result<(Position, f64)> {
        let rule = self.opening.usual_rule().unwrap_or(Rule::Standard);
        let mut game = Position::opened_by(self.opening, rule, Size::USUAL);
        game.set_stone_limit(Some(STONE_LIMIT));
        let mut random = StdRng::seed_from_u64(seed);
        let mut engines = [Engine::new(), Engine::new()];
        engines.iter_mut().for_each(|engine| engine.set_seed(random.random()));
        let mut opened = game.clone();
        while game.outcome().is_none() {
            let player = usize::from(!game.is_openers_turn());
            let engine = &mut engines[player];
            let mut steps = match game.opening_turn() {
                Some(_) if is_random[player] => {
                    let stones = game.legal_moves().into_iter().map(Step::Stone);
                    let choices = game.legal_choices().into_iter().map(Step::Choice);
                    Vec::from_iter(stones.chain(choices).choose(&mut random))
                }
                Some(_) => {
                    let limits = Limits::new().nodes(self.nodes_a_turn);
                    engine.open(&game, &limits, &mut ()).context("the engine has no step")?.0
                }
                None => {
                    let line = engine.search(&game, &Limits::new().nodes(self.nodes_a_move))?;
                    game.play(line.first())?;
                    continue;
                }
            }
            .into_iter();
            // Both players search the first move after the opening alike.
            while let (Some(_), Some(step)) = (game.opening_turn(), steps.next()) {
                game.take(step)?;
            }
            opened = game.clone();
        }
        let score = match game.outcome() {
            Some(Outcome::Win(color)) => f64::from((color == Color::Black) != game.has_swapped()),
            _ => 0.5,
        };
        Ok((opened, score))
    }
}

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let opening = words.next().context("name an opening rule")?.parse()?;
    let mut number = |usual: u64| words.next().map_or(Ok(usual), |word| word.parse());
    let games = number(200)?;
    let trial = Trial { opening, nodes_a_turn: number(40_000)?, nodes_a_move: number(2000)? };
    let play = |is_random: fn(u64) -> [bool; 2]| -> Result<Vec<(Position, f64)>> {
        (0..games).into_par_iter().map(|seed| trial.play(seed, is_random(seed))).collect()
    };
    let percent = |scores: Vec<f64>| 100.0 * scores.iter().sum::<f64>() / scores.len() as f64;

    let own = play(|_| [false; 2])?;
    let names: HashSet<_> = own.iter().filter_map(|it| NamedOpening::of(&it.0)).collect();
    let figures: HashSet<_> = own.iter().map(|it| figure(&it.0)).collect();
    println!(
        "{opening}: the opener scores {:.1}% from {} different openings, of {} names",
        percent(own.iter().map(|it| it.1).collect()),
        figures.len(),
        names.len()
    );
    let mixed = play(|seed| [seed % 2 == 1, seed % 2 == 0])?;
    let opening = percent(mixed.iter().step_by(2).map(|it| it.1).collect());
    let answering = percent(mixed.iter().skip(1).step_by(2).map(|it| 1.0 - it.1).collect());
    let both = (opening + answering) / 2.0;
    println!("against random steps: {both:.1}% ({opening:.1}% opening, {answering:.1}% answering)");
    Ok(())
}

/// The same for games that differ only by turning or mirroring the board.
fn figure(game: &Position) -> Option<Vec<Option<bool>>> {
    let image = |symmetry: cinque::Symmetry| {
        let stones = game.size().points().map(|point| game.stone(symmetry.apply(point)));
        stones.map(|stone| stone.map(|color| color == Color::Black)).collect()
    };
    cinque::Symmetry::all(game.size()).map(image).min()
}
