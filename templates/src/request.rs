//! What to generate.

use std::collections::BTreeSet;
use std::time::Duration;

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Grid, Layout, Shape, Variant};
use csp_strategies::{Difficulty, Strategy};

use crate::grade::Grade;
use crate::needs::Needs;
use crate::range::Miss;
use crate::{Bank, Board, Genre, MinutesRange, SeRange, Source, Symmetry};

/// The kind of board wanted. By default it is a classic 9x9 of any difficulty, from seed 0.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    pub(crate) layout: &'static Layout,
    /// In order, each once.
    pub(crate) genres: Vec<Genre>,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) se: Option<SeRange>,
    pub(crate) minutes: Option<MinutesRange>,
    /// It is settled when a run starts.
    pub(crate) grade: Grade,
    pub(crate) symmetry: Symmetry,
    pub(crate) minimal: bool,
    pub(crate) clues: Option<usize>,
    pub(crate) needs: Option<Needs>,
    pub(crate) source: Source,
    pub(crate) bank: Option<Bank>,
    pub(crate) seed: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) deadline: Deadline,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            layout: Layout::of(Shape::NINE, Variant::Classic),
            genres: Vec::new(),
            difficulty: None,
            se: None,
            minutes: None,
            grade: Grade::default(),
            symmetry: Symmetry::None,
            minimal: false,
            clues: None,
            needs: None,
            source: Source::Auto,
            bank: None,
            seed: 0,
            time_limit: None,
            deadline: Deadline::NEVER,
        }
    }
}

impl Request {
    /// The default request.
    pub fn new() -> Self {
        Self::default()
    }

    /// The puzzle of a date: a fresh one, whose seed is the date written as YYYYMMDD.
    pub fn daily(year: u16, month: u8, day: u8) -> Self {
        let seed = Random::daily_seed(year, month, day);
        Self::new().source(Source::Fresh).seed(seed)
    }

    /// Sets the size, the box shape and the variant.
    pub fn layout(self, layout: &'static Layout) -> Self {
        Self { layout, ..self }
    }

    /// Adds the rules of one or two variants to the layout, which must be 6x6 or 9x9. Each board
    /// needs each of them. Of the rest, only the difficulty, the minutes, the symmetry and the seed
    /// apply.
    pub fn genres(self, genres: impl IntoIterator<Item = Genre>) -> Self {
        Self { genres: BTreeSet::from_iter(genres).into_iter().collect(), ..self }
    }

    /// Asks for this difficulty, with a backtrack count in its [range](crate::backtrack_range).
    ///
    /// Unless a rating, a time, a strategy, a bank or the clues are asked for too, the boards are
    /// chosen so that the three difficulties are well apart in [minutes](Board::minutes).
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Asks for a Sudoku Explainer rating in this range, which may be a [level](SeRange::level).
    pub fn se(self, range: SeRange) -> Self {
        Self { se: Some(range), ..self }
    }

    /// Asks for a predicted solving time in this range.
    pub fn minutes(self, range: MinutesRange) -> Self {
        Self { minutes: Some(range), ..self }
    }

    /// Asks for this pattern of clues.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Asks that no single clue can go without a second solution appearing.
    pub fn minimal(self) -> Self {
        Self { minimal: true, ..self }
    }

    /// Asks for exactly this many clues.
    pub fn clues(self, clues: usize) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Asks that the solution needs one of `strategies`: it comes to a position where that one
    /// applies and nothing easier on the default [`Ladder`](csp_strategies::Ladder) does.
    /// Strategies that only Sudoku Explainer has are judged on its ladder.
    pub fn needs(self, strategies: impl IntoIterator<Item = Strategy>) -> Self {
        Self { needs: Needs::any_of(strategies.into_iter().collect()), ..self }
    }

    /// Sets where boards come from.
    pub fn source(self, source: Source) -> Self {
        Self { source, ..self }
    }

    /// Takes templates from this bank, in place of the embedded one.
    pub fn bank(self, bank: Bank) -> Self {
        Self { bank: Some(bank), ..self }
    }

    /// Sets the seed, which fixes the boards on every machine and at any thread count.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Limits the time for the whole run. That can cut the run short, but changes no board.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Ends the run once `deadline` has passed. That changes no board either.
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: deadline.clone(), ..self }
    }

    /// Whether it asks for a rating or a time.
    pub(crate) fn has_range(&self) -> bool {
        self.se.is_some() || self.minutes.is_some()
    }

    /// `board`, if it is in each range that is asked for.
    pub(crate) fn admit(&self, mut board: Board, deadline: &Deadline) -> Result<Board, Miss> {
        if let Some(range) = self.se {
            board = range.admit(board, deadline)?;
        }
        self.minutes.map_or(Ok(()), |range| range.check(&board.puzzle, deadline)).map(|()| board)
    }

    /// Whether `puzzle` is known to be in or above each range that is asked for.
    pub(crate) fn is_reached_by(&self, puzzle: &Grid, deadline: &Deadline) -> bool {
        self.se.is_none_or(|range| range.is_reached_by(puzzle, deadline))
            && self.minutes.is_none_or(|range| range.is_reached_by(puzzle, deadline))
    }
}
