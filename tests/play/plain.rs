//! Games through pipes.

use std::io::Write;

use crate::*;

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-cinque");

fn last_line(output: &str) -> &str {
    output.lines().next_back().unwrap()
}

#[test]
fn the_board_is_printed_after_each_move_and_the_result_comes_last() {
    let output = User::new().play(FRIENDS, BLACK_WIN);
    assert_eq!(output.matches("\n15 ┏━┯━┯━┯━┯━┯━┯━┯━┯━┯━┯━┯━┯━┯━┓\n").count(), 10);
    assert_has(&output, "\n 8 ┠─┼─┼─┼─┼─┼─┼[●=●=●=●=●]┼─┼─┨\n");
    assert_has(&output, "\n 1 ┗━┷━┷━┷━┷━┷━┷━┷━┷━┷━┷━┷━┷━┷━┛\n   A B C D E F G H I J K L M N O\n");
    assert_eq!((last_line(&output), output.matches("Black wins").count()), ("Black wins", 1));
    assert!(!output.contains('\x1b'));
}

#[test]
fn every_kind_of_end_is_announced_last() {
    let user = User::new();
    let draw = "a1;c1;b1;d1;e1;a2;c2;b2;d2;e2;a3;c3;b3;d3;e3;a4;c4;b4;d4;e4;a5;c5;b5;d5;e5";
    assert_eq!(last_line(&user.play(&format!("{FRIENDS} --size 5"), draw)), "Draw");
    assert_eq!(last_line(&user.play(FRIENDS, &format!("a1;{BLACK_WIN};a2;help"))), "White wins");
    assert_has(&user.play("--black engine", "resign"), "white resigned.\nBlack wins\n");
}

#[test]
fn input_as_people_save_it_gives_the_same_game() {
    let user = User::new();
    let untidy = "\u{feff}H8\r;\r; h 9 \r;8i\rＩ９;;J,8;9 J;\tk8;K9;l8";
    assert_eq!(user.play(FRIENDS, untidy), user.play(FRIENDS, BLACK_WIN));
}

#[test]
fn a_refused_point_gets_a_reason_and_another_try() {
    let script = "f8;a1;g8;a3;h7;a5;h6;a7;h8;f8;p3;hello;o15";
    let output = User::new().play(&format!("{FRIENDS} --rule renju --glyphs ascii"), script);
    assert_has(&output, "\n 8 . . . . . X X ! . . . . . . .\n");
    assert_has(&output, "h8 is forbidden for black (double three)");
    assert_has(&output, "f8 is occupied");
    assert_has(&output, "p3 is off the board, which runs from a1 to o15");
    assert_has(&output, "\"hello\" is not a point");
    assert_eq!(moves(&output), "f8 a1 g8 a3 h7 a5 h6 a7 o15");
    assert!(output.is_ascii());
}

#[test]
fn a_script_waits_for_the_engine_and_undo_takes_back_both_moves() {
    let user = User::new();
    let count = |script| moves(&user.play("", script)).split(' ').count();
    assert_eq!([count("h8"), count("h8;a1;undo"), count("h8;a1;undo;undo;redo;redo")], [2, 2, 4]);
    // After a swap the engine has black's move to make.
    assert_eq!(count("h8;swap"), 3);
    assert_eq!(moves(&user.play("--white human", "")), "h8");
    assert_has(&user.play("", "undo;redo"), "no move to undo\nthere is no move to redo\n");
    assert_has(&user.play("", "level 7;swap"), "Black to move (Cinque level 7)");
}

#[test]
fn undo_reopens_a_finished_game_and_new_starts_another() {
    let user = User::new();
    let output = user.play(FRIENDS, &format!("{BLACK_WIN};undo;a1;resign;undo;l9"));
    assert_has(&output, "white has h9 i9 j9 k9 l9 in a row.\nWhite wins\n");
    assert_eq!(moves(&user.play(FRIENDS, &format!("{BLACK_WIN};new;h8"))), "h8");
}

#[test]
fn a_hint_and_the_outlook_come_on_request() {
    let user = User::new();
    user.write("four.txt", "h8 g8 i8 a1 j8 a3 k8 a5");
    let output = user.play("--load four.txt --rule freestyle", "hint;eval");
    assert_has(&output, "Hint: l8. It makes five, h8-l8.\n");
    assert_has(&output, "Chances: black makes five\nLine: l8\n");
    assert!(!user.play("--load four.txt --rule freestyle", "hint").contains("Line:"));
}

#[test]
fn two_programs_play_to_the_end_without_input() {
    let user = User::new();
    let mut command = user.command("--black engine --level 1 --size 12x9 --rule caro");
    let mut child = command.args(["--move-time", "20ms", "--white", BRAIN]).spawn().unwrap();
    let _open_input = child.stdin.take();
    let output = printed(child.wait_with_output().unwrap());
    assert_has(&output, "White to move (cinque)");
    assert!(["Black wins", "White wins", "Draw"].contains(&last_line(&output)), "{output}");
}

#[test]
fn quit_is_heard_while_the_engine_thinks() {
    let user = User::new();
    user.write("opening.txt", QUIET_OPENING);
    let mut child = user.command(LONG_THOUGHT).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"\nQUIT\n").unwrap();
    assert_eq!(moves(&printed(child.wait_with_output().unwrap())), QUIET_OPENING);
}

#[test]
fn a_reader_that_leaves_ends_the_game_quietly() {
    let user = User::new();
    let mut child = user.command(FRIENDS).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(printed(feed(child, BLACK_WIN)), "");
}

#[test]
fn bad_options_and_overlong_lines_are_named() {
    let user = User::new();
    assert_has(&user.fail("--level 11", ""), "a level is a number from 1 to 10");
    assert_has(&user.fail("--size 23", ""), "5 to 22 points a side");
    assert_has(&user.fail("--move-time 2h", ""), "from 1ms to 1h");
    assert_has(&user.fail("--black humna", ""), "humna does not exist; a player is human, engine");
    let script = format!("h8;{}", "x".repeat(5000));
    assert_has(&user.fail(FRIENDS, &script), "line 2 of the input is over 4096 bytes");
    assert_eq!(moves(&user.play("--resume", "")), "h8");
}

#[cfg(unix)]
#[test]
fn a_brain_that_fails_costs_no_game() {
    let user = User::new();
    user.write(
        "source",
        "#!/bin/sh\nwhile read a _; do case $a in\n\
        START) echo OK;; TURN|DONE) echo 7,7;; esac; done\n",
    );
    // A file that this process has written may still be open in another test's child.
    let mut install = Command::new("install");
    assert!(
        install.args(["source", "echo"]).current_dir(user.path("")).status().unwrap().success()
    );
    assert_has(&user.fail("--white ./echo", "h8"), "echo played h8, but the point is occupied");
    std::fs::remove_file(user.path("echo")).unwrap();
    assert_has(&user.fail("--resume", ""), "--white needs another player");
    assert_eq!(moves(&user.play("--resume --white human", "a1")), "h8 a1");
}
