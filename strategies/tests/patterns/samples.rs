//! Seeded puzzles, and the positions met in solving them.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use csp_puzzles::sudoku::{
    Candidate, Grid, Layout, Position, ReadOptions, Shape, Solver, Status, Variant,
};
use csp_strategies::{Deduction, Detail, Explainer};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

pub struct Sample {
    pub position: Position,
    pub solution: Grid,
}

impl Sample {
    /// Every deduction of the listed strategies.
    pub fn hints(&self, strategies: &str) -> Vec<Deduction> {
        let explainer = Explainer::new().ladder(strategies.parse().unwrap());
        explainer
            .all_hints(&self.position)
            .unwrap_or_else(|error| panic!("{error}: {:?}", self.position))
    }

    /// Checks that the listed strategies strike all of `expected` that is there, and no more.
    pub fn assert_strikes(&self, strategies: &str, mut expected: BTreeSet<Candidate>) {
        expected.retain(|&candidate| self.position.has(candidate));
        let struck =
            self.hints(strategies).into_iter().flat_map(|hint| hint.eliminations().to_vec());
        assert_eq!(BTreeSet::from_iter(struck), expected, "{strategies} on {:?}", self.position);
    }
}

pub fn layout(height: usize, width: usize, variant: Variant) -> &'static Layout {
    Layout::of(Shape::new(height, width).unwrap(), variant)
}

/// Classic and diagonal grids, with square boxes and without.
pub fn layouts() -> [&'static Layout; 5] {
    let (classic, diagonal) = (Variant::Classic, Variant::Diagonal);
    [(3, 3, classic), (3, 3, diagonal), (2, 3, classic), (2, 3, diagonal), (2, 4, classic)]
        .map(|(height, width, variant)| layout(height, width, variant))
}

pub fn read(text: &str) -> Position {
    Position::new(
        &ReadOptions::new().read(text.as_bytes()).next().unwrap().unwrap().puzzle.unwrap().grid,
    )
}

/// A minimal puzzle with one solution. Many tests want the same few, which are slow to dig.
pub fn puzzle(layout: &'static Layout, seed: u64) -> Grid {
    type Dug = HashMap<(Shape, Variant, u64), Arc<OnceLock<Grid>>>;
    static DUG: LazyLock<Mutex<Dug>> = LazyLock::new(Mutex::default);
    let key = (layout.shape(), layout.variant(), seed);
    let slot = Arc::clone(DUG.lock().unwrap().entry(key).or_default());
    slot.get_or_init(|| dig(layout, seed)).clone()
}

fn dig(layout: &'static Layout, seed: u64) -> Grid {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut grid, mut cells) = (Grid::empty(layout), layout.cells().to_vec());
    let status = |grid: &Grid| Solver::new().solve(grid).status();
    cells.shuffle(rng);
    for &cell in &cells {
        let digits = Vec::from_iter(grid.candidates(cell));
        grid.set(cell, digits.choose(rng).copied());
        while status(&grid) == Status::Unsolvable {
            grid.set(cell, digits.choose(rng).copied());
        }
    }
    cells.shuffle(rng);
    for cell in cells {
        let digit = grid.get(cell);
        grid.set(cell, None);
        if status(&grid) != Status::Unique {
            grid.set(cell, digit);
        }
    }
    grid
}

/// The first `count` positions where singles run out, on the way through one puzzle after another.
/// The way is by the basics and guesses, so it stays the same as harder strategies change.
pub fn stuck(layout: &'static Layout, count: usize) -> Vec<Sample> {
    let explainer = Explainer::new().ladder("basics".parse().unwrap()).detail(Detail::Bare);
    let mut samples = Vec::new();
    for seed in 0.. {
        let mut steps = explainer.steps(&Position::new(&puzzle(layout, seed))).unwrap();
        let mut position = steps.position().clone();
        while let Some(step) = steps.next() {
            if step.unwrap().strategy().groups().next() != Some("singles") {
                samples.push(Sample { position, solution: steps.solution().clone() });
            }
            position = steps.position().clone();
        }
        if samples.len() >= count {
            break;
        }
    }
    samples.truncate(count);
    samples
}
