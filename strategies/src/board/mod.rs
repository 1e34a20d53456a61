//! A position, indexed for the strategies.
//!
//! Sets of cells take `W` words, so that each strategy is written once and still runs on two
//! words at 9x9. A board knows nothing of the solution.

mod any;
mod bits;
mod cells;
mod geometry;
mod news;

use std::any::Any;
use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

pub(crate) use any::{AnyBoard, Finder, finder};
pub(crate) use bits::{for_each_choice, ones, those_that};
pub(crate) use cells::Cells;
use csp_puzzles::sudoku::{Candidate, Cell, Digit, DigitSet, Position};
pub(crate) use geometry::{Geometry, Unit};
use smallvec::SmallVec;

pub(crate) struct Board<const W: usize> {
    geometry: &'static Geometry<W>,
    position: Position,
    empty: Cells<W>,
    /// For each digit, the cells that have it as a candidate.
    holders: Vec<Cells<W>>,
    /// The same for each unit and digit, as slots.
    places: Vec<u64>,
    /// For each unit, its empty slots.
    open: Vec<u64>,
    shared: RefCell<Vec<Arc<dyn Any + Send + Sync>>>,
    barren: RefCell<Vec<news::Barren<W>>>,
}

impl<const W: usize> Deref for Board<W> {
    type Target = Geometry<W>;

    #[inline]
    fn deref(&self) -> &Geometry<W> {
        self.geometry
    }
}

impl<const W: usize> Board<W> {
    pub fn new(position: Position) -> Self {
        let geometry = Geometry::<W>::of(position.layout());
        let (side, units) = (geometry.side, geometry.units.len());
        let (mut empty, mut holders) = (Cells::EMPTY, vec![Cells::EMPTY; side]);
        let (mut places, mut open) = (vec![0; units * side], vec![0; units]);
        for &cell in geometry.layout.cells() {
            empty.insert_if(cell, position.grid().get(cell).is_none());
        }
        for cell in geometry.cells(empty) {
            let homes = geometry.indexes_of(cell);
            homes.clone().for_each(|(unit, slot)| open[unit] |= 1 << slot);
            for digit in position.candidates(cell) {
                holders[digit.index()].insert(cell);
                for (unit, slot) in homes.clone() {
                    places[unit * side + digit.index()] |= 1 << slot;
                }
            }
        }
        let (shared, barren) = Default::default();
        Self { geometry, position, empty, holders, places, open, shared, barren }
    }

    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every digit of the grid.
    #[inline]
    pub fn digits(&self) -> DigitSet {
        self.layout.shape().digits()
    }

    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.position.candidates(cell)
    }

    #[inline]
    pub fn empty(&self) -> Cells<W> {
        self.empty
    }

    /// The cells that have `digit` as a candidate.
    #[inline]
    pub fn holders(&self, digit: Digit) -> Cells<W> {
        self.holders[digit.index()]
    }

    /// The cells that have any of `digits` as a candidate.
    #[inline]
    pub fn holders_of_any(&self, digits: DigitSet) -> Cells<W> {
        digits.iter().fold(Cells::EMPTY, |all, digit| all | self.holders(digit))
    }

    /// The cells with more than 0 candidates, with more than 1, and so on, counted all at once.
    #[inline]
    pub fn with_more_than<const N: usize>(&self) -> [Cells<W>; N] {
        let mut more = [Cells::EMPTY; N];
        for &holders in &self.holders {
            for count in (1..N).rev() {
                more[count] |= more[count - 1] & holders;
            }
            more[0] |= holders;
        }
        more
    }

    /// The cells with exactly one candidate.
    #[inline]
    pub fn naked_singles(&self) -> Cells<W> {
        let [some, several] = self.with_more_than();
        some - several
    }

    /// The cells with exactly two candidates.
    pub fn bivalue(&self) -> Cells<W> {
        let [_, several, many] = self.with_more_than();
        several - many
    }

    /// The slots of `unit` that have `digit` as a candidate.
    #[inline]
    pub fn places(&self, unit: &Unit<W>, digit: Digit) -> u64 {
        self.places[unit.index * self.side + digit.index()]
    }

    /// The same for every digit, by its index.
    #[inline]
    pub fn all_places(&self, unit: &Unit<W>) -> &[u64] {
        &self.places[unit.index * self.side..][..self.side]
    }

    /// The empty slots of `unit`.
    #[inline]
    pub fn open(&self, unit: &Unit<W>) -> u64 {
        self.open[unit.index]
    }

    /// The candidates for any of `digits` in `cells`.
    #[inline]
    pub fn candidates_in(
        &self,
        cells: Cells<W>,
        digits: impl Into<DigitSet>,
    ) -> impl Iterator<Item = Candidate> + Clone {
        let digits = digits.into();
        let in_cell = move |cell| {
            (self.candidates(cell) & digits).iter().map(move |digit| Candidate { cell, digit })
        };
        self.cells(cells).flat_map(in_cell)
    }

    /// The one `T` for this position, which `make` builds when it is first asked for. Strategies
    /// share their graphs and lists so.
    pub fn shared<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let known = self.shared.borrow().iter().find(|any| any.is::<T>()).cloned();
        known.and_then(|any| any.downcast().ok()).unwrap_or_else(|| {
            let made = Arc::new(make());
            self.shared.borrow_mut().push(made.clone());
            made
        })
    }

    pub fn place(&mut self, placed: Candidate) {
        let Candidate { cell, digit } = placed;
        self.candidates(cell).iter().for_each(|digit| self.unindex(Candidate { cell, digit }));
        for peer in self.cells(self.peers(cell) & self.holders(digit)) {
            self.unindex(Candidate::new(peer, digit));
        }
        self.fill(placed);
    }

    /// Places naked singles until there are none, and counts them. Any order gives the same result,
    /// so this takes the quickest.
    pub fn place_naked_singles(&mut self) -> usize {
        let (before, mut count) = (SmallVec::<[_; 9]>::from_slice(&self.holders), 0);
        while let singles = self.naked_singles()
            && !singles.is_empty()
        {
            for cell in self.cells(singles) {
                let Some(digit) = self.candidates(cell).first() else { continue };
                self.holders[digit.index()] -= self.geometry.peers(cell) | Cells::of(cell);
                self.fill(Candidate { cell, digit });
                count += 1;
            }
        }
        if self.empty.is_empty() {
            self.places.fill(0);
        } else if count > 0 {
            for (digit, before) in self.digits().iter().zip(before) {
                let lost = self.cells(before - self.holders(digit));
                lost.for_each(|cell| self.unindex(Candidate { cell, digit }));
            }
        }
        count
    }

    /// Records a placement everywhere but in `holders` and `places`.
    #[inline]
    fn fill(&mut self, placed: Candidate) {
        for (unit, slot) in self.geometry.indexes_of(placed.cell) {
            self.open[unit] &= !(1 << slot);
        }
        self.empty.remove(placed.cell);
        self.position.place(placed);
        self.shared.get_mut().clear();
    }

    pub fn eliminate(&mut self, candidate: Candidate) {
        self.unindex(candidate);
        self.position.eliminate(candidate);
        self.shared.get_mut().clear();
    }

    #[inline]
    fn unindex(&mut self, Candidate { cell, digit }: Candidate) {
        self.holders[digit.index()].remove(cell);
        for (unit, slot) in self.geometry.indexes_of(cell) {
            self.places[unit * self.geometry.side + digit.index()] &= !(1 << slot);
        }
    }
}
