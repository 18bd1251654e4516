//! `--engines DIR`: a teacher's folder of bots.

use std::os::unix::fs::PermissionsExt;

use crate::venue::*;

trials![a_folder_of_bots_is_ranked_and_its_broken_ones_named];

fn hand_in(venue: &Venue, name: &str, text: &str, mode: u32) {
    let path = venue.path("bots").join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
}

fn bot(habits: &str) -> String {
    format!("#!/bin/sh\nexec '{}' puppet {habits}\n", std::env::current_exe().unwrap().display())
}

fn a_folder_of_bots_is_ranked_and_its_broken_ones_named() {
    let venue = Venue::new();
    for (name, text, mode) in [
        ("pbrain-ann", bot(STRONG), 0o755),
        ("bo/brain.sh", bot(WEAK), 0o755),
        ("bo/helper.py", "pass".to_owned(), 0o644),
        ("cy.py", "print('OK')".to_owned(), 0o755),
        ("di.sh", bot(WEAK), 0o644),
        ("ed.sh", bot(WEAK).replace('\n', "\r\n"), 0o755),
        ("flo.sh", bot("needs=numpy"), 0o755),
        ("gus/bot.c", "int main;".to_owned(), 0o644),
        ("README.md", "Week 3".to_owned(), 0o755),
    ] {
        hand_in(&venue, name, &text, mode);
    }
    let event = || venue.event(&[], "--engines bots NO--out");
    let told = String::from_utf8(event().output().unwrap().stderr).unwrap();
    let lines: Vec<_> = told.lines().filter(|line| line.starts_with("set aside: ")).collect();
    let causes = ["no #! line", "chmod +x", "CRLF", "no such module", "only bot.c"];
    assert!(
        lines.len() == 5 && lines.iter().zip(causes).all(|(line, cause)| line.contains(cause)),
        "{told}"
    );
    assert_holds(&told, &["being no programs: README.md"]);
    assert_eq!(table(&mut event()), ["ann +2 =0 -0 f0", "bo +0 =0 -2 f0"]);

    // One is mended, one comes late, and one leaves.
    hand_in(&venue, "di.sh", &bot(WEAK), 0o755);
    hand_in(&venue, "al.sh", &bot(WEAK), 0o755);
    std::fs::remove_file(venue.path("bots/cy.py")).unwrap();
    let table = table(&mut event());
    assert_eq!((table.len(), &*table[0]), (4, "ann +6 =0 -0 f0"));
    assert_eq!(venue.path("matches").read_dir().unwrap().count(), 1);
}
