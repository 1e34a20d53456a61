//! A file that takes its name only once it is whole.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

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
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another job is writing it")),
        // Some network file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Its name is fixed, so a rerun takes over what a killed job left. Dropped, it is deleted.
pub(crate) struct Draft {
    pub file: File,
    partial: PathBuf,
    path: PathBuf,
    is_finished: bool,
}

impl Draft {
    /// An empty draft of `path`, in a folder that is made if it is missing.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let start = || {
            if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
                return Err(io::Error::other("this is not a plain file"));
            }
            // A link is written through, not replaced.
            let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let partial = hidden_beside(&path, ".partial");
            let draft = Self { file: claim(&partial)?, partial, path, is_finished: false };
            draft.file.set_len(0).map(|()| draft)
        };
        start().map_err(Error::writing(path))
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let finish = self.file.sync_all().and_then(|()| fs::rename(&self.partial, &self.path));
        self.is_finished = finish.is_ok();
        finish.map_err(Error::writing(&self.path))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_finished {
            _ = fs::remove_file(&self.partial);
        }
    }
}
