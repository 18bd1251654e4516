//! `cinque book`: analysis that is kept.

mod show;
mod transfer;
mod work;

use std::path::PathBuf;

use anyhow::Result;
use cinque::Position;
use cinque::native::book::Book;

use crate::analyze::PositionArguments;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Deepen a book from a position, where it matters most
    Grow(work::Grow),
    /// List a position's moves, with their values, games and notes
    Show(show::Arguments),
    /// Prove that the side to move wins
    Prove(work::Prove),
    /// Add games, libraries, or a .db of Yixin's or Rapfi's
    Import(transfer::Import),
    /// Write a book's tree as SGF or a RenLib library
    Export(transfer::Export),
    /// Add other books, such as those of a job's shards
    Merge(transfer::Merge),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Grow(arguments) => work::grow(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Prove(arguments) => work::prove(arguments),
        Command::Import(arguments) => transfer::import(&arguments),
        Command::Export(arguments) => transfer::export(arguments),
        Command::Merge(arguments) => transfer::merge(&arguments),
    }
}

/// A book, and a position in it.
#[derive(clap::Args)]
struct Root {
    /// The book's file. Its rule and board serve for typed moves
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    #[command(flatten)]
    position: PositionArguments,
}

impl Root {
    fn position_in(&mut self, book: &Book) -> Result<Position> {
        let ((rule, size), source) = (book.league(), &mut self.position.source);
        if source.file().is_none() {
            source.terms.rule.get_or_insert(rule);
            source.terms.size.get_or_insert(size);
        }
        let game = self.position.game()?;
        book.check(&game).map(|()| game)
    }

    fn read(&mut self) -> Result<(Book, Position)> {
        let book = Book::open(&self.book)?;
        self.position_in(&book).map(|game| (book, game))
    }

    /// Makes the book if there is none.
    fn edit(&mut self) -> Result<(Book, Position)> {
        let Some(book) = Book::open_if_any(&self.book)? else {
            let game = self.position.game()?;
            return Ok((Book::edit_for(&self.book, &game)?, game));
        };
        let game = self.position_in(&book)?;
        book.begin_writing(game.rule()).map(|()| (book, game))
    }
}
