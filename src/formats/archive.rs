//! Reads zip files, within a limit on what they unpack to.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::Unreadable;

/// What one file may still unpack to, with all that is inside it.
pub struct Budget {
    bytes: u64,
    files: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { bytes: Self::MAX_MIB << 20, files: Self::MAX_FILES }
    }
}

impl Budget {
    pub(super) const MAX_MIB: u64 = 128;
    pub(super) const MAX_FILES: usize = 10_000;

    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), Unreadable> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Unreadable::TooLarge)?;
        Ok(())
    }
}

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04")
    }

    /// Opens a zip file, and takes all that it holds from the budget.
    pub fn open(bytes: &'a [u8], budget: &mut Budget) -> Result<Self, Unreadable> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(Unreadable::damaged)?;
        if zip.offset() > 0 {
            // The zip file's own directory is missing, and that of one inside it has been found.
            return Err(Unreadable::damaged("it is cut short"));
        }
        budget.files = budget.files.checked_sub(zip.len()).ok_or(Unreadable::TooManyFiles)?;
        let mut size = 0_u64;
        for index in 0..zip.len() {
            size =
                size.saturating_add(zip.by_index_raw(index).map_err(Unreadable::damaged)?.size());
        }
        budget.spend(size)?;
        Ok(Self(zip))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// Unpacks each file in turn, and gives its name with its bytes. Folders are left out.
    pub fn files(&mut self) -> impl Iterator<Item = (String, Result<Vec<u8>, Unreadable>)> {
        (0..self.0.len()).filter_map(|index| {
            let name = self.0.name_for_index(index)?.unwrap_or_default().into_owned();
            (!name.ends_with('/')).then(|| (name, self.read(index)))
        })
    }

    fn read(&mut self, index: usize) -> Result<Vec<u8>, Unreadable> {
        let file = self.0.by_index(index).map_err(Unreadable::damaged)?;
        let (size, mut bytes) = (file.size(), Vec::new());
        file.take(size + 1).read_to_end(&mut bytes).map_err(Unreadable::damaged)?;
        if bytes.len() as u64 > size {
            return Err(Unreadable::damaged("a file in it is larger than it claims"));
        }
        Ok(bytes)
    }
}
