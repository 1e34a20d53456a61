//! Translates each kind of constraint into the engine's.

use csp::{Expr, Interval};

use super::{Instance, truth};
use crate::domain::Domain;
use crate::program::{Constraint, Function, Global, Kind, Linear, Program, Relation};
use crate::term::Term;

impl Instance {
    /// `constraint` without its reification.
    pub(super) fn translate(&self, constraint: &Constraint, program: &Program) -> csp::Constraint {
        let args = &constraint.args[..];
        match &constraint.kind {
            Kind::Clause => {
                let literals = args.iter().filter(|&&arg| arg != Term::FALSE);
                csp::any(literals.map(|&arg| self.literal(arg, program)))
            }
            Kind::Linear(linear) => self.linear(linear, args),
            Kind::Member(set) => self.member(args[0], set),
            Kind::Function(function) => {
                let (operands, result) = args.split_at(args.len() - 1);
                self.expr(result[0]).eq(self.function(*function, operands))
            }
            Kind::Global(global) => self.global(global, args, program),
        }
    }

    fn exprs(&self, terms: &[Term]) -> impl Iterator<Item = Expr> {
        terms.iter().map(|&term| self.expr(term))
    }

    fn linear(&self, linear: &Linear, args: &[Term]) -> csp::Constraint {
        let mut sum = Expr::default();
        for (&coefficient, term) in linear.coefficients.iter().zip(self.exprs(args)) {
            match coefficient {
                1 => sum += term,
                -1 => sum -= term,
                _ => sum += term * coefficient,
            }
        }
        match linear.relation {
            Relation::Eq => sum.eq(linear.constant),
            Relation::EqDomain => sum.eq(linear.constant).by_value(),
            Relation::Ne => sum.ne(linear.constant),
            Relation::Le => sum.le(linear.constant),
        }
    }

    fn member(&self, item: Term, set: &Domain) -> csp::Constraint {
        let item = self.expr(item);
        csp::any(set.runs().into_iter().map(|(first, last)| {
            if first == last { item.eq(first) } else { item.ge(first) & item.le(last) }
        }))
    }

    fn function(&self, function: Function, args: &[Term]) -> Expr {
        let arg = |i: usize| self.expr(args[i]);
        match function {
            Function::Abs => arg(0).abs(),
            Function::Times => arg(0) * arg(1),
            Function::Div => arg(0) / arg(1),
            Function::Mod => arg(0) % arg(1),
            Function::Pow => arg(0).pow(arg(1)),
            Function::Min => csp::min(self.exprs(args)),
            Function::Max => csp::max(self.exprs(args)),
            Function::Element => {
                let last = args.len() - 1;
                csp::element(self.exprs(&args[..last]), arg(last) - 1)
            }
        }
    }

    fn global(&self, global: &Global, args: &[Term], program: &Program) -> csp::Constraint {
        let from_zero = |indexes| self.exprs(indexes).map(|index| index - 1);
        let list = |i: usize, of: usize| &args[i * (args.len() / of)..][..args.len() / of];
        let part = |i, of| self.exprs(list(i, of));
        let optional_tasks = |of| {
            let tasks = part(0, of).zip(part(1, of)).map(|(start, it)| Interval::new(start, it));
            tasks.zip(list(of - 1, of)).map(|(task, &presence)| match presence {
                Term::TRUE => task,
                _ => task.only_if(self.literal(presence, program)),
            })
        };
        match *global {
            Global::AllDifferent => csp::all_different::<i64>(self.exprs(args)),
            Global::Table(ref rows) => csp::table_of(self.exprs(args), rows.chunks(args.len())),
            Global::Regular(ref automaton, _) => csp::regular(self.exprs(args), automaton),
            Global::Cumulative => {
                let capacity = self.expr(args[args.len() - 1]);
                csp::cumulative(part(0, 3), part(1, 3), part(2, 3), capacity)
            }
            Global::Disjunctive => csp::disjunctive(part(0, 2), part(1, 2)),
            Global::OptionalCumulative => {
                csp::cumulative_of(optional_tasks(4), part(2, 4), self.expr(args[args.len() - 1]))
            }
            Global::OptionalDisjunctive => csp::no_overlap(optional_tasks(3)),
            Global::Diffn { is_strict } => {
                let side = |(start, &size): (Expr, &Term)| {
                    let side = Interval::new(start, self.expr(size));
                    let is_kept_out = is_strict || program.bounds(size).min > 0;
                    if is_kept_out { side } else { side.only_if(side.duration().ne(0)) }
                };
                let sides = |axis| part(axis, 4).zip(list(2 + axis, 4)).map(side);
                csp::no_overlap_2d(sides(0).zip(sides(1)))
            }
            Global::BinPacking(ref sizes) => {
                let (capacities, bins) = args.split_at(args.len() - sizes.len());
                csp::bin_packing(from_zero(bins), sizes.iter().copied(), self.exprs(capacities))
            }
            Global::BinLoads(ref sizes) => {
                let (loads, bins) = args.split_at(args.len() - sizes.len());
                csp::bin_loads(from_zero(bins), sizes.iter().copied(), self.exprs(loads))
            }
            Global::Subcircuit => csp::subcircuit(from_zero(args)),
            Global::Circuit => csp::circuit(from_zero(args)),
            Global::Cardinality(ref values) => {
                let (items, counts) = args.split_at(args.len() - values.len());
                let counts = values.iter().copied().zip(self.exprs(counts));
                csp::global_cardinality(self.exprs(items), counts)
            }
            Global::ValuePrecede(ref values) => {
                csp::value_precede_chain(values.iter().copied(), self.exprs(args))
            }
            Global::Inverse(len) if 2 * len != args.len() => truth(false),
            Global::Inverse(len) => csp::inverse(from_zero(&args[..len]), from_zero(&args[len..])),
            Global::LexLess(len) => {
                csp::lex_less(self.exprs(&args[..len]), self.exprs(&args[len..]))
            }
            Global::LexLessEq(len) => {
                csp::lex_less_eq(self.exprs(&args[..len]), self.exprs(&args[len..]))
            }
        }
    }
}
