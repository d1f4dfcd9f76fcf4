//! Today, late games, and the games to go on with.

use serde_json::json;

use crate::support::http::{Page, between};
use crate::support::{Sandbox, assert_refused, output, today};
use crate::web::{open_and_press, press_all};

const GIVE_UP: [&str; 2] = ["give up", "yes"];

fn play_and_stop(sandbox: &Sandbox, url: &str, labels: &[&str]) {
    let server = sandbox.serve("");
    open_and_press(&mut server.client(), url, labels);
    server.stop();
}

#[test]
fn one_button_leads_through_the_day_to_its_card_which_stays_all_day() {
    let sandbox = Sandbox::new();
    let (server, today) = (sandbox.serve(""), today());
    let client = &mut server.client();
    let mut page = open_and_press(client, "/", &["play today's next"]).shows("Find my number, ");
    for next in ["next daily", "next daily", "next daily", "next daily", "the day's results"] {
        page = press_all(client, page, &[&GIVE_UP[..], &[next]].concat());
    }
    let card = |page: &Page| between(&page.body, "id=\"share\">", "<").unwrap().to_owned();
    let expected = format!(
        "numgames, {}\n❌ Find my number\n❌ Bulls and Cows\n❌ Calculator\n❌ Make 24\n❌ Countdown",
        today.strftime("%-d %B %Y")
    );
    assert_eq!(card(&page.shows("New games come in 1")), expected);

    // A second attempt does not change the card.
    open_and_press(client, "/play/guess?daily", &["hint", "give up", "yes"]);
    let server = sandbox.serve("");
    assert_eq!(card(&open_and_press(&mut server.client(), "/", &["Today"])), expected);
}

#[test]
fn a_date_gives_that_days_game_late_and_a_future_one_is_refused() {
    // These are the puzzles that `--daily` gave on that day.
    for (game, level) in [
        ("guess", "The number was 10."),
        ("calc", "--start 0 --target 121 --ops 6 --buttons \"+1 +8 -1 x4\""),
        ("make24", "--numbers \"2 4 8 9\""),
    ] {
        let sandbox = Sandbox::new();
        let played = sandbox.run(&format!("{game} --date 2024-12-20"), "give up").ok();
        assert!(played.contains(level) && played.contains("Friday 2024-12-20 (late)"), "{played}");
        assert!(played.contains(&format!("numgames {game} --date 2024-12-20: lost")));
        assert!(played.ends_with("late (unranked) 🛑\n"), "{played}");
        assert_eq!(sandbox.stored("ranked"), json!([false]));
        assert_refused(&format!("{game} --date 9999-12-31"), "is in the future");
        for date in ["2024-02-30", "24-12-20", "-2024-12-20"] {
            assert_refused(&format!("{game} --date={date}"), "a real date");
        }
        assert_refused(&format!("{game} --date 2024-12-20 --seed 1"), "cannot be used with");
    }
    let sandbox = Sandbox::new();
    let played = sandbox.run(&format!("calc --date {}", today()), "give up").ok();
    assert!(played.contains("numgames calc --daily, "));
    assert_eq!(sandbox.stored("ranked"), json!([true]));
    assert!(!output("guess --date 2024-12-20", "quit").contains("The number was"));
}

#[test]
fn a_day_from_the_calendar_mends_no_streak_and_nor_does_a_daily_left_over_from_it() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let past = today().yesterday().unwrap();
    let client = &mut server.client();
    let page = client.get("/today");
    let pick = json!({ "Go": format!("/today?date={past}") }).to_string();
    assert!(page.body.contains(&pick.replace('"', "&quot;")));
    let day = client.submit(&page, &[("do", &pick)]);
    let day = day.shows("This day is past, so its games mend no streak.");
    press_all(client, day, &["Make 24", "give up", "yes"]).shows("(late)");

    open_and_press(client, "/play/guess?daily", &["hint"]);
    server.stop();
    let moved = "UPDATE attempts SET day = ?1, seed = replace(?1, '-', '') WHERE is_saved";
    let file = sandbox.open_score_file();
    assert_eq!(file.execute(moved, [past.to_string()]), Ok(1));
    let server = sandbox.serve("");
    let client = &mut server.client();
    let resumed = open_and_press(client, &format!("/today?date={past}"), &["Find my number …"]);
    press_all(client, resumed.shows("(late)").shows("where you stopped"), &GIVE_UP);
    let calendar = client.get("/today").body;
    assert!(calendar.contains(": played late.") && !calendar.contains(": played."));
    let past = past.strftime("%-d %B %Y");
    client.get("/scores/games").shows(&format!("Make 24: Daily, late, {past}"));
    assert_eq!(client.get("/today?date=9999-01-01").shows("in the future").status, 400);
}

#[test]
fn a_late_game_leads_on_to_today_until_one_of_todays_is_done() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let (client, past) = (&mut server.client(), today().yesterday().unwrap());
    let on = ["give up", "yes", "next daily"];
    let todays = open_and_press(client, &format!("/play/make24?date={past}"), &on);
    assert!(!todays.text().contains("(late)"));
    press_all(client, todays, &GIVE_UP);
    client.get("/today").shows("1 of 5 done");
    open_and_press(client, &format!("/play/calc?date={past}"), &on)
        .shows(&format!("{} (late)", past.strftime("%-d %B %Y")));
}

#[test]
fn a_deal_is_saved_before_its_first_move_and_can_be_dismissed() {
    let sandbox = Sandbox::new();
    let deals = || {
        let server = sandbox.serve("");
        let urls = ["/play/guess", "/play/make24", "/play/calc?grade=hard"];
        let turn = |page: Page| page.hidden("turn").unwrap().to_owned();
        let deals = urls.map(|url| turn(server.client().get(url)));
        server.stop();
        deals
    };
    assert_eq!(deals(), deals());

    let server = sandbox.serve("");
    let client = &mut server.client();
    let home = client.get("/").shows("Continue Calculator: Hard levels");
    let list = press_all(client, home, &["Others", "Dismiss", "no", "back"]).shows("Hard levels");
    let list = press_all(client, list, &["Dismiss", "yes"]).shows("Make 24 Classic");
    assert!(!list.text().contains("Hard levels"));
    server.stop();
    let server = sandbox.serve("");
    server.client().get("/").shows("Continue Make 24: Classic");
    assert_eq!(server.client().get("/saved").text().matches("Dismiss").count(), 2);
}

#[test]
fn a_game_that_is_taken_up_again_says_what_it_asks_and_offers_only_keys_that_work() {
    let sandbox = Sandbox::new();
    let level = "/play/calc?start=0&target=2&ops=1&buttons=%2B1+%2B2";
    play_and_stop(&sandbox, level, &["+1"]);
    play_and_stop(&sandbox, "/play/guess?seed=7", &["50"]);
    let server = sandbox.serve("");
    let client = &mut server.client();
    open_and_press(client, "/saved", &["Dismiss"]).shows("for good? It is your first");
    assert!(!client.get(level).shows("A dead end").text().contains("afresh"));
}

#[test]
fn a_level_that_has_been_solved_is_not_offered_to_continue() {
    let sandbox = Sandbox::new();
    play_and_stop(&sandbox, "/play/calc?level=1", &["hint"]);
    sandbox.follow_hints("calc --level 1");
    let server = sandbox.serve("");
    server.client().get("/saved").shows("Calculator Ladder");
    server.client().get("/").lacks("Continue");
}
