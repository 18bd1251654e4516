//! SGF's brackets, names and values, one token at a time.

use std::borrow::Cow;

use crate::record::{Result, excerpt, unreadable};

/// No real property has a longer name, even spelled out as FF[3] allowed.
const LONGEST_NAME: usize = 32;

pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// The capitals of a property's name. At least one value follows.
    Name(Cow<'a, str>),
    Value(Cow<'a, str>),
}

pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    /// A place whose line is known, so that lines are counted once however many are asked for.
    counted: (usize, usize),
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, counted: (0, 1) }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    /// The line that has been reached.
    pub fn line(&mut self) -> usize {
        let (start, line) = self.counted;
        let passed = self.text.as_bytes()[start..self.at].iter().filter(|&&byte| byte == b'\n');
        self.counted = (self.at, line + passed.count());
        self.counted.1
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Skips to the next game, if there is one. The text on the way must not be part of a game
    /// that a stray bracket has cut short.
    pub fn find_game(&mut self) -> Result<bool> {
        let rest = self.rest();
        let start = tree_start(rest);
        let skipped = &rest[..start.unwrap_or(rest.len())];
        if let Some(at) = find_property(skipped) {
            self.at += at;
            let text = excerpt(&skipped[at..]);
            return Err(unreadable(format!("{text} lies outside the brackets of any game")));
        }
        self.at += skipped.len();
        Ok(start.is_some())
    }

    /// The next token inside a game.
    pub fn token(&mut self) -> Result<Token<'a>> {
        let rest = self.rest().trim_start();
        self.at = self.text.len() - rest.len();
        let token = match rest.bytes().next() {
            None => return Err(unreadable("the file ends before the game's closing )")),
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            Some(b'[') => return self.value(),
            Some(_) => return self.name(),
        };
        self.at += 1;
        Ok(token)
    }

    fn name(&mut self) -> Result<Token<'a>> {
        let rest = self.rest();
        let length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let (name, after) = rest.split_at(length);
        if !after.trim_start().starts_with('[') || !(1..=LONGEST_NAME).contains(&length) {
            return Err(unreadable(format!(
                "{} is not a property such as B[hh]; a ] inside a comment is written \\]",
                excerpt(rest)
            )));
        }
        if !name.contains(|c: char| c.is_ascii_uppercase()) {
            return Err(unreadable(format!(
                "the property {} needs a name in capitals",
                excerpt(name)
            )));
        }
        self.at += length;
        Ok(Token::Name(match name.contains(|c: char| c.is_ascii_lowercase()) {
            true => name.replace(|c: char| c.is_ascii_lowercase(), "").into(),
            false => name.into(),
        }))
    }

    fn value(&mut self) -> Result<Token<'a>> {
        let inside = &self.rest()[1..];
        let mut is_escaped = false;
        let end = inside.bytes().position(|byte| {
            let is_end = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        });
        let end =
            end.ok_or_else(|| unreadable(format!("{} has no closing ]", excerpt(self.rest()))))?;
        self.at += end + 2;
        Ok(Token::Value(unescape(&inside[..end])))
    }
}

fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let (mut text, mut characters) = (String::new(), value.chars());
    while let Some(character) = characters.next() {
        match character {
            // An escaped line end only folds a long line.
            '\\' => text.extend(characters.next().filter(|&next| next != '\n')),
            _ => text.push(character),
        }
    }
    text.into()
}

pub fn push_escaped(text: &mut String, value: &str) {
    for character in value.chars() {
        if matches!(character, ']' | '\\') {
            text.push('\\');
        }
        text.push(character);
    }
}

fn tree_start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|it| it.0).find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

/// Whether a game begins anywhere but in the comment of a move list.
pub fn has_tree(text: &str) -> bool {
    tree_start(text)
        .is_some_and(|at| !text[..at].rsplit('\n').next().is_some_and(|line| line.contains('#')))
}

/// Where the text has a move or set-up stones, or any property that follows a semicolon.
fn find_property(text: &str) -> Option<usize> {
    text.match_indices('[').find_map(|(at, _)| {
        let before = text[..at].trim_end();
        let stem = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let name = &before[stem.len()..];
        let places_stones = ["B", "W", "AB", "AW", "AE"].contains(&name);
        let follows_node = !name.is_empty() && stem.trim_end().ends_with(';');
        (places_stones || follows_node).then_some(stem.len())
    })
}

/// The first `CA`.
pub fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let name_at = |at: usize| {
        let follows_property = matches!(bytes[..at].trim_ascii_end().last(), Some(b';' | b']'));
        let value = bytes[at + 2..].trim_ascii_start().strip_prefix(b"[")?;
        let name = &value[..value.iter().take(LONGEST_NAME).position(|&byte| byte == b']')?];
        str::from_utf8(name.trim_ascii()).ok().filter(|_| follows_property)
    };
    let starts = bytes.windows(2).enumerate().filter(|(_, pair)| pair == b"CA");
    starts.filter_map(|(at, _)| name_at(at)).find(|name| !name.is_empty() && !name.contains('\\'))
}
