//! The figures of cards and score boards, with several games, boards and players, since one of each
//! would hide a mix-up.

use crate::runs::solutions;
use crate::support::http::{Client, Page, between};
use crate::support::{Sandbox, output};
use crate::web::{open_and_press, play, press_all};

/// Plays a race that the first move decides: taking the limit wins, and taking less loses.
fn race(client: &mut Client, limit: u32, taken: u32) -> Page {
    let page = client.get(&format!("/play/lame?limit={limit}&first=you"));
    client.submit(&page, &[("line", &taken.to_string())])
}

fn daily_secret(flags: &str) -> String {
    let played = output(&format!("guess --daily {flags}"), "give up");
    between(&played, "The number was ", ".").unwrap().to_owned()
}

/// Joins the words with single spaces, so that the widths of columns do not matter.
fn scores(sandbox: &Sandbox, flags: &str) -> String {
    let printed = sandbox.run(&format!("scores --plain {flags}"), "").ok();
    printed.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part} in {text}");
}

#[test]
fn a_card_shows_the_streak_of_its_own_board_and_player() {
    let sandbox = Sandbox::new();
    for game in ["lame --limit 1 --first you", "lame --limit 2 --first you --player Bo"] {
        sandbox.run(game, "1").ok();
    }
    sandbox.run("make24 --numbers '1 2 3 4'", "1x2x3x4").ok();
    let server = sandbox.serve("");
    let client = &mut server.client();
    race(client, 2, 2).lacks("in a row");
    for wins in 2..=4 {
        race(client, 2, 2).shows(&format!("{wins} wins in a row"));
    }
    race(client, 1, 1).shows("2 wins in a row");
    race(client, 2, 1).lacks("in a row");
    race(client, 1, 1).shows("3 wins in a row");
    play(client, "player", &[("Your name", "Bo")]);
    race(client, 2, 2).lacks("in a row");

    let all = scores(&sandbox, "lame");
    assert_has(&all, "1 ada 1 turn 4 of 5 0 4 2 Bo 1 turn 1 of 2 1 1");
    assert_has(&all, "1 ada 1 turn 3 of 3 3 3");
    client.get("/scores").shows("Scores · Bo").shows("played 2 won 1");
    client.get("/scores/bests").shows("1 turn 1 of 2 1 2");
}

#[test]
fn a_chart_and_a_place_belong_to_the_board_and_the_player_beside_them() {
    let sandbox = Sandbox::new();
    let (number, digits) = (daily_secret(""), daily_secret("--mode digits"));
    let miss = if number == "1" { 2 } else { 1 };
    sandbox.run("guess --daily --mode digits", digits).ok();
    sandbox.run("guess --daily", &number).ok();
    sandbox.run("guess --daily --player Bo", format!("{miss}\n{number}")).ok();
    sandbox.run("guess --seed 7", "15").ok();
    sandbox.run("make24 --numbers '1 2 3 4' --player Bo", "1x2x3x4").ok();

    let all = scores(&sandbox, "");
    assert_has(&all, "2 Bo 2 guesses 1 of 1 1 1 Guesses needed: 1 win in 1, 1 win in 2. board");
    assert_has(&all, "Not ranked: 1 game");
    let own = scores(&sandbox, "--player bo");
    assert_has(&own, "2 Bo 2 guesses 1 of 1 1 1 Guesses needed: 1 win in 2. Make 24");
    assert!(!own.contains("ada") && !own.contains("Bulls") && !own.contains("Not ranked"), "{own}");
    assert_has(&scores(&sandbox, "--player Cy"), "No games yet");
}

#[test]
fn your_bests_count_single_puzzles_without_a_win_in_place_of_listing_them() {
    let sandbox = Sandbox::new();
    sandbox.run("make24 --practice", "give up\ngive up\n").ok();
    for (numbers, moves) in [("1,2,3,4", "1x2x3x4"), ("3,3,8,8", "give up"), ("1,5,5,5", "give up")]
    {
        sandbox.run(&format!("make24 --numbers {numbers}"), moves).ok();
    }
    let bests = sandbox.serve("").client().get("/scores/bests");
    let bests = bests.shows("Practice 0 of 2").shows("1 of 1").lacks("0 of 1");
    bests.shows("Single puzzles with no ranked win are under Past games (2 games).");
}

#[test]
fn the_board_of_runs_shows_each_players_best() {
    let sandbox = Sandbox::new();
    let with_slips = |seed, slips| "give up\n".repeat(slips) + &solutions(seed)[slips..].concat();
    sandbox.run("make24 --run --seed 1", with_slips(1, 2)).ok();
    sandbox.run("make24 --run --seed 2", with_slips(2, 3)).ok();
    sandbox.run("make24 --run --seed 1 --player Bo", with_slips(1, 1)).ok();
    sandbox.run("countdown --run --seed 1", "give up\n".repeat(10)).ok();

    let boards = scores(&sandbox, "make24");
    assert_has(&boards, "1 Bo 90 points in 0:");
    assert_has(&boards, "2 ada 80 points in 0:");
    assert_has(&scores(&sandbox, "countdown"), "1 ada 0 points in 0:");
}

#[test]
fn taking_back_a_won_daily_keeps_its_card_and_shares_nothing_else() {
    for flags in ["", "--no-save"] {
        let sandbox = Sandbox::new();
        let server = sandbox.serve(flags);
        let client = &mut server.client();
        let page = client.get("/play/guess?daily");
        let mut card = client.submit(&page, &[("line", &daily_secret(""))]);
        for way_back in ["undo", "restart"] {
            let practice = press_all(client, card, &[way_back, "give up", "yes"]);
            practice.shows("Not stored").lacks("I gave up");
            card = open_and_press(client, "/today", &["Find my number ✓"]).shows("You win");
            assert!(card.body.contains("I won in 1 guess"));
        }
    }
}

#[test]
fn dropping_a_try_asks_first_and_counts_its_moves() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let (client, race) = (&mut server.client(), "/play/lame?limit=20&first=you");
    open_and_press(client, race, &["1", "3", "restart"]).shows("take back 2 turns?");
    let asked = open_and_press(client, race, &["afresh"]).shows("Drop this try, with 2 turns,");
    client.press(&asked, "no");
    let asked = open_and_press(client, "/saved", &["Dismiss"]).shows("with 2 turns, for good?");
    client.press(&asked, "yes").shows("No game is saved");
}
