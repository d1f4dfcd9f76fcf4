//! A page, as a value that prints as a URL.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Flags, Launch, TryId};
use crate::error::{Error, Result};
use crate::text::numbers::{self, joined};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Address {
    #[default]
    Home,
    /// The flags of a form are what its fields hold, and need not be valid.
    Options(Launch),
    Player(Flags),
    Estimator(Flags),
    Scores(ScoresTab),
    /// The map of the pack that this opens, or has a place in.
    Map(Launch),
    /// Leads on to the game that was played last.
    Latest,
    /// The try with this id, if it is the player's, and else one at what the launch gives.
    Play {
        launch: Launch,
        id: Option<TryId>,
        /// The tiles of a move that is not whole yet.
        picked: Vec<usize>,
    },
    /// With a `step`, the board shows the position after so many moves.
    Review {
        id: TryId,
        /// Whether it is opened from the list of past games, where it may be anyone's.
        is_listed: bool,
        step: Option<usize>,
    },
    Help(Box<Address>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ScoresTab {
    Progress,
    Boards,
    Today,
    /// Pages count from 1.
    Games {
        page: u32,
    },
}

impl Address {
    pub fn play(launch: Launch) -> Self {
        Self::Play { launch, id: None, picked: Vec::new() }
    }

    pub fn with_picked(self, picked: Vec<usize>) -> Self {
        match self {
            Self::Play { launch, id, .. } => Self::Play { launch, id, picked },
            other => other,
        }
    }

    /// The try that the player can act on from here.
    pub fn try_id(&self) -> Option<TryId> {
        match self {
            Self::Play { id, .. } => *id,
            Self::Review { id, is_listed: false, .. } => Some(*id),
            Self::Help(page) => page.try_id(),
            _ => None,
        }
    }

    /// Without what changes while one stays on the page.
    pub fn page(&self) -> Self {
        match self.clone() {
            Self::Options(launch) => Self::Options(Launch::bare(&launch.game)),
            Self::Player(_) => Self::Player(Flags::default()),
            Self::Estimator(_) => Self::Estimator(Flags::default()),
            Self::Review { id, is_listed, .. } => Self::Review { id, is_listed, step: None },
            other => other.with_picked(Vec::new()),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Home => write!(f, "/"),
            Self::Options(Launch { game, flags }) => write!(f, "/{game}{}", flags.to_query()),
            Self::Player(flags) => write!(f, "/player{}", flags.to_query()),
            Self::Estimator(flags) => write!(f, "/difficulty{}", flags.to_query()),
            Self::Scores(ScoresTab::Progress) => write!(f, "/scores"),
            Self::Scores(ScoresTab::Boards) => write!(f, "/scores/boards"),
            Self::Scores(ScoresTab::Today) => write!(f, "/scores/today"),
            Self::Scores(ScoresTab::Games { page }) => write!(f, "/scores/games?page={page}"),
            Self::Map(Launch { game, flags }) => write!(f, "/map/{game}{}", flags.to_query()),
            Self::Latest => write!(f, "/play"),
            Self::Play { launch, id, picked } => {
                let flags = launch.flags.clone().with_some("try", *id);
                let flags = flags.with_if(!picked.is_empty(), "picked", joined(picked, " "));
                write!(f, "/play/{}{}", launch.game, flags.to_query())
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
        ["player"] => Address::Player(flags),
        ["difficulty"] => Address::Estimator(flags),
        ["scores"] => Address::Scores(ScoresTab::Progress),
        ["scores", "boards"] => Address::Scores(ScoresTab::Boards),
        ["scores", "today"] => Address::Scores(ScoresTab::Today),
        ["scores", "games"] => {
            let page = number("page", &flags.get("page").unwrap_or("1".into()), 1)?;
            Address::Scores(ScoresTab::Games { page })
        }
        ["map", game] => Address::Map(Launch::new(game, flags)),
        ["play"] => Address::Latest,
        ["play", game] => {
            let id = flags.take("try").map(|id| id.parse()).transpose()?;
            let tiles = flags.take("picked").unwrap_or_default();
            let picked = tiles.split_whitespace().map(|it| Ok(number("picked", it, 0)? as usize));
            let picked = picked.collect::<Result<_>>()?;
            Address::Play { launch: Launch::new(game, flags), id, picked }
        }
        ["review", id] | ["scores", "games", id] => {
            let step = flags.get("step").map(|step| number("step", &step, 0)).transpose()?;
            Address::Review {
                id: id.parse()?,
                is_listed: segments[0] == "scores",
                step: step.map(|step| step as usize),
            }
        }
        [game] => Address::Options(Launch::new(game, flags)),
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
