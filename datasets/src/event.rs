//! What a job tells its caller on the way.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// An event of a running job.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The output now grows in this file or folder, which may be deleted if the job is stopped.
    Drafting(PathBuf),
    /// More rows are done.
    #[non_exhaustive]
    Progress {
        /// How many in all.
        rows: u64,
        /// The share of the work that they make, if the size of the input is known.
        share: Option<f64>,
    },
    /// A row cannot be used. These come in input order, and the job goes on.
    BadRow(BadRow),
    /// The output is whole and begins to take its place. From now on the draft must not be deleted.
    Placing,
    /// An earlier run finished this shard, so nothing is done, and the result is that run's.
    Skipped,
}

/// A row that cannot be used. It shows as `train.csv:7: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadRow {
    /// What its input is called.
    pub input: Arc<str>,
    /// Its line, from 1. In a prepared bucket, that is its row plus 1.
    pub line: u64,
    /// The kind of trouble.
    pub fault: Fault,
    /// What is wrong with it.
    pub cause: String,
}

impl fmt::Display for BadRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.input, self.line, self.cause)
    }
}

/// The kinds of bad row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Its answer is wrong, or its puzzle does not have exactly one.
    Wrong,
    /// It cannot be read, or does not fit the other rows.
    Unreadable,
    /// A limit came before it was solved or rated.
    Unknown,
}

impl From<&csp_strategies::Error> for Fault {
    fn from(error: &csp_strategies::Error) -> Self {
        use csp_strategies::Error::{OutOfTime, Unsound};
        if matches!(error, OutOfTime | Unsound(_)) { Self::Unknown } else { Self::Wrong }
    }
}

/// How many bad rows there were of each [`Fault`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Faults {
    /// See [`Fault::Wrong`].
    pub wrong: u64,
    /// See [`Fault::Unreadable`].
    pub unreadable: u64,
    /// See [`Fault::Unknown`].
    pub unknown: u64,
}

impl Faults {
    /// The number of bad rows.
    pub fn total(self) -> u64 {
        self.wrong + self.unreadable + self.unknown
    }

    pub(crate) fn count(&mut self, fault: Fault) {
        *match fault {
            Fault::Wrong => &mut self.wrong,
            Fault::Unreadable => &mut self.unreadable,
            Fault::Unknown => &mut self.unknown,
        } += 1;
    }
}
