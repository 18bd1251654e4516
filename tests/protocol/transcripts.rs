//! `protocol.md` says what the brain does.

use crate::brain::Brain;

const REFERENCE: &str = include_str!("../../protocol.md");

/// Whether `text` fits a pattern in which `…` stands for anything.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((fixed, rest)) = pattern.split_once('…') else { return pattern == text };
    text.strip_prefix(fixed).is_some_and(|text| (0..=text.len()).any(|at| fits(rest, &text[at..])))
}

fn replay(transcript: &str) {
    let mut brain = Brain::new();
    for line in transcript.lines().skip(1) {
        if let Some(input) = line.strip_prefix("> ") {
            brain.send(input);
            continue;
        }
        let pattern = line.strip_prefix("< ").expect(line);
        // A transcript shows only the last of a search's reports, if any.
        let reply = loop {
            let reply = brain.raw_line().expect("the brain has gone");
            let is_shown = pattern.starts_with("MESSAGE depth ") && fits(pattern, &reply);
            if is_shown || !reply.starts_with("MESSAGE depth ") {
                break reply;
            }
        };
        assert!(fits(pattern, &reply), "{reply:?} instead of {pattern:?} in{transcript}");
    }
    brain.close_input();
    brain.assert_exits();
}

#[test]
fn every_transcript_replays() {
    let blocks: Vec<&str> = REFERENCE.split("```transcript").skip(1).collect();
    assert!(blocks.len() >= 5);
    blocks.iter().for_each(|block| replay(block.split_once("```").unwrap().0));
}

#[test]
fn help_names_every_command_and_the_reference_explains_it() {
    let mut brain = Brain::new();
    brain.send("help\nEND");
    let help: Vec<String> = std::iter::from_fn(|| brain.raw_line()).collect();
    assert!(help.iter().all(|line| line.starts_with("MESSAGE ")), "{help:?}");
    let names = "START RECTSTART RESTART BEGIN TURN BOARD TAKEBACK PLAY ABOUT END INFO YXBOARD \
        YXSHOWFORBID YXSTOP SHOW HELP timeout_turn timeout_match time_left max_memory rule \
        thread_num max_depth max_node hash_size pondering show_detail SWAP2BOARD YXNBEST \
        YXSEARCHDEFEND YXBALANCEONE YXBALANCETWO YXBLOCK YXBLOCKUNDO YXBLOCKRESET YXHASHCLEAR \
        YXSHOWINFO STOP OPENING time_increment max_moves";
    for name in names.split(' ') {
        assert!(help.iter().any(|line| line.contains(name)), "HELP lacks {name}");
        let mut cells = REFERENCE.lines().filter_map(|line| line.split('|').nth(1));
        assert!(cells.any(|cell| cell.contains(&format!("`{name}"))), "protocol.md lacks {name}");
    }
}
