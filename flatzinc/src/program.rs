//! A FlatZinc file, reduced to a few kinds of constraint over integers.

use std::sync::Arc;

use csp::{Automaton, Ordering, Restarts, ValueOrder};

use crate::domain::{Domain, Interval};
use crate::print::Output;
use crate::term::Term;

pub(crate) struct Program {
    pub variables: Vec<Variable>,
    pub facts: Vec<Fact>,
    pub objective: Option<Objective>,
    pub stages: Vec<Stage>,
    pub restarts: Option<Restarts>,
    pub outputs: Vec<Output>,
    /// Whether it is already plain that there is no solution.
    pub refuted: bool,
    /// About how many clauses the constraints on sets have come to.
    pub set_clauses: usize,
    /// Where the item that is being read starts in the text. The last is the `solve` item.
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Int,
    Bool,
}

pub(crate) struct Variable {
    pub domain: Domain,
    pub sort: Sort,
    /// Whether a term has taken its place everywhere.
    pub replaced: bool,
    pub at: usize,
}

/// One constraint.
pub(crate) struct Fact {
    pub kind: Kind,
    pub args: Vec<Term>,
    pub control: Control,
    pub at: usize,
}

/// When a constraint has to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Always,
    /// Half-reified: at least when this boolean is true.
    If(Term),
    /// Reified: exactly when this boolean is true.
    Iff(Term),
}

pub(crate) enum Kind {
    /// One of the arguments is true.
    Clause,
    Linear(Linear),
    /// The argument is in the set.
    Member(Arc<Domain>),
    /// The last argument is this function of the others.
    Function(Function),
    Global(Global),
}

/// Compares the sum of the arguments, each times its coefficient, with a constant.
pub(crate) struct Linear {
    pub coefficients: Vec<i64>,
    pub relation: Relation,
    pub constant: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Eq,
    /// An equation that was marked `::domain`.
    EqByValue,
    Ne,
    Le,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Abs,
    Times,
    Div,
    Mod,
    Pow,
    Min,
    Max,
    /// The items, and then an index from 1.
    Element,
}

/// A global constraint. Where it takes several lists, the arguments hold one after another.
pub(crate) enum Global {
    AllDifferent,
    /// The rows, end to end.
    Table(Vec<i64>),
    /// With the number of symbols.
    Regular(Box<Automaton>, i64),
    /// Starts, durations, demands and the capacity.
    Cumulative,
    /// Starts and durations.
    Disjunctive,
    Circuit,
    /// The items, and then a count for each of these values.
    Cardinality(Vec<i64>),
    /// These three have the length of the first list.
    Inverse(usize),
    LexLess(usize),
    LexLessEq(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Objective {
    pub term: Term,
    pub sense: Sense,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sense {
    Minimise,
    Maximise,
}

/// One search annotation.
pub(crate) struct Stage {
    pub terms: Vec<Term>,
    pub ordering: Ordering,
    pub values: ValueOrder,
}

/// A set, or a set variable.
#[derive(Clone)]
pub(crate) enum SetTerm {
    Fixed(Arc<Domain>),
    /// Each possible element, ascending, with the boolean that says whether it is in.
    Open(Arc<[(i64, Term)]>),
}

impl Program {
    pub fn new() -> Self {
        let zero = Variable { domain: Domain::range(0, 0), sort: Sort::Int, replaced: true, at: 0 };
        Self {
            variables: vec![zero],
            facts: Vec::new(),
            objective: None,
            stages: Vec::new(),
            restarts: None,
            outputs: Vec::new(),
            refuted: false,
            set_clauses: 0,
            at: 0,
        }
    }

    pub fn declare(&mut self, sort: Sort, domain: Domain) -> Term {
        self.refuted |= domain.bounds.is_empty();
        self.variables.push(Variable { domain, sort, replaced: false, at: self.at });
        Term::variable(self.variables.len() - 1)
    }

    pub fn boolean(&mut self) -> Term {
        self.declare(Sort::Bool, Domain::range(0, 1))
    }

    pub fn bounds(&self, term: Term) -> Interval {
        self.variables[term.var()].domain.bounds.image(term)
    }

    /// Requires `term` to take one of the `allowed` values.
    pub fn restrict(&mut self, term: Term, allowed: &Domain) {
        if let Some(value) = term.as_constant() {
            self.refuted |= !allowed.contains(value);
        } else {
            let domain = &mut self.variables[term.var()].domain;
            *domain = domain.meet(&allowed.preimage(term));
            self.refuted |= domain.bounds.is_empty();
        }
    }

    pub fn add(&mut self, kind: Kind, args: Vec<Term>, control: Control) {
        if let Some(control) = control.simplified() {
            self.facts.push(Fact { kind, args, control, at: self.at });
        }
    }
}

impl Control {
    pub fn term(self) -> Option<Term> {
        match self {
            Self::Always => None,
            Self::If(term) | Self::Iff(term) => Some(term),
        }
    }

    /// The same without a needless constant, or `None` if it asks for nothing.
    pub fn simplified(self) -> Option<Self> {
        match self {
            Self::If(Term::FALSE) => None,
            Self::If(Term::TRUE) | Self::Iff(Term::TRUE) => Some(Self::Always),
            other => Some(other),
        }
    }
}

impl Objective {
    pub fn better_than(self, value: i64) -> Interval {
        match self.sense {
            Sense::Minimise => Interval::new(-Interval::ENDLESS, i128::from(value) - 1),
            Sense::Maximise => Interval::new(i128::from(value) + 1, Interval::ENDLESS),
        }
    }
}

impl Relation {
    pub fn is_equation(self) -> bool {
        matches!(self, Self::Eq | Self::EqByValue)
    }
}
