//! The exact solver: the fewest presses, and how many key sequences manage with that few.
//!
//! One search spreads from the start. If the buttons can be run backwards, a second spreads back
//! from the target, and they meet after a tiny share of the positions; otherwise that one stays put.

use std::ops::ControlFlow;

use super::search::Direction::{self, Backwards, Forwards};
use super::search::Search;
use super::{Button, Keypad, Level, Position, Proof};
use crate::rules::{Grade, Limits, MAX_POSITIONS};

/// Looking for a proof costs about as much as a search of this many positions.
const POSITIONS_BEFORE_PROOF: usize = 2000;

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

/// A shortest solution, and the figures that say how hard it is to find.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    keys: Vec<Button>,
    /// Fewer than the keys where storing is free.
    presses: usize,
    ways: Ways,
    /// How many keys there are to press.
    choices: usize,
}

impl Solution {
    /// The buttons to press, each as it reads at the start of the level.
    pub fn labels(&self) -> Vec<String> {
        self.keys.iter().map(Button::to_string).collect()
    }

    pub(crate) fn keys(&self) -> &[Button] {
        &self.keys
    }

    pub(crate) fn presses(&self) -> usize {
        self.presses
    }

    /// How many sequences of keys are as short as this one.
    pub fn ways(&self) -> Ways {
        self.ways
    }

    /// Random presses hit a shortest solution once in 2^bits tries. `None` if the ways are capped.
    pub fn bits(&self) -> Option<f64> {
        let presses = self.presses as u32;
        let ways = f64::from(self.ways.0);
        let bits = match (self.choices as u64).checked_pow(presses) {
            // One logarithm, so that exactly 5, 8 or 11 bits cannot round into the grade below.
            Some(sequences) => (sequences as f64 / ways).log2(),
            None => f64::from(presses) * (self.choices as f64).log2() - ways.log2(),
        };
        (!self.ways.is_capped()).then_some(bits.max(0.0))
    }

    /// Medium from 5 bits, hard from 8 and expert from 11. `None` if the ways are capped.
    pub fn grade(&self) -> Option<Grade> {
        self.bits().map(Grade::of_bits)
    }
}

/// A count of key sequences that stops at a billion.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ways(u32);

impl Ways {
    pub(super) const ONE: Self = Self(1);
    const CAP: u32 = 1_000_000_000;

    /// At most a billion.
    pub fn count(self) -> u32 {
        self.0
    }

    /// Whether there may be more than were counted.
    pub fn is_capped(self) -> bool {
        self.0 == Self::CAP
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self((self.0 + other.0).min(Self::CAP))
    }

    fn times(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0).min(Self::CAP))
    }
}

/// Finds shortest solutions. It keeps its memory from one level to the next.
pub struct Solver {
    ahead: Search,
    behind: Search,
    limits: Limits,
    takes_shortcuts: bool,
}

/// Where the searches touch.
struct Meeting {
    /// The node of the forward search that comes first in key order.
    node: usize,
    ways: Ways,
}

impl Default for Solver {
    fn default() -> Self {
        Self::within(&Limits::default())
    }
}

impl Solver {
    pub(crate) fn within(limits: &Limits) -> Self {
        let (ahead, behind) = (Search::default(), Search::default());
        Self { ahead, behind, limits: limits.clone(), takes_shortcuts: true }
    }

    /// Gives up after about so many positions. The default, 10 million, is also the most.
    pub fn limited_to(max_positions: usize) -> Self {
        Self::within(&Limits::new(max_positions.min(MAX_POSITIONS)))
    }

    /// Tries no proof, and runs only arithmetic backwards. The ladder drops a sketch whose search
    /// gives up, so any better search would change its levels.
    pub(super) fn without_shortcuts(self) -> Self {
        Self { takes_shortcuts: false, ..self }
    }

    /// A solver that gives up within a few hundredths of a second.
    pub(crate) fn quick() -> Self {
        Self::limited_to(200_000)
    }

    /// How many positions the latest search kept.
    pub(crate) fn positions(&self) -> usize {
        self.ahead.nodes.len() + self.behind.nodes.len()
    }

    /// The first shortest solution in the order of the buttons, or `None` if the level has none.
    ///
    /// # Errors
    ///
    /// If the search reaches its limit.
    pub fn solve(&mut self, level: &Level) -> Result<Option<Solution>, TooLarge> {
        self.solve_from(level, level.start(), level.ops())
    }

    /// Gives `visit` each display within the level's presses, nearest first and with the presses
    /// that it takes, until `visit` breaks. With a memory or growth, a display may come again.
    pub(crate) fn explore(
        &mut self,
        level: &Level,
        mut visit: impl FnMut(i32, usize) -> ControlFlow<()>,
    ) -> Result<(), TooLarge> {
        let search = &mut self.ahead;
        search.restart(level.start());
        loop {
            let mut layer = search.nodes[search.frontier()].iter();
            let flow = layer.try_for_each(|node| visit(node.position.display(), search.depth()));
            if flow.is_break() || search.frontier().is_empty() || search.depth() == level.ops() {
                return Ok(());
            }
            let room = self.limits.max_positions;
            search.spread(level.keypad(), Forwards, room, &self.limits, |_| true)?;
        }
    }

    /// Of the shortest solutions within `presses`, finds the first in the order of the keys.
    pub(crate) fn solve_from(
        &mut self,
        level: &Level,
        from: Position,
        presses: usize,
    ) -> Result<Option<Solution>, TooLarge> {
        let keypad = level.keypad();
        let mut may_prove = self.takes_shortcuts;
        // A portal has too many sources to be run backwards.
        let mut runs_backwards = keypad.portal().is_none()
            && (self.takes_shortcuts || keypad.keys().iter().all(|key| key.inverse().is_some()));
        self.ahead.restart(from);
        self.behind.restart(Position::showing(level.target()));
        let mut meeting = self.meet(Forwards);
        for presses_left in (0..presses).rev() {
            let (ahead, behind) = (self.ahead.frontier().len(), self.behind.frontier().len());
            if meeting.is_some() || ahead == 0 || behind == 0 {
                break;
            }
            if may_prove && self.positions() > POSITIONS_BEFORE_PROOF {
                if Proof::find(keypad, from, level.target()).is_some() {
                    return Ok(None);
                }
                may_prove = false;
            }
            // The smaller frontier is the cheaper one to spread.
            if runs_backwards && behind < ahead {
                let frontier = &self.behind.nodes[self.behind.frontier()];
                let smallest = frontier.iter().map(|node| node.position.display().abs()).min();
                runs_backwards =
                    keypad.keys().iter().all(|key| key.has_few_sources(smallest.unwrap_or(0)));
            }
            let direction = if runs_backwards && behind < ahead { Backwards } else { Forwards };
            let (search, other) = match direction {
                Forwards => (&mut self.ahead, &self.behind),
                Backwards => (&mut self.behind, &self.ahead),
            };
            // The last layer is the largest, and only its part that meets the other end is of use.
            let wanted = |position| presses_left > 0 || counterpart(other, position).is_some();
            let room = self.limits.max_positions.saturating_sub(other.nodes.len());
            search.spread(keypad, direction, room, &self.limits, wanted)?;
            meeting = self.meet(direction);
        }
        Ok(meeting.map(|Meeting { node, ways }| Solution {
            keys: self.keys_through(node, keypad),
            presses: self.ahead.depth() + self.behind.depth(),
            ways,
            choices: keypad.keys().len(),
        }))
    }

    /// Only the frontier of the search that has just `moved` can touch the other.
    fn meet(&self, moved: Direction) -> Option<Meeting> {
        let (ahead, behind) = (&self.ahead, &self.behind);
        let at = |node: usize, other: usize| Meeting {
            node,
            ways: ahead.nodes[node].ways.times(behind.nodes[other].ways),
        };
        let join = |a: Meeting, b: Meeting| Meeting {
            node: a.node.min(b.node),
            ways: a.ways.plus(b.ways),
        };
        match moved {
            Forwards => touching(ahead, behind).map(|(a, b)| at(a, b)).reduce(join),
            Backwards => touching(behind, ahead).map(|(b, a)| at(a, b)).reduce(join),
        }
    }

    fn keys_through(&self, meeting: usize, keypad: &Keypad) -> Vec<Button> {
        let first_key = |from: Position, leads_on: &dyn Fn(Position) -> bool| {
            let found = keypad.ways_on(from).find(|&(.., next)| leads_on(next));
            found.expect("a search reaches a position only by a key")
        };
        let mut keys = Vec::new();
        let mut node = self.ahead.nodes[meeting];
        for _ in 0..self.ahead.depth() {
            let parent = self.ahead.nodes[node.parent as usize];
            let (stores, key, _) = first_key(parent.position, &|next| next == node.position);
            keys.push(key);
            if stores {
                keys.push(Button::Store);
            }
            node = parent;
        }
        keys.reverse();
        let mut position = self.ahead.nodes[meeting].position;
        for nearer in (0..self.behind.depth()).rev().map(|depth| self.behind.layer(depth)) {
            let (_, key, next) = first_key(position, &|next| {
                self.behind.find(next).is_some_and(|node| nearer.contains(&node))
            });
            keys.push(key);
            position = next;
        }
        keys
    }
}

/// The node of `search` with the same display. Memory and growth do not matter at the target,
/// and a keypad that has either does not run backwards.
#[inline]
fn counterpart(search: &Search, position: Position) -> Option<usize> {
    search.find(Position::showing(position.display())).filter(|_| !position.owes_recall())
}

fn touching(moved: &Search, other: &Search) -> impl Iterator<Item = (usize, usize)> {
    moved
        .frontier()
        .filter_map(|node| Some((node, counterpart(other, moved.nodes[node].position)?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::formula::Goal;

    fn level(start: i64, target: i64, ops: u64, buttons: &str) -> Level {
        Level::parse(Goal { start, target, ops: ops.try_into().unwrap() }, buttons, None).unwrap()
    }

    fn solve(start: i64, target: i64, ops: u64, buttons: &str) -> Option<Solution> {
        Solver::default().solve(&level(start, target, ops, buttons)).unwrap()
    }

    #[test]
    fn the_search_from_both_ends_agrees_with_the_far_larger_search_from_the_start() {
        for buttons in [
            "+7 -3 x2 x3 /5",
            "+7 -3 x2 SUM",
            "+7 -3 x2 Reverse <<",
            "+7 x2 Shift> Inv10 Mirror 3",
            "-3 x3 <Shift 1=>27 x^2",
        ] {
            let (mut quick, mut plain) = (Solver::default(), Solver::default());
            let found = quick.solve(&level(1, 864_197, 50, buttons)).unwrap().unwrap();
            // `Cut000000` never changes a display, but does not run backwards.
            let one_way = level(1, 864_197, 50, &format!("{buttons} Cut000000"));
            let expected = plain.solve(&one_way).unwrap().unwrap();
            assert_eq!((found.keys, found.ways), (expected.keys, expected.ways));
            assert!(quick.positions() * 10 < plain.positions(), "{buttons}: {}", quick.positions());
        }
    }

    #[test]
    fn a_proof_ends_a_search_that_would_run_away() {
        let level = level(2, 7, 1000, "+2 x2 -4 +/- 8 Store");
        assert_eq!(Solver::limited_to(50_000).solve(&level), Ok(None));
    }

    #[test]
    fn bits_on_a_boundary_are_in_the_higher_grade() {
        let rated = |choices, presses, ways| {
            let solution = Solution { keys: Vec::new(), presses, ways: Ways(ways), choices };
            (solution.bits().unwrap(), solution.grade().unwrap())
        };
        assert_eq!(rated(3, 0, 1), (0.0, Grade::Easy));
        assert_eq!(rated(6, 5, 243), (5.0, Grade::Medium));
        assert_eq!(rated(12, 4, 81), (8.0, Grade::Hard));
        assert_eq!(rated(6, 11, 177_147), (11.0, Grade::Expert));
        assert_eq!(rated(2, 100, 4), (98.0, Grade::Expert));
    }

    #[test]
    fn ways_stop_at_a_billion_and_then_give_no_grade() {
        for buttons in ["+1000 +1", "+1000 +1 [+]0"] {
            let solution = solve(0, 999_999, 1_000_000, buttons).unwrap();
            assert_eq!((solution.keys().len(), solution.ways().count()), (1998, 1_000_000_000));
            assert_eq!((solution.bits(), solution.grade()), (None, None));
        }
    }

    #[test]
    fn a_search_that_runs_out_of_positions_ends_before_its_ops_do() {
        assert_eq!(solve(0, 7, 1_000_000, "+23 -23"), None);
        assert_eq!(solve(1, 7, 1_000_000, "[+]1 Reverse"), None);
    }

    #[test]
    fn a_cancelled_search_gives_up_at_once_and_leaves_the_solver_usable() {
        let limits = Limits::default();
        let mut solver = Solver::within(&limits);
        limits.set_cancelled(true);
        assert!(solver.solve(&level(0, 9, 9, "+1")).is_err());
        assert_eq!(solver.positions(), 3);
        limits.set_cancelled(false);
        assert_eq!(solver.solve(&level(2, 4, 1, "+2")).unwrap().unwrap().keys, [Button::Add(2)]);
    }
}
