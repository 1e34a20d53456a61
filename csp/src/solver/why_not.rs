//! A minimal unsatisfiable subset (MUS) of the named constraints, by Junker's QuickXplain (2004).
//!
//! One learning search answers its questions under assumptions, with a selector for each name. It
//! keeps its nogoods, and the last core answers many questions at once. A global constraint would
//! prune less under a condition, so the search is built anew when the globals in question change.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::budget::Budget;
use crate::learning::CdclSearch;
use crate::model::Rule;
use crate::observer::Observer;
use crate::portfolio::Portfolio;
use crate::search::{Problem, State};
use crate::store::Atom;
use crate::{Diagnosis, Error, Event, Limit, Method, Model, Options, Pruning, Solution, Solver};

impl Model {
    /// Why there is no solution: the names of constraints that conflict, and would not if any one
    /// were dropped. `None` if there is a solution.
    ///
    /// Constraints without a name are taken as given, so the list is empty if they conflict by
    /// themselves. Where there are several conflicts, it favours the constraints added first.
    ///
    /// ```
    /// use csp::Model;
    ///
    /// let mut model = Model::new();
    /// let start = model.int("start", 0..=23);
    /// model.add_named("Ann comes at ten", start.ge(10));
    /// model.add_named("not over lunch", start.ne(13));
    /// model.add_named("Bo leaves at nine", start.lt(9));
    /// assert_eq!(model.why_not()?.unwrap(), ["Ann comes at ten", "Bo leaves at nine"]);
    /// # Ok::<(), csp::Error>(())
    /// ```
    pub fn why_not(&self) -> Result<Option<Vec<String>>, Error> {
        match self.solver(Options::new()).why_not()? {
            Diagnosis::Conflict(names) => Ok(Some(names)),
            Diagnosis::Satisfiable(_) => Ok(None),
            Diagnosis::Unknown(_) => Err(Error::OutOfMemory),
        }
    }
}

impl<F: FnMut(Event<'_>)> Solver<'_, F> {
    /// [`Model::why_not`] within limits. It runs several searches, which share the limits on time
    /// and nodes. An observer gets [`Event::Restart`] at the end of each.
    pub fn why_not(mut self) -> Result<Diagnosis, Error> {
        self.validate_for_proof()?;
        let options = Options { solution_limit: None, ..self.options };
        let (model, budget) = (self.model, options.budget());
        let observer = Observer::new(&mut self.observer);
        let mut search =
            QuickXplain { model, options, budget, observer, learner: None, core: None };
        Ok(search.diagnose().unwrap_or_else(Diagnosis::Unknown))
    }
}

struct QuickXplain<'m, 'o> {
    model: &'m Model,
    options: Options,
    budget: Budget,
    observer: Observer<'o>,
    learner: Option<Learner<'m>>,
    /// The latest names that were found to conflict.
    core: Option<Vec<&'m str>>,
}

/// A search that has the logical rules of every name, under its selector, and some names' others.
struct Learner<'m> {
    search: CdclSearch,
    selectors: HashMap<&'m str, Atom>,
    /// The names whose global constraints are posted, in order.
    globals: Vec<&'m str>,
}

impl<'m> QuickXplain<'m, '_> {
    fn diagnose(&mut self) -> Result<Diagnosis, Limit> {
        let mut seen = HashSet::new();
        let names = self.model.rules.iter().filter_map(|rule| rule.name.as_deref());
        let names: Vec<&str> = names.filter(|&name| seen.insert(name)).collect();
        if let Some(solution) = self.solve_afresh(&names.iter().copied().collect())? {
            return Ok(Diagnosis::Satisfiable(solution));
        }
        let needed =
            if names.is_empty() { names } else { self.needed_unless_conflicting(&[], &names)? };
        Ok(Diagnosis::Conflict(needed.into_iter().map(String::from).collect()))
    }

    /// The unnamed rules, and the named ones that are `wanted`.
    fn problem(&self, wanted: impl Fn(&str, &Rule) -> bool) -> Problem {
        let is_kept = |rule: &&Rule| rule.name.as_deref().is_none_or(|name| wanted(name, rule));
        let rules = Arc::new(self.model.rules.iter().filter(is_kept).cloned().collect());
        Problem { rules, ..self.model.problem(None) }
    }

    /// A solution of the unnamed constraints and those with `names`.
    fn solve_afresh(&mut self, names: &HashSet<&str>) -> Result<Option<Solution>, Limit> {
        let problem = self.problem(|name, _| names.contains(name));
        let mut search =
            Portfolio::new(problem, &self.options, self.budget.clone(), !self.observer.is_none());
        let solution = search.advance(&mut self.observer).then(|| search.solution());
        self.observer.notify(Event::Restart);
        search.limit_reached().map_or(Ok(solution), Err)
    }

    fn is_satisfiable(&mut self, names: &[&'m str]) -> Result<bool, Limit> {
        let wanted: HashSet<&str> = names.iter().copied().collect();
        if self.core.as_ref().is_some_and(|core| core.iter().all(|name| wanted.contains(name))) {
            return Ok(false);
        }
        let Options { method, pruning, .. } = self.options;
        if method == Method::Backtracking || pruning != Pruning::Full || !self.observer.is_none() {
            return Ok(self.solve_afresh(&wanted)?.is_some());
        }
        let globals = self.model.rules.iter().filter(|rule| !rule.is_logical());
        let globals = globals.filter_map(|rule| rule.name.as_deref());
        let globals: Vec<&str> = globals.filter(|name| wanted.contains(name)).collect();
        let kept = self.learner.take().filter(|learner| learner.globals == globals);
        let learner = kept.unwrap_or_else(|| self.new_learner(&wanted, globals));
        let Learner { search, selectors, globals } = self.learner.insert(learner);

        let assumed = Vec::from_iter(names.iter().filter_map(|name| selectors.get_key_value(name)));
        search.assume(assumed.iter().map(|selector| *selector.1).collect());
        match search.run_by_turns() {
            State::Stopped(limit) => Err(limit),
            State::Exhausted => {
                let failed = search.core().iter().map(|&index| *assumed[index].0);
                self.core = Some(failed.chain(globals.iter().copied()).collect());
                Ok(false)
            }
            _ => Ok(true),
        }
    }

    fn new_learner(&self, wanted: &HashSet<&str>, globals: Vec<&'m str>) -> Learner<'m> {
        let mut problem = self.problem(|name, rule| wanted.contains(name) && !rule.is_logical());
        let (mut selectors, mut conditional) = (HashMap::new(), Vec::new());
        for rule in self.model.rules.iter().filter(|rule| rule.is_logical()) {
            if let Some(name) = rule.name.as_deref() {
                let new = || Atom::at_least(problem.variables.auxiliary(0, 1), 1);
                conditional.push((*selectors.entry(name).or_insert_with(new), rule));
            }
        }
        let options =
            Options { may_relax: self.options.method == Method::Auto, ..self.options.clone() };
        let mut search = CdclSearch::new(&problem, &options, self.budget.clone(), None);
        search.post_conditional(conditional.into_iter());
        Learner { search, selectors, globals }
    }

    /// A minimal part of `candidates` that conflicts with `background`, given that all of them do.
    fn needed_unless_conflicting(
        &mut self,
        background: &[&'m str],
        candidates: &[&'m str],
    ) -> Result<Vec<&'m str>, Limit> {
        if self.is_satisfiable(background)? {
            self.needed(background, candidates)
        } else {
            Ok(Vec::new())
        }
    }

    /// The same, where `background` alone is known to have a solution.
    fn needed(
        &mut self,
        background: &[&'m str],
        candidates: &[&'m str],
    ) -> Result<Vec<&'m str>, Limit> {
        if candidates.len() == 1 {
            return Ok(candidates.to_vec());
        }
        let (earlier, later) = candidates.split_at(candidates.len() / 2);
        let of_later = self.needed_unless_conflicting(&[background, earlier].concat(), later)?;
        if of_later.is_empty() {
            return self.needed(background, earlier);
        }
        let of_earlier =
            self.needed_unless_conflicting(&[background, &of_later].concat(), earlier)?;
        Ok([of_earlier, of_later].concat())
    }
}
