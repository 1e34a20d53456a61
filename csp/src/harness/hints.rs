//! A hint changes the order of the solutions, and nothing else.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{assert_optimises, every_search, problems, random, seeds, tuned};
use crate::{Method, Options, Outcome};

#[test]
fn a_hinted_solution_comes_first() {
    for (seed, problem) in problems(300) {
        let solutions = problem.brute_force();
        let Some(hint) = solutions.choose(&mut ChaCha8Rng::seed_from_u64(seed)) else { continue };
        let others = [tuned(seed).threads(3), Options::new().method(Method::MinConflicts)];
        for options in every_search(seed).chain(others) {
            let options = options.hint(&problem.vars, hint.clone());
            let outcome = problem.model.solver(options.clone()).solve().unwrap();
            let Outcome::Solved(first) = outcome else { panic!("{options:?} on {problem:#?}") };
            assert_eq!(&first.get(&problem.vars).unwrap(), hint, "{options:?} on {problem:#?}");
        }
    }
}

#[test]
fn an_optimisation_starts_from_a_hinted_solution() {
    for seed in seeds(200) {
        let (problem, objective) = random::general(seed, 2);
        let Some(worst) = problem.model.maximise(&objective.built).unwrap() else { continue };
        for options in every_search(seed).chain([tuned(seed).threads(3)]) {
            let solver = problem.model.solver(options.clone().hint_solution(&worst));
            let first = solver.minimise(&objective.built).unwrap().next().unwrap();
            assert_eq!(
                first.get(&problem.vars),
                worst.get(&problem.vars),
                "{options:?} on {problem:#?}"
            );
        }
    }
}

#[test]
fn a_partial_or_wrong_hint_changes_no_answer() {
    for seed in seeds(300) {
        let (problem, objective) = random::general(seed, 3);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut hint = Vec::new();
        for (&var, domain) in problem.vars.iter().zip(&problem.domains) {
            let value = *domain.choose(rng).unwrap();
            hint.extend(
                [value, value, value + 1, i64::MIN]
                    .get(rng.random_range(0..6))
                    .map(|&it| (var, it)),
            );
        }
        let hinted =
            |options| hint.iter().fold(options, |it: Options, &(var, value)| it.hint(var, value));
        problem.assert_solved_by(every_search(seed).map(hinted));
        assert_optimises(&problem, &objective, seed, every_search(seed).map(hinted));
    }
}
