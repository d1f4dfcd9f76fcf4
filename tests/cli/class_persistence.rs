//! A class outlasts its server, and a lock on the score file.

use std::net::{Ipv4Addr, TcpListener};
use std::thread;
use std::time::Duration;

use rusqlite::Connection;

use crate::class::{play_lines, start_round};
use crate::support::http::Server;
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
    let page = start_round(&mut teacher, "guess Classic", "7");
    play_lines(&mut done, &["15"]);
    teacher.press(&page, "Show the trick");
    teacher.submit(&page, &[("remove", "Gone")]);
    teacher.submit(&page, &[("pack", HOMEWORK), ("unaided", "on")]);
    let game = play_lines(&mut midway, &["2", "x2"]);
    let won = play_lines(&mut done, &["1", "1x2x3x4"]).shows("You win");
    let (table, links) = (teacher.get("/class/results.csv").body, old.links.clone());
    drop(old);

    let server = sandbox.serve("--share");
    assert_eq!(server.links, links);
    let mut teacher = server.client_with_cookies_of(&teacher);
    teacher.get("/class").shows("Round 2. Week 3").shows("Put back Gone");
    assert_eq!(teacher.get("/class/results.csv").body, table);
    let page =
        server.client_with_cookies_of(&midway).submit(&game, &[("line", "x2 x2")]).shows("You win");
    assert!(!page.text().contains("out of date"));
    let page =
        server.client_with_cookies_of(&done).press(&won, "next puzzle").shows("puzzle 2 of 4");
    assert!(page.button("hint").is_none());
    server.client_with_cookies_of(&gone).get("/round").shows("not on the teacher's list");

    let other = sandbox.serve("--share");
    assert_ne!(other.links, links, "a class that is going on is not taken over");
}

#[test]
fn a_class_ends_by_the_teacher_or_after_twelve_idle_hours_and_its_results_stay() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let (mut teacher, mut pupil) = (server.teacher(), server.pupil("Ann"));
    let page = start_round(&mut teacher, "guess Classic", "7");
    play_lines(&mut pupil, &["15"]);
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
    start_round(&mut teacher, "guess Classic", "7");
    let lock = open_with_class(&sandbox);
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    for pupil in &mut pupils {
        play_lines(pupil, &["50", "15"]).shows("You win");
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
    start_round(&mut teacher, "guess Classic", "7");
    play_lines(&mut pupil, &["15"]).shows("You win");
    teacher.get("/class").shows("Results are not being kept");
    file.pragma_update(None, "user_version", version).unwrap();
    server.pupil("Bo");
    server.stop();
    sandbox.serve("--share").teacher().get("/class").shows("Ann ✓");
}

#[test]
fn a_class_whose_port_is_taken_by_another_program_goes_on_at_a_new_one() {
    let sandbox = Sandbox::new();
    let old = sandbox.serve("--share");
    let (pupil, links, port) = (old.pupil("Ann"), old.links.clone(), old.port);
    drop(old);

    let _stranger = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).unwrap();
    let server = sandbox.serve("--share");
    assert_eq!(server.links, links);
    server.client_with_cookies_of(&pupil).get("/round").shows("Hello, Ann!");
}

#[test]
fn a_pupil_is_told_that_they_are_in_only_once_that_is_stored() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let lock = open_with_class(&sandbox);
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(300));
        drop(lock);
    });
    server.pupil("Ann").get("/round").shows("You are in");
    drop(server);
    sandbox.serve("--share").teacher().get("/class").shows("1 pupil so far");
}

#[test]
fn a_pupil_can_be_removed_and_put_back_after_the_class_has_ended() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let (mut teacher, mut pupils) = (server.teacher(), ["Ann", "Bo"].map(|it| server.pupil(it)));
    let page = start_round(&mut teacher, "guess Classic", "7");
    pupils.iter_mut().for_each(|pupil| drop(play_lines(pupil, &["15"])));
    let page = teacher.submit(&page, &[("remove", "Ann")]);
    let page = teacher.press(&page, "Yes, end it");
    let page = teacher.press(&page, "Put back Ann").shows("2 of 2 have finished");
    teacher.submit(&page, &[("remove", "Bo")]).shows("1 of 1 have finished");
    let code = server.links[0][6..].to_owned();
    server.stop();

    let server = sandbox.serve("");
    let mut owner = server.client();
    owner.get("/class/past").shows("1 pupil").shows("Put back Bo");
    owner.post("/class/past", &[("class", &code), ("restore", "Bo")]).shows("2 pupils");
    assert!(owner.get("/class/results.csv").body.contains("Bo,won"));
}

#[test]
fn a_new_class_asks_before_it_replaces_one_that_is_not_kept() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, _pupil) = (server.teacher(), server.pupil("Ann"));
    let page = start_round(&mut teacher, "guess Classic", "7");
    let page = teacher.press(&page, "Yes, end it").shows("its 1 round and 1 pupil would go");
    assert!(page.button("Start a new class").is_none());
    teacher.press(&page, "Yes, start a new class").shows("0 pupils so far");
}

#[test]
fn two_classes_each_go_on_at_their_own_port() {
    let sandbox = Sandbox::new();
    let servers = ["Ann", "Bo"].map(|name| {
        let server = sandbox.serve("--share");
        server.pupil(name);
        server
    });
    let classes = servers.map(|server| (server.port, server.links.clone()));
    let _restarted = classes.map(|(port, links)| {
        let server = Server::start(sandbox.command(&format!("web --share --port {port}")));
        assert_eq!(server.links, links);
        server
    });
}
