//! Mark books, in a browser without a script.

use std::fs;

use crate::class::play_lines;
use crate::class_lists::{RACES, code};
use crate::support::http::{Client, Page, between};
use crate::support::{HOMEWORK, HOMEWORK_SOLUTION, Sandbox};
use crate::teacher_pages::follow;

const CLASS: &str = "Ann Lee\nAnn Ray\nZoë Fox\nSamuel Hart";

fn new_class(client: &mut Client, name: &str, pupils: &str) -> Page {
    client
        .post("/marks", &[("class", name), ("names", pupils)])
        .shows(&format!("Mark book: {name}"))
}

/// Opens a pack, sets it for these classes, and returns its page.
fn set(client: &mut Client, text: &str, classes: &[&str]) -> Page {
    let page = client.post("/packs", &[("text", text)]);
    classes.iter().fold(page, |page, class| client.press(&page, &format!("Set it for {class}")))
}

fn add(client: &mut Client, page: &Page, codes: &[String]) -> Page {
    client.submit(page, &[("codes", &codes.join("\n"))])
}

/// Answers the first question about a name.
fn pick(client: &mut Client, page: &Page, pupil: &str) -> Page {
    let option = page.body.split("<option ").find(|it| it.contains(&format!(">{pupil}<"))).unwrap();
    let key = between(page.button("Match").unwrap(), "value=\"", "\"").unwrap();
    client.submit(page, &[("pupil", between(option, "\"", "\"").unwrap()), ("match", key)])
}

fn stored_text(sandbox: &Sandbox) -> String {
    String::from_utf8_lossy(&fs::read(sandbox.score_file()).unwrap()).to_lowercase()
}

#[test]
fn two_weeks_of_codes_make_one_grid_that_says_who_is_missing() {
    let (sandbox, zoe) = (Sandbox::new(), Sandbox::new());
    let early = zoe.hand_in("zoe", "1x2x3x4\n");
    let server = sandbox.serve("");
    let client = &mut server.client();
    let book = new_class(client, "5B", CLASS).shows("5B has 4 pupils").shows("never been saved");
    set(client, HOMEWORK, &["5B"]);
    let races = set(client, RACES, &["5B"]);
    let codes =
        [early, code(RACES, "LEE, ann", "2\n"), code(HOMEWORK, "Ann Lee", HOMEWORK_SOLUTION)];
    let page =
        add(client, &book, &codes).shows("Week 3, for 5B: new work from Ann Lee and Zoë Fox.");
    let page =
        page.shows("Ann Lee 83% 4/4 1/2 Ann Ray not handed in not handed in Zoë Fox 25% 1/4");
    page.shows("Races: Ann Ray; Zoë Fox; Samuel Hart Week 3: Ann Ray; Samuel Hart");

    // A late code is filed under its own pack, whichever is open.
    let open =
        follow(client, &races, "Results").shows("Results: 5B - Races").shows("3 not handed in");
    let late = zoe.hand_in("zoe", "+1\nundo\nhint\nx2 x2 x2\n");
    add(client, &open, &[late, codes[1].clone()])
        .shows("Week 3, for 5B: Zoë Fox goes from 1 to 2 solved. Nothing was new in 1 code.");

    server.stop();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let book = client.get(&book.path);
    let table = follow(client, &book, "Download as CSV");
    assert!(table.header("content-disposition").unwrap().ends_with("5B%20%2D%20mark%20book.csv"));
    let rows =
        "pupil,listed,overall %,Week 3 (of 4),Races (of 2)\nAnn Lee,true,83,4,1\nAnn Ray,true,";
    assert!(table.body.contains(rows), "{}", table.body);
    follow(client, &book, "<bdi>Zoë Fox</bdi>")
        .shows("Make 24 1 1 1 0 Calculator 1 1 0 1")
        .shows("Week 3 : 2 of 4 solved")
        .shows("✓ ✓*↺1 · · 2. Doubling : solved, 1 dead end")
        .shows("Races : not handed in");
}

#[test]
fn a_name_is_matched_once_and_a_shared_one_every_time() {
    let server = Sandbox::new().serve("");
    let client = &mut server.client();
    let book = new_class(client, "5B", CLASS);
    set(client, HOMEWORK, &["5B"]);
    set(client, RACES, &["5B"]);
    let page = add(client, &book, &[code(HOMEWORK, "Sam", "1x2x3x4\n")]).shows("Who is Sam ?");
    pick(client, &page.shows("Sam ? 25% 1/4"), "Samuel Hart").lacks("to match");
    let page = add(client, &book, &[code(RACES, "SAM", "2\n")]).shows("Samuel Hart 33% 1/4 1/2");
    let pupil = follow(client, &page, "<bdi>Samuel Hart</bdi>");
    client.press(&pupil, "Take it back").shows("No work is theirs yet");
    let page = client.get(&book.path).shows("1 name to match");
    pick(client, &page, "A new pupil").shows("5 pupils");

    let ann = Sandbox::new();
    let anns = [ann.hand_in("Ann", "1x2x3x4\n"), code(HOMEWORK, "Ann", "3+4\n")];
    let page = add(client, &book, &anns).shows("2 names to match");
    let page = pick(client, &page, "Ann Ray").shows("1 name to match");
    pick(client, &page, "Ann Lee");
    let page = add(client, &book, &[ann.hand_in("Ann", "x2 x2 x2\n"), code(RACES, "Ann", "2\n")]);
    page.shows("Ann Ray goes from 1 to 2")
        .shows("Ann Lee 0% 0/4 not handed in")
        .shows("1 name to match");
}

#[test]
fn changing_the_list_moves_nobodys_marks() {
    let server = Sandbox::new().serve("");
    let client = &mut server.client();
    let book = new_class(client, "5B", "Ann Lee\nJon Fox\nBo Li\nBo Wu");
    set(client, RACES, &["5B"]);
    let page = add(client, &book, &["Ann", "Jon", "Bo"].map(|name| code(RACES, name, "2\n")));
    let list = follow(client, &page, "The class list");
    client
        .submit(&list, &[("names", "Ann Ray\nlee, ann")])
        .shows("Added 1 pupil")
        .shows("had 1 name already");
    let jon = follow(client, &page, "<bdi>Jon Fox</bdi>");
    client.submit(&jon, &[("rename", "bo li")]).shows("Bo Li is on the list already");
    client.submit(&jon, &[("rename", "John Fox")]);
    let bo = follow(client, &page, "<bdi>Bo Wu</bdi>");
    let page = client.press(&bo, "Yes, erase the pupil");
    let page = page.shows(
        "Ann Lee 50% 1/2 John Fox 50% 1/2 Bo Li not handed in Ann Ray not handed in Bo ? 50%",
    );
    let ann = follow(client, &page, "<bdi>Ann Lee</bdi>");
    client.press(&ann, "Not theirs");
    client.get(&book.path).shows("Ann Lee not handed in").shows("2 names to match");
}

#[test]
fn two_classes_share_a_pack_and_a_code_that_fits_both_is_asked_about() {
    let server = Sandbox::new().serve("");
    let client = &mut server.client();
    let [b, c] = [("5B", "Ann Lee\nBo Li"), ("5C", "Ann Ray\nCy Fox")]
        .map(|it| new_class(client, it.0, it.1));
    let pack = set(client, RACES, &["5B", "5C"]);
    let page = add(client, &b, &["Bo", "Cy Fox", "Ann"].map(|name| code(RACES, name, "2\n")));
    page.shows("Races, for 5C: new work from Cy Fox.");
    // A code that waits is in the score file, so another browser is asked too.
    let page = server.client().get(&b.path).shows("Not filed yet: 1 code").shows("Ann 1 solved");
    client.press(&page, "Races, for 5C").shows("new work from Ann Ray").lacks("Not filed");
    let open = follow(client, &pack, "Results of 5B");
    add(client, &open, &[code(RACES, "Ann", "skip\n3\n")]).shows("Ann Lee · ✓ 1");
    client.get(&c.path).shows("Ann Ray 50% 1/2 Cy Fox 50% 1/2");

    let solo = "Title: Solo\nlame --limit 2 --first you --seed 1\n";
    set(client, solo, &["5B"]);
    let stray = add(client, &b, &[code(solo, "Cy Fox", "2\n")]).shows("Not filed yet: 1 code");
    client.press(&stray, "Solo, for 5C").shows("Solo is now in the mark book of 5C.");

    let again = set(client, &RACES.replace("Races", "Test"), &["5B"]);
    let bo = [code(RACES, "Bo Li", "skip\n2\n")];
    let page = add(client, &b, &bo).shows("Not filed yet");
    client.press(&page, "Leave out").lacks("Not filed").shows("Bo Li 50% 1/2 not handed in");
    let open = follow(client, &again, "Results");
    add(client, &open, &bo).shows("Test, for 5B: new work from Bo Li.");
}

#[test]
fn results_from_before_there_was_a_list_come_into_the_book_and_can_leave_it() {
    let server = Sandbox::new().serve("");
    let client = &mut server.client();
    let week = set(client, HOMEWORK, &[]);
    let results = follow(client, &week, "Results");
    add(client, &results, &["Bo", "Cy", "Dragon"].map(|name| code(HOMEWORK, name, "1x2x3x4\n")));
    set(client, RACES, &[]);
    let [b, c] = [("5B", "Bo Li"), ("5C", "Cy Fox")].map(|it| new_class(client, it.0, it.1));
    add(client, &b, &[code(RACES, "Nobody", "2\n"), code(RACES, "Bo", "2\n")])
        .shows("Bo Li 50% 1/2 Nobody ?");
    set(client, HOMEWORK, &["5B"]);
    client.get(&results.path).shows("1 player").shows("Cy ✓");
    set(client, HOMEWORK, &["5C"]).shows("Its 4 puzzles and 3 handed-in codes");
    client.get(&b.path).shows("Bo Li 33% 1/4 1/2 Dragon ? 25% 1/4").lacks("Cy");
    let page = client.get(&c.path).shows("Cy Fox 25% 1/4");
    let grid = follow(client, &page, "<bdi>Week 3</bdi>");
    client.press(&grid, "Yes, take it out").shows("0 packs");
    client.get(&results.path).shows("Cy ✓ · · · 1");
    let list = follow(client, &page, "The class list");
    client
        .press(&list, "Yes, erase the class")
        .shows("a namesake's is still in the results of Week 3.");
}

#[test]
fn live_rounds_stand_beside_homework_and_erasing_leaves_no_trace() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let teacher = &mut server.teacher();
    let book = new_class(teacher, "Owls", "Quentin Xavier\nYasmin Zuberi\nWilhelmina Vogt");
    let pack = set(teacher, RACES, &["Owls"]);
    let codes = [code(RACES, "Quentin", "2\n"), code(RACES, "Yazzie", "2\n")];
    let page = add(teacher, &book, &codes);
    pick(teacher, &page, "Yasmin Zuberi");
    let mut pupils = ["quentin", "Yazzie"].map(|name| server.pupil(name));
    let page = teacher.get("/class");
    let mut page = teacher.press(&page, "Owls").shows("the mark book of Owls");
    for lines in [&["2"][..], &["1", "2"]] {
        let text = format!("Title: Live\nlame --limit {} --first you", 2 * lines.len());
        page = teacher.submit(&page, &[("pack", &text)]);
        play_lines(&mut pupils[lines.len() - 1], lines).shows("You win");
    }
    follow(teacher, &page, "Round 1. <bdi>Live</bdi>").shows("quentin ✓ 1 Yazzie · 0");
    let grid = teacher
        .get(&book.path)
        .shows("Quentin Xavier 50% 1/2 1/1 0/1 Yasmin Zuberi 50% 1/2 0/1 1/1");
    let grid = grid.shows("Wilhelmina Vogt not handed in absent absent");
    follow(teacher, &grid, "<bdi>Live</bdi>").shows("Quentin Xavier ✓ 1 × Yasmin Zuberi · 0");
    let file = follow(teacher, &pack, "Save the pack file");
    for public in
        [file, pack, teacher.get("/class/wall"), pupils[0].get("/round"), pupils[0].get(&book.path)]
    {
        assert!(
            !public.body.contains("Xavier") && !public.body.contains("Wilhelmina"),
            "{}",
            public.path
        );
    }

    let yasmin = follow(teacher, &grid, "<bdi>Yasmin Zuberi</bdi>").shows("3 marks would go");
    teacher.press(&yasmin, "Yes, erase the pupil").shows("still on; end it first");
    teacher.press(&page, "Yes, end it");
    teacher.press(&yasmin, "Yes, erase the pupil").shows("is erased").shows("Quentin Xavier 50%");
    let page = teacher.get("/class").lacks("Yazzie");
    teacher.submit(&page, &[("remove", "quentin")]);
    let stored = stored_text(&sandbox);
    assert!(
        stored.contains("quentin")
            && ["yaz", "zuberi", &codes[1].to_lowercase()].iter().all(|it| !stored.contains(it))
    );

    let list = follow(teacher, &grid, "The class list");
    teacher.press(&list, "Yes, erase the class").shows("Owls is erased");
    server.stop();
    let stored = stored_text(&sandbox);
    assert!(
        ["quentin", "vogt", "owls", &codes[0].to_lowercase()].iter().all(|it| !stored.contains(it))
    );
}

#[test]
fn a_list_that_is_refused_stays_in_its_box_and_a_guest_keeps_no_book() {
    let server = Sandbox::new().serve("");
    let client = &mut server.client();
    let page = client.post("/marks", &[("class", "5B"), ("names", "Ann\tLee")]);
    page.shows("line 1: it is not clear").shows("Ann Lee").lacks("Your classes");
    client
        .request("POST", "/marks?list=Year%205.csv", &[], "Name\n<b>Ann")
        .shows("Year 5 has 1 pupil")
        .shows("<b>Ann");
    client.post("/marks", &[("class", "year 5"), ("names", "Bo")]).shows("called year 5 already");
    let guest = Sandbox::new().serve("--no-save");
    guest.client().post("/marks", &[("class", "5B"), ("names", "Ann")]).shows("Saving is off");
}

#[test]
fn a_name_that_is_matched_in_one_class_takes_no_code_that_may_be_anothers() {
    let server = Sandbox::new().serve("");
    let client = &mut server.client();
    let [a, _] = [("5A", "Noah Kim"), ("5B", "Nora Kim")].map(|it| new_class(client, it.0, it.1));
    let packs = [RACES, "Title: Solo\nlame --limit 2 --first you --seed 1\n"];
    for pack in packs {
        set(client, pack, &["5A", "5B"]);
    }
    let codes = packs.map(|pack| code(pack, "N Kim", "2\n"));
    let page = add(client, &a, &codes).shows("Not filed yet: 2 codes");
    let page = client.press(&page, "Races, for 5A");
    pick(client, &page, "Noah Kim").shows("N Kim is Noah Kim").shows("Not filed yet: 1 code");
}

#[test]
fn another_classs_first_name_takes_no_code_unasked_and_a_code_can_be_moved() {
    let server = Sandbox::new().serve("");
    let client = &mut server.client();
    let [a, b] = [("5A", "Samuel Fox"), ("5B", "Sam Hill")].map(|it| new_class(client, it.0, it.1));
    let pack = set(client, RACES, &["5A", "5B"]);
    let sam = [code(RACES, "Sam", "2\n")];
    let asked = add(client, &a, &sam).shows("Not filed yet");
    client.press(&asked, "Leave out");
    let open = follow(client, &pack, "Results of 5A");
    let page = add(client, &open, &sam).shows("Races, for 5A: new work from Sam.");
    pick(client, &page, "Someone in 5B")
        .shows("Races, for 5B: new work from Sam Hill.")
        .lacks("to match");
    client.get(&b.path).shows("Sam Hill 50% 1/2");
}
