//! What a column's title means.

use super::record::Cells;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Start,
    Target,
    Ops,
    Buttons,
    Portal,
}

impl Field {
    pub const ALL: [Self; 6] =
        [Self::Name, Self::Start, Self::Target, Self::Ops, Self::Buttons, Self::Portal];
    pub const REQUIRED: [Self; 3] = [Self::Start, Self::Target, Self::Ops];

    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Start => "start",
            Self::Target => "target",
            Self::Ops => "ops",
            Self::Buttons => "buttons",
            Self::Portal => "portal",
        }
    }
}

/// How well a title fits a field. Of several columns, the first in this order is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// One of a column per button, such as `Button 2`.
    OneButton,
    Usual,
    Loose,
}

/// A title is one word from each list in turn. An empty word is written `_`.
type Pattern = [&'static str; 3];

const VALUE: &str = "_ value val number num display state";

const PATTERNS: [(Field, Fit, Pattern); 10] = [
    (Field::Name, Fit::Usual, ["_ level puzzle", "name title", "_"]),
    (Field::Name, Fit::Loose, ["_", "level lvl puzzle stage", "_ number num no id"]),
    (Field::Start, Fit::Usual, ["_", "start starting initial init begin beginning", VALUE]),
    (Field::Start, Fit::Loose, ["_", "from source origin current input", VALUE]),
    (Field::Target, Fit::Usual, ["_", "target goal", VALUE]),
    (Field::Target, Fit::Loose, ["_", "to end final finish result destination", VALUE]),
    (
        Field::Ops,
        Fit::Usual,
        [
            "_ max maximum num number numberof numof noof total allowed available",
            "op operation move step press turn",
            "_ max limit count left allowed available",
        ],
    ),
    (
        Field::Buttons,
        Fit::OneButton,
        ["_", "button btn key op operation operator action", "_ number no a b c d e f g h i j k l"],
    ),
    (
        Field::Buttons,
        Fit::Usual,
        [
            "_ allowed available",
            "button btn key op operation operator action keypad",
            "_ list set label allowed available",
        ],
    ),
    (Field::Portal, Fit::Usual, ["_", "portal", "_"]),
];

/// A title, whatever its case, spaces and punctuation.
pub struct Title<'a> {
    pub text: &'a str,
    letters: String,
}

impl<'a> Title<'a> {
    pub fn new(text: &'a str) -> Self {
        // "# of buttons" is no list of buttons.
        let mut letters = text.to_lowercase().replace('#', "number");
        letters.retain(char::is_alphanumeric);
        Self { text, letters }
    }

    pub fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }

    /// A title such as `operations` fits two fields.
    pub fn fit(&self, field: Field) -> Option<Fit> {
        let is_exact = match field {
            Field::Target => self.is("target") || self.is("goal"),
            Field::Ops => self.is("ops") || self.is("moves"),
            _ => self.is(field.name()),
        };
        let mut fitting = PATTERNS.iter().filter(|(of, fit, pattern)| match fit {
            _ if *of != field => false,
            // Without a number after it, "Button #" could be a count.
            Fit::OneButton if self.letters.ends_with("number") => false,
            Fit::OneButton => matches(self.unnumbered(), pattern, &[""]),
            _ => matches(&self.letters, pattern, &["", "s", "es"]),
        });
        if is_exact { Some(Fit::Exact) } else { fitting.next().map(|&(_, fit, _)| fit) }
    }

    /// The 2 of `Button 2`.
    pub fn number(&self) -> Option<u32> {
        self.letters[self.unnumbered().len()..].parse().ok()
    }

    fn unnumbered(&self) -> &str {
        self.letters.trim_end_matches(|c: char| c.is_ascii_digit())
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.letters.contains(word))
    }
}

/// Any word may have one of `endings`.
fn matches(letters: &str, pattern: &[&str], endings: &[&str]) -> bool {
    let Some((words, later)) = pattern.split_first() else { return letters.is_empty() };
    words.split(' ').any(|word| match letters.strip_prefix(word) {
        _ if word == "_" => matches(letters, later, endings),
        None => false,
        Some(rest) => {
            let mut rests = endings.iter().filter_map(|ending| rest.strip_prefix(ending));
            rests.any(|rest| matches(rest, later, endings))
        }
    })
}

/// How many of the required fields no title fits.
pub fn count_missing(titles: &Cells) -> usize {
    let is_missing =
        |&field: &Field| titles.iter().all(|text| Title::new(text).fit(field).is_none());
    Field::REQUIRED.into_iter().filter(is_missing).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_known_whatever_its_case_spaces_or_number() {
        use Field::*;
        for (titles, fields) in [
            ("Name,Title,level_name,Level,Level #,levels", &[Name][..]),
            ("START,Initial,Initial value,startValue,Starting Number,From", &[Start]),
            ("Goal,Targets,target-number,End", &[Target]),
            ("Moves,Move,Max moves,Presses,# of steps,Number of operations,Move limit", &[Ops]),
            ("ops,Operations,Allowed operations", &[Ops, Buttons]),
            ("Buttons,Keys,Available buttons,Button list,Button,Button #2,op3,Key A", &[Buttons]),
            ("Portal,PORTALS", &[Portal]),
            ("Notes,Chapter,# of buttons,Button count,Button #,Start 2,PortalFrom,Solution,", &[]),
        ] {
            for text in titles.split(',') {
                let fits = |&field: &Field| Title::new(text).fit(field).is_some();
                assert_eq!(
                    Field::ALL.into_iter().filter(fits).collect::<Vec<_>>(),
                    fields,
                    "{text}"
                );
            }
        }
    }
}
