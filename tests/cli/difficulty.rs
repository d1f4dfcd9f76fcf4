use serde_json::{Value, json};

use crate::support::{assert_refused, output};

fn rated(args: &str) -> Value {
    serde_json::from_str(&output(&format!("difficulty {args} --format json"), "")).unwrap()
}

#[test]
fn json_has_the_puzzle_its_score_and_its_band() {
    assert_eq!(
        rated("--start 50 --target 500 --ops 4"),
        json!({"start": 50, "target": 500, "ops": 4, "score": 1125.0, "band": "medium"})
    );
    let extreme = rated("--start -9223372036854775808 --target 9223372036854775807 --ops 1");
    assert_eq!(
        (&extreme["start"], &extreme["band"]),
        (&json!(i64::MIN), &json!("hard"))
    );
}

#[test]
fn missing_and_impossible_values_are_refused() {
    assert_refused("difficulty --start 1 --target 2", "--ops");
    assert_refused(
        "difficulty --start 1 --target 2 --ops 0",
        "at least 1 operation",
    );
    assert_refused(
        "difficulty --start 9223372036854775808 --target 2 --ops 1",
        "must be from",
    );
}
