//! Ratings and practice: what a deal costs, and what a long history adds to it and to the home screen.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use rusqlite::Connection;

use crate::Bench;
use crate::measure::{medians, percentile, seconds, time_relative_to_true};
use crate::screen::Screen;

const GAMES: [&str; 3] = ["calc", "make24", "countdown"];

/// Adds copies of the 100 stored games before them. The levels and rounds are all different, the hands
/// are repeats, and 1,000 are the daily games of long ago.
const ADD_COPIES: &str = "
    CREATE TEMP TABLE copies AS
        WITH RECURSIVE numbers(n) AS (SELECT 101 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)
        SELECT n, attempts.* FROM numbers JOIN attempts ON number = n % 100 + 1;
    UPDATE copies SET position = -n, id = n, number = n, time = '2020-01-01T12:00:00Z',
        is_first = game IN ('calc', 'countdown'), setup = iif(game = 'make24', setup, setup || ' --seed ' || n);
    ALTER TABLE copies DROP COLUMN n;
    INSERT INTO attempts SELECT * FROM copies;";

impl Bench {
    /// Returns a data folder in which one player has a daily game, and 33 of each game's practice.
    fn practised_folder(&self, name: &str) -> PathBuf {
        let (folder, answers) = (self.folder.path().join(name), self.folder.path().join("answers"));
        fs::write(&answers, "give up\n".repeat(33)).unwrap();
        for args in GAMES
            .map(|game| format!("{game} --practice"))
            .iter()
            .map(String::as_str)
            .chain(["guess --daily"])
        {
            seconds(self.numgames_in(&folder, args).stdin(File::open(&answers).unwrap()));
        }
        folder
    }

    pub fn practice(&mut self) {
        let [large, small] = ["large", "small"].map(|name| self.practised_folder(name));
        let file = Connection::open(large.join("scores.db")).unwrap();
        file.execute_batch(ADD_COPIES).unwrap();
        assert_eq!(file.changes(), 99_900);
        self.home(&large, &small);
        for game in GAMES {
            let deal = |folder: &Path| {
                let mut command = self.numgames_in(folder, &format!("{game} --practice"));
                command.stdin(Stdio::null());
                command
            };
            let (many, few) = medians(101, || deal(&large), || deal(&small));
            let slowest = [-1, 0, 2, 4].map(|skill| {
                // Misses at puzzles of one difficulty leave a rating a few log-odds below it.
                file.execute("UPDATE attempts SET difficulty = ? + 3 WHERE position > 0", [skill])
                    .unwrap();
                time_relative_to_true(300, 99, |_| deal(&large))
            });
            let what = format!("{game} practice with 100,000 games, in times 100");
            self.report(&what, many / few, ..=2.0);
            let what = format!("{game} practice: 99th percentile, in times `true`");
            self.report(&what, slowest.into_iter().fold(0.0, f64::max), ..=50.0);
        }
    }

    /// Times the way back to the home screen from a game's other ways to play.
    fn home(&mut self, large: &Path, small: &Path) {
        let mut screens = [large, small].map(|it| Screen::open(self.numgames_in(it, ""), 80, 24));
        let mut times = [Vec::new(), Vec::new()];
        for screen in &mut screens {
            screen.press("j");
        }
        for _ in 0..101 {
            for (screen, times) in screens.iter_mut().zip(&mut times) {
                screen.press("\x1b[C");
                times.push(screen.press("\x1b[D"));
            }
        }
        let [many, few] = times.map(|times| percentile(times, 50));
        self.report("the home screen with 100,000 games, in times 100", many / few, ..=2.0);
    }
}
