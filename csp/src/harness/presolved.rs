//! Presolve, on models that are rich in equations, repeated subexpressions and sums of literals.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::expression::{Maker, Twin, apply};
use super::problem::{Definition, Problem};
use super::{assert_covered, assert_optimises, audit, seeds, tuned, with_learning};
use crate::model::Rule;
use crate::presolve::presolve;
use crate::{Constraint, Expr, Method, Model, Options, all_different, count, lookup, sum};

const DOMAINS: [&[i64]; 7] =
    [&[0, 1], &[0, 1], &[0, 1], &[1, 2], &[0, 1, 2], &[-1, 0, 1, 2], &[-2, 0, 1, 3]];

/// The parts that a model's constraints are made of, over and over.
struct Pool {
    rng: ChaCha8Rng,
    variables: Vec<Twin<Expr>>,
    exprs: Vec<Twin<Expr>>,
    conditions: Vec<Twin<Constraint>>,
}

impl Pool {
    fn variable(&mut self) -> Twin<Expr> {
        self.variables.choose(&mut self.rng).unwrap().clone()
    }

    fn expr(&mut self) -> Twin<Expr> {
        self.exprs.choose(&mut self.rng).unwrap().clone()
    }

    fn condition(&mut self) -> Twin<Constraint> {
        let condition = self.conditions.choose(&mut self.rng).unwrap().clone();
        if self.rng.random() {
            return condition;
        }
        apply("not", vec![condition], |c| !&c[0], |v| 1 - v[0])
    }

    fn indicator(&mut self) -> Twin<Expr> {
        apply("indicator", vec![self.condition()], |c| c[0].clone().indicator(), |v| v[0])
    }

    /// Compares a weighted sum of `parts` with a constant.
    fn linear(&mut self, parts: Vec<Twin<Expr>>, kinds: u32) -> Twin<Constraint> {
        let pool: &[i64] = if self.rng.random() { &[1, -1] } else { &[1, 1, -1, 2, -2, 3] };
        let factors = Vec::from_iter(parts.iter().map(|_| *pool.choose(&mut self.rng).unwrap()));
        let (kind, constant) = (self.rng.random_range(0..kinds), self.rng.random_range(-1..=2));
        let (name, copy) = (
            format!("{constant} {} {factors:?}·", ["=", ">=", "!="][kind as usize]),
            factors.clone(),
        );
        let build = |e: Vec<Expr>| {
            let total = sum(e.iter().zip(copy).map(|(e, a)| a * e));
            [total.eq(constant), total.le(constant), total.ne(constant)][kind as usize].clone()
        };
        apply(&name, parts, build, move |v| {
            let total: i64 = v.iter().zip(&factors).map(|(v, a)| a * v).sum();
            [total == constant, total <= constant, total != constant][kind as usize].into()
        })
    }

    fn several<T>(&mut self, most: usize, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.random_range(2..=most)).map(|_| make(self)).collect()
    }

    fn constraint(&mut self) -> Twin<Constraint> {
        let equal =
            |sides| apply("eq", sides, |e: Vec<Expr>| e[0].eq(&e[1]), |v| (v[0] == v[1]).into());
        match self.rng.random_range(0..12) {
            0 | 1 => {
                let sides = vec![self.variable(), self.variable()];
                self.linear(sides, 1)
            }
            2 => equal(vec![self.variable(), self.expr()]),
            3 | 4 => equal(vec![self.variable(), self.indicator()]),
            5 | 6 => apply("any", self.several(3, Self::condition), crate::any, |v| {
                v.contains(&1).into()
            }),
            7 | 8 => {
                let literals = self.several(5, Self::indicator);
                self.linear(literals, 3)
            }
            9 => {
                let parts =
                    self.several(6, |it| if it.rng.random() { it.expr() } else { it.variable() });
                self.linear(parts, 3)
            }
            10 => apply(
                "divides or finds",
                vec![self.expr(), self.variable(), self.variable()],
                |e| (&e[0] / &e[1]).ge(1) | lookup::<i64>([&e[0], &e[1]], &e[2]).le(0),
                |v| {
                    (v[1] != 0 && v[0] / v[1] >= 1
                        || matches!(v[2], 0 | 1) && v[v[2] as usize] <= 0)
                        .into()
                },
            ),
            _ => self.condition(),
        }
    }
}

/// A problem with at least one solution for most seeds, and an objective.
fn repetitive(seed: u64) -> (Problem, Twin<Expr>) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut problem =
        Problem::new((0..6).map(|_| DOMAINS.choose(&mut rng).unwrap().to_vec()).collect());
    let planted = Vec::from_iter(problem.domains.iter().map(|it| *it.choose(&mut rng).unwrap()));
    let mut maker = Maker { problem: &problem, rng: &mut rng };
    let variables = (0..12).map(|_| maker.expr(0)).collect();
    let exprs = (0..3).map(|depth| maker.expr(1 + depth / 2)).collect();
    let conditions = (0..3).map(|depth| maker.constraint(depth / 2)).collect();
    let mut pool = Pool { rng, variables, exprs, conditions };
    for terms in [1, 1, 1, 2, 3] {
        let parts = (0..terms).map(|_| pool.variable()).collect();
        let condition = pool.linear(parts, 2);
        pool.conditions.push(condition);
    }
    let parts = vec![pool.condition(), pool.condition()];
    pool.conditions.push(apply("all", parts, crate::all, |v| (!v.contains(&0)).into()));
    pool.conditions.shuffle(&mut pool.rng);
    pool.conditions.truncate(6);
    for _ in 0..pool.rng.random_range(3..=14) {
        let Twin { built, value, text } = pool.constraint();
        if value(&planted) == 1 || pool.rng.random_ratio(1, 20) {
            problem.add(text, built, vec![Definition::new(&[], move |x| value(x) == 1)]);
        }
    }
    let parts = pool.several(5, |it| if it.rng.random() { it.expr() } else { it.indicator() });
    let total = apply("sum", parts, sum, |v| v.iter().sum());
    (problem, if seed.is_multiple_of(2) { total } else { pool.expr() })
}

#[test]
fn presolve_keeps_every_solution() {
    let mut satisfiable = 0;
    for seed in seeds(2000) {
        let (problem, _) = repetitive(seed);
        satisfiable +=
            u64::from(problem.assert_solved_by(with_learning(seed).into_iter().take(3)) > 1);
    }
    assert_covered!(
        satisfiable as f64 / super::effort() > 1000.0,
        "{satisfiable} models have several solutions"
    );
}

#[test]
fn presolve_keeps_the_optimum() {
    for seed in seeds(1000) {
        let (problem, objective) = repetitive(seed);
        let searches = [tuned(seed), tuned(seed).method(Method::Learning)];
        assert_optimises(&problem, &objective, seed, searches.into_iter().map(|it| it.threads(1)));
    }
}

#[test]
fn presolved_rules_explain_their_prunings() {
    let checked = audit::audited(|| {
        for seed in seeds(300) {
            repetitive(seed).0.assert_solved_by(with_learning(seed).into_iter().take(1));
        }
    });
    assert_covered!(checked > 1000, "only {checked} explanations were checked");
}

fn presolved_rules(model: &Model) -> Vec<Rule> {
    let options = Options::new();
    presolve(&model.problem(None), &options, &options.budget()).rules.to_vec()
}

#[test]
fn equal_applications_are_made_once() {
    let mut model = Model::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| model.int(name, 0..=9));
    model.add_named("link", z.eq(x + 1));
    for bound in 0..20 {
        let other = model.int("other", 0..=99);
        let product = if bound % 2 == 0 { x * y } else { y * (z - 1) };
        model.add_named("product", product.le(other + bound));
        model.add_named("product", (x * y).le(other + bound));
    }
    let rules = presolved_rules(&model);
    let nodes = rules.iter().flat_map(|rule| rule.nodes());
    assert_eq!(nodes.filter(|node| node.operator.function().is_some()).count(), 1);
    let named = |name| rules.iter().filter(|rule| rule.name.as_deref() == Some(name)).count();
    assert_eq!((named("link"), named("product"), rules.len()), (1, 21, 22));
}

#[test]
fn a_relation_and_its_negation_share_a_variable() {
    let mut model = Model::new();
    let [x, y] = ["x", "y"].map(|name| model.int(name, 0..=9));
    let [p, q, r] = ["p", "q", "r"].map(|name| model.bool(name));
    model.add(p | x.lt(y));
    model.add(q | y.gt(x));
    let shared = |model: &Model| {
        let rules = presolved_rules(model);
        let shared = rules.iter().filter(|rule| rule.root().operator.as_clause().is_none());
        Vec::from_iter(shared.map(|rule| rule.polarity.iter().filter(|&&it| it).count()))
    };
    assert_eq!(shared(&model), [1]);
    model.add(r | x.le(y - 1).implies(p & q));
    assert_eq!(shared(&model), [2]);
}

#[test]
fn a_count_of_one_needs_no_auxiliary_variables() {
    let mut model = Model::new();
    let week = ["Mon", "Tue", "Wed"].map(|day| model.int(day, 0..=4));
    model.add(all_different(week));
    model.add(count(week, 2).eq(1));
    let rules = presolved_rules(&model);
    let [_, at_most_one, some] = &rules[..] else { panic!("there are {} rules", rules.len()) };
    assert!(at_most_one.definitions().is_empty());
    assert_eq!(some.root().operator.as_clause(), Some(&[true; 3][..]));
}
