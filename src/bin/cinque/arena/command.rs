//! `cinque match`: a match, a round robin or a gauntlet.

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use cinque::native::{Interrupt, Shard};
use cinque::notation::move_list;
use cinque::rating::Sprt;
use cinque::{Openings, Rule, Size};
use clap::value_parser;

use super::{entrants, standings};
use crate::arena::{self, Event, Folder, Results};
use crate::openings;

/// The most openings that are made for one event. Each takes a moment before play can start.
const MOST_OWN_OPENINGS: usize = 1000;
/// What Gomocup allows. Good engines overstep it a little, so by default only a runaway loses.
const USUAL_MEMORY: u64 = 350 << 20;
const RUNAWAY_MEMORY: u64 = 1 << 30;
/// The exit status after Ctrl-C, as shells report it.
const INTERRUPTED: i32 = 130;

#[derive(clap::Args)]
#[command(after_help = entrants::HELP)]
pub struct Arguments {
    /// A brain, then any of its settings (see below). Two play a match, and more a round robin
    #[arg(long, required = true, num_args = 1.., value_names = ["PATH", "KEY=VALUE"])]
    engine: Vec<String>,
    /// The first engine meets all the others, which do not meet each other
    #[arg(long)]
    gauntlet: bool,
    /// freestyle, standard, renju, caro or standard-caro
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, such as 20 or 20x15
    #[arg(long, default_value = "15")]
    size: Size,
    /// Move lists, offsets, an SGF or a .psq [default: balanced openings of our own]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Chooses our own openings
    #[arg(long, default_value_t = 1, conflicts_with = "openings")]
    seed: u64,
    /// The engines make the openings and choose colours by Swap2, and take turns to open
    #[arg(long, conflicts_with_all = ["openings", "seed"])]
    swap2: bool,
    /// Games for each pair of engines [default: 20; with --sprt, at most 20000]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The turn clock [default: 200ms; with --match-time, that; with --nodes, 30s]
    #[arg(long, value_name = "TIME", value_parser = clock)]
    move_time: Option<u64>,
    /// The match clock: each side's time for a whole game
    #[arg(long, value_name = "TIME", value_parser = clock)]
    match_time: Option<u64>,
    /// The node limit for a move, sent as INFO max_node
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The memory that an engine may use, or 0 [default: it is told 350MiB, and loses above 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    /// How late a move may be; an engine's first move of a game gets twice this
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = milliseconds)]
    grace: u64,
    /// How long an engine may take to answer START
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = clock)]
    start_time: u64,
    /// Keep an engine's process for the next game, which saves its start-up
    #[arg(long)]
    reuse: bool,
    /// Play a forfeited game again, up to N times, before the forfeit counts
    #[arg(long, value_name = "N", default_value_t = 0)]
    replay_forfeits: u32,
    /// Stop once the first engine's lead is known to be ELO0 or ELO1 [default: 0,10,0.05,0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", num_args = 0..=1, conflicts_with = "shard")]
    #[arg(default_missing_value = "0,10")]
    sprt: Option<Sprt>,
    /// Play part K of N; `cinque standings` merges the folders
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// The folder for games and report; the same command goes on there [default: in ./matches]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Add every line to and from the engines to DIR/engines.log
    #[arg(long)]
    log: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let event = arguments.event()?;
    event.engines.iter().try_for_each(|engine| engine.program().try_out())?;
    let path = arguments.out.clone().map_or_else(|| default_folder(&event), Ok)?;
    let (folder, mut journal) = Folder::claim(&path, event, add_own_openings)?;
    if arguments.log {
        start_log(&path.join("engines.log"))?;
    }
    let concurrency = arguments.concurrency.into();
    advise(&folder.event, concurrency);

    let interrupt = Interrupt::catch()?;
    let is_finished = arena::play(&folder, &mut journal, concurrency, interrupt.flag())?;

    let results = Results::gather(vec![folder.clone()])?;
    folder.publish(&results)?;
    standings::print(&results, arguments.json)?;
    eprintln!("Line: {}", folder.report().display());
    if !is_finished {
        eprintln!("Interrupted. The same command goes on from here.");
        std::process::exit(INTERRUPTED);
    }
    Ok(())
}

impl Arguments {
    fn event(&self) -> Result<Event> {
        let default_move_time = if self.nodes.is_some() { 30_000 } else { 200 };
        let default_games = if self.sprt.is_some() { 20_000 } else { 20 };
        let mut event = Event {
            version: Event::version_for(self.swap2),
            rule: self.rule,
            size: self.size,
            gauntlet: self.gauntlet,
            games: self.games.unwrap_or(default_games),
            move_time_ms: self.move_time.or(self.match_time).unwrap_or(default_move_time),
            match_time_ms: self.match_time,
            grace_ms: self.grace,
            start_time_ms: self.start_time,
            nodes: self.nodes,
            memory_bytes: self.memory.unwrap_or(USUAL_MEMORY),
            memory_limit_bytes: Some(self.memory.unwrap_or(RUNAWAY_MEMORY))
                .filter(|&bytes| bytes > 0),
            reuse: self.reuse,
            replay_forfeits: self.replay_forfeits,
            sprt: self.sprt,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            engines: entrants::parse(&self.engine)?,
            seed: (self.openings.is_none() && !self.swap2).then_some(self.seed),
            openings: Vec::new(),
            swap2: self.swap2,
        };
        event.check()?;
        if let Some(path) = &self.openings {
            let games = cinque::native::read_openings(path, self.rule, self.size, event.rounds())?;
            event.openings = games.iter().map(|game| move_list(&game.moves())).collect();
        }
        Ok(event)
    }
}

fn add_own_openings(event: &mut Event) -> Result<()> {
    if let Some(seed) = event.seed {
        let recipe = Openings::new(event.rule, event.size, seed);
        event.openings = openings::make(&recipe, event.rounds().min(MOST_OWN_OPENINGS))?;
    }
    Ok(())
}

/// A name that the same command finds again, and that other settings or a rebuilt engine do not.
fn default_folder(event: &Event) -> Result<PathBuf> {
    let plain = |name: &str| -> String {
        name.chars().take(30).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
    };
    let players = match &event.engines[..] {
        [first, second] => format!("{}-vs-{}", plain(&first.name), plain(&second.name)),
        engines => format!("{}-engines", engines.len()),
    };
    let settings = crc32fast::hash(&serde_json::to_vec(event)?);
    Ok(Path::new("matches").join(format!("{players}-{settings:08x}")))
}

fn advise(event: &Event, concurrency: usize) {
    let openings = event.openings.len();
    if openings < event.rounds() && !event.swap2 {
        eprintln!(
            "note: the {openings} opening(s) will repeat; repeated games overstate certainty"
        );
    }
    if event.games % 2 == 1 {
        eprintln!("note: --games is odd, so the last opening is played from one side only");
    }
    if std::thread::available_parallelism().is_ok_and(|cores| concurrency > cores.get()) {
        eprintln!("note: --concurrency exceeds the number of cores, which may make engines late");
    }
}

fn start_log(path: &Path) -> Result<()> {
    use log::LevelFilter::{Debug, Off};
    let file = OpenOptions::new().append(true).create(true).open(path);
    let file = file.with_context(|| format!("cannot write {}", path.display()))?;
    let mut config = simplelog::ConfigBuilder::new();
    config.set_time_format_rfc3339().set_max_level(Off).set_thread_level(Off).set_target_level(Off);
    Ok(simplelog::WriteLogger::init(Debug, config.build(), std::io::LineWriter::new(file))?)
}

pub fn parse_time(text: &str) -> Result<Duration> {
    let time =
        humantime::parse_duration(text).ok().context("give a time such as 200ms, 1.5s or 3min")?;
    ensure!(time <= Duration::from_secs(24 * 3600), "the most is 24h");
    Ok(time)
}

pub(super) fn milliseconds(text: &str) -> Result<u64> {
    Ok(parse_time(text)?.as_millis() as u64)
}

fn clock(text: &str) -> Result<u64> {
    Some(milliseconds(text)?).filter(|&ms| ms > 0).context("the least is 1ms")
}

fn bytes(text: &str) -> Result<u64> {
    let size = text.parse::<ByteSize>().ok().filter(|size| size.0 == 0 || *size >= ByteSize::mb(1));
    Ok(size.context("give a size of at least 1MB, such as 350MB or 2GiB, or 0")?.0)
}
