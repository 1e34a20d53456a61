//! The solver's use of the 9x9 kernel: batches, limits, and grids on which plain guessing is lost.

use std::time::Duration;

use csp::{Limit, Options};
use csp_puzzles::sudoku::{Answer, Grid, Layout, Shape, Solver, Status, Variant};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Three digits are left with two cells of a column.
const CONTRADICTORY: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
/// Diagonal grids in which one digit cannot reach every house.
const DIGIT_DOES_NOT_FIT: [&str; 2] = [
    "...5..1............5...........2..3.........9..16........1.2.....5.........3.....",
    "..9....6.7.......42.4.....................12.........8.8..3........2..........8..",
];
/// Grids with many solutions, in which early guesses lead where there is none.
const MISLEADING: [(Variant, &str); 3] = [
    (
        Variant::Classic,
        "........5.........93.......41..56...................8.........6........4.........",
    ),
    (
        Variant::Diagonal,
        "....13...7...............12......1.........6.5.2...7........8...............2....",
    ),
    (
        Variant::Diagonal,
        "92...8.1.3.......7.........7......8...........69....7...........96...2...........",
    ),
];
/// The nodes of a few milliseconds.
const FEW_NODES: u64 = 8000;

fn grid(variant: Variant, line: &str) -> Grid {
    let values: Vec<u8> =
        line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as u8).collect();
    let shape = Shape::with_side(values.len().isqrt()).unwrap();
    Grid::from_values(Layout::of(shape, variant), &values).unwrap()
}

fn disguised(puzzle: &Grid, rng: &mut ChaCha8Rng) -> Grid {
    let [rows, columns] = [(); 2].map(|()| {
        let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        groups.shuffle(rng);
        groups.iter_mut().for_each(|group| group.shuffle(rng));
        groups.concat()
    });
    let (down, across) = if rng.random() { (9, 1) } else { (1, 9) };
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    digits[1..].shuffle(rng);
    let source = |cell: usize| puzzle.values()[rows[cell / 9] * down + columns[cell % 9] * across];
    let values: Vec<u8> = (0..81).map(|cell| digits[usize::from(source(cell))]).collect();
    Grid::from_values(puzzle.layout(), &values).unwrap()
}

fn assorted_puzzles() -> Vec<Grid> {
    let misleading = MISLEADING.map(|(variant, line)| grid(variant, line));
    let full = Solver::new().solve(&misleading[0]).solutions()[0].clone();
    let others = [
        grid(Variant::Classic, "12..34.........."),
        grid(Variant::Classic, CONTRADICTORY),
        grid(Variant::Diagonal, &".".repeat(81)),
        grid(Variant::Classic, &"1".repeat(81)),
        full,
    ];
    misleading.iter().chain(&others).cycle().take(24).cloned().collect()
}

fn assert_prompt(puzzle: &Grid, status: Status) {
    // The limit turns a search that would run for hours into a failure.
    let answer = Solver::new().time_limit(Duration::from_secs(60)).solve(puzzle);
    assert_eq!(answer.status(), status, "{puzzle:?}");
    assert!(answer.stats().nodes < FEW_NODES, "{:?} for {puzzle:?}", answer.stats());
    assert!(answer.solutions().iter().all(|solution| solution.solves(puzzle)));
}

#[test]
fn contradictions_in_sparse_grids_are_found_promptly() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..30 {
        assert_prompt(
            &disguised(&grid(Variant::Classic, CONTRADICTORY), &mut rng),
            Status::Unsolvable,
        );
    }
    for line in DIGIT_DOES_NOT_FIT {
        assert_prompt(&grid(Variant::Diagonal, line), Status::Unsolvable);
    }
}

#[test]
fn solutions_of_misleading_grids_are_found_promptly() {
    for (variant, line) in MISLEADING {
        assert_prompt(&grid(variant, line), Status::Multiple);
    }
}

#[test]
fn a_mixed_batch_gives_each_puzzle_the_answer_that_it_gets_alone() {
    let essence = |answer: &Answer| {
        let stats = answer.stats();
        (answer.status(), answer.solutions().to_vec(), stats.nodes, stats.backtracks)
    };
    let (solver, puzzles) = (Solver::new(), assorted_puzzles());
    let alone: Vec<_> = puzzles.iter().map(|puzzle| essence(&solver.solve(puzzle))).collect();
    assert_eq!(solver.solve_batch(&puzzles).iter().map(essence).collect::<Vec<_>>(), alone);
    assert!(solver.solve_batch(&[]).is_empty());
}

#[test]
fn caps_mean_what_they_mean_on_the_engine() {
    let essence = |answer: Answer| {
        (answer.status(), answer.count(), answer.solutions().len(), answer.limit_reached())
    };
    for puzzle in &assorted_puzzles()[..8] {
        for (most, keep) in [(0, 2), (1, 0), (1, 2), (2, 1), (50, 3), (50, usize::MAX)] {
            let solver = Solver::new().solution_limit(most).keep(keep);
            let expected = solver.clone().engine(Options::new()).solve(puzzle);
            assert_eq!(essence(solver.solve(puzzle)), essence(expected), "{most} of {puzzle:?}");
        }
    }
}

#[test]
fn out_of_time_is_unknown() {
    let answer =
        Solver::new().time_limit(Duration::ZERO).solve(&grid(Variant::Classic, CONTRADICTORY));
    assert_eq!((answer.status(), answer.limit_reached()), (Status::Unknown, Some(Limit::Time)));
}
