//! Iterative-deepening principal-variation search, on one thread or on several that share a table.
//!
//! Scores that claim a win or a loss are proofs. A node prunes only after it has a move that does
//! not lose, and no margin ever returns a proof.

mod clock;
mod correction;
mod deepening;
mod history;
mod limits;
mod line;
mod moves;
mod node;
mod parameters;
mod scouting;
mod searcher;
mod survey;
mod table;
mod team;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub use clock::Clock;
pub use limits::{Limits, Stop};
pub use line::{Line, Monitor};
pub use parameters::Parameters;
use scouting::Scouting;
use searcher::Searcher;
pub use survey::Survey;
pub use table::Table;
use team::Team;

use crate::board::Point;
use crate::eval::Network;
use crate::kernels::Kernels;
use crate::position::Variant;
use crate::prover::{Guide, Scout};
use crate::rules::Setup;
use crate::threats::Vcf;

/// In 64ths of a ply.
type Depth = i32;
const PLY: Depth = 64;

/// How the engine plays.
pub struct Style {
    pub network: Arc<Network>,
    pub parameters: Parameters,
}

/// One search: its inputs, and what its threads share.
pub struct Search<'a> {
    pub setup: &'a Setup,
    pub limits: &'a Limits,
    pub style: Style,
    pub table: &'a Table,
    pub helpers: Option<&'a rayon::ThreadPool>,
    pub kernels: Kernels,
}

/// Stops the helpers when the main search ends, by a panic too.
struct StopOnDrop<'a>(&'a Team);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

impl Search<'_> {
    /// Finds the move to play. `fallback` is a legal move.
    pub fn run<V: Variant>(
        &self,
        fallback: Point,
        (vcf, scout): (&mut Vcf, &mut Scout),
        monitor: &mut dyn Monitor,
    ) -> Line {
        let guide = Guide { network: self.style.network.clone(), kernels: self.kernels };
        let scouting = &mut Scouting::new(scout, self.setup, guide);
        let (report, nodes) =
            self.with_helpers::<V, _>(vcf, monitor, |it| it.lead(fallback, scouting));
        Line { nodes, elapsed: self.limits.elapsed(), ..report }
    }

    pub fn survey<V: Variant>(
        &self,
        survey: &Survey,
        vcf: &mut Vcf,
        monitor: &mut dyn Monitor,
    ) -> Vec<Line> {
        let (lines, nodes) = self.with_helpers::<V, _>(vcf, monitor, |it| it.survey(survey));
        let elapsed = self.limits.elapsed();
        lines.into_iter().map(|line| Line { nodes, elapsed, ..line }).collect()
    }

    /// Runs `lead` on this thread while the helpers search the same tree. Also returns the nodes of
    /// all threads.
    fn with_helpers<V: Variant, T>(
        &self,
        vcf: &mut Vcf,
        monitor: &mut dyn Monitor,
        lead: impl FnOnce(Searcher<V>) -> T,
    ) -> (T, u64) {
        let team = Team::new(self.helpers.is_some());
        let lead = || {
            let _stop = StopOnDrop(&team);
            lead(Searcher::new(self, &team, vcf, Some(monitor)))
        };
        let result = match self.helpers {
            None => lead(),
            Some(pool) => pool.in_place_scope(|scope| {
                for _ in 0..pool.current_num_threads() {
                    let team = &team;
                    let help = move || {
                        Searcher::<V>::new(self, team, &mut Vcf::default(), None).help();
                    };
                    // A helper's panic has gone to the panic hook, and need not cost the result.
                    scope.spawn(move |_| drop(catch_unwind(AssertUnwindSafe(help))));
                }
                lead()
            }),
        };
        (result, team.nodes.load(Relaxed))
    }
}
