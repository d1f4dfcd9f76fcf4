//! Opens the pack that a command line names.

use std::path::Path;
use std::sync::Arc;

use crate::engine::{Context, Pack};
use crate::error::Result;
use crate::levels::{Document, ImportOptions};
use crate::store;
use crate::teaching::packs;
use crate::ui::plain::Console;

/// Reads and parses a pack, and prints an error for each of its bad lines.
pub fn open_pack(
    path: &Path,
    import_options: &ImportOptions,
    context: &mut Context,
    console: &Console,
) -> Result<Arc<Pack>> {
    let (label, document) = read_pack(path, import_options, context, console)?;
    let _spinner = console.spinner();
    let pack = packs::parse_with_options(&label, &document, import_options, context);
    console.print_pending(context)?;
    pack
}

/// Returns the label and the text of a file, or of the built-in pack with that name if there is no
/// such file.
pub fn read_pack(
    path: &Path,
    options: &ImportOptions,
    context: &mut Context,
    console: &Console,
) -> Result<(String, Document)> {
    match packs::BUILT_IN
        .iter()
        .find(|built_in| path == Path::new(built_in.name) && !path.is_file())
    {
        Some(built_in) => Ok((built_in.name.to_owned(), built_in.text.into())),
        None => {
            let _spinner = console.spinner_for(path);
            let (label, bytes) = store::read_bytes(path)?;
            let document = packs::read_document(&label, &bytes, options, context)?;
            Ok((label, document))
        }
    }
}
