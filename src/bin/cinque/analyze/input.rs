//! The game or position that a command is about: moves as typed, stones as typed, or a file.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use cinque::native::{read_records, terminal};
use cinque::notation::words::counted;
use cinque::notation::{parse_points, parse_steps, spaced};
use cinque::record::{self, Collection, Encoding, Given, Kind, Node, Note, Record, Transcript};
use cinque::{Color, Content, Outcome, Point, Position, Rule, Size};

const EARLIER: &str = "--after N takes the position after N moves";

/// What the games are played under.
#[derive(clap::Args)]
pub struct TermsArguments {
    /// freestyle, standard, renju, caro or standard-caro [default: the file's or a guess; freestyle
    /// for typed moves]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board, as 15 or 20x15, if no file names it [default: the least of 15, 20 and 22 that fits]
    #[arg(long)]
    pub size: Option<Size>,
    /// Draw the game once the board holds so many stones, as Gomocup's renju does at 200
    #[arg(long, value_name = "STONES", value_parser = clap::value_parser!(u16).range(1..))]
    pub draw_after: Option<u16>,
}

impl TermsArguments {
    pub fn given(&self) -> Given {
        let stone_limit = self.draw_after.map(usize::from);
        Given { rule: self.rule, size: self.size, stone_limit, ..Given::default() }
    }
}

/// How a file is read, and which part of it is meant.
#[derive(clap::Args, Default)]
pub struct FileArguments {
    /// Which game of a file, counted from 1
    #[arg(long = "game", value_name = "N")]
    pub number: Option<usize>,
    /// A node of that game: the number that `cinque show` gives it, or the moves that lead to it
    /// [default: the end of the main line]
    #[arg(long, value_name = "N|MOVES")]
    pub node: Option<String>,
    /// The file's encoding, such as gbk or shift_jis [default: the one it declares, or utf-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    /// The file's format [default: what its content shows]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    pub read_as: Option<Kind>,
}

impl FileArguments {
    /// Opens a file, or a link that holds its own moves.
    pub fn open(&self, path: &Path, given: Given) -> Result<Collection> {
        let given = Given { encoding: self.encoding, kind: self.read_as, ..given };
        let file = match path.to_str().filter(|word| is_link(word)) {
            Some(link) => Collection::new(link.into(), "", given)?,
            None => read_records(path, given)?,
        };
        if file.is_garbled() {
            terminal::note(format_args!(
                "{}: some text is unreadable, and shown as \u{fffd}; --encoding names its encoding.",
                path.display()
            ));
        }
        if file.is_center_guessed() {
            terminal::note(format_args!(
                "{}: numbers are read as offsets from the centre of 15x15; --size names another board.",
                path.display()
            ));
        }
        Ok(file)
    }

    /// The node that is meant in `record`.
    pub fn node_in(&self, record: &Record) -> Result<Node> {
        let Some(name) = &self.node else { return Ok(record.tree.end()) };
        record.tree.find(name).context("--node")
    }

    /// The game that is meant, or else the first, and the node.
    pub fn choose(&self, path: &Path, given: Given) -> Result<(Record, Node)> {
        let (file, shown) = (self.open(path, given)?, path.display());
        let record = file.game(self.number.unwrap_or(1)).with_context(|| shown.to_string())?;
        let count = if self.number.is_none() { file.count() } else { 1 };
        if count > 1 {
            terminal::note(format_args!(
                "{shown} holds {count} games. This is the first; --game takes another."
            ));
        }
        if record.is_rule_guessed {
            terminal::note(format_args!(
                "{shown} names no rule, so {} is a guess; --rule names another.",
                record.rule
            ));
        }
        if record.header.illegal_move.is_some() {
            terminal::note(format_args!("{shown}: {}.", record.header.comment));
        }
        let tree = &record.tree;
        let is_shown = |&node: &Node| tree.notes(node).any(|note| note == Note::Shown);
        if let Some(node) = tree.main_line(Node::ROOT).find(is_shown)
            && self.node.is_none()
            && node != tree.end()
        {
            terminal::note(format_args!(
                "{shown} opens at an earlier move; --node {node} takes that."
            ));
        }
        let node = self.node_in(&record)?;
        Ok((record, node))
    }
}

fn is_link(word: &str) -> bool {
    word.contains("://") || word.contains("/#") && !Path::new(word).exists()
}

/// A position that is typed stone by stone.
#[derive(clap::Args, Default)]
pub struct SetUpArguments {
    /// Black's stones, in any order, as h8i8
    #[arg(long, value_name = "POINTS")]
    black_stones: Option<String>,
    /// White's stones
    #[arg(long, value_name = "POINTS")]
    white_stones: Option<String>,
    /// black or white [default: whose turn it would be, had the stones been played]
    #[arg(long, value_name = "SIDE")]
    to_move: Option<Color>,
}

impl SetUpArguments {
    pub fn is_given(&self) -> bool {
        self.has_stones() || self.to_move.is_some()
    }

    fn has_stones(&self) -> bool {
        self.black_stones.is_some() || self.white_stones.is_some()
    }

    /// The set-up as a record, on a board that also holds the `later` points.
    pub fn record(&self, given: Given, later: &[Point]) -> Result<Record> {
        let parse = |list: &Option<String>| parse_points(list.as_deref().unwrap_or_default());
        let black = parse(&self.black_stones).context("--black-stones")?;
        let stones = [black, parse(&self.white_stones).context("--white-stones")?];
        let points = stones.iter().flatten().chain(later).copied();
        let size = given.size.unwrap_or_else(|| record::least_size(points));
        let mut record = Record::new(given.rule.unwrap_or(Rule::Freestyle), size);
        record.stone_limit = given.stone_limit;
        let mut taken = cinque::PointSet::default();
        for color in Color::BOTH {
            for &point in &stones[color] {
                ensure!(size.contains(point), "--{color}-stones: {point} is off the {size} board");
                ensure!(!taken.contains(point), "--{color}-stones: {point} has a stone already");
                taken.insert(point);
                record.tree.annotate(Node::ROOT, Note::Place(Content::Stone(color), point.into()));
            }
        }
        self.to_move
            .iter()
            .for_each(|&color| record.tree.annotate(Node::ROOT, Note::ToMove(color)));
        Ok(record)
    }
}

#[derive(clap::Args)]
pub struct GameArguments {
    /// Moves such as h8i9 or H8 I9, or a file or a link with any further moves
    #[arg(value_name = "MOVES|FILE")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub terms: TermsArguments,
    #[command(flatten)]
    pub reading: FileArguments,
}

impl GameArguments {
    /// The file that the words begin with, unless they are all moves.
    pub fn file(&self) -> Option<&Path> {
        let word = self.words.first()?;
        let path = Path::new(word);
        let has_extension = path.extension().is_some_and(|end| {
            end.to_string_lossy().chars().all(|c| c.is_ascii_alphabetic()) && !end.is_empty()
        });
        let resembles_file = has_extension || word.contains(std::path::is_separator);
        let are_moves = parse_steps(word).all(|step| step.is_ok());
        (resembles_file && !are_moves || path.is_file()).then_some(path)
    }

    fn typed_moves(&self) -> String {
        self.words[usize::from(self.file().is_some())..].join(" ")
    }

    /// The file's game or the typed one, and the node that is meant.
    fn choose(&self) -> Result<(Record, Node)> {
        if let Some(path) = self.file() {
            return self.reading.choose(path, self.terms.given());
        }
        ensure!(self.reading.number.is_none_or(|number| number == 1), "a move list holds one game");
        let typed = record::transcribe_typed(&self.typed_moves(), self.terms.given())?;
        let record = Arc::unwrap_or_clone(typed.source.context("the moves were not kept")?.record);
        let node = self.reading.node_in(&record)?;
        Ok((record, node))
    }

    /// Plays the typed moves from `node`, as a new branch.
    fn go_on(&self, record: &mut Record, mut node: Node) -> Result<Node> {
        let mut mover = None;
        if node == record.tree.end() && !self.typed_moves().is_empty() {
            record.header.result.clear();
        }
        for step in parse_steps(&self.typed_moves()) {
            let color =
                mover.map_or_else(|| Ok(played(record, node)?.game.to_move()), anyhow::Ok)?;
            (node, mover) = (record.tree.add(node, color, step?), Some(!color));
        }
        Ok(node)
    }

    /// The line that is meant, up to the end of its game.
    pub fn transcript(&self) -> Result<Transcript> {
        let (mut record, mut node) = self.choose()?;
        if self.file().is_some() {
            node = self.go_on(&mut record, node)?;
        }
        Ok(record.into_transcript(node)?)
    }
}

#[derive(clap::Args)]
pub struct PositionArguments {
    #[command(flatten)]
    pub source: GameArguments,
    /// Take the position after this many moves [default: all of them]
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    #[command(flatten)]
    set_up: SetUpArguments,
}

impl PositionArguments {
    /// A legal game that is not over.
    pub fn game(&self) -> Result<Position> {
        Ok(self.transcript()?.game)
    }

    /// The same, with what else is known of it.
    pub fn transcript(&self) -> Result<Transcript> {
        let (record, node) = self.choose()?;
        let transcript = played(&record, node)?;
        let number = transcript.game.move_count();
        let rule = match transcript.is_rule_guessed {
            true => format!(" under {}, which is a guess", record.rule),
            false => String::new(),
        };
        if let Some((point, foul)) = transcript.foul {
            let number = number + 1;
            bail!(
                "move {number}, {point}: the point is forbidden for black ({foul}){rule}; {EARLIER}"
            );
        }
        match (transcript.game.outcome(), spaced(&transcript.game.winning_line())) {
            (Some(Outcome::Win(color)), five) if number == 0 => {
                bail!("the game is over{rule}: {color} has {five}")
            }
            (Some(Outcome::Win(color)), five) => {
                bail!("the game is over{rule}: {color} won at move {number} with {five}; {EARLIER}")
            }
            (Some(_), _) => bail!("the game is over: it was drawn at move {number}; {EARLIER}"),
            (None, _) => Ok(transcript),
        }
    }

    fn choose(&self) -> Result<(Record, Node)> {
        let Self { source, set_up, .. } = self;
        let is_typed = source.file().is_none();
        if is_typed && (set_up.has_stones() || source.words.is_empty() && set_up.to_move.is_some())
        {
            let moves = source.typed_moves();
            let later = Vec::from_iter(parse_steps(&moves).filter_map(|step| step.ok()?.point()));
            let mut record = set_up.record(source.terms.given(), &later)?;
            let end = source.go_on(&mut record, Node::ROOT)?;
            let node = self.cut(&record, end)?;
            return Ok((record, node));
        }
        ensure!(!set_up.has_stones(), "give a file or stones, not both");
        let (mut record, end) = source.choose()?;
        let mut node = self.cut(&record, end)?;
        if let Some(color) = set_up.to_move {
            node = record.tree.add_empty(node);
            record.tree.annotate(node, Note::ToMove(color));
        }
        if !is_typed {
            node = source.go_on(&mut record, node)?;
        }
        Ok((record, node))
    }

    /// The node that `--after` names on the line to `end`.
    fn cut(&self, record: &Record, end: Node) -> Result<Node> {
        let (Some(kept), tree) = (self.after, &record.tree) else { return Ok(end) };
        let mut moves = tree.line(end);
        moves.retain(|&node| tree.move_at(node).is_some());
        let count = moves.len();
        ensure!(kept <= count, "--after {kept}: the game ends at move {count}");
        Ok(moves.get(kept).and_then(|&next| tree.parent(next)).unwrap_or(end))
    }
}

/// The line to `node`, if it is clear who moves there.
pub fn played(record: &Record, node: Node) -> Result<Transcript> {
    let transcript = record.transcript(node)?;
    if transcript.is_turn_guessed && transcript.game.outcome().is_none() {
        let game = &transcript.game;
        let [black, white] = Color::BOTH.map(|color| {
            game.size().points().filter(|&point| game.stone(point) == Some(color)).count()
        });
        let black = counted(black, "stone");
        bail!(
            "black has {black} and white {white}, so either may be to move; --to-move says which"
        );
    }
    Ok(transcript)
}
