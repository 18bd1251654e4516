//! Training on a GPU. `train.py` gets the layout and each round's examples as files in a temporary
//! folder, and leaves the model there after each round.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, bail};
use serde_json::json;
use tempfile::TempDir;

use super::example::{Candidate, Example};
use super::learner::{EMPHASIS, POLICY_WEIGHT, RIVALS_WEIGHT};
use super::model::{GLOBAL_PACE, Model, ROW_UNITS, head_bounds, head_pace, is_of_value, row_pace};
use super::optimiser::{LEAST_SPREAD, MEMORIES, Stride};
use super::scene::{Scene, Stone, Web};
use super::ties::Ties;
use super::{BATCH, Trainer, areas, muon, output, policy, rivals, value};
use crate::board::{Direction, Point};
use crate::eval::feature::Side;
use crate::eval::network::layout::*;
use crate::lab::losses::Losses;

/// The interpreter that has PyTorch.
fn python() -> Command {
    Command::new(std::env::var_os("CINQUE_PYTHON").unwrap_or("python3".into()))
}

pub fn has_gpu() -> bool {
    let question = ["-c", "import torch; exit(not torch.cuda.is_available())"];
    python().args(question).output().is_ok_and(|answer| answer.status.success())
}

pub struct Torch {
    script: Child,
    answers: BufReader<ChildStdout>,
    folder: TempDir,
}

impl Torch {
    pub fn new(start: &Model, ties: &Ties) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = |name| folder.path().join(name);
        std::fs::write(path("train.py"), include_str!("train.py"))?;
        std::fs::write(path("run.json"), settings(ties).to_string())?;
        write(&path("start"), start.lanes())?;
        let mut script = (python().arg(path("train.py")).arg(folder.path()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("Python did not start: CINQUE_PYTHON names the program")?;
        let answers = BufReader::new(script.stdout.take().expect("it is piped"));
        Ok(Self { script, answers, folder })
    }
}

impl Trainer for Torch {
    fn learn(
        &mut self,
        examples: &[Example],
        strides: &[Stride],
    ) -> anyhow::Result<(Model, Losses)> {
        let folder = self.folder.path();
        export(examples, folder).with_context(|| folder.display().to_string())?;
        let strides = json!(Vec::from_iter(strides.iter().map(|it| [it.rate, it.decay])));
        let asked = writeln!(self.script.stdin.as_mut().context("PyTorch has ended")?, "{strides}");
        let mut losses = String::new();
        if asked.is_err() || self.answers.read_line(&mut losses)? == 0 {
            bail!("training with PyTorch failed ({})", self.script.wait()?);
        }
        let weights = bytemuck::pod_collect_to_vec(&std::fs::read(folder.join("weights"))?);
        Ok((Model::from_lanes(weights), serde_json::from_str(&losses)?))
    }
}

impl Drop for Torch {
    fn drop(&mut self) {
        // Waiting closes the script's input, which ends it.
        self.script.wait().ok();
    }
}

fn export(examples: &[Example], folder: &Path) -> anyhow::Result<()> {
    let examples = examples.iter();
    write(&folder.join("examples"), examples.clone().map(facts))?;
    write(&folder.join("labels"), examples.clone().map(labels))?;
    let candidates = examples.clone().flat_map(|example| &example.candidates);
    write(&folder.join("candidates"), candidates.clone().map(candidate))?;
    write(&folder.join("logits"), candidates.map(|candidate| candidate.linear))?;
    let rivals = examples.clone().flat_map(|example| &example.rivals);
    write(&folder.join("priors"), rivals.clone().map(|rival| rival.prior))?;

    let scenes = examples.map(|example| &example.scene).chain(rivals.map(|rival| &rival.scene));
    write(&folder.join("scenes"), scenes.clone().map(scene_facts))?;
    write(&folder.join("linear"), scenes.clone().map(|scene| scene.linear))?;
    write(&folder.join("stones"), scenes.clone().flat_map(|scene| &scene.stones).map(stone))?;
    let webs = scenes.clone().flat_map(|scene| &scene.webs);
    let lengths = |web: &Web| [web.points.len(), web.messages.len()].map(|length| length as u16);
    write(&folder.join("webs"), webs.clone().map(lengths))?;
    write(&folder.join("threats"), webs.clone().flat_map(|web| &web.points).map(threat))?;
    write(&folder.join("messages"), webs.flat_map(|web| &web.messages).copied())?;
    write(&folder.join("points"), scenes.flat_map(points))
}

fn write<T: bytemuck::Pod>(path: &Path, items: impl Iterator<Item = T>) -> anyhow::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for item in items {
        file.write_all(bytemuck::bytes_of(&item))?;
    }
    Ok(file.flush()?)
}

fn settings(ties: &Ties) -> serde_json::Value {
    let offset = |line, steps| {
        let (from, to) = (Point::at(5, 5), Point::at(5, 5).step(line, steps));
        [to.column() as i32 - from.column() as i32, to.row() as i32 - from.row() as i32]
    };
    json!({
        "batch": BATCH,
        "memories": MEMORIES,
        "least_spread": LEAST_SPREAD,
        "muon": {
            "matrices": muon::matrices(),
            "momentum": muon::MOMENTUM,
            "size": muon::SIZE,
            "pace": GLOBAL_PACE,
            "polynomial": muon::POLYNOMIAL,
            "iterations": muon::ITERATIONS,
        },
        "policy_weight": POLICY_WEIGHT,
        "rivals_weight": RIVALS_WEIGHT,
        "rivals_per_value": rivals::PER_VALUE,
        "leash": [limit::LEASH, areas::PULL],
        "emphasis": EMPHASIS,
        "terms_of_row": ties.terms_of_row,
        "paces": ties.paces,
        "fadings": ties.fadings,
        "row_fadings": Vec::from_iter((0..row::LANES).map(|lane| f32::from(is_of_value(lane)))),
        "row_paces": Vec::from_iter((0..row::LANES).map(row_pace)),
        "head_paces": Vec::from_iter((0..HEAD_LANES).map(head_pace)),
        "row_units": ROW_UNITS,
        "head_bounds": Vec::from_iter(head_bounds()),
        "neighbors": Direction::ALL.map(|line| RINGS.map(|ring| ring.map(|steps| offset(line, steps)))),
        "layout": layout(),
    })
}

fn layout() -> serde_json::Value {
    json!({
        "width": WIDTH,
        "hidden": HIDDEN,
        "patch_side": PATCH_SIDE,
        "pool_divisor": POOL_DIVISOR,
        "point": row::POINT,
        "area": row::AREA,
        "move": row::MOVE,
        "neighbor": row::NEIGHBOR,
        "threat": row::THREAT,
        "threat_divisor": THREAT_DIVISOR,
        "threat_matrix": Part::ThreatMatrix.lane(),
        "threat_limit": limit::THREAT,
        "surroundings": Part::Surroundings(Side::Ours).lane(),
        "area_bias": Part::AreaBias.lane(),
        "hidden_matrix": Part::HiddenMatrix.lane(),
        "linear_value": Part::LinearValue.lane(),
        "move_matrix": Part::MoveMatrix.lane(),
        "deep_matrix": Part::DeepMatrix.lane(),
        "deep_bias": Part::DeepBias.lane(),
        "gain": Part::Gain.lane(),
        "gain_divisor": GAIN_DIVISOR,
        "gain_root_limit": limit::GAIN_ROOT,
        "point_limit": limit::POINT,
        "area_limit": limit::AREA,
        "input_limit": limit::INPUT,
        "hidden_limit": limit::HIDDEN,
        "linear_limit": limit::LINEAR,
    })
}

/// The columns that `train.py` names in `Batch`.
fn facts(example: &Example) -> [i16; 5] {
    let facts = [
        example.candidates.len(),
        example.rivals.len(),
        usize::from(example.best.is_ok()),
        Part::MoveBias(example.stance).lane(),
        Part::MoveOutput(example.stance).lane(),
    ];
    facts.map(|fact| fact as i16)
}

fn labels(example: &Example) -> [f32; 3] {
    [example.win_chance, example.other_odds, example.best.err().unwrap_or(0.0)]
}

/// The columns that `train.py` names in `Scenes`.
fn scene_facts(scene: &Scene) -> [i16; 10] {
    let [width, height] = [scene.size.width(), scene.size.height()];
    let [our_rows, their_rows] = scene.first_rows();
    let [ours, theirs, mover] = value::biases(scene).map(Part::lane);
    let [value_output, deep_output] = output::parts(scene).map(Part::lane);
    let stones = scene.stones.len();
    [width, height, our_rows, their_rows, ours, theirs, mover, value_output, deep_output, stones]
        .map(|fact| fact as i16)
}

fn points(scene: &Scene) -> impl Iterator<Item = [i16; 2]> {
    scene.combinations.iter().map(|both| both.map(|combination| combination.index() as i16))
}

/// Its place, its owner, and the first lane of each of its windows.
fn stone(&Stone { point, owner, windows }: &Stone) -> [i16; 7] {
    const { assert!(HEAD_LANES <= i16::MAX as usize) };
    let [a, b, c, d] = windows.map(|number| Part::Window(number).lane());
    [point.column(), point.row(), owner as usize, a, b, c, d].map(|n| n as i16)
}

/// Its place, and its rows.
fn threat(&(point, rows): &(Point, [u16; 2])) -> [[u16; 2]; 2] {
    [[point.column() as u16, point.row() as u16], rows]
}

/// Its place, and both sides' gates for each line.
fn candidate(candidate: &Candidate) -> [[i16; 2]; 5] {
    let [a, b, c, d] =
        Direction::ALL.map(|line| policy::gate_parts(candidate, line).map(Part::lane));
    [[candidate.point.column(), candidate.point.row()], a, b, c, d]
        .map(|pair| pair.map(|n| n as i16))
}
