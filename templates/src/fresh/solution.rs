//! Random full grids.
//!
//! A search fills a classic 9x9 grid at once, but can take very long in a large one. So other grids
//! start from a fixed pattern and are shuffled, by exchanges that each leave a valid grid.

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Grid, Layout, Shape, Solver, Variant};

/// How many exchanges shuffle a grid, for each of its cells.
const EXCHANGES_PER_CELL: usize = 4;
/// How many exchanges may go into repairing the diagonals, for each cell and digit.
const REPAIR_EXCHANGES: usize = 16;
const FITS: &str = "the values are the layout's digits";

/// `count` random solutions.
pub(super) fn solutions(layout: &'static Layout, count: usize, random: &mut Random) -> Vec<Grid> {
    if (layout.shape(), layout.variant()) != (Shape::NINE, Variant::Classic) {
        return (0..count).map(|_| shuffled_pattern(layout, random)).collect();
    }
    let starts: Vec<Grid> = (0..count).map(|_| three_boxes(layout, random)).collect();
    let answers = Solver::new().solution_limit(1).solve_batch(&starts);
    let found = answers.iter().flat_map(|answer| answer.solutions());
    // The search tries low digits first, which must not show.
    found.map(|grid| relabelled(layout, grid.values(), random)).collect()
}

/// A 9x9 grid with random digits in three boxes that share no line.
fn three_boxes(layout: &'static Layout, random: &mut Random) -> Grid {
    let mut values = [0; 81];
    for corner in [0, 30, 60] {
        for (place, digit) in random.shuffled(1..=9).into_iter().enumerate() {
            values[corner + place / 3 * 9 + place % 3] = digit;
        }
    }
    Grid::from_values(layout, &values).expect(FITS)
}

fn relabelled(layout: &'static Layout, values: &[u8], random: &mut Random) -> Grid {
    let labels = random.shuffled(1..=layout.shape().side() as u8);
    let values: Vec<u8> = values.iter().map(|&value| labels[usize::from(value) - 1]).collect();
    Grid::from_values(layout, &values).expect(FITS)
}

fn shuffled_pattern(layout: &'static Layout, random: &mut Random) -> Grid {
    let shape = layout.shape();
    loop {
        let mut square = Square::pattern(shape, random);
        for _ in 0..EXCHANGES_PER_CELL * shape.cell_count() {
            square.exchange(&square.random_exchange(random));
        }
        if layout.variant() == Variant::Classic || square.repair_diagonals(random) {
            return relabelled(layout, &square.values, random);
        }
    }
}

/// A full grid that is valid as a classic one.
struct Square {
    shape: Shape,
    values: Vec<u8>,
}

/// Pairs of cells that trade digits.
type Exchange = Vec<(usize, usize)>;

impl Square {
    /// Each row is the first one shifted. The rows and columns are then shuffled, box by box.
    fn pattern(shape: Shape, random: &mut Random) -> Self {
        let (height, width, side) = (shape.box_height(), shape.box_width(), shape.side());
        let mut lines = |size: usize| -> Vec<usize> {
            let groups = random.shuffled(0..side / size).into_iter();
            groups.flat_map(|group| random.shuffled(group * size..(group + 1) * size)).collect()
        };
        let (rows, columns) = (lines(height), lines(width));
        let shifts = rows.iter().map(|row| row % height * width + row / height);
        let values = shifts.flat_map(|shift| columns.iter().map(move |at| (at + shift) % side));
        Self { shape, values: values.map(|value| value as u8 + 1).collect() }
    }

    fn random_exchange(&self, random: &mut Random) -> Exchange {
        let side = self.shape.side();
        let (line, start) = (random.below(side), random.below(side));
        let kind = random.below(3);
        let mut beside =
            |size: usize| line / size * size + (line + 1 + random.below(size - 1)) % size;
        match kind {
            0 => self.between_lines([line, beside(self.shape.box_height())], start, (side, 1)),
            1 => self.between_lines([line, beside(self.shape.box_width())], start, (1, side)),
            _ => self.between_digits([line, beside(side)].map(|index| index as u8 + 1), start),
        }
    }

    /// The least exchange, from `start` on, between two lines that run through the same boxes.
    fn between_lines(&self, lines: [usize; 2], start: usize, steps: (usize, usize)) -> Exchange {
        let [one, other] = lines.map(|line| move |place: usize| line * steps.0 + place * steps.1);
        let mut place_of = [0; Shape::MAX_SIDE + 1];
        for place in 0..self.shape.side() {
            place_of[usize::from(self.values[one(place)])] = place;
        }
        let next = |&place: &usize| {
            Some(place_of[usize::from(self.values[other(place)])]).filter(|&next| next != start)
        };
        std::iter::successors(Some(start), next).map(|place| (one(place), other(place))).collect()
    }

    /// The least exchange of two digits that includes the row `start`.
    fn between_digits(&self, digits: [u8; 2], start: usize) -> Exchange {
        let side = self.shape.side();
        let columns_in = |row: &[u8]| digits.map(|digit| row.iter().position(|&it| it == digit));
        let columns: Vec<[usize; 2]> =
            self.values.chunks(side).map(|row| columns_in(row).map(|at| at.expect(FITS))).collect();
        let (height, width) = (self.shape.box_height(), self.shape.box_width());
        let (mut rows, mut taken, mut done) = (vec![start], 1u64 << start, 0);
        while let Some(&row) = rows.get(done) {
            for (other, &[_, theirs]) in columns.iter().enumerate() {
                let ours = columns[row][0];
                let meets = ours == theirs
                    || (row / height == other / height && ours / width == theirs / width);
                if meets && taken >> other & 1 == 0 {
                    taken |= 1 << other;
                    rows.push(other);
                }
            }
            done += 1;
        }
        let pair = |row: usize| (row * side + columns[row][0], row * side + columns[row][1]);
        rows.into_iter().map(pair).collect()
    }

    fn exchange(&mut self, exchange: &Exchange) {
        exchange.iter().for_each(|&(one, other)| self.values.swap(one, other));
    }

    /// Goes on exchanging until neither diagonal lacks a digit. An exchange that makes them worse
    /// stands only now and then, which is the way out of a dead end. Exchanges do not lead from
    /// every grid to every other, so this gives up in the end, and is then false.
    fn repair_diagonals(&mut self, random: &mut Random) -> bool {
        let mut lacking = self.missing_on_diagonals();
        for _ in 0..REPAIR_EXCHANGES * self.shape.side().pow(3) {
            if lacking == 0 {
                return true;
            }
            let exchange = self.random_exchange(random);
            self.exchange(&exchange);
            let now = self.missing_on_diagonals();
            if now <= lacking || random.below(self.shape.side().pow(3) / 8) == 0 {
                lacking = now;
            } else {
                self.exchange(&exchange);
            }
        }
        false
    }

    fn missing_on_diagonals(&self) -> usize {
        let side = self.shape.side();
        let lacking = |first: usize, step: usize| {
            let digits = (0..side).map(|place| 1u64 << (self.values[first + place * step] - 1));
            side - digits.fold(0, |set, digit| set | digit).count_ones() as usize
        };
        lacking(0, side + 1) + lacking(side - 1, side - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solutions_are_valid_and_varied_at_any_shape() {
        for (height, width) in [(2, 3), (3, 2), (2, 4), (3, 3), (3, 4), (2, 7), (4, 4), (5, 5)] {
            for variant in [Variant::Classic, Variant::Diagonal] {
                let layout = Layout::of(Shape::new(height, width).unwrap(), variant);
                let grids = solutions(layout, 2, &mut Random::new(1, 0));
                assert!(grids.iter().all(|grid| grid.solves(&Grid::empty(layout))), "{layout:?}");
                assert_ne!(grids[0], grids[1]);
            }
        }
    }
}
