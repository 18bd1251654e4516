use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{CINQUE, Desk};

fn answers(input: &str, options: &str) -> Vec<Value> {
    let desk = Desk::new();
    std::fs::write(desk.file("positions.txt"), input).unwrap();
    let output = desk.run(&format!("analyze --batch positions.txt {options}")).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn an_answer_depends_neither_on_the_order_nor_on_the_threads() {
    let moves = "h8 i9 j8 i8 i7 g9 h9 h6 k9 l10 j6 k5".split(' ').collect::<Vec<_>>();
    let positions = Vec::from_iter((1..=moves.len()).map(|count| moves[..count].concat()));
    let timeless = |positions: &[String], threads| {
        let mut answers =
            answers(&positions.join("\n"), &format!("--nodes 9000 --threads {threads}"));
        answers.iter_mut().for_each(|answer| answer["ms"] = json!(0));
        answers
    };
    let forwards = timeless(&positions, 1);
    assert!(forwards.iter().zip(&positions).all(|(answer, moves)| answer["position"] == **moves));
    let backwards = timeless(&Vec::from_iter(positions.into_iter().rev()), 3);
    assert_eq!(forwards, Vec::from_iter(backwards.into_iter().rev()));
}

#[test]
fn each_line_has_its_own_terms_and_a_bad_one_stops_nothing() {
    let input = [
        r#"{"id":"a","position":"h8a1i8a3j9a5j10a7","rule":"renju","depth":2,"lines":1,"policy":true}"#,
        r#"{"id":[2],"position":"h8h8"}"#,
        "",
        "a1 a2 b1 b2 c1 c2 d1 d2 e1",
        r#"{"id":5,"node":10}"#,
        "{ not JSON",
        "# rule renju, size 15x15",
        "h8a1i8a3j9a5j10a7j8",
        r#"{"setup":{"white":"h8i8j8k8","to_move":"white"},"size":"20x15"}"#,
    ];
    let [own, occupied, won, misspelt, broken, foul, set_up] =
        &answers(&format!("\u{feff}{}\r\n", input.join("\r\n")), "--nodes 500")[..]
    else {
        panic!("not one answer for each position");
    };
    let fields = ["id", "depth", "forbidden", "outcome"].map(|key| own[key].clone());
    assert_eq!(fields, [json!("a"), json!(2), json!(["j8"]), json!(null)]);
    let policy = own["policy"].as_object().unwrap();
    let total: f64 = policy.values().filter_map(Value::as_f64).sum();
    assert!((total - 1.0).abs() < 0.001 && !policy.contains_key("j8"), "{policy:?}");

    assert_eq!([&occupied["id"], &occupied["line"]], [&json!([2]), &json!(2)]);
    assert!(occupied["error"].as_str().unwrap().contains("occupied"));
    assert_eq!([&won["outcome"], &won["lines"]], [&json!("black"), &json!([])]);
    assert!(misspelt["error"].as_str().unwrap().contains("unknown field `node`"));
    assert!(broken["error"].is_string());
    assert_eq!([&foul["rule"], &foul["outcome"]], ["renju", "white"]);
    assert_eq!([&set_up["size"], &set_up["lines"][0]["proved"]], ["20x15", "win"]);
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut command = Command::new(CINQUE);
    command.args(["analyze", "--batch", "--nodes", "100", "--threads", "2"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines();
    for moves in ["h8", "h8i9"] {
        writeln!(input, "{moves}").unwrap();
        assert!(lines.next().unwrap().unwrap().contains(&format!(r#""position":"{moves}""#)));
    }
    // A reader that leaves ends the work, though the input is still open.
    drop(lines);
    writeln!(input, "h8").unwrap();
    assert!(child.wait().unwrap().success());
}
