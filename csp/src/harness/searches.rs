//! Phases, projection and portfolios against brute force, and learning against backtracking on
//! problems that are deep enough to restart and to delete nogoods.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    assert_covered, assert_optimises, audit, every_search, problems, random, seeds, tuned,
    with_learning,
};
use crate::tuning::Tuning;
use crate::{Constraint, Method, Model, Options, Ordering, Outcome, ValueOrder, Var, any, sum};

const ORDERINGS: [Ordering; 9] = {
    use Ordering::*;
    [None, Mrv, DomWdeg, MostValues, Smallest, Largest, Degree, MrvDegree, MaxRegret]
};
const VALUE_ORDERS: [ValueOrder; 10] = {
    use ValueOrder::*;
    [
        Ascending,
        Descending,
        Random,
        Middle,
        Median,
        LowerHalf,
        UpperHalf,
        FirstRun,
        NotLeast,
        NotGreatest,
    ]
};
const COMPLETE: [Method; 3] = [Method::Auto, Method::Backtracking, Method::Learning];

/// `options` with up to two phases, each on some of `vars`.
fn with_phases(mut options: Options, vars: &[Var], rng: &mut ChaCha8Rng) -> Options {
    for _ in 0..rng.random_range(0..=2) {
        let count = rng.random_range(0..=vars.len());
        let scope: Vec<Var> = vars.choose_multiple(rng, count).copied().collect();
        options = options.phase(
            scope,
            *ORDERINGS.choose(rng).unwrap(),
            *VALUE_ORDERS.choose(rng).unwrap(),
        );
    }
    if rng.random_ratio(1, 4) { options.free_search() } else { options }
}

#[test]
fn phases_lose_no_solution() {
    for (seed, problem) in problems(400) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        problem.assert_solved_by(
            every_search(seed).map(|options| with_phases(options, &problem.vars, rng)),
        );
    }
}

#[test]
fn every_method_follows_a_phase_in_lexicographic_order() {
    for (seed, problem) in problems(400) {
        let mut order = Vec::from_iter(0..problem.vars.len());
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let mut expected = problem.brute_force();
        expected.sort_by_key(|x| Vec::from_iter(order.iter().map(|&index| -x[index])));
        let scope = Vec::from_iter(order.iter().map(|&index| problem.vars[index]));
        let values = [ValueOrder::Descending, ValueOrder::UpperHalf, ValueOrder::NotLeast]
            [seed as usize % 3];
        for method in COMPLETE {
            let options = tuned(seed).method(method).phase(&scope, Ordering::None, values);
            assert_eq!(problem.solutions(options).0, expected, "{method:?} on {problem:#?}");
        }
    }
}

#[test]
fn each_value_order_tries_what_it_says_first() {
    let mut model = Model::new();
    let x = model.var("x", [1_i64, 2, 3, 9, 14, 20]);
    let first = |order| {
        let mut tried = None;
        let solver =
            model.solver(Options::new().phase(x, Ordering::None, order)).observe(|event| {
                if let crate::Event::Decision(step) = event {
                    tried.get_or_insert(step.to_string());
                }
            });
        solver.solve().unwrap();
        tried.unwrap()
    };
    let orders = VALUE_ORDERS.into_iter().filter(|&order| order != ValueOrder::Random);
    assert_eq!(
        Vec::from_iter(orders.map(first)),
        ["x = 1", "x = 20", "x = 9", "x = 3", "x <= 10", "x >= 11", "x <= 3", "x >= 2", "x <= 19"]
    );
}

#[test]
fn each_ordering_takes_what_it_says_first() {
    let mut model = Model::new();
    let domains: [&[i64]; 6] =
        [&[3, 4, 5], &[4, 5], &[2, 3, 4, 5], &[1, 2, 3], &[5, 6, 99], &[2, 20]];
    let vars = domains.map(|values| model.var("", values.iter().copied()));
    let other = model.int("", 100..=102);
    for (position, constraints) in [(0, 2), (5, 1)] {
        (0..constraints).for_each(|_| model.add(vars[position].ne(other)));
    }
    let first = |ordering| {
        let mut taken = None;
        let options = Options::new().phase(vars, ordering, ValueOrder::Ascending);
        let solver = model.solver(options).observe(|event| {
            if let crate::Event::Decision(step) = event {
                taken.get_or_insert(step.position());
            }
        });
        solver.solve().unwrap();
        taken.unwrap()
    };
    assert_eq!(ORDERINGS.map(first), [0, 1, 0, 2, 3, 4, 0, 5, 5]);
}

#[test]
fn projection_gives_each_combination_once() {
    for (seed, problem) in problems(400) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let shown = Vec::from_iter((0..problem.vars.len()).filter(|_| rng.random()));
        let project = |x: &Vec<i64>| Vec::from_iter(shown.iter().map(|&index| x[index]));
        let solutions = problem.brute_force();
        let expected = Vec::from_iter(BTreeSet::from_iter(solutions.iter().map(project)));
        for options in every_search(seed) {
            let options = with_phases(options, &problem.vars, rng);
            let options =
                options.distinct_in(Vec::from_iter(shown.iter().map(|&index| problem.vars[index])));
            let found = problem.solutions(options.clone()).0;
            assert!(found.iter().all(|x| solutions.contains(x)), "{problem:#?}");
            let mut found = Vec::from_iter(found.iter().map(project));
            found.sort();
            assert_eq!(found, expected, "{options:?} on {problem:#?}");
        }
    }
}

#[test]
fn portfolios_find_each_solution_once_and_the_best() {
    for seed in seeds(150) {
        let (problem, objective) = random::general(seed, 2);
        let searches = || {
            [Method::Auto, Method::Learning].into_iter().map(|m| tuned(seed).method(m).threads(4))
        };
        problem.assert_solved_by(searches());
        assert_optimises(&problem, &objective, seed, searches());
    }
}

/// Twelve variables under many small constraints of the kinds that have their own explanations.
fn tangle(seed: u64) -> (Model, Vec<Var>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut model = Model::new();
    let scale = *[1, 1, 30].choose(rng).unwrap();
    let vars =
        Vec::from_iter((0..12).map(|_| model.var("", (0..5).map(|value: i64| value * scale))));
    let comparison = |rng: &mut ChaCha8Rng| -> Constraint {
        let count = rng.random_range(1..=4);
        let terms = Vec::from_iter(vars.choose_multiple(rng, count).copied());
        let factors =
            Vec::from_iter(terms.iter().map(|_| *[-2_i64, -1, -1, 1, 1, 3].choose(rng).unwrap()));
        let side = sum(terms.iter().zip(&factors).map(|(x, a)| a * x));
        let other = scale * (2 * factors.iter().sum::<i64>() + rng.random_range(-2..=2));
        match rng.random_range(0..4) {
            0 => side.eq(other).by_value(),
            1 => side.ne(other),
            _ => side.le(other),
        }
    };
    model.add(comparison(rng));
    for _ in 0..45 {
        let constraint = match rng.random_range(0..12) {
            0 => comparison(rng).iff(comparison(rng)),
            1..5 => any([comparison(rng), comparison(rng)]),
            _ => any([comparison(rng), comparison(rng), comparison(rng) & comparison(rng)]),
        };
        model.add(constraint);
    }
    (model, vars)
}

#[test]
fn learning_agrees_with_backtracking_on_deeper_problems() {
    let (mut nogoods, mut solvable) = (0, 0);
    for seed in seeds(12) {
        let (model, vars) = tangle(seed);
        let objective = sum(vars.iter().zip(1..).map(|(x, a): (_, i64)| a * x));
        let mut answer = |options: Options| {
            let count = model.solver(options.clone().solution_limit(500)).count().unwrap();
            nogoods += count.stats.nogoods;
            let best = model.solver(options).minimise(&objective).unwrap().last();
            (count.solutions, best.and_then(|best| best.objective()))
        };
        let expected = answer(Options::new().method(Method::Backtracking));
        solvable += u64::from(expected.0 > 0);
        for options in with_learning(seed).into_iter().take(3) {
            assert_eq!(answer(options.clone()), expected, "{options:?} on seed {seed}");
        }
        if seed % 10 == 0 {
            audit::audited(|| _ = answer(tuned(seed).method(Method::Learning).node_limit(100)));
        }
    }
    assert_covered!(
        nogoods > 1000 && solvable > 1,
        "only {nogoods} nogoods, and {solvable} with solutions"
    );
}

/// Every way to add to `placed` until there are `size` queens, in lexicographic order.
fn queens_by_brute_force(placed: &[i64], size: i64) -> Vec<Vec<i64>> {
    if placed.len() as i64 == size {
        return vec![placed.to_vec()];
    }
    let is_safe = |rank: &i64| {
        placed.iter().rev().zip(1..).all(|(other, gap)| ![0, gap].contains(&(rank - other).abs()))
    };
    let extend = |rank| queens_by_brute_force(&[placed, &[rank]].concat(), size);
    (0..size).filter(is_safe).flat_map(extend).collect()
}

/// The random problems are too small to cross most of the shipped thresholds.
#[test]
fn the_shipped_thresholds_lose_no_solution() {
    let mut model = Model::new();
    let queens = Vec::from_iter((0..10).map(|_| model.int("", 0..10)));
    for slope in [-1, 0, 1] {
        model.add(crate::all_different(queens.iter().zip(0..).map(|(x, file)| x + slope * file)));
    }
    let expected = queens_by_brute_force(&[], 10);
    assert!(expected.len() > Tuning::SHIPPED.max_blocking_clauses);
    // Under `Auto`, any nogood shows that the head start ended and the thread was shared.
    for (method, threads, nogoods) in [
        (Method::Auto, 1, 0),
        (Method::Learning, 1, Tuning::SHIPPED.first_reduction),
        (Method::Learning, 3, Tuning::SHIPPED.first_reduction),
    ] {
        let options = Options::new().method(method).threads(threads);
        let mut search = model.solver(options).solutions().unwrap();
        let mut found = Vec::from_iter(search.by_ref().map(|found| found.get(&queens).unwrap()));
        found.sort();
        assert_eq!(found, expected, "{method:?} on {threads} threads");
        assert!(search.stats().nogoods > nogoods, "{method:?}: {:?}", search.stats());
    }
}

/// Backtracking would refute the pigeons once for each assignment to the free variables.
#[test]
fn learning_does_not_repeat_a_proof() {
    let mut model = Model::new();
    let free = Vec::from_iter((0..60).map(|_| model.bool("")));
    let pigeons = Vec::from_iter((0..4).map(|_| model.int("", 1..=3)));
    for (index, pigeon) in pigeons.iter().enumerate() {
        pigeons[..index].iter().for_each(|other| model.add(pigeon.ne(other)));
    }
    let options =
        Options::new().phase(&free, Ordering::None, ValueOrder::Ascending).node_limit(100_000);
    let outcome = |method| model.solver(options.clone().method(method)).solve().unwrap();
    assert!(matches!(outcome(Method::Backtracking), Outcome::Unknown(_)));
    assert!(matches!(outcome(Method::Learning), Outcome::Unsatisfiable));
    assert!(matches!(outcome(Method::Auto), Outcome::Unsatisfiable));
}

/// The bounds take nearly two million steps to meet, which is more than a level's history may hold.
#[test]
fn learning_outlasts_bounds_that_creep() {
    let mut model = Model::new();
    let creeps = model.bool("");
    let [x, y] = ["x", "y"].map(|name| model.int(name, 0..=900_000));
    model.add(creeps.implies((x * 1_000_000 + 1).le(y * 999_999) & (y * 999_998).le(x * 999_999)));
    let options = Options::new().method(Method::Learning).phase(
        creeps,
        Ordering::None,
        ValueOrder::Descending,
    );
    let Outcome::Solved(found) = model.solver(options).solve().unwrap() else {
        panic!("there is one")
    };
    assert_eq!(found.get(creeps), Ok(false));
}
