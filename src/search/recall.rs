//! A position's value, threats and policy: from the table if it has them, and into it otherwise.

use super::searcher::Searcher;
use super::table::Memo;
use crate::eval::feature::Stance;
use crate::eval::{Picker, Score};
use crate::hash::hash;
use crate::position::Variant;
use crate::threats::{Pressure, Replies, Win, replies};

impl<V: Variant> Searcher<'_, V> {
    #[inline(always)]
    pub fn memo(&mut self) -> Memo {
        self.table.memo(self.position.key()).unwrap_or_else(|| {
            let memo = Memo::new(self.evaluator.linear_value(&self.position));
            self.table.store_memo(self.position.key(), memo);
            memo
        })
    }

    /// The static value, with its `correction`. The network is not asked if the linear value is more
    /// than `margin` outside the window.
    #[inline(always)]
    pub fn value(
        &mut self,
        memo: &mut Memo,
        (alpha, beta): (Score, Score),
        margin: i32,
        correction: i32,
    ) -> Score {
        let rough = memo.linear + correction;
        let value = match memo.full {
            _ if rough + margin <= alpha || rough - margin >= beta => memo.linear,
            Some(full) => full,
            None => {
                let full = self.evaluator.corrected_value(&self.position, memo.linear);
                memo.full = Some(full);
                self.table.store_memo(self.position.key(), *memo);
                full
            }
        };
        Score::estimate(value.points() + correction)
    }

    /// A VCF for the side to move, which must not be at the root.
    #[inline(always)]
    pub fn quick_win(&mut self, memo: &mut Memo) -> Option<Win> {
        // If there was none before the opponent's move, that move can give us one only by a foul.
        let was_calm = self.levels[self.position.ply() - 1].is_calm;
        if memo.has_no_vcf || was_calm && !V::restricts(!self.position.to_move()) {
            return None;
        }
        let win = self.vcf.quick(&mut self.position);
        memo.has_no_vcf = win.is_none();
        self.table.store_memo(self.position.key(), *memo);
        win
    }

    #[inline(always)]
    pub fn replies(&mut self, mut memo: Memo) -> Replies {
        self.table.prefetch_refinement(self.policy_key());
        let replies = match memo.is_calm {
            true => Replies::unforced(&self.position),
            false => replies(&mut self.position, self.vcf),
        };
        memo.is_calm = replies.pressure == Pressure::None;
        self.table.store_memo(self.position.key(), memo);
        self.levels[self.position.ply()].is_calm = memo.is_calm;
        replies
    }

    /// Adds the network's corrections to a `picker` that holds the position's replies.
    #[inline(always)]
    pub fn refine(&mut self, picker: &mut Picker, stance: Stance) {
        let key = self.policy_key();
        if let Some(refinement) = self.table.refinement(key) {
            picker.refine_again(&refinement);
        } else if let Some(refinement) = self.evaluator.refine(picker, &self.position, stance) {
            self.table.store_refinement(key, refinement);
        }
    }

    /// The policy looks at the last two moves too.
    #[inline(always)]
    fn policy_key(&self) -> u64 {
        self.position.key() ^ hash(&self.position.recent_moves())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::board::Point;
    use crate::eval::{Evaluator, Network};
    use crate::kernels::Kernels;
    use crate::position::tests::random_setup;
    use crate::position::{Threats, with_variant};
    use crate::rules::{Rule, Setup};
    use crate::search::team::Team;
    use crate::search::{Corrections, Limits, Parameters, Search, Style, Table};
    use crate::threats::{Vcf, instant_win};

    fn order(mut picker: Picker) -> Vec<(Point, i32)> {
        picker.finish(&[0; _], [None; 2]);
        Vec::from_iter(std::iter::from_fn(|| picker.next()))
    }

    /// Wanders near `setup`, and holds each answer to one that is worked out afresh. Returns how
    /// many positions were in the table, and how many had a VCF.
    fn wander<V: Variant>(setup: &Setup, rng: &mut StdRng) -> [usize; 2] {
        let (network, kernels) = (Network::embedded(), Kernels::detect());
        let style = Style { network: network.clone(), parameters: Parameters::default() };
        let (table, corrections, limits) = (&Table::new(4096), &Corrections::new(), &Limits::new());
        let search = Search { setup, limits, style, table, corrections, helpers: None, kernels };
        let (team, [mut vcf, mut plain_vcf]) = (Team::new(false), [(); 2].map(|()| Vcf::default()));
        let mut it = Searcher::<V>::new(&search, &team, &mut vcf, None);
        let mut plain = Evaluator::new(&network, &it.position);
        let (points, [mut known, mut wins]) =
            (it.position.candidates().iter().sample(rng, 4), [0; 2]);
        for _ in 0..100 {
            let (ply, us) = (it.position.ply(), it.position.to_move());
            let is_open = instant_win(&mut it.position).is_none()
                && !it.position.threats(!us).any_of(Threats::FIVE);
            if is_open {
                known += usize::from(table.memo(it.position.key()).is_some());
                let (mut memo, linear) = (it.memo(), plain.linear_value(&it.position));
                assert_eq!(it.value(&mut memo, (linear, linear + 1), 0, 0), linear);
                let whole = (-Score::INFINITY, Score::INFINITY);
                assert_eq!(it.value(&mut memo, whole, 0, 0), plain.value(&it.position));
                if ply > 0 {
                    let win = plain_vcf.quick(&mut it.position);
                    assert_eq!(it.quick_win(&mut memo), win);
                    wins += usize::from(win.is_some());
                }
                let (found, expected) =
                    (it.replies(memo), replies(&mut it.position, &mut plain_vcf));
                assert!(found.pressure == expected.pressure && found.points == expected.points);

                let stance = Stance::new(&it.position, found.pressure);
                let [mut recalled, mut asked] = [(); 2].map(|()| Picker::new(kernels));
                for picker in [&mut recalled, &mut asked] {
                    plain.rank(picker, &it.position, (&found.points, stance), |_| 0);
                }
                it.refine(&mut recalled, stance);
                plain.refine(&mut asked, &it.position, stance);
                assert_eq!(order(recalled), order(asked));
            }
            let point = *points.choose(rng).unwrap();
            if is_open && it.position.empty_points().contains(point) {
                it.position.make(point);
            } else if ply > 0 {
                it.position.undo();
            }
        }
        [known, wins]
    }

    #[test]
    fn a_position_met_again_is_judged_as_it_is_afresh() {
        let (mut rng, mut counts) = (StdRng::seed_from_u64(6), [0; 2]);
        for rule in Rule::ALL.repeat(20) {
            let setup = random_setup(rule, &mut rng);
            let [known, wins] = with_variant!(rule, V => wander::<V>(&setup, &mut rng));
            counts = [counts[0] + known, counts[1] + wins];
        }
        assert!(counts[0] > 1000 && counts[1] > 20, "{counts:?}");
    }
}
