//! Unfinished games in the user's data folder. Each has a file of its own, so that neither a new
//! game nor a second window can displace it. `docs/play.md` gives the format.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use cinque::native::{Output, read_text};
use cinque::notation::{move_list, parse_game, parse_points};
use cinque::record::Transcript;
use cinque::{Choice, Level, OpeningRule, Position, Step};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use serde::{Deserialize, Serialize};

use super::{Lineup, Player, Start, State};
use crate::opponent::Program;

const VERSION: u32 = 2;

/// The folder of unfinished games, if the user has a data folder.
pub struct Shelf(Option<PathBuf>);

/// The file that one game is kept in.
#[derive(Clone)]
pub struct Slot(PathBuf);

impl Shelf {
    /// `data_folder` replaces the system's place for Cinque's data.
    pub fn new(data_folder: Option<PathBuf>) -> Self {
        let usual = || Some(choose_native_strategy().ok()?.data_dir().join("cinque"));
        let folder = data_folder.or_else(usual);
        Self(folder.map(|folder| folder.join("unfinished")))
    }

    fn folder(&self) -> Result<&Path> {
        self.0.as_deref().context("there is no data folder; CINQUE_DATA_DIR names one")
    }

    /// The kept games, the one played last first.
    pub fn games(&self) -> impl Iterator<Item = Result<Start>> + use<> {
        let entries = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<_> = entries
            .filter(|entry| entry.path().extension().is_some_and(|ending| ending == "json"))
            .map(|entry| (entry.metadata().and_then(|file| file.modified()).ok(), entry.path()))
            .collect();
        files.sort();
        files.into_iter().rev().map(|(_, path)| {
            let state = parse(&read_text(&path)?)
                .with_context(|| format!("cannot resume the game in {}", path.display()))?;
            Ok(Start { state, slot: Some(Slot(path)) })
        })
    }

    pub fn latest(&self) -> Result<Start> {
        let folder = self.folder()?.display();
        self.games().next().with_context(|| format!("there is no unfinished game in {folder}"))?
    }

    /// Brings a game's file up to date. It has one only while it is begun and not over.
    pub fn keep(&self, state: &State, slot: &mut Option<Slot>) -> Result<()> {
        if state.is_over() || state.game().moves().is_empty() {
            let Some(Slot(path)) = slot.take().filter(|slot| slot.0.exists()) else {
                return Ok(());
            };
            return fs::remove_file(&path)
                .with_context(|| format!("cannot remove {}", path.display()));
        }
        let folder = self.folder()?;
        let Slot(path) = slot.clone().unwrap_or_else(|| {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
            Slot(folder.join(format!("{now}-{}.json", std::process::id())))
        });
        let text = serde_json::to_string_pretty(&Kept::from(state))? + "\n";
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        Output::replacing(&path)?.write(text)?;
        *slot = Some(Slot(path));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Kept {
    version: u32,
    rule: String,
    size: String,
    black: KeptPlayer,
    white: KeptPlayer,
    level: u8,
    move_milliseconds: u32,
    moves: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    swap2: Option<Vec<Choice>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum KeptPlayer {
    Human,
    Engine,
    Brain(PathBuf),
}

impl From<&State> for Kept {
    fn from(state: &State) -> Self {
        let (game, lineup) = (state.game(), &state.lineup);
        let [black, white] = lineup.players.each_ref().map(|player| match player {
            Player::Human => KeptPlayer::Human,
            Player::Engine => KeptPlayer::Engine,
            Player::Brain(program) => KeptPlayer::Brain(program.path.clone()),
        });
        let choice = |step: &Step| if let Step::Choice(it) = *step { Some(it) } else { None };
        Self {
            version: VERSION,
            rule: game.rule().to_string(),
            size: game.size().to_string(),
            black,
            white,
            level: lineup.level.number(),
            move_milliseconds: lineup.move_time.as_millis() as u32,
            moves: move_list(&game.moves()),
            swap2: game.opening_rule().map(|_| game.steps().iter().filter_map(choice).collect()),
        }
    }
}

fn parse(text: &str) -> Result<State> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let Header { version } = serde_json::from_str(text)?;
    let is_known = (1..=VERSION).contains(&version);
    ensure!(is_known, "it has version {version}, and this Cinque reads 1 to {VERSION}");
    let kept: Kept = serde_json::from_str(text)?;
    let rule = kept.rule.parse()?;
    let size = kept.size.parse()?;
    let lineup = Lineup {
        players: [kept.black, kept.white].map(|player| match player {
            KeptPlayer::Human => Player::Human,
            KeptPlayer::Engine => Player::Engine,
            KeptPlayer::Brain(path) => Player::Brain(Program { path, arguments: Vec::new() }),
        }),
        level: Level::new(kept.level).ok_or_else(|| anyhow!("there is no level {}", kept.level))?,
        move_time: Duration::from_millis(kept.move_milliseconds.into()),
    };
    let game = match kept.swap2 {
        None => parse_game(rule, size, &kept.moves)?,
        Some(choices) => {
            let game = Position::opened_by(OpeningRule::Swap2, rule, size);
            replay(game, &kept.moves, &choices)?
        }
    };
    Ok(State::new(Transcript::new(game), lineup))
}

/// Plays `moves`, and each of the `choices` as soon as it is due.
fn replay(mut game: Position, moves: &str, choices: &[Choice]) -> Result<Position> {
    let mut choices = choices.iter().copied().map(Step::Choice).peekable();
    for point in parse_points(moves)? {
        game.play(point)?;
        choices.next_if(|&choice| game.take(choice).is_ok());
    }
    ensure!(choices.next().is_none(), "the choices under \"swap2\" do not fit the moves");
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::state::tests::state;
    use cinque::Rule;

    const VERSION_1: &str = r#"{"version":1,"rule":"renju","size":"20x15","black":"human",
        "white":{"brain":"pbrain-x"},"level":7,"move_milliseconds":500,"moves":"h8i9"}"#;

    #[test]
    fn version_1_is_read_and_version_2_is_written() {
        let brain = Player::Brain(Program { path: "pbrain-x".into(), arguments: Vec::new() });
        let mut expected = state(Rule::Renju, "20x15", "h8 i9", [Player::Human, brain]);
        expected.lineup.level = Level::new(7).unwrap();
        expected.lineup.move_time = Duration::from_millis(500);
        assert_eq!(parse(VERSION_1).unwrap(), expected);
        let written = serde_json::to_string(&Kept::from(&expected)).unwrap();
        assert_eq!(written, VERSION_1.replace([' ', '\n'], "").replace(":1,", ":2,"));
    }

    #[test]
    fn a_later_version_or_a_damaged_game_is_refused() {
        let error = |text: &str| parse(text).unwrap_err().to_string();
        assert_eq!(error(r#"{"version":3}"#), "it has version 3, and this Cinque reads 1 to 2");
        let chosen_too_soon = VERSION_1.replace("\"level", r#""swap2":["black"],"level"#);
        assert_eq!(error(&chosen_too_soon), "the choices under \"swap2\" do not fit the moves");
        assert_eq!(error(&VERSION_1.replace("i9", "h8")), "move 2, h8: the point is occupied");
    }
}
