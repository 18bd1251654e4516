//! `cinque analyze`: the best moves of a position, as the search deepens.

mod effort;
mod input;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

pub use effort::EngineArguments;
pub use input::{
    FileArguments, GameArguments, PositionArguments, SetUpArguments, TermsArguments, played,
};
use table::Live;

use crate::arena::command::parse_time;
use cinque::native::{Interrupt, Output, Outputs};
use cinque::notation::json::Header;
use cinque::notation::words::outlook;
use cinque::notation::words::{side, summary};
use cinque::notation::{diagram, svg};
use cinque::review::json::{self, Assessment};
use cinque::{Limits, Line, Monitor, Position, Size, Survey};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// How many moves to show
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Size::MAX_AREA as i64))]
    lines: u16,
    /// How long to search; Ctrl-C ends it sooner [default: 10s, or no limit with --depth]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after this iteration; with one thread, the result is then repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    depth: Option<u8>,
    #[command(flatten)]
    engine: EngineArguments,
    /// Print only the result, as JSON
    #[arg(long)]
    json: bool,
    /// Draw the best line in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Document {
    #[serde(flatten)]
    header: Header,
    to_move: String,
    depth: usize,
    nodes: u64,
    ms: u128,
    lines: Vec<Assessment>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let game = arguments.position.game()?;
    let mut engine = arguments.engine.engine()?;
    let mut outputs = Outputs::new(arguments.force)
        .reading(arguments.position.source.file())
        .reading(arguments.engine.network_file());
    let picture = outputs.claim_some(arguments.svg.as_ref())?;
    let prints_picture = picture.as_ref().is_some_and(Output::is_standard);
    ensure!(!(prints_picture && arguments.json), "--json and --svg - would both be printed");
    let prints_text = !prints_picture && !arguments.json;

    let interrupt = Interrupt::catch()?;
    let mut limits = Limits::new().depth(arguments.depth.map_or(usize::MAX, usize::from));
    if let Some(time) = arguments.time.or(arguments.depth.is_none().then_some(USUAL_TIME)) {
        limits = limits.time(time);
    }
    let mut watch = Watch {
        live: if prints_text { Live::detect() } else { Live::Silent },
        interrupt: &interrupt,
        is_unread: false,
        has_file_to_write: picture.is_some(),
    };
    if prints_text {
        Output::standard().write(format!(
            "{} to move, {}\n",
            side(game.to_move()),
            summary(&game)
        ))?;
    }
    let survey = Survey::best(arguments.lines.into());
    let reports = engine.analyze_with(&game, &survey, &limits, &mut watch);
    watch.live.show(&[]).ok();
    interrupt.pass_on_unless_ctrl_c();
    let reports =
        reports.ok().context("the game is over: every empty point is forbidden for black")?;

    let best = &reports[0];
    if let Some(picture) = picture {
        let caption = format!("{}: {}", reports[0].first(), outlook(best.score(), game.to_move()));
        picture.write(svg::draw(game.board(), game.to_move(), &best.moves(), &caption))?;
    }
    if arguments.json {
        Output::standard().write(serde_json::to_string(&document(&game, &reports))? + "\n")?;
    } else if prints_text {
        let board = diagram::draw_line(game.board(), &best.moves()).join("\n");
        Output::standard().write(format!("\n{board}\n\n{}\n", table::rows(&reports).join("\n")))?;
    }
    Ok(())
}

fn document(game: &Position, reports: &[Line]) -> Document {
    Document {
        header: Header::new(json::VERSION, game),
        to_move: game.to_move().to_string(),
        depth: reports[0].depth(),
        nodes: reports[0].nodes(),
        ms: reports[0].elapsed().as_millis(),
        lines: reports.iter().map(Assessment::from).collect(),
    }
}

struct Watch<'a> {
    live: Live,
    interrupt: &'a Interrupt,
    /// Standard output has been closed.
    is_unread: bool,
    has_file_to_write: bool,
}

impl Monitor for Watch<'_> {
    fn report(&mut self, lines: &[Line]) {
        self.is_unread |= self.live.show(&table::rows(lines)).is_err();
    }

    fn should_stop(&mut self) -> bool {
        self.interrupt.is_raised() || self.is_unread && !self.has_file_to_write
    }
}
