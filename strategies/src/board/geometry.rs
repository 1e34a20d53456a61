//! A layout's houses and peers, as sets of cells.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use csp_puzzles::sudoku::{Cell, House, Layout, Shape, Variant};
use smallvec::SmallVec;

use super::bits::ones;
use super::cells::Cells;
use super::units::Units;

/// A house with its cells. A cell's *slot* is its place in `cells`.
pub(crate) struct Unit<const W: usize> {
    pub house: House,
    /// The place in [`Geometry::units`].
    pub index: usize,
    pub cells: Vec<Cell>,
    pub set: Cells<W>,
    /// The houses that share two or more cells with this one.
    pub overlaps: Vec<Overlap>,
}

#[derive(Clone, Copy)]
pub(crate) struct Overlap {
    pub other: usize,
    /// The shared cells, as slots of this house and of the other.
    pub slots: u64,
    pub other_slots: u64,
}

impl<const W: usize> Unit<W> {
    #[inline]
    pub fn cells_at(&self, slots: u64) -> impl Iterator<Item = Cell> + Clone + use<'_, W> {
        let cells = &self.cells[..];
        ones(slots).map(move |slot| cells[slot])
    }

    /// Whether it is a box, or the irregular region that takes the place of one.
    pub fn is_box(&self) -> bool {
        matches!(self.house, House::Box(_) | House::Region(_))
    }

    fn slots_in(&self, set: Cells<W>) -> u64 {
        self.cells.iter().rev().fold(0, |slots, &cell| slots << 1 | u64::from(set.contains(cell)))
    }
}

pub(crate) struct Geometry<const W: usize> {
    pub layout: Layout,
    pub side: usize,
    /// Rows, columns, boxes or regions, and then any others. Those past [`Units::MOST`] are left
    /// out, and only make peers.
    pub units: Vec<Unit<W>>,
    /// Where the boxes end among them.
    boxes_end: usize,
    pub all: Cells<W>,
    peers: Vec<Cells<W>>,
    /// For each cell, its units and its slot in each.
    memberships: Vec<SmallVec<[(u8, u8); 8]>>,
}

impl<const W: usize> Geometry<W> {
    /// The geometry of `layout`. Unless that is custom, it is built once and then shared.
    pub fn of(layout: &Layout) -> Arc<Self> {
        type Built = HashMap<(Shape, Variant, usize), Arc<dyn Any + Send + Sync>>;
        static BUILT: LazyLock<Mutex<Built>> = LazyLock::new(Mutex::default);

        if layout.variant() == Variant::Custom {
            return Arc::new(Self::new(layout));
        }
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = built.entry((layout.shape(), layout.variant(), W));
        let any = entry.or_insert_with(|| Arc::new(Self::new(layout))).clone();
        any.downcast().expect("the key holds the width")
    }

    fn new(layout: &Layout) -> Self {
        let unit = |(index, (house, cells)): (usize, (House, &[Cell]))| Unit {
            house,
            index,
            cells: cells.to_vec(),
            set: cells.iter().copied().collect(),
            overlaps: Vec::new(),
        };
        let mut units: Vec<Unit<W>> =
            layout.houses().take(Units::MOST).enumerate().map(unit).collect();
        let mut memberships = vec![SmallVec::new(); layout.cells().len()];
        for index in 0..units.len() {
            let unit = &units[index];
            for (slot, cell) in unit.cells.iter().enumerate() {
                memberships[cell.index()].push((index as u8, slot as u8));
            }
            let others = units
                .iter()
                .filter(|other| other.index != index && (other.set & unit.set).len() > 1);
            let overlap = |other: &Unit<W>| Overlap {
                other: other.index,
                slots: unit.slots_in(other.set),
                other_slots: other.slots_in(unit.set),
            };
            units[index].overlaps = others.map(overlap).collect();
        }
        let all = layout.cells().iter().copied().collect();
        let peers = layout.cells().iter().map(|&cell| layout.peers(cell).collect()).collect();
        let side = layout.shape().side();
        let boxes_end = 2 * side + units.iter().filter(|unit| unit.is_box()).count();
        Self { layout: layout.clone(), side, units, boxes_end, all, peers, memberships }
    }

    pub fn rows(&self) -> &[Unit<W>] {
        &self.units[..self.side]
    }

    pub fn columns(&self) -> &[Unit<W>] {
        &self.units[self.side..2 * self.side]
    }

    pub fn boxes(&self) -> &[Unit<W>] {
        &self.units[2 * self.side..self.boxes_end]
    }

    pub fn diagonals(&self) -> &[Unit<W>] {
        let others = &self.units[self.boxes_end..];
        let is_diagonal =
            |unit: &&Unit<W>| matches!(unit.house, House::MainDiagonal | House::AntiDiagonal);
        &others[..others.iter().take_while(is_diagonal).count()]
    }

    /// The members of `set`, in reading order.
    #[inline]
    pub fn cells(&self, set: Cells<W>) -> impl Iterator<Item = Cell> + Clone + use<W> {
        let cells = self.layout.cells();
        set.indexes().map(move |index| cells[index])
    }

    #[inline]
    pub fn peers(&self, cell: Cell) -> Cells<W> {
        self.peers[cell.index()]
    }

    /// The cells that see every cell of `set`.
    #[inline]
    pub fn common_peers(&self, set: Cells<W>) -> Cells<W> {
        set.indexes().fold(self.all, |common, index| common & self.peers[index])
    }

    /// The units of `cell`, each with the cell's slot in it.
    #[inline]
    pub fn units_of(&self, cell: Cell) -> impl Iterator<Item = (&Unit<W>, usize)> + Clone {
        self.indexes_of(cell).map(|(unit, slot)| (&self.units[unit], slot))
    }

    /// The same, with each unit as its index.
    #[inline]
    pub fn indexes_of(&self, cell: Cell) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.memberships[cell.index()].iter().map(|&(unit, slot)| (unit.into(), slot.into()))
    }

    /// The units that hold every cell of `set`, which is not empty.
    pub fn units_holding(&self, set: Cells<W>) -> impl Iterator<Item = &Unit<W>> + Clone {
        let of_first = self.cells(set).take(1).flat_map(|cell| self.units_of(cell));
        of_first.map(|(unit, _)| unit).filter(move |unit| set.is_subset(unit.set))
    }
}
