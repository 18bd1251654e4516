//! Fixed work for `cinque bench` and `cargo bench` to time. It may change in any release.

use std::hint::black_box;

use crate::board::Size;
use crate::engine::{Engine, Limits, Line};
use crate::eval::{Linear, Network};
use crate::game::Position;
use crate::kernels::Kernels;
use crate::notation::parse_game;
use crate::position::{FastPosition, Gomoku};
use crate::rules::{Rule, Setup};
use crate::threats::Vcf;

type Freestyle = FastPosition<Gomoku>;

/// Middle games from self-play: rule, size and moves.
const POSITIONS: [(Rule, &str, &str); 12] = [
    (Rule::Freestyle, "15", "j4e8e10g8f7f8h8g9e7"),
    (Rule::Freestyle, "15", "l12g11f12l9j12i11j11k12h13j13k11i12i13h14j10i9"),
    (Rule::Freestyle, "15", "g11f10d5g9h8f12f11e10d10e11e9d12c13e12c12h11g12f8h10e13e14"),
    (
        Rule::Freestyle,
        "15",
        "j7i11i9i10g11g10j11h10j10h8f10j9h11h7e9d8g6e7f7f8g9e8g8g5f6h6h9f9e5h5h4",
    ),
    (Rule::Freestyle, "20", "i12d9f8h7g8h8f7h9h6g7h11g10i9f10"),
    (Rule::Freestyle, "20", "c3e3d4f6f4e4d5d6g6e5e6f7f9c7e7e9g7e10e11"),
    (Rule::Standard, "15", "l13l9l12l11k11j10k12k13j12i12l10m9"),
    (Rule::Standard, "15", "f3e6c6f5d7e4g6f7d5d4f4f9e5f8f6d6g5e7g9c5b4e3b6g7"),
    (Rule::Renju, "15", "k9j12i13j11j13h13i12i11h10g10"),
    (Rule::Renju, "15", "l4j3k6k5h6h5j4i5j5i4g6i6i7j7g4g5f5e6i2e4"),
    (Rule::Caro, "15", "k12i11h10i13m10l12j10l11j11i10i12k10l13j12i8j8k11h11j9f11e11"),
    (Rule::StandardCaro, "15", "i13l8j7l9l10j8i8m9k10k7j6l6m5k9j9h7j10n10o11i10j12k11k5"),
];

fn positions() -> impl Iterator<Item = Position> {
    POSITIONS.into_iter().map(|(rule, size, moves)| {
        let size: Size = size.parse().expect("the size is valid");
        parse_game(rule, size, moves).expect("the moves are legal")
    })
}

/// Searches each position to `depth`, from an empty table.
pub fn search_all(mut engine: Engine, depth: usize) -> impl Iterator<Item = (Position, Line)> {
    positions().map(move |position| {
        engine.clear();
        let line = engine.search(&position, &Limits::new().depth(depth));
        (position, line.expect("the game is not over"))
    })
}

/// The name of the vector code that the engine uses on this processor.
pub fn kernels() -> &'static str {
    Kernels::detect().name()
}

/// The freestyle positions, ready for work. Each method returns how many operations it did.
pub struct Workloads {
    positions: Vec<(Freestyle, Linear)>,
    vcf: Vcf,
}

impl Default for Workloads {
    fn default() -> Self {
        let prepare = |setup: Setup| {
            let position = FastPosition::new(&setup, Kernels::detect());
            let linear = Linear::new(Network::embedded().weights(setup.rule), &position);
            (position, linear)
        };
        let positions = positions()
            .map(|it| Setup::from(&it))
            .filter(|it| it.rule == Rule::Freestyle)
            .map(prepare)
            .collect();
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
        self.after_each_move(|position, linear| {
            black_box(linear.value(position));
        })
    }

    /// Counts the nodes of a thorough VCF search in each position.
    pub fn vcf(&mut self) -> u64 {
        self.vcf.nodes = 0;
        for (position, _) in &mut self.positions {
            black_box(self.vcf.thorough(position, u64::MAX));
        }
        self.vcf.nodes
    }

    /// Counts the nodes of a shallow search of the positions of every rule.
    pub fn search(&mut self) -> u64 {
        search_all(Engine::new(), 10).map(|(_, report)| report.nodes).sum()
    }

    fn after_each_move(&mut self, mut work: impl FnMut(&Freestyle, &mut Linear)) -> u64 {
        let mut done = 0;
        for (position, linear) in &mut self.positions {
            for point in position.candidates().iter() {
                position.make(point);
                work(position, linear);
                done += 1;
                position.undo();
            }
        }
        done
    }
}
