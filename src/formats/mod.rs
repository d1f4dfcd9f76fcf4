//! The files that people send, as bytes: text in any encoding, mail, zip files and workbooks.

mod archive;
mod encoding;
mod mail;
mod unpack;
mod workbook;
mod workbook_size;

pub use self::archive::Budget;
pub use self::encoding::{decode, decode_as_saved};
pub use self::unpack::{Content, Origin, is_hidden, unpack};
pub use self::workbook::sheets;

/// Why a file, or a part of one, cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it unpacks to more than {} MiB; split it", Budget::MAX_MIB)]
    TooLarge,
    #[error("it holds more than {} files; split it", Budget::MAX_FILES)]
    TooManyFiles,
    #[error("files stand inside one another more than {} deep", unpack::MAX_DEPTH)]
    TooDeep,
    #[error("a mail has too many parts or headers")]
    TooManyParts,
    #[error("a part of a mail is cut short, or wrongly encoded")]
    DamagedMail,
    #[error(
        "it is an old .xls workbook, or has a password; save it as .xlsx or CSV, with no password"
    )]
    OldWorkbook,
    #[error("it cannot be unpacked: {0}")]
    Damaged(String),
}

impl Unreadable {
    fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(format!("{:.200}", cause.to_string()))
    }
}
