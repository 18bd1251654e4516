//! Any bytes as a file of games: no reader panics, and what is read can be written and read again.

#![cfg_attr(not(test), no_main)]

use cinque::record::{Collection, Format, Given, Kind, Node, Record};

/// The first byte of an input picks how the rest is read.
const KINDS: [Kind; 12] = [
    Kind::Moves,
    Kind::Points,
    Kind::Psq,
    Kind::Sgf,
    Kind::Lib,
    Kind::Pos,
    Kind::Bdt,
    Kind::Rif,
    Kind::Sav,
    Kind::Rec,
    Kind::Playok,
    Kind::Links,
];
const NAMES: [&str; 4] = ["", "a.lib", "a.pos", "0102AbCd02.rec"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let given = Given {
        kind: KINDS.get(usize::from(choice % 16)).copied(),
        encoding: (choice & 0x10 != 0).then(|| "gbk".parse().unwrap()),
        size: (choice & 0x20 != 0).then(|| "20x9".parse().unwrap()),
        ..Given::default()
    };
    let Ok(file) = Collection::new(bytes.into(), NAMES[usize::from(choice / 64)], given) else {
        return;
    };
    file.games().flatten().for_each(|record| check(&record));
});

fn check(record: &Record) {
    for node in record.tree.walk().take(20) {
        // A variation may be illegal.
        record.transcript(node).map(|played| played.record()).ok();
    }
    for format in [Format::Sgf, Format::Lib, Format::Psq, Format::Moves] {
        let bytes = match format.write(record) {
            Err(error) if format == Format::Sgf => panic!("SGF holds everything: {error}"),
            Err(_) => continue,
            Ok(bytes) => bytes,
        };
        let again = Collection::new(bytes, "", Given::default()).and_then(|file| file.game(1));
        let again = again.unwrap_or_else(|error| panic!("{format:?}: {error}"));
        // A library has no empty nodes, so its main line cannot end where another goes on.
        let (line, expected) = (moves(&again), moves(record));
        let goes_on = format == Format::Lib && line.starts_with(&expected);
        assert!(line == expected || goes_on, "{format:?}");
        if matches!(format, Format::Sgf | Format::Lib) {
            assert_eq!(again.tree.move_count(), record.tree.move_count(), "{format:?}");
        }
    }
}

fn moves(Record { tree, .. }: &Record) -> Vec<(cinque::Color, cinque::Step)> {
    tree.main_line(Node::ROOT).filter_map(|node| tree.move_at(node)).collect()
}
