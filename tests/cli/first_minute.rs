//! What a newcomer meets: the home screen, names, the day's card, and the words that end a game.

use std::thread::sleep;
use std::time::Duration;

use jiff::SignedDuration;
use serde_json::json;

use crate::screen::USUAL_SIZE;
use crate::support::http::{Server, between, text_of};
use crate::support::pty::{ENTER, ESC, Pty, TALL};
use crate::support::{Sandbox, hinted_moves, output, wait_until};
use crate::web::{open_and_press, press_all};

const MONDAY: &str = "2026-12-21";
const SUNDAY: &str = "2026-12-27";

const GIVE_UP: [&str; 2] = ["give up", "yes"];

fn at_noon(date: &str) -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.time = Some(format!("{date}T12:00Z").parse().unwrap());
    sandbox
}

/// Moves the clock on. Each program needs a time of its own, or it would repeat the ids of the one
/// before.
fn later(sandbox: &mut Sandbox, minutes: i64) -> &Sandbox {
    sandbox.time = sandbox.time.map(|time| time + SignedDuration::from_mins(minutes));
    sandbox
}

#[test]
fn the_home_screen_has_nine_entries_and_a_tenth_for_a_game_to_continue() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let entries = |body: String| {
        let labels = body.split("<span class=\"words\">").skip(1);
        labels.map(|it| text_of(it.split("</span>").next().unwrap())).collect::<Vec<_>>().join(", ")
    };
    let rest = "Find my number, LameGame, Estimator, Calculator, Make 24, Countdown, Bulls and Cows, Scores";
    let client = &mut server.client();
    assert_eq!(entries(client.get("/").body), format!("Today, {rest}"));
    for game in ["LameGame", "Make 24"] {
        open_and_press(client, "/", &[game, "hint"]);
    }
    assert_eq!(entries(client.get("/").body), format!("Today, Continue, {rest}"));
}

#[test]
fn no_page_shows_the_login_name_although_games_are_stored_under_it() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("web --port 0");
    command.env_remove("NUMGAMES_PLAYER");
    let server = Server::start(command);
    let client = &mut server.client();
    let mut pages = vec![open_and_press(client, "/play/guess?daily", &GIVE_UP)];
    let tabs = ["", "/bests", "/boards", "/today", "/games", "/games?everyone"];
    pages.extend(tabs.map(|tab| client.get(&format!("/scores{tab}"))));
    pages.extend(["/", "/today", "/saved", "/player"].map(|url| client.get(url)));
    pages.push(open_and_press(client, "/scores/games?everyone", &["Open"]).shows("Review"));
    server.stop();

    let login = sandbox.stored("player")[0].as_str().unwrap().to_owned();
    assert_ne!(login, "ada");
    for page in pages {
        let text = page.text();
        assert!(text.split([' ', ',', ':', '.', '!']).all(|word| word != login), "{text}");
        assert!(!page.body.contains(&format!("placeholder=\"{login}\"")), "{}", page.path);
    }
}

#[test]
fn a_player_is_picked_from_the_list_and_the_browser_remembers_them() {
    let sandbox = Sandbox::new();
    for player in ["ada", "Bo", "Cy"] {
        sandbox.run(&format!("guess --player {player}"), "give up").ok();
    }
    let server = sandbox.serve("");
    let mut client = server.client();
    let list = open_and_press(&mut client, "/", &["change player"]);
    assert!(list.button("Cy").is_some() && list.button("ada").is_none());
    client.press(&list, "Bo").shows("Hello, Bo!");
    client.close_browser();
    server.stop();

    let server = sandbox.serve("");
    let client = &mut server.client_with_cookies_of(&client);
    let home = client.get("/").shows("numgames · Bo");
    press_all(client, home, &["change player", "ada"]).shows("numgames · ada");

    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "");
    pty.click("change player").click("Cy").see("numgames · Cy").send("q").expect_success();
}

#[test]
fn the_days_card_tells_times_and_dead_ends_in_short_rows_and_its_last_game_announces_it() {
    let mut sandbox = at_noon(MONDAY);
    let solution = |game: &str| {
        let played = at_noon(MONDAY).follow_hints(&format!("{game} --daily"));
        hinted_moves(&played).into_iter().map(|it| format!("{it}\n")).collect::<Vec<_>>()
    };
    let (keys, secret) = (solution("calc"), solution("guess").pop().unwrap());
    let wrong = if keys[1] == keys[0] { &keys[2] } else { &keys[1] };
    let two_dead_ends = format!("{wrong}undo\n{}{0}restart\n{}", keys[0], keys.concat());
    later(&mut sandbox, 1).run("guess --daily", secret).ok();
    later(&mut sandbox, 1).follow_hints("guess --daily --mode digits");
    later(&mut sandbox, 1).run("calc --daily", two_dead_ends).ok();
    later(&mut sandbox, 1).run("make24 --daily", solution("make24").concat()).ok();
    sandbox.open_score_file().execute("UPDATE attempts SET seconds = 754", []).unwrap();

    let server = later(&mut sandbox, 1).serve("");
    let client = &mut server.client();
    let notice = "That is all of the day's games!";
    open_and_press(client, "/today", &["Make 24"]).shows("You win").lacks(notice);
    let last = open_and_press(client, "/play/countdown?daily", &GIVE_UP).shows(notice);
    let day = client.press(&last, "the day's results");
    let card: Vec<_> = between(&day.body, "id=\"share\">", "<").unwrap().lines().collect();
    let expected = [
        "numgames, 21 December 2026",
        "✅ Find my number 12:34, 1 guess",
        "💡 Bulls and Cows 12:34, 6 guesses",
        "✅ Calculator 12:34, 2 dead ends",
        "✅ Make 24 12:34",
        "❌ Countdown",
    ];
    assert_eq!(card, expected);
    assert!(card.iter().all(|row| row.chars().count() <= 34));
    open_and_press(client, "/play/guess?daily", &GIVE_UP).lacks(notice);
}

#[test]
fn a_chapter_is_announced_at_the_win_that_finishes_it_and_not_again() {
    let sandbox = Sandbox::new();
    for (level, keys) in [(3, "+6 x2 +6"), (4, "x3 x3 +6 +6"), (5, "+15 x2 x3 +15")] {
        sandbox.run(&format!("calc --campaign --level {level}"), keys).ok();
    }
    let file = "Title: Sums\nChapter: Ones\n\
        numgames calc --start 0 --target 2 --ops 2 --buttons +1\n\
        numgames calc --start 0 --target 2 --ops 1 --buttons +2\n";
    sandbox.write("sums.txt", file);
    let link = sandbox.run("play sums.txt --link ''", "").ok();
    let server = sandbox.serve("--player ada");
    let client = &mut server.client();
    let mut win = |url: &str, labels: &[&str]| {
        let text = open_and_press(client, url, labels).shows("You win").text();
        between(&text, "Chapter finished: ", "!").map(str::to_owned)
    };
    let (first, second) = ("/play/calc?campaign&level=1", "/play/calc?campaign&level=2");
    assert_eq!(win(first, &["+6", "x5"]), None);
    assert_eq!(win(second, &["+5", "x2"]).as_deref(), Some("Times"));
    assert_eq!(win(second, &["+5", "x2"]), None);

    // The puzzle that is begun first is finished last.
    let map = link.trim().trim_start_matches('#');
    assert_eq!(win(map, &["1", "+1", "map", "2", "+2"]), None);
    assert_eq!(win(map, &["1", "+1"]).as_deref(), Some("Ones"));
    assert_eq!(win(map, &["2"]), None);
}

#[test]
fn a_streak_of_days_is_shown_from_two_on_also_in_the_smallest_window() {
    let mut sandbox = at_noon(MONDAY);
    for is_shown in [false, true] {
        let mut pty = Pty::open(later(&mut sandbox, 24 * 60), (40, 12), "make24 --daily");
        let card = pty.see("q quit").send("gy").see("You lose").screen();
        pty.send("q").expect_success();
        let mut pty = Pty::open(later(&mut sandbox, 1), (40, 12), "");
        let home = pty.see("1 of 5 done").screen();
        let today = pty.send(ENTER).see("played late").screen();
        let server = later(&mut sandbox, 1).serve("");
        let pages = ["/", "/today"].map(|url| server.client().get(url).text());
        for text in [card, home, today].iter().chain(&pages) {
            let told = [" in a row", "2 days in a row"].map(|words| text.contains(words));
            assert_eq!(told, [is_shown; 2], "{text}");
        }
    }
}

#[test]
fn a_day_that_is_finished_just_after_midnight_still_ends_on_its_card() {
    let mut sandbox = at_noon(MONDAY);
    sandbox.run("guess --daily", "give up").ok();
    later(&mut sandbox, 24 * 60);
    for game in ["guess", "guess --mode digits", "calc", "make24"] {
        later(&mut sandbox, 1).run(&format!("{game} --daily"), "give up").ok();
    }
    let server = later(&mut sandbox, 11 * 60 + 50).serve("");
    let last = open_and_press(&mut server.client(), "/play/countdown?daily", &["hint"]).path;
    server.stop();
    let server = later(&mut sandbox, 10).serve("");
    open_and_press(&mut server.client(), &last, &["give up", "yes", "the day's results"])
        .shows("numgames, 22 December 2026 ❌ Find my number")
        .shows("🔥 2 days in a row");
}

#[test]
fn a_daily_hand_that_an_earlier_day_dealt_too_starts_afresh() {
    let mut sandbox = at_noon("2027-03-01");
    assert!(sandbox.run("make24 --daily", "give up").ok().contains("8, 9, 11, 13"));
    later(&mut sandbox, 15 * 24 * 60);
    for is_ranked in [true, false] {
        let played = later(&mut sandbox, 1).run("make24 --daily", "(9-8)x11+13").ok();
        assert!(played.contains("You win"), "{played}");
        assert_eq!(!played.contains("(unranked)"), is_ranked, "{played}");
    }
}

#[test]
fn a_daily_hand_that_is_dealt_again_is_not_ranked_once_its_answer_is_seen_that_day() {
    let mut sandbox = at_noon("2027-03-01");
    sandbox.run("make24 --daily", "give up").ok();
    later(&mut sandbox, 15 * 24 * 60).run("make24 --numbers 8,9,11,13", "give up").ok();
    let played = later(&mut sandbox, 1).run("make24 --daily", "(9-8)x11+13").ok();
    assert!(played.contains("You win") && played.contains("(unranked)"), "{played}");
}

#[test]
fn a_daily_hand_that_is_dealt_again_is_not_ranked_after_that_days_review_of_it() {
    for (days_to_review, is_ranked) in [(14, true), (15, false)] {
        let mut sandbox = at_noon("2027-03-01");
        sandbox.run("make24 --daily", "(9-8)x11+13").ok();
        let server = later(&mut sandbox, days_to_review * 24 * 60).serve("");
        open_and_press(&mut server.client(), "/scores/games", &["Open"]).shows("(9 - 8)");
        server.stop();
        later(&mut sandbox, (15 - days_to_review) * 24 * 60 + 1);
        let played = sandbox.run("make24 --daily", "(9-8)x11+13").ok();
        assert!(played.contains("You win"), "{played}");
        assert_eq!(!played.contains("(unranked)"), is_ranked, "{played}");
    }
}

#[test]
fn a_seed_that_spells_the_date_spoils_a_daily_only_if_it_deals_the_same_puzzle() {
    for (game, flags, is_spoiled) in [
        ("make24", "", false),
        ("make24", "--grade easy", true),
        ("calc", "", false),
        ("countdown", "", false),
        ("countdown", "--grade easy --clock", true),
    ] {
        let mut sandbox = at_noon("2027-03-01");
        sandbox.run(&format!("{game} --seed 20270301 {flags}"), "give up").ok();
        let played = later(&mut sandbox, 1).run(&format!("{game} --daily"), "give up").ok();
        assert_eq!(played.contains("tried this game before"), is_spoiled, "{flags}: {played}");
    }
}

#[test]
fn the_scores_show_their_figures_and_dates_in_the_smallest_window() {
    let mut sandbox = at_noon(MONDAY);
    for game in ["guess", "guess --mode digits", "calc", "make24", "countdown"] {
        later(&mut sandbox, 1).follow_hints(&format!("{game} --daily"));
    }
    let mut pty = Pty::open(later(&mut sandbox, 1), (40, 12), "");
    pty.see("Today").send("jjjjjjjj").send(ENTER).see("Your ratings").see("played  won");
    pty.send("j").send(ENTER).see("Bulls and Cows").see("1 of 1").send(ESC).see("Your ratings");
    pty.send("j").send(ENTER).see("21 Dec  Countdown").send("q").expect_success();
}

#[test]
fn a_newcomer_to_the_calculator_is_offered_level_1_in_place_of_a_hard_daily() {
    let (daily, offer) = ("/play/calc?daily", "start at level 1");
    at_noon(MONDAY).serve("").client().get(daily).lacks(offer);
    let sandbox = at_noon(SUNDAY);
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get(daily).shows("This is a hard one to begin with");
    let first = client.press(&page, offer).shows("level 1 of");
    press_all(client, first, &["+6", "x5"]).shows("You win");
    client.get(daily).lacks(offer);
}

#[test]
fn a_near_miss_in_countdown_is_praised_on_a_page_and_is_a_loss_to_a_program() {
    let piped = output("countdown --numbers 100,9,2 --target 902", "100x9\nstop\n");
    assert!(piped.contains("You lose") && !piped.contains("Close"), "{piped}");

    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let round = "/play/countdown?numbers=100+9+2&target=902";
    open_and_press(client, round, &["100", "×", "9", "stop"])
        .shows("Close, for 7 points! 900 is 2 away.")
        .lacks("You lose");
    open_and_press(client, round, &["100", "×", "2", "+", "9", "stop"]).shows("You lose");
    assert_eq!(sandbox.stored("outcome"), json!(["lost", "lost"]));
}

#[test]
fn a_second_enter_skips_the_result_only_after_a_pause() {
    let sandbox = Sandbox::new();
    let press_again_after = |milliseconds| {
        let mut pty = Pty::open(&sandbox, USUAL_SIZE, "guess --seed 7 --no-save");
        pty.see("Guess 1").send("15").see("› 15").send(ENTER).see("You win");
        sleep(Duration::from_millis(milliseconds));
        pty.send(ENTER).send("?").see("Help:").send(ESC).see("Esc home").screen()
    };
    // A busy machine may stretch the short pause, so it is tried until it is short enough.
    wait_until("the result stay", || press_again_after(100).contains("You win"));
    assert!(!press_again_after(500).contains("You win"));
}

#[test]
fn the_plain_menu_leads_to_today_to_ways_to_play_and_to_a_known_player() {
    const MENU: &str = "What shall we play?";
    let sandbox = Sandbox::new();
    sandbox.run("guess --player Bo", "give up").ok();
    let mut pty = Pty::with_variables(&sandbox, (120, TALL), "NUMGAMES_PLAYER=", "--plain");
    pty.expect("Welcome to numgames.").answer(MENU, "10").expect("from 1 to 9");
    pty.answer(MENU, "p").expect("1. Bo").answer("Who is playing?", "1").expect("Hello, Bo!");
    pty.answer(MENU, "m6").expect("Run of ten").answer("Which one?", "b");
    pty.answer(MENU, "1").expect("5. Countdown: Reach a big").answer("Which one?", "1");
    pty.answer("Guess 1", "give up").answer("Give up, and see", "yes").expect("You lose");
    pty.expect("1. Today: 1 of 5 done.").answer(MENU, "q").expect_success();
    assert_eq!(sandbox.stored("player"), json!(["Bo", "Bo"]));
}
