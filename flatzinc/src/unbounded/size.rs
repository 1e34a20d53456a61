//! How far out a search must look before it may say that there is nothing more.
//!
//! Once the bounded variables are fixed, most constraints are a choice among linear inequalities
//! on the open ones. If such a system `Ax <= b` in `n` variables has an integer solution, or a
//! finite optimum, it has one with no value beyond `(n + 1)` times the largest subdeterminant of
//! `[A b]` (Schrijver, "Theory of Linear and Integer Programming", section 17.1).
//!
//! Expanding along `b`, that subdeterminant is at most `(n + 1) * max |b|` times the largest one of
//! `A`. Rows of the form `x - y` are totally unimodular, so the latter is at most the product of
//! the sums of magnitudes of the `n` heaviest other rows.

use crate::domain::Interval;
use crate::program::{Constraint, Function, Global, Kind, Linear, Program};
use crate::term::Term;

/// What matters of the linear systems that the open variables may have to satisfy.
pub(super) struct Systems<'a> {
    bounds: &'a [Interval],
    is_open: Vec<bool>,
    columns: usize,
    /// The sum of magnitudes of each row that is not a difference.
    weights: Vec<i128>,
    largest_constant: i128,
    /// The constants of all the rows together, which is a fair guess at the size of a solution.
    pub total_constant: i128,
    is_linear: bool,
}

impl<'a> Systems<'a> {
    /// The open variables are those whose `bounds` reach beyond their entry of `window`.
    pub fn new(program: &Program, bounds: &'a [Interval], window: &[Interval]) -> Self {
        let is_open: Vec<bool> =
            bounds.iter().zip(window).map(|(b, &w)| b.intersect(w) != *b).collect();
        let mut systems = Self {
            bounds,
            columns: is_open.iter().filter(|&&is_open| is_open).count(),
            is_open,
            weights: Vec::new(),
            largest_constant: 1,
            total_constant: 0,
            is_linear: true,
        };
        for (var, variable) in program.variables.iter().enumerate() {
            if systems.is_open[var] {
                let ends = [variable.domain.bounds.min.abs(), variable.domain.bounds.max.abs()];
                let ends = ends.into_iter().filter(|&end| end != Interval::INFINITY);
                systems.constant(ends.max().unwrap_or(0));
            }
        }
        for constraint in &program.constraints {
            if constraint.args.iter().any(|&arg| systems.is_open(arg)) {
                systems.rows_of(constraint);
            }
        }
        systems.weights.sort_unstable_by(|a, b| b.cmp(a));
        systems
    }

    /// A magnitude within which some solution lies, if any does, also when single variables are
    /// compared with numbers up to `extra`. Without linear systems there is none.
    pub fn size_bound(&self, extra: i128) -> Option<i128> {
        let n = self.columns as i128 + 1;
        let factors = [n, n, self.largest_constant.max(extra)];
        let factors = factors.iter().chain(self.weights.iter().take(self.columns));
        self.is_linear.then(|| factors.fold(1, |size: i128, &f| size.saturating_mul(f)))
    }

    fn is_open(&self, term: Term) -> bool {
        self.is_open[term.var()]
    }

    /// The most that `term` adds to the constant of a row.
    fn fixed_part(&self, term: Term) -> i128 {
        if self.is_open(term) {
            term.at(0).abs()
        } else {
            self.bounds[term.var()].image(term).magnitude()
        }
    }

    fn constant(&mut self, constant: i128) {
        // A strict inequality moves its constant by one.
        self.largest_constant = self.largest_constant.max(constant.saturating_add(1));
        self.total_constant = self.total_constant.saturating_add(constant);
    }

    fn rows_of(&mut self, constraint: &Constraint) {
        let args = &constraint.args[..];
        let largest = args.iter().map(|&arg| self.fixed_part(arg)).max().unwrap_or(0);
        let all_open = |terms: &[Term]| terms.iter().all(|&term| self.is_open(term));
        let any_open = |terms: &[Term]| terms.iter().any(|&term| self.is_open(term));
        match &constraint.kind {
            Kind::Linear(linear) => self.linear(linear, args),
            Kind::Clause => {}
            Kind::Member(set) => self.constant(largest + set.bounds.magnitude()),
            Kind::Function(Function::Min | Function::Max | Function::Element) => {
                self.constant(2 * largest + args.len() as i128);
            }
            Kind::Function(Function::Abs) => {
                self.weights.push(2);
                self.constant(2 * largest);
            }
            Kind::Function(Function::Pow) => self.is_linear = false,
            Kind::Function(Function::Times) if all_open(&args[..2]) => self.is_linear = false,
            Kind::Function(Function::Div | Function::Mod) if all_open(&args[1..2]) => {
                self.is_linear = false;
            }
            // One factor is fixed. A remainder brings its quotient as a further variable.
            Kind::Function(function) => {
                self.columns += usize::from(*function == Function::Mod);
                self.weights.push(largest + 2);
                self.constant(largest.saturating_mul(largest + 3));
            }
            Kind::Global(Global::AllDifferent | Global::LexLess(_) | Global::LexLessEq(_)) => {
                self.constant(2 * largest);
            }
            // With only the starts open, tasks are kept apart by differences.
            Kind::Global(Global::Disjunctive) if !any_open(&args[args.len() / 2..]) => {
                self.tasks(args.len() / 2, largest);
            }
            Kind::Global(Global::Cumulative) if !any_open(&args[args.len() / 3..]) => {
                self.tasks(args.len() / 3, largest);
            }
            Kind::Global(Global::OptionalDisjunctive) if !any_open(&args[args.len() / 3..]) => {
                self.tasks(args.len() / 3, largest);
            }
            Kind::Global(Global::OptionalCumulative) if !any_open(&args[args.len() / 4..]) => {
                self.tasks(args.len() / 4, largest);
            }
            Kind::Global(Global::Diffn { .. }) if !any_open(&args[args.len() / 2..]) => {
                self.tasks(args.len() / 2, largest);
            }
            Kind::Global(_) => self.is_linear = false,
        }
    }

    fn tasks(&mut self, count: usize, largest: i128) {
        (0..count).for_each(|_| self.constant(3 * largest));
    }

    fn linear(&mut self, linear: &Linear, args: &[Term]) {
        let (mut constant, mut up, mut down) = (i128::from(linear.constant).abs(), 0, 0);
        for (&coefficient, &arg) in linear.coefficients.iter().zip(args) {
            let coefficient = i128::from(coefficient) * arg.sign();
            constant =
                constant.saturating_add(self.fixed_part(arg).saturating_mul(coefficient.abs()));
            if self.is_open(arg) {
                *if coefficient > 0 { &mut up } else { &mut down } += coefficient.abs();
            }
        }
        if up > 1 || down > 1 {
            self.weights.push(up + down);
        }
        self.constant(constant);
    }
}
