use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::{CINQUE, Desk, bytes, listed, write};

const USES: [&str; 7] = [
    "book show b h8",
    "book grow b h8 --time 1ms",
    "book prove b h8i9 --time 1ms",
    "book export b h8",
    "analyze h8 --nodes 1 --book b",
    "review h8i9 --nodes 1 --book b",
    "play --plain --book b",
];

fn with_book() -> Desk {
    let desk = Desk::new();
    desk.run("analyze h8j9 --depth 2 --book b").unwrap();
    desk
}

#[test]
fn a_book_of_another_rule_is_refused_and_left_as_it_was() {
    let desk = with_book();
    write(&desk, "game", "# rule renju\nh8i9");
    desk.run("book import other game").unwrap();
    let before = bytes(&desk, "b");
    let uses = USES.iter().map(|words| format!("{words} --rule renju"));
    for words in uses.chain(["book import b game".into(), "book merge b other".into()]) {
        desk.refuses(&words, "the book is for");
        assert!(bytes(&desk, "b") == before, "{words}");
    }
}

#[test]
fn a_damaged_book_is_refused_and_left_as_it_was() {
    let desk = with_book();
    let whole = bytes(&desk, "b");
    let mut changed = whole.clone();
    let rules = whole.windows(9).enumerate().filter(|(_, bytes)| bytes == b"freestyle");
    rules.for_each(|(at, _)| changed[at + 12] ^= 1);
    for damaged in [&changed, &whole[..whole.len() / 2], &whole[..20], b"(;SZ[15];B[hh])"] {
        write(&desk, "b", damaged);
        for words in USES {
            desk.refuses(words, "b: it is damaged, or is not a book");
            assert!(bytes(&desk, "b") == damaged, "{words}");
        }
    }
}

#[test]
fn a_book_in_use_is_locked_and_a_kill_leaves_what_was_saved() {
    let desk = with_book();
    let mut batch = Command::new(CINQUE);
    batch.args("analyze --batch --depth 2 --book b".split(' ')).current_dir(desk.file(""));
    let mut batch = batch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(batch.stdout.take().unwrap()).lines();
    for pause in [0, 1100] {
        // The first answer after a second comes with a save.
        std::thread::sleep(std::time::Duration::from_millis(pause));
        std::io::Write::write_all(&mut batch.stdin.as_ref().unwrap(), b"h8k9\n").unwrap();
        answers.next().unwrap().unwrap();
    }
    USES.iter().for_each(|words| desk.refuses(words, "b: the book is locked"));
    batch.kill().and_then(|()| batch.wait()).unwrap();
    assert_eq!(["b h8j9", "b h8k9"].map(|words| listed(&desk, words, "move").len()), [3, 3]);
}
