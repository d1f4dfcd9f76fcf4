//! The map that a game of a course opens over itself.

use super::{Session, State};
use crate::engine::course::Map;
use crate::engine::{Action, Context, Game, Illegal, Transition};
use crate::error::Result;
use crate::text::numbers;

pub const HELP: &str = "Pick a level with the arrows and Enter, or click it. A level that took a hint, an \
                        undo or a retry counts as solved with help; pick it again to solve it alone.";

impl<G: Game> Session<G> {
    pub(super) fn open_map(&mut self, context: &mut Context) {
        self.map =
            self.history.game().course().map(|course| Map::new(&course, G::INFO.name, context));
    }

    pub(super) fn pick_on_map(
        &mut self,
        action: Action,
        context: &mut Context,
    ) -> Result<Transition> {
        let (Action::Line(word), Some(course)) = (&action, self.history.game().course()) else {
            return Ok(if action == Action::Back { Transition::Home } else { Transition::Stay });
        };
        let number = numbers::parse(word, 1..=course.last)
            .map_err(|cause| Illegal(format!("Sorry, {cause}.")))?;
        let is_begun = !self.history.events().is_empty();
        if number == course.current && is_begun && matches!(self.state, State::Playing { .. }) {
            self.map = None;
            return Ok(Transition::Stay);
        }
        Ok(Transition::Play(Self::start((course.start)(number, context)?, context)))
    }
}
