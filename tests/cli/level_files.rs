//! `difficulty --file`, and the level files that it shares with `calc` and `levels`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{PACK, Sandbox, assert_refused, column, json, output, run};

pub const AS_JSON: &str = "difficulty --file - --format json";
const AS_CSV: &str = "difficulty --file - --format csv";

#[test]
fn a_pack_as_text_json_and_csv() {
    assert_snapshot!(
        ["difficulty --file -", AS_JSON, AS_CSV].map(|args| output(args, PACK)).join("\n")
    );
}

#[test]
fn csv_output_reads_back_unchanged() {
    let written = output(AS_CSV, PACK);
    assert_eq!(output(AS_CSV, &written), written);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "name,start,target,ops,buttons\nCafé,-4,1000,3,+14 x10\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
    };
    let saved = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{}", clean.replace(',', "\t"))),
        utf16(u16::to_be_bytes, &format!("\u{feff}{clean}")),
        b"name,start,target,ops,buttons\nCaf\xe9,-4,1000,3,+14 \xd710".to_vec(),
        "My pack, start here\n\nMoves;GOAL;notes;Start;Buttons;Name\n;;;;;\n3,0;1 000;\"a\nb\";−4;+14, *10;Café\n".into(),
        " name , start , target , ops , buttons ,\n \"Café\" , -4 , \"1,000\" , 3.0 , \"'+14,X10\" ,\n".into(),
        format!("name,start,target,ops,buttons\n{}", clean.replace("1000", "1E+03")).into_bytes(),
    ];
    let expected = output(AS_JSON, clean);
    assert_eq!(
        (&json(&expected)[0]["name"], &json(&expected)[0]["solution"]),
        (&json!("Café"), &json!(["+14", "x10", "x10"]))
    );
    for file in saved {
        let without_notes = output(AS_JSON, &file).replace(r#","notes":"a\nb""#, "");
        assert_eq!(without_notes, expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_bad_row_is_named_and_costs_no_other_row() {
    let long = "x".repeat(70_000);
    let file = format!(
        "name,start,target,ops,buttons,portal\nfirst,0,1,1,+1,\na,1.000,1,1,+1,\nb,0,1,1,#NAME?,\n\"c,0,1,1,+1,\nd,0,1,0,+1,\n\
         e,0\nf,0,1,000,1,+1,3to1\ng,0,1,1,,3to1\nh,0,1,1,+1,up\ni,0,1000000,1,+1,\n{long},0,1,1,+1,\nTotal,0,2,2,,\n\"last\",0,2,1,+1,\n"
    );
    let rated = run(&format!("{AS_JSON} --check"), file);
    assert_eq!((rated.status, column(&rated.stdout, "name")), (2, json!(["first", "last"])));
    assert_snapshot!(rated.stderr);
}

#[test]
fn buttons_that_a_spreadsheet_changed_are_named_as_that() {
    let file = "start,target,ops,button 1,button 2\n0,8,3,2,3\n0,7,1,2,3\n0,8,3,x2,#NAME?\n\
                1,4,1,03,x2\n";
    let rated = run("difficulty --file - --lint", file);
    let stdout = rated.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(stdout.matches("dropped a +").count(), 1, "{stdout}");
    assert!(stdout.contains("can be solved with +2 and +3."), "{stdout}");
    assert!(rated.stderr.contains("line 4: x2, #NAME?: a spreadsheet took"), "{}", rated.stderr);
}

#[test]
fn check_fails_on_an_unsolvable_level_and_names_its_line() {
    let checked = run("difficulty --file - --check", PACK.split("No buttons").next().unwrap());
    assert_eq!(
        (checked.status, checked.stderr.as_str()),
        (1, "numgames: stdin, line 4 (Odd one out): the level cannot be solved within 5 presses\n")
    );
}

#[test]
fn a_level_past_the_search_limit_is_not_called_unsolvable() {
    let rated = run(
        AS_JSON,
        "start,target,ops,buttons\n2,7,1000,+2 x2 -4 +/- 8 Store 000002=>1\n2,4,1,+2\n",
    );
    assert_eq!(rated.status, 1);
    assert!(
        rated.stderr.contains("line 2: the search stopped at its limit of 10 million positions")
    );
    assert_eq!(column(&rated.stdout, "solvable"), json!([true]));
}

#[test]
fn names_stay_text_in_spreadsheets_and_on_terminals() {
    let name = "=cmd()\x1b[2J\u{9b}\u{202e}!";
    let file = format!("name,start,target,ops\n{name},1,2,3\n");
    for args in ["difficulty --file -", AS_JSON, AS_CSV] {
        assert!(!output(args, &file).contains(['\x1b', '\u{9b}', '\u{202e}']), "{args}");
    }
    assert_eq!(json(&output(AS_JSON, &file))[0]["name"], name);
    assert!(output(AS_CSV, &file).contains("\n'=cmd()"));
}

#[test]
fn a_file_that_is_no_pack_is_refused_with_the_cause() {
    assert_refused("difficulty --file missing.csv", "cannot read missing.csv");
    assert_refused("difficulty --file .", "cannot read .");
    for (file, cause) in [
        ("", "the file is empty"),
        ("1,2,3", "no header"),
        ("start,goal\n1,2", "no column for ops"),
        ("start,goal,target,ops", "both mean target"),
        ("start,goal,moves,ops\n1,2,3,3", "both mean ops"),
        ("[{\"start\": 1, \"target\": 2, \"ops\": 3},", "JSON is damaged"),
        ("[{\"start\": 1, \"target\": 2}]", "no column for ops"),
        (r#"{"levels": [], "bonus": [{"start": 1}]}"#, "\"bonus\" stands beside the levels"),
        (r#"{"portal": "3to1", "levels": []}"#, "\"portal\" stands beside the levels"),
    ] {
        let refused = run(AS_JSON, file);
        assert_eq!((refused.status, refused.stdout.as_str()), (2, ""));
        assert!(refused.stderr.contains(cause), "{}", refused.stderr);
    }
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.csv")).unwrap().set_len((128 << 20) + 1).unwrap();
    assert!(sandbox.run("difficulty --file huge.csv", "").stderr.contains("at most 128 MiB"));
}

/// Rates the file, and returns each level's name, buttons, portal and fewest presses, and the
/// warnings.
#[track_caller]
fn read(file: &str) -> (Value, String) {
    let rated = run(AS_JSON, file);
    assert_eq!(rated.status, 0, "{file}\n{}", rated.stderr);
    let level = |rating: &Value| {
        json!(["name", "buttons", "portal", "shortest"].map(|field| &rating[field]))
    };
    (json(&rated.stdout).iter().map(level).collect(), rated.stderr)
}

#[test]
fn columns_are_found_under_their_usual_titles() {
    let expected = json!([["Drop", ["7", "+2"], "3to1", 2]]);
    for file in [
        "Level,Initial Value,Goal,Max Moves,Operations,Portals\nDrop,12,30,2,7 +2,3to1",
        "#,Level,Title,startValue,target_value,# of presses,Keys,portal\n1,1,Drop,12,30,2,7|+2,3 -> 1",
        "name,start,target,operations,Button 10,Button 1,Button 2,portal\nDrop,12,30,2,'+ 2,-,7,3to1",
        "name;from;to;steps;Button;Button;Portal\nDrop;12;30;2;7;+2;3to1",
        "name,start,goal,moves,ops,portal\nDrop,12,30,2,7;+2,3to1",
        // The titles that `levels` writes win over all others.
        "title,name,initial,start,target,result,ops,steps,keys,buttons,portal\nx,Drop,0,12,30,0,2,9,x2,7 +2,3to1",
        r#"[{"Level": "Drop", "initial": 12, "goal": "30", "moves": 2.0, "buttons": [7, "+ 2"], "portal": "3to1"}]"#,
        r#"{"version": 1, "levels": [{"name": "Drop", "start": 12, "target": 30, "ops": 2, "keys": "7 +2", "portal": "3to1"}]}"#,
        "[Draft] my pack\nname,start,target,ops,buttons,portal\nDrop,12,30,2,7 +2,3to1",
    ] {
        assert_eq!(read(file), (expected.clone(), String::new()), "{file}");
    }
    let no_portal = "start,target,ops,buttons,portal\n0,1,1,+1,none\n0,1,1,+1,-";
    assert_eq!(read(no_portal).0, json!([["", ["+1"], null, 1], ["", ["+1"], null, 1]]));
}

#[test]
fn what_may_be_misread_gets_a_warning() {
    let files = [
        "start,target,ops,Notes,What to press\n0,1,1,easy,+1",
        "start,target,ops,buttons,Portal in,Portal out\n0,1,1,+1,2,0",
        "start,target,ops,buttons,,\n0,1,1,+1,x2,",
        "start,target,ops,buttons,Button 2\n0,1,1,+1,x2",
        "start,target,ops,buttons\n0,1,1,\"x2,+1,000\"",
        "start,target,ops,keys,actions\n0,1,1,+1,x2",
        "start,target,ops,buttons,Special,Protal\n0,1,1,+1,Reverse,3to1",
    ];
    assert_snapshot!(files.map(|file| read(file).1).concat());
    for quiet in ["start,target,ops,\n0,1,1,", "start,target,ops,buttons,\n0,1,1,+1,a note"] {
        assert_eq!(read(quiet).1, "");
    }
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", files[1]);
    assert!(sandbox.run("calc --file pack.csv", "").stderr.contains("\"Portal in\""));
    for command in ["difficulty", "calc"] {
        let warned = run(&format!("{command} --start 0 --target 1 --ops 1 --buttons +1,000"), "");
        assert!(warned.status == 0 && warned.stderr.contains("the comma"), "{warned:?}");
    }
}

#[test]
fn check_passes_nothing_that_it_did_not_solve() {
    for (file, cause) in [
        ("start,target,ops,buttons\n0,1,1,+1\n0,1,1,", "line 3: the level has no buttons"),
        ("start,target,ops\n0,1,1", "line 2: the level has no buttons"),
        ("start,target,ops,buttons\n,,,\n", "stdin has no levels"),
        ("[ ]", "stdin has no levels"),
    ] {
        for args in ["difficulty --file -", AS_JSON, AS_CSV] {
            let checked = run(&format!("{args} --check"), file);
            assert!(checked.status == 1 && checked.stderr.contains(cause), "{checked:?}");
            run(args, file).ok();
        }
    }
}

#[test]
fn an_unsolvable_level_with_store_is_told_that_storing_costs_a_press() {
    let file = "start,target,ops,buttons\n4,444,2,Store";
    for args in ["difficulty --file -", "difficulty --start 4 --target 444 --ops 2 --buttons Store"]
    {
        assert!(output(args, file).contains("storing costs a press here"));
    }
    assert!(!output("difficulty --file -", PACK).contains("storing"));
}

#[test]
fn json_output_reads_back_unchanged_and_can_be_played() {
    let written = output(AS_JSON, format!("{PACK}''=1,0,5,1,05,\n"));
    assert_eq!(output(AS_JSON, &written), written);
    assert_eq!(output(AS_CSV, output(AS_JSON, PACK)), output(AS_CSV, PACK));
    let one = output("difficulty --start 1 --target 2 --ops 1 --buttons +1 --format json", "");
    assert_eq!(read(&one).0, json!([["", ["+1"], null, 1]]));
    let sandbox = Sandbox::new();
    sandbox.write("pack.json", written);
    assert!(sandbox.run("calc --file pack.json", "a a a\n").ok().contains("You win"));
}

#[test]
fn a_bad_object_is_named_by_its_line_and_costs_no_other() {
    let file =
        "[\n{\"start\": 0, \"target\": 1},\n7,\n{\"start\": 0, \"target\": 1,\n\"ops\": 1}\n]";
    let rated = run(AS_JSON, file);
    assert_eq!((rated.status, json(&rated.stdout).len()), (2, 1));
    assert!(
        rated.stderr.contains("line 2, column ops")
            && rated.stderr.contains("line 3: a level must be an object")
    );
}

#[test]
fn csv_output_keeps_the_other_columns_once() {
    let file = "Chapter,Level,start,target,ops,buttons,Grade,Notes,,\n-1,One,0,5,1,05,2nd,\"=1,\r\n2\",,x\n";
    let written = output(AS_CSV, file);
    assert_eq!(
        written,
        "name,start,target,ops,buttons,portal,score,band,solvable,shortest,ways,bits,grade,solution,\
         Chapter,Grade (input),Notes,\n\
         One,0,5,1,'05,,30,easy,true,1,1,0.00,easy,'05,-1,2nd,\"'=1,\n2\",x\n"
    );
    assert_eq!(output(AS_CSV, &written), written);
    for titles in ["Score,Band,Grade", "score,band,grade,grade"] {
        let cells = titles.replace("score,band,grade", "0,0,0");
        let written =
            output(AS_CSV, format!("start,target,ops,buttons,{titles}\n0,1,1,+1,{cells}"));
        assert!(written.trim_end().ends_with(cells.trim_start_matches(['0', ','])), "{written}");
    }
}

#[test]
fn rows_and_their_errors_keep_their_order_across_threads_and_tables() {
    // Every 500th level is too long for a worker, and every 700th cannot be read.
    let row = |number: usize| match number {
        _ if number.is_multiple_of(700) => "x,1,1,+1\n".to_owned(),
        _ if number.is_multiple_of(500) => format!("{number},{},200,+1\n", number + 200),
        _ => format!("{number},{},1,+1\n", number + 1),
    };
    let file = format!("start,target,ops,buttons\n{}", (1..=10_100).map(row).collect::<String>());
    let (bad, good): (Vec<usize>, Vec<_>) = (1..=10_100).partition(|number| number % 700 == 0);
    let numbers = |text: &str, place| -> Vec<usize> {
        let words = text.lines().filter_map(|line| line.trim().split([' ', ',']).nth(place));
        words.filter_map(|word| word.parse().ok()).collect()
    };
    let rated = run(AS_CSV, &file);
    assert_eq!(numbers(&rated.stdout, 1), good);
    assert_eq!(numbers(&rated.stderr, 4), bad.iter().map(|number| number + 1).collect::<Vec<_>>());
    let text = run("difficulty --plain --file -", &file).stdout;
    let (tables, summary) = text.split_once("10086 levels: ").unwrap();
    assert_eq!(numbers(tables, 0), good);
    assert!(summary.starts_with("10086 easy."));
}

#[test]
fn a_carried_over_value_comes_out_as_it_went_in() {
    let id = "123456789012345678901234567890";
    let own = format!(r#""serial":{id},"price":1.10,"far":1e999,"more":{{"a b":[{id},"\" \\"]}}"#);
    let spaced = own.replace(':', " :\n ").replace(',', " ,\t");
    for puzzle in
        [r#""start":1.000,"target":1e3,"ops":3,"buttons":"x10""#, r#""numbers":[3,3,8,8]"#]
    {
        let file = format!(r#"[{{"name":{id},{puzzle},{spaced}}}]"#);
        let rate = |format| output(&format!("difficulty --file - --format {format}"), &file);
        let (as_json, as_csv) = (rate("json"), rate("csv"));
        assert!(as_json.starts_with(&format!("[\n{{\"name\":\"{id}\",")), "{as_json}");
        assert!(as_json.ends_with(&format!(",{own}}}\n]\n")), "{as_json}");
        assert!(as_csv.contains(&format!(",{id},1.10,1e999,\"{{\"\"a b\"\":[{id},")), "{as_csv}");
    }
}

#[test]
fn a_fault_below_a_cell_of_several_lines_names_its_row_too() {
    let file = "name,start,target,ops\n\"a\r\nb\nc\",x,2,1\n\nd,y,2,1\n";
    let printed = run("difficulty --file -", file).stderr;
    assert!(printed.contains("line 2 (a b c), column start"), "{printed}");
    assert!(printed.contains("line 6 (d), row 4 in a spreadsheet, column start"), "{printed}");
}
