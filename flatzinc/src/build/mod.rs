//! Turns a [`Program`] into a model of the engine's.

mod atoms;
mod facts;

use csp::{Constraint, Deadline, Expr, Model, Solution, Var};

use crate::domain::{Domain, Interval};
use crate::error::{Fault, Parsed};
use crate::program::{Control, Program, Sort};
use crate::term::Term;

/// What the model has for a variable of the program.
#[derive(Clone, Copy)]
enum Slot {
    /// Nothing refers to it.
    Unused,
    Int(Var),
    Bool(Var<bool>),
    /// The test that the fact at this position makes.
    Atom(usize),
}

/// Variables of both types in one order: each stretch of integers, with the booleans after it.
pub(crate) type Mixed = Vec<(Vec<Var>, Vec<Var<bool>>)>;

pub(crate) struct Built<'p> {
    pub model: Model,
    program: &'p Program,
    slots: Vec<Slot>,
}

impl<'p> Built<'p> {
    /// The model in which each variable also keeps within its entry of `bounds`.
    /// If `deadline` passes, it is left unfinished.
    pub fn new(
        program: &'p Program,
        bounds: &[Interval],
        deadline: Option<&Deadline>,
    ) -> Parsed<Self> {
        let mut built = Self { model: Model::new(), program, slots: Vec::new() };
        let variables = program.variables.iter().zip(bounds);
        for ((variable, &bounds), definition) in variables.zip(atoms::definitions(program)) {
            let slot = match definition {
                _ if variable.replaced => Slot::Unused,
                Some(position) => Slot::Atom(position),
                None => built.declare(variable.sort, &variable.domain.meet(&bounds.into())),
            };
            built.slots.push(slot);
            built.check(variable.at)?;
        }
        for fact in program.facts.iter().take_while(|_| !deadline.is_some_and(Deadline::has_passed))
        {
            if fact.control.term().is_some_and(|term| built.is_atom(term)) {
                continue;
            }
            let statement = built.statement(fact);
            let constraint = match fact.control {
                Control::Always => statement,
                Control::Iff(Term::FALSE) => !statement,
                Control::If(condition) => built.literal(condition).implies(statement),
                // The engine knows the shape `b.iff(..)`, so the negation goes to the other side.
                Control::Iff(result) if result.negated => built.literal(!result).iff(!statement),
                Control::Iff(result) => built.literal(result).iff(statement),
            };
            built.model.add(constraint);
            built.check(fact.at)?;
        }
        Ok(built)
    }

    fn declare(&mut self, sort: Sort, domain: &Domain) -> Slot {
        let end = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let (min, max) = (end(domain.bounds.min), end(domain.bounds.max));
        match sort {
            Sort::Bool => Slot::Bool(self.model.bool("")),
            // Narrowing can leave a variable with gaps no value, and so the model no solution.
            Sort::Int if min > max => {
                self.model.add(truth(false));
                Slot::Int(self.model.int("", 0..=0))
            }
            Sort::Int if domain.has_gaps() => Slot::Int(self.model.var("", domain.values())),
            Sort::Int => Slot::Int(self.model.int("", min..=max)),
        }
    }

    /// Blames the item at `at` if the engine has refused something.
    fn check(&self, at: usize) -> Parsed<()> {
        self.model.validate().map_err(|error| match error {
            csp::Error::Overflow | csp::Error::DomainTooWide(_) => Fault::overflow(at),
            other => Fault::new(at, other.to_string()),
        })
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

    fn literal(&self, term: Term) -> Constraint {
        let (constraint, negated) = match self.slots[term.var()] {
            Slot::Bool(var) => (var.into(), term.negated),
            Slot::Atom(position) => {
                let fact = &self.program.facts[position];
                (self.statement(fact), fact.control.term() != Some(term))
            }
            Slot::Unused | Slot::Int(_) => return truth(term == Term::TRUE),
        };
        if negated { !constraint } else { constraint }
    }

    /// The variables of `terms`, in order.
    pub fn scope(&self, terms: impl IntoIterator<Item = Term>) -> Mixed {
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
