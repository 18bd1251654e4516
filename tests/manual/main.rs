//! What the manual promises: its examples run, and so do those of the last release.

#[path = "../common/desk.rs"]
#[allow(dead_code, reason = "other suites use the rest")]
mod desk;
#[cfg(unix)]
mod examples;
mod stored;

/// Any change to the search, the evaluation or the network shows here. One that is meant gives its
/// new count in its commit.
#[test]
fn the_bench_counts_the_same_nodes_on_every_machine() {
    let text = desk::Desk::new().run("bench").unwrap();
    assert!(text.contains("\nnodes 2934395\n"), "{text}");
}
