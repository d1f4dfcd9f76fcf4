//! A class on a shared server, reached through loopback.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::http::{Client, Page};
use crate::support::{Sandbox, json};

fn start(teacher: &mut Client, round: &str, seed: &str) -> Page {
    let page = teacher.get("/class");
    teacher.submit(&page, &[("start", round), ("seed", seed)])
}

fn answer(pupil: &mut Client, lines: &[&str]) -> Page {
    lines.iter().fold(pupil.get("/round"), |page, line| pupil.submit(&page, &[("line", line)]))
}

#[test]
fn a_round_from_joining_to_the_results() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let mut teacher = server.teacher();
    let [mut lucky, mut wise, mut slow, mut rude] =
        ["Ann", " ann ", "=<b>Bo", "Rude"].map(|name| server.pupil(name));
    lucky.get("/").shows("Hello, Ann!");
    let page = teacher.get("/class").shows("4 pupils so far").shows(&server.links[0]);
    assert!(!page.body.contains("<b>") && !page.body.contains(&server.links[1][9..]));

    teacher.submit(&page, &[("start", "guess Classic"), ("seed", "7")]);
    teacher.submit(&page, &[("start", "guess Classic")]).shows("Round 1.");
    let page = answer(&mut lucky, &["15"]).shows("You win");
    assert!(page.button("review").is_none() && page.button("next game").is_none());
    lucky.submit(&page, &[("do", "\"Review\"")]).shows("You win");
    answer(&mut wise, &["50", "15"]);
    let asked = answer(&mut rude, &["50", "give up"]);
    rude.press(&asked, "yes");
    let page = teacher.get("/class").shows("3 of 4 have finished");
    assert!(
        !page.text().contains("range finder")
            && !answer(&mut slow, &["1"]).text().contains("The number was")
    );

    let page = teacher.submit(&page, &[("remove", "Rude")]).shows("2 of 3 have finished");
    rude.get("/round").shows("not on the teacher's list");
    let page = teacher.press(&page, "Put the last name back").shows("Rude 100% gave up");
    let page = teacher.submit(&page, &[("remove", "Rude")]);
    teacher.press(&page, "Show the trick").shows("The number was 15.");
    answer(&mut slow, &["15"]).shows("the range finder leans");
    let page = lucky.get("/round");
    lucky.press(&page, "review").shows("Your 15 was right");

    start(&mut teacher, "make24 Easy", "1").shows("0 of 3 have finished");
    lucky.submit(&page, &[("line", "15")]).shows("Make 24, easy hand").shows("out of date");
    assert_eq!(
        teacher.get("/class/results.csv").body,
        "round,game,seed,place,player,result,moves,help,best_moves
1,Find my number: Classic,7,1,ann 2,won,2,,50
1,Find my number: Classic,7,2,Ann,won,1,,0
1,Find my number: Classic,7,3,'=<b>Bo,won,2,seen,0
2,Make 24: Easy,1,,Ann,unfinished,,,
2,Make 24: Easy,1,,ann 2,unfinished,,,
2,Make 24: Easy,1,,'=<b>Bo,unfinished,,,
"
    );
    assert_eq!(
        sandbox.stored("player")[1],
        json!(format!("ann 2 (class {})", &server.links[0][6..]))
    );
}

#[test]
fn the_trick_makes_a_try_seen_everywhere_and_a_repeated_seed_is_a_new_try() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let (mut teacher, [mut late, mut idle]) =
        (server.teacher(), ["Late", "Idle"].map(|name| server.pupil(name)));
    let page = start(&mut teacher, "guess Classic", "7");
    answer(&mut idle, &["50"]);
    teacher.press(&page, "Show the trick");
    late.get("/round").shows("counts as helped");
    assert!(!answer(&mut late, &["15"]).text().contains("Not ranked"));
    let rows = json(&sandbox.run("scores --seed 7 --format json", "").ok());
    assert_eq!(rows[0]["help"], "seen");

    start(&mut teacher, "guess Classic", "7");
    idle.get("/round").shows("Guess 1 of 5");
    answer(&mut idle, &["15"]);
    assert!(
        teacher
            .get("/class/results.csv")
            .body
            .contains("2,Find my number: Classic,7,1,Idle,won,1,seen,0")
    );
}

#[test]
fn every_round_on_the_teachers_page_gives_all_pupils_one_game() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, mut pupils) = (server.teacher(), ["A", "B"].map(|name| server.pupil(name)));
    let page = teacher.get("/class").body;
    let rounds: Vec<_> = page.split("name=\"start\" value=\"").skip(1).collect();
    assert!(rounds.len() >= 4);
    for round in rounds.iter().filter_map(|rest| rest.split('"').next()) {
        start(&mut teacher, round, "");
        let [a, b] = pupils.each_mut().map(|pupil| {
            let asked = answer(pupil, &["give up"]);
            pupil.press(&asked, "yes").shows("You lose").text()
        });
        assert_eq!(a.replacen(" A ", " B ", 1), b, "{round}");
        teacher.get("/class").shows("2 of 2 have finished");
    }
    assert_eq!(start(&mut teacher, "guess Classic", "x").shows("not a number").status, 400);
}

#[test]
fn a_round_without_help_gives_no_answer_away() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, mut pupil) = (server.teacher(), server.pupil("Ann"));
    let page = teacher.get("/class");
    teacher.submit(&page, &[("start", "guess Classic"), ("unaided", "on")]);
    let start = pupil.get("/round").text();
    for field in [("line", "Hint"), ("line", "give up"), ("do", "\"Hint\""), ("do", "\"GiveUp\"")] {
        let page = pupil.get("/round");
        assert_eq!(pupil.submit(&page, &[field]).text(), start);
    }
}

#[test]
fn nothing_is_served_without_the_code_and_a_pupil_reaches_only_the_round() {
    let server = Sandbox::new().serve("--share --no-save");
    let owners = [
        "/play",
        "/scores",
        "/player",
        "/difficulty",
        "/worksheet",
        "/class",
        "/class/results.csv",
    ];
    for path in owners.into_iter().chain(["/", "/round", "/style.css", "/nowhere"]) {
        assert_eq!(server.client().get(path).shows("Type the code").status, 403, "{path}");
    }
    let mut pupil = server.pupil("Ann");
    for path in owners {
        assert_eq!((pupil.get(path).status, pupil.post(path, &[]).status), (403, 403), "{path}");
        assert_eq!(server.teacher().get(path).status, 200, "{path}");
    }
    start(&mut server.teacher(), "calc Easy", "");
    for action in [
        "\"Back\"",
        "{\"Open\":5}",
        "\"GiveUp\"",
        "{\"Confirm\":true}",
        "{\"NextGame\":0}",
        "\"Back\"",
    ] {
        let page = pupil.get("/round");
        pupil.submit(&page, &[("do", action)]).shows("Calculator, easy level");
    }
    pupil.get("/round").shows("You lose");
}

#[test]
fn wrong_codes_are_slowed_down_and_a_flood_of_them_is_refused() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut joined, started) = (server.pupil("Ann"), Instant::now());
    let statuses: Vec<_> = std::thread::scope(|scope| {
        let paths = ["/join/AAAAAA", "/teacher/1"].into_iter().cycle().take(30);
        let server = &server;
        let tries: Vec<_> =
            paths.map(|path| scope.spawn(move || server.client().get(path).status)).collect();
        joined.get("/round").shows("Hello, Ann!");
        tries.into_iter().map(|it| it.join().unwrap()).collect()
    });
    let checked = statuses.iter().filter(|&&status| status == 403).count();
    assert!(statuses.contains(&429) && started.elapsed() >= Duration::from_secs(checked as u64));
    let typed = format!("/join?code={}", server.links[0][6..].to_lowercase());
    server.client().get(&typed).shows("Your first name");
}

#[test]
fn a_name_and_a_class_have_their_limits() {
    let server = Sandbox::new().serve("--share --no-save");
    let mut late = server.client();
    late.get(&server.links[0]);
    for name in [" ", &"n".repeat(21), "a\u{202e}b"] {
        late.post("/round", &[("name", name)]).shows("from 1 to 20 letters");
    }
    (0..200).for_each(|_| drop(server.pupil("Ann")));
    assert_eq!(late.post("/round", &[("name", "Bo")]).shows("takes 200 players").status, 503);
}
