//! The SGF and .psq files of release 9009011, whose SGF counts rows from the bottom.

use std::path::Path;

use crate::Desk;

#[test]
fn each_file_reads_as_the_same_games_with_the_same_move_names() {
    let (desk, folder) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/records"));
    let expected = std::fs::read_to_string(folder.join("expected.txt")).unwrap();
    let rows = Vec::from_iter(expected.lines().filter(|line| !line.starts_with('#')));
    assert_eq!(rows.len() + 1, folder.read_dir().unwrap().count());
    for row in rows {
        let [name, rule, size, games @ ..] = &Vec::from_iter(row.split(' '))[..] else { panic!() };
        let lists = format!("# rule {rule}, size {size}\n{}\n", games.join("\n"));
        std::fs::copy(folder.join(name), desk.file(name)).unwrap();
        assert_eq!(desk.run(&format!("convert {name} -")).unwrap(), lists, "{name}");
        desk.run(&format!("convert {name} today.sgf --force")).unwrap();
        assert_eq!(desk.run("convert today.sgf -").unwrap(), lists, "{name}");
    }
    let variation = &desk.json("show review.sgf --node h8h9i8i7j9k10")["games"][0];
    assert_eq!((&variation["nodes"], &variation["result"]), (&28.into(), &"white".into()));
    assert!(desk.run("show play.sgf").unwrap().contains("black won: white resigned"));
}
