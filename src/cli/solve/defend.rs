//! The defences against the opponent's win.

use anyhow::Result;
use serde_json::json;

use super::{Finding, manner};
use crate::board::Point;
use crate::cli::analyze::Output;
use crate::notation::spaced;
use crate::play::words::side;
use crate::proof::{Answer, Document};
use crate::prover::{Defences, Fate, Reach, Verdict, defend};
use crate::rules::{Game, Setup};

/// A longer list of losing moves is only counted.
const MOST_NAMED: usize = 20;

pub fn find(
    game: &Game,
    reach: Reach,
    is_late: &mut dyn FnMut() -> bool,
    json: Option<Output>,
) -> Result<Finding> {
    let Defences { threat, fates } = defend(&Setup::from(game), reach, is_late);
    let (first, kind) = (!game.to_move(), manner(reach));
    let (answer, headline, line) = match threat {
        Verdict::Win(proof, found) => {
            let headline = format!("{} threatens to win {}", side(first), manner(found));
            (Answer::Win, headline, proof.main_line())
        }
        Verdict::None(_) => {
            (Answer::None, format!("{} threatens no win {kind}", side(first)), Vec::new())
        }
        Verdict::Unknown => {
            let headline = format!("No threat to win {kind} was found, but there may be one");
            (Answer::Unknown, headline, Vec::new())
        }
    };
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
        output
            .write(&format!("{{{},\"threat\":\"{answer}\",{lists}}}\n", Document::header(game)))?;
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
