//! The facade under every front end. It owns the memory and the threads: a position and limits go
//! in, and a legal move comes out.

mod level;
pub mod opening;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rand::prelude::*;

pub use level::Level;

pub use crate::eval::Score;
pub use crate::search::{Clock, Limits, Monitor, Report, Survey};

use crate::board::Size;
use crate::eval::{Network, Weights};
use crate::kernels::Kernels;
use crate::position::with_variant;
use crate::prover::Scout;
use crate::rules::{Rule, Setup};
use crate::search::{Parameters, Search, Style, Table};
use crate::solve::Vcf;

pub const MEGABYTE: usize = 1 << 20;

/// The memory and threads that an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    pub table_bytes: usize,
    pub threads: usize,
}

impl Resources {
    pub const MAX_THREADS: usize = 256;
    /// A generous bound on what each thread needs beside the table.
    pub const THREAD_BYTES: usize = 2 * MEGABYTE;
    /// The stack to reserve for a thread that searches. Little of it is ever touched.
    pub const STACK_BYTES: usize = 8 * MEGABYTE;
    const MOST_PROVER_BYTES: usize = 32 * MEGABYTE;

    /// What the prover may use beside the table.
    fn prover_bytes(self) -> usize {
        self.table_bytes.min(Self::MOST_PROVER_BYTES)
    }

    /// The largest table that leaves the prover its part of `bytes`.
    pub fn table_within(bytes: usize) -> usize {
        bytes - (bytes / 2).min(Self::MOST_PROVER_BYTES)
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self { table_bytes: 16 * MEGABYTE, threads: 1 }
    }
}

pub struct Engine {
    resources: Resources,
    table: Table,
    helpers: Option<rayon::ThreadPool>,
    vcf: Vcf,
    scout: Scout,
    kernels: Kernels,
    /// The rule and size that the table's entries are true for.
    league: Option<(Rule, Size)>,
    network: Arc<Network>,
    /// Replaces the rule's own weights.
    weights: Option<Arc<Weights>>,
    parameters: Parameters,
    rng: StdRng,
}

impl Engine {
    /// `seed` decides how the engine varies its opening.
    pub fn new(resources: Resources, seed: u64) -> Self {
        Self {
            resources,
            table: Table::new(resources.table_bytes),
            helpers: helper_pool(resources.threads),
            vcf: Vcf::default(),
            scout: Scout::new(resources.prover_bytes()),
            kernels: Kernels::detect(),
            league: None,
            network: Network::embedded(),
            weights: None,
            parameters: Parameters::default(),
            rng: StdRng::seed_from_u64(seed),
        }
    }

    /// The table keeps what the old network thought, so this is for the start of a game.
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.network = network;
    }

    #[cfg(feature = "lab")]
    pub fn set_style(&mut self, weights: Arc<Weights>, parameters: Parameters) {
        (self.weights, self.parameters) = (Some(weights), parameters);
    }

    #[cfg(feature = "lab")]
    pub fn resources(&self) -> Resources {
        self.resources
    }

    /// A table of a new size starts empty.
    pub fn set_resources(&mut self, resources: Resources) {
        if resources == self.resources {
            return;
        }
        let is_new_table = resources.table_bytes != self.resources.table_bytes;
        if is_new_table {
            // Managers count peak memory, so the old table goes before the new one comes.
            self.table = Table::new(0);
            self.scout = Scout::new(resources.prover_bytes());
        }
        // If memory is short, the table and the threads must not take what the search itself needs.
        let mut spare = Vec::<u8>::new();
        let _ = spare.try_reserve_exact((resources.threads + 2) * Resources::THREAD_BYTES);
        std::hint::black_box(&spare);
        if is_new_table {
            self.table = Table::new(resources.table_bytes);
        }
        if resources.threads != self.resources.threads {
            self.helpers = helper_pool(resources.threads);
        }
        self.resources = resources;
    }

    /// Forgets all earlier searches, at once.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.scout.clear();
    }

    /// The move to play, or `None` on a full board. It is a foul only if every empty point is one.
    pub fn think(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Report> {
        let Some(fallback) = setup.legal_points().next() else {
            let foul = setup.board.empty_points().next()?;
            return Some(Report::unsearched(foul, Score::loss_in(1), limits.start));
        };
        // A search that is bounded by nodes or depth is meant to be repeatable.
        let rng = (limits.nodes.is_none() && limits.depth.is_none()).then_some(&mut self.rng);
        if let Some(point) = opening::book_move(&setup.board, rng) {
            return Some(Report::unsearched(point, Score::DRAW, limits.start));
        }
        let (search, vcf, scout) = self.prepare(setup, limits);
        let monitor = &mut WithinStoneLimit { setup, monitor };
        let report =
            with_variant!(setup.rule, V => search.run::<V>(fallback, (vcf, scout), monitor));
        Some(within_stone_limit(setup, report))
    }

    /// The best few legal moves, best first. Unlike [`Self::think`], it uses all of its limits on a
    /// forced move too. The list is empty if every move is barred, illegal or ignores a threat.
    pub fn survey(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        survey: &Survey,
        monitor: &mut dyn Monitor,
    ) -> Vec<Report> {
        let (search, vcf, _) = self.prepare(setup, limits);
        let monitor = &mut WithinStoneLimit { setup, monitor };
        let lines = with_variant!(setup.rule, V => search.survey::<V>(survey, vcf, monitor));
        lines.into_iter().map(|line| within_stone_limit(setup, line)).collect()
    }

    fn prepare<'a>(
        &'a mut self,
        setup: &'a Setup,
        limits: &'a Limits,
    ) -> (Search<'a>, &'a mut Vcf, &'a mut Scout) {
        let league = Some((setup.rule, setup.board.size()));
        if std::mem::replace(&mut self.league, league) != league {
            self.new_game();
        }
        self.table.next_search();
        let style = Style {
            weights: self.weights.clone().unwrap_or_else(|| Weights::embedded(setup.rule)),
            network: Arc::clone(&self.network),
            parameters: self.parameters,
        };
        let (table, helpers, kernels) = (&self.table, self.helpers.as_ref(), self.kernels);
        (Search { setup, limits, style, table, helpers, kernels }, &mut self.vcf, &mut self.scout)
    }
}

/// The threads beside the caller's. If they cannot be started, the caller searches alone.
fn helper_pool(threads: usize) -> Option<rayon::ThreadPool> {
    let helpers = threads.min(Resources::MAX_THREADS).checked_sub(1).filter(|&count| count > 0)?;
    rayon::ThreadPoolBuilder::new()
        .num_threads(helpers)
        .stack_size(Resources::STACK_BYTES)
        .build()
        .ok()
}

/// Some managers draw renju at a number of stones and others play on. So the search plays as if
/// there were no limit, but a result that falls beyond it is reported as an estimate.
fn within_stone_limit(setup: &Setup, mut report: Report) -> Report {
    let size = setup.board.size();
    let stones = size.area() - setup.board.empty_points().count();
    let limit = setup.rule.stone_limit(size);
    let crosses = |plies| stones < limit && stones + plies > limit;
    if limit < size.area() && report.score.plies().is_some_and(crosses) {
        report.score = Score::estimate(report.score.points());
    }
    report
}

struct WithinStoneLimit<'a> {
    setup: &'a Setup,
    monitor: &'a mut dyn Monitor,
}

impl Monitor for WithinStoneLimit<'_> {
    fn report(&mut self, report: &Report) {
        self.monitor.report(&within_stone_limit(self.setup, report.clone()));
    }

    fn report_lines(&mut self, lines: &[Report]) {
        let limited = lines.iter().map(|line| within_stone_limit(self.setup, line.clone()));
        self.monitor.report_lines(&limited.collect::<Vec<_>>());
    }

    fn should_stop(&mut self) -> bool {
        self.monitor.should_stop()
    }
}
