//! The minlex form of a classic sudoku up to 9x9.
//!
//! The form is built a row at a time, keeping every partial transform that gives the least rows so
//! far. Columns and stacks that have shown no clue yet stay *loose*: their order is chosen only
//! when a clue tells them apart, so a puzzle has few partial transforms to keep.

mod solution;

use std::{array, mem};

use csp_puzzles::sudoku::Grid;

use crate::transform::has_square_boxes;

const MAX_SIDE: usize = 9;

type Row = [u8; MAX_SIDE];

/// The values of the least transform of `grid`, unless it is larger than 9x9.
pub(super) fn least(grid: &Grid) -> Option<Vec<u8>> {
    Some(match (grid.shape().box_height(), grid.shape().box_width()) {
        (2, 2) => RowSearch::<2, 2>::run(grid),
        (2, 3) => RowSearch::<2, 3>::run(grid),
        (3, 2) => RowSearch::<3, 2>::run(grid),
        (2, 4) => RowSearch::<2, 4>::run(grid),
        (4, 2) => RowSearch::<4, 2>::run(grid),
        (3, 3) => RowSearch::<3, 3>::run(grid),
        _ => return None,
    })
}

/// A transform whose first rows are settled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    /// 1 for the transposed grid, else 0.
    view: u8,
    /// The rows of the grid that are used, as bits.
    used: u16,
    /// The column at each place.
    columns: Row,
    /// The places whose columns are loose, as bits. They come first in their stack.
    loose: u16,
    /// The places of the loose stacks, as bits. They come first in the grid.
    loose_stacks: u8,
    /// What each digit becomes, or 0 if it has not been met.
    labels: [u8; MAX_SIDE + 1],
    labelled: u8,
}

impl Partial {
    /// What `value` would become at the next place.
    fn label(&self, value: u8) -> u8 {
        match self.labels[usize::from(value)] {
            0 if value != 0 => self.labelled + 1,
            label => label,
        }
    }
}

/// The search for one row of the form, in a grid of boxes `HEIGHT` by `WIDTH`.
struct RowSearch<const HEIGHT: usize, const WIDTH: usize> {
    least: Row,
    /// The partial transforms that give `least`.
    kept: Vec<Partial>,
}

impl<const HEIGHT: usize, const WIDTH: usize> RowSearch<HEIGHT, WIDTH> {
    const SIDE: usize = HEIGHT * WIDTH;

    fn run(grid: &Grid) -> Vec<u8> {
        let mut views = [[Row::default(); MAX_SIDE]; 2];
        for (index, &value) in grid.values().iter().enumerate() {
            let (row, column) = (index / Self::SIDE, index % Self::SIDE);
            (views[0][row][column], views[1][column][row]) = (value, value);
        }
        let start = |view| Partial {
            view,
            used: 0,
            columns: array::from_fn(|column| column as u8),
            loose: (1 << Self::SIDE) - 1,
            loose_stacks: (1 << HEIGHT) - 1,
            labels: [0; MAX_SIDE + 1],
            labelled: 0,
        };
        let mut partials = Vec::with_capacity(32);
        let mut search = Self { least: [u8::MAX; MAX_SIDE], kept: Vec::with_capacity(32) };
        let mut form = Vec::with_capacity(grid.values().len());
        let views = &views[..=usize::from(has_square_boxes(grid.shape()))];
        if !grid.values().contains(&0) && grid.clash().is_none() {
            search.second_row(views);
            form.extend(1..=Self::SIDE as u8);
            form.extend(&search.least[..Self::SIDE]);
            mem::swap(&mut partials, &mut search.kept);
        } else {
            partials.extend((0..views.len() as u8).map(start));
        }
        for done in form.len() / Self::SIDE..Self::SIDE {
            search.least = [u8::MAX; MAX_SIDE];
            for partial in partials.drain(..) {
                let mut rows = Self::next_rows(partial.used, done);
                while rows != 0 {
                    let row = rows.trailing_zeros() as usize;
                    rows &= rows - 1;
                    let partial = Partial { used: partial.used | 1 << row, ..partial };
                    search.extend(partial, &views[usize::from(partial.view)][row], 0);
                }
            }
            form.extend(&search.least[..Self::SIDE]);
            mem::swap(&mut partials, &mut search.kept);
            // Rows that are alike reach one partial transform in many orders.
            if done > 0 && partials.len() > 32 {
                partials.sort_unstable();
                partials.dedup();
            }
        }
        form
    }

    /// The rows that may follow the `done` rows in `used`, as bits.
    fn next_rows(used: u16, done: usize) -> u16 {
        let bands = (0..WIDTH).map(|band| ((1 << HEIGHT) - 1) << (band * HEIGHT));
        let starts_band = done.is_multiple_of(HEIGHT);
        bands.filter(|band: &u16| (used & band == 0) == starts_band).sum::<u16>() & !used
    }

    /// Keeps each way to lay out `row` from place `from` on that is no greater than the least.
    /// Up to there it equals the least.
    fn extend(&mut self, mut partial: Partial, row: &Row, from: usize) {
        let value = |partial: &Partial, place: usize| row[usize::from(partial.columns[place])];
        for place in from..Self::SIDE {
            let stack = place / WIDTH;
            if place % WIDTH == 0 && partial.loose_stacks >> stack & 1 == 1 {
                let end = partial.loose_stacks.ilog2() as usize + 1;
                let clues = |stack: usize| {
                    (0..WIDTH).filter(|at| value(&partial, stack * WIDTH + at) != 0).count()
                };
                let sparsest = (stack..end).min_by_key(|&other| clues(other)).unwrap_or(stack);
                let fewest = clues(sparsest);
                if fewest > 0 {
                    for other in (stack..end).filter(|&other| clues(other) == fewest) {
                        let mut fixed = partial;
                        Self::swap_stacks(&mut fixed, stack, other);
                        fixed.loose_stacks &= !(1 << stack);
                        self.extend(fixed, row, place);
                    }
                    return;
                }
                Self::swap_stacks(&mut partial, stack, sparsest);
            }
            if partial.loose >> place & 1 == 1 {
                let loose = partial.loose;
                let places = (place..(stack + 1) * WIDTH).take_while(|at| loose >> at & 1 == 1);
                let label = |at: usize| partial.label(value(&partial, at));
                let first = places.clone().min_by_key(|&at| label(at)).unwrap_or(place);
                let lowest = label(first);
                if lowest > self.least[place] {
                    return;
                }
                if lowest > 0 {
                    for other in places.filter(|&other| other > first && label(other) == lowest) {
                        let mut fixed = partial;
                        fixed.columns.swap(place, other);
                        fixed.loose &= !(1 << place);
                        self.extend(fixed, row, place);
                    }
                    partial.loose &= !(1 << place);
                }
                partial.columns.swap(place, first);
            }

            let value = value(&partial, place);
            let label = partial.label(value);
            if !self.admits(place, label) {
                return;
            }
            partial.labels[usize::from(value)] = label;
            partial.labelled = partial.labelled.max(label);
        }
        self.kept.push(partial);
    }

    /// Whether a row that equals the least before `place` may go on with `label`. If that is less,
    /// it becomes the least.
    fn admits(&mut self, place: usize, label: u8) -> bool {
        if label < self.least[place] {
            self.least[place..].fill(u8::MAX);
            self.least[place] = label;
            self.kept.clear();
        }
        label == self.least[place]
    }

    fn swap_stacks(partial: &mut Partial, a: usize, b: usize) {
        (0..WIDTH).for_each(|at| partial.columns.swap(a * WIDTH + at, b * WIDTH + at));
    }
}
