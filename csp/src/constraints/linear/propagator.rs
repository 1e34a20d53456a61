//! A comparison of a sum with zero, to bounds consistency, whether required, forbidden or open.

use super::{Linear, Test};
use crate::propagation::{Inequality, Network, Propagate};
use crate::store::{Conflict, Events, Store, Term, VarId};

/// Longer sums are not searched for pairs of terms that may lie on a cycle.
const MOST_TERMS_ON_CYCLES: usize = 8;

/// `result = test(constant + the terms)`
pub(super) struct Compare {
    terms: Vec<(i64, VarId)>,
    constant: i64,
    test: Test,
    result: Term,
}

impl Compare {
    pub fn new(sum: &Linear, args: &[Term], test: Test, result: Term) -> Self {
        let terms = sum.coefficients.iter().zip(args).map(|(&a, arg)| (a, arg.var)).collect();
        Self { terms, constant: sum.constant, test, result }
    }

    pub fn subtract(&mut self, var: VarId) {
        self.terms.push((-1, var));
    }

    pub fn post(self, network: &mut Network, store: &Store) {
        let events = |coefficient: i64| match (self.test, store.value(self.result)) {
            (Test::IsZero, Some(0)) => Events::FIXED,
            (Test::IsZero, _) if self.terms.len() <= 2 => Events::DOMAIN,
            (Test::AtMostZero, Some(truth)) if (coefficient > 0) == (truth == 1) => Events::MIN,
            (Test::AtMostZero, Some(_)) => Events::MAX,
            _ => Events::BOUNDS,
        };
        let watches = self.terms.iter().map(|&(a, var)| (var, events(a)));
        let watches: Vec<_> = watches.chain([(self.result.var, Events::FIXED)]).collect();
        network.add(self, watches);
    }

    /// The least that `sign` times the sum can be.
    fn least(&self, sign: i64, store: &Store) -> i64 {
        let terms = self.terms.iter().map(|&(a, var)| least(sign * a, var, store));
        sign * self.constant + terms.sum::<i64>()
    }

    /// What is now required, as pairs of `sign` and `bound` with `sign * sum <= bound`.
    fn required_bounds(&self, store: &Store) -> &'static [(i64, i64)] {
        match (self.test, store.value(self.result)) {
            (Test::IsZero, Some(1)) => &[(1, 0), (-1, 0)],
            (Test::AtMostZero, Some(1)) => &[(1, 0)],
            (Test::AtMostZero, Some(_)) => &[(-1, -1)],
            _ => &[],
        }
    }

    fn at_most(&self, sign: i64, bound: i64, store: &mut Store) -> Result<(), Conflict> {
        let slack = bound - self.least(sign, store);
        if slack < 0 {
            return Err(Conflict);
        }
        for &(a, var) in &self.terms {
            let (min, max) = store.bounds(var);
            if a.abs() * (max - min) <= slack {
                continue;
            }
            if sign * a > 0 {
                store.at_most(var, min + slack / a.abs())?;
            } else {
                store.at_least(var, max - slack / a.abs())?;
            }
        }
        Ok(())
    }

    /// Carries holes across an equation of two variables.
    fn match_values(&self, store: &mut Store) -> Result<(), Conflict> {
        let [first, second] = self.terms[..] else { return Ok(()) };
        for ((a, x), (b, y)) in [(first, second), (second, first)] {
            store.retain_if_few(x, |store, value| {
                root(b, self.constant + a * value).is_some_and(|partner| store.contains(y, partner))
            })?;
        }
        Ok(())
    }

    /// Decides an open or forbidden equation once at most one variable is open.
    fn settle_last(&self, store: &mut Store) -> Result<(), Conflict> {
        let (mut rest, mut last) = (self.constant, None);
        for &(a, var) in &self.terms {
            match store.value(var) {
                Some(value) => rest += a * value,
                None if last.is_some() => return Ok(()),
                None => last = Some((a, var)),
            }
        }
        let Some((a, var)) = last else { return store.assign(self.result, (rest == 0).into()) };
        match root(a, rest).filter(|&value| store.contains(var, value)) {
            None => store.assign(self.result, 0),
            Some(value) if store.is_fixed(self.result) => store.remove(var, value),
            Some(_) => Ok(()),
        }
    }
}

fn least(coefficient: i64, var: VarId, store: &Store) -> i64 {
    coefficient * if coefficient > 0 { store.min(var) } else { store.max(var) }
}

/// The `x` with `a * x + rest = 0`, if it is whole.
fn root(a: i64, rest: i64) -> Option<i64> {
    match a {
        1 | -1 => Some(-rest * a),
        _ => (rest % a == 0).then(|| -rest / a),
    }
}

impl Propagate for Compare {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for &(sign, bound) in self.required_bounds(store) {
            self.at_most(sign, bound, store)?;
        }
        match (self.test, store.value(self.result)) {
            (Test::IsZero, Some(1)) => self.match_values(store),
            (Test::IsZero, Some(_)) => self.settle_last(store),
            (Test::AtMostZero, Some(_)) => Ok(()),
            (_, None) if self.least(1, store) > 0 => store.assign(self.result, 0),
            (Test::IsZero, None) if self.least(-1, store) > 0 => store.assign(self.result, 0),
            (Test::IsZero, None) => self.settle_last(store),
            (Test::AtMostZero, None) if self.least(-1, store) >= 0 => store.assign(self.result, 1),
            (Test::AtMostZero, None) => Ok(()),
        }
    }

    fn is_idempotent(&self) -> bool {
        self.test == Test::AtMostZero
    }

    fn inequalities(&self, store: &Store, found: &mut Vec<Inequality>) {
        let open: Vec<_> = self.terms.iter().filter(|term| !store.is_fixed(term.1)).collect();
        if open.len() > MOST_TERMS_ON_CYCLES {
            return;
        }
        for &(sign, bound) in self.required_bounds(store) {
            let slack = bound - self.least(sign, store);
            for (i, &&(a, x)) in open.iter().enumerate() {
                for &&(b, y) in open[..i].iter().filter(|other| other.0.abs() == a.abs()) {
                    let (unit_a, unit_b) = (sign * a.signum(), sign * b.signum());
                    let base = least(unit_a, x, store) + least(unit_b, y, store);
                    let bound = base.saturating_add(slack.div_euclid(a.abs()));
                    found.push(Inequality { terms: [(unit_a, x), (unit_b, y)], bound });
                }
            }
        }
    }
}
