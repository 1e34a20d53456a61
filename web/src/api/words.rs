//! Why a game cannot go on, with its digits written as the page shows them.

use csp_puzzles::sudoku::{Alphabet, Candidate, Clash, Position};
use csp_strategies::{Error, Words};

use crate::failure::Failure;

pub fn of(position: &Position) -> Words {
    Words::new(Alphabet::default(), position.layout().shape())
}

pub fn cause(error: &Error, position: &Position) -> String {
    let words = of(position);
    match *error {
        Error::Clash(Clash { digit, cells: [a, b], house, .. }) => {
            format!("the clues clash: {} is at both {a} and {b}, in {house}", words.digit(digit))
        }
        Error::WrongEntry(Candidate { cell, digit }) => {
            format!("the {} entered at {cell} is wrong", words.digit(digit))
        }
        _ => error.to_string(),
    }
}

pub fn failure(error: &Error, position: &Position) -> Failure {
    match error {
        Error::OutOfTime => Failure::out_of_time(),
        Error::Unsound(_) => Failure::fault(error),
        _ => Failure::unfit(cause(error, position)),
    }
}
