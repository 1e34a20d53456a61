//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;

/// A file that is yet to be written. Until [`Self::write`] succeeds, its path holds what it held.
pub struct Destination(PathBuf);

impl Destination {
    /// Checks that `path` can be written, so that a long run does not end in that error.
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        // A link is written through, not replaced.
        let destination = Self(fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        let check = match fs::metadata(path) {
            Ok(old) if old.is_dir() => Err(io::Error::other("this is a folder, not a file")),
            Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Ok(old) if !old.is_file() => Ok(()),
            _ if !destination.folder().is_dir() => Err(io::Error::other("no such folder")),
            _ => destination.draft().map(drop),
        };
        check.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(destination)
    }

    pub fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        self.copy(bytes)
    }

    /// Writes all that `source` holds, which need not fit in memory.
    pub fn copy(&self, source: impl Read) -> anyhow::Result<()> {
        self.replace(source).with_context(|| format!("cannot write {}", self.0.display()))
    }

    fn replace(&self, mut source: impl Read) -> io::Result<()> {
        let old = fs::metadata(&self.0).ok();
        // A device or a pipe cannot be replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return io::copy(&mut source, &mut fs::File::create(&self.0)?).map(drop);
        }
        let mut draft = self.draft()?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        io::copy(&mut source, &mut draft)?;
        draft.as_file().sync_all()?;
        draft.persist(&self.0)?;
        Ok(())
    }

    fn folder(&self) -> &Path {
        self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// A new file with the usual permissions, in the same folder so that a rename can move it.
    fn draft(&self) -> io::Result<tempfile::NamedTempFile> {
        tempfile::Builder::new().make_in(self.folder(), |path| fs::File::create_new(path))
    }
}
