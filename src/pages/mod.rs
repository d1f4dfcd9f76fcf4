//! The pages: an address in, a view out. One stack of addresses is all the navigation.

mod assignment;
mod calendar;
mod errors;
pub mod estimator;
pub mod form;
mod help;
mod home;
mod map;
mod open;
mod options;
mod pack_player;
mod play;
mod player;
pub mod review;
mod run;
mod saved;
pub mod scores;
mod start;
mod summary;
mod today;
mod ways;
mod words;

use std::collections::HashMap;
use std::mem::take;

pub use self::errors::explain;
use self::words::Word;
use crate::engine::{
    Action, Address, AttemptId, Context, Control, Controller, Field, Key, Policy, ScoresTab,
    Session, Summary, Tone, View,
};
use crate::error::{Error, Result};
use crate::store::scores::ScoreFile;
use crate::teaching;
use crate::text::numbers;

/// One player's way through the pages, on the full screen or in one browser.
pub struct Site {
    pub context: Context,
    pub controller: Controller,
    pub file: ScoreFile,
    /// The page in view.
    view: View,
    /// The pages that Back leads to, the nearest last, and the action that left each.
    below: Vec<(Address, Option<Action>)>,
    /// The last result card, since making it reads the history.
    summary: Option<(AttemptId, Summary)>,
    /// The text to share of each daily game that has ended here.
    pub share_lines: Vec<String>,
    /// The past game that was looked at last.
    listed: Option<Session>,
    /// The last report on a level file, since rating one may take long.
    report: Option<View>,
    /// What each form held when it was left.
    forms: HashMap<Address, Address>,
    /// Whether the player is in a live class, where nobody hands in and the teacher shows the
    /// trick.
    pub is_pupil: bool,
    /// For a pupil, the numbers of the puzzles whose reviews are open.
    pub tricks_shown: Vec<usize>,
    /// Whether the command line said `--no-save`, which then holds for each new player.
    pub starts_unsaved: bool,
    /// Whether the command line named the player, so that a link need not ask who follows it.
    pub has_one_player: bool,
    /// Whether the player has asked for a trick that reviews leave to be discovered.
    is_trick_revealed: bool,
    /// The flag that the latest action was refused for.
    refused_field: Option<String>,
    /// The text to share that the player last asked to copy.
    pub copied: Option<String>,
    word: Word,
}

impl Site {
    /// Makes a site that shows nothing until the first `visit`.
    pub fn new(context: Context, file: ScoreFile) -> Self {
        Self {
            starts_unsaved: context.settings.player.no_save,
            has_one_player: false,
            is_trick_revealed: false,
            refused_field: None,
            copied: None,
            word: Word::default(),
            context,
            file,
            view: View::default(),
            below: Vec::new(),
            controller: Controller::new(Policy::Person, teaching::choose),
            summary: None,
            share_lines: Vec::new(),
            listed: None,
            report: None,
            forms: HashMap::new(),
            is_pupil: false,
            tricks_shown: Vec::new(),
        }
    }

    pub fn address(&self) -> &Address {
        &self.view.address
    }

    /// Returns the attempt that the page in view is about.
    pub fn session(&self) -> Option<&Session> {
        self.address().attempt_id().map(|_| self.controller.current())
    }

    /// Returns the page in view, with any messages from the latest action in place of its own.
    pub fn view(&self) -> View {
        let mut view = self.view.clone();
        if !self.context.messages.is_empty() {
            view.messages.clone_from(&self.context.messages);
            view.refused_field.clone_from(&self.refused_field);
        }
        self.word.show_in(&mut view);
        view
    }

    /// Opens an address from outside, as a link or a command line does. It makes no move.
    pub fn visit(&mut self, address: Address) -> Result<()> {
        let (below, here) = (self.below.clone(), self.view.address.clone());
        let said = if address == here { Vec::new() } else { take(&mut self.context.messages) };
        if address.page() != here.page() {
            self.word = Word::default();
        }
        // A page that was not reached from here has only the home screen behind it.
        let is_same = |known: &Address| known.page() == address.page();
        if !is_same(&here) && !below.iter().any(|(page, _)| is_same(page)) {
            self.below.clear();
            self.view.address = Address::Home;
        }
        self.go(address, None).inspect_err(|_| {
            // The page that stays in view must be about the current attempt again.
            let _ = self.enter(here.clone());
            (self.below, self.view.address) = (below, here);
            self.context.messages.extend(said);
        })
    }

    /// Carries out an action, which may take a long search. `Context::limits` can cancel it.
    pub fn handle(&mut self, action: Action) {
        let word = take(&mut self.word);
        if let Action::Spell(key) = action {
            return self.spell(word, key);
        }
        // The computer's reply is read together with the move that it answers.
        if action != Action::Reply {
            self.context.messages.clear();
        }
        self.refused_field = None;
        let here = self.view.address.clone();
        let next = self.act(here.clone(), action.clone());
        if let Err(error) = next.and_then(|next| self.go(next, Some(action))) {
            let _ = self.go(here, None);
            self.refused_field = error.faulty_flag();
            if !matches!(error, Error::Reported(_)) {
                self.context.say([Tone::Refusal.message(explain(&error, &self.context))]);
            }
        }
    }

    /// Returns the address that follows an action. An action that does not apply is ignored.
    fn act(&mut self, here: Address, action: Action) -> Result<Address> {
        match (here, action) {
            (_, Action::Go(address)) => Ok(self.forms.get(&address).cloned().unwrap_or(address)),
            (Address::Help(page), Action::Help) => Ok(*page),
            (here, Action::Help) => Ok(Address::Help(Box::new(here))),
            (here @ Address::Play { pending: Some(_), .. }, Action::Back) => {
                Ok(here.with_pending(None))
            }
            (here, Action::Back) => Ok(self.below.last().map_or(here, |(page, _)| page.clone())),
            (Address::Help(page), action) => self.act(*page, action),
            (here, Action::Copy) => {
                self.copied = self.view.to_share().map(str::to_owned);
                self.context.say([Tone::Normal.message("To copy the text, select it.")]);
                Ok(here)
            }
            (_, Action::TakeOver) => {
                self.context.take_over_unnamed_games();
                Ok(Address::Home)
            }
            (here @ Address::Review { .. }, Action::Reveal) => {
                self.is_trick_revealed = true;
                Ok(here)
            }
            (here, Action::Nudge { name, forward }) => {
                self.edit_field(here, name, |field| field.stepped(forward))
            }
            (here, Action::Toggle { name, word }) => {
                self.edit_field(here, name, |field| field.toggled(&word))
            }
            (Address::Options(command), action) => options::act(command, action, &self.context),
            (Address::Player(flags), action) if pack_player::is_asked_for(&flags) => {
                self.act_on_name(flags, action)
            }
            (Address::Player(flags), action) => {
                player::act(flags, action, self.starts_unsaved, &mut self.context)
            }
            (Address::Estimator(flags), action) => estimator::act(flags, action, &mut self.context),
            (Address::Map(command), Action::Line(number)) => self.pick_on_map(&command, &number),
            (Address::Play { command, id: None, .. }, Action::Line(line)) => {
                start::answer(command, &line)
            }
            (Address::Play { id: Some(_), pending, .. }, action) => self.play(pending, action),
            (Address::Review { id, is_listed, .. }, Action::Step(step)) => {
                Ok(Address::Review { id, is_listed, step: Some(step) })
            }
            (Address::Review { is_listed: false, .. }, action) => self.play(None, action),
            (here, _) => Ok(here),
        }
    }

    fn edit_field(
        &mut self,
        here: Address,
        name: String,
        edit: impl Fn(&Field) -> Option<String>,
    ) -> Result<Address> {
        match self.view.fields().iter().find(|field| field.name == name).and_then(edit) {
            Some(value) => self.act(here, Action::SetField { name, value }),
            None => Ok(here),
        }
    }

    /// Makes the view of an address that `enter` has returned.
    fn show(&mut self, address: Address) -> Result<View> {
        let left = self.below.iter().find(|(page, _)| *page == address);
        let left_by = left.and_then(|(_, action)| action.clone());
        match address {
            Address::Home | Address::Latest => Ok(self.home(left_by)),
            Address::Day(date) => today::view(date, &self.context),
            Address::Saved => Ok(saved::view(&self.context)),
            Address::Ways(command) => ways::view(command, left_by, &self.context),
            Address::Options(command) => options::view(command, &self.context),
            Address::Player(flags) if pack_player::is_asked_for(&flags) => self.name_form(flags),
            Address::Player(flags) => Ok(player::view(flags, self.starts_unsaved, &self.context)),
            Address::Estimator(flags) => estimator::view(flags, &self.context),
            Address::Report(flags) => self.report(flags),
            Address::Scores(tab) => scores::view(tab, left_by, &self.context),
            Address::Map(command) => self.map(command),
            Address::HandIn(id) => self.hand_in(id),
            Address::Play { command, id: None, .. } => start::view(command),
            Address::Play { pending, .. } => Ok(self.board(pending)),
            Address::Review { id, is_listed, step } => self.review(id, is_listed, step),
            Address::Help(page) => self.show(*page).map(help::view),
        }
    }

    fn go(&mut self, address: Address, by: Option<Action>) -> Result<()> {
        let address = self.enter(address)?;
        let view = self.show(address)?;
        self.context.warn_of_trouble();
        let left = std::mem::replace(&mut self.view, view).address;
        if matches!(left, Address::Options(_) | Address::Estimator(_)) {
            self.forms.insert(left.page(), left.clone());
        }
        self.below.push((left, by));
        self.stack(self.view.address.clone());
        self.below.pop();

        if !matches!(self.view.address, Address::Help(_)) {
            self.view.controls.push(Control::new(Key::HELP, "help", Action::Help));
        }
        let label = self.below.last().map(|(page, _)| match (page, &self.view.address) {
            (_, Address::Play { pending: Some(_), .. }) => "back",
            (Address::Home, Address::Help(_)) => "back",
            (Address::Home, _) => "home",
            (Address::Map(_), Address::Play { .. } | Address::HandIn(_)) => "map",
            _ => "back",
        });
        self.view.controls.extend(label.map(|label| Control::new(Key::Esc, label, Action::Back)));
        Ok(())
    }

    /// Puts a page on the stack, in place of any that are as deep, and over its parent.
    fn stack(&mut self, address: Address) {
        let is_play = matches!(address, Address::Play { .. });
        self.below.retain(|(page, _)| {
            depth(page) < depth(&address) && !(is_play && matches!(page, Address::Options(_)))
        });
        let top = self.below.last().map(|(page, _)| page);
        let overview = Address::Scores(ScoresTab::Overview);
        let parent = match &address {
            Address::Help(page) => Some((**page).clone()).filter(|page| top != Some(page)),
            Address::Play { id: Some(_), .. } => map::of(&self.controller.current().attempt.puzzle),
            Address::HandIn(id) => Some(id.map()),
            Address::Scores(tab) if *tab != ScoresTab::Overview && top != Some(&overview) => {
                Some(overview)
            }
            Address::Review { is_listed: false, .. } => {
                Some(self.controller.current().attempt.address())
            }
            Address::Review { .. }
                if !matches!(top, Some(Address::Scores(ScoresTab::Games { .. }))) =>
            {
                Some(Address::Scores(ScoresTab::OWN_GAMES))
            }
            _ => None,
        };
        if let Some(parent) = parent {
            self.stack(parent);
        }
        self.below.push((address, None));
    }
}

/// Reads a number from 1 to `max` that the player has typed or picked.
fn read_number(line: &str, max: usize) -> Result<usize> {
    numbers::parse(line, 1..=max).map_err(|cause| Error::illegal(format!("Sorry, {cause}.")))
}

/// Returns the action of a tile that stands for a number, which is the same as typing it.
fn pick(number: usize) -> Action {
    Action::Line(number.to_string())
}

fn depth(address: &Address) -> u8 {
    match address {
        Address::Home => 0,
        Address::Ways(_) | Address::Scores(ScoresTab::Overview) => 1,
        Address::Play { .. } | Address::Latest | Address::HandIn(_) => 3,
        Address::Review { .. } => 4,
        Address::Help(_) => 5,
        _ => 2,
    }
}
