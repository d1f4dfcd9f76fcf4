//! The daily games, and which commands and attempts belong to them.

use std::sync::LazyLock;

use super::{GAMES, Listing, PresetKind};
use crate::engine::{AttemptRow, GameCommand};

/// Returns the command of each of today's games, and its listing.
pub fn all() -> impl Iterator<Item = (GameCommand, &'static Listing)> {
    GAMES.iter().flat_map(|game| game.listings).filter_map(|listing| {
        let daily = listing.presets.iter().find(|preset| preset.kind == PresetKind::Daily)?;
        Some((listing.info.command(daily.flags), listing))
    })
}

/// Whether the command asks for one of a day's games. Under other rules it is another game.
pub fn is_daily(command: &GameCommand) -> bool {
    static DAILIES: LazyLock<Vec<Option<GameCommand>>> =
        LazyLock::new(|| all().map(|(command, _)| rules_of(&command)).collect());
    DAILIES.contains(&rules_of(command))
}

/// Returns the command without its day, or `None` if it names no day.
pub fn rules_of(command: &GameCommand) -> Option<GameCommand> {
    let mut rules = command.clone();
    rules.flags.take("daily").or(rules.flags.take("date")).map(|_| rules)
}

/// Whether the row is an attempt at one of a day's games.
pub fn is_at_daily(row: &AttemptRow) -> bool {
    row.date().is_some() && is_daily(&row.board.clone().with("daily", ""))
}

/// Returns the rules that a row was played under, in the form that `rules_of` gives.
pub fn rules_of_row(row: &AttemptRow) -> Option<GameCommand> {
    rules_of(&row.board.clone().with("daily", ""))
}
