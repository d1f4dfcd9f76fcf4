//! The estimator as a page: a form for one level, with its rating beside it.

use clap::{Args, Command, FromArgMatches};

use super::rating::Rating;
use super::text;
use crate::engine::{
    Action, Block, Context, Form, Layout, Message, Page, Pane, Part, Report, Tone, Transition, View,
};
use crate::error::{Error, Illegal, Result};
use crate::rules::calculator::{Level, Solver};
use crate::store::levels::Entry;
use crate::text::puzzle::LevelArgs;

const PURPOSE: &str = "Give a start, a target and a number of presses for a score. Add buttons, \
                       such as x10 +9, to learn whether the level can be solved, and how hard it is.";

pub struct EstimatorPage {
    form: Form,
    /// Dropped at any edit, so that it never stands beside another level's numbers.
    rating: Option<Report>,
}

impl EstimatorPage {
    pub fn new() -> Self {
        Self { form: Form::new(LevelArgs::augment_args(Command::new("level"))), rating: None }
    }

    fn rate(&self, context: &Context) -> Result<Report> {
        let given = LevelArgs::from_arg_matches(&self.form.parse()?).map_err(Error::bad_input)?;
        let puzzle =
            given.puzzle().map_err(|_| Illegal("Fill in Start, Target and Ops.".to_owned()))?;
        let level = given.keypad()?.map(|keypad| Level::new(puzzle, keypad)).transpose();
        let entry = Entry { name: String::new(), puzzle, level: level.map_err(Error::bad_input)? };
        let rating = Rating::new(entry, &mut Solver::watching(context.cancel()));
        context.check_cancelled()?;
        let mut report: Report =
            given.warning().map(|warning| Tone::Warning.message(warning)).into_iter().collect();
        report.blocks.extend(text::one(&rating?).blocks);
        for block in &mut report.blocks {
            if let Block::Text(message) = block {
                message.text = self.form.relabel(&message.text);
            }
        }
        Ok(report)
    }
}

impl Page for EstimatorPage {
    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition> {
        match action {
            Action::SetField { index, value } => {
                self.form.set(index, value)?;
                self.rating = None;
            }
            Action::Submit => self.rating = Some(self.rate(context)?),
            Action::Back => return Ok(Transition::Home),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn view(&self) -> View {
        let (side, current) = match &self.rating {
            Some(rating) => (Part::Text(rating.clone()), Pane::Side),
            None => (Part::text(Tone::Aside.message(PURPOSE)), Pane::Board),
        };
        View {
            side: vec![side],
            layout: Layout::Reading { first: Pane::Board, current },
            ..self.form.view("Difficulty estimator", "rate")
        }
    }

    fn help(&self) -> Vec<Message> {
        [vec![Tone::Normal.message(PURPOSE)], self.form.help()].concat()
    }
}
