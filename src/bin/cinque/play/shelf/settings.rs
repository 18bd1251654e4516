//! The choices of a person's last new game, which are the defaults of the next.

use std::time::Duration;

use anyhow::{Context, Result};
use cinque::native::{Output, read_text};
use cinque::notation::diagram::Glyphs;
use cinque::{Level, OpeningRule, Rule, Size};
use serde::{Deserialize, Serialize};

use super::{Shelf, make, parse_versioned};
use crate::play::Lineup;

const VERSION: u32 = 1;
const FILE: &str = "settings.json";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    pub rule: Rule,
    pub size: Size,
    pub opening_rule: Option<OpeningRule>,
    pub move_time: Duration,
    pub glyphs: Glyphs,
    /// Of the people who play, in their order.
    pub names: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        let Lineup { level, move_time, .. } = Lineup::default();
        let (rule, size, glyphs) = (Rule::Freestyle, Size::USUAL, Glyphs::Narrow);
        Self { level, rule, size, opening_rule: None, move_time, glyphs, names: Vec::new() }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    level: u8,
    rule: String,
    size: String,
    opening_rule: Option<OpeningRule>,
    move_milliseconds: u32,
    glyphs: Glyphs,
    names: Vec<String>,
}

fn parse(text: &str) -> Result<Settings> {
    let Stored { level, rule, size, opening_rule, move_milliseconds, glyphs, names, .. } =
        parse_versioned(text, VERSION)?;
    Ok(Settings {
        level: Level::new(level).with_context(|| format!("there is no level {level}"))?,
        rule: rule.parse()?,
        size: size.parse()?,
        opening_rule,
        move_time: Duration::from_millis(move_milliseconds.into()).min(Lineup::LONGEST_MOVE_TIME),
        glyphs,
        names,
    })
}

impl Shelf {
    /// The settings that were remembered. Only once this has succeeded are any remembered again, so
    /// a file that cannot be read is never replaced.
    pub fn recall(&mut self) -> Result<Settings> {
        let settings = match self.path(FILE).ok().filter(|path| path.exists()) {
            Some(path) => parse(&read_text(&path)?).with_context(|| path.display().to_string())?,
            None => Settings::default(),
        };
        Ok(self.settings.insert(settings).clone())
    }

    /// Has the next run begin with a `change` to the settings.
    pub fn remember(&mut self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        if self.settings.is_none() {
            return Ok(());
        }
        // Another window may have changed others.
        let old = self.recall()?;
        let mut new = old.clone();
        change(&mut new);
        if new == old {
            return Ok(());
        }
        let Settings { level, rule, size, opening_rule, move_time, glyphs, names } = new;
        let stored = Stored {
            version: VERSION,
            level: level.number(),
            rule: rule.to_string(),
            size: size.to_string(),
            opening_rule,
            move_milliseconds: move_time.as_millis() as u32,
            glyphs,
            names,
        };
        make(&self.path("")?)?;
        Output::replacing(self.path(FILE)?)?.write(serde_json::to_string_pretty(&stored)? + "\n")
    }
}
