//! Holds every version of the kernel to the engine, and to every other version.

use csp::Options;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::sudoku::{Answer, Digit, Grid, Layout, Shape, Solver};

const NO_LIMITS: Limits<'_> =
    Limits { solutions: u64::MAX, kept: u64::MAX, guesses: u64::MAX, time: None, deadline: None };
const VARIANTS: [Variant; 2] = [Variant::Classic, Variant::Diagonal];

/// Checks every operation of `V`, which has `N` lanes, against the portable one.
#[cfg(target_arch = "x86_64")]
pub(super) fn assert_operations_match<V: lanes::Lanes, const N: usize>() {
    fn results<V: lanes::Lanes>([left, right]: &[Vec<u32>; 2]) -> (Vec<Vec<u32>>, lanes::LaneSet) {
        let (mut a, mut b) = (V::splat(0), V::splat(0));
        a.words_mut().copy_from_slice(left);
        b.words_mut().copy_from_slice(right);
        let mut all =
            vec![a & b, a | b, a ^ b, a + b, a - b, a.without(b), a.max(b), V::splat(left[0])];
        all.extend((0..32).flat_map(|count| [a << count, a >> count]));
        let words = |vector: &V| (0..V::COUNT).map(|lane| vector.word(lane)).collect();
        (all.iter().map(words).collect(), a.equals(b))
    }

    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..500 {
        let mut word =
            || [0, 1, 1 << 31, u32::MAX, rng.random(), rng.random()][rng.random_range(0..6)];
        let operands = [(); 2].map(|()| (0..N).map(|_| word()).collect());
        assert_eq!(results::<V>(&operands), results::<Portable<N>>(&operands), "{operands:x?}");
    }
}

/// Every version that this processor can run, and the portable one at AVX-512's width.
fn versions() -> Vec<Version> {
    let portable: [Version; 2] = [search::run::<Portable<4>>, search::run::<Portable<16>>];
    #[cfg(target_arch = "x86_64")]
    let vector = [simd::avx2::detect(), simd::avx512::detect()];
    #[cfg(not(target_arch = "x86_64"))]
    let vector = [None];
    portable.into_iter().chain(vector.into_iter().flatten()).collect()
}

type Outcome<'p> = (Job<'p>, Vec<Grid>);

fn run<'p>(version: Version, puzzles: &'p [Grid], limits: Limits<'_>) -> Vec<Outcome<'p>> {
    let layout = puzzles[0].layout();
    let mut jobs: Vec<Job<'_>> =
        puzzles.iter().map(|grid| Job::new(grid.values().try_into().unwrap())).collect();
    let mut kept = vec![Vec::new(); jobs.len()];
    let keep = &mut |job: usize, values: &Values| {
        kept[job].push(Grid::from_values(layout, values).unwrap())
    };
    version(Batch { jobs: &mut jobs, variant: layout.variant(), limits, keep });
    jobs.into_iter().zip(kept).collect()
}

/// What each puzzle comes to alone, once every version has made the same of them together.
fn agreed<'p>(puzzles: &'p [Grid], limits: Limits<'_>) -> Vec<Outcome<'p>> {
    let alone =
        puzzles.chunks(1).flat_map(|one| run(search::run::<Portable<1>>, one, limits)).collect();
    for version in versions() {
        assert_eq!(run(version, puzzles, limits), alone);
    }
    alone
}

fn on_engine(puzzle: &Grid, solution_limit: u64) -> Answer {
    Solver::new().engine(Options::new()).solution_limit(solution_limit).solve(puzzle)
}

fn random_solution(variant: Variant, rng: &mut ChaCha8Rng) -> Grid {
    let mut grid = Grid::empty(Layout::of(Shape::NINE, variant));
    for &cell in grid.layout().cells().iter().choose_multiple(rng, 7) {
        grid.set(cell, grid.candidates(cell).iter().choose(rng));
    }
    let solution = on_engine(&grid, 1).solutions().first().cloned();
    solution.unwrap_or_else(|| random_solution(variant, rng))
}

/// Ever fewer clues of one solution, each as it is, with a clue that fits but may be wrong, and
/// with one that may clash.
fn random_puzzles(variant: Variant, rng: &mut ChaCha8Rng) -> Vec<Grid> {
    let mut grid = random_solution(variant, rng);
    let mut cells = grid.layout().cells().to_vec();
    cells.shuffle(rng);
    let mut puzzles = Vec::new();
    for clues in [81, 80, 60, 45, 38, 34, 31, 28, 26, 24, 22, 20, 17] {
        cells[clues..].iter().for_each(|&cell| grid.set(cell, None));
        let (mut wrong, mut clashing) = (grid.clone(), grid.clone());
        wrong.set(cells[80], grid.candidates(cells[80]).iter().choose(rng));
        clashing.set(cells[rng.random_range(0..81)], Digit::new(rng.random_range(1..=9)));
        puzzles.extend([grid.clone(), wrong, clashing]);
    }
    puzzles.shuffle(rng);
    puzzles
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_version_agrees_with_the_engine(seed: u64, variant in 0..2usize, most in 2..40u64) {
        let puzzles = random_puzzles(VARIANTS[variant], &mut ChaCha8Rng::seed_from_u64(seed));
        let outcomes = agreed(&puzzles, Limits { solutions: most, ..NO_LIMITS });
        for (puzzle, (job, solutions)) in puzzles.iter().zip(&outcomes) {
            let expected = on_engine(puzzle, most);
            prop_assert_eq!((job.count, job.stopped), (expected.count, expected.stopped), "{:?}", puzzle);
            prop_assert_eq!(solutions.len() as u64, job.count);
            for (index, solution) in solutions.iter().enumerate() {
                prop_assert!(solution.solves(puzzle) && !solutions[..index].contains(solution));
            }
        }
        for count in [0, 1, most] {
            prop_assert!(outcomes.iter().any(|(job, _)| job.count == count), "no puzzle has {count}");
        }
    }
}

#[test]
fn a_count_shared_between_lanes_is_the_engines() {
    for variant in VARIANTS {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut grid = random_solution(variant, &mut rng);
        let enough = Solver::new().solution_limit(2 * search::PROLIFIC).keep(0);
        while enough.solve(&grid).count() < 2 * search::PROLIFIC {
            grid.set(grid.filled().choose(&mut rng).unwrap().0, None);
        }
        let expected = on_engine(&grid, u64::MAX).count();
        for (job, solutions) in agreed(&[grid.clone(), grid], Limits { kept: 3, ..NO_LIMITS }) {
            assert_eq!((job.count, job.stopped, solutions.len()), (expected, None, 3));
            assert_eq!(job.backtracks, job.guesses);
        }
    }
}

#[test]
fn the_empty_grid_is_searched_up_to_each_limit() {
    for variant in VARIANTS {
        let empty = [Grid::empty(Layout::of(Shape::NINE, variant))];
        let (job, _) = agreed(&empty, Limits { guesses: 0, ..NO_LIMITS })[0];
        assert_eq!((job.count, job.stopped), (0, Some(Limit::Nodes)));

        for version in versions() {
            let limits = Limits { solutions: 3000, kept: 2, ..NO_LIMITS };
            let (job, solutions) = &run(version, &empty, limits)[0];
            assert_eq!(
                (job.count, job.stopped, solutions.len()),
                (3000, Some(Limit::Solutions), 2)
            );
            assert!(solutions.iter().all(|solution| solution.solves(&empty[0])));

            let limits = Limits { kept: 0, time: Some(Duration::from_millis(20)), ..NO_LIMITS };
            assert_eq!(run(version, &empty, limits)[0].0.stopped, Some(Limit::Time));
        }
    }
}

#[test]
fn any_two_equal_givens_in_a_house_fail_without_a_guess() {
    for variant in VARIANTS {
        let layout = Layout::of(Shape::NINE, variant);
        let mut puzzles = Vec::new();
        for &a in layout.cells() {
            for b in layout.peers(a).filter(|&b| b > a) {
                let mut grid = Grid::empty(layout);
                let digit = Digit::new(1 + (puzzles.len() % 9) as u8);
                grid.set(a, digit);
                grid.set(b, digit);
                puzzles.push(grid);
            }
        }
        for (job, _) in agreed(&puzzles, Limits { solutions: 1, guesses: 0, ..NO_LIMITS }) {
            assert_eq!((job.count, job.stopped), (0, None), "{job:?}");
        }
    }
}
