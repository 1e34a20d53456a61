//! Flattening: checks the user's expression trees and lowers them to rules.
//!
//! Each function inside a tree gets an auxiliary variable, whose declared bounds hold its value
//! for every assignment and lie within [`MAX_VALUE`]. So nothing after this point can overflow.

use std::sync::Arc;

use super::call::Meaning;
use super::tree::Sum;
use super::{
    Application, Arguments, Bounds, Call, Clause, Comparison, Constraint, Linear, Model, Node,
    Rule, Tree, any, partial,
};
use crate::store::View;
use crate::{Error, MAX_VALUE};

/// The definitions made so far for one rule.
struct Lowering<'m> {
    model: &'m mut Model,
    definitions: Vec<Node>,
    /// What its partial functions, such as division, require of their arguments.
    preconditions: &'m mut Vec<Constraint>,
    /// Whether this is inside a disjunction, which may hold although a precondition fails.
    is_optional: bool,
}

impl Model {
    pub(super) fn lower(
        &mut self,
        constraint: &Constraint,
        name: Option<&Arc<str>>,
    ) -> Result<(), Error> {
        self.variables.check_labels(&constraint.tree)?;
        let mut preconditions = Vec::new();
        self.lower_as(constraint, !constraint.negated, name, &mut preconditions)?;
        self.lower_preconditions(&preconditions, name)
    }

    fn lower_preconditions(
        &mut self,
        preconditions: &[Constraint],
        name: Option<&Arc<str>>,
    ) -> Result<(), Error> {
        // Those of the functions inside each are in the list already.
        let mut parts = preconditions.iter();
        parts.try_for_each(|part| self.lower_as(part, !part.negated, name, &mut Vec::new()))
    }

    fn lower_as(
        &mut self,
        Constraint { tree, by_value, .. }: &Constraint,
        truth: bool,
        name: Option<&Arc<str>>,
        preconditions: &mut Vec<Constraint>,
    ) -> Result<(), Error> {
        // The parts of a conjunction prune, and count as conflicts, one by one.
        if let (Tree::Any { constraints, .. }, false) = (tree, truth) {
            return constraints
                .iter()
                .try_for_each(|part| self.lower_as(part, part.negated, name, preconditions));
        }
        let mut lowering = Lowering::new(self, preconditions);
        if let Tree::Call(call) = tree
            && let Some(parts) = lowering.decomposition(call, truth)?
        {
            let parts = Constraint { by_value: *by_value, ..parts };
            return self.lower_as(&parts, truth != parts.negated, name, preconditions);
        }
        let relation = lowering.relation(tree);
        let Application { operator, args } = relation.map_err(|mistake| match tree {
            Tree::Compare { .. } if !truth => {
                lowering.locate(mistake, &any([!Constraint::new(tree.clone())]).tree)
            }
            _ => lowering.locate(mistake, tree),
        })?;
        let root = Node { operator, args, result: View::constant(truth.into()) };
        let mut rule = Rule::new(name.cloned(), lowering.definitions, root);
        rule.by_value = *by_value;
        let rules = Arc::make_mut(&mut self.rules);
        crate::memory::reserve(rules, 1);
        rules.push(rule);
        Ok(())
    }

    /// A term with the value of `tree`, and the definitions that give it that value.
    pub(crate) fn lower_objective(&mut self, tree: &Tree) -> Result<(View, Vec<Node>), Error> {
        let mut lower = || {
            self.variables.check_labels(tree)?;
            let preconditions = &mut Vec::new();
            let mut lowering = Lowering::new(self, preconditions);
            let lowered = (lowering.view(tree)?, lowering.definitions);
            self.lower_preconditions(preconditions, None).and(Ok(lowered))
        };
        lower().map_err(|mistake| mistake.within("the objective"))
    }

    /// The least and greatest values of `tree`, if it would do as an objective.
    pub(crate) fn objective_bounds(&self, tree: &Tree) -> Result<(i64, i64), Error> {
        let mut copy = self.clone();
        let (view, _) = copy.lower_objective(tree)?;
        let (min, max) = copy.variables.bounds(view);
        Ok((min as i64, max as i64))
    }

    /// The code of a constant of the user's.
    pub(crate) fn code(&mut self, constant: &Tree) -> Option<i64> {
        match constant {
            Tree::Constant(value) => Some(*value),
            Tree::Symbol(symbol) => Some(self.variables.symbols.encode(Arc::clone(symbol))),
            _ => None,
        }
    }
}

impl<'m> Lowering<'m> {
    fn new(model: &'m mut Model, preconditions: &'m mut Vec<Constraint>) -> Self {
        Self { model, definitions: Vec::new(), preconditions, is_optional: false }
    }

    /// The terms of a disjunction's `alternatives`. Their preconditions become one.
    fn alternatives(&mut self, alternatives: &[Constraint]) -> Result<Vec<View>, Error> {
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let (start, mut of_each) = (self.preconditions.len(), Vec::new());
        let mut terms = Vec::with_capacity(alternatives.len());
        for alternative in alternatives {
            terms.push(self.view(&alternative.tree)?);
            if self.preconditions.len() > start {
                of_each.resize(alternatives.len(), Vec::new());
                of_each[terms.len() - 1] = self.preconditions.split_off(start);
            }
        }
        self.is_optional = was_optional;
        self.preconditions.extend(partial::precondition(alternatives, of_each));
        Ok(terms)
    }

    fn views<'t>(
        &mut self,
        trees: impl ExactSizeIterator<Item = &'t Tree>,
    ) -> Result<Vec<View>, Error> {
        let mut terms = Vec::with_capacity(trees.len());
        for tree in trees {
            terms.push(self.view(tree)?);
        }
        Ok(terms)
    }

    fn weighted_terms(&mut self, sum: &Sum) -> Result<Vec<(i128, View)>, Error> {
        let mut terms = Vec::with_capacity(sum.terms.len());
        for (coefficient, tree) in &sum.terms {
            terms.push((*coefficient, self.view(tree)?));
        }
        Ok(terms)
    }

    fn clause(
        &mut self,
        wanted: impl Iterator<Item = bool> + Clone,
        args: Vec<View>,
    ) -> Application {
        Application { operator: Clause::shared(wanted, &mut self.model.clauses), args: args.into() }
    }

    /// What `call` gives way to, if it has a decomposition.
    fn decomposition(
        &mut self,
        call: &Call,
        is_required: bool,
    ) -> Result<Option<Constraint>, Error> {
        let Meaning::Decomposition(decompose) = call.meaning() else { return Ok(None) };
        let bounds = &self.bounds(&call.args)?;
        Ok(Some(decompose(Arguments { trees: &call.args, bounds, is_required })))
    }

    /// The bounds of `trees`. Of their lowering, only the preconditions stay.
    fn bounds(&mut self, trees: &[Tree]) -> Result<Vec<Bounds>, Error> {
        let (variables, definitions) = (self.model.variables.len(), self.definitions.len());
        let views = self.views(trees.iter())?;
        let bounds = views.into_iter().map(|view| self.model.variables.bounds(view)).collect();
        self.model.variables.truncate(variables);
        self.definitions.truncate(definitions);
        Ok(bounds)
    }

    fn relation(&mut self, tree: &Tree) -> Result<Application, Error> {
        match tree {
            Tree::Call(call) => {
                let Meaning::Operator(bind, precondition) = call.meaning() else {
                    let parts = self.decomposition(call, false)?;
                    return self.relation(&any(parts).tree);
                };
                let args = self.views(call.args.iter())?;
                let bounds: Vec<_> =
                    args.iter().map(|&arg| self.model.variables.bounds(arg)).collect();
                let Application { operator, mut args } = bind(self.model, args)?;
                if let Some(precondition) = precondition(&call.args, &bounds) {
                    self.preconditions.push(precondition);
                    if self.is_optional {
                        operator.make_total(Arc::make_mut(&mut args), &mut |it| self.define(it))?;
                    }
                }
                Ok(Application { operator, args })
            }
            Tree::Any { constraints, .. } => {
                let args = self.alternatives(constraints)?;
                Ok(self.clause(constraints.iter().map(|literal| !literal.negated), args))
            }
            Tree::Compare { sum, test, .. } => {
                let terms = self.weighted_terms(sum)?;
                let Model { variables, comparisons, .. } = self.model;
                let (operator, args) =
                    Comparison::new(terms, sum.constant, *test, variables, comparisons)?;
                Ok(Application { operator, args })
            }
            other => {
                let arg = self.view(other)?;
                Ok(self.clause([true].into_iter(), vec![arg]))
            }
        }
    }

    /// A leaf is no help in finding a mistake, so it leaves that to what it is part of.
    #[cold]
    fn locate(&self, mistake: Error, tree: &Tree) -> Error {
        if tree.depth() == 0 && !matches!(tree, Tree::Sum(_)) {
            return mistake;
        }
        self.model.variables.locate(mistake, tree)
    }

    fn view(&mut self, tree: &Tree) -> Result<View, Error> {
        self.unlocated_view(tree).map_err(|mistake| self.locate(mistake, tree))
    }

    fn unlocated_view(&mut self, tree: &Tree) -> Result<View, Error> {
        let application = match tree {
            Tree::Var(handle) => return self.model.variables.resolve(*handle).map(View::from),
            Tree::Auxiliary(var) => return Ok((*var).into()),
            Tree::Constant(value) => return in_range((*value).into()).map(View::constant),
            Tree::Symbol(symbol) => {
                return Ok(View::constant(self.model.variables.symbols.encode(Arc::clone(symbol))));
            }
            Tree::Mistake(mistake) => return Err((**mistake).clone()),
            Tree::Any { .. } | Tree::Compare { .. } | Tree::Call(_) => self.relation(tree)?,
            Tree::Sum(sum) => {
                let terms = self.weighted_terms(sum)?;
                let (linear, args) = Linear::new(terms, sum.constant, &self.model.variables)?;
                if let Some(view) = linear.as_view(&args) {
                    let (min, max) = self.model.variables.bounds(view);
                    return in_range(min).and(in_range(max)).and(Ok(view));
                }
                Application::new(linear, args)
            }
        };
        self.define(application)
    }

    fn define(&mut self, Application { operator, args }: Application) -> Result<View, Error> {
        let variables = &mut self.model.variables;
        let bounds: Vec<_> = args.iter().map(|&arg| variables.bounds(arg)).collect();
        let (min, max) = operator.bounds(&bounds);
        let result = variables.auxiliary(in_range(min)?, in_range(max)?).into();
        self.definitions.push(Node { operator, args, result });
        Ok(result)
    }
}

pub(super) fn in_range(value: i128) -> Result<i64, Error> {
    if value.abs() <= MAX_VALUE.into() { Ok(value as i64) } else { Err(Error::Overflow) }
}
