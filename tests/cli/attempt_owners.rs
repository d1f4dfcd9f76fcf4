//! Who an attempt belongs to: across packs, under a pupil's several names, and when it was played
//! without a name.

use std::fs;

use serde_json::json;

use crate::class::{play_lines, start_round};
use crate::support::{HOMEWORK, Sandbox, column, hand_in_code};
use crate::web::{fill, open_and_press, play, press_all};

const HAND: &str = "make24 --numbers '1 2 3 4'";

#[test]
fn the_same_puzzles_under_another_title_are_a_pack_of_their_own() {
    let sandbox = Sandbox::new();
    let puzzles = format!("{HAND}\nlame --limit 2 --first you");
    sandbox.write("practice.txt", format!("Title: Practice\n{puzzles}"));
    sandbox.write("test.txt", format!("Title: Test\nNo hints\n{puzzles}"));
    sandbox.run("play practice.txt", "1x2x3x4\n2").ok();
    assert!(sandbox.run("play test.txt", "").ok().contains("0 of 2 solved"));
    let code = hand_in_code(&sandbox.run("play test.txt", "1x2x3x4\n2").ok());
    let results = sandbox.run("results test.txt - --format json", code).ok();
    assert_eq!(column(&results, "help"), json!(["seen", "seen"]));
    sandbox.serve("").client().get("/packs").shows("Practice").shows("Test");
}

#[test]
fn a_pack_that_is_retitled_keeps_its_results_and_the_new_one_takes_its_codes() {
    let pupils = Sandbox::new();
    let [ann, bo] = ["Ann", "Bo"].map(|name| pupils.hand_in(name, "1x2x3x4\n"));
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let teacher = &mut server.client();
    let first = teacher.post("/packs", &[("text", HOMEWORK)]).path;
    teacher.post(&format!("{first}/results"), &[("codes", &ann)]).shows("Ann");
    let retitled = teacher.get(&format!("{first}/pack.txt")).body.replace("Week 3", "Class B");
    let second = teacher.post("/packs", &[("text", &retitled)]).path;
    assert!(teacher.get("/packs/59e31676/results.csv").body.contains("Ann,1,"));

    let page = teacher.post(&format!("{second}/results"), &[("codes", &bo)]).shows("Class B");
    assert!(!page.shows("1 player").text().contains("Ann"));
    let page = teacher.get(&format!("{first}/results")).shows("Week 3").shows("Ann");
    assert!(!page.text().contains("Bo"));
}

#[test]
fn an_answer_read_under_another_name_or_in_an_earlier_round_is_help() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let mut teacher = server.teacher();
    let [mut sly, mut early, mut honest] = ["Spy", "Early", "Ann"].map(|name| server.pupil(name));
    let page = teacher.get("/class");
    let page = teacher.submit(&page, &[("pack", HAND)]);
    play_lines(&mut early, &["hint"]);
    play_lines(&mut sly, &["hint"]);
    sly.post("/round/name", &[("name", "Sly")]);
    play_lines(&mut sly, &["1x2x3x4"]);
    play_lines(&mut honest, &["1x2x3x4"]);
    honest.post("/round/name", &[("name", "Bo")]);
    play_lines(&mut honest, &["1x2x3x4"]);
    teacher.get("/class").shows("Sly ✓* ").shows("Ann ✓ ").shows("Bo ✓ ");

    teacher.submit(&page, &[("pack", HAND)]);
    server.stop();
    let server = sandbox.serve("--share");
    play_lines(&mut server.client_with_cookies_of(&early), &["1x2x3x4"]);
    server.teacher().get("/class").shows("Round 2").shows("Early ✓* ");
}

#[test]
fn boards_follow_a_corrected_or_removed_name_and_a_reset_leaves_no_trace_of_a_pupil() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let mut teacher = server.teacher();
    let page = start_round(&mut teacher, "guess Classic", "7");
    for name in ["Anm", "Rude", "Quentin"] {
        play_lines(&mut server.pupil(name), &["15"]);
    }
    teacher.post("/class", &[("pupil", "Anm"), ("corrected", "Ann")]).shows("Ann ✓");
    teacher.submit(&page, &[("remove", "Rude")]);
    let shown = || ["scores", "scores --seed 7"].map(|args| sandbox.run(args, "").ok());
    for board in shown() {
        assert!(board.contains("Ann (") && !board.contains("Anm") && !board.contains("Rude"));
    }
    teacher.submit(&page, &[("restore", "Rude")]);
    assert!(shown().iter().all(|board| board.contains("Rude")));
    let code = server.links[0][6..].to_owned();
    let refused = sandbox.run("scores --reset --yes", "");
    assert!(refused.status == 1 && refused.stderr.contains(&code), "{refused:?}");
    server.stop();

    let reset = format!("scores --reset --yes --player 'Quentin (class {code})'");
    assert_eq!(sandbox.run(&reset, "").ok(), "Deleted 1 game and 1 pupil.\n");
    let file = String::from_utf8_lossy(&fs::read(sandbox.score_file()).unwrap()).to_lowercase();
    assert!(file.contains("rude") && !file.contains("quentin") && !file.contains("anm"));
    let table = sandbox.serve("").client().get("/class/results.csv").body;
    assert!(table.contains("Ann,won") && !table.contains("Quentin"), "{table}");
}

#[test]
fn a_named_player_can_take_over_the_games_that_were_played_without_a_name() {
    let sandbox = Sandbox::new();
    for game in ["guess --daily", "make24 --daily"] {
        sandbox.run(&format!("{game} --player player"), "give up").ok();
    }
    sandbox.run("guess --daily --player Bo", "give up").ok();
    let server = sandbox.serve("");
    let client = &mut server.client();
    play(client, "player", &[("Your name", "Bo")]);
    assert!(client.get("/").button("Are these yours?").is_none(), "Bo has games of his own");
    client.get("/player").shows("Take over 2 games");

    play(client, "player", &[("Your name", "Ann")]).shows("Take over 2 games").lacks("of 5 done");
    open_and_press(client, "/", &["Are these yours?", "no"]).lacks("of 5 done");
    let asked = open_and_press(client, "/", &["Are these yours?"]).shows("Give Ann the 2 games");
    sandbox.run("guess --daily --player Ann", "give up").ok();
    let home = client.press(&asked, "yes");
    assert!(home.shows("2 of 5 done").button("Are these yours?").is_none());
    assert!(client.get("/today").body.contains(": played."));
    assert_eq!(sandbox.stored("player"), json!(["Ann", "Ann", "Bo", "Ann"]));
    assert_eq!(sandbox.stored("ranked"), json!([true, true, true, false]));
}

#[test]
fn a_guest_who_opens_homework_is_told_that_it_is_saved() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let pack = client.post("/packs", &[("text", HOMEWORK)]).path.replace("/packs/", "");
    play(client, "player", &[("Your name", "Ann"), ("Play as a guest", "yes")]);
    let form = client.get(&format!("/play/pack?id={pack}&puzzle=1")).shows("stop being a guest");
    let map = fill(client, &form, &[("Your name", "Ann")]);
    let game = press_all(client, map, &["1"]);
    client.submit(&game, &[("line", "1x2x3x4")]).shows("You win");
    server.stop();
    sandbox
        .serve("")
        .client_with_cookies_of(client)
        .get(&format!("/map/pack?id={pack}"))
        .shows("1 of 4 solved");
}

#[test]
fn a_hint_in_a_race_follows_the_player_to_another_pack() {
    let sandbox = Sandbox::new();
    for name in ["a.txt", "b.txt"] {
        sandbox.write(name, format!("Title: {name}\nlame --limit 2 --first you"));
    }
    sandbox.run("play a.txt", "hint").ok();
    let code = hand_in_code(&sandbox.run("play b.txt", "2").ok());
    let results = sandbox.run("results b.txt - --format json", code).ok();
    assert_eq!(column(&results, "help"), json!(["seen"]));
}

#[test]
fn leaving_a_game_does_not_bring_back_a_name_that_was_erased() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--player Zed");
    let client = &mut server.client();
    open_and_press(client, "/play/guess?seed=7", &["50"]);
    client.get("/play/guess?seed=7");
    sandbox.run("scores --reset --yes --player Zed", "").ok();
    std::thread::sleep(std::time::Duration::from_millis(1100));
    client.get("/");
    server.stop();
    assert!(!String::from_utf8_lossy(&fs::read(sandbox.score_file()).unwrap()).contains("Zed"));
}
