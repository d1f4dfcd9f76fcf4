//! The games and tools that an engine offers, with their types erased so that they fit one list.

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::presets::PresetsPage;
use super::question::Asking;
use super::session::Session;
use super::{Context, Game, Info, Medium, Page};
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Catalog {
    pub games: &'static [GameEntry],
    pub tools: &'static [ToolEntry],
}

pub struct GameEntry {
    pub info: Info,
    add_flags: fn(Command) -> Command,
    start: fn(&Launch, &mut Context) -> Result<Box<dyn Page>>,
}

pub struct ToolEntry {
    /// The subcommand that does the same in lines.
    pub name: &'static str,
    pub label: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub page: fn() -> Box<dyn Page>,
}

/// A game, and the flags to start it with.
#[derive(Clone)]
pub struct Launch {
    pub game: &'static GameEntry,
    pub flags: ArgMatches,
}

impl GameEntry {
    pub const fn of<G: Game>() -> Self {
        Self { info: G::INFO, add_flags: G::Options::augment_args, start: start::<G> }
    }

    /// The subcommand with the game's own flags.
    pub fn command(&self) -> Command {
        let command = (self.add_flags)(Command::new(self.info.name));
        command.about(self.info.summary).after_help(self.info.examples).allow_negative_numbers(true)
    }

    pub fn launch(&'static self, flags: &[&str]) -> Result<Launch> {
        let flags = self.command().no_binary_name(true).try_get_matches_from(flags);
        Ok(Launch { game: self, flags: flags.map_err(Error::bad_input)? })
    }
}

impl Launch {
    pub fn start(&self, context: &mut Context) -> Result<Box<dyn Page>> {
        (self.game.start)(self, context)
    }
}

fn start<G: Game>(launch: &Launch, context: &mut Context) -> Result<Box<dyn Page>> {
    let options = G::Options::from_arg_matches(&launch.flags).map_err(Error::bad_input)?;
    if context.medium == Medium::Board && G::offers_presets(&options) {
        return Ok(Box::new(PresetsPage(launch.game)));
    }
    Ok(match G::question(&options).filter(|_| context.medium != Medium::Pipe) {
        Some(question) => Box::new(Asking::<G> { options, question }),
        None => Session::start(G::new(&options, context)?, context),
    })
}
