//! A level file that is being written again, with everything else in it as it was.

use std::rc::Rc;

use crate::error::{Error, Result, Status};
use crate::formats::decode_as_saved;
use crate::levels::{Document, ImportOptions, LevelFile, Row};

/// What a rewriting of a file has to tell.
pub enum Note {
    Change(String),
    /// A flaw in a level that can be played as it is.
    Doubt(String),
    /// A fault in a row that is left as it is.
    Fault(String, Status),
    Warning(String),
    /// So many thousandths of the file have been rated.
    Progress(usize),
}

impl Note {
    pub const WHOLE_FILE: usize = 1000;

    pub(super) fn progress(row: &Row, file: &LevelFile) -> Self {
        Self::Progress((row.end() as f64 / file.size() as f64 * Self::WHOLE_FILE as f64) as usize)
    }
}

/// Turns text into bytes in the way that the file was saved.
type Encoder = dyn Fn(&str) -> Vec<u8>;

pub struct Draft<'a> {
    pub file: LevelFile,
    /// The text as it was saved. Of a workbook, that is its sheet as CSV.
    pub(super) text: String,
    bytes: Vec<u8>,
    encode: Rc<Encoder>,
    options: &'a ImportOptions,
}

impl<'a> Draft<'a> {
    pub fn open(
        label: &str,
        bytes: &[u8],
        options: &'a ImportOptions,
        on_note: &mut dyn FnMut(Note),
    ) -> Result<Self> {
        let (bytes, note, is_sheet) = match Document::of_workbook(label, bytes, options)? {
            Some(Document { text, note, is_sheet }) => (text.into_bytes(), note, is_sheet),
            None => (bytes.to_vec(), None, false),
        };
        let (text, encode) = decode_as_saved(&bytes);
        let document = Document { text: text.clone(), note, is_sheet };
        let file = LevelFile::new(label.to_owned(), document, options)?;
        file.warnings().for_each(|it| on_note(Note::Warning(it)));
        Ok(Self { file, text, bytes, encode: Rc::new(encode), options })
    }

    /// Returns the file as it is to be saved. A workbook's sheet comes back as CSV.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Fails if saving the text would change bytes that no edit touches.
    pub(super) fn check_writable(&self) -> Result<()> {
        if (self.encode)(&self.text) == self.bytes { Ok(()) } else { Err(self.unwritable()) }
    }

    /// Returns the draft that a new text makes, if `is_right` accepts its file.
    pub(super) fn revised(
        &self,
        text: Option<String>,
        is_right: impl Fn(&LevelFile) -> bool,
    ) -> Result<Self> {
        let read = |text: String| {
            let document =
                Document { text: text.clone(), note: None, is_sheet: self.file.is_sheet() };
            let file = LevelFile::new(self.file.label().to_owned(), document, self.options).ok()?;
            let (bytes, encode) = ((self.encode)(&text), Rc::clone(&self.encode));
            is_right(&file).then_some(Self { file, text, bytes, encode, options: self.options })
        };
        text.and_then(read).ok_or_else(|| self.unwritable())
    }

    fn unwritable(&self) -> Error {
        Error::BadInput(format!(
            "{} cannot be written back without other changes, so none was made; save it again as CSV \
             or JSON in UTF-8",
            self.file.label()
        ))
    }
}
