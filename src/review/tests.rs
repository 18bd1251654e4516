use super::*;
use crate::board::{Board, Content, Size};
use crate::engine::{Limits, Score, Survey};
use crate::game::{Outcome, Position};
use crate::notation::{parse_game, spaced};
use crate::record::{Given, Verdict, transcribe_typed};
use crate::rules::Rule;

fn engine() -> Engine {
    Engine::new()
}

fn transcript(rule: Rule, moves: &str) -> Transcript {
    transcribe_typed(moves, Given { rule: Some(rule), ..Given::default() }).unwrap()
}

/// Every position gets the least search.
fn reviewed(rule: Rule, moves: &str) -> Review {
    Review::new(transcript(rule, moves), &mut engine(), Budget::Nodes(0), &mut |_| false)
}

/// A game in which black's chances, in percent, go as given. 0 and 100 are proofs.
fn charted(percents: &[u8]) -> Review {
    let score = |percent: u8| match percent {
        0 => Score::loss_in(20),
        100 => Score::win_in(21),
        _ => (-6000..).map(Score::estimate).find(|score| score.percent() == percent).unwrap(),
    };
    let judgement = |(index, pair): (usize, &[u8])| {
        let [before, after] = [pair[0], pair[1]].map(|percent| {
            Line::unsearched(Point::at(index, 0), score([percent, 100 - percent][index % 2]))
        });
        let better = (before.score > after.score).then_some(before);
        let mover = Color::after(index);
        let before = Position::set_up(Rule::Freestyle, Board::new(Size::USUAL), mover);
        Judgement { before, played: after, better, is_foul: false }
    };
    let moves = percents.windows(2).enumerate().map(judgement).collect();
    Review { transcript: transcript(Rule::Freestyle, "h8"), moves, decisions: Vec::new() }
}

fn winner_after(mut game: Position, line: &Line) -> Option<Color> {
    line.moves.iter().for_each(|&point| game.play(point).unwrap());
    match game.outcome()? {
        Outcome::Win(color) => Some(color),
        Outcome::Draw => None,
    }
}

#[test]
fn the_losing_move_is_the_costliest_since_the_loser_was_last_in_the_game() {
    let lost_at = |percents: &[u8]| charted(percents).losing_move().map(|index| index + 1);
    assert_eq!(lost_at(&[50, 8, 8, 3, 3, 0]), Some(1));
    assert_eq!(lost_at(&[90, 30, 30, 0]), Some(3));
    assert_eq!(lost_at(&[26, 24, 24, 0]), Some(3));
    assert_eq!(lost_at(&[50, 0, 50, 50, 100]), Some(4));
    assert_eq!(lost_at(&[20, 0, 10, 0]), Some(3));
    assert_eq!(lost_at(&[50, 20]), None);
    assert_eq!(lost_at(&[2, 2, 2, 0]), Some(3));
    assert_eq!(lost_at(&[2, 2, 2, 1]), None);
    assert_eq!(lost_at(&[50, 5, 50, 40]), None);
}

#[test]
fn a_win_is_proved_only_from_where_it_stays_proved() {
    let review = charted(&[50, 0, 10, 0, 0]);
    assert_eq!(review.proved_from(), Some(2));
    assert_eq!(review.missed_wins().collect::<Vec<_>>(), [1]);
    assert_eq!(charted(&[50, 1]).proved_from(), None);
}

#[test]
fn a_forfeit_is_not_blamed_on_a_move() {
    let mut review = charted(&[50, 50, 99]);
    let verdict = Verdict { winner: Some(Color::White), reason: "out of time".into() };
    review.transcript.verdict = Some(verdict);
    assert_eq!(review.losing_move(), None);
    assert_eq!(
        review.summary()[..2],
        ["White won: out of time.", "Black was not lost on the board."]
    );
}

#[test]
fn a_four_that_is_left_unfinished_is_a_slower_win() {
    let review = reviewed(Rule::Freestyle, "h8 a1 i8 a15 j8 o1 k8 o15 c3 g8 l8");
    assert_eq!(review.moves[8].mark(), Some(Mark::SlowWin));
    assert_eq!(review.moves[8].best().score, Score::win_in(1));
}

#[test]
fn a_foul_is_the_losing_move() {
    let review = reviewed(Rule::Renju, "h8 h9 i8 i7 j9 g10 j10 k11 j8");
    assert_eq!((review.moves[8].mark(), review.losing_move()), (Some(Mark::Foul), Some(8)));
    assert_eq!(review.summary()[0], "White won: black played j8, a forbidden double three.");
}

#[test]
fn every_proved_line_ends_in_the_winners_five_within_its_distance() {
    for rule in Rule::ALL {
        // Black has k8, a four and a three, which even the least search finds under every rule.
        let review = reviewed(rule, "h8 g8 i8 a1 j8 a15 k9 o1 k10 o15 c12");
        let mut game = Position::empty(rule, review.transcript.game.size());
        let mut longest = 0;
        for judgement in &review.moves {
            for line in judgement.better.iter().chain([&judgement.played]) {
                let Some(plies) = line.score.plies() else { continue };
                let winner = if line.score.is_win() { game.to_move() } else { !game.to_move() };
                let place = format!("{rule}: {} then {line:?}", spaced(&game.moves()));
                assert_eq!(winner_after(game.clone(), line), Some(winner), "{place}");
                assert!(line.moves.len() <= plies, "{place}");
                longest = longest.max(line.moves.len());
            }
            game.play(judgement.point()).unwrap();
        }
        assert!(longest >= 5, "{rule}: no long line was proved");
    }
}

#[test]
fn a_side_with_no_defence_blocks_one_end() {
    let game = parse_game(Rule::Freestyle, Size::USUAL, "h8 a1 i8 a15 j8 o1 k8").unwrap();
    let lines = engine().analyze_with(&game, &Survey::best(3), &Limits::new().nodes(1), &mut ());
    let line = &lines.unwrap()[0];
    assert!(["g8 l8", "l8 g8"].contains(&spaced(&line.moves).as_str()), "{line:?}");
    assert_eq!(line.score, Score::loss_in(2));
}

#[test]
fn a_budget_in_nodes_gives_the_same_review_whatever_the_engine_did_before() {
    let game = transcript(Rule::Renju, "h8 h9 i8 g8 i10 i9 j9 k10 g7 k8 j11 j10");
    let (mut engine, budget) = (engine(), Budget::Nodes(60_000));
    let mut review = || Review::new(game.clone(), &mut engine, budget, &mut |_| false).to_string();
    assert_eq!(review(), review());
}

#[test]
fn a_set_up_and_a_given_opening_are_nobodys_fault() {
    // White is to move, and is lost already.
    let mut board = Board::new(Size::USUAL);
    for name in ["h8", "i8", "j8", "d3", "d4", "d5"] {
        board.set(name.parse().unwrap(), Content::Stone(Color::Black));
    }
    let mut game = Position::set_up(Rule::Freestyle, board, Color::White);
    game.play_list("g8 d6 d7 d2").unwrap();
    let review =
        Review::new(Transcript::new(game), &mut engine(), Budget::Nodes(0), &mut |_| false);
    assert_eq!((review.loser(), review.losing_move()), (Some(Color::White), None));
    assert!(review.moves.iter().all(|it| it.mark().is_none()), "{review}");

    let given =
        Transcript { opening: 6, ..transcript(Rule::Freestyle, "h8 a1 i8 a15 j8 o1 k8 g8 l8") };
    let review = Review::new(given, &mut engine(), Budget::Nodes(0), &mut |_| false);
    assert!(review.losing_move().is_none() && review.moves.iter().all(|it| it.mark().is_none()));
    // The proof ends at white's last given move, for which nobody sought a better.
    assert_eq!(review.proved_from(), Some(5));
    assert!(review.moves[..5].iter().all(|it| !it.played.score.is_proof()), "{review}");
}

#[test]
fn a_pass_hands_over_the_move() {
    let review = reviewed(Rule::Renju, "h8 pass i8 h9");
    let movers = Vec::from_iter(review.moves.iter().map(Judgement::mover));
    assert_eq!(movers, [Color::Black, Color::Black, Color::White]);
}

#[test]
fn nobody_errs_in_a_dead_game() {
    let moves = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5";
    let game = parse_game(Rule::Freestyle, Size::new(5, 5).unwrap(), moves).unwrap();
    let review =
        Review::new(Transcript::new(game), &mut engine(), Budget::Nodes(0), &mut |_| false);
    assert!(review.moves[21..].iter().all(|it| it.played.is_draw() && it.mark().is_none()));
    assert!(review.summary()[0].ends_with("a draw (proved)."), "{review}");
}

/// The kind of error that `played` is after `moves`, beside `better` or else a move that holds.
fn fault(rule: Rule, moves: &str, played: &str, better: Option<&str>) -> Option<Fault> {
    let (before, limits) =
        (parse_game(rule, Size::USUAL, moves).unwrap(), Limits::new().nodes(9000));
    let line = |name: &str| engine().analyze_move(&before, name.parse().unwrap(), &limits, &mut ());
    let holds = Line::unsearched(Point::at(0, 0), Score::DRAW);
    let (played, better) = (line(played).unwrap(), better.map_or(holds, |it| line(it).unwrap()));
    Judgement { before, played, better: Some(better), is_foul: false }.fault()
}

#[test]
fn errors_are_told_apart() {
    let allows = |moves, played| fault(Rule::Freestyle, moves, played, None);
    assert_eq!(allows("c1 h8 d1 h9 e1", "a15"), Some(Fault::OpenThreeIgnored));
    assert_eq!(allows("a1 h8 b1 h9 c1 o15 d1", "a15"), Some(Fault::FourIgnored));
    assert_eq!(allows("a3 h8 b3 h9 c3 o15 d4 o13 d5", "a15"), Some(Fault::RunOfFoursAllowed));
    assert_eq!(allows("h8 a1 i8 o15 j9 o1 j10", "a15"), Some(Fault::WinAllowed));
    // White's e1 would leave black to block on f1, where it has two fours.
    let trap = "a1 b1 f2 c1 f3 d1 f4 f6 g2 k6 h3 o15 i4 m15";
    assert_eq!(fault(Rule::Renju, trap, "a15", None), Some(Fault::FoulWalkedInto));

    let misses = |moves, better| fault(Rule::Freestyle, moves, "o1", Some(better));
    assert_eq!(misses("a1 h8 b1 h9 c1 h10 d1 h11", "e1"), Some(Fault::FiveMissed));
    assert_eq!(misses("c1 h8 d1 h9 e1 h10", "f1"), Some(Fault::RunOfFoursMissed));
}
