//! The first part of a hint, which does not give the step away.

use csp_puzzles::sudoku::{Cell, House, Shape};

use crate::Deduction;

impl Deduction {
    /// Where a player should look for it, in a grid of `shape`: the houses that its pattern rests
    /// on, or else the boxes of the pattern's cells, or their rows where there are no boxes.
    pub fn where_to_look(&self, shape: Shape) -> Vec<House> {
        let box_of = |cell: Cell| match shape.has_boxes() {
            true => House::Box(shape.box_of(cell) as u8),
            false => House::Row(cell.row() as u8),
        };
        let mut houses: Vec<House> = match self.pattern() {
            Some(pattern) if !pattern.houses.is_empty() => pattern.houses.clone(),
            Some(pattern) if !pattern.cells.is_empty() => {
                pattern.cells.iter().copied().map(box_of).collect()
            }
            _ => {
                let changed = self.eliminations().iter().copied().chain(self.placement());
                changed.map(|candidate| box_of(candidate.cell)).collect()
            }
        };
        houses.sort_unstable();
        houses.dedup();
        houses
    }
}
