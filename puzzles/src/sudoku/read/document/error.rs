//! The errors of documents, whose causes are words.

use std::fmt::Display;

use crate::sudoku::read::{ReadError, ReadErrorKind};

/// How deep brackets or elements may lie within one another.
#[cfg(feature = "formats")]
pub(super) const MAX_NESTING: usize = 32;

pub(super) fn fault(line: u64, cause: impl Display) -> ReadError {
    ReadError { line, kind: ReadErrorKind::Document { cause: cause.to_string() } }
}

#[cfg(feature = "formats")]
pub(super) fn refusal(line: u64, cause: impl Display) -> super::Record {
    super::Record { line, puzzle: Err(fault(line, cause)) }
}
