//! A request for a game, as a command line, a form or a URL spells it.

use std::borrow::Cow;
use std::error::Error as _;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::str::FromStr;

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::error::{Error, FlagFault, Result};

/// Stored commands are compared and hashed as text, and have quotes around the values of these flags
/// whatever they hold. The two lists are part of the stored formats, so they must never change.
const DOUBLE_QUOTED: [&str; 2] = ["buttons", "numbers"];
const SINGLE_QUOTED: [&str; 2] = ["file", "columns"];

/// Flags by their long names. A switch has an empty value.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Flags(Vec<(String, OsString)>);

/// A game's name and its flags, which `Display` writes as the command that is stored.
///
/// With `{:#}` the command can be pasted into any shell: PowerShell would split a list at bare
/// commas.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct GameCommand {
    pub game: String,
    pub flags: Flags,
}

impl Flags {
    /// Returns the flags of `command` that were given on the command line.
    pub fn given(command: &Command, matches: &ArgMatches) -> Self {
        let mut flags = Self::default();
        for arg in command.get_arguments() {
            let id = arg.get_id().as_str();
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                let mut values = Vec::new();
                if arg.get_action().takes_values() {
                    values.extend(matches.get_raw(id).into_iter().flatten());
                }
                let gap = arg.get_value_delimiter().unwrap_or(' ').to_string();
                let name = arg.get_long().unwrap_or_default().to_owned();
                flags.0.push((name, values.join(OsStr::new(&gap))));
            }
        }
        flags
    }

    pub fn from_query(query: &str) -> Self {
        let pairs: Vec<(String, String)> = serde_urlencoded::from_str(query).unwrap_or_default();
        Self(pairs.into_iter().map(|(name, value)| (name, value.into())).collect())
    }

    /// Writes the flags as a URL's query, which starts with `?` unless it is empty.
    pub fn to_query(&self) -> String {
        let mut query = String::new();
        for pair in self.iter() {
            query.push(if query.is_empty() { '?' } else { '&' });
            query += serde_urlencoded::to_string([pair]).unwrap_or_default().trim_end_matches('=');
        }
        query
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, Cow<'_, str>)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.to_string_lossy()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.iter().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    pub fn is_on(&self, switch: &str) -> Result<bool> {
        self.get(switch).map_or(Ok(false), |value| is_on(switch, &value))
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let value = self.get(name)?.into_owned();
        self.0.retain(|(other, _)| other != name);
        Some(value)
    }

    /// Adds a flag at the end, in place of any that has its name.
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.take(name);
        self.0.push((name.to_owned(), value.to_string().into()));
        self
    }

    /// Adds the other flags at the end, in place of any that have their names.
    pub fn and(self, others: &Self) -> Self {
        others.iter().fold(self, |flags, (name, value)| flags.with(name, value))
    }

    pub fn with_some(self, name: &str, value: Option<impl fmt::Display>) -> Self {
        if let Some(value) = value { self.with(name, value) } else { self }
    }

    pub fn with_if(self, is_wanted: bool, name: &str, value: impl fmt::Display) -> Self {
        if is_wanted { self.with(name, value) } else { self }
    }

    /// Reads the flags as `command` defines them.
    pub fn parse(&self, command: Command) -> Result<ArgMatches> {
        let mut words = Vec::new();
        for (name, value) in &self.0 {
            let arg = command.get_arguments().find(|arg| arg.get_long() == Some(name));
            let unknown = || Error::flag(name, FlagFault::Unknown, format!("there is no --{name}"));
            let mut word = OsString::from(format!("--{name}"));
            if arg.ok_or_else(unknown)?.get_action().takes_values() {
                word.extend([OsStr::new("="), value]);
            } else if !is_on(name, &value.to_string_lossy())? {
                continue;
            }
            words.push(word);
        }
        command.no_binary_name(true).try_get_matches_from(words).map_err(|error| explain(&error))
    }
}

fn is_on(switch: &str, value: &str) -> Result<bool> {
    match value.to_lowercase().as_str() {
        "" | "yes" | "true" | "on" | "1" => Ok(true),
        "no" | "false" | "off" | "0" => Ok(false),
        _ => {
            let fault = FlagFault::BadValue("it is either yes or no".to_owned());
            Err(Error::flag(switch, fault, format!("--{switch} takes no value")))
        }
    }
}

/// Makes an error that a page can word from one of clap's, whose text suits only a command line.
fn explain(error: &clap::Error) -> Error {
    let told = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let first_flag = |kind| {
        let args = told(kind);
        args.split([' ', ',']).next().unwrap_or_default().trim_start_matches('-').to_owned()
    };
    let choices = told(ContextKind::ValidValue);
    let fault = match (error.kind(), error.source()) {
        (_, Some(cause)) => FlagFault::BadValue(cause.to_string()),
        (ErrorKind::ArgumentConflict, _) => FlagFault::Conflict(first_flag(ContextKind::PriorArg)),
        (ErrorKind::MissingRequiredArgument, _) => FlagFault::Missing,
        (kind, _) if choices.is_empty() => FlagFault::BadValue(kind.to_string()),
        _ => FlagFault::BadValue(format!("it must be one of {choices}")),
    };
    Error::flag(&first_flag(ContextKind::InvalidArg), fault, error)
}

impl GameCommand {
    pub fn new(game: &str, flags: Flags) -> Self {
        Self { game: game.to_owned(), flags }
    }

    pub fn bare(game: &str) -> Self {
        Self::new(game, Flags::default())
    }

    pub fn with(self, name: &str, value: impl fmt::Display) -> Self {
        Self { flags: self.flags.with(name, value), ..self }
    }
}

impl fmt::Display for GameCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "numgames {}", self.game)?;
        for (name, value) in self.flags.iter() {
            match name {
                _ if DOUBLE_QUOTED.contains(&name) => write!(f, " --{name} \"{value}\""),
                _ if SINGLE_QUOTED.contains(&name) => write!(f, " --{name} '{value}'"),
                _ if value.is_empty() => write!(f, " --{name}"),
                _ if value.contains(' ') || f.alternate() && value.contains(',') => {
                    write!(f, " --{name} \"{value}\"")
                }
                _ => write!(f, " --{name} {value}"),
            }?;
        }
        Ok(())
    }
}

impl FromStr for GameCommand {
    type Err = Error;

    fn from_str(command: &str) -> Result<Self> {
        let words = shell_words::split(command).map_err(Error::bad_input)?;
        let mut words = words.into_iter().skip_while(|word| word == "numgames").peekable();
        let mut command = Self::bare(&words.next().ok_or(Error::NotFound("game"))?);
        while let Some(word) = words.next() {
            let no_flag = || Error::BadInput(format!("{word} is not a flag"));
            let name = word.strip_prefix("--").ok_or_else(no_flag)?.to_owned();
            let value = words.next_if(|next| !next.starts_with("--")).unwrap_or_default();
            command.flags.0.push((name, value.into()));
        }
        Ok(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_command_reads_back_as_itself_also_by_way_of_a_query() {
        for command in [
            "numgames guess --hints 9,3 --daily",
            "numgames lame --takes \"1 3 4\"",
            "numgames calc --start -5 --target 2 --ops 1 --buttons \"-1 +/- [+]1\" --portal 3to1",
            "numgames calc --file '/a b/\"c\"&d=.csv' --level 2",
        ] {
            let GameCommand { game, flags } = command.parse().unwrap();
            let flags = Flags::from_query(&flags.to_query()[1..]);
            assert_eq!(GameCommand { game, flags }.to_string(), command);
        }
    }

    #[test]
    fn a_switch_in_an_address_can_be_said_to_be_off() {
        let is_on = |query| Flags::from_query(query).is_on("daily").ok();
        assert_eq!(
            ["", "daily", "daily=no", "daily=maybe"].map(is_on),
            [Some(false), Some(true), Some(false), None]
        );
    }
}
