//! Finds the rows of a file that repeat an earlier level or its name, or are copies of one.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::rating::LevelRating;
use crate::levels::{Place, Row};
use crate::rules::calculator::{Level, Piece};

/// The first row with each level, each pattern and each name. It holds their hashes, to stay small.
#[derive(Default)]
pub struct Duplicates {
    firsts: BTreeMap<u64, u32>,
    /// The rows that `firsts` has the indices of.
    places: Vec<Place>,
}

impl Duplicates {
    pub fn mark(&mut self, row: &Row, rating: &mut LevelRating) {
        let is_sound = rating.solution().is_some() && !rating.is_already_solved();
        let (Some(lint), entry) = (&mut rating.lint, &rating.entry) else { return };
        let known = self.firsts.len();
        let keypad = entry.level.as_ref().map(|level| {
            let mut buttons: Vec<_> = level.keypad().buttons().collect();
            buttons.sort_unstable();
            (buttons, level.keypad().portal())
        });
        lint.duplicate_of = self.add(("level", entry.goal, keypad));
        if !entry.name.is_empty() {
            lint.same_name_as = self.add(("name", &entry.name));
        }
        if let Some(level) =
            entry.level.as_ref().filter(|_| is_sound && lint.duplicate_of.is_none())
        {
            let decoys = entry.decoys.iter().map(|&decoy| Piece::Button(decoy));
            let extras: Vec<_> = lint.excess.unneeded.iter().copied().chain(decoys).collect();
            let without_all = extras.iter().try_fold(level.clone(), |it, &extra| it.without(extra));
            let mut lesser =
                extras.iter().filter_map(|&extra| level.without(extra)).chain(without_all);
            let original = lesser.find_map(|it: Level| self.earlier(hash(it.pattern())));
            lint.copy_of = self.add(level.pattern()).or(original);
        }
        if self.firsts.len() > known {
            self.places.push(row.place());
        }
    }

    /// Returns the earlier row with this key. If there is none, the current row becomes it.
    fn add(&mut self, key: impl Hash) -> Option<Place> {
        let first = *self.firsts.entry(hash(key)).or_insert(self.places.len() as u32);
        self.places.get(first as usize).cloned()
    }

    fn earlier(&self, key: u64) -> Option<Place> {
        self.places.get(*self.firsts.get(&key)? as usize).cloned()
    }
}

fn hash(key: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}
