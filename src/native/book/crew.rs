//! Long work on a book. One thread picks the jobs and files what they find, and the others search.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Book;
use super::store::Store;
use crate::engine::{Engine, Limits, Line, Monitor, Resources};
use crate::native::Shard;

/// A kill loses the work since the last save, and the searches under way.
const SAVE_EVERY: Duration = Duration::from_secs(1);
const REPORT_EVERY: Duration = Duration::from_millis(200);

/// Who does a long job, and until when.
pub struct Crew {
    /// Each works on a thread of its own.
    pub engines: Vec<Engine>,
    /// For the whole job: its time, its nodes, or a handle to stop it with.
    pub limits: Limits,
    /// The part of the job to do.
    pub shard: Shard,
}

/// What a long job has done so far.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The searches that are finished.
    pub searches: u64,
    /// The positions that they entered.
    pub nodes: u64,
}

pub trait Campaign {
    type Job: Send;
    type Finding: Send;

    /// `None` if all that can be done is under way.
    fn next(&mut self, store: &mut Store) -> Result<Option<Self::Job>>;
    /// Also returns the nodes used.
    fn work(job: &mut Self::Job, engine: &mut Engine, limits: &Limits) -> (Self::Finding, u64);
    fn file(&mut self, store: &mut Store, job: Self::Job, finding: Self::Finding) -> Result<()>;
}

/// Whether the time is up, or the job was told to stop.
pub fn is_over(limits: &Limits) -> bool {
    limits.are_reached(0, limits.time)
}

/// Ends a search once it has proved a win, which it would otherwise go on to shorten.
#[derive(Default)]
pub struct UntilWon(bool);

impl Monitor for UntilWon {
    fn report(&mut self, lines: &[Line]) {
        self.0 = lines[0].score.is_win();
    }

    fn should_stop(&mut self) -> bool {
        self.0
    }
}

impl Crew {
    pub(super) fn run<C: Campaign>(
        self,
        book: &Book,
        campaign: &mut C,
        watcher: &mut dyn FnMut(Progress),
    ) -> Result<Progress> {
        let Self { engines: mut idle, limits, .. } = self;
        let (limits, size) = (limits.started(), idle.len());
        let (mut of_job, mut progress) = (limits.clone(), Progress::default());
        of_job.nodes = None;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(size)
            .stack_size(Resources::STACK_BYTES)
            .build()?;
        let (post, inbox) = mpsc::channel();
        let (mut saved, mut reported) = (Instant::now(), Instant::now());
        pool.in_place_scope(|scope| {
            loop {
                while !limits.are_reached(progress.nodes, limits.time)
                    && !idle.is_empty()
                    && let Some(mut job) = campaign.next(&mut book.store())?
                    && let Some(mut engine) = idle.pop()
                {
                    let (post, limits) = (post.clone(), &of_job);
                    scope.spawn(move |_| {
                        let done = catch_unwind(AssertUnwindSafe(|| {
                            C::work(&mut job, &mut engine, limits)
                        }));
                        post.send((job, done, engine)).ok();
                    });
                }
                if idle.len() == size {
                    return book.store().save().map(|()| progress);
                }
                if let Ok((job, done, engine)) = inbox.recv_timeout(REPORT_EVERY) {
                    let (finding, nodes) = done.unwrap_or_else(|panic| resume_unwind(panic));
                    campaign.file(&mut book.store(), job, finding)?;
                    progress.searches += u64::from(nodes > 0);
                    progress.nodes += nodes;
                    idle.push(engine);
                }
                if saved.elapsed() >= SAVE_EVERY {
                    book.store().save()?;
                    saved = Instant::now();
                }
                if reported.elapsed() >= REPORT_EVERY {
                    watcher(progress);
                    reported = Instant::now();
                }
            }
        })
    }
}
