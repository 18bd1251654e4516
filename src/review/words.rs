//! A review in words. Every figure says whether it is proved or an estimate.

use std::fmt;

use super::{Line, Mark, Review};
use crate::board::Color;
use crate::game::Outcome;
use crate::notation::words::{counted, outlook, printable, side};
use crate::notation::{NamedOpening, spaced};

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Foul => "forbidden move",
            Self::MissedWin => "missed win",
            Self::SlowWin => "slower win",
            Self::AllowsWin => "allows a forced win",
            Self::Blunder => "blunder",
            Self::Mistake => "mistake",
            Self::Inaccuracy => "inaccuracy",
        })
    }
}

impl Review {
    /// The players, the rule and the length of the game.
    pub fn heading(&self) -> String {
        let record = &self.transcript;
        let [black, white] = Color::BOTH.map(|color| match printable(&record.players[color]) {
            name if name.is_empty() => side(color).to_owned(),
            name => format!("{name} ({color})"),
        });
        let (rule, size) = (record.game.rule(), record.game.size());
        format!("{black} against {white}, {rule} {size}, {}", counted(self.moves.len(), "move"))
    }

    /// The game and its story in one line.
    pub fn row(&self) -> String {
        let result = match self.transcript.result() {
            Some(Some(winner)) => format!("{winner} won"),
            Some(None) => "drawn".to_owned(),
            None => self.moves.last().map_or(String::new(), |it| outlook(&it.played, it.mover())),
        };
        let proved = self.proved_from().map(|index| format!("lost by move {} (proved)", index + 1));
        let fell = self.losing_move().map(|index| {
            format!("the chances fell most at move {}, {}", index + 1, self.moves[index].point())
        });
        let missed = Some(self.missed_wins().count()).filter(|&count| count > 0);
        let missed = missed.map(|count| counted(count, "missed win"));
        let parts = [Some(self.heading()), Some(result), proved, fell, missed];
        Vec::from_iter(parts.into_iter().flatten()).join("; ")
    }

    /// The story of the game, a sentence to an item.
    pub fn summary(&self) -> Vec<String> {
        let mut sentences = vec![self.ending()];
        if self.transcript.surplus > 0 {
            let surplus = counted(self.transcript.surplus, "move");
            sentences.push(format!("The record goes on for {surplus} after the end."));
        }
        sentences.extend(self.opening());
        let given = self.transcript.opening.min(self.moves.len());
        if given > 0 && self.decisions.is_empty() {
            sentences.push(format!("The opening of {} is not judged.", counted(given, "move")));
        }
        if let Some((loser, index)) = self.loser().zip(self.proved_from()) {
            sentences.push(format!("{} was lost by move {} (proved).", side(loser), index + 1));
        }
        sentences.extend(self.turning_point());
        let missed = Vec::from_iter(self.missed_wins().map(|index| {
            let (judgement, number) = (&self.moves[index], index + 1);
            let (mover, win) = (judgement.mover(), judgement.best());
            format!(
                "move {number}, {mover} {}, where with {} {}",
                judgement.point(),
                win.first(),
                outlook(win, mover)
            )
        }));
        sentences.push(match missed.len() {
            0 => "No missed win was found.".to_owned(),
            count => format!("{}, at {}.", counted(count, "missed win"), missed.join("; ")),
        });
        sentences
    }

    /// The opening's name and rule, and the decisions that went wrong.
    fn opening(&self) -> Vec<String> {
        let game = &self.transcript.game;
        let name = NamedOpening::of(game).map(|it| format!("The opening is {}.", it.title()));
        let faults = Vec::from_iter(self.decisions.iter().filter(|it| it.mark().is_some()));
        let rule = game.opening_rule().filter(|_| !self.decisions.is_empty()).map(|rule| {
            let (all, faults) = (counted(self.decisions.len(), "decision"), faults.len());
            format!("Of {all} under {}, {faults} cost much.", rule.title())
        });
        name.into_iter().chain(rule).chain(faults.iter().map(|it| it.to_string())).collect()
    }

    fn ending(&self) -> String {
        let record = &self.transcript;
        match (record.game.outcome(), &record.verdict) {
            (Some(Outcome::Win(color)), _) => format!("{} won with five in a row.", side(color)),
            (Some(Outcome::Draw), _) => "The game was drawn.".to_owned(),
            (None, Some(verdict)) => {
                let end =
                    verdict.winner.map_or("A draw".to_owned(), |it| format!("{} won", side(it)));
                match printable(&verdict.reason).trim_end_matches('.') {
                    "" => format!("{end}, by the record."),
                    reason => format!("{end}: {reason}."),
                }
            }
            (None, None) => {
                let chances = self.moves.last().map(|last| outlook(&last.played, last.mover()));
                let chances = chances.map_or(String::new(), |chances| format!(": {chances}"));
                format!("The record ends without a five or a result{chances}.")
            }
        }
    }

    fn turning_point(&self) -> Option<String> {
        let Some(index) = self.losing_move() else {
            return match self.loser() {
                Some(loser) => Some(format!("{} stands to lose, but by no one move.", side(loser))),
                None => {
                    let loser = !self.transcript.result()??;
                    Some(format!("{} was not lost on the board.", side(loser)))
                }
            };
        };
        let (judgement, mover) = (&self.moves[index], self.moves[index].mover());
        let better = judgement.better.as_ref().map_or(String::new(), |line| {
            format!(" Better was {}: {}.", line.moves[0], outlook(line, mover))
        });
        Some(format!(
            "By the engine's judgement, the chances fell most at {}.{better}",
            self.name(index)
        ))
    }

    /// A move, and what it leads to.
    fn name(&self, index: usize) -> String {
        let (judgement, mover) = (&self.moves[index], self.moves[index].mover());
        let after = outlook(&judgement.played, mover);
        format!("move {}, {mover} {}: {after}", index + 1, judgement.point())
    }

    /// What is wrong with a move, in a few words.
    pub(super) fn label(&self, index: usize) -> String {
        let mark = self.moves[index].mark().map(|mark| mark.to_string());
        let lost = (self.losing_move() == Some(index)).then(|| "the losing move".to_owned());
        mark.into_iter().chain(lost).collect::<Vec<_>>().join(", ")
    }

    /// The line of the move played and that of the better move, each with its worth.
    pub(super) fn comparison(&self, index: usize) -> Vec<String> {
        let judgement = &self.moves[index];
        let told = |title: &str, line: &Line| {
            let outlook = outlook(line, self.moves[index].mover());
            let five = match line.five(&judgement.before) {
                five if five.is_empty() => String::new(),
                five => format!(" (five: {}-{})", five[0], five[five.len() - 1]),
            };
            format!("{title} {}, {outlook}: {}{five}", line.moves[0], spaced(&line.moves))
        };
        let better = judgement.better.iter().map(|line| told("Better", line));
        [told("Played", &judgement.played)].into_iter().chain(better).collect()
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}", self.heading(), self.summary().join("\n"))?;
        for index in (0..self.moves.len()).filter(|&index| self.is_notable(index)) {
            let (mover, point) = (side(self.moves[index].mover()), self.moves[index].point());
            writeln!(f, "\n{}. {mover} {point}: {}", index + 1, self.label(index))?;
            self.comparison(index).iter().try_for_each(|line| writeln!(f, "    {line}"))?;
        }
        Ok(())
    }
}
