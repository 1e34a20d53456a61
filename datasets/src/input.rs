//! Where puzzles come from.

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Error, Level};

pub(crate) type Stream = Box<dyn Read + Send>;

/// Puzzles in any [format](csp_puzzles::sudoku::Format), or those of a prepared level.
pub struct Input {
    pub(crate) name: String,
    source: Source,
}

enum Source {
    File(PathBuf),
    Level(Level),
    Stream(Stream),
}

/// What tells one version of a file from another: its name, its size, and when it was written.
pub(crate) type Stamp = (OsString, u64, SystemTime);

impl Input {
    /// A file, which may be compressed.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), source: Source::File(path) }
    }

    /// The puzzles of a level.
    pub fn level(level: Level) -> Self {
        Self { name: level.path().display().to_string(), source: Source::Level(level) }
    }

    /// Bytes that can be read once, under a `name` for messages.
    pub fn stream(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Self {
        Self { name: name.into(), source: Source::Stream(Box::new(bytes)) }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::File(path) => Some(path),
            Source::Level(level) => Some(level.path()),
            Source::Stream(_) => None,
        }
    }

    /// Fails now, and not hours into a job, if the input is missing. Only a plain file has a stamp.
    pub(crate) fn stamp(&self) -> Result<Option<Stamp>, Error> {
        let Some(path) = self.path() else { return Ok(None) };
        let found = match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::Error::other("this is a folder, not a file")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(io::Error::new(error.kind(), "no such file"))
            }
            found => found,
        };
        let found = found.map_err(Error::reading(&self.name))?;
        Ok(found
            .modified()
            .ok()
            .filter(|_| found.is_file())
            .map(|time| (path.file_name().unwrap_or_default().into(), found.len(), time)))
    }

    /// The same input, to read from the start.
    pub(crate) fn again(&self) -> Result<Self, Error> {
        match (&self.source, self.stamp()?) {
            (Source::File(path), Some(_)) => Ok(Self::file(path)),
            (Source::Level(level), Some(_)) => Ok(Self::level(level.clone())),
            _ => Err(Error::CannotReread(self.name.clone())),
        }
    }

    pub(crate) fn rating(&self) -> Option<&str> {
        if let Source::Level(level) = &self.source { Some(level.name()) } else { None }
    }

    pub(crate) fn open(self) -> io::Result<Stream> {
        match self.source {
            Source::File(path) => Ok(Box::new(File::open(path)?)),
            Source::Level(level) => level.lines(),
            Source::Stream(stream) => Ok(stream),
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}
