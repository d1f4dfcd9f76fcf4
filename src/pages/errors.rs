//! Errors in the words of a page, which has fields where a command line has flags.

use super::player;
use crate::engine::{Context, Key};
use crate::error::{Error, FlagFault};
use crate::games::GAMES;
use crate::text::{capitalized, sentence};

/// Returns the error as a sentence that names fields and not flags.
pub fn explain(error: &Error, context: &Context) -> String {
    sentence(&match error {
        Error::Flag { flag, fault, .. } => {
            let field = label(flag);
            match fault {
                FlagFault::Unknown => format!("this game has no setting called \"{flag:.40}\""),
                FlagFault::Missing => format!("{field} must be filled in"),
                FlagFault::BadValue(cause) => format!("{field}: {cause}"),
                FlagFault::Conflict(other) if other == flag => format!("{field} is given twice"),
                FlagFault::Conflict(other) => {
                    format!("{field} does not go with {}; clear one of them", label(other))
                }
            }
        }
        Error::Unclear(advice) => format!("{advice}, or press {}.", Key::HELP),
        Error::Search(_) if context.host.is_browser => format!(
            "that takes a search of more than {} positions, which is the limit in a browser",
            context.limits.max_positions
        ),
        other => other.to_string(),
    })
}

/// Returns the label of a flag's field.
pub(super) fn label(flag: &str) -> String {
    let variants = GAMES.iter().flat_map(|game| game.variants);
    let mut specs = variants.flat_map(|variant| variant.fields).chain(player::FIELDS);
    match specs.find(|spec| spec.flag == flag) {
        Some(spec) => spec.label.to_owned(),
        None => capitalized(&flag.replace('-', " ")),
    }
}
