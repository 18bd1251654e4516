//! `cinque play`: a game in the terminal.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cinque::native::network_file::NetworkFlag;
use cinque::notation::diagram::Glyphs;
use cinque::record::Given;
use cinque::{Color, Level, Rule, Size};

use crate::play::{self, Lineup, Options, Player, Shelf, Start, State};

#[derive(clap::Args)]
pub struct Arguments {
    /// Who moves first: human, engine, or the path of a Gomocup brain
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// Who moves second [default: the engine against a human, a human against a program]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// The engine's strength, from 1 (for a beginner) to 10 (full) [default: 3]
    #[arg(long)]
    level: Option<Level>,
    /// freestyle, standard, renju, caro or standard-caro [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, 5 to 22 points a side, as 15 or 20x15 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Open by Swap2: --black places three stones, and --white picks a colour or adds two
    #[arg(long, conflicts_with_all = ["resume", "load"])]
    swap2: bool,
    /// The time for a move of level 10 or of a brain, such as 500ms or 10s [default: 3s]
    #[arg(long, value_name = "TIME", value_parser = move_time)]
    move_time: Option<Duration>,
    /// Continue the unfinished game that was played last
    #[arg(long, conflicts_with_all = ["rule", "size"])]
    resume: bool,
    /// Start from the first game of a .psq, an SGF or a move list
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    load: Option<PathBuf>,
    /// The characters that the board is drawn with
    #[arg(long, env = "CINQUE_GLYPHS", default_value = "narrow", ignore_case = true)]
    glyphs: Glyphs,
    /// Read lines and print the board after each move, instead of using the full screen
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    network: NetworkFlag,
}

fn move_time(text: &str) -> Result<Duration> {
    let time = humantime::parse_duration(text)?;
    let limits = Duration::from_millis(1)..=Lineup::LONGEST_MOVE_TIME;
    ensure!(limits.contains(&time), "a move may take from 1ms to 1h");
    Ok(time)
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments {
        black,
        white,
        level,
        rule,
        size,
        swap2,
        move_time,
        resume,
        load,
        glyphs,
        plain,
        network,
    } = arguments;
    let network = network.load()?;
    let named = [black, white];
    let ask = named == [None, None]
        && (level, rule, size, &load) == (None, None, None, &None)
        && !resume
        && !swap2;
    let data_folder = std::env::var_os("CINQUE_DATA_DIR").filter(|folder| !folder.is_empty());
    let shelf = Shelf::new(data_folder.map(PathBuf::from));

    let mut start = if resume {
        shelf.latest()?
    } else {
        let lineup = Lineup { players: opponents(&named), ..Lineup::default() };
        let state = match load {
            Some(path) => State::new(
                play::files::first_game(&path, Given { rule, size, ..Given::default() })?.0,
                lineup,
            ),
            None => State::fresh(
                rule.unwrap_or(Rule::Freestyle),
                size.unwrap_or(Size::USUAL),
                lineup,
                swap2,
            ),
        };
        Start { state, slot: None }
    };
    let lineup = &mut start.state.lineup;
    lineup.level = level.unwrap_or(lineup.level);
    lineup.move_time = move_time.unwrap_or(lineup.move_time);
    for (color, player) in Color::BOTH.into_iter().zip(named) {
        if let Some(player) = player {
            lineup.players[color] = player;
        }
        if let Player::Brain(program) = &lineup.players[color] {
            program.try_out().with_context(|| format!("--{color} needs another player"))?;
        }
    }
    play::run(start, Options { ask, plain, glyphs, shelf, network })
}

/// Who takes a side that is not named: the engine against a person, and a person against a program.
fn opponents(named: &[Option<Player>; 2]) -> [Player; 2] {
    match named {
        [Some(Player::Engine | Player::Brain(_)), _] | [None, Some(Player::Human)] => {
            [Player::Engine, Player::Human]
        }
        _ => [Player::Human, Player::Engine],
    }
}
