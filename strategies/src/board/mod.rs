//! A position, indexed for the strategies.
//!
//! Sets of cells take `W` words, so that each strategy is written once and still runs on two
//! words at 9x9. A board knows nothing of the solution.

mod bits;
mod cells;
mod failure_cache;
mod geometry;
mod units;

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::sync::Arc;

pub(crate) use bits::{for_each_combination, mask_where, ones};
pub(crate) use cells::Cells;
use csp_puzzles::sudoku::{Candidate, Cell, Digit, DigitSet, Position};
use failure_cache::{DirtySet, FailureCache, SearchKey};
pub(crate) use geometry::{Geometry, Unit};
use smallvec::SmallVec;
pub(crate) use units::Units;

use crate::search::variants::Network;

pub(crate) struct Board<const W: usize> {
    geometry: Arc<Geometry<W>>,
    network: OnceCell<Box<Network<W>>>,
    position: Position,
    empty: Cells<W>,
    /// For each digit, the cells that have it as a candidate.
    digit_cells: Vec<Cells<W>>,
    /// The same for each unit and digit, as slots.
    places: Vec<u64>,
    /// For each unit, its empty slots.
    open: Vec<u64>,
    shared: RefCell<Vec<Arc<dyn Any + Send + Sync>>>,
    failures: RefCell<FailureCache<W>>,
}

impl<const W: usize> Deref for Board<W> {
    type Target = Geometry<W>;

    #[inline]
    fn deref(&self) -> &Geometry<W> {
        &self.geometry
    }
}

impl<const W: usize> Board<W> {
    pub fn new(position: Position) -> Self {
        let geometry = Geometry::<W>::of(position.layout());
        let (side, units) = (geometry.side, geometry.units.len());
        let (mut empty, mut digit_cells) = (Cells::EMPTY, vec![Cells::EMPTY; side]);
        let (mut places, mut open) = (vec![0; units * side], vec![0; units]);
        for &cell in geometry.layout.cells() {
            empty.insert_if(cell, position.grid().get(cell).is_none());
        }
        for cell in geometry.cells(empty) {
            let memberships = geometry.indexes_of(cell);
            memberships.clone().for_each(|(unit, slot)| open[unit] |= 1 << slot);
            for digit in position.candidates(cell) {
                digit_cells[digit.index()].insert(cell);
                for (unit, slot) in memberships.clone() {
                    places[unit * side + digit.index()] |= 1 << slot;
                }
            }
        }
        let (network, shared, failures) = Default::default();
        Self { geometry, network, position, empty, digit_cells, places, open, shared, failures }
    }

    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The constraints of the puzzle's clues.
    pub fn network(&self) -> &Network<W> {
        self.network.get_or_init(|| Network::new(self.geometry.clone()).into())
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
    pub fn cells_with(&self, digit: Digit) -> Cells<W> {
        self.digit_cells[digit.index()]
    }

    /// The cells that have any of `digits` as a candidate.
    #[inline]
    pub fn cells_with_any(&self, digits: DigitSet) -> Cells<W> {
        digits.iter().fold(Cells::EMPTY, |all, digit| all | self.cells_with(digit))
    }

    /// The cells with more than 0 candidates, with more than 1, and so on, counted all at once.
    #[inline]
    pub fn with_more_than<const N: usize>(&self) -> [Cells<W>; N] {
        let mut more = [Cells::EMPTY; N];
        for &digit_cells in &self.digit_cells {
            for count in (1..N).rev() {
                more[count] |= more[count - 1] & digit_cells;
            }
            more[0] |= digit_cells;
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
    /// share their graphs and lists through this.
    pub fn shared<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let known = self.shared.borrow().iter().find(|any| any.is::<T>()).cloned();
        known.and_then(|any| any.downcast().ok()).unwrap_or_else(|| {
            let made = Arc::new(make());
            self.shared.borrow_mut().push(made.clone());
            made
        })
    }

    /// What has changed since `search` last failed, which is everything if it never has.
    pub fn dirty(&self, search: SearchKey) -> DirtySet<W> {
        let dirty = self.failures.borrow().dirty(search, self.digits(), &self.digit_cells);
        dirty.unwrap_or(DirtySet { cells: self.all, digits: self.digits() })
    }

    /// Records that `search` finds nothing in this position.
    pub fn record_failure(&self, search: SearchKey) {
        self.failures.borrow_mut().record(search, &self.digit_cells);
    }

    pub fn place(&mut self, placed: Candidate) {
        let Candidate { cell, digit } = placed;
        self.candidates(cell).iter().for_each(|digit| self.unindex(Candidate { cell, digit }));
        for peer in self.cells(self.peers(cell) & self.cells_with(digit)) {
            self.unindex(Candidate::new(peer, digit));
        }
        self.fill(placed);
    }

    /// Places naked singles until there are none, and counts them. Any order gives the same result,
    /// so this takes the quickest.
    pub fn place_naked_singles(&mut self) -> usize {
        let (before, mut count) = (SmallVec::<[_; 9]>::from_slice(&self.digit_cells), 0);
        while let singles = self.naked_singles()
            && !singles.is_empty()
        {
            for cell in self.cells(singles) {
                let Some(digit) = self.candidates(cell).first() else { continue };
                self.digit_cells[digit.index()] -= self.geometry.peers(cell) | Cells::of(cell);
                self.fill(Candidate { cell, digit });
                count += 1;
            }
        }
        if self.empty.is_empty() {
            self.places.fill(0);
        } else if count > 0 {
            for (digit, before) in self.digits().iter().zip(before) {
                let lost = self.cells(before - self.cells_with(digit));
                lost.for_each(|cell| self.unindex(Candidate { cell, digit }));
            }
        }
        count
    }

    /// Records a placement everywhere but in `digit_cells` and `places`.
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
        self.digit_cells[digit.index()].remove(cell);
        for (unit, slot) in self.geometry.indexes_of(cell) {
            self.places[unit * self.geometry.side + digit.index()] &= !(1 << slot);
        }
    }
}
