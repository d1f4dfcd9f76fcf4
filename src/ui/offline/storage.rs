//! Moves the engine's files to and from the browser's storage, on behalf of `worker.js`.

use wasm_bindgen::prelude::wasm_bindgen;

use super::{Engine, levels};
use crate::engine::{PlayerArgs, Query};
use crate::pages::Site;
use crate::store::scores::{Contents, ScoreFile};
use crate::ui::browser::BrowserSession;

/// One of the files that the browser's storage holds.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum StoredFile {
    Scores,
    OldScores,
    Levels,
    Player,
}

#[wasm_bindgen]
impl Engine {
    /// Describes what would be lost with this worker because the score file does not hold it.
    pub fn unsaved(&self) -> Option<String> {
        let BrowserSession { site, teacher_pages, .. } = &self.session;
        let Site { context, controller, file, .. } = site;
        let guests = context.history.rows(Query { by_guest: Some(true), ..Query::default() });
        let finished = guests.iter().filter(|row| row.outcome.is_some());
        let begun = guests.iter().filter(|row| row.outcome.is_none() && row.is_begun);
        // A timed game is never saved, even for a named player.
        let timed = controller.sessions(context).filter(|session| {
            !context.is_guest() && session.is_begun() && !session.is_over() && !session.is_saved
        });
        let stored = file.packs().unwrap_or_default();
        let packs = context.packs.iter().filter(|pack| pack.run().is_none());
        let packs = packs.filter(|pack| stored.iter().all(|it| Some(it.id) != pack.id()));
        let unsaved = Contents {
            finished: finished.count() as u32,
            unfinished: (begun.count() + timed.count()) as u32,
            packs: packs.count() as u32,
            codes: teacher_pages.unstored_codes.count() as u32,
            ..Contents::default()
        };
        (!unsaved.is_empty()).then(|| unsaved.to_string())
    }

    pub fn export(&self, what: StoredFile) -> Vec<u8> {
        let PlayerArgs { name, no_save } = self.player();
        match what {
            StoredFile::Scores => ScoreFile::in_memory().export(),
            StoredFile::OldScores => Vec::new(),
            StoredFile::Levels => levels::export(),
            StoredFile::Player => serde_json::to_vec(&(name, no_save)).unwrap_or_default(),
        }
    }

    /// Returns the file's bytes if the storage does not hold them yet.
    pub fn changed(&mut self, what: StoredFile) -> Option<Vec<u8>> {
        let is_new = match what {
            StoredFile::Scores => {
                let old =
                    std::mem::replace(&mut self.stored_scores, ScoreFile::in_memory().export());
                old != self.stored_scores
            }
            StoredFile::OldScores => std::mem::take(&mut self.files.old_copy.is_cleared),
            StoredFile::Levels => std::mem::take(&mut self.has_new_levels),
            StoredFile::Player => {
                let player = self.player().clone();
                self.stored_player.replace(player.clone()).unwrap_or_default() != player
            }
        };
        is_new.then(|| self.export(what))
    }

    /// Loads a file that an earlier visit, or another tab, has stored.
    pub fn restore(&mut self, what: StoredFile, bytes: Vec<u8>) {
        match what {
            StoredFile::Scores if bytes != self.stored_scores => {
                ScoreFile::in_memory().replace(&bytes);
                (self.stored_scores, self.is_behind) = (bytes, true);
            }
            StoredFile::OldScores => self.files.old_copy.bytes = bytes,
            StoredFile::Levels => {
                levels::restore(&bytes);
                self.session.site.forget_report();
            }
            // A tab that is open already keeps its own player.
            StoredFile::Player if self.stored_player.is_none() => {
                let (name, no_save) = serde_json::from_slice(&bytes).unwrap_or_default();
                self.session.site.context.settings.player = PlayerArgs { name, no_save };
                self.stored_player = Some(self.player().clone());
            }
            StoredFile::Scores | StoredFile::Player => {}
        }
    }
}
