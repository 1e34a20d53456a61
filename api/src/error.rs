//! Why a request has no answer.

use std::fmt::Display;
use std::io;

use serde::Serialize;

/// Why a request has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{reason}")]
pub struct Error {
    /// The cause, for programs.
    pub kind: Kind,
    /// The cause, for people, with no capital or full stop.
    pub reason: String,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The request makes no sense.
    Invalid,
    /// It is past a limit on size.
    TooLarge,
    /// The format would lose part of the game.
    Lossy,
    /// The puzzle has no solution.
    Unsolvable,
    /// The puzzle has more than one solution.
    Multiple,
    /// The play is not true to the solution.
    Mistake,
    /// There is nothing of the kind that was asked for.
    Impossible,
    /// The deadline passed.
    OutOfTime,
    /// A long search found nothing, and proved nothing.
    GaveUp,
    /// The fault is this program's.
    Fault,
}

/// How a run ended, as an exit status. A batch ends with the highest that it met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Everything was answered.
    #[default]
    Done = 0,
    /// The answer is no.
    No = 1,
    /// The input is unreadable, the usage wrong, or the output cannot be written.
    Invalid = 2,
    /// A limit was reached before the answer was known.
    Limit = 3,
}

impl Error {
    /// An error of `kind`.
    pub fn new(kind: Kind, reason: impl Display) -> Self {
        Self { kind, reason: reason.to_string() }
    }

    /// The request makes no sense.
    pub fn invalid(reason: impl Display) -> Self {
        Self::new(Kind::Invalid, reason)
    }

    /// The deadline passed.
    pub fn out_of_time() -> Self {
        Self::new(Kind::OutOfTime, "time ran out before the answer was known")
    }

    /// Fails if `deadline` has passed.
    pub(crate) fn unless_in_time(deadline: &csp::Deadline) -> Result<(), Self> {
        if deadline.has_passed() { Err(Self::out_of_time()) } else { Ok(()) }
    }

    /// The same error, of one `part` of the request.
    pub fn at(self, part: impl Display) -> Self {
        Self::new(self.kind, format_args!("{part}: {self}"))
    }
}

impl Kind {
    /// The `status` of a record that ends so.
    pub fn status(self) -> &'static str {
        match self {
            Self::Invalid | Self::TooLarge | Self::Lossy | Self::Impossible => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Mistake => "mistake",
            Self::OutOfTime | Self::GaveUp | Self::Fault => "unknown",
        }
    }

    /// The HTTP status of a request that ends so.
    pub fn http_status(self) -> u16 {
        match self {
            Self::Invalid => 400,
            Self::OutOfTime | Self::GaveUp => 408,
            Self::Lossy => 409,
            Self::TooLarge => 413,
            Self::Unsolvable | Self::Multiple | Self::Mistake | Self::Impossible => 422,
            Self::Fault => 500,
        }
    }

    /// The exit status of a run that ends so.
    pub fn exit(self) -> Exit {
        match self {
            Self::Invalid | Self::TooLarge | Self::Lossy => Exit::Invalid,
            Self::Unsolvable | Self::Multiple | Self::Mistake | Self::Impossible => Exit::No,
            Self::OutOfTime | Self::GaveUp | Self::Fault => Exit::Limit,
        }
    }
}

impl Exit {
    /// The status when an input ends with `error`.
    pub fn of_reading(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::QuotaExceeded { Self::Limit } else { Self::Invalid }
    }
}
