//! How a finished game compares: with the best play, and with the player's other games.

use super::Site;
use super::calendar::Calendar;
use super::scores::tally::Tally;
use crate::engine::{Attempt, Event, Outcome, Par, Query, Seed, Session, Summary};
use crate::games::daily::is_daily;
use crate::rules::Limits;
use crate::text::numbers::counted;

/// The end of a game must not wait for a long search. A move that needs one gets a blank mark.
const MAX_POSITIONS: usize = 100_000;

impl Site {
    /// Returns the result card, once the game is over.
    pub(super) fn summarize(&self, session: &Session) -> Option<Summary> {
        let attempt = &session.attempt;
        let outcome = attempt.outcome?;
        let mut figures = Vec::new();
        if let Some(par) = session.game.par() {
            let best = match par {
                Par::Moves(count) => counted(count, attempt.puzzle.info().move_noun),
                Par::Win => "a win".to_owned(),
                Par::Loss => "no win".to_owned(),
                Par::Points { best, .. } => counted(best, "point"),
            };
            figures.extend([own_figure(attempt, outcome, par), ("Best play", best)]);
        }
        if session.is_unrecorded {
            return Some(Summary { outcome, figures, to_share: None });
        }
        if !attempt.puzzle.is_assigned() && session.is_stored && !self.context.is_guest() {
            figures.extend(self.streak(attempt));
        }
        Some(Summary { outcome, figures, to_share: to_share(attempt) })
    }

    /// Returns the streak of wins on the game's board, or of days after a daily or an unranked
    /// game.
    fn streak(&self, attempt: &Attempt) -> Option<(&'static str, String)> {
        let puzzle = &attempt.puzzle;
        if is_daily(&puzzle.command()) || attempt.unranked().is_some() {
            let days = Calendar::read(&self.context).streak();
            return Some(("Daily streak", counted(days, "day")));
        }
        let (game, player) = (Some(puzzle.info().name), Some(&*attempt.player));
        let tally =
            Tally::read(&self.context.history, Query { game, player, ..Query::default() }).ok()?;
        Some(("Win streak", counted(tally.streak(&puzzle.board(), &attempt.player), "win")))
    }
}

fn to_share(attempt: &Attempt) -> Option<String> {
    // A pupil might send such a text in place of the pack's code.
    if attempt.puzzle.is_assigned() {
        return None;
    }
    let result = attempt.result_to_share(&Limits::new(MAX_POSITIONS))?;
    let game = match attempt.puzzle.seed {
        Some(Seed::Chosen(number)) => format!("{}, game {number}", attempt.puzzle.title()),
        _ => attempt.puzzle.title(),
    };
    Some(format!("numgames: {game}\nI {result}"))
}

fn own_figure(attempt: &Attempt, outcome: Outcome, par: Par) -> (&'static str, String) {
    if let Par::Points { earned, .. } = par
        && outcome != Outcome::GaveUp
    {
        return ("You", counted(earned, "point"));
    }
    if outcome != Outcome::Won || par == Par::Win {
        return ("You", outcome.name().to_owned());
    }
    let made = attempt.events.iter().filter(|event| matches!(event, Event::Move(_))).count();
    let caption = match par {
        _ if made > attempt.moves().len() => "You, in all",
        Par::Moves(best) if made >= best => "You",
        _ => "You, with luck",
    };
    (caption, counted(made, attempt.puzzle.info().move_noun))
}
