//! Matches and tournaments between Gomocup brains.
//!
//! `command` makes an [`Event`] of the user's words, which fixes the settings and so the schedule.
//! `host` finds it a [`Folder`], and `runner` has the referee play whatever that lacks. Every
//! result is derived from folders, by [`Results`].

mod adjudication;
mod audition;
mod builds;
pub mod command;
mod csv;
pub mod entrants;
mod event;
mod folder;
mod game_log;
mod host;
mod played;
mod referee;
mod remarks;
mod report;
mod results;
mod resume;
mod roster;
mod runner;
mod schedule;
pub mod standings;
mod tables;
mod tally;

use event::{Entrant, Event};
use folder::Folder;
use results::Results;
