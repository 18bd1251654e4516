//! Holds the incremental position to a rebuild and to the plain rules, on random games.

use rand::prelude::*;

use super::*;
use crate::board::{Board, Direction, Size};
use crate::notation::diagram;
use crate::rules::Rule;

/// A board of any size with a dense cluster of stones, some of them dead, and no five to make.
pub fn random_setup(rule: Rule, rng: &mut StdRng) -> Setup {
    let size = Size::new(rng.random_range(5..=22), rng.random_range(5..=22)).unwrap();
    crowded_setup(rule, size, rng)
}

pub fn crowded_setup(rule: Rule, size: Size, rng: &mut StdRng) -> Setup {
    let center = size.points().choose(rng).unwrap();
    let near = size
        .points()
        .filter(|p| p.column().abs_diff(center.column()).max(p.row().abs_diff(center.row())) <= 5);
    let mut points: Vec<Point> = near.collect();
    points.shuffle(rng);
    points.truncate(points.len() * rng.random_range(15..55) / 100);
    let (mut board, black_share) = (Board::new(size), rng.random_range(0.3..0.8));
    for point in points {
        let color = if rng.random_bool(black_share) { Color::Black } else { Color::White };
        board.set(point, if rng.random_bool(0.03) { Content::Wall } else { Content::Stone(color) });
        if board.empty_points().any(|other| rule.winning_run(&board, other, color).is_some()) {
            board.set(point, Content::Empty);
        }
    }
    Setup::new(rule, board, Color::after(rng.random_range(0..2)))
}

/// Makes a random move near the stones, or takes one back.
pub fn wander<V: Variant>(position: &mut FastPosition<V>, rng: &mut StdRng) {
    match position.candidates().iter().choose(rng) {
        Some(point) if position.ply() == 0 || rng.random_bool(0.65) => position.make(point),
        _ if position.ply() > 0 => position.undo(),
        _ => {}
    }
}

/// `start` with the moves that `position` has made since.
fn replayed<V: Variant>(start: &Setup, position: &FastPosition<V>) -> Setup {
    let mut setup = start.clone();
    for frame in &position.frames[1..=position.ply] {
        setup.board.set(frame.last_move.unwrap(), Content::Stone(setup.to_move));
        setup.to_move = !setup.to_move;
    }
    setup
}

fn check_random_walk<V: Variant>(rule: Rule, kernels: Kernels, rng: &mut StdRng) {
    let start = random_setup(rule, rng);
    let mut position = FastPosition::<V>::new(&start, kernels);
    for _ in 0..60 {
        wander(&mut position, rng);
        let setup = replayed(&start, &position);
        let (board, rebuilt) = (&setup.board, FastPosition::<V>::new(&setup, kernels));
        let picture = || diagram::draw(board).join("\n");
        assert!(position.cells == rebuilt.cells, "{}\n{}", rule, picture());
        assert_eq!((position.key(), position.empty), (rebuilt.key(), rebuilt.empty));
        assert_eq!(position.candidates(), plain_candidates(board));
        for color in Color::BOTH {
            assert_eq!(position.threats[color].0, rebuilt.threats[color].0);
            assert_eq!(position.threats(color), rebuilt.threats(color));
            let fives =
                board.empty_points().filter(|&p| rule.winning_run(board, p, color).is_some());
            assert_eq!(
                position.points_with(color, Threats::FIVE),
                fives.collect(),
                "\n{}",
                picture()
            );
            for point in board.empty_points() {
                let is_foul = rule.foul(board, point, color).is_some();
                assert_eq!(position.is_foul(point, color), is_foul, "{point}\n{}", picture());
            }
        }
    }
}

fn plain_candidates(board: &Board) -> PointSet {
    let stones =
        board.size().points().filter(|&point| matches!(board.get(point), Content::Stone(_)));
    let stones: Vec<Point> = stones.collect();
    let is_near = |a: Point, b: &Point| {
        let distance = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
        matches!(distance, (0..=2, 0..=2) | (0 | 3, 0 | 3))
    };
    board.empty_points().filter(|&point| stones.iter().any(|stone| is_near(point, stone))).collect()
}

#[test]
fn incremental_state_matches_a_rebuild_and_the_plain_rules() {
    let mut rng = StdRng::seed_from_u64(1);
    for rule in Rule::ALL {
        for kernels in [Kernels::PORTABLE, Kernels::detect()].repeat(8) {
            with_variant!(rule, V => check_random_walk::<V>(rule, kernels, &mut rng));
        }
    }
}

#[test]
fn fouls_match_the_plain_rules_where_threes_are_false() {
    let mut rng = StdRng::seed_from_u64(2);
    let mut false_double_threes = 0;
    for _ in 0..400 {
        let setup = crowded_setup(Rule::Renju, Size::USUAL, &mut rng);
        let mut position = FastPosition::<Renju>::new(&setup, Kernels::detect());
        for point in setup.board.empty_points() {
            let is_foul = Rule::Renju.foul(&setup.board, point, Color::Black).is_some();
            assert_eq!(position.is_foul(point, Color::Black), is_foul);
            let is_suspect =
                position.lines.is_suspect(position.shapes(point, Color::Black), Color::Black);
            false_double_threes += usize::from(is_suspect && !is_foul);
        }
    }
    assert!(false_double_threes >= 20, "only {false_double_threes} hard cases were tried");
}

/// The shape that black makes on the point marked `*`.
fn shape(rule: Rule, row: &str) -> Shape {
    let (board, marks) = diagram::parse(row);
    with_variant!(rule, V => Lines::<V>::new(rule, &board).shapes(marks[0], Color::Black).along(Direction::Row))
}

#[test]
fn shapes_follow_from_the_rule() {
    use Rule::*;
    for (rule, row, expected) in [
        (Freestyle, ". . X * X . .", Shape::WideOpenThree),
        (Freestyle, ". X . * X . .", Shape::OpenThree),
        (Freestyle, "O . X * X . O", Shape::ClosedThree),
        (Freestyle, "O X * X . O", Shape::Dead),
        (Freestyle, "O X X * X . X", Shape::Four),
        (Standard, "O X X * X . X", Shape::Dead),
        (Standard, "X . X * X . X", Shape::OpenFour),
        (Renju, "X . X * X . X", Shape::Foul),
        (Caro, ". . X X * X . .", Shape::OpenFour),
        (Caro, ". . X X * X . O", Shape::Four),
        (Caro, "O X X * X . O", Shape::Dead),
    ] {
        assert_eq!(shape(rule, row), expected, "{rule}: {row}");
    }
}

#[test]
fn combinations_are_numbered_in_the_order_listed() {
    let number = |shapes| Combination::table()[usize::from(Shapes::pack(shapes).0)].index();
    let numbers = Combination::all_shapes().map(|[a, b, c, d]| number([c, a, d, b]));
    assert!(numbers.eq(0..Combination::COUNT));
}
