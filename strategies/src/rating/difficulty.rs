//! Easy, medium and hard: which strategies finish a puzzle.

use std::fmt;
use std::sync::LazyLock;

use csp::Deadline;
use csp_puzzles::sudoku::{Grid, Position, Variant};

use crate::any_board::AnyBoard;
use crate::{Error, Grader, Ladder};

/// What a person needs to finish a puzzle.
///
/// The *basics* are singles, pointing and claiming, and naked and hidden subsets up to four.
///
/// A [custom](Variant::Custom) puzzle is easy if it needs only singles, what one clue at a time
/// allows, and the rule of 45. Its basics include every technique of variants but contradictions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// Naked singles finish it.
    Easy,
    /// The basics finish it, and naked singles do not.
    Medium,
    /// The basics do not finish it.
    Hard,
}

impl Difficulty {
    /// Every difficulty, upward.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The difficulty of a puzzle that is known to have a solution. Nothing is solved or checked,
    /// as it is by a [`Rater`](crate::Rater). A puzzle with several solutions is `Hard`, so any
    /// other answer proves that it has one.
    pub fn of(puzzle: &Grid) -> Self {
        Self::at(&Position::new(puzzle), &Deadline::NEVER)
            .expect("only a deadline stops the basics")
    }

    /// `easy`, `medium` or `hard`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    pub(super) fn at(position: &Position, deadline: &Deadline) -> Result<Self, Error> {
        static BASICS: LazyLock<Ladder> = LazyLock::new(|| Ladder::named("basics").collect());

        if position.layout().variant() == Variant::Custom {
            return match Grader::new(position.layout()).grade(position, Self::Medium, deadline) {
                Err(_) if deadline.has_passed() => Err(Error::OutOfTime),
                grade => Ok(grade.unwrap_or(Self::Hard)),
            };
        }
        let mut board = AnyBoard::new(position.clone());
        let mut difficulty = Self::Easy;
        loop {
            board.place_naked_singles();
            if board.is_full() {
                return Ok(difficulty);
            }
            let Some(step) = BASICS.first(&board, None, deadline)? else { return Ok(Self::Hard) };
            board.apply(&step.change);
            difficulty = Self::Medium;
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
