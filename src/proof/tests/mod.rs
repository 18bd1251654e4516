pub mod slow;

use rand::prelude::*;
use serde_json::{Value, json};

use super::json::Document;
use super::verify::Flaw;
use super::{Answer, Tree, verify};
use crate::board::{Color, Content, Point, Size};
use crate::game::Position;
use crate::notation::diagram;
use crate::prover::tests::{game_ends, solve_within};
use crate::prover::{Reach, Verdict};
use crate::rules::{Rule, Setup};

/// The hole in a proof for `color` in the lower left corner of a board, or `sound`.
fn judge(rule: Rule, color: Color, picture: &str, proof: &Value) -> String {
    let setup = Setup::new(rule, diagram::parse(picture).0, color);
    verify(&setup, &read(proof)).map_or_else(|hole| hole.to_string(), |()| "sound".to_owned())
}

fn read(proof: &Value) -> Tree {
    let document = json!({"version": 2, "rule": "freestyle", "size": 15, "position": "",
        "result": "win", "proof": proof});
    Document::read(&document.to_string()).unwrap().proof.unwrap()
}

fn printed(game: &Position, proof: &Tree) -> String {
    let mut text = Vec::new();
    super::write(game, Answer::Win, Some(proof), &(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The proof as `cinque solve` prints it, with each part in the place of its number.
pub fn written(game: &Position, proof: &Tree) -> Value {
    fn whole(proof: &Value, parts: &Value) -> Value {
        let mut proof = proof.as_u64().map_or(proof, |number| &parts[number as usize]).clone();
        let replies = proof.get_mut("replies").and_then(Value::as_object_mut);
        replies.into_iter().flatten().for_each(|(_, next)| *next = whole(next, parts));
        proof
    }
    let document: Value = serde_json::from_str(&printed(game, proof)).unwrap();
    whole(&document["proof"], &document["parts"])
}

fn open_four(point: &str, [five, other]: [&str; 2]) -> Value {
    json!({"move": point, "replies": {five: {"move": other}}, "otherwise": [five]})
}

#[test]
fn a_five_is_judged_by_the_rule() {
    let five = |rule, row| judge(rule, Color::Black, row, &json!({"move": "d1"}));
    for rule in Rule::ALL {
        assert_eq!(five(rule, "O X X . X X ."), "sound");
    }
    assert_eq!(five(Rule::Freestyle, "X X X . X X"), "sound");
    assert!(
        five(Rule::Standard, "X X X . X X").starts_with("after d1 g1, the proof has no answer")
    );
    assert_eq!(
        five(Rule::Renju, "X X X . X X"),
        "at the start, black cannot play d1: the point is forbidden for black (overline)"
    );
    assert!(five(Rule::Caro, "O X X . X X O").contains("no answer"));
}

#[test]
fn the_named_five_needs_an_answer_to_its_block() {
    let holes = |proof| judge(Rule::Freestyle, Color::Black, ". X X X . .", &proof);
    assert_eq!(holes(open_four("e1", ["a1", "f1"])), "sound");
    assert_eq!(
        holes(json!({"move": "e1", "otherwise": ["a1"]})),
        "after e1 a1, black cannot play a1: the point is occupied"
    );
}

/// Black's double three at d3, for a board on which nothing else matters to it.
const TWO_TWOS: &str = "
    . . . X . . .
    . . . X . . .
    . . . . X X .
    . . . . . . .
    . . . . . . .";

#[test]
fn a_reply_is_answered_with_its_mirror_image_only_where_the_board_is_its_own() {
    // Two fours, on the third row and on its image. The second proof has no answer to h3.
    let proof =
        read(&json!({"move": "h8", "replies": {"h3": {"move": "h13"}}, "otherwise": ["h3"]}));
    let unlisted =
        read(&json!({"move": "h8", "replies": {"h13": {"move": "h3"}}, "otherwise": ["h3"]}));
    let judge = |proof, last| {
        let moves = format!("d3 c3 e3 c13 f3 a1 g3 a15 d13 o1 e13 o15 f13 a8 g13 {last}");
        let game = crate::notation::parse_game(Rule::Freestyle, Size::USUAL, &moves).unwrap();
        verify(&Setup::from(&game), proof).map_err(|hole| hole.to_string())
    };
    assert_eq!([judge(&proof, "o9"), judge(&unlisted, "o8")], [Ok(()), Ok(())]);
    assert!(judge(&unlisted, "o9").unwrap_err().starts_with("after h8 h3, "));
}

fn double_three(otherwise: Value) -> Value {
    let upright = open_four("d6", ["d2", "d7"]);
    let replies = json!({"c3": upright, "b3": upright, "g3": upright});
    json!({"move": "d3", "replies": replies, "otherwise": otherwise})
}

#[test]
fn a_run_is_of_fours_and_ends_in_five() {
    let holes = |run| judge(Rule::Freestyle, Color::Black, TWO_TWOS, &double_three(run));
    assert_eq!(holes(json!(["c3", "b3"])), "sound");
    assert_eq!(holes(json!(["c3"])), "sound");
    assert!(holes(json!(["c3", "h8"])).contains("h8, which is not the five"));
    assert!(holes(json!(["h8", "c3", "b3"])).contains("h8, which is not a four"));
    assert!(holes(json!(["h3"])).contains("has run out"));
    assert!(holes(json!([])).contains("no answer"));
}

#[test]
fn a_counter_four_must_be_answered() {
    let picture = format!("O O O . . . .\n.\n.\n{}", TWO_TWOS.trim());
    let hole = judge(Rule::Freestyle, Color::Black, &picture, &double_three(json!(["c3", "b3"])));
    assert_eq!(hole, "after d3 d8 c3, white makes five at e8");
}

#[test]
fn a_four_wins_if_its_block_is_a_foul() {
    let picture = "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . X . X .
        . . . . . X X . .
        X O O O . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .";
    let proof = json!({"move": "e4", "otherwise": ["f4"]});
    assert_eq!(judge(Rule::Renju, Color::White, picture, &proof), "sound");
    assert!(judge(Rule::Standard, Color::White, picture, &proof).starts_with("after e4 f4, white"));
}

#[test]
fn closing_the_far_end_stops_a_caro_four() {
    let four = json!({"move": "e1", "replies": {"f1": {"move": "h8"}}, "otherwise": ["f1"]});
    let hole = judge(Rule::Caro, Color::Black, "O X X X . . .", &four);
    assert!(hole.starts_with("after e1 g1 f1, "), "{hole}");
}

#[test]
fn a_five_past_the_stone_limit_is_too_late() {
    let verdict = |dead_stones: usize| {
        let mut board = diagram::parse(". X X X . .").0;
        let far: Vec<_> = board.empty_points().skip(10).take(dead_stones).collect();
        far.into_iter().for_each(|point| board.set(point, Content::Wall));
        let setup =
            Setup { stone_limit: Some(200), ..Setup::new(Rule::Renju, board, Color::Black) };
        verify(&setup, &read(&open_four("e1", ["a1", "f1"]))).map_err(|hole| hole.flaw)
    };
    assert_eq!(verdict(194), Ok(()));
    assert_eq!(verdict(195), Err(Flaw::Drawn));
}

/// Changes one thing, somewhere in a proof.
fn damage(proof: &mut Value, near: &[Point], rng: &mut StdRng) {
    let point = near.choose(rng).unwrap().to_string();
    let step = proof.as_object_mut().unwrap();
    let replies = step.entry("replies").or_insert(json!({})).as_object_mut().unwrap();
    let reply = replies.keys().choose(rng).cloned();
    match (reply, rng.random_range(0..12)) {
        (Some(reply), 0..5) => damage(&mut replies[&reply], near, rng),
        (Some(reply), 5..8) => drop(replies.remove(&reply)),
        (Some(reply), 8) => replies[&reply] = replies.values().choose(rng).unwrap().clone(),
        (None, _) | (_, 9) => step["move"] = json!(point),
        _ => {
            let run = step["otherwise"].as_array_mut().unwrap();
            let at = rng.random_range(0..=run.len());
            match rng.random_range(0..4) {
                0 => run.truncate(at),
                1 => run.reverse(),
                2 => run.insert(at, json!(point)),
                _ => *run = run.split_off(at),
            }
        }
    }
}

/// Small proofs from games on a small board, which the slow checker can afford.
fn small_proofs(rule: Rule, count: usize, rng: &mut StdRng) -> Vec<(Position, Value)> {
    let proofs = game_ends(rule, Size::new(10, 10).unwrap(), rng).filter_map(|game| {
        let Verdict::Win(proof, _) = solve_within(&game, Reach::Threats, 300) else { return None };
        (5..40).contains(&proof.size()).then(|| (game.clone(), written(&game, &proof)))
    });
    proofs.take(count).collect()
}

#[test]
fn damaged_proofs_are_refused_exactly_when_they_fail() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut refused = 0;
    for rule in Rule::ALL {
        for (mut game, proof) in small_proofs(rule, 8, rng) {
            let (setup, empty) = (Setup::from(&game), Vec::from_iter(game.board().empty_points()));
            assert!(slow::holds(&mut game, &proof), "{game:?}\n{proof}");
            for _ in 0..10 {
                let mut proof = proof.clone();
                damage(&mut proof, &empty, rng);
                let verdict = verify(&setup, &read(&proof));
                assert_eq!(verdict.is_ok(), slow::holds(&mut game, &proof), "{verdict:?}\n{proof}");
                refused += usize::from(verdict.is_err());
            }
        }
    }
    assert!(refused > 280, "only {refused} of 400 were refused");
}

#[test]
fn a_proof_for_another_position_passes_exactly_when_it_still_works() {
    let rng = &mut StdRng::seed_from_u64(2);
    let mut counts = [0, 0];
    for rule in Rule::ALL {
        for (game, proof) in small_proofs(rule, 8, rng) {
            for _ in 0..5 {
                let mut game = game.clone();
                let extra = game.board().empty_points().sample(rng, 2);
                if extra.iter().all(|&point| game.play(point).is_ok()) && game.outcome().is_none() {
                    let passes = verify(&Setup::from(&game), &read(&proof)).is_ok();
                    assert_eq!(passes, slow::holds(&mut game, &proof), "{game:?}\n{proof}");
                    counts[usize::from(passes)] += 1;
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn only_what_is_used_twice_is_a_part_and_all_of_it_comes_back() {
    let mut game = Position::empty(Rule::Freestyle, Size::USUAL);
    game.play_list("h8 a1 i8 a15").unwrap();
    let Verdict::Win(proof, _) = solve_within(&game, Reach::Quiet, 5_000_000) else { panic!() };
    let text = printed(&game, &proof);
    let parts = serde_json::from_str::<Value>(&text).unwrap()["parts"].as_array().unwrap().len();
    assert!(parts > 0);
    let numbers = text.split([':', ',', '}']).filter_map(|word| word.parse::<usize>().ok());
    let mut uses = vec![0; parts];
    // The first two are the version and the size.
    numbers.skip(2).for_each(|number| uses[number] += 1);
    assert!(uses.iter().all(|&count| count >= 2), "{uses:?}");
    let read = Document::read(&text).unwrap().proof.unwrap();
    assert_eq!((read.size(), printed(&game, &read)), (proof.size(), text));
}
