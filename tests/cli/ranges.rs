//! `difficulty` with a range for one of its numbers.

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::{assert_refused, json, output, run};

#[test]
fn a_range_gives_a_table_and_a_chart() {
    let commands = [
        "difficulty --start 1 --target 100..1000 --step 100 --ops 3",
        "difficulty --start 1 --target 10..18 --ops 4 --buttons '+3 x2'",
    ];
    assert_snapshot!(commands.map(|command| output(command, "")).join("\n"));
}

#[test]
fn a_range_gives_what_its_values_give_one_by_one() {
    for (flags, range, values) in [
        ("--target 20 --ops 4 --start", "-3..4 --step 3", &[-3, 0, 3][..]),
        ("--start 1 --target 20 --buttons '+3 x2' --lint --ops", "3..5", &[3, 4, 5]),
        ("--start 1 --target 21 --buttons '+3 x2' --ops", "1..=2", &[1, 2]),
        ("--start 1 --ops 3 --buttons '+3 x2' --target", "7..7", &[7]),
    ] {
        let rated =
            |value: &str| run(&format!("difficulty --format json {flags} {value}"), "").stdout;
        let one = |value: &i32| serde_json::from_str(&rated(&value.to_string())).unwrap();
        assert_eq!(json(&rated(range)), values.iter().map(one).collect::<Vec<Value>>());
    }
    let widest = "-9223372036854775808..9223372036854775807 --step 18446744073709551615";
    assert!(output(&format!("difficulty --start 1 --ops 1 --target {widest}"), "").contains('┤'));
    let most = output("difficulty --start 1 --target 9 --ops 1..10,000 --format csv", "");
    assert_eq!(most.lines().count(), 10_001);
}

#[test]
fn check_names_each_value_that_fails() {
    let checked = run("difficulty --start 0 --target 4 --ops 1..3 --buttons +2 --check", "");
    assert_eq!(
        (checked.status, checked.stderr.as_str()),
        (1, "numgames: ops 1: the level cannot be solved within 1 press\n")
    );
}

#[test]
fn a_bad_range_is_refused_with_the_cause() {
    for (flags, cause) in [
        ("--start 1 --ops 1..10001", "10001 values"),
        ("--start 5..1 --ops 1", "runs backwards"),
        ("--start 1..2 --ops 1..2", "both ranges"),
        ("--start 1.. --ops 1", "both of its ends"),
        ("--start 1 --ops 0..5", "at least 1 operation"),
        ("--start 1 --ops 1..5 --step 0", "must be from 1"),
        ("--start 1 --ops 1 --step 2", "no effect without a range"),
        ("--start 999999..1000000 --ops 1 --buttons +1", "must fit the display"),
    ] {
        assert_refused(&format!("difficulty --target 9 {flags}"), cause);
    }
}
