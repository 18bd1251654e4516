//! Matches and tournaments between Gomocup brains.
//!
//! An [`Event`] fixes the settings and so the schedule. [`play`] has the referee play whatever
//! the event's [`Folder`] lacks. Every result is derived from folders, by [`Results`].

pub mod command;
mod entrants;
mod event;
mod folder;
mod played;
mod referee;
mod report;
mod results;
mod runner;
mod schedule;
pub mod standings;
mod tables;
mod tally;

pub use event::{Entrant, Event};
pub use folder::Folder;
pub use results::Results;
pub use runner::play;
