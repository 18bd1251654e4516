//! Fixed work for `cinque bench` and `cargo bench` to time.

use std::hint::black_box;

use crate::board::Size;
use crate::engine::{Engine, Limits, Report, Resources};
use crate::eval::{Evaluator, Weights};
use crate::kernels::Kernels;
use crate::notation::parse_game;
use crate::position::{Fixed, Position};
use crate::rules::{Rule, Setup};
use crate::solve::Vcf;

type Freestyle = Position<Fixed<{ Rule::Freestyle as usize }>>;

/// Undecided middle games from self-play: rule, size and moves.
const POSITIONS: [(Rule, &str, &str); 1] = [(Rule::Freestyle, "15", "h8i9j8i8i7k9")];

fn setups() -> impl Iterator<Item = Setup> {
    POSITIONS.into_iter().map(|(rule, size, moves)| {
        let size: Size = size.parse().expect("the size is valid");
        Setup::from(&parse_game(rule, size, moves).expect("the moves are legal"))
    })
}

/// Searches each position to `depth`, from an empty table.
pub(crate) fn search_all(depth: usize, threads: usize) -> impl Iterator<Item = (Setup, Report)> {
    let mut engine = Engine::new(Resources { threads, ..Resources::default() }, 0);
    setups().filter_map(move |setup| {
        engine.new_game();
        let report =
            engine.think(&setup, &Limits { depth: Some(depth), ..Limits::none() }, &mut ())?;
        Some((setup, report))
    })
}

/// The freestyle positions, ready for work. Each method returns how many operations it did.
pub struct Workloads {
    positions: Vec<(Freestyle, Evaluator)>,
    vcf: Vcf,
}

impl Default for Workloads {
    fn default() -> Self {
        let prepare = |setup: Setup| {
            let position = Position::new(&setup, Kernels::detect());
            let evaluator = Evaluator::new(Weights::embedded(setup.rule), &position);
            (position, evaluator)
        };
        let positions =
            setups().filter(|setup| setup.rule == Rule::Freestyle).map(prepare).collect();
        Self { positions, vcf: Vcf::default() }
    }
}

impl Workloads {
    /// Makes and unmakes every candidate move.
    pub fn make_and_unmake(&mut self) -> u64 {
        self.after_each_move(|_, _| ())
    }

    /// Makes every candidate move, evaluates the position and unmakes the move.
    pub fn evaluate(&mut self) -> u64 {
        self.after_each_move(|position, evaluator| {
            black_box(evaluator.value(position));
        })
    }

    /// Counts the nodes of a thorough VCF search in each position.
    pub fn vcf(&mut self) -> u64 {
        self.vcf.nodes = 0;
        for (position, _) in &mut self.positions {
            black_box(self.vcf.thorough(position));
        }
        self.vcf.nodes
    }

    /// Counts the nodes of a shallow search of the positions of every rule.
    pub fn search(&mut self) -> u64 {
        search_all(10, 1).map(|(_, report)| report.nodes).sum()
    }

    fn after_each_move(&mut self, mut work: impl FnMut(&Freestyle, &mut Evaluator)) -> u64 {
        let mut done = 0;
        for (position, evaluator) in &mut self.positions {
            for point in position.candidates().iter() {
                position.make(point);
                work(position, evaluator);
                done += 1;
                position.undo();
            }
        }
        done
    }
}
