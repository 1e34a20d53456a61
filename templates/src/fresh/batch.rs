//! Digs many 9x9 puzzles in step, so that each round's uniqueness checks are one batch.

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Cell, Grid, Shape, Solver, Status};

use super::dig::{THOROUGH_NODES, prove};
use super::{can_remove, clear, restore};

/// A puzzle for each of `solutions`, from which no orbit can go without passing `floor` clues.
pub(super) fn dig(
    solutions: &[Grid],
    orbits: &[Vec<Cell>],
    floor: usize,
    random: &mut Random,
) -> Vec<Grid> {
    let solver = Solver::new().keep(0);
    let orders: Vec<_> = solutions.iter().map(|_| random.shuffled(orbits)).collect();
    let mut puzzles = solutions.to_vec();
    for round in 0..orbits.len() {
        for (puzzle, order) in puzzles.iter_mut().zip(&orders) {
            if can_remove(puzzle, order[round], floor) {
                clear(puzzle, order[round]);
            }
        }
        for (index, answer) in solver.solve_batch(&puzzles).iter().enumerate() {
            if answer.status() != Status::Unique {
                restore(&mut puzzles[index], orders[index][round], &solutions[index]);
            }
        }
    }
    puzzles
}

/// Whether each clue of a proper `puzzle` is proved to be necessary.
pub(crate) fn is_minimal(puzzle: &Grid, deadline: &Deadline) -> bool {
    let mut lesser = puzzle.filled().map(|(cell, _)| {
        let mut lesser = puzzle.clone();
        lesser.set(cell, None);
        lesser
    });
    if puzzle.shape() != Shape::NINE {
        return lesser.all(|grid| prove(&grid, THOROUGH_NODES, deadline) == Status::Multiple);
    }
    let answers = Solver::new().keep(0).solve_batch(&Vec::from_iter(lesser));
    answers.iter().all(|answer| answer.status() == Status::Multiple)
}
