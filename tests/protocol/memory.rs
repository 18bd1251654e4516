//! Limits on memory, which Linux lets a test set and read.

use crate::brain::{Brain, OPEN_POSITION, under_ulimit};

const MEGABYTE: u64 = 1_000_000;

fn peak_bytes(brain: &Brain) -> u64 {
    bytes(brain, "VmHWM:")
}

fn bytes(brain: &Brain, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", brain.id())).unwrap();
    let kib = status.split_once(field).unwrap().1.split_whitespace().next().unwrap();
    kib.parse::<u64>().unwrap() * 1024
}

#[test]
fn the_whole_process_stays_under_max_memory() {
    for limit in [32 * MEGABYTE, 70 * MEGABYTE] {
        let mut brain = Brain::started(&format!("INFO max_memory {limit}\nINFO max_node 60000"));
        // Every rule has tables of its own, and every change of size makes a new hash table.
        let hash_sizes = [1_000_000, 15_000, 17_000, 0, 1_000_000];
        for ((rule, hash_size), threads) in [0, 1, 4, 8, 9].iter().zip(hash_sizes).zip(1..) {
            brain.send(&format!("INFO rule {rule}\nINFO hash_size {hash_size}"));
            brain.send(&format!("INFO thread_num {threads}")).think(OPEN_POSITION);
        }
        let peak = peak_bytes(&brain);
        assert!((limit / 3..limit).contains(&peak), "{peak} bytes with a limit of {limit}");
    }
}

#[test]
fn a_lower_limit_is_kept_whatever_came_before() {
    let mut brain = Brain::started("INFO hash_size 1000000\nINFO max_node 40000");
    for limit in [70, 32, 70, 350, 32, 70, 32].map(|megabytes| megabytes * MEGABYTE) {
        brain.send(&format!("INFO max_memory {limit}")).think(OPEN_POSITION);
        let held = bytes(&brain, "VmRSS:");
        assert!(held < limit, "{held} bytes with a limit of {limit}");
    }
}

#[test]
fn a_large_table_that_had_no_time_to_go_goes_after_the_move() {
    let mut brain = Brain::started("INFO hash_size 1048576\nINFO max_node 2000");
    brain.think(OPEN_POSITION);
    assert!(bytes(&brain, "VmData:") > 1024 * MEGABYTE);
    brain.send("INFO hash_size 4096\nINFO timeout_turn 0").think(OPEN_POSITION);
    let has_shrunk = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        bytes(&brain, "VmData:") < 64 * MEGABYTE
    });
    assert!(has_shrunk);
}

#[test]
fn a_table_or_threads_that_cannot_be_had_do_not_cost_the_move() {
    for megabytes in (40..=140).step_by(2) {
        let mut brain = Brain::launch(under_ulimit(&format!("-v {}", megabytes * 1024)));
        brain.start("INFO hash_size 67108864\nINFO thread_num 256\nINFO max_node 2000");
        assert!(brain.think(OPEN_POSITION).nodes >= 2000);
        brain.end();
    }
}

#[test]
fn endless_input_is_refused_at_its_limit_and_takes_no_memory() {
    let mut brain = Brain::launch(under_ulimit("-v 100000"));
    brain.start("INFO timeout_turn 0");
    let letters = vec![b'x'; 1 << 20];
    assert_eq!(brain.write(&letters).line(), "ERROR the line is longer than 65536 bytes");
    for _ in 1..40 {
        brain.write(&letters);
    }
    let rows = "7,7,1\n".repeat(485);
    assert_eq!(brain.ask(&format!("\nBOARD\n{rows}")), "ERROR BOARD has more than 484 rows");
    for _ in 0..200 {
        brain.send(&rows);
    }
    assert_eq!(brain.think("BEGIN").point.to_string(), "7,7");
    assert!(peak_bytes(&brain) < 32 * MEGABYTE);
}
