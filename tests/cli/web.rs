//! The browser's pages for one player, and the server's guards. No browser is needed.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::json;

use crate::support::Sandbox;
use crate::support::http::{Client, Page, between};

/// Starts a game from its options page.
pub fn play(client: &mut Client, game: &str, fields: &[(&str, &str)]) -> Page {
    let page = client.get(&format!("/{game}"));
    fill(client, &page, fields)
}

pub fn fill(client: &mut Client, page: &Page, fields: &[(&str, &str)]) -> Page {
    let name = |label: &str| {
        let after = page.body.split_once(&format!(">{label}</l")).unwrap().1;
        between(after, " name=\"field", "\"").map(|index| format!("field{index}")).unwrap()
    };
    let fields: Vec<_> = fields.iter().map(|&(label, value)| (name(label), value)).collect();
    let fields: Vec<_> = fields.iter().map(|(name, value)| (&**name, *value)).collect();
    client.submit(page, &[&fields[..], &[("do", "\"Submit\"")]].concat())
}

pub fn press_all(client: &mut Client, page: Page, labels: &[&str]) -> Page {
    labels.iter().fold(page, |page, label| client.press(&page, label))
}

/// Opens a page, and presses these buttons in turn.
pub fn open_and_press(client: &mut Client, url: &str, labels: &[&str]) -> Page {
    let page = client.get(url);
    press_all(client, page, labels)
}

#[test]
fn every_game_is_played_without_a_script_and_stored_in_the_score_file() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();

    let page = play(client, "guess", &[("Game number", "7")]);
    let page = client.submit(&page, &[("line", "50")]).shows("between 14 and 29");
    press_all(client, page, &["hint", "15", "review", "next"]).shows("(1) 100 numbers");

    let page = play(client, "lame", &[("Count up to", "1"), ("Who starts", "you")]);
    press_all(client, page, &["1", "undo", "1"]).shows("You win").shows("Not stored");

    let page =
        open_and_press(client, "/ways/calc", &["Campaign", "1", "+6", "x5"]).shows("You win");
    client.press(&page, "map").shows("1 solved, 138 open");

    let page = play(client, "make24?play=Your+own+hand", &[("Numbers", "1 2 3 4")]);
    press_all(client, page, &["1", "×", "2", "×", "3", "×", "4"]).shows("You win");

    assert_eq!(sandbox.stored("moves"), json!(["50 15", "1", "+6 x5", "1x2 2x3 6x4"]));
    let page = client.get("/scores").shows("played 4 won 4");
    press_all(client, page, &["Past games", "Open"]).shows("Review: Make 24");
}

#[test]
fn the_explorer_rates_a_level_and_plays_it() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    let page = client.get("/difficulty");
    let page = client.submit(&page, &[("field3", "+5 x2")]).shows("Solvable in 3 presses");
    let page = client.press(&page, "play").shows("Target 50");
    assert_eq!(client.press(&page, "back").path, "/difficulty?buttons=%2B5+x2");
}

#[test]
fn a_reload_the_back_button_or_a_second_tab_loses_no_game_and_repeats_no_move() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let level = [("Start", "0"), ("Target", "9"), ("Presses", "9"), ("Buttons", "+1")];
    let first = play(client, "calc?play=Build+a+level", &level);
    let second = client.press(&first, "+1").shows("8 presses left");
    client.press(&first, "+1").shows("out of date").shows("8 presses left");
    client.get("/").shows("Continue Calculator");
    client.get("/scores");
    client.press(&second, "+1").shows("7 presses left");
    client.get("/play").shows("7 presses left");
}

#[test]
#[cfg(unix)]
fn a_restart_of_the_server_keeps_the_player_and_the_game() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let mut client = server.client();
    let page = client.get("/player");
    fill(&mut client, &page, &[("Your name", "Zoë; <i>")]).shows("Hello, Zoë; <i>!");
    let page = play(&mut client, "guess", &[("Highest number", "1000000000")]);
    let page = client.submit(&page, &[("line", "1")]).shows("Guess 2");
    client.submit(&page, &[("line", "2")]).shows("Guess 3");
    assert!(server.stop().success());

    let server = sandbox.serve("");
    let mut again = server.client_with_cookies_of(&client);
    again.submit(&page, &[("line", "3")]).shows("out of date").shows("Guess 3");
    assert!(!again.get("/").shows("numgames · Zoë; <i>").body.contains("<i>"));
    assert_eq!(server.client().get("/play").path, "/");
}

#[test]
fn what_was_typed_in_a_try_that_is_gone_is_not_part_of_the_next_move() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--no-save");
    let typed = open_and_press(&mut server.client(), "/play/make24?numbers=1+2+3+4", &["1", "+"]);
    server.stop();
    let server = sandbox.serve("");
    let page = open_and_press(&mut server.client(), &typed.path, &["2", "+", "4"]);
    page.shows("2 + 4 = 6");
}

#[test]
fn a_secret_is_not_in_the_page_before_its_time() {
    let server = Sandbox::new().serve("--no-save");
    let page = |seed| {
        let page = play(&mut server.client(), "guess", &[("Game number", seed)]);
        page.body.replace(page.hidden("turn").unwrap(), "")
    };
    assert_eq!(page("7"), page("42"));
}

#[test]
fn no_form_names_a_file() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    for path in ["/calc", "/worksheet"] {
        assert!(!client.get(path).shows(" number").body.contains("file"), "{path}");
    }
    assert_eq!(client.get("/../Cargo.toml").status, 404);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Sandbox::new().serve("--no-save");
    let (client, own) = (&mut server.client(), format!("http://127.0.0.1:{}", server.port));
    for (host, status) in [("localhost:1", 200), ("evil.test", 403), ("127.0.0.1.evil.test", 403)] {
        assert_eq!(client.request("GET", "/", &[("Host", host)], "").status, status, "{host}");
    }
    for (origin, status) in
        [(&*own, 200), ("http://evil.test", 403), ("http://127.0.0.1:1", 403), ("null", 403)]
    {
        let headers = [("Origin", origin), ("Content-Type", "application/x-www-form-urlencoded")];
        assert_eq!(client.request("POST", "/", &headers, "").status, status, "{origin}");
    }
}

#[test]
fn every_response_has_a_strict_policy() {
    let server = Sandbox::new().serve("--no-save");
    for path in ["/", "/scores", "/worksheet?field0=Make+24", "/class", "/nowhere", "/keys.js"] {
        let page = server.client().get(path);
        let policy = page.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{path}");
        assert!(!page.body.contains(" style=\""), "{path}");
    }
}

#[test]
fn a_request_or_a_search_past_its_limit_is_refused() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    let huge = client.request("POST", "/", &[("Content-Length", "999999999")], "");
    assert_eq!(huge.shows("the most is 32 KiB").status, 413);
    assert_eq!(client.post("/", &[("do", "nonsense")]).status, 400);
    assert_eq!(client.post("/player", &[("field0", &"n".repeat(1001))]).status, 413);
    let buttons = "+2 x2 -4 +/- 8 Store 000002=>1";
    let level = [("Start", "2"), ("Target", "7"), ("Presses", "1000"), ("Buttons", buttons)];
    play(client, "calc?play=Build+a+level", &level).shows("more than 500000 positions");
}

#[test]
fn a_request_that_never_ends_is_given_up_and_holds_up_no_other() {
    let server = Sandbox::new().serve("--no-save");
    let unfinished_body = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n";
    let streams = ["GET / HT", unfinished_body].map(|start| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    });
    assert_eq!(server.client().get("/").status, 200);
    let [_, answer] = streams.map(|mut stream| {
        let mut answer = String::new();
        stream.set_read_timeout(Some(crate::support::TIMEOUT)).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    });
    assert!(answer.contains("more than 10 seconds"), "{answer}");
}

#[test]
fn a_port_in_use_gets_a_clear_message() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let run = sandbox.run(&format!("web --port {}", server.port), "");
    assert!(run.status == 1 && run.stderr.contains("is in use"), "{run:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_shared_server_listens_beyond_loopback() {
    for (flags, address) in [("", "0100007F"), ("--share", "00000000")] {
        let sandbox = Sandbox::new();
        let server = sandbox.serve(flags);
        let listening = format!("{address}:{:04X} 00000000:0000 0A", server.port);
        assert!(std::fs::read_to_string("/proc/net/tcp").unwrap().contains(&listening), "{flags}");
    }
}

#[test]
fn a_yes_that_waited_for_the_server_to_start_again_is_carried_out() {
    let sandbox = Sandbox::new();
    let old = sandbox.serve("--share");
    let (mut teacher, mut pupil) = (old.teacher(), old.pupil("Ann"));
    crate::class::start_round(&mut teacher, "guess Classic", "7");
    let games = [crate::class::play_lines(&mut pupil, &["50"]), teacher.get("/play/calc?level=1")];
    let mut clients = [pupil, teacher];
    let questions: Vec<_> =
        clients.iter_mut().zip(&games).map(|(it, game)| it.press(game, "give up")).collect();
    old.stop();

    let server = sandbox.serve("--share");
    for (client, question) in clients.iter().zip(&questions) {
        server.client_with_cookies_of(client).press(question, "yes, give up").shows("You lose");
    }
}
