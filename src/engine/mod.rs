//! The one state machine under every front end: an `Action` goes in, and a `View` comes out.
//!
//! Nothing here waits for input or writes output.

mod action;
mod catalog;
mod command;
mod comparison;
mod context;
mod course;
mod days;
mod excerpt;
mod form;
mod game;
mod help;
mod home;
mod options;
mod page;
mod plot;
mod presets;
mod question;
mod records;
mod report;
mod review;
mod seed;
mod session;
mod settings;
mod setup;
mod view;
mod worksheet;

use std::collections::HashMap;

pub use self::action::{Action, Control, Key};
pub use self::catalog::{Catalog, GameEntry, Launch, ToolEntry};
pub use self::command::{TYPE_HELP, typed_command};
pub use self::comparison::{ORDER_OF_PLACINGS, Placing, compare, placings_table, rank};
pub use self::context::{Context, Medium};
pub use self::course::{Course, Standing, Stop};
pub use self::days::Days;
pub use self::excerpt::excerpt;
pub use self::form::{Form, MAX_VALUE_CHARS};
pub use self::game::{
    GRADED_ROUNDS, Game, Hint, Info, NextGame, Overlay, Preset, Question, Rewind, Stage, Suggestion,
};
use self::home::Home;
pub use self::page::{Page, Progress, Summary, Transition};
pub use self::plot::{Mark, Plot, Point};
pub use self::report::{Block, Chart, Message, Report, Tone};
pub use self::review::{Review, ReviewedMove, Verdict};
pub use self::seed::Seed;
pub use self::settings::{PlayerArgs, Settings, player_name};
pub use self::setup::{Measure, Setup};
pub use self::view::{
    Display, Field, FieldKind, Grid, Layout, Meter, NumberLine, Pane, Part, Phase, Role, Section,
    Shape, Tile, VerdictRow, View,
};
pub use self::worksheet::{Exercise, Worksheet, WorksheetOptions};
pub use crate::error::Illegal;
use crate::error::{Error, Result, Status};
use crate::rules::Limits;
pub use crate::store::scores::Outcome;
use crate::store::scores::player_key;
use crate::text::sentence;

/// The `location` of the open game.
pub const GAME_LOCATION: &str = "play";

pub struct Engine {
    catalog: Catalog,
    context: Context,
    place: Place,
    is_helping: bool,
    /// The pages that the home screen has opened, kept so that a form remembers its values.
    pages: HashMap<usize, Box<dyn Page>>,
    /// Kept while the player is elsewhere, so that going back never loses it.
    game: Option<Box<dyn Page>>,
    last_finished: Option<Box<dyn Page>>,
    home: Home,
    /// Where going back from the game leads.
    game_origin: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Home,
    Page(usize),
    Game,
}

impl Engine {
    pub fn new(catalog: Catalog, context: Context) -> Self {
        let mut engine = Self {
            catalog,
            context,
            place: Place::Home,
            is_helping: false,
            pages: HashMap::new(),
            game: None,
            last_finished: None,
            home: Home::new(catalog),
            game_origin: Place::Home,
        };
        engine.refresh_home();
        engine
    }

    /// Starts a game. Unlike `handle`, it leaves an error to the caller.
    pub fn start(&mut self, launch: &Launch) -> Result<()> {
        self.context.messages.clear();
        let game = launch.start(&mut self.context)?;
        self.follow(Transition::Play(game));
        Ok(())
    }

    /// A name for where the player is: none for the home screen, or that of a subcommand.
    pub fn location(&self) -> &'static str {
        match self.place {
            Place::Home => "",
            Place::Page(index) => home::page_names(self.catalog).nth(index).unwrap_or_default(),
            Place::Game => GAME_LOCATION,
        }
    }

    /// Goes to a `location` by way of the home screen, and stays there if it cannot go on. With no
    /// game open, the latest saved one is resumed.
    pub fn visit(&mut self, location: &str) {
        if location == self.location() {
            return self.refresh_home();
        }
        (self.place, self.is_helping) = (Place::Home, false);
        self.context.messages.clear();
        let page = home::page_names(self.catalog).position(|name| name == location);
        match (page, location) {
            (Some(index), _) => self.handle(Action::Open(index)),
            (None, GAME_LOCATION) if self.game.is_some() => self.handle(Action::Resume),
            (None, GAME_LOCATION) => {
                self.refresh_home();
                self.handle(Action::Continue(0));
            }
            (None, _) => self.refresh_home(),
        }
    }

    /// Returns when the action is done, which may take a long search; see `limits`.
    pub fn handle(&mut self, action: Action) {
        // The computer's reply is read together with the move that it answers.
        let is_reply = action == Action::Reply;
        self.context.messages.retain(|message| is_reply && message.tone != Tone::Warning);
        let player = self.context.player();
        match self.route(action) {
            Ok(transition) => self.follow(transition),
            Err(Error::Reported(_)) => {}
            Err(Error::Illegal(refusal)) if self.context.medium == Medium::Board => {
                self.context.say([Tone::Refusal.message(command::for_board(refusal))]);
            }
            Err(Error::Illegal(refusal)) => self.context.say([Tone::Refusal.message(refusal)]),
            Err(Error::Search(_)) if self.context.is_remote => {
                self.context.say([Tone::Refusal.message(format!(
                    "That takes a search of more than {} positions, which is the limit in a \
                     browser. The terminal searches further.",
                    self.context.limits.max_positions
                ))]);
            }
            Err(error) => self.context.say([Tone::Refusal.message(sentence(&error.to_string()))]),
        }
        // The game stays with the player who began it.
        if player_key(&player) != player_key(&self.context.player()) {
            (self.game, self.last_finished) = (None, None);
        }
        self.refresh_home();
    }

    fn refresh_home(&mut self) {
        if self.place == Place::Home && self.context.medium == Medium::Board {
            self.home.refresh(self.game.as_deref(), &self.context);
        }
    }

    /// Waits for what is still being saved, and tells whether all was kept. If not, `messages` may
    /// hold the warning.
    pub fn flush(&mut self) -> bool {
        self.context.messages.clear();
        self.context.flush();
        !self.context.records.has_failed
    }

    fn route(&mut self, action: Action) -> Result<Transition> {
        let was_helping = std::mem::take(&mut self.is_helping);
        match (action, self.place, &mut self.game) {
            (Action::Help | Action::Back, ..) if was_helping => {}
            (Action::Help, ..) => self.is_helping = true,
            (action, Place::Home, _) => return self.choose(action),
            (action, Place::Page(index), _) => {
                let page = self.pages.get_mut(&index);
                return page
                    .map_or(Ok(Transition::Home), |it| it.handle(action, &mut self.context));
            }
            (action, Place::Game, Some(game)) => return game.handle(action, &mut self.context),
            (_, Place::Game, None) => {}
        }
        Ok(Transition::Stay)
    }

    /// An action on the home screen.
    fn choose(&mut self, action: Action) -> Result<Transition> {
        match action {
            Action::Preset { game, preset } => {
                if let Some(game) = self.catalog.games.get(game)
                    && let Some(preset) = game.info.presets.get(preset)
                {
                    self.start(&game.launch(preset.flags)?)?;
                    self.home.last_choice = action;
                }
            }
            Action::Open(index) if index < home::page_names(self.catalog).count() => {
                let new = || home::new_page(self.catalog, index, &self.context);
                self.pages.entry(index).or_insert_with(new).open(&mut self.context)?;
                (self.place, self.home.last_choice) = (Place::Page(index), action);
            }
            Action::Continue(index) => {
                let game = self.home.resume(index, &mut self.context)?;
                return Ok(game.map_or(Transition::Stay, Transition::Play));
            }
            Action::Resume if self.game.is_some() => self.place = Place::Game,
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn follow(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Home => self.place = self.way_back(),
            Transition::Try(game) => {
                let origin = self.place;
                self.follow(Transition::Play(game));
                self.game_origin = origin;
            }
            Transition::Play(game) => {
                let old = self.game.replace(game);
                if progress(&old) == Some(Progress::Finished) {
                    self.last_finished = old;
                }
                (self.place, self.game_origin) = (Place::Game, Place::Home);
            }
        }
    }

    fn way_back(&self) -> Place {
        if self.place == Place::Game { self.game_origin } else { Place::Home }
    }

    fn page(&self) -> Option<&dyn Page> {
        match self.place {
            Place::Home => None,
            Place::Page(index) => self.pages.get(&index).map(Box::as_ref),
            Place::Game => self.game.as_deref(),
        }
    }

    pub fn view(&self) -> View {
        let home = || self.home.view(&self.context.player(), self.game.as_deref());
        let mut view = self.page().map_or_else(home, Page::view);
        view.controls.push(Control::new(Key::HELP, "help", Action::Help));
        if self.page().is_some() && view.controls.iter().all(|control| control.key != Key::Esc) {
            let label = if self.way_back() == Place::Home { "home" } else { "back" };
            view.controls.push(Control::new(Key::Esc, label, Action::Back));
        }
        if self.is_helping {
            return help::view(view, self.page().map_or_else(home::help, Page::help));
        }
        if !self.context.messages.is_empty() {
            view.messages.clone_from(&self.context.messages);
        }
        view
    }

    /// What the latest action said.
    pub fn messages(&self) -> &[Message] {
        &self.context.messages
    }

    /// The line that asks for input, until the game is over.
    pub fn prompt(&self) -> Option<String> {
        self.page()?.prompt()
    }

    /// The game that is open, or the one before it if nothing has happened in this one.
    fn latest_game(&self) -> Option<&dyn Page> {
        let is_begun = progress(&self.game).is_some_and(|it| it != Progress::Untouched);
        let earlier = self.last_finished.as_ref().filter(|_| self.context.medium == Medium::Board);
        earlier.filter(|_| !is_begun).or(self.game.as_ref()).map(Box::as_ref)
    }

    pub fn summary(&self) -> Option<Summary> {
        self.latest_game()?.summary()
    }

    /// The line to share of each daily game that has been finished.
    pub fn daily_lines(&self) -> &[String] {
        &self.context.daily_lines
    }

    /// The review as text, if the settings ask for one. It may take a long search.
    pub fn digest(&self) -> Option<Report> {
        self.latest_game().filter(|_| self.context.settings.review)?.digest(&self.context.limits)
    }

    /// Cancelling these, from any thread, ends the search that `handle` or `start` is in.
    pub fn limits(&self) -> Limits {
        self.context.limits.clone()
    }

    /// The exit status that the warnings so far call for.
    pub fn status(&self) -> Status {
        self.context.status
    }

    pub fn catalog(&self) -> Catalog {
        self.catalog
    }

    /// The trick of the open game and its answer, to show to a class.
    pub fn lesson(&self) -> Option<View> {
        self.game.as_ref()?.lesson(&self.context.limits)
    }

    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}

fn progress(game: &Option<Box<dyn Page>>) -> Option<Progress> {
    Some(game.as_ref()?.summary()?.progress)
}
