//! What the rules say of a position, and of a step in it.

use cinque::notation::NamedOpening;
use cinque::record::{Area, Transcript};
use cinque::{Choice, Color, Foul, IllegalMove, Outcome, Point, Position, Step, Zone};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::game::{Game, transcript};
use crate::js::{Returned, Word, export, import, parse_step, step_word};
use crate::note::{Note, Shape};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts<'a> {
    width: usize,
    height: usize,
    stones: Vec<Stone>,
    to_move: Word<Color>,
    seat: Word<Color>,
    has_swapped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Ending>,
    five: Vec<Point>,
    forbidden: Vec<Forbidden>,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<Task>,
    allowed: Vec<Point>,
    choices: Vec<String>,
    offers: Vec<Point>,
    may_pass: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Opening>,
    marks: Vec<Mark>,
    labels: Vec<Label<'a>>,
    game: Game,
}

#[derive(Serialize)]
struct Stone {
    point: Point,
    color: Word<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<usize>,
}

#[derive(Serialize)]
struct Ending {
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Word<Color>>,
    cause: &'static str,
}

#[derive(Serialize)]
struct Forbidden {
    point: Point,
    foul: Word<Foul>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Task {
    Anywhere,
    Within { side: usize },
    Outside { side: usize },
    Choose,
    Declare,
    Offer { left: u8 },
    Keep,
}

#[derive(Serialize)]
struct Opening {
    number: String,
    name: Word<NamedOpening>,
    chinese: &'static str,
}

#[derive(Serialize)]
struct Mark {
    point: Point,
    shape: Shape,
}

#[derive(Serialize)]
struct Label<'a> {
    point: Point,
    text: &'a str,
}

/// The stones, whose turn it is and what may be done, at the end of a game's line. It throws if a
/// step is illegal, except that a foul ends the game.
#[wasm_bindgen(unchecked_return_type = "Facts")]
pub fn describe(#[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue) -> Returned {
    let line: Game = import(game)?;
    let transcript = line.transcript()?;
    let (game, is_over) = (&transcript.game, transcript.result().is_some());
    let turn = game.opening_turn().filter(|_| !is_over);
    let choices = game.legal_choices();
    let offer = |&choice: &Choice| Step::Choice(choice).offer();
    let forbidden = game.board().empty_points().filter_map(|point| {
        let Err(IllegalMove::Forbidden(foul)) = game.check(Step::Stone(point)) else { return None };
        (!is_over).then_some(Forbidden { point, foul: Word(foul) })
    });
    let stones_allowed = turn.map(|_| game.legal_moves()).unwrap_or_default();
    let (mut marks, mut labels) = (Vec::new(), Vec::new());
    for note in line.last_notes() {
        match *note {
            Note::Mark(shape, one, other) => {
                marks.extend(Area::between(one, other).points().map(|point| Mark { point, shape }));
            }
            Note::Label(point, ref text) => labels.push(Label { point, text }),
            _ => {}
        }
    }
    export(&Facts {
        width: game.width(),
        height: game.height(),
        stones: stones(&transcript),
        to_move: Word(game.to_move()),
        seat: Word(game.seat()),
        has_swapped: game.has_swapped(),
        outcome: ending(&transcript),
        five: game.winning_line(),
        forbidden: forbidden.collect(),
        task: turn.map(|turn| task(turn.task)),
        allowed: choices.iter().filter_map(offer).chain(stones_allowed).collect(),
        choices: choices.iter().filter(|it| offer(it).is_none()).map(Choice::to_string).collect(),
        offers: turn.map(|_| game.offers()).unwrap_or_default(),
        may_pass: !is_over && game.check(Step::Pass).is_ok(),
        opening: NamedOpening::of(game).map(|it| Opening {
            number: it.number(),
            name: Word(it),
            chinese: it.chinese(),
        }),
        marks,
        labels,
        game: Game::new(&transcript),
    })
}

fn stones(transcript: &Transcript) -> Vec<Stone> {
    let (game, start) = (&transcript.game, transcript.game.start());
    let set_up = game
        .size()
        .points()
        .filter_map(|point| Some(Stone { point, color: Word(start.stone(point)?), number: None }));
    let moves = transcript.moves().into_iter().zip(1..).map(|(point, number)| {
        // A foul is not on the board.
        let color = Word(game.stone(point).unwrap_or(game.to_move()));
        Stone { point, color, number: Some(number) }
    });
    set_up.chain(moves).collect()
}

fn ending(transcript: &Transcript) -> Option<Ending> {
    let cause = match transcript.game.outcome() {
        Some(Outcome::Win(_)) => "five",
        Some(_) => "draw",
        None => "foul",
    };
    Some(Ending { winner: transcript.result()?.map(Word), cause })
}

fn task(task: cinque::Task) -> Task {
    match task {
        cinque::Task::Place(Zone::Anywhere) => Task::Anywhere,
        cinque::Task::Place(Zone::Within(side)) => Task::Within { side },
        cinque::Task::Place(Zone::Outside(side)) => Task::Outside { side },
        cinque::Task::Choose { .. } => Task::Choose,
        cinque::Task::Declare { .. } => Task::Declare,
        cinque::Task::Offer { left } => Task::Offer { left },
        cinque::Task::Keep => Task::Keep,
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Attempt {
    Taken { steps: Vec<String> },
    Refused { refusal: String, message: String },
}

/// Whether `step` may be taken. Under an opening rule, a point may mean an offer, or the choice of
/// a colour and then a stone.
#[wasm_bindgen(unchecked_return_type = "Attempt")]
pub fn attempt(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue,
    step: &str,
) -> Returned {
    let Transcript { mut game, foul, .. } = transcript(game)?;
    let step = parse_step(step)?.ok_or_else(|| JsError::new("the step is empty"))?;
    let taken = if foul.is_some() { Err(IllegalMove::GameOver) } else { take(&mut game, step) };
    export(&match taken {
        Ok(steps) => Attempt::Taken { steps: steps.into_iter().map(step_word).collect() },
        Err(cause) => Attempt::Refused { refusal: refusal(cause), message: cause.to_string() },
    })
}

fn take(game: &mut Position, step: Step) -> Result<Vec<Step>, IllegalMove> {
    let steps = step.point().map_or(vec![step], |point| game.steps_at(point));
    steps.iter().try_for_each(|&step| game.take(step)).map(|()| steps)
}

fn refusal(cause: IllegalMove) -> String {
    match cause {
        IllegalMove::Forbidden(foul) => return foul.to_string(),
        IllegalMove::Occupied | IllegalMove::OfferedTwice => "occupied",
        IllegalMove::GameOver => "over",
        IllegalMove::OutOfZone(_) => "zone",
        IllegalMove::MirrorsOffer(_) => "mirror",
        IllegalMove::NotAnOffer => "not-offered",
        _ => "other",
    }
    .to_owned()
}
