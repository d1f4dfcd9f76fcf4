//! An attempt's result in words and squares that spoil nothing.

use super::{Attempt, Event, Help, Judge, Outcome, Seed, Unranked, Verdict};
use crate::rules::Limits;
use crate::text::numbers::{counted, minutes};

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

    /// Returns how the attempt went, in the words of the line that scripts read.
    fn result_to_share(&self, limits: &Limits) -> Option<String> {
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

    /// Returns the result of a finished attempt, as a player would tell a friend.
    pub fn story(&self, limits: &Limits) -> Option<String> {
        let moves = counted(self.moves().len(), self.puzzle.info().move_noun);
        let time = minutes(self.seconds);
        let mut words = match (self.outcome?, self.points(limits)) {
            (Outcome::Won, _) if self.puzzle.info().genre.undo_is_help() => {
                format!("I won in {moves} and {time}")
            }
            (Outcome::Won, _) if self.dead_ends() == 0 => format!("I won in {time}"),
            (Outcome::Won, _) => format!("I won in {time}, after {}", self.detail(limits)),
            (Outcome::Lost, Some(points @ 1..)) => format!("I scored {points} points in {time}"),
            (Outcome::Lost, _) => "I lost".to_owned(),
            (Outcome::GaveUp, _) => "I gave up".to_owned(),
        };
        words += match self.help() {
            Help { seen: true, .. } => ", knowing the answer",
            help if !help.is_none() => ", with help",
            _ if self.past.is_repeat => ", not at my first go",
            _ => "",
        };
        Some(format!("{words} {}", self.squares(limits)))
    }

    /// Returns the attempt's row on a day's card, which is short enough for a phone.
    pub fn card_row(&self, title: &str, limits: &Limits) -> Option<String> {
        let sign = match (self.outcome?, self.points(limits)) {
            (Outcome::Won, _) if self.help().is_none() && !self.past.is_repeat => '✅',
            (Outcome::Won, _) => '💡',
            (Outcome::Lost, Some(1..)) => '🟨',
            (Outcome::Lost | Outcome::GaveUp, _) => return Some(format!("❌ {title}")),
        };
        let detail = Some(self.detail(limits)).filter(|it| !it.is_empty());
        let detail = detail.map(|it| format!(", {it}")).unwrap_or_default();
        Some(format!("{sign} {title} {}{detail}", minutes(self.seconds)))
    }

    /// Returns what tells this result from another besides the time, or an empty text.
    fn detail(&self, limits: &Limits) -> String {
        let game = self.puzzle.info();
        match self.points(limits).filter(|_| self.outcome == Some(Outcome::Lost)) {
            Some(points) => counted(points, "point"),
            None if game.genre.undo_is_help() => counted(self.moves().len(), game.move_noun),
            None if self.dead_ends() > 0 => counted(self.dead_ends(), "dead end"),
            None => String::new(),
        }
    }

    /// Returns the points that were earned, in a game that gives points.
    fn points(&self, limits: &Limits) -> Option<u32> {
        self.replay(limits).ok()?.points()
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
