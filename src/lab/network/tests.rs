use super::*;
use crate::board::Point;
use crate::eval::feature::Stance;
use crate::eval::network::Follower;
use crate::eval::network::layout::{Part, row};
use crate::eval::{Linear, POLICY_BIT, Score};
use crate::game::Position;
use crate::kernels::Kernels;
use crate::lab::samples::{Labelled, Sample, logistic};
use crate::position::{FastPosition, MAX_PLY, Threats, Variant, with_variant};
use crate::rules::{Rule, Setup};
use crate::threats::Vcf;

/// How a game for a test is played.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    /// For 14 moves, both sides follow the linear policy loosely.
    Loosely,
    /// At random, but without ever playing a threat, so that threat points pile up.
    Crowding,
}

/// Calls `visit` at each position of a game.
fn walk<V: Variant>(
    (rule, size): (Rule, &str),
    manner: Manner,
    mut visit: impl FnMut(&FastPosition<V>, &mut Follower, Example),
) {
    let setup = Setup::from(&Position::empty(rule, size.parse().unwrap()));
    let mut position = FastPosition::<V>::new(&setup, Kernels::detect());
    let mut linear = Linear::new(Network::embedded().weights(rule), &position);
    let mut follower = Follower::new(Network::embedded(), &position);
    let (mut rng, is_contested) = (StdRng::seed_from_u64(3), manner == Manner::Loosely);
    position.make(setup.board.size().center());
    for stance in Stance::ALL.into_iter().cycle().take(if is_contested { 14 } else { MAX_PLY - 1 })
    {
        let mut moves = Vec::from_iter(position.candidates().iter());
        let policy = linear.policy(&position, stance);
        moves.sort_by_cached_key(|&point| rng.random_range(0..150) - policy(point));
        drop(policy);
        let is_quiet = |point: &Point| position.threat(*point, position.to_move()) == Threats::NONE;
        let played = match manner {
            Manner::Loosely => moves.first().copied(),
            Manner::Crowding => moves.iter().copied().filter(is_quiet).choose(&mut rng),
        };
        let Some(played) = played else { break };
        let labelled = Labelled { win_chance: 0.7, stance, moves, is_contested };
        let example = Example::new(&mut position, (&mut linear, &mut Vcf::default()), &labelled);
        visit(&position, &mut follower, example);
        position.make(played);
    }
}

/// A loosely played game of renju.
fn some_examples() -> Vec<Example> {
    let mut examples = Vec::new();
    with_variant!(Rule::Renju, V => walk::<V>((Rule::Renju, "15"), Manner::Loosely, |_, _, it| examples.push(it)));
    examples
}

/// Holds the engine's value and policy to the trainer's in a game of each rule, and returns the
/// sum of the value's corrections. All is in logits.
fn compare(manner: Manner, sizes: [&str; Rule::ALL.len()]) -> f32 {
    let (model, mut learner) = (Model::new(&Network::embedded()), Learner::new());
    let mut corrections = 0.0;
    for (rule, size) in Rule::ALL.into_iter().zip(sizes) {
        with_variant!(rule, V => walk::<V>((rule, size), manner, |position, follower, example| {
            let linear = Score::estimate((example.scene.linear * Score::PER_LOGIT as f32).round() as i32);
            let value = follower.value(position, linear).points() as f32 / Score::PER_LOGIT as f32;
            let expected = learner.value.forward(&model, &example.scene, [0, 0]);
            assert!((value - expected).abs() < 0.06, "{rule}: {value} for {expected}");
            corrections += (value - example.scene.linear).abs();

            learner.policy.forward(&model, &example, &learner.value.hidden);
            for (candidate, expected) in example.candidates.iter().zip(&learner.policy.logits) {
                let (moves, mut bits) = ((&[candidate.point][..], example.stance), 0);
                position.kernels().run_vectors(|v| follower.policy(v, position, moves, |_, it| bits = it));
                let logit = candidate.linear + bits as f32 / POLICY_BIT as f32 * std::f32::consts::LN_2;
                assert!((logit - expected).abs() < 0.1, "{rule}: {logit} for {expected}");
            }
        }));
    }
    corrections
}

#[test]
fn the_engines_integers_agree_with_the_trainers_floats() {
    let corrections = compare(Manner::Loosely, ["20", "15", "15", "22x9", "7"]);
    assert!(corrections > 10.0, "a network that changes nothing proves nothing");
}

#[test]
fn they_agree_on_crowded_boards_too_where_the_sums_are_greatest() {
    assert!(compare(Manner::Crowding, ["12", "22", "14", "16", "12"]) > 100.0);
}

#[test]
fn the_trainers_rows_are_those_that_it_stores_however_far_it_steps() {
    let examples = some_examples();
    let (ties, start) = (Ties::new(&examples), Model::new(&Network::embedded()));
    let (mut optimiser, mut learners) =
        (optimiser::Optimiser::new(&start, &ties), [Learner::new()]);
    learners[0].learn(&start, &examples, 0);
    optimiser.step(&mut learners, Stride { rate: 100.0, decay: 0.0 });
    let stored = Model::new(&optimiser.model.quantise(&Network::embedded()));
    let [start, trained, stored] =
        [&start, &optimiser.model, &stored].map(|it| lanes::flat(it.rows.as_flattened()));
    assert!(trained != start && trained == stored);
}

#[test]
fn an_area_far_below_its_clip_is_drawn_back_before_it_can_wrap() {
    let slope_at = |sum: f32| {
        let (mut model, mut slopes, mut areas) =
            (Model::zero(), Model::zero(), areas::Areas::default());
        model.part_mut(Part::AreaBias)[0].0[0] = sum;
        areas.lay_out("5".parse().unwrap(), [0, 0]);
        areas.forward(&model);
        areas.backward([lanes::ZERO; 2], &mut slopes);
        slopes.part(Part::AreaBias)[0].0[0]
    };
    assert_eq!(slope_at(-15.0), 0.0);
    assert!(slope_at(-30.0) < slope_at(-17.0) && slope_at(-17.0) < 0.0);
}

#[test]
fn the_slopes_predict_how_the_loss_changes() {
    let examples = some_examples();
    let model = Model::new(&Network::embedded());
    let mut learner = Learner::new();
    let emphases = Vec::from_iter(examples.iter().map(|example| {
        learner.learn(&model, std::slice::from_ref(example), 0);
        let chance = logistic(learner.value.forward(&model, &example.scene, [0, 0]));
        f64::from(learner::emphasis(chance - example.win_chance))
    }));
    assert!(examples.iter().any(|example| !example.rivals.is_empty()));
    let slopes = Vec::from_iter(learner.slopes.lanes());
    let loss_at = |distance: f32| {
        let moved =
            model.lanes().zip(&slopes).map(|(w, &s)| lanes::add(w, lanes::scaled(s, distance)));
        let (moved, mut learner) = (Model::from_lanes(moved.collect()), Learner::new());
        let loss = |(example, emphasis): (&Example, &f64)| {
            let losses = learner.measure(&moved, std::slice::from_ref(example));
            let ((value, policy), rivals) = (losses.means(), losses.of_rivals().unwrap_or(0.0));
            emphasis * value
                + f64::from(learner::POLICY_WEIGHT) * policy
                + f64::from(learner::RIVALS_WEIGHT) * rivals
        };
        examples.iter().zip(&emphases).map(loss).sum::<f64>()
    };
    let squared: f32 = slopes.iter().map(|&slope| lanes::dot(slope, slope)).sum();
    let distance = 0.02 / squared;
    let change = loss_at(distance) - loss_at(-distance);
    assert!((change / 0.04 - 1.0).abs() < 0.1, "{change}");
}

#[test]
fn what_the_value_has_learnt_fades_and_what_the_policy_has_stays() {
    let examples = some_examples();
    let (ties, start) = (Ties::new(&examples), Model::new(&Network::embedded()));
    let (mut optimiser, mut learners) =
        (optimiser::Optimiser::new(&start, &ties), [Learner::new()]);
    learners[0].learn(&start, &examples, 0);
    // The second step has no slopes to take.
    let [learnt, left] = [0.1, 1000.0].map(|rate| {
        optimiser.step(&mut learners, Stride { rate, decay: 0.0 });
        optimiser.catch_up();
        [row::AREA, row::MOVE].map(|lane| {
            let rows = optimiser.model.rows.iter().zip(&start.rows);
            let changes =
                rows.map(|(new, old)| lanes::add(new[lane], lanes::scaled(old[lane], -1.0)));
            changes.map(|change| lanes::dot(change, change)).sum::<f32>()
        })
    });
    assert!(left[0] < 0.9 * learnt[0], "{left:?} of {learnt:?}");
    assert!(left[1] > 0.0 && left[1] == learnt[1], "{left:?} of {learnt:?}");
}

#[test]
#[ignore = "needs PyTorch: tests/external/torch/run"]
fn pytorch_takes_the_same_steps_as_the_sparse_trainer() {
    let mut examples = Vec::new();
    for (rule, size) in Rule::ALL.into_iter().zip(["20", "15", "15", "22x9", "7"]) {
        with_variant!(rule, V => walk::<V>((rule, size), Manner::Loosely, |_, _, example| examples.push(example)));
    }
    let (ties, start) = (Ties::new(&examples), Model::new(&Network::embedded()));
    let trainers: [&mut dyn Trainer; 2] =
        [&mut Sparse::new(&start, &ties), &mut Torch::new(&start, &ties).unwrap()];
    let [sparse, torch] = trainers.map(|trainer| {
        let strides = [Stride { rate: 0.004, decay: 0.1 }];
        let before = trainer.learn(&examples, &strides).unwrap().1;
        let after = measure(&trainer.learn(&examples, &strides).unwrap().0, &examples);
        [before, after].map(|it| [it.means().0, it.means().1, it.of_rivals().unwrap()])
    });
    for loss in 0..3 {
        let gain = |[before, after]: [[f64; 3]; 2]| before[loss] - after[loss];
        assert!(gain(sparse) > 0.002, "the step gains too little: {sparse:?}");
        assert!((torch[0][loss] / sparse[0][loss] - 1.0).abs() < 0.001, "{torch:?} for {sparse:?}");
        assert!((gain(torch) / gain(sparse) - 1.0).abs() < 0.05, "{torch:?} for {sparse:?}");
    }
}
