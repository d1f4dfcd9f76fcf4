//! The flags that say how to read a level file.

use std::fmt;
use std::str::FromStr;

use clap::Args;

use super::kind::ColumnKind;
use crate::error::{Error, Result};
use crate::text::numbers::{joined, listed};

// This is no doc comment, since clap would put one into the help.
#[derive(Args, Clone, Default)]
pub struct ImportOptions {
    /// Which title in a level file is which, as in start=Total,ops=Moves
    #[arg(
        long,
        hide_short_help = true,
        value_name = "LIST",
        default_value = "",
        hide_default_value = true
    )]
    pub columns: ColumnNames,

    /// Play by the edition in which Store costs no press
    #[arg(long, hide_short_help = true)]
    pub free_store: bool,
}

/// The titles that `--columns` gives to kinds of column. Only a list may have several.
#[derive(Clone, Default)]
pub struct ColumnNames(pub(super) Vec<(ColumnKind, String)>);

impl ImportOptions {
    /// Refuses a flag that would change nothing.
    pub fn check_use(&self, has_file: bool, has_buttons: bool) -> Result<()> {
        if !self.columns.is_empty() && !has_file {
            return Err(Error::bad_value(
                "columns",
                "--columns has no effect without a level file",
            ));
        }
        if self.free_store && !has_file && !has_buttons {
            let cause = "--free-store has no effect without --buttons or a level file";
            return Err(Error::bad_value("free-store", cause));
        }
        Ok(())
    }
}

impl ColumnNames {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromStr for ColumnNames {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut names: Vec<(ColumnKind, String)> = Vec::new();
        for item in list.split(',').filter(|item| !item.trim().is_empty()) {
            let Some((kind, title)) = item.split_once('=') else {
                // A title may hold a comma.
                let no_pair =
                    || format!("\"{item:.40}\" has no =; write pairs such as start=Total");
                names.last_mut().ok_or_else(no_pair)?.1 += &format!(",{item}");
                continue;
            };
            let kind = kind.trim();
            let known = ColumnKind::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(kind));
            let kind = known.ok_or_else(|| {
                let fields = listed(ColumnKind::ALL.map(|it| it.name().to_owned()), "or");
                format!("\"{kind:.40}\" is not one of {fields}; your own title comes after the =")
            })?;
            if !kind.is_list() && names.iter().any(|(other, _)| *other == kind) {
                return Err(format!("{} is given twice", kind.name()));
            }
            if names.iter().any(|(_, other)| other == title.trim()) {
                return Err(format!("the title \"{:.40}\" is given twice", title.trim()));
            }
            names.push((kind, title.trim().to_owned()));
        }
        Ok(Self(names))
    }
}

impl fmt::Display for ColumnNames {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pairs = self.0.iter().map(|(kind, title)| format!("{}={title}", kind.name()));
        f.write_str(&joined(pairs, ","))
    }
}
