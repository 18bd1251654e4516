//! The words after `--engine`: programs, each followed by its settings.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::arena::Entrant;
use crate::opponent::Program;

pub const HELP: &str = "\
Settings that may follow an engine's PATH:
  name=NAME        Its name in the results [default: from the file's name]
  args=ARGUMENTS   Its arguments, split and quoted as in a Unix shell
  info.KEY=VALUE   Sent as INFO KEY VALUE before each game
  odds=FACTOR      Multiplies its clocks and --nodes, such as 1/4 or 2
  nodes=N          Its own node limit
  pause=TIME       The least time between its move and the next request

Example:
  cinque match --engine ./pbrain-new --engine ./pbrain-old name=old odds=2 --games 100";

pub fn parse(words: &[String]) -> Result<Vec<Entrant>> {
    let mut entrants: Vec<Entrant> = Vec::new();
    for word in words {
        let setting = word.split_once('=').filter(|(key, _)| !key.contains(['/', '\\']));
        match (setting, entrants.last_mut()) {
            (Some((key, value)), Some(entrant)) if !Path::new(word).is_file() => {
                set(entrant, key, value).with_context(|| format!("in {word:?}"))?;
            }
            _ => entrants.push(enter(Path::new(word))?),
        }
    }
    name_the_rest(&mut entrants);
    Ok(entrants)
}

fn enter(path: &Path) -> Result<Entrant> {
    let program = Program::find(path, Vec::new())?.path;
    Ok(Entrant {
        name: String::new(),
        checksum: checksum(&program).with_context(|| format!("cannot read {}", path.display()))?,
        program,
        arguments: Vec::new(),
        info: Vec::new(),
        odds: 1.0,
        nodes: None,
        pause_ms: 0,
    })
}

fn checksum(path: &Path) -> std::io::Result<u32> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while !file.fill_buf()?.is_empty() {
        hasher.update(file.buffer());
        file.consume(file.buffer().len());
    }
    Ok(hasher.finalize())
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
            // A backslash is part of a Windows path, not an escape.
            let value = if cfg!(windows) { value.replace('\\', r"\\") } else { value.to_owned() };
            entrant.arguments.extend(shlex::split(&value).context("a quotation is not closed")?);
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

fn factor(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let factor = above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?;
    (0.001..=1000.0).contains(&factor).then_some(factor)
}

/// Names an engine after its file. Namesakes get the nearest folder that differs, or a number.
fn name_the_rest(entrants: &mut [Entrant]) {
    let unnamed: Vec<(usize, Program)> = (entrants.iter().enumerate())
        .filter(|(_, entrant)| entrant.name.is_empty())
        .map(|(index, entrant)| (index, entrant.program()))
        .collect();
    for (index, program) in &unnamed {
        let name = program.name();
        let namesakes = unnamed.iter().map(|(_, other)| other).filter(|other| other.name() == name);
        let folder_at = |path: &Path, depth: usize| Some(path.iter().nth_back(depth)?.to_owned());
        let folder = (1..program.path.iter().count() - 1).find_map(|depth| {
            let folder = folder_at(&program.path, depth);
            folder
                .clone()
                .filter(|_| namesakes.clone().any(|other| folder_at(&other.path, depth) != folder))
        });
        let name = folder.map_or(name.clone(), |folder| format!("{}/{name}", folder.display()));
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
    fn namesakes_are_told_apart() {
        let any = enter(&std::env::current_exe().unwrap()).unwrap();
        let paths = ["/c/ann/bin/pbrain-x", "/c/bo/bin/pbrain-x", "/c/y.exe", "/c/y.exe", "/c/z"];
        let mut entrants = paths.map(|path| Entrant { program: path.into(), ..any.clone() });
        name_the_rest(&mut entrants);
        assert_eq!(entrants.map(|entrant| entrant.name), ["ann/x", "bo/x", "y", "y-2", "z"]);
    }
}
