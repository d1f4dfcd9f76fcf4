//! `guess --mode digits`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Sandbox, assert_refused, lines_starting, output};
use crate::web::press_all;

const GAME: &str = "guess --mode digits --seed 7";

#[test]
fn a_game_with_slips_a_hint_and_a_review_that_names_the_contradicted_clue() {
    let played = output(
        &format!("{GAME} --review"),
        "123\n1123\n12345\nabcd\n0 1 2 3\n0123\nhint\n3210\n4567\ngive up\n",
    );
    assert_eq!(played.matches("in place").count(), 3, "only a clue looks like one");
    assert_snapshot!(played);
    assert_refused("guess --mode digits --max 50", "no effect");
    assert_refused("guess --mode digits --hints 5", "gives none");
}

#[test]
fn following_hints_wins_and_eight_misses_lose() {
    let played = Sandbox::new().follow_hints(GAME);
    assert!(
        played.contains("Try 0123: ") && played.contains("4 in place, 0 misplaced"),
        "{played}"
    );
    let misses: String = (2..10).map(|last| format!("01{last}{}\n", (last - 1) % 8 + 2)).collect();
    assert_eq!(lines_starting(&output(GAME, misses), "You lose").len(), 1);
}

#[test]
fn crosses_outlast_a_guess_and_a_restart_and_are_no_help() {
    let sandbox = Sandbox::new();
    let secret = output(GAME, "give up\n").split_once("The number was ").unwrap().1[..4].to_owned();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/play/guess?mode=digits&seed=7").shows("Guess 1 of 8");
    let page = press_all(client, page, &["0", "1", "✗", "8", "9", "9", "✗", "1"])
        .shows("must all be different");
    let page = press_all(client, page, &["2", "3", "OK"]).shows("Guess 2 of 8");
    server.stop();
    let server = sandbox.serve("");
    let client = &mut server.client_with_cookies_of(client);
    let page = client.get(&page.path);
    assert_eq!(
        ["8", "9"].map(|it| page.button(it).unwrap().contains("Crossed out")),
        [true, false]
    );
    client.submit(&page, &[("line", &secret)]).shows("You win, in 2 guesses");
    assert_eq!(
        (sandbox.stored("moves"), sandbox.stored("used_hint")),
        (json!([format!("0123 {secret}")]), json!([false]))
    );
}

#[test]
fn its_daily_and_the_classic_one_are_two_games_that_both_count() {
    let sandbox = Sandbox::new();
    for flags in ["", "--mode digits", "--mode digits --guesses 9"] {
        sandbox.run(&format!("guess --daily {flags}"), "give up\n").ok();
    }
    assert_eq!(sandbox.stored("ranked"), json!([true, true, false]));
    sandbox.serve("").client().get("/today").shows("2 of 5 done").shows("Bulls and Cows Played.");
}
