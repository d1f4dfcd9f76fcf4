//! The score boards as a page.

use super::boards;
use crate::engine::{Action, Context, Message, Page, Part, Report, Tone, Transition, View};
use crate::error::Result;
use crate::store::scores::Filter;

#[derive(Default)]
pub struct ScoresPage(Report);

impl Page for ScoresPage {
    fn open(&mut self, context: &mut Context) -> Result<()> {
        let games = context.score_file()?.games(Filter { game: None, player: None })?;
        self.0 = boards::report(&games, true);
        Ok(())
    }

    fn handle(&mut self, action: Action, _: &mut Context) -> Result<Transition> {
        Ok(if action == Action::Back { Transition::Home } else { Transition::Stay })
    }

    fn view(&self) -> View {
        let board = vec![Part::Text(self.0.clone())];
        View { title: "Scores".to_owned(), board, ..View::default() }
    }

    fn help(&self) -> Vec<Message> {
        let text = "Each set of rules has its own board, headed by the command that plays it. \
                    Players are ordered by their best win, and then by their longest streak.";
        vec![Tone::Normal.message(text)]
    }
}
