//! The page that offers a game's presets, where its flags leave the choice open.

use super::{
    Action, Context, GameEntry, Message, Page, Part, Preset, Shape, Tile, Tone, Transition, View,
};
use crate::error::Result;

pub struct PresetsPage(pub &'static GameEntry);

impl Page for PresetsPage {
    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition> {
        Ok(match action {
            Action::NextGame(index) if index < self.0.info.presets.len() => {
                let launch = self.0.launch(self.0.info.presets[index].flags)?;
                Transition::Play(launch.start(context)?)
            }
            Action::Back => Transition::Home,
            _ => Transition::Stay,
        })
    }

    fn view(&self) -> View {
        let info = &self.0.info;
        let button = |(index, preset): (usize, &Preset)| {
            Tile::button(preset.label, preset.about, Action::NextGame(index))
        };
        View {
            title: info.title.to_owned(),
            board: vec![
                Part::text(Tone::Heading.message(format!("{}.", info.summary))),
                Part::grid(Shape::Buttons, info.presets.iter().enumerate().map(button)),
            ],
            focus: Some(Action::NextGame(0)),
            ..View::default()
        }
    }

    fn help(&self) -> Vec<Message> {
        let explain =
            |preset: &Preset| Tone::Item.message(format!("{}: {}", preset.label, preset.about));
        self.0.info.presets.iter().map(explain).collect()
    }
}
