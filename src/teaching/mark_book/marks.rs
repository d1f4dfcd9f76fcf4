//! The grid of pupils by packs.

use std::collections::{BTreeMap, BTreeSet};

use crate::store::scores::{PupilId, Task, Work};
use crate::teaching::class_list::{ClassList, Grouping};
use crate::text::names::{folded, player_key};

pub struct MarkRow {
    pub name: String,
    /// The pupil, unless the name is not on the list.
    pub pupil: Option<PupilId>,
    /// How many puzzles of each pack are solved, or `None` where there is no work.
    pub solved: Vec<Option<usize>>,
}

impl MarkRow {
    /// Returns the percentage solved of the puzzles in all the packs that the row has work for.
    pub fn overall(&self, tasks: &[Task]) -> Option<usize> {
        let marks =
            self.solved.iter().zip(tasks).filter_map(|(solved, task)| solved.zip(task.out_of));
        let (solved, out_of) = marks.fold((0, 0), |sum, mark| (sum.0 + mark.0, sum.1 + mark.1));
        (100 * solved + out_of / 2).checked_div(out_of)
    }
}

/// Returns a row for each pupil on the list and then for each other name, given the work on each
/// pack.
pub fn marks(list: &ClassList, packs: &[&[Work]]) -> Vec<MarkRow> {
    let blank = |name: &str, pupil| MarkRow {
        name: name.to_owned(),
        pupil,
        solved: vec![None; packs.len()],
    };
    let mut rows: Vec<_> = list.pupils.iter().map(|it| blank(&it.name, Some(it.id))).collect();
    let mut other_rows = BTreeMap::new();
    for (column, works) in packs.iter().enumerate() {
        let Grouping { listed, others } = list.group(*works);
        for (row, pieces) in rows.iter_mut().zip(listed).filter(|(_, pieces)| !pieces.is_empty()) {
            let solved: BTreeSet<_> = pieces.into_iter().flat_map(|it| &works[it].solved).collect();
            row.solved[column] = Some(solved.len());
        }
        for (name, piece) in others {
            let row = other_rows.entry((folded(&name), player_key(&name)));
            row.or_insert_with(|| blank(&name, None)).solved[column] =
                Some(works[piece].solved.len());
        }
    }
    rows.extend(other_rows.into_values());
    rows
}
