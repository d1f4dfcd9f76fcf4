//! A class on a shared server, reached through loopback.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::http::{Client, Page};
use crate::support::{HOMEWORK, Sandbox, json};

/// Starts a round from the teacher's page, and returns the page that follows.
pub fn start_round(teacher: &mut Client, round: &str, seed: &str) -> Page {
    let page = teacher.get("/class");
    teacher.submit(&page, &[("start", round), ("seed", seed)])
}

/// Submits each line as a pupil's move in the current round, and returns the last page.
pub fn play_lines(pupil: &mut Client, lines: &[&str]) -> Page {
    lines.iter().fold(pupil.get("/round"), |page, line| pupil.submit(&page, &[("line", line)]))
}

fn without_seconds(table: &str) -> String {
    let cut = |row: &str| {
        let (start, last) = row.rsplit_once(',').unwrap();
        format!("{},{last}", start.rsplit_once(',').unwrap().0)
    };
    table.lines().map(cut).collect::<Vec<_>>().join("\n")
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
    let page = play_lines(&mut lucky, &["15"]).shows("You win");
    assert!(page.button("review").is_none() && page.button("next game").is_none());
    lucky.submit(&page, &[("do", "\"Review\"")]).shows("You win");
    play_lines(&mut wise, &["50", "15"]);
    let asked = play_lines(&mut rude, &["50", "give up"]);
    rude.press(&asked, "yes");
    let page = teacher.get("/class").shows("3 of 4 have finished");
    assert!(
        !teacher.get("/class/wall").text().contains("range finder")
            && !play_lines(&mut slow, &["1"]).text().contains("The number was")
    );

    let page = teacher.submit(&page, &[("remove", "Rude")]).shows("2 of 3 have finished");
    rude.get("/round").shows("not on the teacher's list");
    let page = teacher.press(&page, "Put back Rude").shows("Rude ✗");
    let page = teacher.submit(&page, &[("remove", "Rude")]);
    teacher.press(&page, "Show the trick");
    teacher.get("/class/wall").shows("The number was 15.");
    play_lines(&mut slow, &["15"]).shows("the range finder leans");
    let page = lucky.get("/round");
    lucky.press(&page, "review").shows("Your 15 was right");

    start_round(&mut teacher, "make24 Easy", "1").shows("0 of 3 have finished");
    lucky.submit(&page, &[("line", "15")]).shows("Make 24").shows("out of date");
    assert_eq!(
        without_seconds(&teacher.get("/class/results.csv").body),
        "\u{feff}round,game,seed,place,player,result,moves,help,best_moves,puzzle,name,solved,tries,any_help
1,Find my number: Classic,7,1,ann 2,won,2,,50,1,Find my number: Classic,true,1,
1,Find my number: Classic,7,2,Ann,won,1,,0,1,Find my number: Classic,true,1,
1,Find my number: Classic,7,3,'=<b>Bo,won,2,seen,0,1,Find my number: Classic,true,1,seen
2,Make 24: Easy,1,,Ann,unfinished,,,,1,Make 24: 1 3 10 12,false,0,
2,Make 24: Easy,1,,ann 2,unfinished,,,,1,Make 24: 1 3 10 12,false,0,
2,Make 24: Easy,1,,'=<b>Bo,unfinished,,,,1,Make 24: 1 3 10 12,false,0,"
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
    let page = start_round(&mut teacher, "guess Classic", "7");
    play_lines(&mut idle, &["50"]);
    teacher.press(&page, "Show the trick");
    late.get("/round").shows("counts as helped");
    assert!(!play_lines(&mut late, &["15"]).text().contains("off the score boards"));
    let rows = json(&sandbox.run("scores --seed 7 --format json", "").ok());
    assert_eq!(rows[0]["help"], "seen");

    start_round(&mut teacher, "guess Classic", "7");
    idle.get("/round").shows("Guess 1 of 5");
    play_lines(&mut idle, &["15"]);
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
    let values =
        page.split("name=\"start\" value=\"").skip(1).filter_map(|it| it.split('"').next());
    // A value without a space names a pack, and not a single game.
    let rounds: Vec<_> = values.filter(|round| round.contains(' ')).collect();
    assert!(rounds.len() >= 4);
    for round in rounds {
        start_round(&mut teacher, round, "");
        let [a, b] = pupils.each_mut().map(|pupil| {
            let asked = play_lines(pupil, &["give up"]);
            pupil.press(&asked, "yes").shows("You lose").text()
        });
        assert_eq!(a.replacen(" A ", " B ", 1).replace(" A (class", " B (class"), b, "{round}");
        teacher.get("/class").shows("2 of 2 have finished");
    }
    assert_eq!(start_round(&mut teacher, "guess Classic", "x").shows("not a number").status, 400);
}

#[test]
fn a_round_without_help_gives_no_answer_away() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, mut pupil) = (server.teacher(), server.pupil("Ann"));
    let page = teacher.get("/class");
    teacher.submit(&page, &[("start", "guess Classic"), ("seed", "7"), ("unaided", "on")]);
    let start = play_lines(&mut pupil, &["1"]).text();
    let words = ["Hint", "give up", "undo", "restart"].map(|it| ("line", it));
    for field in words.into_iter().chain([("do", "\"Hint\""), ("do", "\"GiveUp\"")]) {
        let page = pupil.get("/round");
        assert_eq!(pupil.submit(&page, &[field]).text(), start);
    }
    let lost = play_lines(&mut pupil, &["2", "3", "4", "5"]).shows("You lose");
    assert!(!lost.text().contains("The number was") && !lost.body.contains("tile answer"));

    let page = teacher.get("/class");
    assert!(page.body.contains("type=\"checkbox\" checked"), "it holds for the next round");
    teacher.press(&page, "Show the trick");
    let page = pupil.get("/round");
    pupil.press(&page, "review").shows("Review");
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
        "/packs",
        "/class",
        "/class/wall",
        "/class/past",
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
    start_round(&mut server.teacher(), "calc Easy", "");
    for action in [
        "\"Back\"",
        "{\"Go\":\"/scores\"}",
        "\"GiveUp\"",
        "{\"Confirm\":true}",
        "\"Next\"",
        "\"Back\"",
    ] {
        let page = pupil.get("/round");
        pupil.submit(&page, &[("do", action)]).shows("Calculator");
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
    let mut pupils: Vec<_> = (0..200).map(|_| server.pupil("Ann")).collect();
    let mut teacher = server.teacher();
    teacher.get("/");
    start_round(&mut teacher, "lame Race to 10, pupils start", "");
    assert!(pupils.iter_mut().all(|pupil| pupil.get("/round").status == 200));
    assert_eq!(late.post("/round", &[("name", "Bo")]).shows("takes 200 players").status, 503);
}

#[test]
fn a_pack_is_played_at_each_pupils_pace_and_the_wall_names_nobody() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, [mut quick, mut stuck, mut busy, _]) =
        (server.teacher(), ["Quick", "Stuck", "Busy", "Idle"].map(|name| server.pupil(name)));
    teacher.get("/class/wall").shows("4 pupils so far").shows("Stuck");
    let page = teacher.get("/class").shows("not being kept");
    teacher.submit(&page, &[("start", "pasted"), ("pack", "chess")]).shows("line 1");
    teacher.submit(&page, &[("start", "pasted"), ("pack", HOMEWORK)]).shows("Round 1. Week 3");

    let lost = play_lines(&mut quick, &["3", "2", "1"]).shows("You lose");
    quick.press(&lost, "try again");
    let won = play_lines(&mut quick, &["1", "2"]).shows("You win");
    assert!(won.button("review").is_none());
    quick.press(&won, "next puzzle").shows("puzzle 4 of 4");
    play_lines(&mut stuck, &["3", "2", "1"]);
    let page = play_lines(&mut busy, &["1", "1x2"]);
    let map = busy.press(&page, "map").shows("0 of 4 solved");
    assert!(map.button("home").is_none() && map.button("hand in").is_none());

    let page = teacher
        .get("/class")
        .shows("Quick · · ✓2 · 1 × Stuck · · ✗ · 0 × Busy … · · · 0 × Idle · · · ·");
    let page = teacher.submit(&page.shows("take two numbers (by 2)"), &[("trick", "3")]);
    let wall = teacher.get("/class/wall").shows("1 of 4 have solved it").shows("key number").text();
    assert!(["Quick", "Stuck", "Busy", "Idle", "%"].iter().all(|it| !wall.contains(it)), "{wall}");
    teacher.submit(&page, &[("trick", "0")]);
    teacher.get("/class/wall").shows("have solved each 1 0 2 0 3 1");
    assert!(stuck.get("/round").button("review").is_some());
    let table = without_seconds(&teacher.get("/class/results.csv").body);
    assert!(table.contains(",true,2,retry\n"), "{table}");
    assert!(!play_lines(&mut busy, &["1"]).text().contains("key number"));
    start_round(&mut teacher, "remainders", "").shows("Round 2. A lesson on remainders");
}

#[test]
fn a_pupil_stays_one_pupil_and_can_correct_a_name_or_hand_the_device_on() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, mut tablet) = (server.teacher(), server.pupil("Anm"));
    start_round(&mut teacher, "guess Classic", "7");
    play_lines(&mut tablet, &["50"]);
    tablet.close_browser();
    tablet.post("/round", &[("name", "Anm")]).shows("Guess 2 of 5");
    tablet.post("/round/name", &[("corrected", "Ann")]).shows("Ann").shows("Guess 2 of 5");
    tablet.post("/round/name", &[("name", "Bo")]).shows("Guess 1 of 5");
    let page = tablet.get("/round/name");
    tablet.press(&page, "I am Ann").shows("Guess 2 of 5");
    tablet.post("/round/name", &[("name", ""), ("again", "Nobody")]).shows("Who is playing?");

    let correct = |teacher: &mut Client, old, new| {
        teacher.post("/class", &[("pupil", old), ("corrected", new)])
    };
    let page = correct(&mut teacher, "bo", "Ann").shows("Another pupil is called Ann.");
    correct(&mut teacher, "Cy", "Di").shows("No pupil is called Cy");
    teacher.submit(&page, &[("remove", "Bo")]);
    correct(&mut teacher, "Ann", "Bo").shows("Bo … 0").shows("Put back Bo 2");
    correct(&mut teacher, "Bo", "Ann");
    let page = teacher.submit(&page, &[("remove", "Ann")]).shows("0 of 0");
    tablet.post("/round/name", &[("name", "ANN")]).shows("took that name off the list");
    teacher.press(&page, "Put back Ann").shows("Ann … 0");
    let asked = play_lines(&mut tablet, &["undo"]).shows("Undo? That counts as help.");
    tablet.press(&asked, "no");
    play_lines(&mut tablet, &["hint"]);
    assert!(teacher.get("/class/results.csv").body.contains(",Ann,unfinished,,hint,"));
}

#[test]
fn a_secret_that_was_guessed_at_under_another_name_counts_as_seen() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, mut tablet) = (server.teacher(), server.pupil("Zed"));
    start_round(&mut teacher, "guess Classic", "7");
    play_lines(&mut tablet, &["50", "15"]);
    tablet.post("/round/name", &[("name", "Ann")]);
    play_lines(&mut tablet, &["15"]).shows("You win");
    teacher.close_browser();
    teacher.get("/class").shows("Zed ✓ 1").shows("Ann ✓* 1");
}

#[test]
fn a_pasted_line_without_a_seed_is_a_new_game_in_each_round() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, _pupil) = (server.teacher(), server.pupil("Ann"));
    let old = teacher.get("/class");
    let page = teacher.submit(&old, &[("start", "pasted"), ("pack", "guess")]);
    teacher.submit(&page, &[("start", "pasted"), ("pack", "guess")]);
    let table = teacher.get("/class/results.csv").body;
    let seeds: Vec<_> = table.lines().skip(1).map(|row| row.split(',').nth(2)).collect();
    assert!(seeds.len() == 2 && seeds[0] != seeds[1], "{table}");
    teacher.submit(&old, &[("pack", "guess --seed 1")]).shows("the pack was not started");
}
