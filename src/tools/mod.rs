//! The commands that are not games.

pub mod difficulty;
pub mod export;
pub mod levels;
pub mod manuals;
pub mod results;
pub mod scores;
pub mod worksheet;

use std::path::Path;
use std::sync::Arc;

use crate::engine::{Context, Pack};
use crate::error::Result;
use crate::games::packs;
use crate::store;
use crate::text::levels::Reading;
use crate::ui::plain::Console;

/// Names each of its bad lines.
pub fn open_pack(
    path: &Path,
    reading: &Reading,
    context: &mut Context,
    console: &Console,
) -> Result<Arc<Pack>> {
    let (label, text) = store::read_pack(path)?;
    let pack = packs::open_as(&label, &text, reading, context);
    console.tell_all(context)?;
    pack
}
