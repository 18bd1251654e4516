//! The choices that are offered when the command line makes none.

use cinque::notation::words::{printable, summary};
use cinque::{Color, Level, OpeningRule, Rule, Size};

use super::Player::{self, Engine};
use super::{Lineup, Settings, Shelf, Start, State, words};

static PAIRINGS: [(&str, [Player; 2]); 4] = [
    ("Play the engine, going first", [Player::HUMAN, Engine]),
    ("Play the engine, going second", [Engine, Player::HUMAN]),
    ("Play a friend", [Player::HUMAN, Player::HUMAN]),
    ("Watch the engine play itself", [Engine, Engine]),
];
/// Each way to open, and what it is in short.
const OPENINGS: [(Option<OpeningRule>, &str); 9] = [
    (None, "black begins anywhere"),
    (Some(OpeningRule::Swap2), "one opens, the other picks a colour"),
    (Some(OpeningRule::Swap), "the same, with no stones to add"),
    (Some(OpeningRule::Pro), "black's second outside the 5x5"),
    (Some(OpeningRule::LongPro), "black's second outside the 7x7"),
    (Some(OpeningRule::Taraguchi10), "renju: five swaps, or ten offers"),
    (Some(OpeningRule::Soosyrv8), "renju: two swaps, up to 8 offers"),
    (Some(OpeningRule::Yamaguchi), "renju: a swap, declared offers"),
    (Some(OpeningRule::Rif), "renju: a swap, two offers"),
];
/// How many unfinished games are offered.
const RESUMABLE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Level,
    Opening,
    Rule,
    Size,
}

impl Setting {
    pub const ALL: [Self; 4] = [Self::Level, Self::Opening, Self::Rule, Self::Size];
}

pub struct Menu {
    pub settings: Settings,
    unfinished: Vec<Start>,
}

impl Menu {
    pub fn new(settings: Settings, shelf: &Shelf) -> Self {
        Self {
            settings,
            // A damaged file is left for `--resume` to explain.
            unfinished: shelf.games().flatten().take(RESUMABLE).collect(),
        }
    }

    /// The games on offer, numbered from 1.
    pub fn choices(&self) -> Vec<String> {
        let resumable = self.unfinished.iter().map(|Start { state, .. }| {
            let [black, white] = Color::BOTH.map(|color| state.lineup.name(color));
            printable(&format!("Resume {}: {black} v {white}", summary(state.game())))
        });
        let choices = PAIRINGS.iter().map(|pairing| pairing.0.to_owned()).chain(resumable);
        (1..).zip(choices).map(|(number, choice)| format!("{number}  {choice}")).collect()
    }

    /// Whether the choice at `index` is a new game with the engine in it.
    pub fn needs_level(index: usize) -> bool {
        PAIRINGS.get(index).is_some_and(|(_, players)| players.contains(&Engine))
    }

    /// The game at `index` of [`Self::choices`].
    pub fn choose(mut self, index: usize) -> Start {
        let Some((_, players)) = PAIRINGS.get(index) else {
            return self.unfinished.swap_remove(index - PAIRINGS.len());
        };
        let Settings { rule, size, opening_rule, .. } = self.settings;
        let lineup = Lineup::new(players.clone(), &self.settings);
        Start { state: State::fresh(rule, size, lineup, opening_rule), slot: None }
    }

    /// A setting's name, its value, and what that means.
    pub fn describe(&self, setting: Setting) -> (&'static str, String, &'static str) {
        match setting {
            Setting::Level => {
                let level = self.settings.level.number();
                ("Level", level.to_string(), "1 for a beginner, 10 for full strength")
            }
            Setting::Opening => {
                let rule = self.settings.opening_rule;
                let meaning = OPENINGS.iter().find(|it| it.0 == rule).map_or("", |it| it.1);
                ("Opening", rule.map_or("free", OpeningRule::title).to_owned(), meaning)
            }
            Setting::Rule => {
                ("Rule", self.settings.rule.to_string(), words::goal(self.settings.rule))
            }
            Setting::Size => ("Board", self.settings.size.to_string(), ""),
        }
    }

    /// Moves a setting on by `steps` values, or back.
    pub fn adjust(&mut self, setting: Setting, steps: isize) {
        match setting {
            Setting::Level => turn(&mut self.settings.level, Level::all(), steps),
            Setting::Opening => {
                turn(&mut self.settings.opening_rule, OPENINGS.iter().map(|it| it.0), steps);
                let Settings { opening_rule, rule, size, .. } = &mut self.settings;
                *rule = opening_rule.and_then(OpeningRule::usual_rule).unwrap_or(*rule);
                if !fits(*opening_rule, *size) {
                    *size = Size::USUAL;
                }
            }
            Setting::Rule => turn(&mut self.settings.rule, Rule::ALL.into_iter(), steps),
            Setting::Size => {
                let sides = Size::MIN_SIDE as i64..=Size::MAX_SIDE as i64;
                let (sizes, opening) =
                    (sides.flat_map(|side| Size::new(side, side)), self.settings.opening_rule);
                turn(&mut self.settings.size, sizes.filter(|&size| fits(opening, size)), steps);
            }
        }
    }
}

fn fits(opening: Option<OpeningRule>, size: Size) -> bool {
    opening.is_none_or(|opening| opening.check_size(size).is_ok())
}

fn turn<T: Copy + PartialEq>(value: &mut T, values: impl Iterator<Item = T>, steps: isize) {
    let values: Vec<T> = values.collect();
    let index = values.iter().position(|other| other == value).unwrap_or(0);
    *value = values[(index as isize + steps).rem_euclid(values.len() as isize) as usize];
}
