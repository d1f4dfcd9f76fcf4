//! Pack files, and `numgames play`.

use std::io::Write;
use std::process::Stdio;

use insta::assert_snapshot;

use crate::support::http::between;
use crate::support::{
    HOMEWORK, HOMEWORK_SOLUTION, Sandbox, UNDECIDABLE_LEVEL, assert_refused, hand_in_code, json,
    lines_starting, output, wait_until,
};

/// Returns the link to a pack, which holds the whole pack and so shows how it was read.
fn link_of(text: impl AsRef<[u8]>) -> String {
    with_pack(text).run("play pack.txt --link page.html", "").ok()
}

fn with_pack(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pack.txt", text);
    sandbox
}

#[test]
fn a_pack_is_the_same_however_it_was_typed_or_saved() {
    let clean = link_of(HOMEWORK);
    assert_snapshot!(clean);
    let typed = "\u{feff}TITLE : Week 3\r\n\r\n# For Friday\r\nNumgames Make24 –Numbers “4 3 2 1”  \r\n\
                 chapter: Further\rcalc --start=1 --target 8\u{a0}--ops 3 --buttons ‘×2 +1’ #Doubling\r\n\
                 \tlame —limit 4 --first YOU\nguess";
    assert_eq!(link_of(typed), clean);
    let utf16 =
        format!("\u{feff}{HOMEWORK}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(link_of(utf16), clean);
    let seed = |link: String| link.rsplit_once("--seed").unwrap().1.to_owned();
    assert_ne!(seed(link_of(HOMEWORK.replace("Week 3", "Week 4"))), seed(clean));
}

#[test]
fn a_title_that_looks_like_the_start_of_a_code_is_played_linked_stored_and_marked() {
    let sandbox = with_pack("Title: Spring Q1 - homework\nmake24\t--numbers 1,2,3,4 # a; b");
    let played = sandbox.run("play pack.txt", "1x2x3x4\n").ok();
    let mail = format!("Subject: Spring Q1 - homework\n\n{played}");
    let results = sandbox.run("results pack.txt -", &mail).ok();
    assert!(results.starts_with("Spring Q1 - homework: 1 player"), "{results}");
    let cut = sandbox.run("results pack.txt -", &mail[..mail.len() - 9]);
    assert_eq!((cut.status, cut.stderr.matches("is damaged").count()), (1, 1), "{cut:?}");

    let link = sandbox.run("play pack.txt --link page.html", "").ok();
    let address = link.trim_end().strip_prefix("page.html#").unwrap();
    let server = sandbox.serve("");
    let list = server.client().get("/packs").shows("Spring Q1 - homework");
    let id = between(&list.body, "/map/pack?id=", "\"").unwrap();
    server.client().get(&format!("/packs/{id}")).shows("a; b");
    server.client().get(address).shows("Spring Q1 - homework");
    server.client().get(&address[..address.len() - 9]).shows("cut short");
}

#[test]
fn every_bad_line_is_named_with_its_cause_and_nothing_is_played() {
    let lines = [
        ("chess", "is not a game"),
        ("rm -rf x; numgames guess", "is not a game"),
        ("lame --limt 3", "--limt"),
        ("lame", "add --limit"),
        ("guess --player Bo", "--player"),
        ("guess --help", "--help"),
        ("guess \"7", "never closed"),
        ("guess --daily", "changes every day"),
        ("calc --file pack.txt", "cannot name a file"),
        ("calc", "whole series"),
        ("lame --trials", "whole series"),
        ("make24 --numbers 1 1 1 1", "cannot be solved"),
        ("calc --start 1 --target 1 --ops 1 --buttons +1", "before the player's first move"),
    ];
    let run = with_pack(lines.map(|it| it.0).join("\n")).run("play pack.txt", HOMEWORK_SOLUTION);
    assert_eq!((run.status, &*run.stdout, run.stderr.lines().count()), (2, "", lines.len()));
    for ((printed, (_, cause)), number) in run.stderr.lines().zip(lines).zip(1..) {
        assert!(
            printed.contains(&format!("pack.txt, line {number}: ")) && printed.contains(cause),
            "{printed}"
        );
    }
}

#[test]
fn a_pack_has_its_limits() {
    for (text, cause) in [
        ("Title: Nothing\n".to_owned(), "has no puzzle"),
        ("guess\n".repeat(201), "at most 200 puzzles"),
        ("# long\n".repeat(200_000), "at most 1024 KiB"),
        ("junk\n".repeat(30), "were not read"),
        (format!("calc {UNDECIDABLE_LEVEL}"), "positions"),
        ("a,b\n1,2".to_owned(), "no header"),
        ("<!DOCTYPE html>".to_owned(), "is a web page"),
        (Sandbox::new().hand_in("Ann", ""), "holds a hand-in code"),
    ] {
        let run = with_pack(text).run("play pack.txt", "");
        assert!(run.status == 2 && run.stderr.contains(cause), "{cause}: {run:?}");
    }
    assert_refused("play -", "stdin");
    assert_refused("play missing.txt", "cannot read missing.txt");
}

#[test]
fn pipes_go_on_after_a_win_or_a_loss_and_a_later_run_resumes() {
    let sandbox = with_pack(HOMEWORK);
    let play = |input| sandbox.run("play pack.txt", input).ok();
    let first = play("1+2\n3+3\n6+4\nx2 x2 x2\n1\n");
    assert_eq!(
        lines_starting(&first, "You lose").len() + lines_starting(&first, "You win").len(),
        2
    );
    assert!(first.contains("That is 1 of 4 solved") && hand_in_code(&first).starts_with("NGQ1-"));

    let second = play("2\ngive up\n1x2x3x4\n");
    let titles: Vec<_> = second.lines().filter(|line| line.contains(", puzzle ")).collect();
    assert_eq!(
        titles,
        ["LameGame, puzzle 3 of 4", "Find my number, puzzle 4 of 4", "Make 24, puzzle 1 of 4"]
    );
    assert!(second.contains("You take 1.\nComputer takes 2") && second.contains("3 of 4 solved"));
    assert!(play("map\npuzzle 9\npuzzle 2\nskip\n").contains("from 1 to 4"));
    let fresh = sandbox.run("play pack.txt --no-save", HOMEWORK_SOLUTION).ok();
    assert_eq!(lines_starting(&fresh, "You win").len(), 4);
    assert!(fresh.contains("4 of 4 solved"));
}

#[test]
fn a_program_that_pauses_has_all_its_moves_saved_before_it_is_killed() {
    let sandbox = with_pack("calc --start 1 --target 8 --ops 3 --buttons 'x2 +1'");
    let mut play = sandbox.command("play pack.txt");
    let mut child = play.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let lines = "+1\nundo\n".repeat(2000) + "x2 x2\n";
    child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
    let sql = "SELECT 1 FROM attempts WHERE events LIKE '% x2 x2'";
    wait_until("the saved moves", || {
        sandbox.score_file().exists()
            && sandbox.open_score_file().query_row(sql, [], |_| Ok(())).is_ok()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(sandbox.run("play pack.txt", "x2\n").ok().contains("1 of 1 solved"));
}

#[test]
fn without_hints_nothing_gives_the_answer_away_before_a_win() {
    let sandbox = with_pack("No hints\nguess --seed 7 --guesses 1\nlame --limit 4 --first you");
    let played = sandbox.run("play pack.txt --review", "help\nhint\n1\n2\nundo\ngive up\n").ok();
    assert!(
        played.contains("There are no hints") && lines_starting(&played, "You lose").len() == 2
    );
    for spoiler in ["The number was", "Try ", "Review", "hint gives", "undo", "Took back"] {
        assert!(!played.contains(spoiler), "{spoiler}: {played}");
    }
    let undone =
        with_pack("No hints\nlame --limit 7 --first you").run("play pack.txt", "2\nundo\n");
    assert!(undone.ok().contains("cannot be taken back"));
}

#[test]
fn a_level_file_is_a_pack_and_so_is_the_lesson() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.csv", "name;start;target;ops;buttons\nOne #1;1;8;3;x2\n=Two;1;2;1;+1\n");
    let code = hand_in_code(&sandbox.run("play levels.csv", "x2 x2 x2\n").ok());
    let rows = json(&sandbox.run("results levels.csv - --format json", code).ok());
    assert_eq!(
        [&rows[0]["name"], &rows[0]["result"], &rows[1]["name"]],
        ["One #1", "solved", "=Two"]
    );
    sandbox.write("levels.csv", "start,target,ops,buttons\n1,8,3,x2\n1,7,3,x2\n1,x,3,x2\n");
    let run = sandbox.run("play levels.csv", "");
    assert!(run.status == 2 && run.stderr.contains("line 3") && run.stderr.contains("line 4"));

    let lesson = sandbox.follow_hints("play remainders");
    assert!(lesson.contains("5 of 5 solved"), "{lesson}");
}

#[test]
fn young_pupils_get_small_hands_in_whole_numbers() {
    for seed in 0..12 {
        let played = output(&format!("make24 --max 8 --no-fractions --seed {seed}"), "give up\n");
        let numbers = lines_starting(&played, "Numbers: ")[0].split(|c: char| !c.is_ascii_digit());
        assert!(numbers.flat_map(str::parse::<u8>).all(|number| number <= 8), "{played}");
    }
    for (flags, has_fraction) in [("", true), ("--no-fractions", false)] {
        let sheet = format!("worksheet make24 --grade expert --count 9 --max 9 --seed 1 {flags}");
        assert_eq!(output(&sheet, "").contains("fraction on the way"), has_fraction);
    }
    let dealt = output("make24 --max 5 --no-fractions", "");
    let again =
        lines_starting(&dealt, "Replay it: numgames ")[0].split_once("numgames ").unwrap().1;
    assert_eq!(
        lines_starting(&output(again, ""), "Numbers")[0],
        lines_starting(&dealt, "Numbers")[0]
    );
    assert_refused("make24 --max 4 --grade expert", "no such expert hand");
    assert_refused("make24 --max 2", "from 3 to 13");
    assert_refused("make24 --daily --no-fractions", "cannot be used with");
    assert_refused("worksheet make24 --max 3 --count 50", "there are only");
    assert_refused("worksheet calc --max 9", "only for make24");
}

#[test]
#[cfg(unix)]
fn the_full_screen_has_a_map_and_leaves_the_code_behind() {
    use crate::support::pty::{ENTER, ESC, Pty};

    for size in [(40, 12), (120, 30)] {
        let sandbox = with_pack(HOMEWORK);
        let mut pty = Pty::open(&sandbox, size, "play pack.txt");
        pty.see("0 of 4 solved").send(ENTER).see("puzzle 1 of 4").send("1x2x3x4\r").see("You win");
        pty.click("next puzzle")
            .see("Target 8")
            .send("a")
            .see("into 2.")
            .send(ESC)
            .see("1 of 4 solved");
        let left = pty.send("i").see("NGQ1-").send("q").expect_success();
        let rows = json(&sandbox.run("results pack.txt - --format json", left).ok());
        assert_eq!([&rows[0]["result"], &rows[1]["result"]], ["solved", "tried"]);
        let mut pty = Pty::open(&sandbox, size, "play pack.txt");
        pty.see("1 of 4 solved").send(ENTER).see("2 presses left").send("q").expect_success();
    }
}

#[test]
fn opening_a_puzzle_again_stores_no_attempt_twice() {
    let sandbox = with_pack("guess --seed 7\nlame --limit 9");
    for lines in ["50\ngive up\n", "15\npuzzle 1\n", "puzzle 1\n"] {
        sandbox.run("play pack.txt", format!("puzzle 1\n{lines}")).ok();
    }
    assert_eq!(sandbox.stored("moves"), serde_json::json!(["50", "15"]));
}

#[test]
fn a_puzzle_is_introduced_in_the_same_lines_each_time() {
    let played = with_pack("lame --limit 9").run("play pack.txt", "puzzle 1\n1\npuzzle 1\n").ok();
    assert_eq!(lines_starting(&played, "\"After you.").len(), 3, "{played}");
}
