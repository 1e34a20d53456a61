//! Entries to templates. Nothing that a text says of a puzzle is taken on trust.

use csp_puzzles::sudoku::{Answer, Grid, Shape, Solver, Status};
use csp_strategies::Difficulty;

use super::limits::PROOF_TIME;
use super::text::Entry;
use super::{BankError, EntryError, Template};
use crate::calibration::max_clues;

/// Enough 9x9 puzzles to keep the kernel's lanes full.
const BATCH: usize = 256;

/// The template of each entry, or the fault of the first that has one.
pub(super) fn templates(entries: &[Entry]) -> Result<Vec<Template>, BankError> {
    let solver = Solver::new().time_limit(PROOF_TIME);
    // Other sizes go one by one, as each may take all of its time.
    let on_kernel = |a: &Entry, b: &Entry| [a, b].iter().all(|e| e.puzzle.shape() == Shape::NINE);
    let mut templates = Vec::with_capacity(entries.len());
    for batch in entries.chunk_by(on_kernel).flat_map(|run| run.chunks(BATCH)) {
        let puzzles: Vec<Grid> = batch.iter().map(|entry| entry.puzzle.clone()).collect();
        for (entry, answer) in batch.iter().zip(solver.solve_batch(&puzzles)) {
            templates.push(template(entry, &answer).map_err(|cause| cause.at(entry.line))?);
        }
    }
    Ok(templates)
}

fn template(entry: &Entry, answer: &Answer) -> Result<Template, EntryError> {
    let puzzle = &entry.puzzle;
    let solution = match answer.status() {
        Status::Unique => &answer.solutions()[0],
        Status::Multiple => return Err(EntryError::SeveralSolutions),
        Status::Solved | Status::Unknown => return Err(EntryError::Unproven),
        Status::Unsolvable => {
            let clash = puzzle.clash().map(|clash| EntryError::Clash(clash.cells));
            return Err(clash.unwrap_or(EntryError::NoSolution));
        }
    };
    if entry.solution.as_ref().is_some_and(|stated| stated != solution) {
        return Err(EntryError::WrongSolution);
    }
    let shape = puzzle.shape();
    let (found, most) = (puzzle.filled().count(), max_clues(shape));
    if found > most {
        return Err(EntryError::TooManyClues { found, most, shape });
    }
    match (Difficulty::of(puzzle), entry.difficulty) {
        (found, Some(stated)) if found != stated => {
            Err(EntryError::WrongDifficulty { found, stated })
        }
        (found, _) => Ok(Template::new(puzzle.clone(), solution.clone(), found)),
    }
}
