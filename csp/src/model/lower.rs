//! Checks the user's constraints and turns them into rules.

use std::sync::Arc;

use super::{Constraint, Model, Node, Rule, Sum};
use crate::Error;
use crate::store::Term;

impl Model {
    pub(super) fn lower(&mut self, constraint: &Constraint) -> Result<Rule, Error> {
        let call = &constraint.call;
        let args = call.args.iter().map(|arg| self.term(arg)).collect::<Result<Arc<_>, _>>()?;
        Ok(Rule { root: Node { operator: (call.bind)(self, &args), args, result: Term::TRUE } })
    }

    fn term(&mut self, sum: &Sum) -> Result<Term, Error> {
        Ok(match sum {
            Sum::Var(handle) => self.variables.resolve(*handle)?.into(),
            // Every value past the limit differs from every variable, so one stands for all.
            Sum::Constant(value) => Term::constant(*value.clamp(&-OUTSIDE, &OUTSIDE)),
            Sum::Symbol(symbol) => Term::constant(self.symbols.encode(Arc::clone(symbol))),
        })
    }
}

const OUTSIDE: i64 = super::MAX_VALUE + 1;
