//! Levels from a file. Rows that cannot be played are reported and passed
//! over, and show in the exit status.

use std::path::Path;
use std::sync::Arc;

use super::Calc;
use super::origin::Origin;
use crate::engine::{Context, Game, Standing};
use crate::error::{Error, Result, Status};
use crate::store::files;
use crate::text::levels::{LevelFile, RowError};
use crate::text::numbers::counted;

/// Warnings are held until the first level opens, so a file of junk must not make millions.
const MAX_ROWS_NAMED: usize = 1000;

pub struct Pack {
    pub file: LevelFile,
    /// The number of the last row.
    pub last: usize,
    pub source: Source,
}

pub enum Source {
    Campaign,
    /// With the path that finds it again from any folder, unless it was a pipe.
    File(Option<String>),
}

impl Pack {
    pub fn is_campaign(&self) -> bool {
        matches!(self.source, Source::Campaign)
    }

    /// The flags that start the pack at this level.
    pub fn flags(&self, number: usize) -> Option<Vec<String>> {
        let pack = match &self.source {
            Source::Campaign => "--campaign".to_owned(),
            // No way of quoting an apostrophe works in every shell.
            Source::File(path) => {
                format!("--file '{}'", path.as_ref().filter(|it| !it.contains('\''))?)
            }
        };
        Some(vec![pack, format!("--level {number}")])
    }
}

pub fn open(path: &Path, level: Option<u32>, context: &mut Context) -> Result<Calc> {
    if files::is_stdin(path) {
        return Err(Error::bad_input(
            "calc reads your moves from stdin, so the pack cannot come from there too; save it \
             to a file",
        ));
    }
    // A program that plays through pipes counts on starting at the top.
    begin(read(path, context)?, level, context.is_attended(), context)
}

pub fn read(path: &Path, context: &mut Context) -> Result<Pack> {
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
    Ok(Pack { file, last, source: Source::File(files::lasting_path(path)) })
}

/// Starts at `level`, or else at the first level that can be played and, if it `resumes`, is not
/// solved yet.
pub fn begin(pack: Pack, level: Option<u32>, resumes: bool, context: &mut Context) -> Result<Calc> {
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
    let game = match first_playable(&pack, first, tries, context) {
        // What is left unsolved may be unsolvable.
        Err(Error::Reported(_)) if level.is_none() && first > 1 => {
            first_playable(&pack, 1, first - 1, context)
        }
        result => result,
    };
    Ok(Calc { is_picked: level.is_some(), ..game? })
}

pub fn first_playable(
    pack: &Arc<Pack>,
    first: usize,
    tries: usize,
    context: &mut Context,
) -> Result<Calc> {
    let mut status = Status::Success;
    for game in playable(pack, first, tries, context) {
        match game {
            Err(Error::Reported(severity)) => status = status.max(severity),
            game => return game,
        }
    }
    Err(Error::Reported(status))
}

/// The games of `count` rows. The fault of a row that cannot be played is reported.
pub fn playable(
    pack: &Arc<Pack>,
    first: usize,
    count: usize,
    context: &mut Context,
) -> impl Iterator<Item = Result<Calc>> {
    pack.file.rows().skip(first - 1).take(count).map(move |row| {
        // A row that cannot be read was reported when the pack was opened.
        let entry = pack.file.entry(&row).map_err(|_| Error::Reported(Status::BadInput))?;
        let origin = Origin::Pack { pack: pack.clone(), number: row.number, name: entry.name };
        let no_buttons = || Error::bad_input("the level has no buttons, so it cannot be played");
        let level = entry.level.ok_or_else(no_buttons);
        level.and_then(|level| Calc::with_level(level, origin, context)).or_else(|error| {
            context.check_cancelled()?;
            context.warn(pack.file.locate(&row, &RowError::of_row(&error)), error.status());
            Err(Error::Reported(error.status()))
        })
    })
}
