//! Criterion benchmarks of each rating scale, on seeded puzzles made here.
//!
//! `CSP_BENCH_PUZZLES` may name a file of classic 9x9 puzzles, one per line, to measure as well.

mod samples;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use csp_puzzles::sudoku::{Backtracks, Grid, Layout, Position, Shape, Variant};
use csp_strategies::{Difficulty, Rater};
use samples::{puzzles, puzzles_from_file};

type Scale<'r> = &'r dyn Fn(&Grid) -> f64;

fn scales(criterion: &mut Criterion, name: &str, puzzles: &[Grid]) {
    const PROPER: &str = "each puzzle has one solution";
    let rater = Rater::new();
    let scales: [(&str, Scale<'_>); 4] = [
        ("difficulty", &|grid| f64::from(Difficulty::of(grid) as u8)),
        ("backtracks", &|grid| Backtracks::of(grid, Backtracks::CAP).get() as f64),
        ("effort", &|grid| rater.effort(&Position::new(grid)).expect(PROPER)),
        ("score", &|grid| rater.score(&Position::new(grid)).expect(PROPER).total as f64),
    ];
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).throughput(Throughput::Elements(puzzles.len() as u64));
    for (scale, rate) in scales {
        group.bench_function(scale, |bencher| {
            bencher.iter(|| black_box(puzzles).iter().map(rate).sum::<f64>());
        });
    }
}

fn main() {
    let mut criterion = samples::criterion();
    let classic = Layout::of(Shape::NINE, Variant::Classic);
    let (hard, medium): (Vec<Grid>, Vec<Grid>) = puzzles(classic, 0, 200)
        .into_iter()
        .partition(|grid| Difficulty::of(grid) == Difficulty::Hard);
    scales(&mut criterion, "rate 40 clues", &puzzles(classic, 40, 100));
    scales(&mut criterion, "rate minimal, not hard", &medium);
    scales(&mut criterion, "rate minimal, hard", &hard);
    let diagonal = Layout::of(Shape::NINE, Variant::Diagonal);
    scales(&mut criterion, "rate minimal diagonal", &puzzles(diagonal, 0, 20));
    if let Some(puzzles) = puzzles_from_file(classic) {
        scales(&mut criterion, "rate file", &puzzles);
    }
    criterion.final_summary();
}
