//! Prose with puzzles in it, which gets one error and not one for each of its lines.

use super::{ReadErrorKind, Record, SheetError, caption};

/// The fewest words that make a line a sentence.
const MIN_WORDS: usize = 6;

/// The fewest sentences between two puzzles that make an input prose.
const MIN_SENTENCES: usize = 3;

#[derive(Default)]
pub(super) struct Prose {
    /// How many sentences have come since the last puzzle.
    sentences: usize,
    is_reported: bool,
}

impl Prose {
    #[inline]
    pub fn note_line(&mut self, text: &[u8]) {
        let has_spaces = memchr::memchr_iter(b' ', text).nth(MIN_WORDS - 2).is_some();
        self.sentences += usize::from(has_spaces && is_sentence(&String::from_utf8_lossy(text)));
    }

    #[inline]
    pub fn note_puzzle(&mut self) {
        self.sentences = 0;
    }

    /// Whether `record` is to be handed out. It may become the one error.
    #[inline]
    pub fn admits(&mut self, record: &mut Record) -> bool {
        use ReadErrorKind::{Sheet, UnknownLayout, Words};
        match record.puzzle.as_mut().map_err(|error| &mut error.kind) {
            Ok(_) => self.note_puzzle(),
            Err(_) if self.is_reported => return false,
            Err(kind @ (Words { .. } | Sheet(SheetError::NoPuzzle { .. }) | UnknownLayout))
                if self.sentences >= MIN_SENTENCES =>
            {
                (*kind, self.is_reported) = (UnknownLayout, true);
            }
            Err(_) => {}
        }
        true
    }
}

fn is_sentence(text: &str) -> bool {
    let is_word = |word: &&str| word.chars().all(char::is_alphabetic) && word.len() > 1;
    !text.starts_with('#')
        && text.split_whitespace().filter(is_word).count() >= MIN_WORDS
        && !caption::is_remark(text)
}
