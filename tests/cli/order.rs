//! `difficulty --file --order`.

use std::collections::BTreeSet;
use std::fs;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use crate::support::files::xlsx;
use crate::support::{Run, Sandbox, assert_refused, column, json, output, run};

pub const SHEET: &str = include_str!("../fixtures/designers-sheet.csv");

const ORDER: &str = "difficulty --file - --order";

/// Four levels that need no lesson, from the most effort to the least.
const FALLING: [&str; 4] =
    ["D,0,404,5,+8 x10 /2", "C,3,4,3,+4 x4 /4", "B,1,7,3,+4 -2", "A,0,2,2,+1"];

fn table(rows: &[&str]) -> String {
    format!("name,start,target,ops,buttons,chapter,pin\n{}\n", rows.join("\n"))
}

fn names(ordered: &Run) -> String {
    let rows = ordered.stdout.lines().skip(1);
    rows.map(|row| row.split(',').next().unwrap()).collect::<Vec<_>>().join(" ")
}

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

/// Returns the kinds of button that a rated level has, other than arithmetic.
fn kinds(level: &Value) -> BTreeSet<String> {
    let kind = |label: &Value| match label.as_str().unwrap() {
        label if label.parse::<u32>().is_ok() && !label.starts_with('+') => {
            Some("digits".to_owned())
        }
        label if label.trim_start_matches(['+', '-', 'x', '/']).parse::<i32>().is_ok() => None,
        label => Some(label.replace(|c: char| c.is_ascii_digit(), "").replace("<Shift", "Shift>")),
    };
    let buttons = level["buttons"].as_array().unwrap().iter().filter_map(kind);
    buttons.chain(level["portal"].as_str().map(|_| "portal".to_owned())).collect()
}

#[test]
fn the_shuffled_campaign_is_taught_one_kind_at_a_time_whatever_the_shuffle() {
    let campaign = include_str!("../../src/games/calc/campaign.csv");
    let listed = output(
        "difficulty --file - --format csv --fields start,target,ops,buttons,portal",
        campaign,
    );
    let (header, rows) = listed.split_once('\n').unwrap();
    let mut rows: Vec<_> = rows.lines().collect();
    let [ordered, again] = [1, 2].map(|seed| {
        rows.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        run(ORDER, format!("{header}\n{}\n", rows.join("\n")))
    });
    assert_eq!((ordered.status, &ordered.stdout), (0, &again.stdout));
    assert_eq!(sorted_lines(&ordered.stdout), sorted_lines(&listed));
    assert!(!ordered.stderr.contains("gap"), "{}", ordered.stderr);
    let repeated = run(ORDER, &ordered.stdout);
    assert!(repeated.stdout == ordered.stdout && repeated.stderr.contains("in order already"));

    let levels = json(&output("difficulty --file - --format json --player new", &ordered.stdout));
    let (mut known, mut lessons) = (BTreeSet::new(), Vec::new());
    for (index, level) in levels.iter().enumerate() {
        let new: Vec<_> =
            kinds(level).into_iter().filter(|kind| known.insert(kind.clone())).collect();
        if !new.is_empty() {
            assert!(new.len() == 1 && level["grade"] == "easy", "{level}");
            lessons.push(index);
        }
    }
    assert!(
        lessons.len() == 16 && lessons.windows(2).all(|pair| pair[1] - pair[0] >= 3),
        "{lessons:?}"
    );
    // The chance falls as the effort rises. Only parting two alike levels may turn that round.
    let chance = |index: usize| levels[index]["chance"].as_f64().unwrap();
    let within =
        (1..levels.len()).filter(|at| !lessons.contains(at) && !lessons.contains(&(at - 1)));
    let falls: Vec<_> =
        within.map(|at| chance(at) - chance(at - 1)).filter(|&it| it > 0.0).collect();
    assert!(falls.len() <= 3 && falls.iter().all(|&it| it < 0.2), "{falls:?}");
}

#[test]
fn a_designers_sheet_keeps_every_byte_of_every_row_and_its_chapters() {
    let ordered = run(&format!("{ORDER} --columns chapter=World"), SHEET);
    assert_eq!((ordered.status, sorted_lines(&ordered.stdout)), (2, sorted_lines(SHEET)));
    let world = |line: &str| line.split(',').find(|cell| cell.len() == 1).map(str::to_owned);
    for (old, new) in SHEET.lines().zip(ordered.stdout.lines()) {
        let stays = !old.starts_with('L') || ["L20", "L29", "L30", "L37"].contains(&&old[..3]);
        assert!(world(old) == world(new) && (old == new || !stays), "{old} and {new}");
    }
    insta::assert_snapshot!(ordered.stderr);
    assert_eq!(
        run(&format!("{ORDER} --columns chapter=World"), &ordered.stdout).stdout,
        ordered.stdout
    );
}

#[test]
fn pins_headings_and_chapters_bound_where_a_row_goes() {
    let [d, c, b, a] = FALLING;
    let order = |rows: &[&str]| names(&run(ORDER, table(rows)));
    assert_eq!(order(&FALLING), "A B C D");
    assert_eq!(order(&[d, &format!("{c},,FIRST"), &format!("{b},,last"), a]), "C A D B");
    assert_eq!(order(&[d, c, "WORLD 2", b, "E,x,1,1,+1", a]), "C D WORLD 2 A E B");
    let in_chapters = |titles: [&str; 4]| {
        let rows: Vec<_> =
            FALLING.iter().zip(titles).map(|(row, it)| format!("{row},{it}")).collect();
        order(&Vec::from_iter(rows.iter().map(String::as_str)))
    };
    assert_eq!(in_chapters(["2", "1", "2", "1"]), "B D A C");
    // Of merged cells, only the first has the title.
    assert_eq!(in_chapters(["1", "", "", "2"]), "D B C A");
    let merged =
        run(ORDER, table(&["R,12,21,1,Reverse,One,last", "S,12,3,1,SUM", "T,12,42,2,Reverse x2"]));
    assert_eq!(names(&merged), "R T S");
    assert!(merged.stderr.contains("line 2 (R): it stays first, since it names the chapter"));
    assert_eq!(order(&[d, "WORLD 2,the caves", b, a]), "D WORLD 2 A B");
    let unread = run(ORDER, "start,target,ops,World\n1,2,3,1\n").stderr;
    assert!(unread.contains("the column \"World\" is not read as chapters"));
    assert_eq!(
        names(&run(ORDER, table(&[a, &format!("{d},,first")]).replace("pin", "Pins"))),
        "D A"
    );
    let doubled = run(ORDER, "start,target,ops,pin,Pin\n1,2,3,first,\n").stderr;
    assert!(doubled.contains("both mean pin"), "{doubled}");
    let unknown = run(ORDER, table(&[&format!("{d},,top"), a]));
    assert!(
        unknown.status == 0
            && unknown.stderr.contains("line 2 (D), column pin: \"top\" is neither")
    );
}

#[test]
fn lessons_and_copies_are_kept_apart_and_what_cannot_be_is_named() {
    let lessons =
        table(&[FALLING[0], FALLING[2], FALLING[3], "Flip,12,21,1,Reverse", "Rub,4321,4,3,<<"]);
    let ordered = run(ORDER, lessons);
    assert_eq!(names(&ordered), "A Flip D Rub B");
    assert!(ordered.stderr.contains("no level practises Reverse after line 3 (Flip), before <<"));
    let copies = ["One,0,8,3,+2 +3", "Two,0,8,4,+3 +2", FALLING[0]];
    assert_eq!(names(&run(ORDER, table(&copies))).split(' ').nth(1), Some("D"));
    assert!(run(ORDER, table(&copies[..2])).stderr.contains("is a copy of line 2"));
    let with_lesson = [copies[0], copies[1], "R,12,21,1,Reverse", "S,12,42,2,Reverse x2"];
    assert!(!run(ORDER, table(&with_lesson)).stderr.contains("is a copy"));
    let both = run(ORDER, table(&["Both,12,3,2,Reverse SUM"])).stderr;
    assert!(
        both.contains("line 2 (Both) brings in Reverse and SUM untaught: they are new together")
    );
}

#[test]
fn every_shape_of_file_is_ordered_and_stays_as_it_was_written() {
    let objects = [
        r#"{"start":0,"target":404,"ops":5,"buttons":"+8 x10 /2"}"#,
        r#"{ "ops": 2, "start": 0,
        "target": 2, "buttons": ["+1"], "id": 123456789012345678901234567890 }"#,
    ];
    let shapes: [fn(&str, &str) -> String; 3] = [
        |a, b| format!("[{a}, {b}]"),
        |a, b| format!("{{\"v\": 2, \"levels\": [\r\n{a},\r\n{b}]}}\n"),
        |a, b| format!("{a}\n{b}"),
    ];
    for shape in shapes {
        assert_eq!(run(ORDER, shape(objects[0], objects[1])).stdout, shape(objects[1], objects[0]));
    }
    let [hard, easy] = [format!("\"x\": {}", objects[0]), format!("\"y\" : {}", objects[1])];
    assert_eq!(run(ORDER, format!("{{{hard},{easy}}}")).stdout, format!("{{{easy},{hard}}}"));

    let sandbox = Sandbox::new();
    let [hard, easy] = [&b"0; 404;5;+8 \xd710 /2; \"two\r\nlines\""[..], b"0;2;2;+1;caf\xe9"];
    let file =
        |a: &[u8], b| [&b"start;target;ops;buttons;notes\r\n"[..], a, b"\r\n;;\r\n", b].concat();
    sandbox.write("old.csv", file(hard, easy));
    let done = sandbox.run("difficulty --file old.csv --order --in-place", "");
    assert_eq!((done.status, done.stdout.as_str()), (0, ""));
    assert_eq!(fs::read(sandbox.path("old.csv")).unwrap(), file(easy, hard));

    sandbox.write(
        "book.xlsx",
        xlsx(&[("Levels", "start|target|ops|buttons\n3|4||+4 x4 /4\n0|2|2|+1")]),
    );
    let both = sandbox.run("difficulty --file book.xlsx --fix --order", "");
    assert_eq!(
        (both.status, both.stdout.as_str()),
        (0, "start,target,ops,buttons\n0,2,2,'+1\n3,4,3,'+4 x4 /4\n")
    );
    assert_eq!(sandbox.run("difficulty --file book.xlsx --order --in-place", "").status, 2);
    assert_refused("difficulty --order", "--file");
    assert_refused("difficulty --file - --order --format json", "--format");
}

#[test]
fn hands_rounds_and_levels_without_buttons_are_ordered_by_their_own_estimates() {
    let hands = run(ORDER, "3 3 8 8\n1 1 1 1\n2 3 5 9\n1 2 3 4\n");
    assert_eq!((hands.status, hands.stdout.as_str()), (1, "1 2 3 4\n1 1 1 1\n2 3 5 9\n3 3 8 8\n"));
    let [hard, small, easy] = ["100 75 50 25 6 3,952", "4 5,20", "100 25 7 4 3 2,104"];
    let rounds = run(ORDER, format!("numbers,target\n{hard}\n{small}\n{easy}\n"));
    assert_eq!(
        (rounds.status, rounds.stdout),
        (0, format!("numbers,target\n{easy}\n{small}\n{hard}\n"))
    );
    assert!(
        rounds.stderr.contains("line 3: a round unlike the show's has no estimate, so it stays")
    );
    let scores = run(ORDER, "start,target,ops\n1,1000,2\n1,5,2\n").stdout;
    assert_eq!(
        column(&output("difficulty --file - --format json", scores), "target"),
        json!([5, 1000])
    );
}

#[test]
fn a_fault_is_named_once_when_a_file_is_repaired_and_ordered() {
    let both = run(&format!("{ORDER} --fix"), table(&["A,0,x,3,+2", "B,0,7,2,+2"]));
    assert_eq!((both.status, both.stderr.matches(", line ").count()), (2, 2), "{}", both.stderr);
}
