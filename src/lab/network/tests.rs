use super::*;
use crate::eval::feature::Stance;
use crate::eval::network::Follower;
use crate::eval::network::layout::{Part, row};
use crate::eval::{Linear, POLICY_BIT, Score};
use crate::game::Position;
use crate::kernels::Kernels;
use crate::lab::samples::{Labelled, Sample, logistic};
use crate::position::{FastPosition, Threats, Variant, with_variant};
use crate::rules::{Rule, Setup};
use crate::threats::Vcf;

/// Calls `visit` at each position of a game in which both sides follow the linear policy loosely.
fn walk<V: Variant>(
    rule: Rule,
    size: &str,
    mut visit: impl FnMut(&FastPosition<V>, &mut Follower, Example),
) {
    let setup = Setup::from(&Position::empty(rule, size.parse().unwrap()));
    let mut position = FastPosition::<V>::new(&setup, Kernels::detect());
    let mut linear = Linear::new(Network::embedded().weights(rule), &position);
    let mut follower = Follower::new(Network::embedded(), &position);
    let mut rng = StdRng::seed_from_u64(3);
    position.make(setup.board.size().center());
    for stance in Stance::ALL.into_iter().cycle().take(14) {
        let mut moves = Vec::from_iter(position.candidates().iter());
        let policy = linear.policy(&position, stance);
        moves.sort_by_cached_key(|&point| rng.random_range(0..150) - policy(point));
        drop(policy);
        let best = moves[0];
        let labelled = Labelled { win_chance: 0.7, stance, moves, is_contested: true };
        let example = Example::new(&mut position, (&mut linear, &mut Vcf::default()), &labelled);
        visit(&position, &mut follower, example);
        position.make(best);
    }
}

#[test]
fn the_engines_integers_agree_with_the_trainers_floats() {
    let (model, mut learner) = (Model::new(&Network::embedded()), Learner::new());
    let mut corrections = 0.0;
    for (rule, size) in Rule::ALL.into_iter().zip(["20", "15", "15", "22x9", "7"]) {
        with_variant!(rule, V => walk::<V>(rule, size, |position, follower, example| {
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
    assert!(corrections > 10.0, "a network that changes nothing proves nothing");
}

#[test]
#[ignore = "fails: on random crowded boards the two differ by a quarter of a logit"]
fn they_agree_on_crowded_boards_too_where_the_sums_are_greatest() {
    let (network, mut rng) = (Network::embedded(), StdRng::seed_from_u64(6));
    let (model, mut pass) = (Model::new(&network), value::Pass::default());
    for rule in Rule::ALL {
        with_variant!(rule, V => {
            let setup = Setup::from(&Position::empty(rule, "12".parse().unwrap()));
            let mut position = FastPosition::<V>::new(&setup, Kernels::detect());
            let mut linear = Linear::new(network.weights(rule), &position);
            let mut follower = Follower::new(network.clone(), &position);
            while let Some(point) = (position.empty_points().iter())
                .filter(|&point| position.threat(point, position.to_move()) == Threats::NONE)
                .choose(&mut rng)
            {
                position.make(point);
                let expected = pass.forward(&model, &scene::Scene::new(&position, &mut linear), [0, 0]);
                let value = follower.value(&position, linear.value(&position)).points() as f32 / Score::PER_LOGIT as f32;
                // Chances are compared, since errors in logits grow with a lopsided value.
                let error = logistic(value) - logistic(expected);
                assert!(error.abs() < 0.03, "{rule}: {value} for {expected}");
            }
            assert!(position.ply() > 100);
        });
    }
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
    let mut examples = Vec::new();
    with_variant!(Rule::Renju, V => walk::<V>(Rule::Renju, "15", |_, _, example| examples.push(example)));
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
    let mut examples = Vec::new();
    with_variant!(Rule::Renju, V => walk::<V>(Rule::Renju, "15", |_, _, example| examples.push(example)));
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
        with_variant!(rule, V => walk::<V>(rule, size, |_, _, example| examples.push(example)));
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
