//! The games' subcommands, such as `numgames guess`. There is one for each entry of `GAMES`.

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};

use crate::engine::{Flags, GameCommand, Settings};
use crate::games::GAMES;

pub struct GameSubcommand {
    pub command: GameCommand,
    pub settings: Settings,
}

impl Subcommand for GameSubcommand {
    fn augment_subcommands(root: clap::Command) -> clap::Command {
        let games = GAMES.iter().map(|game| game.subcommand().next_help_heading(None));
        root.subcommands(games.map(Settings::augment_args))
    }

    fn augment_subcommands_for_update(root: clap::Command) -> clap::Command {
        Self::augment_subcommands(root)
    }

    fn has_subcommand(name: &str) -> bool {
        GAMES.iter().any(|game| game.info.name == name)
    }
}

impl FromArgMatches for GameSubcommand {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let named =
            GAMES.iter().find_map(|it| Some((it, matches.subcommand_matches(it.info.name)?)));
        let (game, matches) =
            named.ok_or_else(|| clap::Error::new(ErrorKind::InvalidSubcommand))?;
        let command = GameCommand::new(game.info.name, Flags::given(&game.subcommand(), matches));
        Ok(Self { command, settings: Settings::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
