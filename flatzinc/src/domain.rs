//! Sets of integers, and intervals that may be infinite.

use std::sync::Arc;

use crate::term::Term;

/// The integers from `min` to `max`. An end at ±[`Interval::INFINITY`] is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub min: i128,
    pub max: i128,
}

impl Interval {
    /// Far beyond any number in a file, and small enough that millions of them can be added.
    pub const INFINITY: i128 = 1 << 96;
    pub const ALL: Self = Self { min: -Self::INFINITY, max: Self::INFINITY };

    /// An end that is too far out to hold moves outwards, so that no value is lost.
    pub fn new(min: impl Into<i128>, max: impl Into<i128>) -> Self {
        const FAR: i128 = Interval::INFINITY / 2;
        let (min, max) = (min.into(), max.into());
        Self {
            min: if min < -FAR { -Self::INFINITY } else { min.min(FAR) },
            max: if max > FAR { Self::INFINITY } else { max.max(-FAR) },
        }
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub fn contains(self, value: i128) -> bool {
        self.min <= value && value <= self.max
    }

    pub fn intersect(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn nearest_zero(self) -> i128 {
        self.min.max(0).min(self.max)
    }

    pub fn magnitude(self) -> i128 {
        self.max.max(-self.min)
    }

    /// The values of `term` when its variable has these.
    pub fn image(self, term: Term) -> Self {
        self.mapped(term, Term::at)
    }

    /// The values of the variable of `term` when the term has these.
    pub fn preimage(self, term: Term) -> Self {
        self.mapped(term, Term::solved_for)
    }

    fn mapped(self, term: Term, map: fn(Term, i128) -> i128) -> Self {
        let (low, high) = (map(term, self.min), map(term, self.max));
        if term.negated { Self::new(high, low) } else { Self::new(low, high) }
    }
}

/// A set of integers: those within `bounds`, and if there is a list, on it too.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub bounds: Interval,
    /// Ascending, with no repeats.
    listed: Option<Arc<[i64]>>,
}

impl From<Interval> for Domain {
    fn from(bounds: Interval) -> Self {
        Self { bounds, listed: None }
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        let (Some(&min), Some(&max)) = (values.first(), values.last()) else {
            return Self::range(1, 0);
        };
        let range = Self::range(min, max);
        if range.len() == values.len() as i128 {
            range
        } else {
            Self { listed: Some(values.into()), ..range }
        }
    }
}

impl Domain {
    pub fn range(min: i64, max: i64) -> Self {
        Interval::new(min, max).into()
    }

    pub fn has_gaps(&self) -> bool {
        self.listed.is_some()
    }

    pub fn len(&self) -> i128 {
        match self.listed {
            Some(_) => self.values().count() as i128,
            None => (self.bounds.max - self.bounds.min + 1).max(0),
        }
    }

    pub fn contains(&self, value: i64) -> bool {
        self.bounds.contains(value.into())
            && self.listed.as_ref().is_none_or(|listed| listed.binary_search(&value).is_ok())
    }

    /// The values in ascending order. The set must be finite.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        let listed = self.listed.iter().flat_map(|listed| listed.iter().copied());
        let range = self.listed.is_none().then_some(self.bounds.min..=self.bounds.max);
        let range = range.into_iter().flatten().map(|value| value as i64);
        listed.filter(|&value| self.bounds.contains(value.into())).chain(range)
    }

    /// The first and last value of each stretch without a gap. The set must be finite.
    pub fn runs(&self) -> Vec<(i64, i64)> {
        if !self.has_gaps() && !self.bounds.is_empty() {
            return vec![(self.bounds.min as i64, self.bounds.max as i64)];
        }
        let values: Vec<i64> = self.values().collect();
        values.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1])).collect()
    }

    pub fn intersect(&self, other: &Self) -> Self {
        match (&self.listed, &other.listed) {
            (None, None) => self.bounds.intersect(other.bounds).into(),
            (Some(_), None) if self.bounds.intersect(other.bounds) == self.bounds => self.clone(),
            (Some(_), _) => self.values().filter(|&value| other.contains(value)).collect(),
            (None, Some(_)) => other.intersect(self),
        }
    }

    /// The values of the variable of `term` when the term has these.
    pub fn preimage(&self, term: Term) -> Self {
        match self.listed {
            None => self.bounds.preimage(term).into(),
            Some(_) if term == Term::variable(term.var()) => self.clone(),
            Some(_) => self.values().map(|value| term.solved_for(value.into()) as i64).collect(),
        }
    }
}
