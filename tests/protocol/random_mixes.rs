//! Random good and bad commands at random moments, held to a simple model of the game.
//!
//! `CINQUE_TEST_SEEDS=1000` runs more mixes than usual.

use std::time::Duration;

use rand::prelude::*;

use crate::board::{Board, Owner, Point, board_command};
use crate::brain::Brain;

const STEPS: usize = 200;

#[derive(Clone, Debug)]
enum Step {
    Start(i32, i32),
    Restart,
    Begin,
    Turn(Point),
    Play(Point),
    Takeback(Point),
    Board {
        stones: Vec<(Point, Owner)>,
        think: bool,
    },
    Rule(u8),
    Show,
    /// Bytes that change no stone, and the start of their one reply, if they get one.
    Other(&'static [u8], Option<&'static str>),
}

const OTHERS: &[(&[u8], Option<&str>)] = &[
    (b"ABOUT", Some("name=")),
    (b"YXSTOP", None),
    (b"STOP", None),
    (b"INFO time_increment 5", None),
    (b" \t", None),
    (b"INFO timeout_turn 0", None),
    (b"INFO timeout_turn 30", None),
    (b"INFO time_left -7", None),
    (b"INFO time_left 2147483647", None),
    (b"INFO timeout_match 500", None),
    (b"INFO max_depth 2", None),
    (b"INFO max_depth 0", None),
    (b"INFO max_node 1", None),
    (b"INFO max_node 0", None),
    (b"INFO thread_num 2", None),
    (b"INFO pondering 1", None),
    (b"INFO pondering 0", None),
    (b"INFO thread_num 1", None),
    (b"INFO hash_size 1", None),
    (b"INFO hash_size 0", None),
    (b"INFO max_memory 1", None),
    (b"INFO max_memory 0", None),
    (b"INFO colour \xFF", None),
    (b"INFO rule -4", Some("MESSAGE INFO rule")),
    (b"TURN 1;1", Some("ERROR ")),
    (b"BOARD\n1,1,1\n2,2,0\nDONE", Some("ERROR ")),
    (b"\xC3\x28\0", Some("ERROR ")),
    (&[b'7'; 70_000], Some("ERROR ")),
    (b"1,1,1", Some("UNKNOWN ")),
];

impl Step {
    /// Boards are small, so that points are often taken, lines are made and boards fill up.
    fn random(rng: &mut StdRng) -> Self {
        let point = Point(rng.random_range(-1..8), rng.random_range(0..7));
        match rng.random_range(0..100) {
            0..4 => Self::Start(rng.random_range(4..10), rng.random_range(5..9)),
            4..6 => Self::Restart,
            6..9 => Self::Begin,
            9..42 => Self::Turn(point),
            42..48 => Self::Play(point),
            48..56 => Self::Takeback(point),
            56..64 => {
                let owners = [Owner::Brain, Owner::Opponent, Owner::Dead];
                let owners = &owners[..rng.random_range(1..=3)];
                let (side, density) = (rng.random_range(5..8), rng.random_range(0.0..1.2));
                let stone = |point| {
                    (rng.random::<f64>() < density).then(|| (point, *owners.choose(rng).unwrap()))
                };
                let mut stones: Vec<_> =
                    Board::new(side, side).points().filter_map(stone).collect();
                stones.extend(rng.random_bool(0.2).then_some((point, Owner::Brain)));
                stones.shuffle(rng);
                Self::Board { stones, think: rng.random_bool(0.8) }
            }
            64..68 => Self::Rule(*[0, 1, 3, 4, 4, 4, 6, 8, 9, 10, 11].choose(rng).unwrap()),
            68..78 => Self::Show,
            _ => OTHERS.choose(rng).map(|&(bytes, reply)| Self::Other(bytes, reply)).unwrap(),
        }
    }

    fn bytes(&self, rng: &mut StdRng) -> Vec<u8> {
        let text = match self {
            Self::Start(width, height) if width == height => format!("START {width}"),
            Self::Start(width, height) => format!("RECTSTART {width},{height}"),
            Self::Restart => "RESTART".into(),
            Self::Begin => "BEGIN".into(),
            Self::Turn(point) => format!("TURN {point}"),
            Self::Play(point) => format!("PLAY {point}"),
            Self::Takeback(point) => format!("TAKEBACK {point}"),
            Self::Board { stones, think: true } => board_command(stones.clone()),
            Self::Board { stones, think: false } => format!("YX{}", board_command(stones.clone())),
            Self::Rule(rule) => format!("INFO rule {rule}"),
            Self::Show => "SHOW".into(),
            Self::Other(bytes, _) => return [bytes, &b"\n"[..]].concat(),
        } + "\n";
        let by_hand = text.to_lowercase().replace(',', " , ").replace('\n', " \r\n");
        if rng.random() { text } else { by_hand }.into_bytes()
    }
}

/// Follows the game from the commands and the replies.
struct Model {
    board: Option<Board>,
    rule: u8,
    /// A second process, which only says which points are forbidden.
    referee: Brain,
    moves: usize,
    errors: usize,
}

impl Model {
    /// Reads the replies to `step`, and checks them.
    fn follow(&mut self, step: &Step, brain: &mut Brain) {
        let board = self.board.clone();
        let cleared = board.as_ref().map(|board| Board::new(board.width, board.height));
        let mut answered = |next: Option<Board>, reply: &str| {
            next.inspect(|_| assert_eq!(brain.line(), reply, "for {step:?}"))
        };
        let next = match step {
            &Step::Start(width, height) => {
                answered((width >= 5).then(|| Board::new(width, height)), "OK")
            }
            Step::Restart => answered(cleared, "OK"),
            &Step::Play(point) => {
                answered(board.and_then(|b| b.with(point, Owner::Brain)), &point.to_string())
            }
            Step::Takeback(point) => {
                answered(board.and_then(|mut b| b.stones.remove(point).map(|_| b)), "OK")
            }
            Step::Begin => self.moved(board.filter(|board| board.stones.is_empty()), brain),
            &Step::Turn(point) => {
                let board = board.map(|board| board.last_moved_by(Owner::Brain));
                self.moved(board.and_then(|board| board.with(point, Owner::Opponent)), brain)
            }
            Step::Board { stones, think } => {
                let set_up = stones.iter().fold(cleared, |b, stone| b?.with(stone.0, stone.1));
                let answerable = |board: Board| match stones.len() % 2 {
                    1 => board.last_moved_by(Owner::Opponent),
                    _ => board,
                };
                if *think { self.moved(set_up.map(answerable), brain) } else { set_up }
            }
            Step::Show => board.inspect(|board| assert_drawn(board, &brain.read_picture())),
            &Step::Rule(rule) => return self.rule = rule,
            Step::Other(_, None) => return,
            Step::Other(_, Some(start)) => return assert_starts(&brain.line(), start, step),
        };
        if next.is_some() {
            self.board = next;
        } else {
            assert_starts(&brain.line(), "ERROR ", step);
            self.errors += 1;
        }
    }

    /// The board after the brain's move, if there is a board with room for one.
    fn moved(&mut self, board: Option<Board>, brain: &mut Brain) -> Option<Board> {
        let board = board.filter(|board| board.empty_points() > 0)?;
        let point = brain.read_move().point;
        let start = format!("INFO rule {}\nRECTSTART {},{}", self.rule, board.width, board.height);
        assert_eq!(self.referee.ask(&start), "OK");
        self.referee.send(&format!("YX{}\nYXSHOWFORBID", board_command(board.stones.clone())));
        let fouls = self.referee.read_forbidden();
        assert!(!fouls.contains(&point) || fouls.len() == board.empty_points(), "a foul: {point}");
        self.moves += 1;
        Some(board.with(point, Owner::Brain).expect("an illegal move"))
    }
}

fn assert_starts(reply: &str, start: &str, step: &Step) {
    assert!(reply.starts_with(start), "{reply:?} for {step:?}");
}

/// The brain may have either colour, but one colour throughout.
fn assert_drawn(board: &Board, picture: &[String]) {
    let rows = picture[..picture.len() - 2].iter().rev();
    let drawn: String = rows.flat_map(|row| row.split_whitespace().skip(2)).collect();
    let expected = [['.', 'X', 'O', '#'], ['.', 'O', 'X', '#']].map(|symbols| {
        let symbol = |point| symbols[board.stones.get(&point).map_or(0, |&owner| owner as usize)];
        board.points().map(symbol).collect::<String>()
    });
    assert!(expected.contains(&drawn), "{picture:#?} for {board:?}");
}

/// Sends the steps in bursts, without waiting for replies, and now and then in pieces.
#[allow(clippy::print_stdout)]
fn run_mix(seed: u64, model: &mut Model) {
    println!("seed {seed}");
    let mut rng = StdRng::seed_from_u64(seed);
    let steps: Vec<Step> = (0..STEPS).map(|_| Step::random(&mut rng)).collect();
    let mut brain = Brain::new();
    brain.send("INFO timeout_turn 30");
    (model.board, model.rule) = (None, 0);
    for burst in steps.chunks(rng.random_range(1..40)) {
        for step in burst {
            let bytes = step.bytes(&mut rng);
            let (first, second) = bytes.split_at(rng.random_range(0..bytes.len()));
            brain.write(first);
            let pause =
                [(0, 170), (1, 20), (5, 8), (60, 2)].choose_weighted(&mut rng, |p| p.1).unwrap().0;
            std::thread::sleep(Duration::from_millis(pause));
            brain.write(second);
        }
        burst.iter().for_each(|step| model.follow(step, &mut brain));
    }
    brain.end();
}

#[test]
fn every_command_gets_the_reply_that_the_model_expects() {
    let seeds = std::env::var("CINQUE_TEST_SEEDS").map_or(12, |count| count.parse().unwrap());
    let mut model = Model { board: None, rule: 0, referee: Brain::new(), moves: 0, errors: 0 };
    (0..seeds).for_each(|seed| run_mix(seed, &mut model));
    assert!(model.moves.min(model.errors) > 10 * seeds as usize, "the mixes are lopsided");
}
