//! `cinque analyze` and `cinque review`, as a user meets them.

mod analyze;
mod batch;
#[path = "../common/desk.rs"]
mod desk;
mod games;
mod openings;
#[cfg(unix)]
mod terminal;

use desk::{CINQUE, Desk};
