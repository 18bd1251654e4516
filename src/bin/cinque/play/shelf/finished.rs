//! Finished games, each an SGF. The score is counted from them, so it has no file to fall out of
//! step with.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cinque::native::Outputs;
use cinque::record::{Format, Given};
use cinque::{Color, Level};

use super::{Shelf, make, new_name};
use crate::play::{State, files};

const FINISHED: &str = "finished";
/// The name of a game that counts ends in this, a level, and the person's colour.
const COUNTED: &str = "-level-";

/// A person's games against one level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    won: usize,
    lost: usize,
    drawn: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost, {} drawn", self.won, self.lost, self.drawn)
    }
}

impl Shelf {
    /// Stores a game that is over, and returns its folder.
    pub fn store(&self, state: &State) -> Result<PathBuf> {
        let folder = self.path(FINISHED)?;
        make(&folder)?;
        let level = state.lineup.level.number();
        let counted = state.challenger().map(|color| format!("{COUNTED}{level}-{color}"));
        let path = folder.join(format!("{}{}.sgf", new_name(), counted.unwrap_or_default()));
        Outputs::new(false).claim(path)?.write(Format::Sgf.write(&state.with_branches())?)?;
        Ok(folder)
    }

    /// The games of the person with this name, for each level that they have played.
    pub fn score(&self, person: &str) -> BTreeMap<Level, Tally> {
        let mut score = BTreeMap::<Level, Tally>::new();
        for (level, has_won) in self.files(FINISHED, "sgf").filter_map(|it| result(&it, person)) {
            let tally = score.entry(level).or_default();
            *match has_won {
                Some(true) => &mut tally.won,
                Some(false) => &mut tally.lost,
                None => &mut tally.drawn,
            } += 1;
        }
        score
    }
}

/// The level, and whether the person won, if this is a game of theirs that counts.
fn result(path: &Path, person: &str) -> Option<(Level, Option<bool>)> {
    let (level, color) = path.file_stem()?.to_str()?.split_once(COUNTED)?.1.split_once('-')?;
    let (level, color): (Level, Color) = (level.parse().ok()?, color.parse().ok()?);
    let game = files::first_game(path, Given::default()).ok()?.0;
    let has_won = game.result()?.map(|winner| winner == color);
    (game.players[color] == person).then_some((level, has_won))
}
