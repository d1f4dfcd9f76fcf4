//! Finds hand-in codes in any text, however they have been wrapped, quoted or marked up.

use mail_parser::decoders::html::add_html_token;

use crate::rules::typed::plain_char;
use crate::text::sanitize;

/// The mark that starts a code, before a digit for the version and a hyphen. Each end has a mark,
/// so that a code which has lost one of them is still noticed.
pub const START: &str = "NGQ";
pub const END: &str = "-NGQZ";

/// How JSON writes the ends of lines, and tabs.
const ESCAPES: [&str; 3] = ["\\n", "\\r", "\\t"];

const MAX_ENTITY_BYTES: usize = 20;

/// A code's body is longer than this, and hardly any word is.
const LONG_WORD: usize = 24;

/// How far an excerpt looks back in lines and in bytes, and how much it shows of each line.
const EXCERPT_LINES: usize = 20;
const EXCERPT_BYTES: usize = 4096;
const EXCERPT_CHARS: usize = 40;

pub struct FoundCode<'a> {
    /// The line on which the code starts, counted from 1.
    pub line: usize,
    /// The code, without anything that has been put into it. It may lack its start or its end.
    pub code: &'a str,
    /// Whether it starts as no ordinary words do.
    pub has_clear_start: bool,
    text: &'a str,
    offset: usize,
}

/// Visits each code in the text, in order.
pub fn find(text: &str, mut visit: impl FnMut(FoundCode)) {
    let signs: String = Symbols::of(text).map(|symbol| symbol.sign).collect();
    let (mut symbols, mut index) = (Symbols::of(text), 0);
    let (mut line, mut counted) = (1, 0);
    // Reports the code at this offset in `signs`, if `is_code` holds of whether its start is clear.
    let mut offer = |at: usize, code: &str, is_code: &dyn Fn(bool) -> bool| {
        symbols.by_ref().take(at - index).for_each(drop);
        index = at;
        let has_clear_start = starts_clearly(symbols.clone());
        let is_code = is_code(has_clear_start);
        if let Some(Symbol { offset, .. }) = symbols.clone().next().filter(|_| is_code) {
            line += count_line_ends(&text[counted..offset]);
            counted = offset;
            visit(FoundCode { line, code, has_clear_start, text, offset });
        }
        is_code
    };
    let mut offset = 0;
    for piece in signs.split_inclusive(END) {
        let body = piece.strip_suffix(END);
        let (mut starts, mut is_closed) = (starts_in(body.unwrap_or(piece)).peekable(), false);
        while let Some(start) = starts.next() {
            let code = &piece[start..starts.peek().copied().unwrap_or(piece.len())];
            // Only the end mark vouches for a start that is broken up, as "doing Q1 - sorry" is.
            let is_whole = code.ends_with(END) && code[START.len()..].starts_with('1');
            is_closed = offer(offset + start, code, &|is_clear| is_clear || is_whole);
        }
        if let Some(body) = body.filter(|_| !is_closed) {
            offer(offset + body.len(), piece, &|_| true);
        }
        offset += piece.len();
    }
}

pub fn are_in(text: &str) -> bool {
    let mut is_found = false;
    find(text, |_| is_found = true);
    is_found
}

impl FoundCode<'_> {
    /// Quotes where the code starts, and also where it ends if that is on another line. It may be the start
    /// of one code and the end of another.
    pub fn quotation(&self) -> String {
        let start = format!("\"{}…\"", self.excerpt());
        let mut symbols = Symbols { text: self.text, offset: self.offset };
        let is_whole = self.code.starts_with(START) && self.code.ends_with(END);
        match symbols.nth(self.code.len().saturating_sub(END.len())).filter(|_| is_whole) {
            Some(Symbol { offset, .. }) if count_line_ends(&self.text[self.offset..offset]) > 0 => {
                format!("{start} down to \"{}…\"", Self { offset, ..*self }.excerpt())
            }
            _ => start,
        }
    }

    /// Returns the start of the code's line, after the nearest `From:` line above it, if there is one.
    fn excerpt(&self) -> String {
        let start_of = |line: &str| {
            let start: String = line.chars().take(EXCERPT_CHARS).collect();
            sanitize(
                start.lines().next().unwrap_or_default().trim_start_matches(['>', ' ']).trim_end(),
            )
            .into_owned()
        };
        let earliest = self.offset.saturating_sub(EXCERPT_BYTES);
        let before = (earliest..=self.offset)
            .find_map(|at| self.text.get(at..self.offset))
            .unwrap_or_default();
        let mut upward = before.rsplit(['\n', '\r']);
        let lead = upward.next().unwrap_or_default();
        // Whatever stands before another code is somebody else's.
        let has_code = |line: &str| line.contains(START);
        if has_code(lead) || lead.len() == EXCERPT_BYTES {
            return start_of(self.code);
        }
        let own = start_of(&self.text[self.offset - lead.len()..]);
        let mut above =
            upward.filter(|it| !it.is_empty()).take(EXCERPT_LINES).take_while(|it| !has_code(it));
        match above.find(|it| it.trim_start_matches(['>', ' ']).starts_with("From:")) {
            Some(sender) => format!("{} … {own}", start_of(sender)),
            None => own,
        }
    }
}

fn count_line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// A letter in upper case, a digit or a hyphen.
struct Symbol {
    sign: char,
    offset: usize,
    /// Whether something that shows was left out just before it.
    follows_gap: bool,
    /// Whether that was a line's end, at which a word may have been wrapped.
    starts_line: bool,
}

/// The symbols of a text, without those of HTML's tags.
#[derive(Clone)]
struct Symbols<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Symbols<'a> {
    fn of(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }
}

impl Iterator for Symbols<'_> {
    type Item = Symbol;

    fn next(&mut self) -> Option<Symbol> {
        let (mut follows_gap, mut starts_line) = (self.offset == 0, false);
        loop {
            let (offset, rest) = (self.offset, &self.text[self.offset..]);
            let first = rest.chars().next()?;
            let marked_up = match first {
                '<' => tag_at(rest).map(|tag| (' ', tag.len())),
                '&' => entity_at(rest),
                '\\' => ESCAPES.iter().find(|it| rest.starts_with(**it)).map(|it| (' ', it.len())),
                _ => None,
            };
            let (c, length) = marked_up.unwrap_or((first, first.len_utf8()));
            self.offset += length;
            starts_line |= matches!(c, '\n' | '\r');
            // What only looks like an x, or is a digit of another script, is no part of a code.
            let is_latin = c.is_ascii() || ('！'..='～').contains(&c);
            match plain_char(c) {
                Some(sign) if is_latin && sign.is_ascii_alphanumeric() || sign == '-' => {
                    return Some(Symbol {
                        sign: sign.to_ascii_uppercase(),
                        offset,
                        follows_gap,
                        starts_line,
                    });
                }
                shown => follows_gap |= shown.is_some(),
            }
        }
    }
}

/// Whether the start mark here is written as in a code: it begins a word, or a long word of base32
/// follows it. "Spring Q1 - homework" has the same symbols.
fn starts_clearly(symbols: Symbols) -> bool {
    let mark_len = START.len() + "1-".len();
    let ahead: Vec<_> = symbols.take(mark_len + LONG_WORD).collect();
    let is_one_word = |word: &[Symbol]| !word.iter().skip(1).any(|it| it.follows_gap);
    let Some((mark, body)) = ahead.split_at_checked(mark_len) else { return false };
    let is_wrapped_word = ahead.iter().skip(1).all(|it| !it.follows_gap || it.starts_line);
    let is_long_word = is_one_word(body) || is_wrapped_word;
    let is_base32 = body.iter().all(|it| matches!(it.sign, 'A'..='Z' | '2'..='7'))
        && body.iter().any(|it| it.sign.is_ascii_digit());
    mark[0].sign != '-'
        && (mark[0].follows_gap && is_one_word(mark)
            || body.len() == LONG_WORD && is_long_word && is_base32)
}

/// Returns the offset of each start mark that a version follows.
fn starts_in(symbols: &str) -> impl Iterator<Item = usize> {
    let has_version =
        |at: &usize| matches!(symbols.as_bytes()[at + START.len()..], [b'0'..=b'9', b'-', ..]);
    symbols.match_indices(START).map(|(at, _)| at).filter(has_version)
}

/// Returns the HTML tag that the text starts with. A code between angle brackets is not a tag.
fn tag_at(text: &str) -> Option<&str> {
    text[1..].strip_prefix(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c))?;
    let tag = &text[..text[1..].find(['<', '>'])? + 2];
    let has_mark =
        tag.as_bytes().windows(START.len()).any(|it| it.eq_ignore_ascii_case(START.as_bytes()));
    (tag.ends_with('>') && !has_mark).then_some(tag)
}

/// Returns the character that the text starts with as an HTML entity, and the entity's length.
fn entity_at(text: &str) -> Option<(char, usize)> {
    let length = text.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';')? + 1;
    let mut decoded = String::new();
    add_html_token(&mut decoded, &text.as_bytes()[..length], false);
    Some((decoded.parse().ok()?, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = "NGQ1-ABCD2345-NGQZ";

    fn codes(text: &str) -> Vec<(usize, String)> {
        let mut codes = Vec::new();
        find(text, |it| codes.push((it.line, it.code.to_owned())));
        codes
    }

    #[test]
    fn a_code_is_found_whatever_mail_has_done_to_it() {
        for text in [
            "Hi\r\n> > Hand in: NG\r\n> > Q1-ABCD\r\n> > 2345-NGQZ thanks",
            "Hi\rngq1–abcd\u{200b}2345–ngqz",
            "Hi\n<div>NGQ1&#8211;AB<span\nlang=EN>C&shy;D&nbsp;\n&gt; 2345&ndash;NGQZ</div>",
            "Hi\n<div dir=\"auto\">NGQ1-AB<o:p></o:p></div><p class=Normal>CD2345-NGQZ",
            "Hi\n<NGQ1-ABCD2345-NGQZ>",
            "Hi\nNGQ1-ABCD\nМих> 23 · 45-NGQZ",
            "name,code\nAnn,\"NGQ1-ABCD\n2345-NGQZ\",yes",
        ] {
            assert_eq!(codes(text), [(2, CODE.to_owned())], "{text}");
        }
    }

    #[test]
    fn a_code_that_has_lost_an_end_is_noticed_and_costs_no_other() {
        let found = codes(&format!("NGQ1-AB\n{CODE}\n2345-NGQZ\nNGQ1-CD"));
        let expected = [(1, "NGQ1-AB"), (2, CODE), (3, "2345-NGQZ"), (4, "NGQ1-CD")];
        assert_eq!(found, expected.map(|(line, code)| (line, code.to_owned())));
        assert_eq!(codes("numgames 1-10, a week-end quiz"), []);
    }

    #[test]
    fn ordinary_words_are_no_code_but_a_broken_start_of_one_is() {
        for words in [
            "Spring Q1 - homework",
            "SPRINGQ1-HOMEWORK",
            "Mr Ng, Q2-5",
            "Mr Ng\nQ1-5 were hard",
            "I had trouble doing Q2 - Donaudampfschifffahrtsgesellschaft",
            "Counting\nQ3 - one-two-three-four-five-six-seven",
            "text=Title%3A+Spring+Q1+-+homework%0Amake24",
        ] {
            assert_eq!(codes(words), [], "{words}");
            assert_eq!(codes(&format!("{CODE} {words} {CODE}")).len(), 2, "{words}");
        }
        let body = "ABCD2345".repeat(3);
        for cut in [
            &format!("in: NG\n> Q1-{body}"),
            &format!("N\nGQ1-ABCD\n> {body}"),
            "ngq1–",
            &format!("hiNGQ1-{body}"),
            &format!("NG Q1 - {body}"),
        ] {
            assert_eq!(codes(&format!("Spring Q1 - homework\n{cut}")).len(), 1, "{cut}");
        }
    }

    #[test]
    fn an_excerpt_holds_the_words_that_tell_whose_a_code_is() {
        let mut excerpts = Vec::new();
        find(
            "From: Ann\nSubject: x\n> NGQ1-AB\nBo's mum:\u{1b} NGQ1-CD\nFrom Bo\nNGQ1-EF NGQ1-GH",
            |it| excerpts.push(it.excerpt()),
        );
        assert_eq!(
            excerpts,
            ["From: Ann … NGQ1-AB", "Bo's mum:\u{fffd} NGQ1-CD", "NGQ1-EF NGQ1-GH", "NGQ1-GH"]
        );
    }
}
