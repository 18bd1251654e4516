//! What Yixin-Board sends, and what it needs to hear.

use crate::board::{Owner, Point, board_command, points, position};
use crate::brain::{AN_HOUR_A_MOVE, Brain, Move, OPEN_POSITION};

/// The settings with which the board asks for a search that only `yxstop` ends.
const UNLIMITED: &str = "INFO max_node -1\nINFO timeout_match 100000000\nINFO time_left 100000000\n\
    INFO timeout_turn 2000000\nINFO max_depth 225\nINFO hash_size 16384\nINFO vcthread 0";

/// A brain that has been greeted as the board greets it, on a board of this `size`.
fn greeted(size: &str, settings: &str) -> Brain {
    let mut brain = Brain::new();
    assert!(brain.ask("yxshowinfo").starts_with("MESSAGE INFO MAX_THREAD_NUM "));
    assert_eq!(brain.line(), "MESSAGE INFO MAX_HASH_SIZE 26");
    assert_eq!(brain.ask(&format!("start {size}\n{settings}")), "OK");
    brain
}

/// The lines before the reply to `request`, and its points.
fn hear(brain: &mut Brain, request: &str) -> (Vec<String>, Vec<Point>) {
    brain.send(request);
    let mut lines = Vec::new();
    loop {
        let line = brain.raw_line().expect("the brain has gone");
        match Point::parse_all(&line) {
            Some(points) => return (lines, points),
            None => lines.push(line),
        }
    }
}

/// A report's score as a number, which for a proof is beyond every estimate.
fn value(score: &str) -> i32 {
    match score.split_once('M') {
        Some((sign, plies)) => format!("{sign}1").parse::<i32>().unwrap() * (99_999 - value(plies)),
        None => score.parse().unwrap(),
    }
}

/// The word after `name` in a report.
fn field<'a>(report: &'a str, name: &str) -> &'a str {
    report.split(' ').skip_while(|&word| word != name).nth(1).expect(report)
}

/// The score and first move of each variation in the last list, whose form is checked.
fn variations(lines: &[String]) -> Vec<(&str, &str)> {
    let start = lines.iter().rposition(|line| line.contains(" multipv 1 ")).unwrap();
    let listed = lines[start..].iter().filter(|line| line.contains(" multipv "));
    let read = listed.zip(1..).map(|(line, rank)| {
        let report = Move::from_report(&line.replace(&format!(" multipv {rank} ev "), " ev "));
        assert!(report.is_some_and(|report| report.depth > 0), "{line}");
        (field(line, "ev"), field(line, "pv"))
    });
    read.collect()
}

#[test]
fn the_best_moves_are_listed_in_order_and_the_first_is_played() {
    for stones in [["", ""], ["h8 h9", "i9 i8"]] {
        let mut brain = Brain::started("INFO max_node 30000");
        let (lines, reply) = hear(&mut brain, &format!("YX{}\nyxnbest 4", position(stones)));
        let (scores, mut moves): (Vec<_>, Vec<_>) = variations(&lines).into_iter().unzip();
        assert!(scores.iter().rev().map(|ev| value(ev)).is_sorted(), "{scores:?}");
        assert_eq!(points(&moves[0].to_lowercase()), reply);
        moves.sort_unstable();
        moves.dedup();
        assert_eq!(moves.len(), 4, "{lines:?}");
    }
}

#[test]
fn only_the_defences_to_a_three_are_listed() {
    let mut brain = Brain::started("INFO max_depth 3");
    let request = format!("YX{}\nyxsearchdefend", position(["a1 o15", "g8 h8 i8"]));
    let (lines, _) = hear(&mut brain, &request);
    let holding = variations(&lines).into_iter().filter(|(score, _)| !score.starts_with("-M"));
    let moves: Vec<_> = holding.map(|(_, point)| point).collect();
    assert!(!moves.is_empty() && moves.iter().all(|it| ["F8", "J8"].contains(it)), "{lines:?}");
}

#[test]
fn an_endless_analysis_reports_live_until_it_is_stopped() {
    let mut brain = greeted("15 15", &format!("info show_detail 1\n{UNLIMITED}"));
    for request in [OPEN_POSITION.to_owned(), format!("YX{OPEN_POSITION}\nyxnbest 3")] {
        brain.send(&request);
        while !brain.raw_line().unwrap().starts_with("MESSAGE REALTIME BEST ") {}
        let (lines, reply) = hear(&mut brain, "yxstop");
        assert!(lines.iter().all(|line| line.starts_with("MESSAGE ")), "{lines:?}");
        assert_eq!(reply.len(), 1);
        assert_eq!(brain.ask("yxstop\nrestart"), "OK");
    }
    brain.end();
}

#[test]
fn a_new_game_ends_the_search_with_the_one_move_that_is_owed() {
    let mut brain = greeted("15 15", UNLIMITED);
    brain.send(OPEN_POSITION).raw_line();
    std::thread::sleep(std::time::Duration::from_millis(400));
    assert_eq!(hear(&mut brain, "start 15 15").1.len(), 1);
    assert_eq!(brain.line(), "OK");
}

#[test]
fn each_level_of_detail_gets_its_own_lines() {
    for detail in 0..4 {
        let mut brain = Brain::started(&format!("INFO max_depth 3\nINFO show_detail {detail}"));
        let (lines, reply) = hear(&mut brain, OPEN_POSITION);
        let has = |start: String| lines.iter().any(|line| line.starts_with(&start));
        assert_eq!(has(format!("MESSAGE REALTIME BEST {}", reply[0])), detail & 1 != 0);
        assert_eq!(has(format!("INFO BESTLINE {}", reply[0])), detail & 2 != 0);
        assert_eq!(has("INFO ".into()), detail & 2 != 0);
    }
}

#[test]
fn points_are_row_and_column_and_are_named_as_on_its_board() {
    // Twelve columns and seven rows, with a four in the second row from the top.
    let mut brain = greeted("12 7", "INFO max_depth 2");
    let (lines, reply) = hear(&mut brain, "board\n1,7,1\n1,8,1\n1,9,1\n1,10,1\n1,6,2\ndone");
    assert_eq!(reply, [Point(1, 11)]);
    assert!(lines.last().unwrap().ends_with(" pv L6"), "{lines:?}");
}

#[test]
fn its_rule_2_is_renju() {
    let mut brain = greeted("15 15", "INFO rule 2");
    assert!(brain.show().last().unwrap().starts_with("MESSAGE renju"));
    assert!(Brain::started("INFO rule 2").show().last().unwrap().starts_with("MESSAGE freestyle"));
}

#[test]
fn a_blocked_point_is_not_played_until_it_is_freed() {
    let mut brain = Brain::started("INFO max_depth 3");
    let open_four = position(["f8 g8 h8 i8", "a1 a3 a5 o15"]);
    let mut reply = |lines: &str| hear(&mut brain, &format!("{lines}\nstart 15\n{open_four}")).1;
    assert_eq!(reply("yxblock\n4,7\ndone"), points("j8"));
    assert!(!points("e8 j8").contains(&reply("yxblock\n9,7\ndone")[0]));
    assert_eq!(reply("yxblockundo\n4,7\ndone"), points("e8"));
    assert_eq!(reply("yxblockreset\nyxblock\n4,7\ndone"), points("j8"));
    assert_ne!(hear(&mut brain, "yxblock\n7,7\ndone\nrestart\nbegin").1, points("h8"));
}

#[test]
fn with_every_point_blocked_there_is_still_a_move() {
    let mut brain = greeted("5 5", "INFO max_depth 2");
    let rows: String = (0..25).map(|index| format!("{},{}\n", index / 5, index % 5)).collect();
    assert_ne!(hear(&mut brain, &format!("yxblock\n{rows}done\nturn 2,2")).1, [Point(2, 2)]);
}

#[test]
fn balancing_stones_follow_the_target_and_count_as_played() {
    let mut brain = Brain::seeded(1, "INFO max_node 30000");
    for (command, count) in [("yxbalanceone", 1), ("yxbalancetwo", 2)] {
        let [behind, ahead] = [-3000, 3000].map(|target| {
            let request = format!("YX{}\n{command} {target}", position(["h8", "i9"]));
            let (lines, reply) = hear(&mut brain, &request);
            assert_eq!(reply.len(), count);
            reply.iter().for_each(|at| assert_eq!(brain.ask(&format!("TAKEBACK {at}")), "OK"));
            value(field(lines.last().unwrap(), "ev"))
        });
        assert!(behind < ahead, "{command}: {behind} {ahead}");
    }
    let request = format!("INFO max_node 0\n{AN_HOUR_A_MOVE}\nyxbalancetwo\nyxstop");
    assert_eq!(hear(&mut brain, &request).1.len(), 2);
}

#[test]
fn the_table_outlasts_a_start_but_not_a_clearing() {
    let mut brain = greeted("15 15", "INFO max_depth 6");
    let mut nodes = |before: &str| {
        let (lines, _) = hear(&mut brain, &format!("{before}\nstart 15 15\n{OPEN_POSITION}"));
        field(lines.last().unwrap(), "n").to_owned()
    };
    let (first, second, cleared) = (nodes(""), nodes(""), nodes("yxhashclear"));
    assert!(second != first && cleared == first, "{first} {second} {cleared}");
}

#[test]
fn its_own_swap2_steps_are_answered_with_messages() {
    let mut brain = greeted("15 15", "INFO max_node 10");
    brain.send("yxswap2step1");
    for number in 1..=3 {
        assert!(brain.line().starts_with(&format!("MESSAGE SWAP2 MOVE{number} ")));
    }
    let mut step = |moves, step| {
        let stones = points(moves).into_iter().zip([Owner::Opponent, Owner::Brain].repeat(3));
        brain.ask(&format!("YX{}\nyxswap2step{step}", board_command(stones)))
    };
    assert_eq!(step("h8 a1 i9", 2), "MESSAGE SWAP2 SWAP1 YES");
    assert_eq!(step("a1 h8 o15 i9 a15", 3), "MESSAGE SWAP2 SWAP2 NO");
    assert_eq!(step("h8", 2), "ERROR this step of Swap2 needs 3 stones on the board");
}

#[test]
fn what_is_not_supported_is_read_to_its_end() {
    let mut brain = greeted("15 15", "yxquerydatabaseall\n7,7\ndone\ninfo usedatabase 1");
    assert_eq!(brain.ask("yxhashdump\nmy table.bin"), "MESSAGE Cinque does not support YXHASHDUMP");
    assert_eq!(brain.ask("yxblockpath\n1,1\ndone"), "MESSAGE Cinque does not support YXBLOCKPATH");
    assert_eq!(brain.ask("yxnbest 0"), "ERROR YXNBEST needs a count such as 3, not \"0\"");
    assert_eq!(brain.ask("yxblock\n1\ndone"), "ERROR YXBLOCK row 1: \"1\" is not x,y");
    brain.end();
}

#[test]
fn its_soosyrv_steps_are_answered_with_messages() {
    let mut brain = greeted("15 15", "INFO rule 2\nINFO max_node 10");
    let mut step = |command: &str, moves: &[Point], replies: usize| {
        let rows: String = moves.iter().map(|point| format!("{point}\n")).collect();
        brain.send(&format!(
            "yxsoosorvstep{command}\n{rows}{}",
            if moves.is_empty() { "" } else { "done" }
        ));
        Vec::from_iter((0..replies).map(|_| brain.line().replace("MESSAGE SOOSORV ", "")))
    };
    let point = |line: &String| {
        Point::parse(&Vec::from_iter(line.split(' ').skip(1).take(2)).join(",")).expect(line)
    };
    let opening = step("1", &[], 3);
    assert!(opening[0] == "MOVE1 7 7" && opening[2].starts_with("MOVE3 "), "{opening:?}");
    let mut stones = Vec::from_iter(opening.iter().map(point));
    assert!(["SWAP1 YES", "SWAP1 NO"].contains(&&*step("2", &stones, 1)[0]));
    let fourth = &step("3", &stones, 1)[0];
    let declared = fourth.strip_prefix("MOVE4 ").unwrap().split(' ').nth(2).unwrap();
    stones.push(point(fourth));
    let offers = step(&format!("5 {declared}"), &stones, declared.parse::<usize>().unwrap() + 2);
    let [first, offers @ .., last] = &offers[..] else { unreachable!() };
    assert_eq!([first, last], ["MOVE5 REFRESH", "MOVE5 DONE"]);
    stones.extend(offers.iter().map(point));
    assert!(stones[4..].contains(&point(&step("6", &stones, 1)[0])));

    assert_eq!(step("4 1", &points("h8 h9 i9 a1"), 1), ["SWAP2 NO"]);
    assert_eq!(step("6", &points("h8 h9 i9 a1 i8 a15"), 1), ["MOVE5C 0 14"]);
    for (command, moves, cause) in [
        ("2", "h8 h9", "there must be 3 stones, not 2"),
        ("2", "h8 h9 a1", "0,0: the opening rule puts this stone in the central 5x5"),
        ("4 9", "h8 h9 i9 a1", "the number of offers is 1 to 8"),
    ] {
        let error = format!("ERROR in YXSOOSORVSTEP{}, {cause}", &command[..1]);
        assert_eq!(step(command, &points(moves), 1), [error]);
    }
}
