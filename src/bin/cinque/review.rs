//! `cinque review`: where a game was won and lost.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cinque::native::{Interrupt, Output, Outputs, progress_bar, terminal};
use cinque::record::Transcript;
use cinque::review::Review;

use super::analyze::{EngineArguments, GameArguments};
use crate::arena::command::parse_time;

const TIME_A_MOVE: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: GameArguments,
    /// The time for the whole game; Ctrl-C ends it sooner [default: 400ms for each move]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    engine: EngineArguments,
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
    let Arguments { source, time, engine, json, html, sgf, force } = arguments;
    let transcript = source.transcript()?;
    ensure!(!transcript.moves().is_empty(), "the game has no moves to review");
    let mut outputs = Outputs::new(force).reading(source.file()).reading(engine.network_file());
    let (page, tree) = (outputs.claim_some(html)?, outputs.claim_some(sgf)?);
    let prints_file = page.iter().chain(&tree).any(Output::is_standard);
    ensure!(!(prints_file && json), "--json and the file named - would both be printed");

    let time = time.unwrap_or(TIME_A_MOVE * transcript.moves().len() as u32);
    let review = review(transcript, &engine, time)?;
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

fn review(transcript: Transcript, engine: &EngineArguments, time: Duration) -> Result<Review> {
    let interrupt = Interrupt::catch()?;
    let bar = progress_bar(time.as_millis() as u64, "{bar:20} {percent}%  reviewing move {msg}");
    let (start, last, mut shown) = (Instant::now(), transcript.moves().len(), 0);
    let review = Review::new(transcript, &mut engine.engine()?, time, &mut |number| {
        if std::mem::replace(&mut shown, number) != number {
            bar.set_message(format!("{} of {last}", number.min(last)));
        }
        bar.set_position(start.elapsed().as_millis() as u64);
        interrupt.is_raised()
    });
    bar.finish_and_clear();
    if interrupt.pass_on_unless_ctrl_c() {
        terminal::note("Interrupted. This review is shallower than it would have been.");
    }
    Ok(review)
}
