use std::fmt;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use super::{Error, ErrorKind, Limits, Point, Position};
use crate::proof::{self, Answer, Document};
use crate::prover::{self, Verdict};

/// The kinds of win, each of which includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reach {
    /// Every move of the winner is a four (VCF).
    Fours,
    /// Every move of the winner is a four, or threatens a run of fours (VCT).
    Threats,
    /// Any move will do.
    Quiet,
}

/// What [`solve`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Solution {
    /// The side to move wins. The proof is of this kind, though a narrower one may exist.
    Win(Proof, Reach),
    /// It has no win of the kind that was asked for.
    NoWin,
    /// The limits, or the solver's memory, ran out first.
    Unknown,
}

/// Looks for a forced win for the side to move, of the kind `reach` or a narrower one. Fails if
/// the game is over.
///
/// ```
/// use cinque::{Limits, Position, Reach, Rule, Solution, solve};
///
/// // Black can make two open threes at once, but has no four.
/// let mut position = Position::new(Rule::Freestyle, 15)?;
/// position.play_list("h8 a1 i8 a15 j9 o1 j10 o15")?;
/// let limits = Limits::new().nodes(1_000_000);
/// assert!(matches!(solve(&position, Reach::Fours, &limits)?, Solution::NoWin));
///
/// let Solution::Win(proof, Reach::Threats) = solve(&position, Reach::Threats, &limits)? else {
///     panic!("black wins by threats");
/// };
/// proof.verify()?;
/// position.play(proof.main_line()[0])?;
/// # Ok::<(), cinque::Error>(())
/// ```
pub fn solve(position: &Position, reach: Reach, limits: &Limits) -> Result<Solution, Error> {
    let reach = match reach {
        Reach::Fours => prover::Reach::Fours,
        Reach::Threats => prover::Reach::Threats,
        Reach::Quiet => prover::Reach::Quiet,
    };
    let start = Instant::now();
    let mut give_up = |used| limits.nodes.is_some_and(|most| used >= most) || limits.is_up(start);
    Ok(match prover::solve(&position.setup()?, reach, &mut give_up) {
        Verdict::Win(tree, found) => {
            let found = match found {
                prover::Reach::Fours => Reach::Fours,
                prover::Reach::Threats => Reach::Threats,
                prover::Reach::Quiet => Reach::Quiet,
            };
            Solution::Win(Proof { position: Box::new(position.clone()), tree }, found)
        }
        Verdict::None(_) => Solution::NoWin,
        Verdict::Unknown => Solution::Unknown,
    })
}

/// A claim that the side to move in a position wins: its move, and what it does after every reply.
///
/// ```
/// use cinque::{ErrorKind, Proof};
///
/// // Black has an open three, makes an open four, and then a five at whichever end is left.
/// let json = r#"{"version":1,"rule":"freestyle","size":15,"position":"h8a1i8a15j8o1",
///     "result":"win","proof":{"move":"k8","replies":{"l8":{"move":"g8"}},"otherwise":["l8"]}}"#;
/// let proof = Proof::from_json(json)?;
/// proof.verify()?;
///
/// let mut written = Vec::new();
/// proof.write_json(&mut written)?;
/// let damaged = Proof::from_json(&String::from_utf8(written)?.replace("g8", "f8"))?;
/// assert_eq!(damaged.verify().unwrap_err().kind(), ErrorKind::Refuted);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Proof {
    position: Box<Position>,
    tree: proof::Proof,
}

impl Proof {
    /// Reads what [`write_json`](Self::write_json) or `cinque solve --json` wrote. It is only a
    /// claim until it is [verified](Self::verify).
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let document =
            Document::read(text).map_err(|error| ErrorKind::Unreadable.because(error))?;
        let tree =
            document.proof.ok_or_else(|| ErrorKind::Unreadable.because("there is no proof"))?;
        Ok(Self { position: Box::new(Position(document.game)), tree })
    }

    /// Writes the position and the proof as `cinque verify` reads them. It can run to many megabytes.
    pub fn write_json(&self, output: impl Write) -> io::Result<()> {
        let (game, tree) = (self.position.0.clone(), self.tree.clone());
        let mut output = BufWriter::new(output);
        Document { game, result: Answer::Win, proof: Some(tree) }.write(&mut output)?;
        output.flush()
    }

    /// The position that is won.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The winning move, and those of both sides after it against a stubborn defence.
    pub fn main_line(&self) -> Vec<Point> {
        self.tree.main_line().into_iter().map(Point).collect()
    }

    /// Checks the proof against every legal reply, by the plain rules and with no search. The
    /// error names the first hole.
    pub fn verify(&self) -> Result<(), Error> {
        let checked = proof::verify(&self.position().setup()?, &self.tree);
        checked.map_err(|hole| ErrorKind::Refuted.because(hole))
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Proof");
        fields.field("position", self.position()).field("main_line", &self.main_line());
        fields.finish_non_exhaustive()
    }
}
