//! One of several equal parts of a job.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Shard `I` of `N` takes rows `I`, `I + N`, `I + 2N` and so on. It shows and parses as `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    index: u64,
    count: u64,
}

/// A shard that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 0 to N - 1, such as 0/8")]
#[non_exhaustive]
pub struct ShardError;

impl Shard {
    /// Shard `index` of `count`, counted from 0.
    pub fn new(index: u64, count: u64) -> Result<Self, ShardError> {
        (index < count).then_some(Self { index, count }).ok_or(ShardError)
    }

    pub(crate) fn takes(shard: Option<Self>, row: u64) -> bool {
        shard.is_none_or(|Self { index, count }| row % count == index)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (index, count) = text.split_once('/').ok_or(ShardError)?;
        Self::new(index.parse().or(Err(ShardError))?, count.parse().or(Err(ShardError))?)
    }
}
