//! `cinque standings`: the results of any number of match folders together.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::arena::{Folder, Results};
use crate::convert::open_output;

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
    let folders = arguments.folders.iter().map(|path| Folder::open(path)).collect::<Result<_>>()?;
    let results = Results::gather(folders)?;
    let save = |path: &Option<PathBuf>, write: fn(&Results, &mut dyn Write) -> Result<()>| {
        let Some(path) = path else { return Ok(()) };
        let mut file = BufWriter::new(open_output(path, arguments.force)?);
        let written = write(&results, &mut file).and_then(|()| Ok(file.flush()?));
        written.with_context(|| format!("cannot write {}", path.display()))
    };
    save(&arguments.html, Results::write_report)?;
    save(&arguments.sgf, Results::write_sgf)?;
    print(&results, arguments.json)
}

pub fn print(results: &Results, json: bool) -> Result<()> {
    let text = if json { results.json()? + "\n" } else { results.to_string() };
    std::io::stdout().write_all(text.as_bytes()).context("cannot print the standings")
}
