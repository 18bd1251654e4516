//! `cinque analyze`: the best moves of a position, as the search deepens.

mod batch;
mod document;
mod effort;
mod input;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use document::Document;
pub use effort::EngineArguments;
use effort::Extent;
pub use input::{
    FileArguments, GameArguments, PositionArguments, SetUpArguments, TermsArguments, played,
};
use table::Live;

use cinque::native::book::Book;
use cinque::native::{Interrupt, Output, Outputs};
use cinque::notation::words::outlook;
use cinque::notation::words::{side, summary};
use cinque::notation::{NamedOpening, diagram, svg};
use cinque::{Color, Line, Monitor, Point, Size, Survey};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// How many moves to show
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Size::MAX_AREA as i64))]
    lines: u16,
    /// Show so many fifth moves, of which no two mirror each other, in a position of four stones
    #[arg(long, value_name = "N", conflicts_with_all = ["lines", "batch"])]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Size::MAX_AREA as i64))]
    offers: Option<u16>,
    /// Score this move too, beside the best; it may be given several times
    #[arg(long = "move", value_name = "POINT")]
    named: Vec<Point>,
    #[command(flatten)]
    extent: Extent,
    /// Read a position a line from the file or standard input, and answer each with a line of JSON
    #[arg(long, conflicts_with_all = ["svg", "named", "after", "number", "node"])]
    #[arg(conflicts_with_all = ["black_stones", "white_stones", "to_move"])]
    batch: bool,
    /// Add the policy's prior for each move to the JSON
    #[arg(long)]
    policy: bool,
    #[command(flatten)]
    engine: EngineArguments,
    /// Start from what this book knows, and add what is found; it is made if there is none
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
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

pub fn run(arguments: Arguments) -> Result<()> {
    if arguments.batch {
        let Arguments { position, extent, lines, policy, engine, .. } = &arguments;
        let GameArguments { words, terms, .. } = &position.source;
        ensure!(words.len() <= 1, "--batch reads one file, or standard input");
        let (given, lines) = (terms.given(), usize::from(*lines));
        let defaults = batch::Defaults { given, extent: *extent, lines, policy: *policy };
        return batch::run(
            words.first().map(Path::new),
            engine,
            arguments.book.as_deref(),
            defaults,
        );
    }
    ensure!(arguments.json || !arguments.policy, "--policy needs --json or --batch");
    let transcript = arguments.position.transcript()?;
    let game = transcript.game.clone();
    for &point in &arguments.named {
        game.clone().play(point).context("--move")?;
    }
    let survey = match arguments.offers {
        Some(count) => {
            let stones = game.size().area() - game.board().empty_points().count();
            let is_fifth = stones == 4 && game.to_move() == Color::Black;
            ensure!(
                is_fifth,
                "--offers needs four stones, with black to move; --after 4 cuts a game"
            );
            Survey::distinct(count.into(), &game)
        }
        None => Survey::best(arguments.lines.into()),
    };
    let mut outputs = Outputs::new(arguments.force)
        .reading(arguments.position.source.file())
        .reading(arguments.engine.network_file())
        .reading(&arguments.book);
    let picture = outputs.claim_some(arguments.svg.as_ref())?;
    let prints_picture = picture.as_ref().is_some_and(Output::is_standard);
    ensure!(!(prints_picture && arguments.json), "--json and --svg - would both be printed");
    let prints_text = !prints_picture && !arguments.json;

    let book = arguments
        .book
        .as_ref()
        .map(|path| Book::edit_for(path, &game).map(Arc::new))
        .transpose()?;
    let mut engine = arguments.engine.engine(book.as_ref())?;
    let interrupt = Interrupt::catch()?;
    let usual = Extent { time: Some(USUAL_TIME), ..Extent::default() };
    let extent = Some(arguments.extent).filter(Extent::is_limited).unwrap_or(usual);
    // A named move gets as much as each of the best.
    let count = survey.lines as u32;
    let part = |lines| extent.part(lines, count + arguments.named.len() as u32).limits();
    let mut watch = Watch {
        live: if prints_text { Live::detect() } else { Live::Silent },
        interrupt: &interrupt,
        mover: game.to_move(),
        is_unread: false,
        has_file_to_write: picture.is_some(),
    };
    if prints_text {
        let name = NamedOpening::of(&game).map(|it| format!("Opening: {}\n", it.title()));
        let (mover, name) = (side(game.to_move()), name.unwrap_or_default());
        Output::standard().write(format!("{mover} to move, {}\n{name}", summary(&game)))?;
    }
    let reports = engine.analyze_with(&game, &survey, &part(count), &mut watch);
    watch.live.show(&[]).ok();
    watch.live = Live::Silent;
    let score = |&point: &Point| engine.analyze_move(&game, point, &part(1), &mut watch);
    let named = arguments.named.iter().map(score).collect::<Result<Vec<_>, _>>()?;
    // A book that cannot be written must not cost the result.
    let kept = book.iter().zip(&reports).try_for_each(|(book, reports)| {
        let (best, offers) =
            reports.split_at(if arguments.offers.is_some() { 0 } else { reports.len() });
        book.add(&game, best, &[offers, &named].concat()).and_then(|()| book.save())
    });
    interrupt.pass_on_unless_ctrl_c();
    let reports =
        reports.ok().context("the game is over: every empty point is forbidden for black")?;

    let best = &reports[0];
    if let Some(picture) = picture {
        let caption = format!("{}: {}", reports[0].first(), outlook(best, game.to_move()));
        picture.write(svg::draw(game.board(), game.to_move(), best.moves(), &caption))?;
    }
    if arguments.json {
        let mut document = Document::new(&transcript, &reports);
        document.set_named(&game, &named);
        if arguments.policy {
            document.set_policy(engine.policy(&game)?);
        }
        Output::standard().write(serde_json::to_string(&document)? + "\n")?;
    } else if prints_text {
        let board = diagram::draw_line(game.board(), best.moves()).join("\n");
        let rows = table::rows(&reports, &named, game.to_move()).join("\n");
        Output::standard().write(format!("\n{board}\n\n{rows}\n"))?;
    }
    kept
}

struct Watch<'a> {
    live: Live,
    mover: Color,
    interrupt: &'a Interrupt,
    /// Standard output has been closed.
    is_unread: bool,
    has_file_to_write: bool,
}

impl Monitor for Watch<'_> {
    fn report(&mut self, lines: &[Line]) {
        self.is_unread |= self.live.show(&table::rows(lines, &[], self.mover)).is_err();
    }

    fn should_stop(&mut self) -> bool {
        self.interrupt.is_raised() || self.is_unread && !self.has_file_to_write
    }
}
