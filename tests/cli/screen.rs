//! The full screen, played in a pseudo-terminal. Pictures of it are tested in `src/ui/screen`.

use expectrl::process::unix::WaitStatus;
use serde_json::json;

use crate::support::pty::{ENTER, ESC, LEFT, Pty, RIGHT, THINKING};
use crate::support::{Sandbox, UNDECIDABLE_LEVEL};

const SIZES: [(u16, u16); 3] = [(40, 12), (80, 24), (160, 50)];
pub const USUAL_SIZE: (u16, u16) = SIZES[1];

pub const SMALL_LEVEL: &str = "calc --start 1 --target 1000 --ops 3 --buttons 'x10 +9'";

/// A level that cannot be won after `x2`, where the search for a hint takes seconds to give up.
const SLOW_LEVEL: &str =
    "calc --start 1 --target 7 --ops 1000 --buttons '+2 x2 -4 +/- 8 Store 000002=>1'";

#[test]
fn every_game_is_played_by_keys_and_by_mouse_at_every_size() {
    for size in SIZES {
        let sandbox = Sandbox::new();
        let mut guess = Pty::open(&sandbox, size, "guess --seed 7");
        guess.see("Guess 1").send("59\x7f0\r").see("Not 50.").click("15").see("You win");
        guess
            .click("review")
            .see("The ranges")
            .send(RIGHT)
            .see("(1) 100")
            .click("quit")
            .expect_success();

        let mut lame = Pty::open(&sandbox, size, "lame --limit 10 --first you --seed 1");
        lame.see("Your move").send("1").see("Computer takes 2").click(" 4 ");
        lame.see("Computer takes 5").click(" 7 ").see("Computer takes 8").click("10★");
        lame.see("You win").send("q").expect_success();

        let mut calc = Pty::open(&sandbox, size, SMALL_LEVEL);
        calc.see("Target 1000").send("b").see("turns 1 into 10").send("a").see("into 100.");
        calc.click("undo").see("Took back").click(" x10  ").see("into 100.").send("a");
        calc.see("You win").send("q").expect_success();

        let mut make24 = Pty::open(&sandbox, size, "make24 --numbers '1 2 3 4'");
        make24.see("Pick a number").send("a+b").see("1 + 2 = 3.").click("─ c ─").see("3 ...");
        make24.click("─ + ─").see("3 + ...").click("─ a ─").see("3 + 3 = 6.").send("d*a");
        make24.see("You win! (1 + 2 + 3) x 4").send("q").expect_success();

        assert_eq!(sandbox.stored("outcome"), json!(["won", "won", "won", "won"]));
        assert!(
            sandbox.stored("moves")[0] == "50 15" && sandbox.stored("moves")[2] == "+9 x10 x10"
        );
    }
}

#[test]
fn leaving_leaves_the_result_and_a_command_that_replays_the_game() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, (120, 24), "guess --max 1000000 --guesses 1");
    pty.see("Guess 1").send("gy").see("You lose").send(ENTER).see("Type a guess");
    // The game that Enter started is untouched, so the one before it counts.
    let left = pty.send("q").expect_success();
    let [result, replay] = left.trim().lines().collect::<Vec<_>>()[..] else { panic!("{left}") };
    let secret = result.strip_prefix("You lose: you gave up. ").unwrap();
    let replay = replay.strip_prefix("Replay it: numgames ").unwrap();
    assert!(sandbox.run(replay, "").ok().contains(secret));
}

#[test]
fn the_review_flag_leaves_the_review_too() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "lame --limit 3 --review");
    let left = pty.see("Your move").send("1").see("You lose").send("q").expect_success();
    assert!(left.contains("Review\nThe trick: count back from 3"), "{left}");
}

#[test]
fn lame_asks_for_its_limit_and_offers_the_other_side_after_a_game() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "lame");
    pty.see("Count up to").send("0\r").see("must be from 1").send("2\r").see("You lose");
    pty.send("s").see("You want to start?").send("2").see("You win").send("q").expect_success();
}

#[test]
fn a_move_typed_during_the_computers_pause_is_not_lost() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "lame --limit 9");
    pty.see("Your move").send("121").see("You lose").send("q").expect_success();
    assert_eq!(sandbox.stored("moves"), json!(["1 2 1"]));
}

#[test]
fn escape_goes_home_and_keeps_the_game() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL);
    pty.see("Target").send("a").see("into 10.").send(ESC).see("▸ Continue");
    pty.send(ESC)
        .see("To leave, press q")
        .send(ENTER)
        .see("2 presses left")
        .send("q")
        .expect_success();
}

#[test]
fn an_arrow_key_that_arrives_in_pieces_loses_no_game() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL);
    pty.see("Target").send("a").see("into 10.").send(ESC).see("▸ Continue");
    pty.send("[A").send(ENTER).see("2 presses left").send("q").expect_success();
}

#[test]
fn the_home_screen_leads_to_options_players_scores_and_the_estimator() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "");
    pty.click("change player").see("Play as a guest").send("Quinn q\r").see("Hello, Quinn q!");
    pty.click("Scores").see("No games yet").send(ESC);
    pty.see("▸ Scores")
        .send("kkkk")
        .send(RIGHT)
        .click("Options")
        .see("Calculator: options")
        .click("New level")
        .click("Ladder")
        .see("Build a level")
        .send("\t\x150\t\x152\t\x151\t\x15+2\r");
    pty.see("Target 2").send("a").see("You win").click("back").see("ways to play").click("home");
    pty.click("Scores").see("Scores · Quinn q").see("■ 1").click("home");
    pty.click("Estimator").see("Portal").send("1\t1000\t3\tx10 +9").see("Solvable in 3 presses");
    pty.send("\x04").expect_success();
}

#[test]
fn a_paste_cannot_spill_into_the_next_game() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "guess --seed 7");
    // Text that is marked as a paste only fills the box.
    pty.see("Guess 1").send("\x1b[200~50\r22\r15\r\r1\r\x1b[201~").see("› 50").send(ENTER);
    pty.see("Guess 2").send(&format!("15\r{}", "\r1\r2\r3\r4\r5\r".repeat(200)));
    pty.see("You win, in 2 guesses").send("q").expect_success();
    assert_eq!(sandbox.stored("moves"), json!(["50 15"]));
}

#[test]
fn a_window_that_is_too_small_says_so_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL);
    pty.see("Target").send("a").see("2 presses left").resize(39, 12).see("too small: 39x12");
    // A new size may overtake one key, so each key is followed by one that is still too small.
    pty.send("bb").resize(40, 11).see("40x11").resize(39, 11).see("39x11");
    pty.resize(40, 12).see("2 presses left");
    pty.resize(160, 50).see("██").send("aa").see("You win").send("q").expect_success();
}

#[test]
fn bare_difficulty_opens_the_explorer_and_its_level_can_be_played() {
    for size in SIZES {
        let sandbox = Sandbox::new();
        let mut pty = Pty::open(&sandbox, size, "difficulty");
        pty.see("Difficulty estimator")
            .send(RIGHT)
            .see("score falls")
            .send(LEFT)
            .see("score rises");
        pty.click("‹")
            .see("to 100")
            .send(RIGHT)
            .send(ENTER)
            .see("Target 50")
            .send(ESC)
            .see("Difficulty estimator");
        pty.send("\t\t\t+5 x2").see("Solvable in 3").send(ENTER);
        pty.see("Target 50").send("bab").see("You win").send(ESC).see("Difficulty estimator");
        assert!(pty.send("\x04").expect_success().contains("--buttons \"+5 x2\""));
    }
}

#[test]
fn bare_calc_offers_the_campaign_whose_map_shows_how_each_level_was_solved() {
    for size in SIZES {
        let sandbox = Sandbox::new();
        let mut pty = Pty::open(&sandbox, size, "calc");
        pty.see("Ladder").send(ENTER).see("Times 1: 0 to 30").send(ENTER).see("Target 30");
        pty.send("ab").see("You win").send(ESC).see("Times 2").send(ENTER).see("Target 62");
        pty.send("ha").see("into 31").send(ESC).see("the campaign").send(ENTER).see("1 press left");
        pty.send("b").see("You win").send("q").expect_success();

        let mut pty = Pty::open(&sandbox, size, "calc --campaign");
        pty.see("Times 3")
            .see("★1")
            .see("☆2")
            .click(" 7 ")
            .see("Target 61")
            .send("q")
            .expect_success();
    }
}

#[test]
fn a_pack_goes_on_from_its_first_unsolved_level_but_not_through_pipes() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", "Chapter,start,target,ops,buttons\nUp,0,1,1,+1\nDown,5,4,1,-1\n");
    for _ in 0..2 {
        assert!(sandbox.run("calc --file pack.csv", "a\n").ok().contains("level 1 of 2"));
    }
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "calc --file pack.csv");
    pty.see("level 2 of 2").send(ESC).see("Down").see("1 solved, 1 open").send(LEFT).send(ENTER);
    pty.see("level 1 of 2").send("q").expect_success();
}

#[test]
fn a_trial_is_won_by_letting_the_computer_start() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "lame --trials --no-save");
    pty.see("Last loses").send(RIGHT).send(RIGHT).send(ENTER).see("trial 3 of 20");
    pty.click("Let the computer start")
        .see("You let the computer start")
        .send("gy")
        .see("You lose");
    pty.send(ESC).see("Pick any").send(LEFT).send(LEFT).send(ENTER).see("trial 1 of 20").send("1");
    for answer in ["You take", "You take", "You win"] {
        pty.see("Your move").send("h").see("Try ");
        let screen = pty.screen();
        let take = &screen.split_once("Try ").unwrap().1[..1];
        pty.send(take).see(answer);
    }
    pty.send(ESC).see("1 with help, 19 open").send("q").expect_success();
}

#[test]
fn the_explorer_leaves_a_long_search_to_a_key() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "difficulty");
    pty.see("Difficulty estimator")
        .send("1\t999983\t30\t+7 -3 x2 Cut9")
        .see("+7 -3 x2 Cut9")
        .see("A quick search cannot tell");
    pty.send(ENTER).see("Solvable in").send("\x04").expect_success();
}

#[test]
fn a_long_search_says_that_it_is_thinking_and_a_key_cancels_it() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, SLOW_LEVEL);
    pty.see("Target").send("b").see("999 presses left");
    pty.send("h").see(THINKING).send("a").see("cancelled").see("999 presses left");
    pty.send("h").see(THINKING).send("q").expect_success();

    let mut pty = Pty::open(&sandbox, USUAL_SIZE, &format!("calc {UNDECIDABLE_LEVEL}"));
    pty.see(THINKING).send(" ").see("cancelled").see("Estimator").send("q").expect_success();
}

#[test]
fn a_pack_is_played_in_order_and_its_bad_rows_are_told_and_set_the_status() {
    let sandbox = Sandbox::new();
    let rows = "One,0,1,1,+1\nBad,x,1,1,+1\nOdd,0,1,1,+2\nTwo,1,2,1,x2 +5\n";
    sandbox.write("pack.csv", format!("name,start,target,ops,buttons\n{rows}"));
    let mut pty = Pty::open(&sandbox, (120, 24), "calc --file pack.csv");
    pty.see("1 of 4: One").see("line 3").send("a").see("You win").send(ENTER).see("4 of 4: Two");
    pty.send("b").see("A dead end").send("r").see("Took back").send("a").see("You win").send("q");
    assert!(matches!(pty.end(), WaitStatus::Exited(_, 2)));
    assert!(pty.screen().contains("line 3 (") && pty.screen().contains("line 4 ("));
}

#[test]
fn a_game_that_cannot_start_is_refused_on_the_usual_screen() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "calc --start 0 --target 7 --ops 5 --buttons +2");
    assert!(matches!(pty.end(), WaitStatus::Exited(_, 2)));
    assert!(pty.screen().contains("cannot be solved"));
}

#[test]
fn a_button_is_explained_until_the_player_has_won_by_pressing_it() {
    let sandbox = Sandbox::new();
    let level = "calc --start 12 --target 21 --ops 1 --buttons 'Reverse SUM'";
    sandbox.run("calc --start 12 --target 3 --ops 1 --buttons SUM,Reverse", "a\n").ok();
    sandbox.run("calc --start 13 --target 32 --ops 2 --buttons Reverse,+1", "a\ngive up").ok();
    for (player, is_sum_new) in [("ada", false), ("Bo", true)] {
        let mut pty = Pty::open(&sandbox, USUAL_SIZE, &format!("{level} --player {player}"));
        pty.see("New! Reverse reverses the digits").see("q quit");
        assert_eq!(pty.screen().contains("New! SUM"), is_sum_new);
        pty.send("q").expect_success();
    }
}

#[test]
fn no_color_sends_no_colour() {
    let sandbox = Sandbox::new();
    for (variables, is_coloured) in [("NO_COLOR=", true), ("NO_COLOR=1", false)] {
        let mut pty = Pty::with_variables(&sandbox, USUAL_SIZE, variables, "lame --limit 10");
        pty.see("Computer takes 1.").send("q").expect_success();
        assert_eq!(String::from_utf8_lossy(&pty.raw_output).contains("8;5;"), is_coloured);
    }
}
