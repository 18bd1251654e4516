//! Documents as release 9009011 printed them.

use serde_json::Value;

use crate::desk::Desk;

#[test]
fn a_proof_of_version_1_verifies_whole() {
    let (desk, proof) = (Desk::new(), include_str!("../release/proof-1.json"));
    std::fs::write(desk.file("proof.json"), proof).unwrap();
    let moves = proof.matches(r#""move""#).count();
    let verdict = desk.run("verify proof.json").unwrap();
    assert!(verdict.contains(&format!("The proof has {moves} moves")), "{verdict}");
}

/// Fails unless a program that reads `old` finds each of its fields in `new`.
fn assert_extends(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().for_each(|(key, old)| {
            let path = format!("{path}.{key}");
            assert_extends(new.get(key).expect(&path), old, &path);
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.iter().zip(old).for_each(|(new, old)| assert_extends(new, old, path));
        }
        // What is null for one move may be a value for another.
        (Value::Null, _) | (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{path}"),
    }
}

#[test]
fn an_analysis_and_a_review_have_every_field_that_they_had() {
    for (command, stored) in [
        (
            "analyze h8i9j8 --rule renju --depth 3 --lines 2",
            include_str!("../release/analysis-1.json"),
        ),
        ("review c1h8d1h9e1a15o15o1f1b1g1 --time 0", include_str!("../release/review-1.json")),
    ] {
        let (new, old) =
            (Desk::new().json(command), serde_json::from_str::<Value>(stored).unwrap());
        assert_extends(&new, &old, command);
        for key in ["version", "rule", "size", "position"] {
            assert_eq!(new[key], old[key]);
        }
    }
}

#[test]
fn a_network_of_version_1_judges_as_it_did() {
    let desk = Desk::new();
    std::fs::write(desk.file("old.bin"), include_bytes!("../release/lab/network.bin")).unwrap();
    // What the release says. It rounded its products down, which is worth a point here.
    for (rule, point, score) in
        [("freestyle", "g7", 261), ("renju", "d7", 355), ("caro", "d7", 170)]
    {
        let command = format!(
            "analyze j4e8e10g8f7f8h8g9e7 --rule {rule} --depth 1 --lines 1 --network old.bin"
        );
        let best = &desk.json(&command)["lines"][0];
        assert_eq!(best["move"], point);
        assert!(best["score"].as_i64().unwrap().abs_diff(score) <= 1, "{rule}: {best}");
    }
}
