//! The puzzles one move away. `{-2+1}` takes two orbits of clues away and adds one, and so on.

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Answer, Cell, Grid, Solver, Status};

use super::repair::Repair;
use super::witnesses::Witnesses;
use super::{ProperPuzzle, WalkError};

/// About how many grids go to the solver at once. Fewer leave the kernel's lanes idle, and more
/// are searched before the witnesses that would have spared them are in.
const BATCH: usize = 64;
/// How many solutions of a grid are kept whole, when orbits have several cells.
const WITNESSES: usize = 256;

/// Which moves to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MoveSet {
    /// `{-1}`, `{+1}` and `{-1+1}`.
    Near,
    /// Those and `{-2+1}`.
    Wide,
}

/// Makes moves, and counts the searches that they take.
pub(super) struct Moves<'a> {
    pub(super) orbits: &'a [Vec<Cell>],
    pub(super) random: &'a mut Random,
    pub(super) searches_left: u64,
    pub(super) deadline: &'a Deadline,
}

impl Moves<'_> {
    /// The neighbours within `reach`, some of them more than once.
    ///
    /// An orbit that is redundant is only removed: its repairs are the `{+1}` of what is left.
    pub(super) fn neighbours(
        &mut self,
        from: &ProperPuzzle,
        reach: MoveSet,
    ) -> Result<Vec<ProperPuzzle>, WalkError> {
        let ProperPuzzle { puzzle, solution } = from;
        let (given, empty): (Vec<_>, Vec<_>) =
            self.orbits.iter().partition(|orbit| puzzle.get(orbit[0]).is_some());
        let room = if self.orbits.len() < puzzle.values().len() { WITNESSES } else { 0 };
        let same_solution = |puzzle| ProperPuzzle { puzzle, solution: solution.clone() };

        let (mut found, mut needed, mut repairs) = (Vec::new(), Vec::new(), Vec::new());
        let bases: Vec<Grid> = given.iter().map(|orbit| without(puzzle, orbit)).collect();
        let answers = self.solve(&bases)?;
        for ((orbit, base), answer) in given.into_iter().zip(bases).zip(answers) {
            if answer.status() == Status::Unique {
                found.push(same_solution(base));
                continue;
            }
            let mut witnesses = Witnesses::new(puzzle.shape(), room);
            answer.solutions().iter().chain([solution]).for_each(|grid| witnesses.insert(grid));
            repairs.push(Repair::new(base, self.orbits, witnesses, self.random));
            needed.push(orbit);
        }
        self.finish(&mut repairs, &mut found)?;

        // What fails to repair one removal fails to repair it and another, so pairs start with
        // the witnesses of both, and have little left to try.
        if reach == MoveSet::Wide {
            for (last, repair) in repairs.iter().enumerate() {
                let base = without(puzzle, needed[last]);
                let pair = |(orbit, other): (&&Vec<Cell>, &Repair)| {
                    let witnesses = repair.witnesses.union(&other.witnesses);
                    Repair::new(without(&base, orbit), self.orbits, witnesses, self.random)
                };
                let mut pairs: Vec<_> = needed.iter().zip(&repairs[..last]).map(pair).collect();
                self.finish(&mut pairs, &mut found)?;
            }
        }

        found.extend(empty.into_iter().map(|orbit| {
            let mut puzzle = puzzle.clone();
            orbit.iter().for_each(|&cell| puzzle.set(cell, solution.get(cell)));
            same_solution(puzzle)
        }));
        Ok(found)
    }

    /// Runs `repairs` side by side, a few probes of each to a batch.
    fn finish(
        &mut self,
        repairs: &mut [Repair],
        found: &mut Vec<ProperPuzzle>,
    ) -> Result<(), WalkError> {
        let mut busy = repairs.len();
        while busy > 0 {
            let share = BATCH.div_ceil(busy);
            let (mut probes, mut grids) = (Vec::new(), Vec::new());
            busy = 0;
            for (index, repair) in repairs.iter_mut().enumerate() {
                let before = grids.len();
                for (probe, grid) in std::iter::from_fn(|| repair.next_probe()).take(share) {
                    probes.push((index, probe));
                    grids.push(grid);
                }
                busy += usize::from(grids.len() > before);
            }
            for ((index, probe), answer) in probes.iter().zip(&self.solve(&grids)?) {
                found.extend(repairs[*index].settle(probe, answer));
            }
        }
        Ok(())
    }

    fn solve(&mut self, grids: &[Grid]) -> Result<Vec<Answer>, WalkError> {
        if self.deadline.has_passed() {
            return Err(WalkError::Deadline);
        }
        let left = self.searches_left.checked_sub(grids.len() as u64);
        self.searches_left = left.ok_or(WalkError::Spent)?;
        Ok(Solver::new().solve_batch(grids))
    }
}

pub(super) fn without(puzzle: &Grid, orbit: &[Cell]) -> Grid {
    let mut rest = puzzle.clone();
    orbit.iter().for_each(|&cell| rest.set(cell, None));
    rest
}
