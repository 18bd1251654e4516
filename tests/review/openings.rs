//! Named openings, fifth moves, and the decisions of an opening rule.

use serde_json::json;

use crate::Desk;

#[test]
fn an_opening_is_named_in_any_orientation_and_found_by_its_name() {
    let desk = Desk::new();
    assert!(desk.run("analyze h8g8g7 --depth 1").unwrap().contains("\nOpening: Kagetsu (D4)\n"));
    let analysis = desk.json("analyze Hogetsu g7 --rule renju --depth 1");
    assert_eq!(
        [&analysis["position"], &analysis["opening"]],
        [&json!("h8i9i7g7"), &json!("Hogetsu")]
    );
    assert!(desk.run("review 花月 g7 --nodes 1").unwrap().contains("The opening is Kagetsu (D4)."));
    assert!(desk.json("analyze h8a1i9 --depth 1")["opening"].is_null());
}

#[test]
fn no_two_offers_mirror_each_other() {
    let desk = Desk::new();
    let analysis = desk.json("analyze h8h9h7h6 --rule renju --offers 10 --depth 2");
    // The four stones lie in a column, and are their own image about the middle of it.
    let place = |line: &serde_json::Value| {
        let point: cinque::Point = line["move"].as_str().unwrap().parse().unwrap();
        (point.column().abs_diff(7), (2 * point.row()).abs_diff(13))
    };
    let places: std::collections::BTreeSet<_> =
        analysis["lines"].as_array().unwrap().iter().map(place).collect();
    assert_eq!(places.len(), 10, "{analysis}");
    desk.refuses("analyze h8h9h7 --offers 2", "needs four stones");
}

#[test]
fn swaps_and_offers_are_judged_as_choices() {
    let desk = Desk::new();
    // White wastes the fourth move. Black then swaps, offers a corner, and is let off.
    let game = "(;GM[4]SZ[15]RU[renju]OR[soosyrv-8];B[hh];W[hg];B[ig];OC[white];W[aa];OC[declare 2]\
        ;OC[white];OC[offer i8];OC[offer o1];B[ih];W[ii])";
    std::fs::write(desk.file("game.sgf"), game).unwrap();
    let review = desk.json("review game.sgf --nodes 20000");
    let decisions = review["decisions"].as_array().unwrap();
    let steps = Vec::from_iter(decisions.iter().map(|it| it["played"]["steps"].as_str().unwrap()));
    assert_eq!(
        steps,
        ["h8, h9, i9", "white", "a15, declare 2", "white", "offer i8, offer o1", "i8"]
    );
    assert!(decisions[2..].iter().all(|it| it["mark"].is_string()), "{decisions:#?}");
    assert_eq!([3, 5].map(|at| &decisions[at]["better"]["steps"]), [&json!("black"), &json!("o1")]);
    assert!(review["moves"].as_array().unwrap()[..5].iter().all(|it| it["mark"].is_null()));
    assert!(review["summary"].to_string().contains("After move 4, the opener chose"), "{review}");
}
