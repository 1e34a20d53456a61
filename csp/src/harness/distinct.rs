//! All-different, inverse and global cardinality.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::problem::{Definition, Problem};
use super::{audit, every_search, seeds, with_learning};
use crate::{
    Constraint, Error, Expr, MAX_VALUE, Model, all_different, global_cardinality, inverse,
};

/// A variable or none, plus a constant.
type Item = (Option<usize>, i64);

fn value((var, offset): Item, x: &[i64]) -> i64 {
    var.map_or(0, |var| x[var]) + offset
}

fn exprs(items: &[Item], problem: &Problem) -> Vec<Expr> {
    let expr = |&(var, offset): &Item| var.map_or(offset.into(), |var| problem.vars[var] + offset);
    items.iter().map(expr).collect()
}

/// `count` variables with up to `most` values of `pool`, and then a switch.
fn variables(rng: &mut ChaCha8Rng, pool: &[i64], count: usize, most: usize) -> Problem {
    let domain = |_| {
        let size = rng.random_range(2..=most);
        let mut values: Vec<i64> = pool.choose_multiple(rng, size).copied().collect();
        values.sort_unstable();
        values
    };
    Problem::new((0..count).map(domain).chain([vec![0, 1]]).collect())
}

/// The first `count` variables, a few of them replaced with constants or aliases.
fn items(rng: &mut ChaCha8Rng, count: usize) -> Vec<Item> {
    let item = |var| match rng.random_range(0..14) {
        0 => (None, rng.random_range(0..3)),
        1 => (Some(rng.random_range(0..count)), rng.random_range(-1..=1)),
        _ => (Some(var), 0),
    };
    (0..count).map(item).collect()
}

/// Requires `constraint`, or one time in three ties it to the switch.
fn add(
    mut problem: Problem,
    seed: u64,
    text: String,
    constraint: Constraint,
    holds: impl Fn(&[i64]) -> bool + 'static,
) -> Problem {
    let (switch, is_reified) = (problem.vars.len() - 1, seed.is_multiple_of(3));
    let constraint =
        if is_reified { constraint.iff(problem.vars[switch].eq(1)) } else { constraint };
    let plain = Definition::new(&[], move |x| holds(x) == (!is_reified || x[switch] == 1));
    problem.add(format!("{text}, reified: {is_reified}"), constraint, vec![plain]);
    problem
}

fn distinct(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let pools: [&[i64]; 4] = [
        &[0, 1, 2, 3, 4, 5],
        &[0, 1, 2, 3, 5, 6, 7],
        &[-70, -1, 0, 1, 63, 64, 200],
        &[2 - MAX_VALUE, -1, 0, 9000, 9001, MAX_VALUE - 2],
    ];
    let (problem, items) = (variables(rng, pools[seed as usize % 4], 6, 4), items(rng, 6));
    let (text, constraint) = (format!("{items:?}"), all_different(exprs(&items, &problem)));
    add(problem, seed, text, constraint, move |x| {
        (0..6).all(|i| (0..i).all(|j| value(items[i], x) != value(items[j], x)))
    })
}

fn inverses(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let pool: &[i64] = if seed % 4 == 1 { &[-1, 0, 1, 2, MAX_VALUE - 1] } else { &[0, 1, 2] };
    let (problem, mut f) = (variables(rng, pool, 6, 4), items(rng, 6));
    let mut g = f.split_off(3);
    if seed.is_multiple_of(7) {
        g.clone_from(&f);
    }
    let constraint = inverse(exprs(&f, &problem), exprs(&g, &problem));
    add(problem, seed, format!("{f:?} {g:?}"), constraint, move |x| {
        let undoes = |f: &[Item], g: &[Item]| {
            (0..3).all(|i| (0..3).any(|j| value(f[i], x) == j as i64 && value(g[j], x) == i as i64))
        };
        undoes(&f, &g) && undoes(&g, &f)
    })
}

fn cardinality(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let pool: &[i64] = if seed % 4 == 1 { &[-1, 0, 1, 2, 70, MAX_VALUE - 1] } else { &[0, 1, 2] };
    let (problem, mut items) = (variables(rng, pool, 7, 3), items(rng, 7));
    let mut counts = items.split_off(4);
    let mut values = pool.to_vec();
    values.shuffle(rng);
    match rng.random_range(0..8) {
        0 => values[0] = values[1],
        1 => values[0] = *[i64::MIN, i64::MAX].choose(rng).unwrap(),
        2 => counts[0] = items[0],
        3 => counts[0] = counts[1],
        4 => counts.truncate(rng.random_range(0..3)),
        _ => {}
    }
    let pairs = values.iter().copied().zip(exprs(&counts, &problem));
    let constraint = global_cardinality(exprs(&items, &problem), pairs);
    add(problem, seed, format!("{items:?} {values:?} {counts:?}"), constraint, move |x| {
        let occurrences = |v| items.iter().filter(|&&item| value(item, x) == v).count() as i64;
        values.iter().zip(&counts).all(|(&v, &count)| occurrences(v) == value(count, x))
    })
}

fn assert_right_and_explained(make: fn(u64) -> Problem) {
    let solutions: usize =
        seeds(150).map(|seed| make(seed).assert_solved_by(every_search(seed).skip(11))).sum();
    assert!(solutions > 1000, "only {solutions} solutions");
    let checked = audit::audited(|| {
        for (seed, problem) in seeds(100).map(|seed| (seed, make(seed))) {
            problem
                .assert_solved_by(with_learning(seed).into_iter().skip(seed as usize % 2).take(1));
        }
    });
    assert!(checked > 300, "only {checked} explanations were checked");
}

#[test]
fn all_different_is_right_and_explained() {
    assert_right_and_explained(distinct);
}

#[test]
fn inverse_is_right_and_explained() {
    assert_right_and_explained(inverses);
}

#[test]
fn global_cardinality_is_right_and_explained() {
    assert_right_and_explained(cardinality);
}

#[test]
fn inverse_refuses_lists_of_unequal_length() {
    let mut model = Model::new();
    let x = model.int("x", 0..=1);
    model.add(inverse([x, x], [x]));
    assert!(matches!(model.validate(), Err(Error::UnequalLengths { .. })));
}
