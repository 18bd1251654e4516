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
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Write a report of all the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write all the games as SGF
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Replace those files if they exist
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let inputs = arguments.folders.iter().flat_map(|path| Folder::sources(path));
    let mut outputs = Outputs::new(arguments.force).reading(inputs);
    let (page, games) = (outputs.claim_some(arguments.html)?, outputs.claim_some(arguments.sgf)?);
    let folders = arguments.folders.iter().map(|path| Folder::open(path)).collect::<Result<_>>()?;
    let results = Results::gather(folders)?;
    page.map_or(Ok(()), |page| page.stream(|file| results.write_report(file)))?;
    games.map_or(Ok(()), |games| games.stream(|file| results.write_sgf(file)))?;
    print(&results, arguments.json)
}

pub fn print(results: &Results, json: bool) -> Result<()> {
    if json { Output::standard().write(results.json()? + "\n") } else { terminal::print(results) }
}
