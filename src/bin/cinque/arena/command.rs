//! `cinque match`: a match, a round robin or a gauntlet.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use cinque::native::Shard;
use cinque::notation::move_list;
use cinque::rating::Sprt;
use cinque::{OpeningRule, Rule, Size};
use clap::value_parser;

use super::adjudication::Adjudication;
use super::{Entrant, Event, entrants, host, roster};
use crate::opening_rule::OpeningRuleFlag;

/// What Gomocup allows. Good engines overstep it a little, so by default only a runaway loses.
const USUAL_MEMORY: u64 = 350 << 20;
const RUNAWAY_MEMORY: u64 = 1 << 30;

#[derive(clap::Args)]
#[command(after_help = entrants::HELP)]
pub struct Arguments {
    /// A brain, then any of its settings (see below). Two play a match, and more a round robin
    #[arg(long, required_unless_present = "engines", num_args = 1.., value_names = ["PATH", "KEY=VALUE"])]
    engine: Vec<String>,
    /// Enter every bot in a folder: each program, and each folder that holds one
    #[arg(long, value_name = "DIR")]
    engines: Vec<PathBuf>,
    /// The first engine meets all the others, which do not meet each other
    #[arg(long)]
    gauntlet: bool,
    /// freestyle, standard, renju, caro or standard-caro [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, such as 20 or 20x15
    #[arg(long, default_value = "15")]
    size: Size,
    /// Move lists, offsets, an SGF or a .psq, a name such as kagetsu, or "none" for the empty board [default: balanced
    /// openings of our own]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Chooses our own openings
    #[arg(long, default_value_t = 1, conflicts_with_all = ["openings", "swap2", "opening_rule"])]
    seed: u64,
    #[command(flatten)]
    opening: OpeningRuleFlag,
    /// Games for each pair of engines; a larger number extends an event [default: 20; with --sprt, at most 20000]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The turn clock [default: 200ms; with --match-time, that; with --nodes, 30s]
    #[arg(long, value_name = "TIME", value_parser = clock)]
    move_time: Option<u64>,
    /// The match clock: each side's time for a whole game, and what each move adds, as in 2s+20ms
    #[arg(long, value_name = "TIME[+TIME]", value_parser = match_clock)]
    match_time: Option<(u64, u64)>,
    /// The node limit for a move, sent as INFO max_node
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The memory that an engine may use, or 0 [default: it is told 350MiB, and loses above 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    /// How late every move may be, and an engine's first twice this [default: 1s in a whole game,
    /// and no habit of lateness]
    #[arg(long, value_name = "TIME", value_parser = milliseconds)]
    grace: Option<u64>,
    /// How long an engine may take to answer START
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = clock)]
    start_time: u64,
    /// Keep an engine's process for the next game, which saves its start-up
    #[arg(long)]
    reuse: bool,
    /// Play a forfeited game again, up to N times, before the forfeit counts
    #[arg(long, value_name = "N", default_value_t = 0)]
    replay_forfeits: u32,
    #[command(flatten)]
    adjudication: Adjudication,
    /// Stop once the first engine's lead is known to be ELO0 or ELO1 [default: 0,10,0.05,0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", num_args = 0..=1, conflicts_with = "shard")]
    #[arg(default_missing_value = "0,10")]
    sprt: Option<Sprt>,
    /// Play part K of N; `cinque standings` merges the folders
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    options: host::Options,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut engines = entrants::parse(&arguments.engine)?;
    let named = engines.len();
    for folder in &arguments.engines {
        let mut found = roster::read(folder)?;
        found.retain(|new| engines.iter().all(|known| known.program != new.program));
        engines.extend(found);
    }
    entrants::name_the_rest(&mut engines);
    host::run(arguments.event(engines)?, named, &arguments.options)
}

impl Arguments {
    fn event(&self, engines: Vec<Entrant>) -> Result<Event> {
        let default_move_time = if self.nodes.is_some() { 30_000 } else { 200 };
        let default_games = if self.sprt.is_some() { 20_000 } else { 20 };
        let whole_clock = self.match_time.map(|(time, increment)| time + increment);
        let opening_rule = self.opening.get();
        let swap2 = opening_rule == Some(OpeningRule::Swap2);
        let mut event = Event {
            version: Event::VERSION,
            begun_as: Event::VERSION,
            rule: self.opening.rule(self.rule).unwrap_or(Rule::Freestyle),
            size: self.size,
            gauntlet: self.gauntlet,
            games: self.games.unwrap_or(default_games),
            move_time_ms: self.move_time.or(whole_clock).unwrap_or(default_move_time),
            match_time_ms: self.match_time.map(|clock| clock.0),
            increment_ms: self.match_time.map_or(0, |clock| clock.1),
            grace_ms: self.grace,
            start_time_ms: self.start_time,
            nodes: self.nodes,
            memory_bytes: self.memory.unwrap_or(USUAL_MEMORY),
            memory_limit_bytes: Some(self.memory.unwrap_or(RUNAWAY_MEMORY))
                .filter(|&bytes| bytes > 0),
            reuse: self.reuse,
            replay_forfeits: self.replay_forfeits,
            adjudication: self.adjudication,
            sprt: self.sprt,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            engines,
            seed: (self.openings.is_none() && opening_rule.is_none()).then_some(self.seed),
            openings: Vec::new(),
            swap2,
            opening_rule: opening_rule.filter(|_| !swap2),
            grown_from: Vec::new(),
        };
        event.check()?;
        if self.openings.as_deref() == Some(Path::new("none")) {
            event.openings.push(String::new());
        } else if let Some(path) = &self.openings {
            let games = cinque::native::read_openings(
                path,
                event.rule,
                self.size,
                event.openings_needed(),
            )?;
            event.openings = games.iter().map(|game| move_list(&game.moves())).collect();
            (0..games.len()).try_for_each(|index| event.opening_at(index).map(drop))?;
        }
        Ok(event)
    }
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

fn match_clock(text: &str) -> Result<(u64, u64)> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok((clock(time.trim())?, milliseconds(increment.trim())?))
}

pub fn clock(text: &str) -> Result<u64> {
    ensure!(!text.contains('+'), "only --match-time takes an increment");
    Some(milliseconds(text)?).filter(|&ms| ms > 0).context("the least is 1ms")
}

fn bytes(text: &str) -> Result<u64> {
    let size = text.parse::<ByteSize>().ok().filter(|size| size.0 == 0 || *size >= ByteSize::mb(1));
    Ok(size.context("give a size of at least 1MB, such as 350MB or 2GiB, or 0")?.0)
}
