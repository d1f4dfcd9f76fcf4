//! An attempt's result in words and squares that spoil nothing.

use super::{Attempt, Event, Judge, Outcome, Par, Seed, Unranked, Verdict};
use crate::rules::Limits;
use crate::text::numbers::counted;

/// In the line to share.
const MAX_SQUARES: usize = 40;

impl Attempt {
    /// Of a finished daily game.
    pub fn share_line(&self, limits: &Limits) -> Option<String> {
        let (date, result) = (self.puzzle.date()?, self.result_to_share(limits)?);
        Some(match self.puzzle.seed {
            Some(Seed::Late(_)) => format!("{:#}: {result}", self.puzzle.command()),
            _ => format!("{:#}, {date}: {result}", self.puzzle.command()),
        })
    }

    /// How it went, in words and squares that spoil nothing.
    pub fn result_to_share(&self, limits: &Limits) -> Option<String> {
        let outcome = self.outcome?;
        let game = self.puzzle.info();
        let verb = if outcome == Outcome::Won { "won in" } else { "lost after" };
        let mut words = format!("{verb} {}", counted(self.moves().len(), game.move_noun));
        if outcome == Outcome::Lost
            && let Some(points) = self.points(limits)
        {
            words += &format!(", for {points} points");
        }
        if self.help().hint || self.help().undo {
            words += ", with help";
        }
        words += match self.unranked() {
            Some(Unranked::Late) => ", late (unranked)",
            Some(Unranked::Repeat) => ", not a first try (unranked)",
            Some(Unranked::Seen) => ", knowing the answer (unranked)",
            _ => "",
        };
        Some(format!("{words} {}", self.squares(limits)))
    }

    /// In a game that gives them.
    fn points(&self, limits: &Limits) -> Option<u32> {
        match self.replay(limits).ok()?.par()? {
            Par::Points { earned, .. } => Some(earned),
            _ => None,
        }
    }

    /// One for each event but the marks.
    fn squares(&self, limits: &Limits) -> String {
        let mut events = self.events.clone();
        events.retain(|event| !matches!(event, Event::Mark(_)));
        let shown = &events[..events.len().min(MAX_SQUARES)];
        let verdicts =
            Judge::new(self.puzzle.clone(), limits).and_then(|mut it| it.verdicts(shown));
        let mut verdicts = verdicts.unwrap_or_default().into_iter();
        let mut squares = String::new();
        for event in shown {
            squares.push(match event {
                Event::Move(_) => match verdicts.next() {
                    Some(Verdict::Best) => '🟩',
                    Some(Verdict::Fair) => '🟨',
                    Some(Verdict::Mistake) => '🟥',
                    Some(Verdict::Hopeless | Verdict::Unknown) | None => '⬜',
                },
                Event::Hint => '💡',
                Event::Undo(_) => '🔙',
                Event::Restart => '🔄',
                Event::Mark(_) => continue,
            });
        }
        if shown.len() < events.len() {
            squares.push('…');
        }
        if self.outcome == Some(Outcome::GaveUp) {
            squares.push('🛑');
        }
        squares
    }
}
