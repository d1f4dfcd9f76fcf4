//! A pack as a course: its chapters, and what each level brings that is new.

use std::collections::BTreeSet;
use std::path::Path;

use super::buttons;
use super::origin::level_flags;
use super::pack::Pack;
use crate::engine::Stop;
use crate::rules::calculator::Level;
use crate::rules::calculator::generator::Ingredient;
use crate::text::levels::Entry;
use crate::text::numbers::joined;
use crate::text::sanitize;

const LEVELS_PER_MAP: usize = 200;

impl Pack {
    pub fn title(&self) -> String {
        let name = Path::new(self.file.label()).file_name().unwrap_or_default().to_string_lossy();
        format!("Calculator: {}", sanitize(&name))
    }

    /// The levels with buttons, from the row numbered `first` on.
    pub fn stops(&self, first: usize) -> impl Iterator<Item = Stop> {
        let mut others = self.file.other_columns();
        let chapters = others
            .find(|(_, title)| title.eq_ignore_ascii_case("chapter"))
            .map(|(column, _)| column);
        self.file.rows().skip(first - 1).filter_map(move |row| {
            let Entry { name, level, .. } = self.file.entry(&row).ok()?;
            let level = level?;
            // `levels --chapters` names each level after its chapter, as in "Reverse 3".
            let named = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
            let chapter =
                chapters.map_or(named.map_or("", |(title, _)| title), |column| row.cell(column));
            let goal = outline(&level);
            let about = if name.is_empty() { goal } else { format!("{name:.40}: {goal}") };
            Some(Stop {
                number: row.number,
                chapter: chapter.to_owned(),
                about,
                flags: level_flags(&level),
            })
        })
    }

    pub fn kinds_before(&self, number: usize) -> BTreeSet<Ingredient> {
        let levels =
            self.file.rows().take(number - 1).filter_map(|row| self.file.entry(&row).ok()?.level);
        levels.flat_map(|level| buttons::kinds(level.keypad()).collect::<Vec<_>>()).collect()
    }

    /// The part of the pack that a map around this level shows.
    pub fn stops_around(&self, number: usize) -> Vec<Stop> {
        let first = (number - 1) / LEVELS_PER_MAP * LEVELS_PER_MAP + 1;
        self.stops(first).take_while(|stop| stop.number < first + LEVELS_PER_MAP).collect()
    }
}

/// "8 to 43 with +3 x5".
pub fn outline(level: &Level) -> String {
    let buttons = joined(level.keypad().buttons(), " ");
    format!("{} to {} with {buttons}", level.start().display(), level.target())
}
