//! Which column holds which field, and which columns are ignored.

use super::FIGURES;
use super::record::Cells;
use super::titles::{Field, Fit, Title};
use crate::rules::calculator::{Keypad, Portal};
use crate::text::numbers::{joined, listed};
use crate::text::puzzle;

/// The most columns that a warning names.
const MAX_NAMED: usize = 12;

/// How far down a titled column is looked at, to tell what it holds.
const SAMPLED_ROWS: usize = 100;

#[derive(Debug, thiserror::Error)]
pub enum ColumnError {
    #[error(
        "found no column for {0}; a level file is a table, or a JSON array of objects, with \
         the titles start, target and ops"
    )]
    Missing(String),
    #[error("the columns {first} and {second} both mean {}; rename one of them", field.name())]
    Doubled { first: String, second: String, field: Field },
}

pub struct Columns {
    titles: Cells,
    /// For each of `Field::ALL`. Only the buttons can have several.
    used: [Vec<usize>; 6],
    /// The columns that hold something else.
    pub ignored: Vec<usize>,
    pub warnings: Vec<String>,
}

impl Columns {
    pub fn new(titles: Cells, rows: impl Iterator<Item = Cells>) -> Result<Self, ColumnError> {
        let parsed: Vec<_> = titles.iter().map(Title::new).collect();
        let samples = samples(&parsed, rows);
        let mut used = Field::ALL.map(|_| Vec::new());
        for field in Field::ALL {
            used[field as usize] = choose(field, &parsed, &samples)?;
        }
        let missing = Field::REQUIRED.into_iter().filter(|&field| used[field as usize].is_empty());
        let missing = joined(missing.map(Field::name), " or ");
        if !missing.is_empty() {
            return Err(ColumnError::Missing(missing));
        }
        let is_used = |column| used.iter().any(|columns| columns.contains(&column));
        let is_empty = |column: usize| parsed[column].text.is_empty() && samples[column].is_empty();
        let ignored = (0..parsed.len()).filter(|&at| !is_used(at) && !is_empty(at)).collect();
        let mut columns = Self { titles, used, ignored, warnings: Vec::new() };
        columns.warnings = columns.doubts(&samples);
        Ok(columns)
    }

    pub fn width(&self) -> usize {
        self.titles.0.len()
    }

    pub fn of(&self, field: Field) -> &[usize] {
        &self.used[field as usize]
    }

    pub fn title(&self, column: usize) -> &str {
        self.titles.get(column)
    }

    /// A header comes again where packs were pasted together.
    pub fn are_repeated_by(&self, cells: &Cells) -> bool {
        let repeats = |field, column| {
            let cell = cells.get(column);
            !cell.starts_with(|c: char| c.is_ascii_digit()) && Title::new(cell).fit(field).is_some()
        };
        let mut fields = Field::REQUIRED.into_iter().chain([Field::Buttons, Field::Portal]);
        fields.all(|field| self.of(field).iter().all(|&column| repeats(field, column)))
    }

    /// Ignored columns that may well be part of the levels.
    fn doubts(&self, samples: &[String]) -> Vec<String> {
        let last_buttons = self.of(Field::Buttons).iter().max();
        let warning = |is_doubtful: &dyn Fn(usize, Title) -> bool, advice: &str| {
            let columns =
                self.ignored.iter().filter(|&&at| is_doubtful(at, Title::new(self.title(at))));
            let name = |&column: &usize| match self.title(column) {
                "" => format!("column {}", column + 1),
                title => format!("\"{title:.40}\""),
            };
            let mut names: Vec<_> = columns.map(name).collect();
            if names.len() > MAX_NAMED {
                let more = names.drain(MAX_NAMED..).count();
                names.push(format!("{more} more"));
            }
            (!names.is_empty()).then(|| format!("ignored {}{advice}", listed(names, "and")))
        };
        let buttons = match last_buttons {
            None => warning(
                &|_, title| !FIGURES.contains(&title.text),
                ", and found no buttons; title their column buttons, or their columns Button 1, \
                 Button 2 and so on",
            ),
            Some(&last) => warning(
                &|column, title| {
                    let (sample, is_untitled) = (&samples[column], title.text.is_empty());
                    // Any number is a button too, and a chapter may be named after one.
                    let could_go_on = column > last && is_untitled
                        || column == last + 1
                            && !sample.starts_with(|c: char| c.is_ascii_digit())
                            && !title.mentions(&["solution", "answer", "hint", "chapter"]);
                    title.fit(Field::Buttons) == Some(Fit::OneButton)
                        || could_go_on && Keypad::parse(sample, None).is_ok()
                },
                "; for a column per button, title them all Button 1, Button 2 and so on",
            ),
        };
        let portal = warning(
            &|column, title| {
                title.mentions(&["portal", "teleport", "warp"])
                    || samples[column].parse::<Portal>().is_ok()
            },
            "; a portal goes in one column titled portal, in the form 3to1, with the places \
             counted from the right and from 1",
        );
        buttons.into_iter().chain(portal).collect()
    }
}

/// Each column's first cell that holds anything. An untitled column is read to its end, since it
/// is dropped if it is empty.
fn samples(titles: &[Title], rows: impl Iterator<Item = Cells>) -> Vec<String> {
    let mut samples = vec![String::new(); titles.len()];
    let has_untitled = titles.iter().any(|title| title.text.is_empty());
    for cells in rows.take(if has_untitled { usize::MAX } else { SAMPLED_ROWS }) {
        let empty = samples.iter_mut().zip(cells.iter()).filter(|(sample, _)| sample.is_empty());
        empty.for_each(|(sample, cell)| sample.push_str(cell.trim_start_matches('\'')));
    }
    samples
}

/// The column that fits the field best, or all of those with one button each.
fn choose(field: Field, titles: &[Title], samples: &[String]) -> Result<Vec<usize>, ColumnError> {
    // `operations` counts the presses, unless another column does; then it lists the buttons.
    let has_two_counts = titles.iter().filter(|title| title.fit(Field::Ops).is_some()).count() > 1;
    let fit = |(title, sample): (&Title, &String)| {
        let is_count = sample.is_empty()
            || (!sample.starts_with(['+', '-']) && puzzle::number(sample).is_ok());
        let lists_buttons = has_two_counts && !(title.is("ops") && is_count);
        let is_either = title.fit(Field::Ops).and(title.fit(Field::Buttons)).is_some();
        title.fit(field).filter(|_| !is_either || lists_buttons == (field == Field::Buttons))
    };
    let fits: Vec<_> = titles.iter().zip(samples).map(fit).collect();
    let Some(best) = fits.iter().flatten().min().copied() else { return Ok(Vec::new()) };
    let mut columns: Vec<_> =
        (0..fits.len()).filter(|&column| fits[column] == Some(best)).collect();
    columns.sort_by_key(|&column| titles[column].number());
    match columns[..] {
        [first, ..] if field == Field::Name && best != Fit::Exact => Ok(vec![first]),
        // Neither is used, and a warning names both. The file is still good for its scores.
        [_, _, ..] if best == Fit::Usual && !Field::REQUIRED.contains(&field) => Ok(Vec::new()),
        [first, second, ..] if best != Fit::OneButton => {
            let [first, second] = [first, second].map(|at| format!("\"{:.40}\"", titles[at].text));
            Err(ColumnError::Doubled { first, second, field })
        }
        _ => Ok(columns),
    }
}
