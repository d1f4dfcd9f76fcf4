//! `results` with a class list, and with several packs.

use serde_json::json;

use crate::support::files::xlsx;
use crate::support::{HOMEWORK_SOLUTION, Sandbox, column, hand_in_code, json};

pub const RACES: &str = "Title: Races\nlame --limit 2 --first you --seed 1
    lame --limit 3 --max-take 3 --first you --seed 1";

/// Returns the code of a player who types these lines in a pack, on a device of their own.
pub fn code(pack: &str, player: &str, lines: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("pack.txt", pack);
    hand_in_code(&sandbox.run(&format!("play pack.txt --player '{player}'"), lines).ok())
}

#[test]
fn every_listed_pupil_has_rows_under_the_lists_name() {
    let sandbox = Sandbox::new();
    let codes = [sandbox.hand_in("lee ANN", HOMEWORK_SOLUTION), sandbox.hand_in("zoe", "1x2\n")];
    sandbox.write("lines.txt", "Ann Lee\nZoë Fox\nCy Ray\n");
    sandbox.write("table.csv", "Surname;First name\nLee;Ann\nFox;Zoë\nRay;Cy\n");
    sandbox
        .write("book.xlsx", xlsx(&[("Notes", "Year 5"), ("5B", "Name\nAnn Lee\nZoë Fox\nCy Ray")]));
    for list in ["lines.txt", "table.csv", "book.xlsx"] {
        let run = sandbox
            .run(&format!("results homework.txt - --class {list} --format json"), codes.join(" "));
        let rows = json(&run.stdout);
        let firsts =
            rows.iter().step_by(4).map(|it| json!([it["player"], it["result"], it["handed_in"]]));
        let expected = json!([
            ["Ann Lee", "solved", true],
            ["Zoë Fox", "tried", true],
            ["Cy Ray", "untouched", false]
        ]);
        assert_eq!((run.status, rows.len(), firsts.collect()), (0, 12, expected), "{list}");
    }
    let text = sandbox.run("results homework.txt - --class lines.txt", codes.join(" ")).ok();
    assert!(text.starts_with("Week 3: 2 players, and 1 not handed in"), "{text}");
    let moves =
        sandbox.run("results homework.txt - --class lines.txt --player zoe", codes.join(" ")).ok();
    assert!(moves.starts_with("Zoë Fox: 0 of 4 solved"), "{moves}");
}

#[test]
fn a_name_that_is_nobodys_or_several_pupils_keeps_its_own_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("races.txt", RACES);
    sandbox.write("class.txt", "Lee, Ann\nRay, Ann\n");
    let codes = ["Ann", "Dragon", "Ann Ray"].map(|name| code(RACES, name, "2\n")).join("\n");
    let run = sandbox.run("results races.txt - --class class.txt --format json", codes);
    let names = ["Lee, Ann", "Ray, Ann", "Ann", "Dragon"].map(|name| [name; 2]).concat();
    assert_eq!((run.status, column(&run.stdout, "player")), (0, json!(names)));
    assert!(
        run.stderr.contains("Ann could be more than one")
            && run.stderr.contains("Dragon matches nobody")
    );
}

#[test]
fn work_from_two_devices_or_under_two_spellings_is_one_row() {
    let sandbox = Sandbox::new();
    sandbox.write("races.txt", RACES);
    sandbox.write("class.txt", "Ann Lee");
    let codes = [("Ann", "2\n2\n"), ("Ann Lee", "2\n2\n"), ("lee, ann", "skip\n3\n")];
    let codes = codes.map(|(name, lines)| code(RACES, name, lines)).join(" ");
    let rows = sandbox.run("results races.txt - --class class.txt --format json", codes).ok();
    assert_eq!(column(&rows, "result"), json!(["solved", "solved"]));
    assert_eq!(column(&rows, "tries")[0], 1);
}

#[test]
fn each_code_goes_to_its_own_pack() {
    let sandbox = Sandbox::new();
    sandbox.write("races.txt", RACES);
    sandbox.write("twin.txt", RACES.replace("Races", "Twin"));
    let week = sandbox.hand_in("Ann", "3+4\nrestart\n1-2\nundo\n1x2x3x4\n");
    let codes = [week, code(RACES, "Émile", "2\n"), code(RACES, "Zed", "2\n3\n")].join(" ");
    let rows = sandbox.run("results homework.txt - --pack races.txt --format json", &codes).ok();
    assert_eq!(column(&rows, "pack"), json!([["Week 3"; 4], ["Races"; 4]].concat()));
    assert_eq!(column(&rows, "dead_ends"), json!([2, 0, 0, 0, 0, 0, 0, 0]));
    let run = sandbox.run("results homework.txt - --pack races.txt --pack twin.txt", &codes);
    assert!(run.status == 0 && run.stderr.contains("twin.txt has the same puzzles as Races"));
    let grid =
        "Ann     1/4     -\nÉmile   -       1/2\nZed     -       2/2\n\n1 is Week 3; 2 is Races.";
    assert!(run.stdout.contains(grid) && run.stdout.contains("✓↺2 ·"), "{}", run.stdout);
}

#[test]
fn a_note_is_shown_at_the_start_and_before_the_code_and_spoils_no_code() {
    let sandbox = Sandbox::new();
    sandbox.write("noted.txt", format!("Note: Send it to me, #1\nnote: by Friday.\n{RACES}"));
    let played = sandbox.run("play noted.txt", "2\n").ok();
    assert_eq!(played.matches("Note: Send it to me, #1 by Friday.\n").count(), 2, "{played}");
    sandbox.write("races.txt", RACES);
    sandbox.run("results races.txt -", hand_in_code(&played)).ok();
    sandbox.write("long.txt", format!("Note: {}\n{RACES}", "a".repeat(301)));
    assert!(sandbox.run("play long.txt", "").stderr.contains("line 1: a note has at most 300"));
}
