//! `difficulty --file`, and the level files that it shares with `calc` and `levels`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{PACK, Sandbox, assert_refused, json, output, run};

const AS_JSON: &str = "difficulty --file - --format json";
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
        utf16(u16::to_be_bytes, clean),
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
        assert_eq!(output(AS_JSON, &file), expected, "{}", String::from_utf8_lossy(&file));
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
    let names: Vec<_> = json(&rated.stdout).iter().map(|rating| rating["name"].clone()).collect();
    assert_eq!((rated.status, names), (2, vec![json!("first"), json!("last")]));
    assert_snapshot!(rated.stderr);
}

#[test]
fn check_fails_on_an_unsolvable_level_and_names_its_line() {
    let checked = run("difficulty --file - --check", PACK);
    assert_eq!(
        (checked.status, checked.stderr.as_str()),
        (1, "numgames: stdin, line 4: the level cannot be solved within 5 presses\n")
    );
}

#[test]
fn a_level_past_the_search_limit_is_not_called_unsolvable() {
    let rated = run(AS_JSON, "start,target,ops,buttons\n2,7,1000,+2 x2 -4 +/- 8 Store\n2,4,1,+2\n");
    assert_eq!(rated.status, 1);
    assert!(
        rated.stderr.contains("line 2: the search stopped at its limit of 10 million positions")
    );
    let solvable: Vec<_> =
        json(&rated.stdout).iter().map(|rating| rating["solvable"].clone()).collect();
    assert_eq!(solvable, [json!(true)]);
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
        ("", "no header"),
        ("1,2,3", "no header"),
        ("start,goal\n1,2", "no column for ops"),
        ("start,goal,target,ops", "both mean target"),
    ] {
        let refused = run(AS_JSON, file);
        assert_eq!((refused.status, refused.stdout.as_str()), (2, ""));
        assert!(refused.stderr.contains(cause), "{}", refused.stderr);
    }
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.csv")).unwrap().set_len((128 << 20) + 1).unwrap();
    assert!(sandbox.run("difficulty --file huge.csv", "").stderr.contains("at most 128 MiB"));
}
