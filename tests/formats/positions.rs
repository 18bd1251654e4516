//! The ways to name a position to `solve` and `analyze`.

use serde_json::json;

use crate::{STUDY, desk_with};

#[test]
fn any_node_can_be_named_and_played_on_from() {
    let desk = desk_with(&[("study.sgf", STUDY)]);
    let position = |words| desk.json(&format!("solve study.sgf --vcf {words}"))["position"].clone();
    assert_eq!(position("--node 7"), "h8a15i8a1j8k8");
    assert_eq!(position("--node h8a15i8a1j8k8g8 --after 6"), "h8a15i8a1j8k8");
    assert_eq!(position("--after 2 c3 d4"), "h8a15c3d4");
    desk.refuses("solve study.sgf --node 9", "there is no node 9, only 0 to 8");
}

#[test]
fn stones_are_typed_with_either_side_to_move() {
    let desk = desk_with(&[("three.sgf", "(;AB[hh:jh]AW[ao])")]);
    for stones in ["--black-stones h8i8j8 --white-stones a1", "three.sgf"] {
        desk.refuses(&format!("solve {stones}"), "black has 3 stones and white 1");
        for (side, result) in [("black", "win"), ("white", "none")] {
            let solved = desk.json(&format!("solve {stones} --to-move {side} --vcf"));
            assert_eq!(solved["setup"], json!({"black": "h8i8j8", "white": "a1", "to_move": side}));
            assert_eq!(solved["result"], result);
        }
    }
    desk.refuses("solve --black-stones h8 --white-stones h8", "h8 has a stone already");
    desk.refuses("solve three.sgf --black-stones h8", "a file or stones, not both");
}

#[test]
fn a_move_list_keeps_the_board_that_a_verdict_needs() {
    let psq = "Piskvorky 20x20, 0:0, 0\n13,8,0\n1,1,0\n14,8,0\n1,3,0\n15,8,0\n1,15,0\n0\n";
    let desk = desk_with(&[("edge.psq", psq)]);
    desk.run("convert edge.psq edge.txt").unwrap();
    assert_eq!(desk.json("solve edge.txt --vcf")["result"], "win");
}

#[test]
fn a_game_is_drawn_at_so_many_stones_only_when_asked() {
    let desk = desk_with(&[]);
    let result = |more| desk.json(&format!("solve h8a1i8a3j8a15 --vcf{more}"))["result"].clone();
    assert_eq!([result(""), result(" --draw-after 8")], ["win", "none"]);
}
