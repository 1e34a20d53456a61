//! Atomic writes: a temporary file is synced, and then renamed over its target.

use std::ffi::OsString;
use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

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

/// A file that replaces its target only on [`commit`](Self::commit). Dropped, it is deleted.
///
/// A symbolic link is written through, and the target's permissions are kept.
#[derive(Debug)]
pub struct AtomicFile {
    /// This is dropped first, while the file is still locked.
    temporary: TempPath,
    file: File,
    target: PathBuf,
}

impl AtomicFile {
    /// An empty file with a random name, beside `path`. `create` is [`File::create_new`], with
    /// anything else that the caller has to do once the name is known.
    pub fn new(path: &Path, create: impl FnMut(&Path) -> io::Result<File>) -> io::Result<Self> {
        let permissions = old_permissions(path)?;
        let [target, _] = Self::paths(path);
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(io::Error::other("no such folder"));
        }
        let (file, temporary) = tempfile::Builder::new().make_in(folder, create)?.into_parts();
        Ok(Self { temporary, file, target }.with_permissions(permissions))
    }

    /// An empty, locked file with a fixed name, so that a rerun takes over what a killed job left.
    /// Its folder is made if it is missing.
    pub(crate) fn exclusive(path: &Path) -> io::Result<Self> {
        let permissions = old_permissions(path)?;
        let mut atomic = Self::resume(path)?.with_permissions(permissions);
        atomic.temporary.disable_cleanup(false);
        atomic.file.set_len(0).map(|()| atomic)
    }

    /// Like [`Self::exclusive`], but it has the bytes that an earlier job left, and stays if
    /// dropped.
    pub(crate) fn resume(path: &Path) -> io::Result<Self> {
        let [target, partial] = Self::paths(path);
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = claim(&partial)?;
        let mut temporary = TempPath::try_from_path(partial)?;
        temporary.disable_cleanup(true);
        Ok(Self { temporary, file, target })
    }

    /// The target that `path` resolves to, and the fixed name of its temporary file.
    pub(crate) fn paths(path: &Path) -> [PathBuf; 2] {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let partial = hidden_beside(&target, ".partial");
        [target, partial]
    }

    /// Makes `path` hold `bytes`, or leaves it as it was.
    pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let atomic = Self::exclusive(path)?;
        atomic.file().write_all(bytes)?;
        atomic.commit()
    }

    fn with_permissions(self, permissions: Option<Permissions>) -> Self {
        if let Some(permissions) = permissions {
            // This fails on a file system that has no permissions.
            _ = self.file.set_permissions(permissions);
        }
        self
    }

    /// The temporary file, to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    pub(crate) fn temporary_path(&self) -> &Path {
        &self.temporary
    }

    /// Syncs the file, and renames it over its target.
    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        Ok(self.temporary.persist(&self.target)?)
    }
}

/// The permissions of the file at `path`, if there is one. Fails if it may not be replaced.
fn old_permissions(path: &Path) -> io::Result<Option<Permissions>> {
    let Ok(old) = fs::metadata(path) else { return Ok(None) };
    if !old.is_file() {
        Err(io::Error::other("this is not a plain file"))
    } else if old.permissions().readonly() {
        Err(io::Error::other("it is read-only"))
    } else {
        Ok(Some(old.permissions()))
    }
}
