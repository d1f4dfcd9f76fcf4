//! What a player does in the current attempt, and what they are asked before it is done.

use super::{Controller, Policy};
use crate::engine::{Action, Confirmation, Context, Hint, Key, Pending, Session, Tone};
use crate::error::Result;
use crate::rules::typed::plain;

const BEHIND: &str =
    "This game has gone on in another window, so nothing was done. This is how it stands.";

/// What came of an action, for a front end to show.
pub enum Effect {
    /// Nothing was done, since the action does not apply.
    None,
    Moved,
    /// The attempt has ended without a move, since it was given up or its time ran out.
    Ended,
    /// The action was refused, since another window has changed the position.
    Behind,
    /// Another attempt has been opened.
    Opened,
    Hinted(Hint),
    Dismissed,
}

impl Controller {
    /// Carries out an action in the current attempt. `pending` is what the player had half typed or
    /// was being asked, and becomes what they have half typed or are asked now.
    pub fn act(
        &mut self,
        action: Action,
        pending: &mut Option<Pending>,
        context: &mut Context,
    ) -> Result<Effect> {
        let before = pending.take();
        // A move that takes several keys is refused as a whole, at its last.
        let is_half_typed = match (&action, &before) {
            (Action::Type(keys), Some(Pending::Typed(typed))) => {
                self.current().only_types(typed, keys)
            }
            (Action::Type(keys), _) => self.current().only_types("", keys),
            _ => false,
        };
        if !is_half_typed && self.catch_up(context)? {
            context.say([Tone::Refusal.message(BEHIND)]);
            return Ok(Effect::Behind);
        }
        if self.check_clock(context) {
            return Ok(Effect::Ended);
        }
        let session = self.current_mut();
        session.mark_if_late(context);
        // Whatever the player does next, the computer has its turn first.
        session.reply(context);
        let (typed, asked) = match before {
            Some(Pending::Typed(keys)) => (keys, None),
            Some(Pending::Asked(confirmation)) => (String::new(), Some(confirmation)),
            None => (String::new(), None),
        };
        let effect = match self.confirmation_for(&action, &typed)? {
            Some(confirmation)
                if self.policy == Policy::Person && self.must_ask(confirmation, context) =>
            {
                *pending = Some(Pending::Asked(confirmation));
                Ok(Effect::None)
            }
            Some(confirmation) => self.carry_out(confirmation, context),
            None => match asked.filter(|_| action == Action::Confirm(true)) {
                Some(confirmation) if !self.current().is_over() => {
                    self.carry_out(confirmation, context)
                }
                _ => self.play(action, typed, pending, context),
            },
        };
        if !matches!(effect, Ok(Effect::Dismissed)) {
            self.save_if_due(context);
        }
        effect
    }

    /// Lets the computer move, if it is its turn.
    pub fn reply(&mut self, context: &mut Context) {
        self.current_mut().reply(context);
        self.save_if_due(context);
    }

    fn save_if_due(&mut self, context: &mut Context) {
        if self.policy == Policy::Person || self.current().is_over() {
            self.save(context);
        }
    }

    /// Ends the current attempt if its time is up, and returns whether it did.
    pub fn check_clock(&mut self, context: &mut Context) -> bool {
        let is_up = self.current_mut().check_clock(context).unwrap_or(false);
        if is_up {
            self.save(context);
        }
        is_up
    }

    /// Returns what the action would take back or give up, if anything.
    fn confirmation_for(&self, action: &Action, typed: &str) -> Result<Option<Confirmation>> {
        let session = self.current();
        let confirmation = match action {
            // What is half typed is the first thing to take back.
            Action::Undo(_) if !typed.is_empty() => return Ok(None),
            Action::Restart if !typed.is_empty() && !session.has_moves() => return Ok(None),
            Action::Undo(count) => Confirmation::Undo(*count),
            Action::Restart => Confirmation::Restart,
            Action::GiveUp if !session.is_over() => Confirmation::GiveUp,
            Action::Afresh if session.is_over() || session.is_just_resumed => Confirmation::Afresh,
            _ => return Ok(None),
        };
        session.check_allows(confirmation).map(|()| Some(confirmation))
    }

    fn must_ask(&self, confirmation: Confirmation, context: &Context) -> bool {
        let session = self.current();
        !session.is_over()
            && match confirmation {
                Confirmation::GiveUp | Confirmation::Afresh | Confirmation::Dismiss => true,
                Confirmation::Undo(_) | Confirmation::Restart => {
                    is_taking_back_costly(session, context)
                }
            }
    }

    fn carry_out(&mut self, confirmation: Confirmation, context: &mut Context) -> Result<Effect> {
        let session = self.current_mut();
        // A question can come from an address, and so may be about anything.
        session.check_allows(confirmation)?;
        match confirmation {
            Confirmation::GiveUp => {
                session.give_up();
                Ok(Effect::Ended)
            }
            Confirmation::Undo(count) => {
                session.take_back(Some(count), context).map(|()| Effect::Moved)
            }
            Confirmation::Restart => session.take_back(None, context).map(|()| Effect::Moved),
            Confirmation::Afresh => self.start_afresh(context).map(|()| Effect::Opened),
            Confirmation::Dismiss => {
                self.dismiss(context);
                Ok(Effect::Dismissed)
            }
        }
    }

    fn play(
        &mut self,
        action: Action,
        typed: String,
        pending: &mut Option<Pending>,
        context: &mut Context,
    ) -> Result<Effect> {
        let session = self.current_mut();
        match action {
            Action::Next if session.is_over() || session.is_at_dead_end() => {
                return self.open_next(context).map(|()| Effect::Opened);
            }
            _ if session.is_over() => return Ok(Effect::None),
            Action::Line(line) if !line.is_empty() && !session.is_at_dead_end() => {
                // A label that is whole, and only waited in case it went on, comes first.
                if !typed.is_empty() {
                    session.type_keys(typed, &[Key::Char(' ')], context)?;
                }
                if session.game.outcome().is_none() {
                    session.play(session.game.parse(plain(&line).trim())?, context)?;
                }
            }
            Action::Type(keys) => {
                *pending = Pending::typed(session.type_keys(typed, &keys, context)?)?;
            }
            Action::Hint => {
                let hint = session.hint(context)?;
                // Anything else that is half typed would turn the hinted keys into another move.
                if matches!(&hint, Hint::Try { best, .. } if best.word.starts_with(&typed)) {
                    *pending = Pending::typed(typed)?;
                }
                self.see_current_answer(context);
                return Ok(Effect::Hinted(hint));
            }
            _ => return Ok(Effect::None),
        }
        Ok(Effect::Moved)
    }
}

/// Whether taking a move back would be the first help in an attempt that still counts.
fn is_taking_back_costly(session: &Session, context: &Context) -> bool {
    let attempt = &session.attempt;
    let counts = || {
        if attempt.puzzle.is_assigned() {
            attempt.help().is_none()
        } else {
            attempt.unranked().is_none() && !context.is_guest()
        }
    };
    attempt.puzzle.info().genre.undo_is_help() && session.has_moves() && counts()
}
