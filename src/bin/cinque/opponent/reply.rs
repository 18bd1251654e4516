//! What a line of a brain's output means.

use std::fmt;

use cinque::Step;
use cinque::notation::parse_step_list;
use serde::{Deserialize, Serialize};

/// A line that may answer a request.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    Move(i64, i64),
    Suggestion(i64, i64),
    /// Two points or more, which only a turn of Swap2 can be answered with.
    Stones(Vec<(i64, i64)>),
    Swap,
    /// The answer to `OPENING`.
    Steps(Vec<Step>),
    /// `ERROR` or `UNKNOWN`, with the whole line.
    Error(String),
}

impl Reply {
    pub fn parse(line: &str) -> Option<Self> {
        let point = |text: &str| {
            let (x, y) = text.split_once(',')?;
            Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        if word.is_empty() {
            None
        } else if is("OK") {
            Some(Self::Ok)
        } else if is("ERROR") || is("ERROR:") || is("UNKNOWN") {
            Some(Self::Error(line.to_owned()))
        } else if is("SUGGEST") {
            point(rest).map(|(x, y)| Self::Suggestion(x, y))
        } else if is("SWAP") && rest.is_empty() {
            Some(Self::Swap)
        } else if is("STEPS") {
            parse_step_list(rest).ok().filter(|steps| !steps.is_empty()).map(Self::Steps)
        } else if let Some((x, y)) = point(line) {
            Some(Self::Move(x, y))
        } else {
            line.split_whitespace().map(point).collect::<Option<_>>().map(Self::Stones)
        }
    }
}

/// Whether a line is of the kind that every manager skips.
pub fn is_chatter(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or_default();
    word.eq_ignore_ascii_case("MESSAGE") || word.eq_ignore_ascii_case("DEBUG")
}

/// What a brain said of the search behind a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    pub depth: Option<u32>,
    pub score: Option<Evaluation>,
}

/// A score for the side that moves, on the brain's own scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Evaluation {
    Points(serde_json::Number),
    /// Such as `+M5` or `-M4`.
    Proved(String),
}

impl Evaluation {
    fn parse(word: &str) -> Option<Self> {
        let (sign, size) = word.strip_prefix('-').map_or(('+', word), |size| ('-', size));
        match size.trim_start_matches('+').strip_prefix('m') {
            Some(plies) if plies == "*" || plies.parse::<u16>().is_ok() => {
                Some(Self::Proved(format!("{sign}M{plies}")))
            }
            _ => word.trim_start_matches('+').parse().ok().map(Self::Points),
        }
    }

    /// A proved result is infinite.
    pub fn value(&self) -> f64 {
        match self {
            Self::Points(points) => points.as_f64().unwrap_or_default(),
            Self::Proved(text) if text.starts_with('-') => f64::NEG_INFINITY,
            Self::Proved(_) => f64::INFINITY,
        }
    }
}

impl Thought {
    /// Takes in a line. The protocol has no form for these, so it goes by the usual words.
    pub fn hear(&mut self, line: &str) {
        let line = line.to_ascii_lowercase();
        let words: Vec<&str> =
            line.split([' ', '\t', '=', ':', '|', ',']).filter(|word| !word.is_empty()).collect();
        let after = |keys: &[&str]| {
            let start = words.iter().position(|word| keys.contains(word))? + 1;
            words[start..].iter().copied().find(|&word| word != "cp")
        };
        let is_lesser_line = after(&["multipv"]).is_some_and(|rank| rank != "1")
            || words.get(1).is_some_and(|word| word.starts_with('(') && *word != "(1)");
        if is_lesser_line || line.contains("ponder") {
            return;
        }
        let depth = after(&["depth"]).and_then(|word| word.split(['-', '/']).next()?.parse().ok());
        self.depth = depth.or(self.depth);
        let score = after(&["ev", "eval", "evaluation", "score", "val", "value"]);
        self.score = score.and_then(Evaluation::parse).or(self.score.take());
    }
}

/// As in `depth 9, score +M5`, without what is unknown.
impl fmt::Display for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = self.score.as_ref().map(|score| match score {
            Evaluation::Points(points) => format!("score {points}"),
            Evaluation::Proved(text) => format!("score {text}"),
        });
        let depth = self.depth.map(|depth| format!("depth {depth}"));
        f.write_str(&depth.into_iter().chain(score).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_that_is_a_point_is_a_move() {
        assert_eq!(Reply::parse("7 , -1"), Some(Reply::Move(7, -1)));
        assert_eq!(Reply::parse("suggest 3,4"), Some(Reply::Suggestion(3, 4)));
        assert_eq!(Reply::parse("3,4  5,6"), Some(Reply::Stones(vec![(3, 4), (5, 6)])));
        assert_eq!(Reply::parse("swap"), Some(Reply::Swap));
        for stray in ["swap 2", "3,4 5", "MESSAGE 3,4", "3,4,1", "depth 3,4", "OKAY", "1,000 n", ""]
        {
            assert_eq!(Reply::parse(stray), None, "{stray}");
        }
    }

    #[test]
    fn depth_and_score_are_heard_in_the_usual_forms() {
        for (lines, expected) in [
            ("MESSAGE depth 9-17 ev -35 n 900 n/ms 1 tm 9 pv H8", "[9,-35]"),
            (
                "MESSAGE Speed 1M | Depth 12-20 | Eval +M7 | Node 3K\nMESSAGE Bestline H8",
                "[12,\"+M7\"]",
            ),
            ("DEBUG depth=3, score=0.25", "[3,0.25]"),
            ("INFO DEPTH 4\nINFO EVAL -M4", "[4,\"-M4\"]"),
            ("MESSAGE (1) depth 5 ev 7\nMESSAGE (2) depth 5 ev 1", "[5,7]"),
            ("MESSAGE [Pondering] Depth 9 | Eval 1\nMESSAGE my score is good", "[null,null]"),
        ] {
            let mut thought = Thought::default();
            lines.lines().for_each(|line| thought.hear(line));
            assert_eq!(serde_json::to_string(&(thought.depth, thought.score)).unwrap(), expected);
        }
    }
}
