//! How much one request may ask of a server that others share.

use std::fmt::Display;

use csp_api::game::Game;
use csp_api::read::Record;
use csp_api::words::sentence;
use csp_api::{Error, Kind};
use csp_puzzles::sudoku::Shape;

/// The most bytes in a body, before and after it is unpacked.
pub const MAX_BODY: usize = 1 << 20;
/// The most games that are read or printed at once.
pub const MAX_GAMES: usize = 100;
/// The most events in a page of a search.
pub const MAX_EVENTS: usize = 5000;

/// The largest square box, and the longest side.
const MAX_SIZE: usize = 5;
const MAX_SIDE: usize = MAX_SIZE * MAX_SIZE;

/// The error of a body that is over [`MAX_BODY`].
pub fn too_large() -> Error {
    let reason = format!("the input is over the limit of {} MiB, once unpacked", MAX_BODY >> 20);
    Error { kind: Kind::TooLarge, reason }
}

/// Fails unless `count`, which is `what`, is from 1 to `most`.
pub fn count(what: &str, count: usize, most: usize) -> Result<(), Error> {
    let refusal = || Error::invalid(format_args!("{what} must be from 1 to {most}"));
    (1..=most).contains(&count).then_some(()).ok_or_else(refusal)
}

/// Fails if there is a `shape`, and it is too large.
pub fn shape(shape: Option<Shape>) -> Result<(), Error> {
    shape.filter(|shape| shape.side() > MAX_SIDE).map_or(Ok(()), |shape| {
        Err(Error::invalid(format_args!(
            "a {shape} grid is too large: the most is {MAX_SIDE}x{MAX_SIDE}"
        )))
    })
}

/// Fails if `game` is too large.
pub fn game(game: &Game) -> Result<(), Error> {
    shape(game.shape().ok())
}

/// Makes `record` unreadable if its game is too large.
pub fn record(record: &mut Record) {
    if let Record::Read { line, game: read, .. } = record
        && let Err(error) = game(read)
    {
        *record = Record::Unreadable { line: *line, error: sentence(error) };
    }
}

/// The shape whose boxes are `size` by `size`.
pub fn square_shape(size: impl Display) -> Result<Shape, Error> {
    let served = size.to_string().parse().ok().filter(|&size| size <= MAX_SIZE);
    served.and_then(|size| Shape::new(size, size).ok()).ok_or_else(|| {
        Error::invalid(format_args!("size {size} is not served: box sizes are 2 to {MAX_SIZE}"))
    })
}
