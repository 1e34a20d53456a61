//! Recursive backtracking with copied domains, as a textbook gives it.

use crate::{Ordering, Pruning};

use super::problem::{Definition, Problem, combinations};

#[derive(Clone)]
struct State {
    domains: Vec<Vec<i64>>,
    placed: Vec<bool>,
}

/// Every solution in the order found, and the number of values tried.
pub fn search(problem: &Problem, pruning: Pruning, ordering: Ordering) -> (Vec<Vec<i64>>, u64) {
    let placed = problem.domains.iter().map(|domain| domain.len() == 1).collect();
    let mut result = (Vec::new(), 0);
    extend(
        State { domains: problem.domains.clone(), placed },
        problem,
        pruning,
        ordering,
        &mut result,
    );
    result
}

fn extend(
    mut state: State,
    problem: &Problem,
    pruning: Pruning,
    ordering: Ordering,
    result: &mut (Vec<Vec<i64>>, u64),
) {
    if !infer(&mut state, problem, pruning) {
        return;
    }
    let mut unplaced = (0..state.domains.len()).filter(|&var| !state.placed[var]);
    let next = match ordering {
        Ordering::Mrv => unplaced.min_by_key(|&var| state.domains[var].len()),
        _ => unplaced.next(),
    };
    let Some(var) = next else { return result.0.push(state.domains.concat()) };
    for &value in &state.domains[var] {
        result.1 += 1;
        let mut child = state.clone();
        (child.domains[var], child.placed[var]) = (vec![value], true);
        extend(child, problem, pruning, ordering, result);
    }
}

/// Revises the constraints that `pruning` looks at until nothing changes.
fn infer(state: &mut State, problem: &Problem, pruning: Pruning) -> bool {
    loop {
        let before = state.domains.clone();
        for definition in &problem.definitions {
            let scope = definition.scope.iter();
            let due = match pruning {
                Pruning::None => scope.filter(|&&var| !state.placed[var]).count() == 0,
                Pruning::ForwardChecking => scope.filter(|&&var| !state.placed[var]).count() <= 1,
                Pruning::AcFc => scope.filter(|&&var| state.domains[var].len() > 1).count() <= 1,
                _ => true,
            };
            if due && !revise(state, definition) {
                return false;
            }
        }
        if state.domains == before {
            return true;
        }
    }
}

/// Keeps the values that are part of a combination that the constraint allows.
fn revise(state: &mut State, definition: &Definition) -> bool {
    let mut domains = vec![vec![0]; state.domains.len()];
    for &var in &definition.scope {
        domains[var] = state.domains[var].clone();
    }
    let mut allowed = combinations(&domains);
    allowed.retain(|values| (definition.holds)(values));
    for &var in &definition.scope {
        state.domains[var].retain(|&value| allowed.iter().any(|values| values[var] == value));
    }
    !allowed.is_empty()
}
