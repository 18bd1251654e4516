//! A node's comment in a file. Its first line may be the move's time, such as `35ms`, which
//! c-gomoku-cli writes too.

use crate::record::{Node, Note, Tree};

pub fn read(tree: &mut Tree, node: Node, text: &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let time = first.strip_suffix("ms").and_then(|digits| digits.parse::<u32>().ok());
    // Anything that would be written back otherwise stays text.
    let time = time.filter(|time| first == format!("{time}ms"));
    let has_time = || tree.notes(node).take(8).any(|note| matches!(note, Note::Time(_)));
    let (time, comment) = if time.is_none() || has_time() { (None, text) } else { (time, rest) };
    time.into_iter().for_each(|time| tree.annotate(node, Note::Time(time)));
    if !comment.is_empty() {
        tree.annotate(node, Note::Comment(comment));
    }
}

pub fn write(tree: &Tree, node: Node) -> String {
    let mut text = String::new();
    let mut gap = "";
    let times = tree.notes(node).filter(|note| matches!(note, Note::Time(_))).take(1);
    for note in times.chain(tree.notes(node).filter(|note| !matches!(note, Note::Time(_)))) {
        match note {
            Note::Time(time) => (text, gap) = (format!("{time}ms"), "\n"),
            Note::Comment(comment) => {
                text.extend([gap, comment]);
                gap = "\n\n";
            }
            _ => {}
        }
    }
    text
}
