//! Lines at a terminal: plain mode, and the tools.

use expectrl::process::unix::{Signal, WaitStatus};
use insta::assert_snapshot;

use crate::support::pty::{Pty, TALL};
use crate::support::{HOMEWORK, PACK, Sandbox};

const MENU: &str = "What shall we play?";

#[track_caller]
fn in_40_columns(sandbox: &Sandbox, args: &str) -> String {
    let mut pty = Pty::open(sandbox, (40, TALL), args);
    let screen = pty.expect_success();
    pty.assert_nothing_wrapped();
    screen
}

#[test]
fn plain_mode_and_dumb_terminals_get_a_numbered_menu_and_no_escape_codes() {
    for (variables, args) in [("", "--plain"), ("TERM=dumb", "")] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::with_variables(&sandbox, (120, TALL), variables, args);
        pty.answer(MENU, "p").answer("Who is playing?", "Grace");
        pty.answer(MENU, "m3").answer("Which one?", "2");
        pty.answer("Count up to", "0").expect("must be from 1").answer("Count up to", "3");
        pty.answer("Your move", "1")
            .expect("You lose")
            .answer(MENU, "9")
            .answer("Which one?", "4")
            .expect("3  Grace")
            .answer(MENU, "q");
        let screen = pty.expect_success();
        assert_snapshot!("menu", screen.split_once(MENU).unwrap().0);
        assert!(pty.raw_output.is_ascii() && !pty.raw_output.contains(&0x1b));
    }
}

#[test]
fn no_color_wins_over_forced_colour() {
    let sandbox = Sandbox::new();
    for (variables, coloured) in
        [("", true), ("NO_COLOR=", true), ("NO_COLOR=1 CLICOLOR_FORCE=1", false)]
    {
        let args = "difficulty --start 1 --target 2 --ops 1";
        let mut pty = Pty::with_variables(&sandbox, (80, TALL), variables, args);
        pty.expect_success();
        assert_eq!(pty.raw_output.contains(&0x1b), coloured);
    }
}

#[test]
fn scores_fit_40_columns() {
    let sandbox = Sandbox::new();
    sandbox.run("calc --player 'Grace of the Isles'", "x5 +3\n").ok();
    assert!(in_40_columns(&sandbox, "scores").contains("1  Grace of"));
    assert!(in_40_columns(&sandbox, "scores --history").contains("won"));
}

#[test]
fn reset_asks_first() {
    let sandbox = Sandbox::new();
    sandbox.run("lame --limit 1", "").ok();
    Pty::open(&sandbox, (80, TALL), "scores --reset")
        .see("yes or no")
        .send("\x04")
        .expect_success();
    for (keys, deleted) in [("no\r", 0), ("\r", 0), ("nay\r", 0), ("YES\r", 1)] {
        let mut pty = Pty::open(&sandbox, (80, TALL), "scores --reset");
        let screen =
            pty.see("Delete 1 game for good?").see("yes or no").send(keys).expect_success();
        assert!(screen.contains(&format!("Deleted {deleted} game")), "{screen}");
    }
}

#[test]
fn reset_names_all_that_would_go_even_if_there_is_no_game() {
    let sandbox = Sandbox::new();
    let pupils = Sandbox::new();
    let codes = ["Ann", "Bo"].map(|name| pupils.hand_in(name, "1x2x3x4\n")).join("\n");
    let server = sandbox.serve("--share");
    let mut teacher = server.teacher();
    let pack = teacher.post("/packs", &[("text", HOMEWORK)]).path;
    teacher.post(&format!("{pack}/results"), &[("codes", &codes)]).shows("2 players");
    server.pupil("Cy");
    server.stop();

    let all = "1 pack, 2 handed-in codes, 1 class and 1 pupil";
    let mut pty = Pty::open(&sandbox, (120, TALL), "scores --reset");
    pty.see(&format!("Delete {all} for good?")).send("no\r").expect_success();
    let unasked = sandbox.run("scores --reset", "");
    assert!(unasked.status == 2 && unasked.stderr.contains(all), "{unasked:?}");

    for game in ["lame --limit 1", "lame --limit 1 --player Ann", "guess --seed 1 --player Ann"] {
        sandbox.run(game, "").ok();
    }
    let reset = |flags| sandbox.run(&format!("scores --reset --yes {flags}"), "").ok();
    assert_eq!(reset("guess"), "Deleted 1 unfinished game.\n");
    assert_eq!(reset("--player ann"), "Deleted 1 game and 1 handed-in code.\n");
    assert_eq!(reset(""), "Deleted 1 game, 1 pack, 1 handed-in code, 1 class and 1 pupil.\n");
}

#[test]
fn difficulty_asks_for_what_is_missing() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, (40, TALL), "difficulty --start 50");
    pty.answer("target", "500")
        .answer("operations", "0")
        .expect("at least 1")
        .answer("operations", "4");
    assert!(pty.expect_success().contains("1125 (medium)"));
}

#[test]
fn a_pack_is_rated_in_40_columns() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", PACK);
    assert_snapshot!(in_40_columns(&sandbox, "difficulty --file pack.csv"));
}

#[test]
fn three_numbers_are_explained_on_one_screen_which_ends_with_a_level_to_play() {
    let sandbox = Sandbox::new();
    let explain = |numbers| {
        Pty::open(&sandbox, (80, TALL), &format!("difficulty --start {numbers}")).expect_success()
    };
    let shown = explain("1 --target 1000 --ops 3");
    assert_snapshot!(shown);
    let command = shown.trim_end().lines().last().unwrap().strip_prefix("numgames ").unwrap();
    assert!(sandbox.follow_hints(command).contains("You win, in 3 presses!"));
    for numbers in [
        "-999999 --target 999999 --ops 7",
        "-9223372036854775808 --target 9223372036854775807 --ops 18446744073709551615",
        "9223372036854775807 --target 0 --ops 1",
        "5 --target 5 --ops 1",
    ] {
        let shown = explain(numbers);
        assert!(shown.contains('●') && shown.lines().count() <= 14, "{shown}");
        assert!(!shown.contains("grade") && !shown.contains("bits"), "{shown}");
    }
}

#[test]
fn long_work_shows_a_progress_bar() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack.csv",
        format!(
            "start,target,ops,buttons\n{}",
            "2,7,1000,+2 x2 -4 +/- 8 Store 000002=>1\n".repeat(100)
        ),
    );
    let mut pty = Pty::open(&sandbox, (40, TALL), "difficulty --file pack.csv");
    pty.expect("%").send("\x03");
    assert!(matches!(pty.wait(), WaitStatus::Signaled(_, Signal::SIGINT, _)));
}

#[test]
fn the_bar_stays_below_rows_that_stream_to_the_terminal() {
    let sandbox = Sandbox::new();
    let rows = "1,2,1,+1\n".repeat(600) + &"2,7,1000,+2 x2 -4 +/- 8 Store 000002=>1\n".repeat(100);
    sandbox.write("pack.csv", format!("start,target,ops,buttons\n{rows}"));
    let mut pty = Pty::open(&sandbox, (80, 24), "difficulty --file pack.csv --format csv");
    pty.see(",1,2,1,").wait_until("the bar below whole rows", |pty| {
        let screen = pty.screen();
        let [.., above, row, bar] = screen.lines().collect::<Vec<_>>()[..] else { return None };
        (bar.contains('%') && row == above).then_some(())
    });
    pty.send("\x03").wait();
}

#[test]
fn a_wait_of_unknown_length_shows_a_spinner_that_leaves_no_trace() {
    let sandbox = Sandbox::new();
    sandbox.run("guess --seed 7", "15").ok();
    let file = sandbox.open_score_file();
    file.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let mut pty = Pty::open(&sandbox, (80, TALL), "scores");
    pty.see("Working");
    drop(file);
    pty.see("1 of 1").expect_success();
    assert!(!pty.screen().contains("Working"), "{}", pty.screen());
}

#[test]
fn no_bar_is_drawn_while_a_pager_holds_up_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", format!("start,target,ops\n{}", "1,2,3\n".repeat(2000)));
    let pager = "head -n1; sleep 1; echo held; read key </dev/tty; cat >/dev/null";
    let script = format!("\"$0\" difficulty --file pack.csv --format json | ({pager})");
    let mut pty = Pty::script(&sandbox, (80, TALL), &script);
    assert!(!pty.see("held").screen().contains('%'), "{}", pty.screen());
    pty.send("\n").expect_success();
}

#[test]
fn a_bad_flag_cannot_send_codes_to_the_terminal() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, (120, TALL), "guess --mode '\x1b[?25l'");
    assert!(matches!(pty.end(), WaitStatus::Exited(_, 2)));
    assert!(pty.screen().contains("[?25l"));
}

#[test]
fn the_chart_fits_40_columns_however_many_bits_a_level_has() {
    let sandbox = Sandbox::new();
    let rows = "0,1,1,+1\n".repeat(33);
    sandbox.write("pack.csv", format!("start,target,ops,buttons\n{rows}0,20000,20000,+1 -1\n"));
    assert!(in_40_columns(&sandbox, "difficulty --file pack.csv").contains('┤'));
}

#[test]
fn plain_makes_usage_errors_plain_too() {
    for (args, is_plain) in [("guess --bogus", false), ("guess --bogus --plain", true)] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::open(&sandbox, (80, TALL), args);
        pty.expect("unexpected argument").wait();
        assert_eq!(pty.raw_output.contains(&0x1b), !is_plain);
    }
}
