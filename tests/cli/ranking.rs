//! What counts as help, which attempts are ranked, and that a player is told why not.

use serde_json::json;

use crate::scores::TINY_LEVEL;
use crate::support::{Sandbox, json};
use crate::web::{open_and_press, press_all};

const TINY_LEVEL_URL: &str = "/play/calc?start=0&target=2&ops=2&buttons=%2B1+%2B2";

#[test]
fn an_undo_is_help_only_where_something_is_hidden() {
    for (game, input, is_ranked) in [
        (TINY_LEVEL, "+1\nundo\n+1\nrestart\n+2", true),
        ("make24 --numbers 1,2,3,4", "1+2\nundo\n1x2x3x4", true),
        ("lame --limit 4 --first you", "1\nundo\n1\n2\n1", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(game, input).ok();
        let stored = sandbox.history().remove(0);
        assert_eq!((&stored["used_undo"], &stored["ranked"]), (&json!(true), &json!(is_ranked)));
    }
}

#[test]
fn one_try_is_one_stored_game() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let dead_end = open_and_press(client, TINY_LEVEL_URL, &["+1", "+2"]).shows("A dead end");
    let dead_end = client.submit(&dead_end, &[("line", "+1")]).shows("A dead end");
    assert_eq!(sandbox.stored("outcome"), json!([]));
    let won = press_all(client, dead_end, &["restart", "+2"]).shows("after 1 dead end");
    press_all(client, won, &["undo", "+2"]).shows("Not stored");
    assert_eq!(
        (sandbox.stored("outcome"), sandbox.stored("ranked")),
        (json!(["won"]), json!([true]))
    );
}

#[test]
fn a_try_that_was_lost_in_one_window_is_not_won_in_another() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let [first, second] = &mut [server.client(), server.client()];
    let page = open_and_press(first, "/play/guess?seed=7", &["50"]);
    let same_try = second.get(&page.path).shows("Guess 2");
    press_all(first, page, &["give up", "yes"]).shows("The number was 15");
    second.press(&same_try, "15").shows("out of date").shows("you gave up");
    assert_eq!(sandbox.stored("outcome"), json!(["lost"]));
}

#[test]
fn hinted_moves_are_never_best_and_moves_taken_back_count() {
    let sandbox = Sandbox::new();
    sandbox.follow_hints("guess --mode high-low --guesses 7 --seed 7 --player Copy");
    sandbox.run("guess --mode high-low --guesses 7 --seed 7 --player Own", "1\n15").ok();
    sandbox
        .run("lame --limit 4 --first you --opponent casual --seed 7", "hint\n1\nundo\n1\ngive up")
        .ok();
    sandbox.run("lame --limit 10 --first you --seed 7", "2\nundo\n1\ngive up").ok();
    let rows = json(&sandbox.run("scores --seed 7 --format json", "").ok());
    let rows: Vec<_> =
        rows.iter().map(|row| json!([row["player"], row["help"], row["best_moves"]])).collect();
    assert_eq!(
        json!(rows),
        json!([["Own", "", 0], ["Copy", "hint", 0], ["ada", "undo", 50], ["ada", "hint, undo", 0]])
    );
}

#[test]
fn whoever_does_not_count_is_told_why() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{TINY_LEVEL} --player Bo"), "+2").ok();
    let server = sandbox.serve("");
    let client = &mut server.client();
    open_and_press(client, "/scores/games", &["Everyone", "Open"])
        .shows("from now on you play this puzzle just for fun");
    let start = client.get(TINY_LEVEL_URL).shows("You have seen this answer before");
    client.press(&start, "+2").shows("You have seen this answer before");
    assert!(sandbox.run(TINY_LEVEL, "+2").ok().contains("Not ranked: you had seen its answer"));

    open_and_press(client, "/play/calc?level=3", &["+9", "x3"]).shows("skipped levels below it");
    let explored = "/difficulty?start=0&target=3&ops=1&buttons=%2B3";
    assert!(
        !open_and_press(client, explored, &["play", "+3"])
            .shows("You win")
            .text()
            .contains("off the score boards")
    );
}

#[test]
fn a_hint_in_a_game_that_was_left_is_help_in_a_pack_with_the_same_secret() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.txt", "guess --seed 7");
    sandbox.run("guess --seed 7", "hint").ok();
    let played = sandbox.run("play pack.txt", "15").ok();
    let rows = json(&sandbox.run("results pack.txt - --format json", played).ok());
    assert_eq!((&rows[0]["result"], &rows[0]["help"]), (&json!("solved"), &json!("seen")));
}

#[test]
fn a_hint_stays_on_the_map_after_starting_afresh() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    open_and_press(
        client,
        "/play/calc?campaign",
        &["1", "hint", "map", "1", "afresh", "yes", "+6", "x5", "map"],
    )
    .shows("1 with help, 138 open");
    open_and_press(client, "/play/calc?campaign&level=2", &["x2", "undo", "+5", "x2", "map"])
        .shows("1 solved, 1 with help");
}

#[test]
fn only_a_win_with_a_move_earns_a_place_and_giving_up_has_one_name() {
    let sandbox = Sandbox::new();
    sandbox.run("calc --start 5 --target 5 --ops 1 --buttons +1", "").ok();
    sandbox.run("guess", "give up").ok();
    assert_eq!(sandbox.stored("ranked"), json!([false, true]));
    assert_eq!(sandbox.stored("outcome"), json!(["won", "lost"]));
    let boards = sandbox.run("scores", "").ok();
    assert!(!boards.contains("0 presses") && !boards.contains('#'), "{boards}");
    sandbox.serve("").client().get("/scores/games").shows("Find my number: Classic gave up");
}

#[test]
fn a_finished_deal_is_not_stored_again_when_its_page_is_reloaded_after_a_restart() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let pages = ["/play/guess", "/play/make24"]
        .map(|url| open_and_press(&mut server.client(), url, &["give up", "yes"]));
    server.stop();
    let server = sandbox.serve("");
    for page in pages {
        server.client().get(&page.path).shows("you gave up");
    }
    server.stop();
    assert_eq!(sandbox.stored("game"), json!(["guess", "make24"]));
}
