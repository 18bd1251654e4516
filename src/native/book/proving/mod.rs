//! Driving a book to a proof. The engine picks the winner's moves, and the prover sweeps the replies
//! to each. A reply that holds out becomes a position of the book, and the hardest goes first, so a
//! wrong move shows early.

mod jobs;
mod standing;

use anyhow::Result;

use super::crew::Campaign;
use super::entry::{Others, Spot, Value};
use super::place::{Key, Place, Stones};
use super::siege::{Assembly, Siege, Stage};
use super::store::{Kind, Store};
use crate::board::Point;
use crate::engine::{Engine, Limits, Score};
use crate::game::Position;
use crate::hash::HashMap;
use crate::native::Shard;
use crate::proof::PlanId;
use crate::prover::sweep::Sweep;
use crate::rules::Setup;
use jobs::{Finding, Job, Task};
use standing::{Standing, Standings};

/// A larger proof is not tried on a sibling, which could not replay it in one sweep.
const LARGEST_MODEL: u64 = 500_000;

pub struct Proving {
    root: Setup,
    shard: Shard,
    standings: Standings,
    /// Positions that are being worked on, or in which this run has nothing more to try.
    closed: HashMap<Key, ()>,
    /// The sieges on the way to the position in view.
    path: Vec<Stones>,
    /// A siege may be swept further while its open replies are still being worked on.
    is_eager: bool,
    /// The way down has changed a standing, and so may have been the wrong way.
    is_stale: bool,
}

impl Proving {
    pub fn new(root: Setup, shard: Shard) -> Self {
        let (standings, closed, path) = Default::default();
        Self { root, shard, standings, closed, path, is_eager: false, is_stale: false }
    }

    fn job(&self, task: Task) -> Option<Job> {
        Some(Job { task, path: self.path.iter().map(|stones| stones.place().key).collect() })
    }

    /// The next job at or beyond a position with the winner to move.
    fn attack(&mut self, store: &mut Store, setup: &Setup) -> Result<Option<Job>> {
        let stones = Stones::of(setup);
        let prospect = self.standings.attack(store, &stones, 0)?;
        match (prospect.standing, prospect.choice) {
            (Standing::Won | Standing::Failed, _) => Ok(None),
            (_, Some((point, promise))) => {
                self.path.push(stones.after(point));
                let job = self.besiege(store, setup, (point, promise));
                self.path.pop();
                job
            }
            (_, None) => {
                let place = stones.place();
                if self.closed.insert(place.key.clone(), ()).is_some() {
                    return Ok(None);
                }
                let barred = place
                    .all_outward(store.entry(&place)?.unwrap_or_default().valued().map(|it| it.0));
                let game = Position::set_up(setup.rule, setup.board.clone(), setup.to_move);
                Ok(self.job(Task::Choose { game: Box::new(game), barred, turn: self.path.len() }))
            }
        }
    }

    /// The same after the winner's move, which has this score.
    fn besiege(
        &mut self,
        store: &mut Store,
        before: &Setup,
        (point, promise): (Point, Score),
    ) -> Result<Option<Job>> {
        let setup = before.after(point);
        let (stones, place) = (Stones::of(&setup), Place::of(&setup));
        let begun = || Siege { promise: promise.to_bits(), ..Siege::default() };
        let siege = store.siege(&place)?.unwrap_or_else(begun);
        if before.rule.wins(&before.board, point, before.to_move) {
            return self.conclude(store, (before, point), begun());
        }
        if self.standings.refresh(store, &stones)? {
            self.forget_path();
            return Ok(None);
        }
        let (mut open, is_shared) =
            (Vec::new(), self.path.len() == 1 && self.shard != Shard::WHOLE);
        for reply in siege.open.iter().map(|spot| place.outward(spot.0)) {
            let prospect =
                self.standings.attack(store, &stones.after(reply), siege.promise.into())?;
            open.extend((prospect.standing != Standing::Won).then_some((
                prospect.is_studied,
                prospect.standing,
                reply,
            )));
        }
        if open.is_empty() && siege.stage >= Stage::Swept {
            return self.conclude(store, (before, point), siege);
        }
        let shard = self.shard;
        let is_foreign = |reply: Point| is_shared && !shard.has(&stones.after(reply).place().key);
        open.retain(|it| !is_foreign(it.2));
        open.sort();
        for &(.., reply) in &open {
            let job = self.attack(store, &setup.after(reply))?;
            if job.is_some() || self.is_stale {
                return Ok(job);
            }
        }
        let may_sweep = siege.stage == Stage::Begun && (open.is_empty() || self.is_eager);
        if !may_sweep || self.closed.insert(place.key.clone(), ()).is_some() {
            return Ok(None);
        }
        let mut skipped =
            place.all_outward(siege.beaten.iter().chain(&siege.open).map(|spot| spot.0));
        skipped.extend(setup.board.empty_points().filter(|&reply| is_foreign(reply)));
        let mut assembly = Assembly::new(store);
        let known = assembly.answers(&stones, &siege, LARGEST_MODEL)?;
        let model = self.model(store, &mut assembly, point)?;
        let sweep = Box::new(Sweep { setup, plans: assembly.plans, known, model, skipped });
        Ok(self.job(Task::Sweep { sweep, siege, is_shared }))
    }

    /// The smallest plan that follows the same move against a sibling of the last reply.
    fn model(&self, store: &Store, assembly: &mut Assembly, point: Point) -> Result<PlanId> {
        let [.., above, _] = &self.path[..] else { return Ok(PlanId::EMPTY) };
        let siege = store.siege(&above.place())?.unwrap_or_default();
        let answers = assembly.answers(above, &siege, LARGEST_MODEL)?;
        let alike =
            answers.iter().filter(|(_, step)| step.point == point).map(|(_, step)| step.plan);
        Ok(alike.min_by_key(|&plan| assembly.plans.get(plan).size).unwrap_or(PlanId::EMPTY))
    }

    /// Files a siege as won, and so the move that led to it.
    fn conclude(
        &mut self,
        store: &mut Store,
        (before, point): (&Setup, Point),
        mut siege: Siege,
    ) -> Result<Option<Job>> {
        let stones = Stones::of(before).after(point);
        let place = stones.place();
        for reply in siege.open.iter().map(|spot| place.outward(spot.0)) {
            if let Some((_, next)) = store.proved_move(&stones.after(reply))? {
                siege.size = siege.size.saturating_add(next.size);
                siege.plies = siege.plies.max(next.plies.saturating_add(2));
            }
        }
        (siege.stage, siege.size) = (Stage::Won, siege.size.saturating_add(1));
        store.put(Kind::Siege, &place.key, &siege)?;
        if siege.plies > 0 {
            // A reply that is listed shows how the line goes on.
            let listed = siege.beaten.first().map(|&Spot(reply)| place.outward(reply));
            store.revise(&stones, |entry, place| {
                let loss = Value::new(Score::loss_in(siege.plies.into()), 0);
                let lost = Vec::from_iter(
                    entry.valued().map(|it| it.0).chain(listed.map(|it| place.inward(it))),
                );
                lost.into_iter().for_each(|reply| entry.list(reply).offer(loss));
                entry.others = entry.others.max(Others::Lose(siege.plies));
            })?;
        }
        let win = Value::new(Score::win_in(usize::from(siege.plies) + 1), 0);
        store.revise(&Stones::of(before), |entry, place| {
            entry.list(place.inward(point)).offer(win)
        })?;
        self.forget_path();
        Ok(None)
    }

    fn forget_path(&mut self) {
        self.path.iter().for_each(|stones| self.standings.forget(&stones.place().key));
        self.is_stale = true;
    }
}

impl Campaign for Proving {
    type Job = Job;
    type Finding = Finding;

    fn next(&mut self, store: &mut Store) -> Result<Option<Job>> {
        self.is_eager = false;
        loop {
            self.is_stale = false;
            let job = self.attack(store, &self.root.clone())?;
            if job.is_some() || !self.is_stale && self.is_eager {
                return Ok(job);
            }
            self.is_eager = !self.is_stale;
        }
    }

    fn work(job: &mut Job, engine: &mut Engine, limits: &Limits) -> (Finding, u64) {
        job.task.work(engine, limits)
    }

    fn file(&mut self, store: &mut Store, job: Job, finding: Finding) -> Result<()> {
        job.path.iter().for_each(|key| self.standings.forget(key));
        if let Some(key) = job.task.file(store, finding)? {
            self.closed.remove(&key);
        }
        Ok(())
    }
}
