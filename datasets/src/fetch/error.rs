//! Why a fetch stopped.

use std::io;
use std::path::{Path, PathBuf};

use super::{REPOSITORY, Split};

/// Why a fetch stopped. No message holds a token, a password or a signed link.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The endpoint, token, proxy, revision or cache that was given cannot be used.
    #[error("{0}")]
    Setting(&'static str),
    /// The hub wants a token, or does not accept this one.
    #[error("access to {REPOSITORY} was refused ({answer}); {}", if *.has_token {
        "check that the token (HF_TOKEN) is valid and may read it"
    } else {
        "if it is private, give a token (HF_TOKEN) that may read it"
    })]
    Denied {
        /// What the hub said.
        answer: String,
        /// Whether a token was sent.
        has_token: bool,
    },
    /// The data set's terms must be accepted first.
    #[error(
        "{REPOSITORY} is gated; accept its terms on the hub, and give that account's token (HF_TOKEN)"
    )]
    Gated,
    /// The hub has no such data set, or hides it.
    #[error(
        "the hub has no data set {REPOSITORY} ({0}); check the endpoint (HF_ENDPOINT) and the token (HF_TOKEN)"
    )]
    NoRepository(String),
    /// The data set has no such branch, tag or commit.
    #[error("{REPOSITORY} has no revision `{0}`")]
    NoRevision(String),
    /// The revision has no such file.
    #[error("{REPOSITORY} has no {split} at revision `{revision}`")]
    NoFile {
        /// The file.
        split: Split,
        /// Where it was looked for.
        revision: String,
    },
    /// The network or the hub kept failing. A later run goes on from the bytes that arrived.
    #[error("cannot download from the hub: {0}")]
    Unavailable(String),
    /// The server does not answer as a hub does.
    #[error("the hub's answer cannot be used: {0}")]
    Protocol(String),
    /// The bytes are not those that the hub announced, twice over. They are deleted.
    #[error("{split} arrived damaged twice and was deleted: {cause}")]
    Damaged {
        /// The file.
        split: Split,
        /// How it differs.
        cause: String,
    },
    /// The cache cannot be used.
    #[error("cannot write {}: {cause}", path.display())]
    Cache {
        /// The file or the folder.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
}

impl Error {
    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Cache { path: path.into(), cause }
    }
}
