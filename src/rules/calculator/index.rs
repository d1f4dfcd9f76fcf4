//! Finds a position's node. A large search spends most of its time here, waiting for memory.

use foldhash::HashMap;

use super::Position;

/// With this many positions, the flat table has earned the cost of its pages.
const LARGE: u32 = 1 << 14;

#[derive(Default)]
pub struct Index {
    /// Keyed by halves, because a `u64` would pad each entry from 12 bytes to 16.
    hashed: HashMap<(u32, u32), u32>,
    /// For each position with no memory or growth, its node plus one, or 0.
    /// Empty until a search is large, so that no small level pays for it.
    flat: Vec<u32>,
}

impl Index {
    pub fn clear(&mut self) {
        // A small map is quicker to wipe than to grow again, and a large one the reverse.
        if self.hashed.capacity() > LARGE as usize / 2 {
            *self = Self::default();
        }
        self.hashed.clear();
    }

    #[inline]
    pub fn get(&self, position: Position) -> Option<u32> {
        match self.flat_slot(position) {
            Some(slot) => self.flat[slot].checked_sub(1),
            None => self.hashed.get(&position.halves()).copied(),
        }
    }

    /// The position's node, which becomes `next_node` if it has none.
    #[inline]
    pub fn get_or_insert(&mut self, position: Position, next_node: u32) -> u32 {
        if next_node == LARGE && self.flat.is_empty() {
            self.flatten();
        }
        let Some(slot) = self.flat_slot(position) else {
            return *self.hashed.entry(position.halves()).or_insert(next_node);
        };
        if self.flat[slot] == 0 {
            self.flat[slot] = next_node + 1;
        }
        self.flat[slot] - 1
    }

    fn flat_slot(&self, position: Position) -> Option<usize> {
        let (high, low) = position.halves();
        (high == 0 && (low as usize) < self.flat.len()).then_some(low as usize)
    }

    #[cold]
    fn flatten(&mut self) {
        self.flat = vec![0; Position::FRESH_COUNT];
        for (&(high, low), node) in &self.hashed {
            if let (0, Some(slot)) = (high, self.flat.get_mut(low as usize)) {
                *slot = node + 1;
            }
        }
    }
}
