//! A class outlasts its server, and a lock on the score file.

use rusqlite::Connection;

use crate::class::{answer, start};
use crate::support::{HOMEWORK, Sandbox, wait_until};

/// Opens the score file once the server, which writes in the background, has put its class there.
fn open_with_class(sandbox: &Sandbox) -> Connection {
    let count = "SELECT count(*) FROM classes";
    wait_until("a class in the file", || {
        sandbox.score_file().exists()
            && sandbox.open_score_file().query_row(count, [], |row| row.get(0)) == Ok(1)
    });
    sandbox.open_score_file()
}

#[test]
fn after_a_kill_the_links_the_round_the_pupils_and_their_pages_go_on() {
    let sandbox = Sandbox::new();
    let old = sandbox.serve("--share");
    let (mut teacher, [mut done, mut midway, gone]) =
        (old.teacher(), ["Done", "Midway", "Gone"].map(|name| old.pupil(name)));
    let page = start(&mut teacher, "guess Classic", "7");
    answer(&mut done, &["15"]);
    teacher.press(&page, "Show the trick");
    teacher.submit(&page, &[("remove", "Gone")]);
    teacher.submit(&page, &[("pack", HOMEWORK), ("unaided", "on")]);
    let game = answer(&mut midway, &["2", "x2"]);
    let won = answer(&mut done, &["1", "1x2x3x4"]).shows("You win");
    let (table, links) = (teacher.get("/class/results.csv").body, old.links.clone());
    drop(old);

    let server = sandbox.serve("--share");
    assert_eq!(server.links, links);
    let mut teacher = server.client_like(&teacher);
    teacher.get("/class").shows("Round 2. Week 3").shows("Put back Gone");
    assert_eq!(teacher.get("/class/results.csv").body, table);
    let page = server.client_like(&midway).submit(&game, &[("line", "x2 x2")]).shows("You win");
    assert!(!page.text().contains("out of date"));
    let page = server.client_like(&done).press(&won, "next puzzle").shows("puzzle 2 of 4");
    assert!(page.button("hint").is_none());
    server.client_like(&gone).get("/round").shows("not on the teacher's list");

    let other = sandbox.serve("--share");
    assert_ne!(other.links, links, "a class that is going on is not taken over");
}

#[test]
fn a_class_ends_by_the_teacher_or_after_twelve_idle_hours_and_its_results_stay() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let (mut teacher, mut pupil) = (server.teacher(), server.pupil("Ann"));
    let page = start(&mut teacher, "guess Classic", "7");
    answer(&mut pupil, &["15"]);
    let page = teacher.press(&page, "Yes, end it").shows("The class has ended");
    assert_eq!(pupil.get("/round").shows("This class has ended").status, 410);
    assert!(server.links.iter().all(|link| server.client().get(link).status == 410));
    assert!(teacher.get("/class/results.csv").body.contains("Ann,won"));

    let page = teacher.press(&page, "Start a new class").shows("0 pupils so far");
    let link = format!("/join/{:.6}", page.body.split("/join/").nth(1).unwrap());
    assert!(!pupil.get(&link).shows("Your first name").text().contains("teacher's list"));
    pupil.post("/round", &[("name", "Bo")]);
    let first = format!("/class/results.csv?class={}", &server.links[0][6..]);
    assert!(teacher.get("/class/past").body.contains(&first));
    server.stop();

    for (hours, goes_on) in [(11, true), (13, false)] {
        let time = format!("strftime('%FT%TZ', 'now', '-{hours} hours')");
        sandbox
            .open_score_file()
            .execute(&format!("UPDATE classes SET last_active = {time}"), [])
            .unwrap();
        let server = sandbox.serve("--share");
        assert_eq!(server.links[0] == link, goes_on);
        server.stop();
    }
    assert!(sandbox.serve("").client().get(&first).body.contains("Ann,won"));
    sandbox.run("scores --reset --yes", "").ok();
    assert_eq!(sandbox.serve("").client().get(&first).status, 404);
}

#[test]
fn a_long_lock_holds_no_pupil_up_is_told_to_the_teacher_and_loses_no_result() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let (mut teacher, mut pupils) = (server.teacher(), ["A", "B", "C"].map(|it| server.pupil(it)));
    start(&mut teacher, "guess Classic", "7");
    let lock = open_with_class(&sandbox);
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    for pupil in &mut pupils {
        answer(pupil, &["50", "15"]).shows("You win");
    }
    let mut is_warned = || teacher.get("/class").text().contains("another program has locked it");
    wait_until("the warning", &mut is_warned);
    drop(lock);
    wait_until("a page without it", || !is_warned());
    drop(server);
    sandbox.serve("--share").teacher().get("/class").shows("3 of 3 have finished");
    assert_eq!(sandbox.history().len(), 3);
}

#[test]
fn a_result_that_could_not_be_written_is_stored_once_it_can_be() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let (mut teacher, mut pupil) = (server.teacher(), server.pupil("Ann"));
    let file = open_with_class(&sandbox);
    let version: u32 = file.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap();
    file.pragma_update(None, "user_version", 99).unwrap();
    start(&mut teacher, "guess Classic", "7");
    answer(&mut pupil, &["15"]).shows("You win");
    teacher.get("/class").shows("Results are not being kept");
    file.pragma_update(None, "user_version", version).unwrap();
    server.pupil("Bo");
    server.stop();
    sandbox.serve("--share").teacher().get("/class").shows("Ann ✓");
}
