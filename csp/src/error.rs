//! Misuse of the library, as values.

use crate::MAX_VALUE;

/// A mistake in a model, or in a question put to it.
///
/// Building a [`Model`](crate::Model) never fails: it keeps its first mistake, and every attempt
/// to solve it returns that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The variable of this name was given no values.
    #[error("variable `{0}` has no values")]
    EmptyDomain(String),
    /// The variable of this name was given a value past [`MAX_VALUE`].
    #[error("variable `{0}` has a value beyond ±{MAX_VALUE}")]
    DomainTooWide(String),
    /// A variable was used with a model, or a solution, that does not have it.
    #[error("a variable of another model was used")]
    ForeignVariable,
}
