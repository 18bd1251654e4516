use super::*;
use crate::eval::Network;
use crate::eval::feature::{Feature, Side, Stance};
use crate::position::{Combination, Shape};
use crate::rules::Rule;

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
fn a_duel_records_both_games_of_each_pair_and_adds_to_no_earlier_ones() {
    let folder = tempfile::tempdir().unwrap();
    let (line, path) = ("duel --nodes 200 --games 6 --record @pairs", folder.path().join("pairs"));
    lab(folder.path(), line);
    let mut games = games::read_for_training(&path).unwrap();
    games.sort_by_key(|game| game.number);
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.number)), [0, 0, 1, 1, 2, 2]);
    for game in &games {
        let last = game.turns.last().unwrap().score;
        let mover = crate::board::Color::after(game.opening.len() + game.turns.len() - 1);
        let winner = last.is_proof().then(|| if last.is_win() { mover } else { !mover });
        assert_eq!(game.winner, winner);
    }

    let refusal = try_lab(folder.path(), line).unwrap_err();
    assert!(refusal.to_string().ends_with("holds games already"));
    assert_eq!(games::read(&path).unwrap().len(), 6);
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

    std::fs::remove_file(folder.path().join("network.bin")).unwrap();
    lab(folder.path(), &format!("{line} 1 --afresh"));
    assert!(read("network.bin") != first[1], "the same games gave the same network");
}

#[test]
fn a_generation_trained_afresh_takes_the_linear_weights_of_its_own_network() {
    let (folder, embedded) = (tempfile::tempdir().unwrap(), Network::embedded());
    let own = Network::new(std::iter::empty(), |_| embedded.linear(Rule::Caro));
    std::fs::write(folder.path().join("own.bin"), own.to_bytes()).unwrap();
    let line = "generation @ --network @own.bin --afresh --seed 1 --games 12 --nodes 200 \
                --test-games 2 --test-nodes 50 --epochs 1 --backend sparse";
    lab(folder.path(), line);
    let trained = std::fs::read(folder.path().join("network.bin")).unwrap();
    let trained = Network::from_bytes(&trained).unwrap();
    assert!(trained.linear(Rule::Freestyle) == embedded.linear(Rule::Caro));
}

#[test]
fn generations_go_on_after_a_kill_and_promote_only_winners() {
    let folder = tempfile::tempdir().unwrap();
    let line = "generations @ --seed 1 --games 12 --nodes 100 --test-games 2 --test-nodes 50 \
                --epochs 1 --backend sparse --count";
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    // A stored test is believed: one pair in each league, and these are its results.
    let decide = |generation: &str, [games, pairs]: [&str; 2]| {
        for (rule, side, _) in player::LEAGUES {
            let path = folder.path().join(generation).join(format!("{rule}-{side}.test"));
            std::fs::write(path, format!("[[50,1],{games},{pairs}]")).unwrap();
        }
    };
    lab(folder.path(), &format!("{line} 1"));
    decide("0001", ["[1,0,1]", "[0,0,1,0,0]"]);
    lab(folder.path(), &format!("{line} 1"));
    assert!(read("best.bin") == Network::embedded().to_bytes());

    decide("0001", ["[10,0,30]", "[0,0,10,0,10]"]);
    lab(folder.path(), &format!("{line} 2"));
    decide("0002", ["[30,0,10]", "[10,0,10,0,0]"]);
    lab(folder.path(), &format!("{line} 2"));
    assert!(read("best.bin") == read("0001/network.bin"));
    let first = Network::from_bytes(&read("best.bin")).unwrap().checksum();
    let claim = String::from_utf8(read("0002/generation.txt")).unwrap();
    assert!(claim.ends_with(&format!("network {first:08x} seed 2\n")), "{claim}");
}

#[test]
fn a_test_set_covers_every_league_and_is_never_trained_on() {
    let folder = tempfile::tempdir().unwrap();
    lab(folder.path(), "test-set --games 17 --nodes 100 --out @set");
    let games = games::read(&folder.path().join("set")).unwrap();
    for (rule, side, share) in player::LEAGUES {
        let is_of_league =
            |game: &&games::Recorded| (game.rule, game.size.width() as i64) == (rule, side);
        assert_eq!(games.iter().filter(is_of_league).count(), share as usize);
    }
    let [linear, whole] = network::losses(&Network::embedded(), &Vec::from_iter(&games));
    assert!(whole.means().0 < linear.means().0 && whole.means().1 < linear.means().1);
    for line in ["train @set --out @new", "fit @set --out @new"] {
        let refusal = try_lab(folder.path(), line).unwrap_err();
        assert!(format!("{refusal:#}").ends_with("a test set is not for training"));
    }
}

#[test]
fn no_command_replaces_an_input_or_unasked_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    for name in ["games", "other"] {
        std::fs::write(folder.path().join(name), name).unwrap();
    }
    for (line, reason) in [
        ("fit @games --out @games --force", "this command reads"),
        ("fit @games --prior @other --out @other --force", "this command reads"),
        ("train @games --out @games --force", "this command reads"),
        ("train @games --from @other --out @other --force", "this command reads"),
        ("fit @games --out @other", "--force replaces it"),
        ("train @games --out @other", "--force replaces it"),
        ("seed --out @other", "--force replaces it"),
        ("selfplay --games 1 --out @other", "not a self-play file"),
    ] {
        let refusal = format!("{:#}", try_lab(folder.path(), line).unwrap_err());
        assert!(refusal.contains(reason), "{line}: {refusal}");
    }
    assert_eq!([read("games"), read("other")], [b"games", b"other"]);
    lab(folder.path(), "seed --out @other --force");
    assert!(model::read(&folder.path().join("other")).is_ok());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/lab").join(name)
}

#[test]
fn the_releases_games_weights_and_checkpoint_still_serve() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["renju.games", "seed.weights", "network.bin"] {
        std::fs::copy(released(name), path(name)).unwrap();
    }
    assert_eq!(games::read(&path("renju.games")).unwrap().len(), 12);
    lab(folder.path(), "selfplay --rule renju --nodes 300 --games 13 --out @renju.games");
    assert_eq!(games::read(&path("renju.games")).unwrap().len(), 13);
    lab(folder.path(), "fit @renju.games --prior @seed.weights --epochs 1 --out @fitted");

    // The checkpoint is these lines and then the network. It refuses any run but its own.
    let parts = ["checkpoint.head", "network.bin"].map(|it| std::fs::read(released(it)).unwrap());
    std::fs::write(path("new.checkpoint"), parts.concat()).unwrap();
    let line = "train @renju.games --from @network.bin --backend sparse --out @new --epochs";
    let refusal = try_lab(folder.path(), &format!("{line} 3")).unwrap_err();
    assert!(format!("{refusal:#}").contains("it is from another run"));
    lab(folder.path(), &format!("{line} 2"));
    assert!(Network::from_bytes(&std::fs::read(path("new")).unwrap()).is_ok());
    assert!(!path("new.checkpoint").exists());
}
