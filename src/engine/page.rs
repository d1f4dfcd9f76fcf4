//! Anything that the engine can show: a game, a form or a tool.

use super::{Action, Context, Message, Report, View};
use crate::error::Result;
use crate::rules::Limits;
use crate::store::scores::AttemptId;

pub trait Page: Send {
    /// Called each time the page is opened from the home screen.
    fn open(&mut self, _context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// An action that does not apply is ignored: a front end may send a stale one.
    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition>;

    fn view(&self) -> View;

    fn help(&self) -> Vec<Message>;

    /// Where there is no board: the line that asks for input, until the page needs no more.
    fn prompt(&self) -> Option<String> {
        None
    }

    /// `None` unless the page is a game.
    fn summary(&self) -> Option<Summary> {
        None
    }

    /// The review of a finished game, as text.
    fn digest(&self, _limits: &Limits) -> Option<Report> {
        None
    }

    /// The trick and the answer of a game, with its board as the review first shows it.
    fn lesson(&self, _limits: &Limits) -> Option<View> {
        None
    }
}

pub enum Transition {
    Stay,
    Home,
    /// This page becomes the game in progress.
    Play(Box<dyn Page>),
    /// The same, but going back from the game leads to the page that started it.
    Try(Box<dyn Page>),
}

/// What is left to say of a game when its player leaves.
pub struct Summary {
    pub progress: Progress,
    pub result: Vec<Message>,
    /// The command that gives this very game again.
    pub replay: String,
    /// The command that goes on with it, once it is saved.
    pub launch: String,
    /// Its name among the unfinished games of the score file.
    pub saved_as: Option<AttemptId>,
    /// Where there is no board: the last lines.
    pub sign_off: Vec<Message>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Untouched,
    Begun,
    Finished,
}
