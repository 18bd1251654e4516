//! Moves, analysis and review.

use cinque::review::json::Assessment;
use cinque::review::{Budget, Review};
use cinque::{Clock, Level, Limits, Line, Point, Position, Resources, Survey, workloads};
use cinque_binding::game::{position, transcript};
use cinque_binding::js::{Result, Returned, export, import, step_word};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{MEGABYTE, duration};

const USUAL_MOVE_MILLISECONDS: f64 = 1000.0;

#[wasm_bindgen]
extern "C" {
    pub type Callback;
    #[wasm_bindgen(method, catch)]
    fn call(this: &Callback, receiver: JsValue, spent: f64) -> std::result::Result<(), JsValue>;
}

/// The search, with the table that it keeps from one call to the next. Its calls block, so in a
/// page it belongs in a worker.
#[wasm_bindgen]
pub struct Engine(cinque::Engine);

#[derive(Deserialize)]
struct MoveOptions {
    level: Option<u8>,
    milliseconds: Option<f64>,
    clock: Option<GameClock>,
}

#[derive(Deserialize)]
struct GameClock {
    left: f64,
    increment: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    lines: Vec<Assessment>,
    depth: usize,
    nodes: u64,
    is_finished: bool,
}

#[wasm_bindgen]
impl Engine {
    /// An engine with a table of so many `megabytes`. The `seed` varies its openings and its
    /// weaker levels.
    #[wasm_bindgen(constructor)]
    pub fn new(megabytes: Option<u16>, seed: Option<u32>) -> Self {
        let usual = Resources::default();
        let bytes = megabytes.map(|it| usize::from(it).saturating_mul(MEGABYTE));
        let resources = Resources { table_bytes: bytes.unwrap_or(usual.table_bytes), ..usual };
        let mut engine = cinque::Engine::with_resources(resources);
        engine.set_seed(seed.unwrap_or(0).into());
        Self(engine)
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The steps of the engine's turn: one stone, unless an opening rule asks for more.
    #[wasm_bindgen(unchecked_return_type = "Step[]")]
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "MoveOptions")] options: &JsValue,
    ) -> Returned {
        let (game, MoveOptions { level, milliseconds, clock }) =
            (position(game)?, import(options)?);
        let level = level.map_or(Ok(Level::FULL), |number| number.to_string().parse())?;
        let usual = clock.is_none().then_some(USUAL_MOVE_MILLISECONDS);
        let limits = Limits::new().clock(Clock {
            turn: milliseconds.or(usual).map(duration),
            left: clock.as_ref().map(|clock| duration(clock.left)),
            increment: duration(clock.map_or(0.0, |clock| clock.increment)),
        });
        let steps = self.0.take_turn(level, &game, &limits, &mut ())?;
        export(&Vec::from_iter(steps.into_iter().map(step_word)))
    }

    /// Goes on with `analysis` for so long.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn advance(&mut self, analysis: &mut Analysis, milliseconds: f64) -> Returned {
        let Analysis { start, inner } = analysis;
        self.0.advance(inner, &Limits::new().time(duration(milliseconds)), &mut ());
        let lines = inner.lines();
        export(&Report {
            depth: lines.iter().map(Line::depth).max().unwrap_or(0),
            lines: lines.iter().map(|line| Assessment::new(start, line)).collect(),
            nodes: inner.nodes(),
            is_finished: inner.is_finished(),
        })
    }

    /// The worth of one move, whatever it ignores.
    #[wasm_bindgen(unchecked_return_type = "Line")]
    pub fn assess(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue,
        point: &str,
        milliseconds: f64,
    ) -> Returned {
        let (game, limits) = (position(game)?, Limits::new().time(duration(milliseconds)));
        let line = self.0.analyze_move(&game, point.parse()?, &limits, &mut ())?;
        export(&Assessment::new(&game, &line))
    }

    /// Judges each move of a game. `progress` is told the part that is done, from 0 to 1.
    #[wasm_bindgen(unchecked_return_type = "Review")]
    pub fn review(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue,
        #[wasm_bindgen(js_name = nodesForEachMove)] nodes: u32,
        #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Callback,
    ) -> Returned {
        let (game, mut told) = (transcript(game)?, 0.0);
        let budget = Budget::Nodes(u64::from(nodes) * game.moves().len() as u64);
        let review = Review::new(game, &mut self.0, budget, &mut |now| {
            let is_news = now.spent >= told + 0.01;
            told = if is_news { now.spent } else { told };
            // If the callback throws, nobody is waiting for a deep review.
            is_news && progress.call(JsValue::UNDEFINED, now.spent).is_err()
        });
        export(&review.document())
    }
}

#[derive(Deserialize)]
struct AnalysisOptions {
    lines: Option<usize>,
    #[serde(default)]
    barred: Vec<Point>,
}

/// The best moves of a position, which `Engine.advance` works out in slices.
#[wasm_bindgen]
pub struct Analysis {
    start: Position,
    inner: cinque::Analysis,
}

#[wasm_bindgen]
impl Analysis {
    /// Throws if the game is over.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "AnalysisOptions")] options: &JsValue,
    ) -> Result<Self> {
        let (start, AnalysisOptions { lines, barred }) = (position(game)?, import(options)?);
        let on_board = barred.into_iter().filter(|&point| start.size().contains(point));
        let barred = on_board.flat_map(|point| Vec::from_iter(start.board().images(point).iter()));
        let survey = Survey { lines: lines.unwrap_or(1).max(1), barred: barred.collect() };
        Ok(Self { inner: cinque::Analysis::new(&start, &survey)?, start })
    }
}

#[derive(Serialize)]
struct Bench {
    nodes: u64,
    milliseconds: f64,
    kernels: &'static str,
}

/// The searches of `cinque bench --depth`, which give the same count of nodes.
#[wasm_bindgen(unchecked_return_type = "Bench")]
pub fn bench(depth: u8) -> Returned {
    let mut bench = Bench { nodes: 0, milliseconds: 0.0, kernels: workloads::kernels() };
    for (_, line) in workloads::search_all(cinque::Engine::new(), depth.into()) {
        bench.nodes += line.nodes();
        bench.milliseconds += 1000.0 * line.elapsed().as_secs_f64();
    }
    export(&bench)
}
