//! Games that open by a rule, or by name.

use crate::*;

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-cinque");

fn friends(script: &str) -> String {
    User::new().play(&format!("{FRIENDS} --swap2"), script)
}

fn last_turn(output: &str) -> &str {
    output.lines().rfind(|line| line.starts_with(['●', '◎'])).unwrap()
}

#[test]
fn two_people_go_through_every_stage() {
    let output = friends("h8;black;i9;j8;hint;add;a1;a2;add;h8;b5;white");
    for part in [
        "● Opener to place 3 stones (human): place a black stone",
        "◎ Opener to place 2 stones (human): place a white stone",
        "that is not on offer now: place a white stone",
        "Chooser to choose (human): type black, white, or add for two more stones\n",
        "hints begin once the colours are chosen",
        "Chooser adds two stones.\n",
        "Chooser places a2.\n",
        "that is not on offer now: type black or white\nh8 is occupied",
        "Opener takes white and plays b5.\n",
        "● Black to move (human)\nthat is for the opening of Swap2",
    ] {
        assert_has(&output, part);
    }
    assert_eq!(moves(&output), "h8 i9 j8 a1 a2 b5");
}

#[test]
fn the_engine_takes_the_better_colour() {
    let user = User::new();
    let output = user.play("--swap2", "h8;a1;i9");
    assert_has(&output, "Chooser takes black.\n");
    assert_eq!((moves(&output), last_turn(&output)), ("h8 a1 i9", "◎ White to move (you)"));
    let output = user.play("--swap2", "a1;h8;o15");
    assert_eq!(
        (moves(&output).split(' ').count(), last_turn(&output)),
        (4, "● Black to move (you)")
    );
}

#[test]
fn undo_redo_and_new_put_the_players_back() {
    let output = User::new().play("--swap2", "h8;a1;i9;undo;redo;new");
    let (undone, redone) = output.split_once("Played i9 (takes black) again.").expect(&output);
    assert_has(undone, "Took back i9 (takes black).");
    assert_has(last_turn(undone), "Opener to place 1 stone (you)");
    assert_has(redone, "White to move (you)");
    assert_has(last_turn(redone), "Opener to place 3 stones (you)");
}

#[test]
fn a_game_is_resumed_in_the_middle_of_its_opening() {
    let user = User::new();
    user.play(&format!("{FRIENDS} --swap2"), "h8;i9;j8;add;a1");
    assert_has(last_turn(&user.play("--resume", "")), "Chooser to place 1 stone (human)");
    let output = user.play("--resume --white engine", "");
    assert_has(last_turn(&output), "Opener to choose (you): type black or white");
    assert_eq!(last_turn(&user.play("--resume", "white")), "◎ White to move (you)");
}

#[test]
fn a_brain_opens_and_chooses() {
    for side in ["--black", "--white"] {
        let user = User::new();
        let mut command = user.command("--swap2 --move-time 50ms");
        let script = if side == "--black" { "black" } else { "h8;a1;i9;b2" };
        let output = printed(feed(command.args([side, BRAIN]).spawn().unwrap(), script));
        assert_has(&output, "Chooser takes black.\n");
        let stones = if side == "--black" { 4 } else { 5 };
        assert_eq!(moves(&output).split(' ').count(), stones, "{output}");
    }
}

#[cfg(unix)]
#[test]
fn the_menu_offers_swap2_and_the_screen_leads_through_it() {
    let user = User::new();
    let mut window = pty::Window::open(&user, "", &[]);
    let opening = window.see("free");
    window.click(opening);
    window.see("Swap2");
    window.press("2");
    window.see("Opener   Cinque level 3");
    window.see("> Chooser  you");
    window.see("type black, white, or add for two more stones");
    window.press("black;");
    window.see("Black  you");
    window.see("White plays");
    window.press("help;");
    window.see("in an opening: black, white, add, or a number");
    window.see("the same as eval");
}

#[test]
fn two_people_play_soosyrv_and_each_refusal_has_its_reason() {
    let script = "h9;h8;h9;k8;h7;swap;h6;g8;9;3;white;g8;i7;offer a1;g9;k8;a1;pass;b2";
    let output =
        User::new().play(&format!("{FRIENDS} --opening-rule soosyrv-8 --glyphs ascii"), script);
    for part in [
        "renju 15x15",
        "h9: the opening rule puts this stone on the centre",
        "k8: the opening rule puts this stone in the central 5x5",
        "Opening: Shogetsu (D8)",
        "White takes black.\n",
        "g8 must wait: type how many fifth moves black offers, 1 to 8",
        "declare 9: the number of offers is 1 to 8",
        "type black or white; black offers 3",
        "i7: the offer is a mirror image of g8",
        " 8 . . . . . . 5 X . ",
        "White to keep an offer (human): name one of g8 a1 g9",
        "k8: the fifth move must be one of the offers",
        "White keeps a1.\n",
        "pass: the opening rule allows no pass yet",
    ] {
        assert_has(&output, part);
    }
    assert_eq!(moves(&output), "h8 h9 h7 h6 a1 b2");
}

#[test]
fn swaps_and_offers_outlast_a_save_and_a_resume() {
    let user = User::new();
    user.play(&format!("{FRIENDS} --opening-rule rif"), "kagetsu;black;g7;i8;save half.sgf");
    for start in ["--resume".to_owned(), format!("{FRIENDS} --load half.sgf")] {
        let output = user.play(&start, "j8;j8;a1;save! whole.sgf");
        assert_has(&output, "name one of i8 j8");
        assert_has(
            &user.read("whole.sgf").replace('\n', ""),
            "OC[black];W[gi];OC[offer i8];OC[offer j8];B[jh]",
        );
    }
}

#[test]
fn the_engine_plays_both_roles_of_every_rule() {
    for rule in ["taraguchi-10", "soosyrv-8", "yamaguchi", "rif", "swap", "pro", "long-pro"] {
        let options = format!(
            "--black engine --white engine --level 10 --move-time 1ms --size 9 --opening-rule {rule}"
        );
        assert_has(&User::new().play(&options, ""), "Game over");
    }
}

#[test]
fn a_game_starts_from_a_named_opening() {
    let user = User::new();
    let output = user.play(&format!("{FRIENDS} --load Hogetsu --opening-rule yamaguchi"), "");
    assert_eq!(moves(&output), "h8 i9 i7");
    assert_has(last_turn(&output), "Black to declare a number");
    assert_eq!(moves(&user.play(FRIENDS, "花月;g7")), "h8 h9 i9 g7");
    assert_has(&user.fail("--load kagetsu --opening-rule pro", ""), "outside the central 5x5");
    assert_has(&user.fail("--opening-rule long-pro --size 7", ""), "needs a board of 9x9 or more");
}
