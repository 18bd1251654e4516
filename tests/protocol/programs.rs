//! The programs' flags, their log, and the places they run from.

use std::fs;
use std::process::Command;

use crate::brain::{BRAIN, Brain, CINQUE, OPEN_POSITION, command};

/// The lines that a command prints before it exits with status 0.
fn output(program: &str, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Vec<String> {
    let mut command = command(program);
    prepare(&mut command);
    let mut running = Brain::piped(command, "");
    let lines = std::iter::from_fn(|| running.raw_line()).collect();
    running.assert_exits();
    lines
}

#[test]
fn both_programs_answer_help_and_version() {
    for (program, name) in [(BRAIN, "pbrain-cinque"), (CINQUE, "cinque")] {
        let version = format!("{name} {}", env!("CARGO_PKG_VERSION"));
        assert_eq!(output(program, |command| command.arg("--version")), [version]);
        let help = output(program, |command| command.arg("--help"));
        assert!(help.iter().any(|line| line.starts_with(&format!("Usage: {name}"))), "{help:?}");
    }
}

#[test]
fn there_is_no_banner() {
    assert_eq!(output(BRAIN, |command| command), [""; 0]);
}

#[test]
fn the_portable_kernels_search_the_same_nodes() {
    let [fastest, portable] = ["", "portable"].map(|kernels| {
        output(CINQUE, |bench| bench.args(["bench", "--depth", "8"]).env("CINQUE_KERNELS", kernels))
    });
    assert!(portable.contains(&"kernels portable".to_owned()));
    let nodes = |lines: &[String]| {
        lines.iter().find_map(|line| line.strip_prefix("nodes ")?.parse::<u64>().ok()).unwrap()
    };
    assert_eq!(nodes(&fastest), nodes(&portable));
}

const NETWORK: &[u8] = include_bytes!("../../src/eval/weights/network.bin");

#[test]
fn another_network_gives_another_search() {
    // All weights are zero, so this one sees nothing but threats.
    let mut blank = b"cinque network 4\n".to_vec();
    blank.extend(crc32fast::hash(&vec![0; NETWORK.len() - 64]).to_le_bytes());
    blank.resize(NETWORK.len(), 0);
    let folder = tempfile::tempdir().unwrap();
    let search = |network: Option<&[u8]>| {
        let mut program = command(BRAIN);
        if let Some(bytes) = network {
            fs::write(folder.path().join("a.bin"), bytes).unwrap();
            program.arg("--network").arg(folder.path().join("a.bin"));
        }
        let mut brain = Brain::launch(program);
        brain.start("INFO max_depth 6");
        brain.think(OPEN_POSITION)
    };
    assert_eq!(search(Some(NETWORK)), search(None));
    assert_ne!(search(Some(&blank)), search(None));
}

#[test]
fn a_damaged_network_is_refused_with_the_reason() {
    let changed = |index: usize, byte| [&NETWORK[..index], &[byte], &NETWORK[index + 1..]].concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("damaged.bin");
    for (bytes, reason) in [
        (Vec::new(), "not a Cinque network"),
        (changed(15, b'5'), "another version"),
        (NETWORK[..1000].to_vec(), "bytes long"),
        ([NETWORK, b"\n"].concat(), "bytes long"),
        (changed(5000, !NETWORK[5000]), "checksum is wrong"),
    ] {
        fs::write(&path, bytes).unwrap();
        let uses: [(_, &[&str]); 5] = [
            (BRAIN, &[]),
            (CINQUE, &["bench"]),
            (CINQUE, &["analyze", "h8"]),
            (CINQUE, &["review", "h8"]),
            (CINQUE, &["play", "--plain"]),
        ];
        for (program, words) in uses {
            let output = command(program).args(words).arg("--network").arg(&path).output().unwrap();
            let error = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(1), "{words:?}");
            assert!(
                error.contains("damaged.bin: ") && error.contains(reason),
                "{words:?}: {error}"
            );
        }
    }
}

#[test]
fn the_log_has_both_directions_and_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("对局 1.log");
    let script = format!("START 15\nINFO thread_num 256\nINFO max_depth 3\n{OPEN_POSITION}\nEND");
    let (mut by_flag, mut by_variable) = (command(BRAIN), command(BRAIN));
    by_flag.arg("--log").arg(&path);
    by_variable.env("CINQUE_LOG", &path);
    for (program, runs) in [(by_flag, 1), (by_variable, 2)] {
        let mut brain = Brain::piped(program, &script);
        assert_eq!(brain.line(), "OK");
        let reply = format!("> {}\n", brain.read_move().point);
        brain.assert_exits();
        let log = fs::read_to_string(&path).unwrap();
        for part in ["< START 15\n", "> OK\n", "< 11,10,2\n", "] depth 1-", "< END\n"] {
            assert_eq!(log.matches(part).count(), runs, "{part:?} in {log}");
        }
        let processors = std::thread::available_parallelism().unwrap().get().min(256);
        assert!(log.contains(&reply) && log.contains(&format!("threads: {processors} ")), "{log}");
    }
}

#[test]
fn a_log_that_cannot_be_opened_is_mentioned_after_about() {
    let folder = tempfile::tempdir().unwrap();
    let mut program = command(BRAIN);
    program.arg("--log").arg(folder.path().join("missing").join("brain.log"));
    let mut brain = Brain::launch(program);
    assert!(brain.ask("ABOUT").starts_with("name="));
    let notice = brain.ask("START 15");
    assert!(notice.starts_with("MESSAGE there will be no log") && notice.contains("brain.log"));
    assert_eq!(brain.line(), "OK");
    brain.think("BEGIN");
    brain.end();
}

#[cfg(unix)]
#[test]
fn a_log_that_cannot_grow_costs_nothing() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut program = crate::brain::under_ulimit("-f 1");
    program.arg("--log").arg(log.path());
    let mut brain = Brain::launch(program);
    brain.start(&"INFO max_depth 3\n".repeat(1000));
    assert_eq!(brain.think(OPEN_POSITION).depth, 3);
    brain.end();
    assert!((1..=1024).contains(&fs::metadata(log.path()).unwrap().len()));
}

#[test]
fn the_brain_plays_alone_in_a_read_only_folder_with_a_chinese_name() {
    let parent = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = parent.path().join("五子棋 brains");
    let copy = folder.join(std::path::Path::new(BRAIN).file_name().unwrap());
    fs::create_dir(&folder).unwrap();
    // A copy could still be open for writing, in a child that another test is starting.
    fs::hard_link(BRAIN, &copy).unwrap();
    let writable = fs::metadata(&folder).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&folder, read_only).unwrap();

    let mut program = command(&copy);
    program.current_dir(&folder);
    let script = format!("START 20\nINFO folder .\nINFO max_depth 3\nBEGIN\n{OPEN_POSITION}\nEND");
    let mut brain = Brain::piped(program, &script);
    assert_eq!(brain.line(), "OK");
    assert_eq!([brain.read_move().depth, brain.read_move().depth], [0, 3]);
    brain.assert_exits();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::set_permissions(&folder, writable).unwrap();
}

#[test]
fn a_level_is_set_by_its_flag_or_by_info() {
    let mut program = command(BRAIN);
    program.args(["--level", "1"]);
    let mut brain = Brain::launch(program);
    brain.start("INFO timeout_turn 60000");
    assert_eq!(brain.think(OPEN_POSITION).nodes, 0, "level 1 only glances");
    brain.send("INFO level 9\nINFO max_node 3000");
    assert!((1..10_000).contains(&brain.think(OPEN_POSITION).nodes), "a lower limit holds");
    assert!(brain.ask("INFO level 11").contains("INFO level takes 1 to 10"));
    brain.end();
}
