use rand::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::board::{Color, Point, Symmetry};
use crate::engine::{Engine, Limits, Score, Survey};
use crate::native::Shard;
use crate::notation::parse_game;

fn game(moves: &str) -> Position {
    parse_game(Rule::Freestyle, Size::USUAL, moves).unwrap()
}

fn blank(rule: Rule) -> (TempDir, Book) {
    let folder = tempfile::tempdir().unwrap();
    let book = Book::edit(&folder.path().join("book"), rule, Size::USUAL).unwrap();
    (folder, book)
}

fn line(point: &str, score: Score, depth: usize) -> Line {
    Line { depth, ..Line::unsearched(point.parse().unwrap(), score) }
}

fn crew(nodes: u64, shard: &str) -> Crew {
    Crew {
        engines: vec![Engine::new()],
        limits: Limits::new().nodes(nodes),
        shard: shard.parse().unwrap(),
    }
}

/// Each valued move with its score.
fn scores(book: &Book, moves: &str) -> String {
    let lines = book.page(&game(moves)).unwrap().moves.into_iter().filter_map(|it| it.line);
    Vec::from_iter(lines.map(|line| format!("{} {}", line.first(), line.score))).join(", ")
}

#[test]
fn all_images_of_a_position_and_of_its_moves_are_filed_alike() {
    let mut rng = StdRng::seed_from_u64(1);
    for size in
        ["5", "15", "22", "20x7"].repeat(20).into_iter().map(|it| it.parse::<Size>().unwrap())
    {
        let count = rng.random_range(1..8);
        let points: Vec<Point> = size.points().sample(&mut rng, count);
        let image = |way: Symmetry| {
            let start = Stones { size, to_move: Color::Black, points: Default::default() };
            let stones = points[1..].iter().fold(start, |stones, &it| stones.after(way.apply(it)));
            (stones.place(), way.apply(points[0]))
        };
        let (first, point) = image(Symmetry::all(size).next().unwrap());
        for (place, moved) in Symmetry::all(size).map(image) {
            assert_eq!((&place.key, place.inward(moved)), (&first.key, first.inward(point)));
            assert!(place.all_outward([place.inward(moved)]).contains(moved));
            assert_eq!(place.inward(place.outward(place.inward(moved))), place.inward(moved));
        }
        assert_eq!(Stones::from_key(&first.key).unwrap().place().key, first.key);
    }
}

#[test]
fn a_value_reaches_every_order_of_moves_and_an_unsearched_position_has_none() {
    let (_folder, book) = blank(Rule::Freestyle);
    book.add(&game("h8 j9"), &[line("g6", Score::estimate(10), 9)], &[]).unwrap();
    book.add(&game("g6 j9"), &[line("a1", Score::estimate(20), 9)], &[]).unwrap();
    book.add(&game("h8 j9 g6"), &[line("a2", Score::estimate(-300), 9)], &[]).unwrap();
    assert_eq!([scores(&book, "h8 j9"), scores(&book, "g6 j9")], ["g6 300", "h8 300, a1 20"]);
    assert_eq!([scores(&book, "h8"), scores(&book, "")], ["i10 -300", ""]);
    assert!(book.lines(&game("h8")).is_empty());
}

#[test]
fn deep_analysis_outlasts_shallow_and_a_proof_outlasts_both() {
    let (_folder, book) = blank(Rule::Freestyle);
    book.add(&game("h8 j9"), &[line("g6", Score::estimate(100), 25)], &[]).unwrap();
    book.add(&game("h8 j9"), &[line("g6", Score::estimate(0), 8)], &[]).unwrap();
    book.add(&game("h8 j9 g6"), &[line("a2", Score::estimate(50), 8)], &[]).unwrap();
    assert_eq!(scores(&book, "h8 j9"), "g6 100");
    book.add(&game("h8 j9 g6"), &[line("a2", Score::win_in(9), 2)], &[]).unwrap();
    book.add(&game("h8 j9"), &[line("g6", Score::estimate(100), 40)], &[]).unwrap();
    assert_eq!(scores(&book, "h8 j9"), "g6 -M10");
    // One lost move proves nothing of the position.
    assert!(!book.page(&game("h8")).unwrap().moves[0].line.as_ref().unwrap().score.is_proof());
}

#[test]
fn an_engine_plays_and_analyses_by_what_the_book_knows() {
    let (_folder, book) = blank(Rule::Freestyle);
    let (position, limits) = (game("h8 j9"), Limits::new().depth(3));
    let own = Engine::new().search(&position, &limits).unwrap().first().to_string();
    book.add(
        &position,
        &[line("a1", Score::estimate(2000), 20), line(&own, Score::loss_in(20), 1)],
        &[],
    )
    .unwrap();
    book.add(&game("h8 k9"), &[line("a1", Score::estimate(2000), 2)], &[]).unwrap();
    let mut engine = Engine::new();
    engine.set_knowledge(Arc::new(book));
    let firsts = |lines: Vec<Line>| Vec::from_iter(lines.iter().map(|it| it.first().to_string()));
    assert_eq!(engine.search(&position, &limits).unwrap().first().to_string(), "a1");
    let listed =
        firsts(engine.analyze_with(&position, &Survey::best(3), &limits, &mut ()).unwrap());
    assert!(listed[0] == "a1" && listed.len() == 3 && !listed.contains(&own), "{listed:?}");
    assert_ne!(engine.search(&game("h8 k9"), &limits).unwrap().first().to_string(), "a1");
    let weak = engine.play_at("5".parse().unwrap(), &position, &limits, &mut ()).unwrap();
    assert_ne!(weak.first().to_string(), "a1");
}

#[test]
fn growing_backs_values_up_and_shards_search_different_positions() {
    let root = game("h8 j9 e5 k11");
    let grown = |shard| {
        let (folder, book) = blank(Rule::Freestyle);
        book.grow(&root, 500, crew(30_000, shard), &mut |_| {}).unwrap();
        (folder, book)
    };
    let [(_a, book), (_b, other)] = ["1/2", "2/2"].map(grown);
    let counts = [&book, &other].map(|it| it.positions().unwrap());
    book.merge(&other).and_then(|()| book.link()).unwrap();
    assert!(book.positions().unwrap() * 10 > (counts[0] + counts[1]) * 7, "{counts:?}");
    let best = &book.lines(&root)[0];
    let mut after = root.clone();
    after.play(best.first()).unwrap();
    assert_eq!(book.lines(&after)[0].score, -best.score);
}

#[test]
fn growing_ends_when_the_root_is_settled() {
    let full = "a1c1 b1d1 e1a2 c2b2 d2e2 a3c3 b3d3 e3a4 c4b4 d4e4";
    let drawn = parse_game(Rule::Freestyle, "5".parse().unwrap(), full).unwrap();
    for (root, is_draw) in
        [(game("h8 a1 i8 a15 j8"), false), (game("h8 a1 i8 a15 j8 o1"), false), (drawn, true)]
    {
        let (_folder, book) = blank(Rule::Freestyle);
        let progress = book.grow(&root, 50_000, crew(3_000_000, "1/1"), &mut |_| {}).unwrap();
        let best = &book.lines(&root)[0];
        assert!(progress.nodes < 3_000_000, "{root}");
        assert_eq!((best.is_draw(), best.score.is_proof()), (is_draw, !is_draw), "{root}");
    }
}

#[test]
fn a_proof_holds_under_every_rule_and_in_every_mirror() {
    for rule in Rule::ALL {
        let (_folder, book) = blank(rule);
        for moves in [
            "h8 a1 i8 a15 j8 o1 k8 o15",
            "h8 a1 i8 a15 j9 o1 j10 o15",
            "a1 h8 a15 i8 o1 j9 o15 j10 a8",
        ] {
            let root = parse_game(rule, Size::USUAL, moves).unwrap();
            book.prove(&root, crew(50_000_000, "1/1"), &mut |_| {}).unwrap();
            for way in Symmetry::all(Size::USUAL).step_by(5) {
                let mut image = Position::empty(rule, Size::USUAL);
                root.moves().into_iter().for_each(|it| image.play(way.apply(it)).unwrap());
                book.proof(&image).unwrap().expect(moves).verify().unwrap();
            }
        }
    }
}

#[test]
fn the_shards_of_a_proof_with_quiet_moves_add_up() {
    let root = game("h8 a8 i8 o8");
    let [(_a, book), (_b, other)] = ["1/2", "2/2"].map(|shard| {
        let (folder, book) = blank(Rule::Freestyle);
        book.prove(&root, crew(50_000_000, shard), &mut |_| {}).unwrap();
        assert!(book.proof(&root).unwrap().is_none());
        (folder, book)
    });
    book.merge(&other).and_then(|()| book.link()).unwrap();
    let rest = book
        .prove(&root, crew(50_000_000, Shard::WHOLE.to_string().as_str()), &mut |_| {})
        .unwrap();
    assert!(rest.nodes < 1000, "{rest:?}");
    book.proof(&root).unwrap().unwrap().verify().unwrap();
}

#[test]
fn a_lost_position_gets_no_proof_and_the_work_ends() {
    let ((_folder, book), root) = (blank(Rule::Freestyle), game("h8 a1 i8 a15 j8 o1 k8"));
    assert!(book.prove(&root, crew(5_000_000, "1/1"), &mut |_| {}).unwrap().nodes < 5_000_000);
    assert!(book.proof(&root).unwrap().is_none() && book.page(&root).unwrap().others_lose);
}
