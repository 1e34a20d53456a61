//! The half-reified sum that the linear propagators work on.

use crate::model::Linear;
use crate::store::{Atom, VarId, View};

/// A sum, and the condition under which something is required of it.
#[derive(Clone)]
pub(super) struct Sum {
    pub terms: Vec<(i64, VarId)>,
    pub constant: i64,
    pub condition: Atom,
}

impl Sum {
    pub fn new(linear: &Linear, args: &[View], condition: Atom) -> Self {
        let terms = linear.coefficients.iter().zip(args).map(|(&a, arg)| (a, arg.var)).collect();
        Self { terms, constant: linear.constant, condition }
    }

    /// The sum that is at most zero where this one is not.
    pub fn opposite(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.0 = -term.0);
        Self { constant: 1 - self.constant, ..self }
    }

    /// The two sides, if the sum is one term less another.
    pub fn as_difference(&self) -> Option<[View; 2]> {
        match self.terms[..] {
            [(1, x), (-1, y)] | [(-1, y), (1, x)] => {
                Some([View { var: x, offset: self.constant }, y.into()])
            }
            _ => None,
        }
    }
}

/// The `x` with `a * x + rest = 0`, if it is whole.
#[inline]
pub(super) fn solve_for(a: i64, rest: i64) -> Option<i64> {
    match a {
        1 | -1 => Some(-rest * a),
        _ => (rest % a == 0).then(|| -rest / a),
    }
}
