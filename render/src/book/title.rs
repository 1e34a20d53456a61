//! A title as it can be set: in characters that the font has, and in lines that fit.

use unicode_normalization::UnicodeNormalization;

use super::BookError;
use crate::drawing::TextStyle;
use crate::font::Font;

/// Hebrew, Arabic and their neighbours. The font has some, but they need shaping and reordering.
fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// `title` with its accents composed and its spaces plain, unless nothing is left of it.
pub(super) fn clean(title: &str) -> Result<Option<String>, BookError> {
    let title: String = Vec::from_iter(title.split_ascii_whitespace()).join(" ").nfc().collect();
    for character in title.chars() {
        if Font::ALL.iter().any(|font| font.glyph(character).is_none()) {
            return Err(BookError::MissingCharacter(character));
        } else if is_right_to_left(character) {
            return Err(BookError::RightToLeft(character));
        }
    }
    Ok(Some(title).filter(|title| !title.is_empty()))
}

/// The first of the `choices` of a size and a most number of lines in which `title` fits `room`.
pub(super) fn fit(
    title: &str,
    style: TextStyle,
    room: f32,
    choices: impl Iterator<Item = (u8, usize)>,
) -> Option<(TextStyle, Vec<String>)> {
    choices.map(|(size, most)| (TextStyle { size: size.into(), ..style }, most)).find_map(
        |(style, most)| {
            let lines = style.wrap(title, room);
            (lines.len() <= most && lines.iter().all(|line| style.width(line) <= room))
                .then_some((style, lines))
        },
    )
}
