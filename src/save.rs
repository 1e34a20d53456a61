//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use csp_datasets::AtomicFile;

use crate::input::Input;
use crate::interrupt::{self, Unfinished};

/// The file that `--out` names. With `-`, as without the option, output goes to standard output.
pub fn file(out: Option<&Path>) -> Option<&Path> {
    out.filter(|path| path.as_os_str() != "-")
}

/// A file that is yet to be written. Until [`Self::write`] succeeds, its path holds what it held.
pub struct Destination {
    path: PathBuf,
    unfinished: Unfinished,
}

impl Destination {
    /// Checks that `path` can be written, so that a long run does not end in that error, and that
    /// it is none of the run's `inputs`.
    pub fn new(path: &Path, inputs: &[Input]) -> anyhow::Result<Self> {
        let destination = Self { path: path.into(), unfinished: Unfinished::new(path) };
        let check = match fs::metadata(path) {
            Ok(old) if old.is_dir() => Err(io::Error::other("this is a folder, not a file")),
            Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Ok(old) if !old.is_file() => Ok(()),
            Ok(_) if inputs.iter().any(|input| csp_datasets::Input::from(input).is_at(path)) => {
                Err(io::Error::other("it is also the input; give --out another name"))
            }
            _ => destination.create().map(drop),
        };
        check.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(destination)
    }

    pub fn write(self, bytes: &[u8]) -> anyhow::Result<()> {
        self.copy(bytes)
    }

    /// Writes all that `source` holds, which need not fit in memory.
    pub fn copy(self, source: impl Read) -> anyhow::Result<()> {
        self.replace(source).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn replace(&self, mut source: impl Read) -> io::Result<()> {
        // A device or a pipe cannot be replaced.
        if fs::metadata(&self.path).is_ok_and(|old| !old.is_file()) {
            return io::copy(&mut source, &mut fs::File::create(&self.path)?).map(drop);
        }
        let atomic = self.create()?;
        io::copy(&mut source, &mut atomic.file())?;
        interrupt::check();
        atomic.commit()
    }

    fn create(&self) -> io::Result<AtomicFile> {
        let create = |path: &Path| self.unfinished.draft(path, || fs::File::create_new(path));
        AtomicFile::new(&self.path, create)
    }
}
