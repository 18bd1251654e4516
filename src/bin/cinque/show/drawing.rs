//! One game: its header, a board, and its branches with the numbers of their nodes.

use std::io::Write;

use anyhow::Result;
use cinque::notation::diagram;
use cinque::notation::words::{counted, printable, side};
use cinque::record::{Node, Note, Record, Transcript, Tree};
use cinque::{Color, Outcome};

use super::league;

/// Deeper branches are not indented further, or the output could grow as the square of the file.
const DEEPEST_INDENT: usize = 20;

/// Draws the position at `node`, and lists the branches from `top`.
pub fn write(out: &mut dyn Write, record: &Record, node: Node, top: Node) -> Result<()> {
    let Record { header, tree, .. } = record;
    let played = record.transcript(node)?;
    let [black, white] = Color::BOTH.map(|color| match &header.players[color][..] {
        "" => side(color).to_owned(),
        name => format!("{name} ({color})"),
    });
    let moves = counted(tree.move_count(), "move");
    let all = if tree.has_branches() { " in all branches" } else { "" };
    let round =
        if header.round.is_empty() { String::new() } else { format!("round {}", header.round) };
    let result =
        if header.result.is_empty() { String::new() } else { format!("result {}", header.result) };
    let mut particulars = vec![&*header.event, &round, &header.date, &header.rule_name, &result];
    particulars.retain(|text| !text.is_empty());
    let heading = format!("{black} against {white}, {}, {moves}{all}", league(record));
    for line in [&heading, &particulars.join(", "), &header.comment] {
        if !line.is_empty() {
            writeln!(out, "{}", printable(line))?;
        }
    }
    // Stones are numbered only where that agrees with the numbers of the moves.
    let moves = tree.line(node).into_iter().filter_map(|node| tree.move_at(node)).count();
    let board = match played.moves() {
        line if line.len() + played.surplus == moves => {
            diagram::draw_line(played.game.start().board(), &line)
        }
        _ => diagram::draw(played.game.board()),
    };
    let board = board.join("\n");
    writeln!(out, "\n{board}\n\nNode {node}: {}\n", printable(&state(&played)))?;
    writeln!(out, "{:<15} Moves", "Nodes")?;
    write_branches(out, tree, top)
}

fn state(played: &Transcript) -> String {
    let state = match (played.game.outcome(), &played.verdict) {
        (Some(Outcome::Win(color)), _) => format!("{color} has five in a row"),
        (Some(_), _) => "the game is drawn".to_owned(),
        (None, Some(verdict)) => {
            let end = verdict.winner.map_or("a draw".to_owned(), |color| format!("{color} won"));
            if verdict.reason.is_empty() { end } else { format!("{end}: {}", verdict.reason) }
        }
        (None, None) if played.is_turn_guessed => "the file does not say who moves".to_owned(),
        (None, None) => format!("{} to move", played.game.to_move()),
    };
    match played.surplus {
        0 => state,
        surplus => format!("{state}, and the record goes on for {}", counted(surplus, "move")),
    }
}

/// A row for each run of nodes without a fork, indented under the run that it follows.
fn write_branches(out: &mut dyn Write, tree: &Tree, top: Node) -> Result<()> {
    let moves_to =
        |node| tree.line(node).into_iter().filter(|&it| tree.move_at(it).is_some()).count();
    let mut open = vec![(top, 0, tree.parent(top).map_or(0, moves_to))];
    while let Some((first, depth, before)) = open.pop() {
        let only_child =
            |&node: &Node| tree.first_child(node).filter(|&it| tree.next_sibling(it).is_none());
        let run = std::iter::successors(Some(first), only_child);
        let last = run.clone().last().unwrap_or(first);
        let numbers = if last == first { first.to_string() } else { format!("{first}-{last}") };
        write!(out, "{numbers:<15}{:1$}", "", 2 * depth.min(DEEPEST_INDENT))?;
        let mut moves = before;
        for node in run {
            moves += usize::from(tree.move_at(node).is_some());
            write_node(out, tree, node, moves)?;
        }
        writeln!(out)?;
        open.extend(
            tree.next_sibling(first).filter(|_| first != top).map(|it| (it, depth, before)),
        );
        open.extend(tree.first_child(last).map(|child| (child, depth + 1, moves)));
    }
    Ok(())
}

fn write_node(out: &mut dyn Write, tree: &Tree, node: Node, number: usize) -> Result<()> {
    if tree.notes(node).any(|note| matches!(note, Note::Place(..))) {
        write!(out, " (set-up)")?;
    }
    match (tree.move_at(node), tree.step(node)) {
        (Some((_, step)), _) => write!(out, " {number}.{step}")?,
        (None, Some((_, step))) => write!(out, " {step}")?,
        (None, None) if node == Node::ROOT => write!(out, " (start)")?,
        (None, None) => write!(out, " (no move)")?,
    }
    for note in tree.notes(node) {
        match note {
            Note::Comment(text) => write!(out, " {{{}}}", printable(text.trim()))?,
            Note::Label(point, text) => write!(out, " [{point}: {}]", printable(text))?,
            Note::Rejected(point) => write!(out, " [{point} turned down]")?,
            Note::OpeningEnd => write!(out, " [end of the opening]")?,
            Note::BadMove => write!(out, " [bad move]")?,
            Note::Mark(_, area) => match area.corners() {
                [low, high] if low == high => write!(out, " [{low} marked]")?,
                [low, high] => write!(out, " [{low} to {high} marked]")?,
            },
            _ => {}
        }
    }
    Ok(())
}
