//! Files of games, as a user meets them: `cinque show`, `convert`, and what the other commands read.

mod converting;
#[path = "../common/desk.rs"]
mod desk;
mod positions;
mod release;
mod showing;

use desk::Desk;

/// Black's open three wins in the first branch, and is blocked in the second.
const STUDY: &str = "(;SZ[15]RU[RIF]PB[Ann]PW[Bo]EV[Cup]RE[B+R];B[hh];W[aa];B[ih]C[mine];W[ao];B[jh]\
                     (;W[oo]LB[kh:A])(;W[kh]C[the block];B[gh]))";

fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    files.iter().for_each(|(name, text)| std::fs::write(desk.file(name), text).unwrap());
    desk
}
