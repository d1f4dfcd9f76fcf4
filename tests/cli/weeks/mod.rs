//! Three players play for weeks at random, through every front end. A model keeps its own list of
//! what happened, and all that the product shows of their history is checked against it.
//!
//! A failure's output lists the play sessions that led to it.

mod checks;
mod lines;
mod model;
mod oracle;
mod players;
mod puzzles;
mod screen;
mod web;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime, date};
use jiff::tz::TimeZone;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use self::model::{Model, PLAYERS, Player};
use self::oracle::Oracle;
use self::players::{Dice, FrontEnd, Session};
use self::puzzles::{Best, DAILIES, PACKS, Puzzle};
use crate::support::Sandbox;

const SEED: u64 = 1;
const DAYS: usize = 21;

/// The weeks take in a leap day and the end of a month.
const FIRST_DAY: Date = date(2028, 2, 17);

#[test]
fn all_that_is_shown_of_weeks_of_play_agrees_with_a_plain_list() {
    let mut world = World::new();
    for (number, day) in FIRST_DAY.series(1.day()).take(DAYS).enumerate() {
        world.play_day(day);
        world.check_lines();
        world.check_web(PLAYERS[number % PLAYERS.len()]);
        world.check_screen(PLAYERS[(number + 1) % PLAYERS.len()]);
    }
    assert_varied(&world.model);
}

/// Checks that the players did enough different things for the other checks to tell apart.
fn assert_varied(model: &Model) {
    let boards = model.boards();
    for best in [Best::HighestLevel, Best::LevelsWon, Best::Run] {
        let rows = boards.iter().filter(|(board, _)| board.best == best).flat_map(|it| it.1);
        assert!(rows.filter(|(_, row)| row.best.is_some()).count() > 1, "{best:?}");
    }
    assert!(boards.values().flatten().any(|(_, row)| row.longest > row.streak));
    for kind in ["hint", "undo", "seen"] {
        assert!(model.finished().any(|it| it.is_won() && it.help() == [kind]), "{kind}");
    }
    assert!(model.finished().any(|it| it.is_late));
}

struct World {
    sandbox: Sandbox,
    now: DateTime,
    oracle: Oracle,
    dice: Dice,
    model: Model,
}

impl World {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        PACKS.iter().for_each(|pack| sandbox.write(&pack.file(), pack.text()));
        Self {
            sandbox,
            now: FIRST_DAY.into(),
            oracle: Oracle::new(),
            dice: Dice(ChaCha8Rng::seed_from_u64(SEED)),
            model: Model::default(),
        }
    }

    fn today(&self) -> Date {
        self.now.date()
    }

    /// Moves the clock on by a minute. Each program needs a time of its own, or it would repeat the
    /// ids of the one before.
    fn tick(&mut self) {
        self.now += 1.minute();
        self.sandbox.time = Some(TimeZone::UTC.to_timestamp(self.now).unwrap());
    }

    fn print(&mut self, args: &str, input: &str) -> String {
        self.tick();
        self.sandbox.run(args, input).ok()
    }

    fn play_day(&mut self, day: Date) {
        // Until one o'clock, a daily game that was left yesterday can still be finished in time.
        self.now = day.at(0, 30, 0, 0);
        for player in PLAYERS {
            let left = DAILIES.map(|(_, it)| Puzzle::Daily(it, day.yesterday().unwrap()));
            let left = left.into_iter().find(|&it| self.model.saved(player, it).is_some());
            if let Some(daily) = left.filter(|_| self.dice.chance(50)) {
                self.play_session(player, daily);
            }
        }
        self.now = day.at(12, 0, 0, 0);
        for player in PLAYERS {
            if self.dice.chance(85) {
                let daily = self.dice.daily(day);
                for _ in 0..self.dice.pick(&[1, 1, 2]) {
                    self.play_session(player, daily);
                }
            }
            for _ in 0..3 {
                let puzzle = self.dice.puzzle(&self.model, player, day);
                puzzle.into_iter().for_each(|puzzle| self.play_session(player, puzzle));
            }
            for _ in 0..self.dice.pick(&[0, 1, 2, 3]) {
                let puzzle = self.dice.run_puzzle(&self.model, player);
                puzzle.into_iter().for_each(|puzzle| self.play_session(player, puzzle));
            }
        }
    }

    /// Plays at a puzzle through a front end that is picked at random, and tells the model.
    #[expect(clippy::print_stdout, reason = "the test harness shows it after a failure")]
    fn play_session(&mut self, player: Player, puzzle: Puzzle) {
        use FrontEnd::{Lines, Pipes, Screen, Web};

        self.tick();
        let (today, front_end) = (self.today(), self.dice.pick(&[Pipes, Lines, Screen, Web]));
        let starts_afresh = front_end == Pipes && !puzzle.is_assigned();
        let saved = self.model.saved(player, puzzle).filter(|_| !starts_afresh);
        let index = saved.unwrap_or_else(|| {
            let deal = self.oracle.deal(puzzle, self.sandbox.time.unwrap());
            self.model.attempts.push(self.dice.attempt(player, puzzle, deal, today));
            self.model.attempts.len() - 1
        });
        let steps = self.dice.play(&mut self.model.attempts[index], front_end);
        self.model.record(index, self.now);

        let (command, outcome) =
            (puzzle.opening_command(today), self.model.attempts[index].outcome);
        let session = Session { player, puzzle, command, steps, outcome };
        println!("{} {front_end:?}, attempt {index}: {session:?}", self.now);
        let shown = match front_end {
            Pipes => lines::play_piped(&self.sandbox, &session),
            Lines => lines::play_at_terminal(&self.sandbox, &session),
            Screen => screen::play(&self.sandbox, &session),
            Web => web::play(&self.sandbox, &session),
        };
        if outcome.is_some() {
            self.check_end(front_end, &shown);
        }
    }
}
