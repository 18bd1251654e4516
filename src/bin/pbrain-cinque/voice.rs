//! Search reports as lines of the protocol.

use std::io::Write;

use cinque::{Line, Point, Size};

use super::output::Output;
use super::stones::{coordinates, spaced};

/// What the manager wants to be told, and how.
#[derive(Clone, Copy, Default)]
pub struct Voice {
    /// It has greeted us as Yixin-Board does. Its points are row, column, with row 0 at the top.
    pub is_yixin_board: bool,
    /// The `REALTIME` lines, which mark points on its board.
    pub marks: bool,
    /// The `INFO` lines, which other managers would take for a move.
    pub variations: bool,
}

impl Voice {
    /// After an iteration.
    pub fn progress(self, output: &mut Output<impl Write>, size: Size, lines: &[Line]) {
        self.mark(output, size, lines);
        self.list(output, size, lines);
        if let [only] = lines {
            output.message(&self.describe(size, only));
        }
    }

    /// Before the move.
    pub fn result(self, output: &mut Output<impl Write>, size: Size, lines: &[Line]) {
        self.list(output, size, lines);
        output.message(&self.describe(size, &lines[0]));
    }

    pub fn describe(self, size: Size, report: &Line) -> String {
        self.describe_ranked(size, report, None)
    }

    /// The form is one of Rapfi's, since that is what clients read.
    fn describe_ranked(self, size: Size, report: &Line, rank: Option<usize>) -> String {
        let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
        let (depth, longest) = (report.depth(), report.longest());
        let (score, nodes) = (report.score(), report.nodes());
        let rate = u128::from(nodes) * 1000 / report.elapsed().as_micros().max(1);
        let (time, line) = (report.elapsed().as_millis(), self.name_line(size, report));
        format!(
            "depth {depth}-{longest}{rank} ev {score} n {nodes} n/ms {rate} tm {time} pv {line}"
        )
    }

    fn list(self, output: &mut Output<impl Write>, size: Size, lines: &[Line]) {
        for (index, line) in lines.iter().enumerate() {
            let (depth, score) = (line.depth(), line.score());
            if lines.len() > 1 {
                output.message(&self.describe_ranked(size, line, Some(index + 1)));
            }
            if self.variations {
                output.line(&format!("INFO PV {index}"));
                output.line(&format!("INFO NUMPV {}", lines.len()));
                output.line(&format!("INFO DEPTH {depth}"));
                output.line(&format!("INFO EVAL {score}"));
                output.line(&format!("INFO WINRATE {:.3}", score.chances()));
                output.line(&format!("INFO BESTLINE {}", spaced(line.moves())));
                output.line("INFO PV DONE");
            }
        }
    }

    pub fn mark(self, output: &mut Output<impl Write>, size: Size, lines: &[Line]) {
        if !self.marks {
            return;
        }
        let mut realtime = |text: &str| output.message(&format!("REALTIME {text}"));
        realtime("REFRESH");
        for (index, line) in lines.iter().enumerate() {
            let kinds: &[&str] = match index {
                _ if line.score().is_loss() => &["LOSE"],
                0 => &[],
                // The board marks a point as searched only if it has seen its search begin.
                _ => &["POS", "DONE"],
            };
            kinds
                .iter()
                .for_each(|kind| realtime(&format!("{kind} {}", coordinates(line.first()))));
        }
        realtime(&format!("VAL {}", lines[0].score().points()));
        realtime(&format!("PV {}", self.name_line(size, &lines[0])));
        realtime(&format!("BEST {}", coordinates(lines[0].first())));
    }

    /// A report's moves by letter and number, as the manager's board has them.
    fn name_line(self, size: Size, report: &Line) -> String {
        let name = |point: Point| match self.is_yixin_board && size.contains(point) {
            true => Point::at(point.row(), size.width() - 1 - point.column()).to_string(),
            false => point.to_string(),
        };
        report.moves().iter().copied().map(name).collect::<Vec<_>>().join(" ").to_uppercase()
    }
}
