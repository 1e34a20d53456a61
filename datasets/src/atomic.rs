//! A file that takes its name only once it is whole.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use crate::Error;

/// A hidden file beside `path`. Tools that read a folder of data pass over it.
pub(crate) fn hidden_beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([path.file_name().unwrap_or_default(), ending.as_ref()]);
    path.with_file_name(name)
}

/// Opens `path` as it is, unless another job has it open. A killed job's lock goes with it.
pub(crate) fn claim(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // Any other error is a network file system without locks.
    let is_locked = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    // Before the lock was free, its holder may have given the file its final name.
    if is_locked || Handle::from_path(path).ok() != Some(Handle::from_file(file.try_clone()?)?) {
        return Err(io::Error::other("another job is writing it"));
    }
    Ok(file)
}

pub(crate) fn remove_if_there(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// Its name is fixed, so a rerun takes over what a killed job left. Dropped, it is deleted.
pub(crate) struct Draft {
    /// This is dropped first, while the file is still locked.
    partial: TempPath,
    pub file: File,
    path: PathBuf,
}

impl Draft {
    /// The file that `path` stands for, as a link is written through, and where its draft grows.
    pub fn places(path: &Path) -> [PathBuf; 2] {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let partial = hidden_beside(&path, ".partial");
        [path, partial]
    }

    /// An empty draft of `path`, in a folder that is made if it is missing.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let start = || {
            let old = fs::metadata(path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Err(io::Error::other("this is not a plain file"));
            }
            if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
                return Err(io::Error::other("it is read-only"));
            }
            let [path, partial] = Self::places(path);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = claim(&partial)?;
            let draft = Self { partial: TempPath::try_from_path(partial)?, file, path };
            if let Some(old) = old {
                // A private file stays private, on any file system that has permissions.
                _ = draft.file.set_permissions(old.permissions());
            }
            draft.file.set_len(0).map(|()| draft)
        };
        start().map_err(Error::writing(path))
    }

    pub fn partial(&self) -> &Path {
        &self.partial
    }

    pub fn finish(self) -> Result<(), Error> {
        let finish = self.file.sync_all().and_then(|()| Ok(self.partial.persist(&self.path)?));
        finish.map_err(Error::writing(&self.path))
    }
}
