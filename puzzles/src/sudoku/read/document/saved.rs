//! RateMySudoku's binary saved game: groups of nine nibbles and one of padding. Nine groups are
//! the board's rows, and then each cell has one, whose nibbles hold their own digit or 0.

use super::cells::{self, adopt_saved_marks};
use super::error::fault;
use super::{Puzzle, ReadError, ReadOptions};
use crate::sudoku::Digit;

const GROUP: usize = 5;
const BOARD: usize = 9 * GROUP;
pub(super) const LENGTH: usize = BOARD + 81 * GROUP;

fn nibbles(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15])
}

/// The place of the first byte that no saved game has there.
fn first_misfit(bytes: &[u8]) -> Option<usize> {
    let fits = |(index, nibble): (usize, u8)| match index % (2 * GROUP) + 1 {
        10 => nibble == 0,
        _ if index < 2 * BOARD => nibble <= 9,
        digit => nibble == 0 || usize::from(nibble) == digit,
    };
    nibbles(bytes).take(2 * LENGTH).enumerate().position(|it| !fits(it)).map(|index| index / 2)
}

/// Whether a saved game may start with `bytes`. A line's ending rules that out.
pub(super) fn is_begun(bytes: &[u8]) -> bool {
    first_misfit(bytes).is_none() && (bytes.len() <= LENGTH || bytes.iter().any(|&byte| byte > 0))
}

pub(super) fn read(bytes: &[u8], options: ReadOptions) -> Result<Puzzle, ReadError> {
    if bytes.len() != LENGTH {
        let found = if bytes.len() > LENGTH { "more".into() } else { bytes.len().to_string() };
        return Err(fault(
            1,
            format_args!("a saved game has {LENGTH} bytes, but this has {found}"),
        ));
    }
    if let Some(place) = first_misfit(bytes) {
        return Err(fault(1, format_args!("byte {} does not fit a saved game", place + 1)));
    }
    let (board, marks) = bytes.split_at(BOARD);
    let values = board.chunks(GROUP).flat_map(|row| nibbles(row).take(9));
    let puzzle = cells::of_values(1, values, options)?;
    let marks = marks.chunks(GROUP).map(|cell| nibbles(cell).filter_map(Digit::new).collect());
    let mut game = puzzle.game();
    adopt_saved_marks(&mut game, marks);
    Ok(puzzle.with_game(game))
}
