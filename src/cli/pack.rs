//! Opens the pack that a command line names.

use std::path::Path;
use std::sync::Arc;

use crate::engine::{Context, Pack};
use crate::error::Result;
use crate::levels::ImportOptions;
use crate::store;
use crate::teaching::packs;
use crate::ui::plain::Console;

/// Names each of its bad lines.
pub fn open_pack(
    path: &Path,
    reading: &ImportOptions,
    context: &mut Context,
    console: &Console,
) -> Result<Arc<Pack>> {
    let (label, text) = read_pack(path)?;
    let pack = packs::open_as(&label, &text, reading, context);
    console.print_pending(context)?;
    pack
}

/// As `read_text`, or of the ready pack with that name if there is no such file.
pub fn read_pack(path: &Path) -> Result<(String, String)> {
    match packs::READY.iter().find(|ready| path == Path::new(ready.name) && !path.is_file()) {
        Some(ready) => Ok((ready.name.to_owned(), ready.text.to_owned())),
        None => store::read_text(path),
    }
}
