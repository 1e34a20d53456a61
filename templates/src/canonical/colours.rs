//! Colour refinement: a hash of each line and digit that every transform carries along.
//!
//! Each round gives a line or a digit a new colour from those of its clues, and a clue has the
//! colours of its row, column and digit. Lines that differ in colour cannot be images of each
//! other.

use csp_puzzles::sudoku::{Digit, DigitSet, Grid, Shape, Variant};

use crate::transform::has_square_boxes;

/// Scrambles `value`, so that a sum of results stands for a multiset of values.
pub(crate) fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 32).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value ^ value >> 32
}

fn sum(colours: &[u64]) -> u64 {
    colours.iter().copied().fold(0, u64::wrapping_add)
}

/// A colour for each row, column and digit of a grid.
#[derive(Clone)]
pub(crate) struct Colours<'a> {
    grid: &'a Grid,
    /// The rows, then the columns, then the digits.
    colours: Vec<u64>,
}

impl<'a> Colours<'a> {
    /// Colours that tell apart only what the layout does.
    pub fn new(grid: &'a Grid) -> Self {
        let side = grid.shape().side();
        let mut colours = vec![1; 3 * side];
        if !has_square_boxes(grid.shape()) {
            colours[side..].fill(2);
        }
        colours[2 * side..].fill(3);
        Self { grid, colours }
    }

    /// The colours of the rows, and then of the columns.
    pub(super) fn lines(&self) -> &[u64] {
        &self.colours[..2 * self.grid.shape().side()]
    }

    /// Sets `line` apart from the others of its colour.
    pub(super) fn individualise(&mut self, line: usize) {
        self.colours[line] = mix(!self.colours[line]);
    }

    /// A hash that equivalent grids share. If no lines are tied, other grids share it only by
    /// chance.
    pub fn hash(&mut self) -> u64 {
        self.round();
        sum(&self.colours)
    }

    /// Refines until no more lines come apart. Gives the number of colours that lines then have,
    /// and the number of rounds.
    pub fn refine(&mut self) -> (usize, usize) {
        // Lines seldom come apart in fewer rounds, so counting them sooner would be wasted.
        self.round();
        let (mut count, mut rounds) = (0, 1);
        loop {
            self.round();
            rounds += 1;
            let lines = self.lines();
            let now = (0..lines.len()).filter(|&at| !lines[..at].contains(&lines[at])).count();
            if now <= count || now == lines.len() {
                return (now, rounds);
            }
            count = now;
        }
    }

    fn round(&mut self) {
        let (shape, side) = (self.grid.shape(), self.grid.shape().side());
        let has_diagonals = self.grid.layout().variant() == Variant::Diagonal;
        let mut met = [0_u64; 3 * Shape::MAX_SIDE];
        let (met_rows, rest) = met.split_at_mut(side);
        let (met_columns, met_digits) = rest.split_at_mut(side);
        let (rows, rest) = self.colours.split_at(side);
        let (columns, digits) = rest.split_at(side);
        for (row, values) in self.grid.values().chunks_exact(side).enumerate() {
            let filled = values.iter().rev().fold(0, |bits, &v| bits << 1 | u64::from(v != 0));
            for column in DigitSet::from_bits(filled).iter().map(Digit::index) {
                let digit = usize::from(values[column]) - 1;
                // A transpose exchanges rows and columns, so they count alike.
                let clue = mix(sum(&[rows[row], columns[column], digits[digit]]));
                for met in [&mut met_rows[row], &mut met_columns[column], &mut met_digits[digit]] {
                    *met = met.wrapping_add(clue);
                }
            }
        }
        if has_diagonals {
            for across in [|row, _| row, |row, side| side - 1 - row] {
                let cells = (0..side).map(|row: usize| (row, across(row, side)));
                let cell = |(row, column): (usize, usize)| mix(!sum(&[rows[row], columns[column]]));
                let diagonal = cells.clone().map(cell).fold(0, u64::wrapping_add);
                for (row, column) in cells {
                    let value = usize::from(self.grid.values()[row * side + column]);
                    let digit = value.checked_sub(1).map_or(0, |digit| digits[digit]);
                    let link = mix(sum(&[cell((row, column)), diagonal, digit]));
                    met_rows[row] = met_rows[row].wrapping_add(link);
                    met_columns[column] = met_columns[column].wrapping_add(link);
                }
            }
        }
        for (colour, met) in self.colours.iter_mut().zip(met) {
            *colour = mix(colour.wrapping_add(met));
        }
        let axes = self.colours.chunks_exact_mut(side).zip([shape.box_height(), shape.box_width()]);
        for (lines, len) in axes {
            let axis = sum(lines).rotate_left(32);
            for chute in lines.chunks_exact_mut(len) {
                let whole = mix(sum(chute) ^ axis);
                chute.iter_mut().for_each(|line| *line = mix(*line ^ whole));
            }
        }
    }
}
