//! The commands that Yixin-Board adds to the protocol.

use cinque::{Point, Score, Size};

use super::command::{Sequel, quote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum YixinCommand {
    /// The best moves, this many at most.
    Best(usize),
    Balance {
        stones: usize,
        target: Score,
    },
    /// A turn of Swap2, on a board that has this many stones.
    Swap2 {
        stones: usize,
    },
    /// One of the six steps of Soosõrv-8, with the number that was declared, the stones so far and
    /// then any offers.
    Soosyrv {
        step: usize,
        declared: u8,
        points: Vec<Point>,
    },
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    ResetBlocks,
    ClearTable,
    ShowInfo,
    /// It is read to its end, and has no effect. One that a person asked for has a `name` to tell
    /// them so; the board sends the others by itself, at every move.
    Unsupported {
        name: Option<&'static str>,
        sequel: Sequel,
    },
}

const ROWS: Sequel = Sequel::Rows("the list");
const AUTOMATIC: [(&str, Sequel); 2] =
    [("YXQUERYDATABASEALL YXQUERYDATABASEALLT", ROWS), ("YXBLOCKPATHRESET", Sequel::Nothing)];
const ON_REQUEST: [(&str, Sequel); 3] = [
    (
        "YXBLOCKPATH YXBLOCKPATHUNDO YXQUERYDATABASEONE YXQUERYDATABASETEXT YXEDITLABELDATABASE \
         YXEDITTEXTDATABASE YXEDITTVDDATABASE YXSETBESTMOVEDATABASE YXCLEARBESTMOVEDATABASE \
         YXDELETEDATABASEONE YXDELETEDATABASEALL",
        ROWS,
    ),
    (
        "YXHASHDUMP YXHASHLOAD YXSETDATABASE YXDBTOPOS YXDBTOTXT YXDBTOTXTALL YXTXTTODB YXLIBTODB \
         YXDBMERGE YXDBSPLIT",
        Sequel::FileName,
    ),
    (
        "YXSAVEDATABASE YXDBCHECK YXDBFIX YXFORBID YXSHOWHASHUSAGE YXPRINTFEATURE \
         YXDRAW YXRESIGN",
        Sequel::Nothing,
    ),
];

impl YixinCommand {
    pub fn starts_search(&self) -> bool {
        matches!(
            self,
            Self::Best(_) | Self::Balance { .. } | Self::Swap2 { .. } | Self::Soosyrv { .. }
        )
    }

    pub fn sequel(&self) -> Sequel {
        match self {
            Self::Block(_) => Sequel::Rows("YXBLOCK"),
            Self::Unblock(_) => Sequel::Rows("YXBLOCKUNDO"),
            Self::Soosyrv { step: 2.., .. } => Sequel::Rows("YXSOOSORVSTEP"),
            Self::Unsupported { sequel, .. } => *sequel,
            _ => Sequel::Nothing,
        }
    }
}

/// Reads a command whose `word` is in upper case. `None` is no command of Yixin-Board's.
pub fn parse(word: &str, arguments: &str) -> Option<Result<YixinCommand, String>> {
    let number = arguments.parse::<i64>().ok();
    let balance = |stones| {
        let most = i64::from(Score::MAX_ESTIMATE.points());
        let points = number.or(arguments.is_empty().then_some(0));
        let points =
            points.ok_or_else(|| format!("needs a value such as 0, not {}", quote(arguments)))?;
        let target = Score::estimate(points.clamp(-most, most) as i32);
        Ok(YixinCommand::Balance { stones, target })
    };
    // A bad number is refused with the rest of the step, after its rows have been read.
    let declared = arguments.parse().unwrap_or(0);
    let soosyrv = |step| YixinCommand::Soosyrv { step, declared, points: Vec::new() };
    Some(Ok(match word {
        "YXNBEST" => match number.filter(|&count| count > 0) {
            Some(count) => YixinCommand::Best(count.min(Size::MAX_AREA as i64) as usize),
            None => return Some(Err(format!("needs a count such as 3, not {}", quote(arguments)))),
        },
        "YXSEARCHDEFEND" => YixinCommand::Best(Size::MAX_AREA),
        "YXBALANCEONE" => return Some(balance(1)),
        "YXBALANCETWO" => return Some(balance(2)),
        "YXSWAP2STEP1" => YixinCommand::Swap2 { stones: 0 },
        "YXSWAP2STEP2" => YixinCommand::Swap2 { stones: 3 },
        "YXSWAP2STEP3" => YixinCommand::Swap2 { stones: 5 },
        "YXSOOSORVSTEP1" => soosyrv(1),
        "YXSOOSORVSTEP2" => soosyrv(2),
        "YXSOOSORVSTEP3" => soosyrv(3),
        "YXSOOSORVSTEP4" => soosyrv(4),
        "YXSOOSORVSTEP5" => soosyrv(5),
        "YXSOOSORVSTEP6" => soosyrv(6),
        "YXBLOCK" => YixinCommand::Block(Vec::new()),
        "YXBLOCKUNDO" => YixinCommand::Unblock(Vec::new()),
        "YXBLOCKRESET" => YixinCommand::ResetBlocks,
        "YXHASHCLEAR" => YixinCommand::ClearTable,
        "YXSHOWINFO" => YixinCommand::ShowInfo,
        _ => {
            let find = |table: &[(&'static str, Sequel)]| {
                table.iter().find_map(|&(names, sequel)| {
                    Some((names.split(' ').find(|&name| name == word)?, sequel))
                })
            };
            let automatic = find(&AUTOMATIC).map(|(_, sequel)| (None, sequel));
            let on_request = || find(&ON_REQUEST).map(|(name, sequel)| (Some(name), sequel));
            let (name, sequel) = automatic.or_else(on_request)?;
            YixinCommand::Unsupported { name, sequel }
        }
    }))
}
