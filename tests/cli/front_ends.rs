//! One game in several windows, and the same rules in each kind of window.

use serde_json::json;

use crate::runs::solutions;
use crate::screen::{SMALL_LEVEL, USUAL_SIZE};
use crate::support::pty::{Pty, TALL};
use crate::support::{Sandbox, column, wait_until};
use crate::web::open_and_press;

const WIDE: (u16, u16) = (160, TALL);

fn wait_for_save(sandbox: &Sandbox, events: &str) {
    let sql = "SELECT EXISTS (SELECT 1 FROM attempts WHERE events = ?)";
    wait_until("the save", || {
        sandbox.score_file().exists()
            && sandbox.open_score_file().query_row(sql, [events], |row| row.get(0)) == Ok(true)
    });
}

#[test]
fn a_move_from_a_window_that_has_fallen_behind_is_refused() {
    let sandbox = Sandbox::new();
    let mut screen = Pty::open(&sandbox, USUAL_SIZE, "guess --seed 7");
    screen.see("Guess 1 of 5").send("50\r").see("Guess 2 of 5");
    wait_for_save(&sandbox, "50");
    let mut lines = Pty::open(&sandbox, WIDE, "guess --seed 7 --plain");
    lines.expect("This is where you stopped").answer("Guess 2 of 5", "20");
    wait_for_save(&sandbox, "50 20");

    screen.send("21\r").see("another window").see("Guess 3 of 5");
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/play/guess?seed=7").shows("Guess 3 of 5");
    screen.send("22\r").see("Guess 4 of 5");
    wait_for_save(&sandbox, "50 20 22");

    let page = client.submit(&page, &[("line", "23")]).shows("out of date").shows("Guess 4 of 5");
    lines.answer("Guess 3 of 5", "24").expect("another window").expect("Guess 4 of 5");
    client.submit(&page, &[("line", "15")]).shows("You win");
    screen.send("25\r").see("You win");
    assert_eq!(sandbox.stored("moves"), json!(["50 20 22 15"]));
}

#[test]
fn moves_that_two_windows_make_under_a_lock_overwrite_nothing() {
    let sandbox = Sandbox::new();
    let mut first = Pty::open(&sandbox, USUAL_SIZE, "guess --seed 7");
    first.see("Guess 1 of 5").send("50\r").see("Guess 2 of 5");
    wait_for_save(&sandbox, "50");
    let mut second = Pty::open(&sandbox, USUAL_SIZE, "guess --seed 7");
    second.see("Guess 2 of 5");

    let file = sandbox.open_score_file();
    file.execute_batch("BEGIN EXCLUSIVE").unwrap();
    first.send("20\r").see("Guess 3 of 5");
    second.send("21\r").see("Guess 3 of 5");
    file.execute_batch("UPDATE attempts SET events = '50 20'; COMMIT").unwrap();
    second.send("q").expect_success();
    first.send("15\r").see("You win");
    assert_eq!(sandbox.stored("moves"), json!(["50 20 15"]));
}

#[test]
fn in_plain_lines_a_person_resumes_and_a_dead_end_is_no_loss() {
    let sandbox = Sandbox::new();
    let open = || Pty::with_variables(&sandbox, WIDE, "TERM=dumb", "make24 --numbers '1 2 3 4'");
    let mut pty = open();
    pty.answer("Your move", "1+2")
        .answer("Your move", "quit")
        .expect("It is saved")
        .expect_success();
    let mut pty = open();
    pty.expect("where you stopped").answer("Your move", "3+3").answer("Your move", "6+4");
    pty.answer("a dead end", "restart")
        .answer("Your move", "1x2x3x4")
        .expect("You win")
        .expect_success();
    assert_eq!(sandbox.stored("ranked"), json!([true]));

    let mut run = Pty::open(&sandbox, WIDE, "make24 --run --seed 1 --plain");
    run.answer("Your move", "4+6")
        .answer("Your move", "10+11")
        .answer("Your move", "21+12")
        .answer("a dead end", "restart");
    run.answer("Your move", solutions(1)[0].trim()).expect("puzzle 2 of 10");
    run.answer("Your move", "quit").expect("1 of 10 played, for 10 points").expect_success();
}

#[test]
fn in_plain_lines_a_person_is_asked_first_and_a_saved_secret_is_not_told() {
    let sandbox = Sandbox::new();
    let open = || Pty::open(&sandbox, WIDE, "guess --max 1000000 --plain");
    let mut pty = open();
    pty.answer("Guess 1", "1").answer("Guess 2", "undo").answer("just for fun", "no");
    pty.answer("Guess 2", "give up").answer("Give up, and see", "no").answer("Guess 2", "quit");
    let printed = pty.expect_success();
    assert!(!printed.contains("The number was") && !printed.contains("--seed"), "{printed}");
    let mut pty = open();
    pty.answer("Guess 2", "afresh").answer("Drop this try, with 1 guess", "yes").expect("Guess 1");
}

#[test]
fn a_pipe_starts_afresh_ends_at_a_dead_end_and_leaves_a_saved_game_alone() {
    let sandbox = Sandbox::new();
    Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL).see("Target").send("aq").expect_success();
    let piped = sandbox.run(SMALL_LEVEL, "+9 +9 +9").ok();
    assert!(piped.contains("3 presses left") && piped.contains("You lose"), "{piped}");
    Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL).see("2 presses left");
}

#[test]
fn no_front_end_lets_a_player_give_up_where_there_are_no_hints() {
    let sandbox = Sandbox::new();
    sandbox.write("test.txt", "No hints\nguess --seed 7");
    assert!(sandbox.run("play test.txt", "give up").ok().contains("no giving up"));
    let mut pty = Pty::open(&sandbox, WIDE, "play test.txt --plain");
    pty.answer("Guess 1", "give up").expect("no giving up");
    assert_eq!(sandbox.history().len(), 0);
}

#[test]
fn a_first_try_by_todays_seed_is_in_the_days_comparison() {
    let sandbox = Sandbox::new();
    let seed = crate::support::today().strftime("%Y%m%d");
    sandbox.run(&format!("guess --seed {seed} --player Bo"), "give up").ok();
    sandbox.run(&format!("guess --seed {seed} --max 50 --player Cy"), "give up").ok();
    let players = || column(&sandbox.run("scores --daily --format json", "").ok(), "player");
    assert_eq!(players(), json!(["Bo"]));
    sandbox.run("guess --daily --player Bo", "give up").ok();
    assert_eq!(players(), json!(["Bo"]));
    open_and_press(&mut sandbox.serve("").client(), "/scores", &["Today"]).shows("Bo");
}

#[test]
fn a_timed_or_dismissed_attempt_does_not_come_back_by_its_address() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/play/countdown?numbers=100+9+2&target=902&clock");
    let timed = client.submit(&page, &[("line", "100x9")]).shows("900").path;
    let dismissed = open_and_press(client, "/play/guess?seed=7", &["50"]).path;
    open_and_press(client, "/saved", &["Dismiss", "yes"]);
    assert!(!server.client().get(&timed).text().contains("900"));
    server.client().get(&dismissed).shows("Guess 1 of 5");
}

#[test]
fn a_guest_who_leaves_plain_lines_is_told_the_secret() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, WIDE, "guess --seed 7 --no-save --plain");
    pty.answer("Guess 1", "1")
        .answer("Guess 2", "quit")
        .expect("The number was 15")
        .expect_success();
}

#[test]
fn the_campaign_does_not_go_on_with_homework_that_holds_its_level() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.txt", "calc --campaign --level 1\nguess");
    sandbox.run("play pack.txt", "+6").ok();
    Pty::open(&sandbox, WIDE, "calc --campaign --plain").expect("level 1 of 139");
}

#[test]
fn two_windows_on_an_untouched_puzzle_share_one_attempt_and_a_stale_move_is_refused_whole() {
    let sandbox = Sandbox::new();
    let level = "calc --start 1 --target 99 --ops 6 --buttons '+1 x2 2 +12'";
    let mut screen = Pty::open(&sandbox, USUAL_SIZE, level);
    screen.see("6 presses left");
    wait_for_save(&sandbox, "");
    let mut lines = Pty::open(&sandbox, WIDE, &format!("{level} --plain"));
    lines.answer("Your move", "+1").answer("Your move", "quit").expect_success();
    screen.send("x2").see("another window").see("5 presses left").send("q").expect_success();
    let stored = "SELECT group_concat(events, '|') FROM attempts";
    assert_eq!(
        sandbox.open_score_file().query_row(stored, [], |it| it.get(0)),
        Ok("+1".to_owned())
    );
}

#[test]
fn an_undo_brings_back_what_a_restart_took() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, SMALL_LEVEL);
    pty.see("Target")
        .send("aar")
        .see("Took back 2 presses")
        .send("u")
        .see("Brought back 2 presses");
    pty.send("a").see("You win");
}
