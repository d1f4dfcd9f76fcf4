//! The line that tells others how a daily game went, and spoils nothing.

use jiff::civil::Date;

use super::Session;
use super::history::{Event, History};
use crate::engine::setup::printed_command;
use crate::engine::{Game, Outcome, Verdict};
use crate::rules::Limits;
use crate::store::scores::Receipt;
use crate::text::numbers::counted;

/// Each undo in the picture costs a review.
const MAX_MARKS: usize = 40;

impl<G: Game> Session<G> {
    pub(super) fn daily_line(
        &self,
        date: Date,
        outcome: Outcome,
        receipt: &Receipt,
        limits: &Limits,
    ) -> String {
        let command = printed_command(G::INFO.name, &self.game().setup().launch_flags());
        let verb = if outcome == Outcome::Won { "won in" } else { "lost after" };
        let moves = counted(self.history.moves().len(), G::INFO.move_noun);
        let help = if self.had_help() { ", with help" } else { "" };
        let again = match (self.is_repeat, receipt.saw_answer && !self.history.used_hint()) {
            (true, _) => ", not a first try (unranked)",
            (false, true) => ", knowing the answer (unranked)",
            (false, false) => "",
        };
        let mut picture = picture(&self.history, limits);
        picture.extend(self.game().outcome().is_none().then_some('🛑'));
        format!("{command}, {date}: {verb} {moves}{help}{again} {picture}")
    }
}

/// A mark for each event, so the moves that were taken back show too.
fn picture<G: Game>(history: &History<G>, limits: &Limits) -> String {
    let is_rewind = |event: &Event<G::Move>| matches!(event, Event::Undo(_) | Event::Restart);
    let shown = &history.events()[..history.events().len().min(MAX_MARKS)];
    let (mut marks, mut standing) = (String::new(), Vec::new());
    for run in shown.split_inclusive(is_rewind) {
        let earlier = standing.len();
        standing.extend(run.iter().filter_map(|event| match event {
            Event::Move(chosen) => Some(*chosen),
            _ => None,
        }));
        let review = history.after(&standing).review(limits);
        let mut verdicts = review.moves.iter().skip(earlier).map(|reviewed| reviewed.verdict);
        for event in run {
            marks.push(match event {
                Event::Move(_) => match verdicts.next() {
                    Some(Verdict::Best) => '🟩',
                    Some(Verdict::Fair) => '🟨',
                    Some(Verdict::Mistake) => '🟥',
                    Some(Verdict::Hopeless | Verdict::Unknown) | None => '⬜',
                },
                Event::Hint => '💡',
                Event::Undo(count) => {
                    standing.truncate(standing.len() - count);
                    '🔙'
                }
                Event::Restart => {
                    standing.clear();
                    '🔄'
                }
            });
        }
    }
    marks.extend((shown.len() < history.events().len()).then_some('…'));
    marks
}
