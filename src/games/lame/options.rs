//! The counting game's flags, and the matches that it offers: presets, rounds and the trials.

use std::sync::Arc;

use clap::{Args, ValueEnum};
use rand::RngExt;

use super::race::{Keys, Opponent, RaceRules, Side};
use super::{INFO, Lame, fate, in_digits};
use crate::engine::{
    Choice, Context, FieldSpec, Flags, Game, GameCommand, Info, Item, Pack, Params, Puzzle, Seed,
    Source,
};
use crate::error::{Error, FlagFault, Result};
use crate::games::{self, DealArgs, Listing, Preset, Question, Variant};
use crate::rules::counting::Ending::{self, LastLoses, LastWins};
use crate::rules::counting::Rules;
use crate::rules::takes::{MAX_TAKE, MAX_TAKES, Takes};
use crate::rules::typed::plain;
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
const RULES: [&str; 6] = ["limit", "max_take", "takes", "last_loses", "first", "opponent"];

pub const LISTINGS: &[Listing] = &[Listing {
    info: &INFO,
    about: "Race to 10. Can you beat the computer?",
    presets: &[
        Preset::new("Race to 10", "Take one or two numbers a turn, and get 10.", "limit=10"),
        Preset::new("Race to any number", "You say how far to count.", ""),
        Preset::new("Trials", "Twenty races that you can win, if you see how.", "trials"),
        Preset::new("Gentle", "This computer slips at times.", "opponent=casual"),
        Preset::new("Two players", "Take turns with a friend.", "opponent=friend"),
        Preset::new("Race to 23", "Take up to four a turn, as in Got It.", "limit=23&max-take=4"),
        Preset::new(
            "Avoid 21",
            "Take up to three. Whoever takes 21 loses.",
            "limit=21&max-take=3&last-loses",
        ),
        Preset::new("Never two", "Race to 30, taking one, three or four.", "limit=30&takes=1,3,4"),
    ],
    flags: "",
    progress: None,
}];

const LIMIT: FieldSpec = FieldSpec::new("limit", "Count up to", "The last number of the race.");
const MOST: FieldSpec =
    FieldSpec::new("max-take", "Most in a turn", "How many numbers a turn may take, up to 100.");
const LAST_LOSES: FieldSpec = FieldSpec::new(
    "last-loses",
    "Last one loses",
    "Whether taking the last number loses the race.",
);
const TAKES: FieldSpec = FieldSpec::new("takes", "Allowed takes", "Up to six, and 1 among them.");
const FIRST: FieldSpec = FieldSpec::new("first", "Who starts", "");

pub const VARIANTS: &[Variant] = &[
    Variant {
        label: "Classic",
        about: "Against a computer that makes no mistakes.",
        flags: "opponent=perfect&limit=10",
        fields: &[LIMIT, MOST, LAST_LOSES, FIRST, FieldSpec::SEED],
    },
    Variant {
        label: "Gentle",
        about: "Against a computer that slips at times.",
        flags: "opponent=casual&limit=10",
        fields: &[LIMIT, MOST, LAST_LOSES, FIRST, FieldSpec::SEED],
    },
    Variant {
        label: "Two players",
        about: "Take turns with a friend.",
        flags: "opponent=friend&limit=10",
        fields: &[LIMIT, MOST, LAST_LOSES],
    },
    Variant {
        label: "A list of takes",
        about: "Only some takes are allowed, so the pattern is a new one.",
        flags: "takes=1,3,4&limit=30",
        fields: &[LIMIT, TAKES, LAST_LOSES, FIRST, FieldSpec::SEED],
    },
];

pub const ROUNDS: &[(&str, &str)] = &[
    ("Race to 10, computer starts", "limit=10"),
    ("Race to 10, pupils start", "limit=10&first=you"),
    ("Race to 20, pupils start", "limit=20&first=you"),
    ("Got It, pupils start", "limit=23&max-take=4&first=you"),
    ("21, computer starts", "limit=21&max-take=3&last-loses&first=computer"),
    ("Take 1, 3 or 4, pupils start", "limit=20&takes=1,3,4&first=you"),
];

/// Returns the flags of a race that the player starts, and can win.
pub fn draw(wish: &games::Wish) -> Result<Flags> {
    let (takes, limits, ending): (&[_], _, _) = match wish.grade {
        Grade::Easy => (&[1, 2], 7..=16_u32, LastWins),
        Grade::Medium => (&[1, 2, 3], 14..=27, LastWins),
        Grade::Hard => (&[1, 2, 3, 4], 22..=49, LastLoses),
        Grade::Expert => (&[1, 3, 4], 17..=40, LastWins),
    };
    let mut terms = listed_terms(wish.seed.rng().random_range(limits), takes, ending);
    if Keys::of(terms).winning_take(0).is_none() {
        terms.rules.limit += 1;
    }
    Ok(wish.seeded(terms.flags()))
}

fn listed_terms(limit: u32, takes: &[u32], ending: Ending) -> RaceRules {
    RaceRules::new(Rules { limit, max_take: DEFAULT_MAX_TAKE, ending }, Some(Takes::new(takes)))
}

fn read_takes(list: &str) -> Result<Takes, String> {
    let list = plain(list);
    let words =
        list.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|it| !it.is_empty());
    let takes = words.map(|word| numbers::parse(word, 1..=MAX_TAKE)).collect::<Result<Vec<_>, _>>();
    let takes = takes.map_err(|cause| cause.to_string())?;
    if !takes.contains(&1) {
        return Err("the list must have 1, so that nobody is ever stuck".to_owned());
    }
    let takes = Takes::new(&takes);
    if takes.iter().count() > MAX_TAKES {
        return Err(format!("the list can have at most {MAX_TAKES} takes"));
    }
    Ok(takes)
}

#[derive(Args)]
#[command(mut_arg("seed", |arg| arg.help("Fix the computer's choices and remarks").hide_short_help(true)))]
pub struct Options {
    /// The number to count up to
    ///
    /// From 1 to 1,000,000. You are asked if it is missing.
    #[arg(long, value_name = "N", value_parser = |text: &str| numbers::parse(text, 1..=QUESTION.max))]
    limit: Option<u32>,

    /// The most that a turn takes, up to 100
    #[arg(long, value_name = "K", default_value_t = DEFAULT_MAX_TAKE,
          value_parser = |text: &str| numbers::parse(text, 1..=MAX_TAKE))]
    max_take: u32,

    /// Allow only these takes, such as 1,3,4
    ///
    /// Up to six, with 1 among them.
    #[arg(long, value_name = "LIST", value_parser = read_takes, conflicts_with = "max_take")]
    takes: Option<Takes>,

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

    /// Play the twenty trials, in which you choose who starts
    #[arg(long, conflicts_with_all = RULES)]
    trials: bool,

    /// Play this one of the trials (1 to 20)
    #[arg(long, aliases = ["level", "puzzle"], hide_short_help = true, value_name = "N",
          conflicts_with_all = RULES,
          value_parser = |text: &str| numbers::parse(text, 1..=TRIALS.len()))]
    trial: Option<usize>,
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

impl games::Options for Options {
    fn name(&self, _: &DealArgs) -> String {
        let parts = [
            self.trial.map(|number| format!("Trial {number}")),
            self.limit.map(|limit| format!("Race to {limit}")),
            (self.max_take != DEFAULT_MAX_TAKE).then(|| format!("take up to {}", self.max_take)),
            self.takes
                .map(|takes| format!("take {}", in_digits(&takes.iter().collect::<Vec<_>>()))),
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

    fn choose(&self, deal: &DealArgs, seed: Seed, context: &mut Context) -> Result<Choice> {
        if self.trials || self.trial.is_some() {
            let pack = trials(deal.seed);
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
        if is_between_friends && deal.seed.is_some() {
            let advice = "--seed has no effect with --opponent friend, where nothing is random; \
                          drop one of them";
            return Err(Error::conflict("seed", "opponent", advice));
        }
        let advice = "lame needs a number to count up to; add --limit, as in --limit 10";
        let limit = self.limit.ok_or_else(|| Error::flag("limit", FlagFault::Missing, advice))?;
        let ending = if self.last_loses { LastLoses } else { LastWins };
        let rules = Rules { limit, max_take: self.max_take, ending };
        let mut terms = RaceRules { opponent: self.opponent, ..RaceRules::new(rules, self.takes) };
        terms.first = match self.first {
            First::Auto => terms.usual_starter(),
            First::You => Side::Player,
            First::Computer => Side::Rival,
        };
        Ok(Choice::Puzzle(Puzzle::new(terms, (!is_between_friends).then_some(seed), Source::Given)))
    }
}

impl Params for RaceRules {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn flags(&self) -> Flags {
        let Self { rules, takes, first, opponent, trial } = *self;
        if let Some(number) = trial {
            return Flags::default().with("trial", number);
        }
        let first = if first == Side::Player { "you" } else { "computer" };
        Flags::default()
            .with("limit", rules.limit)
            .with_if(
                rules.max_take != DEFAULT_MAX_TAKE && takes.is_none(),
                "max-take",
                rules.max_take,
            )
            .with_some("takes", takes.map(|takes| joined(takes.iter(), ",")))
            .with_if(rules.ending == LastLoses, "last-loses", "")
            .with_if(!self.has_usual_starter(), "first", first)
            .with_if(opponent != Opponent::Perfect, "opponent", value_name(opponent))
    }

    fn start(&self, seed: Option<Seed>, _: &Limits) -> Result<Box<dyn Game>> {
        Ok(Lame::start(*self, seed.map_or(0, Seed::number)))
    }

    fn is_level(&self) -> bool {
        self.trial.is_some()
    }

    fn can_be_won(&self) -> bool {
        self.trial.is_some() || self.opponent != Opponent::Perfect || !self.has_usual_starter()
    }

    fn counts_moves(&self) -> bool {
        !self.is_between_friends()
    }
}

/// Each trial's chapter, limit, takes and ending. Each chapter has a match in which to go second.
const TRIALS: [(&str, u32, &[u32], Ending); 20] = [
    ("Take 1 or 2", 10, &[1, 2], LastWins),
    ("Take 1 or 2", 11, &[1, 2], LastWins),
    ("Take 1 or 2", 12, &[1, 2], LastWins),
    ("Take 1 or 2", 20, &[1, 2], LastWins),
    ("Take more", 14, &[1, 2, 3], LastWins),
    ("Take more", 20, &[1, 2, 3, 4], LastWins),
    ("Take more", 33, &[1, 2, 3, 4, 5], LastWins),
    ("Take more", 45, &[1, 2, 3, 4, 5, 6], LastWins),
    ("Last loses", 11, &[1, 2], LastLoses),
    ("Last loses", 17, &[1, 2, 3], LastLoses),
    ("Last loses", 30, &[1, 2, 3, 4], LastLoses),
    ("Last loses", 50, &[1, 2, 3, 4, 5, 6], LastLoses),
    // The patterns of these four repeat every 3, 2, 5 and 7 numbers.
    ("Mind the gap", 16, &[1, 2, 4], LastWins),
    ("Mind the gap", 18, &[1, 3, 5], LastWins),
    ("Mind the gap", 19, &[1, 4], LastWins),
    ("Mind the gap", 25, &[1, 3, 4], LastWins),
    // The patterns of these four repeat every 7, 8, 5 (after a false start) and 25 numbers.
    ("Long patterns", 24, &[1, 3, 4], LastLoses),
    ("Long patterns", 30, &[1, 4, 5], LastWins),
    ("Long patterns", 35, &[1, 6, 9], LastWins),
    ("Long patterns", 60, &[1, 4, 7, 8], LastWins),
];

/// Returns the trials. With a `seed`, the computer's choices are fixed in all of them.
pub fn trials(seed: Option<u64>) -> Arc<Pack> {
    let item = |(number, (chapter, limit, takes, ending)): (usize, (&str, u32, &[u32], Ending))| {
        let terms = RaceRules { trial: Some(number), ..listed_terms(limit, takes, ending) };
        let flags = terms.flags().with_some("seed", seed);
        let (choices, fate) = (in_digits(takes), fate(ending));
        Item {
            about: format!("Take {choices} at a time. Whoever takes {limit} {fate}"),
            params: Some(Arc::new(terms)),
            seed: seed.map(Seed::Chosen),
            ..Item::new(number, chapter, "", GameCommand::new(INFO.name, flags))
        }
    };
    let items: Vec<_> = (1..).zip(TRIALS).map(item).collect();
    Arc::new(Pack { noun: "trial", ..Pack::new("LameGame: the trials", TRIALS.len(), items) })
}
