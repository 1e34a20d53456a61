//! A generated puzzle.

use std::sync::OnceLock;

use csp_puzzles::sudoku::{Backtracks, Grid, Position};
use csp_strategies::{Difficulty, Minutes, Rater, SeRating};

use crate::Source;

/// A puzzle with exactly one solution. Its ratings are worked out when first asked for.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) puzzle: Grid,
    pub(crate) solution: Grid,
    source: Source,
    difficulty: OnceLock<Difficulty>,
    backtracks: OnceLock<Backtracks>,
    minutes: OnceLock<Minutes>,
    se: Option<SeRating>,
}

impl Board {
    pub(crate) fn new(puzzle: Grid, solution: Grid, source: Source) -> Self {
        let (difficulty, backtracks, minutes) = Default::default();
        Self { puzzle, solution, source, difficulty, backtracks, minutes, se: None }
    }

    /// This board, whose difficulty is already known.
    pub(crate) fn rated(self, difficulty: Difficulty) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    pub(crate) fn with_se(self, se: SeRating) -> Self {
        Self { se: Some(se), ..self }
    }

    /// The clues.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The only solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// What a person needs to finish it.
    pub fn difficulty(&self) -> Difficulty {
        *self.difficulty.get_or_init(|| Difficulty::of(&self.puzzle))
    }

    /// The backtrack count, up to [`Backtracks::CAP`].
    pub fn backtracks(&self) -> Backtracks {
        *self.backtracks.get_or_init(|| Backtracks::of(&self.puzzle, Backtracks::CAP))
    }

    /// The time that a practised player is [predicted](Rater::minutes) to take.
    pub fn minutes(&self) -> Minutes {
        let predict = || Rater::new().minutes(&Position::new(&self.puzzle));
        *self.minutes.get_or_init(|| predict().expect("a board has one solution"))
    }

    /// The Sudoku Explainer rating, if the request [asked for one](crate::Request::se). It is
    /// exact, except that a range with no upper end gives a lower bound from 9.5 up.
    pub fn se(&self) -> Option<&SeRating> {
        self.se.as_ref()
    }

    /// How many clues there are.
    pub fn clues(&self) -> usize {
        clue_count(&self.puzzle)
    }

    /// [`Source::Template`] or [`Source::Fresh`].
    pub fn source(&self) -> Source {
        self.source
    }
}

/// Boards are equal if their puzzles are.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle
    }
}

impl Eq for Board {}

pub(crate) fn clue_count(puzzle: &Grid) -> usize {
    puzzle.values().iter().filter(|&&value| value != 0).count()
}
