//! The search's margins and reductions. Depths are in 64ths of a ply, surprises in 64ths of a bit.

use super::{Depth, PLY};

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:expr, step $step:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Parameters {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Parameters {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(feature = "lab")]
        impl Parameters {
            /// Each parameter's name, its value, and a change that is large enough to measure.
            pub fn entries(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

parameters! {
    /// The half width of the first window round the last iteration's score.
    aspiration = 30, step 13;

    /// The network is asked only if the linear value is this near the window: a base and a rate a ply.
    network_margin = 390, step 50;
    network_margin_rate = 67, step 20;
    /// From this depth, the network corrects the policy too.
    network_policy_depth = 45, step 32;

    /// How far the static value must beat beta for the node to be cut: a base and a rate a ply.
    static_cut_base = 12, step 24;
    static_cut_rate = 78, step 16;
    /// Taken off that margin when the value has risen since our last move.
    static_cut_improving = 56, step 24;
    /// Added to it when the opponent threatens something.
    static_cut_threatened = 156, step 32;

    /// Below this depth, a node whose value is far below alpha only looks for a VCF.
    razor_depth = 76, step 48;
    razor_base = 19, step 32;
    razor_rate = 42, step 24;

    /// How many moves a node tries, in 16ths: a base and a rate a ply.
    moves_base = 61, step 16;
    moves_rate = 59, step 8;
    /// The percentage of those that it tries when its value is not improving.
    moves_worsening = 45, step 16;
    /// Moves that surprise the policy by more than this are pruned: a base and a rate a ply.
    surprise_base = 253, step 64;
    surprise_rate = 63, step 19;

    /// Reductions: by the logarithms of depth and move number, in 256ths.
    reduce_late = 73, step 19;
    /// By surprise beyond `reduce_surprise_from`, in 64ths, and that again by the depth's logarithm.
    reduce_surprise = 19, step 10;
    reduce_surprise_deep = 9, step 5;
    reduce_surprise_from = 195, step 48;
    reduce_expected_cut = 55, step 26;
    /// After a move has raised alpha.
    reduce_after_best = 5, step 26;
    /// For a four that only puts off answering a threat.
    reduce_delaying_four = 114, step 38;
    /// Taken off the reduction on the main line.
    reduce_less_on_main_line = 90, step 26;
    /// The depth taken from a node that has no move from the table.
    reduce_unknown = 38, step 26;

    /// Given back for the forced block of a four, and for a reply to a three or a VCF.
    extend_four = 93, step 16;
    extend_three = 64, step 16;
    extend_vcf = 26, step 16;

    /// From this depth, a table move that is better than all others by the margin is extended.
    singular_depth = 490, step 77;
    /// In 16ths of a point for each ply.
    singular_margin = 53, step 26;
    extend_singular = 16, step 26;

    /// The policy bonus for the move that last refuted a sibling.
    killer_bonus = 70, step 38;
    /// And for the move that last refuted the opponent's move.
    counter_bonus = 114, step 40;
    /// The most that a move's history adds to its policy, and the share of that, in 1024ths, that
    /// each ply of a search which finds it best is worth.
    history_limit = 194, step 50;
    history_rate = 33, step 12;

    /// The share of the static value's error, in 1024ths for each ply searched, that is put down to
    /// the last move, to it as an answer, and to it after the same side's move before.
    correct_move = 9, step 5;
    correct_answer = 45, step 12;
    correct_plan = 31, step 10;
    /// Larger errors count as this.
    correct_limit = 270, step 50;

    /// For each 256 nodes of the main search, the most that the prover gets, and the score from
    /// which it gets any.
    prover_share = 160, step 40;
    prover_from = 400, step 50;

    /// The share of the game's clock, in 1024ths, that a move of ordinary difficulty deserves. A move
    /// takes more than that, as it finishes the iteration that passes the mark.
    time_share = 40, step 10;
}

/// The base-two logarithm in 16ths, linear between powers of two.
fn log2(value: i32) -> i32 {
    let whole = value.max(1).ilog2();
    16 * whole as i32 + ((16 * value.max(1)) >> whole) - 16
}

impl Parameters {
    /// The share grows to its most over 400 points of score.
    pub fn prover_share(&self, score: i32) -> u64 {
        (self.prover_share.max(0) * (score - self.prover_from).clamp(0, 400) / 400) as u64
    }

    pub fn network_margin(&self, depth: Depth) -> i32 {
        self.network_margin + self.network_margin_rate * depth / PLY
    }

    pub fn static_cut_margin(&self, depth: Depth, improving: bool, threatened: bool) -> i32 {
        let margin = self.static_cut_base + self.static_cut_rate * depth / PLY
            - self.static_cut_improving * i32::from(improving)
            + self.static_cut_threatened * i32::from(threatened);
        margin.max(0)
    }

    pub fn razor_margin(&self, depth: Depth) -> i32 {
        self.razor_base + self.razor_rate * depth / PLY
    }

    pub fn move_limit(&self, depth: Depth, improving: bool) -> i32 {
        let sixteenths = self.moves_base + self.moves_rate * depth / PLY;
        (if improving { sixteenths } else { sixteenths * self.moves_worsening / 100 }) / 16
    }

    pub fn surprise_limit(&self, depth: Depth) -> i32 {
        self.surprise_base + self.surprise_rate * depth / PLY
    }

    /// The reduction for the `number`th move, before the facts of the node adjust it.
    pub fn reduction(&self, depth: Depth, number: i32, surprise: i32) -> Depth {
        let log_depth = (log2(depth) - log2(PLY)).max(0);
        let rate = self.reduce_surprise + self.reduce_surprise_deep * log_depth / 16;
        log_depth * log2(number) * self.reduce_late / (4 * 256)
            + (surprise - self.reduce_surprise_from) * rate / 64
    }
}
