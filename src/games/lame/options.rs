//! The counting game's flags, and the matches that it offers: presets, rounds and the trials.

use std::sync::Arc;

use clap::{Args, ValueEnum};
use rand::RngExt;

use super::race::{Opponent, Side, Terms};
use super::{INFO, Lame, fate, one_to};
use crate::engine::{
    self, Choice, Context, FieldSpec, Flags, Game, Info, Item, Launch, Pack, Params, Preset,
    Puzzle, Question, Seed, Source, Variant,
};
use crate::error::{Error, FlagFault, Result};
use crate::rules::counting::Ending::{self, LastLoses, LastWins};
use crate::rules::counting::Rules;
use crate::rules::{Grade, Limits};
use crate::text::numbers::{self, joined};
use crate::text::value_name;

pub const QUESTION: Question = Question {
    flag: "limit",
    text: "Count up to what number? (10 is a good start)",
    suggestions: &[10, 15, 20, 30],
    max: 1_000_000,
};

const DEFAULT_MAX_TAKE: u32 = 2;

/// The flags that a trial sets by itself.
const RULES: [&str; 5] = ["limit", "max_take", "last_loses", "first", "opponent"];

pub const PRESETS: &[Preset] = &[
    Preset { label: "Classic", about: "Can you beat the computer?", flags: "" },
    Preset {
        label: "Trials",
        about: "Twelve matches that you can win, if you see how.",
        flags: "trials",
    },
    Preset { label: "Gentle", about: "This computer slips at times.", flags: "opponent=casual" },
    Preset { label: "Two players", about: "Take turns with a friend.", flags: "opponent=friend" },
    Preset {
        label: "Got It",
        about: "Race to 23, up to four at a time.",
        flags: "limit=23&max-take=4",
    },
    Preset {
        label: "21",
        about: "Whoever takes 21 loses.",
        flags: "limit=21&max-take=3&last-loses",
    },
];

const LIMIT: FieldSpec = FieldSpec::new("limit", "Count up to", "The last number of the race.");
const MAX_TAKE: FieldSpec =
    FieldSpec::new("max-take", "Most in a turn", "How many numbers a turn may take, up to 100.");
const LAST_LOSES: FieldSpec = FieldSpec::new(
    "last-loses",
    "Last one loses",
    "Whether taking the last number loses the race.",
);
const FIRST: FieldSpec = FieldSpec::new("first", "Who starts", "");

pub const VARIANTS: &[Variant] = &[
    Variant {
        label: "Classic",
        about: "Against a computer that makes no mistakes.",
        flags: "opponent=perfect&limit=10",
        fields: &[LIMIT, MAX_TAKE, LAST_LOSES, FIRST, FieldSpec::SEED],
    },
    Variant {
        label: "Gentle",
        about: "Against a computer that slips at times.",
        flags: "opponent=casual&limit=10",
        fields: &[LIMIT, MAX_TAKE, LAST_LOSES, FIRST, FieldSpec::SEED],
    },
    Variant {
        label: "Two players",
        about: "Take turns with a friend.",
        flags: "opponent=friend&limit=10",
        fields: &[LIMIT, MAX_TAKE, LAST_LOSES],
    },
];

pub const ROUNDS: &[(&str, &str)] = &[
    ("Race to 10, computer starts", "limit=10"),
    ("Race to 10, pupils start", "limit=10&first=you"),
    ("Race to 20, pupils start", "limit=20&first=you"),
    ("Got It, pupils start", "limit=23&max-take=4&first=you"),
    ("21, computer starts", "limit=21&max-take=3&last-loses&first=computer"),
];

/// A race that the player starts, and can win.
pub fn draw(grade: Grade, seed: Seed) -> Flags {
    let (max_take, limits, ending) = match grade {
        Grade::Easy => (2, 7..=16_u32, LastWins),
        Grade::Medium => (3, 14..=27, LastWins),
        Grade::Hard => (5, 25..=46, LastWins),
        Grade::Expert => (4, 22..=49, LastLoses),
    };
    let mut rules = Rules { limit: seed.rng().random_range(limits), max_take, ending };
    rules.limit += u32::from(rules.winning_take(0).is_none());
    Terms { rules, first: Side::Player, opponent: Opponent::Perfect, trial: None }.flags()
}

#[derive(Args)]
pub struct Options {
    /// The number to count up to (1 to 1,000,000); you are asked if it is missing
    #[arg(long, value_name = "N", value_parser = |text: &str| numbers::parse(text, 1..=QUESTION.max))]
    limit: Option<u32>,

    /// Each turn takes 1 to K numbers (K up to 100)
    #[arg(long, value_name = "K", default_value_t = DEFAULT_MAX_TAKE,
          value_parser = |text: &str| numbers::parse(text, 1..=100_u32))]
    max_take: u32,

    /// Whoever takes the limit loses
    #[arg(long)]
    last_loses: bool,

    /// Who starts
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO", default_value_t = First::Auto)]
    first: First,

    /// Who you play against
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO",
          default_value_t = Opponent::Perfect)]
    opponent: Opponent,

    /// Play the twelve trials, in which you choose who starts
    #[arg(long, conflicts_with_all = RULES)]
    trials: bool,

    /// Play this one of the trials (1 to 12)
    #[arg(long, value_name = "N", conflicts_with_all = RULES,
          value_parser = |text: &str| numbers::parse(text, 1..=TRIALS.len()))]
    trial: Option<usize>,

    /// Fix the computer's choices and remarks
    #[arg(long, value_name = "N", value_parser = Seed::parse)]
    seed: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum First {
    /// The computer decides
    Auto,
    /// You start
    You,
    /// The computer starts
    Computer,
}

impl engine::Options for Options {
    fn name(&self) -> String {
        let parts = [
            self.trial.map(|number| format!("Trial {number}")),
            self.limit.map(|limit| format!("Race to {limit}")),
            (self.max_take != DEFAULT_MAX_TAKE).then(|| format!("take up to {}", self.max_take)),
        ];
        let terms = [
            (self.last_loses, "last loses"),
            (self.first == First::You, "you start"),
            (self.first == First::Computer, "computer starts"),
            (self.opponent == Opponent::Casual, "gentle"),
            (self.opponent == Opponent::Friend, "two players"),
        ];
        let terms = terms.into_iter().filter(|(holds, _)| *holds).map(|(_, it)| it.to_owned());
        joined(parts.into_iter().flatten().chain(terms), ", ")
    }

    fn choose(&self, seed: Seed, context: &mut Context) -> Result<Choice> {
        if self.trials || self.trial.is_some() {
            let pack = trials(self.seed);
            let Some(number) = self.trial else { return Ok(Choice::Pack(pack)) };
            return Ok(Choice::Puzzle(Puzzle {
                seed: Some(seed),
                ..pack.puzzle(number, context)?
            }));
        }
        let is_between_friends = self.opponent == Opponent::Friend;
        if is_between_friends && self.first != First::Auto {
            let advice = "--first has no effect with --opponent friend, where Player 1 starts; \
                          drop one of them";
            return Err(Error::conflict("first", "opponent", advice));
        }
        if is_between_friends && self.seed.is_some() {
            let advice = "--seed has no effect with --opponent friend, where nothing is random; \
                          drop one of them";
            return Err(Error::conflict("seed", "opponent", advice));
        }
        let advice = "lame needs a number to count up to; add --limit, as in --limit 10";
        let limit = self.limit.ok_or_else(|| Error::flag("limit", FlagFault::Missing, advice))?;
        let ending = if self.last_loses { Ending::LastLoses } else { Ending::LastWins };
        let rules = Rules { limit, max_take: self.max_take, ending };
        let first = match self.first {
            First::Auto => Terms::usual_starter(rules, self.opponent),
            First::You => Side::Player,
            First::Computer => Side::Rival,
        };
        let terms = Terms { rules, first, opponent: self.opponent, trial: None };
        Ok(Choice::Puzzle(Puzzle::new(terms, (!is_between_friends).then_some(seed), Source::Given)))
    }
}

impl Params for Terms {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn flags(&self) -> Flags {
        let Self { rules, first, opponent, trial } = *self;
        if let Some(number) = trial {
            return Flags::default().with("trial", number);
        }
        let first = if first == Side::Player { "you" } else { "computer" };
        Flags::default()
            .with("limit", rules.limit)
            .with_if(rules.max_take != DEFAULT_MAX_TAKE, "max-take", rules.max_take)
            .with_if(rules.ending == Ending::LastLoses, "last-loses", "")
            .with_if(!self.has_usual_starter(), "first", first)
            .with_if(opponent != Opponent::Perfect, "opponent", value_name(opponent))
    }

    fn start(&self, seed: Option<Seed>, _: &Limits) -> Result<Box<dyn Game>> {
        Ok(Lame::start(*self, seed.map_or(0, Seed::number)))
    }

    fn is_level(&self) -> bool {
        self.trial.is_some()
    }

    fn counts_moves(&self) -> bool {
        !self.is_between_friends()
    }
}

/// The take that lets the computer start.
pub const PASS: u32 = 0;

/// Chapter, limit, largest take and ending. Each chapter has a match in which to go second.
const TRIALS: [(&str, u32, u32, Ending); 12] = [
    ("Take 1 or 2", 10, 2, LastWins),
    ("Take 1 or 2", 11, 2, LastWins),
    ("Take 1 or 2", 12, 2, LastWins),
    ("Take 1 or 2", 20, 2, LastWins),
    ("Take more", 14, 3, LastWins),
    ("Take more", 20, 4, LastWins),
    ("Take more", 33, 5, LastWins),
    ("Take more", 45, 6, LastWins),
    ("Last loses", 11, 2, LastLoses),
    ("Last loses", 17, 3, LastLoses),
    ("Last loses", 30, 4, LastLoses),
    ("Last loses", 50, 6, LastLoses),
];

/// With a `seed`, the computer's choices are fixed in all of them.
pub fn trials(seed: Option<u64>) -> Arc<Pack> {
    let item = |(number, (chapter, limit, max_take, ending)): (usize, (&str, u32, u32, Ending))| {
        let terms = Terms {
            rules: Rules { limit, max_take, ending },
            first: Side::Player,
            opponent: Opponent::Perfect,
            trial: Some(number),
        };
        let flags = terms.flags().with_some("seed", seed);
        let (choices, fate) = (one_to(max_take), fate(ending));
        Item {
            about: format!("Take {choices} at a time. Whoever takes {limit} {fate}"),
            params: Some(Arc::new(terms)),
            seed: seed.map(Seed::Chosen),
            ..Item::new(number, chapter, "", Launch::new(INFO.name, flags))
        }
    };
    let items: Vec<_> = (1..).zip(TRIALS).map(item).collect();
    Arc::new(Pack { noun: "trial", ..Pack::new("LameGame: the trials", TRIALS.len(), items) })
}
