//! Level files as workbooks, hands in their other forms, and advice on `--columns`.

use serde_json::json;

use crate::support::files::{ods, ods_of, xlsx};
use crate::support::{Run, Sandbox, column};

const LEVELS: &str = "name|start|target|ops|buttons\nOne, two|1|4|5|+3\n\nZoë|0|30|2|+6;x5";
const AS_CSV: &str =
    "name,start,target,ops,buttons\n\"One, two\",1,4,5,'+3\n,,,,\nZoë,0,30,2,\"'+6;x5\"\n";

fn run_on(file: impl AsRef<[u8]>, command: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("book", file);
    sandbox.run(command, "")
}

#[test]
fn a_workbook_is_a_level_file_for_every_command() {
    let sheets =
        [("Notes", "Topic|Numbers\nlevels|12"), ("Levels", LEVELS), ("Old", "start|target|ops")];
    for command in [
        "difficulty --file book --format json",
        "calc --file book",
        "play book --player Ann",
        "worksheet --file book",
    ] {
        let clean = run_on(AS_CSV, command).ok();
        for workbook in [xlsx, ods] {
            assert_eq!(run_on(workbook(&sheets[1..2]), command).ok(), clean, "{command}");
            let run = run_on(workbook(&sheets), command);
            assert_eq!((run.status, &run.stdout), (0, &clean), "{command}");
            assert!(run.stderr.contains("book: reading the sheet \"Levels\""), "{command}");
        }
    }
}

#[test]
fn a_level_goes_by_its_row_in_the_sheet_below_a_cell_of_several_lines() {
    let sheet =
        "name|start|target|ops|buttons|notes\nA|1|4|1|+3|a&#10;b&#10;c\nB|1|4|5|+3\nTotal||8";
    for (flag, level) in [("--lint", "Line 3 (B)"), ("--fix", "line 3 (B)")] {
        let run = run_on(xlsx(&[("Levels", sheet)]), &format!("difficulty --file book {flag}"));
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains(level) && printed.contains("line 4: passed over"), "{printed}");
    }
}

#[test]
fn every_command_gives_the_rows_of_a_sheet_and_not_the_lines_of_its_cells() {
    let sheet = "name|start|target|ops|buttons|notes\nA|1|4|1|+3|a&#10;b&#10;c\nB|x|4|1|+3\n\
                 C|0|512|7|+2;x4;Reverse\nTotal||8";
    let rewrites = ["--order", "--fix --order"].map(|it| format!("difficulty --file book {it}"));
    for command in [&rewrites[0], &rewrites[1], "play book", "worksheet --file book"] {
        let said = run_on(xlsx(&[("Levels", sheet)]), command).stderr;
        assert!(said.contains("line 3 (B)"), "{command}: {said}");
        assert_eq!(said.matches("passed over").count(), 1, "{command}: {said}");
        assert!(!said.to_lowercase().contains("line 6"), "{command}: {said}");
    }

    let titled = xlsx(&[("Levels", "My&#10;own&#10;levels\nname|start|target|buttons\nA|1|4|+3")]);
    let said = run_on(titled, "difficulty --file book").stderr;
    assert!(said.contains("book, line 2:"), "{said}");
}

#[test]
fn a_row_at_the_foot_is_passed_over_also_with_a_cell_of_several_lines() {
    let sheet = "name|start|target|ops|buttons|notes\nA|1|4|1|+3|a&#10;b\nTotal|||1||c&#10;d\n\
                 Checked&#10;today";
    let run = run_on(xlsx(&[("Levels", sheet)]), "difficulty --file book");
    assert_eq!(run.status, 0, "{}", run.stderr);
    for note in ["line 3: passed over \"Total", "line 4: passed over \"Checked"] {
        assert!(run.stderr.contains(note), "{}", run.stderr);
    }

    let inches = "name,start,target,ops,buttons\nPart 5\"\nA 3\",1,4,1,+3\n";
    let run = run_on(inches, "difficulty --file book --format json");
    assert_eq!(column(&run.stdout, "target"), json!([4]), "{}", run.stderr);
}

#[test]
fn a_repair_writes_the_sheet_as_csv_and_never_in_its_place() {
    let workbook = xlsx(&[("Levels", LEVELS)]);
    let repaired = AS_CSV.replace("4,5", "4,1").replace(",,,,", "");
    assert_eq!(run_on(&workbook, "difficulty --file book --fix").stdout, repaired);
    let run = run_on(&workbook, "difficulty --file book --fix --in-place");
    assert!(run.status == 2 && run.stderr.contains("is a workbook"), "{}", run.stderr);
}

#[test]
fn a_date_an_error_and_an_unworked_formula_are_refused_as_in_csv() {
    let sheet = "start|target|ops|buttons\n\
        1|<c s='1'><v>46024</v></c>|2|x2\n\
        1|4|2|<c t='e'><v>#NAME?</v></c>\n\
        1|4|2|<c><f>A1</f></c>\n\
        1|3.9999999999999996|2|x2";
    let run = run_on(xlsx(&[("Levels", sheet)]), "difficulty --file book --format json");
    assert_eq!((run.status, column(&run.stdout, "target")), (2, json!([4])));
    for cause in [
        "line 2, column target: \"2026-01-02\"",
        "line 3, column buttons: #NAME?",
        "line 4, column buttons",
    ] {
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn an_old_or_overblown_workbook_is_refused_with_the_cause() {
    let mut old = b"\xd0\xcf\x11\xe0".to_vec();
    old.resize(1024, 0);
    old.extend("Workbook\0".encode_utf16().flat_map(u16::to_le_bytes));
    let repeated = "<table:table table:name='A'><table:table-row table:number-rows-repeated='5000'>\
        <table:table-cell office:value='1' table:number-columns-repeated='16000'/></table:table-row></table:table>";
    let unclosed = "<table:table table:name='A'><table:table-row><table:table-cell office:value-type='string'><office:annotation>";
    for (file, cause) in [
        (old, "save it as .xlsx"),
        (ods_of(repeated), "more than 128 MiB"),
        (ods_of(unclosed), "cannot be unpacked"),
        (xlsx(&[("A", "")]), "empty"),
    ] {
        let run = run_on(file, "difficulty --file book");
        assert!(run.status == 2 && run.stderr.contains(cause), "{cause}: {}", run.stderr);
    }
    let stray = format!("{LEVELS}\n<c r='XFD1048576'><v>1</v></c>");
    let run = run_on(xlsx(&[("A", &stray)]), "difficulty --file book --format json");
    assert_eq!(column(&run.stdout, "target"), json!([4, 30]));
}

#[test]
fn hands_stand_in_brackets_in_numbered_columns_or_on_bare_lines() {
    let numbers =
        |file: &str| column(&run_on(file, "difficulty --file book --format json").ok(), "numbers");
    for file in [
        "numbers\n[2,3,5,9]\n(1 1 3 8)",
        "name,numbers\nA,\"[2, 3, 5, 9]\"\nB,{1 1 3 8}",
        "Card 1,Card 2,Card 4,Card 3\n2,3,5,9\nA,1,3,8",
        "n1;n2;n3;n4;n5;n6\n2;3;5;9;;\n1;1;3;8;;",
        "\u{feff}\r\n2 3  5 9\r\n1 1 3 8 \r\n",
    ] {
        assert_eq!(numbers(file), json!([[2, 3, 5, 9], [1, 1, 3, 8]]), "{file}");
        assert!(run_on(file, "play book --player Ann").ok().contains("2, 3, 5, 9"), "{file}");
    }
    for row in ["2,5;100;200", ";100;200", "n/a;100;200"] {
        let run = run_on(format!("n1;n2;target\n{row}"), "difficulty --file book");
        assert!(
            run.status == 2 && run.stderr.contains("n1 must hold one number"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn advice_on_columns_works_when_it_is_followed_and_guesses_nothing() {
    let advice = |file: &str| {
        let run = run_on(file, "difficulty --file book");
        run.stderr.split_once("as in ").unwrap().1.trim().to_owned()
    };
    for file in [
        r#"{"nums":[41,6,17],"target":64}"#,
        ",Rank,Puzzles,Solve Rate\n0,1,2 3 5 9,0.9",
        "Who,Ann's $1 cards,Note\nAnn,2 3 5 9,x",
        "Who,Deal\nAnn,[3 3 8 8]",
        "Total so far,target,ops,buttons\n1,4,1,+3",
    ] {
        run_on(file, &format!("difficulty --file book {}", advice(file))).ok();
    }
    let form = "--columns start=TITLE,ops=TITLE, or for hands --columns numbers=TITLE";
    assert_eq!(advice("Rank,Length,Total,target\n1,2,3,4"), form);
    assert_eq!(advice("Id,start,ops,buttons\n1,2,3,+1"), "--columns target=TITLE");
    assert_eq!(advice("Deal,Aim,Note\n50 8 7 3 2 1,403,x"), "--columns numbers=Deal,target=TITLE");
    assert!(!advice("Debut,But,Coups,Touches\n0,2,2,1 2 3 4").contains("=Touches"));
    assert_eq!(advice("Mine,Yours,Note\n1 2 3 4,2 3 5 9,x"), "--columns numbers=TITLE");
}
