//! The values of expressions and constraints in a solution, beside their plain definitions.

use super::problem::Problem;
use super::{random, seeds};
use crate::{Method, Model, Options, Solution, ValueOrder};

/// A few assignments to the variables, which need not satisfy the constraints.
fn assignments(problem: &Problem, seed: u64) -> Vec<Solution> {
    let mut bare = Model::clone(&problem.model);
    bare.rules = Default::default();
    let random = Options::new().method(Method::Backtracking).value_order(ValueOrder::Random);
    let any =
        |round| bare.solver(random.clone().seed(8 * seed + round)).solutions().unwrap().next();
    (0..8).filter_map(any).chain(problem.model.solve().unwrap()).collect()
}

pub fn assert_evaluates(problem: &Problem, seed: u64) {
    for assignment in assignments(problem, seed) {
        let x = assignment.get(&problem.vars).unwrap();
        for (constraint, definitions) in &problem.parts {
            let holds = definitions.iter().all(|part| (part.holds)(&x));
            assert_eq!(assignment.value(constraint), Ok(holds), "{x:?} on {problem:#?}");
        }
    }
}

#[test]
fn any_expression_or_constraint_has_its_value() {
    for seed in seeds(1000) {
        let (problem, expr) = random::general(seed, 3);
        assert_evaluates(&problem, seed);
        for assignment in assignments(&problem, seed) {
            let expected = (expr.value)(&assignment.get(&problem.vars).unwrap());
            assert_eq!(assignment.value(&expr.built), Ok(expected), "{}", expr.text);
        }
        let lines = problem.vars.len() + problem.parts.len();
        assert_eq!(problem.model.to_string().lines().count(), lines);
    }
}
