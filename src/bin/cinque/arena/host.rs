//! One run of `cinque match`: it readies the engines and the folder, has the games played, and
//! publishes the results.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use anyhow::{Result, anyhow, bail, ensure};
use cinque::Openings;
use cinque::native::{Interrupt, progress_bar, terminal};
use cinque::notation::move_list;

use super::folder::Journal;
use super::played::Complaint;
use super::resume::{self, Sequel, Wishes};
use super::runner::{self, Ending};
use super::{Entrant, Event, Folder, Results, audition, builds, standings};
use crate::openings;

/// The most openings that are made for one event. Each takes a moment before play can start.
const MOST_OWN_OPENINGS: usize = 1000;
/// A trial mostly waits, so at least this many run at a time.
const TRIALS_AT_A_TIME: usize = 4;
/// The exit status after Ctrl-C, as shells report it.
const INTERRUPTED: i32 = 130;

/// The options that may change from run to run.
#[derive(clap::Args)]
pub struct Options {
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub concurrency: u16,
    /// The folder for games and report; the same command goes on there [default: in ./matches]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play this engine's games again, and keep the other results
    #[arg(long, value_name = "NAME")]
    replay: Vec<String>,
    /// Rate this engine as one, though its files have changed
    #[arg(long, value_name = "NAME")]
    pub same_build: Vec<String>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Keep every message in the games' logs, and add them all to DIR/engines.log
    #[arg(long)]
    pub log: bool,
}

/// The first `named` engines were given one by one, and the rest were found in a folder.
pub fn run(mut event: Event, named: usize, options: &Options) -> Result<()> {
    for name in options.replay.iter().chain(&options.same_build) {
        let is_entered = event.engines.iter().any(|engine| engine.name == *name);
        ensure!(is_entered, "no engine has the name {name:?}");
    }
    let is_roster = named < event.engines.len();
    insist_on(&event.engines[..named])?;
    examine(&mut event, named, options.concurrency.into());

    let wishes = Wishes { replay: &options.replay, same_build: &options.same_build, is_roster };
    let path = options.out.clone().map_or_else(|| resume::default_folder(&event, wishes), Ok)?;
    let (folder, mut journal) = claim(&path, event, wishes)?;
    advise(&folder.event, options.concurrency.into());

    let interrupt = Interrupt::catch()?;
    let ending = runner::play(&folder, &mut journal, options, interrupt.flag());
    let results = Results::gather(vec![folder.clone()], &[]);
    let published = results.and_then(|results| folder.publish(&results).map(|()| results));
    let (ending, results) = (ending?, published?);
    let printed = standings::print(&results, options.json);
    terminal::note(format_args!("Report: {}", folder.report().display()));
    match ending {
        Ending::Finished => {}
        Ending::Stopped => terminal::note("Stopped. The same command goes on from here."),
        Ending::Interrupted => {
            terminal::note("Interrupted. The same command goes on from here.");
            interrupt.pass_on_unless_ctrl_c();
            std::process::exit(INTERRUPTED);
        }
        Ending::Changed(name) => bail!(
            "{name} changed during the event, and played no more. The same command starts its \
            games anew; with --same-build {name} it keeps them"
        ),
    }
    if !results.has_ranking() {
        let details: Vec<_> = results.unrated().map(|(_, why)| why.detail).collect();
        bail!("there is nothing to rank: {}", details.join("\n"));
    }
    printed
}

/// Names every engine that the system cannot run.
fn insist_on(engines: &[Entrant]) -> Result<()> {
    let mut errors: Vec<_> =
        engines.iter().filter_map(|one| one.program().try_out().err()).collect();
    let last = errors.pop();
    errors.iter().for_each(|error| terminal::note(format_args!("error: {error:#}")));
    last.map_or(Ok(()), Err)
}

/// Finds each engine's build, and which of those from a folder cannot be started.
fn examine(event: &mut Event, named: usize, concurrency: usize) {
    let mut engines = event.engines.clone();
    let queue = Mutex::new(engines.iter_mut().enumerate());
    let next = || queue.lock().expect("no holder panics").next();
    let bar = progress_bar(event.engines.len() as u64, "{bar:20} {pos}/{len}  trying the engines");
    let work = || {
        while let Some((index, engine)) = next() {
            builds::identify(event, engine);
            if index >= named && engine.unfit.is_none() {
                let runs = engine.program().try_out().map_err(|error| {
                    Complaint::plain(format!("{} cannot be started: {error:#}", engine.name))
                });
                match runs.and_then(|()| audition::start(event, engine)) {
                    Ok(line_end) => engine.line_end = line_end,
                    Err(complaint) => engine.unfit = Some(complaint),
                }
            }
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        (0..concurrency.max(TRIALS_AT_A_TIME)).for_each(|_| drop(scope.spawn(work)))
    });
    bar.finish_and_clear();
    for complaint in engines.iter().filter_map(|engine| engine.unfit.as_ref()) {
        complaint.tell("set aside: ");
    }
    event.engines = engines;
}

/// Starts the event in a folder, or goes on with it.
fn claim(path: &Path, mut event: Event, wishes: Wishes) -> Result<(Folder, Journal)> {
    let lock = Folder::lock(path)?;
    let folder = if Folder::holds_event(path) {
        let stored = Folder::open(path)?;
        let Sequel { mut event, mut anew } =
            resume::sequel(&event, &stored.event, wishes).map_err(|differences| {
                let (path, differences) = (path.display(), differences.join("\n"));
                anyhow!("{path} holds an event with other settings; repeat them, or give another --out:\n{differences}")
            })?;
        event.check()?;
        anew.extend(recovered(&stored, &event, &anew)?.into_iter().map(|name| (name, "works now")));
        fit_openings(&mut event)?;
        let names: Vec<_> = anew.iter().map(|(name, _)| name.as_str()).collect();
        let (folder, archive) = stored.revise(event, &names)?;
        if let Some(archive) = archive {
            for (name, reason) in &anew {
                terminal::note(format_args!("{name} {reason}, so its games are played anew"));
            }
            terminal::note(format_args!("The event as it stood is kept in {}", archive.display()));
        }
        folder
    } else {
        Folder::check_is_free(path)?;
        fit_openings(&mut event)?;
        Folder::create(path, event)?
    };
    let journal = folder.open_journal(lock)?;
    Ok((folder, journal))
}

/// The engines that were set aside without a move, and now make one. What they lacked may not be
/// in their own files.
fn recovered(stored: &Folder, event: &Event, anew: &[(String, &str)]) -> Result<Vec<String>> {
    let tally = Results::gather(vec![stored.clone()], &[])?.tally;
    let is_well = |(engine, player): &(&Entrant, &super::tally::Player)| {
        player.has_failed_without_a_move()
            && engine.unfit.is_none()
            && anew.iter().all(|(name, _)| *name != engine.name)
            && audition::first_move(event, engine).is_ok()
    };
    let engines = event.engines.iter().zip(&tally.players);
    Ok(engines.filter(is_well).map(|(engine, _)| engine.name.clone()).collect())
}

/// Leaves the event the openings that it needs, making them if they are our own.
fn fit_openings(event: &mut Event) -> Result<()> {
    let Some(seed) = event.seed else {
        event.openings.truncate(event.openings_needed());
        return Ok(());
    };
    let count = event.openings_needed().min(MOST_OWN_OPENINGS);
    let recipe = Openings::new(event.rule, event.size, seed);
    let (mut anywhere, mut central) = (recipe.iter(), recipe.central());
    // A tournament's pairings may meet only once, and a first bot knows only the middle.
    let wants_central = |turn: usize| event.engines.len() > 2 && turn.is_multiple_of(2);
    let next =
        |turn| wants_central(turn).then(|| central.next()).flatten().or_else(|| anywhere.next());
    let new =
        (0..).map_while(next).filter(|game| !event.openings.contains(&move_list(&game.moves())));
    let made = openings::make(&recipe, new, count.saturating_sub(event.openings.len()))?;
    event.openings.extend(made);
    Ok(())
}

fn advise(event: &Event, concurrency: usize) {
    let openings = event.openings.len();
    if (1..event.rounds()).contains(&openings) {
        terminal::note(format_args!(
            "note: the {openings} opening(s) will repeat; a game that repeats another adds no certainty"
        ));
    }
    if event.games % 2 == 1 {
        terminal::note("note: --games is odd, so the last opening is played from one side only");
    }
    if thread::available_parallelism().is_ok_and(|cores| concurrency > cores.get()) {
        terminal::note(
            "note: --concurrency exceeds the number of cores, which may make engines late",
        );
    }
}
