//! Seeded random problems.

use crate::{Expr, MAX_VALUE};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::expression::{Maker, Twin};
use super::problem::{Definition, Problem, combinations};

/// Values that make narrow domains, and values that make wide ones with holes.
const POOLS: [[i64; 6]; 3] = [[0, 1, 2, 3, 4, 5], [-3, -2, -1, 0, 1, 2], [-70, -1, 0, 1, 63, 200]];

fn variables(rng: &mut ChaCha8Rng, count: usize) -> Problem {
    let pool = POOLS.choose(rng).unwrap();
    Problem::new(domains(rng, pool, count))
}

fn domains(rng: &mut ChaCha8Rng, pool: &[i64], count: usize) -> Vec<Vec<i64>> {
    let domain = |_| {
        let size = rng.random_range(1..=4);
        let mut values: Vec<i64> = pool.choose_multiple(rng, size).copied().collect();
        values.sort_unstable();
        values
    };
    (0..count).map(domain).collect()
}

fn add_all_different(problem: &mut Problem, scope: &[usize]) {
    let pairs = (0..scope.len()).flat_map(|i| (0..i).map(move |j| (scope[i], scope[j])));
    let pairs = pairs.map(|(a, b)| Definition::new(&[a, b], move |x| x[a] != x[b]));
    let constraint = crate::all_different(scope.iter().map(|&index| problem.vars[index]));
    problem.add(format!("all different {scope:?}"), constraint, pairs.collect());
}

/// One all-different over all the variables.
pub fn all_different(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let count = rng.random_range(3..=6);
    let mut problem = variables(rng, count);
    add_all_different(&mut problem, &Vec::from_iter(0..count));
    problem
}

/// Up to `most` constraints of any kind, each with one definition, and an objective.
pub fn general(seed: u64, most: usize) -> (Problem, Twin<Expr>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    constrain(variables(rng, 4), rng, most, 2)
}

/// The same with one domain that is wide enough to be halved, and has holes.
pub fn wide(seed: u64) -> (Problem, Twin<Expr>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut domains = domains(rng, &POOLS[2], 2);
    domains.push((-2200..2200).filter(|_| !rng.random_ratio(1, 100)).collect());
    domains.shuffle(rng);
    constrain(Problem::new(domains), rng, 2, 2)
}

/// The same with values at the very ends of what is allowed.
pub fn huge(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let pool = [-MAX_VALUE, 1 - MAX_VALUE, -1, 0, 1, MAX_VALUE / 3, MAX_VALUE - 1, MAX_VALUE];
    constrain(Problem::new(domains(rng, &pool, 4)), rng, 1, 1).0
}

/// The same with values and differences that 32 bits cannot tell from small ones.
pub fn aliased(seed: u64) -> (Problem, Twin<Expr>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let far = [0, 1, 2, 1 << 31, 1 << 32, (1 << 32) + 1, (1 << 38) + 2, 1 - (1 << 32)];
    let mut domains = [domains(rng, &POOLS[0], 2), domains(rng, &far, 2)].concat();
    domains.shuffle(rng);
    constrain(Problem::new(domains), rng, 3, 1)
}

fn constrain(
    mut problem: Problem,
    rng: &mut ChaCha8Rng,
    most: usize,
    deepest: u32,
) -> (Problem, Twin<Expr>) {
    let scope = Vec::from_iter(0..problem.vars.len());
    for _ in 0..rng.random_range(1..=most) {
        let depth = rng.random_range(0..=deepest);
        let Twin { built, value, text } = Maker { problem: &problem, rng }.constraint(depth);
        problem.add(text, built, vec![Definition::new(&scope, move |x| value(x) == 1)]);
    }
    let objective = Maker { problem: &problem, rng }.expr(2);
    (problem, objective)
}

/// One table over all the variables.
pub fn table(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut problem = variables(rng, 4);
    let mut rows = combinations(&problem.domains);
    rows.retain(|_| rng.random_ratio(1, 4));
    let (text, constraint) = (format!("{rows:?}"), crate::table(&problem.vars, rows.clone()));
    problem.add(
        text,
        constraint,
        vec![Definition::new(&[], move |x| rows.iter().any(|row| row == x))],
    );
    problem
}

/// A few constraints of the kinds that textbooks have.
pub fn mixed(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut problem = variables(rng, 6);
    let mut order = Vec::from_iter(0..6);
    for _ in 0..rng.random_range(1..=12) {
        order.shuffle(rng);
        let scope = order[..rng.random_range(1..=4)].to_vec();
        match rng.random_range(0..3) {
            0 => add_all_different(&mut problem, &scope),
            1 => {
                let (a, b) = (order[0], order[1]);
                let differ = Definition::new(&[a, b], move |x| x[a] != x[b]);
                problem.add(
                    format!("x{a} != x{b}"),
                    problem.vars[a].ne(problem.vars[b]),
                    vec![differ],
                );
            }
            _ => {
                let modulus = rng.random_range(2..5);
                let holds = move |values: Vec<i64>| values.iter().sum::<i64>() % modulus != 0;
                let vars: Vec<_> = scope.iter().map(|&index| problem.vars[index]).collect();
                let text = format!("the sum of {scope:?} is no multiple of {modulus}");
                let plain = Definition::new(&scope.clone(), move |x| {
                    holds(scope.iter().map(|&i| x[i]).collect())
                });
                problem.add(text, crate::predicate(vars, holds), vec![plain]);
            }
        }
    }
    problem
}
