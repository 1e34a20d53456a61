//! All-different, inverse and global cardinality.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::problem::{Definition, Problem};
use super::{assert_covered, assert_domain_consistent, audit, every_search, seeds, with_learning};
use crate::tuning::Tuning;
use crate::{
    Constraint, Error, Expr, MAX_VALUE, Method, Model, Options, Ordering, ValueOrder,
    all_different, global_cardinality, inverse,
};

const METHODS: [Method; 2] = [Method::Backtracking, Method::Learning];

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

/// Counts with little slack, on items with few values each. Some values are not counted.
fn tight_cardinality(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let pool: &[i64] = if seed % 4 == 1 { &[-90, 0, 1, 70, 900] } else { &[0, 1, 2, 3, 4] };
    let mut domains = variables(rng, pool, 6, 3).domains;
    let sample: Vec<i64> = domains[..6].iter().map(|it| *it.choose(rng).unwrap()).collect();
    let values: Vec<i64> = pool.iter().copied().filter(|_| rng.random_ratio(4, 5)).collect();
    let mut counts = Vec::new();
    for &value in &values {
        let count = sample.iter().filter(|&&item| item == value).count() as i64;
        if seed.is_multiple_of(2) && domains.len() < 10 {
            domains.insert(6 + counts.len(), vec![count, count + 1]);
            counts.push((Some(6 + counts.len()), rng.random_range(-1..=0)));
        } else {
            counts.push((None, count));
        }
    }
    let (problem, items) = (Problem::new(domains), Vec::from_iter((0..6).map(|it| (Some(it), 0))));
    let pairs = values.iter().copied().zip(exprs(&counts, &problem));
    let constraint = global_cardinality(exprs(&items, &problem), pairs).by_value();
    add(problem, seed, format!("{values:?} {counts:?}"), constraint, move |x| {
        let occurrences = |v| x[..6].iter().filter(|&&item| item == v).count() as i64;
        values.iter().zip(&counts).all(|(&v, &count)| occurrences(v) == value(count, x))
    })
}

/// Short ranges that overlap, and one far off so that the values do not fit in a word.
fn intervals(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let range = |_| {
        let least = rng.random_range(0..=5);
        Vec::from_iter(least..=least + rng.random_range(1..=3))
    };
    let problem = Problem::new((0..6).map(range).chain([vec![0, 1]]).collect());
    let items = [items(rng, 6), vec![(None, 100)]].concat();
    let (text, constraint) = (format!("{items:?}"), all_different(exprs(&items, &problem)));
    add(problem, seed, text, constraint, move |x| {
        (0..6).all(|i| (0..i).all(|j| value(items[i], x) != value(items[j], x)))
    })
}

fn assert_right_and_explained(make: fn(u64) -> Problem) {
    let solutions: usize =
        seeds(50).map(|seed| make(seed).assert_solved_by(every_search(seed).skip(11))).sum();
    assert_covered!(solutions > 300, "only {solutions} solutions");
    let checked = audit::audited(|| {
        for (seed, problem) in seeds(24).map(|seed| (seed, make(seed))) {
            problem
                .assert_solved_by(with_learning(seed).into_iter().skip(seed as usize % 2).take(1));
        }
    });
    assert_covered!(checked > 100, "only {checked} explanations were checked");
}

#[test]
fn all_different_is_right_and_explained() {
    assert_right_and_explained(distinct);
    assert_right_and_explained(intervals);
}

#[test]
fn inverse_is_right_and_explained() {
    assert_right_and_explained(inverses);
}

#[test]
fn lazy_pruning_is_right_and_explained() {
    use ValueOrder::*;
    let orders = [
        Ascending,
        Descending,
        Random,
        LowerHalf,
        UpperHalf,
        NotLeast,
        NotGreatest,
        FirstRun,
        Median,
        Middle,
    ];
    for make in [distinct, intervals, inverses] {
        let checked = audit::audited(|| {
            for seed in seeds(32) {
                // Views then count as having few values if they have none, two or three.
                let tuning = Tuning {
                    most_removals: [0, 8, 12, 18][seed as usize / 4 % 4],
                    ..Tuning::STRESS
                };
                let options = Options { tuning, ..Options::new() }.seed(seed);
                let options = options.value_order(orders[seed as usize % orders.len()]);
                make(seed).assert_solved_by(METHODS.map(|m| options.clone().method(m)).into_iter());
            }
        });
        assert_covered!(checked > 100, "only {checked} explanations were checked");
    }
}

#[test]
fn global_cardinality_is_right_and_explained() {
    assert_right_and_explained(cardinality);
    assert_right_and_explained(tight_cardinality);
}

#[test]
fn global_cardinality_with_fixed_counts_is_domain_consistent() {
    for seed in seeds(600).filter(|seed| seed % 2 == 1 && seed % 3 != 0) {
        assert_domain_consistent(&tight_cardinality(seed));
    }
}

#[test]
fn inverse_refuses_lists_of_unequal_length() {
    let mut model = Model::new();
    let x = model.int("x", 0..=1);
    model.add(inverse([x, x], [x]));
    assert_eq!(model.validate().unwrap_err().kind(), &Error::UnequalLengths("inverse"));
}

/// An all-different of 150 terms with a few neighbouring values each, which lie `spacing` apart.
fn crowd(seed: u64, spacing: i64) -> Model {
    let (rng, mut model) = (&mut ChaCha8Rng::seed_from_u64(seed), Model::new());
    let mut places = Vec::from_iter(0..150);
    places.shuffle(rng);
    let var = |place: i64| {
        let near =
            (0..rng.random_range(1..4)).map(|_| (place + rng.random_range(-6..=6)).clamp(0, 150));
        let values: BTreeSet<i64> = near.chain([place]).map(|value| spacing * value).collect();
        model.var("x", values)
    };
    let vars: Vec<_> = places.into_iter().map(var).collect();
    model.add(all_different(vars).by_value());
    model
}

#[test]
fn a_long_all_different_by_value_never_meets_a_dead_end() {
    for seed in seeds(6) {
        let model = crowd(seed, [1, 1000][seed as usize % 2]);
        let options = Options::new().method(Method::Backtracking).ordering(Ordering::None);
        let mut search = model.solver(options).solutions().unwrap();
        assert_eq!(search.by_ref().take(300).count(), 300);
        assert_eq!(search.stats().conflicts, 0);
    }
}

#[test]
fn easing_off_loses_no_solution() {
    for (spacing, method) in [1, 70, 9000].into_iter().flat_map(|s| METHODS.map(|m| (s, m))) {
        let mut model = Model::new();
        let vars: Vec<_> = (0..7).map(|_| model.var("x", (0..7).map(|v| spacing * v))).collect();
        model.add(all_different(vars));
        assert_eq!(model.solver(Options::new().method(method)).count().unwrap().solutions, 5040);
    }
}

#[test]
fn lists_longer_than_a_word_are_solved() {
    for method in METHODS {
        let mut model = Model::new();
        let mut list = || Vec::from_iter((0..70).map(|_| model.int("x", -5..=MAX_VALUE)));
        let (f, g, magic) = (list(), list(), list());
        model.add(inverse(&f, &g));
        (1..70).for_each(|i| model.add(f[i].eq(f[i - 1] + 1) | f[i].eq(0)));
        model.add(g[0].eq(3));
        model.add(global_cardinality(&magic, (0..).zip(&magic)));
        model.add(magic[0].ge(60));
        let solver = model.solver(Options::new().method(method));
        let found: Vec<_> = solver.solutions().unwrap().collect();
        let [only] = &found[..] else { panic!("{} solutions", found.len()) };
        assert_eq!(only.get(&g).unwrap(), Vec::from_iter((3..70).chain(0..3)));
        let expected = (0..70).map(|i| match i {
            0 => 66,
            1 => 2,
            2 | 66 => 1,
            _ => 0,
        });
        assert_eq!(only.get(&magic).unwrap(), Vec::from_iter(expected));
    }
}
