//! The 24 game's flags and presets, and the hand that they ask for.

use std::sync::Arc;

use clap::Args;

use super::{INFO, Make24};
use crate::engine::{Choice, Context, FieldSpec, Flags, Game, Info, Params, Puzzle, Seed, Source};
use crate::error::{Error, Result};
use crate::games::{
    self, DEAL_FLAGS, DealArgs, Drawing, Listing, Practice, Preset, Variant, practice, run,
};
use crate::rules::make24::{Deck, Hand, solutions};
use crate::rules::skill::Skill;
use crate::rules::{Grade, Limits};
use crate::text::capitalized;
use crate::text::cards::{self, DeckArgs};
use crate::text::numbers::joined;

pub const LISTINGS: &[Listing] = &[Listing {
    info: &INFO,
    about: "Do sums with four numbers to make 24.",
    presets: &[
        practice::PRESET,
        Preset::new("Any hand", "Any four numbers that can make 24.", ""),
        Preset::GRADED_DAILY,
        Preset::new("Easy", "A hand to start with.", "grade=easy"),
        Preset::new("Expert", "A hand that stumps many, and may need fractions.", "grade=expert"),
        run::PRESET,
    ],
    flags: "",
    progress: None,
}];

pub static PRACTICE: Practice = Practice {
    newcomer: Skill::NEW_TO_MAKE24,
    landmarks: &[
        ("easy hands", -3.2),
        ("medium hands", -2.4),
        ("hard hands", -1.5),
        ("expert hands", -0.2),
    ],
    deal: |request, rng| {
        let hand = Hand::deal_near(request.difficulty, |hand| request.is_fresh(&given(hand)), rng);
        Ok(Arc::new(given(hand)))
    },
};

const MAX: FieldSpec = FieldSpec::new("max", "Highest number", "From 3 to 13.");
const NO_FRACTIONS: FieldSpec =
    FieldSpec::new("no-fractions", "Whole numbers only", "Then no hand needs a fraction.");

pub const DRAWING: Drawing = Drawing {
    fields: &[MAX, NO_FRACTIONS],
    add_flags: DeckArgs::augment_args,
    for_ages: ["max=6&no-fractions", "max=10&no-fractions"],
    draw: |wish| Ok(wish.dealt()),
};

pub const VARIANTS: &[Variant] = &[
    Variant {
        label: "New hand",
        about: "Four numbers that can make 24.",
        flags: "",
        fields: &[FieldSpec::GRADE, MAX, NO_FRACTIONS, FieldSpec::SEED],
    },
    Variant {
        label: "Your own hand",
        about: "Four numbers that you choose.",
        flags: "numbers=3+3+8+8",
        fields: &[FieldSpec::new("numbers", "Numbers", "Four of them, from 1 to 13.")],
    },
    run::VARIANT,
];

#[derive(Args)]
#[command(mut_group("DeckArgs", |group| group.conflicts_with_all(["daily", "date", "run", "practice"])))]
pub struct Options {
    /// Play these four numbers, such as "3 3 8 8"
    ///
    /// Each is from 1 to 13, or A, J, Q or K.
    #[arg(long, alias = "hand", value_name = "HAND", num_args = 1..,
          conflicts_with_all = DEAL_FLAGS, conflicts_with_all = ["grade", "DeckArgs"])]
    numbers: Option<Vec<String>>,

    /// Deal a hand of this grade
    #[arg(long, value_enum, ignore_case = true)]
    grade: Option<Grade>,

    #[command(flatten)]
    deck: DeckArgs,
}

impl games::Options for Options {
    fn name(&self, deal: &DealArgs) -> String {
        let kind = match (&self.numbers, self.grade) {
            (Some(numbers), _) => numbers.join(" "),
            (_, Some(grade)) => format!("{} hands", capitalized(grade.name())),
            _ if deal.is_run => run::NAME.to_owned(),
            _ if deal.is_daily() => "Daily".to_owned(),
            _ => "Classic".to_owned(),
        };
        let max = self.deck.max.map(|max| format!("up to {max}"));
        let whole = self.deck.no_fractions.then(|| "whole numbers".to_owned());
        joined([Some(kind), max, whole].into_iter().flatten(), ", ")
    }

    fn is_one_puzzle(&self) -> bool {
        self.numbers.is_some()
    }

    fn choose(&self, _: &DealArgs, seed: Seed, _: &mut Context) -> Result<Choice> {
        if let Some(numbers) = &self.numbers {
            let hand = cards::parse_flag(numbers, cards::hand)?;
            return Ok(Choice::Puzzle(Puzzle::new(given(hand), None, Source::Given)));
        }
        let grade = seed.daily_grade().or(self.grade);
        let deck = self.deck.deck();
        let hand = match deck {
            None => Hand::deal(grade, seed.rng()),
            Some(deck) => {
                let mut hands = deck.deal(seed.rng());
                let found = hands.find(|(its, _)| grade.is_none_or(|wanted| wanted == *its));
                found.ok_or_else(|| too_few(0, grade))?.1
            }
        };
        Ok(Choice::Puzzle(Puzzle::new(
            Make24Params { hand, deck },
            Some(seed),
            Source::Dealt(grade),
        )))
    }
}

pub fn too_few(count: usize, grade: Option<Grade>) -> Error {
    let kind = grade.map(|grade| format!("{} ", grade.name())).unwrap_or_default();
    let hands = match count {
        0 => format!("there is no such {kind}hand"),
        1 => format!("there is only one such {kind}hand"),
        _ => format!("there are only {count} such {kind}hands"),
    };
    Error::bad_value("max", format!("{hands}; allow larger numbers, or another grade"))
}

pub fn given(hand: Hand) -> impl Params {
    Make24Params { hand, deck: None }
}

struct Make24Params {
    hand: Hand,
    deck: Option<Deck>,
}

impl Params for Make24Params {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn flags(&self) -> Flags {
        Flags::default().with("numbers", self.hand)
    }

    fn deal_flags(&self) -> Flags {
        let Some(Deck { max, needs_whole_numbers }) = self.deck else { return Flags::default() };
        let flags = Flags::default().with_if(max < *Hand::NUMBERS.end(), "max", max);
        flags.with_if(needs_whole_numbers, "no-fractions", "")
    }

    fn difficulty(&self) -> Option<f64> {
        self.hand.difficulty()
    }

    fn start(&self, _: Option<Seed>, _: &Limits) -> Result<Box<dyn Game>> {
        if solutions(&self.hand.numbers()).is_empty() {
            let cause = "cannot be solved: nothing makes 24 from them; pick other numbers";
            return Err(Error::bad_value("numbers", format!("{} {cause}", self.hand)));
        }
        Ok(Box::new(Make24::start(self.hand)))
    }

    /// Every win takes three steps.
    fn counts_moves(&self) -> bool {
        false
    }
}
