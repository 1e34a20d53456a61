//! Where puzzles come from.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::bucket::Stream;
use crate::{Bucket, Error};

/// Puzzles in any [format](csp_puzzles::sudoku::Format), or those of a prepared bucket.
pub struct Input {
    pub(crate) name: String,
    source: Source,
}

enum Source {
    File(PathBuf),
    Bucket(Bucket),
    Stdin,
    Stream(Stream),
}

impl Input {
    /// A file, which may be compressed.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), source: Source::File(path) }
    }

    /// The puzzles of a bucket.
    pub fn bucket(bucket: Bucket) -> Self {
        Self { name: bucket.path().display().to_string(), source: Source::Bucket(bucket) }
    }

    /// Standard input. If that is a file, a job will not write over it.
    pub fn stdin() -> Self {
        Self { name: "stdin".into(), source: Source::Stdin }
    }

    /// Bytes that can be read once, under a `name` for messages.
    pub fn stream(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Self {
        Self { name: name.into(), source: Source::Stream(Box::new(bytes)) }
    }

    /// The files that it is read from, if they are plain ones, which can be read twice.
    pub(crate) fn files(&self) -> Option<Vec<PathBuf>> {
        match &self.source {
            Source::File(path) => path.is_file().then(|| vec![path.clone()]),
            Source::Bucket(bucket) => Some(bucket.files()),
            Source::Stdin | Source::Stream(_) => None,
        }
    }

    /// Whether it is read from the file at `path`, under any name.
    pub fn is_at(&self, path: &Path) -> bool {
        let handles = match self.source {
            Source::Stdin => vec![Handle::stdin()],
            _ => self.files().iter().flatten().map(Handle::from_path).collect(),
        };
        // Opening a named pipe would wait for its writer.
        path.is_file()
            && Handle::from_path(path)
                .is_ok_and(|file| handles.iter().flatten().any(|h| *h == file))
    }

    /// Its bytes, if they are known. Fails now, and not hours into a job, if it is missing.
    pub(crate) fn size(&self) -> Result<Option<u64>, Error> {
        let path = match &self.source {
            Source::File(path) => path,
            Source::Bucket(bucket) => return Ok(bucket.size_of_lines().ok()),
            Source::Stdin | Source::Stream(_) => return Ok(None),
        };
        let size = match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::Error::other("this is a folder, not a file")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(io::Error::new(error.kind(), "no such file"))
            }
            found => found.map(|found| found.is_file().then_some(found.len())),
        };
        size.map_err(Error::reading(&self.name))
    }

    /// The same input, to read from the start.
    pub(crate) fn again(&self) -> Result<Self, Error> {
        match (&self.source, self.size()?) {
            (Source::File(path), Some(_)) => Ok(Self::file(path)),
            (Source::Bucket(bucket), _) => Ok(Self::bucket(bucket.clone())),
            _ => Err(Error::CannotReread(self.name.clone())),
        }
    }

    pub(crate) fn rating(&self) -> Option<&str> {
        if let Source::Bucket(bucket) = &self.source { Some(bucket.name()) } else { None }
    }

    pub(crate) fn open(self) -> io::Result<Stream> {
        match self.source {
            Source::File(path) => Ok(Box::new(File::open(path)?)),
            Source::Bucket(bucket) => bucket.lines(0..bucket.count()),
            Source::Stdin => Ok(Box::new(io::stdin())),
            Source::Stream(stream) => Ok(stream),
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}
