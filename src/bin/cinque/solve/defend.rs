//! The defences against the opponent's win.

use std::time::Instant;

use anyhow::Result;
use cinque::native::Output;
use cinque::notation::json::Header;
use cinque::notation::spaced;
use cinque::notation::words::side;
use cinque::{Defences, Fate, Point, Position, Proof, Reach, Solution, defend};
use serde_json::json;

use super::{Finding, manner, until};

/// The version of the JSON.
const VERSION: u32 = 1;
/// A longer list of losing moves is only counted.
const MOST_NAMED: usize = 20;

pub fn find(
    game: &Position,
    reach: Reach,
    deadline: Instant,
    json: Option<Output>,
) -> Result<Finding> {
    let Defences { threat, fates, .. } = defend(game, reach, &until(deadline))?;
    let (first, kind) = (!game.to_move(), manner(reach));
    let headline = match threat {
        Solution::Win(_, found) => format!("{} threatens to win {}", side(first), manner(found)),
        Solution::NoWin => format!("{} threatens no win {kind}", side(first)),
        _ => format!("No threat to win {kind} was found, but there may be one"),
    };
    let line = threat.proof().map(Proof::main_line).unwrap_or_default();
    let with = |fate| fates.iter().filter(move |it| it.1 == fate).map(|it| it.0);
    let [wins, survives, undecided, loses]: [Vec<_>; 4] =
        [Fate::Wins, Fate::Survives, Fate::Undecided, Fate::Loses].map(|it| with(it).collect());

    if let Some(output) = json {
        let names = |points: &[Point]| json!(Vec::from_iter(points.iter().map(Point::to_string)));
        let lists = [
            ("line", &line),
            ("wins", &wins),
            ("survives", &survives),
            ("undecided", &undecided),
            ("loses", &loses),
        ];
        let lists = lists.map(|(key, points)| format!(r#""{key}":{}"#, names(points))).join(",");
        let (header, answer) = (serde_json::to_string(&Header::new(VERSION, game))?, threat.name());
        let header = header.trim_end_matches('}');
        output.write(format!("{header},\"threat\":\"{answer}\",{lists}}}\n"))?;
    }
    let mut details = Vec::new();
    let mut list = |label: &str, points: &[Point]| {
        details.extend((!points.is_empty()).then(|| format!("{label}: {}", spaced(points))));
    };
    list("Make five", &wins);
    list(&format!("Survive (proved to leave no win {kind})"), &survives);
    list(&format!("Undecided (no win {kind} was found, but there may be one)"), &undecided);
    match loses.len() {
        0 => {}
        count if count == fates.len() => details.push("Every move loses (proved).".to_owned()),
        1..=MOST_NAMED => list("Lose (proved)", &loses),
        count => details.push(format!("Lose (proved): the other {count} moves")),
    }
    Ok(Finding { headline, first, line, details })
}
