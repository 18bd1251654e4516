//! Points, rules, sizes and positions as people write them.

pub mod diagram;
mod names;
pub mod page;
mod points;
mod scores;
pub mod svg;

pub use points::{parse_game, parse_points, spaced};
