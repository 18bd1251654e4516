use super::*;
use crate::eval::Network;
use crate::eval::feature::{Feature, Side, Stance};
use crate::position::{Combination, Shape};

/// Runs a command line in which `@name` is a file in `folder`.
fn try_lab(folder: &Path, line: &str) -> anyhow::Result<()> {
    let word = |word: &str| word.strip_prefix('@').map_or(word.into(), |name| folder.join(name));
    let words = ["cinque-lab"].into_iter().chain(line.split(' ')).map(word);
    execute(Command::parse_from(words))
}

fn lab(folder: &Path, line: &str) {
    try_lab(folder, line).unwrap();
}

#[test]
fn shards_and_resumed_runs_play_the_same_games_and_the_fit_learns_from_them() {
    let folder = tempfile::tempdir().unwrap();
    let lab = |line| lab(folder.path(), line);
    let games = |names: &[&str]| {
        let read = |name: &&str| games::read(&folder.path().join(name)).unwrap();
        let mut games: Vec<_> = names.iter().flat_map(read).collect();
        games.sort_by_key(|game| game.number);
        games
    };
    lab("selfplay --nodes 300 --games 9 --out @resumed");
    lab("selfplay --nodes 300 --games 24 --out @resumed");
    lab("selfplay --nodes 300 --games 24 --shard 1/2 --out @odd");
    lab("selfplay --nodes 300 --games 24 --shard 2/2 --out @even");
    assert_eq!(games(&["resumed"]).len(), 24);
    assert_eq!(games(&["resumed"]), games(&["odd", "even"]));

    lab("fit @odd @even --epochs 20 --rate 0.02 --out @weights");
    let [weights, _] = model::read(&folder.path().join("weights")).unwrap();
    let appeal = |best| {
        let shapes = [Shape::OpenOne, Shape::OpenOne, Shape::OpenOne, best];
        let index = Combination::all_shapes().position(|other| other == shapes).unwrap();
        weights[Feature::Move(Stance::Attacking, Side::Ours, index).index()]
    };
    assert!(appeal(Shape::WideOpenThree) > appeal(Shape::OpenOne) + 0.5);
}

#[test]
fn a_generation_goes_on_from_its_folder_and_refuses_another_seed() {
    let folder = tempfile::tempdir().unwrap();
    let line = "generation @ --games 12 --nodes 200 --test-games 2 --test-nodes 50 --epochs 2 \
                --backend sparse --seed";
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    let kept = || ["renju-15.games", "network.bin", "renju-15.test"].map(read);
    lab(folder.path(), &format!("{line} 1"));
    let first = kept();
    assert!(first[1] != Network::embedded().to_bytes(), "training changed nothing");

    // As a kill during the test leaves it.
    std::fs::remove_file(folder.path().join("renju-15.test")).unwrap();
    lab(folder.path(), &format!("{line} 1"));
    assert!(kept() == first);

    let refusal = try_lab(folder.path(), &format!("{line} 2")).unwrap_err();
    assert!(refusal.to_string().ends_with("began with another network or seed"));
}
