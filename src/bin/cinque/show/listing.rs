//! A row for each game, for people or for programs.

use std::io::Write;

use anyhow::Result;
use cinque::Color;
use cinque::notation::json::SetUp;
use cinque::notation::words::printable;
use cinque::record::{Node, Note, Record};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Entry, league};

const VERSION: u32 = 1;
/// Rows are printed as they are read, so the columns cannot be fitted to them.
const WIDTHS: [usize; 7] = [6, 22, 22, 6, 5, 5, 25];

pub fn write_table(out: &mut dyn Write, games: &mut dyn Iterator<Item = Entry>) -> Result<()> {
    let mut row = |cells: &[&str]| {
        let mut line = String::new();
        for (cell, width) in cells.iter().zip(WIDTHS.into_iter().chain([0])) {
            let cell = printable(cell);
            line.push_str(&cell);
            line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.width()) + 2));
        }
        writeln!(out, "{}", line.trim_end())
    };
    row(&["Game", "Black", "White", "Result", "Moves", "Nodes", "Rule", "Event"])?;
    for (number, game) in games {
        let number = number.to_string();
        match game {
            Ok((record, _)) => {
                let Record { header, tree, .. } = &record;
                let moves =
                    tree.main_line(Node::ROOT).filter_map(|node| tree.move_at(node)).count();
                let [moves, nodes] = [moves, tree.move_count()].map(|count| count.to_string());
                let ([black, white], event) =
                    (&header.players, format!("{} {}", header.event, header.date));
                row(&[
                    &number,
                    black,
                    white,
                    &header.result,
                    &moves,
                    &nodes,
                    &league(&record),
                    event.trim(),
                ])
            }
            Err(error) => row(&[&number, &format!("error: {error:#}")]),
        }?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Game<'a> {
    number: usize,
    rule: String,
    rule_guessed: bool,
    size: serde_json::Value,
    black: &'a str,
    white: &'a str,
    event: &'a str,
    round: &'a str,
    date: &'a str,
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<SetUp>,
    moves: String,
    nodes: usize,
}

pub fn write_json(out: &mut dyn Write, games: &mut dyn Iterator<Item = Entry>) -> Result<()> {
    write!(out, "{{\"version\":{VERSION},\"games\":[")?;
    let mut gap = "\n";
    for (number, game) in games {
        out.write_all(std::mem::replace(&mut gap, ",\n").as_bytes())?;
        match game {
            Ok((record, node)) => {
                serde_json::to_writer(&mut *out, &described(number, &record, node)?)
            }
            Err(error) => {
                let entry = serde_json::json!({"number": number, "error": format!("{error:#}")});
                serde_json::to_writer(&mut *out, &entry)
            }
        }?;
    }
    Ok(writeln!(out, "\n]}}")?)
}

fn described(number: usize, record: &Record, end: Node) -> Result<Game<'_>> {
    let Record { header, tree, size, .. } = record;
    let (line, is_square) = (tree.line(end), size.width() == size.height());
    let moves = line.iter().filter_map(|&node| Some(tree.move_at(node)?.1));
    let first_nodes = line.iter().copied().take_while(|&node| tree.step(node).is_none());
    let sets_up =
        |&node: &Node| tree.notes(node).any(|it| matches!(it, Note::Place(..) | Note::ToMove(_)));
    let start =
        first_nodes.filter(sets_up).last().map(|node| record.transcript(node)).transpose()?;
    let setup = start.filter(|start| !start.game.is_plain()).map(|start| SetUp::of(&start.game));
    let winner = header.verdict().map(|verdict| verdict.winner);
    Ok(Game {
        number,
        rule: record.rule.to_string(),
        rule_guessed: record.is_rule_guessed,
        size: if is_square { size.width().into() } else { size.to_string().into() },
        black: &header.players[Color::Black],
        white: &header.players[Color::White],
        event: &header.event,
        round: &header.round,
        date: &header.date,
        result: winner.map(|winner| winner.map_or("draw".to_owned(), |it| it.to_string())),
        illegal_move: header.illegal_move.map(|_| &*header.comment),
        setup,
        moves: moves.map(|step| step.to_string()).collect(),
        nodes: tree.move_count(),
    })
}
