//! Plays the games that a folder lacks, several at a time, and shows the running score.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use cinque::rating::lead;
use indicatif::{ProgressBar, ProgressStyle};

use super::folder::Journal;
use super::played::Played;
use super::referee::Referee;
use super::schedule::Fixture;
use super::tables::with_interval;
use super::tally::Tally;
use super::{Folder, Results};

/// How often a log that can hold no progress bar gets the running score.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Plays until the schedule or the test is done, and returns true, or until `stop` is raised.
/// It raises `stop` itself to end the games in progress.
pub fn play(
    folder: &Folder,
    journal: &mut Journal,
    concurrency: usize,
    stop: &AtomicBool,
) -> Result<bool> {
    let event = &folder.event;
    let results = Results::gather(vec![folder.clone()])?;
    let mut is_played = vec![false; event.total_games() + 1];
    results.each_game(|_, played| {
        is_played[played.game] = true;
        Ok(())
    })?;
    let planned = event.schedule().count();
    if results.games > 0 {
        eprintln!("{} already has {} of {planned} games", folder.path.display(), results.games);
    }

    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} eta {eta}  {wide_msg}")?;
    let bar =
        ProgressBar::new(planned as u64).with_style(style).with_position(results.games as u64);
    bar.reset_eta();
    let mut scorer =
        Scorer { folder, journal, tally: results.tally, bar, last_log: Instant::now() };
    if scorer.is_decided() {
        return Ok(true);
    }
    scorer.show();

    let scorer = Mutex::new(scorer);
    let fixtures = Mutex::new(event.schedule().filter(|fixture| !is_played[fixture.number]));
    let next = || fixtures.lock().expect("no holder panics").next();
    let scorer = || scorer.lock().expect("no holder panics");
    let work = || -> Result<()> {
        let mut referee = Referee::new(event, stop);
        while !stop.load(Relaxed)
            && let Some(fixture) = next()
        {
            for replays_left in (0..=event.replay_forfeits).rev() {
                let Some(played) = referee.play(fixture)? else { break };
                if !played.reason.is_forfeit() || replays_left == 0 {
                    scorer().record(fixture, &played, stop)?;
                    break;
                }
                scorer().say(&format!("game {} is played again: {}", played.game, played.detail));
            }
        }
        Ok(())
    };
    // These threads only wait for other processes, so a pool sized to the cores would not serve.
    let outcome = thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| work().inspect_err(|_| stop.store(true, Relaxed)));
        let workers: Vec<_> = (0..concurrency).map(spawn).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    });
    let scorer = scorer();
    let is_finished = scorer.is_decided() || scorer.bar.position() == planned as u64;
    scorer.bar.finish_and_clear();
    outcome.map(|()| is_finished)
}

struct Scorer<'a> {
    folder: &'a Folder,
    journal: &'a mut Journal,
    tally: Tally,
    bar: ProgressBar,
    last_log: Instant,
}

impl Scorer<'_> {
    fn record(&mut self, fixture: Fixture, played: &Played, stop: &AtomicBool) -> Result<()> {
        // A game that ends after the verdict must not reopen the test.
        if self.is_decided() {
            return Ok(());
        }
        self.folder.add(self.journal, played)?;
        self.tally.add(played, (0, fixture.pair));
        if played.reason.is_forfeit() {
            self.say(&format!("game {}: {}", played.game, played.detail));
        }
        self.bar.inc(1);
        self.show();
        stop.fetch_or(self.is_decided(), Relaxed);
        Ok(())
    }

    fn is_decided(&self) -> bool {
        let pairs = self.tally.scores[0][1].pairs;
        self.folder.event.sprt.is_some_and(|test| test.weigh(pairs).accepted.is_some())
    }

    fn say(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{line}"));
    }

    fn show(&mut self) {
        if !self.bar.is_hidden() {
            self.bar.set_message(self.running_score());
        } else if self.last_log.elapsed() > LOG_INTERVAL {
            self.last_log = Instant::now();
            let (done, planned) = (self.bar.position(), self.bar.length().unwrap_or_default());
            self.say(&format!("{done}/{planned}  {}", self.running_score()));
        }
    }

    fn running_score(&self) -> String {
        let tally = &self.tally;
        let points = |(engine, name)| (tally.total(engine).points(), name);
        let mut points: Vec<(f64, &String)> = tally.names.iter().enumerate().map(points).collect();
        let mut parts = Vec::new();
        if points.len() == 2 {
            let (score, test) = (&tally.scores[0][1], self.folder.event.sprt);
            parts.extend(test.map(|test| format!("LLR {:.2}", test.weigh(score.pairs).llr)));
            parts.extend(lead(score).map(|lead| format!("Elo {}", with_interval(lead))));
        } else {
            points.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        let scores = points.iter().map(|(points, name)| format!("{name} {points}"));
        scores.chain(parts).collect::<Vec<_>>().join(", ")
    }
}
