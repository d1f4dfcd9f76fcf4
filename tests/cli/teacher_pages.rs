//! Making a pack, playing it and reading its results, in a browser without a script.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::http::{Client, Page, between};
use crate::support::{HOMEWORK, HOMEWORK_SOLUTION, Sandbox, json};

/// Follows the first link that has this text.
pub fn follow(client: &mut Client, page: &Page, label: &str) -> Page {
    let link = page.body.split("<a ").find(|it| it.contains(&format!(">{label}</a>")));
    let target = link.and_then(|link| between(link, "href=\"", "\""));
    client.get(
        &target.unwrap_or_else(|| panic!("no {label} in {}", page.text())).replace("&amp;", "&"),
    )
}

#[test]
fn a_pack_is_made_by_picking_and_its_file_plays() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/packs/new");
    let young =
        [("field2", "4"), ("field4", "5"), ("field5", "yes"), ("title", "Class <3>"), ("add", "")];
    let page = client.submit(&page, &young).shows("Added 4 puzzles.");
    let page = client.submit(&page, &[("field1", "LameGame"), ("field2", "99"), ("add", "")]);
    let page = client
        .submit(&page.shows("from 1 to 20"), &[("field2", "2"), ("field4", "Races"), ("add", "")]);
    let page = client.get(&page.shows("Your pack: 6 puzzles").path).shows("Races");

    let swapped = client.press(&page, "Swap");
    assert_ne!(swapped.path, page.path);
    let removed = client.press(&swapped, "×").shows("5 puzzles");
    let gone = between(swapped.button("×").unwrap(), "value=\"", "\"").unwrap();
    let page = client.submit(&removed, &[("remove", gone)]).shows("5 puzzles");

    let saved = client.submit(&page, &[("title", "Class <3>"), ("unaided", "on"), ("save", "")]);
    let saved = saved.shows("Class <3>").shows("5 puzzles, with no hints");
    let sheet = follow(client, &saved, "Print the puzzles")
        .lacks("answers")
        .shows("need a computer: 4 and 5.");
    assert!(sheet.body.contains('×') && !sheet.body.contains("<3>"));
    let file = follow(client, &saved, "Save the pack file").body;
    assert_eq!(file.matches("--max 5 --no-fractions").count(), 3, "{file}");
    sandbox.write("made.txt", file);
    assert!(sandbox.run("play made.txt", "").ok().starts_with("Pack: Class <3>, 5 puzzles"));
}

#[test]
fn a_draft_does_not_outgrow_its_address() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    let lines = (0..190).map(|seed| format!("guess --seed {seed} # {}\n", "é".repeat(20)));
    let query = serde_urlencoded::to_string([("text", lines.collect::<String>())]).unwrap();
    let page = client.get(&format!("/packs/new?{query}"));
    client.submit(&page, &[("add", "")]).shows("cannot hold a longer pack").shows("190 puzzles");
}

#[test]
fn a_link_asks_for_a_name_plays_through_a_restart_and_ends_with_the_code() {
    let sandbox = Sandbox::new();
    sandbox.write("homework.txt", HOMEWORK.replace("Chapter", "No hints\nChapter"));
    let link = sandbox.run("play homework.txt --link ''", "").ok();
    let server = sandbox.serve("");
    let mut client = server.client();
    let page = client.get(link.trim().trim_start_matches('#')).shows("Who is playing?");
    let page =
        client.submit(&page, &[("field0", " "), ("do", "\"Submit\"")]).shows("cannot be blank");
    let map =
        client.submit(&page, &[("field0", "Ann"), ("do", "\"Submit\"")]).shows("0 of 4 solved");
    let home = client.press(&map, "home");
    client.press(&home, "Your pack Week 3").shows("0 of 4 solved");
    let page = client.submit(&map, &[("line", "4")]).shows("Guess 1 of 5");
    assert!(["hint", "undo", "restart", "give up"].iter().all(|it| page.button(it).is_none()));
    assert!(!client.get(&format!("/help{}", page.path)).text().contains("best move"));
    let page = ["1", "2", "3", "4", "5"]
        .iter()
        .fold(page, |page, it| client.submit(&page, &[("line", it)]));
    let page = page.shows("You lose");
    assert!(page.button("review").is_none() && !page.text().contains("The number was"));
    assert!(!page.body.contains("tile answer"));
    client.submit(&page, &[("do", "\"Review\"")]).shows("not open yet");
    let id = page.hidden("turn").unwrap().splitn(3, '-').last();
    client.get(&format!("/scores/games/{}", id.unwrap())).shows("not open yet");
    let page = client.press(&page, "try again");
    let page = client.submit(&page, &[("line", "50")]).shows("Guess 2 of 5");

    server.stop();
    let server = sandbox.serve("");
    let mut client = server.client_with_cookies_of(&client);
    let page = client.submit(&page, &[("line", "67")]).shows("You win");
    let page = client.press(&page, "hand in").shows("Ann: 1 of 4 solved");
    let rows = json(&sandbox.run("results homework.txt - --format json", page.text()).ok());
    assert_eq!((&rows[3]["tries"], &rows[3]["help"]), (&2.into(), &"seen".into()));
}

#[test]
fn pasted_and_uploaded_codes_make_a_grid_that_lasts_and_can_be_stepped_through() {
    let sandbox = Sandbox::new();
    let [ann, bo] = [("Ann", HOMEWORK_SOLUTION), ("<Bo>", "3+4\nrestart\n1x2\n")]
        .map(|(name, lines)| Sandbox::new().hand_in(name, lines));
    let server = sandbox.serve("");
    let client = &mut server.client();
    client
        .post("/packs", &[("text", "chess\nlame")])
        .shows("line 1: \"chess\"")
        .shows("line 2: lame needs");
    let pack = client.post("/packs", &[("text", HOMEWORK)]);
    let page = follow(client, &pack, "Results");
    client.submit(&page, &[("codes", "Hello")]).shows("There is no code");
    client
        .submit(&page, &[("codes", &format!("{ann} {}", &bo[..30]))])
        .shows("new work from Ann.")
        .shows("damaged");
    let mailbox = "Dear teacher\n".repeat(300_000) + &bo;
    client.request("POST", &format!("{}?files=mail", page.path), &[], &mailbox).shows("2 players");

    server.stop();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page =
        client.get(&page.path).shows("<Bo> …↺1 · · · 0").shows("Ann ✓ ✓ ✓ ✓ 4").shows("4+3 (by 1)");
    let steps = follow(client, &page, "…↺1").shows("<Bo>, puzzle 1").shows("put 24 out of reach");
    client.press(&steps, "next").shows("(1) 3 + 4 = 7");
    follow(client, &steps, "2").shows("1 x 2 = 2: part of a solution");
    assert_eq!(follow(client, &steps, "Results").path, page.path);
    let table = follow(client, &page, "Download as CSV").body;
    assert!(table.starts_with("\u{feff}player,puzzle,") && table.lines().count() == 9);

    let asked =
        client.press(&page, "×").shows("Remove <Bo> , with 1 puzzle tried?").shows("2 players");
    client.press(&asked, "Yes, remove it").shows("<Bo> is removed").shows("1 player");
    let pack = client.get(&pack.path);
    client.press(&pack, "Yes, remove it").shows("Week 3 is removed");
    client.get(&page.path).shows("not here");
    server.stop();
    assert!(
        !String::from_utf8_lossy(&std::fs::read(sandbox.score_file()).unwrap())
            .contains(&ann[..20])
    );
}

#[test]
fn removing_a_player_twice_leaves_their_namesake() {
    let codes = ["1x2\n", "3x4\n"].map(|lines| Sandbox::new().hand_in("Ann", lines)).join(" ");
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    let pack = client.post("/packs", &[("text", HOMEWORK)]);
    let page = follow(client, &pack, "Results");
    let page = client.submit(&page, &[("codes", &codes)]).shows("Ann (2)");
    let asked = client.press(&page, "×");
    for _ in 0..2 {
        client.press(&asked, "Yes, remove it").shows("1 player");
    }
}

#[test]
fn a_printed_key_is_help_and_a_puzzle_is_not_charged_the_time_of_another() {
    let sandbox = Sandbox::new();
    sandbox.write("homework.txt", HOMEWORK);
    let server = sandbox.serve("--player Ann");
    let client = &mut server.client();
    let pack = client.post("/packs", &[("text", HOMEWORK)]);
    let map = follow(client, &pack, "Play it");
    let started = Instant::now();
    let first = client.submit(&map, &[("line", "1")]);
    let second = client.submit(&map, &[("line", "2")]);
    // The second puzzle stays open for longer than the first was, however slowly they opened.
    sleep(started.elapsed() + Duration::from_secs(3));
    follow(client, &pack, "Print it with answers");
    client.submit(&first, &[("line", "1x2x3x4")]).shows("You win");
    let page = client.submit(&second, &[("line", "x2 x2 x2")]).shows("You win");
    let code = client.press(&page, "map");
    let code = client.press(&code, "hand in").text();
    let rows = json(&sandbox.run("results homework.txt - --format json", code).ok());
    assert!(rows[0]["seconds"].as_u64() < rows[1]["seconds"].as_u64(), "{rows:?}");
    assert_eq!(rows[0]["help"], "seen");
}

#[test]
fn each_change_to_a_drafts_puzzles_can_be_undone_in_turn() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    let query = serde_urlencoded::to_string([("text", HOMEWORK)]).unwrap();
    let puzzles = |page: &Page| between(&page.text(), "Your pack:", "Save").unwrap().to_owned();
    let mut page = client.get(&format!("/packs/new?{query}"));
    let mut drafts = Vec::new();
    for button in ["Swap", "×", "×", "Add them"] {
        drafts.push(puzzles(&page));
        page = client.press(&page, button);
        assert!(!drafts.contains(&puzzles(&page)), "{button}");
    }
    page = page.shows("Your pack: 7 puzzles");
    for draft in drafts.iter().rev() {
        page = client.submit(&page, &[("title", "Typed since"), ("undo", "yes")]);
        assert_eq!(puzzles(&page), *draft);
    }
    assert!(page.button("Undo").unwrap().contains("disabled") && page.body.contains("Typed since"));
}

/// Opens two packs, and returns the pages of their results.
fn two_packs(client: &mut Client) -> [Page; 2] {
    [HOMEWORK, "Title: Races\nlame --limit 2 --first you\nlame --limit 4 --first you"].map(|text| {
        let pack = client.post("/packs", &[("text", text)]);
        follow(client, &pack, "Results")
    })
}

#[test]
fn results_count_each_packs_own_codes_players_and_solvers() {
    let ann = Sandbox::new();
    let early = ann.hand_in("Ann", "1x2x3x4\n");
    let late = ann.hand_in("Ann", "x2 x2 x2\n");
    let bo = Sandbox::new().hand_in("Bo", "3+4\n");
    let server = Sandbox::new().serve("");
    let client = &mut server.client();
    let [week, races] = two_packs(client);
    let page = client.submit(&week, &[("codes", &format!("{early} {bo}"))]);
    page.shows("Found 2 codes. Week 3: new work from Ann and Bo.").shows("Ann ✓ · · · 1");
    let page = client.submit(&week, &[("codes", &format!("{late} {bo}"))]);
    let page = page.shows("Week 3: Ann goes from 1 to 2 solved. Nothing was new in 1 code.");
    let page = page.shows("2 players").shows("Ann ✓ ✓ · · 2").shows("Bo … · · · 0");
    page.shows("1 2 3 4 2 50%").shows("Doubling 1 100%");

    assert!(!client.get(&races.path).text().contains("player"));
    let list = client.get("/packs").shows("Your packs Races Play Results Week 3 Play Results");
    assert!(!list.text().contains("older"));
    follow(client, &races, "The pack").shows("Its 2 puzzles and 0 handed-in codes would go");
    follow(client, &week, "The pack").shows("Its 4 puzzles and 2 handed-in codes would go");
}

#[test]
fn removing_a_player_asks_first_and_a_pack_goes_only_with_the_codes_that_were_named() {
    let codes = ["Ann", "Bo"].map(|name| Sandbox::new().hand_in(name, HOMEWORK_SOLUTION)).join(" ");
    for flags in ["", "--no-save"] {
        let server = Sandbox::new().serve(flags);
        let client = &mut server.client();
        let [week, races] = two_packs(client);
        let asked = follow(client, &week, "The pack").shows("0 handed-in codes");
        let page = client.submit(&week, &[("codes", &codes)]);
        let question = client.press(&page, "×").shows("with 4 puzzles tried?");
        follow(client, &question, "No, keep it").shows("2 players");
        assert!(client.get(&races.path).button("Yes, remove it").is_none());

        let asked = client.press(&asked, "Yes, remove it");
        let asked = asked.shows("Nothing was removed, since it now has 4 puzzles and 2 handed-in");
        client.get(&week.path).shows("2 players");
        client.press(&asked, "Yes, remove it").shows("Week 3 is removed").shows("Races");
    }
}

#[test]
fn a_guests_view_of_the_results_overwrites_no_code_that_came_meanwhile() {
    let [ann, bo, cy] =
        ["Ann", "Bo", "Cy"].map(|name| Sandbox::new().hand_in(name, HOMEWORK_SOLUTION));
    let server = Sandbox::new().serve("");
    let [teacher, guest] = &mut [server.client(), server.client()];
    let [week, _] = two_packs(teacher);
    let be_guest = |client: &mut Client, choice| {
        let page = client.get("/player");
        client.submit(&page, &[("field1", choice), ("do", "\"Submit\"")]);
    };
    be_guest(guest, "yes");
    guest.submit(&week, &[("codes", &ann)]).shows("not being kept");
    teacher.submit(&week, &[("codes", &bo)]).shows("1 player");
    be_guest(guest, "no");
    guest.submit(&week, &[("codes", &cy)]);
    teacher.get(&week.path).shows("3 players");
}

#[test]
fn the_ages_set_numbers_and_buttons_that_can_be_seen_and_changed() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/packs/new");
    let page = client.submit(&page, &[("field0", "ages 7 to 9"), ("field1", "Calculator")]);
    assert!(page.body.contains("value=\"+ -\"") && page.body.contains("value=\"30\""));
    let page =
        client.submit(&page, &[("field2", "20"), ("field5", "25"), ("add", "")]).shows("Added 20");
    let page = client.press(&page.lacks("Campaign"), "Swap");
    let page = client.submit(&page, &[("field1", "Countdown"), ("field2", "5"), ("add", "")]);
    let page =
        client.submit(&page, &[("title", "Young"), ("note", "By Friday")]).shows("25 puzzles");

    // Leaving the page loses nothing.
    let list = server.client().get("/packs").shows("Young not saved yet");
    assert_eq!(follow(client, &list, "<bdi>Young</bdi>").text(), client.get(&page.path).text());
    let saved = client.submit(&page, &[("title", "Young"), ("note", "By Friday"), ("save", "")]);
    client.get("/packs").lacks("not saved yet");
    let file = follow(client, &saved, "Save the pack file").body;
    assert!(file.starts_with("Title: Young\nNote: By Friday\n"), "{file}");
    for line in file.lines().skip(2) {
        let words = shell_words::split(line).unwrap();
        let value = |flag| &words[words.iter().position(|it| it == flag).unwrap() + 1];
        let target: u32 = value("--target").parse().unwrap();
        if words[1] == "calc" {
            let is_plain = |key: &str| key.starts_with(['+', '-']) && key.parse::<i32>().is_ok();
            assert!(target <= 25 && value("--buttons").split(' ').all(is_plain), "{line}");
        } else {
            assert!(target <= 30 && value("--numbers").split(' ').count() == 4, "{line}");
        }
    }
}

#[test]
fn a_link_asks_who_is_playing_and_a_name_can_be_corrected_with_its_work() {
    let sandbox = Sandbox::new();
    sandbox.write("homework.txt", format!("Note: By Friday\n{HOMEWORK}"));
    let link = sandbox.run("play homework.txt --link ''", "").ok();
    let link = link.trim().trim_start_matches('#');
    let server = sandbox.serve("");
    let client = &mut server.client();
    let name = |client: &mut Client, page: &Page, name| {
        client.submit(page, &[("field0", name), ("do", "\"Submit\"")])
    };
    for typed in ["Bo", "Anm"] {
        let page = client.get(link).shows("Who is playing? Note: By Friday");
        let map = name(client, &page, typed).shows("Note: By Friday 0 of 4 solved");
        let puzzle = client.submit(&map, &[("line", "1")]);
        client.submit(&puzzle, &[("line", "1x2x3x4")]).shows("You win");
    }
    let page = client.get(link).shows("I am Anm I am Bo");
    let page = client.press(&page, "Is Anm spelt wrong?");
    name(client, &page, "bo").shows("someone called bo has played here");
    let map = name(client, &page, "Ann").shows("1 of 4 solved");
    client.press(&map, "hand in").shows("Ann: 1 of 4 solved. Note: By Friday");
    let page = client.get(link).lacks("Anm");
    client.press(&page, "I am Bo").shows("Handing in as Bo");
}
