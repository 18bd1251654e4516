//! `cinque convert`: games and openings from one file format to another, or from several files to one.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cinque::native::{Outputs, terminal};
use cinque::notation::words::counted;
use cinque::record::{Collection, Encoding, Format, Kind, Node, Record, Writer};

use super::analyze::{FileArguments, TermsArguments};

#[derive(clap::Args)]
pub struct Arguments {
    /// The files or links to read, in any format that Cinque knows
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// A name that ends in .sgf, .lib or .psq; any other gets move lists, and - is standard output
    output: PathBuf,
    /// The format to write, whatever the output's name
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    #[command(flatten)]
    terms: TermsArguments,
    #[command(flatten)]
    reading: FileArguments,
    /// The encoding of the comments in a .lib that is written, such as gbk [default: utf-8]
    #[arg(long, value_name = "NAME")]
    lib_encoding: Option<Encoding>,
    /// Leave out the games that cannot be converted, and name each
    #[arg(long)]
    skip_bad: bool,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
}

/// What is said at the end, since the rule and the size may have been inferred.
#[derive(Default)]
struct Tally {
    games: usize,
    leagues: BTreeSet<String>,
    with_branches: usize,
    with_surplus: usize,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { inputs, output, to, force, reading, .. } = &arguments;
    let chooses = reading.number.is_some() || reading.node.is_some();
    ensure!(inputs.len() == 1 || !chooses, "--game and --node choose from one file, not several");
    let file = Outputs::new(*force).reading(inputs).claim(output)?;
    let format = to.unwrap_or_else(|| Format::of(output));
    let (mut writer, mut tally) = (Writer::new(format), Tally::default());
    arguments.lib_encoding.into_iter().for_each(|it| writer.set_library_encoding(it));
    file.stream(|sink| {
        for input in inputs {
            let games = reading.open(input, arguments.terms.given())?;
            let copied = arguments.copy(&games, input, &mut writer, sink, &mut tally);
            copied.with_context(|| input.display().to_string())?;
        }
        ensure!(tally.games > 0, "no game could be converted");
        Ok(sink.write_all(&writer.finish()?)?)
    })?;
    tally.report(format);
    Ok(())
}

impl Arguments {
    fn copy(
        &self,
        games: &Collection,
        path: &Path,
        writer: &mut Writer,
        sink: &mut dyn Write,
        tally: &mut Tally,
    ) -> Result<()> {
        let FileArguments { number, node, .. } = &self.reading;
        let is_psq = self.to.unwrap_or_else(|| Format::of(&self.output)) == Format::Psq;
        if let Some(count) = (number.is_none() && (is_psq || node.is_some())).then(|| games.count())
            && count > 1
        {
            let need = if is_psq { "a .psq holds one" } else { "--node is a place in one" };
            bail!("the file holds {count} game(s) and {need}: choose it with --game");
        }
        let chosen = number.map(|number| (number, games.game(number)));
        let all = number.is_none().then(|| (1..).zip(games.games()));
        for (number, record) in chosen.into_iter().chain(all.into_iter().flatten()) {
            let bytes = record.map_err(anyhow::Error::from).and_then(|record| {
                let written = self.convert(record, games.kind(), writer, tally);
                written.with_context(|| format!("game {number}"))
            });
            match bytes {
                Ok(bytes) => sink.write_all(&bytes)?,
                Err(error) if self.skip_bad => {
                    terminal::note(format_args!("Left out: {}: {error:#}", path.display()));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn convert(
        &self,
        mut record: Record,
        kind: Kind,
        writer: &mut Writer,
        tally: &mut Tally,
    ) -> Result<Vec<u8>> {
        if self.reading.node.is_some() {
            record = record.line(self.reading.node_in(&record)?);
        }
        let played = record.transcript(record.tree.end())?;
        // People play on past a five or a foul that nobody saw. In a program's file, it shows that
        // the rule is wrong.
        if played.surplus > 0 && matches!(kind, Kind::Moves | Kind::Psq) {
            let tree = &record.tree;
            let moves =
                Vec::from_iter(tree.main_line(Node::ROOT).filter_map(|node| tree.move_at(node)));
            let (number, rule) = (moves.len() - played.surplus + 1, record.rule);
            match played.foul {
                Some((point, foul)) => {
                    bail!("move {}, {point}: the point is forbidden for black ({foul})", number - 1)
                }
                None => {
                    bail!("move {number}, {}: the game is over under {rule}", moves[number - 1].1)
                }
            }
        }
        let bytes = writer.write(&record)?;
        let guess = if record.is_rule_guessed { " (the rule is a guess)" } else { "" };
        tally.leagues.insert(format!("{} {}{guess}", record.rule, record.size));
        tally.games += 1;
        tally.with_branches += usize::from(record.tree.has_branches());
        tally.with_surplus += usize::from(played.surplus > 0);
        Ok(bytes)
    }
}

impl Tally {
    fn report(self, format: Format) {
        let leagues = Vec::from_iter(self.leagues).join(", ");
        terminal::note(format_args!("{} game(s), {leagues}", self.games));
        if format == Format::Lib {
            terminal::note(
                "A .lib holds moves, comments, labels and marks, but no rule and no header.",
            );
        }
        if self.with_surplus > 0 {
            let games = counted(self.with_surplus, "game");
            terminal::note(format_args!("Moves after a five or a foul were kept in {games}."));
        }
        if self.with_branches > 0 && matches!(format, Format::Psq | Format::Moves) {
            let games = counted(self.with_branches, "game");
            terminal::note(format_args!(
                "The variations of {games} were left out: an .sgf holds them, and --node takes one."
            ));
        }
    }
}
