//! Criterion benchmarks of the 9x9 kernel and the engine, on seeded puzzles made here.
//!
//! `CSP_BENCH_PUZZLES` may name a file of classic 9x9 puzzles, one per line, to measure as well.

mod samples;

use criterion::{Criterion, Throughput};
use csp::{Options, Ordering, Pruning};
use csp_puzzles::sudoku::{Grid, Layout, Shape, Solver, Variant};
use samples::{puzzles, puzzles_from_file};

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
    measure(criterion, "kernel", "count", &solver.solution_limit(u64::MAX).keep(0), &[loose]);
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
    let mut criterion = samples::criterion();
    kernel(&mut criterion);
    engine(&mut criterion);
    criterion.final_summary();
}
