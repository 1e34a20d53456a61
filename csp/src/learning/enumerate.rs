//! Moves on from a solution: by a bound on the objective, a blocking clause or a flipped decision.

use super::CdclSearch;
use crate::observer::Observer;
use crate::propagation::{ClauseMeta, NO_RULE};
use crate::search::{Space, State};
use crate::store::{Atom, Conflict, Reason};

impl CdclSearch {
    /// Whether there are as many blocking clauses as there may be.
    pub(super) fn is_flipping(&self) -> bool {
        self.blocked >= self.options.tuning.max_blocking_clauses
    }

    /// Backtracks chronologically: undoes decision `level`, whose subtree is finished, and asserts
    /// its negation.
    pub(super) fn flip_decision(&mut self, level: usize, observer: &mut Observer<'_>) -> State {
        let last = self.space.store.decisions(level).next_back();
        self.backtrack_level = level.saturating_sub(1);
        self.backtrack_to(self.backtrack_level, observer);
        let Some(decision) = last else { return State::Exhausted };
        self.space.store.enqueue_atom(!decision.atom, Reason::AllDecisions);
        State::Open
    }

    pub(super) fn leave_solution(&mut self, observer: &mut Observer<'_>) -> State {
        let is_flipping = self.is_flipping();
        let Space { problem, store, brancher, stats, .. } = &mut self.space;
        if let Some(objective) = &mut problem.objective {
            self.is_probing = objective.improve(store, stats.conflicts, 0);
        } else if is_flipping {
            let decisions = store.decisions(store.decision_level());
            let level = decisions.take_while(|fact| !brancher.is_hidden(fact.atom.var)).count();
            return self.flip_decision(level, observer);
        }
        let values = self.space.values();
        self.exclude_solution(&values, observer).map_or(State::Exhausted, |()| State::Open)
    }

    /// Backtracks to level 0, and excludes the solution `values` by an objective bound or a
    /// blocking clause.
    pub(super) fn exclude_solution(
        &mut self,
        values: &[i64],
        observer: &mut Observer<'_>,
    ) -> Result<(), Conflict> {
        self.backtrack_level = 0;
        self.backtrack_to(0, observer);
        if let Some(objective) = &mut self.space.problem.objective {
            objective.import_solution(values);
            self.best = values.to_vec();
            return self.space.assert_bound(observer);
        }
        self.blocked += 1;
        if self.is_flipping() {
            (self.follows_phases, self.follows_ordering) = (true, true);
        }
        let Space { problem, store, engine, brancher, .. } = &mut self.space;
        let projection = problem.variables.declared().filter(|&var| !brancher.is_hidden(var));
        let atoms = projection.map(|var| Atom::is_not(var, values[var.index()]));
        store.set_reason(Reason::AllDecisions);
        engine.add_clause_of(NO_RULE, ClauseMeta::PERMANENT, atoms, store)
    }
}
