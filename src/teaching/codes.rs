//! Finds hand-in codes in any text, however mail has wrapped, quoted or encoded them.

use data_encoding::BASE64;

use crate::text::sanitize;

/// The mark that starts a code, before a digit for the version and a hyphen. Each end has a mark,
/// so that a code which has lost one of them is still noticed.
pub const START: &str = "NGQ";
pub const END: &str = "-NGQZ";

/// What mail and web forms put into a long word, other than spaces, signs and tags.
const FILLERS: [&str; 9] = ["=20", "=0A", "=0D", "=C2=A0", "&gt;", "&nbsp;", "\\n", "\\r", "\\t"];

/// A code's body is longer than this, and hardly any word is.
const LONG_WORD: usize = 24;

/// How far an excerpt looks back, and along each line.
const EXCERPT_LINES: usize = 20;
const EXCERPT_CHARS: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub struct FoundCode {
    /// The line on which the code starts, counted from 1.
    pub line: usize,
    /// The code, without anything that mail has put into it. It may lack its start or its end.
    pub code: String,
    /// The start of the code's line, after the sender if the text is a mail.
    pub excerpt: String,
}

pub fn find(text: &str) -> Vec<FoundCode> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.split('\n').collect();
    let mut found = find_in_lines(&lines);
    // Mail keeps attachments in base64, and some programs the message too.
    let is_base64 = |line: &str| {
        let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
        !line.is_empty() && line.bytes().all(is_symbol)
    };
    let mut line = 1;
    for block in lines.chunk_by(|a, b| is_base64(a) && is_base64(b)) {
        // Each line is decoded by itself, since a line of one plain word may adjoin the base64.
        let bytes: Vec<_> =
            block.iter().flat_map(|it| BASE64.decode(it.as_bytes())).flatten().collect();
        // Binary data is skipped, since a picture may hold the marks of a code by chance.
        if !bytes.contains(&0) {
            let codes = find_in_lines(&String::from_utf8_lossy(&bytes).lines().collect::<Vec<_>>());
            found.extend(codes.into_iter().map(|it| FoundCode { line, ..it }));
        }
        line += block.len();
    }
    found
}

/// The letters, digits and hyphens of some lines, in upper case.
#[derive(Default)]
struct Symbols {
    text: String,
    /// For each symbol, whether something was left out just before it.
    follows_gap: Vec<bool>,
    /// For each line, how many symbols come before it.
    line_starts: Vec<usize>,
}

impl Symbols {
    fn new(lines: &[&str]) -> Self {
        let mut symbols = Self::default();
        // In quoted-printable, a line that ends in `=` goes on, perhaps in the middle of a filler.
        for joined in lines.split_inclusive(|line| !line.ends_with('=')) {
            symbols.line_starts.push(symbols.text.len());
            let text: String = joined.iter().map(|it| it.strip_suffix('=').unwrap_or(it)).collect();
            symbols.push_line(&text);
            symbols.line_starts.extend(joined[1..].iter().map(|_| symbols.text.len()));
        }
        symbols
    }

    fn push_line(&mut self, mut line: &str) {
        let mut follows_gap = true;
        while let Some(c) = line.chars().next() {
            let symbol = match c {
                '-' | '\u{2010}'..='\u{2014}' => Some('-'),
                _ => c.is_ascii_alphanumeric().then_some(c.to_ascii_uppercase()),
            };
            if let Some(symbol) = symbol {
                self.text.push(symbol);
                self.follows_gap.push(follows_gap);
            }
            follows_gap = symbol.is_none();
            let filler = match c {
                '<' => tag_at(line),
                _ if c.is_alphanumeric() => None,
                _ => FILLERS.into_iter().find(|filler| line.starts_with(filler)),
            };
            line = &line[filler.map_or(c.len_utf8(), |filler| filler.len())..];
        }
    }

    /// Whether the start mark at this offset is written as in a code: it begins a word that only a
    /// line end breaks, or a long word follows it. "Spring Q1 - homework" has the same symbols.
    fn is_written_as_code(&self, start: usize) -> bool {
        let body = start + START.len() + "1-".len();
        let is_joined =
            |at: usize| !self.follows_gap[at] || self.line_starts.binary_search(&at).is_ok();
        let word = body..body + LONG_WORD;
        self.follows_gap[start] && (start + 1..body).all(is_joined)
            || self.text.get(word.clone()).is_some_and(|word| !word.contains('-'))
                && !self.follows_gap[word][1..].contains(&true)
    }
}

fn find_in_lines(lines: &[&str]) -> Vec<FoundCode> {
    let symbols = Symbols::new(lines);
    let mut found = Vec::new();
    let mut add = |offset: usize, code: &str| {
        let line = symbols.line_starts.partition_point(|&start| start <= offset);
        let is_first_on_line = found.last().is_none_or(|last: &FoundCode| last.line != line);
        let excerpt = if is_first_on_line { excerpt(&lines[..line]) } else { excerpt(&[code]) };
        found.push(FoundCode { line, code: code.to_owned(), excerpt });
    };
    let mut offset = 0;
    for piece in symbols.text.split_inclusive(END) {
        let body = piece.strip_suffix(END);
        let starts: Vec<_> = starts_in(body.unwrap_or(piece)).collect();
        for (index, &start) in starts.iter().enumerate() {
            let end = starts.get(index + 1).copied().unwrap_or(piece.len());
            let code = &piece[start..end];
            if code.ends_with(END) || symbols.is_written_as_code(offset + start) {
                add(offset + start, code);
            }
        }
        if starts.is_empty()
            && let Some(body) = body
        {
            add(offset + body.len(), piece);
        }
        offset += piece.len();
    }
    found
}

/// Returns the start of the last line, after the nearest `From:` line above it, if there is one.
fn excerpt(lines: &[&str]) -> String {
    let start_of = |line: &&str| {
        let start: String = line.chars().take(EXCERPT_CHARS).collect();
        sanitize(start.trim_start_matches(['>', ' ']).trim_end()).into_owned()
    };
    let mut upward = lines.iter().rev().take(EXCERPT_LINES);
    let own = upward.next().map(start_of).unwrap_or_default();
    // Whatever stands above another code is somebody else's.
    let above = upward.take_while(|line| !line.ends_with(END)).map(start_of);
    match above.take_while(|it| !it.contains(START)).find(|it| it.starts_with("From:")) {
        Some(sender) => format!("{sender} … {own}"),
        None => own,
    }
}

/// Returns the offset of each start mark that a version follows.
fn starts_in(symbols: &str) -> impl Iterator<Item = usize> {
    let has_version =
        |at: &usize| matches!(symbols.as_bytes()[at + START.len()..], [b'0'..=b'9', b'-', ..]);
    symbols.match_indices(START).map(|(at, _)| at).filter(has_version)
}

/// Returns the HTML tag that the text starts with. A code between angle brackets is not a tag.
fn tag_at(text: &str) -> Option<&str> {
    let tag = &text[..text[1..].find(['<', '>'])? + 2];
    (tag.ends_with('>') && !tag.to_ascii_uppercase().contains(START)).then_some(tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = "NGQ1-ABCD2345-NGQZ";

    fn codes(text: &str) -> Vec<(usize, String)> {
        find(text).into_iter().map(|it| (it.line, it.code)).collect()
    }

    #[test]
    fn a_code_is_found_whatever_mail_has_done_to_it() {
        for text in [
            "Hi\r\n> > Hand in: NG\r\n> > Q1-ABCD\r\n> > 2345-NGQZ thanks",
            "Hi\rngq1–abcd\u{200b}2345–ngqz",
            "Hi\n<div>NGQ1-AB<w=\nbr>CD=20\n&gt; 2345-NGQZ</div>",
            "Hi\n<div dir=\"auto\">NGQ1-AB<o:p></o:p></div><p class=Normal>CD2345-NGQZ",
            "Hi\n<NGQ1-ABCD2345-NGQZ>",
            "\nR3L832U6IE5HUTEtQUJDRDIzNDUtTkdRWg==\nThanks",
            "name,code\nAnn,\"NGQ1-ABCD\n2345-NGQZ\",yes",
            "\nSGFuZCBpbjogTkdRMS1BQkNE\nMjM0NS1OR1FaCg==\n--boundary",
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
            "Counting\nQ3 - one-two-three-four-five-six-seven",
            "text=Title%3A+Spring+Q1+-+homework%0Amake24",
        ] {
            assert_eq!(codes(words), [], "{words}");
            assert_eq!(codes(&format!("{CODE} {words} {CODE}")).len(), 2, "{words}");
        }
        let body = "ABCD2345".repeat(3);
        for cut in
            ["in: NG\n> Q1-AB", "ngq1–", &format!("hiNGQ1-{body}"), &format!("NG Q1 - {body}")]
        {
            assert_eq!(codes(&format!("Spring Q1 - homework\n{cut}")).len(), 1, "{cut}");
        }
    }

    #[test]
    fn an_excerpt_holds_the_words_that_tell_whose_a_code_is() {
        let found = find(
            "From: Ann\nSubject: x\n> NGQ1-AB\nBo's mum:\u{1b} NGQ1-CD\nFrom Bo\nNGQ1-EF NGQ1-GH",
        );
        let excerpts: Vec<_> = found.iter().map(|it| &it.excerpt).collect();
        assert_eq!(
            excerpts,
            ["From: Ann … NGQ1-AB", "Bo's mum:\u{fffd} NGQ1-CD", "NGQ1-EF NGQ1-GH", "NGQ1-GH"]
        );
    }
}
