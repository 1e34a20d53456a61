//! Holds every constraint and every search to plain definitions, on seeded random models.
//!
//! `CSP_EFFORT=50` tries fifty times as many, and `CSP_EFFORT=0.1` a tenth.

mod arithmetic;
mod audit;
mod bitwise;
mod bounds;
mod clauses;
mod distinct;
mod expression;
mod hints;
mod incremental;
mod listed;
mod observed;
mod packing;
mod presolved;
mod problem;
mod random;
mod routing;
mod scheduling;
mod searches;
mod textbook;
mod typed;
mod values;

use std::ops::Range;
use std::sync::Mutex;

use crate::portfolio::Role;
use crate::tuning::Tuning;
use crate::{
    Diagnosis, Error, Event, Expr, Method, Optimum, Options, Ordering, Outcome, Pruning, Restarts,
    Solver, ValueOrder,
};
pub(crate) use audit::audit;
use expression::Twin;
use observed::Follower;
use problem::{Problem, combinations};

const TEXTBOOK: [Pruning; 4] =
    [Pruning::None, Pruning::ForwardChecking, Pruning::AcFc, Pruning::Ac3];

fn effort() -> f64 {
    std::env::var("CSP_EFFORT").map_or(1.0, |text| text.parse().expect("CSP_EFFORT is a number"))
}

fn seeds(count: u64) -> Range<u64> {
    0..(count as f64 * effort()).ceil() as u64
}

/// Asserts that the models were varied enough, unless fewer than usual were tried.
macro_rules! assert_covered {
    ($condition:expr, $($message:tt)+) => {
        assert!($crate::harness::effort() < 1.0 || $condition, $($message)+)
    };
}
use assert_covered;

/// The default options, with the shipped tuning for two seeds in seven and otherwise the stressing
/// one. No other setting has a period of 7, so each meets both.
fn tuned(seed: u64) -> Options {
    let tuning = if seed % 7 < 5 { Tuning::STRESS } else { Tuning::SHIPPED };
    Options { tuning, ..Options::new() }
}

/// One search of the portfolio, with no other to cover for it.
fn alone(role: Role, seed: u64) -> Options {
    let options = tuned(seed).seed(seed);
    Options { tuning: Tuning { only: Some(role), ..options.tuning }, ..options }
}

/// Every complete method, pruning level and ordering. The other settings vary with `seed`.
fn every_search(seed: u64) -> impl Iterator<Item = Options> {
    let values = [ValueOrder::Ascending, ValueOrder::Descending, ValueOrder::Random];
    let restarts = [Restarts::Never, Restarts::Luby(1), Restarts::Never, Restarts::Geometric(0)];
    let rest = Options::new()
        .method(Method::Backtracking)
        .seed(seed)
        .value_order(values[seed as usize % 3])
        .restarts(restarts[seed as usize % 4]);
    let backtracking = TEXTBOOK.into_iter().chain([Pruning::Full]).flat_map(move |pruning| {
        let orderings = [Ordering::None, Ordering::Mrv, Ordering::DomWdeg];
        orderings.map(|ordering| rest.clone().pruning(pruning).ordering(ordering))
    });
    backtracking.chain(with_learning(seed))
}

/// Learning alone, in several ways, and by turns with backtracking.
fn with_learning(seed: u64) -> [Options; 5] {
    let learning = tuned(seed).method(Method::Learning).seed(seed);
    let orderings = [Ordering::None, Ordering::Mrv, Ordering::DomWdeg];
    let ordered =
        learning.clone().ordering(orderings[seed as usize % 3]).value_order(ValueOrder::Random);
    let weak = learning.clone().pruning(TEXTBOOK[seed as usize % 4]);
    [
        learning.restarts(Restarts::Luby(1)),
        ordered,
        tuned(seed),
        weak,
        alone(Role::Relaxation, seed),
    ]
}

/// Problems with nested constraints of every kind, and deeper ones with plain constraints.
fn problems(count: u64) -> impl Iterator<Item = (u64, Problem)> {
    seeds(count).map(|seed| {
        (seed, if seed % 5 == 0 { random::mixed(seed) } else { random::general(seed, 3).0 })
    })
}

#[test]
fn every_search_finds_each_solution_once() {
    let mut satisfiable = 0;
    for (seed, problem) in problems(2500) {
        satisfiable += u64::from(problem.assert_solved_by(every_search(seed)) > 0);
    }
    assert_covered!(
        (750.0..2250.0).contains(&(satisfiable as f64 / effort())),
        "{satisfiable} models have solutions"
    );
}

#[test]
fn each_explanation_implies_its_pruning() {
    let checked = audit::audited(|| {
        for (seed, problem) in problems(3000) {
            problem.assert_solved_by(with_learning(seed).into_iter());
        }
    });
    assert_covered!(checked > 10_000, "only {checked} explanations were checked");
}

#[test]
fn threads_find_each_solution_once() {
    for (seed, problem) in problems(100) {
        for options in every_search(seed).step_by(2) {
            let found = Mutex::new(Vec::new());
            let visit = |solution: crate::Solution| {
                found.lock().unwrap().push(solution.get(&problem.vars).unwrap());
                // Lets the other threads ask for work.
                std::thread::yield_now();
            };
            let count = problem.model.solver(options.threads(3)).for_each(visit).unwrap();
            let mut found = found.into_inner().unwrap();
            found.sort();
            assert_eq!((count.solutions, count.limit_reached), (found.len() as u64, None));
            assert_eq!(found, problem.brute_force(), "{problem:#?}");
        }
    }
}

#[test]
fn an_observer_can_follow_the_search() {
    for (seed, problem) in problems(500) {
        for options in every_search(seed).filter(|options| options.method != Method::Auto) {
            let mut follower = Follower::new(&problem);
            let solver = problem.model.solver(options.clone());
            let stats = solver.observe(|event| follower.follow(event)).count().unwrap().stats;
            let (mut found, unobserved) = problem.solutions(options.clone());
            // Learning simplifies the problem, and propagation is bitwise, only where nobody watches.
            let mut store = problem.model.variables.store();
            let is_bitwise =
                crate::bitwise::Bitwise::new(&problem.model.rules, &mut store).is_some();
            if options.method == Method::Learning || is_bitwise {
                found.sort();
                follower.solutions.sort();
            } else {
                assert_eq!(stats.nodes, unobserved.nodes);
            }
            assert_eq!(follower.solutions, found, "{problem:#?}");
            assert_eq!((follower.decisions, follower.backtracks), (stats.nodes, stats.backtracks));
        }
    }
}

/// Checks each improvement and the last word, and returns how many probes were taken.
fn assert_optimises(
    problem: &Problem,
    objective: &Twin<Expr>,
    seed: u64,
    searches: impl Iterator<Item = Options>,
) -> usize {
    let (solutions, mut probes) = (problem.brute_force(), 0);
    for options in searches {
        // An observer would keep a portfolio to one search.
        if options.method == Method::Backtracking
            || seed.is_multiple_of(2) && options.threads.is_none()
        {
            let count_probes =
                |event: Event| probes += usize::from(matches!(event, Event::ObjectiveProbe(_)));
            let solver = problem.model.solver(options).observe(count_probes);
            assert_finds_best(solver, problem, &solutions, objective, seed);
        } else {
            assert_finds_best(problem.model.solver(options), problem, &solutions, objective, seed);
        }
    }
    probes
}

fn assert_finds_best(
    solver: Solver<impl FnMut(Event)>,
    problem: &Problem,
    solutions: &[Vec<i64>],
    objective: &Twin<Expr>,
    seed: u64,
) {
    let sign = if seed % 5 < 2 { 1 } else { -1 };
    let best = solutions.iter().map(|x| (objective.value)(x)).min_by_key(|value| sign * value);
    let search = if sign > 0 {
        solver.minimise(&objective.built)
    } else {
        solver.maximise(&objective.built)
    };
    let (mut search, mut last) = (search.unwrap(), None);
    for found in &mut search {
        let x = found.get(&problem.vars).unwrap();
        let value = (objective.value)(&x);
        assert!(solutions.binary_search(&x).is_ok(), "{problem:#?}");
        assert_eq!(found.objective(), Some(value), "{problem:#?}");
        assert!(sign * found.bound().unwrap() <= sign * best.unwrap(), "{problem:#?}");
        assert!(last.replace(value).is_none_or(|last| sign * value < sign * last));
    }
    assert_eq!(last, best, "{} on {problem:#?}", objective.text);
    match search.finish() {
        Optimum::Proved(found) => assert_eq!([found.objective(), found.bound()], [best; 2]),
        other => assert!(best.is_none() && matches!(other, Optimum::Unsatisfiable)),
    }
}

#[test]
fn optimisation_improves_until_it_has_the_best() {
    for seed in seeds(1000) {
        let (problem, objective) = random::general(seed, 2);
        let bounds = [Role::Relaxation, Role::Cores].map(|role| alone(role, seed).threads(1));
        assert_optimises(&problem, &objective, seed, every_search(seed).chain(bounds));
    }
}

#[test]
fn halving_and_probes_lose_nothing_on_wide_ranges() {
    let mut probes = 0;
    for seed in seeds(12) {
        let (problem, objective) = random::wide(seed);
        let full = || every_search(seed).filter(|options| options.pruning == Pruning::Full);
        problem.assert_solved_by(full());
        probes += assert_optimises(&problem, &objective, seed, full());
    }
    assert_covered!(probes > 12, "only {probes} probes were taken");
}

#[test]
fn the_largest_values_are_right_or_refused() {
    let mut accepted = 0;
    for seed in seeds(1500) {
        let problem = random::huge(seed);
        match problem.model.validate() {
            // The plain definition saturates, so it cannot compare two products of huge constants.
            Ok(()) if format!("{problem:?}").matches("times").count() > 1 => {}
            Ok(()) => {
                problem.assert_solved_by(every_search(seed));
                accepted += 1;
            }
            Err(error) => assert_eq!(error.kind(), &Error::Overflow),
        }
    }
    assert_covered!(accepted > 500, "only {accepted} models were accepted");
}

#[test]
fn values_that_differ_only_past_32_bits_stay_apart() {
    let mut accepted = 0;
    for seed in seeds(500) {
        let (problem, objective) = random::aliased(seed);
        // The plain definition saturates, so it cannot compare products of such values.
        let has_product = format!("{problem:?}{}", objective.text).contains("times");
        if !has_product && problem.model.validate().is_ok() {
            problem.assert_solved_by(every_search(seed));
            assert_optimises(&problem, &objective, seed, with_learning(seed).into_iter());
            accepted += 1;
        }
    }
    assert_covered!(accepted > 150, "only {accepted} models were accepted");
}

#[test]
fn why_not_names_a_minimal_conflict() {
    for seed in seeds(1000) {
        let (problem, _) = random::general(seed, 8);
        let diagnosis = problem.model.solver(tuned(seed)).why_not().unwrap();
        let Diagnosis::Conflict(names) = diagnosis else {
            assert!(!problem.brute_force().is_empty(), "{problem:#?}");
            continue;
        };
        let all = combinations(&problem.domains);
        let holds = |name: &String, x: &[i64]| {
            (problem.definitions[name.parse::<usize>().unwrap()].holds)(x)
        };
        let solvable_without = |dropped: Option<&String>| {
            all.iter().any(|x| names.iter().all(|name| Some(name) == dropped || holds(name, x)))
        };
        assert!(!solvable_without(None), "{names:?} on {problem:#?}");
        assert!(names.iter().all(|name| solvable_without(Some(name))), "{names:?} on {problem:#?}");
    }
}

#[test]
fn min_conflicts_is_never_wrong_and_seldom_gives_up() {
    let mut missed = 0;
    for (seed, problem) in problems(2000) {
        let expected = problem.brute_force();
        let pruning = if seed % 2 == 0 { Pruning::None } else { Pruning::Full };
        let options = Options::new().method(Method::MinConflicts).pruning(pruning).seed(seed);
        let steps = if expected.is_empty() { 100 } else { 20_000 };
        match problem.model.solver(options.node_limit(steps)).solve().unwrap() {
            Outcome::Solved(found) => {
                assert!(expected.contains(&found.get(&problem.vars).unwrap()), "{problem:#?}")
            }
            Outcome::Unknown(_) => missed += usize::from(!expected.is_empty()),
            Outcome::Unsatisfiable => panic!("min-conflicts claimed a proof on {problem:#?}"),
        }
    }
    assert!(
        missed as f64 <= 2.0 * effort().ceil(),
        "{missed} models with solutions were not solved"
    );
}

#[test]
fn textbook_levels_count_as_the_textbook_does() {
    for seed in seeds(400) {
        let problem = random::mixed(seed);
        for pruning in TEXTBOOK {
            for ordering in [Ordering::None, Ordering::Mrv] {
                let (found, stats) =
                    problem.solutions(Options::new().pruning(pruning).ordering(ordering));
                let expected = textbook::search(&problem, pruning, ordering);
                assert_eq!(
                    (found, stats.nodes),
                    expected,
                    "{pruning:?}, {ordering:?} on {problem:#?}"
                );
                assert_eq!(stats.backtracks, stats.nodes);
            }
        }
    }
}

/// With domain consistency, a lone constraint never leads the search to a dead end. Its tree is
/// then binary with a solution at every leaf.
fn assert_domain_consistent(problem: &Problem) {
    let (found, stats) =
        problem.solutions(Options::new().method(Method::Backtracking).ordering(Ordering::None));
    assert_eq!(found, problem.brute_force(), "{problem:#?}");
    assert_eq!(stats.nodes, found.len().saturating_sub(1) as u64, "{problem:#?}");
}

#[test]
fn all_different_is_domain_consistent() {
    for seed in seeds(1000) {
        assert_domain_consistent(&random::all_different(seed));
    }
}

#[test]
fn table_is_domain_consistent() {
    for seed in seeds(500) {
        assert_domain_consistent(&random::table(seed));
    }
}
