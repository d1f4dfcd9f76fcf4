//! Hand-in codes, and `numgames results`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{HOMEWORK, HOMEWORK_SOLUTION, Run, Sandbox, hand_in_code, json};

fn results(sandbox: &Sandbox, text: &str) -> Run {
    sandbox.run("results homework.txt - --format json", text)
}

fn column(run: &Run, field: &str) -> Value {
    json(&run.stdout).iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_codes_of_version_1_give_the_same_results_in_every_version() {
    let sandbox = Sandbox::new();
    sandbox.write("homework.txt", HOMEWORK);
    sandbox.write("mail.txt", include_str!("../fixtures/codes-v1.txt"));
    let shown = ["--format csv", "", "--player bo"]
        .map(|flags| sandbox.run(&format!("results homework.txt mail.txt {flags}"), "").ok());
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_row_tells_the_result_the_tries_and_the_help() {
    let sandbox = Sandbox::new();
    sandbox.hand_in("Ann", "1+2\n3+3\n6+4\nhint\nx2 x2 x2\n2\n");
    let run = results(&sandbox, &sandbox.hand_in("Ann", "skip\n1x2x3x4\n"));
    assert_eq!(column(&run, "result"), json!(["solved", "solved", "tried", "untouched"]));
    assert_eq!(column(&run, "tries"), json!([2, 1, 1, 0]));
    assert_eq!(column(&run, "help"), json!(["", "hint", "", ""]));
    assert_eq!(column(&run, "best_moves"), json!([83, 67, 0, null]));
    let fields: Vec<_> = json(&run.stdout)[0].as_object().unwrap().keys().cloned().collect();
    assert_eq!(
        fields.join(" "),
        "player puzzle name result tries help best_moves seconds pack handed_in dead_ends"
    );
}

#[test]
fn a_race_that_is_won_by_trying_again_is_told_from_one_whose_answer_was_seen() {
    for (first_try, help, mark) in
        [("2\n", "retry", "✓2 "), ("give up\n", "seen", "✓2*"), ("hint\n2\n", "hint", "✓2*")]
    {
        let sandbox = Sandbox::new();
        sandbox.hand_in("Ann", &format!("puzzle 3\n{first_try}"));
        let code = sandbox.hand_in("Ann", "puzzle 3\n1\n2\n");
        assert_eq!(column(&results(&sandbox, &code), "help")[2], help, "{first_try}");
        let grid = sandbox.run("results homework.txt -", code).ok();
        assert!(grid.contains(mark), "{grid}");
    }
}

#[test]
fn a_code_counts_once_and_a_later_one_replaces_only_one_that_it_continues() {
    let sandbox = Sandbox::new();
    let (early, late) = (sandbox.hand_in("Ann", "1x2\n"), sandbox.hand_in("ann", "2x3x4\nx2\n"));
    let namesake = Sandbox::new().hand_in("Ann", "3x4\n");
    for text in [format!("{early} {late} {late}"), format!("{late}\n{early}")] {
        let run = results(&sandbox, &text);
        assert_eq!(column(&run, "result"), json!(["solved", "tried", "untouched", "untouched"]));
        run.ok();
    }
    let run = results(&sandbox, &format!("{early} {namesake} {late}"));
    assert_eq!([&column(&run, "player")[0], &column(&run, "player")[4]], ["ann", "Ann (2)"]);
}

#[test]
fn a_code_is_found_however_it_is_wrapped_and_quoted() {
    let sandbox = Sandbox::new();
    let code = sandbox.hand_in("=Zoë;=1", HOMEWORK_SOLUTION);
    let clean = results(&sandbox, &code).ok();
    for (width, line_end) in [(1, "\n"), (7, "\r\n> > "), (30, "=\n"), (40, "<wbr>")] {
        let lines: Vec<_> = code.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        let mail = format!("From: zoe\n\nHand in: {}\nThanks", lines.join(line_end));
        assert_eq!(results(&sandbox, &mail).ok(), clean, "{mail}");
    }
    let table = sandbox.run("results homework.txt - --format csv", code).ok();
    assert!(table.contains("\n'=Zoë;'=1,1,"), "{table}");
}

#[test]
fn a_damaged_or_foreign_code_is_named_and_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("other.txt", "make24 --seed 1");
    let foreign = hand_in_code(&sandbox.run("play other.txt --player Cy", "").ok());
    let (good, bad) =
        (sandbox.hand_in("Ann", HOMEWORK_SOLUTION), sandbox.hand_in("Bo", HOMEWORK_SOLUTION));
    let newer = bad.replacen("NGQ1", "NGQ2", 1);
    let run = results(&sandbox, &[&bad[..40], &good, &foreign, &bad[10..], &newer].join("\n"));
    assert_eq!((run.status, column(&run, "player")), (1, json!(["Ann", "Ann", "Ann", "Ann"])));
    let causes = [
        "line 1: a code is damaged",
        "line 3: the code of Cy is for another pack",
        &format!("line 4: a code is damaged, or a part of it is missing; see \"{}", &bad[10..30]),
        "line 5: a code is from a newer",
    ];
    assert_eq!(run.stderr.lines().count(), causes.len());
    assert!(causes.iter().all(|cause| run.stderr.contains(cause)), "{}", run.stderr);

    let none = results(&sandbox, "Dear teacher, the dog ate it.");
    assert_eq!((none.status, &*none.stdout), (1, "[]\n"));
    assert!(none.stderr.contains("no code in stdin"));
}

#[test]
fn ten_ordinary_puzzles_make_a_code_of_about_300_characters() {
    let sandbox = Sandbox::new();
    let games = ["make24", "calc --grade medium", "guess", "make24", "lame --limit 20 --first you"];
    sandbox.write("ten.txt", [games, games].concat().join("\n"));
    let played = sandbox.follow_hints("play ten.txt --player 'Ann Smith'");
    assert!(played.contains("10 of 10 solved") && hand_in_code(&played).len() <= 300, "{played}");
}

#[test]
fn a_puzzle_that_plays_far_from_its_grade_stands_out_with_its_commonest_wrong_start() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.txt", "make24 --numbers '1 2 3 4'\nmake24 --numbers '3 3 8 8'");
    let solved = "skip\n8/(3-8/3)\n";
    let codes = [("A", "3+4"), ("B", "4+3"), ("C", "1-2")].map(|(name, first)| {
        sandbox
            .run(&format!("play pack.txt --player {name}"), format!("{first}\nundo\n{solved}"))
            .ok()
    });
    let shown = sandbox.run("results pack.txt -", codes.concat()).ok();
    for text in [
        "Nobody has solved puzzle 1, of 3 players",
        "Puzzle 2 played much easier",
        "4+3 (by 2)",
        "100%",
    ] {
        assert!(shown.contains(text), "{text}: {shown}");
    }
}

#[test]
fn each_puzzles_figures_are_those_of_its_own_players() {
    let sandbox = Sandbox::new();
    // The secret is 15, so that guess wins although it is far from the middle.
    let pack =
        "guess --mode high-low --seed 7\nmake24 --numbers '1 2 3 4'\nlame --limit 4 --first you";
    sandbox.write("pack.txt", pack);
    let play = |name: &str, input: &str| {
        sandbox.run(&format!("play pack.txt --player {name}"), input).ok()
    };
    for (name, input) in [
        ("Ann", "15\n1x2x3x4\n1\n4\n"),
        ("Bo", "15\n1-2\ngive up\n2\n"),
        ("Cy", "99\n15\nhint\n1x2x3x4\n"),
        ("Di", "50\n"),
        ("Bo", "puzzle 3\n1\n4\n"),
    ] {
        play(name, input);
    }
    let times = "UPDATE attempts
                 SET seconds = place * CASE player_key WHEN 'ann' THEN 10 WHEN 'bo' THEN 20 ELSE 70 END";
    sandbox.open_score_file().execute(times, []).unwrap();
    let codes = ["Ann", "Bo", "Cy", "Di"].map(|name| play(name, "")).concat();
    let shown = ["", "--format csv"]
        .map(|flags| sandbox.run(&format!("results pack.txt - {flags}"), &codes).ok());
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_pupil_who_has_only_made_a_start_does_not_make_a_puzzle_look_hard() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.txt", "make24 --numbers '1 2 3 4'\nmake24 --numbers '3 3 8 8'");
    let remarks = |stopped: &str| {
        let codes = [("A", "1x2x3x4\n8/3\n"), ("B", "1x2x3x4\n"), ("C", stopped), ("D", stopped)]
            .map(|(name, lines)| {
                sandbox.run(&format!("play pack.txt --no-save --player {name}"), lines).ok()
            });
        sandbox.run("results pack.txt -", codes.concat()).ok()
    };
    assert!(
        remarks("3+4\nundo\n")
            .contains("Puzzle 1 played much harder than its grade, easy: 2 of the 4")
    );
    let shown = remarks("1x2\n");
    assert!(
        !shown.contains("Puzzle 1 played") && shown.contains("Nobody has solved puzzle 2"),
        "{shown}"
    );
}
