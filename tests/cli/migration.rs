//! A migration is sound, happens once, survives a kill, and is waited for.

use std::fs;
use std::process::Stdio;
use std::thread::{self, sleep};
use std::time::Duration;

use rusqlite::Connection;

use crate::score_file::{
    VERSION_1, VERSION_2, VERSION_3, VERSION_4, VERSION_4_VARIED, VERSION_5, VERSION_6, VERSION_7,
    with_score_file,
};
use crate::scores::QUICK_GAME;
use crate::support::wait_until;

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
    for older in [
        VERSION_1,
        VERSION_2,
        VERSION_3,
        VERSION_4,
        VERSION_4_VARIED,
        VERSION_5,
        VERSION_6,
        VERSION_7,
    ] {
        assert_eq!(schema(older), latest);
    }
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
fn a_kill_after_a_migration_has_begun_to_overwrite_the_file_loses_nothing() {
    // These games outgrow SQLite's cache, so that it writes to the file long before it commits.
    let large = with_score_file(VERSION_4_VARIED);
    let double = "INSERT INTO games (game, player, time, setup, seed, moves, outcome, used_hint,
            used_undo, board, ranked, merit, player_key, is_retry, saw_answer, events, gave_up)
        SELECT game, player, time, setup, seed, moves, outcome, used_hint,
            used_undo, board, ranked, merit, player_key, is_retry, saw_answer, events, gave_up
        FROM games;";
    large.open_score_file().execute_batch(&double.repeat(8)).unwrap();
    let bytes = fs::read(large.score_file()).unwrap();

    let sandbox = with_score_file(&bytes);
    wait_until("a kill before the commit", || {
        fs::write(sandbox.score_file(), &bytes).unwrap();
        let mut program = sandbox.command("scores").stdout(Stdio::null()).spawn().unwrap();
        wait_until("a longer file", || {
            fs::metadata(sandbox.score_file()).unwrap().len() > bytes.len() as u64
        });
        program.kill().unwrap();
        program.wait().unwrap();
        sandbox.path("data/scores.db-journal").exists()
    });
    let history = sandbox.history();
    assert_eq!(history.len(), 79 << 8);
    assert!(history == large.history());
    let saved = sandbox.serve("").client().get("/saved");
    assert_eq!(saved.text().matches("Dismiss").count(), 11);
}

/// A migration first keeps other writers out, and later readers too.
#[test]
fn a_migration_that_outlasts_the_timeout_is_waited_for_and_no_game_is_lost() {
    let outwait = |begin| {
        let sandbox = with_score_file(VERSION_4_VARIED);
        let announcement = Connection::open(sandbox.path("data/migration.lock")).unwrap();
        announcement.execute_batch("BEGIN EXCLUSIVE").unwrap();
        let migration = sandbox.open_score_file();
        migration.execute_batch(begin).unwrap();
        thread::scope(|scope| {
            let quick = scope.spawn(|| sandbox.run(QUICK_GAME, "").ok());
            let ladder = scope.spawn(|| sandbox.run("calc", "+9 x3\n").ok());
            let reader = scope.spawn(|| sandbox.history().len());
            sleep(Duration::from_secs(12));
            let has_waited = !quick.is_finished() && !ladder.is_finished() && !reader.is_finished();
            drop((migration, announcement));
            assert!(has_waited, "{begin}");
            assert!(ladder.join().unwrap().contains("ladder level 3"));
            assert!(reader.join().unwrap() >= 79);
        });
        assert_eq!(sandbox.history().len(), 81);
    };
    thread::scope(|scope| {
        for begin in ["BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"] {
            scope.spawn(move || outwait(begin));
        }
    });
}
