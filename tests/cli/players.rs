//! Who is playing: names, what is saved for whom, and each player's own scores.

use crate::score_file::{VERSION_2, with_score_file};
use crate::scores::TINY_LEVEL;
use crate::support::{Sandbox, assert_refused, json};
use crate::web::{fill, press_all};

#[test]
fn a_name_must_be_visible_and_one_that_looks_the_same_is_the_same() {
    for name in ["\u{200b}", "\u{3164}"] {
        assert_refused(&format!("guess --player {name}"), "cannot be blank");
    }
    let server = Sandbox::new().serve("--share --no-save");
    server.pupil("\u{3164}").get("/round").shows("Your first name");
    server.pupil("Ann");
    server.pupil("Ann\u{200b}").get("/round").shows(" 2!");
}

#[test]
fn games_under_an_older_key_of_a_name_stay_the_players_own() {
    let sandbox = with_score_file(VERSION_2);
    let file = sandbox.open_score_file();
    for table in ["games", "unfinished"] {
        let sql = format!("UPDATE {table} SET player = 'Noe\u{308}l', player_key = 'noe\u{308}l'");
        assert_ne!(file.execute(&sql, []), Ok(0));
    }
    let all = sandbox.history().len();
    for _ in 0..2 {
        let own = sandbox.run("scores --history --format json --player Noël", "").ok();
        assert_eq!(json(&own).len(), all);
        sandbox.serve("--player noël").client().get("/").shows("Continue Find my number");
        // This migrates the file.
        sandbox.run(TINY_LEVEL, "+2").ok();
    }
}

#[test]
fn no_save_is_shown_and_is_not_passed_on_unless_the_command_line_says_it() {
    for (flags, is_passed_on) in [("", false), ("--no-save", true)] {
        let sandbox = Sandbox::new();
        let server = sandbox.serve(flags);
        let client = &mut server.client();
        let page = client.get("/player");
        fill(client, &page, &[("Play as a guest", "yes")]).shows("numgames · ada, not saved");
        client.get("/play/guess").shows("Find my number (not saved)");
        let page = client.get("/player");
        let home = fill(client, &page, &[("Your name", "Bo"), ("Play as a guest", "yes")])
            .shows("numgames · Bo");
        assert_eq!(home.text().contains("Bo, not saved"), is_passed_on);
    }
}

#[test]
fn progress_has_every_board_and_past_games_are_the_players_own() {
    let sandbox = Sandbox::new();
    for target in 1..=4 {
        sandbox
            .run(&format!("calc --start 0 --target {target} --ops 1 --buttons +{target}"), "a")
            .ok();
    }
    sandbox.follow_hints("calc --ladder");
    sandbox.run("lame --limit 3 --player Bo", "1").ok();
    let server = sandbox.serve("");
    let client = &mut server.client();
    client.get("/scores/bests").shows("0 to 4 with +4").shows("Ladder");
    let own = client.get("/scores/games").shows("Calculator: Ladder, level 1");
    assert!(!own.text().contains("LameGame"));
    press_all(client, own, &["Everyone"]).shows("Bo LameGame: Race to 3");
}
