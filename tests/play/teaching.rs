//! Going back and forth, set-ups, draws, and what becomes of a finished game.

use crate::*;

const TEN_MOVES: &str = "a1;c1;e1;g1;i1;k1;m1;o1;a3;c3";
/// Black is to move, and white has an open four.
const HOPELESS: &str = "--black-stones a1a3a5a7 --white-stones h8i8j8k8";

fn finished(user: &User) -> Vec<String> {
    let entries = user.path("data/finished").read_dir().unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn undo_redo_and_goto_count_moves() {
    let user = User::new();
    let after = |script| moves(&user.play(FRIENDS, &format!("{TEN_MOVES};{script}"))).to_owned();
    assert_eq!(after("undo 7"), "a1 c1 e1");
    assert_eq!(after("undo 99;redo 2"), "a1 c1");
    assert_eq!(after("goto 0;goto 4"), "a1 c1 e1 g1");
    assert_has(&user.play(FRIENDS, "a1;goto 2"), "there is no move 2: the game has 1 move");
}

#[test]
fn the_engines_stone_can_be_placed_and_the_old_line_come_back_to() {
    let user = User::new();
    assert_eq!(moves(&user.play("", "h8;place a1")), "h8 a1");
    assert_eq!(moves(&user.play("", "pause;h8;a1;b2")), "h8 a1 b2");
    assert_has(&user.play("", "h8;place h8"), "h8 is occupied");
    user.write("game.txt", "h8 i9 h9 h7");
    let output = user.play("--load game.txt --rule freestyle", "goto 1;a1");
    assert_has(&output, "White to move (Cinque level 3); paused");
    assert_eq!(moves(&output), "h8 a1");
    assert_eq!(moves(&user.play("--resume", "back")), "h8 i9 h9 h7");
    assert_eq!(moves(&user.play("--resume", "back")), "h8 a1");
}

#[test]
fn a_hint_says_why() {
    let output = User::new().play(FRIENDS, "h8;a1;i8;a15;j8;hint");
    assert_has(&output, "8. It blocks the open three h8-j8");
}

#[test]
fn a_draw_needs_both_sides() {
    let user = User::new();
    assert!(user.play(FRIENDS, "h8;draw;draw").ends_with("a draw was agreed.\nDraw\n"));
    assert!(!user.play(FRIENDS, "h8;draw;i9;draw").contains("agreed"));
    assert_has(&user.play(HOPELESS, "draw;quit"), "The draw is declined.");
    let winning = "--black-stones h8i8j8k8 --white-stones a1a3a5a7";
    assert!(user.play(winning, "draw").ends_with("\nDraw\n"));
}

#[test]
fn every_finished_game_is_kept_once_with_its_names_and_branches() {
    let user = User::new();
    let script = format!("{BLACK_WIN};undo;redo;goto 7;g8;resign");
    let output = user.play(&format!("{FRIENDS} --name Ann --name Bo]b"), &script);
    assert_has(&output, "Next: review shows why, retry returns to the losing move");
    let [won, resigned] = &finished(&user)[..] else { panic!("{output}") };
    for part in ["PB[Ann]", "PW[Bo\\]b]", "RE[B+", "B[lh]"] {
        assert_has(won, part);
    }
    for part in ["RE[W+", "(;W[gh])", "(;W[kg];B[lh])"] {
        assert_has(&resigned.replace('\n', ""), part);
    }
}

#[test]
fn the_score_counts_a_persons_fair_games_against_each_level() {
    let user = User::new();
    assert_has(&user.play("", "score"), "no finished game against the engine yet");
    user.play("--level 2", "h8;resign");
    user.play("--level 2 --name Ann", "h8;resign");
    user.play("--level 2", "h8;place a1;resign");
    user.play(HOPELESS, "resign");
    let output = user.play("--level 2", "h8;resign;undo;resign;new;level 5;swap;resign;score");
    assert_has(&output, "Your score against level 2: 0 won, 2 lost, 0 drawn.");
    assert_has(&output, "Level  2: 0 won, 2 lost, 0 drawn\nLevel  5: 0 won, 1 lost, 0 drawn\n");
    assert!(!output.contains("Level  3") && finished(&user).len() == 7);
}

#[test]
fn a_lost_game_is_reviewed_and_tried_again_from_its_losing_move() {
    let user = User::new();
    let output = user.play(FRIENDS, &format!("{BLACK_WIN};review;retry;quit"));
    assert_has(&output, "Black won with five in a row.");
    let (_, rest) = output.split_once("\nMove ").expect(&output);
    let (number, rest) = rest.split_once(", ").unwrap();
    assert!(rest.starts_with("where white played"), "{rest}");
    assert_eq!(moves(&output).split(' ').count() + 1, number.parse::<usize>().unwrap());
    assert_has(&user.play(FRIENDS, &format!("{BLACK_WIN};retry")), "where white played");
}

#[test]
fn a_set_up_and_a_pass_survive_save_and_resume() {
    let user = User::new();
    let set_up = "--black-stones h8i8 --white-stones a1 --to-move black --rule renju";
    let board =
        |output: &str| String::from_iter(output[output.rfind("15 ┏").unwrap()..].lines().take(18));
    let bare = board(&user.play(set_up, ""));
    assert_has(&bare, "Black to move (you)");
    assert_eq!(board(&user.play("--resume", "")), bare);
    let output = user.play(&format!("{FRIENDS} {set_up}"), "pass;b2;save a.txt;save a.sgf");
    assert_has(&output, "cannot hold a set-up; an .sgf can");
    assert_eq!(moves(&output), "pass b2");
    assert_eq!(board(&user.play("--resume", "")), board(&output));
    assert_eq!(board(&user.play(&format!("{FRIENDS} --load a.sgf"), "")), board(&output));
    assert_has(&user.fail("--black-stones h8i8j8", ""), "--to-move says which");
    assert_has(&user.fail("--black-stones h8 --resume", ""), "cannot be used with");
}

#[test]
fn the_engine_and_a_brain_play_on_from_a_set_up() {
    for player in ["engine", env!("CARGO_BIN_EXE_pbrain-cinque")] {
        let user = User::new();
        let mut command = user.command("--white-stones h8i8j8k8 --black-stones g8 --to-move black");
        let output = printed(feed(command.args(["--white", player]).spawn().unwrap(), "pass"));
        assert_eq!(moves(&output), "pass l8");
    }
}
