//! Finds the rows of a file that repeat an earlier level or its name.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::rating::LevelRating;

/// The number of the first row with each level and each name. It holds only hashes, to stay small.
#[derive(Default)]
pub struct Duplicates(BTreeMap<u64, u32>);

impl Duplicates {
    pub fn mark(&mut self, number: usize, rating: &mut LevelRating) {
        let (Some(lint), entry) = (&mut rating.lint, &rating.entry) else { return };
        let keypad = entry.level.as_ref().map(|level| {
            let mut buttons: Vec<_> = level.keypad().buttons().collect();
            buttons.sort_unstable();
            (buttons, level.keypad().portal())
        });
        lint.duplicate_of = self.earlier(("level", entry.goal, keypad), number);
        if !entry.name.is_empty() {
            lint.same_name_as = self.earlier(("name", &entry.name), number);
        }
    }

    fn earlier(&mut self, key: impl Hash, number: usize) -> Option<usize> {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let first = *self.0.entry(hasher.finish()).or_insert(number as u32) as usize;
        (first != number).then_some(first)
    }
}
