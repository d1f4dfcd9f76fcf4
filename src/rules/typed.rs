//! The one place where numbers and signs, as people type and paste them, get their plain forms.
//!
//! NFKC would not do: it leaves most of these alone, and turns `x²` into `x2`.

/// The zero of each set of decimal digits beyond ASCII, in Unicode 16. Its other nine digits follow it.
const ZEROS: [u32; 75] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6,
    0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90, 0x1b50,
    0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10,
    0x104a0, 0x10d30, 0x10d40, 0x11066, 0x110f0, 0x11136, 0x111d0, 0x112f0, 0x11450, 0x114d0,
    0x11650, 0x116c0, 0x116d0, 0x116da, 0x11730, 0x118e0, 0x11950, 0x11bf0, 0x11c50, 0x11d50,
    0x11da0, 0x11f50, 0x16130, 0x16a60, 0x16ac0, 0x16b50, 0x16d70, 0x1ccf0, 0x1d7ce, 0x1d7d8,
    0x1d7e2, 0x1d7ec, 0x1d7f6, 0x1e140, 0x1e2f0, 0x1e4f0, 0x1e5f1, 0x1e950, 0x1fbf0,
];

/// Returns the text with ASCII digits and signs, and without invisible characters.
pub fn plain(text: &str) -> String {
    text.chars().filter_map(plain_char).collect()
}

/// Returns a character's plain form, or `None` if it is invisible.
pub fn plain_char(c: char) -> Option<char> {
    Some(match c {
        '\0'..='~' => c,
        // The Cyrillic and the Greek letter look like an x.
        '×' | '✕' | '✖' | '⨯' | '·' | '⋅' | '∙' | '∗' | 'х' | 'Х' | 'Χ' | '\u{2062}' => {
            'x'
        }
        '÷' | '➗' | '∕' | '⁄' => '/',
        '−' | '➖' | '\u{2010}'..='\u{2014}' => '-',
        '➕' | '\u{2064}' => '+',
        '🟰' => '=',
        '、' | '،' | '\u{2063}' => ',',
        '؛' => ';',
        '。' => '.',
        '\u{3000}' => ' ',
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        // These are the soft hyphen, joiners, marks of direction, and what makes a sign an emoji.
        '\u{ad}'
        | '\u{34f}'
        | '\u{61c}'
        | '\u{180e}'
        | '\u{20e3}'
        | '\u{feff}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}'
        | '\u{fe00}'..='\u{fe0f}' => return None,
        _ => digit(c).unwrap_or(c),
    })
}

fn digit(c: char) -> Option<char> {
    let zero = ZEROS.iter().rfind(|&&zero| zero <= c.into())?;
    char::from_digit(u32::from(c) - zero, 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_and_digits_get_their_plain_forms() {
        assert_eq!(
            plain("(9 ➖ 5) ✖\u{fe0f} ３\u{200b}х٨÷۴➕९—7\u{fe0f}\u{20e3}"),
            "(9 - 5) x 3x8/4+9-7"
        );
        assert_eq!(plain("x² ½ Ⅳ é"), "x² ½ Ⅳ é");
    }

    #[test]
    fn only_numerals_become_digits() {
        let changed = ('\u{80}'..=char::MAX).filter(|&c| digit(c).is_some());
        assert!(changed.clone().all(char::is_numeric));
        assert_eq!(changed.count(), 10 * ZEROS.len());
    }
}
