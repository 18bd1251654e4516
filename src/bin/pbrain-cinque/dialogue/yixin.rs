//! Carries out the commands that Yixin-Board adds.

use std::io::Write;
use std::thread::available_parallelism;
use std::time::Instant;

use cinque::Resources;

use super::Dialogue;
use crate::settings::MAX_TABLE_BYTES;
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
            YixinCommand::Soosyrv { step, declared, points } => {
                self.take_soosyrv_step(step, declared, &points, start)?;
            }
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
}
