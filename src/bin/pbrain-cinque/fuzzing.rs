//! What must hold for any input. The fuzz target in `.ci/fuzz` calls this.

use std::io::BufReader;

use cinque::Size;

use super::command::{Command, Refusal};
use super::parser::read_commands;
use super::settings::Settings;
use super::stones::Stones;

/// Parses `input` and applies it, short of searching. Panics on any fault.
pub fn check_parser(input: &[u8]) {
    let [whole, in_pieces] = [input.len() + 1, 3].map(|capacity| {
        let mut commands = Vec::new();
        read_commands(BufReader::with_capacity(capacity, input), |command| commands.push(command));
        commands
    });
    assert_eq!(whole, in_pieces, "the commands depend on how the bytes arrive");
    assert_eq!(whole.iter().position(|command| *command == Command::End), Some(whole.len() - 1));
    let lines = input.split(|&byte| byte == b'\n' || byte == b'\r').count();
    assert!(whole.len() <= lines + 1, "there are more commands than lines");

    let (mut settings, mut size) = (Settings::default(), Size::USUAL);
    for command in whole {
        match command {
            Command::Start { size: new_size, .. } => size = new_size,
            Command::Info(info) => {
                settings.apply(info);
                assert!(settings.demand().resources.threads > 0);
                settings.spend(settings.clock().deadline(1).unwrap_or_default());
            }
            Command::Board { stones, .. } => {
                assert!(stones.len() <= Size::MAX_AREA);
                if let Ok(game) = Stones::set_up(size, &stones) {
                    let board =
                        game.position(settings.rule(), settings.stone_limit(size)).board().clone();
                    assert_eq!(board.empty_points().count(), size.area() - stones.len());
                }
            }
            Command::Swap2(points) => {
                assert!(points.len() <= Size::MAX_AREA);
                if let Ok(stones) = Stones::new(size).after(&points) {
                    let game = stones.swap2(settings.rule());
                    assert!(
                        matches!(points.len(), 0 | 3 | 5)
                            == game.is_some_and(|it| it.moves() == points)
                    );
                }
            }
            Command::Refused(
                Refusal::Error(text) | Refusal::Unknown(text) | Refusal::Remark(text),
            ) => {
                let is_plain = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
                assert!(is_plain && text.len() < 512, "{text:?} is not safe in a reply");
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    #[test]
    fn random_words_of_the_protocol_are_safe() {
        let words = "\nSTART |\nTURN |\nBOARD\n|\nDONE\n|\nINFO time_left |\nINFO hash_size |\n|\r|\
            \nSWAP2BOARD\n|\nYXBLOCK\n|\nYXNBEST |\nYXBALANCETWO |\nYXHASHDUMP\n|\nYXSOOSORVSTEP4 |\nOPENING rif |offer |\n3,4|\n0,0|\
            \n1,1,1|\n2,2,3|,| |-|5|9223372036854775807|\0|\u{85}|棋";
        let words: Vec<&str> = words.split('|').collect();
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..2000 {
            let input: String = (0..40).map(|_| *words.choose(&mut rng).unwrap()).collect();
            super::check_parser(input.as_bytes());
        }
    }
}
