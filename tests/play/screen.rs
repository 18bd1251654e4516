//! Games in a terminal.

use vt100::Color::{Default as Unpainted, Idx};

use crate::pty::Window;
use crate::*;

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";
const CONTROL_C: &str = "\x03";

fn open(user: &User, options: &str) -> Window {
    let mut window = Window::open(user, options, &[]);
    window.see("Cinque");
    window
}

#[test]
fn a_whole_game_is_played_by_typing_arrows_and_mouse() {
    let user = User::new();
    let mut window = open(&user, FRIENDS);
    let (top, left) = window.see("┏━┯━┯━┯━┯━┯━┯━┯━┯━┯━┯━┯━┯━┯━┓");
    assert_eq!(window.see("A B C D E F G H I J K L M N O"), (top + 15, left));
    assert!(window.screen().alternate_screen());
    window.press(&format!("Ｈ８;{UP};"));
    window.see("White plays h9.");
    window.click((top + 7, left + 2 * 8));
    window.see("Black plays i8.");
    window.press("8h;");
    window.see("h8 is occupied");
    window.press("i99\x7f;j8;j9;k8;k9;l8;");
    assert_eq!(window.see("[●=●=●=●=●]"), (top + 7, left + 2 * 7 - 1));
    window.see("Black wins: black has h8 i8 j8 k8 l8 in a row.");
    window.see("5 j8    6 j9    7 k8    8 k9");
    window.press("quit;");
    assert!(window.closed().ends_with("Black wins"));
}

#[test]
fn the_menu_starts_a_game_and_later_offers_it_again() {
    let user = User::new();
    let mut window = open(&user, "");
    window.press(&format!("{RIGHT}{UP}{UP}{RIGHT}{RIGHT}2"));
    window.see("renju 15x15");
    window.see("Black  Cinque level 4");
    window.see("Black plays h8.");
    window.press(CONTROL_C);
    assert_has(&window.closed(), "cinque play --resume");

    let mut window = open(&user, "");
    let choice = window.see("5  Resume renju 15x15, 1 move: Cinque level 4 v you");
    window.click(choice);
    window.see("White to move");
    window.see("(●)");
}

#[test]
fn every_way_out_works_while_the_engine_thinks() {
    let user = User::new();
    user.write("opening.txt", QUIET_OPENING);
    let exits: [fn(&mut Window); 3] = [
        |window| window.press("quit;"),
        |window| window.press(CONTROL_C),
        |window| window.terminate(),
    ];
    for exit in exits {
        let mut window = open(&user, LONG_THOUGHT);
        window.see("White is thinking");
        exit(&mut window);
        assert_eq!(moves(&window.closed()), QUIET_OPENING);
    }
}

#[test]
fn a_small_window_says_so_and_the_game_survives() {
    let user = User::new();
    let mut window = open(&user, FRIENDS);
    window.press("h8;");
    window.see("(●)");
    window.resize(1, 1);
    window.resize(50, 10);
    window.see("The window is too small: 50x10");
    window.resize(100, 30);
    window.press("a1;");
    window.see(" 1(◎)┷━┷");
    window.see("┼─●─┼");
}

#[test]
fn no_key_is_left_waiting_behind_a_resize_or_a_long_paste() {
    let user = User::new();
    let mut window = open(&user, FRIENDS);
    window.press("h8;");
    window.see("(●)");
    window.at_once(|window| {
        window.resize(100, 30);
        window.press(&format!("{}a1;", "\x1b[A\x1b[B".repeat(200)));
    });
    window.see(" 1(◎)┷━┷");
}

#[test]
fn stones_have_their_own_colours_unless_no_color_is_set() {
    let user = User::new();
    let colours = |no_color| {
        let mut window = Window::open(&user, FRIENDS, &[("NO_COLOR", no_color)]);
        window.see("Cinque");
        window.press("h8;i8;a1;");
        window.see("(●)┷");
        let (row, column) = window.see("●─◎");
        let cells = [column, column + 2].map(|column| window.screen().cell(row, column).unwrap());
        cells.map(|cell| (cell.fgcolor(), cell.bgcolor()))
    };
    assert_eq!(colours(""), [(Idx(16), Idx(137)), (Idx(231), Idx(137))]);
    assert_eq!(colours("1"), [(Unpainted, Unpainted); 2]);
}

#[test]
fn wide_glyphs_take_two_columns_each() {
    let user = User::new();
    let mut window = open(&user, &format!("{FRIENDS} --glyphs wide"));
    window.press("h1;");
    // The model draws them narrow, and so shows the column that is left for each.
    let (row, column) = window.see("┗ ┷ ┷ ┷ ┷ ┷ ┷ ● ┷");
    window.see("ＡＢＣＤＥＦＧＨＩ");
    assert_eq!(window.screen().cell(row + 1, column + 2 * 7).unwrap().contents(), "Ｈ");
}

#[test]
fn help_a_hint_and_the_outlook_are_shown_on_request() {
    let user = User::new();
    user.write("four.txt", "h8 g8 i8 a1 j8 a3 k8 a5");
    let mut window = open(&user, "--load four.txt");
    window.press("help;");
    window.see("undo, redo  take a move back");
    window.press("hint;\t");
    window.see("●─?─┼");
    window.see("Chances: black makes five");
    window.press(";");
    window.see("Black wins");
}

#[test]
fn watched_engines_can_be_paused_and_stepped_back() {
    let user = User::new();
    let mut window = open(&user, "--black engine --white engine");
    window.see("1 h8");
    window.press("undo;");
    window.see("to move; paused");
    window.press(" ");
    window.see("is thinking");
}

#[test]
fn plain_mode_in_a_terminal_asks_by_lines() {
    let user = User::new();
    for (options, term) in [("--plain", "xterm"), ("", "dumb")] {
        let mut window = Window::open(&user, options, &[("TERM", term)]);
        window.see("Which, 1 to");
        window.press("0;2;9;");
        window.see("Black to move (Cinque level 9)");
        window.see("White to move (you)");
        assert!(!window.screen().alternate_screen());
        window.press("quit;");
        assert_has(&window.closed(), "The game is kept");
    }
}

#[test]
fn half_an_escape_sequence_holds_up_neither_the_engine_nor_a_signal() {
    let user = User::new();
    let mut window = open(&user, "--level 1");
    window.press("h8;");
    window.see("Black plays h8.");
    window.press("\x1b[");
    window.see("White plays");
    window.terminate();
    assert_has(&window.closed(), "The game is kept");
}

#[test]
fn a_closed_terminal_ends_the_game_even_if_its_signal_is_ignored() {
    let user = User::new();
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new("sh");
    command.args(["-c", &format!("trap '' HUP; exec \"$0\" play {FRIENDS}"), CINQUE]);
    command.env("CINQUE_DATA_DIR", user.path("data"));
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    let output = std::io::BufReader::new(pty.master.try_clone_reader().unwrap());
    std::io::BufRead::split(output, b'>').next().unwrap().unwrap();
    drop(pty);
    let has_ended = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        child.try_wait().unwrap().is_some()
    });
    assert!(has_ended, "{:?}", child.kill());
    assert_ne!(child.wait().unwrap().exit_code(), 101, "it has panicked");
}

#[test]
fn a_persons_settings_are_remembered_and_a_scripts_are_not() {
    let user = User::new();
    let mut window = open(&user, "--rule renju --size 13 --name Ann --glyphs ascii");
    window.press("level 6;quit;");
    window.closed();
    assert_has(&user.play("--level 2", "swap;pause"), "freestyle 15x15");
    let mut window = open(&user, "--white engine");
    for text in ["renju 13x13", "X  Black  Ann", "Cinque level 6"] {
        window.see(text);
    }
    user.write("data/settings.json", "{\"version\": 2}");
    window.press("level 7;");
    window.see("will not be remembered");
    assert_eq!(user.read("data/settings.json"), "{\"version\": 2}");
}

#[test]
fn a_finished_game_shows_the_score_and_offers_its_review() {
    let user = User::new();
    let mut window = open(&user, "");
    window.press("1h8;");
    window.see("White plays");
    window.press("resign;");
    window.see("Your score against level 3: 0 won, 1 lost, 0 drawn.");
    window.see("retry returns to the losing move");
    window.press("review;");
    window.see("against Cinque level 3 (white)");
}
