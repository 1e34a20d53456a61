//! A time to solve a puzzle.

use std::fmt;
use std::str::FromStr;

/// A solving time, in tenths of a minute. It shows and parses as `5.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Minutes(u32);

/// Text that is not a time in minutes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected minutes with at most one decimal, such as 5 or 7.5")]
#[non_exhaustive]
pub struct ParseMinutesError;

impl Minutes {
    /// The longest time.
    pub const MAX: Self = Self(u32::MAX);

    /// So many tenths of a minute.
    pub const fn from_tenths(tenths: u32) -> Self {
        Self(tenths)
    }

    /// Ten times the minutes.
    pub const fn tenths(self) -> u32 {
        self.0
    }

    pub(super) fn from_seconds(seconds: f64) -> Self {
        Self((seconds / 6.0).round() as u32)
    }
}

impl From<Minutes> for f64 {
    fn from(minutes: Minutes) -> Self {
        Self::from(minutes.0) / 10.0
    }
}

impl fmt::Display for Minutes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Minutes {
    type Err = ParseMinutesError;

    fn from_str(text: &str) -> Result<Self, ParseMinutesError> {
        crate::se_scale::parse_tenths(text).map(Self).ok_or(ParseMinutesError)
    }
}
