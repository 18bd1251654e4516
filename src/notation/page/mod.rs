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
    let heading = html_escape::encode_text(heading);
    let common = concat!(include_str!("style.css"), include_str!("board.css"));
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

/// Closes the data, and runs the page's own `modules` after the board's. They become one script, so
/// their imports, each of which must be one line, are left out.
pub fn end(modules: &[&str]) -> String {
    let common =
        [include_str!("board.js"), include_str!("gestures.js"), include_str!("controls.js")];
    let lines = common.iter().chain(modules).flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    format!("</script>\n<script type=\"module\">\n{script}</script>\n</html>\n")
}
