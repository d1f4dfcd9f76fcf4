//! The score file: what its size costs, and what saving a move costs.

use std::collections::BTreeMap;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use rusqlite::Connection;
use rusqlite::types::Value;

use crate::Bench;
use crate::measure::{medians, peak_mib, seconds, stdout, this_program};

const VERSION_1: &[u8] = include_bytes!("../../tests/fixtures/scores-v1.db");

impl Bench {
    /// Returns a data folder whose version 1 file repeats the fixture's games, by 30 players and
    /// each with a new seed.
    fn version_1_folder(&self, games: u32) -> PathBuf {
        let folder = self.folder.path().join(games.to_string());
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("scores.db"), VERSION_1).unwrap();
        let sql = "
            WITH RECURSIVE copies(n) AS (SELECT 14 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
            INSERT INTO games SELECT n, game, 'Player ' || (n % 30), time, setup, n, moves, outcome,
                used_hint, used_undo, board, ranked, merit FROM copies JOIN games ON id = n % 13 + 1";
        let file = Connection::open(folder.join("scores.db")).unwrap();
        assert_eq!(file.execute(sql, [games]), Ok(games as usize - 13));
        folder
    }

    pub fn numgames_in(&self, folder: &Path, args: &str) -> Command {
        let mut command = self.numgames(args);
        command.env("NUMGAMES_DATA_DIR", folder).env("NUMGAMES_PLAYER", "Player 1");
        command
    }

    pub fn scores(&mut self) {
        let [large, small] = [1_000_000, 100].map(|games| self.version_1_folder(games));
        let answers = self.folder.path().join("answers");
        fs::write(&answers, "1\n2\n").unwrap();
        let game = |bench: &Self, folder: &Path| {
            let mut command = bench.numgames_in(folder, "guess --max 2");
            command.stdin(fs::File::open(&answers).unwrap());
            command
        };

        let migration = seconds(&mut game(self, &large));
        self.report("migrating a million games from version 1: seconds", migration, ..30.0);
        self.million_games(&large);
        let (with_many, with_few) = medians(51, || game(self, &large), || game(self, &small));
        let what = "a game with a million stored, in times one with 100";
        self.report(what, with_many / with_few, ..=2.0);
    }

    fn million_games(&mut self, folder: &Path) {
        let baseline = || {
            let mut command = this_program("load-games");
            command.arg(folder.join("scores.db"));
            command
        };
        stdout(self.numgames_in(folder, "scores"));
        let (theirs, ours) = medians(3, baseline, || self.numgames_in(folder, "scores"));
        self.report("scores: times faster than the baseline", theirs / ours, 5.0..);
        for flags in ["", " --history", " --history --format json", " --history --format csv"] {
            let peak = peak_mib(&self.numgames_in(folder, &format!("scores{flags}")));
            self.report(&format!("scores{flags}: MiB"), peak, ..64.0);
        }
    }

    /// Measures what saving adds to a move. With the file locked, a move that waited for its save
    /// would take ten seconds.
    #[cfg(target_os = "linux")]
    pub fn saving(&mut self) {
        use crate::measure::percentile;
        use crate::screen::Screen;

        let folder = self.version_1_folder(14);
        let open = |flags: &str| {
            Screen::open(self.numgames_in(&folder, &format!("calc --level 51 {flags}")), 160, 50)
        };
        let (mut saving, mut not_saving) = (open(""), open("--no-save"));
        let mut ratio = || {
            let keys = ["a", "u"].into_iter().cycle().take(200);
            let (with, without) =
                keys.map(|key| (saving.press(key), not_saving.press(key))).unzip();
            percentile(with, 50) / percentile(without, 50)
        };
        let free = ratio();
        let file = Connection::open(folder.join("scores.db")).unwrap();
        file.execute_batch("BEGIN EXCLUSIVE").unwrap();
        let locked = ratio();
        self.report("a move that is saved, in times one that is not", free, ..=1.5);
        self.report("the same while another program locks the file", locked, ..=1.5);
    }
}

/// Runs the baseline, which loads every game and groups them by board and player.
pub fn load_every_game(file: &str) {
    const FIELDS: [&str; 13] = [
        "board",
        "player",
        "id",
        "game",
        "time",
        "setup",
        "seed",
        "events",
        "outcome",
        "seconds",
        "saw_answer",
        "is_ranked",
        "merit",
    ];
    let file = Connection::open(file).unwrap();
    let mut query = file.prepare("SELECT * FROM attempts ORDER BY position").unwrap();
    let games = query.query_map([], |row| Ok(FIELDS.map(|name| row.get_unwrap::<_, Value>(name))));
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for game in games.unwrap().map(Result::unwrap) {
        if let [Value::Text(board), Value::Text(player), ..] = &game {
            groups.entry((board.clone(), player.clone())).or_default().push(game);
        }
    }
    black_box(groups);
}
