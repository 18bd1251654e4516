//! The facade under every front end. It owns the memory and the threads: a position and limits go
//! in, and a legal move comes out.

mod analysis;
mod knowledge;
mod level;
mod opening;
mod policy;
mod resources;
mod solver;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use rand::prelude::*;

pub use analysis::Analysis;
pub use knowledge::Knowledge;
pub use level::Level;
#[cfg(feature = "lab")]
pub(crate) use level::Skill;
#[cfg(feature = "lab")]
pub(crate) use opening::Scatter;
pub use opening::{Balance, Openings};
pub use resources::{MEGABYTE, Resources};
pub use solver::{Defences, Solution, Solver, defend, solve};

pub use crate::eval::Score;
pub use crate::search::{Clock, Limits, Line, Monitor, Survey};

use crate::board::Size;
use crate::error::Error;
use crate::eval::Network;
use crate::game::Position;
use crate::kernels::Kernels;
use crate::position::with_variant;
use crate::prover::Scout;
use crate::rules::{Rule, Setup};
use crate::search::{Corrections, Inquiry, Parameters, Purpose, Search, Style, Table};
use crate::threats::Vcf;

/// The search, with its threads and the table that it keeps from one call to the next.
///
/// ```
/// use cinque::{Engine, Limits, Position, Rule};
///
/// // Black has four in a row, which white has closed at one end.
/// let mut position = Position::new(Rule::Freestyle, 15)?;
/// position.play_list("h8 g8 i8 a1 j8 a15 k8")?;
/// let line = Engine::new().search(&position, &Limits::new().nodes(10_000))?;
/// assert_eq!(line.first().to_string(), "l8");
/// # Ok::<(), cinque::Error>(())
/// ```
pub struct Engine {
    resources: Resources,
    table: Table,
    corrections: Corrections,
    helpers: Option<rayon::ThreadPool>,
    vcf: Vcf,
    scout: Scout,
    kernels: Kernels,
    league: Option<League>,
    /// The position after our last move, if that was proved to lose.
    lost: Option<Setup>,
    network: Arc<Network>,
    knowledge: Option<Arc<dyn Knowledge>>,
    parameters: Parameters,
    rng: StdRng,
}

impl Engine {
    /// An engine with one thread and a small table.
    pub fn new() -> Self {
        Self::with_resources(Resources::default())
    }

    /// An engine with these threads and this table.
    pub fn with_resources(resources: Resources) -> Self {
        Self {
            resources,
            table: Table::new(resources.table_bytes),
            corrections: Corrections::new(),
            helpers: helper_pool(resources.threads),
            vcf: Vcf::default(),
            scout: Scout::new(resources.prover_bytes()),
            kernels: Kernels::detect(),
            league: None,
            lost: None,
            network: Network::embedded(),
            knowledge: None,
            parameters: Parameters::default(),
            rng: StdRng::seed_from_u64(0),
        }
    }

    /// Decides how the engine varies its openings, and its play below full strength.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng = StdRng::seed_from_u64(seed);
    }

    /// Evaluates with `network`, and forgets what the old one thought.
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.clear();
        self.network = network;
    }

    #[cfg(feature = "lab")]
    pub(crate) fn set_parameters(&mut self, parameters: Parameters) {
        self.parameters = parameters;
    }

    /// The threads and the table that were last asked for.
    pub fn resources(&self) -> Resources {
        self.resources
    }

    /// Searches on so many threads, the caller's included: at least 1 and at most 256.
    pub fn set_threads(&mut self, threads: usize) {
        let threads = threads.clamp(1, Resources::MAX_THREADS);
        self.set_resources(Resources { threads, ..self.resources });
    }

    /// Gives the table so many bytes, or as many as can be had. At a new size, it starts empty.
    /// The search for long wins takes up to as much again, and 32 MiB at most.
    pub fn set_table_bytes(&mut self, table_bytes: usize) {
        self.set_resources(Resources { table_bytes, ..self.resources });
    }

    /// Sets both at once. A smaller table takes time only for the memory that it gives back, and a
    /// larger one for all of the old.
    pub fn set_resources(&mut self, resources: Resources) {
        if resources == self.resources {
            return;
        }
        let is_larger = resources.table_bytes > self.resources.table_bytes;
        if resources.table_bytes != self.resources.table_bytes {
            // Managers count peak memory, so the old table goes before a larger one comes.
            self.table.shrink(if is_larger { 0 } else { resources.table_bytes });
            self.scout = Scout::new(resources.prover_bytes());
        }
        // If memory is short, the table and the threads must not take what the search itself needs.
        let (mut spare, threads) =
            (Vec::<u8>::new(), resources.threads.min(Resources::MAX_THREADS));
        spare.try_reserve_exact((threads + 2) * Resources::THREAD_BYTES).ok();
        std::hint::black_box(&spare);
        if is_larger {
            self.table = Table::new(resources.table_bytes);
        }
        if resources.threads != self.resources.threads {
            // The table may have taken the last page, and starting threads takes a few.
            spare.shrink_to((threads + 1) * Resources::THREAD_BYTES);
            self.helpers = helper_pool(threads);
        }
        self.resources = resources;
    }

    /// Forgets all earlier searches, at once.
    pub fn clear(&mut self) {
        self.table.clear();
        self.corrections.clear();
        self.scout.clear();
        self.lost = None;
    }

    /// The move to play. Fails if the game is over.
    ///
    /// A forced move, the first on an empty board, and any move in a dead draw are returned without
    /// using up the limits. Once a result is proved, what is left of them goes into finding the
    /// quickest win or the longest defence.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Result<Line, Error> {
        self.search_with(position, limits, &mut ())
    }

    /// The same, with a `monitor` that hears of each iteration and may end the search.
    pub fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Line, Error> {
        let setup = position.playable()?;
        let line = self.known_move(position).or_else(|| self.think(&setup, limits, monitor));
        Ok(line.expect("a move is legal"))
    }

    /// The move to play, or `None` on a full board. It is a foul only if every empty point is one.
    pub(crate) fn think(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Line> {
        let limits = limits.started();
        let Some(fallback) = setup.legal_points().next() else {
            return Some(Line::unsearched(setup.board.empty_points().next()?, Score::loss_in(1)));
        };
        if let Some(center) = opening::first_move(&setup.board) {
            return Some(Line::unsearched(center, Score::DRAW));
        }
        self.enter(setup);
        let leads_here = |lost: Setup| {
            let replies = lost.board.empty_points().filter(|&it| !setup.board.is_empty(it));
            replies.take(1).any(|reply| lost.after(reply).board == setup.board)
        };
        let start = (fallback, self.lost.take().is_some_and(leads_here));
        let (search, memory) = self.prepare(setup, &limits);
        let line = with_variant!(setup.rule, V => search.run::<V>(start, memory, monitor));
        self.lost = line.score.is_loss().then(|| setup.after(line.first()));
        Some(line)
    }

    /// The best few legal moves by alpha-beta alone, best first. Unlike [`Self::think`], it uses all
    /// of its limits on a forced move too. The list is empty if every move is barred, illegal or
    /// ignores a threat.
    pub(crate) fn survey(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        survey: &Survey,
        monitor: &mut dyn Monitor,
    ) -> Vec<Line> {
        let mut inquiry = Inquiry::new(*survey, Purpose::Scores);
        self.inquire(setup, &mut inquiry, limits, monitor);
        inquiry.lines()
    }

    fn inquire(
        &mut self,
        setup: &Setup,
        inquiry: &mut Inquiry,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) {
        let limits = limits.started();
        // The slices of one analysis must not age each other's entries.
        if !inquiry.has_begun() || self.league != Some(league(setup)) {
            self.enter(setup);
        }
        let (search, memory) = self.prepare(setup, &limits);
        with_variant!(setup.rule, V => search.survey::<V>(inquiry, memory, monitor));
    }

    /// Readies the tables for a new search of `setup`.
    fn enter(&mut self, setup: &Setup) {
        if self.league.replace(league(setup)) != Some(league(setup)) {
            self.clear();
        }
        self.table.next_search();
        self.corrections.fade(self.parameters.correct_kept);
    }

    fn prepare<'a>(
        &'a mut self,
        setup: &'a Setup,
        limits: &'a Limits,
    ) -> (Search<'a>, (&'a mut Vcf, &'a mut Scout)) {
        let style = Style { network: Arc::clone(&self.network), parameters: self.parameters };
        let (table, helpers, kernels) = (&self.table, self.helpers.as_ref(), self.kernels);
        let corrections = &self.corrections;
        (
            Search { setup, limits, style, table, corrections, helpers, kernels },
            (&mut self.vcf, &mut self.scout),
        )
    }
}

/// The rule, the size and the limit on stones that the tables' entries are true for.
type League = (Rule, Size, Option<usize>);

fn league(setup: &Setup) -> League {
    (setup.rule, setup.board.size(), setup.stone_limit)
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("resources", &self.resources).finish_non_exhaustive()
    }
}

/// The threads beside the caller's. If they cannot be started, the caller searches alone.
fn helper_pool(threads: usize) -> Option<rayon::ThreadPool> {
    thread_pool(threads.min(Resources::MAX_THREADS).checked_sub(1).filter(|&count| count > 0)?)
}

fn thread_pool(threads: usize) -> Option<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(Resources::MAX_THREADS))
        .stack_size(Resources::STACK_BYTES)
        .build()
        .ok()
}
