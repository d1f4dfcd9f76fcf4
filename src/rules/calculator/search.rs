//! A breadth-first search that expands by one press at a time and counts the ways to each position.

use std::ops::Range;

use foldhash::HashMap;

use super::{Keypad, Position, Ways};
use crate::rules::Limits;

/// The search gave up. That says nothing about whether the level can be solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "the search stopped at its limit of {} positions, so it is not known whether the level can \
     be solved; try fewer ops, or fewer of Store and [+]",
    in_words(*max_positions)
)]
pub struct TooLarge {
    pub(crate) max_positions: usize,
}

fn in_words(count: usize) -> String {
    match (count / 1_000_000, count % 1_000_000) {
        (millions @ 1.., 0) => format!("{millions} million"),
        _ => count.to_string(),
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    pub ways: Ways,
    /// The first node that led here.
    pub parent: u32,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Forwards,
    /// From the target towards the start. It needs a keypad with no portal, whose keys all have few
    /// sources.
    Backwards,
}

#[derive(Default)]
pub struct Search {
    /// Every position reached, nearest first.
    pub nodes: Vec<Node>,
    /// Where in `nodes` the positions of each depth begin.
    layer_starts: Vec<usize>,
    index: Index,
    batch: Vec<Node>,
}

/// Lookups made back to back overlap their waits for memory, so presses are worked out in batches.
const BATCH: usize = 64;

const MAX_KEPT_NODES: usize = 1 << 16;

impl Search {
    pub fn restart(&mut self, origin: Position) {
        self.nodes.clear();
        // If a large search's nodes were kept, they would add to the next one's peak while its
        // index grows.
        self.nodes.shrink_to(MAX_KEPT_NODES);
        self.index.clear();
        self.layer_starts.clear();
        self.layer_starts.push(0);
        self.reach(Node { position: origin, ways: Ways::ONE, parent: 0 }, 0);
    }

    pub fn depth(&self) -> usize {
        self.layer_starts.len() - 1
    }

    pub fn layer(&self, depth: usize) -> Range<usize> {
        self.layer_starts[depth]
            ..self.layer_starts.get(depth + 1).copied().unwrap_or(self.nodes.len())
    }

    pub fn frontier(&self) -> Range<usize> {
        self.layer(self.depth())
    }

    #[inline]
    pub fn find(&self, position: Position) -> Option<usize> {
        self.index.get(position).map(|node| node as usize)
    }

    /// Takes every press from every position of the frontier, and keeps the `wanted` results.
    pub fn expand(
        &mut self,
        keypad: &Keypad,
        direction: Direction,
        max_nodes: usize,
        limits: &Limits,
        wanted: impl Fn(Position) -> bool,
    ) -> Result<(), TooLarge> {
        let frontier = self.frontier();
        self.layer_starts.push(frontier.end);
        for first in frontier.clone().step_by(BATCH) {
            let mut batch = std::mem::take(&mut self.batch);
            for parent in first..frontier.end.min(first + BATCH) {
                let Node { position, ways, .. } = self.nodes[parent];
                let mut found = |position| {
                    if wanted(position) {
                        batch.push(Node { position, ways, parent: parent as u32 });
                    }
                };
                let keys = keypad.keys().iter();
                match direction {
                    Direction::Forwards if keypad.has_free_store() => {
                        keypad.successors(position).for_each(|(.., next)| found(next));
                    }
                    // Without a free store, pressing each key directly gives the same positions
                    // faster.
                    Direction::Forwards => {
                        keys.filter_map(|&key| keypad.press(position, key).ok()).for_each(found);
                    }
                    Direction::Backwards => keys.for_each(|key| {
                        key.sources(position.display(), |source| found(Position::showing(source)));
                    }),
                }
            }
            batch.drain(..).for_each(|node| self.reach(node, frontier.end));
            self.batch = batch;
            if self.nodes.len() > max_nodes || limits.is_cancelled() {
                return Err(TooLarge { max_positions: limits.max_positions });
            }
        }
        Ok(())
    }

    #[inline]
    fn reach(&mut self, node: Node, layer_start: usize) {
        let known = self.index.get_or_insert(node.position, self.nodes.len() as u32) as usize;
        if known == self.nodes.len() {
            self.nodes.push(node);
        } else if known >= layer_start {
            // Only a position of this layer gains ways: an earlier one has a shorter way to it.
            self.nodes[known].ways = self.nodes[known].ways.plus(node.ways);
        }
    }
}

/// The number of positions from which the flat table is worth its memory.
const LARGE: u32 = 1 << 14;

/// A map from positions to their nodes. A large search spends most of its time here, waiting for
/// memory.
#[derive(Default)]
struct Index {
    /// The nodes of the positions outside `flat`. The key is in halves, because a `u64` would pad
    /// each entry from 12 bytes to 16.
    hashed: HashMap<(u32, u32), u32>,
    /// For each position with no memory or growth, its node plus one, or 0. It is empty until a
    /// search is large, so that no small level pays for it.
    flat: Vec<u32>,
}

impl Index {
    fn clear(&mut self) {
        // A small map is quicker to wipe than to grow again, and a large one the reverse.
        if self.hashed.capacity() > LARGE as usize / 2 {
            *self = Self::default();
        }
        self.hashed.clear();
    }

    #[inline]
    fn get(&self, position: Position) -> Option<u32> {
        match self.flat_slot(position) {
            Some(slot) => self.flat[slot].checked_sub(1),
            None => self.hashed.get(&position.halves()).copied(),
        }
    }

    /// Returns the position's node, which becomes `next_node` if it has none.
    #[inline]
    fn get_or_insert(&mut self, position: Position, next_node: u32) -> u32 {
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
