use crate::{STUDY, desk_with};

#[test]
fn several_files_are_joined() {
    let desk = desk_with(&[("study.sgf", STUDY), ("list.txt", "h8-i9\n")]);
    let joined = desk.run("convert study.sgf list.txt https://gomocalc.com/#/t20 -").unwrap();
    let expected =
        "# rule renju, size 15x15\nh8a15i8a1j8o1\n# size 15x15\nh8i9\n# size 20x20\nt20\n";
    assert_eq!(joined, expected);
    desk.run("convert study.sgf list.txt book.lib").unwrap();
    assert_eq!(desk.json("show book.lib")["games"][0]["nodes"], 9);
    desk.refuses("convert study.sgf list.txt", "list.txt exists");
    desk.refuses("convert study.sgf list.txt - --game 1", "one file, not several");
}

#[test]
fn a_tree_is_the_same_after_renlib() {
    let desk = desk_with(&[("study.sgf", STUDY)]);
    desk.run("convert study.sgf study.lib").unwrap();
    let again = desk.run("convert study.lib - --to sgf").unwrap();
    assert!(
        again.trim().ends_with(&format!("SZ[15]{}", &STUDY[STUDY.find(";B").unwrap()..])),
        "{again}"
    );
}

#[test]
fn a_node_gives_its_line() {
    let desk = desk_with(&[("study.sgf", STUDY)]);
    assert!(desk.run("convert study.sgf - --node 8").unwrap().ends_with("\nh8a15i8a1j8k8g8\n"));
}

#[test]
fn a_bad_game_stops_the_work_unless_it_is_to_be_skipped() {
    let desk = desk_with(&[("games.txt", "h8\nh8h8\na1a2b1b2c1c2d1d2e1e2\ni9")]);
    desk.refuses("convert games.txt all.sgf", "games.txt: line 2: move 2, h8");
    desk.refuses("convert games.txt all.sgf --game 3", "move 10, e2: the game is over");
    assert!(!desk.file("all.sgf").exists());
    assert_eq!(desk.run("convert games.txt - --skip-bad").unwrap(), "# size 15x15\nh8\ni9\n");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let desk = desk_with(&[]);
    std::fs::File::create(desk.file("vast.sgf")).unwrap().set_len((256 << 20) + 1).unwrap();
    desk.refuses("convert vast.sgf -", "vast.sgf is over 256 MiB");
}

#[test]
fn a_review_adds_to_the_files_own_notes() {
    let desk = desk_with(&[("study.sgf", STUDY)]);
    desk.run("review study.sgf --time 0 --sgf notes.sgf").unwrap();
    let notes = desk.text("notes.sgf");
    for part in [
        "RU[RIF]PB[Ann]PW[Bo]EV[Cup]RE[B+R]",
        "C[mine\n\n",
        "LB[kh:A]",
        "(;W[kh]C[the block];B[gh])",
        "BM[1]",
    ] {
        assert!(notes.contains(part), "{part:?} is not in {notes}");
    }
    assert_eq!(desk.json("show notes.sgf")["games"][0]["moves"], "h8a15i8a1j8o1");
}
