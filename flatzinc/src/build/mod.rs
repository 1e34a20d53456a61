//! Turns a [`Program`] into a model of the engine's.

mod atoms;
mod constraints;

use csp::{Constraint, Deadline, Expr, Model, Options, Solution, Var};

use crate::domain::{Domain, Interval};
use crate::error::{Diagnostic, Parsed};
use crate::program::{Program, Reification, VarType};
use crate::term::Term;

/// What the model has for a variable of the program.
#[derive(Clone, Copy)]
enum Slot {
    /// Nothing refers to it.
    Unused,
    Int(Var),
    Bool(Var<bool>),
    /// The test that the constraint at this position makes.
    Atom(usize),
}

/// Variables of both types in one order: each stretch of integers, with the booleans after it.
pub(crate) type Scope = Vec<(Vec<Var>, Vec<Var<bool>>)>;

pub(crate) struct Instance {
    pub model: Model,
    slots: Vec<Slot>,
}

impl Instance {
    /// The model in which each variable also keeps within its entry of `bounds`.
    /// If `deadline` passes or the memory runs out, it is left unfinished.
    pub fn new(
        program: &Program,
        bounds: &[Interval],
        deadline: Option<&Deadline>,
    ) -> Parsed<Self> {
        let mut instance =
            Self { model: Model::unlisted(), slots: Vec::with_capacity(bounds.len()) };
        let variables = program.variables.iter().zip(bounds);
        for ((variable, &bounds), definition) in variables.zip(atoms::definitions(program)) {
            let slot = match definition {
                _ if variable.replaced => Slot::Unused,
                Some(position) => Slot::Atom(position),
                None => {
                    instance.declare(variable.var_type, &variable.domain.intersect(&bounds.into()))
                }
            };
            instance.slots.push(slot);
            instance.check(variable.at)?;
        }
        for constraint in &program.constraints {
            if deadline.is_some_and(Deadline::has_passed) || instance.model.validate().is_err() {
                break;
            }
            if constraint.reification.term().is_some_and(|term| instance.is_atom(term)) {
                continue;
            }
            let body = instance.translate(constraint, program);
            let literal = |term| instance.literal(term, program);
            let posted = match constraint.reification {
                Reification::Root => body,
                Reification::Full(Term::FALSE) => !body,
                Reification::Half(condition) => literal(condition).implies(body),
                // The engine knows the shape `b.iff(..)`, so the negation goes to the other side.
                Reification::Full(result) if result.negated => literal(!result).iff(!body),
                Reification::Full(result) => literal(result).iff(body),
            };
            instance.model.add(posted);
            instance.check(constraint.at)?;
        }
        Ok(instance)
    }

    fn declare(&mut self, var_type: VarType, domain: &Domain) -> Slot {
        let end = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let (min, max) = (end(domain.bounds.min), end(domain.bounds.max));
        match var_type {
            VarType::Bool => Slot::Bool(self.model.bool("")),
            // Narrowing can leave a variable with gaps no value, and so the model no solution.
            VarType::Int if min > max => {
                self.model.add(truth(false));
                Slot::Int(self.model.int("", 0..=0))
            }
            VarType::Int if domain.has_gaps() => Slot::Int(self.model.var("", domain.values())),
            VarType::Int => Slot::Int(self.model.int("", min..=max)),
        }
    }

    /// An error at the item at `at`, if the engine has refused something.
    fn check(&self, at: usize) -> Parsed<()> {
        let Err(error) = self.model.validate() else { return Ok(()) };
        match error.kind() {
            csp::Error::OutOfMemory => Ok(()),
            csp::Error::Overflow | csp::Error::DomainTooWide(_) => Err(Diagnostic::overflow(at)),
            other => Err(Diagnostic::new(at, other.to_string())),
        }
    }

    fn is_atom(&self, term: Term) -> bool {
        matches!(self.slots[term.var()], Slot::Atom(_))
    }

    /// The term's variable, without its sign and offset.
    fn variable(&self, term: Term) -> Expr {
        match self.slots[term.var()] {
            Slot::Int(var) => var.into(),
            Slot::Bool(var) => var.indicator(),
            Slot::Unused | Slot::Atom(_) => Expr::default(),
        }
    }

    pub fn expr(&self, term: Term) -> Expr {
        match (term.negated, term.offset) {
            (_, value) if term.var() == 0 => value.into(),
            (false, 0) => self.variable(term),
            (false, offset) => self.variable(term) + offset,
            (true, offset) => offset - self.variable(term),
        }
    }

    fn literal(&self, term: Term, program: &Program) -> Constraint {
        let (literal, negated) = match self.slots[term.var()] {
            Slot::Bool(var) => (var.into(), term.negated),
            Slot::Atom(position) => {
                let constraint = &program.constraints[position];
                (self.translate(constraint, program), constraint.reification.term() != Some(term))
            }
            Slot::Unused | Slot::Int(_) => return truth(term == Term::TRUE),
        };
        if negated { !literal } else { literal }
    }

    /// The variables of `terms`, in order.
    pub fn scope(&self, terms: impl IntoIterator<Item = Term>) -> Scope {
        let mut scope = vec![(Vec::new(), Vec::new())];
        for term in terms {
            let last = scope.len() - 1;
            match self.slots[term.var()] {
                Slot::Int(var) if scope[last].1.is_empty() => scope[last].0.push(var),
                Slot::Int(var) => scope.push((vec![var], Vec::new())),
                Slot::Bool(var) => scope[last].1.push(var),
                Slot::Unused | Slot::Atom(_) => {}
            }
        }
        scope
    }

    /// `options` with the hint that `term` has `value`.
    pub fn hint(&self, options: Options, term: Term, value: i64) -> Options {
        match (self.slots[term.var()], i64::try_from(term.solved_for(value.into()))) {
            (Slot::Int(var), Ok(value)) => options.hint(var, value),
            (Slot::Bool(var), Ok(value @ (0 | 1))) => options.hint(var, value == 1),
            _ => options,
        }
    }

    pub fn read(&self, solution: &Solution, term: Term) -> i64 {
        let value = match self.slots[term.var()] {
            Slot::Int(var) => solution.get(var),
            Slot::Bool(var) => solution.get(var).map(i64::from),
            Slot::Unused | Slot::Atom(_) => Ok(0),
        };
        term.at(value.expect("the solution is one of this model's").into()) as i64
    }
}

fn truth(holds: bool) -> Constraint {
    let none: [Constraint; 0] = [];
    if holds { csp::all(none) } else { csp::any(none) }
}
