//! The lines that a record is parsed from.

/// A line without its comment.
pub(super) struct Line {
    pub number: u64,
    pub text: String,
}
