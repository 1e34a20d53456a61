//! A puzzle that is fit for a book: it has one solution, and a label that is true.

use csp::Deadline;
use csp_puzzles::futoshiki;
use csp_puzzles::sudoku::{Position, Status};
use csp_strategies::{Difficulty, Error, Explainer};

use crate::board::{Board, Futoshiki};
use crate::{Document, Sudoku};

/// One puzzle of a book, with its answer and its difficulty.
#[derive(Clone, Debug)]
#[must_use]
pub struct Entry {
    pub(super) puzzle: Board,
    pub(super) answer: Board,
    pub(super) label: &'static str,
}

/// Why a puzzle cannot go in a book.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfit {
    /// It has no solution.
    #[error("it has no solution")]
    NoSolution,
    /// It has several. Two of them differ in the cell of this name.
    #[error("it has several solutions: two differ at {0}")]
    SeveralSolutions(String),
    /// The time limit came first.
    #[error("the time limit came before its solution was known to be the only one")]
    OutOfTime,
}

impl Entry {
    /// Solves and rates the givens of `board`.
    pub fn sudoku(board: Sudoku, deadline: &Deadline) -> Result<Self, Unfit> {
        let (givens, explainer) = (board.position.givens(), Explainer::new().deadline(deadline));
        let steps = explainer.steps(&Position::new(givens)).map_err(|error| match error {
            Error::Clash(_) | Error::NoSolution => Unfit::NoSolution,
            Error::SeveralSolutions(cell) => Unfit::SeveralSolutions(cell.to_string()),
            _ => Unfit::OutOfTime,
        })?;
        let label = match Difficulty::of(givens) {
            Difficulty::Easy => "Easy",
            Difficulty::Medium => "Medium",
            Difficulty::Hard => "Hard",
        };
        Ok(Self {
            answer: Board::Sudoku(board.solved(steps.solution())),
            puzzle: Board::Sudoku(board),
            label,
        })
    }

    /// Solves and grades `puzzle`.
    pub fn futoshiki(puzzle: futoshiki::Puzzle, deadline: &Deadline) -> Result<Self, Unfit> {
        let answer = futoshiki::Solver::new().deadline(deadline).solve(&puzzle);
        let solution = match (answer.status(), answer.solutions()) {
            (Status::Unique, [solution]) => Some(solution.clone()),
            (Status::Unsolvable, _) => return Err(Unfit::NoSolution),
            (_, [first, second]) => {
                let cell = first.first_difference(second);
                return Err(
                    cell.map_or(Unfit::OutOfTime, |cell| Unfit::SeveralSolutions(cell.to_string()))
                );
            }
            _ => return Err(Unfit::OutOfTime),
        };
        let label = match futoshiki::Difficulty::of(&puzzle) {
            futoshiki::Difficulty::Easy => "Easy",
            futoshiki::Difficulty::Medium => "Medium",
            _ => "Hard",
        };
        let answer = Board::Futoshiki(Futoshiki { puzzle: puzzle.clone(), solution });
        Ok(Self { puzzle: Board::Futoshiki(Futoshiki { puzzle, solution: None }), answer, label })
    }

    /// Whether a game in progress has a wrong entry, or has struck a true candidate.
    pub fn has_mistake(&self) -> bool {
        let (Board::Sudoku(game), Board::Sudoku(answer)) = (&self.puzzle, &self.answer) else {
            return false;
        };
        let is_kept = |(cell, digit)| {
            game.position.grid().get(cell) == Some(digit)
                || game.position.candidates(cell).contains(digit)
        };
        !answer.position.grid().filled().all(is_kept)
    }

    /// The puzzle's board alone, on a page that just holds it.
    pub fn document(&self) -> Document {
        self.puzzle.document()
    }
}
