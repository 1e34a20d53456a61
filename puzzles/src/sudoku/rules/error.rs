//! Why a clue cannot be part of a puzzle.

use super::Rules;

/// Why a clue cannot be part of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The clue is not of the form that its kind has.
    #[error("the {clue} {fault}")]
    Malformed {
        /// The clue, in words.
        clue: String,
        /// What is wrong with it.
        fault: String,
    },
    /// There are more than [`Rules::MAX_CLUES`], or they list more than [`Rules::MAX_CELLS`].
    #[error(
        "a puzzle can have {} clues at most, which list {} cells",
        Rules::MAX_CLUES,
        Rules::MAX_CELLS
    )]
    TooManyClues,
    /// The side is past the limit for this kind of clue.
    #[error("the largest grid for the {0} is {1}x{1}")]
    TooLarge(&'static str, usize),
}
