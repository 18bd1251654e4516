//! Plays the games that a folder lacks, several at a time, and shows the running score.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use cinque::native::{progress_bar, terminal};
use cinque::rating::lead;
use indicatif::ProgressBar;

use super::builds::Watch;
use super::folder::Journal;
use super::game_log::GameLog;
use super::host::Options;
use super::played::Played;
use super::referee::Referee;
use super::schedule::Fixture;
use super::tables::with_interval;
use super::tally::Tally;
use super::{Folder, Results};

/// How often a log that can hold no progress bar gets the running score.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub enum Ending {
    /// The schedule or the test is done, as far as the engines allow.
    Finished,
    /// The folder asked that no more games begin.
    Stopped,
    /// Somebody else raised the flag.
    Interrupted,
    /// This engine's files changed, so its games were left out from then on.
    Changed(String),
}

/// It raises `stop` itself to end the games in progress.
pub fn play(
    folder: &Folder,
    journal: &mut Journal,
    options: &Options,
    stop: &AtomicBool,
) -> Result<Ending> {
    let (event, results) = (&folder.event, Results::gather(vec![folder.clone()], &[])?);
    let mut is_played = vec![false; event.total_games() + 1];
    results.each_game(|_, played| {
        is_played[played.game] = true;
        Ok(())
    })?;
    let (planned, done) = (folder.fixtures().count(), is_played.iter().filter(|&&is| is).count());
    if done > 0 {
        terminal::note(format_args!(
            "{} already has {done} of {planned} games",
            folder.path.display()
        ));
    }
    let bar = progress_bar(planned as u64, "{bar:20} {pos}/{len} eta {eta}  {wide_msg}");
    bar.set_position(done as u64);
    bar.reset_eta();
    let (tally, changed, last_log) = (results.tally, Vec::new(), Instant::now());
    let mut scorer = Scorer { folder, journal, tally, changed, bar, last_log };
    scorer.show();

    let watches: Vec<_> = event.engines.iter().map(|_| Watch::default()).collect();
    let line_ends = vec![OnceLock::new(); event.engines.len()];
    let runner = Runner { folder, options, stop, watches, scorer: Mutex::new(scorer) };
    let fixtures = Mutex::new(folder.fixtures().filter(|fixture| !is_played[fixture.number]));
    let next = || fixtures.lock().expect("no holder panics").next();
    // Each returns whether it left a game unplayed.
    let work = || -> Result<bool> {
        let mut referee = Referee::new(event, &line_ends, options.log, stop);
        while let Some(fixture) = next() {
            if runner.scorer().is_over() {
                break;
            } else if stop.load(Relaxed)
                || folder.is_asked_to_stop()
                || !runner.play(&mut referee, fixture)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    };
    // These threads only wait for other processes, so a pool sized to the cores would not serve.
    let outcomes: Vec<_> = thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| work().inspect_err(|_| stop.store(true, Relaxed)));
        let workers: Vec<_> = (0..options.concurrency).map(spawn).collect();
        workers.into_iter().map(|worker| worker.join().expect("no worker panics")).collect()
    });
    let scorer = runner.scorer();
    scorer.bar.finish_and_clear();
    folder.forget_stop();
    let is_cut_short = outcomes.into_iter().collect::<Result<Vec<_>>>()?.contains(&true);
    Ok(match (is_cut_short && !scorer.is_over(), scorer.changed.first()) {
        (true, _) if stop.load(Relaxed) => Ending::Interrupted,
        (_, Some(&engine)) => Ending::Changed(event.engines[engine].name.clone()),
        (true, None) => Ending::Stopped,
        (false, None) => Ending::Finished,
    })
}

/// What the workers share.
struct Runner<'a> {
    folder: &'a Folder,
    options: &'a Options,
    stop: &'a AtomicBool,
    watches: Vec<Watch>,
    scorer: Mutex<Scorer<'a>>,
}

impl<'a> Runner<'a> {
    fn scorer(&self) -> MutexGuard<'_, Scorer<'a>> {
        self.scorer.lock().expect("no holder panics")
    }

    /// Plays and records a game, unless one of its engines is out. Returns false if it was stopped.
    fn play(&self, referee: &mut Referee, fixture: Fixture) -> Result<bool> {
        let (mut log, mut replays_left) = (GameLog::new(), self.folder.event.replay_forfeits);
        while let Some(mut builds) = self.builds(fixture) {
            let played = referee.play(fixture, &mut log);
            // A build that changed meanwhile may be what played, or why nothing could be run.
            if self.builds(fixture).is_none() {
                break;
            }
            let Some(mut played) = played? else {
                return self.keep_log(&mut self.scorer(), &log).map(|()| false);
            };
            if played.reason.is_forfeit() && replays_left > 0 {
                replays_left -= 1;
                let line = format!("game {} is played again: {}", played.game, played.detail);
                self.scorer().bar.suspend(|| terminal::note(line));
                continue;
            }
            builds.rotate_left(played.swapped.into());
            played.builds = builds;
            self.folder.write_game(&played, &log)?;
            let mut scorer = self.scorer();
            self.keep_log(&mut scorer, &log)?;
            // A game that ends after a verdict, on the test or on an engine, must not reopen it.
            if scorer.is_over() || !scorer.admits(fixture) {
                self.folder.discard_game(played.game);
                break;
            }
            scorer.record(fixture, &played)?;
            self.stop.fetch_or(scorer.is_over(), Relaxed);
            return Ok(true);
        }
        self.scorer().bar.dec_length(1);
        Ok(true)
    }

    fn keep_log(&self, scorer: &mut Scorer, log: &GameLog) -> Result<()> {
        if self.options.log { self.folder.add_to_log(scorer.journal, log) } else { Ok(()) }
    }

    /// The builds of a game's engines, if both may play.
    fn builds(&self, fixture: Fixture) -> Option<[String; 2]> {
        self.scorer().admits(fixture).then_some(())?;
        let [first, second] = fixture.engines.map(|engine| {
            let entrant = &self.folder.event.engines[engine];
            let build = self.watches[engine].build(entrant);
            if entrant.builds.contains(&build) || self.options.same_build.contains(&entrant.name) {
                return Some(build);
            }
            self.scorer().changed.push(engine);
            None
        });
        Some([first?, second?])
    }
}

struct Scorer<'a> {
    folder: &'a Folder,
    journal: &'a mut Journal,
    /// Its players are in the event's order.
    tally: Tally,
    /// The engines whose files are no longer those that they entered with.
    changed: Vec<usize>,
    bar: ProgressBar,
    last_log: Instant,
}

impl Scorer<'_> {
    fn admits(&self, fixture: Fixture) -> bool {
        let is_in = |&engine: &usize| {
            self.tally.players[engine].is_rated() && !self.changed.contains(&engine)
        };
        fixture.engines.iter().all(is_in)
    }

    fn record(&mut self, fixture: Fixture, played: &Played) -> Result<()> {
        self.folder.add(self.journal, played)?;
        let engines = played.engines(fixture);
        self.tally.add(0, &self.folder.event, fixture, played, engines);
        if let Some(offender) = played.offender() {
            self.tell_of_forfeit(engines[offender], played);
        }
        self.bar.inc(1);
        self.show();
        Ok(())
    }

    /// An engine's first forfeit of each kind is explained in full.
    fn tell_of_forfeit(&self, engine: usize, played: &Played) {
        let player = &self.tally.players[engine];
        let is_first = player.forfeits.iter().any(|kind| kind.first_game == played.game);
        let heading = format!("game {}: ", played.game);
        self.bar.suspend(|| {
            match is_first {
                true => played.complaint().tell(&heading),
                false => terminal::note(heading + &played.detail),
            }
            if let Some(complaint) = player.disqualification() {
                terminal::note(format_args!("set aside: {}", complaint.detail));
            }
        });
    }

    /// Whether more games would tell nothing.
    fn is_over(&self) -> bool {
        let event = &self.folder.event;
        let is_decided = |test: cinque::rating::Sprt| {
            test.weigh(self.tally.sample(0, 1)).accepted.is_some() || self.tally.only_repeats(event)
        };
        event.sprt.is_some_and(is_decided) || self.tally.rated().nth(1).is_none()
    }

    fn show(&mut self) {
        if !self.bar.is_hidden() {
            self.bar.set_message(self.running_score());
        } else if self.last_log.elapsed() > LOG_INTERVAL {
            self.last_log = Instant::now();
            let (done, planned) = (self.bar.position(), self.bar.length().unwrap_or_default());
            terminal::note(format_args!("{done}/{planned}  {}", self.running_score()));
        }
    }

    fn running_score(&self) -> String {
        let tally = &self.tally;
        let totals = tally.totals();
        let points = |engine: usize| (totals[engine].points(), &tally.players[engine].label);
        let mut points: Vec<(f64, &String)> = tally.rated().map(points).collect();
        let mut parts = Vec::new();
        if tally.players.len() == 2 {
            let (score, test) = (tally.sample(0, 1), self.folder.event.sprt);
            parts.extend(test.map(|test| format!("LLR {:.2}", test.weigh(score).llr)));
            parts.extend(lead(score).map(|lead| format!("Elo {}", with_interval(lead))));
        } else {
            points.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        let scores = points.iter().map(|(points, name)| format!("{name} {points}"));
        scores.chain(parts).collect::<Vec<_>>().join(", ")
    }
}
