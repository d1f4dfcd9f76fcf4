//! A player's name and attempts at an assigned pack, and the code that carries them back.
//!
//! The code is a stored format; docs/packs.md describes it.

use std::fmt::Write;
use std::sync::Arc;

use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::codes::{END, START};
use crate::engine::{
    Assignment, Attempt, AttemptId, Context, Event, Outcome, Pack, PackId, Past, Record,
    stable_hash,
};
use crate::text::names::{player_key, player_name};
use crate::text::numbers::joined;
use crate::text::sanitize;

const VERSION: &str = "1";

/// The largest size of the text inside a code.
const MAX_KIB: usize = 128;
const MAX_NAME_CHARS: usize = 60;
const MAX_ATTEMPTS: usize = 2000;

const MAX_HEADING_BYTES: usize = 512;

/// Base32 decodes in groups of this many letters, each without those that follow.
const BASE32_GROUP: usize = 8;

/// The letters that may follow an attempt's seconds in a code.
const SAW_ANSWER: char = 's';
const GAVE_UP: char = 'g';

/// One player's work on a pack.
#[derive(Clone)]
pub struct HandIn {
    pub player: String,
    /// The player's attempts at each puzzle, in the pack's order.
    pub records: Vec<Record>,
    /// Whether this stands for a listed pupil who has sent nothing.
    pub is_missing: bool,
}

/// A code that is whole. Its moves have not been checked.
#[derive(Clone)]
pub struct Code {
    pub text: String,
    /// The code id of the pack that it is for.
    pub pack: PackId,
    pub player: String,
    /// The lines inside it, one for each attempt.
    attempts: String,
}

/// Why a code is left out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeFault {
    #[error("a code is damaged, or a part of it is missing")]
    Damaged,
    #[error("a code is from a newer numgames; upgrade to read it")]
    Newer,
    #[error("a code holds more moves than can be checked")]
    TooLong,
    #[error("the code of {0} is for another pack, or for one before a puzzle was changed")]
    OtherPack(String),
    #[error("the code of {0} has a move that cannot be played in puzzle {1}")]
    Illegal(String, usize),
}

impl HandIn {
    pub fn new(player: &str, records: Vec<Record>) -> Self {
        Self { player: player.to_owned(), records, is_missing: false }
    }

    /// Gathers the current player's attempts at the pack.
    pub fn of_current_player(pack: &Arc<Pack>, context: &Context) -> Self {
        Self::new(context.player(), context.records(pack))
    }

    pub fn solved(&self) -> usize {
        self.records.iter().filter(|record| record.is_solved()).count()
    }

    /// Describes the progress, as in "3 of 10 solved".
    pub fn progress(&self, pack: &Pack) -> String {
        let played = self.records.iter().filter(|record| record.is_done()).count();
        match pack.out_of() {
            0 => format!("{played} of {} played", pack.len),
            out_of => format!("{} of {out_of} solved", self.solved()),
        }
    }

    /// Counts the attempts and their events.
    pub(super) fn size(&self) -> usize {
        self.records.iter().flat_map(|it| &it.attempts).map(|it| 1 + it.events.len()).sum()
    }

    /// Whether this is from the same player as `earlier`, and holds all that `earlier` does.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.records.iter().zip(&earlier.records).all(|(new, old)| new.continues(old))
            && player_key(&self.player) == player_key(&earlier.player)
    }

    pub fn code(&self, pack: &Assignment) -> String {
        let mut text =
            format!("{} {:.MAX_NAME_CHARS$}", pack.code_id, sanitize(&self.player).trim());
        for (record, number) in self.records.iter().zip(1..) {
            for Attempt { events, seconds, outcome, past, .. } in &record.attempts {
                let _ = write!(text, "\n{number} {seconds}");
                text.extend(past.saw_answer.then_some(SAW_ANSWER));
                text.extend((*outcome == Some(Outcome::GaveUp)).then_some(GAVE_UP));
                let _ = write!(text, " {}", joined(events, " "));
            }
        }
        encode(&text)
    }
}

impl Code {
    pub fn read(text: &str) -> Result<Self, CodeFault> {
        let inside = decode(text)?;
        let (heading, attempts) = inside.split_once('\n').unwrap_or((&inside, ""));
        let (pack, player) = read_heading(heading).ok_or(CodeFault::Damaged)?;
        Ok(Self { text: text.to_owned(), pack, player, attempts: attempts.to_owned() })
    }

    /// Returns the pack and the player of a damaged code. They come first, so they outlast damage
    /// further on.
    pub(super) fn heading_of_damaged(text: &str) -> Option<(PackId, String)> {
        let (_, body) = text.split_once('-')?;
        let groups = body.as_bytes().chunks_exact(BASE32_GROUP);
        let packed: Vec<_> =
            groups.map_while(|it| BASE32_NOPAD.decode(it).ok()).flatten().collect();
        let start = decompress_to_vec_with_limit(&packed, MAX_HEADING_BYTES);
        let start = start.unwrap_or_else(|error| error.output);
        read_heading(String::from_utf8_lossy(&start).split_once('\n')?.0)
    }

    /// Counts the words inside, which are mostly moves.
    pub(super) fn size(&self) -> usize {
        self.attempts.split_whitespace().count()
    }

    /// Returns what the code claims. Only an attempt that was given up has an outcome, until
    /// `CodeChecker::check` replays the moves.
    pub(super) fn records(&self, pack: &Arc<Pack>) -> Result<Vec<Record>, CodeFault> {
        if self.attempts.lines().count() > MAX_ATTEMPTS {
            return Err(CodeFault::TooLong);
        }
        let attempts: Option<Vec<_>> =
            self.attempts.lines().map(|line| read_attempt(line, &self.player, pack)).collect();
        Ok(Record::of_each(pack, &attempts.ok_or(CodeFault::Damaged)?))
    }
}

/// Reads the pack's code id and the player's name from the first line inside a code.
fn read_heading(line: &str) -> Option<(PackId, String)> {
    let (id, player) = line.split_once(' ')?;
    let player = player_name(&format!("{:.MAX_NAME_CHARS$}", sanitize(player))).ok()?;
    Some((id.parse().ok()?, player))
}

fn read_attempt(line: &str, player: &str, pack: &Arc<Pack>) -> Option<Attempt> {
    let mut words = line.split_whitespace();
    let (number, seconds) = (words.next()?.parse().ok()?, words.next()?);
    Some(Attempt {
        id: AttemptId(0),
        player: player.to_owned(),
        puzzle: pack.fixed_puzzle(number)?,
        events: words.map(Event::read).collect(),
        seconds: seconds.trim_end_matches([SAW_ANSWER, GAVE_UP]).parse().ok()?,
        outcome: seconds.contains(GAVE_UP).then_some(Outcome::GaveUp),
        past: Past { saw_answer: seconds.contains(SAW_ANSWER), ..Past::default() },
    })
}

/// Compresses the text, adds a checksum, and writes both in base32 between a code's marks.
pub fn encode(text: &str) -> String {
    let mut bytes = compress_to_vec(text.as_bytes(), 10);
    bytes.extend(stable_hash(&bytes).to_be_bytes());
    format!("{START}{VERSION}-{}{END}", BASE32_NOPAD.encode(&bytes))
}

fn decode(code: &str) -> Result<String, CodeFault> {
    let inside = code.strip_prefix(START).and_then(|code| code.strip_suffix(END));
    let (version, body) = inside.and_then(|it| it.split_once('-')).ok_or(CodeFault::Damaged)?;
    if version > VERSION {
        return Err(CodeFault::Newer);
    }
    let bytes = BASE32_NOPAD.decode(body.as_bytes()).map_err(|_| CodeFault::Damaged)?;
    let (packed, check) = bytes.split_last_chunk().ok_or(CodeFault::Damaged)?;
    if version != VERSION || stable_hash(packed) != u32::from_be_bytes(*check) {
        return Err(CodeFault::Damaged);
    }
    match decompress_to_vec_with_limit(packed, MAX_KIB << 10) {
        Ok(text) => String::from_utf8(text).map_err(|_| CodeFault::Damaged),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(CodeFault::TooLong),
        Err(_) => Err(CodeFault::Damaged),
    }
}
