//! A minimal unsatisfiable subset (MUS) of the named constraints, by Junker's QuickXplain (2004).

use std::collections::HashSet;
use std::sync::Arc;

use crate::budget::Budget;
use crate::observer::Observer;
use crate::portfolio::Portfolio;
use crate::search::Problem;
use crate::{Diagnosis, Error, Event, Limit, Model, Options, Solution, Solver};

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
        let (budget, observer) = (options.budget(), Observer::new(&mut self.observer));
        let mut search = QuickXplain { model: self.model, options, budget, observer };
        Ok(search.diagnose().unwrap_or_else(Diagnosis::Unknown))
    }
}

struct QuickXplain<'m, 'o> {
    model: &'m Model,
    options: Options,
    budget: Budget,
    observer: Observer<'o>,
}

impl<'m> QuickXplain<'m, '_> {
    fn diagnose(&mut self) -> Result<Diagnosis, Limit> {
        let mut seen = HashSet::new();
        let names = self.model.rules.iter().filter_map(|rule| rule.name.as_deref());
        let names: Vec<&str> = names.filter(|&name| seen.insert(name)).collect();
        if let Some(solution) = self.solve(&names)? {
            return Ok(Diagnosis::Satisfiable(solution));
        }
        let needed =
            if names.is_empty() { names } else { self.needed_unless_conflicting(&[], &names)? };
        Ok(Diagnosis::Conflict(needed.into_iter().map(String::from).collect()))
    }

    /// A solution of the unnamed constraints and those with `names`.
    fn solve(&mut self, names: &[&str]) -> Result<Option<Solution>, Limit> {
        let names: HashSet<&str> = names.iter().copied().collect();
        let Model { variables, rules, .. } = self.model;
        let rules = rules
            .iter()
            .filter(|rule| rule.name.as_deref().is_none_or(|name| names.contains(name)));
        let rules = Arc::new(rules.cloned().collect());
        let problem = Problem { variables: variables.clone(), rules, objective: None };
        let mut search =
            Portfolio::new(problem, &self.options, self.budget.clone(), !self.observer.is_none());
        let solution = search.advance(&mut self.observer).then(|| search.solution());
        self.observer.notify(Event::Restart);
        search.limit_reached().map_or(Ok(solution), Err)
    }

    /// A minimal part of `candidates` that conflicts with `background`, given that all of them do.
    fn needed_unless_conflicting(
        &mut self,
        background: &[&'m str],
        candidates: &[&'m str],
    ) -> Result<Vec<&'m str>, Limit> {
        if self.solve(background)?.is_some() {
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
