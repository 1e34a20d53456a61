//! A FlatZinc file, reduced to a few kinds of constraint over integers.

use std::sync::Arc;

use csp::{Automaton, Ordering, Restarts, ValueOrder};
use rustc_hash::FxHashMap;

use crate::domain::{Domain, Interval};
use crate::print::Output;
use crate::term::Term;

/// The most elements that a file's set variables, and its arrays that list no items, have in all.
pub(crate) const MAX_IMPLIED: usize = 1_000_000;

pub(crate) struct Program {
    pub variables: Vec<Variable>,
    pub constraints: Vec<Constraint>,
    pub objective: Option<Objective>,
    pub annotations: Vec<SearchAnnotation>,
    /// The values that `warm_start` suggests.
    pub hint: Vec<(Term, i64)>,
    pub restarts: Option<Restarts>,
    pub outputs: Vec<Output>,
    /// Whether reading has shown that there is no solution.
    pub is_unsatisfiable: bool,
    /// About how many clauses the constraints on sets have been decomposed into.
    pub set_clauses: usize,
    /// For the booleans of a set's elements, those that say whether it has each or a later one.
    pub set_suffixes: FxHashMap<Vec<Term>, Vec<Term>>,
    /// Where the item that is being read starts in the text. The last is the `solve` item.
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VarType {
    Int,
    Bool,
}

pub(crate) struct Variable {
    pub domain: Domain,
    pub var_type: VarType,
    /// Whether a term has taken its place everywhere.
    pub replaced: bool,
    pub at: usize,
}

/// One constraint.
pub(crate) struct Constraint {
    pub kind: Kind,
    pub args: Vec<Term>,
    pub reification: Reification,
    pub at: usize,
}

/// When a constraint has to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reification {
    /// In the root context: always.
    Root,
    /// Half-reified: at least when this boolean is true.
    Half(Term),
    /// Reified: exactly when this boolean is true.
    Full(Term),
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
    EqDomain,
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
    /// The same, with whether each task is present after the lists.
    OptionalCumulative,
    OptionalDisjunctive,
    /// Where rectangles start on each axis, and then their sizes on each.
    Diffn {
        /// Whether one with no area is kept out of the others too.
        is_strict: bool,
    },
    /// Each bin's capacity, and then the bin of each item of these sizes.
    BinPacking(Vec<i64>),
    /// The same with each bin's load.
    BinLoads(Vec<i64>),
    Circuit,
    Subcircuit,
    /// The items, and then a count for each of these values.
    Cardinality(Vec<i64>),
    /// With the values of the chain.
    ValuePrecede(Vec<i64>),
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
pub(crate) struct SearchAnnotation {
    pub terms: Vec<Term>,
    pub ordering: Ordering,
    pub values: ValueOrder,
}

impl Program {
    pub fn new() -> Self {
        let zero =
            Variable { domain: Domain::range(0, 0), var_type: VarType::Int, replaced: true, at: 0 };
        Self {
            variables: vec![zero],
            constraints: Vec::new(),
            objective: None,
            annotations: Vec::new(),
            hint: Vec::new(),
            restarts: None,
            outputs: Vec::new(),
            is_unsatisfiable: false,
            set_clauses: 0,
            set_suffixes: FxHashMap::default(),
            at: 0,
        }
    }

    pub fn declare(&mut self, var_type: VarType, domain: Domain) -> Term {
        self.is_unsatisfiable |= domain.bounds.is_empty();
        self.variables.push(Variable { domain, var_type, replaced: false, at: self.at });
        Term::variable(self.variables.len() - 1)
    }

    /// About how many bytes it takes. The engine's model of it takes more.
    pub fn size(&self) -> usize {
        size_of_val(&self.variables[..]) + size_of_val(&self.constraints[..])
    }

    pub fn boolean(&mut self) -> Term {
        self.declare(VarType::Bool, Domain::range(0, 1))
    }

    pub fn bounds(&self, term: Term) -> Interval {
        self.variables[term.var()].domain.bounds.image(term)
    }

    /// Requires `term` to take one of the `allowed` values.
    pub fn restrict(&mut self, term: Term, allowed: &Domain) {
        if let Some(value) = term.as_constant() {
            self.is_unsatisfiable |= !allowed.contains(value);
        } else {
            let domain = &mut self.variables[term.var()].domain;
            *domain = domain.intersect(&allowed.preimage(term));
            self.is_unsatisfiable |= domain.bounds.is_empty();
        }
    }

    pub fn add(&mut self, kind: Kind, args: Vec<Term>, reification: Reification) {
        if let Some(reification) = reification.simplified() {
            self.constraints.push(Constraint { kind, args, reification, at: self.at });
        }
    }
}

impl Reification {
    pub fn term(self) -> Option<Term> {
        match self {
            Self::Root => None,
            Self::Half(term) | Self::Full(term) => Some(term),
        }
    }

    /// The same without a needless constant, or `None` if it asks for nothing.
    pub fn simplified(self) -> Option<Self> {
        match self {
            Self::Half(Term::FALSE) => None,
            Self::Half(Term::TRUE) | Self::Full(Term::TRUE) => Some(Self::Root),
            other => Some(other),
        }
    }
}

impl Objective {
    pub fn better_than(self, value: i64) -> Interval {
        match self.sense {
            Sense::Minimise => Interval::new(-Interval::INFINITY, i128::from(value) - 1),
            Sense::Maximise => Interval::new(i128::from(value) + 1, Interval::INFINITY),
        }
    }
}

impl Relation {
    pub fn is_equation(self) -> bool {
        matches!(self, Self::Eq | Self::EqDomain)
    }
}
