//! How far the techniques of each difficulty get, without taking steps one by one.

use csp::Deadline;
use csp_puzzles::sudoku::{Candidate, DigitSet, Position};

use super::candidates::Candidates;
use super::inference::Inference;
use super::network::Network;
use super::propagator::{Conflict, Propagator};
use super::technique::Technique;
use crate::Difficulty;

/// The most steps that follow an assumption in a hard puzzle that is [finished](grade).
const MOST_STEPS: usize = 16;

/// The least difficulty, up to `hardest`, whose techniques finish `position`, or else the digits
/// that they leave in each cell. Those of a hard puzzle refute one of a cell's two candidates.
pub(crate) fn grade<const W: usize>(
    network: &Network<W>,
    position: &Position,
    hardest: Difficulty,
    deadline: &Deadline,
) -> Result<Difficulty, Vec<DigitSet>> {
    let mut propagator = Propagator::new(network, Candidates::of(position), deadline);
    for difficulty in Difficulty::ALL.into_iter().filter(|&it| it <= hardest) {
        let outcome = match difficulty {
            Difficulty::Easy => propagator.run(Technique::EASY, usize::MAX),
            Difficulty::Medium => propagator.run(Technique::MEDIUM, usize::MAX),
            Difficulty::Hard => refute(&mut propagator, deadline),
        };
        match outcome {
            Err(_) => break,
            Ok(()) if propagator.candidates.open().is_empty() => return Ok(difficulty),
            Ok(()) => {}
        }
    }
    Err(propagator.candidates.domains(position.layout().cells()).into_vec())
}

fn refute<const W: usize>(
    propagator: &mut Propagator<'_, W>,
    deadline: &Deadline,
) -> Result<(), Conflict> {
    loop {
        let before = propagator.trail.len();
        for assumed @ Candidate { cell, .. } in propagator.assumptions(2) {
            if propagator.candidates.open().contains(cell) {
                let start = propagator.trail.len();
                let fails = propagator.assume(assumed, Technique::EASY, MOST_STEPS).is_err();
                propagator.undo(start);
                if fails {
                    propagator.apply(Inference::Refuted(assumed))?;
                    propagator.run(Technique::MEDIUM, usize::MAX)?;
                }
            }
        }
        if propagator.trail.len() == before || deadline.has_passed() {
            return Ok(());
        }
    }
}
