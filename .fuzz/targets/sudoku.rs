//! Sudoku in every form, both detected and under each option.

#![no_main]

use csp_fuzz::Trickle;
use csp_fuzz::games::{assert_survives, read};
use csp_puzzles::sudoku::{Alphabet, Case, Format, Notation, ReadOptions, Shape, Variant};

const NOTATIONS: [Notation; 12] = {
    use Notation::*;
    [Line, Matrix, Boxed, Csv, Json, Sdk, Sdm, SimpleSudoku, Candidates, Hodoku, OpenSudoku, Solo]
};

/// There are 13, so that each meets each of the 12 notations.
fn options() -> [ReadOptions; 13] {
    let plain = ReadOptions::new();
    let shape = |height, width| plain.shape(Shape::new(height, width).unwrap());
    [
        plain.format(Format::Line),
        plain.format(Format::Grid),
        plain.format(Format::Candidates),
        plain.format(Format::Csv),
        plain.format(Format::OpenSudoku),
        plain.variant(Variant::Diagonal),
        plain.alphabet(Alphabet::FromZero(Case::Upper)),
        plain.alphabet(Alphabet::Letters(Case::Lower)),
        plain.alphabet(Alphabet::Numbers),
        shape(2, 2),
        shape(3, 2),
        shape(3, 3),
        shape(4, 4),
    ]
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let options = options();
    let detected = read(data, ReadOptions::new());
    let told = read(Trickle(data), options[data.len() % options.len()]);
    for records in [detected, told] {
        if let Some(puzzle) = records.iter().flatten().next() {
            assert_survives(puzzle, NOTATIONS[data.len() % NOTATIONS.len()]);
        }
    }
});
