//! One game a line: a move list such as `h8i9`, or offsets from the centre such as `0,0, 1,1`.
//! A comment such as `# rule renju, size 15x15` holds for the lines below it.

use std::fmt::Write;

use super::{filled_lines, lines};
use crate::board::Size;
use crate::error::ErrorKind;
use crate::game::Step;
use crate::notation::{parse_steps, parse_steps_on};
use crate::record::draft::{Claim, Draft, GOMOKU, Place, least_size};
use crate::record::{Given, Node, Record, Result, excerpt, unreadable};

/// The line of a game without moves.
const NO_MOVES: &str = "-";

/// Whether a line is meant as a game, even if it has a fault.
pub fn resembles(line: &str) -> bool {
    let line = uncommented(line);
    match has_offsets(line) {
        true => pairs(line).next().is_some_and(|it| it.is_ok()),
        false => {
            let mut words = parse_steps(line).take(3).map(|step| step.is_ok());
            line.trim() == NO_MOVES
                || words.next() == Some(true)
                || words.filter(|&it| it).count() == 2
        }
    }
}

fn is_ambiguous(text: &str, given: &Given) -> bool {
    given.kind.is_none() && may_be_points(text)
}

pub fn read<'a>(text: &'a str, given: &'a Given) -> impl Iterator<Item = Result<Draft>> {
    let is_ambiguous = is_ambiguous(text, given);
    let mut lines = filled_lines(text).peekable();
    let (mut claim, mut size, mut fitting) = (Claim::Guessed(GOMOKU), given.size, None);
    let games = std::iter::from_fn(move || {
        while let Some((_, comment)) = lines.next_if(|(_, line)| line.starts_with('#')) {
            if let Some((new_claim, new_size)) = header(comment) {
                (claim, size) = (new_claim, new_size.or(given.size));
            }
        }
        let (number, line) = lines.next()?;
        let (place, line) = (Place::Line(number), uncommented(line));
        let has_offsets = has_offsets(line);
        // The names of moves mean the same on any board, but offsets do not.
        let board = size.unwrap_or_else(|| match has_offsets {
            true => Size::USUAL,
            false => *fitting.get_or_insert_with(|| least_size_for(text)),
        });
        let mut draft = Draft::new(place, board, GOMOKU);
        draft.claim = claim.clone();
        let mut pushed = match has_offsets {
            true => push_offsets(&mut draft, line, size.is_some()),
            false => push_moves(&mut draft, line),
        }
        .map_err(|error| place.blame(error));
        while let Some((number, line)) = lines.next_if(|(_, line)| move_number(line) > Some(1)) {
            let place = Place::Line(number);
            pushed = pushed.and_then(|()| go_on(&mut draft, line).map_err(|it| place.blame(it)));
        }
        Some(pushed.map(|()| draft))
    });
    let refusal = "each line is one pair of numbers: --read-as points reads them as the stones of one \
                   game, counted from 0, and --read-as offsets as openings, counted from the centre";
    is_ambiguous
        .then(|| Err(unreadable(refusal)))
        .into_iter()
        .chain(games.take_while(move |_| !is_ambiguous))
}

/// Whether the text begins with offsets, and no header says from which centre they count.
pub fn lacks_center(text: &str, given: &Given) -> bool {
    let mut comments = filled_lines(text).map(|it| it.1).take_while(|line| line.starts_with('#'));
    lines(text).next().is_some_and(|(_, line)| has_offsets(line))
        && !is_ambiguous(text, given)
        && !comments.any(|comment| header(comment).is_some_and(|(_, size)| size.is_some()))
}

/// One game, over any number of lines, by the names of its moves or the protocol's `x,y`.
pub fn read_points(text: &str, given: &Given) -> Result<Draft> {
    let pairs = |line| pairs(uncommented(line)).map_while(Result::ok);
    let points = lines(text).flat_map(|(_, line)| pairs(line));
    let points = points.filter_map(|[x, y]| Size::LARGEST.point(x.into(), y.into()));
    let fitting = || least_size(points.chain(named_points(text)));
    let mut draft = Draft::new(Place::Whole, given.size.unwrap_or_else(fitting), GOMOKU);
    for (number, line) in lines(text) {
        let line = uncommented(line);
        let pushed = match has_offsets(line) {
            true => push_pairs(&mut draft, line, [0, 0]),
            false => push_moves(&mut draft, line),
        };
        pushed.map_err(|error| Place::Line(number).blame(error))?;
    }
    Ok(draft)
}

/// The least of the usual boards that holds every move that the text names.
pub fn least_size_for(text: &str) -> Size {
    least_size(named_points(text))
}

fn named_points(text: &str) -> impl Iterator<Item = crate::board::Point> {
    let steps =
        lines(text).flat_map(|(_, line)| parse_steps(uncommented(line)).map_while(Result::ok));
    steps.filter_map(Step::point)
}

pub fn push_moves(draft: &mut Draft, line: &str) -> Result<()> {
    parse_steps_on(draft.record.size, line).try_for_each(|step| draft.push(step?))
}

/// Adds a line such as `3. j8 k9`, which is numbered by moves or by pairs of them.
fn go_on(draft: &mut Draft, line: &str) -> Result<()> {
    let (before, moves) = (move_number(line).unwrap_or(1) - 1, draft.moves);
    if before != moves && before != moves / 2 {
        let refusal = format!("the number {} cannot follow {moves} move(s)", before + 1);
        return Err(unreadable(refusal + "; a new game begins with 1. or with no number"));
    }
    push_moves(draft, uncommented(line))
}

fn move_number(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')']).and(line[..line.len() - rest.len()].parse().ok())
}

fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(moves, _comment)| moves)
}

fn has_offsets(line: &str) -> bool {
    let start = line.trim_start_matches(['-', '+']);
    start.starts_with(|c: char| c.is_ascii_digit()) && move_number(line).is_none()
}

/// Whether the file could as well be a game's stones, as the protocol numbers them.
fn may_be_points(text: &str) -> bool {
    let pair = |line| match Vec::from_iter(pairs(uncommented(line)).take(2))[..] {
        [Ok([x, y])] if x >= 0 && y >= 0 => Some([x, y]),
        _ => None,
    };
    lines(text).all(|(_, line)| pair(line).is_some())
        && lines(text).any(|(_, line)| pair(line) != Some([0, 0]))
}

fn pairs(line: &str) -> impl Iterator<Item = Result<[i32; 2]>> {
    let words = line.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let mut numbers = words.filter(|word| !word.is_empty()).map(|word| {
        word.parse()
            .map_err(|_| unreadable(format!("{} is not an offset such as -2", excerpt(word))))
    });
    std::iter::from_fn(move || {
        let (x, y) = (numbers.next()?, numbers.next());
        let y =
            y.unwrap_or_else(|| Err(unreadable("offsets come in pairs, and the last has no y")));
        Some(x.and_then(|x| Ok([x, y?])))
    })
}

fn push_pairs(draft: &mut Draft, line: &str, origin: [usize; 2]) -> Result<()> {
    pairs(line).try_for_each(|pair| {
        let [x, y] = pair?;
        let [column, row] =
            [(origin[0], x), (origin[1], y)].map(|(at, by)| at as i64 + i64::from(by));
        draft.push_stone(draft.record.size.point(column, row), format_args!("{x},{y}"))
    })
}

fn push_offsets(draft: &mut Draft, line: &str, is_size_known: bool) -> Result<()> {
    let center = draft.record.size.center();
    push_pairs(draft, line, [center.column(), center.row()]).map_err(|error| match error.kind() {
        ErrorKind::OffBoard if !is_size_known => error.kind().because(format!(
            "{error}; offsets count from the centre, so --size must name any other board, and \
             --read-as points reads numbers that count from the corner"
        )),
        _ => error,
    })
}

/// The rule and the size in a comment that says nothing else.
fn header(comment: &str) -> Option<(Claim, Option<Size>)> {
    let words = comment.split(|c: char| c.is_whitespace() || "#,;:=".contains(c));
    let mut words = words.filter(|word| !word.is_empty());
    let (mut claim, mut size) = (None, None);
    while let Some(key) = words.next() {
        match (key.to_ascii_lowercase().as_str(), words.next()?) {
            ("rule", name) => claim = Some(Claim::named(name)),
            ("size", sides) => size = Some(sides.parse().ok()?),
            _ => return None,
        }
    }
    match (claim, size) {
        (None | Some(Claim::Unknown(_)), None) => None,
        (claim, size) => Some((claim.unwrap_or(Claim::Guessed(GOMOKU)), size)),
    }
}

/// A game's line, under a header if that differs from the `last` one.
pub fn write(record: &Record, moves: &[(Node, Step)], last: &mut String) -> String {
    let header = match record.is_rule_guessed {
        true => format!("# size {}\n", record.size),
        false => format!("# rule {}, size {}\n", record.rule, record.size),
    };
    let mut text = if header == *last { String::new() } else { header.clone() };
    *last = header;
    for (_, step) in moves {
        // Writing to a string cannot fail.
        let _ = write!(text, "{step}");
    }
    text + if moves.is_empty() { NO_MOVES } else { "" } + "\n"
}
