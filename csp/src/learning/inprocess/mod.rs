//! Inprocessing (Järvisalo, Heule and Biere, 2012): simplifies the clauses between restarts, in a
//! fixed share of the search's work.
//!
//! Every step keeps all the solutions and eliminates no variable, so counting stays exact.

mod equivalences;
mod probe;
mod subsume;
mod vivify;

use super::analysis::ConflictAnalysis;
use super::vsids::Vsids;
use crate::observer::Observer;
use crate::propagation::{ClauseMeta, ClauseRef, Halt, NO_RULE};
use crate::search::Space;
use crate::store::{Atom, Conflict, Literal, Reason};

/// Probing and vivification each get one part in so many of the work since the last round.
const PROBING_SHARE: u64 = 30;
const VIVIFYING_SHARE: u64 = 10;
/// They get at least this much, which takes well under a millisecond.
const LEAST_WORK: u64 = 2000;

pub(super) struct Inprocessor {
    rounds: u64,
    /// The conflicts before the first round, and the count at which the next is due.
    interval: u64,
    due: u64,
    /// The work that had been done when the last round ended.
    spent: u64,
    /// The Boolean variable that is probed next.
    next_probe: usize,
}

impl Inprocessor {
    pub fn new(interval: u64) -> Self {
        Self { rounds: 0, interval, due: interval, spent: 0, next_probe: 0 }
    }

    pub fn is_due(&self, conflicts: u64) -> bool {
        conflicts >= self.due
    }

    pub fn has_run(&self) -> bool {
        self.rounds > 0
    }

    /// Takes no share of `work`, which has been done but was no search.
    pub fn leave_out(&mut self, work: u64) {
        self.spent += work;
    }

    /// Runs one round, from the fixpoint of decision level 0. It ends at that level.
    pub fn run(
        &mut self,
        space: &mut Space,
        analysis: &mut ConflictAnalysis,
        vsids: &Vsids,
    ) -> Result<(), Halt> {
        self.rounds += 1;
        self.due = space.stats.conflicts + self.interval * (1 + self.rounds);
        let work = space.budget.spent() - self.spent;
        space.store.keep_phases(true);
        let mut steps = || {
            probe::probe(space, &mut self.next_probe, LEAST_WORK + work / PROBING_SHARE)?;
            space.engine.clauses.implications.simplify(space.store.assigns());
            equivalences::substitute(space, work)?;
            subsume::subsume(space, LEAST_WORK + work / PROBING_SHARE)?;
            space.propagate(&mut Observer::none())?;
            vivify::vivify(space, analysis, vsids, LEAST_WORK + work / VIVIFYING_SHARE)
        };
        let result = steps();
        space.store.backtrack_to(0);
        space.store.keep_phases(false);
        space.engine.clauses.collect_garbage(&mut space.store);
        self.spent = space.budget.spent();
        result
    }
}

/// Decides `literal` on a new decision level, and says whether propagation met no conflict.
fn try_decision(space: &mut Space, literal: Literal) -> Result<bool, Halt> {
    space.store.new_decision_level();
    space.store.enqueue(literal, Reason::Branching, 0);
    match space.propagate(&mut Observer::none()) {
        Ok(()) => Ok(true),
        Err(Halt::Conflict) => Ok(false),
        Err(limit) => Err(limit),
    }
}

/// Adds a clause that the others imply, at decision level 0.
fn add_implied(space: &mut Space, atoms: &[Atom], meta: ClauseMeta) -> Result<(), Conflict> {
    space.store.set_reason(Reason::AllDecisions);
    space.engine.add_clause_of(NO_RULE, meta, atoms.iter().copied(), &mut space.store)
}

/// Puts the clause of `literals`, which is equivalent to it, in the place of `cref`.
fn replace(space: &mut Space, cref: ClauseRef, literals: &[Literal]) -> Result<(), Conflict> {
    let atoms: Vec<Atom> = literals.iter().map(|&literal| space.store.atom_of(literal)).collect();
    let meta = space.engine.clauses.meta(cref);
    let lbd = meta.lbd.min(u16::try_from(literals.len().max(1)).unwrap_or(u16::MAX));
    space.engine.clauses.mark_garbage(cref);
    add_implied(space, &atoms, ClauseMeta { lbd, ..meta })
}
