//! Carries out the commands that Yixin-Board adds.

use std::io::Write;
use std::thread::available_parallelism;
use std::time::Instant;

use cinque::Resources;

use super::Dialogue;
use crate::settings::MAX_TABLE_BYTES;
use crate::stones::Stones;
use crate::yixin::YixinCommand;

impl<W: Write> Dialogue<'_, W> {
    pub(super) fn obey_yixin(
        &mut self,
        command: YixinCommand,
        start: Instant,
    ) -> Result<(), String> {
        self.settings.is_yixin = true;
        match command {
            YixinCommand::Best(lines) => {
                self.play_best(self.game()?.with_our_turn(), Some(lines), start)?;
            }
            YixinCommand::Balance { stones, target } => self.balance(stones, target, start)?,
            YixinCommand::Swap2 { stones } => self.take_swap2_step(stones, start)?,
            YixinCommand::Block(points) => self.barred.extend(points),
            YixinCommand::Unblock(points) => {
                points.into_iter().for_each(|point| self.barred.remove(point));
            }
            YixinCommand::ResetBlocks => self.barred = Default::default(),
            YixinCommand::ClearTable => self.engine.clear(),
            YixinCommand::ShowInfo => {
                self.settings.voice.is_yixin_board = true;
                let threads = available_parallelism().map_or(1, usize::from);
                let threads = threads.min(Resources::MAX_THREADS);
                self.output.message(&format!("INFO MAX_THREAD_NUM {threads}"));
                let kib_bits = (MAX_TABLE_BYTES / 1024).ilog2();
                self.output.message(&format!("INFO MAX_HASH_SIZE {kib_bits}"));
            }
            YixinCommand::Unsupported { name: Some(name), .. } => {
                self.output.message(&format!("Cinque does not support {name}"));
            }
            YixinCommand::Unsupported { name: None, .. } => {}
        }
        Ok(())
    }

    /// The board takes each decision as a message, and asks for white's move separately.
    fn take_swap2_step(&mut self, stones: usize, start: Instant) -> Result<(), String> {
        let size = self.game()?.size();
        let game = if stones == 0 { Stones::new(size) } else { self.game()? };
        if size.area() - game.empty_points() != stones {
            return Err(format!("this step of Swap2 needs {stones} stones on the board"));
        }
        let choice = if stones == 3 { "SWAP2 SWAP1" } else { "SWAP2 SWAP2" };
        let (placed, messages) = match &self.decide_swap2(&game, start)?[..] {
            [] => (Vec::new(), vec![format!("{choice} YES")]),
            [_] => (Vec::new(), vec![format!("{choice} NO")]),
            points => {
                let moves = points.iter().zip(stones + 1..);
                let moves =
                    moves.map(|(at, n)| format!("SWAP2 MOVE{n} {} {}", at.column(), at.row()));
                (points.to_vec(), moves.collect())
            }
        };
        self.end_turn(game.after(&placed)?, start);
        messages.iter().for_each(|message| self.output.message(message));
        Ok(())
    }
}
