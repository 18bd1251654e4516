//! The game or position that a command is about: moves as typed, or a file.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cinque::native::terminal;
use cinque::notation::spaced;
use cinque::record::{self, Given, Transcript};
use cinque::{Outcome, Position, Rule, Size};

#[derive(clap::Args)]
pub struct GameArguments {
    /// Moves such as h8i9 or H8 I9, or a .psq, an SGF or a file of move lists
    #[arg(value_name = "MOVES|FILE", required = true)]
    words: Vec<String>,
    /// freestyle, standard, renju, caro or standard-caro [default: the file's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15, if no file names it [default: the least of 15, 20 and 22 that fits]
    #[arg(long)]
    size: Option<Size>,
    /// Which game of a file, counted from 1 [default: 1]
    #[arg(long = "game", value_name = "N")]
    number: Option<usize>,
}

impl GameArguments {
    /// The file that the words name, unless they are moves.
    pub fn file(&self) -> Option<&Path> {
        let [word] = &self.words[..] else { return None };
        let path = Path::new(word);
        let has_extension = path.extension().is_some_and(|end| {
            end.to_string_lossy().chars().all(|c| c.is_ascii_alphabetic()) && !end.is_empty()
        });
        let resembles_file = has_extension || word.contains(std::path::is_separator);
        (resembles_file || path.is_file()).then_some(path)
    }

    pub fn transcript(&self) -> Result<Transcript> {
        let given = Given { rule: self.rule, size: self.size };
        let Some(path) = self.file() else {
            ensure!(self.number.is_none_or(|number| number == 1), "a move list holds one game");
            return record::transcribe_typed(&self.words.join(" "), given);
        };
        let (transcript, count) =
            record::transcribe(&cinque::native::read_text(path)?, self.number.unwrap_or(1), given)
                .with_context(|| path.display().to_string())?;
        if count > 1 && self.number.is_none() {
            terminal::note(format_args!(
                "{} holds {count} games. This is the first; --game takes another.",
                path.display()
            ));
        }
        Ok(transcript)
    }
}

#[derive(clap::Args)]
pub struct PositionArguments {
    #[command(flatten)]
    pub source: GameArguments,
    /// Take the position after this many moves [default: all of them]
    #[arg(long, value_name = "N")]
    after: Option<usize>,
}

impl PositionArguments {
    /// A legal game that is not over.
    pub fn game(&self) -> Result<Position> {
        let Transcript { record, foul, .. } = self.source.transcript()?;
        let (mut game, earlier) = (record.game, "--after N takes the position after N moves");
        let played = game.move_count();
        if let Some((point, foul)) = foul.filter(|_| self.after.is_none_or(|kept| kept > played)) {
            let number = played + 1;
            bail!("move {number}, {point}: the point is forbidden for black ({foul}); {earlier}");
        }
        let kept = self.after.unwrap_or(played);
        ensure!(kept <= played, "--after {kept}: the game ends at move {played}");
        for _ in kept..played {
            game.undo();
        }
        match game.outcome() {
            Some(Outcome::Win(color)) => {
                let five = spaced(&game.winning_line());
                bail!("the game is over: {color} won at move {kept} with {five}; {earlier}")
            }
            Some(_) => {
                bail!("the game is over: it was drawn at move {kept}; {earlier}")
            }
            None => Ok(game),
        }
    }
}
