//! A review as one HTML page.

use html_escape::encode_text;
use serde::Serialize;

use super::Review;
use super::json::Document;
use crate::board::{Color, Point};
use crate::notation::page;
use crate::notation::words::outlook;

/// What `review.js` needs to know.
#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    document: Document,
    width: usize,
    height: usize,
    /// The stones of the set-up, black's and white's.
    stones: [Vec<String>; 2],
    five: Vec<String>,
    words: Vec<Words>,
}

/// What the page says about a move.
#[derive(Serialize)]
struct Words {
    label: String,
    played: String,
    better: Option<String>,
}

impl Review {
    /// One HTML page, with a chart and a board.
    pub fn page(&self) -> serde_json::Result<String> {
        let game = &self.transcript.game;
        let start = game.start();
        let words = self.moves.iter().enumerate().map(|(index, judgement)| Words {
            label: self.label(index),
            played: outlook(&judgement.played, judgement.mover()),
            better: judgement.better.as_ref().map(|line| outlook(line, judgement.mover())),
        });
        let shown = Shown {
            document: self.document(),
            width: game.size().width(),
            height: game.size().height(),
            stones: Color::BOTH.map(|color| {
                let points = game.size().points().filter(|&it| start.stone(it) == Some(color));
                points.map(|point| point.to_string()).collect()
            }),
            five: game.winning_line().iter().map(Point::to_string).collect(),
            words: words.collect(),
        };
        let parts = [
            &page::start(
                &self.heading(),
                concat!(include_str!("review.css"), include_str!("chart.css")),
            ),
            &format!("<p id=\"summary\">{}</p>\n", encode_text(&self.summary().join(" "))),
            &include_str!("review.html").replace("<!-- board -->", page::BOARD),
            page::DATA_START,
            &page::json(&shown)?,
            &page::end(&[include_str!("chart.js"), include_str!("review.js")]),
        ];
        Ok(parts.concat())
    }
}
