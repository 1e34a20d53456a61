//! Given digits: enough for deduction to finish, and then no more than it needs.

use csp_puzzles::Random;
use csp_puzzles::sudoku::rules::Clue;
use csp_puzzles::sudoku::{Cell, Grid, Layout};
use csp_strategies::{Difficulty, Grader};

use super::Draft;
use crate::Symmetry;
use crate::board::clue_count;

/// A puzzle of `layout` that is no harder than the draft asks, with its difficulty. It starts
/// from `start` givens, and keeps at least `fewest`.
pub(super) fn givens(
    draft: &Draft<'_>,
    layout: &Layout,
    symmetry: Symmetry,
    [start, fewest]: [usize; 2],
    random: &mut Random,
) -> Option<(Grid, Difficulty)> {
    let (mut puzzle, mut unused) = (Grid::empty(layout), random.shuffled(symmetry.orbits(layout)));
    let grader = Grader::new(puzzle.layout());
    let set = |puzzle: &mut Grid, orbit: &[Cell], is_given: bool| {
        orbit.iter().for_each(|&it| puzzle.set(it, draft.solution.get(it).filter(|_| is_given)));
    };
    let mut given = Vec::new();
    let mut difficulty = loop {
        let next = match (clue_count(&puzzle) >= start).then(|| draft.grade(&grader, &puzzle)) {
            None => unused.len().checked_sub(1)?,
            Some(Ok(difficulty)) => break difficulty,
            // The cells that are most in doubt have the most to tell.
            Some(Err(left)) => {
                let doubt = |cell: &Cell| left[cell.index()].len() - 1;
                (0..unused.len()).max_by_key(|&at| unused[at].iter().map(doubt).sum::<usize>())?
            }
        };
        let orbit = unused.swap_remove(next);
        set(&mut puzzle, &orbit, true);
        given.push(orbit);
    };
    for orbit in given {
        if clue_count(&puzzle) >= fewest + orbit.len() {
            set(&mut puzzle, &orbit, false);
            match draft.grade(&grader, &puzzle) {
                Ok(harder) => difficulty = harder,
                Err(_) => set(&mut puzzle, &orbit, true),
            }
        }
    }
    Some((puzzle, difficulty))
}

/// Takes `clues` away from a puzzle that has them, while deduction can finish it. Those that are
/// not `spare` stay.
pub(super) fn clues(
    draft: &Draft<'_>,
    (mut puzzle, mut difficulty): (Grid, Difficulty),
    mut clues: Vec<Clue>,
    is_spare: impl Fn(&Clue) -> bool,
    random: &mut Random,
) -> Option<(Grid, Difficulty)> {
    random.shuffle(&mut clues);
    for place in (0..clues.len()).rev() {
        if !is_spare(&clues[place]) {
            continue;
        }
        let clue = clues.swap_remove(place);
        let layout = draft.layout(clues.iter().cloned())?;
        let fewer = Grid::from_values(&layout, puzzle.values()).ok()?;
        match draft.grade(&Grader::new(fewer.layout()), &fewer) {
            Ok(harder) => (puzzle, difficulty) = (fewer, harder),
            Err(_) => clues.push(clue),
        }
    }
    Some((puzzle, difficulty))
}
