//! What a person at a terminal sees. Every test also checks that nothing outgrows the window.

use expectrl::process::unix::{Signal, WaitStatus};
use insta::assert_snapshot;

use crate::support::pty::Pty;
use crate::support::{PACK, Sandbox};

const MENU: &str = "What shall we play?";
const OFFER: &str = "What next?";

#[test]
fn the_menu_leads_into_a_game_and_back() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, 40, "");
    pty.pick(MENU, "Guess the number").answer("Guess 1 of 5", "quit");
    pty.pick(MENU, "LameGame: two players")
        .answer("Count up to", "2")
        .answer("Your move, Player 1", "2");
    pty.expect("Player 1 wins").pick(OFFER, "Stop");
    pty.pick(MENU, "Got It").expect("Computer takes 1, 2, 3.").answer("Your move", "q");
    pty.expect_menu(MENU).send("q").end_well();
}

#[test]
fn escape_leaves_the_menu() {
    let sandbox = Sandbox::new();
    Pty::open(&sandbox, 40, "").expect_menu(MENU).send("\x1b").end_well();
}

#[test]
fn a_signal_at_a_menu_or_a_move_ends_the_program_and_restores_the_terminal() {
    let sandbox = Sandbox::new();
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        for at_a_move in [false, true] {
            let mut pty = Pty::open(&sandbox, 80, "");
            if at_a_move {
                pty.pick(MENU, "Guess the number").expect("Guess 1 of 5");
            } else {
                pty.expect_menu(MENU);
            }
            match signal {
                Signal::SIGINT => _ = pty.send("\x03"),
                _ => pty.signal(signal),
            }
            let status = pty.end();
            assert!(
                matches!(status, WaitStatus::Signaled(_, by, _) if by == signal),
                "{signal}: {status:?}"
            );
        }
    }
}

#[test]
fn ctrl_d_at_a_move_leaves_the_game_unfinished() {
    let sandbox = Sandbox::new();
    let screen = Pty::open(&sandbox, 80, "guess").expect("Guess 1 of 5").send("\x04").end_well();
    assert!(screen.contains("left unfinished"));
}

#[test]
fn a_guessing_game_and_its_review_are_drawn_in_40_columns() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, 40, "guess --seed 7");
    pty.answer("Guess 1", "50").answer("Guess 2", "22").answer("Guess 3", "15");
    assert_snapshot!(pty.pick(OFFER, "Review").expect_menu(OFFER).send("q").end_well());
}

#[test]
fn a_loss_at_counting_offers_the_trick_and_then_a_rematch() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, 40, "lame --limit 4 --seed 1");
    pty.answer("Your move", "1").expect("You lose");
    pty.pick(OFFER, "Lucky? Show me the trick").expect("lost before it began");
    pty.pick(OFFER, "Rematch").pick("Who starts?", "I start").answer("Your move", "1");
    pty.answer("Your move", "hint").expect("Try ").answer("Your move", "quit");
    assert!(pty.end_well().contains("[1] (2) [3] [4]\n ^           ^\n"));
}

#[test]
fn the_largest_games_fit_40_columns() {
    let sandbox = Sandbox::new();
    let mut guess =
        Pty::open(&sandbox, 40, "guess --max 1000000000 --guesses 2 --hints 900000000 --review");
    guess.answer("Guess 1", "1").answer("Guess 2", "2").expect_menu(OFFER).send("q").end_well();
    let mut lame = Pty::open(&sandbox, 40, "lame --limit 1000000 --max-take 100");
    lame.answer("Your move", "100").answer("Your move", "help").answer("Your move", "q").end_well();
}

#[test]
fn plain_mode_and_dumb_terminals_get_no_escape_codes_and_no_offers() {
    let sandbox = Sandbox::new();
    for (variables, args) in [("", "--plain"), ("TERM=dumb", "")] {
        let mut pty = Pty::with_variables(&sandbox, 120, variables, args);
        pty.expect(MENU).send("4\n").expect("Count up to").send("1\n").expect("You lose");
        let screen = pty.expect(MENU).send("q\n").end_well();
        assert!(!screen.contains(OFFER));
        assert!(pty.raw_output.is_ascii() && !pty.raw_output.contains(&0x1b));
    }
}

#[test]
fn no_color_wins_over_forced_colour() {
    let sandbox = Sandbox::new();
    for (variables, coloured) in [("", true), ("NO_COLOR=1 CLICOLOR_FORCE=1", false)] {
        let mut pty = Pty::with_variables(&sandbox, 80, variables, "lame --limit 10");
        pty.answer("Your move", "q").end_well();
        assert_eq!(pty.raw_output.contains(&0x1b), coloured);
    }
}

#[test]
fn difficulty_asks_for_what_is_missing() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, 40, "difficulty --start 50");
    pty.answer("target", "500")
        .answer("operations", "0")
        .expect("at least 1")
        .answer("operations", "4");
    assert!(pty.end_well().contains("1125 (medium)"));
}

#[test]
fn a_pack_is_rated_in_40_columns() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", PACK);
    assert_snapshot!(Pty::open(&sandbox, 40, "difficulty --file pack.csv").end_well());
}

#[test]
fn long_work_shows_a_progress_bar() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack.csv",
        format!("start,target,ops,buttons\n{}", "2,7,1000,+2 x2 -4 +/- 8 Store\n".repeat(100)),
    );
    let mut pty = Pty::open(&sandbox, 40, "difficulty --file pack.csv");
    pty.expect("%").send("\x03");
    assert!(matches!(pty.wait(), WaitStatus::Signaled(_, Signal::SIGINT, _)));
}

#[test]
fn a_lost_calculator_level_can_be_undone_and_won_in_40_columns() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(
        &sandbox,
        40,
        "calc --start 12 --target 19 --ops 3 --buttons '+3 [+]1 Store' --portal 3to2",
    );
    pty.answer("Your move", "a c d").pick(OFFER, "See a solution").pick(OFFER, "Undo");
    pty.answer("Your move", "restart").answer("Your move", "a [+]1 +4");
    assert_snapshot!(pty.expect_menu(OFFER).send("q").end_well());
}

#[test]
fn a_pack_is_played_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", "name,start,target,ops,buttons\nOne,0,1,1,+1\nTwo,1,2,1,x2 +5\n");
    let mut pty = Pty::open(&sandbox, 40, "calc --file pack.csv");
    pty.expect("1 of 2: One").answer("Your move", "a").pick(OFFER, "Next level");
    pty.expect("2 of 2: Two")
        .answer("Your move", "b")
        .pick(OFFER, "Retry")
        .answer("Your move", "a");
    pty.expect("You win").pick(OFFER, "Stop").end_well();
}

#[test]
fn the_largest_calculator_fits_40_columns() {
    let sandbox = Sandbox::new();
    let buttons =
        "'-1 +1 x-999999 /-999999 123456=>654321 Store Reverse Mirror SUM [+]999999 000000 Inv10'";
    let mut pty = Pty::open(
        &sandbox,
        40,
        &format!(
            "calc --start -999999 --target -54 --ops 1000000 --buttons {buttons} --portal 6to1"
        ),
    );
    let screen = pty
        .answer("Your move", "Store")
        .answer("Your move", "help")
        .answer("Your move", "q")
        .end_well();
    let case: Vec<_> = screen.lines().filter(|row| row.starts_with(['╭', '│', '╰'])).collect();
    assert!(case.len() > 20 && case.iter().all(|row| row.chars().count() == 36), "{screen}");
}

#[test]
fn the_menu_changes_the_player_and_shows_scores_in_40_columns() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, 40, "");
    pty.pick(MENU, "Change player").answer("Who is playing?", "Grace of the Isles");
    pty.pick(MENU, "Calculator: climb")
        .answer("Your move", "x5 +3")
        .expect("New personal best: level 1!");
    pty.pick(OFFER, "Next level").expect("ladder level 2").answer("Your move", "quit");
    pty.pick(MENU, "Scores").expect("1  Grace of").expect_menu(MENU).send("q").end_well();
    Pty::open(&sandbox, 40, "scores --history").end_well();
}

#[test]
fn reset_asks_first() {
    let sandbox = Sandbox::new();
    sandbox.run("lame --limit 1", "").ok();
    for (answer, result) in
        [("no", "Deleted 0 games."), ("", "Deleted 0 games."), ("YES", "Deleted 1 game.")]
    {
        assert!(
            Pty::open(&sandbox, 40, "scores --reset")
                .answer("Delete 1 stored game", answer)
                .end_well()
                .contains(result)
        );
    }
}

#[test]
fn a_bad_flag_cannot_send_codes_to_the_terminal() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, 120, "guess --mode '\x1b[?25l'");
    assert!(matches!(pty.end(), WaitStatus::Exited(_, 2)));
    assert!(pty.screen().contains("[?25l"));
}

#[test]
fn the_review_of_a_long_track_shows_the_key_number_that_was_missed() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, 40, "lame --limit 192 --max-take 100 --first you --review");
    pty.answer("Your move", "1").answer("Your move", "1").expect("Review");
    pty.expect("[ 91]").expect("^").expect("instead of 91").expect_menu(OFFER).send("q").end_well();
}

#[test]
fn the_chart_fits_40_columns_however_many_bits_a_level_has() {
    let sandbox = Sandbox::new();
    let rows = "0,1,1,+1\n".repeat(33);
    sandbox.write("pack.csv", format!("start,target,ops,buttons\n{rows}0,20000,20000,+1 -1\n"));
    assert!(Pty::open(&sandbox, 40, "difficulty --file pack.csv").end_well().contains('┤'));
}
