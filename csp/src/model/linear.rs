//! Weighted sums, and comparisons between them.
//!
//! A sum is normalised as it is lowered: each variable stands once, with a coefficient that is not
//! zero, and the terms cannot add up to more than [`MAX_REACH`] either way. That leaves the
//! propagators room to work in `i64`.

use std::sync::Arc;

use super::{Recent, Variables};
use crate::store::View;
use crate::{Error, MAX_VALUE};

const MAX_REACH: i128 = 3 * MAX_VALUE as i128;

/// `constant` plus each argument times its coefficient.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub coefficients: Arc<[i64]>,
    pub constant: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    IsZero,
    AtMostZero,
}

/// Whether a sum passes a test. Every other comparison is a negation of these.
pub(crate) struct Comparison {
    pub sum: Linear,
    pub test: Test,
}

/// A normalised sum whose constant may still be huge.
struct Normal {
    terms: Vec<(i128, View)>,
    constant: i128,
    /// The most that the terms can add up to, either way.
    reach: i128,
}

impl Normal {
    fn new(
        mut terms: Vec<(i128, View)>,
        mut constant: i128,
        variables: &Variables,
    ) -> Option<Self> {
        terms.sort_by_key(|(_, term)| term.var);
        let (mut kept, mut total, mut reach) = (0, 0_i128, 0_i128);
        for pos in 0..terms.len() {
            let (coefficient, View { var, offset }) = terms[pos];
            total = total.checked_add(coefficient)?;
            constant = constant.checked_add(coefficient.checked_mul(offset.into())?)?;
            if terms.get(pos + 1).is_some_and(|next| next.1.var == var) {
                continue;
            }
            let (min, max) = variables.bounds(var.into());
            if min == max {
                constant = constant.checked_add(total.checked_mul(min)?)?;
            } else if total != 0 {
                reach = reach.checked_add(total.checked_abs()?.checked_mul(max.max(-min))?)?;
                terms[kept] = (total, var.into());
                kept += 1;
            }
            total = 0;
        }
        terms.truncate(kept);
        (reach <= MAX_REACH).then_some(Self { terms, constant, reach })
    }

    /// The sum with the smallest numbers that passes `test` for the same values.
    fn simplified_for(mut self, test: Test) -> Self {
        // A constant beyond the terms' reach decides the test, whatever its size.
        self.constant = self.constant.clamp(-self.reach - 1, self.reach + 1);
        if self.terms.iter().any(|term| term.0.abs() == 1) {
            return self;
        }
        let divisor = self.terms.iter().fold(0, |divisor, term| gcd(divisor, term.0.abs())).max(1);
        if test == Test::IsZero && self.constant % divisor != 0 {
            return Self { terms: Vec::new(), constant: 1, reach: 0 };
        }
        self.terms.iter_mut().for_each(|term| term.0 /= divisor);
        Self { constant: -(-self.constant).div_euclid(divisor), ..self }
    }

    fn coefficients(&self) -> impl Iterator<Item = i64> {
        self.terms.iter().map(|term| term.0 as i64)
    }

    fn args(&self) -> Arc<[View]> {
        self.terms.iter().map(|term| term.1).collect()
    }

    fn into_linear(self) -> (Linear, Arc<[View]>) {
        let coefficients = self.coefficients().collect();
        (Linear { coefficients, constant: self.constant as i64 }, self.args())
    }
}

pub(crate) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Linear {
    /// The normalised sum, and its arguments.
    pub fn new(
        terms: Vec<(i128, View)>,
        constant: i128,
        variables: &Variables,
    ) -> Result<(Self, Arc<[View]>), Error> {
        let fits = |sum: &Normal| sum.constant.unsigned_abs() <= MAX_REACH as u128;
        Normal::new(terms, constant, variables)
            .filter(fits)
            .map(Normal::into_linear)
            .ok_or(Error::Overflow)
    }

    pub fn terms(&self, args: &[View]) -> impl Iterator<Item = (i128, View)> {
        self.coefficients.iter().zip(args).map(|(&a, &arg)| (a.into(), arg))
    }

    /// The sum as a variable plus a constant, if it is no more than that.
    pub fn as_view(&self, args: &[View]) -> Option<View> {
        match *self.coefficients {
            [] => Some(View::constant(self.constant)),
            [1] => Some(View { offset: self.constant, ..args[0] }),
            _ => None,
        }
    }
}

impl Comparison {
    /// The normalised comparison and its arguments. It shares what it can with a `recent` one.
    pub fn new(
        terms: Vec<(i128, View)>,
        constant: i128,
        test: Test,
        variables: &Variables,
        recent: &mut Recent<Self>,
    ) -> Result<(Arc<Self>, Arc<[View]>), Error> {
        let sum =
            Normal::new(terms, constant, variables).ok_or(Error::Overflow)?.simplified_for(test);
        let constant = sum.constant as i64;
        let is_alike = |other: &Self| sum.coefficients().eq(other.sum.coefficients.iter().copied());
        let is_same =
            |other: &Self| other.sum.constant == constant && other.test == test && is_alike(other);
        let operator = recent.find(is_same).cloned().unwrap_or_else(|| {
            let shared = recent.find(is_alike).map(|alike| Arc::clone(&alike.sum.coefficients));
            let coefficients = shared.unwrap_or_else(|| sum.coefficients().collect());
            recent.keep(Self { sum: Linear { coefficients, constant }, test })
        });
        Ok((operator, sum.args()))
    }

    /// Holds if some argument, of those that are each 0 or 1, has its `wanted` truth.
    pub fn some_bit_is(wanted: &[bool]) -> Self {
        let coefficients = wanted.iter().map(|&truth| if truth { -1 } else { 1 }).collect();
        let constant = 1 - wanted.iter().filter(|&&truth| !truth).count() as i64;
        Self { sum: Linear { coefficients, constant }, test: Test::AtMostZero }
    }

    /// The way that `sum` must move to change the result: 1, -1, or 0 for either.
    pub fn direction_to_flip(&self, sum: i64) -> i64 {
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

    pub fn is_binary_equation(&self) -> bool {
        self.test == Test::IsZero && self.sum.coefficients.len() == 2
    }

    /// The two sides, if the comparison is `x = y + c`.
    pub fn equated_views(&self, args: &[View]) -> Option<[View; 2]> {
        let (Test::IsZero, &[a, b]) = (self.test, &*self.sum.coefficients) else { return None };
        // Coefficients have no common factor, so opposite ones are 1 and -1.
        (a == -b).then(|| [View { offset: a * self.sum.constant, ..args[0] }, args[1]])
    }
}
