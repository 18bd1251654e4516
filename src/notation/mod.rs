//! Points, positions and scores as people write and draw them.
//!
//! ```
//! use cinque::notation::{diagram, parse_game, spaced};
//! use cinque::{Rule, Size};
//!
//! let position = parse_game(Rule::Renju, Size::USUAL, "1. H8 2. I9")?;
//! assert_eq!(spaced(&position.moves()), "h8 i9");
//! assert!(diagram::draw(position.board())[7].contains('X'));
//! # Ok::<(), cinque::Error>(())
//! ```

pub mod diagram;
pub mod json;
mod names;
mod openings;
pub mod page;
mod points;
mod scores;
pub mod svg;
pub mod words;

pub use openings::{NamedOpening, parse_step_list, step_list};
pub(crate) use points::parse_steps_on;
pub use points::{move_list, parse_game, parse_points, parse_steps, spaced};
