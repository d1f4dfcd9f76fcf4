//! The page that asks for a number which a game needs before it can start.

use super::session::Session;
use super::{
    Action, Context, Game, Illegal, Medium, Message, Page, Part, Question, Shape, Tile, Tone,
    Transition, View,
};
use crate::error::Result;

pub struct Asking<G: Game> {
    pub options: G::Options,
    pub question: Question<G::Options>,
}

impl<G: Game> Page for Asking<G> {
    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition> {
        match action {
            Action::Line(answer) if !answer.is_empty() => {
                let way_out =
                    if context.medium == Medium::Board { "" } else { " Type quit to leave." };
                (self.question.accept)(&mut self.options, &answer)
                    .map_err(|cause| Illegal(format!("Sorry, {cause}.{way_out}")))?;
                Ok(Transition::Play(Session::start(G::new(&self.options, context)?, context)))
            }
            Action::Back => Ok(Transition::Home),
            _ => Ok(Transition::Stay),
        }
    }

    fn view(&self) -> View {
        let Question { text, suggestions, digits, .. } = self.question;
        let choose = |number: &u32| Action::Line(number.to_string());
        let tiles = suggestions.iter().map(|number| Tile::button(number, "", choose(number)));
        View {
            title: G::INFO.title.to_owned(),
            board: vec![
                Part::text(Tone::Heading.message(text)),
                Part::Entry { digits },
                Part::grid(Shape::Buttons, tiles),
            ],
            messages: vec![Tone::Aside.message("Type a number and Enter, or pick one.")],
            focus: suggestions.first().map(choose),
            ..View::default()
        }
    }

    fn help(&self) -> Vec<Message> {
        [format!("{}.", G::INFO.summary), self.question.text.to_owned()]
            .map(|text| Tone::Normal.message(text))
            .into()
    }

    fn prompt(&self) -> Option<String> {
        Some(self.question.text.to_owned())
    }
}
