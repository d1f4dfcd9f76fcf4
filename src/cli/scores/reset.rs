//! `numgames scores --reset`: erases what the score file holds, after asking.

use crate::engine::{Query, Tone};
use crate::error::{Error, Result};
use crate::store::scores::{Contents, ScoreFile};
use crate::text::names::player_key;
use crate::ui::plain::Console;

pub fn run(
    file: &ScoreFile,
    query: Query,
    is_confirmed: bool,
    console: &mut Console,
) -> Result<()> {
    let game = query.game.map(|name| format!(" in {name}")).unwrap_or_default();
    let player = query.player.map(|name| format!(" of {}", name.trim())).unwrap_or_default();
    let contents = file.contents(query)?;
    refuse_during_class(file, query)?;
    let described = format!("{contents}{player}{game}");
    if !is_confirmed && !console.is_attended() {
        return Err(Error::BadInput(format!(
            "--reset deletes {described} for good, and there is no terminal to ask at; add --yes \
             if you are sure"
        )));
    }
    // A file that seems empty may still hold names that an earlier version deleted.
    let is_wanted = is_confirmed
        || contents.is_empty()
        || console.confirm(&format!("Delete {described} for good?"))?;
    let deleted = if is_wanted { file.erase(query)? } else { Contents::default() };
    Ok(console.print_messages(&[Tone::Normal.message(format!("Deleted {deleted}."))])?)
}

/// Fails if a server is running a class that the query touches. That server would write some of the
/// class back, and lose the rest.
fn refuse_during_class(file: &ScoreFile, query: Query) -> Result<()> {
    for stored in file.classes()? {
        let is_pupil = |name| {
            stored.pupils.iter().any(|it| player_key(&stored.player(&it.name)) == player_key(name))
        };
        if query.player.is_none_or(is_pupil) && file.claim_class(stored.id).is_none() {
            return Err(Error::Failed(format!(
                "nothing was deleted, since the class {} is open on port {}; stop that numgames first",
                stored.code, stored.port
            )));
        }
    }
    Ok(())
}
