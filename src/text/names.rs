//! Players' names: which are allowed, and which are the same.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::numbers::joined;
use super::without_excess_marks;

/// Returns the name as it was typed, or the reason why it is not allowed.
pub fn player_name(text: &str) -> Result<String, &'static str> {
    if player_key(text).chars().all(|c| c == ' ' || is_combining_mark(c)) {
        Err("a name cannot be blank")
    } else if without_excess_marks(text).ne(text.chars()) {
        Err("a name cannot have so many accents on one letter")
    } else {
        Ok(text.to_owned())
    }
}

/// Returns a key that is the same for every way of typing one name. Keys are stored, so changing
/// them needs a migration.
pub fn player_key(name: &str) -> String {
    // ASCII names skip normalisation, since a migration may ask for a million keys.
    let visible: Cow<str> = if name.is_ascii() {
        name.into()
    } else {
        name.chars().filter(|&c| !is_invisible(c)).nfkc().collect()
    };
    joined(visible.split_whitespace(), " ").to_lowercase()
}

/// Returns a name's key without its accents, by which names are matched to a list and sorted.
pub fn folded(name: &str) -> String {
    let key = player_key(name);
    if key.is_ascii() {
        return key;
    }
    let mut folded = String::new();
    for c in key.nfd() {
        match c {
            // The marks of other scripts, such as the vowels of Hindi, are no accents.
            '\u{300}'..='\u{36f}' => {}
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            'ł' => folded.push('l'),
            'ø' => folded.push('o'),
            _ => folded.push(c),
        }
    }
    folded
}

/// Returns whether the character is one of Unicode's default ignorable code points, or the blank of
/// Braille.
fn is_invisible(c: char) -> bool {
    matches!(
        u32::from(c),
        0xad | 0x34f
            | 0x61c
            | 0x115f..=0x1160
            | 0x17b4..=0x17b5
            | 0x180b..=0x180f
            | 0x200b..=0x200f
            | 0x202a..=0x202e
            | 0x2060..=0x206f
            | 0x2800
            | 0x3164
            | 0xfe00..=0xfe0f
            | 0xfeff
            | 0xffa0
            | 0xfff0..=0xfff8
            | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a
            | 0xe0000..=0xe0fff
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::sanitize;

    #[test]
    fn names_that_look_the_same_are_one_player() {
        for (typed, key) in [(" ANN\u{200b} ", "ann"), ("Zoe\u{308}", "zoë"), ("Ａnn  Ｂ", "ann b")]
        {
            assert_eq!(player_key(typed), key);
        }
        assert_ne!(player_key("Zoë"), player_key("Zoe"));
    }

    #[test]
    fn a_name_must_be_visible_and_keep_to_its_row() {
        let tower = format!("a{}", "\u{301}".repeat(19));
        let (thai, split) =
            (format!("ก{}", "\u{e47}".repeat(19)), format!("a{}", "\u{301}\u{34f}".repeat(9)));
        for name in ["\u{200b}", "\u{3164}", " \u{fe0f}", "\u{301}", &tower, &thai, &split] {
            assert!(player_name(name).is_err(), "{name:?}");
        }
        assert_eq!(sanitize(&tower), "a\u{301}\u{301}\u{301}");
        for name in ["Nguye\u{302}\u{303}n", "བསྒྲུབས", "ကျော်", "👩\u{200d}🚀"]
        {
            assert_eq!(player_name(name).unwrap(), name);
        }
    }
}
