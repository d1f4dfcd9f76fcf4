//! `difficulty --lint` and `--suggest`, checked against the brute-force calculator.

use std::collections::HashSet;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::brute_force::{Level, any_levels, level_file};
use crate::support::{assert_refused, json, output, run};

#[test]
fn the_lint_agrees_with_a_plain_enumeration_of_key_sequences() {
    let levels = any_levels(600);
    let rated = run("difficulty --file - --lint --format json", level_file(&levels));
    let ratings = json(&rated.stdout);
    assert_eq!((rated.status, ratings.len()), (1, levels.len()));
    for (level, rating) in levels.iter().zip(&ratings) {
        assert_eq!(rating["unneeded"], json!(level.unneeded()), "{}", level.row());
        let reached = level.displays().into_iter().filter(|&display| display != level.start);
        let nearest = reached.min_by_key(|&display| (display.abs_diff(level.target), display));
        assert_eq!(
            rating["nearest"],
            json!(nearest.filter(|_| !level.is_solvable())),
            "{}",
            level.row()
        );
        let longer = Level { ops: level.ops + 1, ..level.clone() };
        let takes_one_more = !level.is_solvable() && longer.is_solvable();
        assert_eq!(rating["needs"] == json!(longer.ops), takes_one_more, "{}", level.row());
    }
    for field in ["reason", "needs"] {
        assert!(ratings.iter().any(|rating| !rating[field].is_null()), "{field}");
    }
}

const FAULTY: &str = "name,start,target,ops,buttons,portal,reason
Sound,8,43,2,+3 x5,,mine
Odd,0,15,4,+2 x2,,
Far,0,100,3,+1 x3,,
Done,5,5,1,+1,,
Dead keys,3,96,5,x2 5=>1 7=>1 0=>1 55=>1,,
Either,2,4,2,+2 x2,4to1,
Sound,8,43,2,x5 +3,,
";

#[test]
fn each_problem_has_its_name_and_its_sentence() {
    let [text, csv] = ["text", "csv"]
        .map(|format| run(&format!("difficulty --file - --lint --format {format}"), FAULTY));
    assert_eq!((text.status, csv.status, text.stderr + &csv.stderr), (1, 1, String::new()));
    assert_snapshot!(text.stdout + &csv.stdout);
    assert_eq!(run("difficulty --file - --lint --format csv", &csv.stdout).stdout, csv.stdout);
    let sound = FAULTY.split("Odd").next().unwrap();
    assert!(output("difficulty --file - --lint", sound).ends_with("No problems found.\n"));
    assert_eq!(run("difficulty --file - --lint", "start,target,ops").status, 1);
}

#[test]
fn one_level_shows_its_problems_in_text_and_fails_only_under_lint() {
    let levels = [
        "--start 2 --target 7 --ops 1000 --buttons '+2 x2 -4 +/- 8 Store'",
        "--start 0 --target 100 --ops 3 --buttons '+1 x3'",
        "--start 3 --target 96 --ops 6 --buttons 'x2 5=>1 7=>1'",
    ];
    for level in levels {
        assert_eq!(run(&format!("difficulty {level} --lint"), "").status, 1);
        assert!(!output(&format!("difficulty {level} --format json"), "").contains("problems"));
    }
    assert_snapshot!(levels.map(|level| output(&format!("difficulty {level}"), "")).join("\n"));
    assert_refused("difficulty --start 1 --target 2 --ops 3 --lint", "--lint has no effect");
}

#[test]
fn suggested_targets_take_every_press_and_need_every_button() {
    let level = Level::read("12,0,5,x2 +3 Reverse,");
    let is_fair = |&target: &i64| {
        let level = Level { target, ..level.clone() };
        level.shortest_solutions()[0].labels.len() == level.ops && level.unneeded().is_empty()
    };
    let command = "difficulty --start 12 --ops 5 --buttons 'x2 +3 Reverse' --suggest";
    let target = |rating: &Value| rating["target"].as_i64().unwrap();
    let mut suggested: Vec<_> =
        json(&output(&format!("{command} --format json"), "")).iter().map(target).collect();
    assert_eq!(suggested[..3], [210, 171, 324]);
    suggested.sort_unstable();
    assert_eq!(suggested, level.displays().into_iter().filter(is_fair).collect::<Vec<_>>());
    output("difficulty --file - --lint", output(&format!("{command} --format csv"), ""));
    assert!(output(command, "").contains("palindrome"));
    assert!(
        output("difficulty --start 1 --ops 1 --buttons '+1 +2' --suggest", "")
            .starts_with("No target")
    );
    assert_refused(&format!("{command} --target 5"), "either --target");
    let stuck = output("difficulty --start 1 --ops 25 --buttons x2 --suggest", "");
    assert!(stuck.contains("none takes more than 19, so try fewer ops"), "{stuck}");
}

#[test]
fn suggested_keypads_take_every_press_and_need_every_button() {
    for (start, target, ops, grades) in
        [(1, 1000, 3, 1), (10, 20, 5, 2), (50, 500, 4, 3), (7, -30, 3, 1)]
    {
        let command = format!("difficulty --start {start} --target {target} --ops {ops} --suggest");
        let ratings = json(&output(&format!("{command} --format json"), ""));
        assert_eq!(ratings.len(), 20);
        for rating in &ratings {
            let buttons: Vec<_> =
                rating["buttons"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
            let level = Level::read(&format!("{start},{target},{ops},{},", buttons.join(" ")));
            assert!(buttons.len() <= 4 && level.unneeded().is_empty(), "{rating}");
            assert_eq!(level.shortest_solutions()[0].labels.len(), ops, "{rating}");
        }
        let found: HashSet<_> = ratings.iter().map(|rating| &rating["grade"]).collect();
        assert!(found.len() >= grades, "{command}");
        for format in ["csv", "json"] {
            output(
                "difficulty --file - --lint",
                output(&format!("{command} --format {format}"), ""),
            );
        }
    }
    let suggest = |numbers| format!("difficulty --suggest --start {numbers}");
    assert!(output(&suggest("0 --target 1 --ops 1000000"), "").contains("found no keypad"));
    assert!(output(&suggest("5 --target 5 --ops 2"), "").contains("the target already"));
    assert_refused(&suggest("0 --target 1000000 --ops 2"), "must fit the display");
    assert_refused(&suggest("0 --ops 2"), "either --target");
}
