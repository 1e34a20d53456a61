//! The choice of a board's width, made once at run time.

use csp::Deadline;
use csp_puzzles::sudoku::{DigitSet, Layout, Position};

use crate::board::{Board, Geometry};
use crate::change::Change;
use crate::search::variants::{Network, grade};
use crate::{Difficulty, Findings, Flow};

/// Words for up to 10x10.
const SMALL: usize = 2;
/// Words for up to 16x16.
const MEDIUM: usize = 4;
/// Words for the largest grid.
const LARGE: usize = 64;

pub(crate) enum AnyBoard {
    Small(Board<SMALL>),
    Medium(Board<MEDIUM>),
    Large(Box<Board<LARGE>>),
}

/// A network alone, where no board is needed.
pub(crate) enum AnyNetwork {
    Small(Network<SMALL>),
    Medium(Network<MEDIUM>),
    Large(Network<LARGE>),
}

/// One search, compiled for each width.
pub(crate) struct Finder {
    pub small: fn(&Board<SMALL>, &mut Findings<'_>) -> Flow,
    pub medium: fn(&Board<MEDIUM>, &mut Findings<'_>) -> Flow,
    pub large: fn(&Board<LARGE>, &mut Findings<'_>) -> Flow,
}

/// The [`Finder`] that calls `search(board, findings, arguments...)`.
macro_rules! finder {
    ($($search:ident)::+($($argument:expr),*)) => {
        $crate::any_board::Finder {
            small: |board, found| $($search)::+(board, found $(, $argument)*),
            medium: |board, found| $($search)::+(board, found $(, $argument)*),
            large: |board, found| $($search)::+(board, found $(, $argument)*),
        }
    };
}
pub(crate) use finder;

macro_rules! with_board {
    ($any:expr, |$board:ident| $body:expr) => {
        match $any {
            AnyBoard::Small($board) => $body,
            AnyBoard::Medium($board) => $body,
            AnyBoard::Large($board) => $body,
        }
    };
}

impl AnyBoard {
    pub fn new(position: Position) -> Self {
        match position.layout().cells().len().div_ceil(64) {
            words if words <= SMALL => Self::Small(Board::new(position)),
            words if words <= MEDIUM => Self::Medium(Board::new(position)),
            _ => Self::Large(Box::new(Board::new(position))),
        }
    }

    #[inline]
    pub fn position(&self) -> &Position {
        with_board!(self, |board| board.position())
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        with_board!(self, |board| board.empty().is_empty())
    }

    #[inline]
    pub fn search(&self, finder: &Finder, found: &mut Findings<'_>) -> Flow {
        match self {
            Self::Small(board) => (finder.small)(board, found),
            Self::Medium(board) => (finder.medium)(board, found),
            Self::Large(board) => (finder.large)(board, found),
        }
    }

    /// See [`Board::place_naked_singles`].
    pub fn place_naked_singles(&mut self) -> usize {
        with_board!(self, |board| board.place_naked_singles())
    }

    /// The one place where a deduction changes a board.
    pub fn apply(&mut self, change: &Change) {
        with_board!(self, |board| match change {
            Change::Place(placed) => board.place(*placed),
            Change::Eliminate(eliminated) =>
                eliminated.iter().for_each(|&candidate| board.eliminate(candidate)),
        });
    }
}

impl AnyNetwork {
    pub fn new(layout: &Layout) -> Self {
        match layout.cells().len().div_ceil(64) {
            words if words <= SMALL => Self::Small(Network::new(Geometry::of(layout))),
            words if words <= MEDIUM => Self::Medium(Network::new(Geometry::of(layout))),
            _ => Self::Large(Network::new(Geometry::of(layout))),
        }
    }

    /// See [`grade`].
    pub fn grade(
        &self,
        position: &Position,
        hardest: Difficulty,
        deadline: &Deadline,
    ) -> Result<Difficulty, Vec<DigitSet>> {
        match self {
            Self::Small(network) => grade(network, position, hardest, deadline),
            Self::Medium(network) => grade(network, position, hardest, deadline),
            Self::Large(network) => grade(network, position, hardest, deadline),
        }
    }
}
