//! The flags that the games share, which say where a puzzle's seed comes from.

use clap::{Arg, ArgAction, ArgMatches};
use jiff::civil::Date;

use crate::engine::{Context, Seed};
use crate::error::{Error, Result};

/// The ids of the shared flags, for a flag that goes with none of them.
pub const DEAL_FLAGS: [&str; 5] = ["seed", "daily", "date", "run", "practice"];

/// Which of the shared flags a game takes.
#[derive(Clone, Copy)]
pub enum SeedFlags {
    /// Only `--seed`.
    Seeded,
    /// `--seed`, `--daily` and `--date`.
    Daily,
    /// Those three, `--run` and `--practice`. The game must take `--grade` too.
    Graded,
}

pub struct DealArgs {
    pub seed: Option<u64>,
    pub is_today: bool,
    pub date: Option<Date>,
    pub is_run: bool,
    pub is_practice: bool,
    has_grade: bool,
}

impl SeedFlags {
    /// The help lists the shared flags from this place on, which is after a game's own.
    pub const DISPLAY_ORDER: usize = 50;

    /// Defines the flags, for a game whose puzzles go by this noun.
    pub fn args(self, noun: &str) -> impl Iterator<Item = Arg> {
        let flag = |name| Arg::new(name).long(name);
        let seed = flag("seed")
            .value_name("N")
            .value_parser(Seed::parse)
            .help(format!("Play the {noun} that this seed gives"));
        let run = flag("run")
            .action(ArgAction::SetTrue)
            .conflicts_with_all(["grade", "daily", "date"])
            .help("Play ten that grow harder, for one score")
            .long_help("Play ten that grow harder, for one score\n\nWith --seed, a friend gets the same ten.");
        let practice = flag("practice")
            .action(ArgAction::SetTrue)
            .conflicts_with_all(["grade", "seed", "daily", "date", "run"])
            .help(format!("Play one {noun} after another, at your own level"));
        let daily = flag("daily")
            .action(ArgAction::SetTrue)
            .help(format!("Play today's {noun}, the same for everyone"));
        let date = flag("date")
            .value_name("DATE")
            .value_parser(Seed::parse_date)
            .conflicts_with("seed")
            .hide_short_help(true)
            .help(format!("Play the daily {noun} of this date, such as 2026-12-20"));
        let args = match self {
            Self::Seeded => vec![seed],
            Self::Daily => vec![seed, daily, date],
            Self::Graded => {
                vec![practice, seed, run.hide_short_help(true), daily, date.conflicts_with("grade")]
            }
        };
        args.into_iter().zip(Self::DISPLAY_ORDER..).map(|(arg, order)| arg.display_order(order))
    }
}

impl DealArgs {
    /// Reads the flags. One that the game does not take counts as not given.
    pub fn read(matches: &ArgMatches) -> Self {
        let is_on = |name| matches!(matches.try_get_one(name), Ok(Some(true)));
        Self {
            seed: matches.try_get_one("seed").ok().flatten().copied(),
            is_today: is_on("daily"),
            date: matches.try_get_one("date").ok().flatten().copied(),
            is_run: is_on("run"),
            is_practice: is_on("practice"),
            has_grade: matches!(matches.try_contains_id("grade"), Ok(true)),
        }
    }

    pub fn is_daily(&self) -> bool {
        self.is_today || self.date.is_some()
    }

    /// Returns the seed that the flags ask for, or else a random one.
    pub fn seed(&self, context: &mut Context) -> Result<Seed> {
        match (self.date, self.seed) {
            (Some(date), _) => context.seed_of_day(date),
            (_, Some(_)) if self.is_today => {
                let advice = "--seed has no effect with --daily, which takes its seed from the \
                              date; drop one of them";
                Err(Error::conflict("seed", "daily", advice))
            }
            _ if self.is_today && self.has_grade => {
                let advice = "--grade has no effect with --daily, which is the same for everyone; drop one of them";
                Err(Error::conflict("grade", "daily", advice))
            }
            (_, Some(number)) => Ok(Seed::Chosen(number)),
            _ if self.is_today => Ok(Seed::Daily(context.today())),
            _ => Ok(context.random_seed()),
        }
    }
}
