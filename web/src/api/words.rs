//! Why a game cannot go on, with its digits written as the page shows them.

use csp_puzzles::sudoku::{Alphabet, Position};
use csp_strategies::{Error, Words};

use crate::failure::Failure;

pub fn of(position: &Position) -> Words {
    Words::new(Alphabet::default(), position.layout().shape())
}

pub fn cause(error: &Error, position: &Position) -> String {
    error.describe(Alphabet::default(), position.layout().shape())
}

pub fn failure(error: &Error, position: &Position) -> Failure {
    match error {
        Error::OutOfTime => Failure::out_of_time(),
        Error::Unsound(_) => Failure::fault(error),
        _ => Failure::unfit(cause(error, position)),
    }
}
