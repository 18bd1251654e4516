//! Nothing is lost: saved files, and games kept for `--resume`.

use std::io::{BufRead, BufReader, Write};

use crate::*;

#[test]
fn a_game_comes_back_from_each_format() {
    let user = User::new();
    let options = format!("{FRIENDS} --rule renju --size 20x9");
    user.play(&options, "h8;t1;a9;save a.psq;save b c.SGF;save d.txt");
    assert!(user.read("a.psq").starts_with("Piskvorky 20x9"));
    assert!(user.read("b c.SGF").starts_with("(;"));
    assert_eq!(user.read("d.txt"), "# rule renju, size 20x9\nh8t1a9\n");
    // A move list that names no rule and no size takes those of the game that it replaces.
    user.write("d.txt", "h8t1a9");
    let leagues = [("a.psq", "renju 20x9"), ("b c.SGF", "renju 20x9"), ("d.txt", "caro 21x21")];
    for (name, league) in leagues {
        let output =
            user.play(&format!("{FRIENDS} --rule caro --size 21"), &format!("load {name}"));
        assert_has(&output, &format!("Loaded {name}: {league}, 3 moves."));
        assert_eq!(moves(&output), "h8 t1 a9");
    }
    assert_has(&user.play(FRIENDS, "load d.txt"), "freestyle 20x20");
    user.write("e.psq", &(user.read("a.psq").replace('\n', "") + "\r# a note"));
    assert_has(&user.play(FRIENDS, "load e.psq"), "renju 20x9");
}

#[test]
fn a_file_is_replaced_only_on_request() {
    let user = User::new();
    user.write("notes", "mine");
    let output = user.play(FRIENDS, "h8;save notes");
    assert_has(&output, "notes exists. Choose another name, or type: save! notes");
    assert_eq!(user.read("notes"), "mine");
    user.play(FRIENDS, "h8;save! notes");
    assert_eq!(user.read("notes"), "# rule freestyle, size 15x15\nh8\n");
}

#[test]
fn a_failed_save_or_load_leaves_the_game_as_it_was() {
    let user = User::new();
    user.write("bad.txt", "\nh8 i9 h8");
    let script = "a1;b2;undo;save no/folder.sgf;save! data;load absent;load data;load bad.txt;redo";
    let output = user.play(FRIENDS, script);
    assert_has(&output, "cannot write no/folder.sgf: ");
    assert_has(&output, "cannot save to data: it is not an ordinary file");
    assert_has(&output, "cannot read absent: ");
    assert_has(&output, "bad.txt: line 2: move 3, h8: the point is occupied");
    assert_eq!(moves(&output), "a1 b2");
}

#[test]
fn a_killed_game_resumes_with_its_rule_and_players() {
    let user = User::new();
    let mut child = user.command("--black engine --level 2 --rule renju --size 9").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"a1\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let third = lines.find(|line| line.starts_with("Moves: e5 a1 ")).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    let output = user.play("--resume", "swap;pause");
    assert_has(&output, "Resumed: renju 9x9, 3 moves.");
    assert_has(&output, &format!("{third}\n◎ White to move (you)"));
    assert_has(&output, "White to move (Cinque level 2)");
}

#[test]
fn a_new_game_does_not_displace_an_unfinished_one() {
    let user = User::new();
    assert_has(&user.fail("--resume", ""), "there is no unfinished game");
    user.play(FRIENDS, "a1;new;b2");
    user.play(FRIENDS, BLACK_WIN);
    assert_eq!(moves(&user.play("--resume", "resign")), "b2");
    assert_eq!(moves(&user.play("--resume", "resign")), "a1");
    assert_has(&user.fail("--resume", ""), "there is no unfinished game");
}

#[cfg(target_os = "linux")]
#[test]
fn the_usual_data_folder_is_the_systems() {
    let user = User::new();
    let mut command = user.command(FRIENDS);
    command.env_remove("CINQUE_DATA_DIR").env_remove("XDG_DATA_HOME").env("HOME", user.path(""));
    printed(feed(command.spawn().unwrap(), "h8;save ~/game.txt"));
    assert_eq!(user.path(".local/share/cinque/unfinished").read_dir().unwrap().count(), 1);
    assert_eq!(user.read("game.txt"), "# rule freestyle, size 15x15\nh8\n");
}

#[test]
fn a_damaged_kept_game_is_named_and_left_alone() {
    let user = User::new();
    std::fs::create_dir_all(user.path("data/unfinished")).unwrap();
    user.write("data/unfinished/old.json", "{\n\"version\": one");
    assert_has(&user.fail("--resume", ""), "old.json: expected value at line 2");
    assert_eq!(user.read("data/unfinished/old.json"), "{\n\"version\": one");
}

#[test]
fn a_game_goes_on_without_a_data_folder() {
    let user = User::new();
    user.write("data", "a file is in the way");
    let output = user.play(FRIENDS, "a1;b2");
    assert_eq!((output.matches("cannot write in").count(), moves(&output)), (1, "a1 b2"));
    assert!(!output.contains("The game is kept"));
}

#[test]
fn the_releases_unfinished_games_resume() {
    for (kept, league, played) in [
        (include_str!("../release/unfinished-1.json"), "renju 20x15", "h8 i9 j8"),
        (include_str!("../release/unfinished-2.json"), "standard 15x15", "h8 i9 j8 a1 a2 b5"),
    ] {
        let user = User::new();
        std::fs::create_dir_all(user.path("data/unfinished")).unwrap();
        user.write("data/unfinished/1.json", kept);
        let output = user.play("--resume", "");
        assert_has(&output, &format!("Resumed: {league}"));
        assert_eq!(moves(&output), played);
        let redone = user.play("--resume", "goto 0;redo 9");
        assert_eq!(moves(&redone), played);
        assert_eq!(redone.contains("(adds two) a1 a2 (takes white)"), kept.contains("swap2"));
    }
}

#[test]
fn undone_moves_are_kept_even_if_all_are_undone() {
    let user = User::new();
    user.play(FRIENDS, "a1;b2;c3");
    assert_has(&user.play("--resume", "undo;undo;undo;quit"), "The game is kept");
    let output = user.play("--resume", "redo 3");
    assert_has(&output, "Resumed: freestyle 15x15, 0 moves, and 3 to redo.");
    assert_eq!(moves(&output), "a1 b2 c3");
}

#[test]
fn two_windows_that_resume_one_game_both_keep_theirs() {
    let user = User::new();
    user.play(FRIENDS, "h8");
    let mut first = user.command("--resume").spawn().unwrap();
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line == "Moves: h8").unwrap();
    assert_has(&user.play("--resume", "b2"), "The game is kept");
    first.stdin.take().unwrap().write_all(b"a1\n").unwrap();
    assert!(lines.any(|line| line.starts_with("The game is kept")) && first.wait().is_ok());
    let mut kept = [(); 2].map(|()| moves(&user.play("--resume", "resign")).to_owned());
    kept.sort();
    assert_eq!(kept, ["h8 a1", "h8 b2"]);
}
