//! `cinque solve`, `cinque verify` and `cinque puzzles`, as a user meets them.

#[path = "../common/desk.rs"]
mod desk;
mod puzzles;
mod solve;
mod verify;

use desk::{CINQUE, Desk};

/// Black has an open three.
const BY_FOURS: &str = "h8a1i8a15j8o1";
/// Black has two open twos that meet.
const BY_THREATS: &str = "h8a1i8a15j9o1j10o15";
/// Black has one open two, and all the room it wants.
const WITH_QUIET_MOVES: &str = "h8a1i8a15";
