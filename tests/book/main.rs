//! `cinque book` and `--book`, as a user meets them.

#[path = "../common/desk.rs"]
mod desk;
mod safety;
mod transfer;
mod using;

use desk::{CINQUE, Desk};
use serde_json::Value;

/// One field of each move that `book show` lists.
fn listed(desk: &Desk, words: &str, field: &str) -> Vec<Value> {
    let page = desk.json(&format!("book show {words}"));
    page["moves"].as_array().unwrap().iter().map(|listing| listing[field].clone()).collect()
}

fn write(desk: &Desk, name: &str, content: impl AsRef<[u8]>) {
    std::fs::write(desk.file(name), content).unwrap();
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    std::fs::read(desk.file(name)).unwrap()
}
