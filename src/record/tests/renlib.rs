//! RenLib's libraries.

use super::*;

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], nodes].concat()
}

#[test]
fn a_tree_is_read_and_written_byte_for_byte() {
    let bytes = library(
        b"\x00\x00\x78\x08Title\x08one\r\ntwo\0\0\x68\x91\0\x01a\0\x00\x00\x01\x44\x69\xc8ok\0\0\
          \xef\x43\0\x01no\0\0",
    );
    let sgf =
        "SZ[15];B[hh]C[Title\none\ntwo]LB[hg:a][oo:no](;W[hg]MA[hg];B[];W[aa]SH[])(;W[ig]C[ok])";
    let record = only(&bytes);
    assert_eq!(
        (as_sgf(&record), record.rule, record.is_rule_guessed),
        (sgf.into(), Rule::Renju, true)
    );
    assert_eq!(Format::Lib.write(&only(format!("(;{sgf})"))).unwrap(), bytes);
}

#[test]
fn old_and_unfinished_libraries_open() {
    let sgf = |nodes| as_sgf(&only(library(nodes)));
    assert_eq!(sgf(b"\x78\x80\x79\x00\x0a"), "SZ[15];B[hh];W[ih]");
    assert_eq!(sgf(b"\x78\x60Ol\xe4\0\0\0\0\0"), "SZ[15];B[hh]C[Old]");
    assert_eq!(sgf(b"\x00\x00\x00\xc0\x78\x48\x08body\0"), "SZ[15](;B[])(;B[hh]C[body])");
    let headless = read_named(b"\x78\x00\x68\x40", "old.LIB", Given::default()).unwrap();
    assert_eq!(main_line(&headless[0]), "h8 h9");
}

#[test]
fn a_damaged_library_is_refused() {
    for (nodes, expected) in [
        (&b"\x78\x00\xf1\x40"[..], "byte 22: 0xf1 is not a point"),
        (b"\x78\x48cut", "the library is cut short inside a comment"),
        (b"\x78\x41", "the library is cut short inside a node"),
        (b"\x78\x00\x78\x40", "move 2, h8: the point is occupied"),
    ] {
        assert!(refusal(library(nodes)).starts_with(expected), "{}", refusal(library(nodes)));
    }
}

#[test]
fn comments_are_in_the_encoding_that_is_named() {
    let (bytes, gbk) = (library(b"\0\0\x78\x48\xbb\xa8\xd4\xc2\0\0"), "gbk".parse().unwrap());
    assert!(refusal(&bytes).contains("--encoding"));
    let records =
        read_named(&bytes, "", Given { encoding: Some(gbk), ..Given::default() }).unwrap();
    assert_eq!(as_sgf(&records[0]), "SZ[15];B[hh]C[花月]");
    let written = |encoding| {
        let mut writer = Writer::new(Format::Lib);
        writer.set_library_encoding(encoding);
        writer.write(&records[0]).and_then(|_| writer.finish())
    };
    assert_eq!(written(gbk), Ok(bytes));
    assert!(written("latin1".parse().unwrap()).is_err());
}

#[test]
fn games_merge_and_one_that_does_not_fit_leaves_no_trace() {
    let games =
        "(;B[hh]C[a];W[hg])(;B[hh]C[a];C[b];W[ig])(;B[aa];W[bb];AB[cc])(;B[aa];B[bb])(;SZ[20])";
    let mut writer = Writer::new(Format::Lib);
    let fits = Vec::from_iter(read(games).unwrap().iter().map(|it| writer.write(it).is_ok()));
    assert_eq!(fits, [true, true, false, false, false]);
    assert_eq!(as_sgf(&only(writer.finish().unwrap())), "SZ[15];B[hh]C[a\n\nb](;W[hg])(;W[ig])");
}
