//! The cache's layout.
//!
//! A file is kept under its hash, so a commit that leaves it alone costs no download, and the
//! start of one version is never continued with another. Small records serve for going offline.

use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;

use super::version::{Commit, Content, Revision};
use super::{Error, Split};
use crate::atomic::{AtomicFile, hidden_beside};

/// `CSP_CACHE` if it is set, and otherwise `csp` in the user's cache folder.
pub fn default_cache() -> Result<PathBuf, Error> {
    if let Some(folder) = env::var_os("CSP_CACHE").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let folders = etcetera::choose_base_strategy()
        .map_err(|_| Error::Setting("there is no home folder for the cache; set CSP_CACHE"))?;
    Ok(folders.cache_dir().join("csp"))
}

#[derive(Clone, Debug)]
pub struct Cache(PathBuf);

impl Cache {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder.join("sudoku-extreme"))
    }

    pub fn path(&self, split: Split, content: &Content) -> PathBuf {
        self.0.join("files").join(content.hash()).join(split.to_string())
    }

    /// What `revision` was when it was last fetched.
    pub fn last_commit(&self, revision: &Revision) -> Option<Commit> {
        Commit::parse(&fs::read_to_string(self.revision_record(revision)).ok()?)
    }

    /// The paths of `splits` at `commit`, if all are here and intact.
    pub fn snapshot(&self, commit: &Commit, splits: &[Split]) -> Option<Vec<PathBuf>> {
        let find = |&split: &Split| {
            let record = fs::read_to_string(self.content_record(commit, split)).ok()?;
            let (hash, size) = record.split_once(' ')?;
            let content = Content::parse(hash, size.parse().ok()?)?;
            Some(self.path(split, &content)).filter(|path| content.is_at(path))
        };
        splits.iter().map(find).collect()
    }

    pub fn record_commit(&self, revision: &Revision, commit: &Commit) -> Result<(), Error> {
        record(&self.revision_record(revision), &commit.to_string())
    }

    pub fn record_content(
        &self,
        commit: &Commit,
        split: Split,
        content: &Content,
    ) -> Result<(), Error> {
        record(&self.content_record(commit, split), &format!("{} {}", content.hash(), content.size))
    }

    fn revision_record(&self, revision: &Revision) -> PathBuf {
        self.0.join("revisions").join(revision.encoded())
    }

    fn content_record(&self, commit: &Commit, split: Split) -> PathBuf {
        self.0.join("commits").join(commit.to_string()).join(format!("{split}.hash"))
    }
}

/// Holds off other jobs from `path` until the result is dropped. Calls `wait` if one is there
/// first.
///
/// The lock has a file of its own, which unlike a partial download is never renamed under a waiting
/// job.
pub fn lock(path: &Path, wait: impl FnOnce()) -> Result<fs::File, Error> {
    let lock = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = fs::File::create(hidden_beside(path, ".lock"))?;
        // Any other error is a network file system without locks.
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            wait();
            file.lock()?;
        }
        Ok(file)
    };
    lock().map_err(Error::writing(path))
}

/// Writes only a change, so that a full cache may be read-only.
fn record(path: &Path, text: &str) -> Result<(), Error> {
    if fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    let _lock = lock(path, || {})?;
    AtomicFile::write(path, text.as_bytes()).map_err(Error::writing(path))
}
