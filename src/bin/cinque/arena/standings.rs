//! `cinque standings`: the results of any number of match folders together.

use std::path::PathBuf;

use anyhow::Result;
use cinque::native::{Output, Outputs, terminal};

use crate::arena::{Folder, Results};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders that `cinque match` wrote, finished or not
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Rate all builds of this engine as one
    #[arg(long, value_name = "NAME")]
    same_build: Vec<String>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Write a report of all the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write all the games as SGF
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write the ranking as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Replace those files if they exist
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { folders, same_build, json, html, sgf, csv, force } = arguments;
    // An output may also lie in the folder of a match that is not being read.
    let homes = [&html, &sgf, &csv].into_iter().flatten();
    let homes: Vec<_> =
        homes.filter_map(|path| Some(path.canonicalize().ok()?.parent()?.to_owned())).collect();
    let matches = folders.iter().chain(homes.iter().filter(|home| Folder::holds_event(home)));
    let mut outputs = Outputs::new(force).reading(matches.flat_map(|path| Folder::sources(path)));
    let (html, sgf, csv) =
        (outputs.claim_some(html)?, outputs.claim_some(sgf)?, outputs.claim_some(csv)?);

    let folders = folders.iter().map(|path| Folder::open(path)).collect::<Result<_>>()?;
    let results = Results::gather(folders, &same_build)?;
    html.iter().try_for_each(|output| output.stream(|file| results.write_report(file)))?;
    sgf.iter().try_for_each(|output| output.stream(|file| results.write_sgf(file)))?;
    csv.iter().try_for_each(|output| output.stream(|file| results.write_csv(file)))?;
    let is_printing = [html, sgf, csv].iter().flatten().any(Output::is_standard);
    if is_printing { Ok(()) } else { print(&results, json) }
}

pub fn print(results: &Results, json: bool) -> Result<()> {
    if json { Output::standard().write(results.json()? + "\n") } else { terminal::print(results) }
}
