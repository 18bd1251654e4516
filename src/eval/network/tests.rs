use rand::prelude::*;

use super::layout::Part;
use super::*;
use crate::board::Point;
use crate::eval::Score;
use crate::eval::feature::{Side, Stance};
use crate::game::Position;
use crate::kernels::Kernels;
use crate::position::{FastPosition, Shape, Variant, with_variant};
use crate::rules::{Rule, Setup};

/// The value, and the corrections for the moves near stones, asked for so many at a time.
fn judge<V: Variant>(
    follower: &mut Follower,
    position: &FastPosition<V>,
    at_a_time: usize,
) -> (Score, Vec<i32>) {
    let (value, mut policy) = (follower.value(position, Score::estimate(37)), Vec::new());
    for moves in Vec::from_iter(position.candidates().iter()).chunks(at_a_time) {
        let keep = |_, correction| policy.push(correction);
        let moves = (moves, Stance::Pressed);
        position.kernels().run_vectors(|v| follower.policy(v, position, moves, keep));
    }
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
                let expected = judge(&mut Follower::new(Arc::clone(network), &plain), &plain, 1);
                let judged = judge(&mut follower, &position, rng.random_range(1..30));
                assert_eq!(judged, expected, "{rule} {moves:?}");
            }
        }
    }
}

#[test]
fn following_with_any_kernels_equals_starting_afresh_with_portable_ones() {
    let mut rng = StdRng::seed_from_u64(8);
    // Random weights overflow wherever that is possible.
    let wild = Arc::new(Network::new(std::iter::repeat_with(|| rng.random()), |_| &[]));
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
    assert_eq!(refusal(|bytes| bytes[TITLE.len()] = b'5'), Some(NetworkError::Version));
    assert_eq!(refusal(|bytes| bytes.truncate(1000)), Some(NetworkError::Length(EMBEDDED.1.len())));
    assert_eq!(refusal(|bytes| bytes.push(0)), Some(NetworkError::Length(EMBEDDED.1.len())));
    assert_eq!(refusal(|bytes| bytes[40] = 1), Some(NetworkError::Checksum));
    assert_eq!(refusal(|bytes| bytes[1_000_000] ^= 4), Some(NetworkError::Checksum));
}

#[test]
fn networks_of_versions_2_and_3_keep_their_weights_and_have_zeros_for_the_rest() {
    // The lanes in each one's head, and its length. The linear weights ended 56 bytes before it did.
    for (version, head, length) in [(b'2', 1099, 3_962_752), (b'3', 1103, 3_962_880)] {
        let mut body = vec![0; length];
        StdRng::seed_from_u64(2).fill_bytes(&mut body);
        let file = [header(version, &body), body.clone()].concat();

        let network = Network::from_bytes(&file).unwrap();
        let (kept, added) = network.lanes().split_at(ROWS * row::LANES + head + 3);
        // A blank lane now follows each part of odd length.
        let mut kept = kept.to_vec();
        for part in [Part::ThreatMatrix, Part::Gates(Side::Ours, Shape::Dead), Part::HiddenMatrix] {
            assert_eq!(kept.remove(ROWS * row::LANES + part.lane() - 1), Lane::default());
        }
        let linear =
            [Rule::Freestyle, Rule::Standard, Rule::Caro, Rule::Renju].map(|it| network.linear(it));
        assert!(
            [bytemuck::cast_slice(&kept), &linear.concat()[..]].concat() == body[..length - 56]
        );
        assert!(added.iter().all(|&lane| lane == Lane::default()));
        assert_eq!(network.old_checksum, Some(crc32fast::hash(&body)));
        assert_eq!(
            Network::from_bytes(&file[..1000]).err(),
            Some(NetworkError::Length(file.len()))
        );
    }
}

#[test]
fn a_network_of_version_1_loads() {
    let file = include_bytes!("../../../tests/release/lab/network.bin");
    assert!(Network::from_bytes(file).is_ok());
    assert_eq!(Network::from_bytes(&file[..1000]).err(), Some(NetworkError::Length(file.len())));
}
