//! The records of several inputs, as one numbered series.

use std::collections::VecDeque;
use std::sync::Arc;
use std::vec;

use csp_puzzles::sudoku::{
    Alphabet, Puzzle, ReadErrorKind, ReadOptions, Reader, Record, Shape, SheetError,
};

use crate::input::{Stamp, Stream};
use crate::{BadRow, Error, Fault, Input};

/// An input has ratings if any of so many first rows has one.
const PREVIEW: usize = 1000;

pub(crate) struct Origin {
    pub name: Arc<str>,
    pub has_ratings: bool,
    /// That of most of its first puzzles.
    pub shape: Option<Shape>,
    /// The rating of all its rows, if it is a prepared level.
    rating: Option<String>,
}

pub(crate) struct Row {
    /// Its place among the records of all the inputs, from 0.
    pub index: u64,
    pub origin: Arc<Origin>,
    record: Record,
}

impl Row {
    pub fn puzzle(&self) -> Result<&Puzzle, BadRow> {
        use SheetError::{SolutionClashes, SolutionDiffers};
        self.record.puzzle.as_ref().map_err(|error| {
            let fault = match error.kind {
                ReadErrorKind::Sheet(SolutionDiffers { .. } | SolutionClashes { .. }) => {
                    Fault::Wrong
                }
                _ => Fault::Unreadable,
            };
            BadRow { line: error.line, ..self.bad(fault, &error.kind) }
        })
    }

    pub fn rating(&self) -> Option<&str> {
        self.origin.rating.as_deref().or_else(|| rating_of(self.record.puzzle.as_ref().ok()?))
    }

    pub fn bad(&self, fault: Fault, cause: impl ToString) -> BadRow {
        let (input, line) = (self.origin.name.clone(), self.record.line);
        BadRow { input, line, fault, cause: cause.to_string() }
    }
}

/// The stated rating, unless it is a word for a missing value.
fn rating_of(puzzle: &Puzzle) -> Option<&str> {
    const MISSING: [&str; 6] = ["na", "n/a", "#n/a", "nan", "null", "none"];
    puzzle
        .stated_rating()
        .filter(|rating| !MISSING.iter().any(|word| rating.eq_ignore_ascii_case(word)))
}

struct Open {
    reader: Reader<Stream>,
    preview: VecDeque<Record>,
    origin: Arc<Origin>,
}

pub(crate) struct Rows {
    waiting: vec::IntoIter<Input>,
    open: Option<Open>,
    options: ReadOptions,
    index: u64,
    /// The bytes of the inputs that are done, and of them all if that is known.
    done: u64,
    total: Option<u64>,
}

impl Rows {
    /// Also gives the stamps of the inputs, if they all have one.
    pub fn new(
        inputs: Vec<Input>,
        options: ReadOptions,
    ) -> Result<(Self, Option<Vec<Stamp>>), Error> {
        let stamps: Vec<_> = inputs.iter().map(Input::stamp).collect::<Result<_, _>>()?;
        let stamps: Option<Vec<Stamp>> = stamps.into_iter().collect();
        let total = stamps.as_ref().map(|stamps| stamps.iter().map(|stamp| stamp.1).sum());
        Ok((
            Self { waiting: inputs.into_iter(), open: None, options, index: 0, done: 0, total },
            stamps,
        ))
    }

    /// The share of the inputs that has been read.
    pub fn share(&self) -> Option<f64> {
        let done = self.done + self.open.as_ref().map_or(0, |open| open.reader.offset());
        self.total.map(|total| (done as f64 / total.max(1) as f64).min(1.0))
    }

    /// The next row. Inputs with none at all are an error.
    pub fn next(&mut self) -> Result<Option<Row>, Error> {
        loop {
            if let Some(Open { reader, preview, origin }) = &mut self.open {
                if let Some(record) = preview.pop_front().map(Ok).or_else(|| reader.next()) {
                    let record = record.map_err(Error::reading(&origin.name))?;
                    self.index += 1;
                    return Ok(Some(Row { index: self.index - 1, origin: origin.clone(), record }));
                }
                self.done += reader.offset();
            }
            self.open = self.waiting.next().map(|input| open(input, self.options)).transpose()?;
            if self.open.is_none() {
                return if self.index == 0 { Err(Error::Empty) } else { Ok(None) };
            }
        }
    }
}

fn open(input: Input, options: ReadOptions) -> Result<Open, Error> {
    let (name, rating) = (Arc::<str>::from(&*input.name), input.rating().map(String::from));
    let options = if rating.is_some() { options.alphabet(Alphabet::default()) } else { options };
    let mut reader = options.read(input.open().map_err(Error::reading(&name))?);
    let preview: Result<VecDeque<Record>, _> = reader.by_ref().take(PREVIEW).collect();
    let preview = preview.map_err(Error::reading(&name))?;
    let mut puzzles = preview.iter().flat_map(|record| &record.puzzle);
    let has_ratings = rating.is_some() || puzzles.any(|puzzle| rating_of(puzzle).is_some());
    let shapes = Vec::from_iter(
        preview.iter().flat_map(|record| &record.puzzle).map(|puzzle| puzzle.grid.shape()),
    );
    let shape = shapes
        .iter()
        .rev()
        .copied()
        .max_by_key(|shape| shapes.iter().filter(|&other| other == shape).count());
    Ok(Open { reader, preview, origin: Arc::new(Origin { name, has_ratings, shape, rating }) })
}
