//! One player's result at one puzzle, from which every export and comparison is made.

use crate::engine::{Attempt, Item, Judge, Outcome, Puzzle, Record, Source};

/// One player at one puzzle: the first attempt, and all of them.
pub struct ResultRow {
    pub player: String,
    pub puzzle: Puzzle,
    pub record: Record,
    /// Whether the player is a listed pupil who has sent nothing.
    pub(super) is_missing: bool,
    /// The place that `rank` gives. Equal first attempts share a place, and an unfinished one has
    /// none.
    pub(super) place: Option<usize>,
    /// The percentage of best moves in the first attempt, once that has ended.
    pub(super) first_share: Option<usize>,
    /// The percentage of best moves in all the attempts.
    pub(super) share: Option<usize>,
}

impl ResultRow {
    pub fn new(player: String, puzzle: Puzzle, record: Record) -> Self {
        Self {
            player,
            puzzle,
            record,
            is_missing: false,
            place: None,
            first_share: None,
            share: None,
        }
    }

    /// Works out the shares of best moves. A damaged attempt gets none, and keeps its result.
    pub fn judge(&mut self, judge: &mut Judge) {
        self.first_share = self.finished_first().and_then(|it| judge.share_of_best(&it.events));
        self.share = judge.share_of_best(&self.record.events());
    }

    fn finished_first(&self) -> Option<&Attempt> {
        self.record.attempts.first().filter(|first| first.outcome.is_some())
    }

    pub(super) fn first_outcome(&self) -> Option<Outcome> {
        self.finished_first()?.outcome
    }

    pub(super) fn first_result(&self) -> &'static str {
        self.first_outcome().map_or("unfinished", Outcome::name)
    }

    pub(super) fn first_moves(&self) -> Option<usize> {
        Some(self.finished_first()?.moves().len())
    }

    pub(super) fn first_help(&self) -> String {
        self.record.attempts.first().map(Attempt::help).unwrap_or_default().to_string()
    }

    /// Returns the puzzle's number, if it is in a pack.
    pub fn number(&self) -> Option<usize> {
        Some(self.item()?.number)
    }

    pub(super) fn pack_title(&self) -> Option<&str> {
        let Source::Pack(pack, _) = &self.puzzle.source else { return None };
        Some(&pack.title)
    }

    pub(super) fn item(&self) -> Option<&Item> {
        let Source::Pack(_, item) = &self.puzzle.source else { return None };
        Some(item)
    }
}
