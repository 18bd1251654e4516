//! The best lines of a position, all at once or in slices.

use super::{Engine, Limits, Line, Monitor, Score, Survey, opening};
use crate::board::Point;
use crate::error::Error;
use crate::game::{Outcome, Position};
use crate::rules::{Rule, Setup};
use crate::search::{Inquiry, Purpose};

/// How far from the centre a first move may be, to be worth a line.
const FIRST_MOVE_REACH: usize = 3;

/// An analysis that goes on in as many slices as the caller likes, each from where the last ended.
///
/// ```
/// use cinque::{Analysis, Engine, Limits, Position, Rule, Survey};
///
/// let mut position = Position::new(Rule::Renju, 15)?;
/// position.play_list("h8 i9 j8")?;
/// let (mut engine, mut analysis) = (Engine::new(), Analysis::new(&position, &Survey::best(2))?);
/// while analysis.lines().first().is_none_or(|best| best.depth() < 8) {
///     engine.advance(&mut analysis, &Limits::new().nodes(2000), &mut ());
/// }
/// assert_eq!(analysis.lines().len(), 2);
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone)]
pub struct Analysis {
    setup: Setup,
    inquiry: Inquiry,
}

impl Analysis {
    /// Fails if the game is over. On an empty board the centre leads, and in renju it stands alone.
    pub fn new(position: &Position, survey: &Survey) -> Result<Self, Error> {
        let (setup, mut survey) = (position.playable()?, *survey);
        let leader = opening::first_move(&setup.board).filter(|&it| !survey.barred.contains(it));
        if let Some(center) = leader {
            let reach = if setup.rule == Rule::Renju { 0 } else { FIRST_MOVE_REACH };
            survey
                .barred
                .extend(setup.board.empty_points().filter(|it| it.distance(center) > reach));
        }
        let mut inquiry = Inquiry::new(survey, Purpose::Study);
        inquiry.leader = leader;
        Ok(Self { setup, inquiry })
    }

    /// The same analysis, which starts from the `known` lines.
    pub(super) fn knowing(mut self, known: Vec<Line>) -> Self {
        for line in known {
            self.inquiry.take_as_known(self.setup.board.images(line.first()), line);
        }
        self
    }

    /// The same analysis, but with a line for each of the moves that mirror one another.
    pub fn with_mirror_images(mut self) -> Self {
        self.inquiry.lists_images = true;
        self
    }

    /// The best moves so far, best first.
    pub fn lines(&self) -> Vec<Line> {
        self.inquiry.lines().into_iter().map(Line::trimmed).collect()
    }

    /// The positions entered in all slices.
    pub fn nodes(&self) -> u64 {
        self.inquiry.nodes
    }

    /// Makes the next slice one in which the prover alone looks over the lines, with so many `nodes`.
    pub(crate) fn audit_next(&mut self, nodes: u64) {
        self.inquiry.audit_nodes = Some(nodes);
    }

    /// Whether another slice would learn nothing more.
    pub fn is_finished(&self) -> bool {
        self.inquiry.is_finished()
    }
}

struct Progress<F>(F);

impl<F: FnMut(&[Line])> Monitor for Progress<F> {
    fn report(&mut self, lines: &[Line]) {
        self.0(lines);
    }
}

impl Engine {
    /// The best `count` moves, best first, and at least one. Fails if the game is over.
    ///
    /// Moves that ignore a threat are left out, and of mirror images only one is listed. `progress` is given the lines so far as the search
    /// deepens.
    ///
    /// ```
    /// use cinque::{Engine, Limits, Position, Rule};
    ///
    /// // Black has an open three, and wins at either end.
    /// let mut position = Position::new(Rule::Freestyle, 15)?;
    /// position.play_list("h8 a1 i8 a15 j8 o1")?;
    /// let show = |lines: &[cinque::Line]| println!("{:?}", lines[0].moves());
    /// let lines = Engine::new().analyze(&position, 2, &Limits::new().depth(4), show)?;
    /// assert_eq!(lines.len(), 2);
    /// for line in lines {
    ///     assert!(line.score().is_win());
    ///     assert_eq!((line.score().plies(), line.moves().len()), (Some(3), 3));
    /// }
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn analyze(
        &mut self,
        position: &Position,
        count: usize,
        limits: &Limits,
        progress: impl FnMut(&[Line]),
    ) -> Result<Vec<Line>, Error> {
        self.analyze_with(position, &Survey::best(count.max(1)), limits, &mut Progress(progress))
    }

    /// The same for a `survey` that may bar moves, and with a `monitor` that may end the search.
    /// The list is empty only if every answer to a threat is barred.
    pub fn analyze_with(
        &mut self,
        position: &Position,
        survey: &Survey,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Line>, Error> {
        let mut analysis = self.analysis(position, survey)?;
        self.advance(&mut analysis, limits, monitor);
        Ok(analysis.lines())
    }

    /// The worth of one move, whatever it ignores. Fails if it is illegal.
    ///
    /// ```
    /// use cinque::{Engine, Limits, Position, Rule, Score};
    ///
    /// let mut position = Position::new(Rule::Freestyle, 15)?;
    /// position.play_list("h8 a1 i8 a15 j8")?;
    /// let limits = Limits::new().nodes(1000);
    /// let line = Engine::new().analyze_move(&position, "o1".parse()?, &limits, &mut ())?;
    /// assert_eq!(line.score(), Score::loss_in(4));
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn analyze_move(
        &mut self,
        position: &Position,
        point: Point,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Line, Error> {
        let mut after = position.clone();
        after.play(point)?;
        let line = match (after.outcome(), self.analysis(&after, &Survey::best(1))) {
            (Some(Outcome::Win(_)), _) => Line::unsearched(point, Score::win_in(1)),
            (None, Ok(mut analysis)) => {
                self.advance(&mut analysis, limits, monitor);
                let reply = &analysis.lines()[0];
                let is_exact =
                    reply.is_exact() && reply.score.is_proof() && analysis.inquiry.is_settled();
                Line { is_exact: is_exact || after.is_dead(), ..reply.preceded_by(point) }
            }
            // Black is left with nothing but fouls.
            (None, Err(_)) => Line::unsearched(point, Score::win_in(2)),
            (Some(_), _) => Line { is_exact: true, ..Line::unsearched(point, Score::DRAW) },
        };
        Ok(line)
    }

    /// Goes on with `analysis`, within new `limits`. Much of what it has learnt is in this engine.
    /// A limit of a few thousand nodes or fewer may be passed, where it would allow no progress.
    pub fn advance(&mut self, analysis: &mut Analysis, limits: &Limits, monitor: &mut dyn Monitor) {
        self.inquire(&analysis.setup, &mut analysis.inquiry, limits, monitor);
    }
}
