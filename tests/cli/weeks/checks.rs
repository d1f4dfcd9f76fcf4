//! Compares what the product shows with what the model says.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::Date;
use serde_json::{Value, json};

use super::model::{Attempt, Outcome, PLAYERS, Player, ResultRow, Standing};
use super::players::FrontEnd;
use super::puzzles::{Best, Board, DAILIES, LEVELS, PACKS, Pack, Puzzle, RUN_LEN, RUNS, Run};
use super::{World, screen, web};
use crate::support::{hand_in_code, json};

const GAMES: [&str; 5] = ["guess", "lame", "calc", "make24", "countdown"];

const DAYS_IN_CALENDAR: i32 = 28;

impl World {
    /// Checks everything that the tools and piped lines print, for all players.
    pub fn check_lines(&mut self) {
        self.check_history();
        self.check_boards();
        self.check_first_tries();
        PACKS.iter().for_each(|pack| self.check_results(pack));
    }

    fn check_history(&mut self) {
        let row = |it: &Attempt| {
            let outcome = if it.is_won() { "won" } else { "lost" };
            json!([it.player, it.puzzle.game(), outcome, it.took_hint, it.took_back, it.is_ranked])
        };
        let fields = ["player", "game", "outcome", "used_hint", "used_undo", "ranked"];
        let shown = select(&self.print("scores --history --format json", ""), &fields);
        for (shown, attempt) in shown.iter().zip(self.model.finished()) {
            assert_eq!(*shown, row(attempt), "{fields:?} of {attempt:?}");
        }
        assert_eq!(shown.len(), self.model.finished().count(), "games in the history");
    }

    fn check_boards(&mut self) {
        let boards = self.model.boards();
        for game in GAMES {
            let printed = self.print(&format!("scores {game}"), "");
            let table = |section: &str| {
                let name = section.lines().next()?.split_once(": ")?.1.to_owned();
                let rows = section.lines().filter(|row| PLAYERS.iter().any(|it| row.contains(it)));
                let rows: BTreeSet<_> = rows.map(words).collect();
                (!rows.is_empty()).then_some((name, rows))
            };
            let shown: BTreeMap<_, _> = printed.split("\n\n").filter_map(table).collect();
            let expected = boards.iter().filter(|(board, _)| board.game == game);
            let expected = expected.map(|(board, rows)| {
                let rows = rows.iter().map(|(player, row)| board_row(board, player, row));
                (board.name.to_owned(), rows.collect())
            });
            assert_eq!(shown, expected.collect(), "the boards of {game}");
        }
    }

    fn check_first_tries(&mut self) {
        let printed = self.print("scores --daily --format json", "");
        let mut expected = BTreeSet::new();
        for (player, (_, command)) in PLAYERS.iter().flat_map(|it| DAILIES.map(|daily| (it, daily)))
        {
            let daily = Puzzle::Daily(command, self.today());
            let Some(first) = self.model.attempts_at(player, daily).next() else { continue };
            // An attempt that was left for a second one shows as unfinished, whatever became of it.
            let help = if first.is_repeat { Vec::new() } else { first.help() };
            let result = match first.outcome.filter(|_| !first.is_repeat) {
                Some(Outcome::Won) => "won",
                Some(Outcome::Lost) => "lost",
                Some(Outcome::GaveUp) => "gave up",
                None => "unfinished",
            };
            expected.insert(json!([command, player, result, help.join(", ")]).to_string());
        }
        let shown = json(&printed).into_iter().map(|row| {
            let setup = row["setup"].as_str().unwrap();
            let (_, command) = DAILIES.iter().rfind(|(_, it)| setup.contains(it)).unwrap();
            json!([command, row["player"], row["result"], row["help"]]).to_string()
        });
        assert_eq!(shown.collect::<BTreeSet<_>>(), expected, "the first tries at today's games");
    }

    fn check_results(&mut self, pack: &'static Pack) {
        let (file, skips) = (pack.file(), "skip\n".repeat(pack.commands.len()));
        let code =
            |player| hand_in_code(&self.print(&format!("play {file} --player {player}"), &skips));
        let codes = PLAYERS.map(code).join("\n");
        let grid = self.print(&format!("results {file} -"), &codes);
        let printed = self.print(&format!("results {file} - --format json"), &codes);
        let mut shown = select(&printed, &["player", "result", "tries", "help"]).into_iter();
        let mut dead_ends =
            json(&printed).into_iter().map(|row| row["dead_ends"].as_u64().unwrap());
        for player in PLAYERS {
            let rows: Vec<_> = pack.puzzles().map(|it| self.model.result(player, it)).collect();
            for (row, puzzle) in rows.iter().zip(pack.puzzles()) {
                let expected = json!([player, row.result, row.tries, row.help]);
                assert_eq!(shown.next(), Some(expected), "the results of {puzzle:?}");
            }
            let solved = rows.iter().filter(|row| row.result == "solved").count();
            let mark = |(row, count): (ResultRow, u64)| {
                assert!(count == 0 || row.may_have_dead_ends, "{count} dead ends in {}", row.mark);
                if count == 0 { row.mark } else { format!("{}↺{count}", row.mark) }
            };
            let marks: Vec<_> = rows.into_iter().zip(&mut dead_ends).map(mark).collect();
            assert_shows(&grid, &format!("{player} {solved} {}", marks.join(" ")));
        }
        assert_eq!(shown.next(), None, "the end of the results of {file}");
    }

    /// Checks the home screen, Today, the player's bests and one of the maps.
    pub fn check_screen(&mut self, player: Player) {
        self.tick();
        let mut pty = screen::open(&self.sandbox, player, "");
        self.check_home(player, &pty.screen());
        pty.click("Today").see("Today, ");
        self.check_tiles(player, self.today(), &pty.screen());
        pty.click("home").click("Scores").see("Scores · ").click("Your bests").see("Esc back");
        self.check_bests(player, &screen::leave(pty));

        self.tick();
        let maps = maps();
        let (command, puzzles) = self.dice.pick(&maps.iter().collect::<Vec<_>>());
        let map = screen::map(&self.sandbox, player, command);
        self.check_map(player, puzzles, &screen::marks(&map, puzzles.len()), &map);
    }

    /// Checks every page that shows something of the player's history.
    pub fn check_web(&mut self, player: Player) {
        self.tick();
        web::visit(&self.sandbox, player, |client| {
            self.check_home(player, &client.get("/").text());
            let today = client.get("/today");
            self.check_tiles(player, self.today(), &today.text());
            self.check_day_streak(player, &today.text());
            let calendar = web::marks(&today, "calendar", DAYS_IN_CALENDAR as usize);
            assert_eq!(calendar, self.calendar(player), "{player}'s calendar");
            let yesterday = self.today().yesterday().unwrap();
            let day = client.get(&format!("/today?date={yesterday}"));
            self.check_tiles(player, yesterday, &day.text());
            self.check_figures(player, &client.get("/scores").text());
            self.check_bests(player, &client.get("/scores/bests").text());
            let boards = client.get("/scores/boards").text();
            for (board, rows) in self.model.boards() {
                rows.iter()
                    .for_each(|(it, row)| assert_shows(&boards, &board_row(&board, it, row)));
            }
            for (command, puzzles) in maps() {
                let map = web::map(&self.sandbox, client, &command);
                let marks = web::marks(&map, "sections", puzzles.len());
                self.check_map(player, &puzzles, &marks, &map.text());
            }
        });
    }

    /// Checks what a front end has shown at the end of the game that ended last.
    pub fn check_end(&self, front_end: FrontEnd, text: &str) {
        let attempt = self.model.finished().last().unwrap();
        assert!(text.contains(attempt.outcome.unwrap().announcement()), "no end in:\n{text}");
        match (attempt.puzzle, front_end) {
            (Puzzle::InRun(run, _), FrontEnd::Pipes | FrontEnd::Lines) => {
                self.check_run(attempt.player, run, text);
            }
            (Puzzle::InRun(..), _) => {}
            (puzzle, _) => {
                let is_announced = text.contains("personal best");
                assert_eq!(is_announced, self.model.is_new_best(), "a new best in:\n{text}");
                if front_end == FrontEnd::Web && !puzzle.is_assigned() {
                    self.check_end_card(attempt, text);
                }
            }
        }
    }

    /// Checks the streaks on the card that ends a game in a browser.
    fn check_end_card(&self, attempt: &Attempt, text: &str) {
        let wins = if attempt.is_ranked && !matches!(attempt.puzzle, Puzzle::Daily(..)) {
            self.model.boards()[&attempt.puzzle.board()][attempt.player].streak
        } else {
            0
        };
        assert_streak(text, wins, "wins in a row");
        if matches!(attempt.puzzle, Puzzle::Daily(..)) && !attempt.is_late {
            self.check_day_streak(attempt.player, text);
        } else {
            assert_streak(text, 0, "days in a row");
        }
    }

    fn check_home(&self, player: Player, text: &str) {
        let daily = |(_, command)| Puzzle::Daily(command, self.today());
        let done =
            DAILIES.into_iter().filter_map(|it| self.model.first_finished(player, daily(it)));
        match (done.count(), self.model.day_streaks(player, self.today())) {
            (0, (0 | 1, _)) => assert_shows(text, "Today Daily puzzles,"),
            (done, _) => assert_shows(text, &format!("Today {done} of 5 done")),
        }
        self.check_day_streak(player, text);
    }

    /// Checks the state of each game on a day's page.
    fn check_tiles(&self, player: Player, date: Date, text: &str) {
        for (title, command) in DAILIES {
            let state = self.model.tile(player, Puzzle::Daily(command, date));
            for shown in ["✓ Won", "Played", "… Go on"] {
                let is_shown = words(text).contains(&words(&format!("{title} {shown}")));
                assert_eq!(is_shown, shown == state, "{title} is not {state:?} in {text}");
            }
        }
    }

    fn check_day_streak(&self, player: Player, text: &str) {
        assert_streak(text, self.model.day_streaks(player, self.today()).0, "days in a row");
    }

    /// Checks the large figures on the first page of the scores.
    fn check_figures(&self, player: Player, text: &str) {
        let boards = self.model.boards();
        let rows = boards.values().filter_map(|rows| rows.get(player));
        let (played, won) = rows.fold((0, 0), |sum, row| (sum.0 + row.played, sum.1 + row.won));
        let (streak, longest) = self.model.day_streaks(player, self.today());
        let mut figures = format!("played {played} won {won}");
        if streak >= 2 {
            figures += &format!(" days in a row {streak}");
        }
        if longest > streak.max(1) {
            figures += &format!(" days at best {longest}");
        }
        assert_shows(text, &format!("{figures} Your ratings"));
    }

    fn calendar(&self, player: Player) -> String {
        let [late, in_time] = [true, false].map(|is_late| self.model.days_played(player, is_late));
        let mark = |days_ago: i32| match self.today() - days_ago.days() {
            date if in_time.contains(&date) => '★',
            date if late.contains(&date) => '☆',
            _ => '·',
        };
        (0..DAYS_IN_CALENDAR).rev().map(mark).collect()
    }

    fn check_bests(&self, player: Player, text: &str) {
        for (board, rows) in self.model.boards() {
            let Some(row) = rows.get(player) else { continue };
            let [place, best, won, streak, _] = cells(&board, row);
            let is_one_puzzle = board.name.starts_with(char::is_numeric);
            if is_one_puzzle && place.is_empty() {
                assert!(!text.contains(board.name), "{} in {text}", board.name);
            } else {
                assert_shows(text, &[board.name, &best, &won, &streak, &place].join(" "));
            }
        }
    }

    fn check_map(&self, player: Player, puzzles: &[Puzzle], marks: &str, text: &str) {
        let expected = |(&puzzle, shown)| match shown {
            screen::FOCUS => shown,
            _ => self.model.mark(player, puzzle),
        };
        assert_eq!(marks.chars().count(), puzzles.len(), "tiles in {text}");
        let expected: String = puzzles.iter().zip(marks.chars()).map(expected).collect();
        assert_eq!(marks, expected, "{player}'s map of {:?}", puzzles[0]);
        if let Puzzle::InRun(run, _) = puzzles[0] {
            self.check_run(player, run, text);
        }
    }

    /// Checks the score that a run's map shows, and that plain lines end with.
    fn check_run(&self, player: Player, run: Run, text: &str) {
        let (played, points) = self.model.run_score(player, run);
        let best = self.model.best_run(player, run.game);
        if played < RUN_LEN {
            assert_shows(text, &format!("{played} of 10 played, for {points} points."));
        } else {
            assert_shows(text, &format!("Your score: {points} points"));
        }
        if let Some(best) = best.filter(|&best| played < RUN_LEN || best > points) {
            assert_shows(text, &format!("Your personal best: {best} points"));
        }
    }
}

/// Returns the command that leads to each map, with the map's first puzzles.
fn maps() -> Vec<(String, Vec<Puzzle>)> {
    let mut maps = vec![
        ("calc --campaign".to_owned(), (1..=LEVELS).map(Puzzle::Campaign).collect()),
        ("lame --trials".to_owned(), (1..=LEVELS).map(Puzzle::Trial).collect()),
    ];
    for pack in &PACKS {
        maps.push((format!("play {}", pack.file()), pack.puzzles().collect()));
    }
    for run in RUNS {
        maps.push((run.command(), (1..=RUN_LEN).map(|it| Puzzle::InRun(run, it)).collect()));
    }
    maps
}

fn board_row(board: &Board, player: Player, row: &Standing) -> String {
    let [place, best, won, streak, longest] = cells(board, row);
    words(&[&place, player, &best, &won, &streak, &longest].join(" "))
}

/// Returns the place, the best, the games won, the streak and the longest streak.
fn cells(board: &Board, row: &Standing) -> [String; 5] {
    let best = row.best.map(|best| match board.best {
        Best::FewestMoves(one, several) => counted(best, one, several),
        Best::HighestLevel => format!("level {best}"),
        Best::Run => format!("{best} points in 0:00"),
        Best::LevelsWon | Best::None => counted(best, "level", "levels"),
    });
    let if_ranked = |number: usize| (row.ranked > 0).then(|| number.to_string());
    let won = format!("{} of {}", row.won, row.played);
    let place = row.place.map(|place| place.to_string());
    [place, best, Some(won), if_ranked(row.streak), if_ranked(row.longest)]
        .map(Option::unwrap_or_default)
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// Returns these fields of each object in a JSON array.
fn select(printed: &str, fields: &[&str]) -> Vec<Value> {
    json(printed).iter().map(|row| fields.iter().map(|&it| row[it].clone()).collect()).collect()
}

/// Returns the text with one space between words, and without full stops.
fn words(text: &str) -> String {
    text.replace('.', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_shows(text: &str, expected: &str) {
    let [all, part] = [text, expected].map(|it| format!(" {} ", words(it)));
    assert!(all.contains(&part), "no \"{expected}\" in:\n{text}");
}

/// Checks that a streak is told if it is of two or more, and only then.
#[track_caller]
fn assert_streak(text: &str, length: usize, unit: &str) {
    if length >= 2 {
        assert_shows(text, &format!("{length} {unit}"));
    } else {
        assert!(!text.contains(unit), "\"{unit}\" in:\n{text}");
    }
}
