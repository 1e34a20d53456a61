//! Sets of cells, as the bits of one number.

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Cell, Shape};

/// Cells, by their index. A grid of up to 11x11 fits.
pub(super) type Area = u128;

/// What a grid's shape says of areas.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub shape: Shape,
    pub all: Area,
    first_column: Area,
}

#[inline]
pub(super) fn only(cell: Cell) -> Area {
    1 << cell.index()
}

#[inline]
pub(super) fn size(area: Area) -> usize {
    area.count_ones() as usize
}

/// Each cell of `area` as an area of its own, in reading order.
#[inline]
pub(super) fn members(mut area: Area) -> impl Iterator<Item = Area> + Clone {
    std::iter::from_fn(move || {
        let first = area & area.wrapping_neg();
        area -= first;
        (first != 0).then_some(first)
    })
}

/// One of the [`members`], or nothing if there are none.
pub(super) fn any_member(area: Area, random: &mut Random) -> Area {
    members(area).nth(random.below(size(area).max(1))).unwrap_or(0)
}

impl Plane {
    pub fn new(shape: Shape) -> Self {
        let first_column = shape.cells().filter(|cell| cell.column() == 0).map(only).sum();
        Self { shape, all: (1 << shape.cell_count()) - 1, first_column }
    }

    pub fn cells(self, area: Area) -> impl Iterator<Item = Cell> + Clone {
        members(area).filter_map(move |it| self.shape.cell_at(it.trailing_zeros() as usize))
    }

    /// The cells outside `area` that share an edge with it.
    #[inline]
    pub fn around(self, area: Area) -> Area {
        let sideways = (area << 1 & !self.first_column) | (area & !self.first_column) >> 1;
        (sideways | area << self.shape.side() | area >> self.shape.side()) & self.all & !area
    }

    pub fn is_connected(self, area: Area) -> bool {
        let mut reached = area & area.wrapping_neg();
        while self.around(reached) & area != 0 {
            reached |= self.around(reached) & area;
        }
        reached == area
    }

    /// How many edges lie between two cells of `area`.
    pub fn inner_edges(self, area: Area) -> usize {
        size(area & area << self.shape.side()) + size(area & area << 1 & !self.first_column)
    }

    /// `area` after a half turn of the grid.
    pub fn turned(self, area: Area) -> Area {
        area.reverse_bits() >> (Area::BITS as usize - self.shape.cell_count())
    }
}
