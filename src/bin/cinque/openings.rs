//! `cinque openings`: balanced, distinct openings.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cinque::notation::move_list;
use cinque::record::{Format, Record};
use cinque::{Openings, Position, Rule, Size};
use clap::builder::RangedU64ValueParser;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::convert::open_output;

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
    anyhow::ensure!(format != Format::Psq || count == 1, "a .psq holds one game; use .txt or .sgf");
    let mut output = open_output(&out, force)?;
    each(&Openings { rule, size, seed, nodes, margin }, count, |game, bar| {
        let text = format.write(&Record::new(game));
        let written = bar.suspend(|| output.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", out.display()))
    })
}

/// Makes openings as move lists, behind a progress bar.
pub fn make(recipe: &Openings, count: usize) -> Result<Vec<String>> {
    let mut lists = Vec::new();
    each(recipe, count, |game, _| {
        lists.push(move_list(&game.moves()));
        Ok(())
    })?;
    Ok(lists)
}

fn each(
    recipe: &Openings,
    count: usize,
    mut take: impl FnMut(Position, &ProgressBar) -> Result<()>,
) -> Result<()> {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} eta {eta}  making openings")?;
    let bar = ProgressBar::new(count as u64).with_style(style);
    bar.tick();
    let mut openings = recipe.iter();
    for made in 0..count {
        let game = openings.next().with_context(|| {
            format!("found only {made} balanced openings for {} {}", recipe.rule, recipe.size)
        })?;
        take(game, &bar)?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(())
}
