//! Sudoku with custom rules: f-puzzles objects and links, Solo's IDs, and our own forms.

#![no_main]

use csp_fuzz::Trickle;
use csp_fuzz::games::{assert_survives, read};
use csp_puzzles::sudoku::{Notation, ReadOptions};

const NOTATIONS: [Notation; 7] = {
    use Notation::*;
    [FPuzzles, FPuzzlesLink, SudokuPad, Json, Link, Solo, Candidates]
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(puzzle) = read(Trickle(data), ReadOptions::new()).iter().flatten().next() {
        assert_survives(puzzle, NOTATIONS[data.len() % NOTATIONS.len()]);
    }
});
