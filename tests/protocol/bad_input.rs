//! A bad line gets one reply that names the cause, and changes nothing.

use crate::board::position;
use crate::brain::Brain;

const LINE_LIMIT: usize = 64 * 1024;

/// Sends each input to a brain in mid-game, and expects one line that has all the given parts.
fn assert_refused<T: AsRef<[u8]>>(cases: &[(T, &str, &str)]) {
    let mut brain = Brain::started("INFO rule 1");
    let picture = brain.send(&format!("YX{}", position(["h8 i9", "g7 h9"]))).show();
    for (input, kind, cause) in cases {
        let reply = brain.write(input.as_ref()).send("").line();
        assert!(reply.starts_with(kind) && reply.contains(cause), "{reply:?} for {cause:?}");
        assert!(reply.len() < 500 && reply.is_ascii(), "{reply:?}");
        assert_eq!(brain.show(), picture, "after {reply:?}");
    }
    brain.end();
}

#[test]
fn bad_points_and_sizes() {
    assert_refused(&[
        ("TURN 7,7", "ERROR", "7,7 is occupied"),
        ("PLAY 6,6", "ERROR", "6,6 is occupied"),
        ("TAKEBACK 0,0", "ERROR", "0,0 is empty"),
        ("TURN 15,0", "ERROR", "15,0 is off the 15x15 board"),
        ("TAKEBACK 0,15", "ERROR", "0,15 is off the 15x15 board"),
        ("TURN -1,3", "ERROR", "-1,3 is off the board"),
        ("TURN 4294967296,0", "ERROR", "off the board"),
        ("TURN 99999999999999999999,0", "ERROR", "needs a point"),
        ("TURN h8", "ERROR", r#"a point such as 7,7, not "h8""#),
        ("TURN 1,2,3", "ERROR", "needs a point"),
        ("TURN", "ERROR", "needs a point"),
        ("BEGIN", "ERROR", "needs an empty board"),
        ("RESTART 20", "ERROR", "takes nothing after it"),
        ("START 4", "ERROR", "5 to 22 points a side, not 4x4"),
        ("START 23", "ERROR", "20"),
        ("START 100000", "ERROR", "not 100000x100000"),
        ("START 271", "ERROR", "not 271x271"),
        ("RECTSTART 15,-15", "ERROR", "not 15x-15"),
        ("START big", "ERROR", "needs a size"),
    ]);
}

#[test]
fn broken_boards() {
    let endless = format!("BOARD\n{}DONE", "1,1,1\n".repeat(20_000));
    assert_refused(&[
        ("BOARD\n1,1,1\n2,2\n3,3,2\nDONE", "ERROR", r#"row 2: "2,2" is not x,y,owner"#),
        ("BOARD\n1,1,4\noops\nDONE", "ERROR", "row 1: the owner is 1, 2 or 3, not 4"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "ERROR", "row 2: 1,1 is occupied"),
        ("YXBOARD\n1,1,1\n2,15,2\nDONE", "ERROR", "row 2: 2,15 is off the 15x15 board"),
        ("BOARD\n\0\nDONE", "ERROR", "row 1: the line has bytes that are not text"),
        ("BOARD\n1,1,1\nYXSTOP", "ERROR", "not ended by DONE"),
        (&endless, "ERROR", "more than 484 rows"),
        ("DONE", "UNKNOWN", r#""DONE" is not a command"#),
    ]);
}

#[test]
fn bytes_that_are_no_command() {
    let too_long = " ".repeat(LINE_LIMIT - 6) + "RESTART";
    assert_refused::<&[u8]>(&[
        (b"\xFF\xFER\0E\0", "ERROR", "not text"),
        (b"RESTART\0", "ERROR", "not text"),
        (b"\x1B[A", "ERROR", "not text"),
        ("五子棋".as_bytes(), "UNKNOWN", "is not a command"),
        (&[b'x'; LINE_LIMIT], "UNKNOWN", "is not a command"),
        (too_long.as_bytes(), "ERROR", "longer than 65536 bytes"),
        (&[b'x'; 20 * LINE_LIMIT], "ERROR", "longer than 65536 bytes"),
    ]);
}

#[test]
fn a_bad_setting_gets_only_a_message() {
    assert_refused(&[
        ("INFO rule 16", "MESSAGE", "rule"),
        ("INFO rule renju", "MESSAGE", r#""renju" is ignored"#),
        ("INFO timeout_turn -1", "MESSAGE", "timeout_turn takes milliseconds"),
        ("INFO timeout_match 1.5", "MESSAGE", "timeout_match"),
        ("INFO time_left", "MESSAGE", "time_left"),
        ("INFO max_memory 32MB", "MESSAGE", "max_memory takes bytes"),
        ("INFO thread_num 100000", "MESSAGE", "1 to 256"),
        ("INFO hash_size 67108865", "MESSAGE", "at most 67108864"),
        ("INFO max_depth deep", "MESSAGE", "max_depth"),
        ("INFO max_node 99999999999999999999", "MESSAGE", "max_node"),
        ("INFO game_type x", "MESSAGE", "game_type"),
        (&format!("INFO folder {}", "x".repeat(LINE_LIMIT)), "MESSAGE", "longer than"),
    ]);
}

#[test]
fn good_and_unknown_settings_get_nothing() {
    let mut brain = Brain::new();
    brain.send("INFO\nINFO evaluate 3,4\nINFO pondering 1\nINFO game_type 2\nINFO max_node -1");
    brain
        .send("INFO folder C:\\Program Files\\五子棋")
        .write(b"INFO folder D:\\\xCE\xE5\xD7\xD3\r\n");
    for key in ["timeout_turn", "timeout_match", "time_left", "max_memory", "max_node"] {
        brain.send(&format!("INFO {key} {}", i64::MAX));
    }
    brain.start("INFO max_depth 2");
    assert_eq!(brain.think("TURN 0,0").depth, 2);
    brain.end();
}

#[test]
fn a_game_command_before_start_says_so() {
    let mut brain = Brain::new();
    let needing_a_board = "TURN 7,7|BEGIN|RESTART|PLAY 1,1|TAKEBACK 1,1|SHOW|YXSHOWFORBID|\
        BOARD\n1,1,1\nDONE|YXBOARD\nDONE";
    for line in needing_a_board.split('|') {
        assert_eq!(brain.ask(line), "ERROR there is no board yet; send START first");
    }
    brain.end();
}

#[test]
fn case_spaces_and_line_ends_do_not_matter() {
    let mut brain = Brain::new();
    assert_eq!(brain.ask("\u{FEFF}  rectStart\t9 , 7 \r\n\r\n\nInfo  Rule   1\r"), "OK");
    let board = "board \r\n0 ,0, 1\n\n 1,0,1\r\ninfo max_depth 2\n2,0,1\n3 , 0 , 1\n Done\r";
    assert_eq!(brain.think(board).point.to_string(), "4,0");
    assert_eq!(brain.ask("takeback 4 , 0\r"), "OK");
    assert!(brain.show().last().unwrap().starts_with("MESSAGE standard"));
    assert_eq!(brain.write(&[b' '; LINE_LIMIT - 7]).ask("restart\r"), "OK");
    brain.send("end\r");
    brain.assert_exits();
}
