//! `cinque-lab screen`: many changes tested in one match. Each pair of games deals every change to
//! one of the two players at random, so every game counts for all of them.

use std::sync::Mutex;

use rand::prelude::*;

use super::player::Player;
use super::{duel, pairs};
use crate::rating::Scoresheet;

#[derive(clap::Args)]
pub struct Arguments {
    /// Each is PARAMETER=VALUE, or several with commas between
    #[arg(required = true)]
    changes: Vec<String>,

    #[command(flatten)]
    pairs: pairs::Arguments,

    /// What is changed, as for a duel
    #[arg(long, default_value = "")]
    player: Player,

    #[arg(long, default_value_t = 8000)]
    games: u32,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let scores = play(arguments)?;
    let width = arguments.changes.iter().map(String::len).max().unwrap_or(0);
    for (change, score) in arguments.changes.iter().zip(scores) {
        say!("{change:width$}  {}", duel::describe(&score));
    }
    Ok(())
}

/// For each change, the score of whichever player had it.
fn play(arguments: &Arguments) -> anyhow::Result<Vec<Scoresheet>> {
    let Arguments { changes, player, .. } = arguments;
    changes.iter().try_for_each(|change| player.clone().change_parameters(change))?;
    let scores = Mutex::new(vec![Scoresheet::default(); changes.len()]);
    arguments.pairs.open()?.run(arguments.games / 2, |pair| {
        let mut rng = pair.rng();
        let holders = Vec::from_iter(changes.iter().map(|_| rng.random_range(0..2_usize)));
        let mut players = [player.clone(), player.clone()];
        for (change, &holder) in changes.iter().zip(&holders) {
            players[holder].change_parameters(change)?;
        }
        let of_first = pair.play(players.each_ref())?;
        for (score, &holder) in scores.lock().expect("no thread panics").iter_mut().zip(&holders) {
            score.add_pair(of_first.map(|points| if holder == 0 { points } else { 2 - points }));
        }
        Ok(None::<()>)
    })?;
    Ok(scores.into_inner().expect("no thread panics"))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::lab::Command;

    fn screen(line: &str) -> anyhow::Result<Vec<Scoresheet>> {
        match Command::try_parse_from(format!("lab screen {line}").split(' '))? {
            Command::Screen(arguments) => play(&arguments),
            _ => unreachable!("the command is screen"),
        }
    }

    #[test]
    fn a_harmful_change_stands_out_from_one_that_does_nothing() {
        let blind = "network_margin=-9000,network_policy_depth=99999,moves_base=0,moves_rate=0";
        let scores = screen(&format!("{blind} time_share=50 --nodes 500 --games 120")).unwrap();
        let [harmful, idle] = [0, 1].map(|index| scores[index].points());
        assert!(harmful < 30.0 && (40.0..80.0).contains(&idle), "{scores:?}");
    }

    #[test]
    fn only_parameters_can_be_changed() {
        let refusal = screen("aspiration=20 nodes=5").err().unwrap();
        assert_eq!(format!("{refusal:#}"), "nodes=5: no such parameter");
    }
}
