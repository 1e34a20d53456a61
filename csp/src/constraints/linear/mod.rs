//! Weighted sums, and comparisons between them.
//!
//! A sum is normalised as it is lowered: each variable stands once, with a coefficient that is not
//! zero, and the terms cannot add up to more than [`MAX_REACH`] either way. That leaves the
//! propagators room to work in `i64`.

mod bounds;
mod nonzero;
mod post;
mod precedence;
mod reading;
mod shift;
mod supports;

use std::sync::Arc;

use post::Sum;

use crate::model::{Application, Bounds, Call, Node, Operator, Structure, Tree, Variables};
use crate::propagation::Network;
use crate::store::{Atom, Conflict, Store, Term};
use crate::{Constraint, Error, MAX_VALUE};

const MAX_REACH: i128 = 3 * MAX_VALUE as i128;

/// `constant` plus each argument times its coefficient.
#[derive(Clone)]
pub(crate) struct Linear {
    pub coefficients: Arc<[i64]>,
    constant: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    IsZero,
    AtMostZero,
}

/// Whether a sum passes a test. Every other comparison is a negation of these.
pub(crate) struct Comparison {
    pub sum: Linear,
    test: Test,
}

pub(crate) fn equal(left: Tree, right: Tree) -> Constraint {
    compare(left, right, Test::IsZero)
}

pub(crate) fn at_most(left: Tree, right: Tree) -> Constraint {
    compare(left, right, Test::AtMostZero)
}

fn compare(left: Tree, right: Tree, test: Test) -> Constraint {
    let difference = left.plus(-1, right).into_sum();
    let (coefficients, args): (Vec<i128>, Vec<Tree>) = difference.terms.into_iter().unzip();
    Constraint::new(Call::bound_later(args, move |model, args| {
        let terms = coefficients.iter().copied().zip(args);
        let sum =
            Normal::new(terms, difference.constant, &model.variables).ok_or(Error::Overflow)?;
        let (sum, args) = sum.simplified_for(test).into_linear();
        Ok(Application::new(Comparison { sum, test }, args))
    }))
}

/// A normalised sum whose constant may still be huge.
struct Normal {
    terms: Vec<(i128, Term)>,
    constant: i128,
    /// The most that the terms can add up to, either way.
    reach: i128,
}

impl Normal {
    fn new(
        terms: impl Iterator<Item = (i128, Term)>,
        mut constant: i128,
        variables: &Variables,
    ) -> Option<Self> {
        let mut sorted: Vec<_> = terms.collect();
        sorted.sort_by_key(|(_, term)| term.var);
        let (mut terms, mut reach) = (Vec::new(), 0_i128);
        for uses in sorted.chunk_by(|a, b| a.1.var == b.1.var) {
            let (var, mut total) = (Term::from(uses[0].1.var), 0_i128);
            for &(coefficient, term) in uses {
                total = total.checked_add(coefficient)?;
                constant = constant.checked_add(coefficient.checked_mul(term.offset.into())?)?;
            }
            let (min, max) = variables.bounds(var);
            if min == max {
                constant = constant.checked_add(total.checked_mul(min)?)?;
            } else if total != 0 {
                reach = reach.checked_add(total.checked_abs()?.checked_mul(max.max(-min))?)?;
                terms.push((total, var));
            }
        }
        (reach <= MAX_REACH).then_some(Self { terms, constant, reach })
    }

    /// The sum with the smallest numbers that passes `test` for the same values.
    fn simplified_for(mut self, test: Test) -> Self {
        // A constant beyond the terms' reach decides the test, whatever its size.
        self.constant = self.constant.clamp(-self.reach - 1, self.reach + 1);
        let divisor = self.terms.iter().fold(0, |divisor, term| gcd(divisor, term.0.abs())).max(1);
        if test == Test::IsZero && self.constant % divisor != 0 {
            return Self { terms: Vec::new(), constant: 1, reach: 0 };
        }
        self.terms.iter_mut().for_each(|term| term.0 /= divisor);
        Self { constant: -(-self.constant).div_euclid(divisor), ..self }
    }

    fn into_linear(self) -> (Linear, Vec<Term>) {
        let coefficients = self.terms.iter().map(|term| term.0 as i64).collect();
        let args = self.terms.iter().map(|term| term.1).collect();
        (Linear { coefficients, constant: self.constant as i64 }, args)
    }
}

pub(crate) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Linear {
    /// The normalised sum, and its arguments.
    pub fn new(
        terms: impl Iterator<Item = (i128, Term)>,
        constant: i128,
        variables: &Variables,
    ) -> Result<(Self, Vec<Term>), Error> {
        let fits = |sum: &Normal| sum.constant.unsigned_abs() <= MAX_REACH as u128;
        Normal::new(terms, constant, variables)
            .filter(fits)
            .map(Normal::into_linear)
            .ok_or(Error::Overflow)
    }

    /// The sum as a variable plus a constant, if it is no more than that.
    pub fn as_term(&self, args: &[Term]) -> Option<Term> {
        match *self.coefficients {
            [] => Some(Term::constant(self.constant)),
            [1] => Some(Term { offset: self.constant, ..args[0] }),
            _ => None,
        }
    }
}

impl Operator for Linear {
    fn evaluate(&self, args: &[i64]) -> i64 {
        self.constant + self.coefficients.iter().zip(args).map(|(a, x)| a * x).sum::<i64>()
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        let start = (self.constant.into(), self.constant.into());
        self.coefficients.iter().zip(args).fold(start, |(low, high), (&a, &(min, max))| {
            let ends = [min, max].map(|end| i128::from(a) * end);
            (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]))
        })
    }

    fn post(&self, node: &Node, network: &mut Network, store: &mut Store) -> Result<(), Conflict> {
        let mut equation = Sum::new(self, &node.args, Atom::TRUE);
        equation.terms.push((-1, node.result.var));
        equation.constant -= node.result.offset;
        equation.post_is_zero(network, store);
        Ok(())
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Sum(self)
    }
}

impl Comparison {
    /// Holds if some argument, of those that are each 0 or 1, has its `wanted` truth.
    pub fn some_bit_is(wanted: &[bool]) -> Self {
        let coefficients = wanted.iter().map(|&truth| if truth { -1 } else { 1 }).collect();
        let constant = 1 - wanted.iter().filter(|&&truth| !truth).count() as i64;
        Self { sum: Linear { coefficients, constant }, test: Test::AtMostZero }
    }

    /// The way that `sum` must move to change the result: 1, -1, or 0 for either.
    pub fn way_to_flip(&self, sum: i64) -> i64 {
        if self.test == Test::AtMostZero && sum <= 0 { 1 } else { -sum.signum() }
    }

    /// How far `sum` must move for the comparison to have the result `wanted`.
    pub fn distance(&self, sum: i64, wanted: i64) -> u64 {
        match (self.test, wanted) {
            (Test::IsZero, 0) => (sum == 0).into(),
            (Test::IsZero, _) => sum.unsigned_abs(),
            (Test::AtMostZero, 0) => (1 - sum).max(0) as u64,
            (Test::AtMostZero, _) => sum.max(0) as u64,
        }
    }

    /// The two sides, if the comparison is `x = y + c`.
    pub fn equated_terms(&self, args: &[Term]) -> Option<[Term; 2]> {
        let (Test::IsZero, &[a, b]) = (self.test, &*self.sum.coefficients) else { return None };
        // Coefficients have no common factor, so opposite ones are 1 and -1.
        (a == -b).then(|| [Term { offset: a * self.sum.constant, ..args[0] }, args[1]])
    }
}

impl Operator for Comparison {
    fn evaluate(&self, args: &[i64]) -> i64 {
        (self.distance(self.sum.evaluate(args), 1) == 0).into()
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Comparison(self)
    }
}
