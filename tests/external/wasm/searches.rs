//! The library as a browser's worker uses it. A failed assertion reaches the script as a trap.

use std::time::Duration;

use cinque::{Engine, Limits, Position, Reach, Resources, Rule, Solver};

/// What each search may take for what it learns.
const BYTES: usize = 4 << 20;
/// Far from decided.
const OPEN: &str = "d4 l11 h8 i9";

fn position(moves: &str) -> Position {
    let mut position = Position::new(Rule::Renju, 15).unwrap();
    position.play_list(moves).unwrap();
    position
}

/// Returns the nodes of a search whose move is legal.
fn search(limits: &Limits) -> u32 {
    let mut engine = Engine::with_resources(Resources { table_bytes: BYTES, threads: 1 });
    let mut position = position(OPEN);
    let line = engine.search(&position, limits).unwrap();
    position.play(line.first()).unwrap();
    line.nodes() as u32
}

// SAFETY: nothing else that is linked has the names below.
#[unsafe(no_mangle)]
extern "C" fn search_by_time(milliseconds: u32) -> u32 {
    search(&Limits::new().time(Duration::from_millis(milliseconds.into())))
}

#[unsafe(no_mangle)]
extern "C" fn search_by_nodes(nodes: u32) -> u32 {
    search(&Limits::new().nodes(nodes.into()))
}

/// Returns the slices that it took to find a proof that holds.
#[unsafe(no_mangle)]
extern "C" fn prove_in_slices(nodes: u32) -> u32 {
    let mut solver = Solver::new(&position("h8 a1 i9 o1 j8 a15"), Reach::Quiet, BYTES).unwrap();
    for slices in 1.. {
        let solution = solver.run(&Limits::new().nodes(nodes.into()));
        if solver.is_finished() {
            solution.proof().unwrap().verify().unwrap();
            return slices;
        }
    }
    unreachable!("the solver finishes")
}

/// Returns the nodes that the solver spent where there is nothing to prove.
#[unsafe(no_mangle)]
extern "C" fn solve_in_vain(nodes: u32) -> u32 {
    let mut solver = Solver::new(&position(OPEN), Reach::Quiet, BYTES).unwrap();
    assert!(solver.run(&Limits::new().nodes(nodes.into())).proof().is_none());
    solver.nodes() as u32
}
