//! The ways a command ends early, and the exit status of each.

use std::io;

use crate::rules::calculator::TooLarge;
use crate::rules::calculator::generator::Cancelled;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the player asked to leave")]
    Quit,
    #[error("the input ended")]
    EndOfInput,
    /// A bad value or file. The text names the cause and the way out.
    #[error("{0}")]
    BadInput(String),
    /// A fault in one flag. `advice` is worded for a command line, and a form or a URL words the
    /// fault in its own way.
    #[error("{advice}")]
    Flag { flag: String, fault: FlagFault, advice: String },
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("{0}")]
    Failed(String),
    /// Why a move or an answer is refused, as a sentence for the player.
    #[error("{0}")]
    Illegal(String),
    /// A line that is no move at all. Each front end ends the sentence with its way to the help.
    #[error("{0}")]
    Unclear(String),
    /// A command that other games take. Each front end adds those that this game does take.
    #[error("Not in this game.")]
    NotOffered,
    #[error("the search was cancelled")]
    Cancelled,
    /// The causes are on stderr already; only the status is left to give.
    #[error("see the messages above")]
    Reported(Status),
    #[error(transparent)]
    Search(#[from] TooLarge),
    #[error("could not read or write: {0}")]
    Io(#[from] io::Error),
}

#[derive(Debug)]
pub enum FlagFault {
    Unknown,
    Missing,
    /// The flag's value is refused, for this reason.
    BadValue(String),
    /// The flag cannot be used with this other one.
    Conflict(String),
}

/// An exit status. Where several apply, the highest wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success = 0,
    Failure = 1,
    BadInput = 2,
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Error {
    pub fn bad_input(message: impl ToString) -> Self {
        Self::BadInput(message.to_string())
    }

    pub fn flag(flag: &str, fault: FlagFault, advice: impl ToString) -> Self {
        Self::Flag { flag: flag.to_owned(), fault, advice: advice.to_string() }
    }

    /// Returns the error for a bad value, whose cause reads the same on a command line and beside a
    /// field.
    pub fn bad_value(flag: &str, cause: impl ToString) -> Self {
        Self::flag(flag, FlagFault::BadValue(cause.to_string()), cause)
    }

    pub fn conflict(flag: &str, other: &str, advice: &str) -> Self {
        Self::flag(flag, FlagFault::Conflict(other.to_owned()), advice)
    }

    pub fn illegal(sentence: impl ToString) -> Self {
        Self::Illegal(sentence.to_string())
    }

    /// Returns the flag that the error is about, if there is one.
    pub fn faulty_flag(&self) -> Option<String> {
        if let Self::Flag { flag, .. } = self { Some(flag.clone()) } else { None }
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Quit | Self::EndOfInput => Status::Success,
            // The reader has all it wanted, as in `numgames levels | head`.
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Success,
            Self::Failed(_) | Self::Cancelled | Self::Search(_) | Self::Io(_) => Status::Failure,
            Self::BadInput(_)
            | Self::Flag { .. }
            | Self::NotFound(_)
            | Self::Illegal(_)
            | Self::NotOffered
            | Self::Unclear(_) => Status::BadInput,
            Self::Reported(status) => *status,
        }
    }

    pub fn needs_report(&self) -> bool {
        self.status() != Status::Success && !matches!(self, Self::Reported(_))
    }
}

impl Status {
    /// Returns the result of a command that has already printed its errors as it went.
    pub fn into_result(self) -> Result<()> {
        if self == Self::Success { Ok(()) } else { Err(Error::Reported(self)) }
    }
}
