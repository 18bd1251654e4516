//! Boards as SVG pictures. Row 1 is at the bottom.

use crate::board::{Board, Color, Content, Point, Size};

/// The distance between lines, and that from the picture's edge to the outer ones.
const STEP: usize = 40;
const MARGIN: usize = 52;
const CAPTION_HEIGHT: usize = 44;

const STONE_SHADES: &str = r##"<defs>
<radialGradient id="black" cx=".35" cy=".3" r=".75"><stop stop-color="#5a5a5a"/><stop offset="1" stop-color="#0c0c0c"/></radialGradient>
<radialGradient id="white" cx=".35" cy=".3" r=".75"><stop stop-color="#fff"/><stop offset="1" stop-color="#d9d6cf"/></radialGradient>
</defs>"##;

/// A whole SVG file: the board, with `line` as numbered stones of which `first` plays the first,
/// and a line of plain text below.
pub fn draw(board: &Board, first: Color, line: &[Point], caption: &str) -> String {
    let size = board.size();
    let [width, board_height] = [size.width(), size.height()].map(|n| (n - 1) * STEP + 2 * MARGIN);
    let height = board_height + CAPTION_HEIGHT;
    let caption = caption.replace(char::is_control, " ");
    // A long caption shrinks to fit. A letter is at most about 0.6 of its height wide.
    let caption_size = ((width - 16) * 5 / 3 / caption.chars().count().max(1)).clamp(1, 18);
    let caption = html_escape::encode_text(&caption);
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle" role="img">"#
        ),
        format!("<title>{caption}</title>"),
        STONE_SHADES.to_owned(),
        format!(r##"<rect width="{width}" height="{height}" rx="10" fill="#faf5ea"/>"##),
        format!(r##"<rect width="{width}" height="{board_height}" rx="10" fill="#e6c288"/>"##),
    ];
    parts.extend(grid(size));
    parts.extend(size.points().filter_map(|point| match board.get(point) {
        Content::Empty => None,
        Content::Stone(color) => Some(stone(size, point, &format!("url(#{color})"))),
        Content::Wall => Some(stone(size, point, "#9a8f7c")),
    }));
    for (index, &point) in line.iter().enumerate() {
        let color = [first, !first][index % 2];
        let ink = if index == 0 { ["#ff8a7a", "#c62817"] } else { ["#fff", "#111"] }[color];
        parts.push(stone(size, point, &format!("url(#{color})")));
        let number = text(center(size, point), if index < 99 { 19 } else { 15 }, ink, index + 1);
        parts.push(format!(r#"<g font-weight="bold">{number}</g>"#));
    }
    let below = (width / 2, board_height + CAPTION_HEIGHT / 2);
    parts.extend([text(below, caption_size, "#33291a", caption), "</svg>\n".to_owned()]);
    parts.join("\n")
}

fn center(size: Size, point: Point) -> (usize, usize) {
    (MARGIN + point.column() * STEP, MARGIN + (size.height() - 1 - point.row()) * STEP)
}

/// The lines, the coordinates on all four sides, and the star points.
fn grid(size: Size) -> Vec<String> {
    const INK: &str = "#5c4520";
    const LABEL_GAP: usize = 34;
    let (right, bottom) = center(size, Point::at(size.width() - 1, 0));
    let (mut path, mut parts) = (String::new(), Vec::new());
    for column in 0..size.width() {
        let (x, letter) = (center(size, Point::at(column, 0)).0, char::from(b'a' + column as u8));
        path += &format!("M{x} {MARGIN}V{bottom}");
        parts.extend(
            [MARGIN - LABEL_GAP, bottom + LABEL_GAP].map(|y| text((x, y), 15, INK, letter)),
        );
    }
    for row in 0..size.height() {
        let y = center(size, Point::at(0, row)).1;
        path += &format!("M{MARGIN} {y}H{right}");
        parts.extend(
            [MARGIN - LABEL_GAP, right + LABEL_GAP].map(|x| text((x, y), 15, INK, row + 1)),
        );
    }
    parts.push(format!(r#"<path d="{path}" stroke="{INK}"/>"#));
    parts.push(format!(
        r#"<path d="M{MARGIN} {MARGIN}H{right}V{bottom}H{MARGIN}Z" fill="none" stroke="{INK}" stroke-width="2"/>"#
    ));
    for (x, y) in size.points().filter(|&point| is_star(size, point)).map(|it| center(size, it)) {
        parts.push(format!(r#"<circle cx="{x}" cy="{y}" r="4" fill="{INK}"/>"#));
    }
    parts
}

/// The centre, if the board has one, and the fourth point from each corner of a large board.
fn is_star(size: Size, point: Point) -> bool {
    let is_fourth = |at: usize, side: usize| side >= 11 && (at == 3 || at == side - 4);
    point == size.center() && size.area() % 2 == 1
        || is_fourth(point.column(), size.width()) && is_fourth(point.row(), size.height())
}

fn stone(size: Size, point: Point, fill: &str) -> String {
    let (x, y) = center(size, point);
    format!(r##"<circle cx="{x}" cy="{y}" r="18.5" fill="{fill}" stroke="#2b2114"/>"##)
}

fn text((x, y): (usize, usize), size: usize, ink: &str, markup: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{ink}">{markup}</text>"#)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{parse_game, parse_points};
    use crate::rules::Rule;

    #[test]
    fn stones_stand_on_their_points_and_the_caption_stays_text() {
        let game = parse_game(Rule::Freestyle, Size::new(22, 5).unwrap(), "a1").unwrap();
        let picture = draw(game.board(), Color::White, &parse_points("v5b1").unwrap(), "<b> & \0");
        assert!(picture.contains(r#"cx="52" cy="212" r="18.5" fill="url(#black)""#));
        assert!(picture.contains(r#"cx="892" cy="52" r="18.5" fill="url(#white)""#));
        assert!(picture.contains(r##"x="92" y="212" dy=".35em" font-size="19" fill="#fff">2<"##));
        assert!(picture.contains("<title>&lt;b&gt; &amp;  </title>"));
    }
}
