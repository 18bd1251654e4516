//! The two searches that a proof is made of, and the filing of what they find.

use anyhow::Result;

use crate::board::{Point, PointSet};
use crate::engine::{Engine, Limits, Line, Survey};
use crate::game::Position;
use crate::native::book::crew::{UntilWon, is_over};
use crate::native::book::entry::Spot;
use crate::native::book::place::{Key, Place};
use crate::native::book::siege::{Siege, Stage, chunk};
use crate::native::book::store::{Kind, Store};
use crate::prover::sweep::Sweep;
use crate::rules::Setup;

/// The choice of a move gets so many nodes if its score is sure. They double for each so many points
/// less, and for each turn that it comes before the last of the early ones.
const LEAST_NODES: f64 = 16_384.0;
const SURE: i32 = 1500;
const DOUBLING: i32 = 250;
const EARLY_TURNS: usize = 4;

pub struct Job {
    pub task: Task,
    /// The sieges whose standings it may change.
    pub path: Vec<Key>,
}

pub enum Task {
    /// The engine finds the winner's best move that is not barred, in its `turn` from the root.
    Choose { game: Box<Position>, barred: PointSet, turn: usize },
    /// If it `is_shared`, other shards have some of the replies that it skips.
    Sweep { sweep: Box<Sweep>, siege: Siege, is_shared: bool },
}

pub enum Finding {
    /// The search was cut short.
    Nothing,
    Lines(Vec<Line>),
    /// The task's siege has been brought up to date. The chunk has the replies that were beaten.
    Swept {
        chunk: Option<(Spot, Vec<u8>)>,
        is_spent: bool,
    },
}

fn nodes_to_choose(points: i32, turn: usize) -> u64 {
    let for_score = (f64::from(SURE - points.clamp(DOUBLING, SURE)) / f64::from(DOUBLING)).exp2();
    (LEAST_NODES * for_score) as u64 * (1 << EARLY_TURNS.saturating_sub(turn))
}

impl Task {
    pub fn work(&mut self, engine: &mut Engine, limits: &Limits) -> (Finding, u64) {
        match self {
            Self::Choose { game, barred, turn } => {
                let Ok(mut analysis) = engine.analysis(game, &Survey { lines: 1, barred: *barred })
                else {
                    return (Finding::Lines(Vec::new()), 0);
                };
                let mut wanted = nodes_to_choose(i32::MAX, *turn);
                while analysis.nodes() < wanted && !analysis.is_finished() && !is_over(limits) {
                    let slice = (wanted - analysis.nodes()).min(analysis.nodes().max(wanted / 8));
                    engine.advance(&mut analysis, &limits.within(slice), &mut UntilWon::default());
                    let best =
                        analysis.lines().first().map(|line| line.score).filter(|it| !it.is_proof());
                    wanted = best.map_or(0, |score| nodes_to_choose(score.points(), *turn));
                }
                (
                    if is_over(limits) {
                        Finding::Nothing
                    } else {
                        Finding::Lines(analysis.lines())
                    },
                    analysis.nodes(),
                )
            }
            Self::Sweep { sweep, siege, is_shared } => {
                let mut swept = sweep.run(&mut |_| is_over(limits));
                let way_in = Place::of(&sweep.setup).way_in();
                let spot = |&point: &Point| Spot(way_in.apply(point));
                let may_foul = sweep.setup.rule.restricts(sweep.setup.to_move);
                let run = swept.otherwise.clone().unwrap_or_default();
                let plan = swept.plans.add(&swept.beaten, &run);
                let plan = swept.plans.get(plan);
                siege.size = siege.size.saturating_add(plan.size - 1);
                siege.plies = siege.plies.max(plan.most_plies(may_foul) as u16 - 1);
                siege.beaten.extend(swept.beaten.iter().map(|(reply, _)| spot(reply)));
                siege.open.extend(swept.stubborn.iter().map(spot));
                if swept.has_failed {
                    siege.stage = Stage::Lifted;
                } else if swept.otherwise.is_some() && !*is_shared {
                    (siege.stage, siege.otherwise) = (Stage::Swept, run.iter().map(spot).collect());
                }
                let first = swept.beaten.first().map(|(reply, _)| spot(reply));
                let chunk =
                    first.map(|first| (first, chunk(&mut swept.plans, &swept.beaten, way_in)));
                (Finding::Swept { chunk, is_spent: swept.otherwise.is_some() }, swept.nodes)
            }
        }
    }

    /// Returns the key of its position, if there may be more to do there.
    pub fn file(self, store: &mut Store, finding: Finding) -> Result<Option<Key>> {
        match (self, finding) {
            (Self::Choose { game, barred, .. }, Finding::Lines(lines)) => {
                let setup = Setup::from(&*game);
                store.learn(&setup, barred, &lines)?;
                Ok((!lines.is_empty()).then(|| Place::of(&setup).key))
            }
            (Self::Sweep { sweep, siege, .. }, Finding::Swept { chunk, is_spent }) => {
                let place = Place::of(&sweep.setup);
                if let Some((first, bytes)) = chunk {
                    store.put_chunk(&place, first, &bytes)?;
                }
                store.put(Kind::Siege, &place.key, &siege)?;
                Ok((!is_spent).then_some(place.key))
            }
            _ => Ok(None),
        }
    }
}
