//! The token by which a form that was posted from an outdated page is recognised.

use super::Fields;
use crate::engine::{Address, Attempt, AttemptId, Confirmation, Pending};
use crate::pages::Site;
use crate::text::names::player_key;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Identifies the page and the state that a form was drawn for. A token stays valid across a
/// restart of the server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FormToken {
    page: u64,
    /// A hash of the player and, in a game, of its position. The seed is left out, since it may be
    /// a secret.
    pub(super) state: u64,
    pub id: Option<AttemptId>,
    /// The confirmation that the page asks for.
    pub(super) confirmation: Option<Confirmation>,
}

impl FormToken {
    pub fn of(site: &Site) -> Self {
        fn hash(value: impl Hash) -> u64 {
            BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
        }
        let id = site.address().attempt_id();
        let position = site.session().map(|session| {
            let Attempt { puzzle, events, outcome, .. } = &session.attempt;
            (puzzle.setup(), events.iter().map(ToString::to_string).collect::<Vec<_>>(), outcome)
        });
        // A game that is resumed may have equal tiles in other places.
        let tiles = id.map(|_| site.view().tiles().map(|it| it.label.clone()).collect::<Vec<_>>());
        let state = hash((player_key(site.context.player()), position, tiles));
        let confirmation = match site.address() {
            Address::Play { pending: Some(Pending::Asked(question)), .. } => Some(*question),
            _ => None,
        };
        Self { page: hash(site.address().page()), state, id, confirmation }
    }

    /// Returns the token that a form carries, if it has a readable one.
    pub fn posted_in(form: &Fields) -> Option<Self> {
        let mut parts = form.get("turn")?.splitn(4, '-');
        Some(Self {
            page: parts.next()?.parse().ok()?,
            state: parts.next()?.parse().ok()?,
            id: parts.next()?.parse().ok(),
            confirmation: parts.next().and_then(Confirmation::from_word),
        })
    }

    /// Adds this token's attempt to `address`. A link to a puzzle names no attempt, but the page
    /// that it led to does.
    pub(super) fn pin(self, address: Address) -> Address {
        match address {
            Address::Play { command, id, pending } => {
                // Input that is pending in another attempt was not on the form's page.
                let pending = pending.filter(|_| self.id == id);
                Address::Play { command, id: self.id.or(id), pending }
            }
            Address::Help(page) => Address::Help(Box::new(self.pin(*page))),
            other => other,
        }
    }
}

impl fmt::Display for FormToken {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let id = self.id.map(|id| id.to_string()).unwrap_or_default();
        write!(f, "{}-{}-{id}", self.page, self.state)?;
        self.confirmation.map_or(Ok(()), |question| write!(f, "-{}", question.to_word()))
    }
}
