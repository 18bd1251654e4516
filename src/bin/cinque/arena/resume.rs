//! Going on with a stored event: what may differ from it, and which folder a command means.

use std::path::{Path, PathBuf};

use anyhow::Result;
use cinque::OpeningRule;
use serde_json::Value;

use super::event::Stage;
use super::played::Complaint;
use super::{Entrant, Event, Folder};

const DEFAULT_FOLDERS: &str = "matches";
/// The grace that formats 1 and 2 stored when none was given.
const OLD_DEFAULT_GRACE_MS: u64 = 1000;

/// What the user says about games that were played before.
#[derive(Clone, Copy)]
pub struct Wishes<'a> {
    /// The engines whose games are to be played again.
    pub replay: &'a [String],
    /// The engines whose builds are all to be rated as one.
    pub same_build: &'a [String],
    /// Whether the engines are whatever a folder holds, so that one may have left.
    pub is_roster: bool,
}

/// A stored event, brought up to date.
pub struct Sequel {
    pub event: Event,
    /// The engines whose games no longer count, by name, each with the reason.
    pub anew: Vec<(String, &'static str)>,
}

/// Joins what is `wanted` today to what is `stored`, or says how the two differ.
pub fn sequel(wanted: &Event, stored: &Event, wishes: Wishes) -> Result<Sequel, Vec<String>> {
    let mut event = Event {
        begun_as: stored.begun_as,
        grown_from: stored.grown_from.clone(),
        ..wanted.clone()
    };
    if event.grace_ms.is_none() && stored.begun_as < 3 {
        event.grace_ms = stored.grace_ms.filter(|&ms| ms == OLD_DEFAULT_GRACE_MS);
    }
    let mut differences = differences_in_settings(&event, stored);
    let (mut anew, mut late) = (Vec::new(), std::mem::take(&mut event.engines));
    for (number, old) in (1..).zip(&stored.engines) {
        let name = &old.name;
        let Some(mut engine) = late.extract_if(.., |engine| engine.name == *name).next() else {
            if !wishes.is_roster {
                differences.push(format!("engine {number}, {name}, is missing"));
            }
            let unfit = Some(Complaint::plain(format!("{name} is no longer entered")));
            event.engines.push(Entrant { unfit, ..old.clone() });
            continue;
        };
        // Formats 1 and 2 knew a build by its program alone.
        let is_unchanged = match stored.version {
            ..3 => engine.checksum == old.checksum,
            _ => old.builds.contains(&engine.builds[0]),
        };
        if wishes.replay.contains(name) {
            anew.push((name.clone(), "is replayed"));
        } else {
            let label = format!("engine {number}'s ");
            differences.extend(differences_in(
                &label,
                &json(&old.settings()),
                &json(&engine.settings()),
            ));
            if engine.unfit.is_some() {
                engine.builds.clone_from(&old.builds);
            } else if !is_unchanged && !wishes.same_build.contains(name) {
                anew.push((name.clone(), "has changed"));
            } else if stored.version >= 3 || !is_unchanged {
                let earlier = old.builds.iter().filter(|&build| *build != engine.builds[0]);
                engine.builds = earlier.chain(&engine.builds).cloned().collect();
            }
        }
        event.engines.push(engine);
    }
    event.engines.extend(late);
    if wanted.engines[0].name != stored.engines[0].name
        && (wanted.gauntlet || wanted.sprt.is_some())
    {
        differences.push(format!("the first engine was {}", stored.engines[0].name));
    }
    if event.openings.len() < stored.openings.len() {
        event.openings.clone_from(&stored.openings);
    }
    if Stage::of(&event) != Stage::of(stored) {
        event.grown_from.push(Stage::of(stored));
    }
    if differences.is_empty() { Ok(Sequel { event, anew }) } else { Err(differences) }
}

/// Our own openings are whatever was stored, and an event may grow.
fn differences_in_settings(wanted: &Event, stored: &Event) -> Vec<String> {
    if wanted.swap2 != stored.swap2 {
        return vec![format!("swap2 was {} and is now {}", stored.swap2, wanted.swap2)];
    }
    if wanted.opening_rule != stored.opening_rule {
        let [old, new] =
            [stored, wanted].map(|it| it.opening_rule.map_or("none", OpeningRule::title));
        return vec![format!("the opening rule was {old} and is now {new}")];
    }
    let settings = |event: &Event, games| {
        let (engines, openings) = (Vec::new(), Vec::new());
        json(&Event { version: Event::VERSION, games, engines, openings, ..event.clone() })
    };
    let (old, new) = (stored.games, wanted.games.min(stored.games));
    let mut differences = differences_in("", &settings(stored, old), &settings(wanted, new));
    if wanted.openings.iter().zip(&stored.openings).any(|(new, old)| new != old) {
        differences.push("openings differ".to_owned());
    }
    differences
}

fn json(settings: &impl serde::Serialize) -> Value {
    serde_json::to_value(settings).expect("settings without paths are plain data")
}

fn differences_in(name: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Object(old), Value::Object(_)) => {
            let field = |(key, old)| differences_in(&format!("{name}{key}"), old, &new[key]);
            old.iter().flat_map(field).collect()
        }
        (Value::Array(_), _) => vec![format!("{name} differ")],
        _ => vec![format!("{name} was {old} and is now {new}")],
    }
}

/// The folder for a command without `--out`: the largest that it can go on with, or a new one.
pub fn default_folder(wanted: &Event, wishes: Wishes) -> Result<PathBuf> {
    let entries = Path::new(DEFAULT_FOLDERS).read_dir().into_iter().flatten().flatten();
    let folders = entries.filter_map(|entry| Folder::open(&entry.path()).ok());
    let fitting = folders.filter(|folder| is_meant(wanted, &folder.event, wishes));
    let is_same = |folder: &Folder| {
        folder
            .event
            .engines
            .iter()
            .all(|old| wanted.engines.iter().any(|new| new.checksum == old.checksum))
    };
    let merit = |folder: &Folder| (is_same(folder), Stage::of(&folder.event), folder.last_played());
    if let Some(folder) = fitting.max_by_key(merit) {
        return Ok(folder.path);
    }

    let plain = |name: &str| -> String {
        name.chars().take(30).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
    };
    let players = match &wanted.engines[..] {
        [first, second] => format!("{}-vs-{}", plain(&first.name), plain(&second.name)),
        engines => format!("{}-engines", engines.len()),
    };
    let settings = crc32fast::hash(&serde_json::to_vec(wanted)?);
    let name = |offset| format!("{players}-{:08x}", settings.wrapping_add(offset));
    let mut paths = (0..).map(|offset| Path::new(DEFAULT_FOLDERS).join(name(offset)));
    Ok(paths.find(|path| !Folder::holds_event(path)).expect("some name is free"))
}

/// A match of two with another build is another match. A tournament is the same one while most of
/// its programs are what or where they were.
fn is_meant(wanted: &Event, stored: &Event, wishes: Wishes) -> bool {
    let Ok(Sequel { anew, .. }) = sequel(wanted, stored, wishes) else { return false };
    if stored.engines.len() == 2 && !wishes.is_roster {
        let is_asked = |(name, _): &(String, _)| wishes.replay.contains(name);
        let names =
            |event: &Event| event.engines.iter().map(|one| one.name.clone()).collect::<Vec<_>>();
        return names(wanted) == names(stored) && anew.iter().all(is_asked);
    }
    let has_stayed = |old: &&Entrant| {
        wanted.engines.iter().any(|new| {
            new.name == old.name && (new.program == old.program || new.checksum == old.checksum)
        })
    };
    2 * stored.engines.iter().filter(has_stayed).count() > stored.engines.len()
}
