//! An attempt's result in words and squares that spoil nothing.

use super::{Attempt, Event, Judge, Outcome, Par, Seed, Unranked, Verdict};
use crate::rules::Limits;
use crate::text::numbers::counted;

/// A line to share has at most this many squares.
const MAX_SQUARES: usize = 40;

impl Attempt {
    /// Returns the line to share, if this is a finished daily game.
    pub fn share_line(&self, limits: &Limits) -> Option<String> {
        let (date, result) = (self.puzzle.date()?, self.result_to_share(limits)?);
        Some(match self.puzzle.seed {
            Some(Seed::Late(_)) => format!("{:#}: {result}", self.puzzle.command()),
            _ => format!("{:#}, {date}: {result}", self.puzzle.command()),
        })
    }

    /// Returns how the attempt went, once it has ended.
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

    /// Returns the points that were earned, in a game that gives points.
    fn points(&self, limits: &Limits) -> Option<u32> {
        match self.replay(limits).ok()?.par()? {
            Par::Points { earned, .. } => Some(earned),
            _ => None,
        }
    }

    /// Returns a square or a sign for each event, other than the player's marks.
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
