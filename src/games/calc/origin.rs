//! Where a level came from, which decides its title, its board and what follows it.

use crate::cli::GameName;
use crate::engine::{Measure, Seed, Setup};
use crate::rules::calculator::{Grade, Level};
use crate::text::numbers::joined;

#[derive(Clone)]
pub enum Origin {
    Flags,
    Pack { number: usize, last: usize, name: String },
    Generated { grade: Grade, seed: Seed },
    Ladder(u32),
}

impl Origin {
    pub fn title(&self) -> String {
        match self {
            Self::Flags => "Calculator".to_owned(),
            Self::Pack { number, last, name } => {
                let colon = if name.is_empty() { "" } else { ": " };
                format!("Calculator, level {number} of {last}{colon}{name}")
            }
            Self::Generated { seed: Seed::Daily(date), .. } => {
                format!("Calculator, the level of {date}")
            }
            Self::Generated { grade, .. } => format!("Calculator, {} level", grade.name()),
            Self::Ladder(number) => format!("Calculator, ladder level {number}"),
        }
    }

    pub fn setup(&self, level: &Level) -> Setup {
        // Every win of a generated level takes the same presses, so they are no measure of it.
        let (flag, seed, measure) = match *self {
            Self::Flags | Self::Pack { .. } => {
                return Setup::new(GameName::Calc, level_flags(level), None);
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
            measure,
            ..Setup::new(GameName::Calc, flag, seed)
        }
    }

    /// The offer of a further level, if there is one.
    pub fn onward(&self) -> Option<&'static str> {
        match self {
            Self::Flags => None,
            Self::Pack { number, last, .. } if number == last => None,
            Self::Pack { .. } | Self::Ladder(_) => Some("Next level"),
            Self::Generated { .. } => Some("Another level"),
        }
    }
}

fn level_flags(level: &Level) -> Vec<String> {
    let (puzzle, keypad) = (level.puzzle(), level.keypad());
    let numbers =
        format!("--start {} --target {} --ops {}", puzzle.start, puzzle.target, puzzle.ops);
    let buttons = format!("--buttons \"{}\"", joined(keypad.buttons(), " "));
    [numbers, buttons]
        .into_iter()
        .chain(keypad.portal().map(|portal| format!("--portal {portal}")))
        .collect()
}
