//! Finds the pack that a command names: a stored one by its id, or one whose text is in a link.

use std::borrow::Cow;
use std::sync::Arc;

use super::parse::{parse, parse_stored};
use crate::engine::{
    Assignment, Choice, Context, Flags, GameCommand, Pack, PackFile, PackId, Seed, stable_hash,
};
use crate::error::{Error, Result};
use crate::games;
use crate::text::numbers;

/// Finds a pack that has been opened before, by its id or by the one that its codes carry.
pub fn find(id: PackId, context: &mut Context) -> Result<Arc<Pack>> {
    let loaded = |is_wanted: &dyn Fn(&Assignment) -> bool| {
        context.packs.iter().rfind(|pack| pack.assignment().is_ok_and(is_wanted)).cloned()
    };
    if let Some(pack) = loaded(&|it| it.id == id) {
        return Ok(pack);
    }
    let Some((id, text)) = context.history.pack(id) else {
        let gone = || Error::bad_input("that pack is not here; open its link or its file again");
        return loaded(&|it| it.code_id == id).ok_or_else(gone);
    };
    if let Some(pack) = loaded(&|it| it.id == id) {
        return Ok(pack);
    }
    let pack = parse_stored(id, &text, context)?;
    context.packs.push(pack.clone());
    Ok(pack)
}

/// Returns the puzzle or the pack that any command asks for. A `pack` command names a pack by its
/// `text` or its `id`, and perhaps one `puzzle` of it.
pub fn choose(
    command: &GameCommand,
    stored: Option<Seed>,
    context: &mut Context,
) -> Result<Choice> {
    if command.game != PackId::GAME {
        return games::choose(command, stored, context);
    }
    let flags = &command.flags;
    let pack = match flags.get("id") {
        Some(id) => find(id.parse()?, context)?,
        None => parse("the link", &linked_text(flags)?, context)
            .inspect(|it| context.register_pack(it))?,
    };
    let Some(number) = flags.get("puzzle") else { return Ok(Choice::Pack(pack)) };
    let puzzle = numbers::parse(&number, 1..=pack.len).ok().and_then(|it| pack.fixed_puzzle(it));
    puzzle.map(Choice::Puzzle).ok_or(Error::NotFound("puzzle"))
}

/// Returns the pack's text from a link, if it matches the link's checksum or the link has none.
fn linked_text(flags: &Flags) -> Result<Cow<'_, str>> {
    let is_whole = |text: &Cow<str>| {
        flags.get("check").is_none_or(|check| check.parse() == Ok(stable_hash(text.as_bytes())))
    };
    flags.get("text").filter(is_whole).ok_or_else(|| {
        Error::bad_input("this link is cut short or damaged; copy all of it, or ask for it again")
    })
}

/// Returns the title of a pack that has been opened before, without solving its puzzles again.
pub fn title_of(id: PackId, context: &Context) -> Option<String> {
    match context.packs.iter().find(|pack| pack.id() == Some(id)) {
        Some(pack) => Some(pack.title.clone()),
        None => PackFile::title_in(&context.history.pack(id)?.1).map(str::to_owned),
    }
}
