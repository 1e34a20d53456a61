//! Linear rows with integer coefficients, over the columns of the relaxation.

use crate::model::gcd;
use crate::store::{Atom, Conflict, Store, VarId};

/// No row adds up to more than this either way, so that floats hold it exactly, and a sum of
/// multiples of rows fits in an `i128`.
pub(super) const MOST_REACH: i128 = 1 << 52;
/// Stands for no bound.
pub(super) const FAR: i128 = 1 << 120;

pub(super) type Bounds = (i64, i64);

/// A variable of the relaxation. Each is an integer in every solution.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Integer(VarId),
    /// 1 where it holds. Its relation is `=` or `>=`.
    Atom(Atom),
    /// One that the search does not read or prune.
    Hidden,
}

impl Column {
    #[inline]
    pub fn bounds(self, store: &Store) -> Option<Bounds> {
        match self {
            Self::Integer(var) => Some(store.bounds(var)),
            Self::Atom(atom) => {
                Some(store.status(atom).map_or((0, 1), |it| (it.into(), it.into())))
            }
            Self::Hidden => None,
        }
    }

    /// Its variable, and its value in the solution `values`.
    pub fn value_in(self, values: &[i64]) -> Option<(VarId, i64)> {
        match self {
            Self::Integer(var) => Some((var, *values.get(var.index())?)),
            Self::Atom(atom) => {
                Some((atom.var, atom.allows(*values.get(atom.var.index())?).into()))
            }
            Self::Hidden => None,
        }
    }

    /// That it is at least `value`, which is above its least.
    pub fn at_least(self, value: i64) -> Atom {
        match self {
            Self::Integer(var) => Atom::at_least(var, value),
            Self::Atom(atom) => atom,
            Self::Hidden => Atom::TRUE,
        }
    }

    pub fn at_most(self, value: i64) -> Atom {
        !self.at_least(value + 1)
    }
}

/// A constant plus multiples of columns, which may repeat.
#[derive(Clone, Default)]
pub(super) struct Sum {
    pub terms: Vec<(u32, i128)>,
    pub constant: i128,
}

impl Sum {
    pub fn constant(constant: i128) -> Self {
        Self { terms: Vec::new(), constant }
    }

    /// Its arithmetic saturates, far beyond what a [`Row`] accepts.
    pub fn add(&mut self, factor: i128, other: &Self) {
        let times = |a: i128| a.saturating_mul(factor).clamp(-FAR, FAR);
        self.terms.extend(other.terms.iter().map(|&(column, a)| (column, times(a))));
        self.constant = (self.constant + times(other.constant)).clamp(-FAR, FAR);
    }

    /// Gives each column one term at most, in order, and moves the fixed ones to the constant. Says
    /// whether it is within [`MOST_REACH`].
    pub fn normalise(&mut self, bounds: &[Bounds]) -> bool {
        self.terms.sort_by_key(|term| term.0);
        let size = |&(column, a): &(u32, i128)| {
            let (low, high) = bounds[column as usize];
            a.abs().saturating_mul(high.max(-low).max(1).into())
        };
        if self.terms.iter().map(size).fold(self.constant.abs(), i128::saturating_add) > MOST_REACH
        {
            return false;
        }
        self.terms.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 += later.1).is_some());
        self.terms.retain(|&(column, a)| {
            let (low, high) = bounds[column as usize];
            self.constant += if low == high { a * i128::from(low) } else { 0 };
            a != 0 && low < high
        });
        true
    }

    pub fn value(&self, values: &[f64]) -> f64 {
        let terms = self.terms.iter().map(|&(column, a)| a as i64 as f64 * values[column as usize]);
        terms.fold(self.constant as i64 as f64, |total, term| total + term)
    }
}

/// `low <= terms <= high`. A side that says nothing is as far as the terms can reach.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Row {
    /// In the order of their columns. The first coefficient is positive.
    pub terms: Vec<(u32, i64)>,
    pub low: i64,
    pub high: i64,
}

impl Row {
    /// The row that says `low <= sum <= high`, unless it always holds or its numbers are too large.
    pub fn new(
        mut sum: Sum,
        (low, high): (i128, i128),
        bounds: &[Bounds],
    ) -> Result<Option<Self>, Conflict> {
        if !sum.normalise(bounds) {
            return Ok(None);
        }
        let divide =
            |divisor, term: &(_, i128)| if divisor == 1 { 1 } else { gcd(divisor, term.1.abs()) };
        let divisor = sum.terms.iter().fold(0, divide).max(1);
        let (low, high) =
            (-(sum.constant - low).div_euclid(divisor), (high - sum.constant).div_euclid(divisor));
        let sign = sum.terms.first().map_or(1, |term| term.1.signum());
        let (low, high) = if sign > 0 { (low, high) } else { (-high, -low) };
        let reduced = |&(column, a): &(u32, i128)| (column, a as i64 / (sign * divisor) as i64);
        let terms: Vec<_> = sum.terms.iter().map(reduced).collect();
        let (least, most) = reach(&terms, bounds);
        let (low, high) = (low.max(least.into()), high.min(most.into()));
        if low > high {
            return Err(Conflict);
        }
        let row = Self { terms, low: low as i64, high: high as i64 };
        Ok(((row.low, row.high) != (least, most)).then_some(row))
    }

    pub fn sum(&self) -> Sum {
        Sum {
            terms: self.terms.iter().map(|&(column, a)| (column, a.into())).collect(),
            constant: 0,
        }
    }

    pub fn is_equation(&self) -> bool {
        self.low == self.high
    }

    /// Each side that says something, as `sign * terms <= bound`.
    pub fn sides(&self, bounds: &[Bounds]) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (least, most) = reach(&self.terms, bounds);
        let sides = [
            (self.high < most).then_some((1, self.high)),
            (self.low > least).then_some((-1, -self.low)),
        ];
        sides.into_iter().flatten()
    }

    pub fn activity(&self, values: &[f64]) -> f64 {
        self.terms.iter().map(|&(column, a)| a as f64 * values[column as usize]).sum()
    }

    pub fn violation(&self, activity: f64) -> f64 {
        (self.low as f64 - activity).max(activity - self.high as f64)
    }

    pub fn norm(&self) -> f64 {
        self.terms.iter().map(|&(_, a)| a as f64 * a as f64).sum::<f64>().sqrt()
    }

    /// Moves the columns that are fixed to the sides.
    pub fn drop_fixed(&mut self, bounds: &[Bounds]) {
        self.terms.retain(|&(column, a)| {
            let (low, high) = bounds[column as usize];
            if low == high {
                (self.low, self.high) = (self.low - a * low, self.high - a * low);
            }
            low < high
        });
    }
}

/// The least and the most that `terms` can add up to.
pub(super) fn reach(terms: &[(u32, i64)], bounds: &[Bounds]) -> Bounds {
    terms.iter().fold((0, 0), |(least, most), &(column, a)| {
        let (low, high) = bounds[column as usize];
        (least + (a * low).min(a * high), most + (a * low).max(a * high))
    })
}
