//! Training on a GPU. `train.py` gets the examples and the layout as files in a temporary folder,
//! and leaves the model there after each epoch.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use serde_json::json;

use super::example::{Candidate, Example};
use super::learner::POLICY_WEIGHT;
use super::model::{Model, ROW_UNITS, head_bounds};
use super::optimiser::{LEAST_SPREAD, MEMORIES};
use super::{AfterEpoch, BATCH, Run, policy, value};
use crate::board::{Direction, Point};
use crate::eval::network::layout::*;

/// The interpreter that has PyTorch.
fn python() -> Command {
    Command::new(std::env::var_os("CINQUE_PYTHON").unwrap_or("python3".into()))
}

pub fn has_gpu() -> bool {
    let question = ["-c", "import torch; exit(not torch.cuda.is_available())"];
    python().args(question).output().is_ok_and(|answer| answer.status.success())
}

pub fn train(run: &Run, after_epoch: &mut AfterEpoch) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    export(run, folder).with_context(|| folder.display().to_string())?;
    let mut script = (python().arg(folder.join("train.py")).arg(folder).stdout(Stdio::piped()))
        .spawn()
        .context("Python did not start: CINQUE_PYTHON names the program")?;
    let lines = BufReader::new(script.stdout.take().expect("it is piped")).lines();
    let finished = lines.zip(run.epochs.clone()).try_for_each(|(losses, epoch)| {
        let weights = std::fs::read(folder.join(format!("epoch-{epoch}")))?;
        let model = Model::from_lanes(bytemuck::pod_collect_to_vec(&weights));
        after_epoch(epoch, &model, serde_json::from_str(&losses?)?)
    });
    if finished.is_err() {
        script.kill()?;
    }
    let status = script.wait()?;
    finished?;
    ensure!(status.success(), "training with PyTorch failed ({status})");
    Ok(())
}

fn export(run: &Run, folder: &Path) -> anyhow::Result<()> {
    std::fs::write(folder.join("train.py"), include_str!("train.py"))?;
    std::fs::write(folder.join("run.json"), settings(run).to_string())?;
    let examples = run.examples.iter();
    let candidates = examples.clone().flat_map(|example| &example.candidates);
    write(&folder.join("start"), run.start.lanes())?;
    write(&folder.join("examples"), examples.clone().map(facts))?;
    write(&folder.join("labels"), examples.clone().map(labels))?;
    write(&folder.join("points"), examples.flat_map(points))?;
    write(&folder.join("candidates"), candidates.clone().map(candidate))?;
    write(&folder.join("logits"), candidates.map(|candidate| candidate.linear))
}

fn write<T: bytemuck::Pod>(path: &Path, items: impl Iterator<Item = T>) -> anyhow::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for item in items {
        file.write_all(bytemuck::bytes_of(&item))?;
    }
    Ok(file.flush()?)
}

fn settings(run: &Run) -> serde_json::Value {
    let batches = run.examples.len().div_ceil(BATCH);
    let rates = |epoch| Vec::from_iter((0..batches).map(|i| run.stride(epoch * batches + i).rate));
    let offset = |line, steps| {
        let (from, to) = (Point::at(5, 5), Point::at(5, 5).step(line, steps));
        [to.column() as i32 - from.column() as i32, to.row() as i32 - from.row() as i32]
    };
    json!({
        "first_epoch": run.epochs.start,
        "rates": Vec::from_iter(run.epochs.clone().map(rates)),
        "batch": BATCH,
        "decay": run.schedule.decay,
        "memories": MEMORIES,
        "least_spread": LEAST_SPREAD,
        "policy_weight": POLICY_WEIGHT,
        "terms_of_row": run.ties.terms_of_row,
        "paces": run.ties.paces,
        "row_units": ROW_UNITS,
        "head_bounds": Vec::from_iter(head_bounds()),
        "neighbors": Direction::ALL.map(|line| RINGS.map(|ring| ring.map(|steps| offset(line, steps)))),
        "layout": {
            "width": WIDTH,
            "hidden": HIDDEN,
            "patch_side": PATCH_SIDE,
            "pool_divisor": POOL_DIVISOR,
            "point": row::POINT,
            "area": row::AREA,
            "move": row::MOVE,
            "neighbor": row::NEIGHBOR,
            "area_bias": Part::AreaBias.lane(),
            "hidden_matrix": Part::HiddenMatrix.lane(),
            "linear_value": Part::LinearValue.lane(),
            "move_matrix": Part::MoveMatrix.lane(),
            "point_limit": limit::POINT,
            "area_limit": limit::AREA,
            "input_limit": limit::INPUT,
            "hidden_limit": limit::HIDDEN,
            "linear_limit": limit::LINEAR,
        },
    })
}

/// The columns that `train.py` names in `Batch`.
fn facts(example: &Example) -> [i16; 12] {
    let [ours, theirs, mover] = value::biases(example).map(Part::lane);
    let [our_rows, their_rows] = value::first_rows(example);
    let facts = [
        example.size.width(),
        example.size.height(),
        example.candidates.len(),
        usize::from(example.best.is_ok()),
        our_rows,
        their_rows,
        ours,
        theirs,
        mover,
        value::output(example).lane(),
        Part::MoveBias(example.stance).lane(),
        Part::MoveOutput(example.stance).lane(),
    ];
    facts.map(|fact| fact as i16)
}

fn labels(example: &Example) -> [f32; 4] {
    [example.linear, example.win_chance, example.other_odds, example.best.err().unwrap_or(0.0)]
}

fn points(example: &Example) -> impl Iterator<Item = [i16; 2]> {
    example.combinations.iter().map(|both| both.map(|combination| combination.index() as i16))
}

/// Its place, and both sides' gates for each line.
fn candidate(candidate: &Candidate) -> [[i16; 2]; 5] {
    let [a, b, c, d] =
        Direction::ALL.map(|line| policy::gate_parts(candidate, line).map(Part::lane));
    [[candidate.point.column(), candidate.point.row()], a, b, c, d]
        .map(|pair| pair.map(|n| n as i16))
}
