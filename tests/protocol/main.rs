//! The real `pbrain-cinque`, driven through pipes.
//!
//! No test asserts a speed. Where an answer must be prompt, the search is given an hour, so that
//! the alternative is a hang.

mod bad_input;
mod board;
mod brain;
mod clients;
mod games;
mod interruptions;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod pondering;
mod positions;
mod programs;
mod random_mixes;
mod swap2;
mod transcripts;
mod yixin;
