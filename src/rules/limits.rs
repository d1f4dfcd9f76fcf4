//! The limits that stop a long search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) const MAX_POSITIONS: usize = 10_000_000;

/// The limits at which a search gives up: a number of positions, or a cancellation by another
/// thread.
#[derive(Debug, Clone)]
pub(crate) struct Limits {
    pub(crate) max_positions: usize,
    /// The cancellation flag, which all clones share.
    is_cancelled: Arc<AtomicBool>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(MAX_POSITIONS)
    }
}

impl Limits {
    pub(crate) fn new(max_positions: usize) -> Self {
        Self { max_positions, is_cancelled: Arc::default() }
    }

    pub(crate) fn set_cancelled(&self, is_cancelled: bool) {
        self.is_cancelled.store(is_cancelled, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
