//! `cinque show`: a file's games as a list, or one of them with its branches.

mod drawing;
mod listing;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cinque::native::Output;
use cinque::record::{Node, Record};

use super::analyze::{FileArguments, TermsArguments};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file or a link, in any format that Cinque knows
    file: PathBuf,
    #[command(flatten)]
    terms: TermsArguments,
    #[command(flatten)]
    reading: FileArguments,
    /// List the games as JSON
    #[arg(long)]
    json: bool,
}

/// A game's number in its file, and the game with the node that is meant.
type Entry = (usize, Result<(Record, Node)>);

pub fn run(Arguments { file: path, terms, reading, json }: Arguments) -> Result<()> {
    let (file, shown) = (reading.open(&path, terms.given())?, path.display());
    let mut games = (1..).zip(file.games()).peekable();
    let chosen = match reading.number {
        Some(number) => (number, file.game(number)),
        None => games.next().context("the file holds no moves")?,
    };
    let is_alone = reading.number.is_some() || games.peek().is_none();
    ensure!(
        is_alone || reading.node.is_none(),
        "{shown} holds several games: choose one with --game"
    );
    let entry = |(number, record): (usize, Result<Record, cinque::Error>)| -> Entry {
        let record = record.map_err(anyhow::Error::from);
        (number, record.and_then(|record| reading.node_in(&record).map(|node| (record, node))))
    };
    let mut entries: Box<dyn Iterator<Item = Entry>> = match entry(chosen) {
        (number, game) if is_alone => {
            let (record, node) = game.with_context(|| shown.to_string())?;
            if !json {
                let top = if reading.node.is_some() { node } else { Node::ROOT };
                return Output::standard().stream(|out| drawing::write(out, &record, node, top));
            }
            Box::new(std::iter::once((number, Ok((record, node)))))
        }
        first => Box::new(std::iter::once(first).chain(games.map(entry))),
    };
    let (mut bad, mut first_fault) = (0, None);
    let mut watched = entries.by_ref().inspect(|(_, game)| {
        if let Err(error) = game {
            bad += 1;
            first_fault.get_or_insert_with(|| format!("{error:#}"));
        }
    });
    let list = if json { listing::write_json } else { listing::write_table };
    Output::standard().stream(|out| list(out, &mut watched))?;
    let fault = first_fault.unwrap_or_default();
    ensure!(bad == 0, "{shown}: {bad} game(s) cannot be read; the first: {fault}");
    Ok(())
}

/// As in `renju 15x15`.
fn league(record: &Record) -> String {
    let guess = if record.is_rule_guessed { " (a guess)" } else { "" };
    format!("{}{guess} {}", record.rule, record.size)
}
