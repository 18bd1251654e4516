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
    aspiration = 33, step 13;

    /// The network is asked only if the linear value is this near the window: a base and a rate a ply.
    network_margin = 404, step 50;
    network_margin_rate = 74, step 20;
    /// From this depth, the network corrects the policy too.
    network_policy_depth = 59, step 32;

    /// How far the static value must beat beta for the node to be cut: a base and a rate a ply.
    static_cut_base = 7, step 24;
    static_cut_rate = 59, step 16;
    /// Taken off that margin when the value has risen since our last move.
    static_cut_improving = 58, step 24;
    /// Added to it when the opponent threatens something.
    static_cut_threatened = 156, step 32;
    /// And so many 64ths of how far the value's correction is larger than a usual one.
    static_cut_doubt = 70, step 20;

    /// Below this depth, a node whose value is far below alpha only looks for a VCF.
    razor_depth = 77, step 48;
    razor_base = 2, step 32;
    razor_rate = 41, step 24;

    /// Below this depth, a node whose value is far below alpha tries no second move but a threat.
    futility_depth = 232, step 64;
    futility_base = 20, step 24;
    futility_rate = 52, step 14;

    /// How many moves a node tries, in 16ths: a base and a rate a ply.
    moves_base = 56, step 16;
    moves_rate = 64, step 8;
    /// The percentage of those that it tries when its value is not improving.
    moves_worsening = 55, step 16;
    /// Moves that surprise the policy by more than this are pruned: a base and a rate a ply.
    surprise_base = 282, step 64;
    surprise_rate = 64, step 19;

    /// Reductions: by the logarithms of depth and move number, in 256ths.
    reduce_late = 73, step 19;
    /// By surprise beyond `reduce_surprise_from`, in 64ths, and that again by the depth's logarithm.
    reduce_surprise = 28, step 10;
    reduce_surprise_deep = 11, step 5;
    reduce_surprise_from = 245, step 48;
    reduce_expected_cut = 63, step 26;
    /// After a move has raised alpha.
    reduce_after_best = 2, step 26;
    /// For a four that only puts off answering a threat.
    reduce_delaying_four = 113, step 38;
    /// For any other answer to a threat.
    reduce_defence = 36, step 26;
    /// Taken off the reduction on the main line.
    reduce_less_on_main_line = 104, step 26;
    /// The depth taken from a node that has no move from the table.
    reduce_unknown = 44, step 26;

    /// Given back for the forced block of a four, and for a reply to a three or a VCF.
    extend_four = 90, step 16;
    extend_three = 58, step 16;
    extend_vcf = 31, step 16;

    /// A score above beta is drawn towards it by this share, over the node's depth plus two plies.
    temper = 45, step 24;

    /// From this depth, a table move that is better than all others by the margin is extended.
    singular_depth = 506, step 77;
    /// In 16ths of a point for each ply.
    singular_margin = 48, step 26;
    extend_singular = 18, step 26;

    /// The policy bonus for the move that last refuted a sibling.
    killer_bonus = 75, step 38;
    /// And for the move that last refuted the opponent's move.
    counter_bonus = 99, step 40;
    /// The most that a move's history adds to its policy, and the share of that, in 1024ths, that
    /// each ply of a search which finds it best is worth.
    history_limit = 232, step 50;
    history_rate = 43, step 12;

    /// The share of the static value's error, in 1024ths for each ply searched, that is put down to
    /// the last move, to it as an answer, to it after the same side's move before, and to all three.
    correct_move = 9, step 5;
    correct_answer = 40, step 12;
    correct_plan = 27, step 10;
    correct_sequence = 38, step 18;
    /// The 16ths of each correction that are kept for the next search.
    correct_kept = 12, step 2;
    /// Larger errors count as this.
    correct_limit = 249, step 50;

    /// For each 256 nodes of the main search, the most that the prover gets, and the score from
    /// which it gets any.
    prover_share = 160, step 40;
    prover_from = 400, step 50;

    /// The share of the game's clock, in 1024ths, that a move of ordinary difficulty deserves. A move
    /// takes more than that, as it finishes the iteration that passes the mark.
    time_share = 32, step 10;
}

/// The size of an ordinary correction to the static value, in points.
const USUAL_CORRECTION: i32 = 30;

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

    pub fn static_cut_margin(
        &self,
        depth: Depth,
        improving: bool,
        threatened: bool,
        correction: i32,
    ) -> i32 {
        let margin = self.static_cut_base + self.static_cut_rate * depth / PLY
            - self.static_cut_improving * i32::from(improving)
            + self.static_cut_threatened * i32::from(threatened);
        (margin.max(0) + self.static_cut_doubt * (correction.abs() - USUAL_CORRECTION) / 64).max(0)
    }

    pub fn razor_margin(&self, depth: Depth) -> i32 {
        self.razor_base + self.razor_rate * depth / PLY
    }

    pub fn futility_margin(&self, depth: Depth) -> i32 {
        self.futility_base + self.futility_rate * depth / PLY
    }

    pub fn correction_rates(&self) -> [i32; 4] {
        [self.correct_move, self.correct_answer, self.correct_plan, self.correct_sequence]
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
