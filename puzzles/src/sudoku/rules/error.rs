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
    /// There are more than [`Rules::MAX_CLUES`].
    #[error("a puzzle can have {} clues at most", Rules::MAX_CLUES)]
    TooManyClues,
    /// The side is past [`Rules::MAX_SIDE`].
    #[error("{0} clues need a grid of {side}x{side} at most", side = Rules::MAX_SIDE)]
    TooLarge(&'static str),
}
