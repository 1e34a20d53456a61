//! The value of an expression tree in a solution.

use std::sync::Arc;

use super::call::Meaning;
use super::lower::in_range;
use super::tree::Sum;
use super::{Arguments, Call, Constraint, Expr, Labels, Model, Test, Tree, Value, Variables};
use crate::Error;
use crate::store::View;

struct Evaluator<'v> {
    /// A copy for operators to be bound in, which has no rules.
    model: Model,
    values: &'v [i64],
}

/// The value of `expr` where the `variables` have `values`.
pub(crate) fn evaluate<T: Value>(
    expr: &Expr<T>,
    variables: &Variables,
    values: &[i64],
) -> Result<T, Error> {
    let model = Model { variables: variables.clone(), ..Model::default() };
    let mut evaluator = Evaluator { model, values };
    let code = variables.check_labels(&expr.tree).and_then(|()| evaluator.value(&expr.tree));
    let variables = &evaluator.model.variables;
    let code = code.map_err(|mistake| variables.locate(mistake, &expr.tree))?;
    Ok(variables.symbols.decode(code))
}

impl Evaluator<'_> {
    fn value(&mut self, tree: &Tree) -> Result<i64, Error> {
        match tree {
            Tree::Var(handle) => Ok(self.values[self.model.variables.resolve(*handle)?.index()]),
            Tree::Auxiliary(var) => Ok(self.values[var.index()]),
            Tree::Constant(value) => Ok(*value),
            Tree::Symbol(symbol) => Ok(self.model.variables.symbols.encode(Arc::clone(symbol))),
            Tree::Mistake(mistake) => Err((**mistake).clone()),
            Tree::Sum(sum) => in_range(self.total(sum)?),
            Tree::Any { constraints, .. } => self.any(constraints).map(i64::from),
            Tree::Compare { sum, test, .. } => {
                let total = self.total(sum)?;
                Ok((total == 0 || total < 0 && *test == Test::AtMostZero).into())
            }
            Tree::Call(call) => self.call(call),
        }
    }

    fn holds(&mut self, constraint: &Constraint) -> Result<bool, Error> {
        Ok((self.value(&constraint.tree)? == 1) != constraint.negated)
    }

    /// An alternative that holds outweighs one that is undefined.
    fn any(&mut self, alternatives: &[Constraint]) -> Result<bool, Error> {
        let (mut holds, mut is_defined) = (false, true);
        for alternative in alternatives {
            match self.holds(alternative) {
                Err(Error::Undefined) => is_defined = false,
                truth => holds |= truth?,
            }
        }
        if holds || is_defined { Ok(holds) } else { Err(Error::Undefined) }
    }

    fn total(&mut self, sum: &Sum) -> Result<i128, Error> {
        sum.terms.iter().try_fold(sum.constant, |total, (coefficient, tree)| {
            let term = coefficient.checked_mul(self.value(tree)?.into());
            term.and_then(|term| total.checked_add(term)).ok_or(Error::Overflow)
        })
    }

    fn call(&mut self, call: &Call) -> Result<i64, Error> {
        let values = call.args.iter().map(|arg| in_range(self.value(arg)?.into()));
        let values = values.collect::<Result<Vec<i64>, _>>()?;
        let trees = &Vec::from_iter(values.iter().map(|&value| Tree::Constant(value)));
        let bounds = &Vec::from_iter(values.iter().map(|&value| (value.into(), value.into())));
        let (bind, precondition) = match call.meaning() {
            Meaning::Operator(bind, precondition) => (bind, precondition),
            Meaning::Decomposition(decompose) => {
                let parts = decompose(Arguments { trees, bounds, is_required: false });
                return self.holds(&parts).map(i64::from);
            }
        };
        let views = call.args.iter().zip(&values).map(|(arg, &value)| self.view(arg, value));
        let views = views.collect();
        let operator = bind(&mut self.model, views)?.operator;
        if let Some(precondition) = precondition(trees, bounds)
            && !self.holds(&precondition)?
        {
            return Err(Error::Undefined);
        }
        let (min, max) = operator.bounds(bounds);
        in_range(min).and(in_range(max))?;
        Ok(operator.evaluate(&values))
    }

    /// A variable with labels stays itself, as a closure reads those.
    fn view(&self, arg: &Tree, value: i64) -> View {
        match arg {
            Tree::Var(it) if !matches!(self.model.variables[it.var].labels, Labels::Integer) => {
                it.var.into()
            }
            _ => View::constant(value),
        }
    }
}
