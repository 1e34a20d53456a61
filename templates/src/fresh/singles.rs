//! The cheapest proof that clues can go: singles put them back.
//!
//! Digging asks this once for each clue, so it works on bare bits and stops as soon as it knows.

use csp_puzzles::sudoku::{Cell, Grid, Layout};

/// Which singles a proof may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Singles {
    Naked,
    NakedAndHidden,
}

/// A layout's houses by number.
pub(super) struct Houses {
    layout: &'static Layout,
    /// Each cell's houses. One that has fewer than five repeats its first.
    of_cell: Vec<[u8; 5]>,
}

impl Houses {
    pub fn new(layout: &'static Layout) -> Self {
        let mut lists = vec![Vec::new(); layout.cells().len()];
        for (number, (_, cells)) in (0..=u8::MAX).zip(layout.houses()) {
            cells.iter().for_each(|cell| lists[cell.index()].push(number));
        }
        let pad = |list: &Vec<u8>| std::array::from_fn(|at| *list.get(at).unwrap_or(&list[0]));
        Self { layout, of_cell: lists.iter().map(pad).collect() }
    }

    /// Whether `singles` fill all of `cells` in `puzzle`, which has a solution.
    pub fn refill(&self, puzzle: &Grid, cells: &[Cell], singles: Singles) -> bool {
        let mut filling = Filling::new(self, puzzle);
        loop {
            let before = filling.empty.len();
            filling.fill_naked();
            if filling.empty.len() == before && singles == Singles::NakedAndHidden {
                filling.fill_hidden();
            }
            if cells.iter().all(|cell| filling.empty.binary_search(&cell.index()).is_err()) {
                return true;
            } else if filling.empty.len() == before {
                return false;
            }
        }
    }
}

/// A set of digits for each house.
struct ByHouse([u64; 256]);

impl ByHouse {
    fn in_any(&self, houses: [u8; 5]) -> u64 {
        houses.iter().fold(0, |digits, &house| digits | self.0[usize::from(house)])
    }

    fn add(&mut self, houses: [u8; 5], digits: u64) {
        houses.iter().for_each(|&house| self.0[usize::from(house)] |= digits);
    }
}

struct Filling<'h> {
    houses_of: &'h [[u8; 5]],
    digits: u64,
    placed: ByHouse,
    /// In reading order.
    empty: Vec<usize>,
}

impl<'h> Filling<'h> {
    fn new(houses: &'h Houses, puzzle: &Grid) -> Self {
        let (mut placed, mut empty) = (ByHouse([0; 256]), Vec::with_capacity(houses.of_cell.len()));
        for (cell, &value) in puzzle.values().iter().enumerate() {
            match value {
                0 => empty.push(cell),
                _ => placed.add(houses.of_cell[cell], 1 << (value - 1)),
            }
        }
        let digits = houses.layout.shape().digits().bits();
        Self { houses_of: &houses.of_cell, digits, placed, empty }
    }

    fn fill_naked(&mut self) {
        self.fill(|_, candidates| candidates);
    }

    fn fill_hidden(&mut self) {
        let (mut once, mut twice) = (ByHouse([0; 256]), ByHouse([0; 256]));
        for &cell in &self.empty {
            let houses = self.houses_of[cell];
            let candidates = self.digits & !self.placed.in_any(houses);
            for house in houses.map(usize::from) {
                twice.0[house] |= once.0[house] & candidates;
            }
            once.add(houses, candidates);
        }
        twice.0.iter_mut().for_each(|digits| *digits = !*digits);
        self.fill(|houses, candidates| candidates & twice.in_any(houses));
    }

    /// Fills each cell whose candidates `narrow` brings down to one.
    fn fill(&mut self, narrow: impl Fn([u8; 5], u64) -> u64) {
        self.empty.retain(|&cell| {
            let houses = self.houses_of[cell];
            let left = narrow(houses, self.digits & !self.placed.in_any(houses));
            if left.is_power_of_two() {
                self.placed.add(houses, left);
            }
            !left.is_power_of_two()
        });
    }
}

#[cfg(test)]
mod tests {
    use csp_puzzles::Random;
    use csp_puzzles::sudoku::{Shape, Variant};
    use csp_strategies::Difficulty;

    use super::*;
    use crate::fresh::solution::solutions;

    #[test]
    fn singles_agree_with_the_strategies() {
        let mut outcomes = std::collections::HashSet::new();
        for variant in [Variant::Classic, Variant::Diagonal] {
            let layout = Layout::of(Shape::NINE, variant);
            let (houses, mut random) = (Houses::new(layout), Random::new(2, 0));
            for mut puzzle in solutions(layout, 100, &mut random) {
                let holes = &random.shuffled(layout.cells().iter().copied())[..48];
                holes.iter().for_each(|&cell| puzzle.set(cell, None));
                let [naked, all] = [Singles::Naked, Singles::NakedAndHidden]
                    .map(|singles| houses.refill(&puzzle, holes, singles));
                assert_eq!(naked, Difficulty::of(&puzzle) == Difficulty::Easy);
                assert!(!all || Difficulty::of(&puzzle) < Difficulty::Hard);
                outcomes.insert((naked, all));
            }
        }
        assert_eq!(outcomes, [(true, true), (false, true), (false, false)].into());
    }
}
