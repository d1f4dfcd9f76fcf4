//! Puzzles to solve on paper: new ones, or those of a pack or a level file.

use std::sync::Arc;

use super::packs::{self, UNTITLED};
use crate::engine::{Context, Exercise, Flags, GameCommand, Info, Item, Pack, Params, Seed};
use crate::error::{Error, Result, Status};
use crate::games::{Definition, WorksheetOptions, rows};
use crate::levels::{Document, LevelFile, Row};
use crate::rules::Grade;

#[derive(Default)]
pub struct Worksheet {
    pub title: String,
    /// Each exercise with its number, which for a file is that of its row or its puzzle.
    pub exercises: Vec<(usize, Exercise)>,
    /// The numbers of a pack's puzzles that do not suit paper.
    pub left_out: Vec<usize>,
    /// The command that makes this sheet again, unless it came from a file.
    pub command: Option<String>,
    pub seed: Option<u64>,
    /// Whether the answers are left off.
    pub lacks_key: bool,
}

impl Worksheet {
    /// Makes a sheet of new puzzles.
    pub fn generate(
        options: &WorksheetOptions,
        game: &Definition,
        context: &mut Context,
    ) -> Result<Self> {
        options.import_options.check_use(false, false)?;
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
            lacks_key: false,
        })
    }

    /// Makes a sheet of the text of a pack file or a level file, of any one `game` or of all.
    /// A level file may be of any size, and its bad rows are reported and passed over.
    pub fn from_file(
        label: String,
        document: Document,
        game: Option<&Info>,
        options: &WorksheetOptions,
        context: &mut Context,
    ) -> Result<Self> {
        let filter = Filter { game, grade: options.grade, count: options.count };
        if !packs::is_level_file(&document.text, &options.import_options) {
            let pack =
                packs::parse_with_options(&label, &document, &options.import_options, context)?;
            let sheet = Self::from_pack(&pack, filter, context)?;
            return sheet.non_empty(|| format!("{label} has no puzzle of that game or grade"));
        }
        let file = LevelFile::new(label, document, &options.import_options)?;
        rows::check_rows(&file, context);
        // With no --count, one more than the most shows whether the sheet leaves any out.
        let most = WorksheetOptions::MAX_COUNT;
        let filter = Filter { count: filter.count.or(Some(most + 1)), ..filter };
        let mut sheet = Self::select(file.rows().filter_map(Candidate::of_row), filter, context)?;
        if sheet.exercises.len() > most {
            sheet.exercises.truncate(most);
            let warning = format!("warning: a sheet holds only the first {most} levels");
            context.warn(warning, Status::Success);
        }
        sheet.non_empty(|| {
            let grade = options.grade.map(|grade| format!("{} ", grade.name())).unwrap_or_default();
            let noun = game.map_or("level", |game| game.puzzle_noun);
            format!("{} has no {grade}{noun} to play", file.label())
        })
    }

    /// Makes a sheet of a pack that is already open.
    pub fn from_pack(pack: &Pack, filter: Filter, context: &mut Context) -> Result<Self> {
        let sheet = Self::select(pack.items().map(Candidate::of_item), filter, context)?;
        if sheet.left_out.len() == pack.len {
            return Err(Error::bad_input("these games need a computer, so none suits paper"));
        }
        Ok(Self { title: pack.title.clone(), ..sheet })
    }

    /// Makes a sheet of the candidates that pass the filter, and names it after their game.
    fn select(
        candidates: impl Iterator<Item = Candidate>,
        filter: Filter,
        context: &mut Context,
    ) -> Result<Self> {
        let mut sheet = Self::default();
        for Candidate { number, name, params, seed, place } in candidates {
            let is_full = filter.count == Some(sheet.exercises.len());
            let is_other_game =
                filter.game.zip(params.as_ref()).is_some_and(|(a, b)| a.name != b.info().name);
            // A pack is read to its end for `left_out`, but a level file may have millions of rows.
            match place {
                Some(_) if is_full => break,
                Some(_) if is_other_game => continue,
                _ => {}
            }
            let is_wanted = |it: &Exercise| {
                !is_full
                    && !is_other_game
                    && filter.grade.is_none_or(|grade| it.grade == Some(grade))
            };
            let params = params.ok_or_else(|| Error::bad_input(Item::NO_LEVEL));
            let start = |it: Arc<dyn Params>| {
                let game = it.start(seed, &context.limits)?;
                packs::check_has_move(&*game)?;
                Ok((it.info(), game.exercise()))
            };
            match (params.and_then(start), place) {
                (Ok((game, Some(exercise))), _) if is_wanted(&exercise) => {
                    let is_one_game = sheet.exercises.is_empty() || sheet.title == game.title;
                    sheet.title = if is_one_game { game.title } else { UNTITLED }.to_owned();
                    sheet.exercises.push((number, Exercise { name, ..exercise }));
                }
                (Ok((_, Some(Exercise { grade: None, .. }))), Some(place)) => {
                    context
                        .warn(place + "it has no grade, so --grade leaves it out", Status::Success);
                }
                (Ok((_, None)), None) => sheet.left_out.push(number),
                (Ok(_), _) => {}
                (Err(error), Some(place)) => {
                    context.warn(format!("{place}{error}"), error.status())
                }
                (Err(error), None) => return Err(error),
            }
        }
        Ok(sheet)
    }

    fn non_empty(self, cause: impl FnOnce() -> String) -> Result<Self> {
        if self.exercises.is_empty() { Err(Error::BadInput(cause())) } else { Ok(self) }
    }
}

/// Which puzzles of a file go on a sheet. The default takes them all.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    game: Option<&'a Info>,
    grade: Option<Grade>,
    count: Option<usize>,
}

/// A puzzle of a pack or a row of a level file, which may go on a sheet.
struct Candidate {
    number: usize,
    name: String,
    /// `None` for a level without buttons.
    params: Option<Arc<dyn Params>>,
    seed: Option<Seed>,
    /// The start of a message about a level file's row. It is `None` for a pack's puzzle.
    place: Option<String>,
}

impl Candidate {
    fn of_item(Item { number, name, params, seed, .. }: Item) -> Self {
        Self { number, name, params, seed, place: None }
    }

    /// Returns `None` for a row that cannot be read, which `check_rows` reports.
    fn of_row(row: Row) -> Option<Self> {
        let params = rows::params(&row).ok()?;
        Some(Self {
            number: row.number,
            name: row.name(),
            params,
            seed: None,
            place: Some(row.lead()),
        })
    }
}
