//! The games and tools that an engine offers, with their types erased so that they fit one list.

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::comparison::Judgement;
use super::presets::PresetsPage;
use super::question::Asking;
use super::session::{Session, StoredGame};
use super::{Context, GAME_LOCATION, Game, Info, Medium, Page, Seed, home};
use crate::error::{Error, Result};
use crate::store::scores::{Played, Saved};

#[derive(Clone, Copy)]
pub struct Catalog {
    pub games: &'static [GameEntry],
    pub tools: &'static [ToolEntry],
}

pub struct GameEntry {
    pub info: Info,
    add_flags: fn(Command) -> Command,
    start: fn(&Launch, &mut Context) -> Result<Box<dyn Page>>,
    pub(super) resume: fn(&Saved, &mut Context) -> Result<Box<dyn Page>>,
    pub(super) judge: fn(&Played, &mut Context) -> Result<Judgement>,
    /// Opens the review of a stored game.
    pub review: fn(&Played, &mut Context) -> Result<Box<dyn Page>>,
    /// A stored command in words, such as "Higher or lower".
    pub name_of: fn(&str) -> String,
    /// See `Game::series`.
    pub series: fn(&str) -> Option<&'static str>,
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

impl Catalog {
    /// Every `Engine::location`.
    pub fn locations(self) -> impl Iterator<Item = &'static str> {
        ["", GAME_LOCATION].into_iter().chain(home::page_names(self))
    }
}

impl GameEntry {
    pub const fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            add_flags: G::Options::augment_args,
            start: start::<G>,
            resume: Session::<G>::resume,
            judge: StoredGame::<G>::judge,
            review: StoredGame::<G>::open,
            name_of: |command| options::<G>(command).map_or(command.to_owned(), |it| G::name(&it)),
            series: |command| G::series(command.splitn(3, ' ').nth(2)?),
        }
    }

    /// The subcommand with the game's own flags.
    pub fn command(&self) -> Command {
        let command = (self.add_flags)(Command::new(self.info.name));
        command.about(self.info.summary).after_help(self.info.examples).allow_negative_numbers(true)
    }

    pub fn launch(&'static self, flags: &[&str]) -> Result<Launch> {
        Ok(Launch { game: self, flags: self.parse(flags.iter().map(ToString::to_string))? })
    }

    fn parse(&self, flags: impl Iterator<Item = String>) -> Result<ArgMatches> {
        self.command().no_binary_name(true).try_get_matches_from(flags).map_err(Error::bad_input)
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

fn options<G: Game>(command: &str) -> Result<G::Options> {
    let words = shell_words::split(command).map_err(Error::bad_input)?;
    let flags = GameEntry::of::<G>().parse(words.into_iter().skip(2))?;
    G::Options::from_arg_matches(&flags).map_err(Error::bad_input)
}

/// The game that a stored command gives, with `seed` unless the command names one.
pub(super) fn rebuild<G: Game>(
    command: &str,
    seed: Option<Seed>,
    context: &mut Context,
) -> Result<G> {
    let options = options::<G>(command)?;
    context.pinned_seed = seed;
    let game = G::new(&options, context);
    context.pinned_seed = None;
    game
}
