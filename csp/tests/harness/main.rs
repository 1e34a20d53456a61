//! Holds every constraint and every search to plain definitions, on seeded random models.

mod problem;
mod random;
mod textbook;

use csp::{Options, Ordering, Pruning};
use problem::Problem;

const TEXTBOOK: [Pruning; 4] =
    [Pruning::None, Pruning::ForwardChecking, Pruning::AcFc, Pruning::Ac3];

fn every_search() -> impl Iterator<Item = Options> {
    TEXTBOOK.into_iter().chain([Pruning::Full]).flat_map(|pruning| {
        let orderings = [Ordering::None, Ordering::Mrv, Ordering::DomWdeg];
        orderings.map(|ordering| Options::new().pruning(pruning).ordering(ordering))
    })
}

#[test]
fn every_search_finds_each_solution_once() {
    let mut satisfiable = 0;
    for seed in 0..1000 {
        let problem = random::mixed(seed);
        let expected = problem.brute_force();
        satisfiable += usize::from(!expected.is_empty());
        for options in every_search() {
            let (mut found, _) = problem.solutions(options.clone());
            found.sort();
            assert_eq!(found, expected, "{options:?} on {problem:#?}");
        }
    }
    assert!((300..900).contains(&satisfiable), "{satisfiable} models have solutions");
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
