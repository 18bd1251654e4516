//! Iterative-deepening principal-variation search, on one thread or on several that share a table.
//!
//! Scores that claim a win or a loss are proofs. A node prunes only after it has a move that does
//! not lose, and no margin ever returns a proof.

mod clock;
mod consulting;
mod correction;
mod deepening;
mod depths;
mod ending;
mod history;
mod inquiry;
mod limits;
mod line;
mod moves;
mod node;
mod pace;
mod parameters;
mod recall;
mod scouting;
mod searcher;
mod survey;
mod table;
mod team;
mod verdicts;
mod window;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub use clock::Clock;
pub use correction::Corrections;
pub use inquiry::{Inquiry, Purpose, Survey};
pub use limits::{Limits, Stop};
pub use line::{Line, Monitor};
pub use parameters::Parameters;
use scouting::Scouting;
use searcher::Searcher;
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
    pub corrections: &'a Corrections,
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
    /// Finds the move to play. `fallback` is a legal move, and `was_lost` says that the same side's
    /// last move was proved to lose.
    pub fn run<V: Variant>(
        &self,
        (fallback, was_lost): (Point, bool),
        (vcf, scout): (&mut Vcf, &mut Scout),
        monitor: &mut dyn Monitor,
    ) -> Line {
        let scouting = &mut self.scouting(scout);
        let (report, nodes) =
            self.with_helpers::<V, _>(vcf, monitor, |it| it.lead(fallback, was_lost, scouting));
        Line { nodes, elapsed: self.limits.elapsed(), ..report }
    }

    /// Goes on with `inquiry`, which is about this search's position.
    pub fn survey<V: Variant>(
        &self,
        inquiry: &mut Inquiry,
        (vcf, scout): (&mut Vcf, &mut Scout),
        monitor: &mut dyn Monitor,
    ) {
        let scouting = &mut self.scouting(scout);
        let ((), nodes) =
            self.with_helpers::<V, _>(vcf, monitor, |mut it| it.survey(inquiry, scouting));
        inquiry.nodes += nodes;
        inquiry.elapsed += self.limits.elapsed();
    }

    fn scouting<'a>(&self, scout: &'a mut Scout) -> Scouting<'a> {
        Scouting::new(scout, Guide { network: self.style.network.clone(), kernels: self.kernels })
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
