//! Games from pasted text and files, and back to files.

use std::io::ErrorKind;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use csp_puzzles::sudoku::{self, Alphabet, Notation, Puzzle, ReadOptions, Writer};
use csp_strategies::Words;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Refusals;
use super::game::{self, Game, Variant};
use crate::extract::{self, Body, MAX_BODY, Query, Raw};
use crate::failure::{Failure, sentence};
use crate::workers::Shared;

const MAX_RECORDS: usize = 100;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Reading {
    /// By default, it is what the input says, or else classic.
    #[param(inline)]
    variant: Option<Variant>,
    /// The box size, where it cannot be inferred.
    #[param(minimum = 2, maximum = 5)]
    size: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct Records {
    /// The first 100.
    records: Vec<Record>,
    /// Whether the input has more.
    more: bool,
}

/// A game, or why there is none. `line` counts from 1.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Record {
    Read {
        line: u64,
        game: Game,
        /// What had to be assumed or changed.
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
    },
    Unreadable {
        line: u64,
        error: String,
    },
}

/// The puzzles in a text or a file of any format that `csp sudoku` reads.
#[utoipa::path(
    post,
    path = "/game/read",
    params(Reading),
    request_body(content(("text/plain"), ("application/octet-stream"))),
    responses((status = OK, description = "At least one record.", body = Records), Refusals),
)]
pub async fn read(
    State(workers): Shared,
    Query(Reading { variant, size }): Query<Reading>,
    Raw(bytes): Raw,
) -> Result<Response, Failure> {
    let mut options = ReadOptions::new().max_bytes(MAX_BODY as u64);
    if let Some(variant) = variant {
        options = options.variant(variant.into());
    }
    if let Some(size) = size {
        options = options.shape(game::square_layout(size, Variant::Classic)?.shape());
    }
    let answer = workers.run(move |_| {
        let records = options.read(&bytes[..]).take(MAX_RECORDS + 1).map(|it| it.map(Record::from));
        let mut records = records.collect::<Result<Vec<_>, _>>().map_err(|error| {
            let is_large = error.kind() == ErrorKind::FileTooLarge;
            if is_large { extract::too_large() } else { Failure::invalid(error) }
        })?;
        if records.is_empty() {
            return Err(Failure::invalid("there is no puzzle in that"));
        }
        let more = records.len() > MAX_RECORDS;
        records.truncate(MAX_RECORDS);
        Ok(Json(Records { records, more }))
    });
    Ok(answer.await)
}

impl From<sudoku::Record> for Record {
    fn from(sudoku::Record { line, puzzle, .. }: sudoku::Record) -> Self {
        match puzzle.map(|puzzle| game::served(puzzle.grid.shape()).map(|_| puzzle)) {
            Ok(Ok(puzzle)) => {
                Self::Read { line, game: Game::from(&puzzle.game()), note: note(&puzzle) }
            }
            Ok(Err(cause)) => Self::Unreadable { line, error: sentence(cause) },
            Err(error) => Self::Unreadable { line: error.line, error: sentence(error.kind) },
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

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Conversion {
    /// A format of `csp sudoku convert`, such as `saved-json`, `bin`, `zst`, `line` or `link`.
    #[param(example = "saved-json")]
    format: String,
    /// Leave out what the format cannot hold.
    #[serde(default)]
    lossy: bool,
}

/// A game as a file.
#[utoipa::path(
    post,
    path = "/game/convert",
    params(Conversion),
    request_body = Game,
    responses(
        (status = OK, description = "The file.", content(("text/plain"), ("application/octet-stream"))),
        (status = 409, description = "The format would lose part of the game.", body = Failure),
        Refusals,
    ),
)]
pub async fn convert(
    State(workers): Shared,
    Query(Conversion { format, lossy }): Query<Conversion>,
    Body(game): Body<Game>,
) -> Result<Response, Failure> {
    let (notation, game) = (format.parse().map_err(Failure::invalid)?, game.checked()?);
    let answer = workers.run(move |_| {
        let (mut writer, mut file, alphabet) = (Writer::new(notation), vec![], Alphabet::default());
        writer.write(&game, alphabet, &mut file).map_err(Failure::invalid)?;
        writer.finish(&mut file);
        let losses = notation.losses(&game, alphabet);
        if !lossy && !losses.is_empty() {
            let lost = Words::new(alphabet, game.layout().shape()).any(losses);
            let cause = format!("this format cannot hold {lost}");
            return Err(Failure::new(StatusCode::CONFLICT, cause));
        }
        let kind = match notation {
            Notation::SavedBinary | Notation::SavedZstd => "application/octet-stream",
            _ => "text/plain; charset=utf-8",
        };
        Ok(([(CONTENT_TYPE, kind)], file))
    });
    Ok(answer.await)
}
