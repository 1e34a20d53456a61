//! What stands above each puzzle.

use std::str::FromStr;

/// A label, with fields in braces: `{difficulty}, about {minutes} min`.
///
/// The fields are `difficulty`, `minutes`, `se`, `level` and `clues`. A doubled brace is a brace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label(Vec<Piece>);

/// Text that is not a label.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the fields are {{difficulty}}, {{minutes}}, {{se}}, {{level}} and {{clues}}; double any other brace"
)]
#[non_exhaustive]
pub struct ParseLabelError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Difficulty,
    Minutes,
    Se,
    Level,
    Clues,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    Character(char),
    Field(Field),
}

const SPECIAL: [(&str, Piece); 7] = [
    ("{{", Piece::Character('{')),
    ("}}", Piece::Character('}')),
    ("{difficulty}", Piece::Field(Field::Difficulty)),
    ("{minutes}", Piece::Field(Field::Minutes)),
    ("{se}", Piece::Field(Field::Se)),
    ("{level}", Piece::Field(Field::Level)),
    ("{clues}", Piece::Field(Field::Clues)),
];

impl Label {
    /// Its text, unless a field has no `value`.
    pub(super) fn fill(&self, mut value: impl FnMut(Field) -> Option<String>) -> Option<String> {
        let text = |piece: &Piece| match *piece {
            Piece::Character(character) => Some(character.into()),
            Piece::Field(field) => value(field),
        };
        self.0.iter().map(text).collect()
    }
}

impl FromStr for Label {
    type Err = ParseLabelError;

    fn from_str(mut text: &str) -> Result<Self, ParseLabelError> {
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            let (length, piece) = match SPECIAL.iter().find(|(name, _)| text.starts_with(name)) {
                Some(&(name, piece)) => (name.len(), piece),
                None if matches!(first, '{' | '}') => return Err(ParseLabelError),
                None => (first.len_utf8(), Piece::Character(first)),
            };
            pieces.push(piece);
            text = &text[length..];
        }
        Ok(Self(pieces))
    }
}
