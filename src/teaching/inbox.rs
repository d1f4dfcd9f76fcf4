//! Gathers the hand-in codes from files and pasted text, and names those that cannot be read.

use std::collections::HashSet;

use super::codes::{self, FoundCode};
use super::hand_in::{Code, CodeFault};
use crate::engine::PackId;
use crate::formats::{self, Content, Origin};
use crate::text::numbers::joined;

const MAX_CODES: usize = 2000;

/// The most moves in all codes together, since a short code can unpack to many.
const MAX_MOVES: usize = 500_000;

/// The codes that are whole, and what was wrong with the others.
#[derive(Default)]
pub struct Inbox {
    /// Each code, after the place where it was found first.
    pub codes: Vec<(String, Code)>,
    pub faults: Vec<String>,
    /// How many codes were found, whether sound or not.
    pub found: usize,
    /// The files in which no code was found.
    pub files_without_code: Vec<String>,
    /// The code ids of the packs whose codes are wanted.
    packs: HashSet<PackId>,
    /// Every code that has been seen, since a mailbox quotes each many times. A damaged one is here
    /// with each mail that has it, since a reply may quote another's.
    seen: HashSet<(String, Option<String>)>,
    moves: usize,
    is_overfull: bool,
}

impl Inbox {
    /// Makes an inbox for the packs with these code ids.
    pub fn new(packs: impl IntoIterator<Item = PackId>) -> Self {
        Self { packs: packs.into_iter().collect(), ..Self::default() }
    }

    /// Adds every code in a file, or in pasted text. Faults name it by `label`.
    pub fn collect(&mut self, label: &str, bytes: &[u8]) {
        // Each file inside is listed with whether it has given a code or a fault.
        let mut files: Vec<(String, bool)> = Vec::new();
        formats::unpack(label, bytes, |origin, content| {
            if files.last().is_none_or(|(file, _)| *file != origin.file) {
                files.push((origin.file.clone(), false));
            }
            let before = (self.found, self.faults.len());
            match content {
                Content::Text(text) => codes::find(text, |it| self.read(origin, it)),
                Content::Scraps(text) => codes::find(text, |it| {
                    if it.has_clear_start {
                        self.read(origin, it);
                    }
                }),
                Content::Unreadable(cause) => self.complain(origin, None, &cause.to_string()),
            }
            if let Some((_, is_heard_of)) = files.last_mut() {
                *is_heard_of |= before != (self.found, self.faults.len());
            }
        });
        if files.is_empty() {
            files.push((label.to_owned(), false));
        }
        self.files_without_code.extend(files.into_iter().filter(|it| !it.1).map(|(file, _)| file));
    }

    fn read(&mut self, origin: &Origin, found: FoundCode) {
        self.found += 1;
        let anywhere = (found.code.to_owned(), None);
        let here = (found.code.to_owned(), origin.part.clone());
        if self.is_overfull || self.seen.contains(&anywhere) || self.seen.contains(&here) {
            return;
        }
        let line = Some(found.line);
        self.is_overfull = self.seen.len() == MAX_CODES || self.moves > MAX_MOVES;
        if self.is_overfull {
            let cause = format!("only the first {MAX_CODES} codes, or {MAX_MOVES} moves, are read");
            return self.complain(origin, line, &cause);
        }
        let code = Code::read(found.code);
        self.seen.insert(if matches!(code, Err(CodeFault::Damaged)) { here } else { anywhere });
        let cause = match code {
            Ok(code) if self.packs.contains(&code.pack) => {
                self.moves += code.size();
                return self.codes.push((place(origin, line), code));
            }
            Ok(code) => CodeFault::OtherPack(code.player).to_string(),
            Err(fault @ CodeFault::Damaged) => {
                let owner = Code::heading_of_damaged(found.code);
                let owner = owner.filter(|(pack, _)| self.packs.contains(pack));
                let owner = owner.map(|(_, player)| format!("; it seems to be that of {player}"));
                format!("{fault}{}; see {}", owner.unwrap_or_default(), found.quotation())
            }
            Err(fault) => fault.to_string(),
        };
        self.complain(origin, line, &cause);
    }

    /// Adds a fault, unless it is the last one again: a mail often says all twice, once in HTML.
    fn complain(&mut self, origin: &Origin, line: Option<usize>, cause: &str) {
        let fault = format!("{}: {cause}", place(origin, line));
        let is_repeat = origin.part.is_some() && self.faults.last() == Some(&fault);
        if !is_repeat && self.faults.len() <= MAX_CODES {
            self.faults.push(fault);
        }
    }
}

fn place(origin: &Origin, line: Option<usize>) -> String {
    let line = origin.line_noun.zip(line).map(|(noun, line)| format!("{noun} {line}"));
    joined([Some(origin.file.clone()), origin.part.clone(), line].into_iter().flatten(), ", ")
}
