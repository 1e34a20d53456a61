//! Products, quotients, remainders, powers and absolute values.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::listed::{Item, add_somehow, assert_right};
use super::problem::{Definition, Problem};
use super::with_learning;
use crate::{Constraint, Error, Expr, MAX_VALUE, Model};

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

/// A constraint's truth, or `None` where it is undefined.
type Truth = Box<dyn Fn(&[i64]) -> Option<bool>>;

/// Random logic over quotients and lookups, beside its meaning in Kleene's three values.
fn logic(problem: &Problem, depth: u32, rng: &mut ChaCha8Rng) -> (Constraint, Truth) {
    let [a, b] = [(); 2].map(|()| rng.random_range(0..3));
    let [x, y] = [a, b].map(|at| problem.vars[at]);
    let kind = rng.random_range(if depth == 0 { 0..3 } else { 2..8 });
    let mut below = || logic(problem, depth - 1, rng);
    match kind {
        0 => (x.lt(y), Box::new(move |v| Some(v[a] < v[b]))),
        1 => ((x / y).ge(1), Box::new(move |v| Some(v[a].checked_div(v[b])? >= 1))),
        2 => {
            let item = move |v: &[i64]| [1, v[a]].get(usize::try_from(v[b]).ok()?).copied();
            (crate::lookup([1.into(), x + 0], y).eq(1), Box::new(move |v| Some(item(v)? == 1)))
        }
        3 => {
            let [(p, left), (q, right)] = [below(), below()];
            (p.iff(q), Box::new(move |v| Some(left(v)? == right(v)?)))
        }
        _ => {
            let ([(p, left), (q, right)], is_or) = ([below(), below()], kind < 6);
            let truth = move |v: &[i64]| match [left(v), right(v)] {
                both if both.contains(&Some(is_or)) => Some(is_or),
                [first, second] => first.and(second),
            };
            let built = if is_or { p | q } else { p & q };
            match kind % 2 {
                0 => (built, Box::new(truth)),
                _ => (!built, Box::new(move |v| Some(!truth(v)?))),
            }
        }
    }
}

#[test]
fn a_constraint_can_hold_although_a_part_of_it_is_undefined() {
    assert_right(200, |seed| {
        let mut problem = Problem::new(vec![(-1..=2).collect(); 3]);
        let (constraint, truth) = logic(&problem, 3, &mut ChaCha8Rng::seed_from_u64(seed));
        let plain = Definition::new(&[], move |x: &[i64]| truth(x) == Some(true));
        problem.add(format!("the logic of seed {seed}"), constraint, vec![plain]);
        problem
    });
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
        let solved = model.solve().map(|found| assert!(found.is_some()));
        assert_eq!(solved.map_err(|error| error.kind().clone()), verdict);
    }
}

#[test]
fn an_objective_and_a_named_rule_rule_out_a_divisor_of_zero() {
    let mut model = Model::new();
    let y = model.int("y", 0..=3);
    assert_eq!(model.minimise(9 / y).unwrap().unwrap().objective(), Some(3));
    model.add_named("zero", y.eq(0));
    assert_eq!(model.count(), Ok(1));
    model.add_named("guarded", y.ne(0).implies((9 % y).eq(0)));
    assert_eq!(model.count(), Ok(1));
    model.add_named("share", (9 % y).ne(1));
    assert_eq!(model.why_not(), Ok(Some(vec!["zero".into(), "share".into()])));
}
