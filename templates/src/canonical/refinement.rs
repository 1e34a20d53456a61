//! The form of a large grid, by individualisation and refinement (McKay, "Practical graph
//! isomorphism", 1981).
//!
//! Lines are sorted by colour. Where some are tied, each in turn is individualised and the colours
//! refined again, and the least outcome is the form. Nothing is pruned, so equivalent grids take
//! the same work, and all of them or none fit the budget.

use csp_puzzles::sudoku::{Grid, Variant};

use super::{Colours, Minimum, mix};
use crate::transform::lines::{Lines, Pairing, reversed};
use crate::transform::{Arrangement, has_square_boxes};

/// How many cells the refinements may visit in all.
const BUDGET: usize = 1 << 25;

/// The values of the form, and whether it is exact.
pub(super) fn form(grid: &Grid) -> (Vec<u8>, bool) {
    if grid.filled().next().is_none() {
        return (grid.values().to_vec(), true);
    }
    let mut search = SearchTree { grid, least: Minimum::new(grid), work: 0 };
    let exact = search.visit(Colours::new(grid));
    (search.least.values, exact)
}

struct SearchTree<'a> {
    grid: &'a Grid,
    least: Minimum<'a>,
    work: usize,
}

impl SearchTree<'_> {
    /// Offers every way to break the ties of `colours`. False if the budget ran out.
    fn visit(&mut self, mut colours: Colours<'_>) -> bool {
        let (_, rounds) = colours.refine();
        self.work += rounds * self.grid.values().len();
        let tied = self.largest_tie(colours.lines());
        if tied.is_empty() || self.work > BUDGET {
            self.offer(colours.lines());
            return self.work <= BUDGET;
        }
        tied.into_iter().all(|line| {
            let mut colours = colours.clone();
            colours.individualise(line);
            self.visit(colours)
        })
    }

    /// The most lines that share a colour, among those whose order matters. Breaking small ties
    /// would go through a full grid's rows before any column, and learn nothing.
    fn largest_tie(&self, colours: &[u64]) -> Vec<usize> {
        let (side, values) = (self.grid.shape().side(), self.grid.values());
        let has_clue = |line: usize| match line.checked_sub(side) {
            None => values[line * side..][..side].iter().any(|&value| value != 0),
            Some(column) => values[column..].iter().step_by(side).any(|&value| value != 0),
        };
        let mut lines: Vec<usize> = (0..2 * side).filter(|&line| has_clue(line)).collect();
        lines.sort_unstable_by_key(|&line| colours[line]);
        let ties = lines.chunk_by(|&a, &b| colours[a] == colours[b]).filter(|tie| tie.len() > 1);
        ties.max_by_key(|tie| tie.len()).unwrap_or_default().to_vec()
    }

    /// Offers the grid with its lines sorted by `colours`, each way up that the layout allows.
    fn offer(&mut self, colours: &[u64]) {
        let (shape, side) = (self.grid.shape(), self.grid.shape().side());
        let (down, across) = colours.split_at(side);
        let views = [(false, down, across), (true, across, down)];
        for &(transposed, down, across) in &views[..=usize::from(has_square_boxes(shape))] {
            if self.grid.layout().variant() != Variant::Diagonal {
                let rows = Lines::rows(shape, Pairing::Free).sorted(down);
                let columns = Lines::columns(shape, Pairing::Free).sorted(across);
                self.least.offer(&Arrangement { transposed, rows, columns });
                continue;
            }
            // A row moves with the column that it meets on one diagonal or the other.
            for mirrored in [false, true] {
                let met = |row: usize| across[if mirrored { side - 1 - row } else { row }];
                let keys: Vec<u64> = (0..side).map(|row| mix(mix(down[row]) ^ met(row))).collect();
                let rows = Lines::both(shape, Pairing::Mirrored).sorted(&keys);
                let columns = if mirrored { reversed(rows, side) } else { rows };
                self.least.offer(&Arrangement { transposed, rows, columns });
            }
        }
    }
}
