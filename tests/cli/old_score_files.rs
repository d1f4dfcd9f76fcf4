//! A score file of any version opens whole. The values are those that its own version showed.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::class::play_lines;
use crate::score_file::{
    VERSION_1, VERSION_2, VERSION_3, VERSION_4, VERSION_4_VARIED, VERSION_5, VERSION_6, VERSION_7,
    read_only, with_score_file,
};
use crate::scores::QUICK_GAME;
use crate::support::{HOMEWORK, Sandbox, column, hand_in_code};

const TEST: &str = "Title: Test\nNo hints\nmake24 --numbers '2 3 4 6'\nguess --seed 7
    countdown --numbers '25 50 3 6' --target 78";

fn everything(sandbox: &Sandbox) -> String {
    let commands = [
        "scores",
        "scores guess --plain",
        "scores --seed 20261225",
        "scores --player ZOË --history --format json",
        "scores --history --format csv",
    ];
    commands.map(|args| sandbox.run(args, "").ok()).join("\n")
}

#[test]
fn a_file_of_each_version_opens_whole_even_if_read_only_and_takes_more_games() {
    for (name, bytes) in [
        ("version_1", VERSION_1),
        ("version_2", VERSION_2),
        ("version_3", VERSION_3),
        ("version_4", VERSION_4),
        ("version_5", VERSION_5),
        ("version_6", VERSION_6),
        ("version_7", VERSION_7),
    ] {
        let sandbox = with_score_file(bytes);
        let shown = everything(&sandbox);
        assert_snapshot!(name, shown);
        assert_eq!(fs::read(sandbox.score_file()).unwrap()[63], 7, "the header's user version");
        let locked = with_score_file(&read_only(bytes));
        assert_eq!(everything(&locked), shown);
        assert!(locked.run("calc", "").ok().contains("ladder level 3"));

        let before = sandbox.history();
        sandbox.run(QUICK_GAME, "").ok();
        assert_eq!(sandbox.history().split_last().unwrap().1, before);
        assert!(sandbox.run("calc", "").ok().contains("ladder level 3"));
    }
}

#[test]
fn a_file_of_version_4_keeps_its_pack_its_codes_and_its_class() {
    let sandbox = with_score_file(VERSION_4);
    sandbox.write("homework.txt", HOMEWORK);
    assert!(sandbox.run("play homework.txt --player Bo", "").ok().contains("3 of 4 solved"));
    let server = sandbox.serve("");
    server.client().get("/packs").shows("Week 3");
    server.client().get("/packs/59e31676/results").shows("3 players");
    server.client().get("/class/results.csv").shows("1,Find my number: Classic,7,1,Di,won,2,,50");
}

#[test]
fn a_file_of_version_7_keeps_its_mark_book_and_its_draft() {
    let sandbox = with_score_file(VERSION_7);
    let server = sandbox.serve("");
    let book = server.client().get("/marks/1").shows("Ann Lee 60% 4/4 1/1 0/1 1/4");
    book.shows("Robert Li 25% 1/4 absent absent absent Zoë Fox not handed in");
    server.client().get("/packs").shows("Next week not saved yet");
}

#[test]
fn saved_games_go_on_where_they_stopped_and_dismissed_ones_stay_spent() {
    let sandbox = with_score_file(VERSION_4_VARIED);
    let server = sandbox.serve("--player ada");
    let client = &mut server.client();
    assert_eq!(client.get("/saved").text().matches("Dismiss").count(), 11);
    client.get("/play/guess?seed=21").shows("Guess 2 of 5 50 34-49");
    client.get("/play/guess?mode=digits&seed=3").shows("Guess 2 of 8").shows("1 2 3 4 ●○");
    client.get("/play/make24?grade=hard").shows("a 1 b 5 c 6 d 11");
    client.get("/play/lame?limit=20&first=you").shows("This is where you stopped");
    client.get("/play/pack?id=59e31676&puzzle=4").shows("puzzle 4 of 4").shows("Guess 3 of 5");
    client.get("/play/pack?id=424e50da&puzzle=2").shows("puzzle 2 of 3").shows("Guess 2 of 5");
    client.get("/play/guess?seed=22").shows("Guess 1 of 5").shows("tried this game before");
    let level = client.get("/play/calc?campaign&level=4");
    client.submit(&level, &[("line", "x3 x3 +6 +6")]).shows("You win");
    client.get("/map/calc?campaign").shows("1 solved, 2 with help");
    client.get("/play/guess?date=2026-12-21").shows("(late)").shows("Guess 2 of 5 50 86-100");
    client.get("/scores/bests").shows("Ladder level 2 3 of 3 2 1").shows("Daily 2 of 2 2 1");
}

#[test]
fn runs_keep_their_scores_and_only_the_latest_goes_on() {
    let sandbox = with_score_file(VERSION_4_VARIED);
    for (args, shown) in [
        ("make24 --run --player Bo", "0 of 10 played"),
        ("make24 --run --seed 4 --player Bo", "1 of 10 played, for 10 points."),
        ("make24 --run", "The same ten: numgames make24 --run --seed 6\n"),
        ("make24 --run --seed 1", "Your score: 85 points"),
        ("countdown --run --seed 2", "Your score: 24 points"),
        ("calc --run", "You had begun this one:"),
        ("calc --run", "2 of 10 played, for 20 points."),
    ] {
        let played = sandbox.run(args, "").ok();
        assert!(played.contains(shown), "{args}: {played}");
    }
}

#[test]
fn packs_keep_each_attempt_in_its_turn_even_if_dismissed_or_removed() {
    let sandbox = with_score_file(VERSION_4_VARIED);
    sandbox.write("homework.txt", HOMEWORK);
    sandbox.write("test.txt", TEST);
    sandbox
        .write("removed.txt", "Title: Spare\nmake24 --numbers 1,1,4,6\nlame --limit 5 --first you");
    sandbox.write("reopened.txt", "Title: Again\nmake24 --numbers 1,1,3,8\nguess --seed 9");
    for (pack, player, tries, help) in [
        ("homework.txt", "ada", json!([1, 1, 1, 1]), ""),
        // An attempt with a hint was left, and the puzzle was won in another window.
        ("homework.txt", "Cy", json!([2, 0, 0, 0]), "hint"),
        ("test.txt", "ada", json!([1, 1, 0]), ""),
        ("test.txt", "Bo", json!([1, 2, 1]), ""),
        ("removed.txt", "ada", json!([1, 1]), ""),
        ("reopened.txt", "ada", json!([1, 1]), ""),
    ] {
        let code = hand_in_code(&sandbox.run(&format!("play {pack} --player {player}"), "").ok());
        let rows = sandbox.run(&format!("results {pack} - --format json"), code).ok();
        assert_eq!((column(&rows, "tries"), &column(&rows, "help")[0]), (tries, &json!(help)));
    }
    sandbox.run("play test.txt --player Cy", "3x4\n12+12\n").ok();
    let last = sandbox.history().pop().unwrap();
    assert_eq!((&last["player"], &last["moves"]), (&json!("Cy"), &json!("2x6 3x4 12+12")));
}

#[test]
fn results_are_downloaded_from_the_addresses_that_version_4_gave() {
    let paths = [
        "/packs/59e31676/results.csv",
        "/packs/424e50da/results.csv",
        "/class/results.csv?class=F4HMRG",
        "/class/results.csv?class=7FVRFG",
    ];
    let [shown, from_copy] = [VERSION_4_VARIED, &read_only(VERSION_4_VARIED)].map(|bytes| {
        let sandbox = with_score_file(bytes);
        let server = sandbox.serve("");
        paths.map(|path| server.client().get(path).body.replace('\u{feff}', "")).join("\n")
    });
    assert_eq!(shown, from_copy);
    assert_snapshot!(shown);
}

#[test]
fn a_class_goes_on_with_its_corrected_and_removed_names() {
    let sandbox = with_score_file(VERSION_4_VARIED);
    let now = "UPDATE classes SET last_active = strftime('%FT%TZ'), port = 0 WHERE NOT was_ended";
    sandbox.open_score_file().execute(now, []).unwrap();
    let server = sandbox.serve("--share");
    assert_eq!(server.links[0], "/join/7FVRFG");
    let (mut teacher, mut ann) = (server.teacher(), server.client());
    let page = teacher.get("/class").shows("Ann ✓ … · · 1").shows("Di · · · …2* 0");
    teacher.press(&page, "Put back Rude");
    let token = "657b972ddb0fdff27985197598a14991";
    ann.cookies.insert("numgames_pupils_1505115428".to_owned(), token.to_owned());
    ann.get(&server.links[0]);
    play_lines(&mut ann, &["x2 x2"]).shows("You win, in 3 presses");
    server.stop();

    sandbox.serve("--share").teacher().get("/class").shows("Ann ✓ ✓ · · 2");
    let rows = sandbox.run("scores guess --seed 7 --format json", "").ok();
    for name in ["Ann", "Rude"] {
        assert!(rows.contains(&format!("{name} (class 7FVRFG)")), "{rows}");
    }
    assert!(!sandbox.stored("player").to_string().contains("Anm"));
}
