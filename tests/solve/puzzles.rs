use cinque::notation::parse_game;
use cinque::puzzle::{Puzzle, SelfPlay};
use cinque::{Engine, Outcome, Proof, Reach, Rule, Size};
use rand::prelude::*;

use super::Desk;

fn puzzles(text: &str) -> Vec<Puzzle> {
    text.lines().map(|line| Puzzle::from_json(line).unwrap()).collect()
}

fn written(puzzle: &Puzzle) -> String {
    let mut bytes = Vec::new();
    puzzle.write_json(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The defender follows the proof's own line for a while, and then plays at random.
fn assert_beats_any_defence(proof: &Proof, rng: &mut StdRng) {
    let (mut game, mut replies) = (proof.position().clone(), Vec::new());
    let winner = game.to_move();
    while game.outcome().is_none() {
        let line = proof.play_out(&replies).unwrap();
        let (answer, rest) = line[2 * replies.len()..].split_first().unwrap();
        game.play(*answer).unwrap();
        if let Some(&stubborn) = rest.first() {
            let any = *game.legal_moves().choose(rng).unwrap();
            replies.push(if rng.random_bool(0.6) { stubborn } else { any });
            game.play(replies[replies.len() - 1]).unwrap();
        }
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(winner)));
}

#[test]
fn mined_puzzles_are_graded_repeatable_and_win_against_any_defence() {
    let mut rng = StdRng::seed_from_u64(3);
    for rule in [Rule::Renju, Rule::Caro] {
        let mine = || SelfPlay::new(rule, Size::USUAL, 3, 1);
        let puzzles = Vec::from_iter(mine());
        let mut lengths = Vec::from_iter(puzzles.iter().map(Puzzle::moves));
        lengths.sort_unstable();
        assert_eq!(lengths, [2, 3, 4]);
        assert_eq!(written(&mine().next().unwrap()), written(&puzzles[0]));
        for puzzle in &puzzles {
            let read = Puzzle::from_json(&written(puzzle)).unwrap();
            assert_eq!(written(&read), written(puzzle));
            (0..20).for_each(|_| assert_beats_any_defence(read.proof(), &mut rng));
        }
    }
}

#[test]
fn a_longer_win_by_threats_is_called_harder() {
    let difficulty = |moves| {
        let game = parse_game(Rule::Freestyle, Size::USUAL, moves).unwrap();
        Puzzle::of(&game, &mut Engine::new()).unwrap().difficulty()
    };
    assert!(difficulty("h8a1i8a15j8o1") + 200 < difficulty("h8a1i8a15j9o1j10o15"));
}

#[test]
fn other_json_is_refused_by_name() {
    let refusal = |text| Puzzle::from_json(text).unwrap_err().to_string();
    assert!(refusal(r#"{"version":2}"#).starts_with("not a puzzle: missing field `puzzle`"));
    assert!(refusal(r#"{"puzzle":{"version":2}}"#).starts_with("a puzzle of version 2"));
}

#[test]
fn a_mined_puzzle_is_a_proof_that_verify_accepts() {
    let desk = Desk::new();
    desk.run("puzzles --rule renju --count 1 --out one.jsonl").unwrap();
    assert_eq!(puzzles(&desk.text("one.jsonl"))[0].proof().position().rule(), Rule::Renju);
    desk.run("verify one.jsonl").unwrap();
    desk.refuses("puzzles --count 1 --out one.jsonl", "--force");
}

#[test]
fn a_players_missed_wins_are_found() {
    let desk = Desk::new();
    // Ann has an open three at move 7, and plays in the corner.
    let game = "(;SZ[15]RU[freestyle]PB[Ann]PW[Bo];B[co];W[hh];B[do];W[aa];B[eo];W[oo];B[oa])";
    std::fs::write(desk.file("club.sgf"), game).unwrap();
    let missed_by =
        |name| puzzles(&desk.run(&format!("puzzles club.sgf --nodes 0 {name}")).unwrap());
    let last = missed_by("--player ann").pop().unwrap();
    assert_eq!((last.source.as_deref(), last.moves()), (Some("club.sgf, game 1, move 7"), 2));
    assert!(missed_by("--player Bo").is_empty());
    desk.refuses("puzzles club.sgf --player Cy", "no game of \"Cy\"");
    desk.refuses("puzzles club.sgf --game 2", "no game 2");
}

#[test]
fn the_apps_puzzles_are_proved_distinct_and_graded() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("web/puzzles");
    for rule in [Rule::Freestyle, Rule::Renju] {
        let all = puzzles(&std::fs::read_to_string(folder.join(format!("{rule}.jsonl"))).unwrap());
        for puzzle in &all {
            assert_eq!(puzzle.proof().position().rule(), rule);
            puzzle.proof().verify().unwrap();
            assert_beats_any_defence(puzzle.proof(), &mut StdRng::seed_from_u64(4));
            assert!(puzzle.proof().play_out(&[]).unwrap().len() < 2 * puzzle.moves());
        }
        assert!(std::collections::HashSet::<_>::from_iter(all.iter().map(Puzzle::id)).len() >= 250);
        assert!(all.iter().any(|it| it.moves() == 2));
        assert!(all.iter().any(|it| it.moves() >= 10 && it.kind() == Reach::Threats));
    }
}
