//! A filled grid.

use std::fmt;

use super::Cell;
use crate::random::Random;

/// A Latin square: each row and each column holds every value from 1 to the side.
///
/// It displays as its values in reading order, with spaces between them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub(super) side: usize,
    /// In reading order.
    pub(super) values: Vec<u8>,
}

impl Square {
    /// The value in `cell`, unless that is outside the grid.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        self.rows().nth(cell.row.into())?.get(usize::from(cell.column)).copied()
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.values.chunks(self.side)
    }

    /// The first cell in reading order where `other` holds something else.
    pub fn first_difference(&self, other: &Self) -> Option<Cell> {
        let mut cells = (0..self.values.len()).map(|index| Cell::at(index, self.side));
        cells.find(|&cell| self.get(cell) != other.get(cell))
    }

    /// Any square of this side. Each row is a matching of columns to the values that they lack,
    /// and by Hall's theorem there always is one, so no row is ever taken back.
    pub(super) fn random(side: usize, random: &mut Random) -> Self {
        let mut lacking = vec![Vec::from_iter(0..side); side];
        let mut rows = vec![vec![0; side]; side];
        for row in &mut rows {
            lacking.iter_mut().for_each(|values| random.shuffle(values));
            let mut column_of = vec![None; side];
            for column in random.shuffled(0..side) {
                augment(column, &lacking, &mut column_of, &mut vec![false; side]);
            }
            for (value, column) in column_of.into_iter().enumerate() {
                let column = column.expect("a regular bipartite graph has a perfect matching");
                row[column] = value as u8 + 1;
                lacking[column].retain(|&other| other != value);
            }
        }
        random.shuffle(&mut rows);
        Self { side, values: rows.concat() }
    }
}

/// Finds `column` a value, moving other columns on to other values if it must.
fn augment(
    column: usize,
    lacking: &[Vec<usize>],
    column_of: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    for &value in &lacking[column] {
        if !std::mem::replace(&mut tried[value], true)
            && column_of[value].is_none_or(|holder| augment(holder, lacking, column_of, tried))
        {
            column_of[value] = Some(column);
            return true;
        }
    }
    false
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = self.values.iter().enumerate();
        values.try_for_each(|(n, value)| write!(f, "{}{value}", if n == 0 { "" } else { " " }))
    }
}
