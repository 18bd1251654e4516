//! PlayOK's text, which is like chess's PGN: `[Tag "value"]` lines, numbered pairs, and the result.
//!
//! Each pair has a slot for either seat, which holds a stone, a choice of colour or `--`. The tags
//! and the result speak of seats, and the seat called `Black` may come to play white.

use std::iter::Peekable;

use super::lines;
use crate::board::{Color, Size};
use crate::game::Step;
use crate::notation::parse_steps;
use crate::record::draft::{Claim, Draft, Place, RENJU, RENJU_FIRST};
use crate::record::{Given, Node, Note, Result, excerpt, unreadable};
use crate::rules::Rule;

const GUESSES: &[Rule] = &[Rule::Standard, Rule::Freestyle];
/// With the seat that won.
const RESULTS: [(&str, Option<Color>); 6] = [
    ("1-0", Some(Color::Black)),
    ("0-1", Some(Color::White)),
    ("1/2-1/2", None),
    ("1/2", None),
    ("0.5-0.5", None),
    ("½-½", None),
];
const UNFINISHED: &str = "*";

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Empty,
    Takes(Color),
    Move(Step),
}

/// Takes a line of tags, or moves that were copied without them.
pub fn resembles(line: &str) -> bool {
    let is_own = |word: &str| {
        word == "--" || word.parse::<Color>().is_ok() || RESULTS.iter().any(|it| it.0 == word)
    };
    let moves = line.split('#').next().unwrap_or(line);
    tag(line).is_some() || line.starts_with("1.") && moves.split_whitespace().any(is_own)
}

/// Chess names white first.
pub fn is_chess(text: &str) -> bool {
    let tags = lines(text).map_while(|(_, line)| Some(tag(line)?.0));
    tags.clone().all(|name| name != "GameType")
        && tags.clone().find(|&name| name == "White" || name == "Black") == Some("White")
        && text
            .split_whitespace()
            .take(200)
            .any(|word| ["Nf3", "Nf6", "Nc3", "Nc6", "O-O"].contains(&word))
}

/// The name and the value of the tag that the text begins with, and the rest.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('[')?.split_once(char::is_whitespace)?;
    let (value, rest) = rest.trim_start().strip_prefix('"')?.split_once("\"]")?;
    name.chars().all(char::is_alphanumeric).then_some((name, value.trim(), rest))
}

pub fn read<'a>(text: &'a str, given: &'a Given) -> impl Iterator<Item = Result<Draft>> {
    let mut lines = lines(text).peekable();
    std::iter::from_fn(move || {
        let place = Place::Line(lines.peek()?.0);
        let mut game = Game {
            draft: Draft::new(place, given.size.unwrap_or(Size::USUAL), GUESSES),
            slots: Vec::new(),
            winner: None,
        };
        Some(game.read(&mut lines).and_then(|()| game.finish().map_err(|error| place.blame(error))))
    })
}

struct Game {
    draft: Draft,
    slots: Vec<Slot>,
    winner: Option<Option<Color>>,
}

impl Game {
    /// Takes all of a game's lines, even after a bad one.
    fn read<'a>(
        &mut self,
        lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    ) -> Result<()> {
        let (mut has_moves, mut outcome) = (false, Ok(()));
        let begins_game =
            |line: &str| line.starts_with('[') || line.starts_with("1.") && line.len() > 2;
        while let Some((number, mut line)) =
            lines.next_if(|(_, line)| !has_moves || !begins_game(line))
        {
            let mut taken = Ok(());
            while let Some((name, value, rest)) = tag(line) {
                (taken, line) = (taken.and(self.take_tag(name, value)), rest);
            }
            has_moves |= !line.is_empty();
            taken = taken.and(line.split_whitespace().try_for_each(|word| self.take_word(word)));
            outcome = outcome.and(taken.map_err(|error| Place::Line(number).blame(error)));
        }
        outcome
    }

    fn take_tag(&mut self, name: &str, value: &str) -> Result<()> {
        let record = &mut self.draft.record;
        let field = match name.to_ascii_lowercase().as_str() {
            _ if ["", "?", "-"].contains(&value) => return Ok(()),
            "black" => &mut record.header.players[Color::Black],
            "white" => &mut record.header.players[Color::White],
            "event" => &mut record.header.event,
            "round" => &mut record.header.round,
            "date" => &mut record.header.date,
            "result" => {
                self.winner = RESULTS.iter().find(|it| it.0 == value).map(|it| it.1);
                return Ok(());
            }
            "gametype" => {
                record.size = value.split(',').nth(1).map_or(Ok(record.size), str::parse)?;
                return Ok(());
            }
            _ => {
                record.tree.annotate(Node::ROOT, Note::Comment(&format!("{name}: {value}")));
                return Ok(());
            }
        };
        value.clone_into(field);
        Ok(())
    }

    fn take_word(&mut self, word: &str) -> Result<()> {
        let word = match word.split_once('.') {
            _ if word == UNFINISHED => return Ok(()),
            Some((number, rest)) if number.parse::<u32>().is_ok_and(|it| it > 0) => rest,
            _ => word,
        };
        let side =
            Color::BOTH.into_iter().find(|&it| word.eq_ignore_ascii_case(["black", "white"][it]));
        if let Some((_, winner)) = RESULTS.iter().find(|it| it.0 == word) {
            self.winner = Some(*winner);
        } else if let Some(slot) = side.map(Slot::Takes).or((word == "--").then_some(Slot::Empty)) {
            self.slots.push(slot);
        } else {
            parse_steps(word)
                .try_for_each(|step| step.map(|step| self.slots.push(Slot::Move(step))))?;
        }
        Ok(())
    }

    fn finish(self) -> Result<Draft> {
        let Self { mut draft, slots, winner } = self;
        let seated = || slots.iter().enumerate().map(|(at, &slot)| (Color::after(at), slot));
        let mut moves = seated()
            .filter_map(
                |(seat, slot)| if let Slot::Move(step) = slot { Some((seat, step)) } else { None },
            )
            .peekable();
        // In renju, one seat places the first three stones and leaves the other's slots empty.
        let is_renju = slots.get(1) == Some(&Slot::Empty);
        moves.by_ref().take(4).try_for_each(|(_, step)| draft.push(step))?;
        let mut offers = Vec::new();
        if let Some(&(offerer, _)) = moves.peek().filter(|_| is_renju) {
            offers.extend(std::iter::from_fn(|| moves.next_if(|it| it.0 == offerer)?.1.point()));
            draft.claim =
                if offers.len() > 1 { Claim::Stated(RENJU) } else { Claim::Guessed(RENJU_FIRST) };
            let chosen = moves.peek().and_then(|(_, step)| step.point());
            match (chosen, &offers[..]) {
                (Some(point), _) if offers.contains(&point) => offers.retain(|&it| it != point),
                (_, &[only]) => offers.drain(..).try_for_each(|_| draft.push(Step::Stone(only)))?,
                (Some(point), _) => {
                    return Err(unreadable(format!("move 5, {point}: it is none of the offers")));
                }
                (None, _) => {}
            }
        }
        moves.try_for_each(|(_, step)| draft.push(step))?;
        let written = excerpt(&crate::notation::spaced(&offers[..offers.len().min(20)]));
        draft.reject_fifths(Some(offers), &written);

        let has_swapped = seated().rev().find_map(|(seat, slot)| match slot {
            Slot::Takes(color) => Some(color != seat),
            _ => None,
        });
        let header = &mut draft.record.header;
        if has_swapped == Some(true) {
            header.players.reverse();
        }
        if let Some(seat) = winner {
            header
                .set_winner(seat.map(|seat| if has_swapped == Some(true) { !seat } else { seat }));
        }
        if let Some(has_swapped) = has_swapped {
            let letter = if has_swapped { "R" } else { "-" };
            draft.record.tree.annotate(Node::ROOT, Note::Property(super::sgf::SWAPS, letter));
        }
        Ok(draft)
    }
}
