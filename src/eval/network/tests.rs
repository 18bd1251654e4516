use rand::prelude::*;

use super::*;
use crate::board::Point;
use crate::eval::feature::Stance;
use crate::eval::{Score, Weights};
use crate::game::Position;
use crate::kernels::Kernels;
use crate::position::{FastPosition, Variant, with_variant};
use crate::rules::{Rule, Setup};

/// The value, and the corrections for the moves near stones.
fn judge<V: Variant>(follower: &mut Follower, position: &FastPosition<V>) -> (Score, Vec<i32>) {
    let value = follower.value(position, Score::estimate(37));
    let policy = position.kernels().run_vectors(|v| {
        position.candidates().iter().map(follower.policy(v, position, Stance::Pressed)).collect()
    });
    (value, policy)
}

fn wander<V: Variant>(rule: Rule, size: &str, network: &Arc<Network>, rng: &mut StdRng) {
    let start = Setup::from(&Position::empty(rule, size.parse().unwrap()));
    for kernels in Kernels::available() {
        let mut position = FastPosition::<V>::new(&start, kernels);
        let mut follower = Follower::new(Arc::clone(network), &position);
        let mut moves: Vec<Point> = Vec::new();
        for _ in 0..60 {
            if rng.random_bool(0.3) && moves.pop().is_some() {
                position.undo();
            } else if let Some(point) = position.empty_points().iter().choose(rng) {
                position.make(point);
                moves.push(point);
            }
            // Skipping some makes the follower catch up over several moves, forwards and back.
            if rng.random_bool(0.3) {
                let mut setup = start.clone();
                for &point in &moves {
                    setup.board.set(point, crate::board::Content::Stone(setup.to_move));
                    setup.to_move = !setup.to_move;
                }
                let plain = FastPosition::<V>::new(&setup, Kernels::PORTABLE);
                let expected = judge(&mut Follower::new(Arc::clone(network), &plain), &plain);
                assert_eq!(judge(&mut follower, &position), expected, "{} {moves:?}", rule);
            }
        }
    }
}

#[test]
fn following_with_any_kernels_equals_starting_afresh_with_portable_ones() {
    let mut rng = StdRng::seed_from_u64(8);
    // Random weights overflow wherever that is possible.
    let wild = Arc::new(Network::new(std::iter::repeat_with(|| rng.random()).take(LANES)));
    for network in [Network::embedded(), wild] {
        for (rule, size) in Rule::ALL.into_iter().zip(["22", "5", "15", "20x7", "9"]) {
            with_variant!(rule, V => wander::<V>(rule, size, &network, &mut rng));
        }
    }
}

#[test]
fn the_built_in_network_is_a_valid_file_that_is_written_back_the_same() {
    assert!(Network::from_bytes(&EMBEDDED.1).unwrap().to_bytes() == EMBEDDED.1);
}

#[test]
fn damage_is_refused_with_its_reason() {
    let refusal = |damage: fn(&mut Vec<u8>)| {
        let mut bytes = EMBEDDED.1.to_vec();
        damage(&mut bytes);
        Network::from_bytes(&bytes).err()
    };
    assert_eq!(refusal(Vec::clear), Some(NetworkError::Foreign));
    assert_eq!(refusal(|bytes| bytes[0] = b'C'), Some(NetworkError::Foreign));
    assert_eq!(refusal(|bytes| bytes[TITLE.len()] = b'2'), Some(NetworkError::Version));
    assert_eq!(refusal(|bytes| bytes.truncate(1000)), Some(NetworkError::Length));
    assert_eq!(refusal(|bytes| bytes.push(0)), Some(NetworkError::Length));
    assert_eq!(refusal(|bytes| bytes[40] = 1), Some(NetworkError::Checksum));
    assert_eq!(refusal(|bytes| bytes[1_000_000] ^= 4), Some(NetworkError::Checksum));
}

/// A network of version 1 corrects just these weights, so stored networks need them unchanged.
#[test]
fn the_linear_weights_are_those_that_networks_of_this_version_correct() {
    let checksums = Rule::ALL.map(|rule| crc32fast::hash(Weights::embedded_bytes(rule)));
    assert_eq!(checksums, [0x929bc5d0, 0x2bab9aa6, 0x796f3fc6, 0x5d6e4a23, 0x5d6e4a23]);
}
