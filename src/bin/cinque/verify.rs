//! `cinque verify`: checks a proof with the plain rules.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cinque::Proof;
use cinque::native::terminal;
use cinque::notation::words::{counted, side, summary};

const MAX_MEBIBYTES: u64 = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// What `cinque solve --json` printed; - is standard input
    file: PathBuf,
}

pub fn run(Arguments { file }: Arguments) -> Result<()> {
    let name = file.display();
    let bytes = read(&file).with_context(|| format!("cannot read {name}"))?;
    let proof = Proof::from_json(&encoding_rs::UTF_8.decode(&bytes).0).context(name.to_string())?;
    proof.verify().context("the proof has a hole")?;
    let game = proof.position();
    let (winner, first) = (side(game.to_move()), proof.main_line()[0]);
    terminal::print(format_args!(
        "verified: {winner} wins from {first} against every legal reply ({}). The proof has {}.\n",
        summary(game),
        counted(proof.size(), "move")
    ))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let (limit, mut bytes) = (MAX_MEBIBYTES << 20, Vec::new());
    let too_long = format!("it is over {MAX_MEBIBYTES} MiB");
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        ensure!(path.metadata()?.len() <= limit, too_long);
        Box::new(File::open(path)?)
    };
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, too_long);
    Ok(bytes)
}
