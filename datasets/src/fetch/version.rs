//! Names for a version of a file. They become paths, so each is checked as it is made.

use std::fmt;
use std::fs;
use std::io;
use std::path::Path;
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY, SHA256};

use super::Error;
use crate::digest;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const SHA1_DIGITS: usize = 40;
const SHA256_DIGITS: usize = 64;

fn hex(text: &str, lengths: &[usize]) -> Option<String> {
    (lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .then(|| text.to_ascii_lowercase())
}

/// A branch, a tag or a commit.
pub struct Revision(String);

impl Revision {
    pub fn name(&self) -> String {
        self.0.clone()
    }

    /// As one segment of a URL or a path.
    pub fn encoded(&self) -> String {
        utf8_percent_encode(&self.0, RESERVED).to_string()
    }

    pub fn as_commit(&self) -> Option<Commit> {
        Commit::parse(&self.0)
    }
}

impl FromStr for Revision {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Git allows none of these, and dots alone would climb out of a path.
        if text.is_empty() || text.starts_with('.') || text.contains(char::is_control) {
            return Err(Error::Setting("the revision must be a branch, a tag or a commit"));
        }
        Ok(Self(text.into()))
    }
}

impl From<&Commit> for Revision {
    fn from(commit: &Commit) -> Self {
        Self(commit.0.clone())
    }
}

#[derive(PartialEq, Eq)]
pub struct Commit(String);

impl Commit {
    pub fn parse(text: &str) -> Option<Self> {
        hex(text, &[SHA1_DIGITS]).map(Self)
    }
}

impl fmt::Display for Commit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What a file must hold. Its hash is SHA-256 if it is stored in LFS, and otherwise git's blob id.
pub struct Content {
    hash: String,
    pub size: u64,
}

impl Content {
    pub fn parse(etag: &str, size: u64) -> Option<Self> {
        let hash = etag.trim_start_matches("W/").trim_matches('"');
        Some(Self { hash: hex(hash, &[SHA1_DIGITS, SHA256_DIGITS])?, size })
    }

    pub fn hash(&self) -> &str {
        &self.hash
    }

    pub fn is_at(&self, path: &Path) -> bool {
        matches!(self.difference(path), Ok(None))
    }

    /// How the file at `path` differs from this, if it does.
    pub fn difference(&self, path: &Path) -> io::Result<Option<String>> {
        if fs::metadata(path)?.len() != self.size {
            return Ok(Some(format!("its size is not the announced {} bytes", self.size)));
        }
        let is_blob = self.hash.len() == SHA1_DIGITS;
        let mut context = Context::new(if is_blob { &SHA1_FOR_LEGACY_USE_ONLY } else { &SHA256 });
        if is_blob {
            context.update(format!("blob {}\0", self.size).as_bytes());
        }
        let found = digest::with_file(context, path)?;
        Ok((found != self.hash).then(|| format!("its hash is {found}, not {}", self.hash)))
    }
}
