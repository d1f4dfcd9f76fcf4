//! Reads and writes the handed-in codes. Outside a mark book, those that the score file cannot take
//! are kept in memory.

use std::collections::HashMap;

use super::{CodeChecker, Submissions};
use crate::engine::{Context, PackId};
use crate::error::{Error, Result};
use crate::store::scores::{ScoreFile, Shelf, StoredPack, Work};

/// How each pack's codes differ from those in the score file.
#[derive(Default)]
pub struct UnstoredCodes(HashMap<PackId, Difference>);

struct Difference {
    added: Vec<Work>,
    dropped: Vec<Work>,
}

pub struct Shelves<'a> {
    pub file: &'a ScoreFile,
    pub unstored: &'a mut UnstoredCodes,
    pub context: &'a mut Context,
}

impl UnstoredCodes {
    pub fn forget(&mut self, id: PackId) {
        self.0.remove(&id);
    }

    pub fn contains(&self, id: PackId) -> bool {
        self.0.contains_key(&id)
    }

    /// Counts the codes, of all packs, that the score file lacks.
    #[cfg(target_family = "wasm")]
    pub fn count(&self) -> usize {
        self.0.values().map(|it| it.added.len()).sum()
    }
}

impl Shelves<'_> {
    /// Returns every pack that is stored or open, the latest first.
    pub fn packs(&self) -> Vec<StoredPack> {
        // An unreadable score file is not reported here, but when something is stored.
        let mut known = self.file.packs().unwrap_or_default();
        for pack in self.context.packs.iter().filter(|pack| pack.run().is_none()) {
            if let Some(own) =
                pack.assignment().ok().filter(|own| known.iter().all(|it| it.id != own.id))
            {
                let title = pack.title.clone();
                known.insert(
                    0,
                    StoredPack { id: own.id, code_id: own.code_id, title, books: Vec::new() },
                );
            }
        }
        known
    }

    pub fn codes(&self, shelf: Shelf) -> Result<Vec<Work>> {
        if shelf.book.is_some() {
            return self.file.codes(shelf);
        }
        let mut codes = self.file.codes(shelf).unwrap_or_default();
        if let Some(Difference { added, dropped }) = self.unstored.0.get(&shelf.pack) {
            codes.retain(|code| !has(dropped, code) && !has(added, code));
            codes.extend_from_slice(added);
        }
        Ok(codes)
    }

    /// Returns the checker of a shelf's pack, and the codes on it.
    pub fn load(&mut self, shelf: Shelf) -> Result<(CodeChecker, Submissions)> {
        let pack = super::packs::find(shelf.pack, self.context)?;
        let checker = CodeChecker::new(&pack, &self.context.limits)?;
        let submissions = Submissions::of_codes(self.codes(shelf)?, &checker);
        self.context.check_cancelled()?;
        Ok((checker, submissions))
    }

    pub fn save(&mut self, shelf: Shelf, codes: Vec<Work>) -> Result<()> {
        self.context.check_cancelled()?;
        if shelf.book.is_some() {
            return check_saving(self.context).and_then(|()| self.file.save_codes(shelf, codes));
        }
        let stored = self.file.codes(shelf);
        let may_store = stored.is_ok() && !self.context.is_guest();
        if may_store && self.file.save_codes(shelf, codes.clone()).is_ok() {
            self.unstored.forget(shelf.pack);
        } else {
            let stored = stored.unwrap_or_default();
            let dropped = stored.iter().filter(|code| !has(&codes, code)).cloned().collect();
            let added = codes.into_iter().filter(|code| !has(&stored, code)).collect();
            self.unstored.0.insert(shelf.pack, Difference { added, dropped });
        }
        Ok(())
    }
}

/// Fails for a guest, since a mark book is nothing unless it is stored.
pub fn check_saving(context: &Context) -> Result<()> {
    let cause =
        "saving is off, so no mark book can be changed; stop playing as a guest, or drop --no-save";
    if context.is_guest() { Err(Error::bad_input(cause)) } else { Ok(()) }
}

fn has(codes: &[Work], wanted: &Work) -> bool {
    codes.iter().any(|code| code.key == wanted.key)
}
