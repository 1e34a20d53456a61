//! Climbs from hard puzzles to harder ones, which digging all but never gives.

use std::collections::{BinaryHeap, HashSet};
use std::iter;

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Grid, Layout, Shape, Solver, Status, Variant};

/// Moves tried from a puzzle before the best one waiting takes its turn.
const MOVES: usize = 1500;

/// Each cell's candidates, a bit for each digit.
type Marks = [u16; 81];

struct Houses {
    cells: Vec<Vec<usize>>,
    peers: Vec<Vec<usize>>,
}

impl Houses {
    fn of(layout: &Layout) -> Self {
        let cells = layout.houses().map(|(_, cells)| cells.iter().map(|it| it.index()).collect());
        let peers = |&cell| layout.peers(cell).map(|peer| peer.index()).collect();
        Self { cells: cells.collect(), peers: layout.cells().iter().map(peers).collect() }
    }

    /// The marks after placing a digit and every single that follows, unless that is impossible.
    fn suppose(&self, mut marks: Marks, cell: usize, digit: u16) -> Option<Marks> {
        let mut singles = vec![(cell, digit)];
        while !singles.is_empty() {
            while let Some((cell, digit)) = singles.pop() {
                marks[cell] = Some(marks[cell] & digit).filter(|&left| left != 0)?;
                for &peer in &self.peers[cell] {
                    if marks[peer] & digit != 0 {
                        marks[peer] = Some(marks[peer] & !digit).filter(|&left| left != 0)?;
                        singles
                            .extend(marks[peer].is_power_of_two().then_some((peer, marks[peer])));
                    }
                }
            }
            for house in &self.cells {
                let tally =
                    |(once, twice), &cell: &usize| (once | marks[cell], twice | once & marks[cell]);
                let (once, twice) = house.iter().fold((0, 0), tally);
                if once != 0x1ff {
                    return None;
                }
                for &cell in house {
                    let hidden = marks[cell] & !twice;
                    if hidden != 0 && !marks[cell].is_power_of_two() {
                        singles.push((cell, 1 << hidden.trailing_zeros()));
                    }
                }
            }
        }
        Some(marks)
    }

    /// How many false candidates survive each of the first rounds of trial and error, summed.
    fn hardness(&self, puzzle: &[u8]) -> Option<u32> {
        let mut givens = puzzle.iter().enumerate().filter(|&(_, &value)| value != 0);
        let mut marks = givens.try_fold([0x1ff; 81], |marks, (cell, value)| {
            self.suppose(marks, cell, 1 << (value - 1))
        })?;
        let mut survivors = 0;
        for _ in 0..3 {
            let before = marks;
            for cell in (0..81).filter(|&cell| !before[cell].is_power_of_two()) {
                let digits = (0..9).map(|it| 1 << it).filter(|digit| before[cell] & digit != 0);
                marks[cell] = digits.filter(|&it| self.suppose(before, cell, it).is_some()).sum();
            }
            for cell in 0..81 {
                if marks[cell].is_power_of_two() {
                    marks = self.suppose(marks, cell, marks[cell])?;
                }
            }
            survivors += marks.iter().map(|left| left.count_ones() - 1).sum::<u32>();
        }
        Some(survivors)
    }
}

/// Classic 9x9 puzzles, each harder than the last. A move takes a clue away, and may add another.
pub fn harder(starts: &[&Grid]) -> impl Iterator<Item = Grid> + use<> {
    let layout = Layout::of(Shape::NINE, Variant::Classic);
    let (houses, solver, mut random) = (Houses::of(layout), Solver::new(), Random::new(1, 0));
    let rated = |puzzle: &&Grid| (houses.hardness(puzzle.values()), puzzle.values().to_vec());
    let mut waiting: BinaryHeap<_> = starts.iter().map(rated).collect();
    let (mut met, mut record) = (HashSet::new(), None);
    iter::from_fn(move || {
        loop {
            let (hardness, puzzle) = waiting.pop()?;
            let clues = Vec::from_iter((0..81).filter(|&cell| puzzle[cell] != 0));
            for _ in 0..MOVES {
                let mut next = puzzle.clone();
                next[clues[random.below(clues.len())]] = 0;
                next[random.below(81)] = random.below(10) as u8;
                let grid = Grid::from_values(layout, &next).ok()?;
                if solver.solve(&grid).status() == Status::Unique && met.insert(next.clone()) {
                    waiting.push((houses.hardness(&next), next));
                }
            }
            if hardness > record {
                record = hardness;
                return Grid::from_values(layout, &puzzle).ok();
            }
        }
    })
}
