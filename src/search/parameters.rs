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
    aspiration = 31, step 13;
    /// The 64ths by which it grows each time that the score falls outside.
    aspiration_growth = 45, step 16;
    /// The depth that the root gives up each time that the score falls above.
    reduce_failing_high = 43, step 20;

    /// How much shallower than a node its table entry may be and still settle it.
    table_slack = 39, step 22;

    /// The network is asked only if the linear value is this near the window: a base and a rate a ply.
    network_margin = 403, step 50;
    network_margin_rate = 78, step 20;
    /// From this depth, the network corrects the policy too.
    network_policy_depth = 4, step 32;

    /// How far the static value must beat beta for the node to be cut: a base and a rate a ply.
    static_cut_base = 8, step 24;
    static_cut_rate = 38, step 16;
    /// Taken off that margin when the value has risen since our last move.
    static_cut_improving = 51, step 24;
    /// Added to it when the opponent threatens something.
    static_cut_threatened = 158, step 32;
    /// And so many 64ths of how far the value's correction is larger than a usual one.
    static_cut_doubt = 86, step 20;
    /// Taken off it for each 128 points by which beta is above zero.
    static_cut_lead = 8, step 10;

    /// Below this depth, a node whose value is far below alpha only looks for a VCF.
    razor_depth = 85, step 48;
    razor_base = 3, step 32;
    razor_rate = 49, step 24;

    /// Below this depth, a node whose value is far below alpha tries no second move but a threat.
    futility_depth = 262, step 64;
    futility_base = 34, step 24;
    futility_rate = 47, step 14;
    /// Added to that margin when the value is improving.
    futility_improving = 26, step 24;

    /// How many moves a node tries, in 16ths: a base and a rate a ply.
    moves_base = 57, step 16;
    moves_rate = 70, step 8;
    /// More on the main line, and fewer at an expected cut and in answer to a threat.
    moves_more_on_main_line = 15, step 24;
    moves_fewer_at_cut = 15, step 16;
    moves_fewer_in_defence = 19, step 20;
    /// The percentage of those that it tries when its value is not improving.
    moves_worsening = 49, step 16;
    /// Moves that surprise the policy by more than this are pruned: a base and a rate a ply.
    surprise_base = 304, step 64;
    surprise_rate = 90, step 19;
    surprise_less_at_cut = 38, step 56;

    /// Reductions: by the logarithms of depth and move number, in 256ths.
    reduce_late = 66, step 19;
    /// By surprise beyond `reduce_surprise_from`, in 64ths, and that again by the depth's logarithm.
    reduce_surprise = 27, step 10;
    reduce_surprise_deep = 12, step 5;
    reduce_surprise_from = 298, step 48;
    reduce_expected_cut = 56, step 26;
    /// After a move has raised alpha.
    reduce_after_best = 22, step 26;
    /// For a four that only puts off answering a threat.
    reduce_delaying_four = 132, step 38;
    /// For any other answer to a threat.
    reduce_defence = 32, step 26;
    /// Taken off the reduction on the main line.
    reduce_less_on_main_line = 150, step 26;
    /// And for a three that the player is free to make.
    reduce_less_three = 21, step 32;
    /// The depth taken from a node that has no move from the table.
    reduce_unknown = 74, step 26;

    /// Given back for the forced block of a four, and for a reply to a three or a VCF.
    extend_four = 81, step 16;
    extend_three = 57, step 16;
    extend_vcf = 30, step 16;
    /// For the table's move, when nothing is threatened.
    extend_first = 3, step 8;
    /// For a reduced move that is searched again, by each 48 points that it beat alpha by more than usual.
    extend_promising = 14, step 20;

    /// A score above beta is drawn towards it by this share, over the node's depth plus two plies.
    temper = 64, step 24;

    /// From this depth, a table move that is better than all others by the margin is extended.
    singular_depth = 590, step 77;
    /// In 16ths of a point for each ply.
    singular_margin = 50, step 26;
    extend_singular = 22, step 26;

    /// The policy bonus for the move that last refuted a sibling.
    killer_bonus = 77, step 38;
    /// And for the move that last refuted the opponent's move.
    counter_bonus = 118, step 40;
    /// The most that a move's history adds to its policy, and the share of that, in 1024ths, that
    /// each ply of a search which finds it best is worth.
    history_limit = 211, step 50;
    history_rate = 44, step 12;

    /// The share of the static value's error, in 1024ths for each ply searched, that is put down to
    /// the last move, to it as an answer, to it after the same side's move before, and to all three.
    correct_move = 13, step 5;
    correct_answer = 32, step 12;
    correct_plan = 27, step 10;
    correct_sequence = 47, step 18;
    /// The 16ths of each correction that are kept for the next search.
    correct_kept = 14, step 2;
    /// Larger errors count as this.
    correct_limit = 285, step 50;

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
/// By how many points a reduced move that beats alpha ordinarily does.
const USUAL_EXCESS: i32 = 32;
/// A larger lead changes no margin further.
const MOST_LEAD: i32 = 400;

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

    /// The `lead` is beta, in points.
    pub fn static_cut_margin(
        &self,
        depth: Depth,
        improving: bool,
        threatened: bool,
        correction: i32,
        lead: i32,
    ) -> i32 {
        let margin = self.static_cut_base + self.static_cut_rate * depth / PLY
            - self.static_cut_improving * i32::from(improving)
            + self.static_cut_threatened * i32::from(threatened)
            - self.static_cut_lead * lead.clamp(-MOST_LEAD, MOST_LEAD) / 128;
        (margin.max(0) + self.static_cut_doubt * (correction.abs() - USUAL_CORRECTION) / 64).max(0)
    }

    pub fn razor_margin(&self, depth: Depth) -> i32 {
        self.razor_base + self.razor_rate * depth / PLY
    }

    pub fn futility_margin(&self, depth: Depth, improving: bool) -> i32 {
        self.futility_base
            + self.futility_rate * depth / PLY
            + self.futility_improving * i32::from(improving)
    }

    pub fn correction_rates(&self) -> [i32; 4] {
        [self.correct_move, self.correct_answer, self.correct_plan, self.correct_sequence]
    }

    /// `extra` is in 16ths of a move.
    pub fn move_limit(&self, depth: Depth, improving: bool, extra: i32) -> i32 {
        let sixteenths = self.moves_base + self.moves_rate * depth / PLY + extra;
        let share = if improving { 100 } else { self.moves_worsening };
        (sixteenths * share / 1600).max(1)
    }

    pub fn surprise_limit(&self, depth: Depth, expects_cut: bool) -> i32 {
        self.surprise_base + self.surprise_rate * depth / PLY
            - self.surprise_less_at_cut * i32::from(expects_cut)
    }

    /// For the second search of a reduced move that came out `excess` points above alpha.
    pub fn second_extension(&self, excess: i32) -> Depth {
        self.extend_promising * (excess.min(3 * USUAL_EXCESS) - USUAL_EXCESS) / 48
    }

    /// The reduction for the `number`th move, before the facts of the node adjust it.
    pub fn reduction(&self, depth: Depth, number: i32, surprise: i32) -> Depth {
        let log_depth = (log2(depth) - log2(PLY)).max(0);
        let rate = self.reduce_surprise + self.reduce_surprise_deep * log_depth / 16;
        log_depth * log2(number) * self.reduce_late / (4 * 256)
            + (surprise - self.reduce_surprise_from) * rate / 64
    }
}
