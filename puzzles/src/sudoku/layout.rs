//! The one definition of houses and peers.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

use fixedbitset::FixedBitSet;

use super::{Cell, Shape};

/// Which houses a grid has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Rows, columns and boxes.
    #[default]
    Classic,
    /// Rows, columns, boxes and both long diagonals.
    Diagonal,
}

impl Variant {
    /// `classic` or `diagonal`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Diagonal => "diagonal",
        }
    }

    /// The variant that has `name`, in any case.
    pub fn with_name(name: &str) -> Option<Self> {
        [Self::Classic, Self::Diagonal].into_iter().find(|it| it.name().eq_ignore_ascii_case(name))
    }
}

/// A group of cells that holds each digit once. Numbers count from 0, and show from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum House {
    /// A row, from the top.
    Row(u8),
    /// A column, from the left.
    Column(u8),
    /// A box, in reading order.
    Box(u8),
    /// The diagonal from the top left.
    MainDiagonal,
    /// The diagonal from the top right.
    AntiDiagonal,
}

impl House {
    fn contains(self, shape: Shape, cell: Cell) -> bool {
        match self {
            Self::Row(row) => cell.row() == usize::from(row),
            Self::Column(column) => cell.column() == usize::from(column),
            Self::Box(number) => shape.box_of(cell) == usize::from(number),
            Self::MainDiagonal => cell.row() == cell.column(),
            Self::AntiDiagonal => cell.row() + cell.column() + 1 == shape.side(),
        }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(row) => write!(f, "row {}", usize::from(row) + 1),
            Self::Column(column) => write!(f, "column {}", usize::from(column) + 1),
            Self::Box(number) => write!(f, "box {}", usize::from(number) + 1),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
        }
    }
}

/// The houses and peers of one [`Shape`] and [`Variant`]. Each is built once and then shared.
///
/// Methods that take a [`Cell`] expect one of this layout's shape.
pub struct Layout {
    shape: Shape,
    variant: Variant,
    houses: Vec<(House, Vec<Cell>)>,
    houses_of: Vec<Vec<House>>,
    peers: Vec<FixedBitSet>,
    /// The same as lists, which are faster to walk.
    peer_lists: Vec<Vec<Cell>>,
    cells: Vec<Cell>,
    rule_words: Option<String>,
}

impl Layout {
    /// The layout of `shape` and `variant`. This takes a lock, so keep the result in a hot loop.
    pub fn of(shape: Shape, variant: Variant) -> &'static Self {
        type Built = HashMap<(Shape, Variant), &'static Layout>;
        static BUILT: LazyLock<Mutex<Built>> = LazyLock::new(Mutex::default);

        // There are only a few hundred layouts, so the leak is bounded.
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        built.entry((shape, variant)).or_insert_with(|| Box::leak(Self::new(shape, variant).into()))
    }

    fn new(shape: Shape, variant: Variant) -> Self {
        let cells: Vec<Cell> = shape.cells().collect();
        let numbered = [House::Row, House::Column, House::Box];
        let mut names: Vec<House> =
            numbered.into_iter().flat_map(|kind| (0..shape.side() as u8).map(kind)).collect();
        if variant == Variant::Diagonal {
            names.extend([House::MainDiagonal, House::AntiDiagonal]);
        }

        let mut houses = Vec::new();
        let mut houses_of = vec![Vec::new(); cells.len()];
        let mut peers = vec![FixedBitSet::with_capacity(cells.len()); cells.len()];
        for house in names {
            let members: Vec<Cell> =
                cells.iter().copied().filter(|&cell| house.contains(shape, cell)).collect();
            let set: FixedBitSet = members.iter().map(|cell| cell.index()).collect();
            for index in set.ones() {
                houses_of[index].push(house);
                peers[index].union_with(&set);
                peers[index].remove(index);
            }
            houses.push((house, members));
        }
        let list = |set: &FixedBitSet| set.ones().map(|index| cells[index]).collect();
        let peer_lists = peers.iter().map(list).collect();
        let boxes = (!shape.has_usual_boxes())
            .then(|| format!("box={}x{}", shape.box_height(), shape.box_width()));
        let named = (variant != Variant::Classic).then(|| format!("variant={}", variant.name()));
        let rule_words = boxes.into_iter().chain(named).reduce(|a, b| format!("{a} {b}"));
        Self { shape, variant, houses, houses_of, peers, peer_lists, cells, rule_words }
    }

    /// The rules that a reader could not infer from the cells, such as `box=3x2 variant=diagonal`.
    /// It takes them at the end of a puzzle's line, or in a comment above its grid.
    #[inline]
    pub fn rule_words(&self) -> Option<&str> {
        self.rule_words.as_deref()
    }

    /// The grid's dimensions.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether the diagonals are houses.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Every house with its cells in reading order: rows, columns, boxes, then any diagonals.
    pub fn houses(&self) -> impl ExactSizeIterator<Item = (House, &[Cell])> + Clone {
        self.houses.iter().map(|(house, cells)| (*house, cells.as_slice()))
    }

    /// The houses that hold `cell`.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> &[House] {
        &self.houses_of[cell.index()]
    }

    /// The other cells that share a house with `cell`, in reading order.
    #[inline]
    pub fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.peer_lists[cell.index()].iter().copied()
    }

    /// Whether `a` and `b` are different cells that share a house.
    #[inline]
    pub fn are_peers(&self, a: Cell, b: Cell) -> bool {
        self.peers[a.index()].contains(b.index())
    }
}

impl PartialEq for Layout {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.variant) == (other.shape, other.variant)
    }
}

impl Eq for Layout {}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape, self.variant).hash(state);
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Layout").field(&self.shape).field(&self.variant).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peers_are_counted_once() {
        let peers = |variant, row, column| {
            Layout::of(Shape::NINE, variant).peers(Shape::NINE.cell(row, column).unwrap()).count()
        };
        assert_eq!(peers(Variant::Classic, 4, 4), 20);
        assert_eq!(peers(Variant::Diagonal, 0, 1), 20);
        assert_eq!(peers(Variant::Diagonal, 0, 0), 26);
        assert_eq!(peers(Variant::Diagonal, 4, 4), 32);
    }

    #[test]
    fn boxes_that_are_not_square_lie_in_reading_order() {
        let layout = Layout::of(Shape::new(2, 3).unwrap(), Variant::Classic);
        let (_, cells) = layout.houses().find(|&(house, _)| house == House::Box(3)).unwrap();
        assert_eq!(format!("{cells:?}"), "[r3c4, r3c5, r3c6, r4c4, r4c5, r4c6]");
        assert!(layout.houses().all(|(_, cells)| cells.len() == 6));
    }
}
