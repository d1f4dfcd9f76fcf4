//! Turns a level file or a pack file into text. Of a workbook, that is one sheet as CSV.

use super::{ImportOptions, LevelFile};
use crate::error::{Error, Result};
use crate::formats::{self, Budget, Unreadable, decode};

#[derive(Clone)]
pub struct Document {
    pub text: String,
    /// Says which sheet was read, if there were several.
    pub note: Option<String>,
    /// Whether the text is a workbook's sheet, so that messages count rows and not lines.
    pub is_sheet: bool,
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        Self { text, note: None, is_sheet: false }
    }
}

impl From<&str> for Document {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Document {
    pub fn read(label: &str, bytes: &[u8], options: &ImportOptions) -> Result<Self> {
        let sheet = Self::of_workbook(label, bytes, options)?;
        Ok(sheet.unwrap_or_else(|| decode(bytes).into()))
    }

    /// Returns the first sheet that has a level file's columns, or `None` if this is no workbook. A sheet
    /// that is hidden, has no rows, or has a column of numbers but no hand, is taken only if there is no other.
    pub fn of_workbook(label: &str, bytes: &[u8], options: &ImportOptions) -> Result<Option<Self>> {
        if bytes.starts_with(b"SQLite format 3\0") {
            return Err(Error::BadInput(format!(
                "{label} is a database, such as a score file, and holds no levels"
            )));
        }
        let refuse = |cause: Unreadable| Error::BadInput(format!("{label}: {cause}"));
        let budget = &mut Budget::default();
        let Some(mut sheets) = formats::sheets(bytes, budget).map_err(refuse)? else {
            return Ok(None);
        };
        sheets.sort_by_key(|sheet| sheet.is_hidden);
        let (mut spare, mut errors) = (None, Vec::new());
        for sheet in &sheets {
            let text = sheet.to_csv(budget).map_err(refuse)?;
            let name = (sheets.len() > 1).then(|| format!("sheet \"{:.40}\"", sheet.name));
            let place = name.as_ref().map_or(label.to_owned(), |name| format!("{label}, {name}"));
            let note = name.map(|name| format!("{label}: reading the {name}"));
            let (size, document) = (text.len(), Self { text, note, is_sheet: true });
            match LevelFile::new(place, document.clone(), options) {
                Ok(_) if sheet.is_hidden && spare.is_some() => break,
                Ok(file) if file.rows().any(|row| !file.has_hands() || row.content().is_ok()) => {
                    return Ok(Some(document));
                }
                Ok(_) => _ = spare.get_or_insert(document),
                Err(error) => errors.push(((error.faulty_flag().is_some(), size), error)),
            }
        }
        // The largest sheet that has titles is likeliest to be the one that was meant.
        let likeliest = errors.into_iter().max_by_key(|&(rank, _)| rank).map(|(_, error)| error);
        let empty = || Error::BadInput(format!("{label}: the file is empty"));
        spare.map(Some).ok_or_else(|| likeliest.unwrap_or_else(empty))
    }
}
