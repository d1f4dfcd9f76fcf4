//! The two forms that the engine makes itself: a game's options, and the player's settings.

use clap::{Args, Command, FromArgMatches};

use super::{
    Action, Context, Form, GameEntry, Launch, Message, Page, Settings, Tone, Transition, View,
};
use crate::error::{Error, Result};
use crate::store::scores::default_player;

pub struct OptionsPage {
    game: &'static GameEntry,
    form: Form,
}

impl OptionsPage {
    pub fn new(game: &'static GameEntry, hidden: &[&str]) -> Self {
        Self { game, form: Form::new(game.command(), hidden) }
    }
}

impl Page for OptionsPage {
    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition> {
        match action {
            Action::SetField { index, value } => self.form.set(index, value)?,
            Action::Submit => {
                let launch = Launch { game: self.game, flags: self.form.parse()? };
                let game = launch.start(context).map_err(|error| self.form.reword(error))?;
                return Ok(Transition::Play(game));
            }
            Action::Back => return Ok(Transition::Home),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn view(&self) -> View {
        self.form.view(format!("{}: options", self.game.info.title), "play")
    }

    fn help(&self) -> Vec<Message> {
        self.form.help()
    }
}

pub struct SettingsPage(Form);

impl SettingsPage {
    pub fn new(hidden: &[&str]) -> Self {
        Self(Form::new(Settings::augment_args(Command::new("settings")), hidden))
    }
}

impl Page for SettingsPage {
    fn open(&mut self, context: &mut Context) -> Result<()> {
        let Settings { review, player } = &context.settings;
        self.0.fill_switch("review", *review);
        self.0.fill_switch("no-save", player.no_save);
        self.0.fill("player", player.name.clone().unwrap_or_default(), default_player());
        Ok(())
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition> {
        match action {
            Action::SetField { index, value } => self.0.set(index, value)?,
            Action::Submit => {
                let settings = Settings::from_arg_matches(&self.0.parse()?);
                context.settings = settings.map_err(Error::bad_input)?;
                context.say([Tone::Normal.message(format!("Hello, {}!", context.player()))]);
                return Ok(Transition::Home);
            }
            Action::Back => return Ok(Transition::Home),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn view(&self) -> View {
        self.0.view("Player", "done")
    }

    fn help(&self) -> Vec<Message> {
        self.0.help()
    }
}
