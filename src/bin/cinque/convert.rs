//! `cinque convert`: games and openings from one file format to another.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cinque::native::{Outputs, terminal};
use cinque::record::{Format, Given};
use cinque::{Rule, Size};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .psq, an SGF, move lists or Gomocup's offsets
    input: PathBuf,
    /// A name that ends in .psq or .sgf; any other gets move lists, and - is standard output
    output: PathBuf,
    /// The format to write, whatever the output's name
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// The rule of the games [default: the file's, or the first that allows the moves]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, if the file names none [default: the least of 15, 20 and 22 that fits]
    #[arg(long)]
    size: Option<Size>,
    /// Convert only this game of the file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { input, output, to, rule, size, game, force } = arguments;
    let file = Outputs::new(force).reading([&input]).claim(&output)?;
    let mut records = cinque::native::read_records(&input, Given { rule, size })?;
    let holds = format!("{} holds {} game(s)", input.display(), records.len());
    if let Some(number) = game {
        ensure!((1..=records.len()).contains(&number), "there is no game {number}: {holds}");
        records = vec![records.swap_remove(number - 1)];
    }
    let format = to.unwrap_or_else(|| Format::of(&output));
    ensure!(
        format != Format::Psq || records.len() == 1,
        "{holds} and a .psq holds one: choose it with --game"
    );
    let text: String = records.iter().map(|record| format.write(record)).collect();
    file.write(text)?;
    // The rule and the size may have been inferred, so say what they were taken to be.
    let first = &records[0].game;
    terminal::note(format_args!("{} game(s), {} {}", records.len(), first.rule(), first.size()));
    Ok(())
}
