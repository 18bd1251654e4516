//! `cinque review`: where a game was won and lost.

mod many;
mod tally;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use cinque::Engine;
use cinque::native::book::BookFlag;
use cinque::native::{Interrupt, Output, Outputs, progress_bar, terminal};
use cinque::record::Transcript;
use cinque::review::{Budget, Review};

pub use self::tally::plays_in;
use super::analyze::{EngineArguments, GameArguments};
use crate::arena::command::parse_time;

/// The steps of a progress bar in one game.
const TICKS: f64 = 1000.0;

/// How each game is studied.
#[derive(Clone, Copy, clap::Args)]
struct Depth {
    /// The positions to search in a game [default: 400000 for each move]
    #[arg(long, value_name = "N", conflicts_with = "time")]
    nodes: Option<u64>,
    /// The time for a game, in place of nodes; the review then depends on the machine
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Judge the moves from this one on [default: the first after an opening that the file marks]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    from: Option<u16>,
}

impl Depth {
    /// Marks the opening of `transcript`, and returns the budget for the rest.
    fn prepare(self, transcript: &mut Transcript) -> Result<Budget> {
        let moves = transcript.moves().len();
        ensure!(moves > 0, "the game has no moves to review");
        if let Some(from) = self.from.map(usize::from) {
            ensure!(from <= moves, "--from {from}: the game ends at move {moves}");
            transcript.opening = from - 1;
        }
        let asked = self.nodes.map(Budget::Nodes).or(self.time.map(Budget::Time));
        Ok(asked.unwrap_or(Budget::usual(moves.saturating_sub(transcript.opening).max(1))))
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: GameArguments,
    #[command(flatten)]
    depth: Depth,
    /// Review only this player's games, and count the player's errors by kind
    #[arg(long, value_name = "NAME", conflicts_with_all = ["html", "sgf"])]
    player: Option<String>,
    #[command(flatten)]
    engine: EngineArguments,
    #[command(flatten)]
    book: BookFlag,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
    /// Write a page with a chart, and a board that steps through the game and its refutations
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the game with comments and variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Replace those files if they exist
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { source, depth, player, engine, book: flag, json, html, sgf, force } = arguments;
    let book = flag.open()?;
    let writes_files = html.is_some() || sgf.is_some();
    if let Some(files) = many::files(&source, player.is_some(), writes_files)? {
        let request = many::Request { depth, player, book, json };
        return many::run(files, &source, &engine, request);
    }
    let mut transcript = source.transcript()?;
    book.iter().try_for_each(|book| book.check_rule(transcript.game.rule()))?;
    let budget = depth.prepare(&mut transcript)?;
    let mut outputs = Outputs::new(force)
        .reading(source.file())
        .reading(engine.network_file())
        .reading(flag.path());
    let (page, tree) = (outputs.claim_some(html)?, outputs.claim_some(sgf)?);
    let prints_file = page.iter().chain(&tree).any(Output::is_standard);
    ensure!(!(prints_file && json), "--json and the file named - would both be printed");

    let review = review(transcript, engine.engine(book.as_ref())?, budget)?;
    // A file that cannot be written must not cost the other results.
    let printed = match json {
        true => Output::standard().write(serde_json::to_string(&review.document())? + "\n"),
        false if prints_file => Ok(()),
        false => terminal::print(&review),
    };
    let page = page.map_or(Ok(()), |file| file.write(review.page()?));
    let tree = tree.map_or(Ok(()), |file| file.write(review.sgf()?));
    printed.and(page).and(tree)
}

fn review(transcript: Transcript, mut engine: Engine, budget: Budget) -> Result<Review> {
    let interrupt = Interrupt::catch()?;
    let bar = progress_bar(TICKS as u64, "{bar:20} {percent}%  reviewing move {msg}");
    let (last, mut shown) = (transcript.moves().len(), 0);
    let review = Review::new(transcript, &mut engine, budget, &mut |progress| {
        if std::mem::replace(&mut shown, progress.number) != progress.number {
            bar.set_message(format!("{} of {last}", progress.number.min(last)));
        }
        bar.set_position((progress.spent * TICKS) as u64);
        interrupt.is_raised()
    });
    bar.finish_and_clear();
    if interrupt.pass_on_unless_ctrl_c() {
        terminal::note("Interrupted. This review is shallower than it would have been.");
    }
    Ok(review)
}
