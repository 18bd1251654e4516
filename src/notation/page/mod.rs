//! The frame of an HTML page that shows a board, and loads nothing from elsewhere.
//!
//! A page is [`start`], its own markup with [`BOARD`] in it, [`DATA_START`], [`json`] and [`end`].

use serde::Serialize;

/// The markup of the board and its buttons.
pub const BOARD: &str = include_str!("board.html");
/// Opens the element that holds the page's data.
pub const DATA_START: &str = r#"<script type="application/json" id="data">"#;

/// The head, with the page's own `style`, and a heading of plain text.
pub fn start(heading: &str, style: &str) -> String {
    let (heading, common) = (html_escape::encode_text(heading), include_str!("style.css"));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{heading}</title>
<style>
{common}{style}</style>
<h1>{heading}</h1>
"#
    )
}

/// Without `<`, no name can close the script element.
pub fn json(data: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(data)?.replace('<', "\\u003c"))
}

/// Closes the data and runs `script`. Its first line imports from `board.js`, whose text takes
/// that line's place.
pub fn end(script: &str) -> String {
    let (_import, script) = script.split_once('\n').unwrap_or_default();
    let board = include_str!("board.js");
    format!("</script>\n<script type=\"module\">\n{board}{script}</script>\n</html>\n")
}
