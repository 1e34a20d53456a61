//! An assumption that the other techniques lead to an impossibility.

use std::ops::ControlFlow::{self, Continue};
use std::rc::Rc;

use csp_puzzles::sudoku::Candidate;

use super::candidates::Candidates;
use super::inference::{Inference, Memo};
use super::proof::Proof;
use super::propagator::{Conflict, Propagator};
use super::technique::Technique;
use super::writer;
use crate::board::Board;
use crate::{Findings, Flow};

/// The most steps of a short proof, and those tried in looking for one.
const SHORT: usize = 4;
const SHORT_TRAIL: usize = 30;
/// The inferences after which a search that has a proof stops looking for a shorter one.
const ENOUGH_WORK: usize = 20_000;
/// Those after which any search stops.
const MOST_WORK: usize = 3_000_000;
/// A nested proof that takes more to find is too long to read.
const MOST_NESTED_WORK: usize = 250_000;
/// The most candidates of a cell in which a nested proof makes an assumption.
const MOST_NESTED_CANDIDATES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Length {
    Short,
    Any,
    /// Further assumptions are refuted under the first.
    Nested,
}

pub(crate) fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    length: Length,
) -> Flow {
    let (root, deadline) = (Candidates::of(board.position()), found.deadline());
    let mut propagator = Propagator::new(board.network(), root.clone(), deadline);
    propagator.memo = Memo::active();
    propagator.settle();
    let most_work = if length == Length::Nested { MOST_NESTED_WORK } else { MOST_WORK };
    let mut proofs = Vec::new();
    for assumed in propagator.assumptions(board.side) {
        found.check_time()?;
        let has_enough = !proofs.is_empty() && !found.wants_all();
        if propagator.work > if has_enough { ENOUGH_WORK } else { most_work } {
            break;
        }
        let most = if length == Length::Short { SHORT_TRAIL } else { usize::MAX };
        let mut conflict = propagator.assume(assumed, Technique::MEDIUM, most).err();
        if length == Length::Nested {
            // Without a lemma it would be a plain contradiction.
            conflict = if conflict.is_none() { nest(&mut propagator, found)? } else { None };
        }
        let proof = conflict.map(|conflict| Proof::new(&mut propagator, (assumed, 0), conflict));
        proofs.extend(proof.filter(|proof| length != Length::Short || proof.len() <= SHORT));
        propagator.undo(0);
    }
    found.check_time()?;
    // The fewer candidates the cell has, the more is gained.
    proofs.sort_by_key(|proof| proof.len() + 2 * root.get(proof.assumed.cell).len());
    proofs.iter().try_for_each(|proof| {
        found
            .eliminate([proof.assumed], |words| writer::proof(board.network(), &root, proof, words))
    })
}

/// Refutes further assumptions, until that gives a conflict or none is left.
fn nest<const W: usize>(
    propagator: &mut Propagator<'_, W>,
    found: &mut Findings<'_>,
) -> ControlFlow<(), Option<Conflict>> {
    loop {
        let before = propagator.trail.len();
        for assumed @ Candidate { cell, digit } in propagator.assumptions(MOST_NESTED_CANDIDATES) {
            found.check_time()?;
            let (start, candidates) = (propagator.trail.len(), &propagator.candidates);
            if propagator.work > MOST_NESTED_WORK {
                return Continue(None);
            }
            if !(candidates.open() & candidates.cells_with(digit)).contains(cell) {
                continue;
            }
            let conflict = propagator.assume(assumed, Technique::MEDIUM, usize::MAX).err();
            let lemma = conflict.map(|conflict| Proof::new(propagator, (assumed, start), conflict));
            propagator.undo(start);
            if let Some(lemma) = lemma {
                let outcome = propagator.apply(Inference::Refuted(assumed));
                propagator.trail[start].lemma = Some(Rc::new(lemma));
                if let Err(conflict) =
                    outcome.and_then(|()| propagator.run(Technique::MEDIUM, usize::MAX))
                {
                    return Continue(Some(conflict));
                }
            }
        }
        if propagator.trail.len() == before {
            return Continue(None);
        }
    }
}
