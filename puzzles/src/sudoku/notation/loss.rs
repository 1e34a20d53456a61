//! What each notation cannot hold of a game.

use std::fmt;

use super::Notation::{self, *};
use crate::sudoku::{Alphabet, Position, ReadOptions, Shape, Variant};

/// A part of a game that would not come back from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The variant: the game would be read as classic.
    Variant,
    /// The boxes or the alphabet: the reader would have to be told them.
    Shape,
    /// The player's entries, which are left out.
    Entries,
    /// Which digits were given: the entries would be read as givens.
    Givens,
    /// Which candidates have been struck.
    Candidates,
    /// That a cell with one candidate is still empty.
    LoneCandidates,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Variant => "the variant",
            Self::Shape => "the shape of the boxes or the alphabet",
            Self::Entries => "the player's entries",
            Self::Givens => "which digits were given",
            Self::Candidates => "the candidates",
            Self::LoneCandidates => "the difference between a lone candidate and a given",
        })
    }
}

impl Notation {
    /// What of `game` this notation cannot hold.
    pub fn losses(self, game: &Position, alphabet: Alphabet) -> Vec<Loss> {
        if matches!(self, Json | SavedJson) {
            return Vec::new();
        }
        let (grid, shape) = (game.grid(), game.grid().shape());
        let counts = || {
            let empty = shape.cells().filter(|&cell| grid.get(cell).is_none());
            empty.map(|cell| game.candidates(cell).len())
        };
        let has_entries = grid != game.givens();
        let unmarked = Position::new(grid);
        let is_struck = |cell| game.candidates(cell) != unmarked.candidates(cell);
        let merges = matches!(self, SavedBinary | SavedZstd | Candidates);
        // In these, no marks stand for a cell, or a game, whose marks have not been worked out.
        let drops_marks = match self {
            Hodoku => false,
            SavedBinary | SavedZstd => {
                counts().all(|count| count == 0) && shape.cells().any(is_struck)
            }
            OpenSudoku | Candidates => {
                shape.cells().any(|c| is_struck(c) && game.candidates(c).is_empty())
            }
            _ => shape.cells().any(is_struck),
        };
        // The reader takes a 0 in a 9x9 for an empty cell.
        let has_zeros =
            matches!((self, alphabet), (Line | Matrix | Boxed | Hodoku, Alphabet::FromZero(_)));
        let all = [
            (Loss::Variant, game.layout().variant() != Variant::Classic && self != Solo),
            (Loss::Shape, (shape != Shape::NINE || has_zeros) && self.blurs_shape(game, alphabet)),
            (Loss::Entries, has_entries && !merges && !matches!(self, Hodoku | OpenSudoku | Sdk)),
            (Loss::Givens, has_entries && merges),
            (Loss::Candidates, drops_marks),
            (Loss::LoneCandidates, self == Candidates && counts().any(|count| count == 1)),
        ];
        all.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect()
    }

    /// Whether a 9x9 notation holds all of `game`.
    pub(super) fn holds(self, game: &Position) -> bool {
        game.grid().shape() == Shape::NINE && self.losses(game, Alphabet::default()).is_empty()
    }

    /// The reader infers boxes and alphabets, so only it can say whether it gets them right.
    fn blurs_shape(self, game: &Position, alphabet: Alphabet) -> bool {
        let Ok(bytes) = self.record(game, alphabet) else { return false };
        let record = ReadOptions::new().read(&bytes[..]).next().and_then(Result::ok);
        record.and_then(|record| record.puzzle.ok()).is_none_or(|read| {
            let same = |(cell, digit)| read.grid.get(cell) == Some(digit);
            read.grid.shape() != game.grid().shape() || !game.givens().filled().all(same)
        })
    }
}
