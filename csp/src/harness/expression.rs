//! Random expressions and constraints of every kind, each beside its plain definition.

use std::rc::Rc;

use crate::{Conflict, Constraint, Domains, Expr, Propagator, Relation, Var};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::problem::Problem;

type Function = dyn Fn(&[i64]) -> i64;

/// Something for the engine, its value given those of all the variables, and how it reads.
#[derive(Clone)]
pub struct Twin<E> {
    pub built: E,
    pub value: Rc<Function>,
    pub text: String,
}

fn twin<E>(text: String, built: E, value: impl Fn(&[i64]) -> i64 + 'static) -> Twin<E> {
    Twin { built, value: Rc::new(value), text }
}

/// A function of `parts`.
pub fn apply<A: Clone + 'static, E>(
    name: &str,
    parts: Vec<Twin<A>>,
    build: impl FnOnce(Vec<A>) -> E,
    plain: impl Fn(&[i64]) -> i64 + 'static,
) -> Twin<E> {
    let texts: Vec<&str> = parts.iter().map(|part| &*part.text).collect();
    let text = format!("{name}({})", texts.join(", "));
    let built = build(parts.iter().map(|part| part.built.clone()).collect());
    twin(text, built, move |x| plain(&Vec::from_iter(parts.iter().map(|part| (part.value)(x)))))
}

/// The first is the least.
struct FirstIsLeast(Vec<Var>);

impl Propagator for FirstIsLeast {
    fn scope(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.iter().all(|&value| values[0] <= value)
    }

    fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
        (1..self.0.len()).try_for_each(|other| {
            let (least, most) = (domains.min(0), domains.max(other));
            if least > most {
                domains.because([(0, Relation::Ge, least), (other, Relation::Le, least - 1)]);
                return Err(Conflict);
            }
            // A reason serves one change, and one that does not hold serves none.
            domains.because([(other, Relation::Le, most - other as i64 / 3)]).at_most(0, most)?;
            domains.at_least(other, least)
        })
    }
}

pub struct Maker<'p> {
    pub problem: &'p Problem,
    pub rng: &'p mut ChaCha8Rng,
}

impl Maker<'_> {
    fn variable(&mut self) -> Twin<Var> {
        let index = self.rng.random_range(0..self.problem.vars.len());
        twin(format!("x{index}"), self.problem.vars[index], move |x| x[index])
    }

    fn several<T>(&mut self, least: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.random_range(least..=4)).map(|_| make(self)).collect()
    }

    fn some_value(&mut self) -> i64 {
        *self.problem.domains.choose(self.rng).unwrap().choose(self.rng).unwrap()
    }

    pub fn expr(&mut self, depth: u32) -> Twin<Expr> {
        let below = |maker: &mut Self| maker.expr(depth.saturating_sub(1));
        match self.rng.random_range(0..if depth == 0 { 5 } else { 15 }) {
            0..4 => apply("", vec![self.variable()], |v| v[0].into(), |v| v[0]),
            4 => {
                let value = self.some_value();
                twin(value.to_string(), value.into(), move |_| value)
            }
            5..8 => {
                let parts = self.several(0, below);
                let factors: Vec<i64> =
                    parts.iter().map(|_| self.rng.random_range(-3..=3)).collect();
                let (constant, copy) = (self.rng.random_range(-3..=3_i64), factors.clone());
                apply(
                    &format!("{constant} + {factors:?}·"),
                    parts,
                    |e| constant + crate::sum(e.iter().zip(copy).map(|(e, a)| a * e)),
                    move |v| {
                        v.iter()
                            .zip(&factors)
                            .fold(constant, |sum, (v, a)| sum.saturating_add(a * v))
                    },
                )
            }
            8 => apply(
                "times",
                vec![below(self), self.expr(0)],
                |e| &e[0] * &e[1],
                |v| v[0].saturating_mul(v[1]),
            ),
            9 => apply("abs", vec![below(self)], |e| e[0].abs(), |v| v[0].abs()),
            10 => apply("min", self.several(1, below), crate::min, |v| *v.iter().min().unwrap()),
            11 => apply("max", self.several(1, below), crate::max, |v| *v.iter().max().unwrap()),
            12 => {
                let parts = self.several(2, below);
                let last = parts.len() as i64 - 2;
                let index = move |e: &Expr| crate::min([e.abs(), last.into()]);
                let plain = move |v: &[i64]| v[1 + v[0].abs().min(last) as usize];
                apply("element", parts, |e| crate::element(&e[1..], index(&e[0])), plain)
            }
            13 => {
                let plain = |v: &[i64]| v[1..].iter().filter(|&&item| item == v[0]).count() as i64;
                apply(
                    "count",
                    self.several(1, below),
                    |e| crate::count::<i64>(&e[1..], &e[0]),
                    plain,
                )
            }
            _ => apply(
                "indicator",
                vec![self.constraint(depth - 1)],
                |c| c[0].clone().indicator(),
                |v| v[0],
            ),
        }
    }

    pub fn constraint(&mut self, depth: u32) -> Twin<Constraint> {
        let below = |maker: &mut Self| maker.constraint(depth - 1);
        match self.rng.random_range(0..if depth == 0 { 10 } else { 16 }) {
            0..6 => self.comparison(depth),
            6 => {
                let plain = |v: &[i64]| (0..v.len()).all(|i| !v[..i].contains(&v[i])).into();
                apply(
                    "all_different",
                    self.several(0, |m| m.expr(depth.min(1))),
                    crate::all_different::<i64>,
                    plain,
                )
            }
            7 => {
                let scope = self.several(1, Self::variable);
                let row = |_| scope.iter().map(|_| self.some_value()).collect();
                let rows: Vec<Vec<i64>> = (0..3 * scope.len().pow(2)).map(row).collect();
                let (name, copy) = (format!("table {rows:?}"), rows.clone());
                apply(
                    &name,
                    scope,
                    |v| crate::table(v, copy),
                    move |v| rows.iter().any(|row| row == v).into(),
                )
            }
            8 => {
                let holds = |v: &[i64]| v.iter().sum::<i64>() % 3 != 0;
                let build = |v| crate::predicate(v, move |v: Vec<i64>| holds(&v));
                apply("closure", self.several(0, Self::variable), build, move |v| holds(v).into())
            }
            9 => {
                let plain = |v: &[i64]| (v.iter().min() == v.first()).into();
                apply(
                    "first_is_least",
                    self.several(1, Self::variable),
                    |v| FirstIsLeast(v).into(),
                    plain,
                )
            }
            10 | 11 => apply("not", vec![below(self)], |c| !c[0].clone(), |v| 1 - v[0]),
            12 => apply("any", self.several(0, below), crate::any, |v| v.contains(&1).into()),
            13 => apply("all", self.several(0, below), crate::all, |v| (!v.contains(&0)).into()),
            14 => {
                let build = |c: Vec<Constraint>| c[0].clone().implies(c[1].clone());
                apply("implies", vec![below(self), below(self)], build, |v| (v[0] <= v[1]).into())
            }
            _ => {
                let build = |c: Vec<Constraint>| c[0].clone().iff(c[1].clone());
                apply("iff", vec![below(self), below(self)], build, |v| (v[0] == v[1]).into())
            }
        }
    }

    fn comparison(&mut self, depth: u32) -> Twin<Constraint> {
        type Kind = (&'static str, fn(&Expr, Expr) -> Constraint, fn(&i64, &i64) -> bool);
        let kinds: [Kind; 6] = [
            ("eq", |a, b| a.eq(b), i64::eq),
            ("ne", |a, b| a.ne(b), i64::ne),
            ("lt", |a, b| a.lt(b), i64::lt),
            ("le", |a, b| a.le(b), i64::le),
            ("gt", |a, b| a.gt(b), i64::gt),
            ("ge", |a, b| a.ge(b), i64::ge),
        ];
        let (name, build, plain) = *kinds.choose(self.rng).unwrap();
        let sides = vec![self.expr(depth), self.expr(depth)];
        apply(name, sides, |e| build(&e[0], e[1].clone()), move |v| plain(&v[0], &v[1]).into())
    }
}
