//! The names of houses.

use std::fmt;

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
    /// An irregular region, in the order of the first cells.
    Region(u8),
    /// The cells that have this place in their regions.
    DisjointGroup(u8),
    /// An extra region, in the order of the first cells.
    ExtraRegion(u16),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(row) => write!(f, "row {}", usize::from(row) + 1),
            Self::Column(column) => write!(f, "column {}", usize::from(column) + 1),
            Self::Box(number) => write!(f, "box {}", usize::from(number) + 1),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
            Self::Region(number) => write!(f, "region {}", usize::from(number) + 1),
            Self::DisjointGroup(place) => write!(f, "disjoint group {}", usize::from(place) + 1),
            Self::ExtraRegion(number) => write!(f, "extra region {}", usize::from(number) + 1),
        }
    }
}
