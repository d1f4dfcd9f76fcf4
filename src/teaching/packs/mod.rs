//! Packs that people set: from the text of a pack file or a level file to the same puzzles for
//! everyone.

mod draw;
mod lines;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

pub use self::draw::{Wish, draw, swap};
use self::lines::Written;
pub use self::lines::{is_level_file, tidy};
use super::codes;
use crate::engine::{
    Assignment, Choice, Context, Flags, GameCommand, Pack, PackFile, PackId, PackLine, Puzzle,
    Seed, Source, stable_hash,
};
use crate::error::{Error, Result, Status};
use crate::games::{self, assemble};
use crate::levels::ImportOptions;
use crate::text::numbers::{self};

pub const MAX_KIB: usize = 1024;

/// For one puzzle. It is what a class's server allows, so any pack can be a round.
pub const MAX_POSITIONS: usize = 500_000;

/// Each bad line may have taken a search.
const MAX_FAULTS: usize = 20;

pub const UNTITLED: &str = "Puzzles";

/// A pack that comes with the program.
pub struct Ready {
    pub name: &'static str,
    /// It starts with its title.
    pub text: &'static str,
}

pub const READY: [Ready; 1] = [Ready { name: "remainders", text: include_str!("remainders.txt") }];

impl Ready {
    pub fn title(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("Title: ")
    }
}

/// One bad line refuses the whole, or the puzzles' numbers would change when it is mended. The
/// error is the last fault, and the context is warned of the others.
pub fn open(label: &str, text: &str, context: &mut Context) -> Result<Arc<Pack>> {
    open_as(label, text, &ImportOptions::default(), context)
}

/// The same, for what may be a level file.
pub fn open_as(
    label: &str,
    text: &str,
    reading: &ImportOptions,
    context: &mut Context,
) -> Result<Arc<Pack>> {
    with_puzzles(label, read(label, text, reading, Origin::Given, context)?)
}

/// The same, but without a title, a line that has no seed is a new game each time.
pub fn deal(text: &str, context: &mut Context) -> Result<Arc<Pack>> {
    with_puzzles(
        "the text",
        read("the text", text, &ImportOptions::default(), Origin::Round, context)?,
    )
}

/// The same as `open`, but it may be empty.
pub fn open_draft(text: &str, context: &mut Context) -> Result<Arc<Pack>> {
    read("the pack", text, &ImportOptions::default(), Origin::Given, context)
}

fn with_puzzles(label: &str, pack: Arc<Pack>) -> Result<Arc<Pack>> {
    if pack.len == 0 {
        let example = "numgames make24 --numbers \"1 2 3 4\"";
        return Err(Error::BadInput(format!("{label} has no puzzle, such as {example}")));
    }
    Ok(pack)
}

#[derive(PartialEq, Eq)]
enum Origin {
    Given,
    Round,
    /// It keeps the id that it is stored under. Only such a pack can be a run of ten, so that
    /// nobody writes their own.
    Stored(PackId),
}

fn read(
    label: &str,
    text: &str,
    reading: &ImportOptions,
    origin: Origin,
    context: &mut Context,
) -> Result<Arc<Pack>> {
    if text.trim_start().starts_with("<!DOCTYPE html") {
        let advice = "open it in a browser, where its pack is under Packs";
        return Err(Error::BadInput(format!("{label} is a web page; {advice}")));
    }
    if text.len() > MAX_KIB << 10 {
        return Err(Error::BadInput(format!("{label}: a pack can be at most {MAX_KIB} KiB")));
    }
    let written = lines::read(label, text, reading, context);
    // A title or a name may hold anything, so only text that is no pack is searched for a code.
    let is_pack = written.as_ref().is_ok_and(|it| it.lines.iter().all(|(_, line)| line.is_ok()));
    if !is_pack && !codes::find(text).is_empty() {
        let advice = "open the pack first, and give the code to its results";
        return Err(Error::BadInput(format!("{label} holds a hand-in code; {advice}")));
    }
    let Written { mut file, lines } = written?;
    if lines.len() > PackFile::MAX_PUZZLES {
        let most = PackFile::MAX_PUZZLES;
        return Err(Error::BadInput(format!("{label}: a pack holds at most {most} puzzles")));
    }
    let (mut puzzles, mut faults) = (Vec::new(), Vec::new());
    // So that the same lines under next week's title are new games.
    let salt = if origin == Origin::Round && file.title.is_empty() {
        context.random_seed().number().to_string()
    } else {
        file.title.nfc().collect()
    };
    let stored_id = if let Origin::Stored(id) = origin { Some(id) } else { None };
    file.run = file.run.filter(|_| stored_id.is_some());
    for ((place, line), number) in lines.into_iter().zip(1..) {
        let seed = stable_hash(format!("{number} {salt}").as_bytes());
        match line.and_then(|line| fix(line, Seed::Chosen(seed.into()), context)) {
            Ok((line, puzzle)) => {
                file.lines.push(line);
                puzzles.push(puzzle);
            }
            Err(cause) => faults.push(format!("{place}{cause}")),
        }
        context.check_cancelled()?;
        if faults.len() == MAX_FAULTS {
            faults.push(format!("{label}: the lines after these {MAX_FAULTS} were not read"));
            break;
        }
    }
    if file.title.is_empty() {
        let stem = Path::new(label).file_stem().filter(|_| label.contains('.'));
        file.title = stem.map_or(UNTITLED.to_owned(), |stem| tidy(&stem.to_string_lossy()));
    }
    let Some(last) = faults.pop() else { return Ok(assemble(file, puzzles, stored_id)) };
    for fault in faults {
        context.warn(fault, Status::BadInput);
    }
    Err(Error::BadInput(last))
}

/// The line with nothing left to chance, and its puzzle. `spare` is for a line that has no seed.
fn fix(line: PackLine, spare: Seed, context: &mut Context) -> Result<(PackLine, Puzzle)> {
    let has = |flag| line.command.flags.get(flag).is_some();
    if has("file") {
        return Err(Error::bad_input("a pack cannot name a file; put its puzzles here instead"));
    }
    if has("run") {
        return Err(Error::bad_input("a run of ten is a pack of its own"));
    }
    if has("daily") {
        return Err(Error::bad_input("--daily changes every day; give a --date or a --seed"));
    }
    let spare = (!has("seed") && !has("date")).then_some(spare);
    let mut puzzle = match games::choose(&line.command, spare, context)? {
        Choice::Puzzle(it) if has("level") || !matches!(it.source, Source::Ladder(_)) => it,
        _ => return Err(Error::bad_input("that is a whole series; name one level or trial of it")),
    };
    let mut limits = context.limits.clone();
    limits.max_positions = limits.max_positions.min(MAX_POSITIONS);
    if puzzle.params.start(puzzle.seed, &limits)?.after(&[])?.outcome().is_some() {
        return Err(Error::bad_input("that game is over before the player's first move"));
    }
    let command = match (&puzzle.source, puzzle.seed) {
        (Source::Given, _) | (_, Some(Seed::Daily(_) | Seed::Late(_))) => puzzle.exact(),
        (_, Some(seed)) => line.command.with("seed", seed.number()),
        (_, None) => line.command,
    };
    puzzle.seed = command.flags.get("seed").and_then(|it| Seed::parse(&it).ok()).map(Seed::Chosen);
    Ok((PackLine { command, ..line }, puzzle))
}

/// Finds a pack that has been opened before, by its id or by the one that its codes carry.
pub fn find(id: PackId, context: &mut Context) -> Result<Arc<Pack>> {
    let open = |is_wanted: &dyn Fn(&Assignment) -> bool| {
        context.packs.iter().rfind(|pack| pack.assignment().is_ok_and(is_wanted)).cloned()
    };
    if let Some(pack) = open(&|it| it.id == id) {
        return Ok(pack);
    }
    let Some((id, text)) = context.history.pack(id) else {
        let gone = || Error::bad_input("that pack is not here; open its link or its file again");
        return open(&|it| it.code_id == id).ok_or_else(gone);
    };
    if let Some(pack) = open(&|it| it.id == id) {
        return Ok(pack);
    }
    let pack = read("the pack", &text, &ImportOptions::default(), Origin::Stored(id), context)?;
    context.packs.push(pack.clone());
    Ok(pack)
}

/// Returns what any command asks for. One that names no game asks for the pack that has its `text` or
/// its `id`, or for one `puzzle` of it.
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
        None => open("the link", &linked_text(flags)?, context)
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
