//! A named way to find deductions.

use std::fmt;
use std::sync::Arc;

use csp_puzzles::sudoku::{Position, Variant};

use crate::any_board::AnyBoard;
use crate::table::{CROSS_HATCHING, GUESS, Row, Serves, TABLE};
use crate::{Findings, Flow, Se, se_scale};

/// One technique, such as the naked pair. It is cheap to clone, and equal to any of its name.
#[derive(Clone)]
pub struct Strategy(Source);

#[derive(Clone)]
enum Source {
    Table(&'static Row),
    Own(Arc<Own>),
}

type Find = dyn Fn(&Position, &mut Findings<'_>) -> Flow + Send + Sync;

struct Own {
    name: String,
    score: u32,
    find: Box<Find>,
}

impl Strategy {
    /// What a step is labelled with where the strategies run out. It is on no ladder.
    pub const GUESS: Self = Self(Source::Table(&GUESS));
    /// What only the model of solving times uses.
    pub(crate) const CROSS_HATCHING: Self = Self(Source::Table(&CROSS_HATCHING));

    /// A strategy of your own, to put on a [`Ladder`](crate::Ladder).
    ///
    /// ```
    /// use csp_puzzles::sudoku::{Candidate, Position};
    /// use csp_strategies::{Findings, Flow, Ladder, Reason, Strategy};
    ///
    /// fn lone_candidate(position: &Position, found: &mut Findings) -> Flow {
    ///     for &cell in position.layout().cells() {
    ///         if let Some(digit) = position.candidates(cell).single() {
    ///             found.place(Candidate { cell, digit }, |_| Reason::new("Nothing else fits"))?;
    ///         }
    ///     }
    ///     Flow::Continue(())
    /// }
    ///
    /// let mine = Strategy::new("lone_candidate", 4, lone_candidate);
    /// let ladder: Ladder = [mine].into_iter().chain(Ladder::default()).collect();
    /// ```
    pub fn new(
        name: impl Into<String>,
        score: u32,
        find: impl Fn(&Position, &mut Findings<'_>) -> Flow + Send + Sync + 'static,
    ) -> Self {
        Self(Source::Own(Arc::new(Own { name: name.into(), score, find: Box::new(find) })))
    }

    /// Every built-in strategy, easiest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|row| Self(Source::Table(row)))
    }

    /// The name for programs, such as `naked_pair`.
    pub fn name(&self) -> &str {
        match &self.0 {
            Source::Table(row) => row.name,
            Source::Own(own) => &own.name,
        }
    }

    /// The name for people, such as "Naked pair".
    pub fn title(&self) -> &str {
        self.row().map_or(self.name(), |row| row.title)
    }

    /// A line on what it looks for.
    pub fn summary(&self) -> &str {
        self.row().map_or("", |row| row.summary)
    }

    /// The groups that it is in, its own family first.
    pub fn groups(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.row().map_or("", |row| row.groups).split_whitespace()
    }

    /// HoDoKu's four-digit code for it, if there is one.
    pub fn code(&self) -> Option<&'static str> {
        self.row().map(|row| row.code).filter(|code| !code.is_empty())
    }

    /// What one use of it adds to a puzzle's score.
    pub fn score(&self) -> u32 {
        match &self.0 {
            Source::Table(row) => row.score,
            Source::Own(own) => own.score,
        }
    }

    /// The least that a use of it rates on the Sudoku Explainer scale, if it is on
    /// [that ladder](crate::Ladder::se).
    pub fn se(&self) -> Option<Se> {
        se_scale::base(self.row()?.name)
    }

    /// Whether it is tried on puzzles that have such rules.
    #[inline]
    pub fn serves(&self, variant: Variant) -> bool {
        match self.row().map_or(Serves::All, |row| row.serves) {
            Serves::All => true,
            Serves::Plain => variant != Variant::Custom,
            Serves::Custom => variant == Variant::Custom,
        }
    }

    fn row(&self) -> Option<&'static Row> {
        match self.0 {
            Source::Table(row) => Some(row),
            Source::Own(_) => None,
        }
    }

    #[inline]
    pub(crate) fn search(&self, board: &AnyBoard, found: &mut Findings<'_>) -> Flow {
        match &self.0 {
            Source::Table(row) => board.search(&row.finder, found),
            Source::Own(own) => (own.find)(board.position(), found),
        }
    }
}

impl PartialEq for Strategy {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Strategy {}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
