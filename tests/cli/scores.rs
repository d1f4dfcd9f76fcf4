use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use insta::assert_snapshot;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Sandbox, assert_refused, finish, json, lines_starting, zones_at_noon};

const VERSION_1: &[u8] = include_bytes!("../fixtures/scores-v1.db");

/// The computer takes the only number, so this ends without a question.
const QUICK_GAME: &str = "lame --limit 1";
const SMALL_LEVEL: &str = "calc --start 0 --target 2 --ops 2 --buttons +1,+2";

fn score_file(sandbox: &Sandbox) -> PathBuf {
    sandbox.path("data/scores.db")
}

fn with_score_file(bytes: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    fs::write(score_file(&sandbox), bytes).unwrap();
    sandbox
}

fn history(sandbox: &Sandbox) -> Vec<Value> {
    json(&sandbox.run("scores --history --format json", "").ok())
}

fn column(sandbox: &Sandbox, field: &str) -> Value {
    history(sandbox).iter().map(|game| game[field].clone()).collect()
}

#[test]
fn a_finished_game_is_stored_and_replays_from_what_is_stored() {
    let sandbox = Sandbox::new();
    sandbox
        .run(
            "lame --limit 6 --opponent casual --seed 18446744073709551615",
            "2\nundo\nhint\n1\n1\n1\n",
        )
        .ok();
    let mut game = history(&sandbox).remove(0);
    let time = game.as_object_mut().unwrap().shift_remove("time").unwrap();
    assert!(time.as_str().unwrap().parse::<jiff::Timestamp>().is_ok());
    assert_snapshot!(game);

    let text = |field: &str| game[field].as_str().unwrap();
    let again =
        format!("{} --seed {}", text("setup").trim_start_matches("numgames "), text("seed"));
    sandbox.run(&again, text("moves").replace(' ', "\n")).ok();
    assert_eq!(column(&sandbox, "outcome"), json!([game["outcome"], game["outcome"]]));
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
    finish(command, "").ok();
    assert!(sandbox.path("share/numgames/scores.db").exists());
}

#[test]
fn the_player_is_the_flag_then_the_variable_then_the_login_name() {
    let sandbox = Sandbox::new();
    sandbox.run("lame --limit 1 --player Bo", "").ok();
    sandbox.run(QUICK_GAME, "").ok();
    let mut command = sandbox.command(QUICK_GAME);
    command.env_remove("NUMGAMES_PLAYER");
    finish(command, "").ok();
    let login = whoami::username().unwrap_or_else(|_| "player".to_owned());
    assert_eq!(column(&sandbox, "player"), json!(["Bo", "ada", login]));
}

#[test]
fn a_personal_best_is_announced_only_for_a_better_ranked_win() {
    let sandbox = Sandbox::new();
    let announcement = |flags: &str, moves| {
        let played = sandbox.run(&format!("{SMALL_LEVEL} {flags}"), moves).ok();
        lines_starting(&played, "New personal best").concat()
    };
    assert_eq!(announcement("", "+1 +1"), "New personal best: 2 presses!");
    assert_eq!(announcement("", "+1 +1"), "");
    assert_eq!(announcement("", "hint\n+2"), "");
    assert_eq!(announcement("", "+1\nrestart\n+2"), "");
    assert_eq!(announcement("--player Bo", "+2"), "New personal best: 1 press!");
    assert_eq!(announcement("--review", "+2"), "New personal best: 1 press!");
}

#[test]
fn chosen_seeds_and_repeats_of_a_daily_game_are_kept_but_not_ranked() {
    let sandbox = Sandbox::new();
    let [(zone, date), _] = zones_at_noon();
    for flags in ["", "--seed 1", "--daily", "--daily", "--daily --player Bo"] {
        let mut command = sandbox.command(&format!("guess --max 2 {flags}"));
        command.env("TZ", &zone);
        finish(command, "1\n2\n").ok();
    }
    let today = json!(date.replace('-', ""));
    assert_eq!(column(&sandbox, "seed").as_array().unwrap()[2..], vec![today; 3]);
    assert_eq!(column(&sandbox, "ranked"), json!([true, false, true, false, true]));
}

#[test]
fn bare_calc_goes_on_from_the_players_first_unsolved_level() {
    let sandbox = Sandbox::new();
    let next = |flags: &str| {
        sandbox.run(&format!("calc {flags}"), "").ok().lines().next().unwrap().to_owned()
    };
    sandbox.run("calc", "+3 +3\n").ok();
    sandbox.converse("calc --level 2").follow_hints();
    assert_eq!(next(""), "Calculator, ladder level 1");
    sandbox.converse("calc").follow_hints();
    assert_eq!(next(""), "Calculator, ladder level 3");
    assert_eq!(next("--player Bo"), "Calculator, ladder level 1");
}

#[test]
fn a_version_1_file_opens_whole_and_takes_more_games() {
    let sandbox = with_score_file(VERSION_1);
    assert_snapshot!(
        ["scores", "scores guess --plain", "scores --history --format csv"]
            .map(|args| sandbox.run(args, "").ok())
            .join("\n")
    );
    let before = history(&sandbox);
    sandbox.run(QUICK_GAME, "").ok();
    assert_eq!(history(&sandbox).split_last().unwrap().1, before);
    assert!(sandbox.run("calc", "").ok().contains("ladder level 3"));
}

#[test]
fn names_are_stored_as_typed_and_stay_text() {
    let sandbox = Sandbox::new();
    let names = ["x'); DROP TABLE games; --", "=1+1", " Zoë \x1b[2J\u{9b}\x07"];
    for name in names {
        let mut command = sandbox.command(QUICK_GAME);
        command.args(["--player", name]);
        finish(command, "").ok();
    }
    assert_eq!(column(&sandbox, "player"), json!(names));
    for flags in ["", "--history", "--history --format json", "--history --format csv"] {
        assert!(
            !sandbox.run(&format!("scores {flags}"), "").ok().contains(['\x1b', '\u{9b}', '\x07']),
            "{flags}"
        );
    }
    assert!(sandbox.run("scores --history --format csv", "").ok().contains(",'=1+1,"));
}

#[test]
fn reset_needs_a_yes_and_deletes_only_what_is_named() {
    let sandbox = with_score_file(VERSION_1);
    let all = history(&sandbox);
    assert_eq!(sandbox.run("scores --reset", "yes\n").status, 2);
    sandbox.run("scores guess --player ada --reset --yes", "").ok();
    let kept: Vec<_> = all
        .iter()
        .filter(|game| game["game"] != "guess" || game["player"] != "ada")
        .cloned()
        .collect();
    assert!(kept.len() < all.len());
    assert_eq!(history(&sandbox), kept);
    sandbox.run("scores --reset --yes", "").ok();
    assert_eq!(history(&sandbox).len(), 0);
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    assert_refused("scores --yes", "--reset");
    assert_refused("scores --format json", "--history");
    assert_refused("--no-save levels", "only have an effect on games");
    assert_refused("guess --player ' '", "cannot be blank");
}

#[test]
fn two_hundred_games_sixteen_at_a_time_store_two_hundred_rows() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for lane in 0..16 {
            let sandbox = &sandbox;
            scope.spawn(move || {
                (lane..200).step_by(16).for_each(|_| drop(sandbox.run(QUICK_GAME, "").ok()))
            });
        }
    });
    assert_eq!(history(&sandbox).len(), 200);
}

/// Kills a game inside its transaction: a reader's lock holds it there, with its journal written.
#[test]
fn a_kill_while_a_game_is_being_stored_keeps_every_earlier_game() {
    for (bytes, stored) in [(&b""[..], 0), (VERSION_1, 13)] {
        let sandbox = with_score_file(bytes);
        let before = history(&sandbox);
        assert_eq!(before.len(), stored);
        let reader = Connection::open(score_file(&sandbox)).unwrap();
        reader.execute_batch("BEGIN; SELECT count(*) FROM sqlite_schema").unwrap();

        let mut game = sandbox.command(QUICK_GAME).stdout(Stdio::null()).spawn().unwrap();
        while !sandbox.path("data/scores.db-journal").exists() {
            assert!(game.try_wait().unwrap().is_none(), "the game wrote no journal");
            std::thread::yield_now();
        }
        game.kill().unwrap();
        game.wait().unwrap();
        drop(reader);

        assert_eq!(history(&sandbox), before);
        sandbox.run(QUICK_GAME, "").ok();
        assert_eq!(history(&sandbox).split_last().unwrap().1, before);
    }
}

/// A limit on file size stops the commit after it has changed some of the file's pages.
#[test]
#[cfg(unix)]
fn a_commit_that_is_cut_short_is_rolled_back() {
    let sandbox = with_score_file(VERSION_1);
    let before = history(&sandbox);
    let (blocks, name) = (2 * VERSION_1.len() / 512, "n".repeat(VERSION_1.len()));
    let script = format!("ulimit -f {blocks}; exec \"$0\" {QUICK_GAME} --player {name}");
    let mut shell = sandbox.program("sh");
    shell.args(["-c", &script, crate::support::BINARY]);
    assert!(finish(shell, "").stderr.contains("may be full"));
    assert_eq!(history(&sandbox), before);
    assert_eq!(fs::read(score_file(&sandbox)).unwrap(), VERSION_1);
}

/// A game must end as usual with one warning, and neither it nor a reset may touch the file.
#[track_caller]
fn assert_survives(sandbox: &Sandbox, cause: &str) {
    let before = fs::read(score_file(sandbox)).unwrap();
    // The answers to ladder levels 1 and 3: the first if the file cannot be read, else the second.
    let played = sandbox.run("calc", "x5 +3\n+9 x3\n");
    assert_eq!((played.status, played.stderr.lines().count()), (0, 1), "{played:?}");
    assert!(played.stdout.contains("You win"));
    assert!(
        played.stderr.contains("scores.db") && played.stderr.contains(cause),
        "{}",
        played.stderr
    );
    assert_eq!(sandbox.run("scores --reset --yes", "").status, 1);
    assert_eq!(fs::read(score_file(sandbox)).unwrap(), before);
}

#[test]
fn a_damaged_foreign_newer_or_read_only_file_never_stops_a_game_and_is_never_overwritten() {
    for damaged in [&b"not a database".repeat(99)[..], &VERSION_1[..5000]] {
        assert_survives(&with_score_file(damaged), "damaged");
    }
    for (bytes, change, cause) in [
        (VERSION_1, "PRAGMA user_version = 2", "newer"),
        (b"", "CREATE TABLE recipes (name)", "not a score file"),
        (b"", "PRAGMA user_version = 7", "not a score file"),
    ] {
        let sandbox = with_score_file(bytes);
        Connection::open(score_file(&sandbox)).unwrap().execute_batch(change).unwrap();
        assert_survives(&sandbox, cause);
    }
    // Root can write whatever the permissions say, but SQLite obeys the "write version" too.
    let mut read_only = VERSION_1.to_vec();
    read_only[18] = 3;
    assert_survives(&with_score_file(&read_only), "read-only");
}

#[test]
#[cfg(unix)]
fn a_full_disk_never_stops_a_game() {
    let sandbox = with_score_file(VERSION_1);
    let mut shell = sandbox.program("sh");
    shell.args(["-c", &format!("ulimit -f 1; exec \"$0\" {QUICK_GAME}"), crate::support::BINARY]);
    let played = finish(shell, "");
    assert!(
        played.status == 0
            && played.stdout.contains("You lose")
            && played.stderr.contains("may be full"),
        "{played:?}"
    );
    assert_eq!(history(&sandbox), history(&with_score_file(VERSION_1)));
}
