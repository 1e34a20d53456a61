//! Each kind of fact, in the engine's words.

use csp::{Constraint, Expr};

use super::Built;
use crate::domain::Domain;
use crate::program::{Fact, Function, Global, Kind, Linear, Relation};
use crate::term::Term;

impl Built<'_> {
    /// What `fact` says, leaving its control aside.
    pub(super) fn statement(&self, fact: &Fact) -> Constraint {
        let args = &fact.args[..];
        match &fact.kind {
            Kind::Clause => {
                let literals = args.iter().filter(|&&arg| arg != Term::FALSE);
                csp::any(literals.map(|&arg| self.literal(arg)))
            }
            Kind::Linear(linear) => self.linear(linear, args),
            Kind::Member(set) => self.member(args[0], set),
            Kind::Function(Function::Div) => {
                self.checked(args, |v| v[0].checked_div(v[1]) == Some(v[2]))
            }
            Kind::Function(Function::Mod) => {
                self.checked(args, |v| v[0].checked_rem(v[1]) == Some(v[2]))
            }
            Kind::Function(Function::Pow) => self.checked(args, |v| {
                let power = v[0].saturating_pow((v[1].abs().min(64 + v[1].abs() % 2)) as u32);
                (if v[1] < 0 { 1_i64.checked_div(power) } else { Some(power) }) == Some(v[2])
            }),
            Kind::Function(function) => {
                let (operands, result) = args.split_at(args.len() - 1);
                self.expr(result[0]).eq(self.function(*function, operands))
            }
            Kind::Global(global) => self.global(global, args),
        }
    }

    /// A constraint that is checked on the values of `args`.
    fn checked(
        &self,
        args: &[Term],
        holds: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) -> Constraint {
        let args = args.to_vec();
        csp::predicate(self.scope(args.clone()), move |runs| {
            let mut values = runs
                .into_iter()
                .flat_map(|(ints, bools)| ints.into_iter().chain(bools.into_iter().map(i64::from)));
            let value = |arg: &Term| {
                arg.as_constant()
                    .unwrap_or_else(|| arg.at(values.next().unwrap_or(0).into()) as i64)
            };
            holds(&args.iter().map(value).collect::<Vec<_>>())
        })
    }

    fn exprs(&self, terms: &[Term]) -> impl Iterator<Item = Expr> {
        terms.iter().map(|&term| self.expr(term))
    }

    fn linear(&self, linear: &Linear, args: &[Term]) -> Constraint {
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
            Relation::EqByValue => sum.eq(linear.constant).by_value(),
            Relation::Ne => sum.ne(linear.constant),
            Relation::Le => sum.le(linear.constant),
        }
    }

    fn member(&self, item: Term, set: &Domain) -> Constraint {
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
            Function::Div | Function::Mod | Function::Pow => unreachable!("checked by value"),
            Function::Min => csp::min(self.exprs(args)),
            Function::Max => csp::max(self.exprs(args)),
            Function::Element => {
                let last = args.len() - 1;
                csp::element(self.exprs(&args[..last]), arg(last) - 1)
            }
        }
    }

    fn global(&self, global: &Global, args: &[Term]) -> Constraint {
        match global {
            Global::AllDifferent => csp::all_different::<i64>(self.exprs(args)),
            Global::Table(rows) => {
                let rows = rows.clone();
                self.checked(args, move |values| rows.chunks(values.len()).any(|row| row == values))
            }
        }
    }
}
