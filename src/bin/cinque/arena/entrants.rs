//! The words after `--engine`: programs, each followed by its settings.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use cinque::notation::words::printable;

use super::Entrant;
use super::event::ODDS;
use crate::opponent::Program;

pub const HELP: &str = "\
Settings that may follow an engine's PATH:
  name=NAME        Its name in the results [default: from the file's name]
  args=ARGUMENTS   Its arguments, split and quoted as in a Unix shell
  info.KEY=VALUE   Sent as INFO KEY VALUE before each game
  odds=FACTOR      Multiplies its clocks and --nodes, such as 1/4 or 2
  nodes=N          Its own node limit
  pause=TIME       The least time between its move and the next request

To stop once the running games end, make a file named stop in the event's folder.

Examples:
  cinque match --engine ./pbrain-new --engine ./pbrain-old name=old odds=2 --games 100
  cinque match --engines bots --games 2 --out class";

/// A program that is not found is entered all the same, so that all such can be named at once.
pub(super) fn parse(words: &[String]) -> Result<Vec<Entrant>> {
    let mut entrants: Vec<Entrant> = Vec::new();
    for word in words {
        let setting = word.split_once('=').filter(|(key, _)| !key.contains(['/', '\\']));
        match (setting, entrants.last_mut()) {
            (Some((key, value)), Some(entrant)) if !Path::new(word).is_file() => {
                set(entrant, key, value).with_context(|| format!("in {word:?}"))?;
            }
            _ => {
                let found = Program::find(Path::new(word), Vec::new());
                entrants.push(Entrant::new(found.map_or(word.into(), |program| program.path)));
            }
        }
    }
    Ok(entrants)
}

/// One program and its settings, with the `INFO` keys and values among them.
pub fn parse_one(words: &[String]) -> Result<(Program, Vec<(String, String)>)> {
    let [entrant] = &parse(words)?[..] else {
        anyhow::bail!("give one program; its arguments go in args=\"...\"");
    };
    let nodes = entrant.nodes.map(|nodes| ("max_node".to_owned(), nodes.to_string()));
    Ok((entrant.program(), nodes.into_iter().chain(entrant.info.clone()).collect()))
}

fn set(entrant: &mut Entrant, key: &str, value: &str) -> Result<()> {
    ensure!(!value.contains(char::is_control), "the value holds a control character");
    match key {
        "name" => {
            ensure!(
                (1..=80).contains(&value.trim().chars().count()),
                "a name has 1 to 80 characters"
            );
            entrant.name = value.trim().to_owned();
        }
        "args" => {
            let words = split(value, cfg!(windows)).context("a quotation is not closed")?;
            entrant.arguments.extend(words);
        }
        "odds" => entrant.odds = factor(value).context("give a factor from 1/1000 to 1000")?,
        "nodes" => {
            entrant.nodes =
                Some(value.parse().ok().filter(|&n| n > 0).context("give a number above 0")?);
        }
        "pause" => {
            entrant.pause_ms = super::command::milliseconds(value)?;
            ensure!(entrant.pause_ms <= 1000, "the longest pause is 1s");
        }
        _ => {
            let key = key
                .strip_prefix("info.")
                .filter(|key| !key.is_empty() && !key.contains(char::is_whitespace))
                .context("the settings are name, args, info.KEY, odds, nodes and pause")?;
            entrant.info.push((key.to_owned(), value.to_owned()));
        }
    }
    Ok(())
}

/// On Windows a backslash is part of a path, in any quotes or none, and escapes nothing.
fn split(words: &str, is_windows: bool) -> Option<Vec<String>> {
    // No setting holds a control character, so one can stand in for it.
    const STAND_IN: &str = "\u{1}";
    let words = shlex::split(&words.replace('\\', if is_windows { STAND_IN } else { "\\" }))?;
    Some(words.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}

fn factor(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let factor = above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?;
    ODDS.contains(&factor).then_some(factor)
}

/// Names an engine after its file. Namesakes get the nearest folder that differs, or a number.
pub(super) fn name_the_rest(entrants: &mut [Entrant]) {
    let unnamed: Vec<(usize, Program)> = (entrants.iter().enumerate())
        .filter(|(_, entrant)| entrant.name.is_empty())
        .map(|(index, entrant)| (index, entrant.program()))
        .collect();
    for (index, program) in &unnamed {
        let name = program.name();
        let namesakes = unnamed.iter().map(|(_, other)| other).filter(|other| other.name() == name);
        let folder_at = |path: &Path, depth: usize| Some(path.iter().nth_back(depth)?.to_owned());
        let folder = (1..program.path.iter().count().saturating_sub(1)).find_map(|depth| {
            let folder = folder_at(&program.path, depth);
            folder
                .clone()
                .filter(|_| namesakes.clone().any(|other| folder_at(&other.path, depth) != folder))
        });
        let name = folder.map_or(name.clone(), |folder| format!("{}/{name}", folder.display()));
        let name = printable(&name);
        let mut names =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}-{number}")));
        let free = names.find(|name| entrants.iter().all(|entrant| entrant.name != *name));
        entrants[*index].name = free.expect("the numbers have no end");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = r#"C:\a\b.py "D:\my files\" '\\host\x y' --depth=4 """#;
        let expected = [r"C:\a\b.py", r"D:\my files\", r"\\host\x y", "--depth=4", ""];
        assert_eq!(split(words, true).unwrap(), expected);
        assert_eq!(split(r"a\ b 'c\d'", false).unwrap(), ["a b", r"c\d"]);
    }

    #[test]
    fn namesakes_are_told_apart() {
        let paths = ["/c/ann/bin/pbrain-x", "/c/bo/bin/pbrain-x", "/c/y.exe", "/c/y.exe", "/c/z"];
        let mut entrants = paths.map(|path| Entrant::new(path.into()));
        name_the_rest(&mut entrants);
        assert_eq!(entrants.map(|entrant| entrant.name), ["ann/x", "bo/x", "y", "y-2", "z"]);
    }
}
