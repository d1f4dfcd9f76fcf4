//! Puzzles to solve on paper: new ones, or those of a pack or a level file.

use std::sync::Arc;

use super::packs::UNTITLED;
use crate::engine::{Context, Exercise, Flags, GameCommand, Info, Item, Pack, Seed};
use crate::error::{Error, Result, Status};
use crate::games::rows::{check_rows, read_row};
use crate::games::{Definition, WorksheetOptions};
use crate::levels::{LevelFile, RowError};
use crate::rules::Grade;

#[derive(Default)]
pub struct Worksheet {
    pub title: String,
    /// Each with its number.
    pub exercises: Vec<(usize, Exercise)>,
    /// The numbers of a pack's puzzles that do not suit paper.
    pub left_out: Vec<usize>,
    /// What makes this sheet again, unless it came from a file.
    pub command: Option<String>,
    pub seed: Option<u64>,
}

impl Worksheet {
    /// Makes a sheet of new puzzles.
    pub fn generate(
        options: &WorksheetOptions,
        game: &Definition,
        context: &mut Context,
    ) -> Result<Self> {
        options.reading.check_use(false, false)?;
        let seed = options.seed.map_or_else(|| context.random_seed(), Seed::Chosen);
        let exercises =
            game.worksheet.ok_or(Error::NotFound("worksheet"))?(options, seed, context)?;
        let flags = Flags::default()
            .with("count", options.count())
            .with_some("grade", options.grade.map(Grade::name))
            .with_some("max", options.deck.max)
            .with_if(options.deck.no_fractions, "no-fractions", "")
            .with("seed", seed.number());
        let command = GameCommand::new(&format!("worksheet {}", game.info.name), flags);
        Ok(Self {
            title: game.info.title.to_owned(),
            exercises: (1..).zip(exercises).collect(),
            left_out: Vec::new(),
            command: Some(command.to_string()),
            seed: Some(seed.number()),
        })
    }

    /// The puzzles keep their numbers in the pack.
    pub fn of_pack(pack: &Arc<Pack>, context: &Context) -> Result<Self> {
        let mut sheet = Self { title: pack.title.clone(), ..Self::default() };
        for (puzzle, item) in pack.fixed_puzzles().zip(pack.items()) {
            match puzzle.params.start(puzzle.seed, &context.limits)?.exercise() {
                Some(it) => sheet.exercises.push((item.number, Exercise { name: item.name, ..it })),
                None => sheet.left_out.push(item.number),
            }
        }
        if sheet.exercises.is_empty() {
            return Err(Error::bad_input("these games need a computer, so none suits paper"));
        }
        Ok(sheet)
    }
}

/// The file may be of any size, and its bad rows are passed over.
pub fn worksheet_of(
    file: &LevelFile,
    only: Option<&Info>,
    options: &WorksheetOptions,
    context: &mut Context,
) -> Result<Worksheet> {
    check_rows(file, context);
    let count = options.count.unwrap_or(WorksheetOptions::MAX_COUNT);
    let mut sheet = Worksheet::default();
    for row in file.rows() {
        let Ok((name, params)) = read_row(file, &row) else { continue };
        if only.zip(params.as_ref()).is_some_and(|(game, it)| it.info().name != game.name) {
            continue;
        }
        let params = params.ok_or_else(|| Error::bad_input(Item::NO_LEVEL));
        match params.and_then(|it| Ok((it.info(), it.start(None, &context.limits)?.exercise()))) {
            Ok((game, Some(it))) if options.grade.is_none_or(|grade| it.grade == Some(grade)) => {
                let is_one_game = sheet.exercises.is_empty() || sheet.title == game.title;
                sheet.title = if is_one_game { game.title } else { UNTITLED }.to_owned();
                sheet.exercises.push((sheet.exercises.len() + 1, Exercise { name, ..it }));
            }
            Ok((_, Some(Exercise { grade: None, .. }))) => {
                let cause = RowError::of_row("it has no grade, so --grade leaves it out");
                context.warn(file.locate(&row, &cause), Status::Success);
            }
            Ok(_) => {}
            Err(error) => {
                context.warn(file.locate(&row, &RowError::of_row(&error)), error.status())
            }
        }
        // With no --count, one more shows whether the sheet leaves any out.
        if sheet.exercises.len() == count + usize::from(options.count.is_none()) {
            break;
        }
    }
    if sheet.exercises.len() > count {
        sheet.exercises.truncate(count);
        context
            .warn(format!("warning: a sheet holds only the first {count} levels"), Status::Success);
    }
    if sheet.exercises.is_empty() {
        let grade = options.grade.map(|grade| format!("{} ", grade.name())).unwrap_or_default();
        let noun = only.map_or("level", |game| game.puzzle_noun);
        return Err(Error::BadInput(format!("{} has no {grade}{noun} to play", file.label())));
    }
    Ok(sheet)
}
