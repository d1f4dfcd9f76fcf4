//! Saved and stored games on the full screen.

use expectrl::process::unix::Signal;
use serde_json::json;

use crate::score_file::{VERSION_1, VERSION_2, VERSION_3, read_only, with_score_file};
use crate::scores::QUICK_GAME;
use crate::screen::{SMALL_LEVEL, USUAL_SIZE};
use crate::support::Sandbox;
use crate::support::pty::{ENTER, ESC, Pty, RIGHT};

const RESUMED: &str = "This is where you stopped";

#[test]
fn every_kind_of_game_goes_on_where_it_was_left() {
    let sandbox = Sandbox::new();
    sandbox.write("my pack.csv", "start,target,ops,buttons\n0,1,1,+1\n0,9,9,+1\n");
    for (game, first, keys, state) in [
        ("guess --max 1000000000", "Guess 1", "1\r2\ruy3\r", "Guess 3 of 5"),
        ("guess --seed 7", "Guess 1", "50\r", "Guess 2 of 5"),
        ("lame --limit 20", "Your move", "12", "Your move"),
        ("make24 --grade hard", "Pick a number", "a/bc-d", "Make 24, hard hand"),
        ("calc --level 1", "Target", "b", "1 press left"),
        ("calc --grade expert", "Target", "h", "presses left"),
        ("calc --file 'my pack.csv' --level 2", "Target", "aaraaa", "6 presses left"),
        ("calc --campaign", "Times 1", "\x1b[C\ra", "level 2 of"),
    ] {
        let mut pty = Pty::open(&sandbox, USUAL_SIZE, game);
        let left = pty.see(first).send(keys).send("?").see("Help:").send("q").expect_success();
        assert!(left.contains("It is saved") && !left.contains("The number was"), "{left}");
        let mut pty = Pty::open(&sandbox, USUAL_SIZE, game);
        assert!(pty.see(RESUMED).see(state).send("q").expect_success() == left, "{game}");
    }
    let mut pty = Pty::open(&sandbox, (200, 24), "guess --player 'Ann Lee'");
    let left = pty.see("Guess 1").send("h").send("?").see("Help:").send("q").expect_success();
    assert!(left.contains("It is saved: numgames guess --player='Ann Lee'"), "{left}");
    Pty::open(&sandbox, USUAL_SIZE, "calc --file 'my pack.csv'").see("6 presses left");
    // The level is saved with its moves, so it goes on without its file.
    std::fs::remove_file(sandbox.path("my pack.csv")).unwrap();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "");
    pty.see("Calculator: Campaign, level 2").send("j").send(RIGHT).see("my pack.csv, level 2");
    pty.send("\x1b[B").send(ENTER);
    pty.see("6 presses left").send("aaaaaa").see("You win").send("q").expect_success();
    assert_eq!(sandbox.stored("used_undo"), json!([true]));
}

#[test]
fn a_move_is_shown_while_the_file_is_locked_and_then_outlasts_a_kill() {
    let sandbox = with_score_file(VERSION_2);
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL);
    pty.see("Target");
    let file = sandbox.open_score_file();
    file.execute_batch("BEGIN EXCLUSIVE").unwrap();
    pty.send("a").see("2 presses left").send("a").see("1 press left");
    file.execute_batch("COMMIT").unwrap();
    let is_saved = "SELECT count(*) FROM attempts WHERE events = 'x10 x10'";
    pty.wait_until("the save", |_| {
        (file.query_row(is_saved, [], |it| it.get(0)) == Ok(1)).then_some(())
    });
    pty.signal(Signal::SIGKILL);
    pty.wait();

    assert!(sandbox.run(SMALL_LEVEL, "").ok().contains("3 presses left"));
    Pty::open(&sandbox, USUAL_SIZE, &format!("{SMALL_LEVEL} --player Bo")).see("3 presses left");
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL);
    pty.see("1 press left").send("a").see("You win").send("q").expect_success();
    Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL).see("3 presses left");
}

#[test]
fn starting_afresh_deals_anew_but_does_not_undo_a_first_try() {
    let sandbox = Sandbox::new();
    let open = |args: &str| Pty::open(&sandbox, (120, 30), args);
    for (flags, is_ranked) in [("", true), ("--daily", false)] {
        let game = format!("guess --max 1000000000 {flags}");
        let first =
            open(&game).see("Guess 1").send("1\r").see("Guess 2").send("q").expect_success();
        let second =
            open(&game).see(RESUMED).send("ny").see("Guess 1").send("gyq").expect_success();
        assert_ne!(first.lines().last(), second.lines().last());
        assert_eq!(sandbox.history().pop().unwrap()["ranked"], is_ranked);
    }
    let mut pty = open("");
    // A daily game under other rules is not today's game.
    assert!(!pty.see("q quit").screen().contains("Continue"));
    assert!(!pty.send(ENTER).see("0 of 5 done").screen().contains("Played"));
    open("guess --daily").see("Guess 1").send("gy").see("You lose").send(ESC).see("1 of 5 done");
}

#[test]
fn a_saved_game_of_each_version_is_offered_at_home_also_after_a_migration() {
    for (bytes, is_migrated) in [(VERSION_2, false), (VERSION_2, true), (VERSION_3, false)] {
        let sandbox = with_score_file(bytes);
        if is_migrated {
            sandbox.run(QUICK_GAME, "").ok();
        }
        let mut pty = Pty::open(&sandbox, USUAL_SIZE, "");
        pty.see("Find my number: Classic").click("Continue").see(RESUMED).see("Guess 3 of 5");
        pty.send("gy").see("You lose").send("q").expect_success();
        let moves = sandbox.history().pop().unwrap()["moves"].clone();
        assert_eq!(moves.as_str().unwrap().split(' ').count(), 2);
    }
}

#[test]
fn every_game_of_the_first_release_can_be_reviewed() {
    let sandbox = with_score_file(VERSION_1);
    let grown = r#"INSERT INTO games VALUES (14, 'calc', 'ada', '2026-01-01T00:00:00Z',
        'numgames calc --start 0 --target 5 --ops 3 --buttons "+1 +2 [+]1"', NULL, '[+]1 +1 +2',
        'won', 0, 0, 'numgames calc', 1, 3);
        UPDATE games SET seed = '20201225' WHERE seed = '20261225';
        UPDATE games SET moves = '50', outcome = 'lost' WHERE seed = '20201225'"#;
    let path = sandbox.score_file();
    sandbox.open_score_file().execute_batch(grown).unwrap();
    std::fs::write(&path, read_only(&std::fs::read(&path).unwrap())).unwrap();

    let mut pty = Pty::open(&sandbox, (160, 50), "--no-save");
    pty.click("Scores").see("Calculator │■■■ 3").click("Past games").click("Everyone's");
    pty.see("Everyone's past games").see("Ladder, level 3");
    pty.send(ENTER).see("(2) +2 gives 2").see("(3) +3 gives 5");
    for _ in 1..14 {
        pty.send(ESC).see("Everyone's past games").send("\x1b[B").send(ENTER).see("Review: ");
        pty.send(RIGHT).see("▸").see("(1) ");
    }
    pty.see("Your 64 was").send("q").expect_success();
}

#[test]
fn nobody_can_review_todays_game_before_playing_it() {
    let sandbox = Sandbox::new();
    let open = |args: &str| Pty::open(&sandbox, USUAL_SIZE, args);
    open("guess --daily --player Bo").see("Guess 1").send("gyq").expect_success();
    for (player, expected) in [("ada", "Play it yourself first"), ("bo", "Review: Find my number")]
    {
        let mut pty = open(&format!("--player {player}"));
        pty.click("Scores")
            .click("Past games")
            .click("Everyone's")
            .see("Everyone's past games")
            .see("Daily")
            .send(ENTER)
            .see(expected);
    }
}
