use rand::prelude::*;

use super::*;
use crate::rules::Rule;

/// Takes steps such as `h8 black 3 +i9`, where `+` marks an offer, and names the first refusal.
fn opened(rule: OpeningRule, steps: &str) -> Result<Position, String> {
    let mut position = Position::opened_by(rule, Rule::Renju, Size::USUAL);
    for word in steps.split_whitespace() {
        let step = match (word, word.strip_prefix('+'), word.parse()) {
            ("pass", ..) => Step::Pass,
            ("black", ..) => Step::Choice(Choice::Black),
            ("white", ..) => Step::Choice(Choice::White),
            ("add", ..) => Step::Choice(Choice::Add),
            (_, Some(point), _) => Step::Choice(Choice::Offer(point.parse().unwrap())),
            (.., Ok(number)) => Step::Choice(Choice::Declare(number)),
            _ => Step::Stone(word.parse().unwrap()),
        };
        position.take(step).map_err(|cause| format!("{word}: {cause}"))?;
    }
    Ok(position)
}

#[test]
fn each_step_belongs_to_the_right_player() {
    use OpeningRule::*;
    let ten = "10 +a1 +a2 +a3 +a4 +a5 +a6 +a7 +a8 +a9 +a10";
    // A letter for the player of each step, and one for the player of the next move.
    for (rule, steps, players) in [
        (Rif, "h8 h9 i9 white g7 +i8 +j8 j8", "AAABBAABB"),
        (Rif, "h8 h9 i9 black g7 +i8 +j8 i8", "AAABABBAA"),
        (Yamaguchi, "h8 i9 j8 3 black g7 +i8 +i7 +a1 a1", "AAAABABBBAA"),
        (Soosyrv8, "h8 i9 j8 white g7 1 white +i8 i8", "AAABBBABAA"),
        (Soosyrv8, "h8 i9 j8 black g7 2 white +i8 +i7 i7", "AAABAABAABB"),
        (Taraguchi10, "h8 white h9 black i9 white e5 black d4 white", "ABBAABBAABB"),
        (Taraguchi10, "h8 black h9 white i9 black e5 white d4 black", "ABABABABABA"),
        (Taraguchi10, &format!("h8 white h9 black i9 white e5 {ten} a3"), "ABBAABBAAAAAAAAAAABB"),
        (Swap, "a1 b2 o15 black", "AAABA"),
        (Swap2, "h8 i9 c3 white", "AAABB"),
        (Swap2, "h8 i9 c3 add d4 l12 black", "AAABBBAB"),
        (Swap2, "h8 i9 c3 add d4 l12 white", "AAABBBAA"),
        (Pro, "h8 a1 k8", "ABAB"),
        (LongPro, "h8 i9 l8", "ABAB"),
    ] {
        let mut position = opened(rule, steps).unwrap();
        assert_eq!((position.opening_turn(), position.seat()), (None, Color::White), "{steps}");
        for player in players.chars().rev() {
            assert_eq!(position.is_openers_turn(), player == 'A', "{:?}", position.steps());
            position.take_back();
        }
        assert_eq!(position, opened(rule, "").unwrap());
    }
}

#[test]
fn a_forbidden_step_is_refused_with_the_reason() {
    use OpeningRule::*;
    for (rule, steps, reason) in [
        (Rif, "h9", "h9: the opening rule puts this stone on the centre"),
        (Rif, "h8 h10", "h10: the opening rule puts this stone in the central 3x3"),
        (Yamaguchi, "h8 h9 k8", "k8: the opening rule puts this stone in the central 5x5"),
        (Taraguchi10, "h8 white h9 black i9 white l8", "central 7x7"),
        (Taraguchi10, "h8 white h9 black i9 white k8 black m8", "central 9x9"),
        (Taraguchi10, "h8 white h9 black i9 white k8 9", "9: that is not on offer now"),
        (Pro, "h8 h9 j10", "j10: the opening rule puts this stone outside the central 5x5"),
        (LongPro, "h8 h9 k11", "outside the central 7x7"),
        (Swap, "h8 i9 c3 add", "add: that is not on offer now"),
        (Swap2, "h8 i9 c3 a1", "a1: the opening rule asks for a choice first"),
        (Swap2, "h8 i9 black", "black: that is not on offer now"),
        (Soosyrv8, "h8 h9 i9 white g7 9", "9: the number of offers is 1 to 8"),
        (Yamaguchi, "h8 h9 i9 0", "0: the number of offers is 1 to 55"),
        (Rif, "h8 h9 i9 white g7 +g7", "+g7: the point is occupied"),
        (Rif, "h8 h9 i9 white g7 +p1", "+p1: the point is off the board"),
        (Rif, "h8 h9 i9 white g7 +i8 +i8", "+i8: the point has been offered already"),
        (Rif, "h8 h9 h7 white h10 +g8 +i8", "+i8: the offer is a mirror image of g8"),
        (Rif, "h8 h9 i9 white g7 +i8 +j8 +k8", "+k8: that is not on offer now"),
        (Rif, "h8 h9 i9 white g7 +i8 +j8 k8", "k8: the fifth move must be one of the offers"),
        (Rif, "h8 h9 i9 white g7 +i8 +j8 j8 pass", "pass: the opening rule allows no pass yet"),
        (Pro, "h8 pass", "no pass yet"),
    ] {
        let refusal = opened(rule, steps).unwrap_err();
        assert!(refusal.ends_with(reason), "{refusal}");
    }
    assert!(opened(Rif, "h8 h9 i9 white g7 +i8 +j8 j8 a1 pass").is_ok());
}

#[test]
fn the_symmetry_is_that_of_the_stones_and_not_of_the_board() {
    let position = opened(OpeningRule::Rif, "h8 h9 h7 white h6 +g8").unwrap();
    let is_open = |at: &str| position.legal_choices().contains(&Choice::Offer(at.parse().unwrap()));
    assert_eq!(["i8", "g7", "i7", "g9", "h10"].map(is_open), [false, false, false, true, true]);
}

#[test]
fn random_legal_steps_always_finish_an_opening() {
    let mut rng = StdRng::seed_from_u64(1);
    for rule in OpeningRule::ALL {
        for size in ["5", "8x22", "9", "10x9", "15"].repeat(4) {
            let size = size.parse().unwrap();
            let mut position = Position::opened_by(rule, Rule::Renju, size);
            while rule.check_size(size).is_ok() && position.opening_turn().is_some() {
                let stones = position.legal_moves().into_iter().map(Step::Stone);
                let steps = stones.chain(position.legal_choices().into_iter().map(Step::Choice));
                position.take(steps.choose(&mut rng).expect("no step is legal")).unwrap();
            }
            assert!(position.move_count() <= 5 && position.is_plain());
        }
    }
}
