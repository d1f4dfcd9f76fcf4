//! What the browser's pages say: the result card, the forms, and who is playing.

use crate::support::Sandbox;
use crate::support::http::{Page, between, text_of};
use crate::web::{fill, open_and_press, play, press_all};

/// Returns the result card's fact and its badges.
fn fact_and_badges(page: &Page) -> [String; 2] {
    [("<p class=\"fact\">", "</p>"), ("<ul class=\"badges\">", "</ul>")]
        .map(|(start, end)| text_of(between(&page.body, start, end).unwrap_or_default()))
}

#[test]
fn the_result_card_compares_with_the_best_play_and_counts_the_streak() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let level = "calc?start=0&target=2&ops=2&buttons=%2B1+%2B2";
    for (game, labels, fact, badges) in [
        ("guess?seed=7", &["15"][..], "You beat the best play, which takes 4 guesses.", "ada"),
        ("lame?limit=1&first=you", &["1"], "never gave the computer a chance", "ada"),
        (
            "lame?limit=1&first=you",
            &["1"],
            "never gave the computer a chance",
            "ada 2 wins in a row",
        ),
        ("lame?limit=3", &["1"], "None of your moves could have made sure of a win.", "ada"),
        ("lame?limit=4&first=you", &["2"], "You could have won that one.", "ada"),
        (
            "make24?numbers=1+2+3+4",
            &["give up", "yes"],
            "3 really different solutions",
            "ada Rating 888, down 112",
        ),
    ] {
        let shown = fact_and_badges(&open_and_press(client, &format!("/play/{game}"), labels));
        assert!(shown[0].contains(fact) && shown[0].is_empty() == fact.is_empty(), "{shown:?}");
        assert_eq!(shown[1], badges, "{game}");
    }
    open_and_press(client, &format!("/play/{level}"), &["+1", "+1"])
        .shows("It can even be done in 1.");
}

#[test]
fn no_page_names_a_command_or_links_to_a_class_that_is_not_there() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let mut pages = Vec::new();
    for game in ["guess?daily", "guess?seed=7", "calc?start=0&target=99&ops=99&buttons=%2B1"] {
        pages.push(open_and_press(client, &format!("/play/{game}"), &["hint", "give up", "yes"]));
    }
    let others = ["/", "/scores/boards", "/class", "/difficulty?buttons=zzzz", "/help/difficulty"];
    pages.extend(others.map(|path| client.get(path)));
    for page in pages {
        let text = page.text();
        let commands = ["guess", "calc", "scores", "web", "difficulty"];
        assert!(commands.iter().all(|it| !text.contains(&format!("numgames {it}"))), "{text}");
        assert!(!text.contains(" --") && !page.body.contains("href=\"/class\""), "{text}");
    }
    assert!(sandbox.serve("--share").teacher().get("/").body.contains("href=\"/class\""));
}

#[test]
fn a_form_has_the_fields_that_belong_together_and_an_error_stands_by_its_field() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    assert!(client.get("/guess").text().contains("Range sizes"));
    assert!(!client.get("/guess?mode=high-low").text().contains("Range sizes"));
    // A value that was typed for another variant does not get in the way.
    play(client, "guess?hints=3", &[("Game", "Higher or lower")]).shows("Guess 1 of 7");

    for (form, label, value, flag, cause) in [
        ("guess", "Guesses", "0", "guesses", "from 1 to 100"),
        ("calc?start=1", "Buttons", "+1 zzzz", "buttons", "is not a button"),
        ("calc?start=1", "Buttons", "x2", "buttons", "or ever"),
        ("calc?start=10", "Presses", "1", "ops", "allow more"),
        ("calc?start=1", "Target", "1000000", "target", "must fit the display"),
        ("make24?play=Your+own+hand", "Numbers", "1 1 1 1", "numbers", "cannot be solved"),
    ] {
        let page = play(client, form, &[(label, value)]);
        let beside = between(&page.body, &format!(" id=\"about-{flag}\">"), "</small>").unwrap();
        assert!(beside.contains(cause) && page.text().matches(cause).count() == 1, "{beside}");
    }
}

#[test]
fn a_level_is_built_from_the_palette_without_a_script() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    let page = client.get("/calc?start=12&target=23&ops=2");
    let page = press_all(client, page, &["+5", "x2", "Reverse", "+2", "play"]);
    assert!(page.shows("Target 23").path.contains("buttons=Reverse+%2B2&"));
}

#[test]
fn the_player_is_remembered_whatever_other_cookies_there_are() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let mut client = server.client();
    client.cookies.insert("other".to_owned(), "Zoë".to_owned());
    let page = client.get("/player");
    fill(&mut client, &page, &[("Your name", "Ann")]).shows("numgames · Ann");
    open_and_press(&mut client, "/ways/lame", &["Race to 23", "hint"]).shows("No move wins");

    client.close_browser();
    for (flags, name) in [("", "Ann"), ("--player Bob", "Bob")] {
        sandbox
            .serve(flags)
            .client_with_cookies_of(&client)
            .get("/")
            .shows(&format!("numgames · {name}"));
    }
}

#[test]
fn a_run_without_saving_does_not_pass_that_on_to_the_next() {
    let sandbox = Sandbox::new();
    let servers = ["--no-save", ""].map(|flags| sandbox.serve(flags));
    let [mut first, mut second] = servers.each_ref().map(|server| server.client());
    let page = first.get("/player");
    fill(&mut first, &page, &[("Your name", "Ann")]).shows("numgames · Ann, not saved");
    second.cookies = first.cookies;
    second.get("/").shows("numgames · Ann").lacks("not saved");
}

#[test]
fn a_pupils_result_does_not_tell_the_rounds_number_and_is_not_for_sharing() {
    let server = Sandbox::new().serve("--share --no-save");
    let (mut teacher, mut pupil) = (server.teacher(), server.pupil("Ann"));
    let page = teacher.get("/class");
    teacher.submit(&page, &[("start", "guess Classic"), ("seed", "987654")]);
    let page = open_and_press(&mut pupil, "/round", &["give up", "yes"]).shows("you gave up");
    assert!(!page.body.contains("987654") && !page.body.contains("id=\"share\""));
}

#[test]
fn an_undo_that_a_pack_forbids_is_refused_without_a_question() {
    let sandbox = Sandbox::new();
    sandbox.write("race.txt", "No hints\nlame --limit 10 --first you");
    sandbox.run("play race.txt --player Ann", "1\n").ok();
    let server = sandbox.serve("--player Ann");
    let client = &mut server.client();
    let page = client.get("/play").shows("LameGame");
    client.submit(&page, &[("line", "undo")]).shows("that cannot be taken back");
}

#[test]
fn a_second_server_leaves_the_first_ones_teacher_in() {
    let servers = [(); 2].map(|()| Sandbox::new().serve("--share --no-save"));
    let mut teacher = servers[0].teacher();
    teacher.cookies.extend(servers[1].teacher().cookies);
    teacher.get("/class").shows("0 pupils so far");
}

#[test]
fn a_name_that_is_sent_twice_is_one_pupil() {
    let server = Sandbox::new().serve("--share --no-save");
    let mut pupil = server.client();
    let page = pupil.get(&server.links[0]);
    let token = page.hidden("token").unwrap();
    let before = pupil.cookies.clone();
    for _ in 0..2 {
        pupil.cookies.clone_from(&before);
        pupil.post("/round", &[("name", "Ann"), ("token", token)]).shows("Hello, Ann!");
    }
    server.teacher().get("/class").shows("1 pupil so far");
}
