//! What is stored and ranked. The file itself is tested in `score_file.rs`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Sandbox, assert_refused, hinted_moves, lines_starting, run_command};

/// A game that ends without a question, since the computer takes the only number.
pub const QUICK_GAME: &str = "lame --limit 1";
pub const TINY_LEVEL: &str = "calc --start 0 --target 2 --ops 2 --buttons +1,+2";

#[test]
fn a_finished_game_is_stored_and_replays_from_what_is_stored() {
    let sandbox = Sandbox::new();
    sandbox
        .run(
            "lame --limit 6 --opponent casual --seed 18446744073709551615",
            "2\nundo\nhint\n1\n1\n1\n",
        )
        .ok();
    let mut game = sandbox.history().remove(0);
    let time = game.as_object_mut().unwrap().shift_remove("time").unwrap();
    assert!(time.as_str().unwrap().parse::<jiff::Timestamp>().is_ok());
    assert_snapshot!(game);

    let text = |field: &str| game[field].as_str().unwrap();
    let again =
        format!("{} --seed {}", text("setup").trim_start_matches("numgames "), text("seed"));
    sandbox.run(&again, text("moves").replace(' ', "\n")).ok();
    assert_eq!(sandbox.stored("outcome"), json!([game["outcome"], game["outcome"]]));
}

#[test]
fn what_needs_no_scores_makes_no_file() {
    let sandbox = Sandbox::new();
    let others = [
        "difficulty --start 1 --target 2 --ops 1",
        "levels --count 1 --seed 1",
        "man",
        "scores",
        "scores --reset --yes",
    ];
    for args in ["lame --limit 1 --no-save", "--no-save lame --limit 1", "guess", "calc"]
        .into_iter()
        .chain(others)
    {
        sandbox.run(args, "").ok();
        assert!(!sandbox.path("data").exists(), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_usual_place_is_the_platforms_data_folder() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(QUICK_GAME);
    command.env_remove("NUMGAMES_DATA_DIR").env("XDG_DATA_HOME", sandbox.path("share"));
    run_command(command, "").ok();
    assert!(sandbox.path("share/numgames/scores.db").exists());
}

#[test]
fn the_player_is_the_flag_then_the_variable_then_the_login_name() {
    let sandbox = Sandbox::new();
    sandbox.run("lame --limit 1 --player Bo", "").ok();
    sandbox.run(QUICK_GAME, "").ok();
    let mut command = sandbox.command(QUICK_GAME);
    command.env_remove("NUMGAMES_PLAYER");
    run_command(command, "").ok();
    for (name, status) in [(" ", 0), ("\u{301}", 2)] {
        let mut command = sandbox.command(QUICK_GAME);
        command.env("NUMGAMES_PLAYER", name);
        assert_eq!(run_command(command, "").status, status);
    }
    let login = whoami::username().unwrap_or_else(|_| "player".to_owned());
    assert_eq!(sandbox.stored("player"), json!(["Bo", "ada", login, login]));
}

#[test]
fn a_personal_best_is_announced_only_for_a_better_ranked_win() {
    let sandbox = Sandbox::new();
    let announcement = |flags: &str, moves| {
        let game = format!("guess --max 2 {flags}");
        lines_starting(&sandbox.run(&game, moves).ok(), "New personal best").concat()
    };
    // Luck decides how many guesses a win takes, so the best to beat is set in the file.
    assert_eq!(announcement("", "1\n2"), "", "a first win beats nothing");
    let file = sandbox.open_score_file();
    file.execute("UPDATE attempts SET merit = -3", []).unwrap();
    assert_eq!(announcement("", "hint\n1\n2"), "");
    assert_eq!(announcement("--seed 1", "1\n2"), "");
    assert_eq!(announcement("--player Bo", "1\n2"), "");
    assert!(announcement("", "1\n2").starts_with("New personal best: "));
    file.execute("UPDATE attempts SET merit = -1", []).unwrap();
    assert_eq!(announcement("", "1\n2"), "");
}

#[test]
fn a_level_that_was_won_before_or_whose_solution_was_seen_is_not_ranked() {
    for (flags, first_visit, is_ranked) in [
        ("", "+1\nquit", true),
        ("", "+1 +2", true),
        ("", "+1 +1", false),
        ("", "hint\nquit", false),
        ("", "give up", false),
        ("--review", "+1 +2", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{TINY_LEVEL} {flags}"), first_visit).ok();
        let played = sandbox.run(TINY_LEVEL, "+2").ok();
        assert_eq!(played.contains("Not ranked"), !is_ranked, "{first_visit}");
        assert_eq!(sandbox.history().pop().unwrap()["ranked"], is_ranked, "{first_visit}");
        sandbox.run(&format!("{TINY_LEVEL} --player Bo"), "+2").ok();
        assert_eq!(sandbox.history().pop().unwrap()["ranked"], true);
    }
}

#[test]
fn a_jump_up_the_ladder_sets_no_record() {
    let sandbox = Sandbox::new();
    for (level, is_record) in [(1, false), (u32::MAX, false), (3, false), (2, true), (4, true)] {
        let game = format!("calc --level {level}");
        let hints = Sandbox::new().follow_hints(&game);
        let played = sandbox.run(&game, hinted_moves(&hints).join("\n")).ok();
        assert!(played.contains("You win"), "{played}");
        assert_eq!(played.contains("New personal best"), is_record, "{level}");
    }
    assert!(sandbox.run("scores", "").ok().contains("level 4  5 of 5"));
}

#[test]
fn a_name_is_one_player_however_it_is_typed() {
    let sandbox = Sandbox::new();
    let names = ["Zoë Ann", "zoë  ann", " ZOË ANN "];
    for name in names {
        sandbox.follow_hints(&format!("calc --player '{name}'"));
    }
    assert_eq!(sandbox.stored("player"), json!(names));
    assert!(sandbox.run("scores calc --player 'zoË ann'", "").ok().contains("Zoë Ann  3 of 3"));
    assert!(sandbox.run("calc --player 'Zoë Ann'", "").ok().contains("ladder level 4"));
    assert!(sandbox.run("scores --reset --yes --player 'ZOË Ann'", "").ok().contains("3 games"));
}

#[test]
fn the_levels_of_the_campaign_share_one_board() {
    let sandbox = Sandbox::new();
    sandbox.run("calc --campaign", "ab").ok();
    sandbox.run("calc --campaign", "ab").ok();
    assert!(sandbox.run("scores", "").ok().contains("Campaign  1  ada     2 levels  2 of 2"));
}

#[test]
fn bare_calc_goes_on_from_the_players_first_unsolved_level() {
    let sandbox = Sandbox::new();
    let next = |flags: &str| {
        sandbox.run(&format!("calc {flags}"), "").ok().lines().next().unwrap().to_owned()
    };
    sandbox.run("calc", "+3 +3\n").ok();
    sandbox.follow_hints("calc --level 2");
    assert_eq!(next(""), "Calculator, ladder level 1");
    sandbox.follow_hints("calc");
    assert_eq!(next(""), "Calculator, ladder level 3");
    assert_eq!(next("--player Bo"), "Calculator, ladder level 1");
}

#[test]
fn names_are_stored_as_typed_and_stay_text() {
    let sandbox = Sandbox::new();
    let names = ["x'); DROP TABLE games; --", "=1+1", " Zoë \x1b[2J\u{9b}\x07"];
    for name in names {
        let mut command = sandbox.command(QUICK_GAME);
        command.args(["--player", name]);
        run_command(command, "").ok();
    }
    assert_eq!(sandbox.stored("player"), json!(names));
    for flags in ["", "--history", "--history --format json", "--history --format csv"] {
        assert!(
            !sandbox.run(&format!("scores {flags}"), "").ok().contains(['\x1b', '\u{9b}', '\x07']),
            "{flags}"
        );
    }
    assert!(sandbox.run("scores --history --format csv", "").ok().contains(",'=1+1,"));
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    assert_refused("scores --yes", "--reset");
    assert_refused("scores --format json", "--history");
    assert_refused("scores --seed 1 --reset", "cannot be used with");
    assert_refused("--no-save levels", "only have an effect on games");
    assert_refused("guess --player ' '", "cannot be blank");
}
