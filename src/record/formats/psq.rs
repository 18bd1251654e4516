//! Piskvork's `.psq`: a header, an `x,y,milliseconds` line for each stone, then optional lines
//! for the players' names, an error code and, from Gomocup's judge, `result,league`.

use super::lines;
use crate::board::Color;
use crate::error::Error;
use crate::game::Step;
use crate::record::draft::{Claim, Draft, GOMOKU, Place};
use crate::record::{Node, Note, Record, Result, Verdict, excerpt, unreadable, unwritable};
use crate::rules::Rule;

const MAGIC: &str = "Piskvorky";
/// Piskvork's names for people. It takes any other name for a brain's.
const HUMANS: [&str; 2] = ["homo-1", "homo-2"];
/// Two names, the error code and the result.
const MOST_TAIL_LINES: usize = 4;

pub fn is_header(line: &str) -> bool {
    line.get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub fn read(text: &str) -> Result<Draft> {
    let mut lines = lines(text).peekable();
    let (number, header) = lines.next_if(|(_, line)| is_header(line)).ok_or_else(|| {
        unreadable(format!("a .psq begins with a line such as {MAGIC} 15x15, 11:11, 0"))
    })?;
    let place = Place::Line(number);
    let header: Vec<&str> = header[MAGIC.len()..].split(',').map(str::trim).take(3).collect();
    let size = header[0].parse().map_err(|error| place.blame(error))?;
    let mut draft = Draft::new(Place::Whole, size, GOMOKU);
    push_moves(&mut draft, &mut lines, 1)?;

    let mut tail: Vec<(usize, &str)> = lines.take(MOST_TAIL_LINES + 1).collect();
    // A damaged move must not pass for a name and cut the game short.
    if tail.len() > MOST_TAIL_LINES || tail.iter().any(|(_, line)| parse_move(line).is_some()) {
        return Err(not_a_move(tail[0]));
    }
    if let Some((result, league)) = tail.last().and_then(|(_, line)| line.split_once(','))
        && is_number(result)
    {
        name_league(&mut draft, league.trim());
        tail.pop();
    }
    tail.pop_if(|(_, error_code)| is_number(error_code));
    match tail[..] {
        [] => {}
        [(_, first), (_, second)] => {
            name_players(&mut draft, [first, second], header.get(2) == Some(&"1"));
        }
        [first, ..] => return Err(not_a_move(first)),
    }
    Ok(draft)
}

/// Adds the moves that `lines` begins with, whose numbers count from `origin`. The last may be
/// illegal, which is how a brain forfeits.
pub fn push_moves<'a>(
    draft: &mut Draft,
    lines: &mut std::iter::Peekable<impl Iterator<Item = (usize, &'a str)>>,
    origin: i32,
) -> Result<()> {
    while let Some((number, line)) = lines.next_if(|(_, line)| resembles_move(line)) {
        let ([x, y], time) = parse_move(line).ok_or_else(|| not_a_move((number, line)))?;
        let [column, row] = [x, y].map(|at| at.saturating_sub(origin));
        let point = draft.record.size.point(column.into(), row.into());
        match draft.push_stone(point, format_args!("{x},{y}")) {
            Ok(()) if time > 0 => draft.annotate(Note::Time(time)),
            Ok(()) => {}
            Err(error) if lines.peek().is_some_and(|(_, next)| parse_move(next).is_some()) => {
                return Err(Place::Line(number).blame(error));
            }
            Err(_) => {
                let loser = draft.to_move();
                let name = point.map_or(format!("{x},{y}"), |point| point.to_string());
                let fault = if point.is_some() { "occupied" } else { "off the board" };
                let number = draft.moves + 1;
                let reason =
                    format!("{loser}'s move {number}, {name}, is illegal: the point is {fault}");
                let header = &mut draft.record.header;
                header.set_verdict(&Verdict { winner: Some(!loser), reason });
                header.illegal_move = Some([column, row].map(|at| at.saturating_add(1)));
            }
        }
    }
    Ok(())
}

pub fn name_players(draft: &mut Draft, names: [&str; 2], is_second_black: bool) {
    let players = &mut draft.record.header.players;
    *players = names.map(|name| if HUMANS.contains(&name) { "" } else { name }.to_owned());
    if is_second_black {
        players.reverse();
    }
}

/// Takes the rule from its name or number, or from a Gomocup league such as `Standard1`.
fn name_league(draft: &mut Draft, league: &str) {
    let stem = league.trim_end_matches(|c: char| c.is_ascii_digit());
    let Ok(rule) = league.parse::<Rule>().or_else(|_| stem.parse()) else { return };
    let is_ours = league == rule.to_string();
    draft.claim = match rule {
        // Gomocup has played both under this name.
        Rule::Caro if !is_ours => Claim::Stated(&[Rule::Caro, Rule::StandardCaro]),
        rule => Claim::exactly(rule),
    };
    // In our files, only an opening comes before the first move that took time.
    let tree = &mut draft.record.tree;
    let first_timed = tree.main_line(Node::ROOT).find(|&node| tree.notes(node).next().is_some());
    let last_given = first_timed.and_then(|node| tree.parent(node));
    if let Some(node) = last_given.filter(|&node| is_ours && node != Node::ROOT) {
        tree.annotate(node, Note::OpeningEnd);
    }
}

pub fn not_a_move((number, line): (usize, &str)) -> Error {
    Place::Line(number).refuse(format!("{} is not a move such as 8,8,0", excerpt(line)))
}

pub fn is_number(text: &str) -> bool {
    text.trim().parse::<i64>().is_ok()
}

fn resembles_move(line: &str) -> bool {
    let mut fields = line.split(',');
    // The judge's last line has a word for its second field.
    let is_result = fields.clone().count() == 2 && !fields.clone().all(is_number);
    line.contains(',') && fields.next().is_some_and(is_number) && !is_result
}

pub fn parse_move(line: &str) -> Option<([i32; 2], u32)> {
    let mut fields = line.trim_end_matches(',').split(',').map(str::trim);
    let numbers = [fields.next()?.parse().ok()?, fields.next()?.parse().ok()?];
    let milliseconds: i64 = fields.next().map_or(Ok(0), str::parse).ok()?;
    Some((numbers, milliseconds.clamp(0, u32::MAX.into()) as u32))
}

/// Ends as the judge's files do, with the rule in the league's place: nothing else records it.
pub fn write(record: &Record, moves: &[(Node, Step)]) -> Result<String> {
    let Record { header, tree, .. } = record;
    let [black, white] = header.players.each_ref().map(|name| if name.is_empty() { 0 } else { 11 });
    let mut lines = vec![format!("{MAGIC} {}, {black}:{white}, 0", record.size)];
    let mut least_time = 0;
    for &(node, step) in moves {
        let point =
            step.point().ok_or_else(|| unwritable("a .psq cannot hold a pass; an .sgf can"))?;
        let time =
            tree.notes(node).find_map(|it| if let Note::Time(ms) = it { Some(ms) } else { None });
        let time = time.unwrap_or(0).max(least_time);
        lines.push(format!("{},{},{time}", point.column() + 1, point.row() + 1));
        // The move after the opening must not seem part of it.
        least_time = u32::from(tree.notes(node).any(|note| note == Note::OpeningEnd));
    }
    lines.extend(header.illegal_move.map(|[x, y]| format!("{x},{y},0")));
    lines.extend(Color::BOTH.map(|color| name_line(&header.players[color], HUMANS[color])));
    lines.push("-1".to_owned());
    if !record.is_rule_guessed {
        let played = record.transcript(tree.end())?;
        let result = played.result().flatten().map_or(0, |winner| [2, 1][winner]);
        lines.push(format!("{result},{}", record.rule));
    }
    Ok(lines.join("\r\n") + "\r\n")
}

/// A name that cannot be read as a move, a comment or two lines.
fn name_line(name: &str, unknown: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || c == ',' || c == '\u{feff}', " ");
    match name.trim_start_matches(|c: char| c == '#' || c.is_whitespace()).trim_end() {
        "" => unknown.to_owned(),
        name => name.to_owned(),
    }
}
