//! The fields of a form: how they are worded, and what they hold.

/// A field holds at most this many characters.
pub const MAX_VALUE_CHARS: usize = 1000;

/// A flag, in words for people. What it takes comes from the flag's definition.
#[derive(Clone, Copy)]
pub struct FieldSpec {
    pub flag: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    /// What applies while the field is empty, if the flag's definition has no default.
    pub placeholder: &'static str,
    /// Whether a browser leaves the field out.
    pub is_for_terminal: bool,
    /// Makes the palette from the list and `Palette::number`, if the list can be built by picking.
    pub palette: Option<fn(&str, u32) -> Palette>,
}

/// One setting of a form, changed with `Action::SetField`.
#[derive(Debug, Clone)]
pub struct Field {
    /// The long name of the field's flag.
    pub name: String,
    pub label: String,
    pub about: String,
    pub kind: FieldKind,
    pub value: String,
    /// What applies while the value is empty.
    pub placeholder: String,
    pub palette: Option<Palette>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FieldKind {
    Number,
    /// A number with a step to take each way: the value before it and the one after, if any.
    Dial([Option<String>; 2]),
    Text,
    Choice(Vec<String>),
}

/// Words that `Action::Toggle` puts into a list, or takes out of it.
#[derive(Debug, Clone)]
pub struct Palette {
    pub chosen: Vec<String>,
    /// How many the list has room for.
    pub capacity: usize,
    pub offered: Vec<String>,
    /// What the word that was chosen last means.
    pub note: String,
    /// The number on the offered words that have one.
    pub number: u32,
}

impl FieldSpec {
    pub const SEED: Self = Self::new(
        "seed",
        "Game number",
        "The same number always gives the same game. Leave it empty for a new one.",
    );
    pub const GRADE: Self = Self::new("grade", "Difficulty", "");

    pub const fn new(flag: &'static str, label: &'static str, about: &'static str) -> Self {
        Self { flag, label, about, placeholder: "", is_for_terminal: false, palette: None }
    }
}

impl Field {
    /// Returns the next value of a dial or a choice, or the one before.
    pub fn stepped(&self, forward: bool) -> Option<String> {
        let choices = match &self.kind {
            FieldKind::Choice(choices) => choices,
            FieldKind::Dial(neighbours) => return neighbours[usize::from(forward)].clone(),
            FieldKind::Number | FieldKind::Text => return None,
        };
        let index = choices.iter().position(|choice| *choice == self.value)?;
        let step = if forward { 1 } else { choices.len() - 1 };
        Some(choices[(index + step) % choices.len()].clone())
    }

    /// Returns the list without `word` if it is there, and otherwise with it.
    pub fn toggled(&self, word: &str) -> Option<String> {
        let mut words = self.palette.as_ref()?.chosen.clone();
        match words.iter().position(|other| other == word) {
            Some(index) => _ = words.remove(index),
            None => words.push(word.to_owned()),
        }
        Some(words.join(" "))
    }
}

impl Palette {
    /// The name under which `Action::SetField` changes `number`.
    pub const NUMBER: &str = "with";
    pub const MAX_NUMBER: u32 = 99;
}
