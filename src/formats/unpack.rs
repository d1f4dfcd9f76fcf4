//! Takes a file apart into its texts, through any mail, zip files and workbooks. Each is told by its
//! content.

use std::borrow::Cow;

use encoding_rs::Encoding;
use mail_parser::{Message, PartType};

use super::archive::Archive;
use super::{Budget, Unreadable, decode, mail, workbook};

pub(super) const MAX_DEPTH: usize = 16;

/// Where a text was found.
#[derive(Clone)]
pub struct Origin {
    /// The file that was given, or the path through it to a file in a zip file.
    pub file: String,
    /// The sheet or the mail within that file.
    pub part: Option<String>,
    /// What the text's lines are to someone who opens the file, if they can be counted there.
    pub line_noun: Option<&'static str>,
    depth: usize,
}

pub enum Content<'a> {
    Text(&'a str),
    /// The ASCII in a file that is no text, such as a picture or a PDF. Much of it is there by chance.
    Scraps(&'a str),
    Unreadable(Unreadable),
}

/// Visits all that a file holds, in order.
pub fn unpack(label: &str, bytes: &[u8], visit: impl FnMut(&Origin, Content)) {
    let origin = Origin { file: label.to_owned(), part: None, line_noun: Some("line"), depth: 0 };
    Unpacker { budget: Budget::default(), visit }.file(&origin, bytes, |it| decode(it).into());
}

impl Origin {
    fn inner(&self) -> Self {
        Self { line_noun: None, depth: self.depth + 1, ..self.clone() }
    }

    /// Returns the origin of a part of this. What is inside a part goes by that part's name.
    fn in_part(&self, name: Option<String>) -> Self {
        Self { part: self.part.clone().or(name), ..self.inner() }
    }
}

type Decoder = fn(&[u8]) -> Cow<'_, str>;

struct Unpacker<V> {
    budget: Budget,
    visit: V,
}

impl<V: FnMut(&Origin, Content)> Unpacker<V> {
    fn file(&mut self, origin: &Origin, bytes: &[u8], decode_text: Decoder) {
        if let Err(cause) = self.try_file(origin, bytes, decode_text) {
            (self.visit)(origin, Content::Unreadable(cause));
        }
    }

    fn try_file(
        &mut self,
        origin: &Origin,
        bytes: &[u8],
        decode_text: Decoder,
    ) -> Result<(), Unreadable> {
        if origin.depth > MAX_DEPTH {
            return Err(Unreadable::TooDeep);
        } else if workbook::is_old_workbook(bytes) {
            return Err(Unreadable::OldWorkbook);
        } else if Archive::is_one(bytes) {
            self.archive(origin, bytes)?;
        } else if Encoding::for_bom(bytes).is_some() {
            self.text(origin, decode(bytes).as_bytes(), String::from_utf8_lossy);
        } else if bytes.contains(&0) && mail::first_in(bytes).is_none() {
            // Without its zeros, UTF-16 is text too.
            let ascii = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { ' ' };
            let scraps: String = bytes.iter().filter(|&&byte| byte != 0).map(ascii).collect();
            (self.visit)(&origin.inner(), Content::Scraps(&scraps));
        } else {
            self.text(origin, bytes, decode_text);
        }
        Ok(())
    }

    fn archive(&mut self, origin: &Origin, bytes: &[u8]) -> Result<(), Unreadable> {
        let mut archive = Archive::open(bytes, &mut self.budget)?;
        if let Some(sheets) = workbook::sheets_in(&mut archive, bytes, &mut self.budget)? {
            for sheet in sheets {
                let name = format!("sheet \"{:.40}\"", sheet.name);
                let line_noun = origin.part.is_none().then_some("row");
                let origin = Origin { line_noun, ..origin.in_part(Some(name)) };
                (self.visit)(&origin, Content::Text(&sheet.to_lines(&mut self.budget)?));
            }
            return Ok(());
        }
        // A word processor's document is a zip file too, but to its reader it is one file.
        let is_one_file =
            origin.part.is_some() || archive.has("[Content_Types].xml") || archive.has("mimetype");
        for (name, file) in archive.files().filter(|(name, _)| !is_hidden(name)) {
            let origin = if is_one_file {
                origin.in_part(Some("its text".to_owned()))
            } else {
                let file = format!("{}/{name:.200}", origin.file);
                Origin { file, line_noun: Some("line"), ..origin.inner() }
            };
            match file {
                Ok(bytes) => self.file(&origin, &bytes, |it| decode(it).into()),
                Err(cause) => (self.visit)(&origin, Content::Unreadable(cause)),
            }
        }
        Ok(())
    }

    fn text(&mut self, origin: &Origin, mut bytes: &[u8], decode_text: Decoder) {
        if !bytes.contains(&b'\n') && bytes.contains(&b'\r') {
            // Old Macs end a line with a carriage return alone, which mail-parser does not take.
            let mended = bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
            return self.text(origin, &Vec::from_iter(mended), decode_text);
        } else if mail::is_mailbox(bytes) {
            for (sender, entry) in mail::entries(bytes) {
                let name = || format!("the mail from {:.80}", String::from_utf8_lossy(sender));
                self.file(
                    &origin.in_part(mail::first_in(entry).is_none().then(name)),
                    entry,
                    decode_text,
                );
            }
            return;
        }
        let mut origin = origin.clone();
        while let Some(place) = mail::first_in(bytes) {
            (self.visit)(&origin, Content::Text(&decode_text(&bytes[..place.start])));
            origin.line_noun = None;
            match mail::parse(&bytes[place.clone()]) {
                Ok(mail) => self.mail(&origin, &mail),
                Err(cause) => (self.visit)(&origin, Content::Unreadable(cause)),
            }
            bytes = &bytes[place.end..];
        }
        (self.visit)(&origin, Content::Text(&decode_text(bytes)));
    }

    fn mail(&mut self, outer: &Origin, mail: &Message) {
        let mut origin = outer.inner();
        // Of a mail that was forwarded, the first sender is the one to ask.
        let name = mail::sender(mail).map(|sender| format!("the mail from {sender}"));
        origin.part = name.or(origin.part).or_else(|| Some("a mail".to_owned()));
        if origin.depth > MAX_DEPTH {
            return (self.visit)(&origin, Content::Unreadable(Unreadable::TooDeep));
        }
        // A code may be in the subject, or on a line just above the mail that passes for a header.
        for text in mail.headers().iter().filter_map(|header| header.value.as_text()) {
            (self.visit)(&origin, Content::Text(text));
        }
        for part in &mail.parts {
            if part.is_encoding_problem {
                (self.visit)(&origin, Content::Unreadable(Unreadable::DamagedMail));
            }
            match &part.body {
                PartType::Text(text) | PartType::Html(text) => {
                    self.file(&origin, text.as_bytes(), String::from_utf8_lossy)
                }
                PartType::Binary(bytes) | PartType::InlineBinary(bytes) => {
                    self.file(&origin, bytes, |it| decode(it).into())
                }
                PartType::Message(inner) => self.mail(&origin, inner),
                PartType::Multipart(parts) => {
                    // Words may stand before the first part.
                    let first = parts.first().and_then(|&id| mail.part(id));
                    let end = first.map_or(0, |first| first.offset_header as usize);
                    let words = mail.raw_message.get(part.offset_body as usize..end);
                    (self.visit)(
                        &origin,
                        Content::Text(&String::from_utf8_lossy(words.unwrap_or_default())),
                    );
                }
            }
        }
    }
}

/// Returns whether a path leads to what a system keeps beside a person's files.
pub fn is_hidden(path: &str) -> bool {
    let is_systems =
        |name: &str| ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name);
    path.split('/').any(|name| name.starts_with("._") || is_systems(name))
}
