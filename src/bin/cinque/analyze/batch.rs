//! `cinque analyze --batch`: a position a line in, and a line of JSON out for each.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cinque::native::book::Book;
use cinque::native::{LineReader, Output, TextLine};
use cinque::notation::json::{SetUp, game_from};
use cinque::record::{self, Collection, Given, Transcript};
use cinque::{Engine, Rule, Size, Step, Survey};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::document::Document;
use super::{EngineArguments, Extent};
use crate::in_order::in_order;

const MAX_LINE_BYTES: usize = 1 << 16;
/// For a line that has no limit of its own or from the command.
const USUAL_NODES: u64 = 100_000;
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// What holds for a line unless it says otherwise.
#[derive(Clone, Copy)]
pub struct Defaults {
    pub given: Given,
    pub extent: Extent,
    pub lines: usize,
    pub policy: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    #[serde(rename = "id")]
    _id: Value,
    #[serde(alias = "moves")]
    position: Moves,
    setup: Option<SetUp>,
    rule: Option<String>,
    size: Option<Value>,
    draw_after: Option<usize>,
    nodes: Option<u64>,
    depth: Option<u8>,
    time: Option<String>,
    lines: Option<usize>,
    policy: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"moves such as "h8i9" or ["h8","i9"]"#)]
enum Moves {
    Text(String),
    List(Vec<String>),
}

impl Default for Moves {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

#[derive(Serialize)]
struct Answer {
    #[serde(skip_serializing_if = "Value::is_null")]
    id: Value,
    #[serde(flatten)]
    document: Document,
}

pub fn run(
    source: Option<&Path>,
    engines: &EngineArguments,
    book: Option<&Path>,
    defaults: Defaults,
) -> Result<()> {
    let input: Box<dyn Read + Send> = match source.filter(|&path| path != Path::new("-")) {
        Some(path) => {
            Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
        }
        None => Box::new(io::stdin()),
    };
    let Given { rule, size, .. } = defaults.given;
    let edit =
        |path| Book::edit(path, rule.unwrap_or(Rule::Freestyle), size.unwrap_or(Size::USUAL));
    let (book, mut saved) = (book.map(edit).transpose()?, Instant::now());
    let (mut current, mut has_failed) = (defaults, false);
    let lines = LineReader::new(BufReader::new(input), MAX_LINE_BYTES)
        .take_while(move |line| !std::mem::replace(&mut has_failed, line.is_err()));
    let jobs = lines.filter_map(move |line| {
        match line.as_ref().map(|line| line.text.trim()) {
            Ok("") => return None,
            Ok(comment) if comment.starts_with('#') => {
                current.given = under_header(comment, defaults.given).unwrap_or(current.given);
                return None;
            }
            _ => {}
        }
        Some(line.map(|line| (line, current)))
    });
    // The book is only added to, so that an answer does not depend on the lines before it.
    let workers = engines.lone_engines(engines.threads().unwrap_or(1), None)?;
    let work = |engine: &mut Engine, job: io::Result<_>| {
        job.map(|(line, defaults)| reply(engine, book.as_ref(), &line, defaults))
    };
    let answered = Output::standard().stream(|output| {
        in_order(jobs, workers, work, |reply| {
            if let Some(book) = book.as_ref().filter(|_| saved.elapsed() >= SAVE_EVERY) {
                book.save().map(|()| saved = Instant::now())?;
            }
            match reply {
                Some(reply) => {
                    Ok(writeln!(output, "{}", reply.context("cannot read the positions")?)?)
                }
                None => Ok(output.flush()?),
            }
        })
    });
    answered.and(book.map_or(Ok(()), |book| book.save()))
}

/// The terms below a comment, if it is a move list's header. The command's own flags come first.
fn under_header(comment: &str, flags: Given) -> Option<Given> {
    let file = Collection::new(format!("{comment}\na1").into(), "", Given::default()).ok()?;
    let header = file.game(1).ok().filter(|it| !it.is_rule_guessed || it.size != Size::USUAL)?;
    let rule = (!header.is_rule_guessed).then_some(header.rule);
    Some(Given { rule: flags.rule.or(rule), size: flags.size.or(Some(header.size)), ..flags })
}

fn reply(engine: &mut Engine, book: Option<&Book>, line: &TextLine, defaults: Defaults) -> String {
    let text = line.text.trim();
    let fields = text.starts_with('{').then(|| serde_json::from_str::<Value>(text));
    let id = fields.iter().flatten().map(|fields| fields["id"].clone()).next().unwrap_or_default();
    let answer = (|| {
        ensure!(!line.is_too_long, "the line is over {MAX_LINE_BYTES} bytes");
        let request = match fields {
            Some(fields) => Request::deserialize(fields?)?,
            None => Request { position: Moves::Text(text.to_owned()), ..Request::default() },
        };
        let document = answer(engine, book, request, defaults)?;
        Ok(serde_json::to_string(&Answer { id: id.clone(), document })?)
    })();
    answer.unwrap_or_else(|error: anyhow::Error| {
        let mut reply = json!({"line": line.number, "error": format!("{error:#}")});
        if !id.is_null() {
            reply["id"] = id;
        }
        reply.to_string()
    })
}

fn answer(
    engine: &mut Engine,
    book: Option<&Book>,
    request: Request,
    defaults: Defaults,
) -> Result<Document> {
    let transcript = transcribe(&request, defaults.given)?;
    let time = request.time.as_deref().map(crate::arena::command::parse_time);
    let time = time.transpose().map_err(|error| anyhow::anyhow!("time: {error}"))?;
    let own = Extent { nodes: request.nodes, depth: request.depth, time };
    let usual = Extent { nodes: Some(USUAL_NODES), ..Extent::default() };
    let extent = [own, defaults.extent].into_iter().find(Extent::is_limited).unwrap_or(usual);
    let (count, game) = (request.lines.unwrap_or(defaults.lines), &transcript.game);
    let is_over = transcript.result().is_some()
        || !game.size().points().any(|it| game.check(Step::Stone(it)).is_ok());
    // So that an answer does not depend on the lines before it.
    engine.clear();
    let lines = match is_over || count == 0 {
        true => Vec::new(),
        false => engine.analyze_with(game, &Survey::best(count), &extent.limits(), &mut ())?,
    };
    book.iter().filter(|_| !lines.is_empty()).try_for_each(|book| book.add(game, &lines, &[]))?;
    let mut document = Document::new(&transcript, &lines);
    if request.policy.unwrap_or(defaults.policy) {
        document.set_policy(if is_over { Vec::new() } else { engine.policy(game)? });
    }
    Ok(document)
}

fn transcribe(request: &Request, defaults: Given) -> Result<Transcript> {
    let size =
        request.size.as_ref().map(|size| size.as_str().map_or(size.to_string(), str::to_owned));
    let given = Given {
        rule: request.rule.as_deref().map(str::parse).transpose()?.or(defaults.rule),
        size: size.as_deref().map(str::parse).transpose()?.or(defaults.size),
        stone_limit: request.draw_after.or(defaults.stone_limit),
        ..defaults
    };
    let moves = match &request.position {
        Moves::Text(text) => text.clone(),
        Moves::List(list) => list.join(" "),
    };
    if let Some(setup) = &request.setup {
        let league = (given.rule.unwrap_or(Rule::Freestyle), given.size.unwrap_or(Size::USUAL));
        return Ok(Transcript::new(game_from(league, Some(setup), given.stone_limit, &moves)?));
    }
    let transcript = record::transcribe_typed(&moves, given)?;
    let number = transcript.moves().len();
    ensure!(transcript.surplus == 0, "move {}: the game is over", number + 1);
    Ok(transcript)
}
