//! A puzzle in a book, with its label, and its answer if it has just one.

use csp::Deadline;
use csp_puzzles::futoshiki;
use csp_puzzles::sudoku::{Position, Status};
use csp_strategies::{Difficulty, Error, Explainer, Rater, Se};

use super::label::{Field, Label};
use crate::board::{Board, Futoshiki};
use crate::{Document, Sudoku};

/// One puzzle of a book, with its answer and its difficulty.
#[derive(Clone, Debug)]
#[must_use]
pub struct Entry {
    pub(super) puzzle: Board,
    pub(super) answer: Option<Board>,
    pub(super) label: String,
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
    /// Solves and rates the givens of `board`. A draft is never unfit, as in [`Self::any_sudoku`].
    pub fn sudoku(board: Sudoku, deadline: &Deadline) -> Result<Self, Unfit> {
        if board.is_draft {
            Ok(Self::any_sudoku(board, deadline))
        } else {
            Self::proper(board, deadline)
        }
    }

    /// Like [`Self::sudoku`], but a puzzle that is unfit is labelled so, and has no answer.
    pub fn any_sudoku(board: Sudoku, deadline: &Deadline) -> Self {
        Self::proper(board.clone(), deadline).unwrap_or_else(|unfit| {
            let label = match unfit {
                _ if board.is_draft => "Draft",
                Unfit::NoSolution => "No solution",
                Unfit::SeveralSolutions(_) => "Several solutions",
                Unfit::OutOfTime => "Not checked",
            };
            Self { puzzle: Board::Sudoku(board), answer: None, label: label.into() }
        })
    }

    fn proper(board: Sudoku, deadline: &Deadline) -> Result<Self, Unfit> {
        let (givens, explainer) = (board.position.givens(), Explainer::new().deadline(deadline));
        let steps = explainer.steps(&Position::new(givens)).map_err(|error| match error {
            Error::Clash(_) | Error::NoSolution => Unfit::NoSolution,
            Error::SeveralSolutions(cell) => Unfit::SeveralSolutions(cell.to_string()),
            _ => Unfit::OutOfTime,
        })?;
        let difficulty = match givens.layout().plain() {
            Some(_) => Difficulty::of(givens),
            // Grading a variant can take long.
            None => (Rater::new().deadline(deadline).difficulty(&Position::new(givens)))
                .or(Err(Unfit::OutOfTime))?,
        };
        let label = match difficulty {
            Difficulty::Easy => "Easy",
            Difficulty::Medium => "Medium",
            Difficulty::Hard => "Hard",
        };
        Ok(Self {
            answer: Some(Board::Sudoku(board.solved(steps.solution()))),
            puzzle: Board::Sudoku(board),
            label: label.into(),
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
        let answer = Some(Board::Futoshiki(Futoshiki { puzzle: puzzle.clone(), solution }));
        Ok(Self {
            puzzle: Board::Futoshiki(Futoshiki { puzzle, solution: None }),
            answer,
            label: label.into(),
        })
    }

    /// Labels it so, in place of its difficulty. It stays as it is if it has no answer, or lacks a
    /// field, as a futoshiki lacks minutes.
    pub fn labelled(self, label: &Label, deadline: &Deadline) -> Result<Self, Unfit> {
        let filled =
            self.answer.as_ref().and_then(|_| label.fill(|field| self.field(field, deadline)));
        match filled {
            // A rating that was cut short would depend on the clock.
            _ if self.answer.is_some() && deadline.has_passed() => Err(Unfit::OutOfTime),
            Some(label) => Ok(Self { label, ..self }),
            None => Ok(self),
        }
    }

    fn field(&self, field: Field, deadline: &Deadline) -> Option<String> {
        let givens = match (field, &self.puzzle) {
            (Field::Difficulty, _) => return Some(self.label.clone()),
            (_, Board::Sudoku(board)) => board.position.givens(),
            (_, Board::Futoshiki(_)) => return None,
        };
        let (rater, start) = (Rater::new().deadline(deadline), Position::new(givens));
        let se = || rater.se_up_to(&start, Se::quick_ceiling(givens.shape())).ok();
        Some(match field {
            Field::Minutes => f64::from(rater.minutes(&start).ok()?).round().max(1.0).to_string(),
            Field::Se => {
                se().map(|it| format!("{}{}", it.se, if it.is_lower_bound { "+" } else { "" }))?
            }
            Field::Level => se()?.level()?.to_string(),
            Field::Clues | Field::Difficulty => givens.filled().count().to_string(),
        })
    }

    /// Whether a game in progress has a wrong entry, or has eliminated a true candidate.
    pub fn has_mistake(&self) -> bool {
        let (Board::Sudoku(game), Some(Board::Sudoku(answer))) = (&self.puzzle, &self.answer)
        else {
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
