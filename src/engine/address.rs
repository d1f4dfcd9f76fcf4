//! A page, as a value that prints as a URL.

use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{AttemptId, Flags, GameCommand, PackId, Seed};
use crate::error::{Error, Result};
use crate::text::numbers;

/// No move takes nearly this many characters.
const MAX_TYPED_CHARS: usize = 60;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Address {
    #[default]
    Home,
    /// The daily games of a date, or else of today.
    Day(Option<Date>),
    /// The games to go on with.
    Saved,
    /// The ways to play the game that the command belongs to.
    Ways(GameCommand),
    /// A game's form. Here and in the next two, the flags are what the fields hold, valid or not.
    Options(GameCommand),
    Player(Flags),
    Estimator(Flags),
    /// The estimator's report on the level file that the flags name.
    Report(Flags),
    Scores(ScoresTab),
    /// The map of the pack that the command opens, or has a place in.
    Map(GameCommand),
    /// The hand-in code for an assigned pack.
    HandIn(PackId),
    /// Leads on to the game that was played last.
    Latest,
    /// The attempt with this id if it is the player's, and otherwise one at the command's puzzle.
    Play {
        command: GameCommand,
        id: Option<AttemptId>,
        pending: Option<Pending>,
    },
    /// A review. With a `step`, the board shows the position after that many moves.
    Review {
        id: AttemptId,
        /// Whether the review is opened from the list of past games, where it may be anyone's.
        is_listed: bool,
        step: Option<usize>,
    },
    Help(Box<Address>),
}

/// What the player has begun on a board, and not yet gone through with.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Pending {
    /// The keys of a move that is not whole yet.
    Typed(String),
    Asked(Confirmation),
}

/// An action that may cost a game or its rank, so that the player is asked to confirm it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Confirmation {
    GiveUp,
    Afresh,
    Dismiss,
    Undo(usize),
    Restart,
}

impl Confirmation {
    pub fn to_word(self) -> String {
        match self {
            Self::GiveUp => "give-up".to_owned(),
            Self::Afresh => "afresh".to_owned(),
            Self::Dismiss => "dismiss".to_owned(),
            Self::Undo(count) => format!("undo-{count}"),
            Self::Restart => "restart".to_owned(),
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        let count = word.strip_prefix("undo-").and_then(|count| count.parse().ok());
        let others = [Self::GiveUp, Self::Afresh, Self::Dismiss, Self::Restart];
        count.map(Self::Undo).or(others.into_iter().find(|it| it.to_word() == word))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ScoresTab {
    Overview,
    Ratings,
    Bests,
    Boards,
    Today,
    /// Pages count from 1.
    Games {
        page: u32,
        is_everyones: bool,
    },
}

impl ScoresTab {
    pub const OWN_GAMES: Self = Self::Games { page: 1, is_everyones: false };
}

impl Pending {
    pub fn typed(keys: String) -> Result<Option<Self>> {
        if keys.chars().count() > MAX_TYPED_CHARS {
            return Err(Error::illegal("That is too long for a move."));
        }
        Ok((!keys.is_empty()).then_some(Self::Typed(keys)))
    }
}

impl Address {
    pub fn play(command: GameCommand) -> Self {
        Self::Play { command, id: None, pending: None }
    }

    pub fn with_pending(self, pending: Option<Pending>) -> Self {
        match self {
            Self::Play { command, id, .. } => Self::Play { command, id, pending },
            other => other,
        }
    }

    /// Returns the attempt that the player can act on from this page.
    pub fn attempt_id(&self) -> Option<AttemptId> {
        match self {
            Self::Play { id, .. } => *id,
            Self::Review { id, is_listed: false, .. } => Some(*id),
            Self::Help(page) => page.attempt_id(),
            _ => None,
        }
    }

    /// Returns the address without the parts that change while the player stays on the page.
    pub fn page(&self) -> Self {
        match self.clone() {
            Self::Options(command) => Self::Options(GameCommand::bare(&command.game)),
            Self::Player(_) => Self::Player(Flags::default()),
            Self::Estimator(_) => Self::Estimator(Flags::default()),
            Self::Review { id, is_listed, .. } => Self::Review { id, is_listed, step: None },
            other => other.with_pending(None),
        }
    }
}

impl PackId {
    pub fn map(self) -> Address {
        Address::Map(self.command())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Home => write!(f, "/"),
            Self::Day(None) => write!(f, "/today"),
            Self::Day(Some(date)) => write!(f, "/today?date={date}"),
            Self::Saved => write!(f, "/saved"),
            Self::Options(GameCommand { game, flags }) => write!(f, "/{game}{}", flags.to_query()),
            Self::Ways(GameCommand { game, flags }) => {
                write!(f, "/ways/{game}{}", flags.to_query())
            }
            Self::Player(flags) => write!(f, "/player{}", flags.to_query()),
            Self::Estimator(flags) => write!(f, "/difficulty{}", flags.to_query()),
            Self::Report(flags) => write!(f, "/report{}", flags.to_query()),
            Self::Scores(ScoresTab::Overview) => write!(f, "/scores"),
            Self::Scores(ScoresTab::Ratings) => write!(f, "/scores/ratings"),
            Self::Scores(ScoresTab::Bests) => write!(f, "/scores/bests"),
            Self::Scores(ScoresTab::Boards) => write!(f, "/scores/boards"),
            Self::Scores(ScoresTab::Today) => write!(f, "/scores/today"),
            Self::Scores(ScoresTab::Games { page, is_everyones }) => {
                let flags = Flags::default().with("page", page);
                write!(
                    f,
                    "/scores/games{}",
                    flags.with_if(*is_everyones, "everyone", "").to_query()
                )
            }
            Self::Map(GameCommand { game, flags }) => write!(f, "/map/{game}{}", flags.to_query()),
            Self::HandIn(id) => write!(f, "/hand-in/{id}"),
            Self::Latest => write!(f, "/play"),
            Self::Play { command, id, pending } => {
                let flags = command.flags.clone().with_some("try", *id);
                let flags = match pending {
                    None => flags,
                    Some(Pending::Typed(keys)) => flags.with("typed", keys),
                    Some(Pending::Asked(confirmation)) => flags.with("ask", confirmation.to_word()),
                };
                write!(f, "/play/{}{}", command.game, flags.to_query())
            }
            Self::Review { id, is_listed, step } => {
                let step = step.map(|step| format!("?step={step}")).unwrap_or_default();
                write!(f, "/{}/{id}{step}", if *is_listed { "scores/games" } else { "review" })
            }
            Self::Help(page) if **page == Self::Home => write!(f, "/help"),
            Self::Help(page) => write!(f, "/help{page}"),
        }
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self> {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        match segments[..] {
            ["help", ref page @ ..] => Ok(Self::Help(Box::new(read(page, query)?))),
            _ => read(&segments, query),
        }
    }
}

fn read(segments: &[&str], query: &str) -> Result<Address> {
    let mut flags = Flags::from_query(query);
    let number = |name: &str, text: &str, least: u32| {
        numbers::parse(text, least..=u32::MAX)
            .map_err(|cause| Error::BadInput(format!("{name}: {cause}")))
    };
    Ok(match *segments {
        [] => Address::Home,
        ["today"] => {
            let date = flags.get("date").map(|date| Seed::parse_date(&date)).transpose();
            Address::Day(date.map_err(Error::bad_input)?)
        }
        ["saved"] => Address::Saved,
        ["player"] => Address::Player(flags),
        ["difficulty"] => Address::Estimator(flags),
        ["report"] => Address::Report(flags),
        ["scores"] => Address::Scores(ScoresTab::Overview),
        ["scores", "ratings"] => Address::Scores(ScoresTab::Ratings),
        ["scores", "bests"] => Address::Scores(ScoresTab::Bests),
        ["scores", "boards"] => Address::Scores(ScoresTab::Boards),
        ["scores", "today"] => Address::Scores(ScoresTab::Today),
        ["scores", "games"] => {
            let page = number("page", &flags.get("page").unwrap_or("1".into()), 1)?;
            Address::Scores(ScoresTab::Games { page, is_everyones: flags.is_on("everyone")? })
        }
        ["ways", game] => Address::Ways(GameCommand::new(game, flags)),
        ["map", game] => Address::Map(GameCommand::new(game, flags)),
        ["hand-in", id] => Address::HandIn(id.parse()?),
        ["play"] => Address::Latest,
        ["play", game] => {
            let id = flags.take("try").map(|id| id.parse()).transpose()?;
            let typed = Pending::typed(flags.take("typed").unwrap_or_default())?;
            let asked = flags.take("ask").and_then(|it| Confirmation::from_word(&it));
            let pending = asked.map(Pending::Asked).or(typed);
            Address::Play { command: GameCommand::new(game, flags), id, pending }
        }
        ["review", id] | ["scores", "games", id] => {
            let step = flags.get("step").map(|step| number("step", &step, 0)).transpose()?;
            Address::Review {
                id: id.parse()?,
                is_listed: segments[0] == "scores",
                step: step.map(|step| step as usize),
            }
        }
        [game] => Address::Options(GameCommand::new(game, flags)),
        _ => return Err(Error::NotFound("page")),
    })
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

impl TryFrom<String> for Address {
    type Error = Error;

    fn try_from(url: String) -> Result<Self> {
        url.parse()
    }
}
