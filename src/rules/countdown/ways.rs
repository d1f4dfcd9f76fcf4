//! Every way to make one number from some tiles.
//!
//! There may be tens of thousands, and they share their parts. So they are kept as a graph, whose
//! nodes are a number together with the tiles that make it.

use foldhash::HashMap;

use super::tables::{Tables, Tiles};
use crate::rules::arithmetic::Operation::{self, Add, Divide, Multiply, Subtract};
use crate::rules::arithmetic::{Expression, Step};

/// The search works back from the target until only this many tiles are left, and then looks in
/// their table.
const MAX_TILES_IN_TABLE: usize = 4;

pub struct Ways {
    pub target: u64,
    /// The nodes of the graph, each of which comes after its parts.
    pub nodes: Vec<Node>,
    /// The indices of the nodes that are the target.
    pub roots: Vec<usize>,
}

pub struct Node {
    pub number: u64,
    /// The last steps that make the number. A tile has none.
    pub joins: Vec<Join>,
}

/// A step that combines two nodes.
#[derive(Clone, Copy)]
pub struct Join {
    pub operation: Operation,
    /// The indices of two nodes, the larger number first.
    pub parts: [usize; 2],
}

impl Ways {
    pub fn find(tiles: Tiles, target: u64, tables: &mut Tables) -> Self {
        let mut search = Search { target, tables, nodes: Vec::new(), known: HashMap::default() };
        let roots = tiles.subsets().filter_map(|subset| search.node(subset, target)).collect();
        Self { target, nodes: search.nodes, roots }
    }

    /// Returns the number of ways. Two that differ only in the order of their terms are counted
    /// apart.
    pub fn count(&self) -> u64 {
        let counts = self.fold(|node, counts: &[u64]| {
            node.joins
                .iter()
                .map(|Join { parts: [a, b], .. }| counts[*a] * counts[*b])
                .sum::<u64>()
                .max(1)
        });
        self.roots.iter().map(|&root| counts[root]).sum()
    }

    /// Returns the way with the best chance. `chance` gives that of a last step, from those of its
    /// parts.
    pub fn likeliest(&self, chance: impl Fn(&Node, &Join, &[f64]) -> f64) -> Option<Expression> {
        let mut last_steps = Vec::new();
        let chances = self.fold(|node, chances| {
            let rated = node.joins.iter().map(|join| (chance(node, join, chances), *join));
            let best = rated.max_by(|a, b| a.0.total_cmp(&b.0));
            last_steps.push(best.map(|(_, join)| join));
            best.map_or(1.0, |(chance, _)| chance)
        });
        let root = self.roots.iter().max_by(|&&a, &&b| chances[a].total_cmp(&chances[b]))?;
        Some(self.expression(*root, &last_steps))
    }

    fn expression(&self, node: usize, last_steps: &[Option<Join>]) -> Expression {
        let Some(Join { operation, parts }) = last_steps[node] else {
            return Expression::Number(self.nodes[node].number.cast_signed().into());
        };
        let [left, right] = parts.map(|part| self.expression(part, last_steps));
        let step = Step::new(left.value(), operation, right.value()).expect("no node is 0");
        Expression::Step(step, Box::new([left, right]))
    }

    /// Computes a value for each node, from those of the nodes before it.
    pub fn fold<T>(&self, mut value: impl FnMut(&Node, &[T]) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            values.push(value(node, &values));
        }
        values
    }
}

struct Search<'a> {
    target: u64,
    tables: &'a mut Tables,
    nodes: Vec<Node>,
    known: HashMap<(Tiles, u64), Option<usize>>,
}

impl Search<'_> {
    /// Returns the index of the node for this number, or `None` if it cannot be made with every one
    /// of the tiles.
    fn node(&mut self, tiles: Tiles, number: u64) -> Option<usize> {
        if let Some(&known) = self.known.get(&(tiles, number)) {
            return known;
        }
        let joins = self.joins(tiles, number);
        let mut index = None;
        if !joins.is_empty() || *tiles == [number] {
            index = Some(self.nodes.len());
            self.nodes.push(Node { number, joins });
        }
        self.known.insert((tiles, number), index);
        index
    }

    fn joins(&mut self, tiles: Tiles, number: u64) -> Vec<Join> {
        let mut joins = Vec::new();
        for (large, small) in tiles.splits() {
            let table = (large.len() <= MAX_TILES_IN_TABLE).then(|| self.tables.of(large));
            for &b in &*self.tables.of(small) {
                for (operation, a) in partners(b, number) {
                    let is_idle = [a, b].iter().any(|&it| it == number || it == self.target);
                    if a > 0
                        && !is_idle
                        && (large != small || a >= b)
                        && table.as_ref().is_none_or(|table| table.binary_search(&a).is_ok())
                        && let Some(first) = self.node(large, a)
                        && let Some(second) = self.node(small, b)
                    {
                        let parts = if a >= b { [first, second] } else { [second, first] };
                        joins.push(Join { operation, parts });
                    }
                }
            }
        }
        joins
    }
}

/// Returns the numbers that make `result` together with `b`, with 0 where there is none.
fn partners(b: u64, result: u64) -> [(Operation, u64); 6] {
    let quotient = |high: u64, low: u64| if high.is_multiple_of(low) { high / low } else { 0 };
    [
        (Add, result.saturating_sub(b)),
        (Subtract, result.checked_add(b).unwrap_or(0)),
        (Subtract, b.saturating_sub(result)),
        (Multiply, quotient(result, b)),
        (Divide, result.checked_mul(b).unwrap_or(0)),
        (Divide, if result == 1 { 0 } else { quotient(b, result) }),
    ]
}
