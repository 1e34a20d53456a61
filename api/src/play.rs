//! A game from what a player types beside the puzzle: the board as it stands, entries and notes.

use csp_puzzles::sudoku::rules::Rules;
use csp_puzzles::sudoku::{Game, Puzzle, ReadOptions, Typed};

use crate::Error;

/// What a second grid is, if it has all the clues of the first and more.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SecondGrid {
    /// The board as it stands.
    Board,
    /// The same, unless it is a solution.
    #[default]
    BoardUnlessSolved,
    /// Another puzzle.
    Puzzle,
}

impl SecondGrid {
    /// Whether `second` is the board of a game that began from `first`.
    pub fn is_board(self, first: &Puzzle, second: &Puzzle) -> bool {
        let (clues, game) = (&first.grid, second.game());
        self != Self::Puzzle
            && fits(first, &game)
            && first.progress().is_none()
            && clues.filled().next().is_some()
            && clues.filled().all(|(cell, digit)| game.grid().get(cell) == Some(digit))
            && (game.grid().values() != clues.values() || game.has_own_marks())
            && (self == Self::Board || !second.grid.under(clues.layout()).solves(clues))
    }
}

/// Whether `shown` has the rules of `puzzle`, or shows none.
fn fits(puzzle: &Puzzle, shown: &Game) -> bool {
    let (rules, layout) = (shown.layout().rules(), puzzle.grid.layout());
    shown.layout() == layout || *rules == Rules::new(layout.shape())
}

/// How to read a board of `puzzle`: with its rules and symbols.
pub fn board_options(puzzle: &Puzzle) -> ReadOptions {
    let options = ReadOptions::new().shape(puzzle.grid.shape()).alphabet(puzzle.alphabet).board();
    options.variant(puzzle.grid.layout().variant())
}

/// The game of `puzzle` that has reached `board`, which may leave out the clues, and then has had
/// the `typed` moves.
pub fn play<'a>(
    puzzle: &Puzzle,
    board: Option<&Puzzle>,
    typed: impl IntoIterator<Item = (&'a String, Typed)>,
) -> Result<Game, Error> {
    let mut game = match board {
        Some(board) => resume(puzzle, &board.game()).map_err(|error| error.at("the board"))?,
        None => puzzle.game(),
    };
    for (text, kind) in typed {
        game.play(text, kind, puzzle.alphabet).map_err(Error::invalid)?;
    }
    Ok(game)
}

fn resume(puzzle: &Puzzle, shown: &Game) -> Result<Game, Error> {
    if !fits(puzzle, shown) {
        return Err(Error::invalid("it has other rules than the puzzle"));
    }
    let differs = |&(cell, digit): &_| shown.grid().get(cell).is_some_and(|other| other != digit);
    if let Some((cell, _)) = puzzle.grid.filled().find(differs) {
        return Err(Error::invalid(format_args!("it changes the clue at {cell}")));
    }
    if !puzzle.game().is_bare() {
        return Err(Error::invalid("the puzzle is a game in progress already; give one of them"));
    }
    Ok(shown.clone().begun_from(&puzzle.grid))
}
