//! Typographic characters to the plain ones that they stand for.

use std::borrow::Cow;

/// `text` with full-width forms, ellipses and odd spaces in ASCII. Unicode's own compatibility
/// mapping goes too far: it would make a clue of a footnote's `²`.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '！'..='～' => plain.push(char::from((u32::from(character) - 0xfee0) as u8)),
            '…' => plain.push_str("..."),
            '‥' => plain.push_str(".."),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ => plain.push(character),
        }
    }
    plain.into()
}
