//! Saved games: JSON, binary, and either of them packed.

#![no_main]

use csp_fuzz::Trickle;
use csp_fuzz::games::{assert_survives, read};
use csp_puzzles::sudoku::{Format, Notation, ReadOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let format = [Format::Auto, Format::Json, Format::SavedBinary][data.len() % 3];
    let detected = read(data, ReadOptions::new());
    let told = read(Trickle(data), ReadOptions::new().format(format));
    if let Some(puzzle) = detected.iter().chain(&told).flatten().next() {
        assert_survives(puzzle, Notation::SavedJson);
        assert_survives(puzzle, Notation::SavedBinary);
        // Packing takes far longer than all the rest.
        if data.len().is_multiple_of(16) {
            assert_survives(puzzle, Notation::SavedZstd);
        }
    }
});
