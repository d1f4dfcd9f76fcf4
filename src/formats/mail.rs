//! Finds where each mail starts and ends, in text that may hold several and other words between.

use std::ops::Range;

use mail_parser::{Message, MessageParser, MimeHeaders};

use super::Unreadable;

/// Headers that a mail's source has, and what a mail program shows of it does not.
const SOURCE_HEADERS: [&str; 5] =
    ["content-type:", "content-transfer-encoding:", "mime-version:", "message-id:", "subject: =?"];

/// These bound the parser's memory, and how deeply it nests.
const MAX_PARTS: usize = 2000;
const MAX_HEADERS: usize = 100_000;

/// Returns whether the text starts as a mailbox does: with "From", a sender and a date, and then headers.
pub fn is_mailbox(bytes: &[u8]) -> bool {
    let mut lines = lines(bytes).map(|(_, line)| line);
    let has_time =
        |line: &[u8]| line.windows(3).any(|it| matches!(it, [b'0'..=b'9', b':', b'0'..=b'5']));
    lines.next().is_some_and(|line| line.starts_with(b"From ") && has_time(line))
        && lines.next().is_some_and(is_header)
}

/// Splits a mailbox into its entries, each with the sender that its first line names. mail-parser's own
/// splitter would drop every line that starts with "From ".
pub fn entries(mailbox: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let is_start =
        |&(at, line): &(usize, &[u8])| line.starts_with(b"From ") && is_mailbox(&mailbox[at..]);
    let mut starts = lines(mailbox).filter(is_start).collect::<Vec<_>>().into_iter().peekable();
    std::iter::from_fn(move || {
        let (at, line) = starts.next()?;
        let end = starts.peek().map_or(mailbox.len(), |&(next, _)| next);
        Some((line.split(|&byte| byte == b' ').nth(1)?, &mailbox[at + line.len()..end]))
    })
}

/// Returns where the first mail stands. One in parts ends with its last part, one in base64 where
/// that does, and any other where the next begins.
pub fn first_in(bytes: &[u8]) -> Option<Range<usize>> {
    let head = first_head(bytes)?;
    let body = &bytes[head.end..];
    let is_short = lines(&bytes[head.clone()]).nth(MAX_HEADERS).is_none();
    let parsed =
        is_short.then(|| MessageParser::new().parse_headers(&bytes[head.clone()])).flatten();
    let encoding = parsed.as_ref().and_then(|it| it.content_transfer_encoding());
    let is_base64 = encoding.is_some_and(|it| it.eq_ignore_ascii_case("base64"));
    let length = match parsed.as_ref().and_then(|it| it.content_type()?.attribute("boundary")) {
        Some(boundary) => {
            let last = format!("--{boundary}--");
            lines(body)
                .find(|(_, line)| line.starts_with(last.as_bytes()))
                .map(|(at, line)| at + line.len())
        }
        None if is_base64 => {
            let is_data = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
            lines(body).find(|(_, line)| !line.trim_ascii().iter().all(is_data)).map(|(at, _)| at)
        }
        None => first_head(body).map(|next| next.start),
    };
    Some(head.start..head.end + length.unwrap_or(body.len()))
}

pub fn parse(mail: &[u8]) -> Result<Message<'_>, Unreadable> {
    let count =
        |is_counted: fn(&[u8]) -> bool| lines(mail).filter(|(_, line)| is_counted(line)).count();
    let starts_part = |line: &[u8]| line.starts_with(b"--") || has_prefix(line, "content-type");
    if count(starts_part) > MAX_PARTS || count(is_header) > MAX_HEADERS {
        return Err(Unreadable::TooManyParts);
    }
    MessageParser::new().parse(mail).ok_or(Unreadable::DamagedMail)
}

pub fn sender(mail: &Message) -> Option<String> {
    let from = mail.from()?.first()?;
    Some(match (from.name(), from.address()) {
        (Some(name), Some(address)) => format!("{name:.80} <{address:.80}>"),
        (name, address) => format!("{:.80}", name.or(address)?),
    })
}

/// Returns the first run of headers that belongs to a mail's source, with the line after it.
fn first_head(bytes: &[u8]) -> Option<Range<usize>> {
    let (mut start, mut is_source) = (None, false);
    for (at, line) in lines(bytes) {
        if is_header(line) {
            start.get_or_insert(at);
            is_source |= SOURCE_HEADERS.iter().any(|name| has_prefix(line, name));
        } else if is_source && matches!(line, b"\n" | b"\r\n") {
            return Some(start?..at + line.len());
        } else if !matches!(line, [b' ' | b'\t', ..]) {
            (start, is_source) = (None, false);
        }
    }
    start.filter(|_| is_source).map(|start| start..bytes.len())
}

fn is_header(line: &[u8]) -> bool {
    let name =
        line.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let length = name.count();
    length > 0 && line.get(length) == Some(&b':')
}

fn has_prefix(line: &[u8], prefix: &str) -> bool {
    line.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix.as_bytes()))
}

/// Returns each line with its offset.
fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}
