//! All the work that has come back for one pack, and the rows that it makes.

use super::class_list::{ClassList, Grouping};
use super::hand_in::{Code, CodeFault};
use super::{CodeChecker, HandIn};
use crate::engine::{Pack, Record};
use crate::store::scores::{Filed, PupilId, Work};

/// The pieces of work, in the order of their arrival.
#[derive(Clone, Default)]
pub struct Submissions(Vec<(Work, HandIn)>);

/// One row of a grid: a pupil on the list, or a piece of work under another name.
pub struct Row {
    pub hand_in: HandIn,
    pub pupil: Option<PupilId>,
    /// The pieces of work that the row is made of.
    pub works: Vec<Work>,
}

impl Submissions {
    /// Checks codes that were stored.
    pub fn of_codes(stored: impl IntoIterator<Item = Work>, checker: &CodeChecker) -> Self {
        let mut submissions = Self::default();
        for Work { key, filed, .. } in stored {
            if let Ok((work, hand_in)) = Code::read(&key).and_then(|code| check(&code, checker)) {
                submissions.insert(Work { filed, ..work }, hand_in);
            }
        }
        submissions
    }

    pub fn works(&self) -> Vec<Work> {
        self.0.iter().map(|(work, _)| work.clone()).collect()
    }

    /// Checks a code, and adds it unless a known one holds all of it. Returns whether it was added.
    pub fn add(&mut self, code: &Code, checker: &CodeChecker) -> Result<bool, CodeFault> {
        check(code, checker).map(|(work, hand_in)| self.insert(work, hand_in))
    }

    /// Puts new work in the place of what it continues, and with the same pupil.
    fn insert(&mut self, mut work: Work, new: HandIn) -> bool {
        if self.0.iter().any(|(_, known)| known.continues(&new)) {
            return false;
        }
        let place = self.0.iter().position(|(_, known)| new.continues(known));
        if let Some((earlier, _)) = place.map(|at| &self.0[at]).filter(|(_, it)| it.size() > 0) {
            work.filed = earlier.filed;
        }
        self.0.retain(|(_, known)| !new.continues(known));
        self.0.insert(place.unwrap_or(self.0.len()), (work, new));
        true
    }

    /// Whether a code holds some of the same play as one that is here.
    pub fn has_version_of(&self, code: &Code, checker: &CodeChecker) -> bool {
        let continues =
            |later: &HandIn, earlier: &HandIn| earlier.size() > 0 && later.continues(earlier);
        checker.check(code).is_ok_and(|new| {
            self.0.iter().any(|(_, known)| continues(known, &new) || continues(&new, known))
        })
    }

    /// Returns a row for each pupil on the list, and then one for each other piece of work.
    pub fn rows(&self, list: &ClassList, pack: &Pack) -> Vec<Row> {
        let row = |player: String, pupil, pieces: &[usize]| {
            let pieces = || pieces.iter().map(|&index| &self.0[index]);
            let record = |index: usize| Record::joined(pieces().map(|(_, it)| &it.records[index]));
            let works: Vec<_> = pieces().map(|(work, _)| work.clone()).collect();
            let records = (0..pack.len).map(record).collect();
            Row { hand_in: HandIn { player, records, is_missing: works.is_empty() }, pupil, works }
        };
        let Grouping { listed, others } = list.group(self.0.iter().map(|(work, _)| work));
        let pupils = list.pupils.iter().zip(&listed);
        let pupils = pupils.map(|(pupil, pieces)| row(pupil.name.clone(), Some(pupil.id), pieces));
        pupils.chain(others.into_iter().map(|(name, index)| row(name, None, &[index]))).collect()
    }
}

impl FromIterator<(Work, HandIn)> for Submissions {
    fn from_iter<I: IntoIterator<Item = (Work, HandIn)>>(pieces: I) -> Self {
        Self(pieces.into_iter().collect())
    }
}

fn check(code: &Code, checker: &CodeChecker) -> Result<(Work, HandIn), CodeFault> {
    let hand_in = checker.check(code)?;
    let solved = (1..).zip(&hand_in.records).filter(|(_, record)| record.is_solved());
    let work = Work {
        key: code.text.clone(),
        name: hand_in.player.clone(),
        filed: Filed::ByName,
        solved: solved.map(|(number, _)| number).collect(),
    };
    Ok((work, hand_in))
}
