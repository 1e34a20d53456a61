//! A disjunction of literals. The [clause database](crate::propagation::ClauseDb) propagates it.

use std::sync::Arc;

use super::{Comparison, Operator, Recent, Structure};

/// Holds if some argument has the truth that is wanted of it.
pub(crate) struct Clause {
    wanted: Box<[bool]>,
    /// The same as a sum, which local search keeps up to date.
    as_sum: Comparison,
}

impl Clause {
    pub fn new(wanted: impl IntoIterator<Item = bool>) -> Self {
        let wanted: Box<[bool]> = wanted.into_iter().collect();
        Self { as_sum: Comparison::some_bit_is(&wanted), wanted }
    }

    /// The same, or a `recent` one that equals it.
    pub fn shared(
        wanted: impl Iterator<Item = bool> + Clone,
        recent: &mut Recent<Self>,
    ) -> Arc<Self> {
        let is_same = |clause: &Self| wanted.clone().eq(clause.wanted.iter().copied());
        recent.find(is_same).cloned().unwrap_or_else(|| recent.keep(Self::new(wanted)))
    }
}

impl Operator for Clause {
    fn evaluate(&self, args: &[i64]) -> i64 {
        args.iter().zip(&self.wanted).any(|(&arg, &wanted)| arg == i64::from(wanted)).into()
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Comparison(&self.as_sum)
    }

    fn as_clause(&self) -> Option<&[bool]> {
        Some(&self.wanted)
    }
}
