//! Holds every constraint and every search to plain definitions, on seeded random models.

mod expression;
mod observed;
mod problem;
mod random;
mod textbook;

use std::sync::Mutex;

use csp::{Method, Optimum, Options, Ordering, Outcome, Pruning, Restarts, ValueOrder};
use observed::Follower;
use problem::{Problem, combinations};

const TEXTBOOK: [Pruning; 4] =
    [Pruning::None, Pruning::ForwardChecking, Pruning::AcFc, Pruning::Ac3];

/// Every pruning level and ordering. The other settings vary with `seed`.
fn every_search(seed: u64) -> impl Iterator<Item = Options> {
    let values = [ValueOrder::Ascending, ValueOrder::Descending, ValueOrder::Random];
    let restarts = [Restarts::Never, Restarts::Luby(1), Restarts::Never, Restarts::Geometric(0)];
    let rest = Options::new()
        .seed(seed)
        .value_order(values[seed as usize % 3])
        .restarts(restarts[seed as usize % 4]);
    TEXTBOOK.into_iter().chain([Pruning::Full]).flat_map(move |pruning| {
        let orderings = [Ordering::None, Ordering::Mrv, Ordering::DomWdeg];
        orderings.map(|ordering| rest.clone().pruning(pruning).ordering(ordering))
    })
}

/// Problems with nested constraints of every kind, and deeper ones with plain constraints.
fn problems(count: u64) -> impl Iterator<Item = (u64, Problem)> {
    (0..count).map(|seed| {
        (seed, if seed % 5 == 0 { random::mixed(seed) } else { random::general(seed, 3).0 })
    })
}

#[test]
fn every_search_finds_each_solution_once() {
    let mut satisfiable = 0;
    for (seed, problem) in problems(5000) {
        let expected = problem.brute_force();
        satisfiable += usize::from(!expected.is_empty());
        for options in every_search(seed) {
            let (mut found, _) = problem.solutions(options.clone());
            found.sort();
            assert_eq!(found, expected, "{options:?} on {problem:#?}");
        }
    }
    assert!((1500..4500).contains(&satisfiable), "{satisfiable} models have solutions");
}

#[test]
fn threads_find_each_solution_once() {
    for (seed, problem) in problems(100) {
        for options in every_search(seed).step_by(2) {
            let found = Mutex::new(Vec::new());
            let visit = |solution: csp::Solution| {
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
        for options in every_search(seed) {
            let mut follower = Follower::new(&problem);
            let solver = problem.model.solver(options.clone());
            solver.observe(|event| follower.follow(event)).count().unwrap();
            let (found, stats) = problem.solutions(options);
            assert_eq!(follower.solutions, found, "{problem:#?}");
            assert_eq!((follower.decisions, follower.backtracks), (stats.nodes, stats.backtracks));
        }
    }
}

#[test]
fn optimisation_improves_until_it_has_the_best() {
    for seed in 0..1000 {
        let (problem, objective) = random::general(seed, 2);
        let solutions = problem.brute_force();
        let sign = if seed % 5 < 2 { 1 } else { -1 };
        let best = solutions.iter().map(|x| (objective.value)(x)).min_by_key(|value| sign * value);
        for options in every_search(seed) {
            let solver = problem.model.solver(options);
            let search = if sign > 0 {
                solver.minimise(&objective.built)
            } else {
                solver.maximise(&objective.built)
            };
            let (mut search, mut last) = (search.unwrap(), None);
            for found in &mut search {
                let x = found.get(&problem.vars).unwrap();
                let value = (objective.value)(&x);
                assert!(solutions.contains(&x) && found.objective() == Some(value), "{problem:#?}");
                assert!(last.replace(value).is_none_or(|last| sign * value < sign * last));
            }
            assert_eq!(last, best, "{} on {problem:#?}", objective.text);
            match search.finish() {
                Optimum::Proved(found) => assert_eq!(found.objective(), best),
                other => assert!(best.is_none() && matches!(other, Optimum::Unsatisfiable)),
            }
        }
    }
}

#[test]
fn why_not_names_a_minimal_conflict() {
    for seed in 0..1000 {
        let (problem, _) = random::general(seed, 8);
        let Some(names) = problem.model.why_not().unwrap() else {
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
    assert!(missed <= 2, "{missed} models with solutions were not solved");
}

#[test]
fn textbook_levels_count_as_the_textbook_does() {
    for seed in 0..400 {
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
    let (found, stats) = problem.solutions(Options::new().ordering(Ordering::None));
    assert_eq!(found, problem.brute_force(), "{problem:#?}");
    assert_eq!(stats.nodes, found.len().saturating_sub(1) as u64, "{problem:#?}");
}

#[test]
fn all_different_is_domain_consistent() {
    for seed in 0..1000 {
        assert_domain_consistent(&random::all_different(seed));
    }
}

#[test]
fn table_is_domain_consistent() {
    for seed in 0..500 {
        assert_domain_consistent(&random::table(seed));
    }
}
