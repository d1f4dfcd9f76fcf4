//! The exact solver: the fewest presses, and how many key sequences manage with that few.
//!
//! One search expands from the start. If the buttons can be run backwards, a second expands from
//! the target, and they meet after a tiny share of the positions. Otherwise the second holds only
//! the target.

use std::ops::ControlFlow;

use super::search::Direction::{self, Backwards, Forwards};
use super::search::Search;
use super::{Button, Keypad, Level, Position, Proof, Solution, TooLarge, Ways};
use crate::rules::limits::{Limits, MAX_POSITIONS};

/// Looking for a proof costs about as much as a search of this many positions.
const POSITIONS_BEFORE_PROOF: usize = 2000;

/// Finds shortest solutions. It keeps its memory from one level to the next.
pub struct Solver {
    ahead: Search,
    behind: Search,
    limits: Limits,
    takes_shortcuts: bool,
}

/// The place where the two searches meet, and the number of solutions that pass there.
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

    /// Returns a solver that gives up after about `max_positions` positions. The default, 10
    /// million, is also the most.
    pub fn limited_to(max_positions: usize) -> Self {
        Self::within(&Limits::new(max_positions.min(MAX_POSITIONS)))
    }

    /// Returns a solver that tries no proof, and runs only arithmetic backwards. The ladder drops a
    /// sketch whose search gives up, so any better search would change its levels.
    pub(super) fn without_shortcuts(self) -> Self {
        Self { takes_shortcuts: false, ..self }
    }

    /// Returns a solver that gives up within a few hundredths of a second.
    pub(crate) fn quick() -> Self {
        Self::limited_to(200_000)
    }

    /// Returns how many positions the latest search kept.
    pub(crate) fn positions(&self) -> usize {
        self.ahead.nodes.len() + self.behind.nodes.len()
    }

    /// Returns the first shortest solution in the order of the buttons, or `None` if the level has
    /// none.
    ///
    /// # Errors
    ///
    /// If the search reaches its limit.
    pub fn solve(&mut self, level: &Level) -> Result<Option<Solution>, TooLarge> {
        self.solve_from(level, level.start(), level.ops())
    }

    /// Calls `visit` with each display within the level's presses, nearest first and with the
    /// presses that it takes, until `visit` breaks. With a memory or growth, a display may come
    /// again.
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
            search.expand(level.keypad(), Forwards, room, &self.limits, |_| true)?;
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
            // The smaller frontier is the cheaper one to expand.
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
            search.expand(keypad, direction, room, &self.limits, wanted)?;
            meeting = self.meet(direction);
        }
        Ok(meeting.map(|Meeting { node, ways }| Solution {
            keys: self.keys_through(node, keypad),
            presses: self.ahead.depth() + self.behind.depth(),
            ways,
            choices: keypad.keys().len(),
        }))
    }

    /// Returns where the searches meet, if they do. Only the frontier of the one that has just
    /// `moved` can touch the other.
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
            let found = keypad.successors(from).find(|&(.., next)| leads_on(next));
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

/// Returns the node of `search` with the same display. Memory and growth do not matter at the
/// target, and a keypad that has either does not run backwards.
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
