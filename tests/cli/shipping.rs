//! A designer's own sheet: its headings and its foot, remarks on its levels, and the fields to ship.

use serde_json::{Value, json};

use crate::order::SHEET;
use crate::support::{assert_refused, column, json, output, run};

const LINT: &str = "difficulty --file - --lint --format json";

#[test]
fn headings_start_chapters_and_a_summary_is_passed_over_with_a_note() {
    let rated = run("difficulty --file - --format json --fields name,chapter", SHEET);
    assert!(
        rated.stderr.starts_with("numgames: stdin, line 50: passed over \"Total\" at the foot")
    );
    assert_eq!(rated.stderr.lines().count(), 4, "{}", rated.stderr);
    let mut chapters: Vec<_> = json(&rated.stdout).iter().map(|it| it["chapter"].clone()).collect();
    chapters.dedup();
    assert_eq!(json!(chapters), json!(["", "WORLD 2", "WORLD 3"]));

    let sound = "name,start,target,ops,buttons\nPart one\nSum,12,3,1,SUM\n\nAverage,12,3,1,\nmore to come\n";
    let rated = run("difficulty --file - --check --format json", sound);
    assert_eq!((rated.status, rated.stderr.lines().count()), (0, 2));
    assert_eq!(column(&rated.stdout, "name"), json!(["Sum"]));
    let unfinished = run("difficulty --file -", "name,start,target,ops\nIdea\nPart two\nA,1,2,1\n");
    assert!(
        unfinished.status == 2 && unfinished.stderr.contains("line 2 (Idea): the row has only one")
    );
}

#[test]
fn a_summary_is_passed_over_wherever_the_names_stand() {
    let names_last = "buttons,ops,target,start,name\n+3,1,4,1,Total\n,1,,,Total\n,1,4,1,Average\n";
    let rated = run("difficulty --file - --check --format json", names_last);
    assert_eq!(rated.status, 0, "{}", rated.stderr);
    assert_eq!(column(&rated.stdout, "name"), json!(["Total"]));
    for note in ["line 3: passed over \"Total\"", "line 4: passed over \"Average\""] {
        assert!(rated.stderr.contains(note), "{}", rated.stderr);
    }
}

#[test]
fn the_curve_marks_chapters_and_new_buttons_and_messages_name_lines() {
    let report = run("difficulty --file - --columns chapter=World --lint --plain", SHEET);
    let (_, below) = report.stdout.split_once("Twelve reloaded").unwrap();
    insta::assert_snapshot!(below.split_once('\n').unwrap().1);
    let on_one_line = r#"[{"start":0,"target":1,"ops":1,"buttons":"+1"},{"start":0,"target":1,"ops":1,"buttons":"+1"}]"#;
    let shown = run("difficulty --file - --lint", on_one_line).stdout;
    assert!(shown.contains("Line 1, item 2: It is the same level as line 1, item 1."), "{shown}");
}

#[test]
fn remarks_are_last_fields_and_change_no_status() {
    let file = "start,target,ops,buttons,decoys,remarks
        0,25,5,+5,,mine
        0,8,3,+2 +3
        0,12,3,x4 +1 +2
        0,80,3,+20 +30
        0,12,3,x4 +1 +2 -7,-7
        12,21,1,Reverse";
    let linted = output(LINT, file);
    let remarks = json!([["one-key"], ["any-order"], [], ["any-order", "copy"], ["copy"], []]);
    assert_eq!(column(&linted, "remarks"), remarks);
    assert_eq!(column(&linted, "copy_of"), json!([null, null, null, 3, 4, null]));
    let table = output("difficulty --file - --lint --format csv", file);
    assert!(
        table.lines().next().unwrap().ends_with(",decoys,remarks (input),remarks,copy_of"),
        "{table}"
    );
    assert_eq!(output("difficulty --file - --lint --format csv", &table), table);
    let extra_moves = run(LINT, "start,target,ops,buttons\n0,12,3,x4 +1 +2\n0,12,4,x4 +1 +2\n");
    assert_eq!(column(&extra_moves.stdout, "copy_of"), json!([null, 2]));
    let one = output("difficulty --start 0 --target 25 --ops 5 --buttons +5 --lint", "");
    assert!(one.ends_with("It only takes +5, again and again.\nNo problems found.\n"), "{one}");
}

#[test]
fn a_repair_leaves_a_shortcut_for_the_designer_to_close() {
    let file = "name,start,target,ops,buttons,decoys\nSum,0,6,4,+3 1 SUM,\nLure,0,6,4,+3 1,1\n";
    let fixed = run("difficulty --file - --fix", file);
    assert_eq!((fixed.status, fixed.stdout), (0, file.replace("Lure,0,6,4", "Lure,0,6,2")));
    assert!(fixed.stderr.contains(
        "line 2 (Sum), column ops: left as it is, since 2 presses would do without 1 or SUM"
    ));
    assert_eq!(run("difficulty --file - --fix --lint", file).status, 1);
}

#[test]
fn only_the_fields_that_are_asked_for_are_shipped_and_in_that_order() {
    let file = r#"[{"name":"=A","start":0,"goal":8,"ops":3,"buttons":"+2 +3","Id":123456789012345678901234567890,"note":"x"},
        {"start":1,"goal":2,"ops":1}]"#;
    let shipped = |format| {
        output(
            &format!("difficulty --file - --format {format} --fields 'id,buttons, name,target'"),
            file,
        )
    };
    let objects = r#"{"Id":123456789012345678901234567890,"buttons":["+2","+3"],"name":"=A","target":8},
{"Id":null,"buttons":null,"name":"","target":2}"#;
    assert_eq!(shipped("json"), format!("[\n{objects}\n]\n"));
    assert_eq!(
        shipped("csv"),
        "Id,buttons,name,target\n123456789012345678901234567890,'+2 +3,'=A,8\n,,,2\n"
    );
    let unknown = run("difficulty --file - --format csv --fields name,keys", file);
    assert_eq!((unknown.status, unknown.stdout.as_str()), (2, ""));
    assert!(
        unknown.stderr.contains("no field \"keys\"; the fields are name, start,")
            && unknown.stderr.contains("Id, note")
    );

    let level = "difficulty --start 0 --target 2 --ops 2 --buttons +1";
    let one: Value =
        serde_json::from_str(&output(&format!("{level} --format json --fields displays"), ""))
            .unwrap();
    assert_eq!(one, json!({"displays": [1, 2]}));
    assert_eq!(
        output("difficulty --numbers '1 2 3 4' --format csv --fields grade,numbers", ""),
        "grade,numbers\neasy,1 2 3 4\n"
    );
    assert_refused(&format!("{level} --fields ops"), "--format json");
    assert_refused(&format!("{level} --format csv --fields ops,OPS"), "twice");
}

#[test]
fn no_level_is_taken_for_a_heading_or_a_summary_unnoticed() {
    let rate = |rows: &str| {
        let text = format!("name,start,target,ops,buttons,notes\nA,0,5,2,+2 +3\n{rows}\n");
        let rated = run("difficulty --file - --format csv --fields name", text);
        (rated.status, rated.stdout.lines().skip(2).collect::<Vec<_>>().join(" "), rated.stderr)
    };
    assert_eq!(rate("Count down,10,0,3,"), (0, "Count down".into(), String::new()));
    assert_eq!(rate("B,0,2,2,+1,\"first\nsecond\""), (0, "B".into(), String::new()));
    assert_eq!(rate("C 0 8 3 +2 +3\nB,0,2,2,+1").0, 2);
    assert!(rate("Boss idea\nB,0,2,2,+1").2.contains("line 3: took \"Boss idea\" for the heading"));
    let average = run("difficulty --file -", "name,start,target,ops\nA,0,5,2\nAverage,1,7,2.5\n");
    assert!(average.status == 0 && average.stderr.contains("passed over \"Average\""));
}

#[test]
fn a_portal_is_neither_skipped_by_a_repair_nor_dropped_unnoticed() {
    let text = "start,target,ops,buttons,portal,n,n\n0,4,3,+2,3to1,a,b\n";
    let fixed = run("difficulty --file - --fix", text);
    assert!(fixed.stdout == text && fixed.stderr.contains("would do without the portal"));
    let shipped = run("difficulty --file - --format json --fields 'buttons,n (column 7)'", text);
    assert_eq!(shipped.stdout, "[\n{\"buttons\":[\"+2\"],\"n (column 7)\":\"b\"}\n]\n");
    assert!(shipped.stderr.contains("line 2: without its portal this is another level"));
}
