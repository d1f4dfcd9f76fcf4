//! Puts a file's rows in an order that teaches each kind of button, and rises in between.

mod chapter;
mod step;

use std::collections::{HashMap, HashSet};

use self::step::{Pin, Step};
use super::draft::{Draft, Note};
use super::level::Duplicates;
use super::level::lessons::{Kinds, Lessons};
use super::repair::remaining_faults;
use super::row::rate_row;
use crate::error::{Error, Result};
use crate::levels::{ColumnKind, LevelFile, Row, Section};
use crate::rules::calculator::Solver;
use crate::text::numbers::{counted, joined};

/// Every row is held in memory.
const MAX_ROWS: usize = 100_000;

/// Beyond this many, gaps of one kind are only counted.
const MAX_GAPS_NAMED: usize = 5;

/// A rise of this many bits of effort, from the hardest level so far, is eight times the work.
const JUMP: f64 = 3.0;

/// Returns the draft with its rows in order, and reports to `on_note`. If `lints`, each level's
/// problems are reported too.
pub fn order<'a>(
    draft: Draft<'a>,
    lints: bool,
    on_note: &mut dyn FnMut(Note),
) -> Result<Draft<'a>> {
    let label = draft.file.label();
    let rows: Vec<_> = draft.file.rows().take(MAX_ROWS + 1).collect();
    if rows.len() > MAX_ROWS {
        return Err(Error::BadInput(format!(
            "{label}: at most {MAX_ROWS} rows can be put in order"
        )));
    }
    if let Some(title) = draft.file.unread_chapters() {
        on_note(Note::Warning(format!(
            "warning: {label}: the column \"{title:.40}\" is not read as chapters, so rows move \
             between them; to keep them apart, name it as in --columns chapter=TITLE"
        )));
    }
    let mut steps = rate(&draft.file, &rows, lints, on_note);
    let chapters = chapters(&rows);
    for places in chapters.iter().filter(|it| it.iter().any(|&at| rows[at].inherits_chapter())) {
        let Some(step) = &mut steps[places[0]] else { continue };
        step.pin = Some(Pin::First);
        on_note(Note::Warning(format!(
            "{}it stays first, since it names the chapter for the empty cells below it",
            rows[places[0]].lead()
        )));
    }
    let mut movable: Vec<Vec<_>> =
        chapters.iter().map(|places| places.iter().flat_map(|&at| &steps[at]).collect()).collect();
    // A row that stays must not decide where its chapter comes, or a second ordering could differ.
    movable.sort_by_key(|steps| steps.first().map(|step| step.index));
    let mut known = Kinds::default();
    let arranged = movable.into_iter().flat_map(|steps| chapter::arrange(steps, &mut known));
    // The row that is to stand in each place.
    let mut sources: Vec<_> = (0..rows.len()).collect();
    for (place, step) in steps.iter().flatten().zip(arranged) {
        sources[place.index] = step.index;
    }
    let moved = sources.iter().enumerate().filter(|(place, source)| place != *source).count();
    if moved > 0 {
        draft.check_writable()?;
    }
    let is_right = |file: &LevelFile| {
        let is_same =
            |new: Row, old: &Row| new.has_cells_of(old) && new.section.title == old.section.title;
        file.rows().count() == rows.len()
            && file.rows().zip(&sources).all(|(new, &at)| is_same(new, &rows[at]))
    };
    let text = draft.file.reordered(&draft.text, &rows, &sources);
    let ordered = draft.revised(text, is_right)?;

    let scope = if chapters.len() > 1 {
        format!(", within {}", counted(chapters.len(), "chapter"))
    } else {
        String::new()
    };
    on_note(match moved {
        0 => Note::Warning(format!("{label}: the rows are in order already")),
        _ => {
            Note::Change(format!("{label}: moved {moved} of {}{scope}", counted(rows.len(), "row")))
        }
    });
    let new_rows: Vec<_> = ordered.file.rows().collect();
    let played =
        new_rows.iter().zip(&sources).filter_map(|(row, &at)| Some((row, steps[at].as_ref()?)));
    describe(&played.collect::<Vec<_>>()).into_iter().for_each(|it| on_note(Note::Warning(it)));
    Ok(if moved > 0 { ordered } else { draft })
}

/// Returns a step for each row that has a measure, and names the others.
fn rate(
    file: &LevelFile,
    rows: &[Row],
    lints: bool,
    on_note: &mut dyn FnMut(Note),
) -> Vec<Option<Step>> {
    let has_buttons = rows.iter().any(|row| !row.lacks(ColumnKind::Buttons));
    let (mut solver, mut duplicates) = (Solver::default(), Duplicates::default());
    let step = |(index, row): (usize, &Row)| {
        on_note(Note::progress(row, file));
        row.warnings().for_each(|warning| on_note(Note::Warning(warning)));
        let mut rating = match rate_row(row, lints, &mut solver) {
            Ok(rating) => rating,
            Err(error) => {
                on_note(Note::Fault(
                    format!("{}; it stays where it is", row.locate(&error)),
                    error.status,
                ));
                return None;
            }
        };
        rating.mark_duplicate(row, &mut duplicates);
        let pin = Pin::of(row).unwrap_or_else(|error| {
            on_note(Note::Warning(format!("warning: {}", row.locate(&error))));
            None
        });
        let step = Step::new(index, &rating, pin, has_buttons);
        match (remaining_faults(row, &rating), &step) {
            (Some(Note::Fault(text, status)), _) => {
                on_note(Note::Fault(
                    format!("{}. It stays where it is.", text.trim_end_matches('.')),
                    status,
                ));
            }
            (_, Err(cause)) => {
                on_note(Note::Warning(format!("{}{cause}, so it stays where it is", row.lead())))
            }
            (note, Ok(_)) => note.into_iter().for_each(&mut *on_note),
        }
        step.ok()
    };
    rows.iter().enumerate().map(step).collect()
}

/// Returns the positions of each chapter's rows, in the order in which the chapters begin.
fn chapters(rows: &[Row]) -> Vec<Vec<usize>> {
    // An empty cell goes on with the chapter above it, so its row must not go to a later stretch.
    let keeps_stretches = rows.iter().any(Row::inherits_chapter);
    let (mut chapters, mut indices): (Vec<Vec<_>>, HashMap<&Section, _>) = Default::default();
    for (position, row) in rows.iter().enumerate() {
        if keeps_stretches && !indices.contains_key(&row.section) {
            indices.clear();
        }
        let index = *indices.entry(&row.section).or_insert(chapters.len());
        chapters.resize(chapters.len().max(index + 1), Vec::new());
        chapters[index].push(position);
    }
    chapters
}

/// Says where each kind of button now comes, and what is still rough.
fn describe(played: &[(&Row, &Step)]) -> Vec<String> {
    let (mut lessons, mut jumps, mut twins) = (Lessons::default(), Vec::new(), Vec::new());
    let mut peak: Option<f64> = None;
    for (at, &(row, step)) in played.iter().enumerate() {
        lessons.push(step.material, || row.place());
        if let Some(before) = peak.filter(|before| step.has_effort && step.measure - before >= JUMP)
        {
            let times = (step.measure - before).exp2();
            jumps.push(format!(
                "{} takes {times:.0} times the effort of any level before it",
                row.place()
            ));
        }
        peak = Some(peak.unwrap_or(step.measure).max(step.measure));
        if let Some((earlier, _)) =
            at.checked_sub(1).map(|at| played[at]).filter(|it| it.1.is_twin_of(step))
        {
            twins.push(format!(
                "{} is a copy of {}, and stands beside it",
                row.place(),
                earlier.place()
            ));
        }
    }
    let met = joined(lessons.all.iter().map(|it| format!("{} at {}", it.kinds, it.place)), ", ");
    let mut notes =
        Vec::from_iter((!met.is_empty()).then(|| format!("new buttons, in the new order: {met}")));
    for gaps in [&mut jumps, &mut twins] {
        if gaps.len() > MAX_GAPS_NAMED {
            let more = gaps.drain(MAX_GAPS_NAMED..).count();
            gaps.push(format!("{more} more like those"));
        }
    }
    let patterns: Vec<_> = played.iter().filter_map(|(_, step)| step.pattern.as_ref()).collect();
    if let copies @ 1.. = patterns.len() - HashSet::<_>::from_iter(&patterns).len() {
        notes.push(format!("copies of other levels: {copies}; --lint names them"));
    }
    let gaps = lessons.gaps().into_iter().chain(jumps).chain(twins);
    notes.extend(gaps.map(|gap| format!("still a gap: {gap}")));
    notes
}
