//! What follows a conflict: analysis, bumping, the backjump, and the learnt clause.

use super::{CdclSearch, reduce};
use crate::Limit;
use crate::observer::Observer;
use crate::propagation::NO_RULE;
use crate::search::{Space, State};
use crate::store::{Fact, Reason, Relation};

/// The work of the simplest analysis, in runs of a cheap propagator.
const ANALYSIS_WORK: u64 = 30;
/// `x != v` says less than `x = v` or a bound does, so it raises an activity by less.
const REMOVAL_BUMP: f64 = 0.3;

impl CdclSearch {
    /// Analyses the conflict, learns the first-UIP clause, backjumps, and asserts the clause.
    pub(super) fn learn(&mut self, observer: &mut Observer<'_>) -> Result<State, Limit> {
        let Space { store, engine, budget, .. } = &mut self.space;
        let level =
            if store.decision_level() == 0 { 0 } else { self.analysis.begin(store, engine) };
        if level <= self.backtrack_level {
            return Ok(self.flip_decision(level, observer));
        }
        self.target.offer(level - 1, store);
        self.analysis.resolve(level, store, engine, budget)?;
        self.analysis.minimise(store, engine, budget)?;
        reduce::bump_clauses(&mut self.analysis, &mut engine.clauses, store);
        let (lbd, backjump_level) = self.make_clause();
        self.bump_variables();

        let Space { store, engine, budget, stats, .. } = &mut self.space;
        self.restart_policy.update(lbd, stats.conflicts);
        let skipped = level - backjump_level - 1;
        let proof_size = self.estimator.update(&self.analysis.clauses, &engine.clauses, skipped);
        stats.nogoods += 1;
        let work = std::mem::take(&mut self.analysis.work) / 4 + self.analysis.marked.len();
        budget.charge(ANALYSIS_WORK + work as u64);
        if let Some(port) = &mut self.port {
            port.export(&self.literals, lbd, store);
        }
        let (reason, data) = match self.literals[..] {
            [_] => (Reason::AllDecisions, 0),
            _ => engine.clauses.add(&self.literals, NO_RULE, reduce::meta(lbd, proof_size)),
        };
        self.backtrack_to(backjump_level.max(self.backtrack_level), observer);
        self.space.store.enqueue(self.literals[0], reason, data);
        Ok(State::Open)
    }

    /// Negates the nogood into `literals`, and returns its LBD and its backjump level. The second
    /// literal, which will be watched, is of that level.
    fn make_clause(&mut self) -> (usize, usize) {
        let store = &mut self.space.store;
        let mut nogood = std::mem::take(&mut self.analysis.nogood);
        let lbd = self.analysis.lbd(nogood.iter().map(Fact::pos), store);
        if let Some(second) = (1..nogood.len()).max_by_key(|&index| nogood[index].pos()) {
            nogood.swap(1, second);
        }
        let backjump_level = nogood.get(1).map_or(0, |fact| store.level_of(fact.pos()));
        self.literals.clear();
        for fact in &nogood {
            let known = store.entry(fact.pos()).literal().filter(|_| fact.origin.is_whole());
            self.literals.push(!known.unwrap_or_else(|| store.literal(fact.atom)));
        }
        self.analysis.nogood = nogood;
        (lbd, backjump_level)
    }

    fn bump_variables(&mut self) {
        let store = &mut self.space.store;
        let has_own_choices = self.options.is_free || self.phase_levels < store.decision_level();
        if !self.follows_ordering && has_own_choices {
            self.analysis.for_each_involved(store, |atom, literal, store| {
                let literal = literal.or_else(|| store.find_literal(atom)).or_else(|| {
                    // A literal for every bound of a wide domain would cost too much.
                    let (min, max) = store.root().bounds(atom.var);
                    (max - min < 64).then(|| store.literal(atom))
                });
                if let Some(literal) = literal {
                    let weight = if atom.relation == Relation::Ne { REMOVAL_BUMP } else { 1.0 };
                    self.vsids.bump(literal.bool_var(), weight);
                }
            });
        }
        self.vsids.decay(self.restart_policy.decay());
    }
}
