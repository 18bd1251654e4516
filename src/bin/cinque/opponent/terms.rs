//! What a brain is told before a game, and in what manner.

use std::time::Duration;

use cinque::{Rule, Size};

use super::Grace;

/// The terms on which a brain plays a game.
#[derive(Clone, Debug)]
pub struct Terms {
    pub rule: Rule,
    pub size: Size,
    pub move_time: Duration,
    pub match_time: Option<Duration>,
    /// What the match clock gains after each move.
    pub increment: Duration,
    pub grace: Grace,
    /// How long the brain may take to answer `START`.
    pub start_time: Duration,
    /// In bytes, for the brain and the processes that it starts.
    pub memory: Option<u64>,
    /// Further `INFO` keys and values. They replace ours of the same key.
    pub info: Vec<(String, String)>,
    pub manager: Manager,
    pub line_end: LineEnd,
    /// Variables of our environment that the brain does not inherit.
    pub hidden_variables: &'static [&'static str],
}

/// Whose manner of speaking to a brain we use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manager {
    Arena,
    Piskvork,
    /// Gomocup's judge does not wait for `OK`, and begins even an empty game with `BOARD`.
    Judge,
}

/// Neither serves every brain: Piskvork sends CRLF, which one written on Unix may not expect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineEnd {
    #[cfg_attr(not(windows), default)]
    Lf,
    #[cfg_attr(windows, default)]
    CrLf,
}

impl LineEnd {
    pub fn other(self) -> Self {
        if self == Self::Lf { Self::CrLf } else { Self::Lf }
    }
}

impl Terms {
    /// A turn clock, with `grace` for each move and for `START`, and no other limit.
    pub fn new(rule: Rule, size: Size, move_time: Duration, grace: Duration) -> Self {
        Self {
            rule,
            size,
            move_time,
            match_time: None,
            increment: Duration::ZERO,
            grace: Grace::EachMove(grace),
            start_time: grace,
            memory: None,
            info: Vec::new(),
            manager: Manager::Arena,
            line_end: LineEnd::default(),
            hidden_variables: &[],
        }
    }

    pub(super) fn start_line(&self) -> String {
        match (self.size.width(), self.size.height()) {
            (width, height) if width == height => format!("START {width}\n"),
            (width, height) => format!("RECTSTART {width},{height}\n"),
        }
    }

    pub(super) fn info_lines(&self) -> String {
        let milliseconds = |time: Duration| time.as_millis().to_string();
        let mut ours = vec![
            ("timeout_turn", milliseconds(self.move_time)),
            ("timeout_match", milliseconds(self.match_time.unwrap_or_default())),
            ("max_memory", self.memory.unwrap_or(0).to_string()),
            ("game_type", "1".to_owned()),
            ("rule", self.rule.number().to_string()),
        ];
        if self.manager == Manager::Piskvork {
            ours[..3].reverse();
        }
        if self.manager != Manager::Arena {
            ours.push(("folder", std::env::temp_dir().display().to_string()));
        }
        if !self.increment.is_zero() {
            ours.push(("time_increment", milliseconds(self.increment)));
        }
        ours.retain(|(key, _)| self.info.iter().all(|theirs| theirs.0 != *key));
        ours.extend(self.info.iter().map(|(key, value)| (key.as_str(), value.clone())));
        let line = |(key, value)| format!("INFO {key} {value}").replace(['\r', '\n'], " ") + "\n";
        ours.into_iter().map(line).collect()
    }
}
