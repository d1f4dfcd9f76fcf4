//! Where a level came from, which decides its title, its board and what follows it.

use std::sync::Arc;

use jiff::civil::Date;

use super::pack::{self, Pack};
use super::{Calc, deal};
use crate::engine::{Context, Measure, Seed, Setup};
use crate::error::{Error, Result};
use crate::rules::Grade;
use crate::rules::calculator::generator::Ingredient;
use crate::rules::calculator::{Level, split_list};
use crate::text::numbers::joined;

#[derive(Clone)]
pub enum Origin {
    Flags,
    Pack { pack: Arc<Pack>, number: usize, name: String },
    Generated { grade: Grade, seed: Seed },
    Ladder(u32),
}

impl Origin {
    pub fn title(&self) -> String {
        match self {
            Self::Flags => "Calculator".to_owned(),
            Self::Pack { pack, number, name } => {
                let colon = if name.is_empty() { "" } else { ": " };
                let game = if pack.is_campaign() { "Campaign" } else { "Calculator" };
                format!("{game}, level {number} of {}{colon}{name}", pack.last)
            }
            Self::Generated { seed: Seed::Daily(date), grade } => {
                format!("Calculator, {}: {}", date.strftime("%A %F"), grade.name())
            }
            Self::Generated { grade, .. } => format!("Calculator, {} level", grade.name()),
            Self::Ladder(number) => format!("Calculator, ladder level {number}"),
        }
    }

    pub fn setup(&self, level: &Level) -> Setup {
        let place_flags = match self {
            Self::Ladder(number) => Some(vec![format!("--level {number}")]),
            Self::Pack { pack, number, .. } => pack.flags(*number),
            Self::Flags | Self::Generated { .. } => None,
        };
        // Every win of a generated level takes the same presses, so they are no measure of it.
        let (flag, seed, measure) = match *self {
            Self::Flags | Self::Pack { .. } => {
                return Setup {
                    place_flags,
                    is_level: true,
                    ..Setup::new(level_flags(level), None)
                };
            }
            Self::Generated { seed: seed @ Seed::Daily(_), .. } => {
                (Some("--daily".to_owned()), Some(seed), Measure::Nothing)
            }
            Self::Generated { grade, seed } => {
                (Some(format!("--grade {}", grade.name())), Some(seed), Measure::Nothing)
            }
            Self::Ladder(number) => (None, None, Measure::LadderLevel(number)),
        };
        Setup {
            level_flags: Some(level_flags(level)),
            place_flags,
            is_level: true,
            measure,
            ..Setup::new(flag, seed)
        }
    }

    pub fn has_next(&self) -> bool {
        match self {
            Self::Flags => false,
            Self::Pack { pack, number, .. } => *number < pack.last,
            Self::Generated { .. } => true,
            Self::Ladder(number) => *number < u32::MAX,
        }
    }

    pub fn next(&self, context: &mut Context) -> Result<Calc> {
        let none_left = || Error::Failed("no further level can be played".to_owned());
        match self {
            Self::Flags => Err(none_left()),
            Self::Pack { pack, number, .. } => {
                let next = pack::first_playable(pack, number + 1, pack.last, context);
                next.map_err(|error| if error.needs_report() { error } else { none_left() })
            }
            Self::Generated { grade, .. } => {
                Calc::generated(*grade, context.random_seed(), context)
            }
            Self::Ladder(number) => Calc::on_ladder(number.saturating_add(1), context),
        }
    }
}

impl Calc {
    pub(super) fn on_ladder(number: u32, context: &Context) -> Result<Self> {
        Self::with_level(deal::on_ladder(number, &context.limits)?, Origin::Ladder(number), context)
    }

    pub(super) fn generated(grade: Grade, seed: Seed, context: &Context) -> Result<Self> {
        let level = deal::of_grade(grade, seed.rng(), &context.limits)?;
        Self::with_level(level, Origin::Generated { grade, seed }, context)
    }

    pub(super) fn daily(date: Date, context: &Context) -> Result<Self> {
        let seed = Seed::Daily(date);
        let (level, grade) = deal::of_day(date, seed.rng(), &context.limits)?;
        Self::with_level(level, Origin::Generated { grade, seed }, context)
    }
}

pub fn level_flags(level: &Level) -> Vec<String> {
    let (puzzle, keypad) = (level.puzzle(), level.keypad());
    let numbers =
        format!("--start {} --target {} --ops {}", puzzle.start, puzzle.target, puzzle.ops);
    let buttons = format!("--buttons \"{}\"", joined(keypad.buttons(), " "));
    [numbers, buttons]
        .into_iter()
        .chain(keypad.portal().map(|portal| format!("--portal {portal}")))
        .collect()
}

/// The kinds of button, and the portal, in a command that `level_flags` wrote.
pub fn kinds_in(command: &str) -> impl Iterator<Item = Ingredient> {
    let labels = split_list(command.split('"').nth(1).unwrap_or_default());
    let buttons = labels.filter_map(|label| label.parse().ok()).map(Ingredient::kind_of);
    buttons.chain(command.contains("--portal").then_some(Ingredient::Portal))
}
