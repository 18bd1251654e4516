//! Piskvork's `.psq`: a header, an `x,y,milliseconds` line for each stone, then optional lines
//! for the players' names, an error code and, from Gomocup's judge, `result,league`.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::draft::{Draft, Place, Spot};
use super::{Record, excerpt, lines};
use crate::board::Color;

const MAGIC: &str = "Piskvorky";
/// Piskvork's names for people. It takes any other name for a brain's.
const HUMANS: [&str; 2] = ["homo-1", "homo-2"];

pub fn is_header(line: &str) -> bool {
    line.get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub fn parse(text: &str) -> Result<Draft> {
    let mut lines = lines(text).peekable();
    let (number, header) = lines.next().context("the file has no header")?;
    let mut draft = Draft::new(Place::Line(number));
    let header: Vec<&str> = header[MAGIC.len()..].split(',').map(str::trim).collect();
    draft.size = Some(header[0].parse().map_err(anyhow::Error::msg).context(draft.place)?);

    while let Some((number, line)) = lines.next_if(|(_, line)| resembles_move(line)) {
        let place = Place::Line(number);
        let (spot, time) = parse_move(line).with_context(|| not_a_move(number, line))?;
        draft.moves.push((place, spot));
        draft.times.push(time);
    }

    let mut tail: Vec<(usize, &str)> = lines.collect();
    // A damaged move must not pass for a name and cut the game short.
    if tail.len() > 4 || tail.iter().any(|(_, line)| parse_move(line).is_some()) {
        bail!(not_a_move(tail[0].0, tail[0].1));
    }
    if let Some((result, league)) = tail.last().and_then(|(_, line)| line.split_once(','))
        && is_number(result)
    {
        draft.name_rule(league);
        tail.pop();
    }
    tail.pop_if(|(_, error_code)| is_number(error_code));
    if let [(_, first), (_, second)] = tail[..] {
        let name = |name| if HUMANS.contains(&name) { String::new() } else { name.to_owned() };
        draft.players = [first, second].map(name);
        if header.get(2) == Some(&"1") {
            draft.players.reverse();
        }
    } else {
        ensure!(tail.is_empty(), not_a_move(tail[0].0, tail[0].1));
    }
    Ok(draft)
}

fn not_a_move(number: usize, line: &str) -> String {
    format!("{}: {} is not a move such as 8,8,0", Place::Line(number), excerpt(line))
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<i64>().is_ok()
}

fn resembles_move(line: &str) -> bool {
    line.split_once(',').is_some_and(|(x, _)| is_number(x))
}

fn parse_move(line: &str) -> Option<(Spot, Duration)> {
    let mut fields = line.trim_end_matches(',').split(',').map(str::trim);
    let spot = Spot::Numbered(fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let milliseconds: i64 = fields.next().map_or(Ok(0), str::parse).ok()?;
    Some((spot, Duration::from_millis(milliseconds.max(0) as u64)))
}

/// Ends as the judge's files do, with the rule in the league's place: nothing else records it.
pub fn write(record: &Record) -> String {
    let game = &record.game;
    let [black, white] = record.players.each_ref().map(|name| if name.is_empty() { 0 } else { 11 });
    let mut lines = vec![format!("{MAGIC} {}, {black}:{white}, 0", game.size())];
    for (index, point) in game.moves().iter().enumerate() {
        let time = record.times.get(index).map_or(0, Duration::as_millis);
        lines.push(format!("{},{},{time}", point.column() + 1, point.row() + 1));
    }
    lines.extend(Color::BOTH.map(|color| name_line(&record.players[color], HUMANS[color])));
    let result = record.result().flatten().map_or(0, |winner| [2, 1][winner]);
    lines.push(format!("-1\r\n{result},{}\r\n", game.rule()));
    lines.join("\r\n")
}

/// A name that cannot be read as a move, a comment or two lines.
fn name_line(name: &str, unknown: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || c == ',', " ");
    match name.trim().trim_start_matches(['#', ' ']) {
        "" => unknown.to_owned(),
        name => name.to_owned(),
    }
}
