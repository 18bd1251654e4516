//! `cinque book import`, `export` and `merge`. Each changes a book wholly or not at all.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cinque::native::book::{Book, Database, Twins};
use cinque::native::{Outputs, terminal};
use cinque::notation::words::counted;
use cinque::record::{Encoding, Format, Given, Writer};
use cinque::{Rule, Size};

use super::Root;
use crate::analyze::{FileArguments, TermsArguments};

#[derive(clap::Args)]
pub struct Import {
    /// The book's file, which is made if there is none
    book: PathBuf,
    /// Files that `cinque convert` reads, or databases of Yixin's or Rapfi's that end in .db
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    terms: TermsArguments,
    #[command(flatten)]
    reading: FileArguments,
    /// Leave out the games that cannot be read or are of another rule, and name each
    #[arg(long)]
    skip_bad: bool,
}

/// A book that is made, or opened for writing, only once there is something to put in it.
struct Target<'a> {
    path: &'a Path,
    book: Option<Book>,
}

impl<'a> Target<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        Ok(Self { path, book: Book::open_if_any(path)? })
    }

    fn rule(&self) -> Option<Rule> {
        self.book.as_ref().map(|book| book.league().0)
    }

    fn edit(&mut self, (rule, size): (Rule, Size)) -> Result<&Book> {
        let book = match self.book.take() {
            Some(book) => self.book.insert(book),
            None => self.book.insert(Book::edit(self.path, rule, size)?),
        };
        book.begin_writing(rule).map(|()| &*book)
    }

    fn finish(self, must_link: bool) -> Result<()> {
        let book = self.book.context("there was nothing to import")?;
        if must_link {
            book.link()?;
        }
        book.save()?;
        terminal::print(format_args!("The book has {}.\n", counted(book.positions()?, "position")))
    }
}

pub fn import(arguments: &Import) -> Result<()> {
    let Import { inputs, reading, terms, .. } = arguments;
    ensure!(
        terms.draw_after.is_none(),
        "a book holds no games that are drawn at a number of stones"
    );
    ensure!(
        inputs.len() == 1 || reading.number.is_none() && reading.node.is_none(),
        "--game and --node choose from one file, not several"
    );
    let mut target = Target::open(&arguments.book)?;
    if let Some((book, rule)) = target.book.as_ref().zip(terms.rule) {
        book.check_rule(rule)?;
    }
    let is_database =
        |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("db"));
    for input in inputs {
        let summary = match is_database(input) {
            true => {
                arguments.database(input, &mut target).with_context(|| input.display().to_string())
            }
            false => arguments.games(input, &mut target),
        };
        terminal::note(format_args!("{}: {}", input.display(), summary?));
    }
    target.finish(inputs.iter().any(|input| is_database(input)))
}

impl Import {
    fn games(&self, path: &Path, target: &mut Target) -> Result<String> {
        let file =
            self.reading.open(path, Given { likely_rule: target.rule(), ..self.terms.given() })?;
        let chosen = self.reading.number.map(|number| (number, file.game(number)));
        let all = self.reading.number.is_none().then(|| (1..).zip(file.games()));
        let (mut twins, mut counts) = (Twins::default(), [0; 2]);
        for (number, record) in chosen.into_iter().chain(all.into_iter().flatten()) {
            let record = record.map_err(anyhow::Error::from).and_then(|mut record| {
                if self.reading.node.is_some() {
                    record = record.line(self.reading.node_in(&record)?);
                }
                record.rule =
                    target.rule().filter(|_| record.is_rule_guessed).unwrap_or(record.rule);
                target
                    .book
                    .iter()
                    .try_for_each(|book| book.check_rule(record.rule))
                    .with_context(|| format!("game {number}"))?;
                Ok(record)
            });
            let imported = match record {
                Ok(record) => {
                    let book = target.edit((record.rule, record.size))?;
                    book.import(&record, &mut twins).with_context(|| format!("game {number}"))
                }
                Err(error) => Err(error),
            };
            match imported.with_context(|| path.display().to_string()) {
                Ok(is_new) => counts[usize::from(is_new)] += 1,
                Err(error) if self.skip_bad => terminal::note(format_args!("Left out: {error:#}")),
                Err(error) => return Err(error),
            }
        }
        let [old, new] = counts;
        let rule = target.rule().map(|rule| format!(" of {rule}")).unwrap_or_default();
        let known = if old > 0 { format!(", and {old} that the book had") } else { String::new() };
        Ok(format!("{}{rule}{known}", counted(new, "game")))
    }

    fn database(&self, path: &Path, target: &mut Target) -> Result<String> {
        let (mut rule, mut taken, mut left) = (target.rule().or(self.terms.rule), 0, 0);
        for remark in Database::new(File::open(path)?, self.reading.encoding)? {
            let remark = remark?;
            if *rule.get_or_insert(remark.league().0) != remark.league().0 {
                left += 1;
                continue;
            }
            target.edit(remark.league())?.import_remark(&remark)?;
            taken += 1;
        }
        let rule = rule.context("it holds no positions")?;
        ensure!(taken > 0, "it holds no positions of {rule}, which is the book's rule");
        let others =
            if left > 0 { format!("; {left} of other rules are left out") } else { String::new() };
        Ok(format!("{} of {rule}{others}", counted(taken, "position")))
    }
}

#[derive(clap::Args)]
pub struct Merge {
    /// The book to add to, which is made if there is none
    book: PathBuf,
    /// The books to add, which stay as they are
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<PathBuf>,
}

pub fn merge(Merge { book, others }: &Merge) -> Result<()> {
    let mut target = Target::open(book)?;
    let mut rule = target.rule();
    // A book that will be refused must not have the target opened for writing first.
    for path in others {
        ensure!(
            !same_file::is_same_file(path, book).unwrap_or(false),
            "{} cannot be merged with itself",
            path.display()
        );
        let other = Book::open(path)?;
        other.check_rule(*rule.get_or_insert(other.league().0))?;
    }
    for path in others {
        let other = Book::open(path)?;
        target.edit(other.league())?.merge(&other)?;
    }
    target.finish(true)
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    root: Root,
    /// A name that ends in .lib gets a RenLib library, and any other SGF; - is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// Go only so many moves beyond the position
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// The encoding of the comments in a .lib, such as gbk [default: utf-8]
    #[arg(long, value_name = "NAME")]
    lib_encoding: Option<Encoding>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn export(Export { mut root, out, plies, lib_encoding, force }: Export) -> Result<()> {
    let inputs = [root.position.source.file(), Some(&root.book)];
    let output = Outputs::new(force).reading(inputs.into_iter().flatten()).claim(&out)?;
    let (book, game) = root.read()?;
    let record = book.export(&game, plies.unwrap_or(usize::MAX))?;
    let mut writer =
        Writer::new(if Format::of(&out) == Format::Lib { Format::Lib } else { Format::Sgf });
    lib_encoding.into_iter().for_each(|encoding| writer.set_library_encoding(encoding));
    output.write([writer.write(&record)?, writer.finish()?].concat())?;
    terminal::note(counted(record.tree.move_count(), "move"));
    Ok(())
}
