//! `cinque openings`: balanced, distinct openings.

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cinque::native::{Interrupt, Outputs, progress_bar};
use cinque::notation::move_list;
use cinque::record::{Format, Transcript, Writer};
use cinque::{Openings, Position, Rule, Size};
use clap::builder::RangedU64ValueParser;
use clap::value_parser;
use indicatif::ProgressBar;

/// How often a signal is looked for.
const TICK: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Arguments {
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    count: usize,
    /// freestyle, standard, renju, caro or standard-caro
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, such as 20 or 20x15
    #[arg(long, default_value = "15")]
    size: Size,
    /// The same seed gives the same openings, on any number of cores
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The search that judges an opening
    #[arg(long, value_name = "N", default_value_t = Openings::NODES)]
    #[arg(value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
    /// How far black's estimated chances may lie from 50%, in percentage points
    #[arg(long, value_name = "POINTS", default_value_t = Openings::MARGIN)]
    #[arg(value_parser = value_parser!(u8).range(1..=45))]
    margin: u8,
    /// A file for move lists, or for SGF if its name ends so [default: standard output]
    #[arg(long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { count, rule, size, seed, nodes, margin, out, force } = arguments;
    let format = Format::of(&out);
    ensure!(format != Format::Psq || count == 1, "a .psq holds one game; use .txt or .sgf");
    let output = Outputs::new(force).claim(&out)?;
    let recipe = Openings { rule, size, seed, nodes, margin };
    let (mut file, mut text) = (Writer::new(format), Vec::new());
    if output.is_standard() {
        return output.stream(|writer| {
            each(&recipe, recipe.iter(), count, |game, bar| {
                let text = file.write(&Transcript::new(game).record())?;
                let mut print = || writer.write_all(&text).and_then(|()| writer.flush());
                // A suspended bar is locked, which must not last as long as a pipe is full.
                Ok(if stdout().is_terminal() { bar.suspend(print) } else { print() }?)
            })
        });
    }
    each(&recipe, recipe.iter(), count, |game, _| {
        text.extend(file.write(&Transcript::new(game).record())?);
        Ok(())
    })?;
    text.extend(file.finish()?);
    output.write(text)
}

/// Takes some `openings` of a recipe as move lists, behind a progress bar.
pub fn make(
    recipe: &Openings,
    openings: impl Iterator<Item = Position>,
    count: usize,
) -> Result<Vec<String>> {
    let mut lists = Vec::new();
    each(recipe, openings, count, |game, _| {
        lists.push(move_list(&game.moves()));
        Ok(())
    })?;
    Ok(lists)
}

fn each(
    recipe: &Openings,
    mut openings: impl Iterator<Item = Position>,
    count: usize,
    mut take: impl FnMut(Position, &ProgressBar) -> Result<()>,
) -> Result<()> {
    let bar = progress_bar(count as u64, "{bar:20} {pos}/{len} eta {eta}  making openings");
    let interrupt = Interrupt::catch()?;
    bar.tick();
    std::thread::scope(|scope| {
        // An opening can take minutes, so another thread wipes the bar when a signal comes.
        let (_working, done) = mpsc::channel::<()>();
        let bar = &bar;
        scope.spawn(move || {
            while !interrupt.is_raised() && done.recv_timeout(TICK) == Err(Timeout) {}
            bar.finish_and_clear();
            interrupt.pass_on();
        });
        (0..count).try_for_each(|made| {
            let game = openings.next().with_context(|| {
                format!("found only {made} balanced openings for {} {}", recipe.rule, recipe.size)
            })?;
            take(game, bar).map(|()| bar.inc(1))
        })
    })
}
