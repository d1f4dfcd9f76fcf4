//! The reasons for which a level, a keypad or a portal is refused.

use super::{Button, LabelError, MAX_BUTTONS, MAX_NUMBER, MAX_OPS};

/// The error for a level that is refused. It prints as the reason.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct InvalidLevel(pub(super) LevelError);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelError {
    #[error(transparent)]
    Label(#[from] LabelError),
    #[error("a level has 1 to {MAX_BUTTONS} buttons, and this one has {0}")]
    ButtonCount(usize),
    #[error("the button {0} is listed twice")]
    RepeatedButton(Button),
    #[error("Recall comes with Store; list only Store")]
    RecallListed,
    #[error("the start must fit the display, which holds -{MAX_NUMBER} to {MAX_NUMBER}")]
    StartOffDisplay,
    #[error("the target must fit the display, which holds -{MAX_NUMBER} to {MAX_NUMBER}")]
    TargetOffDisplay,
    #[error("with buttons, ops can be at most {MAX_OPS}")]
    TooManyOps,
    #[error(
        "a portal names two digit places from 1 to 6, counted from the right, the larger first, as \
         in 3to1"
    )]
    Portal,
}
