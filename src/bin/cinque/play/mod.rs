//! Play in the terminal.
//!
//! A [`State`] is a game and who plays it. The [`Host`] changes it, as people type and engines
//! answer. Two front ends, `screen` and `plain`, feed the host and draw what it holds.

mod advice;
pub mod arguments;
mod command;
mod files;
mod host;
mod menu;
mod picture;
mod plain;
mod player;
mod screen;
mod shelf;
mod state;
mod thinker;
mod words;

use std::io::{IsTerminal, stdin, stdout};
use std::sync::Arc;

use anyhow::Result;

use host::Host;
use menu::Menu;
use picture::Look;
pub use player::{Lineup, Player};
use shelf::{Settings, Shelf, Slot};
pub use state::State;
use thinker::Thinker;

use cinque::Network;
use cinque::native::book::Book;
use cinque::notation::diagram::Glyphs;

/// A game to begin with.
pub struct Start {
    pub state: State,
    /// Where it is kept, if it is resumed.
    pub slot: Option<Slot>,
}

/// How the user wants to play.
pub struct Options {
    /// It offers other games than the one to start with.
    pub menu: Option<Menu>,
    pub plain: bool,
    pub glyphs: Glyphs,
    pub shelf: Shelf,
    pub network: Arc<Network>,
    pub book: Option<Arc<Book>>,
}

pub fn run(
    start: Start,
    Options { menu, plain, glyphs, shelf, network, book }: Options,
) -> Result<()> {
    let can_draw = stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|t| t != "dumb");
    let color = can_draw && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let look = Look { glyphs, color };
    let thinker = Thinker::start(network, book)?;
    if can_draw && stdin().is_terminal() && !plain {
        screen::run(start, menu, shelf, thinker, look)
    } else {
        plain::run(start, menu, shelf, thinker, look)
    }
}
