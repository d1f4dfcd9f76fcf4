//! Ratings and practice: which attempts count, a player's chance, and puzzles at their level.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::score_file::{VERSION_4_VARIED, with_score_file};
use crate::screen::USUAL_SIZE;
use crate::support::pty::{ENTER, Pty};
use crate::support::{Sandbox, assert_refused, column, lines_starting, output};
use crate::web::open_and_press;

const HAND: &str = "make24 --numbers '1 2 3 4'";
const WIN: &str = "1x2x3x4\n";

/// Returns Ada's chance at a hand that no test plays.
fn chance(sandbox: &Sandbox) -> f64 {
    let rated = sandbox.run("difficulty --numbers '3 3 8 8' --player Ada --format json", "").ok();
    serde_json::from_str::<Value>(&rated).unwrap()["chance"].as_f64().unwrap()
}

/// Returns that chance after one piped game of the hand for each input.
fn chance_after(inputs: &[&str]) -> f64 {
    let sandbox = Sandbox::new();
    for input in inputs {
        sandbox.run(HAND, input).ok();
    }
    chance(&sandbox)
}

#[test]
fn only_a_first_attempt_counts_and_only_an_unaided_win_is_a_success() {
    let [new, won, missed] = [&[][..], &[WIN], &["give up\n"]].map(chance_after);
    assert!(missed < new && won != new && missed < won, "{missed} {new} {won}");
    assert_eq!(chance_after(&["", "quit\n"]), new);
    assert_eq!(chance_after(&["", WIN]), won);
    assert_eq!(chance_after(&[WIN, "give up\n"]), won);
    for inputs in [
        &["1+2\n3-3\n0+4\n"][..],
        &["hint\n1x2x3x4\n"],
        &["hint\n"],
        &["give up\n", WIN],
        &["1+2\n", WIN],
    ] {
        assert_eq!(chance_after(inputs), missed, "{inputs:?}");
    }
    let after_dead_ends = chance_after(&["3-1\nundo\n4-1\nundo\n1x2x3x4\n"]);
    assert!(missed < after_dead_ends && after_dead_ends < won);
}

#[test]
fn another_player_another_game_and_an_unsaved_one_leave_a_rating_alone() {
    let sandbox = Sandbox::new();
    let new = chance(&sandbox);
    for args in ["make24 --player Bo", "countdown", "calc --grade easy", "make24 --no-save"] {
        sandbox.run(args, "give up\n").ok();
    }
    assert_eq!(chance(&sandbox), new);
}

#[test]
fn games_that_were_stored_without_a_difficulty_count_the_same() {
    let sandbox = Sandbox::new();
    sandbox.follow_hints("make24 --seed 1");
    sandbox.run(HAND, WIN).ok();
    let before = chance(&sandbox);
    sandbox.open_score_file().execute("UPDATE attempts SET difficulty = NULL", []).unwrap();
    assert_eq!(chance(&sandbox), before);
}

#[test]
fn a_round_counts_once_whatever_its_clock_and_rounds_that_do_not_count_push_out_no_other() {
    let sandbox = Sandbox::new();
    let round = "--numbers '100 1 2 3 4 5' --target 105";
    let chance = || sandbox.run(&format!("difficulty {round} --player Ada --format json"), "").ok();
    sandbox.run(&format!("countdown {round}"), "give up").ok();
    let after_miss = chance();
    sandbox.run(&format!("countdown {round} --clock"), "100+5").ok();
    let odd = |tile: u32| format!("countdown --numbers '{tile} 1' --target {}\n", tile + 1);
    sandbox.write("odd.txt", (200..320).map(odd).collect::<String>());
    sandbox
        .run("play odd.txt", (200..320).map(|tile| format!("{tile}+1\n")).collect::<String>())
        .ok();
    assert_eq!((sandbox.history().len(), chance()), (122, after_miss));
}

#[test]
fn a_player_starts_from_what_they_played_in_an_older_version() {
    let sandbox = with_score_file(VERSION_4_VARIED);
    let firsts = "SELECT count(DISTINCT player_key || setup) = sum(is_first), player FROM attempts
                  WHERE is_begun AND game = 'make24'";
    sandbox.history();
    let read = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(1)?));
    let (is_one_each, player): (bool, String) =
        sandbox.open_score_file().query_row(firsts, [], read).unwrap();
    let text = sandbox.run(&format!("difficulty --numbers '3 3 8 8' --player '{player}'"), "").ok();
    assert!(is_one_each && text.contains("chance") && !text.contains("no rating yet"), "{text}");
}

#[test]
fn the_chance_is_the_last_field_and_falls_as_puzzles_get_harder() {
    let sandbox = Sandbox::new();
    sandbox.write("hands.csv", "numbers\n1 2 3 4\n3 3 8 8\n1 1 1 1\n");
    sandbox.write(
        "rounds.csv",
        "numbers,target\n100 1 2 3 4 5,101\n25 50 75 100 3 6,952\n1 1 2 2 3 3,999\n",
    );
    sandbox
        .write("levels.csv", "start,target,ops,buttons\n0,2,2,+1\n8,1986,6,+2 -4 x4\n0,3,2,+1\n");
    for file in ["hands.csv", "rounds.csv", "levels.csv"] {
        let rate = |flags| sandbox.run(&format!("difficulty --file {file} {flags}"), "").ok();
        let chances = column(&rate("--format json --player Ada"), "chance");
        let [easy, hard, impossible] = serde_json::from_value::<[f64; 3]>(chances).unwrap();
        assert!(1.0 > easy && easy > hard && hard > impossible && impossible == 0.0, "{file}");
        let header = |flags| rate(flags).lines().next().unwrap().to_owned();
        assert_eq!(header("--format csv --player Ada"), header("--format csv") + ",chance");
        let again =
            sandbox.run("difficulty --file - --format csv", rate("--format csv --player Bo"));
        assert_eq!(again.ok(), rate("--format csv"));
        assert!(rate("--player Ada").contains("chance") && !rate("").contains("chance"));
    }
    assert!(!sandbox.score_file().exists());
    let text = output("difficulty --numbers '3 3 8 8' --player Ada", "");
    assert_eq!(lines_starting(&text, "Ada's chance of solving it unaided: ").len(), 1, "{text}");
    assert_refused("difficulty --start 1 --target 9 --ops 2 --player Ada", "add --buttons");
}

#[test]
fn practice_through_a_pipe_deals_new_puzzles_until_the_input_ends() {
    for game in ["calc", "make24", "countdown"] {
        let sandbox = Sandbox::new();
        let played = sandbox.run(&format!("{game} --practice"), "give up\n".repeat(60)).ok();
        assert_eq!(lines_starting(&played, "You lose").len(), 60);
        assert_eq!(lines_starting(&played, "Rating ").len(), 60);
        let setups: BTreeSet<String> = serde_json::from_value(sandbox.stored("setup")).unwrap();
        assert_eq!(setups.len(), 60);
        assert_refused(&format!("{game} --practice --seed 1"), "--seed");
    }
}

#[test]
fn play_means_practice_and_a_puzzle_that_is_left_goes_on() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "");
    // The two smallest numbers never make the target, so the round is left unfinished.
    pty.click("Countdown").see("Countdown, practice").send("e+f").see("undo");
    let left = pty.send("q").expect_success();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "countdown --practice");
    pty.see("where you stopped").send("gy").see("Rating ").see(", down ");
    std::thread::sleep(std::time::Duration::from_millis(600));
    pty.send(ENTER).see("hint").send("q").expect_success();
    assert_eq!(sandbox.stored("outcome"), json!(["lost"]), "{left}");
}

#[test]
fn scores_tells_what_a_rating_means_and_offers_misses_until_they_are_won() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    client.get("/scores/ratings").shows("No rating yet");
    let level = "/play/calc?start=0&target=2&ops=2&buttons=%2B1";
    open_and_press(client, level, &["give up", "yes"]).shows(", down ");
    let page = client.get("/scores/ratings").shows("You should solve about").shows("rough guess");
    let again = client.press(&page, "0 to 2 with +1");
    let again = client.press(&again, "+1");
    client.press(&again, "+1").shows("You win").lacks("Rating");
    client.get("/scores/ratings").lacks("Try this miss");
    client.get("/difficulty?start=0&target=3&ops=3&buttons=%2B1").shows("Your chance of solving");
}
