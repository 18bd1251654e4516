//! Games that open by Swap2.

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
    window.see("in Swap2: black, white, or add two stones");
    window.see("the same as eval");
}
