//! What a fetch tells its caller on the way.

use std::path::PathBuf;
use std::time::Duration;

use super::Split;

/// An event of a running fetch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The cache has this file already.
    Cached(Split),
    /// Another job is downloading this file, and this one waits for it.
    Waiting(Split),
    /// The cached file is no longer the hub's. As it may have been edited, it is kept at this path.
    SetAside(Split, PathBuf),
    /// A download begins.
    #[non_exhaustive]
    Started {
        /// The file.
        split: Split,
        /// The bytes that an earlier run left.
        kept: u64,
        /// Its whole size.
        size: u64,
    },
    /// The file being downloaded has this many bytes. The number falls if it must start over.
    Progress(u64),
    /// An attempt failed, and another follows.
    #[non_exhaustive]
    Retrying {
        /// What went wrong.
        cause: String,
        /// The time until the next attempt.
        wait: Duration,
    },
    /// The file is downloaded and verified.
    Finished(Split),
    /// The hub cannot be reached, so the result is what the revision was when last fetched.
    #[non_exhaustive]
    Offline {
        /// What went wrong.
        cause: String,
        /// The commit of the cached files.
        commit: String,
    },
}
