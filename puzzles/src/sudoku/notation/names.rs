//! The names by which users ask for a notation.

use std::str::FromStr;

use super::Notation::{self, *};

const NAMES: [(&str, Notation); 16] = [
    ("line", Line),
    ("matrix", Matrix),
    ("grid", Boxed),
    ("csv", Csv),
    ("json", Json),
    ("saved-json", SavedJson),
    ("bin", SavedBinary),
    ("zst", SavedZstd),
    ("sdk", Sdk),
    ("sdm", Sdm),
    ("ss", SimpleSudoku),
    ("candidates", Candidates),
    ("hodoku", Hodoku),
    ("opensudoku", OpenSudoku),
    ("solo", Solo),
    ("link", Link),
];

/// A word that names no [`Notation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format must be one of {}", NAMES.map(|(name, _)| name).join(", "))]
#[non_exhaustive]
pub struct ParseNotationError;

/// Takes the names of `csp sudoku convert --format`, such as `line` and `saved-json`.
impl FromStr for Notation {
    type Err = ParseNotationError;

    fn from_str(word: &str) -> Result<Self, ParseNotationError> {
        let named = NAMES.into_iter().find(|&(name, _)| name == word);
        named.map(|(_, notation)| notation).ok_or(ParseNotationError)
    }
}
