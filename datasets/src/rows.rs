//! The records of several inputs, as one numbered series.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use std::{io, vec};

use csp_puzzles::sudoku::{
    Grid, Position, Puzzle, ReadErrorKind, ReadOptions, Reader, Record, Shape, SheetError, Variant,
};
use csp_strategies::Rater;

use crate::bucket::Stream;
use crate::{BadRow, Bucket, Error, Fault, Input};

/// An input has ratings if any of so many first rows has one.
const PREVIEW: usize = 1000;

pub(crate) struct Origin {
    pub name: Arc<str>,
    pub has_ratings: bool,
    /// That of most of its first puzzles.
    pub shape: Option<Shape>,
    /// The rating of all its rows, if it is a prepared bucket.
    rating: Option<String>,
}

pub(crate) struct Row {
    /// Its place among the records of all the inputs, from 0.
    pub index: u64,
    pub origin: Arc<Origin>,
    record: Record,
}

impl Row {
    /// The only row that is read of an input.
    fn alone(name: &str, record: Record) -> Self {
        let origin = Origin { name: name.into(), has_ratings: false, shape: None, rating: None };
        Self { index: 0, origin: Arc::new(origin), record }
    }

    pub fn puzzle(&self) -> Result<&Puzzle, BadRow> {
        use SheetError::{SolutionClashes, SolutionDiffers};
        if self.record.puzzle.as_ref().is_ok_and(|it| it.grid.layout().variant() == Variant::Custom)
        {
            let cause = "a data set holds only classic and diagonal puzzles";
            return Err(self.bad(Fault::Unreadable, cause));
        }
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

    /// The puzzle, unless it has a stated answer that does not solve it.
    pub fn checked(&self) -> Result<&Puzzle, BadRow> {
        let puzzle = self.puzzle()?;
        match puzzle.stated_solution().filter(|answer| !answer.solves(&puzzle.grid)) {
            Some(answer) => Err(self.bad(Fault::Wrong, why_wrong(&puzzle.grid, answer))),
            None => Ok(puzzle),
        }
    }

    /// The time that its clues are predicted to take a person.
    pub fn minutes(&self, time_limit: Option<Duration>) -> Result<f64, BadRow> {
        let rater = time_limit.map_or_else(Rater::new, |time| Rater::new().time_limit(time));
        let minutes = rater.minutes(&Position::new(&self.puzzle()?.grid));
        minutes.map(f64::from).map_err(|error| self.bad((&error).into(), error))
    }

    /// Its input and line, for a message.
    pub fn place(&self) -> String {
        format!("{}:{}", self.origin.name, self.record.line)
    }

    pub fn rating(&self) -> Option<&str> {
        self.origin.rating.as_deref().or_else(|| rating_of(self.record.puzzle.as_ref().ok()?))
    }

    /// The rating that names its bucket.
    pub fn bucket(&self) -> Option<&str> {
        self.origin.rating.as_deref().or_else(|| bucket_of(self.record.puzzle.as_ref().ok()?))
    }

    pub fn bad(&self, fault: Fault, cause: impl ToString) -> BadRow {
        let (input, line) = (self.origin.name.clone(), self.record.line);
        BadRow { input, line, fault, cause: cause.to_string() }
    }
}

impl Bucket {
    /// The puzzle in `row`, from 0, under the bucket's rules and any that `options` give. The row
    /// is bad if its answer does not solve it.
    pub fn puzzle(&self, row: u64, options: ReadOptions) -> Result<Result<Grid, BadRow>, Error> {
        let read = || {
            let lines = self.lines(row..row.saturating_add(1).min(self.count()))?;
            let record = Self::read_options(options).read(lines).next();
            record.unwrap_or_else(|| Err(io::Error::other(format!("it has no row {row}"))))
        };
        let name = self.path().display().to_string();
        let found = Row::alone(&name, read().map_err(Error::reading(&name))?);
        let puzzle = found.checked().map(|puzzle| puzzle.grid.clone());
        Ok(puzzle.map_err(|bad| BadRow { line: row + 1, ..bad }))
    }
}

fn why_wrong(puzzle: &Grid, answer: &Grid) -> String {
    if answer.shape() != puzzle.shape() {
        return format!("the answer is {}, but the puzzle is {}", answer.shape(), puzzle.shape());
    }
    let empty = answer.layout().cells().iter().find(|&&cell| answer.get(cell).is_none());
    let changed = puzzle.filled().find(|&(cell, clue)| answer.get(cell) != Some(clue));
    match (empty, changed, answer.clash()) {
        (Some(cell), ..) => format!("the answer leaves {cell} empty"),
        (_, Some((cell, clue)), _) => {
            format!("the answer does not keep the {clue} that is given at {cell}")
        }
        (.., Some(clash)) => format!("the answer has {} twice in {}", clash.digit, clash.house),
        _ => "the answer does not solve the puzzle".into(),
    }
}

/// The stated rating, unless it is a word for a missing value.
fn rating_of(puzzle: &Puzzle) -> Option<&str> {
    const MISSING: [&str; 6] = ["na", "n/a", "#n/a", "nan", "null", "none"];
    puzzle
        .stated_rating()
        .filter(|rating| !MISSING.iter().any(|word| rating.eq_ignore_ascii_case(word)))
}

/// Our own JSON is rated on one scale or another, by the options that made it, so it goes by level.
fn bucket_of(puzzle: &Puzzle) -> Option<&str> {
    rating_of(puzzle).filter(|_| !puzzle.is_rating_own())
}

struct OpenInput {
    reader: Reader<Stream>,
    preview: VecDeque<Record>,
    origin: Arc<Origin>,
}

pub(crate) struct Rows {
    waiting: vec::IntoIter<Input>,
    open: Option<OpenInput>,
    options: ReadOptions,
    index: u64,
    /// The bytes of the inputs that are done, and of them all if that is known.
    done: u64,
    total: Option<u64>,
}

impl Rows {
    pub fn new(inputs: Vec<Input>, options: ReadOptions) -> Result<Self, Error> {
        let sizes: Vec<_> = inputs.iter().map(Input::size).collect::<Result<_, _>>()?;
        let total = sizes.into_iter().sum();
        Ok(Self { waiting: inputs.into_iter(), open: None, options, index: 0, done: 0, total })
    }

    /// The share of the inputs that has been read.
    pub fn share(&self) -> Option<f64> {
        let done = self.done + self.open.as_ref().map_or(0, |open| open.reader.offset());
        self.total.map(|total| (done as f64 / total.max(1) as f64).min(1.0))
    }

    /// The next row. Inputs with none at all are an error.
    pub fn next(&mut self) -> Result<Option<Row>, Error> {
        loop {
            if let Some(OpenInput { reader, preview, origin }) = &mut self.open {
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

fn open(input: Input, options: ReadOptions) -> Result<OpenInput, Error> {
    let (name, rating) = (Arc::<str>::from(&*input.name), input.rating().map(String::from));
    let options = if rating.is_some() { Bucket::read_options(options) } else { options };
    let mut reader = options.read(input.open().map_err(Error::reading(&name))?);
    let preview: Result<VecDeque<Record>, _> = reader.by_ref().take(PREVIEW).collect();
    let preview = preview.map_err(Error::reading(&name))?;
    let mut puzzles = preview.iter().flat_map(|record| &record.puzzle);
    let has_ratings = rating.is_some() || puzzles.any(|puzzle| bucket_of(puzzle).is_some());
    let shapes = Vec::from_iter(
        preview.iter().flat_map(|record| &record.puzzle).map(|puzzle| puzzle.grid.shape()),
    );
    let shape = shapes
        .iter()
        .rev()
        .copied()
        .max_by_key(|shape| shapes.iter().filter(|&other| other == shape).count());
    Ok(OpenInput { reader, preview, origin: Arc::new(Origin { name, has_ratings, shape, rating }) })
}
