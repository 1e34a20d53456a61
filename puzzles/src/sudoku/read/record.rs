//! What the reader gives for each puzzle in its input.

use super::error::{ReadError, ReadErrorKind};
use crate::sudoku::{Alphabet, Description, DigitSet, Game, Grid, Layout, Position};

/// The names of a rating, as a column or as a JSON member. The best comes first.
pub(super) const RATING: &str = "rating se difficulty level grade score";

/// A grid, and how it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The clues.
    pub grid: Grid,
    /// The symbols that showed them.
    pub alphabet: Alphabet,
    /// No clue is `0` or the last symbol, so the clues fit [`Alphabet::FromZero`] as well.
    pub alphabet_assumed: bool,
    /// Boxed, to keep a record within the 128 bytes that are copied without a call.
    pub(super) extras: Option<Box<Extras>>,
}

/// What an input may give beside the clues.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Extras {
    pub progress: Option<Game>,
    pub solution: Option<Grid>,
    pub rating: Option<Box<str>>,
    pub is_rating_own: bool,
    pub description: Description,
    /// The marks of a grid that may be a sukaku, until it is known to stand alone.
    pub lone_marks: Option<Vec<DigitSet>>,
}

impl Puzzle {
    #[inline]
    pub(super) fn new(grid: Grid, alphabet: Alphabet) -> Self {
        Self { grid, alphabet, alphabet_assumed: false, extras: None }
    }

    /// The puzzle of `game`, in the usual alphabet for its size.
    pub fn described(game: Game, description: Description) -> Self {
        let is_large = Alphabet::default().characters(game.layout().shape()).is_none();
        let alphabet = if is_large { Alphabet::Numbers } else { Alphabet::default() };
        let mut puzzle = Self::new(game.givens().clone(), alphabet).with_game(game);
        puzzle.edit(|extras| extras.description = description);
        puzzle
    }

    /// Leaves no empty box behind, so that puzzles which say the same are equal.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Extras)) {
        let mut extras = self.extras.take().map(|extras| *extras).unwrap_or_default();
        change(&mut extras);
        self.extras = (extras != Extras::default()).then(|| Box::new(extras));
    }

    /// The same digits and marks under the rules of `layout`, which has the same side.
    pub(super) fn under(mut self, layout: &Layout) -> Self {
        self.grid = self.grid.under(layout);
        self.edit(|extras| {
            extras.progress = extras.progress.take().map(|game| game.under(layout));
            extras.solution = extras.solution.take().map(|grid| grid.under(layout));
        });
        self
    }

    pub(super) fn with_game(mut self, game: Game) -> Self {
        self.set_game(game);
        self
    }

    /// `game` has this puzzle's clues.
    pub(super) fn set_game(&mut self, game: Game) {
        let progress = (game != Game::new(&self.grid)).then_some(game);
        self.edit(|extras| (extras.progress, extras.lone_marks) = (progress, None));
    }

    /// The solution that the input gives beside the clues. It may be wrong.
    pub fn stated_solution(&self) -> Option<&Grid> {
        self.extras.as_ref()?.solution.as_ref()
    }

    /// The rating that a table or a JSON object gives beside the clues, as it is written there.
    pub fn stated_rating(&self) -> Option<&str> {
        self.extras.as_ref()?.rating.as_deref()
    }

    /// The title, the author, the rules in words and the drawings, if the input has any.
    pub fn description(&self) -> Option<&Description> {
        Some(&self.extras.as_ref()?.description).filter(|it| **it != Description::default())
    }

    /// The [drawings](Description::drawings) that no rule accounts for.
    #[inline]
    pub fn drawings(&self) -> Option<String> {
        self.extras.as_ref()?.description.drawings()
    }

    /// Whether the stated rating is from `csp`'s own JSON, and so can be computed again.
    pub fn is_rating_own(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.is_rating_own)
    }

    /// The game as the input shows it: the clues, with any entries and pencil marks.
    pub fn game(&self) -> Game {
        self.progress().map_or_else(|| Game::new(&self.grid), Game::clone)
    }

    /// What a solver may take as known of [`Self::game`].
    pub fn position(&self) -> Position {
        self.progress().map_or_else(|| Position::new(&self.grid), Game::position)
    }

    /// The game so far, if the input shows more than a grid.
    pub fn progress(&self) -> Option<&Game> {
        self.extras.as_ref()?.progress.as_ref()
    }
}

/// One puzzle's worth of input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The puzzle, or why it cannot be read.
    pub puzzle: Result<Puzzle, ReadError>,
}

impl Record {
    pub(super) fn refused(line: u64, kind: ReadErrorKind) -> Self {
        Self { line, puzzle: Err(ReadError { line, kind }) }
    }
}
