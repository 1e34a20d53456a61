//! Forcing chains and nets: assume something, and follow it as far as it goes.

mod contradiction;
mod verity;

use csp_puzzles::sudoku::Candidate;

use super::implications::{Literal, Rules};
use crate::board::Board;
use crate::{Findings, Flow, Reason, Words};

/// The most work for one search, in facts followed. Past it, what has been found stands.
const MOST_WORK: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Each step follows from one other.
    Chain,
    /// A step may rest on several.
    Net,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    /// An assumption leads to an impossibility.
    Contradiction,
    /// Assumptions of which one must hold all lead to the same.
    Verity,
}

pub(crate) fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    reach: Reach,
    proof: Proof,
) -> Flow {
    let before = found.found.len();
    let rules = if reach == Reach::Chain { Rules::Links } else { Rules::Singles };
    match proof {
        Proof::Contradiction => contradiction::find(board, found, rules)?,
        Proof::Verity => verity::find(board, found, rules)?,
    }
    match (reach, proof) {
        (Reach::Net, Proof::Contradiction) => contradiction::find(board, found, Rules::Basics),
        // These are the longest arguments of all, so they are not listed beside plainer ones.
        (Reach::Net, Proof::Verity) if found.found.len() == before => {
            verity::find(board, found, Rules::Basics)
        }
        _ => Flow::Continue(()),
    }
}

/// Every candidate, those of the tightest cells first, as a capped search gets most from them.
fn candidates<const W: usize>(board: &Board<W>) -> Vec<Candidate> {
    let mut all: Vec<Candidate> = board.candidates_in(board.empty(), board.digits()).collect();
    all.sort_by_key(|candidate| board.candidates(candidate.cell).len());
    all
}

fn report(
    found: &mut Findings<'_>,
    proved: Literal,
    explain: impl FnOnce(&Words) -> Reason,
) -> Flow {
    match proved {
        Literal::On(candidate) => found.place(candidate, explain),
        Literal::Off(candidate) => found.eliminate([candidate], explain),
    }
}
