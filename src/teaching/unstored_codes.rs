//! Changes to the handed-in codes that the score file could not take.

use std::collections::HashMap;

use crate::engine::PackId;

/// How each pack's codes differ from those in the score file.
#[derive(Default)]
pub struct UnstoredCodes(HashMap<PackId, Difference>);

struct Difference {
    added: Vec<String>,
    dropped: Vec<String>,
}

impl UnstoredCodes {
    /// Remembers that the pack's codes are now `codes`, while the score file holds `stored`.
    pub fn set(&mut self, id: PackId, codes: Vec<String>, stored: &[String]) {
        let dropped = stored.iter().filter(|code| !codes.contains(code)).cloned().collect();
        let added = codes.into_iter().filter(|code| !stored.contains(code)).collect();
        self.0.insert(id, Difference { added, dropped });
    }

    pub fn forget(&mut self, id: PackId) {
        self.0.remove(&id);
    }

    pub fn contains(&self, id: PackId) -> bool {
        self.0.contains_key(&id)
    }

    /// Returns all the codes that have been handed in for a pack, given those that are `stored`.
    pub fn merged_with(&self, id: PackId, stored: &[String]) -> Vec<String> {
        let mut codes = stored.to_vec();
        if let Some(Difference { added, dropped }) = self.0.get(&id) {
            codes.retain(|code| !dropped.contains(code) && !added.contains(code));
            codes.extend_from_slice(added);
        }
        codes
    }

    /// Counts the codes, of all packs, that the score file lacks.
    #[cfg(target_family = "wasm")]
    pub fn count(&self) -> usize {
        self.0.values().map(|it| it.added.len()).sum()
    }
}
