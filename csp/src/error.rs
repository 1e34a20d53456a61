//! Misuse of the library, and want of memory, as values.

/// The largest magnitude of an integer variable or expression: 10<sup>18</sup>.
pub const MAX_VALUE: i64 = 1_000_000_000_000_000_000;

/// The deepest that functions and conditions can be nested.
pub(crate) const MAX_DEPTH: usize = 200;

/// A mistake in a model, or in a question put to it.
///
/// Building a [`Model`](crate::Model) never fails: it keeps its first mistake, and every attempt
/// to solve it returns that. A mistake in a constraint or an objective is [`Located`](Self::Located)
/// there, so match on its [`kind`](Self::kind).
///
/// ```
/// use csp::{Error, Model, element};
///
/// let mut model = Model::new();
/// let size = model.int("size", 1..=3);
/// model.add_named("budget", element([5, 7, 9], size).le(8));
/// let error = model.solve().unwrap_err();
/// assert_eq!(error.kind(), &Error::IndexOutOfRange { index: 3, len: 3 });
/// assert_eq!(
///     error.to_string(),
///     "an index can be 3, but its list runs from 0 to 2, \
///      in `element([5, 7, 9], size)` with size in 1..=3, in constraint \"budget\""
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another error, and where it is.
    #[error("{kind}, in {place}")]
    #[non_exhaustive]
    Located {
        /// What is wrong.
        kind: Box<Error>,
        /// The expression, the variables to blame and the constraint, in the user's names.
        place: String,
    },
    /// A variable was compared with a label that it can never take. Where one constraint compares
    /// several with a label, as [`count`](crate::count) does, it is enough that one of them has it.
    #[error("variable `{variable}` is one of [{labels}], and can never be {label}")]
    #[non_exhaustive]
    UnknownLabel {
        /// The variable's name.
        variable: String,
        /// The label, as `Debug` writes it.
        label: String,
        /// The first twenty that the variable has, likewise.
        labels: String,
    },
    /// An expression has no [value](crate::Solution::value) in a solution.
    #[error("there is no value, as a divisor is 0 or an index misses its list")]
    Undefined,
    /// The constraint of this name was given a negative size.
    #[error("`{0}` takes no negative size")]
    NegativeSize(&'static str),
    /// The variable of this name was given no values.
    #[error("variable `{0}` has no values")]
    EmptyDomain(String),
    /// The variable of this name was given a value past [`MAX_VALUE`].
    #[error("variable `{0}` has a value beyond ±{MAX_VALUE}")]
    DomainTooWide(String),
    /// A variable was used with a model, or a solution, that does not have it.
    #[error("a variable of another model was used")]
    ForeignVariable,
    /// For some values of its variables, an expression would be too large.
    #[error("an expression could overflow: narrow its variables to keep it within ±{MAX_VALUE}")]
    Overflow,
    /// The function of this name was given an empty list.
    #[error("`{0}` needs at least one item")]
    NoItems(&'static str),
    /// The index of an [`element`](crate::element) could miss the list.
    #[error("an index can be {index}, but its list runs from 0 to {}", len - 1)]
    IndexOutOfRange {
        /// A value that the index can take.
        index: i64,
        /// The length of the list.
        len: usize,
    },
    /// The row of a [`table`](crate::table) at this position, from 0, has the wrong length.
    #[error("row {0} of a table does not have one value for each variable")]
    RaggedTable(usize),
    /// The constraint of this name was given lists that should be equally long, and are not.
    #[error("the lists given to `{0}` differ in length")]
    UnequalLengths(&'static str),
    /// Functions and conditions are nested too deeply. Sums, and chains of `|` or `&`, are flat.
    #[error("an expression is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    /// Min-conflicts was asked to optimise or to explain, which takes a proof.
    #[error("min-conflicts cannot prove anything, so it cannot optimise or explain")]
    NeedsProof,
    /// The model, or a search that has no other way to say so, does not fit in the
    /// [memory](crate::free_memory) that is left. Whether there is a solution is unknown.
    #[error("the model does not fit in the memory that is left")]
    OutOfMemory,
}

impl Error {
    /// The error without its [place](Self::Located).
    pub fn kind(&self) -> &Self {
        if let Self::Located { kind, .. } = self { kind } else { self }
    }
}
