//! A level file that is being written again, with everything else in it as it was.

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
    pub text: String,
    bytes: Vec<u8>,
    encode: Box<Encoder>,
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
        let file = LevelFile::from_document(label.to_owned(), document, options)?;
        file.warnings().for_each(|it| on_note(Note::Warning(it)));
        Ok(Self { file, text, bytes, encode: Box::new(encode), options })
    }

    pub fn unchanged(self) -> Vec<u8> {
        self.bytes
    }

    /// Fails if saving the text would change bytes that no edit touches.
    pub fn check_writable(&self) -> Result<()> {
        if (self.encode)(&self.text) == self.bytes { Ok(()) } else { Err(self.unwritable()) }
    }

    /// Returns the bytes of the new text and the file that they make, if `is_right` accepts that.
    pub fn finish(
        &self,
        text: Option<String>,
        is_right: impl Fn(&LevelFile) -> bool,
    ) -> Result<(Vec<u8>, LevelFile)> {
        let read = |text: String| {
            let bytes = (self.encode)(&text);
            let file =
                LevelFile::from_text(self.file.label().to_owned(), text, self.options).ok()?;
            is_right(&file).then_some((bytes, file))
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
