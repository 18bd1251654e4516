use serde_json::json;

use crate::{STUDY, desk_with};

#[test]
fn one_game_is_drawn_with_its_branches() {
    let desk = desk_with(&[("study.sgf", STUDY)]);
    let shown = desk.run("show study.sgf").unwrap();
    for part in [
        "Ann (black) against Bo (white), renju 15x15, 8 moves in all branches\nCup, RIF, result B+R\n",
        "\n 8 . . . . . . . 1 3 5 . . . . .\n",
        "\nNode 6: black won: white resigned\n",
        "\n0-5             (start) 1.h8 2.a15 3.i8 {mine} 4.a1 5.j8\n\
         6                 6.o1 [k8: A]\n\
         7-8               6.k8 {the block} 7.g8\n",
    ] {
        assert!(shown.contains(part), "{part:?} is not in\n{shown}");
    }
    let branch = desk.run("show study.sgf --node 7").unwrap();
    assert!(branch.contains("Node 7: black to move") && !branch.contains("6.o1"), "{branch}");
}

#[test]
fn several_games_are_listed_and_a_bad_one_is_an_error() {
    let games = format!("{STUDY}(;SZ[9]AB[aa]PL[W];W[bb];B[])");
    let desk = desk_with(&[("two.sgf", &games), ("bad.txt", "h8\nh8h8\ni9")]);
    let listed = &desk.json("show two.sgf")["games"];
    assert_eq!([&listed[0]["moves"], &listed[0]["nodes"]], [&json!("h8a15i8a1j8o1"), &json!(8)]);
    assert_eq!(listed[1]["setup"], json!({"black": "a9", "white": "", "to_move": "white"}));
    assert_eq!([&listed[1]["moves"], &listed[1]["rule_guessed"]], [&json!("b8pass"), &json!(true)]);
    let table = desk.run("show two.sgf").unwrap();
    let row = Vec::from_iter(table.lines().nth(1).unwrap().split_whitespace()).join(" ");
    assert_eq!(row, "1 Ann Bo B+R 6 8 renju 15x15 Cup");
    desk.refuses("show bad.txt", "1 game(s) cannot be read; the first: line 2: move 2, h8");
    desk.refuses("show two.sgf --node 1", "choose one with --game");
}
