//! `cinque review`: where a game was won and lost.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cinque::record::Transcript;
use cinque::review::Review;
use indicatif::{ProgressBar, ProgressStyle};

use super::analyze::{EngineArguments, GameArguments, Output, catch_interrupt, is_same_file};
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
    let prints_file = [&html, &sgf].iter().any(|path| path.as_deref() == Some(Path::new("-")));
    ensure!(!(prints_file && json), "--json and the file named - would both be printed");
    let create =
        |path: &Option<PathBuf>| path.as_ref().map(|it| source.create(it, force)).transpose();
    let (page, tree) = (create(&html)?, create(&sgf)?);
    let collide = html.zip(sgf).is_some_and(|(html, sgf)| is_same_file(&html, &sgf));
    ensure!(!collide, "--html and --sgf name the same file");

    let time = time.unwrap_or(TIME_A_MOVE * transcript.moves().len() as u32);
    let review = review(transcript, &engine, time)?;
    // A file that cannot be written must not cost the other results.
    let printed = match json {
        true => Output::standard().write(&(serde_json::to_string(&review.document())? + "\n")),
        false if prints_file => Ok(()),
        false => Output::standard().write(&review.to_string()),
    };
    let page = page.map_or(Ok(()), |file| file.write(&review.page()?));
    let tree = tree.map_or(Ok(()), |file| file.write(&review.sgf()));
    printed.and(page).and(tree)
}

fn review(transcript: Transcript, engine: &EngineArguments, time: Duration) -> Result<Review> {
    let is_interrupted = catch_interrupt()?;
    let style = ProgressStyle::with_template("{bar:20} {percent}%  reviewing move {msg}")?;
    let bar = ProgressBar::new(time.as_millis() as u64).with_style(style);
    let (start, last, mut shown) = (Instant::now(), transcript.moves().len(), 0);
    let review = Review::new(transcript, &mut engine.engine()?, time, &mut |number| {
        if std::mem::replace(&mut shown, number) != number {
            bar.set_message(format!("{} of {last}", number.min(last)));
        }
        bar.set_position(start.elapsed().as_millis() as u64);
        is_interrupted()
    });
    bar.finish_and_clear();
    if is_interrupted() {
        eprintln!("Interrupted. This review is shallower than it would have been.");
    }
    Ok(review)
}
