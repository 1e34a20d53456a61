//! The kernel, the engine with and without learning, and the strategies agree on random puzzles.
//!
//! `CSP_EFFORT=50` tries fifty times as many.

use csp::{Method, Options};
use csp_puzzles::sudoku::{Candidate, Grid, Layout, Position, Solver, Status, Variant};
use csp_strategies::{Error, Explainer};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::samples::{layout, layouts, puzzle};

/// Solutions are counted up to this many.
const MOST: usize = 20;

/// A minimal puzzle, then the same without one clue and without five, with a clue changed, and
/// with one more. The new digits clash with none, but may be wrong.
fn relatives(layout: &'static Layout, seed: u64) -> [Grid; 5] {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut grids = [(); 5].map(|()| puzzle(layout, seed));
    let [minimal, open, wide_open, changed, fuller] = &mut grids;
    let clues = minimal.filled().map(|(cell, _)| cell).choose_multiple(rng, 5);
    open.set(clues[0], None);
    clues.iter().for_each(|&cell| wide_open.set(cell, None));
    changed.set(clues[0], open.candidates(clues[0]).iter().choose(rng));
    let empty = layout.shape().cells().filter(|&cell| minimal.get(cell).is_none());
    let cell = empty.choose(rng).unwrap();
    fuller.set(cell, minimal.candidates(cell).iter().choose(rng));
    grids
}

fn sorted(solutions: &[Grid], puzzle: &Grid) -> Vec<Grid> {
    let mut solutions = solutions.to_vec();
    solutions.sort_by(|a, b| a.values().cmp(b.values()));
    assert!(solutions.iter().all(|solution| solution.solves(puzzle)), "{puzzle:?}");
    assert!(solutions.windows(2).all(|pair| pair[0] != pair[1]), "{puzzle:?}");
    solutions
}

fn assert_strategies_agree(puzzle: &Grid, solutions: &[Grid]) {
    let mut position = Position::new(puzzle);
    match (Explainer::new().steps(&position), solutions) {
        (Err(Error::NoSolution), []) | (Err(Error::SeveralSolutions(_)), [_, _, ..]) => {}
        (Ok(steps), [solution]) => {
            let is_true = |c: &Candidate| solution.get(c.cell) == Some(c.digit);
            for step in steps {
                let step = step.unwrap_or_else(|error| panic!("{error}: {puzzle:?}"));
                let (placed, struck) = (step.placement(), step.eliminations());
                assert!(placed.iter().all(is_true) && !struck.iter().any(is_true), "{puzzle:?}");
                struck.iter().for_each(|&struck| position.eliminate(struck));
                placed.into_iter().for_each(|placed| position.place(placed));
            }
            assert_eq!(position.grid(), solution, "{puzzle:?}");
        }
        (steps, _) => panic!("{steps:?}, but {} solutions: {puzzle:?}", solutions.len()),
    }
}

#[test]
fn every_solver_gives_the_same_answer() {
    let effort: u64 =
        std::env::var("CSP_EFFORT").map_or(1, |text| text.parse().expect("CSP_EFFORT is a number"));
    let solver = Solver::new().solution_limit(MOST as u64).keep(MOST);
    let wide = (layout(3, 4, Variant::Classic), 1);
    for (layout, seeds) in layouts().map(|layout| (layout, 4)).into_iter().chain([wide]) {
        let puzzles = Vec::from_iter((0..seeds * effort).flat_map(|seed| relatives(layout, seed)));
        // This is the kernel on 9x9, and elsewhere both of the engine's methods in turns.
        let answers = solver.solve_batch(&puzzles);
        for (puzzle, answer) in puzzles.iter().zip(&answers) {
            let expected = sorted(answer.solutions(), puzzle);
            for method in [Method::Backtracking, Method::Learning] {
                let other = solver.clone().engine(Options::new().method(method)).solve(puzzle);
                let found = sorted(other.solutions(), puzzle);
                let counts = [&other, answer].map(|answer| (answer.status(), answer.count()));
                assert_eq!(counts[0], counts[1], "{method:?} on {puzzle:?}");
                // Searches that stop early may have met different solutions.
                assert!(found.len() == MOST || found == expected, "{method:?} on {puzzle:?}");
            }
            assert_strategies_agree(puzzle, &expected);
        }
        let tally = [Status::Unique, Status::Multiple, Status::Unsolvable]
            .map(|status| answers.iter().filter(|answer| answer.status() == status).count());
        println!("{} {:?}: unique, several, none: {tally:?}", layout.shape(), layout.variant());
        assert!(seeds == 1 || !tally.contains(&0), "a kind of puzzle is missing");
    }
}
