//! The games in pasted text or a file.

use std::io::{self, ErrorKind, Read};

use csp::Deadline;
use csp_puzzles::sudoku::{self, Puzzle, ReadOptions, Shape, Variant};
use serde::{Deserialize, Serialize};

use crate::game::{self, Game};
use crate::words::sentence;
use crate::{Error, Kind, names, why};

/// An input to read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Its bytes, in any format that `csp sudoku` reads.
    pub bytes: Vec<u8>,
    /// What is known of it.
    #[serde(default)]
    pub options: Options,
    /// The most records to give.
    pub max_records: Option<usize>,
    /// The most bytes that it may have, once it is unpacked.
    pub max_bytes: Option<u64>,
}

/// What is known of an input.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// By default, it is what the input says, or else classic.
    #[serde(deserialize_with = "names::optional")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Variant>))]
    pub variant: Option<Variant>,
    /// The box size, where it cannot be inferred.
    #[serde(rename = "size", deserialize_with = "game::square_boxes")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<i64>, minimum = 2, maximum = 5))]
    pub shape: Option<Shape>,
}

/// At least one record.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Records))]
pub struct Response {
    /// In the order of the input.
    pub records: Vec<Record>,
    /// Whether the input has more.
    pub more: bool,
}

/// A game, or why there is none.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub enum Record {
    /// A game.
    Read {
        /// Where it starts, from 1.
        line: u64,
        /// The game.
        game: Game,
        /// What had to be assumed or changed.
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
    },
    /// What is no game.
    Unreadable {
        /// Where the fault is, from 1.
        line: u64,
        /// What it is.
        error: String,
    },
}

/// Reads the games of an input.
pub fn read(request: Request, deadline: &Deadline) -> Result<Response, Error> {
    let (records, more) = records(request, deadline)?;
    Ok(Response { records: records.into_iter().map(Record::from).collect(), more })
}

/// The only puzzle of an input.
pub fn one(request: Request, deadline: &Deadline) -> Result<Puzzle, Error> {
    let (mut records, more) = records(Request { max_records: Some(1), ..request }, deadline)?;
    let puzzle = records.remove(0).puzzle.map_err(|error| {
        Error::invalid(why::unreadable(&error.kind)).at(format_args!("line {}", error.line))
    })?;
    if more { Err(Error::invalid("that is more than one puzzle")) } else { Ok(puzzle) }
}

/// As [`read`], for a share link alone.
pub fn share_link(text: &str) -> Result<Response, Error> {
    let record = ReadOptions::new().share_link(text);
    let record = record.ok_or_else(|| Error::invalid("that link is damaged or cut short"))?;
    Ok(Response { records: vec![record.into()], more: false })
}

/// At least one record, and whether the input has more.
pub(crate) fn records(
    request: Request,
    deadline: &Deadline,
) -> Result<(Vec<sudoku::Record>, bool), Error> {
    let Request { bytes, options, max_records, max_bytes } = request;
    if let Some(most) = max_bytes.filter(|&most| bytes.len() as u64 > most) {
        return Err(Error::new(Kind::TooLarge, format_args!("the input is over {most} bytes")));
    }
    let (options, most) = (options.read_options(), max_records.unwrap_or(usize::MAX));
    let records = options.max_bytes(max_bytes.unwrap_or(u64::MAX)).read(Until(&bytes, deadline));
    let records = records.take(most.saturating_add(1)).take_while(|_| !deadline.has_passed());
    let records = records.collect::<Result<Vec<_>, _>>();
    Error::unless_in_time(deadline)?;
    let mut records = records.map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => Error::new(Kind::TooLarge, error),
        _ => Error::invalid(error),
    })?;
    if records.is_empty() {
        return Err(Error::invalid("there is no puzzle in that"));
    }
    let more = records.len() > most;
    records.truncate(most);
    Ok((records, more))
}

/// Bytes that end at a deadline, as a long stretch of them may have no record.
struct Until<'a>(&'a [u8], &'a Deadline);

impl Read for Until<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.1.has_passed() { Ok(0) } else { self.0.read(out) }
    }
}

impl Options {
    /// The same, for a reader.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::new();
        if let Some(variant) = self.variant {
            options = options.variant(variant);
        }
        if let Some(shape) = self.shape {
            options = options.shape(shape);
        }
        options
    }
}

impl Record {
    /// That of a `puzzle` which starts at `line`.
    pub fn of(line: u64, puzzle: &Puzzle) -> Self {
        Self::Read { line, game: Game::from(puzzle), note: note(puzzle) }
    }
}

impl From<sudoku::Record> for Record {
    fn from(sudoku::Record { line, puzzle, .. }: sudoku::Record) -> Self {
        match puzzle {
            Ok(puzzle) => Self::of(line, &puzzle),
            Err(error) => {
                Self::Unreadable { line: error.line, error: sentence(why::unreadable(&error.kind)) }
            }
        }
    }
}

pub(crate) fn note_of_drawings(puzzle: &Puzzle) -> Option<String> {
    puzzle.drawings().map(|drawings| sentence(why::drawn(&drawings)))
}

fn note(puzzle: &Puzzle) -> Option<String> {
    let (shape, alphabet) = (puzzle.grid.shape(), puzzle.alphabet);
    let first = alphabet.symbol(shape.digits().first()?, shape);
    if let Some(note) = note_of_drawings(puzzle) {
        return Some(note);
    } else if puzzle.alphabet_assumed {
        return Some(
            "No clue is 0 or the last symbol, so the digits are taken to start at 1.".into(),
        );
    }
    (first != "1").then(|| format!("The digits are renumbered from 1, which stands for {first}."))
}
