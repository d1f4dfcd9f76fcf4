//! A breadth-first search that spreads one press at a time and counts the ways to each position.

use std::ops::Range;

use super::index::Index;
use super::{Keypad, Position, TooLarge, Ways};
use crate::rules::Limits;

#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    pub ways: Ways,
    /// The first node that led here.
    pub parent: u32,
}

/// The positions that lie one press from another, in the order of the keys.
pub trait Steps {
    fn each(&self, position: Position, found: impl FnMut(Position));
}

pub struct Forwards<'a>(pub &'a Keypad);

/// For a keypad that `runs_backwards`.
pub struct Backwards<'a>(pub &'a Keypad);

impl Steps for Forwards<'_> {
    #[inline]
    fn each(&self, position: Position, found: impl FnMut(Position)) {
        self.0.keys().iter().filter_map(|&key| self.0.press(position, key).ok()).for_each(found);
    }
}

impl Steps for Backwards<'_> {
    #[inline]
    fn each(&self, position: Position, mut found: impl FnMut(Position)) {
        for key in self.0.keys() {
            key.sources(position.display(), |source| found(Position::showing(source)));
        }
    }
}

#[derive(Default)]
pub struct Search {
    /// Every position reached, nearest first.
    nodes: Vec<Node>,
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
        // Kept, a large search's nodes would add to the next one's peak while its index grows.
        self.nodes.shrink_to(MAX_KEPT_NODES);
        self.index.clear();
        self.layer_starts.clear();
        self.layer_starts.push(0);
        self.reach(Node { position: origin, ways: Ways::ONE, parent: 0 }, 0);
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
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

    /// Takes every step from every position of the frontier, and keeps the `wanted` results.
    pub fn spread(
        &mut self,
        max_nodes: usize,
        limits: &Limits,
        steps: impl Steps,
        wanted: impl Fn(Position) -> bool,
    ) -> Result<(), TooLarge> {
        let frontier = self.frontier();
        self.layer_starts.push(frontier.end);
        for first in frontier.clone().step_by(BATCH) {
            let mut batch = std::mem::take(&mut self.batch);
            for parent in first..frontier.end.min(first + BATCH) {
                let Node { position, ways, .. } = self.nodes[parent];
                steps.each(position, |position| {
                    if wanted(position) {
                        batch.push(Node { position, ways, parent: parent as u32 });
                    }
                });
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
            self.nodes[known].ways = self.nodes[known].ways + node.ways;
        }
    }
}
