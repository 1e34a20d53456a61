//! The linear relaxation and core-guided search, each alone, against brute force on problems that
//! have fractional solutions. An invalid row or cut would lose a solution.

use std::rc::Rc;
use std::sync::{Arc, Mutex};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::expression::Twin;
use super::problem::{Definition, Problem};
use super::{alone, assert_covered, assert_optimises, audit, seeds, tuned};
use crate::portfolio::Role;
use crate::{
    Expr, Limit, Model, Optimum, Options, Progress, Var, any, circuit, element, inverse, max,
    predicate, routes, subcircuit, sum,
};

fn weighted(problem: &Problem, weights: Vec<i64>) -> Twin<Expr> {
    let built = sum(problem.vars.iter().zip(&weights).map(|(x, a)| a * x));
    let text = format!("{weights:?}");
    Twin { built, text, value: Rc::new(move |x| x.iter().zip(&weights).map(|(x, a)| a * x).sum()) }
}

/// Knapsacks, equations and clauses over a few small integers.
fn integer_program(seed: u64, len: usize) -> (Problem, Twin<Expr>) {
    program_of_weights(seed, len, [3, 20, 1000])
}

/// The same, with weights up to one of `sizes`.
fn program_of_weights(seed: u64, len: usize, sizes: [i64; 3]) -> (Problem, Twin<Expr>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let domains: [&[i64]; 5] = [&[0, 1], &[0, 1], &[0, 1], &[-2, 5], &[-1, 0, 1, 3]];
    let kinds = &domains[..if seed.is_multiple_of(2) { 1 } else { 5 }];
    let mut problem = Problem::new((0..len).map(|_| kinds.choose(rng).unwrap().to_vec()).collect());
    let point = Vec::from_iter(problem.domains.iter().map(|domain| *domain.choose(rng).unwrap()));
    let largest = *sizes.choose(rng).unwrap();
    let weights = |rng: &mut ChaCha8Rng| {
        Vec::from_iter(
            (0..len)
                .map(|_| rng.random_range(-largest / 2..=largest) * rng.random_range(0..4).min(1)),
        )
    };
    for _ in 0..rng.random_range(len / 5..=len / 2) {
        let Twin { built, value, text } = weighted(&problem, weights(rng));
        let most = value(&point) + rng.random_range(0..=largest / 2);
        let least = if rng.random_ratio(1, 4) { most - largest / 2 } else { -100 * largest };
        let plain = Definition::new(&[], move |x| (least..=most).contains(&value(x)));
        problem.add(
            format!("{least} <= {text} <= {most}"),
            built.ge(least) & built.le(most),
            vec![plain],
        );
    }
    for _ in 0..rng.random_range(0..12) {
        let sides = [(); 2].map(|()| (rng.random_range(0..len), rng.random_range(0..2)));
        let clause = any(sides.map(|(at, value)| problem.vars[at].le(value)));
        let plain = Definition::new(&[], move |x| sides.iter().any(|&(at, value)| x[at] <= value));
        problem.add(format!("one is at most its value: {sides:?}"), clause, vec![plain]);
    }
    let objective = weighted(&problem, weights(rng));
    (problem, objective)
}

#[test]
fn rows_and_cuts_lose_no_solution() {
    for seed in seeds(400) {
        let (problem, objective) = integer_program(seed, 9);
        problem.assert_solved_by([alone(Role::Relaxation, seed)].into_iter());
        assert_optimises(
            &problem,
            &objective,
            seed,
            bounding(seed).map(|it| it.threads(1)).into_iter(),
        );
    }
}

/// The weights lie on both sides of the most that floats hold exactly.
#[test]
fn huge_weights_lose_no_solution() {
    for seed in seeds(150) {
        let (problem, objective) = program_of_weights(seed, 9, [1 << 38, 1 << 48, 1 << 53]);
        assert_optimises(
            &problem,
            &objective,
            seed,
            bounding(seed).map(|it| it.threads(1)).into_iter(),
        );
    }
}

/// Each search for a bound, and the whole portfolio.
fn bounding(seed: u64) -> [Options; 3] {
    [alone(Role::Relaxation, seed), alone(Role::Cores, seed), tuned(seed)]
}

/// Holds those searches to backtracking.
fn assert_same_optima(model: &Model, objective: &Expr, seed: u64) {
    let optima = |options: Options| {
        let least = model.solver(options.clone()).minimise(objective).unwrap().last();
        let most = model.solver(options).maximise(objective).unwrap().last();
        [least, most].map(|best| best.and_then(|best| best.objective()))
    };
    let expected = optima(Options::new().method(crate::Method::Backtracking));
    for options in bounding(seed) {
        assert_eq!(optima(options), expected, "seed {seed}: {model}");
    }
}

/// Propagation does not see that one of the three is large, and a core shows only that one is not 0.
#[test]
fn cores_cross_a_wide_range_in_few_steps() {
    let mut model = Model::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| model.int(name, 0..=1 << 40));
    let choice = model.int("choice", 0..3);
    for (at, var) in (0..).zip([x, y, z]) {
        model.add(choice.eq(at).implies(var.ge((1 << 30) + at)));
    }
    let options = alone(Role::Cores, 5).node_limit(100_000);
    let optimum = model.solver(options).minimise(x + y + z).unwrap().finish();
    let Optimum::Proved(best) = optimum else { panic!("{optimum:?}") };
    assert_eq!(best.objective(), Some(1 << 30));
}

#[test]
fn a_total_may_be_among_its_own_terms() {
    for seed in seeds(12) {
        let mut model = Model::new();
        let [x, y, z, w] = ["x", "y", "z", "w"].map(|name| model.int(name, -4..=9));
        let total = 2 * x - y - z - w;
        model.add(x.eq(match seed % 3 {
            0 => max([total]),
            1 => element([total], 0),
            _ => (total + 100).abs() - 100,
        }));
        model.add(y.ne(z) & z.ne(w) & (y + w).ge(7));
        assert_same_optima(&model, &x.into(), seed);
    }
}

#[test]
fn pricing_gives_a_predicate_only_its_variable_s_values() {
    let mut model = Model::new();
    let sizes = ["a", "b", "c"].map(|name| model.var(name, [2_i64, 4, 8]));
    let is_small = |size: i64| {
        assert!([2, 4, 8].contains(&size), "it was given {size}");
        size < 5
    };
    model.add(sum(sizes).ge(13));
    assert_same_optima(&model, &sum(sizes.map(|size| predicate(size, is_small).indicator())), 0);
}

/// Only propagation shows that the condition holds, so posting leaves the values that are out of range.
#[test]
fn a_constraint_that_comes_to_be_required_may_have_stray_values() {
    for seed in seeds(28) {
        let mut model = Model::new();
        let next = [(); 4].map(|()| model.int("", -2..7));
        let (load, is_used) = (model.int("load", 1..=9), model.int("is used", 0..=1));
        model.add(is_used.eq(1).implies(match seed % 4 {
            0 => circuit(next),
            1 => subcircuit(next),
            2 => routes(&next[..2], &next[2..]),
            _ => inverse(&next[..2], &next[2..]),
        }));
        model.add(load.le(9 * is_used));
        let cost = sum(next.iter().zip([3, -2, 5, -7]).map(|(next, weight)| weight * next));
        assert_same_optima(&model, &cost, seed);
    }
}

#[test]
fn each_reason_of_the_relaxation_implies_its_pruning() {
    let checked = audit::audited_listed(|| {
        for seed in seeds(20) {
            let (problem, objective) = integer_program(seed, 16);
            let best = |options| {
                let last = problem.model.solver(options).minimise(&objective.built).unwrap().last();
                last.and_then(|best| best.objective())
            };
            let expected = best(Options::new().method(crate::Method::Backtracking));
            assert_eq!(best(alone(Role::Relaxation, seed)), expected, "{problem:#?}");
        }
    });
    assert_covered!(checked > 30, "only {checked} reasons were checked");
}

/// Successors with random distances, for `constrain` to make into tours.
fn tours(seed: u64, nodes: i64, constrain: impl Fn(&[Var]) -> crate::Constraint) -> (Model, Expr) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut model = Model::new();
    let next = Vec::from_iter((0..nodes).map(|_| model.int("", 0..nodes)));
    model.add(constrain(&next));
    let places = Vec::from_iter((0..nodes).map(|_| rng.random_range(0..30_i64)));
    let mut leg = |(next, here): (&Var, &i64)| {
        element(places.iter().map(|there| (here - there).abs() - rng.random_range(0..9)), next)
    };
    let length = sum(next.iter().zip(&places).map(&mut leg));
    (model, length)
}

#[test]
fn subtour_cuts_lose_no_tour() {
    for seed in seeds(60) {
        let (model, length) = tours(seed, 7, |next| match seed % 3 {
            0 => circuit(next),
            1 => subcircuit(next),
            _ => routes(&next[..2], &next[2..]),
        });
        let answer = |options: Options| {
            let best = model.solver(options.clone()).minimise(&length).unwrap().last();
            (model.solver(options).count().unwrap().solutions, best.and_then(|it| it.objective()))
        };
        let expected = answer(Options::new().method(crate::Method::Backtracking));
        assert_eq!(answer(alone(Role::Relaxation, seed)), expected, "seed {seed}");
    }
}

#[test]
fn the_relaxation_proves_a_long_tour_in_few_nodes() {
    let (model, length) = tours(1, 30, |next| circuit(next));
    let search = model.solver(Options::new().node_limit(100_000)).minimise(length).unwrap();
    let Optimum::Proved(best) = search.finish() else { panic!("the limit came first") };
    assert_eq!((best.bound(), best.gap()), (best.objective(), Some(0.0)));
}

/// Backtracking finds the first tour, with legs of 6 on average. A greedy one has legs below 0.
#[test]
fn learning_dives_greedily_although_it_has_an_incumbent() {
    let (model, length) = tours(1, 60, |next| circuit(next));
    let best = model.solver(Options::new().node_limit(1000)).minimise(length).unwrap().last();
    let length = best.unwrap().objective().unwrap();
    assert!(length < 0, "{length}");
}

#[test]
fn progress_closes_in_on_the_optimum_and_the_gap_limit_holds() {
    let mut stopped = 0;
    for seed in seeds(300) {
        let (problem, objective) = integer_program(seed, 9);
        let Some(optimum) = problem.brute_force().iter().map(|x| (objective.value)(x)).max() else {
            continue;
        };
        let log = Arc::new(Mutex::new(Vec::<Progress>::new()));
        let writer = Arc::clone(&log);
        let options =
            tuned(seed).gap_limit(0.3).on_progress(move |it| writer.lock().unwrap().push(it));
        let options = options.threads(1 + 2 * usize::from(seed.is_multiple_of(10)));
        let best = match problem.model.solver(options).maximise(&objective.built).unwrap().finish()
        {
            Optimum::Proved(best) => best,
            Optimum::BestFound(best, Limit::Gap) => (best, stopped += 1).0,
            other => panic!("{other:?} on {problem:#?}"),
        };
        assert!(best.gap().unwrap() <= 0.3, "{problem:#?}");
        let log = log.lock().unwrap();
        assert_eq!(
            log.last().map(|it| (it.objective, Some(it.bound))),
            Some((best.objective(), best.bound()))
        );
        assert!(
            log.iter().all(|it| it.objective <= Some(optimum) && optimum <= it.bound),
            "{problem:#?}"
        );
        assert!(log.is_sorted_by(|a, b| a.objective <= b.objective && a.bound >= b.bound));
    }
    assert_covered!(stopped > 30, "the gap limit stopped only {stopped} searches");
}

/// Twelve nurses can work 12 * 9 shifts, and the wards need 14 * 8. Learning alone takes exponentially
/// long to count that.
#[test]
fn why_not_counts_that_a_roster_is_short_of_staff() {
    let mut model = Model::new();
    let works = [(); 12].map(|()| [(); 14].map(|()| model.int("", 0..=1)));
    model.add_named("a wish", works[0][0].eq(0));
    works.iter().for_each(|days| model.add_named("contracts", sum(days).le(9)));
    (0..14).for_each(|day| model.add_named("cover", sum(works.map(|days| days[day])).ge(8)));
    let diagnosis = model.solver(Options::new().node_limit(2_000_000)).why_not().unwrap();
    assert!(
        matches!(&diagnosis, crate::Diagnosis::Conflict(names) if *names == ["contracts", "cover"])
    );
}
