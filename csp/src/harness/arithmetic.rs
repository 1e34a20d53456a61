//! Products, quotients, remainders, powers and absolute values.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::listed::{Item, add_somehow, assert_right};
use super::problem::Problem;
use super::with_learning;
use crate::{Error, Expr, MAX_VALUE, Model};

type Kind = (&'static str, fn(Expr, Expr) -> Expr, fn(i64, i64) -> Option<i64>);

const KINDS: [Kind; 6] = [
    ("a * b", |a, b| a * b, i64::checked_mul),
    ("a / b", |a, b| a / b, i64::checked_div),
    ("a % b", |a, b| a % b, i64::checked_rem),
    ("a ^ b", |a, b| a.pow(b), power),
    ("|a - b|", |a, b| (a - b).abs(), |a, b| Some((a - b).abs())),
    ("a / (a % b)", |a, b| &a / (&a % b), |a, b| a.checked_div(a.checked_rem(b)?)),
];

fn power(base: i64, exponent: i64) -> Option<i64> {
    let power = base.checked_pow(exponent.unsigned_abs() as u32)?;
    if exponent < 0 { 1_i64.checked_div(power) } else { Some(power) }
}

fn problem(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (name, build, plain) = *KINDS.choose(rng).unwrap();
    let mut domain = |reach: i64| {
        let min = rng.random_range(-reach..reach / 2);
        let max = rng.random_range(min..=reach);
        (min..=max).filter(|&value| value == min || rng.random_ratio(7, 8)).collect()
    };
    let mut problem = Problem::new(vec![domain(12), domain(6), domain(14)]);
    let [a, b] = [0, 1].map(|at| match rng.random_range(0..8) {
        0 => Item(None, rng.random_range(-4..=4)),
        1 => Item(Some(1), 0),
        2 => Item(Some(at), rng.random_range(-2..=2)),
        _ => Item(Some(at), 0),
    });
    let constraint = build(a.expr(&problem), b.expr(&problem)).eq(problem.vars[2]);
    add_somehow(&mut problem, seed, format!("x2 = {name} of {a:?}, {b:?}"), constraint, move |x| {
        Some(plain(a.value(x), b.value(x))? == x[2])
    });
    problem
}

#[test]
fn arithmetic_is_right() {
    assert_right(600, problem);
}

#[test]
fn wide_ranges_are_cut_down_at_once() {
    for (kind, b, result, expected) in
        [(1, 1000, 123_456_789_012, 1000), (3, 3, -8_000_000_000_000_000, 1)]
    {
        let mut model = Model::new();
        let reach = if kind == 3 { 1_000_000 } else { MAX_VALUE };
        let a = model.int("a", -reach..=reach);
        model.add(KINDS[kind].1(a.into(), b.into()).eq(result));
        assert_eq!(model.count(), Ok(expected));
    }
    let mut model = Model::new();
    let a = model.int("a", MAX_VALUE - 1_000_000..=MAX_VALUE);
    model.add((a % 100_003).eq(17));
    for options in with_learning(0).into_iter().take(3) {
        assert_eq!(model.solver(options).count().unwrap().solutions, 10);
    }
}

#[test]
fn a_power_that_could_overflow_is_refused() {
    for (base, exponent, verdict) in [
        (10, 18, Ok(())),
        (10, 19, Err(Error::Overflow)),
        (2, MAX_VALUE, Err(Error::Overflow)),
        (1, MAX_VALUE, Ok(())),
    ] {
        let mut model = Model::new();
        let (x, n) = (model.int("x", -base..=0), model.int("n", -exponent..=exponent));
        model.add(x.pow(n).eq(-1));
        assert_eq!(model.solve().map(|found| assert!(found.is_some())), verdict);
    }
}

#[test]
fn an_objective_and_a_named_rule_rule_out_a_divisor_of_zero() {
    let mut model = Model::new();
    let y = model.int("y", 0..=3);
    assert_eq!(model.minimise(9 / y).unwrap().unwrap().objective(), Some(3));
    model.add_named("zero", y.eq(0));
    assert_eq!(model.count(), Ok(1));
    model.add_named("share", y.eq(0) | (9 % y).eq(0));
    assert_eq!(model.why_not(), Ok(Some(vec!["zero".into(), "share".into()])));
}
