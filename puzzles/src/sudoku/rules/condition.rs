//! The few conditions that every clue is made of.

use std::fmt;
use std::sync::Arc;

use crate::sudoku::{Cell, Digit, DigitSet, Grid, House, Shape};

const LARGEST_FOR_ROWS: usize = 12;

/// A part of the meaning of a clue. A clue holds where all of its conditions do.
#[derive(Clone, Debug)]
pub enum Condition {
    /// The cell has one of these digits.
    Within(Cell, DigitSet),
    /// The cells hold each digit once.
    House(House, Vec<Cell>),
    /// The cells differ.
    Distinct(Vec<Cell>),
    /// The digits of two different cells are related.
    Pair([Cell; 2], Relation),
    /// The digits, each times its coefficient, have this total. No cell comes twice.
    Sum(Vec<(i64, Cell)>, i64),
    /// The cells differ, and their digits are one of these sets.
    Combination(Vec<Cell>, Vec<DigitSet>),
    /// At least so many of the cells have the digit.
    Contains(Vec<Cell>, Digit, usize),
    /// The automaton accepts the digits, read in order.
    Sequence(Vec<Cell>, Automaton),
}

/// Which digits of a second cell go with each digit of a first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relation(Arc<[DigitSet]>);

/// What an [`Automaton`] remembers. It starts as zeros.
pub type State = [u16; 2];

type Step = dyn Fn(State, usize, Digit) -> Option<State> + Send + Sync;

/// A deterministic automaton that knows how far it has read. It accepts if it takes every step.
#[derive(Clone)]
pub struct Automaton {
    step: Arc<Step>,
    rows: Option<Arc<[Vec<DigitSet>]>>,
}

impl Relation {
    /// The relation that `holds`, on the digits of `shape`.
    pub(super) fn new(shape: Shape, holds: impl Fn(i64, i64) -> bool) -> Self {
        let partners = |own: Digit| digits(shape, |other| holds(own.get().into(), other));
        Self(shape.digits().iter().map(partners).collect())
    }

    /// The digits of the second cell that go with `digit` in the first.
    #[inline]
    pub fn partners(&self, digit: Digit) -> DigitSet {
        self.0[digit.index()]
    }

    /// The condition that `a` and `b` are so related. A loop can make them the same cell.
    pub(super) fn on(&self, a: Cell, b: Cell) -> Condition {
        if a != b {
            return Condition::Pair([a, b], self.clone());
        }
        let all = DigitSet::up_to(self.0.len());
        Condition::Within(a, all.iter().filter(|&it| self.partners(it).contains(it)).collect())
    }

    /// The relation on each two cells of `line` that are `apart` steps from each other.
    pub(super) fn along(&self, line: &[Cell], apart: usize) -> impl Iterator<Item = Condition> {
        line.windows(apart + 1).map(move |cells| self.on(cells[0], cells[apart]))
    }
}

impl Automaton {
    pub(super) fn new(
        step: impl Fn(State, usize, u16) -> Option<State> + Send + Sync + 'static,
    ) -> Self {
        let step = move |state, place, digit: Digit| step(state, place, digit.get().into());
        Self { step: Arc::new(step), rows: None }
    }

    /// The same with its [rows](Self::rows), if `shape` is small enough for them to be few.
    pub(super) fn with_rows<R: Iterator<Item = Vec<DigitSet>>>(
        self,
        shape: Shape,
        rows: impl FnOnce() -> R,
    ) -> Self {
        Self { rows: (shape.side() <= LARGEST_FOR_ROWS).then(|| rows().collect()), ..self }
    }

    /// The same clue as alternatives, each with a set of digits for each place. They may count on a
    /// house to keep digits apart. An automaton cannot remember which digits are used, so these prune more.
    pub fn rows(&self) -> Option<&[Vec<DigitSet>]> {
        self.rows.as_deref()
    }

    /// The state after `digit` is read at `place`, from 0, unless that breaks the clue.
    #[inline]
    pub fn step(&self, state: State, place: usize, digit: Digit) -> Option<State> {
        (self.step)(state, place, digit)
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton").finish_non_exhaustive()
    }
}

/// The digits of `shape` that are `wanted`.
pub(super) fn digits(shape: Shape, wanted: impl Fn(i64) -> bool) -> DigitSet {
    shape.digits().iter().filter(|digit| wanted(digit.get().into())).collect()
}

/// The sets of digits of `shape` that add up to `total`. The side is small.
pub(super) fn combinations(shape: Shape, total: i64) -> impl Iterator<Item = DigitSet> {
    let sum = |set: &DigitSet| set.iter().map(|digit| i64::from(digit.get())).sum::<i64>();
    (0..=shape.digits().bits()).map(DigitSet::from_bits).filter(move |set| sum(set) == total)
}

impl Condition {
    /// The condition that `terms` add up to `total`, where a cell may come twice.
    pub(in crate::sudoku) fn sum(terms: impl IntoIterator<Item = (i64, Cell)>, total: i64) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_by_key(|term| term.1);
        let merged = terms.chunk_by(|a, b| a.1 == b.1);
        let merged = merged.map(|same| (same.iter().map(|term| term.0).sum(), same[0].1));
        Self::Sum(merged.filter(|term| term.0 != 0).collect(), total)
    }

    /// The condition that `left` and `right` have the same total.
    pub(super) fn equal_sums(left: &[Cell], right: &[Cell]) -> Self {
        let right = right.iter().map(|&cell| (-1, cell));
        Self::sum(left.iter().map(|&cell| (1, cell)).chain(right), 0)
    }

    /// The cells that it speaks of.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Within(cell, _) => vec![*cell],
            Self::Pair(cells, _) => cells.to_vec(),
            Self::Sum(terms, _) => terms.iter().map(|term| term.1).collect(),
            Self::House(_, cells)
            | Self::Distinct(cells)
            | Self::Combination(cells, _)
            | Self::Contains(cells, ..)
            | Self::Sequence(cells, _) => cells.clone(),
        }
    }

    /// The cells in which it lets no digit repeat.
    pub fn distinct_cells(&self) -> Option<&[Cell]> {
        match self {
            Self::House(_, cells) | Self::Distinct(cells) | Self::Combination(cells, _) => {
                Some(cells)
            }
            _ => None,
        }
    }

    /// Whether `grid` repeats a digit where it must not, or fills the cells and fails the condition.
    pub fn is_broken_by(&self, grid: &Grid) -> bool {
        let cells = self.cells();
        let digits = Vec::from_iter(cells.iter().filter_map(|&cell| grid.get(cell)));
        let set = DigitSet::from_iter(digits.iter().copied());
        if self.distinct_cells().is_some() && set.len() < digits.len() {
            return true;
        }
        digits.len() == cells.len()
            && match self {
                Self::House(..) | Self::Distinct(_) => false,
                Self::Within(_, allowed) => !set.is_subset(*allowed),
                Self::Pair(_, relation) => !relation.partners(digits[0]).contains(digits[1]),
                Self::Sum(terms, total) => {
                    let products = terms.iter().zip(&digits);
                    products.map(|(term, it)| term.0 * i64::from(it.get())).sum::<i64>() != *total
                }
                Self::Combination(_, sets) => !sets.contains(&set),
                Self::Contains(_, digit, times) => {
                    digits.iter().filter(|&it| it == digit).count() < *times
                }
                Self::Sequence(_, automaton) => {
                    let step = |state, (place, &digit)| automaton.step(state, place, digit);
                    digits.iter().enumerate().try_fold(State::default(), step).is_none()
                }
            }
    }
}
