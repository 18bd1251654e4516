//! `cinque play`: a game in the terminal.

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cinque::native::book::BookFlag;
use cinque::native::network_file::NetworkFlag;
use cinque::native::terminal;
use cinque::notation::diagram::Glyphs;
use cinque::notation::move_list;
use cinque::record::{Given, Node, Transcript};
use cinque::{Color, Level, OpeningRule, Position, Rule, Size};

use super::{Lineup, Menu, Options, Player, Settings, Shelf, Start, State};
use crate::analyze::{FileArguments, SetUpArguments, played};
use crate::opening_rule::OpeningRuleFlag;

const LONGEST_NAME: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "At a terminal, the settings of the last new game replace these defaults.")]
#[command(mut_group("SetUpArguments", |group| group.conflicts_with_all(["resume", "swap2", "opening_rule"])))]
#[command(mut_group("FileArguments", |group| group.requires("load")))]
pub struct Arguments {
    /// Who moves first: human, engine, or the path of a Gomocup brain
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// Who moves second [default: the engine against a human, a human against a program]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// Your name, for kept games and your score; give it again for a friend's
    #[arg(long = "name", value_name = "NAME", value_parser = name)]
    names: Vec<String>,
    /// The engine's strength, from 1 (for a beginner) to 10 (full) [default: 3]
    #[arg(long)]
    level: Option<Level>,
    /// freestyle, standard, renju, caro or standard-caro [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, 5 to 22 points a side, as 15 or 20x15 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    opening: OpeningRuleFlag,
    /// The time for a move of level 10 or of a brain, such as 500ms or 10s [default: 3s]
    #[arg(long, value_name = "TIME", value_parser = move_time)]
    move_time: Option<Duration>,
    /// Continue the unfinished game that was played last
    #[arg(long, conflicts_with_all = ["rule", "size", "swap2", "opening_rule"])]
    resume: bool,
    /// Start from a game of a file, or from a named opening such as kagetsu
    #[arg(long, value_name = "FILE", conflicts_with_all = ["resume", "SetUpArguments"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    reading: FileArguments,
    #[command(flatten)]
    set_up: SetUpArguments,
    /// The characters that the board is drawn with [default: narrow]
    #[arg(long, env = "CINQUE_GLYPHS", ignore_case = true)]
    glyphs: Option<Glyphs>,
    /// Read lines and print the board after each move, instead of using the full screen
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    network: NetworkFlag,
    #[command(flatten)]
    book: BookFlag,
}

fn move_time(text: &str) -> Result<Duration> {
    let time = humantime::parse_duration(text)?;
    let limits = Duration::from_millis(1)..=Lineup::LONGEST_MOVE_TIME;
    ensure!(limits.contains(&time), "a move may take from 1ms to 1h");
    Ok(time)
}

fn name(text: &str) -> Result<String> {
    ensure!(text.chars().count() <= LONGEST_NAME, "a name has up to {LONGEST_NAME} characters");
    Ok(cinque::notation::words::printable(text).trim().to_owned())
}

pub fn run(arguments: Arguments) -> Result<()> {
    ensure!(arguments.names.len() <= 2, "--name is for two people at most");
    let (network, book) = (arguments.network.load()?, arguments.book.open()?);
    let data_folder = std::env::var_os("CINQUE_DATA_DIR").filter(|folder| !folder.is_empty());
    let mut shelf = Shelf::new(data_folder.map(PathBuf::from));
    // A script means the same whatever was played before, and its first line is a move.
    let is_person = stdin().is_terminal();
    let mut settings = Settings::default();
    if is_person {
        match shelf.recall() {
            Ok(recalled) => settings = recalled,
            Err(error) => terminal::note(format_args!("The usual settings serve: {error:#}")),
        }
    }
    settings.rule = book.as_ref().map_or(settings.rule, |book| book.league().0);
    arguments.adjust(&mut settings);

    let start = match arguments.resume {
        true => arguments.resumed(&shelf)?,
        false => Start { state: arguments.state(&settings)?, slot: None },
    };
    book.iter().try_for_each(|book| book.check_rule(start.state.game().rule()))?;
    for (color, player) in Color::BOTH.into_iter().zip(&start.state.lineup.players) {
        if let Player::Brain(program) = player {
            program.try_out().with_context(|| format!("--{color} needs another player"))?;
        }
    }
    let Settings { move_time, glyphs, ref names, .. } = settings;
    let remembered = shelf.remember(|it| {
        (it.move_time, it.glyphs, it.names) = (move_time, glyphs, names.clone());
    });
    remembered.unwrap_or_else(|error| terminal::note(format_args!("warning: {error:#}")));
    let menu = (is_person && arguments.leave_all_open()).then(|| Menu::new(settings, &shelf));
    super::run(start, Options { menu, plain: arguments.plain, glyphs, shelf, network, book })
}

/// The moves of `game` under an opening rule, with nobody swapping.
fn reopened(game: &Position, opening: OpeningRule) -> Result<Position> {
    ensure!(game.is_plain(), "it has set-up stones or a pass");
    opening.check_size(game.size())?;
    let mut opened = Position::opened_by(opening, game.rule(), game.size());
    opened.play_list(&move_list(&game.moves()))?;
    Ok(opened)
}

impl Arguments {
    fn leave_all_open(&self) -> bool {
        let Self { black, white, level, rule, size, load, .. } = self;
        (black, white, level, rule, size, load) == (&None, &None, &None, &None, &None, &None)
            && !(self.resume || self.opening.get().is_some() || self.set_up.is_given())
    }

    fn adjust(&self, settings: &mut Settings) {
        settings.level = self.level.unwrap_or(settings.level);
        settings.rule = self.opening.rule(self.rule).unwrap_or(settings.rule);
        settings.size = self.size.unwrap_or(settings.size);
        settings.move_time = self.move_time.unwrap_or(settings.move_time);
        settings.glyphs = self.glyphs.unwrap_or(settings.glyphs);
        if !self.names.is_empty() {
            settings.names.clone_from(&self.names);
        }
    }

    fn state(&self, settings: &Settings) -> Result<State> {
        let given =
            Given { rule: self.opening.rule(self.rule), size: self.size, ..Given::default() };
        let opening = self.opening.get();
        let game = match &self.load {
            Some(path) => {
                let (record, node) = self.reading.choose(path, given)?;
                let shown = path.display();
                let mut loaded = record.transcript(node).with_context(|| shown.to_string())?;
                if let Some(rule) = opening.filter(|&it| loaded.game.opening_rule() != Some(it)) {
                    let refusal = || format!("{shown} is no opening of {}", rule.title());
                    loaded = Transcript::new(reopened(&loaded.game, rule).with_context(refusal)?);
                }
                loaded
            }
            None if self.set_up.is_given() => {
                let given = Given { rule: Some(settings.rule), ..given };
                played(&self.set_up.record(given, &[])?, Node::ROOT)?
            }
            None => {
                opening.iter().try_for_each(|rule| rule.check_size(settings.size))?;
                let lineup = Lineup::new(self.players(Color::Black), settings);
                return Ok(State::fresh(settings.rule, settings.size, lineup, opening));
            }
        };
        let first = if self.set_up.is_given() { game.game.to_move() } else { Color::Black };
        Ok(State::studying(game, Lineup::new(self.players(first), settings)))
    }

    /// A side that is not named goes to the engine against a person, and to a person against a
    /// program. If neither is named, the person has the `first` colour.
    fn players(&self, first: Color) -> [Player; 2] {
        let named = [&self.black, &self.white];
        Color::BOTH.map(|color| match (named[color], named[!color]) {
            (Some(player), _) => player.clone(),
            (None, Some(Player::Human(_))) => Player::Engine,
            (None, None) if color != first => Player::Engine,
            (None, _) => Player::HUMAN,
        })
    }

    fn resumed(&self, shelf: &Shelf) -> Result<Start> {
        let mut start = shelf.latest()?;
        let mut lineup = start.state.lineup.clone();
        lineup.level = self.level.unwrap_or(lineup.level);
        lineup.move_time = self.move_time.unwrap_or(lineup.move_time);
        for (seat, named) in lineup.players.iter_mut().zip([&self.black, &self.white]) {
            match (seat, named) {
                (_, None) | (Player::Human(_), Some(Player::Human(_))) => {}
                (seat, Some(player)) => *seat = player.clone(),
            }
        }
        start.state.set_lineup(lineup);
        start.state.lineup.name_people(&self.names);
        Ok(start)
    }
}
