//! `cinque solve`: a forced win with its proof, or the defences against one.

mod defend;
mod win;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cinque::native::{Output, Outputs, terminal};
use cinque::notation::words::{side, summary};
use cinque::notation::{diagram, spaced, svg};
use cinque::{Color, Limits, Point, Position, Reach, Resources};

use super::analyze::PositionArguments;
use crate::arena::command::parse_time;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// How long to search
    #[arg(long, value_parser = parse_time, default_value = "10s")]
    time: Duration,
    /// Look only for a win by continuous fours
    #[arg(long, conflicts_with = "vct")]
    vcf: bool,
    /// Look only for a win by threats, with no quiet move
    #[arg(long)]
    vct: bool,
    /// List the moves that survive the opponent's threat
    #[arg(long)]
    defend: bool,
    /// Go on to the shortest win of the kind asked for, and say whether that is proved
    #[arg(long, conflicts_with = "defend")]
    shortest: bool,
    /// List every winning first move; with --shortest, those that win as soon
    #[arg(long, conflicts_with = "defend")]
    all: bool,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "defend")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Resources::MAX_THREADS as i64))]
    threads: u16,
    /// Print the result as JSON, with the proof that `cinque verify` checks
    #[arg(long)]
    json: bool,
    /// Draw the main line in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

/// A result, for people.
struct Finding {
    headline: String,
    /// The side that starts the main line, and that line.
    first: Color,
    line: Vec<Point>,
    details: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let deadline = Instant::now() + arguments.time;
    let game = arguments.position.game()?;
    let mut outputs = Outputs::new(arguments.force).reading(arguments.position.source.file());
    let picture = outputs.claim_some(arguments.svg.as_ref())?;
    let prints_picture = picture.as_ref().is_some_and(Output::is_standard);
    ensure!(!(prints_picture && arguments.json), "--json and --svg - would both be printed");

    let reach = match arguments {
        Arguments { vcf: true, .. } => Reach::Fours,
        Arguments { vct: true, .. } | Arguments { defend: true, .. } => Reach::Threats,
        _ => Reach::Quiet,
    };
    let json = arguments.json.then(Output::standard);
    let Arguments { shortest, all, threads, .. } = arguments;
    let finding = match arguments.defend {
        true => defend::find(&game, reach, deadline, json)?,
        false => {
            let threads = threads.into();
            win::find(&game, win::Request { reach, deadline, threads, shortest, all }, json)?
        }
    };

    if let Some(picture) = picture {
        picture.write(svg::draw(game.board(), finding.first, &finding.line, &finding.headline))?;
    }
    if arguments.json || prints_picture {
        terminal::note(&finding.headline);
        return Ok(());
    }
    terminal::print(text(&game, &finding))
}

fn text(game: &Position, finding: &Finding) -> String {
    let mut lines = vec![format!("{} to move, {}", side(game.to_move()), summary(game))];
    lines.extend([finding.headline.clone(), String::new()]);
    lines.extend(diagram::draw_line(game.board(), &finding.line));
    lines.push(String::new());
    if !finding.line.is_empty() {
        lines.push(format!("Main line, {} first: {}", finding.first, spaced(&finding.line)));
    }
    lines.extend_from_slice(&finding.details);
    lines.join("\n").trim_end().to_owned() + "\n"
}

fn until(deadline: Instant) -> Limits {
    Limits::new().time(deadline.saturating_duration_since(Instant::now()))
}

/// As in "a win by threats".
fn manner(reach: Reach) -> &'static str {
    match reach {
        Reach::Fours => "by continuous fours",
        Reach::Threats => "by threats",
        _ => "with quiet moves",
    }
}
