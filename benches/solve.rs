//! Criterion benchmarks of the 9x9 kernel and the engine, on seeded puzzles made here.
//!
//! `CSP_BENCH_PUZZLES` may name a file of classic 9x9 puzzles, one per line, to measure as well.

use std::time::Duration;
use std::{env, fs};

use criterion::{Criterion, Throughput};
use csp::{Options, Ordering, Pruning};
use csp_puzzles::sudoku::{Grid, Layout, Shape, Solver, Status, Variant};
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
        if let [solution] = Solver::new().max_solutions(1).solve(&grid).solutions() {
            return solution.clone();
        }
    }
}

/// `count` puzzles with one solution each, dug down to `clues` or until no clue can go.
fn puzzles(layout: &'static Layout, clues: usize, count: usize) -> Vec<Grid> {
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
fn puzzles_from_file(layout: &'static Layout) -> Option<Vec<Grid>> {
    let text = fs::read_to_string(env::var_os("CSP_BENCH_PUZZLES")?)
        .expect("CSP_BENCH_PUZZLES is a readable file");
    let grid = |line: &str| {
        let values: Vec<u8> =
            line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as u8).collect();
        Grid::from_values(layout, &values).expect("each line of CSP_BENCH_PUZZLES has 81 cells")
    };
    Some(text.lines().map(grid).collect())
}

fn measure(criterion: &mut Criterion, group: &str, name: &str, solver: &Solver, puzzles: &[Grid]) {
    criterion
        .benchmark_group(group)
        .throughput(Throughput::Elements(puzzles.len() as u64))
        .bench_function(name, |bencher| bencher.iter(|| solver.solve_batch(puzzles)));
}

fn kernel(criterion: &mut Criterion) {
    let classic = Layout::of(Shape::NINE, Variant::Classic);
    let diagonal = Layout::of(Shape::NINE, Variant::Diagonal);
    let solver = Solver::new();
    let minimal = puzzles(classic, 0, 1000);
    measure(criterion, "kernel", "40 clues", &solver, &puzzles(classic, 40, 1000));
    measure(criterion, "kernel", "minimal", &solver, &minimal);
    measure(criterion, "kernel", "minimal, alone", &solver, &minimal[..1]);
    measure(criterion, "kernel", "minimal diagonal", &solver, &puzzles(diagonal, 0, 100));
    if let Some(puzzles) = puzzles_from_file(classic) {
        measure(criterion, "kernel", "file", &solver, &puzzles);
    }

    let mut loose = minimal[0].clone();
    minimal[0].filled().step_by(6).for_each(|(cell, _)| loose.set(cell, None));
    measure(criterion, "kernel", "count", &solver.max_solutions(u64::MAX).keep(0), &[loose]);
}

fn engine(criterion: &mut Criterion) {
    let classic = Layout::of(Shape::NINE, Variant::Classic);
    let minimal = puzzles(classic, 0, 20);
    for pruning in [Pruning::ForwardChecking, Pruning::AcFc, Pruning::Ac3] {
        let solver = Solver::new().engine(Options::new().pruning(pruning).ordering(Ordering::Mrv));
        measure(criterion, "engine", &format!("minimal, {pruning:?}"), &solver, &minimal);
    }

    let solver = Solver::new().engine(Options::new());
    let sixteen = Layout::of(Shape::new(4, 4).expect("4x4 is a box"), Variant::Classic);
    measure(criterion, "engine", "minimal, Full", &solver, &minimal);
    measure(criterion, "engine", "16x16, Full", &solver, &puzzles(sixteen, 110, 4));
    if let Some(puzzles) = puzzles_from_file(classic) {
        measure(criterion, "engine", "file", &solver, &puzzles);
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    kernel(&mut criterion);
    engine(&mut criterion);
    criterion.final_summary();
}
