//! Levels from a file, or from the campaign. Rows that cannot be played are reported and passed over, and show in the
//! exit status.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::origin::{Origin, level_flags};
use super::{Calc, buttons};
use crate::engine::{Context, Game, Standing, Stop};
use crate::error::{Error, Result, Status};
use crate::rules::calculator::generator::Ingredient;
use crate::store::levels::{self, Entry, LevelFile, RowError};
use crate::text::numbers::{counted, joined};
use crate::text::sanitize;

/// Warnings are held until the first level opens, so a file of junk must not make millions.
const MAX_ROWS_NAMED: usize = 1000;

const LEVELS_PER_MAP: usize = 200;

pub struct Pack {
    file: LevelFile,
    /// The number of the last row.
    pub last: usize,
    pub is_campaign: bool,
}

pub fn open_campaign(level: Option<u32>, context: &mut Context) -> Result<Calc> {
    let file =
        LevelFile::from_text("the campaign".to_owned(), include_str!("campaign.csv").to_owned())?;
    let pack = Pack { last: file.rows().count(), file, is_campaign: true };
    let game = begin(pack, level, true, context)?;
    Ok(Calc { is_picked: level.is_some(), ..game })
}

pub fn open(path: &Path, level: Option<u32>, context: &mut Context) -> Result<Calc> {
    if levels::is_stdin(path) {
        return Err(Error::bad_input(
            "calc reads your moves from stdin, so the pack cannot come from there too; save it \
             to a file",
        ));
    }
    let file = context.open_levels(path)?;
    file.warnings().for_each(|warning| context.warn(warning, Status::Success));
    let (mut last, mut troubles, mut status) = (0, 0, Status::Success);
    for row in file.rows() {
        last = row.number;
        let fault =
            file.entry(&row).err().map(|fault| (file.locate(&row, &fault), Status::BadInput));
        let warning = || Some((file.row_warning(&row)?, Status::Success));
        if let Some((text, severity)) = fault.or_else(warning) {
            (troubles, status) = (troubles + 1, status.max(severity));
            if troubles <= MAX_ROWS_NAMED {
                context.warn(text, severity);
            }
        }
    }
    if troubles > MAX_ROWS_NAMED {
        let more = counted(troubles - MAX_ROWS_NAMED, "more row");
        context.warn(format!("{}: trouble in {more}", file.label()), status);
    }
    // A program that plays through pipes counts on starting at the top.
    begin(Pack { file, last, is_campaign: false }, level, context.is_attended(), context)
}

/// Starts at `level`, or else at the first level that can be played and, if it `resumes`, is not
/// solved yet.
fn begin(pack: Pack, level: Option<u32>, resumes: bool, context: &mut Context) -> Result<Calc> {
    let first = match level {
        Some(number) => number as usize,
        None if resumes => {
            let standings = context.standings(Calc::INFO.name);
            let mut stops = pack.stops(1);
            stops
                .find(|stop| standings(&stop.flags) == Standing::Open)
                .map_or(1, |stop| stop.number)
        }
        None => 1,
    };
    if first > pack.last {
        let levels = counted(pack.last, "level");
        return Err(Error::BadInput(format!(
            "there is no level {first}: {} has {levels}",
            pack.file.label()
        )));
    }
    // Whoever asked for this very level does not want the next one.
    let tries = if level.is_some() { 1 } else { pack.last };
    let pack = Arc::new(pack);
    match first_playable(&pack, first, tries, context) {
        // What is left unsolved may be unsolvable.
        Err(Error::Reported(_)) if level.is_none() && first > 1 => {
            first_playable(&pack, 1, first - 1, context)
        }
        result => result,
    }
}

impl Pack {
    pub fn title(&self) -> String {
        let name = Path::new(self.file.label()).file_name().unwrap_or_default().to_string_lossy();
        format!("Calculator: {}", sanitize(&name))
    }

    /// The levels with buttons, from the row numbered `first` on.
    fn stops(&self, first: usize) -> impl Iterator<Item = Stop> {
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
            let goal = format!(
                "{} to {} with {}",
                level.start().display(),
                level.target(),
                joined(level.keypad().buttons(), " ")
            );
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

pub fn first_playable(
    pack: &Arc<Pack>,
    first: usize,
    tries: usize,
    context: &mut Context,
) -> Result<Calc> {
    let mut status = Status::Success;
    for row in pack.file.rows().skip(first - 1).take(tries) {
        // A row that cannot be read was reported when the pack was opened.
        let entry = pack.file.entry(&row).map_err(|_| Error::Reported(Status::BadInput));
        let game = entry.and_then(|entry| {
            let no_buttons =
                || Error::bad_input("the level has no buttons, so it cannot be played");
            let origin = Origin::Pack { pack: pack.clone(), number: row.number, name: entry.name };
            Calc::with_level(entry.level.ok_or_else(no_buttons)?, origin, context)
        });
        let Err(error) = game else { return game };
        context.check_cancelled()?;
        if error.needs_report() {
            context.warn(pack.file.locate(&row, &RowError::of_row(&error)), error.status());
        }
        status = status.max(error.status());
    }
    Err(Error::Reported(status))
}
