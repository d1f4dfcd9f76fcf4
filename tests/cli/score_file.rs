//! The score file: erasing it, and every way that using it can fail.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::scores::QUICK_GAME;
use crate::support::{Sandbox, wait_until};

pub const VERSION_1: &[u8] = include_bytes!("../fixtures/scores-v1.db");
pub const VERSION_2: &[u8] = include_bytes!("../fixtures/scores-v2.db");
pub const VERSION_3: &[u8] = include_bytes!("../fixtures/scores-v3.db");
pub const VERSION_4: &[u8] = include_bytes!("../fixtures/scores-v4.db");
pub const VERSION_5: &[u8] = include_bytes!("../fixtures/scores-v5.db");
pub const VERSION_6: &[u8] = include_bytes!("../fixtures/scores-v6.db");

/// The version 6 file with a mark book of homework and a live class, and a draft.
pub const VERSION_7: &[u8] = include_bytes!("../fixtures/scores-v7.db");

/// A version 4 file that four players and two classes filled, through pipes, the full screen and
/// HTTP.
pub const VERSION_4_VARIED: &[u8] = include_bytes!("../fixtures/scores-v4-varied.db");

pub fn with_score_file(bytes: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    fs::write(sandbox.score_file(), bytes).unwrap();
    sandbox
}

/// Returns a copy of a score file that SQLite treats as read-only. Root can write whatever the
/// permissions say, so this raises the header's "write version" instead.
pub fn read_only(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[18] = 3;
    bytes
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
    // The first release deleted games like this, which left the name in the file's free space.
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

/// Runs the binary with a limit of `blocks` blocks of 512 bytes on the size of any file.
#[cfg(unix)]
fn run_with_room(sandbox: &Sandbox, blocks: usize, args: &str) -> crate::support::Run {
    use crate::support::{BINARY, run_command};

    let mut shell = sandbox.program("sh");
    shell.args(["-c", &format!("ulimit -f {blocks}; exec \"$0\" {args}"), BINARY]);
    run_command(shell, "")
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

/// Checks that a game ends as usual with one warning, and that neither it nor a reset touches the
/// file.
#[track_caller]
fn assert_survives(sandbox: &Sandbox, cause: &str) {
    let before = fs::read(sandbox.score_file()).unwrap();
    // These lines win ladder levels 1 and 3. The game is level 1 if the file cannot be read, and
    // otherwise level 3.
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
