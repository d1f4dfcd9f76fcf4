//! Decides which column of a file holds what, and which columns are ignored.

use super::kind::ColumnKind;
use super::options::ColumnNames;
use super::record::Cells;
use super::title::{Fit, Title};
use super::{FIGURES, advice};
use crate::rules::calculator::{Keypad, Portal};
use crate::text::numbers::{joined, listed};
use crate::text::puzzle;

/// The most columns that a warning names.
const MAX_NAMED: usize = 12;

/// Words that, in a title, suggest a rule of another edition of the game.
const RULE_WORDS: [&str; 15] = [
    "digit",
    "rule",
    "locked",
    "forbid",
    "banned",
    "negative",
    "decimal",
    "overflow",
    "modul",
    "maxvalue",
    "minvalue",
    "maxdisplay",
    "maxlength",
    "memory",
    "freestore",
];

/// How far down a titled column is looked at, to tell what it holds.
const SAMPLED_ROWS: usize = 100;

pub enum ColumnError {
    Missing { cause: String, examples: Vec<ColumnNames> },
    Other(String),
}

pub struct Columns {
    pub titles: Cells,
    /// The columns of each kind, in the order of `ColumnKind::ALL`. Only the buttons and the
    /// numbers can have several.
    used: [Vec<usize>; ColumnKind::ALL.len()],
    names: ColumnNames,
    /// The columns that hold something else, and the annotations.
    pub ignored: Vec<usize>,
    pub warnings: Vec<String>,
    /// The ignored columns that a warning names.
    doubted: Vec<usize>,
}

impl Columns {
    /// Gives each column its kind, by its title and by a sample of the rows. If `is_keyed`, the
    /// first column holds the levels' names, unless `names` says otherwise.
    pub fn new(
        titles: Cells,
        is_keyed: bool,
        names: &ColumnNames,
        rows: impl Iterator<Item = Cells>,
    ) -> Result<Self, ColumnError> {
        let parsed: Vec<_> = titles.iter().map(|title| Title::new(title, names)).collect();
        let found =
            || list_columns(titles.iter().enumerate().filter(|(_, title)| !title.is_empty()));
        if let Some((_, name)) =
            names.0.iter().find(|it| !parsed.iter().any(|title| title.is_called(&it.1)))
        {
            return Err(ColumnError::Other(format!(
                "no column is titled \"{name:.40}\"; the titles are {}",
                found()
            )));
        }
        if titles.iter().any(|title| title.contains('\0')) {
            return Err(ColumnError::Other(
                "the encoding cannot be told; save the file as UTF-8".to_owned(),
            ));
        }
        let samples = samples(&parsed, rows);
        let mut used = ColumnKind::ALL.map(|_| Vec::new());
        let mut warnings = Vec::new();
        for kind in ColumnKind::ALL {
            used[kind as usize] = match (kind, choose_columns(kind, &parsed, &samples)) {
                // A file of levels needs none of these, so a doubled title must not keep it from
                // opening.
                (ColumnKind::Numbers, Err(_)) => Vec::new(),
                (_, Err(cause)) if kind.is_annotation() => {
                    warnings.push(format!("{cause}, or both are ignored"));
                    Vec::new()
                }
                (_, chosen) => chosen.map_err(ColumnError::Other)?,
            };
        }
        if is_keyed && names.0.iter().all(|(kind, _)| *kind != ColumnKind::Name) {
            used[ColumnKind::Name as usize] = vec![0];
        }
        let missing = ColumnKind::missing(|kind| !used[kind as usize].is_empty());
        let has_hands = missing.is_empty() && used[ColumnKind::Start as usize].is_empty();
        if has_hands {
            // Beside hands, a column such as "result" is no target.
            used[ColumnKind::Target as usize]
                .retain(|&column| parsed[column].fit(ColumnKind::Target) < Some(Fit::Loose));
            for kind in [ColumnKind::Buttons, ColumnKind::Portal, ColumnKind::Decoys] {
                used[kind as usize].clear();
            }
        } else {
            used[ColumnKind::Numbers as usize].clear();
        }
        let is_used = |column| {
            ColumnKind::ALL
                .into_iter()
                .any(|it| !it.is_annotation() && used[it as usize].contains(&column))
        };
        let is_empty = |column: usize| parsed[column].text.is_empty() && samples[column].is_empty();
        let ignored: Vec<_> =
            (0..parsed.len()).filter(|&at| !is_used(at) && !is_empty(at)).collect();
        if !missing.is_empty() {
            // A column such as "Puzzles" may have been taken for the names.
            let is_spare = |column: &usize| {
                ignored.contains(column) || used[ColumnKind::Name as usize].contains(column)
            };
            let spare: Vec<_> = (0..parsed.len())
                .filter(is_spare)
                .map(|column| (titles.get(column), &*samples[column]))
                .collect();
            let has_target = !missing.contains(&ColumnKind::Target);
            let with_given =
                |pairs: Vec<_>| ColumnNames(names.0.iter().cloned().chain(pairs).collect());
            let examples = advice::examples(&missing, &spare, has_target)
                .into_iter()
                .map(with_given)
                .collect();
            let missing = joined(missing.iter().map(|kind| kind.name()), " or ");
            let cause = format!("found no column for {missing} among the titles {}", found());
            return Err(ColumnError::Missing { cause, examples });
        }
        let mut columns =
            Self { titles, used, names: names.clone(), ignored, warnings, doubted: Vec::new() };
        if has_hands {
            return Ok(columns);
        }
        for (doubted, advice) in columns.doubts(&samples) {
            if doubted.is_empty() {
                continue;
            }
            let list =
                list_columns(doubted.iter().map(|&column| (column, columns.titles.get(column))));
            columns.warnings.push(format!("ignored {list}{advice}"));
            columns.doubted.extend(doubted);
        }
        Ok(columns)
    }

    pub fn of(&self, kind: ColumnKind) -> &[usize] {
        &self.used[kind as usize]
    }

    /// Returns whether the cells repeat the header, as they do where files were pasted together.
    pub fn is_header_row(&self, cells: &Cells) -> bool {
        let repeats = |kind, column| {
            let cell = cells.get(column);
            !cell.starts_with(|c: char| c.is_ascii_digit())
                && Title::new(cell, &self.names).fit(kind).is_some()
        };
        let mut fields = ColumnKind::OF_A_LEVEL.into_iter().chain([ColumnKind::Numbers]);
        fields.all(|kind| self.of(kind).iter().all(|&column| repeats(kind, column)))
    }

    /// Lists the ignored columns in which this row may hold a rule, or the value that its column of
    /// this kind lacks.
    pub fn doubted_in(&self, cells: &Cells, kind: ColumnKind) -> String {
        let is_empty = self.of(kind).iter().all(|&column| cells.get(column).is_empty());
        let titled = self.ignored.iter().map(|&column| (column, self.titles.get(column)));
        list_columns(titled.filter(|&(column, title)| {
            let may_stand_in = is_empty && Title::new(title, &self.names).fit(kind).is_some();
            !cells.get(column).is_empty() && (may_stand_in || self.doubted.contains(&column))
        }))
    }

    /// Returns groups of ignored columns that may well be part of the levels, each with its advice.
    fn doubts(&self, samples: &[String]) -> [(Vec<usize>, &'static str); 3] {
        let last_buttons = self.of(ColumnKind::Buttons).iter().max();
        let warning = |is_doubtful: &dyn Fn(usize, Title) -> bool, advice: &'static str| {
            let titles = self.ignored.iter().map(|&column| (column, self.titles.get(column)));
            let doubtful = titles.filter(|&(column, title)| {
                !ColumnKind::ALL.into_iter().any(|kind| self.of(kind).contains(&column))
                    && is_doubtful(column, Title::new(title, &self.names))
            });
            (doubtful.map(|(column, _)| column).collect(), advice)
        };
        let buttons = match last_buttons {
            None => warning(
                &|_, title| !FIGURES.contains(&title.text),
                ", and found no buttons; title their column buttons, or their columns Button 1, \
                 Button 2 and so on, or say which it is, as in --columns buttons=TITLE",
            ),
            Some(&last) => warning(
                &|column, title| {
                    let (sample, is_untitled) = (&samples[column], title.text.is_empty());
                    // Any number is a button too, and a chapter may be named after one.
                    let could_go_on = column > last && is_untitled
                        || column == last + 1
                            && !sample.starts_with(|c: char| c.is_ascii_digit())
                            && !title.mentions(&["solution", "answer", "hint", "chapter"]);
                    title.fit(ColumnKind::Buttons) == Some(Fit::Numbered)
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
        let rules = warning(
            &|_, title| last_buttons.is_some() && title.mentions(&RULE_WORDS),
            ", which may be a rule of another edition; here the display always has six digits, and \
             only the buttons and the portal change how a level plays",
        );
        [buttons, portal, rules]
    }
}

/// Names columns for a message, each by its title or else by its number.
fn list_columns<'a>(columns: impl Iterator<Item = (usize, &'a str)>) -> String {
    let name = |(column, title): (usize, &str)| match title {
        "" => format!("column {}", column + 1),
        title => format!("\"{title:.40}\""),
    };
    let mut names: Vec<_> = columns.map(name).collect();
    if names.len() > MAX_NAMED {
        let more = names.drain(MAX_NAMED..).count();
        names.push(format!("{more} more"));
    }
    listed(names, "and")
}

/// Returns each column's first cell that holds anything. An untitled column is read to its end,
/// since it is dropped if it is empty.
fn samples(titles: &[Title], rows: impl Iterator<Item = Cells>) -> Vec<String> {
    let mut samples = vec![String::new(); titles.len()];
    let has_untitled = titles.iter().any(|title| title.text.is_empty());
    for cells in rows.take(if has_untitled { usize::MAX } else { SAMPLED_ROWS }) {
        for (sample, cell) in samples.iter_mut().zip(cells.iter()) {
            if sample.is_empty() {
                sample.push_str(cell.trim_start_matches('\''));
            }
        }
    }
    samples
}

/// Returns the column that fits the kind best, or all of those that hold one button each.
fn choose_columns(
    kind: ColumnKind,
    titles: &[Title],
    samples: &[String],
) -> Result<Vec<usize>, String> {
    // `operations` counts the presses, unless another column does; then it lists the buttons.
    let has_two_counts =
        titles.iter().filter(|title| title.fit(ColumnKind::Ops).is_some()).count() > 1;
    let fit = |(title, sample): (&Title, &String)| {
        let is_count = sample.is_empty()
            || (!sample.starts_with(['+', '-']) && puzzle::number(sample).is_ok());
        let lists_buttons = has_two_counts && !(title.is("ops") && is_count);
        let is_either = title.fit(ColumnKind::Ops).and(title.fit(ColumnKind::Buttons)).is_some();
        title.fit(kind).filter(|_| !is_either || lists_buttons == (kind == ColumnKind::Buttons))
    };
    let fits: Vec<_> = titles.iter().zip(samples).map(fit).collect();
    let Some(best) = fits.iter().flatten().min().copied() else { return Ok(Vec::new()) };
    let mut columns: Vec<_> =
        (0..fits.len()).filter(|&column| fits[column] == Some(best)).collect();
    columns.sort_by_key(|&column| titles[column].number());
    match columns[..] {
        [first, ..] if kind == ColumnKind::Name && best != Fit::Exact => Ok(vec![first]),
        // Neither column is used, and a warning names both. The file still gives scores.
        [_, _, ..] if best == Fit::Usual && !ColumnKind::REQUIRED.contains(&kind) => Ok(Vec::new()),
        [first, second, ..] if best != Fit::Numbered => {
            let [first, second] = [first, second].map(|at| format!("\"{:.40}\"", titles[at].text));
            let name = kind.name();
            Err(format!("the columns {first} and {second} both mean {name}; rename one of them"))
        }
        _ => Ok(columns),
    }
}
