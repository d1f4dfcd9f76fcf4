//! `numgames difficulty` for a single level.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::brute_force::{any_levels, level_file};
use crate::support::{assert_refused, json, output, rating, run};

#[test]
fn json_has_the_puzzle_its_score_and_its_band() {
    assert_eq!(
        rating("--start 50 --target 500 --ops 4"),
        json!({"start": 50, "target": 500, "ops": 4, "score": 1125.0, "band": "medium"})
    );
    assert_eq!(
        rating("--start -1,000 --target −4 --ops +3"),
        rating("--start=-1000 --target -4 --ops 3")
    );
    let extreme = rating("--start -9223372036854775808 --target 9223372036854775807 --ops 1");
    assert_eq!((&extreme["start"], &extreme["band"]), (&json!(i64::MIN), &json!("hard")));
}

#[test]
fn missing_and_impossible_values_are_refused() {
    assert_refused("difficulty --start 1 --target 2", "--ops");
    assert_refused("difficulty --start 1 --target 2 --ops 0", "at least 1 operation");
    assert_refused("difficulty --start 9223372036854775808 --target 2 --ops 1", "must be from");
}

#[test]
fn buttons_add_the_solvers_figures() {
    assert_eq!(
        rating("--start 1 --target 1000 --ops 3 --buttons 'x10 +9'"),
        json!({"start": 1, "target": 1000, "ops": 3, "score": 333000.0, "band": "hard", "solvable": true,
               "shortest": 3, "solution": ["x10", "x10", "x10"], "ways": 2, "bits": 2.0, "grade": "easy",
               "buttons": ["x10", "+9"], "portal": null, "displays": [10, 100, 1000]})
    );
    assert_eq!(
        rating("--start 0 --target 1 --ops 1 --buttons -2,+2"),
        json!({"start": 0, "target": 1, "ops": 1, "score": 2.0, "band": "easy", "solvable": false,
               "shortest": null, "solution": null, "ways": null, "bits": null, "grade": null,
               "buttons": ["-2", "+2"], "portal": null, "displays": null})
    );
}

#[test]
fn text_shows_labels_as_they_stand_and_json_as_they_began() {
    let level = "--start 1 --target 16 --ops 5 --buttons '[+]1 x3'";
    assert_eq!(rating(level)["solution"], json!(["[+]1", "x3", "x3"]));
    assert_snapshot!(output(&format!("difficulty {level}"), ""));
}

#[test]
fn capped_ways_are_shown_as_at_least() {
    let level = "--start 0 --target 999999 --ops 1000000 --buttons '+1000 +1'";
    assert!(
        output(&format!("difficulty {level}"), "")
            .starts_with("Solvable in 1998 presses, in at least 1000000000 ways.")
    );
    let figures = rating(level);
    assert_eq!(
        [&figures["ways"], &figures["bits"], &figures["grade"]],
        [&json!(1_000_000_000), &Value::Null, &Value::Null]
    );
}

#[test]
fn check_fails_only_for_an_unsolvable_level() {
    let status = |target| {
        run(&format!("difficulty --start 0 --target {target} --ops 2 --buttons +2 --check"), "")
            .status
    };
    assert_eq!([status(4), status(6)], [0, 1]);
}

#[test]
fn a_bad_level_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("--buttons R", "did you mean Reverse?"),
        ("--buttons 'Insert 5'", "Insert asks for a digit's position"),
        ("--buttons --check", "\"--check\" is not a button"),
        ("--buttons /0", "divides by zero"),
        ("--buttons ''", "1 to 12 buttons"),
        ("--buttons 0,1,2,3,4,5,6,7,8,9,10,11,12", "1 to 12 buttons"),
        ("--buttons 'x2 *2'", "x2 is listed twice"),
        ("--buttons Recall", "comes with Store"),
        ("--buttons +1 --portal 1to3", "the larger first"),
        ("--portal 3to1", "--buttons"),
        ("--check", "no effect"),
        ("--file pack.csv", "cannot be used with"),
    ] {
        assert_refused(&format!("difficulty --start 1 --target 2 --ops 3 {flags}"), cause);
    }
    assert_refused(
        "difficulty --start 1000000 --target 2 --ops 3 --buttons +1",
        "must fit the display",
    );
    assert_refused("difficulty --start 1 --target 2 --ops 1000001 --buttons +1", "at most 1000000");
}

#[test]
fn the_solver_agrees_with_a_plain_enumeration_of_key_sequences() {
    let levels = any_levels(5000);
    let ratings = json(&output("difficulty --file - --format json", level_file(&levels)));
    assert_eq!(ratings.len(), levels.len());
    for (level, rating) in levels.iter().zip(ratings) {
        let solutions = level.shortest_solutions();
        let expected = solutions.first().map(|first| {
            (first.labels.len(), &first.labels, solutions.len(), &first.displays[1..])
        });
        let found =
            json!([rating["shortest"], rating["solution"], rating["ways"], rating["displays"]]);
        assert_eq!(
            found,
            expected.map_or(json!([null, null, null, null]), |expected| json!(expected)),
            "{}",
            level.row()
        );
        assert!(
            (rating["bits"].as_f64().unwrap_or(0.0) - level.bits().unwrap_or(0.0)).abs() < 1e-9
        );
    }
}

#[test]
fn under_check_a_suggestion_fails_if_it_finds_nothing() {
    for format in ["text", "json"] {
        let suggest = format!("difficulty --suggest --start 0 --ops 2 --format {format} --buttons");
        let status = |rest| run(&format!("{suggest} {rest}"), "").status;
        assert_eq!(["x2", "x2 --check", "+2 --check"].map(status), [0, 1, 0]);
    }
}
