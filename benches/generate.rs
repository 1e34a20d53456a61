//! Criterion benchmarks of the generator, on one thread.

use criterion::{Criterion, Throughput};
use csp_puzzles::sudoku::{Layout, Shape, Variant};
use csp_strategies::Difficulty;
use csp_templates::{Request, Source};

fn measure(criterion: &mut Criterion, name: &str, request: &Request, count: usize) {
    let mut group = criterion.benchmark_group("generate");
    group.sample_size(10).throughput(Throughput::Elements(count as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            let boards = request.generate(count).expect("the request is possible");
            boards.map(|board| board.expect("there is no limit").clues()).sum::<usize>()
        });
    });
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("no pool exists yet");
    let mut criterion = Criterion::default().configure_from_args();
    measure(
        &mut criterion,
        "fresh 9x9 minimal",
        &Request::new().source(Source::Fresh).minimal(),
        1000,
    );
    for (size, fresh_count) in [(3, 1000), (4, 4), (5, 1)] {
        let shape = Shape::new(size, size).expect("the size is served");
        for (source, count) in [(Source::Fresh, fresh_count), (Source::Auto, 1)] {
            let request = Request::new().layout(Layout::of(shape, Variant::Classic)).source(source);
            for difficulty in Difficulty::ALL {
                let name = format!("{} {shape} {difficulty}", source.name());
                measure(&mut criterion, &name, &request.clone().difficulty(difficulty), count);
            }
        }
    }
    criterion.final_summary();
}
