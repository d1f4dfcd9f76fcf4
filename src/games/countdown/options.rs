//! The flags and presets of the numbers round, and the round that they ask for.

use std::sync::{Arc, OnceLock};

use clap::Args;
use rand::RngExt;

use super::{Countdown, INFO};
use crate::engine::{
    Choice, Context, Exercise, FieldSpec, Flags, Game, GameCommand, Info, Params, Puzzle, Seed,
    Source,
};
use crate::error::Result;
use crate::games::{
    self, DEAL_FLAGS, DealArgs, Listing, Practice, Preset, Variant, WorksheetOptions, practice, run,
};
use crate::rules::countdown::Round;
use crate::rules::skill::Skill;
use crate::rules::{Grade, Limits, seeded_rng};
use crate::text::numbers::{self, joined};
use crate::text::{capitalized, cards};

const CLASSIC: &str = "Six numbers, and a target that they can reach.";

pub const LISTINGS: &[Listing] = &[Listing {
    info: &INFO,
    about: "Reach a big target from six numbers.",
    presets: &[
        practice::PRESET,
        Preset::new("Any round", CLASSIC, ""),
        Preset::GRADED_DAILY,
        Preset::new("Easy", "A round to start with.", "grade=easy"),
        Preset::new("30 seconds", "Against the clock, as on the show.", "clock"),
        run::PRESET,
    ],
    flags: "",
    progress: None,
}];

pub static PRACTICE: Practice = Practice {
    newcomer: Skill::NEW_TO_COUNTDOWN,
    landmarks: &[
        ("easy rounds", -3.2),
        ("medium rounds", -1.6),
        ("hard rounds", -0.2),
        ("expert rounds", 1.5),
    ],
    deal: |request, rng| {
        let round =
            Round::deal_near(request.difficulty, |round| request.is_fresh(&given(round)), rng);
        Ok(Arc::new(given(round)))
    },
};

pub const LARGE: FieldSpec =
    FieldSpec::new("large", "Large numbers", "How many of 25, 50, 75 and 100: from 0 to 4.");
const CLOCK: FieldSpec = FieldSpec::new("clock", "Clock", "The round ends after 30 seconds.");

pub const VARIANTS: &[Variant] = &[
    Variant {
        label: "New round",
        about: CLASSIC,
        flags: "",
        fields: &[FieldSpec::GRADE, LARGE, CLOCK, FieldSpec::SEED],
    },
    Variant {
        label: "Your own round",
        about: "Numbers and a target that you choose.",
        flags: "numbers=100+75+50+25+6+3&target=952",
        fields: &[
            FieldSpec::new("numbers", "Numbers", "Up to six, from 1 to 1000."),
            FieldSpec::new("target", "Target", "The number to reach."),
            CLOCK,
        ],
    },
    run::VARIANT,
];

#[derive(Args)]
pub struct Options {
    /// Play with these tiles: up to six, from 1 to 1000
    #[arg(long, alias = "tiles", value_name = "TILES", num_args = 1.., requires = "target",
          conflicts_with_all = DEAL_FLAGS, conflicts_with_all = ["large", "grade"])]
    numbers: Option<Vec<String>>,

    /// The number to reach with them
    #[arg(long, value_name = "N", requires = "numbers", value_parser = cards::target,
          conflicts_with_all = DEAL_FLAGS, conflicts_with_all = ["large", "grade"])]
    target: Option<u64>,

    /// Deal so many of 25, 50, 75 and 100, from 0 to 4
    #[arg(long, value_name = "N", value_parser = |text: &str| numbers::parse(text, 0..=4_u8),
          conflicts_with_all = ["daily", "date", "run", "practice"])]
    large: Option<u8>,

    /// Deal a round of this grade
    #[arg(long, value_enum, ignore_case = true)]
    grade: Option<Grade>,

    /// End the round after 30 seconds
    #[arg(long, conflicts_with_all = ["daily", "date", "run", "practice"])]
    clock: bool,
}

impl games::Options for Options {
    fn name(&self, deal: &DealArgs) -> String {
        let kind = match (self.numbers.as_ref().zip(self.target), self.grade) {
            (Some((numbers, target)), _) => format!("{target} from {}", numbers.join(" ")),
            (_, Some(grade)) => format!("{} rounds", capitalized(grade.name())),
            _ if deal.is_run => run::NAME.to_owned(),
            _ if deal.is_daily() => "Daily".to_owned(),
            _ => "Classic".to_owned(),
        };
        let large = self.large.map(|count| format!("{count} large"));
        let clock = self.clock.then(|| "30 seconds".to_owned());
        joined([Some(kind), large, clock].into_iter().flatten(), ", ")
    }

    fn is_one_puzzle(&self) -> bool {
        self.numbers.is_some()
    }

    fn choose(&self, _: &DealArgs, seed: Seed, _: &mut Context) -> Result<Choice> {
        let deal = |params| CountdownParams { large: self.large, has_clock: self.clock, ..params };
        let grade = seed.daily_grade().or(self.grade);
        Ok(Choice::Puzzle(match self.numbers.as_ref().zip(self.target) {
            Some((numbers, target)) => {
                let round = cards::parse_flag(numbers, |text| cards::round(text, target))?;
                Puzzle::new(deal(CountdownParams::new(round)), None, Source::Given)
            }
            None => {
                let round = Round::deal(self.large, grade, seed.rng());
                let solvable =
                    CountdownParams { least_miss: 0.into(), ..CountdownParams::new(round) };
                Puzzle::new(deal(solvable), Some(seed), Source::Dealt(grade))
            }
        }))
    }
}

pub fn given(round: Round) -> impl Params {
    CountdownParams::new(round)
}

struct CountdownParams {
    round: Round,
    large: Option<u8>,
    has_clock: bool,
    /// How near to the target anyone can get, which may take a search.
    least_miss: OnceLock<u64>,
}

impl CountdownParams {
    fn new(round: Round) -> Self {
        Self { round, large: None, has_clock: false, least_miss: OnceLock::new() }
    }
}

impl Params for CountdownParams {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn flags(&self) -> Flags {
        let flags = Flags::default().with("numbers", self.round.tiles);
        flags.with("target", self.round.target).with_if(self.has_clock, "clock", "")
    }

    fn shares_secret_with(&self, command: &GameCommand) -> bool {
        let own = self.flags();
        ["numbers", "target"].iter().all(|flag| own.get(flag) == command.flags.get(flag))
    }

    fn deal_flags(&self) -> Flags {
        Flags::default().with_some("large", self.large).with_if(self.has_clock, "clock", "")
    }

    fn difficulty(&self) -> Option<f64> {
        self.round.difficulty()
    }

    fn start(&self, _: Option<Seed>, _: &Limits) -> Result<Box<dyn Game>> {
        let least_miss =
            *self.least_miss.get_or_init(|| self.round.nearest().abs_diff(self.round.target));
        Ok(Box::new(Countdown::start(self.round, least_miss, self.has_clock)))
    }

    /// Any way to the target is as good as another.
    fn counts_moves(&self) -> bool {
        false
    }
}

pub fn worksheet(options: &WorksheetOptions, seed: Seed, _: &mut Context) -> Result<Vec<Exercise>> {
    options.deck.check_unused()?;
    let (mut rng, count) = (seed.rng(), options.count());
    let exercise = |index: usize| {
        let grade = options.grade.unwrap_or(Grade::ALL[index * Grade::ALL.len() / count]);
        let round = Round::deal(None, Some(grade), seeded_rng(rng.random()));
        Countdown::start(round, 0, false).exercise()
    };
    Ok((0..count).filter_map(exercise).collect())
}
