//! `cinque check`: takes a brain through the protocol, as three managers would.

mod trial;

use std::time::Duration;

use anyhow::{Result, bail};
use cinque::native::terminal;
use cinque::notation::words::counted;
use cinque::{OpeningRule, Point, Position, Rule, Size};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::arena::command::clock;
use crate::arena::entrants;
use crate::opponent::{Fault, Grace, LineEnd, Manager, Program, Terms};
use trial::{Failure, Trial};

/// The brain's moves in its one long game, and in the others.
const LONG_GAME: usize = 25;
const SHORT_GAME: usize = 3;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cinque check ./pbrain-mine\n  cinque check python3 args=brain.py"
)]
pub struct Arguments {
    /// The brain, then any of args=, info.KEY= and nodes=, as for `cinque match`
    #[arg(required = true, value_names = ["PATH", "KEY=VALUE"], num_args = 1..)]
    engine: Vec<String>,
    /// freestyle, standard, renju, caro or standard-caro
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, such as 20 or 20x15
    #[arg(long, default_value = "15")]
    size: Size,
    /// The turn clock
    #[arg(long, value_name = "TIME", default_value = "200ms", value_parser = clock)]
    move_time: u64,
    /// How long it may take to answer START
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = clock)]
    start_time: u64,
    /// Also try its turns of Swap2
    #[arg(long)]
    swap2: bool,
    /// Also fail for what only Piskvork or Gomocup's judge would hold against it
    #[arg(long)]
    strict: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (program, info) = entrants::parse_one(&arguments.engine)?;
    if let Err(error) = program.try_out() {
        terminal::print(format_args!("FAILED  The system starts it\n  {error:#}\n"))?;
        bail!("it could not play a match: {error:#}");
    }
    let [move_time, start_time] =
        [arguments.move_time, arguments.start_time].map(Duration::from_millis);
    let terms = Terms::new(arguments.rule, arguments.size, move_time, start_time);
    // That would hide a missing flush, until the brain met another machine.
    let hidden_variables = &["PYTHONUNBUFFERED"];
    let terms = Terms { grace: Grace::Budget, info, hidden_variables, ..terms };
    let mut check = Check { program, terms, favourites: Vec::new(), failures: Vec::new() };

    check.as_the_arena(arguments.swap2)?;
    if let Some(first) = check.failures.first() {
        bail!("it could not play a match: it {}", first.summary);
    }
    check.as_others()?;
    let failures = counted(check.failures.len(), "failure");
    match check.failures.is_empty() {
        true => terminal::print("\nIt can play a match.\n"),
        false if arguments.strict => bail!("{failures} under Piskvork or Gomocup's judge"),
        false => terminal::print(format_args!(
            "\nIt can play a match in cinque, but had {failures} under Piskvork or Gomocup's judge.\n"
        )),
    }
}

struct Check {
    program: Program,
    terms: Terms,
    /// Its first moves. A brain that overlooks a stone on one of them will play there again.
    favourites: Vec<Point>,
    failures: Vec<Failure>,
}

impl Check {
    fn as_the_arena(&mut self, with_swap2: bool) -> Result<()> {
        terminal::print("As cinque match would:\n")?;
        let first = |terms: &Terms| Trial::new(&self.program, terms).play(self.empty(), LONG_GAME);
        let (mut moves, mut outcome) = first(&self.terms);
        let mut title = "START, BEGIN, and a game by TURN".to_owned();
        if moves.is_empty() && outcome.as_ref().is_err_and(Failure::may_be_line_end) {
            let terms = Terms { line_end: self.terms.line_end.other(), ..self.terms.clone() };
            let second = first(&terms);
            if !second.0.is_empty() {
                title += if terms.line_end == LineEnd::CrLf {
                    ", but only with CRLF"
                } else {
                    ", but only with LF"
                };
                ((moves, outcome), self.terms) = (second, terms);
            }
        }
        // Every other game would fail alike.
        let is_hopeless = outcome.as_ref().is_err_and(|failure| {
            failure.explanation.sent.iter().any(|line| line.contains("START"))
                || moves.is_empty() && !failure.may_be_line_end()
        });
        self.favourites = moves;
        self.report(&title, outcome)?;
        if is_hopeless {
            return Ok(());
        }
        let terms = self.terms.clone();
        self.try_game("TURN as its first request", &terms, self.filled(1))?;
        self.try_game("BOARD with a few stones", &terms, self.filled(4))?;
        self.try_game(
            "BOARD with many stones",
            &terms,
            self.filled((terms.size.area() * 3 / 4) | 1),
        )?;
        if with_swap2 {
            for stones in [0, 3] {
                let mut game = Position::opened_by(OpeningRule::Swap2, terms.rule, terms.size);
                self.filled(stones).moves().into_iter().try_for_each(|point| game.play(point))?;
                let outcome = Trial::new(&self.program, &terms).play(game, 1).1;
                self.report(&format!("SWAP2BOARD with {stones} stones"), outcome)?;
            }
        }
        Ok(())
    }

    fn as_others(&mut self) -> Result<()> {
        terminal::print("As Piskvork would:\n")?;
        let terms =
            Terms { manager: Manager::Piskvork, line_end: LineEnd::CrLf, ..self.terms.clone() };
        self.try_game("Lines that end in CRLF, no stray output, and END", &terms, self.empty())?;
        self.try_game("The same from BOARD", &terms, self.filled(3))?;
        terminal::print("As Gomocup's judge would:\n")?;
        let terms = Terms { manager: Manager::Judge, ..self.terms.clone() };
        self.try_game("No wait for OK, BOARD with no stones, and END", &terms, self.empty())
    }

    fn try_game(&mut self, title: &str, terms: &Terms, game: Position) -> Result<()> {
        let outcome = Trial::new(&self.program, terms).play(game, SHORT_GAME).1;
        self.report(title, outcome)
    }

    fn report(&mut self, title: &str, outcome: Result<(), Failure>) -> Result<()> {
        let Err(failure) = outcome else {
            return terminal::print(format_args!("ok      {title}\n"));
        };
        if let Some(Fault::Launch(error)) = failure.fault.as_deref() {
            bail!("cannot run {}: {error}", self.program.path.display());
        }
        terminal::print(format_args!("FAILED  {title}\n  It {}.\n", failure.summary))?;
        if self
            .failures
            .iter()
            .all(|earlier| earlier.explanation.cause != failure.explanation.cause)
        {
            terminal::print(&failure.explanation)?;
        }
        self.failures.push(failure);
        Ok(())
    }

    fn empty(&self) -> Position {
        Position::empty(self.terms.rule, self.terms.size)
    }

    /// An unfinished game with up to so many stones, the first of them on the brain's favourites.
    fn filled(&self, stones: usize) -> Position {
        let mut points: Vec<_> = self.terms.size.points().collect();
        points.shuffle(&mut StdRng::seed_from_u64(1));
        let mut game = self.empty();
        for &point in self.favourites.iter().chain(&points) {
            if game.move_count() < stones {
                trial::play_if_harmless(&mut game, point);
            }
        }
        game
    }
}
