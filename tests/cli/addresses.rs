//! Every page has an address, and a page that is out of date acts on nothing else.

use serde_json::json;

use crate::score_file::{VERSION_1, VERSION_2, read_only, with_score_file};
use crate::scores::QUICK_GAME;
use crate::support::Sandbox;
use crate::support::http::Client;
use crate::web::{fill, open_and_press, press_all};

#[test]
fn every_puzzle_has_a_url_and_opening_it_spends_nothing() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    for (url, shown) in [
        ("/play/guess?seed=7", "Guess 1 of 5"),
        ("/play/guess?daily", "Guess 1 of 5"),
        ("/play/lame?limit=17&first=you", "17 wins"),
        ("/play/lame?limit=21&last-loses=true", "21 loses"),
        ("/play/lame?limit=21&last-loses=no", "21 wins"),
        ("/play/lame?limit=1", "You lose"),
        ("/play/lame", "Count up to what number?"),
        ("/play/lame?trial=3", "trial 3 of 20"),
        ("/play/calc?level=60", "ladder level 60"),
        ("/play/calc?campaign", "Pick any level."),
        ("/play/calc?start=3&target=11&ops=2&buttons=x2+%2B5", "Turn 3 into 11"),
        ("/play/calc?start=3&target=3&ops=2&buttons=x2", "You win"),
        ("/play/make24?numbers=1+5+5+5", "Make 24"),
        ("/play/make24?numbers=1+5+5+5&typed=z%00%C3%A9", "Pick a number"),
        ("/help/play/guess?seed=1", "Help: Find my number"),
        ("/map/lame?trials", "LameGame: the trials"),
        ("/guess?mode=nonsense&other=1", "Find my number: options"),
        ("/difficulty?ops=4&buttons=%2B5+x2", "Solvable in 3 presses"),
        ("/scores/games?page=4294967295", "No older games"),
    ] {
        assert_eq!(server.client().get(url).shows(shown).status, 200, "{url}");
    }
    server.stop();
    let spent = "SELECT count(*) FROM attempts WHERE is_begun OR outcome NOT NULL";
    assert_eq!(sandbox.open_score_file().query_row(spent, [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_bad_url_gets_its_cause_and_a_4xx_status() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", "start,target,ops,buttons\n0,1,1,+1\n");
    let server = sandbox.serve("");
    for (url, status, cause) in [
        ("/play/guess?seed=x", 400, "Game number: that is not a number"),
        ("/play/guess?max=1", 400, "Highest number: the number must be from 2"),
        ("/play/guess?mode=x", 400, "Mode: it must be one of range"),
        ("/play/guess?seed=1&seed=2", 400, "Game number is given twice"),
        ("/play/guess?seed=1&daily", 400, "Game number does not go with Daily"),
        ("/play/guess?daily=maybe", 400, "Daily: it is either yes or no"),
        ("/play/guess?help", 400, "no setting called \"help\""),
        ("/play/guess?%3Cb%3E=1", 400, "no setting called \"<b>\""),
        ("/play/calc?start=3", 400, "Buttons must be filled in"),
        ("/play/calc?start=3&target=4&ops=1&buttons=x2", 400, "cannot be solved"),
        ("/play/calc?file=pack.csv", 400, "played at the terminal"),
        ("/map/calc?file=-", 400, "played at the terminal"),
        ("/play/make24?numbers=1+2", 400, "Numbers: it takes four numbers"),
        ("/play/chess", 404, "no such game"),
        ("/map/guess", 404, "no such map"),
        ("/review/1f", 404, "no such past game"),
        ("/chess", 404, "no such page"),
    ] {
        let page = server.client().get(url).shows(cause);
        assert!(page.status == status && !page.body.contains("<b>"), "{url}: {}", page.status);
    }
}

#[test]
fn a_first_visit_by_link_plays_the_deal_that_it_shows() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    let page = client.get("/play/calc?grade=hard");
    assert!(!client.press(&page, "hint").shows("Try ").text().contains("out of date"));
}

#[test]
fn two_tabs_play_two_games() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let [guess, hand] =
        ["guess?seed=7", "make24?numbers=1+2+3+4"].map(|it| client.get(&format!("/play/{it}")));
    let hand = press_all(client, hand, &["1", "×"]);
    let won = client.submit(&guess, &[("line", "15")]).shows("You win");
    press_all(client, hand, &["2", "×", "3", "×", "4"]).shows("You win");
    client.submit(&guess, &[("line", "15")]).shows("out of date");
    client.get(&won.path).shows("You win, in 1 guess");
    assert_eq!(sandbox.stored("game"), json!(["guess", "make24"]));
}

#[test]
fn a_page_from_before_a_change_of_player_is_out_of_date() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let become_player = |client: &mut Client, name| {
        let page = client.get("/player");
        fill(client, &page, &[("Your name", name)]).shows("Hello")
    };
    let guess_one = |client: &mut Client| {
        let page = client.get("/play/guess?max=1000000000");
        client.submit(&page, &[("line", "1")]).shows("Guess 2")
    };
    become_player(client, "Bo");
    guess_one(client);
    let home = become_player(client, "ada");
    let game = guess_one(client);
    become_player(client, "Bo");
    client.submit(&game, &[("line", "2")]).shows("out of date").shows("Guess 2");
    client.press(&home, "Make 24").shows("out of date").shows("numgames · Bo");
}

#[test]
fn an_old_list_opens_the_game_that_it_shows_and_a_reload_shows_new_ones() {
    let sandbox = Sandbox::new();
    sandbox.run("guess --seed 7", "15").ok();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/play/lame?limit=30");
    client.submit(&page, &[("line", "1")]);
    let (list, home) = (client.get("/scores/games"), client.get("/"));
    client.get("/scores").shows("played 1 ");

    sandbox.run(QUICK_GAME, "").ok();
    let page = client.get("/play/guess?max=1000000000");
    client.submit(&page, &[("line", "1")]);
    client.get("/scores").shows("played 2 ");
    client.get("/scores/games").shows("Race to 1 ");
    client.press(&home, "Continue").shows("30 wins");
    let review = client.press(&list, "Open").shows("Review: Find my number");
    let help = client.press(&review, "help");
    assert_eq!(client.press(&help, "back").path, review.path);
    client.press(&review, "back").shows("Your past games");
}

#[test]
fn a_page_outlasts_a_restart_of_the_server() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let mut client = server.client();
    let page = client.get("/play/guess?max=1000000000");
    let older = client.submit(&page, &[("line", "1")]);
    let calculator = open_and_press(&mut client, "/ways/calc", &["Ladder"]);
    server.stop();

    let server = sandbox.serve("");
    let mut again = server.client_with_cookies_of(&client);
    again.press(&calculator, "+3").shows("ladder level 1").shows("1 press left");
    again.submit(&older, &[("line", "2")]).shows("Guess 3");
}

#[test]
fn a_page_whose_tiles_have_moved_since_is_out_of_date() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let mut page = client.get("/play/make24?numbers=2+2+5+12");
    for key in ['b', '+', 'c'] {
        page = client.submit(&page, &[("do", &json!({"Type": [{"Char": key}]}).to_string())]);
    }
    server.stop();
    sandbox.serve("").client().press(&page, "2").shows("out of date");
}

#[test]
fn a_missing_page_changes_nothing_and_undo_lets_go_of_a_tile() {
    let server = Sandbox::new().serve("--no-save");
    let client = &mut server.client();
    let page = client.get("/play/make24?numbers=1+2+3+4");
    let page = client.press(&page, "hint");
    assert_eq!(client.get("/favicon.ico").status, 404);
    let page = client.get(&page.path).shows("Try ");
    press_all(client, page, &["4", "undo"]).shows("Pick a number, a sign");
}

#[test]
fn help_is_not_wiped_out_by_starting_afresh_or_by_turning_saving_off() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    open_and_press(client, "/play/lame?trial=1", &["2", "undo", "yes"]);
    open_and_press(client, "/play/lame?trial=1", &["afresh", "yes"])
        .shows("You have seen this answer before");

    let page = client.get("/player");
    fill(client, &page, &[("Play as a guest", "yes")]);
    open_and_press(client, "/play/guess?daily", &["give up", "yes"]).shows("The number was");
    let page = client.get("/player");
    fill(client, &page, &[("Play as a guest", "no")]);
    client.get("/play/guess?daily").shows("You have tried this game before");
}

#[test]
fn a_daily_under_other_rules_starts_no_streak() {
    let sandbox = Sandbox::new();
    sandbox.run("guess --daily --max 2", "1\n2").ok();
    let today = sandbox.serve("").client().get("/today").shows("0 of 5 done");
    assert!(!today.body.contains(": played."));
}

#[test]
fn a_file_that_cannot_be_used_is_told_of_in_a_game_that_the_computer_answers() {
    let sandbox = with_score_file(&b"not a database".repeat(99));
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/play/lame?limit=3").shows("scores are not being kept");
    client.submit(&page, &[("line", "1")]).shows("You lose");
    let sandbox = with_score_file(&read_only(VERSION_2));
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/play/lame?limit=3");
    client.submit(&page, &[("line", "1")]).shows("You lose").shows("scores are not being kept");
}

#[test]
fn an_answer_that_is_seen_in_an_old_file_is_remembered() {
    for bytes in [VERSION_1, VERSION_2] {
        let sandbox = with_score_file(bytes);
        let server = sandbox.serve("");
        let client = &mut server.client();
        let list = client.get("/scores/games");
        client.press(&list, "Open").shows("Review: ");
        server.stop();
        let is_noted = "SELECT EXISTS (SELECT 1 FROM answers_seen WHERE player_key = 'ada')";
        assert_eq!(sandbox.open_score_file().query_row(is_noted, [], |row| row.get(0)), Ok(true));
    }
}
