//! What the players do, chosen at random.

use jiff::civil::Date;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::model::{Attempt, Model, Outcome, Player};
use super::oracle::Deal;
use super::puzzles::{DAILIES, LEVELS, PACKS, Puzzle, RUN_LEN, RUNS, SINGLES};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FrontEnd {
    Pipes,
    /// A person uses plain lines at a terminal.
    Lines,
    Screen,
    Web,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Move(String),
    Hint,
    Undo,
    Restart,
    GiveUp,
}

/// One start of the program, in which a player plays at one puzzle and then leaves.
#[derive(Debug)]
pub struct Session {
    pub player: Player,
    pub puzzle: Puzzle,
    pub command: String,
    pub steps: Vec<Step>,
    pub outcome: Option<Outcome>,
}

pub struct Dice(pub ChaCha8Rng);

impl Dice {
    pub fn chance(&mut self, percent: u32) -> bool {
        self.0.random_ratio(percent, 100)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    pub fn daily(&mut self, date: Date) -> Puzzle {
        Puzzle::Daily(self.pick(&DAILIES).1, date)
    }

    /// Picks a puzzle to play. It is `None` if the player was to go on with something, and has
    /// nothing left of it.
    pub fn puzzle(&mut self, model: &Model, player: Player, today: Date) -> Option<Puzzle> {
        let level = self.0.random_range(1..=LEVELS);
        let left = |it: &&Attempt| it.player == player && model.saved(player, it.puzzle).is_some();
        Some(match self.0.random_range(0..20) {
            0..3 => model.attempts.iter().rfind(left)?.puzzle,
            3 => self.daily(today),
            4 => self.daily(today.yesterday().unwrap()),
            5..11 => Puzzle::Single(self.pick(&SINGLES)),
            11..13 => Puzzle::Ladder(model.ladder_level(player) + usize::from(self.chance(30))),
            13 | 14 => Puzzle::Campaign(level),
            15 | 16 => Puzzle::Trial(level),
            _ => {
                let pack = self.pick(&[&PACKS[0], &PACKS[1]]);
                let unsolved: Vec<_> =
                    pack.puzzles().filter(|&it| !model.has_won(player, it)).collect();
                *unsolved.choose(&mut self.0)?
            }
        })
    }

    /// Returns the next puzzle of a run. Mostly that is the first run that is not over.
    pub fn run_puzzle(&mut self, model: &Model, player: Player) -> Option<Puzzle> {
        let next = RUNS.into_iter().map(|run| (run, model.run_score(player, run).0 + 1));
        let open: Vec<_> = next.filter(|&(_, number)| number <= RUN_LEN).collect();
        let &(run, number) = if self.chance(85) { open.first() } else { open.choose(&mut self.0) }?;
        Some(Puzzle::InRun(run, number))
    }

    pub fn attempt(&mut self, player: Player, puzzle: Puzzle, deal: Deal, today: Date) -> Attempt {
        let plan = if !deal.losing.is_empty() && self.chance(25) {
            deal.losing.clone()
        } else if puzzle.game() == "guess" {
            let misses = self.0.random_range(0..deal.losing.len());
            [&deal.losing[..misses], &deal.winning].concat()
        } else {
            deal.winning.clone()
        };
        Attempt {
            player,
            puzzle,
            deal,
            begun: today,
            plan,
            made: 0,
            took_hint: false,
            took_back: false,
            had_seen_answer: false,
            is_repeat: false,
            can_be_resumed: false,
            outcome: None,
            is_late: false,
            is_ranked: false,
        }
    }

    /// Takes at least one step, and goes on until the attempt ends or the player leaves.
    pub fn play(&mut self, attempt: &mut Attempt, front_end: FrontEnd) -> Vec<Step> {
        let (puzzle, is_piped) = (attempt.puzzle, front_end == FrontEnd::Pipes);
        let may_undo = match &*puzzle.game() {
            "guess" => puzzle.allows_help() && !is_piped,
            "lame" => puzzle.allows_help(),
            _ => true,
        };
        attempt.can_be_resumed = !is_piped || puzzle.is_assigned();
        let mut steps = Vec::new();
        while attempt.outcome.is_none() && (steps.is_empty() || !self.chance(10)) {
            if puzzle.allows_help() && self.chance(6) {
                attempt.took_hint = true;
                steps.push(Step::Hint);
            } else if puzzle.allows_help() && self.chance(4) {
                attempt.outcome = Some(Outcome::GaveUp);
                steps.push(Step::GiveUp);
            } else if may_undo && attempt.made > 0 && self.chance(10) {
                (attempt.took_back, attempt.made) = (true, attempt.made - 1);
                steps.push(Step::Undo);
            } else {
                steps.push(Step::Move(attempt.plan[attempt.made].clone()));
                attempt.made += 1;
            }
            if attempt.made < attempt.plan.len() {
                continue;
            }
            if attempt.plan != attempt.deal.losing {
                attempt.outcome = Some(Outcome::Won);
            } else if is_piped || puzzle.hides_something() {
                attempt.outcome = Some(Outcome::Lost);
            } else {
                // For a person, a dead end is no loss.
                (attempt.took_back, attempt.made) = (true, 0);
                attempt.plan = attempt.deal.winning.clone();
                steps.push(Step::Restart);
            }
        }
        steps
    }
}
