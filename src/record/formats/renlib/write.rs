//! From records to a library's bytes.

use fxhash::FxHashMap;

use super::*;
use crate::board::{Color, Point, Size};
use crate::game::Step;
use crate::record::formats::comments;
use crate::record::{Encoding, Node, Note, Record, Result, Tree, excerpt, unwritable};

/// How many of a node's notes a new one is compared with. Thousands of games may share a node.
const COMPARED_NOTES: usize = 16;

/// The games so far, merged into one tree of moves.
#[derive(Debug, Default)]
pub struct Library {
    tree: Tree,
    games: usize,
}

/// A node that is still to be written, or a label that has no move of its own.
struct Item<'a> {
    node: Option<Node>,
    point: Option<Point>,
    label: Option<&'a str>,
    has_sibling: bool,
}

impl Library {
    /// Adds all of a record, or else nothing.
    pub fn add(&mut self, record: &Record) -> Result<()> {
        if record.size != Size::USUAL {
            return Err(unwritable(format!("a .lib is for {}, not {}", Size::USUAL, record.size)));
        }
        let source = &record.tree;
        // The way to the current node, each with the side to move after it.
        let mut path = Vec::new();
        for node in source.walk() {
            let to_move = climb(&mut path, source, node).unwrap_or(Color::Black);
            crate::record::writer::check_turn(source, node, to_move, "a .lib")?;
            path.push((node, if source.move_at(node).is_some() { !to_move } else { to_move }));
        }
        drop(path);
        let (mut path, is_merging) = (Vec::new(), self.games > 0);
        for node in source.walk() {
            let (parent, tree) =
                (climb(&mut path, source, node).unwrap_or(Node::ROOT), &mut self.tree);
            let (place, is_new) = match source.move_at(node) {
                None => (parent, !is_merging),
                Some((color, step)) => {
                    let mut siblings =
                        tree.children(parent).take(if is_merging { Size::MAX_AREA } else { 0 });
                    let known = siblings.find(|&it| tree.step(it) == Some((color, step)));
                    drop(siblings);
                    (known.unwrap_or_else(|| tree.add(parent, color, step)), known.is_none())
                }
            };
            for note in source.notes(node) {
                let is_known = || {
                    matches!(note, Note::Time(_))
                        || tree.notes(place).take(COMPARED_NOTES).any(|it| it == note)
                };
                let is_foreign = matches!(note, Note::Property(name, _) if name != NAME);
                if !is_foreign && (is_new || !is_known()) {
                    tree.annotate(place, note);
                }
            }
            path.push((node, place));
        }
        self.games += 1;
        Ok(())
    }

    pub fn bytes(&self, encoding: Encoding) -> Result<Vec<u8>> {
        let tree = &self.tree;
        let mut bytes = [MAGIC, &VERSION].concat();
        bytes.resize(HEADER_LENGTH, 0xff);
        let label = pass_label(tree, Node::ROOT);
        let mut items =
            vec![Item { node: Some(Node::ROOT), point: None, label, has_sibling: false }];
        while let Some(Item { node, point, label, has_sibling }) = items.pop() {
            let before = items.len();
            node.into_iter().for_each(|node| push_branches(tree, node, &mut items));
            let comment = node.map(|node| comments::write(tree, node)).filter(|it| !it.is_empty());
            let mut notes = node.into_iter().flat_map(|node| tree.notes(node));
            let is_on_stone = |note| match (note, point) {
                (Note::Mark(_, area), Some(point)) => area.contains(point),
                _ => false,
            };
            let flags = [
                (HAS_SIBLING, has_sibling),
                (IS_LEAF, items.len() == before),
                (IS_MARKED, notes.clone().any(is_on_stone)),
                (HAS_COMMENT, comment.is_some()),
                (IS_SHOWN, notes.any(|note| note == Note::Shown)),
                (IS_NO_MOVE, node.is_none()),
                (HAS_MORE_FLAGS, label.is_some()),
            ];
            bytes.push(point.map_or(NO_POINT, |it| (16 * (14 - it.row()) + it.column() + 1) as u8));
            bytes.push(flags.iter().filter(|it| it.1).map(|it| it.0).sum());
            bytes.extend(label.iter().flat_map(|_| [0, HAS_LABEL]));
            for text in comment.as_deref().map(titled).as_deref().into_iter().chain(label) {
                let encoded = encoding.encode(text).ok_or_else(|| {
                    unwritable(format!("{} cannot be written in {encoding}", excerpt(text)))
                })?;
                bytes.extend(encoded.iter().filter(|&&byte| byte != 0));
                bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
            }
        }
        Ok(bytes)
    }
}

/// Shortens `path` to end at the node's parent, and returns what it holds for that.
fn climb<T: Copy>(path: &mut Vec<(Node, T)>, tree: &Tree, node: Node) -> Option<T> {
    let parent = tree.parent(node)?;
    while path.pop_if(|(last, _)| *last != parent).is_some() {}
    path.last().map(|last| last.1)
}

/// Stacks the node's moves and then its spare labels, with the first on top.
fn push_branches<'a>(tree: &'a Tree, node: Node, items: &mut Vec<Item<'a>>) {
    let before = items.len();
    let item = |node, point, label| Item { node, point, label, has_sibling: true };
    items.extend(tree.children(node).map(|child| {
        let point = tree.step(child).and_then(|(_, step)| Step::point(step));
        item(Some(child), point, if point.is_none() { pass_label(tree, child) } else { None })
    }));
    let mut unlabelled = None;
    for note in tree.notes(node) {
        let Note::Label(point, text) = note else { continue };
        let unlabelled = unlabelled.get_or_insert_with(|| {
            FxHashMap::from_iter((before..items.len()).rev().map(|at| (items[at].point, at)))
        });
        match unlabelled.remove(&Some(point)) {
            Some(at) => items[at].label = Some(text),
            None => items.push(item(None, Some(point), Some(text))),
        }
    }
    items[before..].reverse();
    items.get_mut(before).into_iter().for_each(|last| last.has_sibling = false);
}

fn pass_label(tree: &Tree, node: Node) -> Option<&str> {
    tree.notes(node)
        .find_map(|note| if let Note::Property(NAME, text) = note { Some(text) } else { None })
}

/// The first line becomes the title, which RenLib always shows.
fn titled(comment: &str) -> String {
    let comment = comment.replace(END_OF_TITLE, " ");
    match comment.split_once('\n') {
        Some(("", _)) => format!("{END_OF_TITLE}{}", comment.replace('\n', "\r\n")),
        Some((title, body)) => format!("{title}{END_OF_TITLE}{}", body.replace('\n', "\r\n")),
        None => comment,
    }
}
