//! Why an input is no graph.

use std::{fmt, io};

/// Why an input is no graph.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed, or is not text.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The content is wrong or past a limit. The message names the place and the cause.
    #[error("{0}")]
    Invalid(String),
}

pub(super) fn at(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::Invalid(format!("line {line}: {cause}"))
}

/// A piece of the input as a message shows it: in quotes, cut short, with no control codes.
pub(super) fn quote(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
