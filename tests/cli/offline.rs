//! The offline page, opened from a disk in Chromium. `cargo page` must have built it.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::score_file::{VERSION_4, with_score_file};
use crate::support::browser::Device::Desktop;
use crate::support::browser::{Browser, COUNTING_LEVEL, PHONE, offline_page};
use crate::support::files::{mail, ods, xlsx, zip};
use crate::support::{
    HOMEWORK, HOMEWORK_SOLUTION, PACK, Sandbox, hand_in_code, lines_starting, output,
};

/// The address of a level whose search runs to its limit, since neither a proof nor a backward
/// search can cut it short.
const UNDECIDABLE_LEVEL: &str =
    "/play/calc?start=2&target=7&ops=1000&buttons=%2B2+x2+-4+%2B/-+8+Store+000002=>1";

const NO_STORAGE: &str = "indexedDB.open = () => { throw new Error() }";

/// Opens a copy of the page whose worker runs this script first.
fn open_with_worker_script(sandbox: &Sandbox, script: &str, path: &str) -> Browser {
    let page = fs::read_to_string(offline_page()).unwrap();
    open_copy(sandbox, &before_worker(script, &page), path)
}

fn before_worker(script: &str, page: &str) -> String {
    let start = "<script id=\"worker\" type=\"text/plain\">";
    page.replacen(start, &format!("{start}{script};"), 1)
}

fn open_copy(sandbox: &Sandbox, page: &str, path: &str) -> Browser {
    sandbox.write("page.html", page);
    Browser::at(format!("file://{}#", sandbox.path("page.html").display()), path, PHONE)
}

/// Returns the page that the "Save as a page" button gives for `HOMEWORK`.
fn homework_page(sandbox: &Sandbox) -> String {
    sandbox.write("homework.txt", HOMEWORK);
    let teacher = Browser::offline("/packs", Desktop(1280));
    teacher.see("Make a pack").pick("pack", &sandbox.path("homework.txt"));
    String::from_utf8(download(&teacher, "Save as a page")).unwrap()
}

fn play_as_guest(page: &Browser) {
    page.go("/player").see("Play as a guest").click("//span[text()='Yes']");
    page.press("done").see("Hello");
}

/// Presses a button, and returns the file that it downloads.
fn download(page: &Browser, button: &str) -> Vec<u8> {
    page.run(
        "window.saved = null;
         URL.createObjectURL = (blob) => {
             blob.arrayBuffer().then((bytes) => (window.saved = new Uint8Array(bytes).join()));
         };
         HTMLAnchorElement.prototype.click = () => {}",
    );
    page.press(button).wait_for("file", || !page.run("return window.saved").is_null());
    page.run("return window.saved").as_str().unwrap().split(',').flat_map(str::parse).collect()
}

fn saved_file(page: &Browser) -> Vec<u8> {
    download(page.go("/files").see("Your score file"), "Save the score file")
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn every_game_is_played_through_a_reload_and_its_scores_open_in_the_binary() {
    let page = Browser::offline("/play/guess?seed=7", Desktop(1280));
    page.see("Guess 1 of 5").keys("50\n").see("between 14 and 29");
    page.reload().see("Guess 2 of 5").keys("15\n").see("You win").press("review").see("The ranges");
    page.back().see("You win").forward().see("The ranges");
    page.go("/play/lame?limit=4&first=you&seed=7").see("Your move").press("1");
    page.press("4").see("You win");
    page.go("/").see("Today").press("Calculator").press("+6").press("x5").see("You win");
    page.go("/play/countdown?numbers=100+9&target=900").see("Target").keys("a*b").see("You win");
    page.go("/play/make24?numbers=1+2+3+4").see("Pick a number").keys("1*2*3*4\n").see("You win");
    page.go("/player").see("Your name").fill("Your name", "Zoë\n").see("Hello, Zoë!");
    page.reload().see("numgames · Zoë").press("For teachers").press("Worksheets");
    page.see("Count").press("Make the sheet");
    page.see("Calculator: answers").back().see("Make the sheet");
    page.go("/play/chess").see("There is no such game.");
    assert_eq!(page.run("return performance.getEntriesByType('resource')"), json!([]));

    let sandbox = with_score_file(&saved_file(&page));
    assert_eq!(sandbox.stored("moves"), json!(["50 15", "1 2", "+6 x5", "100x9", "1x2 2x3 6x4"]));
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn seeds_levels_and_links_give_the_binarys_games() {
    let page = Browser::offline("/", PHONE);
    for (flags, prefix) in [
        ("guess --seed 4000000000 --max 1000000000", "The number was"),
        ("guess --date 2026-01-02", "The number was"),
        ("calc --level 60", "A solution from"),
        ("calc --level 1000", "A solution from"),
        ("calc --seed 5 --grade expert", "A solution from"),
        ("calc --date 2026-01-04", "A solution from"),
        ("make24 --seed 3", "A solution:"),
        ("guess --mode digits --seed 3", "The number was"),
        ("countdown --seed 3 --grade hard", "A solution:"),
        ("countdown --date 2026-01-04", "A solution:"),
        ("make24 --date 2026-01-04", "A solution:"),
    ] {
        let from_binary = output(flags, "give up\n");
        let answer = lines_starting(&from_binary, prefix)[0];
        let query = flags.replacen(" --", "?", 1).replace(" --", "&").replace(' ', "=");
        page.go("/").see("Today").go(&format!("/play/{query}")).see("Hint").keys("gy").see(answer);
        let link = page.run("return document.querySelector('#link').hash.slice(1)");
        page.go("/").see("Today").go(link.as_str().unwrap()).see("Hint").keys("gy").see(answer);
    }
    let first =
        lines_starting(&output("calc --run --seed 3", "give up\n"), "A solution")[0].to_owned();
    page.go("/play/calc?run&seed=3")
        .see("1 of 10")
        .keys("gy")
        .see(&first)
        .press("map")
        .see("Play on");
    assert_eq!(page.run("return document.querySelector('#link').hash"), "#/play/calc?run&seed=3");
    page.go("/play/guess").see("Guess 1");
    assert_eq!(page.run("return document.querySelector('#link')"), json!(null));
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn two_tabs_never_overwrite_each_other() {
    let page = Browser::offline(COUNTING_LEVEL, PHONE);
    page.see("9 presses left").press("+1").see("8 presses left");
    let first = page.new_tab(COUNTING_LEVEL);
    page.see("8 presses left").press("+1").see("7 presses left");
    page.go("/play/guess?seed=7").see("Guess 1").keys("15\n").see("You win");
    let second = page.switch_to(first);
    page.press("+1").see("out of date").see("7 presses left").keys("aaaaaaa").see("You win");
    page.switch_to(second);
    page.go("/scores").see("played\n2").see("won\n2");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn a_tab_that_was_a_guest_for_a_while_is_not_behind_afterwards() {
    let page = Browser::offline(COUNTING_LEVEL, PHONE);
    let be_guest = |choice: &str| {
        page.go("/player").see("Play as a guest").click(&format!("//span[text()='{choice}']"));
        page.press("done").see("Hello");
    };
    page.see("9 presses left").keys("a").see("8 presses left");
    let first = page.new_tab(COUNTING_LEVEL);
    page.see("8 presses left");
    let second = page.switch_to(first);
    be_guest("Yes");
    let first = page.switch_to(second);
    page.keys("aaaa").see("4 presses left");
    page.switch_to(first);
    be_guest("No");
    page.go(COUNTING_LEVEL).see("4 presses left");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn nothing_is_lost_to_a_closed_connection_a_crash_or_leaving_a_search() {
    let sandbox = Sandbox::new();
    let script = "
        const handle = (event) => {
            if (event.data.form?.includes('Undo')) engine.answer = () => { throw new Error() };
            if (event.data.form) database.close();
        };
        addEventListener('message', handle)";
    let page = open_with_worker_script(&sandbox, script, COUNTING_LEVEL);
    page.see("9 presses left")
        .keys("aa")
        .see("7 presses left")
        .press("undo")
        .see("too much for this");
    page.settle()
        .see("7 presses left")
        .go(UNDECIDABLE_LEVEL)
        .see("Thinking")
        .go("/scores")
        .see("Your bests");
    page.press("home").see("Daily puzzles");
    assert_eq!(page.run("return location.hash"), "#/");
    assert!(!page.text().contains("not keeping"));
    page.go(COUNTING_LEVEL).reload().see("7 presses left");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn a_score_file_is_loaded_only_if_it_is_sound_and_the_person_agrees() {
    let sandbox = Sandbox::new();
    let fixture = |version| {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/scores-v{version}.db"))
    };
    let sound = fs::read(fixture(3)).unwrap();
    let (mut newer, mut scrambled) = (sound.clone(), sound.clone());
    newer[63] = 99;
    scrambled[sound.len() / 2..].fill(7);

    let page = Browser::offline("/play/guess?seed=7", PHONE);
    page.see("Guess 1").keys("15\n").see("You win").go("/files").see("keeps 1 game");
    for (name, bytes, cause) in [
        ("newer", &newer[..], "It was written by a newer numgames"),
        ("scrambled", &scrambled, "It is damaged"),
        ("cut", &sound[..sound.len() / 2], "It is damaged"),
        ("text", PACK.as_bytes(), "It is damaged"),
        ("empty", &[], "It is damaged"),
    ] {
        sandbox.write(name, bytes);
        page.pick("scores", &sandbox.path(name)).see(&format!("from {name}. {cause}"));
    }
    page.pick("scores", &fixture(3)).see("Replace all that").press("No, keep mine");
    page.see("keeps 1 game").reload().see("keeps 1 game");

    for version in 1..=4 {
        let binary = with_score_file(&fs::read(fixture(version)).unwrap());
        page.pick("scores", &fixture(version)).see("Replace all that").press("Yes, replace it");
        page.see("is loaded").go("/play/guess?seed=7").see("Guess 1").keys("15\n").see("You win");
        let games = binary.history().len() + 1;
        page.go("/files").reload().see(&format!("keeps {games} games"));
    }
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn a_level_file_is_reported_on_and_played() {
    let sandbox = Sandbox::new();
    let text = format!("{PACK}Bad,1,2,3,zzz,\n").replace('\n', "\r\n");
    sandbox.write("my <levels>.csv", &*encoding_rs::WINDOWS_1252.encode(&text).0);
    sandbox.write("junk.csv", "a,b\n1,2\n");
    let page = Browser::offline("/files", PHONE);
    page.see("A level file").pick("levels", &sandbox.path("junk.csv")).see("Nothing was loaded");
    page.pick("levels", &sandbox.path("my <levels>.csv")).see("my <levels>.csv is open");
    page.press("See its report")
        .see("Café steps")
        .see("1 unsolvable")
        .see("\"zzz\" is not a button");
    page.press("Play these levels").see("Target 1000").keys("a").see("2 presses left");
    page.reload()
        .see("level 1 of 8: Warm-up")
        .keys("aa")
        .see("You win")
        .press("next level")
        .see("Café steps");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn a_designers_file_is_read_their_way_repaired_and_given_back() {
    let sandbox = Sandbox::new();
    let file = |ops| {
        let text =
            format!("Total;Goal;Moves;Buttons;Note\r\n1;1111;{ops};Store;café\r\n1;x;1;+1;\r\n");
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
    };
    sandbox.write("own.csv", file(5));
    sandbox.write("hands.csv", "numbers\nA 2 3 4\n");
    let page = Browser::offline("/files", PHONE);
    page.see("A level file").pick("levels", &sandbox.path("own.csv")).see("as in start=Total");
    page.fill("Columns", "start=Total")
        .click("//label[text()='Storing is free']")
        .press("Read it so");
    page.press("Repair it").see("changed 5 to 2").see("Left for you to mend: 1 row").reload();
    assert_eq!(download(&page, "Save the file"), file(2));
    page.press("Play it").see("2 presses left").keys("abab").see("You win");

    page.go("/files").see("own.csv is open").pick("levels", &sandbox.path("hands.csv"));
    page.see("You would lose 1 change and 2 settings for own.csv.");
    assert_eq!(download(&page, "Save mine first"), file(2));
    page.press("No, keep mine").see("own.csv is open").pick("levels", &sandbox.path("hands.csv"));
    page.press("Yes, replace it").see("hands.csv is open");
    page.press("See its report").see("1 hand: 0 unsolvable").back();
    page.press("Give it out").see("Save as a page").see("1 2 3 4");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn a_workbook_is_played_and_repaired_as_csv() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "book.ods",
        ods(&[("Notes", "Hello"), ("Levels", "start|target|ops|buttons\n1|4|5|x2")]),
    );
    let page = Browser::offline("/files", PHONE);
    page.see("A level file").pick("levels", &sandbox.path("book.ods")).see("book.ods is open");
    page.press("Play it").see("5 presses left").go("/files");
    page.press("Repair it").see("changed 5 to 2").see("book.csv is open");
    page.press("Put it in order").see("in order already");
    assert_eq!(download(&page, "Save the file"), b"start,target,ops,buttons\n1,4,2,x2\n");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn files_that_are_picked_together_are_each_read_by_themselves() {
    let sandbox = Sandbox::new();
    let [ann, bo] = ["Ann", "Bo"].map(|name| sandbox.hand_in(name, HOMEWORK_SOLUTION));
    sandbox.write("form.xlsx", xlsx(&[("Form", &ann)]));
    sandbox.write("bo.eml", mail("Bo", "application/zip", &zip(&[("code.txt", bo.as_bytes())])));
    sandbox.write("cy.txt", "Sorry");
    let paths =
        ["form.xlsx", "bo.eml", "cy.txt"].map(|name| sandbox.path(name).display().to_string());
    let server = sandbox.serve("");
    for page in [Browser::offline("/packs", PHONE), Browser::open(server.port, "/packs", PHONE)] {
        page.see("Make a pack").pick("pack", &sandbox.path("homework.txt")).press("Results");
        // WebDriver takes several files as one text, with a path on each line.
        page.see("Add from files").pick("files", paths.join("\n").as_ref());
        page.see("new work from Ann and Bo").see("There is no code in cy.txt.");
    }
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn a_search_is_cancelled_and_play_goes_on_where_nothing_can_be_stored() {
    let full = "IDBObjectStore.prototype.put = function () { this.transaction.abort() }";
    for script in [NO_STORAGE, full] {
        let sandbox = Sandbox::new();
        let page = open_with_worker_script(&sandbox, script, COUNTING_LEVEL);
        page.press("+1").see("not keeping your scores").press("OK").see("8 presses left");
        page.go(UNDECIDABLE_LEVEL)
            .see("Thinking")
            .keys(&fantoccini::key::Key::Escape)
            .see("Cancelled.");
        let text = page.see("8 presses left").press("+1").see("7 presses left").text();
        assert!(!text.contains("not keeping"), "{text}");
    }
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn an_older_browser_plays_and_one_that_is_too_old_is_told_what_to_do() {
    let sandbox = Sandbox::new();
    open_with_worker_script(&sandbox, "delete self.DecompressionStream", COUNTING_LEVEL)
        .see("9 presses left");
    let page = open_with_worker_script(&sandbox, "delete self.WebAssembly", "/");
    page.see("Ask whoever sent you this for a link").see("save this file, and open it in");

    for script in ["delete window.Worker", "delete window.DOMParser"] {
        let page = Browser::offline("/", PHONE);
        page.see("Today").preload(script).reload().see("cannot run in a preview");
    }
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn homework_goes_out_as_one_file_and_comes_back_as_a_grid() {
    let sandbox = Sandbox::new();
    let teacher = Browser::offline("/packs", Desktop(1280));
    teacher
        .press("Make a pack")
        .click("//span[text()='Calculator']")
        .press("Add them")
        .see("5 puzzles");
    teacher
        .press("Swap puzzle 2")
        .press("Remove puzzle 1")
        .see("4 puzzles")
        .reload()
        .see("4 puzzles");
    teacher.fill("Title", "Week </script>").press("Save the pack").see("Give it out");
    teacher.see("An iPhone or iPad cannot run it");
    sandbox.write("pack.txt", download(&teacher, "Save the pack file"));
    sandbox.write("copy.html", download(&teacher, "Save as a page"));

    let pupil = Browser::at(format!("file://{}", sandbox.path("copy.html").display()), "", PHONE);
    pupil.see("Week </script>").fill("Your name", "Zoë\n").see("0 of 4 solved").press("2");
    pupil
        .see("puzzle 2 of 4")
        .keys("h")
        .see("Try ")
        .reload()
        .press("map")
        .press("hand in")
        .see("NGQ1-");
    sandbox.write("code.txt", download(&pupil, "Save as a file"));
    assert!(
        sandbox.run("results pack.txt code.txt --format csv", "").ok().contains("tried,1,hint")
    );

    let other = hand_in_code(&sandbox.run("play pack.txt", "give up\n").ok());
    teacher
        .press("Results")
        .see("Add from files")
        .pick("files", &sandbox.path("code.txt"))
        .see("new work from Zoë");
    teacher.click("//textarea").keys(&other).press("Add them").see("2 players").reload().see("Zoë");
    assert!(download(&teacher, "Download as CSV").starts_with("\u{feff}player,".as_bytes()));
    teacher.click("//td[@class='failed']/a").see("ada, puzzle 1").press("Results").see("2 players");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn loading_a_score_file_names_all_that_would_go_and_offers_to_save_it() {
    let sandbox = Sandbox::new();
    let codes = ["Ann", "Bo"].map(|name| Sandbox::new().hand_in(name, HOMEWORK_SOLUTION));
    sandbox.write("codes.txt", codes.join("\n"));
    sandbox.write("homework.txt", HOMEWORK);
    sandbox.run("guess --seed 7 --player Ann", "15\n").ok();
    sandbox.run("lame --limit 2 --first you --player Bo", "2\n").ok();

    let page = Browser::offline("/packs", PHONE);
    page.see("Make a pack").pick("pack", &sandbox.path("homework.txt")).press("Results");
    page.see("Add from files").pick("files", &sandbox.path("codes.txt")).see("2 players");
    page.go("/packs/ready/remainders").see("Give it out");
    page.go("/files").see("keeps 2 packs and 2 handed-in codes.");
    page.pick("scores", &sandbox.score_file()).see("You would lose 2 packs and 2 handed-in codes.");
    sandbox.write("backup.db", download(page.see("The file has 2 games."), "Save mine first"));

    let asking = page.new_tab(COUNTING_LEVEL);
    page.see("9 presses left").keys("a").see("8 presses left").switch_to(asking);
    page.press("Yes, replace it").see("lose 1 unfinished game, 2 packs and 2 handed-in codes.");
    page.press("Yes, replace it").see("is loaded").see("keeps 2 games.");

    page.pick("scores", &sandbox.path("backup.db")).see("has 2 packs and 2 handed-in codes.");
    page.press("Yes, replace it").press("Packs").click("//li[contains(., 'Week 3')]/a[3]");
    page.see("2 players");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn the_browser_is_asked_once_to_keep_the_storage_after_the_first_move() {
    let page = Browser::offline("/", PHONE);
    page.preload("window.asked = 0; navigator.storage.persist = async () => ++window.asked");
    page.go(COUNTING_LEVEL).reload().see("9 presses left");
    assert_eq!(page.run("return window.asked"), 0);
    page.keys("aa").see("7 presses left");
    assert_eq!(page.run("return window.asked"), 1);
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn homework_outlasts_a_reload_without_storage_and_opens_at_an_address_that_is_forgotten() {
    let sandbox = Sandbox::new();
    let homework = homework_page(&sandbox);
    let page = open_copy(&sandbox, &before_worker(NO_STORAGE, &homework), "");
    page.see("not keeping your scores").press("OK").fill("Your name", "Zoë\n").press("1");
    page.see("Pick a number").keys("1*2*3*4\n").see("You win").press("map").see("1 of 4 solved");
    page.reload().see("1 of 4 solved").see("Handing in as Zoë").see("not keeping your scores");

    let bookmark = page.run("return location.hash.slice(1)");
    open_copy(&sandbox, &homework, bookmark.as_str().unwrap()).see("Week 3").see("Who is playing?");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn homework_is_played_in_a_frame_with_or_without_a_sandbox() {
    let sandbox = Sandbox::new();
    let homework = homework_page(&sandbox);
    sandbox.write("inner.html", &homework);
    let inline = format!("srcdoc=\"{}\"", homework.replace('&', "&amp;").replace('"', "&quot;"));
    for (source, limits) in [
        (&*inline, ""),
        (&*inline, "sandbox=allow-scripts"),
        ("src=inner.html", "sandbox=allow-scripts"),
    ] {
        let frame = format!("<iframe width=900 height=700 {limits} {source}></iframe>");
        sandbox.write("outer.html", format!("<meta charset=utf-8>{frame}"));
        let outer = format!("file://{}", sandbox.path("outer.html").display());
        let page = Browser::at(outer, "", Desktop(1280));
        page.enter_frame().see("Who is playing?");
        if !limits.is_empty() {
            page.see("not keeping your scores").press("OK");
        }
        page.fill("Your name", "Zoë\n").press("1");
        page.see("Pick a number").keys("1*2*3*4\n").see("You win").press("map").press("hand in");
        page.see("Zoë: 1 of 4 solved").press("map").press("home").press("For teachers");
        page.press("Worksheets")
            .press("Make the sheet")
            .see("Calculator: answers")
            .press("Go back")
            .see("Count");
    }
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn times_and_the_wait_for_midnight_are_right_across_a_change_of_the_clocks() {
    let sandbox = Sandbox::new();
    sandbox.run("guess --seed 7 --player player", "15\n").ok();
    sandbox.run("lame --limit 2 --first you --player Bo", "2\n").ok();
    let times = "UPDATE attempts SET time = iif(game = 'guess', '2026-07-14T23:30:00Z', '2026-01-14T23:30:00Z')";
    sandbox.open_score_file().execute(times, []).unwrap();

    // It is 00:30 in London, on a day of 25 hours.
    let page =
        open_with_worker_script(&sandbox, "Date.now = () => Date.parse('2026-10-24T23:30Z')", "/");
    page.set_time_zone("Europe/London").go("/files").reload().see("Your score file");
    page.pick("scores", &sandbox.score_file()).press("Yes, replace it").see("is loaded");
    page.go("/scores/games").click("//button[span[starts-with(., 'Everyone')]]").see("Only mine");
    let cells = "return [...document.querySelectorAll('td')].map(it => it.textContent).join(' ')";
    let table = page.run(cells).to_string();
    assert!(table.contains("15 Jul 00:30") && table.contains("14 Jan 23:30"), "{table}");

    page.go("/").see("Today").keys("t");
    for game in ["Find my number, ", "Bulls and Cows, ", "Calculator, ", "Make 24, ", "Countdown, "]
    {
        page.see(game).keys("gy").see("You lose").settle().keys("\n");
    }
    page.see("25 October 2026").see("24 hours 30 minutes");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn cancelling_a_search_asks_first_if_a_guests_games_would_end_with_it() {
    let sandbox = Sandbox::new();
    let stall = "addEventListener('message', ({ data }) => {
        if (data.address === '/saved') engine.answer = () => { for (;;); };
    })";
    let page = open_with_worker_script(&sandbox, stall, "/play/guess?seed=7");
    page.see("Guess 1").keys("15\n").see("You win");
    play_as_guest(&page);
    page.go("/play/make24?numbers=1+2+3+4").see("Pick a number").keys("1*2*3*4\n").see("You win");
    page.go("/play/lame?limit=2&first=you").see("Your move").press("2").see("You win");
    page.go("/packs/ready/remainders").see("Give it out");
    page.go(COUNTING_LEVEL).see("9 presses left").keys("a").see("8 presses left");

    let loss = "not saved: 2 games, 1 unfinished game and 1 pack.";
    page.go("/saved").see("Thinking").keys(&fantoccini::key::Key::Escape).see(loss);
    page.keys("\n").wait_for("closed question", || !page.text().contains(loss));
    page.go("/scores").see(loss).tap(&["Cancel anyway"]).see("Cancelled.").see("Your bests");
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn enter_is_taken_in_the_teachers_fields_and_back_returns_to_a_draft() {
    let sandbox = Sandbox::new();
    sandbox.write("own.csv", "Total,Goal,Moves,Buttons\n1,3,1,+2\n");
    let page = Browser::offline("/files", Desktop(1280));
    page.see("A level file").pick("levels", &sandbox.path("own.csv"));
    page.fill("Columns", "start=Total\n").see("It is read so.");
    page.press("Packs").press("Make a pack").press("Add them").see("5 puzzles");
    page.fill("Title", "Week 9\n").press("Packs").press("Make a pack").see("0 puzzles");
    page.back().see("Your packs").back().see("5 puzzles").press("Save the pack").see("Week 9");
    page.assert_no_errors();
}

/// Runs `request` on the browser's storage, as an older page would, and returns the bytes it gives.
fn run_in_storage(page: &Browser, request: &str) -> Vec<u8> {
    let bytes = page.run(&format!(
        "return new Promise((resolve) => {{
             indexedDB.open('numgames').onsuccess = ({{ target }}) => {{
                 const store = target.result.transaction('files', 'readwrite').objectStore('files');
                 store.put(Math.random(), 'revision');
                 const request = {request};
                 store.transaction.oncomplete = () => resolve(request.result.join?.() ?? '');
             }};
         }})"
    ));
    bytes.as_str().unwrap().split(',').flat_map(str::parse).collect()
}

#[test]
#[ignore = "needs the offline page, chromium and chromedriver"]
fn an_older_pages_file_is_copied_once_left_as_it_is_and_cleared_on_request() {
    let page = Browser::offline("/files", PHONE);
    let put = |bytes: &[u8]| {
        run_in_storage(&page, &format!("store.put(new Uint8Array({bytes:?}), 'Scores')"))
    };
    let old_copy = || run_in_storage(&page, "store.get('Scores')");
    page.see("keeps 0 games");
    put(VERSION_4);
    page.go("/packs/59e31676/results").see("3 players");
    page.go(COUNTING_LEVEL).see("9 presses left").keys("a").see("8 presses left");
    assert_eq!(old_copy(), VERSION_4);

    put(crate::score_file::VERSION_1);
    page.reload().see("8 presses left").go("/packs/59e31676/results").see("3 players");
    page.click("//button[@name='remove']")
        .press("Yes, remove it")
        .see("may still hold those names");
    page.press("Clear it under Files").see("a copy of their own, with 13 games");
    page.click("//summary[.='Clear it']").press("Yes, clear it");
    page.wait_for("an empty copy", || old_copy().is_empty());
    page.go("/packs/59e31676/results");
    for count in ["2 players", "1 player"] {
        page.see(count).click("//button[@name='remove']").press("Yes, remove it");
    }
    page.wait_for("an empty grid", || !page.text().contains("The puzzles"));
    assert!(!page.text().contains("1 player"));
}

#[test]
#[ignore = "needs Chromium and the offline page"]
fn a_mark_book_outlasts_a_reload_says_when_it_was_saved_and_stays_out_of_a_saved_page() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "codes.txt",
        ["zoe", "Sam"].map(|name| sandbox.hand_in(name, HOMEWORK_SOLUTION)).join("\n"),
    );
    sandbox
        .write("5B.xlsx", xlsx(&[("List", "Surname|Forename\nQuixote|Zoë\nYeats|Samuel\nLi|Bo")]));
    let page = Browser::offline("/marks", PHONE);
    page.see("A new class").pick("list", &sandbox.path("5B.xlsx")).see("5B has 3 pupils");
    page.press("Packs").see("Make a pack").pick("pack", &sandbox.path("homework.txt"));
    page.click("//button[contains(., 'Set it for 5B')]").see("Week 3 is set for 5B");
    assert!(!String::from_utf8(download(&page, "Save as a page")).unwrap().contains("Quixote"));

    page.reload().go("/marks/1").see("never been saved").pick("files", &sandbox.path("codes.txt"));
    page.see("Who is Sam?")
        .click("//option[text()='Samuel Yeats']")
        .press("Match")
        .see("Sam is Samuel");
    page.reload()
        .see("Week 3: Bo Li")
        .click("//a[contains(., 'Samuel Yeats')]")
        .see("4 of 4 solved");
    let saved = download(page.press("The mark book").see("Keep it safe"), "Save to a file");
    page.see("It was last saved to a file on").assert_no_errors();
    let elsewhere = with_score_file(&saved);
    let server = elsewhere.serve("");
    server
        .client()
        .get("/marks/1")
        .shows("Zoë Quixote 100% 4/4 Samuel Yeats 100% 4/4 Bo Li not handed in");
}
