//! The score file: its versions, erasing it, and every way that using it can fail.

use std::fs;
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::scores::QUICK_GAME;
use crate::support::{HOMEWORK, Sandbox, wait_until};

pub const VERSION_1: &[u8] = include_bytes!("../fixtures/scores-v1.db");
pub const VERSION_2: &[u8] = include_bytes!("../fixtures/scores-v2.db");
pub const VERSION_3: &[u8] = include_bytes!("../fixtures/scores-v3.db");
pub const VERSION_4: &[u8] = include_bytes!("../fixtures/scores-v4.db");

pub fn with_score_file(bytes: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    fs::write(sandbox.score_file(), bytes).unwrap();
    sandbox
}

/// Root can write whatever the permissions say, but SQLite obeys the "write version" too.
pub fn read_only(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[18] = 3;
    bytes
}

fn everything(sandbox: &Sandbox) -> String {
    let commands = [
        "scores",
        "scores guess --plain",
        "scores --seed 20261225",
        "scores --player ZOË --history --format json",
        "scores --history --format csv",
    ];
    commands.map(|args| sandbox.run(args, "").ok()).join("\n")
}

#[test]
fn a_migrated_file_is_sound_and_has_the_schema_of_a_new_one() {
    let schema = |bytes| {
        let sandbox = with_score_file(bytes);
        sandbox.run(QUICK_GAME, "").ok();
        let file = sandbox.open_score_file();
        let text = |sql| file.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
        assert_eq!(text("PRAGMA integrity_check"), "ok");
        text("SELECT group_concat(sql ORDER BY name) FROM sqlite_schema")
    };
    let latest = schema(b"");
    for older in [VERSION_1, VERSION_2, VERSION_3, VERSION_4] {
        assert_eq!(schema(older), latest);
    }
}

#[test]
fn a_file_of_each_version_opens_whole_even_if_read_only_and_takes_more_games() {
    for (name, bytes) in [
        ("version_1", VERSION_1),
        ("version_2", VERSION_2),
        ("version_3", VERSION_3),
        ("version_4", VERSION_4),
    ] {
        let sandbox = with_score_file(bytes);
        let shown = everything(&sandbox);
        assert_snapshot!(name, shown);
        assert_eq!(fs::read(sandbox.score_file()).unwrap()[63], 5, "the header's user version");
        let locked = with_score_file(&read_only(bytes));
        assert_eq!(everything(&locked), shown);
        assert!(locked.run("calc", "").ok().contains("ladder level 3"));

        let before = sandbox.history();
        sandbox.run(QUICK_GAME, "").ok();
        assert_eq!(sandbox.history().split_last().unwrap().1, before);
        assert!(sandbox.run("calc", "").ok().contains("ladder level 3"));
    }
}

#[test]
fn a_file_of_version_4_keeps_its_pack_its_codes_and_its_class() {
    let sandbox = with_score_file(VERSION_4);
    sandbox.write("homework.txt", HOMEWORK);
    assert!(sandbox.run("play homework.txt --player Bo", "").ok().contains("3 of 4 solved"));
    let server = sandbox.serve("");
    server.client().get("/packs").shows("Week 3");
    server.client().get("/packs/59e31676/results").shows("3 players");
    server.client().get("/class/results.csv").shows("1,Find my number: Classic,7,1,Di,won,2,,50");
}

#[test]
fn programs_that_start_at_once_migrate_a_file_once() {
    let before = with_score_file(VERSION_1).history();
    let sandbox = with_score_file(VERSION_1);
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| sandbox.run(QUICK_GAME, "").ok());
            scope.spawn(|| assert_eq!(sandbox.history()[..before.len()], before));
        }
    });
    assert_eq!(sandbox.history().len(), before.len() + 8);
}

#[test]
fn a_long_history_is_listed_whole() {
    let sandbox = with_score_file(VERSION_1);
    let double = "INSERT INTO games SELECT NULL, game, player, time, setup, seed, moves, outcome,
        used_hint, used_undo, board, ranked, merit FROM games;";
    sandbox.open_score_file().execute_batch(&double.repeat(11)).unwrap();
    assert_eq!(sandbox.stored("id"), json!((1..=13 << 11).collect::<Vec<_>>()));
}

#[test]
#[cfg(unix)]
fn a_new_data_folder_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.run(QUICK_GAME, "").ok();
    assert_eq!(fs::metadata(sandbox.path("data")).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn reset_leaves_no_trace_of_a_name_and_no_id_is_used_again() {
    let holds = |sandbox: &Sandbox, name: &str| {
        let bytes = fs::read(sandbox.score_file()).unwrap();
        String::from_utf8_lossy(&bytes).to_lowercase().contains(name)
    };
    let sandbox = with_score_file(VERSION_1);
    // As the first release deleted games.
    let file = sandbox.open_score_file();
    file.execute("DELETE FROM games WHERE player = '=team'", []).unwrap();
    assert!(holds(&sandbox, "=team"));
    sandbox.run("scores --player =team --reset --yes", "").ok();
    assert!(!holds(&sandbox, "=team"));

    for (game, input) in [("calc", "hint"), ("guess --seed 1", "1"), (QUICK_GAME, "")] {
        sandbox.run(&format!("{game} --player Quentin"), input).ok();
    }
    assert!(holds(&sandbox, "quentin"));
    sandbox.run("scores --player quentin --reset --yes", "").ok();
    assert!(!holds(&sandbox, "quentin") && holds(&sandbox, "zoë"));
    sandbox.run("scores --reset --yes", "").ok();
    sandbox.run(QUICK_GAME, "").ok();
    assert_eq!(sandbox.stored("id"), json!([15]));
}

#[test]
fn reset_needs_a_yes_and_deletes_only_what_is_named() {
    let sandbox = with_score_file(VERSION_1);
    let all = sandbox.history();
    assert_eq!(sandbox.run("scores --reset", "yes\n").status, 2);
    sandbox.run("scores guess --player ada --reset --yes", "").ok();
    let kept: Vec<_> = all
        .iter()
        .filter(|game| game["game"] != "guess" || game["player"] != "ada")
        .cloned()
        .collect();
    assert!(kept.len() < all.len());
    assert_eq!(sandbox.history(), kept);
    sandbox.run("scores --reset --yes", "").ok();
    assert_eq!(sandbox.history().len(), 0);
}

#[test]
fn two_hundred_games_sixteen_at_a_time_store_two_hundred_rows() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for lane in 0..16 {
            let sandbox = &sandbox;
            scope.spawn(move || {
                for _ in (lane..200).step_by(16) {
                    sandbox.run(QUICK_GAME, "").ok();
                }
            });
        }
    });
    assert_eq!(sandbox.history().len(), 200);
}

/// Kills a game inside its transaction, which also migrates the file: a reader's lock holds it
/// there, with its journal written.
#[test]
fn a_kill_while_a_game_is_being_stored_keeps_every_earlier_game() {
    for (bytes, stored) in [(&b""[..], 0), (VERSION_1, 13)] {
        let sandbox = with_score_file(bytes);
        let before = with_score_file(bytes).history();
        assert_eq!(before.len(), stored);
        let reader = sandbox.open_score_file();
        reader.execute_batch("BEGIN; SELECT count(*) FROM sqlite_schema").unwrap();

        let mut game = sandbox.command(QUICK_GAME).stdout(Stdio::null()).spawn().unwrap();
        wait_until("a journal", || {
            assert!(game.try_wait().unwrap().is_none(), "the game wrote no journal");
            sandbox.path("data/scores.db-journal").exists()
        });
        game.kill().unwrap();
        game.wait().unwrap();
        drop(reader);

        assert_eq!(sandbox.history(), before);
        sandbox.run(QUICK_GAME, "").ok();
        assert_eq!(sandbox.history().split_last().unwrap().1, before);
    }
}

/// No file may grow past so many blocks of 512 bytes.
#[cfg(unix)]
fn run_with_room(sandbox: &Sandbox, blocks: usize, args: &str) -> crate::support::Run {
    use crate::support::{BINARY, finish};

    let mut shell = sandbox.program("sh");
    shell.args(["-c", &format!("ulimit -f {blocks}; exec \"$0\" {args}"), BINARY]);
    finish(shell, "")
}

/// A limit on file size stops the commit after it has changed some of the file's pages.
#[test]
#[cfg(unix)]
fn a_commit_that_is_cut_short_is_rolled_back() {
    let sandbox = with_score_file(VERSION_1);
    let before = with_score_file(VERSION_1).history();
    let (blocks, name) = (2 * VERSION_1.len() / 512, "n".repeat(VERSION_1.len()));
    let played = run_with_room(&sandbox, blocks, &format!("{QUICK_GAME} --player {name}"));
    assert!(played.stderr.contains("may be full"));
    assert_eq!(fs::read(sandbox.score_file()).unwrap(), VERSION_1);
    assert_eq!(sandbox.history(), before);
}

/// A game must end as usual with one warning, and neither it nor a reset may touch the file.
#[track_caller]
fn assert_survives(sandbox: &Sandbox, cause: &str) {
    let before = fs::read(sandbox.score_file()).unwrap();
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
    assert_eq!(fs::read(sandbox.score_file()).unwrap(), before);
}

#[test]
fn a_damaged_foreign_newer_or_read_only_file_never_stops_a_game_and_is_never_overwritten() {
    for damaged in [&b"not a database".repeat(99)[..], &VERSION_1[..5000]] {
        assert_survives(&with_score_file(damaged), "damaged");
    }
    for (bytes, change, cause) in [
        (VERSION_1, "PRAGMA user_version = 99", "newer"),
        (b"", "CREATE TABLE recipes (name)", "not a score file"),
        (b"", "PRAGMA user_version = 7", "not a score file"),
    ] {
        let sandbox = with_score_file(bytes);
        sandbox.open_score_file().execute_batch(change).unwrap();
        assert_survives(&sandbox, cause);
    }
    assert_survives(&with_score_file(&read_only(VERSION_1)), "read-only");
}

#[test]
#[cfg(unix)]
fn a_full_disk_never_stops_a_game() {
    let sandbox = with_score_file(VERSION_1);
    let played = run_with_room(&sandbox, 1, QUICK_GAME);
    assert!(
        played.status == 0
            && played.stdout.contains("You lose")
            && played.stderr.contains("may be full"),
        "{played:?}"
    );
    assert_eq!(sandbox.history(), with_score_file(VERSION_1).history());
}
