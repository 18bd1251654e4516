//! Solving one position: the narrower kinds of win briefly first, since their proofs are smaller.

use std::sync::Arc;

use super::long_run::LongRun;
use super::search::{Guide, Memory, Scope, Search};
use super::table::Outlook;
use super::{Reach, Terms, Verdict};
use crate::position::{Variant, with_variant};
use crate::proof::Tree;
use crate::rules::Setup;

/// The nodes after which the search for a long run of fours gets a turn.
const TURN_NODES: u64 = 30_000;
/// That search has one part in so many of the memory.
const LONG_RUN_SHARE: usize = 8;

/// A search that can be left, and taken up again where it was.
pub struct Prover {
    setup: Setup,
    widest: Reach,
    guide: Guide,
    terms: Terms,
    /// `None` only while a search has it.
    memory: Option<Memory>,
    long_run: LongRun,
    /// `None` once there is nothing more to try.
    stage: Option<Stage>,
    /// The widest kind that the wins in the memory may be of.
    tried: Reach,
    verdict: Verdict,
    nodes: u64,
}

#[derive(Clone, Copy)]
struct Stage {
    scope: Scope,
    nodes: u64,
    has_gaps: bool,
}

impl Stage {
    fn new(reach: Reach, is_thorough: bool) -> Self {
        Self { scope: Scope { reach, is_thorough }, nodes: 0, has_gaps: false }
    }

    fn nodes_left(self, widest: Reach) -> u64 {
        let all = match self.scope.reach {
            reach if reach == widest => u64::MAX,
            Reach::Fours => 5_000,
            _ => 20_000,
        };
        all.saturating_sub(self.nodes)
    }

    fn next(self, widest: Reach) -> Option<Self> {
        let wider = [Reach::Threats, Reach::Quiet].into_iter().find(|&it| it > self.scope.reach);
        wider.filter(|&reach| reach <= widest).map(|reach| Self::new(reach, false))
    }
}

impl Prover {
    /// Will look for a win for the side to move, of the kind `widest` or a narrower one, in about
    /// so many `bytes` at most.
    pub fn new(setup: Setup, widest: Reach, guide: Guide, bytes: usize) -> Self {
        Self {
            setup,
            widest,
            guide,
            terms: Terms::default(),
            memory: Some(Memory::new(bytes - bytes / LONG_RUN_SHARE)),
            long_run: LongRun::new(bytes / LONG_RUN_SHARE),
            stage: Some(Stage::new(Reach::Fours, false)),
            tried: Reach::Fours,
            verdict: Verdict::Unknown,
            nodes: 0,
        }
    }

    /// Starts again under other `terms`, with the wins found so far.
    pub fn set_terms(&mut self, terms: Terms) {
        (self.terms, self.verdict) = (terms, Verdict::Unknown);
        self.stage = Some(Stage::new(Reach::Fours, false));
        self.long_run.is_over = false;
        self.memory.iter_mut().for_each(|memory| memory.table.keep_wins());
    }

    /// Goes on until `give_up` says so, which is told this call's nodes many times a millisecond.
    pub fn run(&mut self, give_up: &mut dyn FnMut(u64) -> bool) -> Verdict {
        with_variant!(self.setup.rule, V => self.widen::<V>(give_up));
        match self.verdict {
            Verdict::None(ruled_out) if ruled_out < self.widest => Verdict::Unknown,
            _ => self.verdict.clone(),
        }
    }

    /// The widest kind of win that the side to move is known not to have.
    pub fn ruled_out(&self) -> Option<Reach> {
        if let Verdict::None(reach) = self.verdict { Some(reach) } else { None }
    }

    pub fn is_won(&self) -> bool {
        matches!(self.verdict, Verdict::Win(..))
    }

    pub fn is_finished(&self) -> bool {
        self.stage.is_none()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn widen<V: Variant>(&mut self, give_up: &mut dyn FnMut(u64) -> bool) {
        let Some(memory) = self.stage.and_then(|_| self.memory.take()) else { return };
        let mut search = Search::<V>::new(&self.setup, &self.guide, memory, give_up);
        search.narrow(self.terms);
        while let Some(stage) = &mut self.stage {
            let (before, Scope { reach, is_thorough }) = (search.nodes(), stage.scope);
            let (left, is_alone) = (stage.nodes_left(self.widest), self.long_run.is_over);
            let mut outlook =
                search.resume(stage.scope, if is_alone { left } else { left.min(TURN_NODES) });
            stage.nodes += search.nodes() - before;
            stage.has_gaps |= search.has_gaps;
            self.tried = self.tried.max(reach);
            let mut found = self.tried;
            // Once a kind of win is ruled out, so is a run of fours.
            self.long_run.is_over |= matches!(self.verdict, Verdict::None(_));
            if matches!(outlook, Outlook::Open(_))
                && let Some(step) = self.long_run.take_turn(&mut search)
            {
                (outlook, found) = (Outlook::Won(step), Reach::Fours);
            }
            self.nodes += search.nodes() - before;
            self.stage = match outlook {
                Outlook::Won(step) => {
                    let tree = Tree::cut_from(&search.plans, step);
                    let widest = if tree.has_quiet_moves() { Reach::Quiet } else { Reach::Threats };
                    self.verdict = Verdict::Win(Arc::new(tree), found.min(widest));
                    None
                }
                Outlook::Open(_) if search.gave_up => break,
                Outlook::Open(_) if stage.nodes_left(self.widest) > 0 => continue,
                Outlook::Failed if reach == Reach::Threats && !is_thorough => {
                    Some(Stage::new(reach, true))
                }
                Outlook::Failed if !stage.has_gaps => {
                    self.verdict = Verdict::None(reach);
                    stage.next(self.widest)
                }
                _ => stage.next(self.widest),
            };
            search.table.keep_wins();
        }
        let memory = self.memory.insert(search.into_parts().1);
        self.stage = self.stage.filter(|_| !memory.is_spent());
    }
}
