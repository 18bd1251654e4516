//! Ties the weights together. Few combinations are common, so each weight is trained as a sum of
//! terms that it shares with similar ones, plus a remainder of its own that decays faster.

use crate::eval::feature::{Feature, Initiative, Side, Stance, Tempo};
use crate::hash::HashMap;
use crate::position::{Combination, Shape, Threats};

/// `table` tells the value's and the policy's tables of combinations apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    Line { table: usize, shape: u8 },
    LinePair { table: usize, shapes: [u8; 2] },
    Class { table: usize, threat: u8 },
    ThreatPair { bits: [usize; 2] },
    Remainder { feature: usize },
}

pub struct Terms {
    /// For each feature, the terms that sum to its weight.
    of_feature: Vec<Vec<u32>>,
    pub is_remainder: Vec<bool>,
}

impl Terms {
    pub fn new() -> Self {
        let mut shared = vec![Vec::new(); Feature::COUNT];
        for (index, shapes) in Combination::all_shapes().enumerate() {
            for side in Side::BOTH {
                let value =
                    |index| Tempo::ALL.map(|tempo| Feature::Point(tempo, side, index)).to_vec();
                let policy =
                    |index| Stance::ALL.map(|stance| Feature::Move(stance, side, index)).to_vec();
                for (variations, firsts) in [(value(index), value(0)), (policy(index), policy(0))] {
                    // The tables of a family are variations on one, which is numbered past them all.
                    let mut common = of_combination(Feature::COUNT + firsts[0].index(), shapes);
                    let feature = Feature::COUNT + variations[0].index();
                    common.extend((index > 0).then_some(Term::Remainder { feature }));
                    for (feature, first) in variations.into_iter().zip(firsts) {
                        shared[feature.index()] =
                            [of_combination(first.index(), shapes), common.clone()].concat();
                    }
                }
            }
        }
        for held in 0..Initiative::COUNT {
            let bits = || (0..Initiative::BITS).filter(move |bit| held >> bit & 1 == 1);
            let pairs = bits().flat_map(|a| bits().filter(move |&b| a <= b).map(move |b| [a, b]));
            // The pair beyond the last bit is in every position: it is the worth of the move.
            shared[Feature::Initiative(Initiative(held)).index()] = pairs
                .chain([[Initiative::BITS; 2]])
                .map(|bits| Term::ThreatPair { bits })
                .collect();
        }

        let (mut numbers, mut is_remainder) = (HashMap::default(), Vec::new());
        let mut number = |term: Term| {
            *numbers.entry(term).or_insert_with(|| {
                is_remainder.push(matches!(term, Term::Remainder { .. }));
                is_remainder.len() as u32 - 1
            })
        };
        let of_feature = (shared.into_iter().enumerate())
            .map(|(feature, terms)| {
                terms.into_iter().chain([Term::Remainder { feature }]).map(&mut number).collect()
            })
            .collect();
        Self { of_feature, is_remainder }
    }

    pub fn count(&self) -> usize {
        self.is_remainder.len()
    }

    /// Each feature's weight, from the terms' values.
    pub fn flatten(&self, values: &[f32]) -> impl Iterator<Item = f32> {
        self.of_feature.iter().map(|terms| terms.iter().map(|&term| values[term as usize]).sum())
    }

    /// For each term, the sum of `by_feature` over the features that it is part of.
    pub fn gather(&self, by_feature: &[f32]) -> Vec<f32> {
        let mut sums = vec![0.0; self.count()];
        for (terms, &amount) in self.of_feature.iter().zip(by_feature).filter(|(_, a)| **a != 0.0) {
            terms.iter().for_each(|&term| sums[term as usize] += amount);
        }
        sums
    }
}

/// A dead line adds nothing, so a point that is dead on all four keeps a weight of zero.
fn of_combination(table: usize, shapes: [Shape; 4]) -> Vec<Term> {
    let live: Vec<u8> = shapes.iter().filter(|&&s| s != Shape::Dead).map(|&s| s as u8).collect();
    let mut terms = Vec::new();
    for (index, &shape) in live.iter().enumerate() {
        terms.push(Term::Line { table, shape });
        terms.extend(
            live[..index].iter().map(|&other| Term::LinePair { table, shapes: [other, shape] }),
        );
    }
    let threat = Threats::of(shapes, false);
    terms.extend((threat != Threats::NONE).then_some(Term::Class { table, threat: threat.0 }));
    terms
}
