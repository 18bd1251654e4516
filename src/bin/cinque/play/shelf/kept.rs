//! An unfinished game as JSON.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cinque::notation::{move_list, parse_points, parse_steps};
use cinque::record::Transcript;
use cinque::{Board, Choice, Color, Content, Level, OpeningRule, Position, Step};
use serde::{Deserialize, Serialize};

use crate::opponent::Program;
use crate::play::{Lineup, Player, State};

const VERSION: u32 = 3;

/// Versions 1 and 2 lack every field after `game`, whose `swap2` is now its `choices`.
#[derive(Serialize, Deserialize)]
struct Kept {
    version: u32,
    rule: String,
    size: String,
    black: KeptPlayer,
    white: KeptPlayer,
    level: u8,
    move_milliseconds: u32,
    #[serde(flatten)]
    game: KeptLine,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opening: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    set_up: Option<SetUp>,
    /// The game as it would stand with every move redone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    before_undo: Option<KeptLine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    branches: Vec<KeptLine>,
    #[serde(default)]
    study: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum KeptPlayer {
    Human,
    Person(String),
    Engine,
    Brain(PathBuf),
}

#[derive(Serialize, Deserialize)]
struct KeptLine {
    moves: String,
    #[serde(default, alias = "swap2", skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<Choice>>,
}

#[derive(Serialize, Deserialize)]
struct SetUp {
    black: String,
    white: String,
    to_move: String,
}

impl KeptLine {
    fn new(steps: &[Step], has_opening: bool) -> Self {
        let choice = |step: &Step| if let Step::Choice(it) = *step { Some(it) } else { None };
        let moves = steps.iter().filter(|step| choice(step).is_none());
        Self {
            moves: moves.map(Step::to_string).collect(),
            choices: has_opening.then(|| steps.iter().filter_map(choice).collect()),
        }
    }

    /// Plays the moves from `start`, and each choice as soon as it is due.
    fn replay(&self, start: &Position) -> Result<Position> {
        let mut game = start.clone();
        let mut choices = self.choices.iter().flatten().copied().map(Step::Choice).peekable();
        for step in parse_steps(&self.moves) {
            match step? {
                Step::Stone(point) => game.play(point)?,
                step => game.take(step).with_context(|| step.to_string())?,
            }
            while choices.next_if(|&choice| game.take(choice).is_ok()).is_some() {}
        }
        ensure!(choices.next().is_none(), "the choices do not fit the moves");
        Ok(game)
    }
}

impl SetUp {
    fn new(start: &Position) -> Self {
        let [black, white] = Color::BOTH.map(|color| {
            let stones = start.size().points().filter(|&point| start.stone(point) == Some(color));
            move_list(&Vec::from_iter(stones))
        });
        Self { black, white, to_move: start.to_move().to_string() }
    }

    fn on(&self, empty: &Position) -> Result<Position> {
        let mut board = Board::new(empty.size());
        for (color, stones) in Color::BOTH.into_iter().zip([&self.black, &self.white]) {
            for point in parse_points(stones)? {
                let is_free = empty.size().contains(point) && board.is_empty(point);
                ensure!(is_free, "the set-up has no room for a stone on {point}");
                board.set(point, Content::Stone(color));
            }
        }
        Ok(Position::set_up(empty.rule(), board, self.to_move.parse()?))
    }
}

pub fn write(state: &State) -> Result<String> {
    let (game, lineup) = (state.game(), &state.lineup);
    let [black, white] = lineup.players.each_ref().map(|player| match player {
        Player::Human(name) if name.is_empty() => KeptPlayer::Human,
        Player::Human(name) => KeptPlayer::Person(name.clone()),
        Player::Engine => KeptPlayer::Engine,
        Player::Brain(program) => KeptPlayer::Brain(program.path.clone()),
    });
    let line = |steps: &[Step]| KeptLine::new(steps, game.opening_rule().is_some());
    let kept = Kept {
        version: VERSION,
        rule: game.rule().to_string(),
        size: game.size().to_string(),
        black,
        white,
        level: lineup.level.number(),
        move_milliseconds: lineup.move_time.as_millis() as u32,
        game: line(game.steps()),
        opening: game.opening_rule().map(|rule| rule.to_string()),
        set_up: Some(game.start()).filter(|start| !start.is_plain()).as_ref().map(SetUp::new),
        before_undo: state.has_undone().then(|| line(&state.whole_line())),
        branches: state.branches.iter().map(|steps| line(steps)).collect(),
        study: state.is_study,
    };
    Ok(serde_json::to_string_pretty(&kept)? + "\n")
}

pub fn parse(text: &str) -> Result<State> {
    let kept: Kept = super::parse_versioned(text, VERSION)?;
    let (rule, size) = (kept.rule.parse()?, kept.size.parse()?);
    let lineup = Lineup {
        players: [kept.black, kept.white].map(|player| match player {
            KeptPlayer::Human => Player::HUMAN,
            KeptPlayer::Person(name) => Player::Human(name),
            KeptPlayer::Engine => Player::Engine,
            KeptPlayer::Brain(path) => Player::Brain(Program { path, arguments: Vec::new() }),
        }),
        level: Level::new(kept.level)
            .with_context(|| format!("there is no level {}", kept.level))?,
        move_time: Duration::from_millis(kept.move_milliseconds.into()),
    };
    let opening = kept.opening.as_deref().map(str::parse).transpose()?;
    let opening = opening.or(kept.game.choices.is_some().then_some(OpeningRule::Swap2));
    let start = match (opening, &kept.set_up) {
        (Some(opening), _) => Position::opened_by(opening, rule, size),
        (None, Some(set_up)) => set_up.on(&Position::empty(rule, size))?,
        (None, None) => Position::empty(rule, size),
    };
    let steps = |line: &KeptLine| anyhow::Ok(line.replay(&start)?.steps().to_vec());
    let mut state = State::new(Transcript::new(kept.game.replay(&start)?), lineup);
    if let Some(line) = &kept.before_undo {
        let line = steps(line)?;
        let undone = line.strip_prefix(state.game().steps());
        state.set_undone(undone.context("\"before_undo\" does not begin with the moves")?);
    }
    state.branches = kept.branches.iter().map(steps).collect::<Result<_>>()?;
    state.is_study = kept.study;
    Ok(state)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::state::tests::state;
    use cinque::Rule;

    const VERSION_1: &str = r#"{"version":1,"rule":"renju","size":"20x15","black":"human",
        "white":{"brain":"pbrain-x"},"level":7,"move_milliseconds":500,"moves":"h8i9"}"#;

    #[test]
    fn version_1_is_read_whole() {
        let brain = Player::Brain(Program { path: "pbrain-x".into(), arguments: Vec::new() });
        let mut expected = state(Rule::Renju, "20x15", "h8 i9", [Player::HUMAN, brain]);
        expected.lineup.level = Level::new(7).unwrap();
        expected.lineup.move_time = Duration::from_millis(500);
        assert_eq!(parse(VERSION_1).unwrap(), expected);
        assert_eq!(parse(&write(&expected).unwrap()).unwrap(), expected);
    }

    #[test]
    fn a_later_version_or_a_damaged_game_is_refused() {
        let error = |text: &str| parse(text).unwrap_err().to_string();
        let with = |field: &str| error(&VERSION_1.replace("\"level", &format!("{field},\"level")));
        assert_eq!(error(r#"{"version":4}"#), "it has version 4, and this Cinque reads 1 to 3");
        assert_eq!(error(&VERSION_1.replace("i9", "h8")), "move 2, h8: the point is occupied");
        assert!(with(r#""swap2":["black"]"#).contains("do not fit the moves"));
        assert!(with(r#""before_undo":{"moves":"a1a2a3"}"#).contains("does not begin with"));
        let off_the_board = r#""set_up":{"black":"a16","white":"","to_move":"black"}"#;
        assert!(with(off_the_board).contains("no room for a stone on a16"));
    }
}
