//! A tree of steps in three flat arrays, so that a node costs 24 bytes and nothing recurses,
//! not even `drop`.

use std::fmt;
use std::iter::successors;
use std::num::NonZeroU32;

use super::{Note, Result, excerpt, unreadable};
use crate::board::{Color, Point};
use crate::game::Step;
use crate::notation::parse_steps;

/// A place in a [`Tree`]. It is displayed as its number: the root is 0, and a file's nodes follow
/// in the file's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    /// The start of the game. It has no step, but may have a set-up.
    pub const ROOT: Self = Self(0);
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Steps that branch, with notes on them. A node's first child carries on its main line. The rules
/// are applied when a line is [played](super::Record::transcript), not when it is added.
///
/// Its methods panic if they are given a node of a larger tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    nodes: Vec<Links>,
    notes: Vec<Entry>,
    text: String,
}

/// Children and notes each form a ring, which is held by its last member. So one link serves both
/// to append and to find the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Links {
    step: Option<(Color, Step)>,
    parent: u32,
    next_sibling: u32,
    last_child: Option<NonZeroU32>,
    /// Counted from 1.
    last_note: Option<NonZeroU32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    note: Note<Span>,
    next: u32,
}

/// The start and the end of a piece of the tree's text.
type Span = [u32; 2];

fn index(length: usize) -> u32 {
    length.try_into().expect("a tree is under 4 GiB")
}

impl Default for Tree {
    fn default() -> Self {
        let root =
            Links { step: None, parent: 0, next_sibling: 0, last_child: None, last_note: None };
        Self { nodes: vec![root], notes: Vec::new(), text: String::new() }
    }
}

impl Tree {
    /// Adds a step after `parent`, as its last branch. `color` is the side to move.
    pub fn add(&mut self, parent: Node, color: Color, step: Step) -> Node {
        let node = self.add_empty(parent);
        self.set_step(node, color, step);
        node
    }

    /// Adds a node for notes alone, such as a change of set-up.
    pub fn add_empty(&mut self, parent: Node) -> Node {
        let new = index(self.nodes.len());
        let last = std::mem::replace(&mut self.links_mut(parent).last_child, NonZeroU32::new(new));
        let next_sibling = last.map_or(new, |last| {
            std::mem::replace(&mut self.links_mut(Node(last.get())).next_sibling, new)
        });
        let parent = parent.0;
        self.nodes.push(Links {
            step: None,
            parent,
            next_sibling,
            last_child: None,
            last_note: None,
        });
        Node(new)
    }

    pub(super) fn set_step(&mut self, node: Node, color: Color, step: Step) {
        self.links_mut(node).step = Some((color, step));
    }

    /// Adds a note to those that `node` has.
    pub fn annotate(&mut self, node: Node, note: Note<&str>) {
        let note = match (note, self.notes.last().map(|entry| entry.note)) {
            // A long name is not stored again for each of many values.
            (Note::Property(name, value), Some(Note::Property(known, _)))
                if self.text(known) == name =>
            {
                Note::Property(known, self.store(value))
            }
            _ => note.map(|text| self.store(text)),
        };
        let new = index(self.notes.len());
        let last = std::mem::replace(&mut self.links_mut(node).last_note, NonZeroU32::new(new + 1));
        let next = last.map_or(new, |last| {
            std::mem::replace(&mut self.notes[last.get() as usize - 1].next, new)
        });
        self.notes.push(Entry { note, next });
    }

    fn store(&mut self, text: &str) -> Span {
        let start = self.text.len();
        self.text.push_str(text);
        [start, self.text.len()].map(index)
    }

    fn text(&self, [start, end]: Span) -> &str {
        &self.text[start as usize..end as usize]
    }

    fn links(&self, node: Node) -> &Links {
        &self.nodes[node.0 as usize]
    }

    fn links_mut(&mut self, node: Node) -> &mut Links {
        &mut self.nodes[node.0 as usize]
    }

    /// The node's step, if it has one, and the side that was to move.
    pub fn step(&self, node: Node) -> Option<(Color, Step)> {
        self.links(node).step
    }

    /// The node's step, if that is a move: a stone or a pass.
    pub fn move_at(&self, node: Node) -> Option<(Color, Step)> {
        self.step(node).filter(|(_, step)| matches!(step, Step::Stone(_) | Step::Pass))
    }

    /// The node's notes, in the order in which they were added.
    pub fn notes(&self, node: Node) -> impl Iterator<Item = Note<&str>> + Clone {
        let last = self.links(node).last_note.map(|last| last.get() - 1);
        let next = |at: u32| self.notes[at as usize].next;
        successors(last.map(next), move |&at| (Some(at) != last).then(|| next(at)))
            .map(|at| self.notes[at as usize].note.map(|span| self.text(span)))
    }

    /// The node before, unless this is the root.
    pub fn parent(&self, node: Node) -> Option<Node> {
        (node != Node::ROOT).then(|| Node(self.links(node).parent))
    }

    /// The node that carries on the main line from here.
    pub fn first_child(&self, node: Node) -> Option<Node> {
        Some(Node(self.links(Node(self.links(node).last_child?.get())).next_sibling))
    }

    /// The next branch from the node's parent.
    pub fn next_sibling(&self, node: Node) -> Option<Node> {
        Some(Node(self.links(node).next_sibling)).filter(|&next| next > node)
    }

    /// The branches from `node`, the main one first.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// `node`, and its main line to the end.
    pub fn main_line(&self, node: Node) -> impl Iterator<Item = Node> + Clone {
        successors(Some(node), |&node| self.first_child(node))
    }

    /// The last node of the game's main line.
    pub fn end(&self) -> Node {
        self.main_line(Node::ROOT).last().unwrap_or(Node::ROOT)
    }

    /// The nodes from the root to `node`, both included.
    pub fn line(&self, node: Node) -> Vec<Node> {
        let mut line: Vec<_> = successors(Some(node), |&node| self.parent(node)).collect();
        line.reverse();
        line
    }

    /// Every node: each before its branches, and a branch whole before the next.
    pub fn walk(&self) -> impl Iterator<Item = Node> {
        successors(Some(Node::ROOT), |&node| {
            let mut upwards = successors(Some(node), |&node| self.parent(node));
            self.first_child(node).or_else(|| upwards.find_map(|node| self.next_sibling(node)))
        })
    }

    /// The number of stones and passes in all branches.
    pub fn move_count(&self) -> usize {
        (0..index(self.nodes.len())).filter_map(|at| self.move_at(Node(at))).count()
    }

    /// Whether the main line is not the only one.
    pub fn has_branches(&self) -> bool {
        self.main_line(Node::ROOT).count() < self.nodes.len()
    }

    /// The node that a number names, or the first that moves such as `h8 i9` lead to.
    pub fn find(&self, name: &str) -> Result<Node> {
        if let Ok(number) = name.trim().parse::<u64>() {
            let last = self.nodes.len() - 1;
            return match number <= last as u64 {
                true => Ok(Node(number as u32)),
                false => Err(unreadable(format!("there is no node {number}, only 0 to {last}"))),
            };
        }
        let wanted: Vec<Step> = parse_steps(name).collect::<Result<_>>()?;
        // Siblings may repeat a move, so the first that fits can be a dead end.
        let (mut open, mut deepest) = (vec![(Node::ROOT, 0)], 0);
        while let Some((node, matched)) = open.pop() {
            if matched == wanted.len() {
                return Ok(node);
            }
            deepest = deepest.max(matched);
            let first = open.len();
            open.extend(self.children(node).filter_map(|child| match self.move_at(child) {
                Some((_, step)) => (step == wanted[matched]).then_some((child, matched + 1)),
                None => Some((child, matched)),
            }));
            open[first..].reverse();
        }
        let (name, step) = (excerpt(name), wanted[deepest]);
        Err(unreadable(format!("no branch begins {name}: none has {step} as move {}", deepest + 1)))
    }

    /// The stones of the steps, and the corners of the notes.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        let corners = self.notes.iter().filter_map(|entry| Some(entry.note.area()?.corners()));
        self.nodes
            .iter()
            .filter_map(|links| links.step.and_then(|(_, it)| it.point().or(it.offer())))
            .chain(corners.flatten())
    }

    /// Puts other steps in place of the stones, and moves the notes' points. Offers stay, since
    /// files hold them by name.
    pub(super) fn redraw(&mut self, stone: impl Fn(Point) -> Step, moved: impl Fn(Point) -> Point) {
        for (_, step) in self.nodes.iter_mut().filter_map(|links| links.step.as_mut()) {
            *step = step.point().map_or(*step, &stone);
        }
        self.notes.iter_mut().for_each(|entry| entry.note.move_points(&moved));
    }
}
