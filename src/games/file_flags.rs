//! The flags that name a level file and say how to read it.

use crate::engine::{FieldSpec, Flags};
use crate::error::{Error, Result};
use crate::levels::ImportOptions;

pub const COLUMNS: FieldSpec =
    FieldSpec::new("columns", "Columns", "If yours have other titles: start=Total,ops=Moves");
pub const FREE_STORE: FieldSpec =
    FieldSpec::new("free-store", "Storing is free", "As in some editions of the game.");

/// Returns the flags that name a level file and say how to read it.
pub fn write(path: &str, import_options: &ImportOptions) -> Flags {
    Flags::default()
        .with("file", path)
        .with_if(!import_options.columns.is_empty(), "columns", &import_options.columns)
        .with_if(import_options.free_store, "free-store", "")
}

/// Returns how the flags say to read a level file.
pub fn read(flags: &Flags) -> Result<ImportOptions> {
    let columns = flags.get("columns").unwrap_or_default().parse();
    let columns = columns.map_err(|cause| Error::bad_value("columns", cause))?;
    Ok(ImportOptions { columns, free_store: flags.is_on("free-store")? })
}
