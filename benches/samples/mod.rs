//! The puzzles and the settings that the Criterion benchmarks share.

use std::time::Duration;
use std::{env, fs};

use criterion::Criterion;
use csp_puzzles::sudoku::{Grid, Layout, Solver, Status};
use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

/// A full grid, grown from a few random digits.
fn random_solution(layout: &'static Layout, rng: &mut ChaCha8Rng) -> Grid {
    loop {
        let mut grid = Grid::empty(layout);
        for &cell in layout.cells().iter().choose_multiple(rng, layout.shape().side()) {
            grid.set(cell, grid.candidates(cell).iter().choose(rng));
        }
        if let [solution] = Solver::new().solution_limit(1).solve(&grid).solutions() {
            return solution.clone();
        }
    }
}

/// `count` puzzles with one solution each, dug down to `clues` or until no clue can go.
pub fn puzzles(layout: &'static Layout, clues: usize, count: usize) -> Vec<Grid> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let dig = |_| {
        let mut grid = random_solution(layout, &mut rng);
        let mut filled: Vec<_> = grid.filled().collect();
        filled.shuffle(&mut rng);
        for (cell, digit) in filled {
            grid.set(cell, None);
            if grid.filled().count() < clues
                || Solver::new().solve(&grid).status() != Status::Unique
            {
                grid.set(cell, Some(digit));
            }
        }
        grid
    };
    (0..count).map(dig).collect()
}

/// The puzzles in the file that the environment names, if it names one.
pub fn puzzles_from_file(layout: &'static Layout) -> Option<Vec<Grid>> {
    let text = fs::read_to_string(env::var_os("CSP_BENCH_PUZZLES")?)
        .expect("CSP_BENCH_PUZZLES is a readable file");
    let grid = |line: &str| {
        let values: Vec<u8> =
            line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as u8).collect();
        Grid::from_values(layout, &values).expect("each line of CSP_BENCH_PUZZLES has 81 cells")
    };
    Some(text.lines().map(grid).collect())
}

/// Criterion, with short runs unless the command line says otherwise.
pub fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args()
}
