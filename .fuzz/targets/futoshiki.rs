//! Futoshiki as game IDs, five lines and drawn grids.

#![no_main]

use std::io::Read;

use csp_fuzz::Trickle;
use csp_puzzles::futoshiki::{Puzzle, Reader};

/// The first records' puzzles or messages. A few packed bytes can stand for millions.
fn read(source: impl Read) -> Vec<Result<Puzzle, String>> {
    let records = Reader::new(source).map_while(Result::ok).take(1000);
    records.map(|record| record.puzzle.map_err(|error| error.to_string())).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let records = if data.len().is_multiple_of(4) { read(Trickle(data)) } else { read(data) };
    for puzzle in records.iter().flatten().take(2) {
        for text in [puzzle.to_string(), puzzle.drawing().to_string()] {
            assert_eq!(text.parse().as_ref(), Ok(puzzle), "\n{text}");
        }
    }
});
