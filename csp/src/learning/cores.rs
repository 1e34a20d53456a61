//! Core-guided search: OLL (Andres, Kaufmann, Matheis and Schaub, 2012), for integer terms (Gange,
//! Berg, Demirović and Stuckey, 2020).
//!
//! It assumes that each term of the cost is at its least. A core of those assumptions raises the lower
//! bound, and gives way to a new term for its total. The heaviest terms come first (stratification),
//! and the totals wait until a stratum has no more cores (weight-aware core extraction).

use std::sync::Arc;

use super::CdclSearch;
use crate::budget::Budget;
use crate::model::{Linear, Node, Rule};
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::search::{CompleteSearch, Costs, Problem, Space, State};
use crate::store::{Atom, Reason, Store, VarId};
use crate::{MAX_VALUE, Options};

/// A stratum that is neither satisfied nor refuted in this many conflicts is joined by the next.
const CONFLICTS_PER_STRATUM: u64 = 300;
/// The bound of a term with a wider range than this rises in steps that double.
const MOST_TO_COUNT: i64 = 64;

/// A weight, whose sign says which way the variable costs more.
type Term = (i64, VarId);

/// Variables with signs, whose total is at least `least`, and costs `weight` for each unit.
struct Core {
    members: Vec<Term>,
    least: i128,
    weight: i64,
}

pub(crate) struct CoreGuidedSearch {
    cdcl: CdclSearch,
    /// The cost is at least the constant, plus the terms, plus the totals of the waiting cores.
    constant: i128,
    terms: Vec<Term>,
    waiting: Vec<Core>,
    /// The least weight of the terms that are assumed.
    stratum: i64,
    /// The index of each assumed term, and its assumption. None between two solves.
    assumed: Option<Vec<(usize, Atom)>>,
    /// Whether the assumptions are a core that is being tried in reverse, which often shrinks it.
    is_trimming: bool,
    /// How far above its least the one term that is being exhausted is allowed to go.
    step: i64,
    /// The count of conflicts at which the stratum ends.
    last_conflict: u64,
}

/// The least that `sign(weight) * var` can be.
fn least((weight, var): Term, store: &Store) -> i64 {
    if weight > 0 { store.min(var) } else { -store.max(var) }
}

/// That `sign(weight) * var` is at most `most`.
fn at_most((weight, var): Term, most: i64) -> Atom {
    if weight > 0 { Atom::at_most(var, most) } else { Atom::at_least(var, -most) }
}

impl CoreGuidedSearch {
    pub fn new(problem: &Problem, costs: &Costs, options: &Options, budget: Budget) -> Self {
        Self {
            cdcl: CdclSearch::new(problem, options, budget, None),
            constant: costs.constant,
            terms: costs.terms.clone(),
            waiting: Vec::new(),
            stratum: costs.terms.iter().map(|term| term.0.abs()).max().unwrap_or(1),
            assumed: None,
            is_trimming: false,
            step: 0,
            last_conflict: 0,
        }
    }

    /// Raises the bound on the cost at the root, and lowers each term's to what the gap allows
    /// (hardening).
    fn tighten_bounds(&mut self) -> Result<(), Halt> {
        let Space { problem, store, budget, .. } = &mut self.cdcl.space;
        let Some(objective) = &problem.objective else { return Ok(()) };
        budget.charge(self.terms.len() as u64);
        self.terms.retain(|term| term.0 != 0);
        let of_terms =
            self.terms.iter().map(|&it| i128::from(it.0.abs()) * i128::from(least(it, store)));
        let of_cores = self.waiting.iter().map(|core| i128::from(core.weight) * core.least);
        let bound = self.constant + of_terms.chain(of_cores).sum::<i128>();
        let gap = i128::from(objective.cost_bounds(store).1) - bound;
        if gap < 0 {
            return Err(Halt::Conflict);
        }
        let gap = i64::try_from(gap).unwrap_or(i64::MAX);
        let hardened = |&term: &Term| {
            at_most(term, least(term, store) + (gap / term.0.abs()).min(2 * MAX_VALUE))
        };
        let mut atoms = Vec::from_iter(self.terms.iter().map(hardened));
        atoms.push(!objective.costing_at_most(bound.max((-4 * MAX_VALUE).into()) as i64 - 1));
        store.set_reason(Reason::AllDecisions);
        Ok(atoms.into_iter().try_for_each(|atom| store.apply(atom))?)
    }

    fn begin_solve(&mut self) -> Result<(), Halt> {
        let none = &mut Observer::none();
        self.cdcl.assume(Vec::new());
        self.cdcl.space.propagate(none)?;
        self.tighten_bounds()?;
        self.cdcl.space.propagate(none)?;
        let Space { store, stats, .. } = &self.cdcl.space;
        let is_assumed =
            |(_, term): &(usize, &Term)| term.0.abs() >= self.stratum && !store.is_fixed(term.1);
        let assumed = self.terms.iter().enumerate().filter(is_assumed);
        let assumed =
            assumed.map(|(index, &term)| (index, at_most(term, least(term, store)))).collect();
        (self.last_conflict, self.is_trimming) = (stats.conflicts + CONFLICTS_PER_STRATUM, false);
        self.step = 0;
        self.assume(assumed);
        Ok(())
    }

    fn assume(&mut self, assumed: Vec<(usize, Atom)>) {
        self.cdcl.assume(assumed.iter().map(|it| it.1).collect());
        self.assumed = Some(assumed);
    }

    /// Takes the least weight of the core's terms from each, and gives it to their total.
    fn relax_core(&mut self, assumed: &[(usize, Atom)]) {
        let core = Vec::from_iter(self.cdcl.core().iter().rev().map(|&index| assumed[index]));
        if core.len() > 2 && (!self.is_trimming || core.len() < assumed.len()) {
            self.is_trimming = true;
            return self.assume(core);
        }
        self.cdcl.assume(Vec::new());
        // The root already has what a core of one says.
        if let [(index, _)] = core[..] {
            return self.exhaust(index);
        }
        let weight = core.iter().map(|it| self.terms[it.0].0.abs()).min().unwrap_or(0);
        let (mut members, mut least) = (Vec::new(), 1);
        for (index, atom) in core {
            let sign = self.terms[index].0.signum();
            self.terms[index].0 -= sign * weight;
            members.push((sign, atom.var));
            least += i128::from(sign * atom.value);
        }
        self.waiting.push(Core { members, least, weight });
    }

    /// Assumes only that a term whose bound has just risen rises little more (core exhaustion). A wide
    /// one would otherwise take a core for each value.
    fn exhaust(&mut self, index: usize) {
        let (term, store) = (self.terms[index], &self.cdcl.space.store);
        self.step = 2 * self.step + 1;
        if store.max(term.1) - store.min(term.1) > self.step.max(MOST_TO_COUNT) {
            self.assume(vec![(index, at_most(term, least(term, store) + self.step))]);
        }
    }

    /// Gives the waiting cores their totals, or with none, lets in lighter terms. Says whether there
    /// was either to do.
    fn widen(&mut self) -> bool {
        if !self.waiting.is_empty() {
            self.add_totals();
            return true;
        }
        let weights = self.terms.iter().map(|term| term.0.abs());
        let next = weights.filter(|weight| (1..self.stratum).contains(weight)).max();
        next.map(|next| self.stratum = (next / 2).max(1)).is_some()
    }

    fn add_totals(&mut self) {
        self.cdcl.assume(Vec::new());
        let mut problem = self.cdcl.space.problem.clone();
        for Core { members, least, weight } in std::mem::take(&mut self.waiting) {
            let store = &self.cdcl.space.store;
            let most: i128 = members
                .iter()
                .map(|&(sign, var)| -i128::from(self::least((-sign, var), store)))
                .sum();
            let terms = members.iter().map(|&(sign, var)| (sign.into(), var.into())).collect();
            let fits = least <= most && most.max(-least) <= MAX_VALUE.into();
            let Some((sum, args)) = Linear::new(terms, 0, &problem.variables).ok().filter(|_| fits)
            else {
                self.constant += i128::from(weight) * least;
                continue;
            };
            let total = problem.variables.auxiliary(least as i64, most as i64);
            let node = Node { operator: Arc::new(sum), args, result: total.into() };
            Arc::make_mut(&mut problem.rules).push(Rule::new(None, Vec::new(), node));
            self.terms.push((weight, total));
        }
        self.cdcl.space.budget.charge(2 * (problem.rules.len() + problem.variables.len()) as u64);
        self.cdcl.extend(&problem, self.cdcl.space.budget.clone());
    }

    fn advance(&mut self) -> State {
        let Some(assumed) = self.assumed.take() else { return State::after(self.begin_solve()) };
        let state = self.cdcl.step(&mut Observer::none());
        if state == State::Exhausted && !self.cdcl.core().is_empty() {
            self.relax_core(&assumed);
        } else if !state.is_busy() || self.cdcl.space.stats.conflicts < self.last_conflict {
            self.assumed = Some(assumed);
        } else if !self.widen() {
            (self.assumed, self.last_conflict) = (Some(assumed), u64::MAX);
        }
        self.cdcl.space.state
    }

    fn leave_solution(&mut self) {
        if self.cdcl.space.state == State::Solved {
            self.assumed = None;
            if self.cdcl.step(&mut Observer::none()).is_busy() {
                self.widen();
            }
        }
    }
}

impl CompleteSearch for CoreGuidedSearch {
    fn space(&self) -> &Space {
        &self.cdcl.space
    }

    fn step(&mut self, _: &mut Observer<'_>) -> State {
        self.leave_solution();
        if self.cdcl.space.state.is_busy() {
            self.cdcl.space.state = self.advance();
        }
        self.cdcl.space.state
    }

    fn import_solution(&mut self, values: &[i64], observer: &mut Observer<'_>) {
        self.leave_solution();
        self.cdcl.import_solution(values, observer);
    }
}
