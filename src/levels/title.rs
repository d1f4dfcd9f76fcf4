//! Guesses the kind of a column from its title.

use super::kind::ColumnKind;
use super::options::ColumnNames;

/// How well a title fits a kind of column, from best to worst. The column that fits best is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// The title is that of one item of a list, such as `Button 2` or `Card 1`.
    Numbered,
    Usual,
    Loose,
}

/// A title is one word from each list in turn. An empty word is written `_`.
type Pattern = [&'static str; 3];

const VALUE: &str = "_ value val number num display state";

const PATTERNS: [(ColumnKind, Fit, Pattern); 11] = [
    (ColumnKind::Name, Fit::Usual, ["_ level puzzle", "name title", "_"]),
    (ColumnKind::Name, Fit::Loose, ["_", "level lvl puzzle stage", "_ number num no id"]),
    (ColumnKind::Start, Fit::Usual, ["_", "start starting initial init begin beginning", VALUE]),
    (ColumnKind::Start, Fit::Loose, ["_", "from source origin current input", VALUE]),
    (ColumnKind::Target, Fit::Usual, ["_", "target goal", VALUE]),
    (ColumnKind::Target, Fit::Loose, ["_", "to end final finish result destination", VALUE]),
    (
        ColumnKind::Ops,
        Fit::Usual,
        [
            "_ max maximum num number numberof numof noof total allowed available",
            "op operation move step press turn",
            "_ max limit count left allowed available",
        ],
    ),
    (
        ColumnKind::Buttons,
        Fit::Numbered,
        ["_", "button btn key op operation operator action", "_ number no a b c d e f g h i j k l"],
    ),
    (
        ColumnKind::Buttons,
        Fit::Usual,
        [
            "_ allowed available",
            "button btn key op operation operator action keypad",
            "_ list set label allowed available",
        ],
    ),
    (ColumnKind::Numbers, Fit::Numbered, ["_", "n num number card tile", "_ number no"]),
    (ColumnKind::Portal, Fit::Usual, ["_", "portal", "_"]),
];

/// A title, whatever its case, spaces and punctuation.
pub struct Title<'a> {
    pub text: &'a str,
    letters: String,
    /// The titles given by `--columns`, which overrule any guess.
    names: &'a ColumnNames,
}

impl<'a> Title<'a> {
    pub fn new(text: &'a str, names: &'a ColumnNames) -> Self {
        Self { text, letters: letters(text), names }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.text == name || !self.letters.is_empty() && self.letters == letters(name)
    }

    pub fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }

    /// Returns how well the title fits this kind of column. One such as `operations` fits two
    /// kinds.
    pub fn fit(&self, kind: ColumnKind) -> Option<Fit> {
        if self.names.0.iter().any(|(of, name)| *of == kind && self.is_called(name)) {
            return Some(if kind.is_list() { Fit::Numbered } else { Fit::Exact });
        }
        if self.names.0.iter().any(|(of, name)| *of == kind || self.is_called(name)) {
            return None;
        }
        let is_exact = match kind {
            ColumnKind::Target => self.is("target") || self.is("goal"),
            ColumnKind::Ops => self.is("ops") || self.is("moves"),
            ColumnKind::Decoys => self.is("decoys") || self.is("decoy"),
            ColumnKind::Chapter => self.is("chapter") || self.is("chapters"),
            ColumnKind::Pin => self.is("pin") || self.is("pins"),
            _ => self.is(kind.name()),
        };
        if is_exact {
            return Some(Fit::Exact);
        }
        let mut patterns = PATTERNS.iter().filter(|(of, ..)| *of == kind);
        let fitting = patterns.find(|(_, fit, pattern)| match fit {
            // Without a number after it, "Button #" could be a count.
            Fit::Numbered if self.letters.ends_with("number") => false,
            Fit::Numbered if kind == ColumnKind::Numbers && self.number().is_none() => false,
            Fit::Numbered => matches(self.unnumbered(), pattern, &[""]),
            _ => matches(&self.letters, pattern, &["", "s", "es"]),
        });
        fitting.map(|&(_, fit, _)| fit)
    }

    /// Returns the number at the end of the title, such as the 2 of `Button 2`.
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

fn letters(title: &str) -> String {
    // "# of buttons" is no list of buttons.
    let mut letters = title.to_lowercase().replace('#', "number");
    letters.retain(char::is_alphanumeric);
    letters
}

/// Returns whether the letters spell the pattern, where each word may have one of the `endings`.
fn matches(letters: &str, pattern: &[&str], endings: &[&str]) -> bool {
    let Some((words, later)) = pattern.split_first() else { return letters.is_empty() };
    words.split(' ').any(|word| {
        if word == "_" {
            return matches(letters, later, endings);
        }
        let Some(rest) = letters.strip_prefix(word) else { return false };
        let mut rests = endings.iter().filter_map(|ending| rest.strip_prefix(ending));
        rests.any(|rest| matches(rest, later, endings))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_known_whatever_its_case_spaces_or_number() {
        use ColumnKind::*;
        for (titles, fields) in [
            ("Name,Title,level_name,Level,Level #,levels", &[Name][..]),
            ("START,Initial,Initial value,startValue,Starting Number,From", &[Start]),
            ("Goal,Targets,target-number,End", &[Target]),
            ("Moves,Move,Max moves,Presses,# of steps,Number of operations,Move limit", &[Ops]),
            ("ops,Operations,Allowed operations", &[Ops, Buttons]),
            ("Buttons,Keys,Available buttons,Button list,Button,Button #2,op3,Key A", &[Buttons]),
            ("Numbers,n1,N 2,Card 1,Tile #6,number_3", &[Numbers]),
            ("Portal,PORTALS", &[Portal]),
            ("Notes,World,# of buttons,Button count,Button #,Start 2,PortalFrom,Solution,", &[]),
        ] {
            for text in titles.split(',') {
                let fits = |&kind: &ColumnKind| {
                    Title::new(text, &ColumnNames::default()).fit(kind).is_some()
                };
                assert_eq!(
                    ColumnKind::ALL.into_iter().filter(fits).collect::<Vec<_>>(),
                    fields,
                    "{text}"
                );
            }
        }
    }
}
