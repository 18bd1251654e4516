//! The match folders that release 9009011 wrote, of formats 1 and 2, under their default names.

use std::path::{Path, PathBuf};

use crate::venue::*;

trials![
    the_releases_folders_are_ranked,
    #[cfg(unix)]
    the_releases_folders_are_resumed_and_extended,
];

/// Each folder, the rest of the command that made it, and the release's own standings.
const FOLDERS: [(&str, &str, &[&str]); 3] = [
    (
        "matches/3-engines-98d5dfc2",
        "--engine ./pbrain-rows name=c --games 3 --rule renju",
        &["c +4 =0 -2 f2", "b +3 =0 -3 f3", "a +2 =0 -4 f4"],
    ),
    ("matches/a-vs-b-2f25f39d", "--games 4", &["a +2 =0 -2 f0", "b +2 =0 -2 f0"]),
    (
        "matches/a-vs-b-a92a1689",
        "--games 2 --swap2 --rule standard",
        &["a +1 =0 -1 f0", "b +1 =0 -1 f0"],
    ),
];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/arena").join(name)
}

fn the_releases_folders_are_ranked() {
    for (folder, _, standings) in FOLDERS {
        assert_eq!(table(Venue::new().cinque("standings").arg(stored(folder))), standings);
    }
}

#[cfg(unix)]
fn the_releases_folders_are_resumed_and_extended() {
    let venue = Venue::new();
    std::os::unix::fs::symlink(stored("pbrain-rows"), venue.path("pbrain-rows")).unwrap();
    for (folder, ..) in FOLDERS {
        std::fs::create_dir_all(venue.path(folder)).unwrap();
        for file in ["event.json", "games.jsonl"].map(|name| format!("{folder}/{name}")) {
            std::fs::copy(stored(&file), venue.path(&file)).unwrap();
        }
    }
    for (folder, options, standings) in FOLDERS {
        let courses = || -> Vec<_> {
            let course = |game: &serde_json::Value| {
                ["black", "moves", "result"].map(|key| game[key].clone())
            };
            venue.games(folder).iter().map(course).collect()
        };
        let (whole, journal) = (courses(), format!("{folder}/games.jsonl"));
        let first = venue.read(&journal).split_inclusive('\n').next().unwrap().to_owned();
        venue.write(&journal, &first);
        let engines =
            "--engine ./pbrain-rows name=a --engine ./pbrain-rows name=b --move-time 1min";
        let play = |options: &str| table(&mut venue.cinque(&format!("match {engines} {options}")));
        assert_eq!(play(options), standings);
        assert_eq!(courses(), whole);
        play(&options.replace("--games 2", "--games 3"));
        assert!(venue.read(&journal).starts_with(&first) && courses().starts_with(&whole));
        assert_eq!(courses().len() > whole.len(), options.contains("--games 2"));
    }
    assert_eq!(venue.path("matches").read_dir().unwrap().count(), FOLDERS.len());
}
