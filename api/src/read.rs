//! The games in pasted text or a file.

use std::io::ErrorKind;

use csp::Deadline;
use csp_puzzles::sudoku::{self, Puzzle, ReadOptions, Shape, Variant};
use serde::{Deserialize, Serialize};

use crate::game::{self, Game};
use crate::words::sentence;
use crate::{Error, Kind, names, why};

/// The most bytes of an input, once it is unpacked.
pub const MAX_BYTES: usize = 1 << 20;

const MAX_RECORDS: usize = 100;

/// An input to read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Its bytes, in any format that `csp sudoku` reads.
    pub bytes: Vec<u8>,
    /// What is known of it.
    #[serde(default)]
    pub options: Options,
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
    /// The first 100.
    pub records: Vec<Record>,
    /// Whether the input has more.
    pub more: bool,
}

/// A game, or why there is none.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged)]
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

/// Reads the first games of an input.
pub fn read(Request { bytes, options }: Request, _: &Deadline) -> Result<Response, Error> {
    let records = options.read_options().max_bytes(MAX_BYTES as u64).read(&bytes[..]);
    let records = records.take(MAX_RECORDS + 1).map(|record| record.map(Record::from));
    let mut records = records.collect::<Result<Vec<_>, _>>().map_err(|error| {
        if error.kind() == ErrorKind::FileTooLarge { too_large() } else { Error::invalid(error) }
    })?;
    if records.is_empty() {
        return Err(Error::invalid("there is no puzzle in that"));
    }
    let more = records.len() > MAX_RECORDS;
    records.truncate(MAX_RECORDS);
    Ok(Response { records, more })
}

/// The error of an input that is over [`MAX_BYTES`].
pub fn too_large() -> Error {
    let reason = format!("the input is over the limit of {} MiB, once unpacked", MAX_BYTES >> 20);
    Error { kind: Kind::TooLarge, reason }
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

impl From<sudoku::Record> for Record {
    fn from(sudoku::Record { line, puzzle, .. }: sudoku::Record) -> Self {
        match puzzle.map(|puzzle| game::served(puzzle.grid.shape()).map(|_| puzzle)) {
            Ok(Ok(puzzle)) => {
                Self::Read { line, game: Game::from(&puzzle.game()), note: note(&puzzle) }
            }
            Ok(Err(cause)) => Self::Unreadable { line, error: sentence(cause) },
            Err(error) => {
                Self::Unreadable { line: error.line, error: sentence(why::unreadable(&error.kind)) }
            }
        }
    }
}

fn note(puzzle: &Puzzle) -> Option<String> {
    let (shape, alphabet) = (puzzle.grid.shape(), puzzle.alphabet);
    let first = alphabet.symbol(shape.digits().first()?, shape);
    if puzzle.alphabet_assumed {
        return Some(
            "No clue is 0 or the last symbol, so the digits are taken to start at 1.".into(),
        );
    }
    (first != "1").then(|| format!("The digits are renumbered from 1, which stands for {first}."))
}
