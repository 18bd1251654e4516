//! Imported games. Each is stored whole, so that it counts once however often it is imported or merged.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::entry::Spot;
use super::place::Stones;
use super::store::{Cursor, Kind, Store, decode, encode};
use super::values::check_on_board;
use crate::board::Color;
use crate::game::{Position, Step};
use crate::hash::HashMap;
use crate::record::{Node, Note, Record};
use crate::rules::Setup;

/// A game as it is filed. It is all key, and has no value.
#[derive(Deserialize, Serialize)]
struct Game {
    /// The key of its set-up. Its moves are turned to fit.
    start: Vec<u8>,
    /// `None` is a pass.
    moves: Vec<Option<Spot>>,
    /// 0 for a win of black's, 1 for one of white's and 2 for a draw.
    result: Option<u8>,
    /// The checksum of the players, the event, the round and the date.
    header: u32,
    /// The number of games just like it that came before it in its file.
    twins: u32,
}

/// How often each game has come in one file.
#[derive(Default)]
pub struct Twins(HashMap<u64, u32>);

impl Store {
    /// Counts the main line of `record` as a game, lists the moves of its other branches, and keeps
    /// its comments. Returns whether the game is new.
    pub fn import(&mut self, record: &Record, twins: &mut Twins) -> Result<bool> {
        let tree = &record.tree;
        let ends = || tree.walk().filter(|&node| tree.first_child(node).is_none());
        // A bad branch must leave nothing of its game behind.
        ends().try_for_each(|end| record.replay(end, self.rule).map(drop))?;
        let mut visited = HashMap::default();
        for end in ends() {
            let replay = record.replay(end, self.rule)?;
            let mut game = replay.transcript.game;
            let mut nodes = replay.nodes[..game.move_count()].to_vec();
            while let Some(node) = nodes.pop().filter(|&node| visited.insert(node, ()).is_none()) {
                self.keep_comments(record, node, &game)?;
                let Some(point) = game.undo() else { break };
                self.revise(&Stones::of(&Setup::from(&game)), |entry, place| {
                    _ = entry.list(place.inward(point))
                })?;
            }
        }
        let played = record.replay(tree.end(), self.rule)?.transcript;
        let start = Stones::of(&Setup::from(&played.game.start())).place();
        let moves = played.game.steps().iter().filter(|step| !matches!(step, Step::Choice(_)));
        let header = &record.header;
        let mut game = Game {
            moves: moves
                .map(|step| step.point().map(|it| Spot(start.way_in().apply(it))))
                .collect(),
            start: start.key,
            result: played.result().map(|winner| winner.map_or(2, |color| color as u8)),
            header: crc32fast::hash(&encode(&(
                &header.players,
                &header.event,
                &header.round,
                &header.date,
            ))),
            twins: 0,
        };
        let count = twins.0.entry(crate::hash::hash(&encode(&game))).or_default();
        (game.twins, *count) = (*count, *count + 1);
        self.count(&game)
    }

    fn keep_comments(&mut self, record: &Record, node: Node, game: &Position) -> Result<()> {
        for note in record.tree.notes(node) {
            if let Note::Comment(text) = note {
                self.revise(&Stones::of(&Setup::from(game)), |entry, _| entry.note(text))?;
            }
        }
        Ok(())
    }

    /// Adds the result of `game` to each of its moves, unless it has been counted before.
    fn count(&mut self, game: &Game) -> Result<bool> {
        let key = encode(game);
        if self.get::<()>(Kind::Game, &key)?.is_some() {
            return Ok(false);
        }
        self.put(Kind::Game, &key, &())?;
        let mut stones = Stones::from_key(&game.start)?;
        check_on_board(stones.size, game.moves.iter().flatten().map(|spot| spot.0))?;
        for &step in &game.moves {
            let Some(Spot(point)) = step else {
                stones.to_move = !stones.to_move;
                continue;
            };
            self.revise(&stones, |entry, place| {
                let results = entry.list(place.inward(point)).results.get_or_insert_default();
                *match game.result.map(|result| Color::BOTH.get(usize::from(result))) {
                    None => &mut results.unfinished,
                    Some(None) => &mut results.drawn,
                    Some(Some(&winner)) if winner == stones.to_move => &mut results.won,
                    Some(Some(_)) => &mut results.lost,
                } += 1;
            })?;
            stones = stones.after(point);
        }
        Ok(true)
    }

    pub fn merge_games(&mut self, source: &Self) -> Result<()> {
        let mut rows = Cursor::new(Kind::Game, &[]);
        while let Some((key, _)) = rows.next(source)? {
            self.count(&decode(&key)?)?;
        }
        Ok(())
    }
}
