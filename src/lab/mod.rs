//! The loop that turns processor time into strength. `docs/training.md` shows how to use it.

mod duel;
mod fit;
mod games;
mod generation;
mod losses;
mod model;
mod network;
mod player;
mod samples;
mod selfplay;
mod terms;
mod tune;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

/// Self-play, fitting and tuning for Cinque. RAYON_NUM_THREADS sets how many cores it uses.
#[derive(Parser)]
#[command(name = "cinque-lab", version)]
enum Command {
    /// Write rough weights for the first round of self-play
    Seed {
        #[arg(long)]
        out: PathBuf,
    },
    /// Play games against itself and record them
    Selfplay(selfplay::Arguments),
    /// Fit the linear value and policy to recorded games
    Fit(fit::Arguments),
    /// Train the network on recorded games
    Train(network::Arguments),
    /// Play, train the network, and test it against the current one
    Generation(generation::Arguments),
    /// Play paired games between two sets of weights or parameters
    Duel(duel::Arguments),
    /// Tune the search's parameters by SPSA
    Tune(tune::Arguments),
}

/// Runs the `cinque-lab` program on this process's arguments.
pub fn run() -> ExitCode {
    crate::cli::exit_code(execute(Command::parse()))
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Seed { out } => model::write(&out, &[model::seed()])?,
        Command::Selfplay(arguments) => selfplay::run(&arguments)?,
        Command::Fit(arguments) => fit::run(&arguments)?,
        Command::Train(arguments) => network::run(&arguments)?,
        Command::Generation(arguments) => generation::run(&arguments)?,
        Command::Duel(arguments) => duel::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
    }
    Ok(())
}

/// Replaces a file in one step, so that a kill leaves the old one or the new.
fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let draft = path.with_extension("part");
    let written = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path));
    written.with_context(|| path.display().to_string())
}

fn progress(games: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    ProgressBar::new(games as u64).with_style(style.expect("the template is valid"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::feature::{Feature, Side, Stance};
    use crate::position::{Combination, Shape};

    /// Runs a command line in which `@name` is a file in `folder`.
    fn lab(folder: &std::path::Path, line: &str) {
        let word =
            |word: &str| word.strip_prefix('@').map_or(word.into(), |name| folder.join(name));
        let words = ["cinque-lab"].into_iter().chain(line.split(' ')).map(word);
        execute(Command::parse_from(words)).unwrap();
    }

    #[test]
    fn shards_and_resumed_runs_play_the_same_games_and_the_fit_learns_from_them() {
        let folder = tempfile::tempdir().unwrap();
        let lab = |line| lab(folder.path(), line);
        let games = |names: &[&str]| {
            let read = |name: &&str| games::read(&folder.path().join(name)).unwrap();
            let mut games: Vec<_> = names.iter().flat_map(read).collect();
            games.sort_by_key(|game| game.number);
            games
        };
        lab("selfplay --nodes 300 --games 9 --out @resumed");
        lab("selfplay --nodes 300 --games 24 --out @resumed");
        lab("selfplay --nodes 300 --games 24 --shard 1/2 --out @odd");
        lab("selfplay --nodes 300 --games 24 --shard 2/2 --out @even");
        assert_eq!(games(&["resumed"]).len(), 24);
        assert_eq!(games(&["resumed"]), games(&["odd", "even"]));

        lab("fit @odd @even --epochs 20 --rate 0.02 --out @weights");
        let [weights, _] = model::read(&folder.path().join("weights")).unwrap();
        let appeal = |best| {
            let shapes = [Shape::OpenOne, Shape::OpenOne, Shape::OpenOne, best];
            let index = Combination::all_shapes().position(|other| other == shapes).unwrap();
            weights[Feature::Move(Stance::Attacking, Side::Ours, index).index()]
        };
        assert!(appeal(Shape::WideOpenThree) > appeal(Shape::OpenOne) + 0.5);
    }
}
