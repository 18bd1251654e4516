//! `cinque book show`: one position's page.

use anyhow::Result;
use cinque::Position;
use cinque::native::book::{Listing, Page};
use cinque::native::{Output, terminal};
use cinque::notation::json::Header;
use cinque::notation::words::{outlook, printable, side, summary};
use cinque::notation::{diagram, spaced};
use cinque::review::json::Assessment;
use serde_json::{Value, json};

use super::Root;

const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    root: Root,
    /// Print the page as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    let (book, game) = arguments.root.read()?;
    let page = book.page(&game)?;
    if arguments.json {
        return Output::standard().write(format!("{}\n", document(&game, &page)));
    }
    let (mover, board) = (side(game.to_move()), diagram::draw(game.board()).join("\n"));
    terminal::print(format_args!(
        "{mover} to move, {}\n\n{board}\n\n{}",
        summary(&game),
        table(&game, &page)
    ))
}

/// A row for each move, with its games and notes below it.
pub fn table(game: &Position, page: &Page) -> String {
    let worths = Vec::from_iter(page.moves.iter().map(|listing| match &listing.line {
        Some(line) if line.score().is_proof() || line.is_draw() => outlook(line, game.to_move()),
        Some(line) => format!(
            "{} {:+}, depth {}",
            outlook(line, game.to_move()),
            line.score().points(),
            line.depth()
        ),
        None => "not searched".to_owned(),
    }));
    let width = worths.iter().map(String::len).max().unwrap_or_default();
    let mut rows = Vec::from_iter(page.notes.iter().flat_map(|note| note.lines()).map(printable));
    for (rank, (Listing { point, line, results, notes, .. }, worth)) in
        (1..).zip(page.moves.iter().zip(worths))
    {
        let moves = line.as_ref().map(|line| spaced(line.moves())).unwrap_or_default();
        rows.push(format!("{rank:>3}. {point:<4} {worth:<width$}  {moves}"));
        let said = results
            .summary()
            .into_iter()
            .chain(notes.iter().flat_map(|note| note.lines()).map(printable));
        rows.extend(said.map(|text| format!("          {text}")));
    }
    if page.others_lose {
        rows.push("Every other move is proved to lose.".to_owned());
    } else if page.moves.is_empty() {
        rows.push("The book has no moves for this position.".to_owned());
    }
    rows.iter().map(|row| row.trim_end().to_owned() + "\n").collect()
}

fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(first), Value::Object(second)) = (first.as_object_mut(), second) {
        first.extend(second);
    }
    first
}

fn document(game: &Position, page: &Page) -> Value {
    let listing = |Listing { point, line, results, notes, .. }: &Listing| {
        let images = game.board().images(*point);
        let known = json!({
            "move": point.to_string(),
            "mirrors": Vec::from_iter(images.iter().filter(|it| it != point).map(|it| it.to_string())),
            "proved": null, "plies": null, "exact": false, "score": null, "chances": null, "line": [], "five": [],
            "depth": line.as_ref().map(|line| line.depth()),
            "games": results.count(),
            "results": results,
            "notes": notes,
        });
        joined(known, json!(line.as_ref().map(|line| Assessment::new(game, line))))
    };
    let rest = json!({
        "to_move": game.to_move().to_string(),
        "moves": Vec::from_iter(page.moves.iter().map(listing)),
        "others_lose": page.others_lose,
        "notes": page.notes,
    });
    joined(json!(Header::new(JSON_VERSION, game)), rest)
}
