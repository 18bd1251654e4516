use serde_json::{Value, json};

use crate::{BY_THREATS, Desk};

fn verify(text: &str) -> Result<String, String> {
    let desk = Desk::new();
    std::fs::write(desk.file("proof.json"), text).unwrap();
    desk.run("verify proof.json")
}

#[track_caller]
fn refuses(text: &str, cause: &str) {
    let error = verify(text).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

fn document() -> Value {
    Desk::new().json(&format!("solve {BY_THREATS}"))
}

#[test]
fn a_missing_reply_is_named() {
    let mut document = document();
    let first = document["proof"]["move"].as_str().unwrap().to_owned();
    let replies = document["proof"]["replies"].as_object_mut().unwrap();
    let reply = replies.keys().next().unwrap().clone();
    replies.remove(&reply);
    refuses(&document.to_string(), &format!("the proof has a hole: after {first} {reply}"));
}

#[test]
fn each_field_is_checked() {
    let sound = document();
    for (field, value, cause) in [
        ("version", json!(3), "version 3 is not known"),
        ("rule", json!("renju"), "forbidden for black (double three)"),
        ("rule", json!("chess"), "is not a rule"),
        ("size", json!(9), "the position is illegal"),
        ("size", json!(99), "5 to 22"),
        ("position", json!("h8a1"), "the proof has a hole"),
        ("position", json!("a1a2b1b2c1c2d1d2e1"), "a game that is over"),
        ("result", json!("unknown"), "claims no win"),
        ("proof", json!(null), "holds no proof"),
        ("proof", json!(7000), "there is no part 7000"),
        ("parts", json!({}), "a list of proofs"),
        ("setup", json!({"black": "c3", "white": "c3", "to_move": "black"}), "c3 is set up twice"),
        ("setup", json!({"black": "c3"}), "needs `to_move`"),
        ("draw_after", json!(11), "drawn before a five"),
        ("proof", json!({}), "missing field `move`"),
        ("proof", json!({"move": "z9"}), "is not a point"),
        ("proof", json!({"move": "v22"}), "off the board"),
    ] {
        let mut document = sound.clone();
        document[field] = value;
        refuses(&document.to_string(), cause);
    }
}

#[test]
fn a_file_may_be_saved_in_any_usual_way() {
    let text = serde_json::to_string_pretty(&document()).unwrap();
    assert!(verify(&format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"))).is_ok());
    refuses(&text[..text.len() / 2], "EOF while parsing");
    refuses(&text.repeat(2), "trailing characters");
    Desk::new().refuses("verify missing.json", "cannot read missing.json");
}

#[test]
fn deep_or_ambiguous_json_is_refused() {
    let nested = r#"{"move":"h8","replies":{"h9":"#.repeat(100_000);
    refuses(&format!(r#"{{"proof":{nested}"#), "more than 242 moves deep");
    refuses(&format!(r#"{{"note":{}"#, "[".repeat(1_000_000)), "EOF while parsing");
    let twice = r#"{"proof":{"move":"h8","replies":{"h9":{"move":"a1"},"H9":{"move":"a1"}}}}"#;
    refuses(twice, "h9 is listed twice");
    refuses(r#"{"proof":{"move":"h8","move":"h9"}}"#, "duplicate field `move`");
}

#[test]
fn a_number_may_stand_for_any_proof_but_its_own() {
    let document = |parts| {
        json!({"parts": parts, "version": 2, "rule": "freestyle", "size": 15,
            "position": "h8a1i8a15j8o1", "result": "win", "proof": 0})
        .to_string()
    };
    let four = json!({"move": "k8", "replies": {"g8": 1}, "otherwise": ["g8"]});
    assert!(verify(&document(json!([four, 2, {"move": "l8"}]))).is_ok());
    refuses(&document(json!([four, {"move": "m8"}])), "the proof has a hole");
    refuses(&document(json!([four, 0])), "a part stands inside itself");
    refuses(&document(json!([0])), "a part stands inside itself");
}
