//! One level of a prepared folder: a pair of `.npy` files.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Alphabet, Grid, Layout, Variant};

use crate::input::Stream;
use crate::{Error, npy};

/// The two files of a level: its puzzles, and their solutions.
pub(crate) const KINDS: [&str; 2] = ["inputs", "outputs"];

pub(crate) fn file_name(level: &str, kind: &str) -> String {
    format!("lvl-{level}-{kind}.npy")
}

/// The level whose file of either kind has this name.
pub(crate) fn level_of(file_name: &str) -> Option<&str> {
    let (level, kind) = file_name.strip_prefix("lvl-")?.strip_suffix(".npy")?.rsplit_once('-')?;
    KINDS.contains(&kind).then_some(level)
}

/// The puzzles of one rating in a folder that [`Prepare`](crate::Prepare) wrote.
#[derive(Clone, Debug)]
pub struct Level {
    name: String,
    path: PathBuf,
    /// Where the first grid starts.
    start: u64,
    count: u64,
    layout: &'static Layout,
}

impl Level {
    /// Opens `lvl-{name}-inputs.npy` in `folder`.
    pub fn open(folder: &Path, name: &str) -> Result<Self, Error> {
        let (path, present) = (folder.join(file_name(name, KINDS[0])), Self::names(folder)?);
        if !present.iter().any(|present| present == name) {
            return Err(Error::NoLevel { folder: folder.into(), level: name.into(), present });
        }
        Self::read_header(name, &path).map_err(Error::reading(path.display()))
    }

    /// The levels of `folder`, with numbers in their order.
    pub fn names(folder: &Path) -> Result<Vec<String>, Error> {
        let entries = fs::read_dir(folder).map_err(|error| match error.kind() {
            kind @ io::ErrorKind::NotFound => io::Error::new(kind, "no such folder"),
            kind @ io::ErrorKind::NotADirectory => {
                io::Error::new(kind, "this is a file, not a folder")
            }
            _ => error,
        });
        let mut names = Vec::new();
        for entry in entries.map_err(Error::reading(folder.display()))?.flatten() {
            names.extend(entry.file_name().to_str().and_then(level_of).map(String::from));
        }
        let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        names.sort_by(|a, b| number(a).total_cmp(&number(b)).then_with(|| a.cmp(b)));
        names.dedup();
        Ok(names)
    }

    fn read_header(name: &str, path: &Path) -> io::Result<Self> {
        let npy::Header { start, count, shape } = npy::read_header(path)?;
        let layout = Layout::of(shape, Variant::Classic);
        Ok(Self { name: name.into(), path: path.into(), start, count, layout })
    }

    /// The rating that its puzzles have.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many puzzles it has.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The puzzle in `row`, from 0. The file does not say its variant, so it is a classic one.
    pub fn puzzle(&self, row: u64) -> Result<Grid, Error> {
        let read = || {
            if row >= self.count {
                return Err(io::Error::other(format!("it has no row {row}")));
            }
            self.read_grid(&mut self.file_at(row)?, row)
        };
        read().map_err(Error::reading(self.path.display()))
    }

    /// The row of a date's puzzle, which is the same on every machine.
    pub fn row_of_day(&self, year: u16, month: u8, day: u8) -> u64 {
        let seed = Random::daily_seed(year, month, day);
        Random::new(seed, 0).below(self.count.max(1) as usize) as u64
    }

    fn file_at(&self, row: u64) -> io::Result<File> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.start + row * self.layout.cells().len() as u64))?;
        Ok(file)
    }

    fn read_grid(&self, file: &mut impl Read, row: u64) -> io::Result<Grid> {
        let mut values = vec![0; self.layout.cells().len()];
        file.read_exact(&mut values)?;
        let grid = Grid::from_values(self.layout, &values);
        grid.map_err(|error| io::Error::other(format!("in row {row}, {error}")))
    }

    /// The puzzles as text, a line each, for the reader that every input goes through. Their
    /// solutions stand beside them, so that it notices if it is given other boxes than theirs.
    pub(crate) fn lines(self) -> io::Result<Stream> {
        let solutions = self.path.with_file_name(file_name(&self.name, KINDS[1]));
        let mut arrays = vec![self.clone()];
        if solutions.exists() {
            let same = |other: &Self| (other.count, other.layout) == (self.count, self.layout);
            let solutions = Self::read_header(&self.name, &solutions).ok().filter(same);
            arrays.push(solutions.ok_or_else(|| io::Error::other("its outputs do not match it"))?);
        }
        let files = arrays.iter().map(|array| array.file_at(0).map(BufReader::new));
        let files = files.collect::<Result<_, _>>()?;
        Ok(Box::new(Lines { level: self, files, row: 0, text: Cursor::default() }))
    }
}

struct Lines {
    level: Level,
    files: Vec<BufReader<File>>,
    row: u64,
    text: Cursor<Vec<u8>>,
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            let mut text = Vec::new();
            while text.len() < buffer.len() && self.row < self.level.count {
                for (file, separator) in self.files.iter_mut().zip(["", ","]) {
                    let grid = self.level.read_grid(file, self.row)?;
                    write!(text, "{separator}{}", grid.line(Alphabet::default()))?;
                }
                text.push(b'\n');
                self.row += 1;
            }
            self.text = Cursor::new(text);
        }
        self.text.read(buffer)
    }
}
