//! Simplifies one node: substitutes its arguments, folds what is fixed, and finds the clauses that
//! are written as arithmetic.

use std::sync::Arc;

use super::{Affine, Presolver, Stop};
use crate::Error;
use crate::model::{
    Application, Bounds, Clause, Comparison, Function, Linear, Node, Operator, Structure, Test,
};
use crate::store::{Conflict, View};

pub(super) enum Simplified {
    Value(Affine),
    Applied(Application),
    /// The negation of a relation.
    Negated(Application),
}

impl Simplified {
    fn truth(holds: bool) -> Self {
        Self::Value(Affine::constant(holds.into()))
    }

    fn negated(self) -> Self {
        match self {
            Self::Value(literal) => Self::Value(!literal),
            Self::Applied(relation) => Self::Negated(relation),
            Self::Negated(relation) => Self::Applied(relation),
        }
    }
}

impl Presolver {
    pub(super) fn simplify(&mut self, node: &Node) -> Result<Simplified, Stop> {
        let mut simplified = match (node.operator.as_clause(), node.operator.structure()) {
            (Some(wanted), _) => {
                let literals = node.args.iter().zip(wanted);
                self.clause(literals.map(|(&arg, &it)| Affine::from(arg).with_truth(it)).collect())
            }
            (_, Structure::Comparison(Comparison { sum, test })) => {
                let (terms, constant) = self.substituted(sum, &node.args);
                self.comparison(terms, constant, *test)?
            }
            (_, Structure::Sum(sum)) => {
                let (terms, constant) = self.substituted(sum, &node.args);
                self.sum(terms, constant)?
            }
            _ => self.call(node)?,
        };
        // That saves memory, as the problem is kept as it was written too.
        if let Simplified::Applied(Application { args, .. }) = &mut simplified
            && *args == node.args
        {
            *args = Arc::clone(&node.args);
        }
        Ok(simplified)
    }

    pub(super) fn bounds(&self, operator: &dyn Operator, args: &[View]) -> Bounds {
        let variables = &self.equivalences.variables;
        operator.bounds(&Vec::from_iter(args.iter().map(|&arg| variables.bounds(arg))))
    }

    fn substituted(&mut self, sum: &Linear, args: &[View]) -> (Vec<(i128, View)>, i128) {
        let mut constant = i128::from(sum.constant);
        let terms = sum.terms(args).map(|(a, arg)| {
            let Affine { scale, var, offset } = self.equivalences.resolve(arg);
            constant += a * i128::from(offset);
            (a * i128::from(scale), var.into())
        });
        (terms.collect(), constant)
    }

    fn sum(&mut self, terms: Vec<(i128, View)>, constant: i128) -> Result<Simplified, Error> {
        let (sum, args) = Linear::new(terms, constant, &self.equivalences.variables)?;
        let offset = sum.constant;
        Ok(match *sum.coefficients {
            [] => Simplified::Value(Affine::constant(offset)),
            [scale] => Simplified::Value(Affine { scale, var: args[0].var, offset }),
            _ => Simplified::Applied(Application::new(sum, args)),
        })
    }

    fn comparison(
        &mut self,
        terms: Vec<(i128, View)>,
        constant: i128,
        test: Test,
    ) -> Result<Simplified, Error> {
        let variables = &self.equivalences.variables;
        let (operator, args) =
            Comparison::new(terms, constant, test, variables, &mut self.comparisons)?;
        let (sum, (low, high)) = (&operator.sum, self.bounds(&operator.sum, &args));
        let is_equation = test == Test::IsZero;
        if low > 0 || is_equation && high < 0 {
            return Ok(Simplified::truth(false));
        }
        if high <= 0 && (!is_equation || low == 0) {
            return Ok(Simplified::truth(true));
        }
        let least_step = sum.terms(&args).map(|(a, _)| a.abs()).min().unwrap_or(0);
        let Some(raising) = self.raising_literals(sum, &args) else {
            return Ok(Simplified::Applied(Application { operator, args }));
        };
        let lowering = || raising.iter().map(|&literal| !literal).collect();
        Ok(match test {
            Test::AtMostZero if least_step >= high => self.clause(lowering()),
            Test::AtMostZero if least_step > -low => self.clause(raising).negated(),
            Test::IsZero if low == 0 => self.clause(raising).negated(),
            Test::IsZero if high == 0 => self.clause(lowering()).negated(),
            _ => Simplified::Applied(Application { operator, args }),
        })
    }

    /// For each term, the literal that it has the greater of its values, if each has only two.
    pub(super) fn raising_literals(&self, sum: &Linear, args: &[View]) -> Option<Vec<Affine>> {
        let literal = |(a, arg): (i128, View)| {
            let (min, max) = self.equivalences.variables.bounds(arg);
            let bit = Affine::from(View { offset: -min as i64, ..arg });
            (max - min == 1).then(|| bit.with_truth(a > 0))
        };
        sum.terms(args).map(literal).collect()
    }

    pub(super) fn clause(&mut self, mut literals: Vec<Affine>) -> Simplified {
        literals.iter_mut().for_each(|literal| *literal = self.equivalences.resolve(*literal));
        literals.retain(|literal| literal.as_constant() != Some(0));
        literals.sort_unstable_by_key(|literal| (literal.var, literal.scale));
        literals.dedup();
        match literals[..] {
            [] => return Simplified::truth(false),
            [first, ..] if first.as_constant().is_some() => return Simplified::truth(true),
            [only] => return Simplified::Value(only),
            _ if literals.windows(2).any(|pair| pair[0].var == pair[1].var) => {
                return Simplified::truth(true);
            }
            _ => literals.iter_mut().for_each(|literal| *literal = self.unnamed(*literal)),
        }
        Simplified::Applied(self.clause_as_given(&literals))
    }

    pub(super) fn clause_as_given(&mut self, literals: &[Affine]) -> Application {
        let bits = literals.iter().map(|literal| literal.as_bit());
        let operator = Clause::shared(bits.clone().map(|bit| bit.1), &mut self.clauses);
        Application { operator, args: bits.map(|bit| bit.0).collect() }
    }

    /// The atom that `literal` names, if it names one.
    pub(super) fn unnamed(&self, literal: Affine) -> Affine {
        self.atom_names.get(&literal.var).map_or(literal, |&atom| literal.of(atom))
    }

    fn call(&mut self, node: &Node) -> Result<Simplified, Conflict> {
        let is_bit = |&arg: &View| matches!(self.equivalences.variables.bounds(arg), (0.., ..=1));
        let literals =
            |truth| node.args.iter().map(move |&arg| Affine::from(arg).with_truth(truth));
        Ok(match node.operator.function().filter(|_| node.args.iter().all(is_bit)) {
            Some(Function::Maximum) => self.clause(literals(true).collect()),
            Some(Function::Minimum | Function::Product) => {
                self.clause(literals(false).collect()).negated()
            }
            _ => {
                let args = node.args.iter().map(|&arg| self.view(arg)).collect::<Result<_, _>>()?;
                Simplified::Applied(Application { operator: Arc::clone(&node.operator), args })
            }
        })
    }

    /// What stands for `arg` where only an offset view can.
    fn view(&mut self, arg: View) -> Result<View, Conflict> {
        let (min, max) = self.equivalences.variables.bounds(arg.var.into());
        let value = self.equivalences.resolve(arg.var);
        let View { var, offset } = match value.as_view() {
            // Some propagators are faster on variables without offsets, fixed or not.
            _ if min == max => return Ok(arg),
            Some(view) => view,
            None if self.definitions.is_auxiliary(arg.var) => {
                let var = *self.scaled.entry(value).or_insert(arg.var);
                self.equivalences.narrow(var.into(), (min, max))?;
                self.keep(var);
                var.into()
            }
            None => return Ok(arg),
        };
        Ok(View { var, offset: offset + arg.offset })
    }
}
