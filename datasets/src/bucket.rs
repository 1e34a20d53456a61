//! One bucket of a prepared folder: its `.npy` files, and any rules that are not classic.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Alphabet, Format, Grid, Layout, ReadOptions, Variant};
use serde::{Deserialize, Serialize};

use crate::part::Part;
use crate::{Error, folder, npy};

pub(crate) type Stream = Box<dyn Read + Send>;

/// What a bucket says of its rules, in the fields that a trace has for them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StatedRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#box: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
}

/// The puzzles of one rating in a folder that [`Prepare`](crate::Prepare) wrote.
#[derive(Clone, Debug)]
pub struct Bucket {
    name: String,
    inputs: Array,
    outputs: Option<Array>,
    rules: StatedRules,
}

impl Bucket {
    /// Opens `lvl-{name}-inputs.npy` in `folder`, with any solutions and rules beside it.
    pub fn open(folder: &Path, name: &str) -> Result<Self, Error> {
        let present = Self::names(folder)?;
        if !present.iter().any(|present| present == name) {
            return Err(Error::NoBucket { folder: folder.into(), bucket: name.into(), present });
        }
        let [inputs, outputs, rules] = [Part::Inputs, Part::Outputs, Part::Rules]
            .map(|part| folder.join(part.file_name(name)));
        let inputs = Array::open(inputs)?;
        let outputs = outputs.exists().then(|| Array::open(outputs)).transpose()?;
        if outputs.as_ref().is_some_and(|it| (it.count, it.layout) != (inputs.count, inputs.layout))
        {
            let cause = io::Error::other("its outputs do not match it");
            return Err(Error::reading(inputs.path.display())(cause));
        }
        let stated = match fs::read(&rules) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(StatedRules::default()),
            text => text.and_then(|text| Ok(serde_json::from_slice(&text)?)),
        };
        let rules = stated.map_err(Error::reading(rules.display()))?;
        Ok(Self { name: name.into(), inputs, outputs, rules })
    }

    /// The buckets of `folder`, with numbers in their order.
    pub fn names(folder: &Path) -> Result<Vec<String>, Error> {
        let entries = fs::read_dir(folder).map_err(|error| match error.kind() {
            kind @ io::ErrorKind::NotFound => io::Error::new(kind, "no such folder"),
            kind @ io::ErrorKind::NotADirectory => {
                io::Error::new(kind, "this is a file, not a folder")
            }
            _ => error,
        });
        let entries = entries.map_err(Error::reading(folder.display()))?;
        if folder::is_changing(folder) {
            let cause = "a job stopped before all its buckets were in place; prepare it again";
            return Err(Error::reading(folder.display())(io::Error::other(cause)));
        }
        let mut names = Vec::new();
        for entry in entries.flatten() {
            if let Some((name, Part::Inputs)) = entry.file_name().to_str().and_then(Part::of) {
                names.push(name.to_owned());
            }
        }
        let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        names.sort_by(|a, b| number(a).total_cmp(&number(b)).then_with(|| a.cmp(b)));
        Ok(names)
    }

    /// The rating that its puzzles have.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many puzzles it has.
    pub fn count(&self) -> u64 {
        self.inputs.count
    }

    pub(crate) fn path(&self) -> &Path {
        &self.inputs.path
    }

    /// Its arrays, and its rules if it has any.
    pub fn files(&self) -> Vec<PathBuf> {
        let paths = Part::ALL.map(|part| self.path().with_file_name(part.file_name(&self.name)));
        paths.into_iter().filter(|path| path.exists()).collect()
    }

    /// The row of a date's puzzle, which is the same on every machine.
    pub fn row_of_day(&self, year: u16, month: u8, day: u8) -> u64 {
        let seed = Random::daily_seed(year, month, day);
        Random::new(seed, 0).below(self.count().max(1) as usize) as u64
    }

    /// `options`, for reading [`Self::lines`].
    pub(crate) fn read_options(options: ReadOptions) -> ReadOptions {
        options.alphabet(Alphabet::default()).format(Format::Json)
    }

    /// The `rows` as JSON Lines, for the reader that every input goes through.
    pub(crate) fn lines(&self, rows: Range<u64>) -> io::Result<Stream> {
        let first = rows.start.min(self.count());
        let outputs = self.outputs.as_ref().map(|array| array.grids_from(first)).transpose()?;
        let (inputs, rules) = (self.inputs.grids_from(first)?, self.rules.clone());
        Ok(Box::new(Lines { inputs, outputs, rules, rows, text: Cursor::default() }))
    }

    /// About how many bytes all its [lines](Self::lines) have.
    pub(crate) fn size_of_lines(&self) -> io::Result<u64> {
        Ok(self.count() * io::copy(&mut self.lines(0..self.count().min(1))?, &mut io::sink())?)
    }
}

#[derive(Clone, Debug)]
struct Array {
    path: PathBuf,
    /// Where the first grid starts.
    start: u64,
    count: u64,
    /// Any layout of the right side, as it serves only to write the cells out.
    layout: &'static Layout,
}

impl Array {
    fn open(path: PathBuf) -> Result<Self, Error> {
        let npy::Header { start, count, shape } =
            npy::read_header(&path).map_err(Error::reading(path.display()))?;
        Ok(Self { path, start, count, layout: Layout::of(shape, Variant::Classic) })
    }

    fn grids_from(&self, row: u64) -> io::Result<Grids> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.start + row * self.layout.cells().len() as u64))?;
        Ok(Grids { file: BufReader::new(file), layout: self.layout })
    }
}

struct Grids {
    file: BufReader<File>,
    layout: &'static Layout,
}

impl Grids {
    /// The cells of the next grid, which is in `row`.
    fn line(&mut self, row: u64) -> io::Result<String> {
        let mut values = vec![0; self.layout.cells().len()];
        self.file.read_exact(&mut values)?;
        let grid = Grid::from_values(self.layout, &values)
            .map_err(|error| io::Error::other(format!("in row {row}, {error}")))?;
        Ok(grid.line(Alphabet::default()).to_string())
    }
}

struct Lines {
    inputs: Grids,
    outputs: Option<Grids>,
    rules: StatedRules,
    rows: Range<u64>,
    text: Cursor<Vec<u8>>,
}

#[derive(Serialize)]
struct Line<'a> {
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(flatten)]
    rules: &'a StatedRules,
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            let mut text = Vec::new();
            while text.len() < buffer.len()
                && let Some(row) = self.rows.next()
            {
                let puzzle = self.inputs.line(row)?;
                let solution = self.outputs.as_mut().map(|grids| grids.line(row)).transpose()?;
                serde_json::to_writer(&mut text, &Line { puzzle, solution, rules: &self.rules })?;
                text.push(b'\n');
            }
            self.text = Cursor::new(text);
        }
        self.text.read(buffer)
    }
}
