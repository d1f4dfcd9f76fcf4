//! Turns the text of a pack file or a level file into a pack, with the same puzzles for everyone.

use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::lines::{self, ParsedPack, tidy};
use crate::engine::{
    Choice, Context, Game, Pack, PackFile, PackId, PackLine, Puzzle, Seed, Source, stable_hash,
};
use crate::error::{Error, Result, Status};
use crate::games::{self, assemble};
use crate::levels::{Document, ImportOptions};
use crate::teaching::codes;

const MAX_KIB: usize = 1024;

/// The most positions that may be searched for one puzzle. A class's server allows as many, so any
/// pack can be a round.
pub const MAX_POSITIONS: usize = 500_000;

/// Parsing stops after this many bad lines, since each may have taken a search.
const MAX_FAULTS: usize = 20;

pub const UNTITLED: &str = "Puzzles";

/// Parses a pack, which messages name by `label`. One bad line fails the whole pack, since mending
/// a skipped line would change the puzzles' numbers. The error is the last fault, and the context
/// is warned of the others.
pub fn parse(label: &str, text: &str, context: &mut Context) -> Result<Arc<Pack>> {
    parse_with_options(label, &text.into(), &ImportOptions::default(), context)
}

/// Parses a pack as `parse` does, with options for reading the document if it is a level file.
pub fn parse_with_options(
    label: &str,
    document: &Document,
    options: &ImportOptions,
    context: &mut Context,
) -> Result<Arc<Pack>> {
    require_puzzles(label, read(label, document, options, Origin::File, context)?)
}

/// Parses a pack for a class's round. If the pack has no title, a line that has no seed gives a new
/// game each time.
pub fn parse_round(text: &str, context: &mut Context) -> Result<Arc<Pack>> {
    require_puzzles(
        "the text",
        read("the text", &text.into(), &ImportOptions::default(), Origin::Round, context)?,
    )
}

/// Parses a pack that is still being made, and so may have no puzzle yet.
pub fn parse_draft(text: &str, context: &mut Context) -> Result<Arc<Pack>> {
    read("the pack", &text.into(), &ImportOptions::default(), Origin::File, context)
}

/// Reads a pack file or a level file, and says which sheet of a workbook that is.
pub fn read_document(
    label: &str,
    bytes: &[u8],
    options: &ImportOptions,
    context: &mut Context,
) -> Result<Document> {
    let mut document = Document::read(label, bytes, options)?;
    if let Some(note) = document.note.take() {
        context.warn(note, Status::Success);
    }
    Ok(document)
}

/// Parses a pack's text from the score file, where it is stored under this id.
pub(super) fn parse_stored(id: PackId, text: &str, context: &mut Context) -> Result<Arc<Pack>> {
    read("the pack", &text.into(), &ImportOptions::default(), Origin::Stored(id), context)
}

fn require_puzzles(label: &str, pack: Arc<Pack>) -> Result<Arc<Pack>> {
    if pack.len == 0 {
        let example = "numgames make24 --numbers \"1 2 3 4\"";
        return Err(Error::BadInput(format!("{label} has no puzzle, such as {example}")));
    }
    Ok(pack)
}

#[derive(PartialEq, Eq)]
enum Origin {
    File,
    Round,
    /// A pack from the score file, which keeps the id that it is stored under. Only such a pack can
    /// be a run of ten, so that nobody writes their own.
    Stored(PackId),
}

fn read(
    label: &str,
    document: &Document,
    options: &ImportOptions,
    origin: Origin,
    context: &mut Context,
) -> Result<Arc<Pack>> {
    let text = &document.text;
    if text.trim_start().starts_with("<!DOCTYPE html") {
        let advice = "open it in a browser, where its pack is under Packs";
        return Err(Error::BadInput(format!("{label} is a web page; {advice}")));
    }
    if text.len() > MAX_KIB << 10 {
        return Err(Error::BadInput(format!("{label}: a pack can be at most {MAX_KIB} KiB")));
    }
    let parsed = lines::read(label, document, options, context);
    // A title or a name may hold anything, so only text that is no pack is searched for a code.
    let is_pack = parsed.as_ref().is_ok_and(|it| it.lines.iter().all(|(_, line)| line.is_ok()));
    if !is_pack && codes::are_in(text) {
        let advice = "open the pack first, and give the code to its results";
        return Err(Error::BadInput(format!("{label} holds a hand-in code; {advice}")));
    }
    let ParsedPack { mut file, lines } = parsed?;
    if lines.len() > PackFile::MAX_PUZZLES {
        let most = PackFile::MAX_PUZZLES;
        return Err(Error::BadInput(format!("{label}: a pack holds at most {most} puzzles")));
    }
    let (mut puzzles, mut faults) = (Vec::new(), Vec::new());
    // The title goes into the seeds, so that the same lines under next week's title are new games.
    let salt = if origin == Origin::Round && file.title.is_empty() {
        context.random_seed().number().to_string()
    } else {
        file.title.nfc().collect()
    };
    let stored_id = if let Origin::Stored(id) = origin { Some(id) } else { None };
    file.run = file.run.filter(|_| stored_id.is_some());
    for ((place, line), number) in lines.into_iter().zip(1..) {
        let seed = stable_hash(format!("{number} {salt}").as_bytes());
        match line.and_then(|line| resolve(line, Seed::Chosen(seed.into()), context)) {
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

/// Fails if a game that has just been started leaves the player nothing to do.
pub fn check_has_move(game: &dyn Game) -> Result<()> {
    match game.after(&[])?.outcome() {
        Some(_) => Err(Error::bad_input("that game is over before the player's first move")),
        None => Ok(()),
    }
}

/// Returns the line with nothing left to chance, and its puzzle. A line that has no seed gets
/// `fallback_seed`.
fn resolve(
    line: PackLine,
    fallback_seed: Seed,
    context: &mut Context,
) -> Result<(PackLine, Puzzle)> {
    let has = |flag| line.command.flags.get(flag).is_some();
    if has("file") {
        return Err(Error::bad_input("a pack cannot name a file; put its puzzles here instead"));
    }
    if has("run") {
        return Err(Error::bad_input("a run of ten is a pack of its own"));
    }
    if has("practice") {
        return Err(Error::bad_input("--practice deals by the player; give a --grade"));
    }
    if has("daily") {
        return Err(Error::bad_input("--daily changes every day; give a --date or a --seed"));
    }
    let fallback_seed = (!has("seed") && !has("date")).then_some(fallback_seed);
    let mut puzzle = match games::choose(&line.command, fallback_seed, context)? {
        Choice::Puzzle(it) if has("level") || !matches!(it.source, Source::Ladder(_)) => it,
        _ => return Err(Error::bad_input("that is a whole series; name one level or trial of it")),
    };
    let mut limits = context.limits.clone();
    limits.max_positions = limits.max_positions.min(MAX_POSITIONS);
    check_has_move(&*puzzle.params.start(puzzle.seed, &limits)?)?;
    let command = match (&puzzle.source, puzzle.seed) {
        (Source::Given, _) | (_, Some(Seed::Daily(_) | Seed::Late(_))) => puzzle.exact_command(),
        (_, Some(seed)) => line.command.with("seed", seed.number()),
        (_, None) => line.command,
    };
    puzzle.seed = command.flags.get("seed").and_then(|it| Seed::parse(&it).ok()).map(Seed::Chosen);
    Ok((PackLine { command, ..line }, puzzle))
}
