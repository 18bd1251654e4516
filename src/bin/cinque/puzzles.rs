//! `cinque puzzles`: forced wins to practise on, from self-play or from a player's own games.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cinque::native::{Interrupt, Outputs, progress_bar, terminal};
use cinque::notation::words::{counted, printable};
use cinque::puzzle::{Puzzle, SelfPlay};
use cinque::record::{Collection, Record};
use cinque::review::{Budget, Review};
use cinque::{Engine, Rule, Size};

use super::analyze::{FileArguments, TermsArguments};
use super::review::plays_in;

#[derive(clap::Args)]
pub struct Arguments {
    /// Games in which to find the missed wins [default: the engine plays games of its own]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take only the wins that this player missed
    #[arg(long, value_name = "NAME", requires = "files")]
    player: Option<String>,
    /// The positions to search for each move of those games
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    nodes: u32,
    /// The puzzles to mine from self-play, evenly from wins in two to wins in eight and more
    #[arg(long, value_name = "N", default_value_t = 30, conflicts_with = "files")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// Another seed gives other games of self-play
    #[arg(long, default_value_t = 1, conflicts_with = "files")]
    seed: u64,
    #[command(flatten)]
    terms: TermsArguments,
    #[command(flatten)]
    reading: FileArguments,
    /// The file to write, with a line of JSON for each puzzle
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let open = |path: &PathBuf| arguments.reading.open(path, arguments.terms.given());
    let files = arguments.files.iter().map(open).collect::<Result<Vec<_>>>()?;
    let output = Outputs::new(arguments.force).reading(&arguments.files).claim(&arguments.out)?;
    let (interrupt, mut count) = (Interrupt::catch()?, 0);
    output.stream(|sink| {
        count = match files.is_empty() {
            true => arguments.mine(&interrupt, sink)?,
            false => arguments.collect_missed(&files, &interrupt, sink)?,
        };
        Ok(())
    })?;
    let end = if interrupt.pass_on_unless_ctrl_c() { ", and was interrupted" } else { "" };
    terminal::note(format_args!("Found {}{end}.", counted(count, "puzzle")));
    Ok(())
}

impl Arguments {
    fn mine(&self, interrupt: &Interrupt, sink: &mut dyn Write) -> Result<usize> {
        let TermsArguments { rule, size, draw_after } = self.terms;
        ensure!(draw_after.is_none(), "--draw-after is for games from a file");
        let (rule, size) = (rule.unwrap_or(Rule::Freestyle), size.unwrap_or(Size::USUAL));
        let bar = progress_bar(self.count.into(), "{bar:20} {pos} of {len} puzzles");
        for puzzle in SelfPlay::new(rule, size, self.count.into(), self.seed) {
            bar.suspend(|| puzzle.write_json(&mut *sink))?;
            bar.inc(1);
            if interrupt.is_raised() {
                break;
            }
        }
        Ok(bar.position() as usize)
    }

    fn collect_missed(
        &self,
        files: &[Collection],
        interrupt: &Interrupt,
        sink: &mut dyn Write,
    ) -> Result<usize> {
        let all = files.iter().map(Collection::count).sum::<usize>();
        let bar = progress_bar(all as u64, "{bar:20} {pos} of {len} games");
        let (mut engine, mut games, mut count) = (Engine::new(), 0, 0);
        for (path, file) in self.files.iter().zip(files) {
            for (number, record) in self.games(file).take_while(|_| !interrupt.is_raised()) {
                let place = place(path, number);
                let record = record.context(place.clone())?;
                let name = self.player.as_ref();
                let sides = name.map_or([true; 2], |name| plays_in(name, &record.header.players));
                bar.inc(1);
                if !sides.contains(&true) {
                    continue;
                }
                games += 1;
                let review = self.review(&record, &mut engine, interrupt).context(place.clone())?;
                for (index, mut puzzle) in Puzzle::missed_in(&review, &mut engine) {
                    if sides[review.moves[index].mover()] {
                        puzzle.source = Some(format!("{place}, move {}", index + 1));
                        bar.suspend(|| puzzle.write_json(&mut *sink))?;
                        count += 1;
                    }
                }
            }
        }
        let name = self.player.as_deref().unwrap_or_default();
        ensure!(games > 0 || interrupt.is_raised(), "there is no game of {name:?} in those files");
        Ok(count)
    }

    /// The games that are meant, with their numbers.
    fn games<'a>(
        &self,
        file: &'a Collection,
    ) -> impl Iterator<Item = (usize, Result<Record, cinque::Error>)> + use<'a> {
        let chosen = self.reading.number.map(|number| (number, file.game(number)));
        let all = chosen.is_none().then(|| (1..).zip(file.games()));
        chosen.into_iter().chain(all.into_iter().flatten())
    }

    fn review(&self, record: &Record, engine: &mut Engine, stop: &Interrupt) -> Result<Review> {
        let transcript = record.transcript(self.reading.node_in(record)?)?;
        let budget = Budget::Nodes(u64::from(self.nodes) * transcript.moves().len() as u64);
        Ok(Review::new(transcript, engine, budget, &mut |_| stop.is_raised()))
    }
}

/// Without the folders, since puzzles get passed on.
fn place(path: &Path, game: usize) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    printable(&format!("{}, game {game}", name.display()))
}
