//! `cinque book grow` and `cinque book prove`: the long jobs.

use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cinque::native::book::{Book, Crew, Progress};
use cinque::native::{Interrupt, Output, Outputs, Shard, progress_bar, terminal};
use cinque::notation::words::{counted, outlook, side};
use cinque::{Knowledge, Limits, Position, Stop};

use super::{Root, show};
use crate::analyze::EngineArguments;
use crate::arena::command::parse_time;

/// How often a job says how it stands, if it has no terminal to draw on.
const NOTE_EVERY: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(mut_arg("threads", |threads| threads.help("Searches at a time [default: one for each core]")))]
struct Job {
    #[command(flatten)]
    root: Root,
    /// How long to work; Ctrl-C ends it sooner, and the same command goes on from there
    #[arg(long, value_parser = parse_time, default_value = "1min")]
    time: Duration,
    /// Do only the Kth of N parts of the job, in a book of its own that is merged later
    #[arg(long, value_name = "K/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    engine: EngineArguments,
}

#[derive(clap::Args)]
pub struct Grow {
    #[command(flatten)]
    job: Job,
    /// The positions that each search enters
    #[arg(long, value_name = "N", default_value_t = Book::USUAL_NODES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

#[derive(clap::Args)]
pub struct Prove {
    #[command(flatten)]
    job: Job,
    /// Write the proof, which `cinque verify` checks, to this file
    #[arg(long, value_name = "PROOF")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

type Work<'a> = &'a dyn Fn(&Book, &Position, Crew, &mut dyn FnMut(Progress)) -> Result<Progress>;

impl Job {
    /// Does the `work`, and shows its progress.
    fn run(&mut self, work: Work) -> Result<(Book, Position)> {
        let (start, cores) =
            (Instant::now(), std::thread::available_parallelism().map_or(1, usize::from));
        let engines = self.engine.lone_engines(self.engine.threads().unwrap_or(cores), None)?;
        let (book, game) = self.root.edit()?;
        let interrupt = Interrupt::catch()?;
        let limits = Limits::new().time(self.time).stop(&Stop::from(Arc::clone(interrupt.flag())));
        let (bar, mut noted) =
            (progress_bar(self.time.as_millis() as u64, "{bar:20} {elapsed}  {wide_msg}"), start);
        let mut watcher = |progress: Progress| {
            let best = book
                .lines(&game)
                .first()
                .map(|best| format!("; {}: {}", best.first(), outlook(best, game.to_move())));
            let text = effort(progress) + &best.unwrap_or_default();
            bar.set_position(start.elapsed().as_millis() as u64);
            if !stderr().is_terminal() && noted.elapsed() >= NOTE_EVERY {
                terminal::note(format_args!("{} s: {text}", start.elapsed().as_secs()));
                noted = Instant::now();
            }
            bar.set_message(text);
        };
        let progress =
            work(&book, &game, Crew { engines, limits, shard: self.shard }, &mut watcher)?;
        drop(bar);
        let (seconds, positions) =
            (start.elapsed().as_secs_f64(), counted(book.positions()?, "position"));
        if interrupt.is_raised() {
            // A signal may end the process here, and a book that is left open takes time to recover.
            drop(book);
            interrupt.pass_on_unless_ctrl_c();
            terminal::note("Interrupted. The same command goes on from here.");
            return Ok((Book::open(&self.root.book)?, game));
        }
        terminal::note(format_args!(
            "{} in {seconds:.1} s. The book has {positions}.",
            effort(progress)
        ));
        Ok((book, game))
    }
}

fn effort(Progress { searches, nodes, .. }: Progress) -> String {
    format!(
        "{searches} search{}, {:.1} million nodes",
        if searches == 1 { "" } else { "es" },
        nodes as f64 / 1e6
    )
}

pub fn grow(Grow { mut job, nodes }: Grow) -> Result<()> {
    let (book, game) =
        job.run(&|book, game, crew, watcher| book.grow(game, nodes, crew, watcher))?;
    terminal::print(show::table(&game, &book.page(&game)?))
}

pub fn prove(Prove { mut job, out, force }: Prove) -> Result<()> {
    let inputs = [job.root.position.source.file(), job.engine.network_file(), Some(&job.root.book)];
    let out = Outputs::new(force).reading(inputs.into_iter().flatten()).claim_some(out)?;
    let (book, game) = job.run(&|book, game, crew, watcher| book.prove(game, crew, watcher))?;
    let prints_proof = out.as_ref().is_some_and(Output::is_standard);
    let say = |text: String| {
        if !prints_proof {
            return terminal::print(text);
        }
        terminal::note(text);
        Ok(())
    };
    let Some(proof) = book.proof(&game)? else { return say(unproved(&book, &game, job.shard)?) };
    drop(book);
    terminal::note("Checking the proof.");
    proof.verify().with_context(|| format!("{}: its proof has a hole", job.root.book.display()))?;
    let (winner, first, size) =
        (side(game.to_move()), proof.main_line()[0], counted(proof.size(), "move"));
    let verdict = format!(
        "win: {winner} wins from {first}, in at most {}. The proof has {size}.",
        proof.plies().div_ceil(2)
    );
    if let Some(out) = &out {
        out.stream(|sink| Ok(proof.write_json(sink)?))?;
    }
    say(verdict + "\n")
}

/// Why there is no proof, and how the replies to the best move stand.
fn unproved(book: &Book, game: &Position, shard: Shard) -> Result<String> {
    let (page, mover) = (book.page(game)?, game.to_move());
    let best = page.moves.first().and_then(|best| best.line.as_ref());
    let is_hopeless = |line: &cinque::Line| line.score().is_loss() || line.is_draw();
    if page.others_lose && page.moves.iter().filter_map(|it| it.line.as_ref()).all(is_hopeless) {
        return Ok(format!("none: {} has no win.\n{}", side(mover), show::table(game, &page)));
    }
    let advice = match shard == Shard::WHOLE {
        true => "The same command goes on from here",
        false => "Merge the shards' books, and run it on the whole",
    };
    let mut text =
        format!("unknown: there is no proof yet. {advice}.\n{}", show::table(game, &page));
    let mut after = game.clone();
    if let Some(best) =
        best.filter(|best| after.play(best.first()).is_ok() && after.outcome().is_none())
    {
        text += &format!("After {}:\n{}", best.first(), show::table(&after, &book.page(&after)?));
    }
    Ok(text)
}
