//! A review of many games, one to a core, with a row for each.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, ensure};
use cinque::Engine;
use cinque::native::book::Book;
use cinque::native::{Interrupt, Output, progress_bar, terminal};
use cinque::notation::words::{counted, printable};
use cinque::record::{Collection, Transcript};
use cinque::review::{Review, json};
use serde::Serialize;

use super::tally::{Place, Tally, plays_in};
use super::{Depth, TICKS};
use crate::analyze::{EngineArguments, GameArguments};
use crate::in_order::in_order;

pub struct Request {
    pub depth: Depth,
    pub player: Option<String>,
    pub book: Option<Arc<Book>>,
    pub json: bool,
}

/// The files to review, unless the words mean one game.
pub fn files(
    source: &GameArguments,
    has_player: bool,
    writes_files: bool,
) -> Result<Option<Vec<(PathBuf, Collection)>>> {
    let GameArguments { words, reading, terms } = source;
    let paths = Vec::from_iter(words.iter().map(Path::new));
    let is_several =
        paths.iter().skip(1).any(|it| it.exists()) || paths.iter().any(|it| it.is_dir());
    let names_one = reading.number.is_some() || reading.node.is_some();
    if is_several {
        ensure!(!writes_files, "--html and --sgf take one game");
    } else if !matches!(paths[..], [path] if path.is_file())
        || !has_player && (names_one || writes_files)
    {
        ensure!(!has_player, "--player needs files that name their players");
        return Ok(None);
    }
    ensure!(!names_one, "--game and --node take one game, without --player");
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push((path.to_owned(), reading.open(path, terms.given())?));
            continue;
        }
        let entries = path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.with_context(|| format!("cannot read {}", path.display()))?;
        let mut paths =
            Vec::from_iter(entries.iter().map(|it| it.path()).filter(|it| it.is_file()));
        paths.sort();
        for path in paths {
            let file = reading.open(&path, terms.given());
            match file.ok().filter(|file| file.games().take(3).any(|game| game.is_ok())) {
                Some(file) => files.push((path, file)),
                None => terminal::note(format_args!(
                    "{} holds no games, and is left out.",
                    path.display()
                )),
            }
        }
    }
    let is_one = !is_several && !has_player && files.iter().all(|file| file.1.count() == 1);
    Ok((!is_one).then_some(files))
}

#[derive(Serialize)]
struct Document {
    version: u32,
    games: Vec<Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Tally>,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    review: Option<json::Document>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(
    files: Vec<(PathBuf, Collection)>,
    source: &GameArguments,
    engines: &EngineArguments,
    Request { depth, player, book, json }: Request,
) -> Result<()> {
    let files = Arc::new(files);
    let count = games(&files, player.as_deref()).count();
    let whose = player.as_ref().map_or(String::new(), |name| format!(" of {name:?}"));
    ensure!(count > 0, "there is no game{whose} in {}", source.words.join(", "));

    let interrupt = Interrupt::catch()?;
    let (is_stopped, name) = (Arc::clone(interrupt.flag()), player.clone());
    let (post, jobs) = std::sync::mpsc::sync_channel(0);
    std::thread::spawn(move || {
        games(&files, name.as_deref()).try_for_each(|job| post.send(job).ok())
    });
    let bar = progress_bar(count as u64 * TICKS as u64, "{bar:20} {percent}%  {eta} left");
    let work = |engine: &mut Engine, (place, transcript): (Place, Result<Transcript>)| {
        let mut ticks = 0;
        let mut tick = |now: u64| bar.inc(now.saturating_sub(std::mem::replace(&mut ticks, now)));
        let review = (!interrupt.is_raised()).then(|| {
            let mut transcript = transcript?;
            book.iter().try_for_each(|book| book.check_rule(transcript.game.rule()))?;
            let budget = depth.prepare(&mut transcript)?;
            anyhow::Ok(Review::new(transcript, engine, budget, &mut |progress| {
                tick((progress.spent * TICKS) as u64);
                interrupt.is_raised()
            }))
        });
        tick(TICKS as u64);
        review.filter(|_| !interrupt.is_raised()).map(|review| (place, review))
    };

    let mut document =
        Document { version: json::VERSION, games: Vec::new(), player: player.map(Tally::new) };
    let (mut done, mut failed) = (0, 0);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let workers =
        engines.lone_engines(engines.threads().unwrap_or(cores).min(count), book.as_ref())?;
    let jobs = jobs.into_iter().take_while(move |_| !is_stopped.load(Relaxed));
    in_order(jobs, workers, work, |result| {
        let Some((place, review)) = result.flatten() else { return Ok(()) };
        (done, failed) = (done + 1, failed + usize::from(review.is_err()));
        let review = review.map_err(|error| format!("{error:#}"));
        if let Some((tally, review)) = document.player.as_mut().zip(review.as_ref().ok()) {
            tally.add(&place, review);
        }
        if json {
            let error = review.as_ref().err().cloned();
            document.games.push(Entry {
                place,
                review: review.ok().map(|it| it.document()),
                error,
            });
            return Ok(());
        }
        let row = review.map_or_else(|error| format!("error: {error}"), |review| review.row());
        bar.suspend(|| terminal::print(printable(&format!("{place}: {row}")) + "\n"))
    })?;
    drop(bar);
    if interrupt.pass_on_unless_ctrl_c() {
        terminal::note(format_args!("Interrupted after {done} of {}.", counted(count, "game")));
    }
    match &document.player {
        _ if json => Output::standard().write(serde_json::to_string(&document)? + "\n")?,
        Some(tally) => terminal::print(format_args!("\n{tally}"))?,
        None => {}
    }
    ensure!(failed == 0, "{failed} of {} could not be reviewed", counted(count, "game"));
    Ok(())
}

/// The main line of each game, unless it is known not to be `player`'s.
fn games<'a>(
    files: &'a [(PathBuf, Collection)],
    player: Option<&'a str>,
) -> impl Iterator<Item = (Place, Result<Transcript>)> {
    let games = files.iter().flat_map(|(path, file)| {
        (1..)
            .zip(file.games())
            .map(|(game, record)| (Place { file: path.display().to_string(), game }, record))
    });
    let wanted = games.filter(move |(_, record)| {
        let players = record.as_ref().ok().map(|record| &record.header.players);
        player.zip(players).is_none_or(|(name, players)| plays_in(name, players).contains(&true))
    });
    wanted.map(|(place, record)| {
        let transcript = record.and_then(|record| record.transcript(record.tree.end()));
        (place, transcript.map_err(anyhow::Error::from))
    })
}
