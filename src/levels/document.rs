//! Turns a level file or a pack file into text. Of a workbook, that is one sheet as CSV.

use super::{ImportOptions, LevelFile};
use crate::error::{Error, Result};
use crate::formats::{self, Budget, Unreadable, decode};

pub struct Document {
    pub text: String,
    /// Says which sheet was read, if there were several.
    pub note: Option<String>,
}

impl Document {
    pub fn read(label: &str, bytes: &[u8], options: &ImportOptions) -> Result<Self> {
        let sheet = Self::of_workbook(label, bytes, options)?;
        Ok(sheet.unwrap_or_else(|| Self { text: decode(bytes), note: None }))
    }

    /// Returns the first sheet that has a level file's columns, or `None` if this is no workbook.
    pub fn of_workbook(label: &str, bytes: &[u8], options: &ImportOptions) -> Result<Option<Self>> {
        let refuse = |cause: Unreadable| Error::BadInput(format!("{label}: {cause}"));
        let budget = &mut Budget::default();
        let Some(sheets) = formats::sheets(bytes, budget).map_err(refuse)? else { return Ok(None) };
        let mut errors = Vec::new();
        for sheet in &sheets {
            let text = sheet.to_csv(budget).map_err(refuse)?;
            let name = (sheets.len() > 1).then(|| format!("sheet \"{:.40}\"", sheet.name));
            let place = name.as_ref().map_or(label.to_owned(), |name| format!("{label}, {name}"));
            match LevelFile::from_text(place, text.clone(), options) {
                Ok(_) => {
                    let note = name.map(|name| format!("{label}: reading the {name}"));
                    return Ok(Some(Self { text, note }));
                }
                Err(error) => errors.push((text.lines().count(), error)),
            }
        }
        // The longest sheet is likeliest to be the one that was meant.
        let longest = errors.into_iter().rev().max_by_key(|&(rows, _)| rows);
        Err(longest
            .map_or_else(|| Error::BadInput(format!("{label}: the file is empty")), |it| it.1))
    }
}
