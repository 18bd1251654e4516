//! Ties the embeddings together. Few combinations are common, so a row changes by a sum of terms
//! that it shares with similar rows, plus a remainder of its own.

use super::example::Example;
use crate::eval::network::layout::ROWS;
use crate::hash::HashMap;
use crate::position::{Combination, Shape};

/// The flag is for terms that only renju's black has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    Line(bool, u8),
    Pair(bool, [u8; 2]),
    Remainder(bool, usize),
}

impl Term {
    /// A rare term stays on the board for much of one game, and would learn that game's result. So
    /// the rarer kinds take smaller steps, and fade at every step by this many times its rate.
    fn pace_and_fading(self) -> (f32, f32) {
        match self {
            Self::Line(..) => (1.0, 0.0),
            Self::Pair(..) => (1.0, 0.05),
            Self::Remainder(..) => (0.25, 0.2),
        }
    }
}

pub struct Ties {
    pub terms_of_row: Vec<Vec<usize>>,
    /// For each term, the size of its steps. One that occurs many times in a position takes small ones.
    pub paces: Vec<f32>,
    /// For each term, the share of its value lanes that a step of size one takes away, whether it
    /// occurs or not.
    pub fadings: Vec<f32>,
    /// For each term, whether it stands for a single shape under every rule.
    pub is_basic: Vec<bool>,
}

impl Ties {
    /// `examples` show how common each term is.
    pub fn new(examples: &[Example]) -> Self {
        let (mut numbers, mut all) = (HashMap::default(), Vec::new());
        let mut terms_of_row = vec![Vec::new(); ROWS];
        for (index, shapes) in Combination::all_shapes().enumerate() {
            for (row, restricted) in [(index, false), (index + Combination::TABLE, true)] {
                let own = terms(true, index, shapes).into_iter().filter(|_| restricted);
                for term in terms(false, index, shapes).into_iter().chain(own) {
                    terms_of_row[row].push(*numbers.entry(term).or_insert_with(|| {
                        all.push(term);
                        all.len() - 1
                    }));
                }
            }
        }
        let sample = examples.iter().step_by(examples.len().div_ceil(20_000));
        let (mut of_rows, mut of_terms) = (vec![0_u32; ROWS], vec![0.0_f32; all.len()]);
        for example in sample.clone() {
            example.scene.rows().for_each(|row| of_rows[row] += 1);
        }
        for (terms, &count) in terms_of_row.iter().zip(&of_rows) {
            terms.iter().for_each(|&term| of_terms[term] += count as f32 / sample.len() as f32);
        }
        let (paces, fadings) = (all.iter().map(|term| term.pace_and_fading()).zip(of_terms))
            .map(|((pace, fading), count)| (pace * (1.0 + count / 4.0).powf(-0.5), fading))
            .collect();
        let is_basic = all.iter().map(|term| matches!(term, Term::Line(false, _))).collect();
        Self { terms_of_row, paces, fadings, is_basic }
    }
}

/// An open one is what an empty board has everywhere, so it adds nothing.
fn terms(restricted: bool, index: usize, shapes: [Shape; 4]) -> Vec<Term> {
    let shapes: Vec<u8> =
        shapes.into_iter().filter(|&shape| shape != Shape::OpenOne).map(|s| s as u8).collect();
    let mut terms =
        Vec::from_iter((!shapes.is_empty()).then_some(Term::Remainder(restricted, index)));
    for (at, &shape) in shapes.iter().enumerate() {
        terms.push(Term::Line(restricted, shape));
        terms.extend(shapes[..at].iter().map(|&other| Term::Pair(restricted, [other, shape])));
    }
    terms
}
