//! Checks each explanation that learning could ask for against the definition of its rule.

use std::cell::Cell;

use crate::model::{Node, inputs, position_of};
use crate::propagation::MOST_HOLES;
use crate::search::Space;
use crate::store::{Atom, Conflict, Fact, Reason, Store, TrailPos, VarId};

/// A rule with more assignments than this is not checked.
const MOST_ASSIGNMENTS: u64 = 20_000;

thread_local! {
    /// How many explanations have been checked, where a test has asked for that.
    static CHECKED: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Checks the explanations of the searches in `run`, and returns their number.
pub fn audited(run: impl FnOnce()) -> u64 {
    CHECKED.set(Some(0));
    run();
    CHECKED.take().unwrap()
}

/// Checks the changes of the last level, and the `conflict` that ended it.
pub(crate) fn audit(space: &mut Space, conflict: Option<Conflict>) {
    let Space { problem, store, engine, .. } = space;
    let Some(start) =
        store.decisions(store.decision_level()).next_back().filter(|_| CHECKED.get().is_some())
    else {
        return;
    };
    // The decisions may then stand as a reason, which no one rule bears out.
    if problem
        .variables
        .ids()
        .any(|var| store.before(store.next_pos()).holes_punched(var) > MOST_HOLES)
    {
        return;
    }
    let mut claims = Vec::new();
    for trail_pos in (start.pos().index() + 1..store.next_pos().index()).map(TrailPos::new) {
        let whole = store.atom_at(trail_pos);
        let past = if store.is_native(whole.var) { store.root() } else { store.before(trail_pos) };
        let (min, max) = past.bounds(whole.var);
        let weakest = [Atom::at_least(whole.var, min + 1), Atom::at_most(whole.var, max - 1)];
        let weaker =
            weakest.into_iter().filter(|atom| atom.relation == whole.relation && *atom != whole);
        for goal in weaker.chain([whole]) {
            let mut facts = Vec::new();
            engine.explain(goal, trail_pos, store, &mut facts);
            assert!(
                facts.iter().all(|fact| fact.pos() < trail_pos),
                "{facts:?} came after {goal:?}"
            );
            claims.push((store.entry(trail_pos).reason, facts, Some(goal)));
        }
    }
    if conflict.is_some() {
        let mut facts = Vec::new();
        engine.explain_conflict(store, &mut facts);
        claims.push((store.context.reason, facts, None));
    }
    for (reason, facts, goal) in claims {
        assert!(
            facts.iter().all(|fact| store.status(fact.atom) == Some(true)),
            "{facts:?} do not hold"
        );
        let Some(rule) = engine.rule_of(reason).filter(|_| !matches!(reason, Reason::Rule(_)))
        else {
            continue;
        };
        let objective = problem.objective.as_ref().map(|objective| &objective.definitions[..]);
        let nodes = problem.rules.get(rule).map(|rule| rule.nodes()).or(objective).unwrap();
        check(nodes, &facts, goal, store);
    }
}

/// Tries every assignment to the variables of `nodes` that was possible at the root.
fn check(nodes: &[Node], facts: &[Fact], goal: Option<Atom>, store: &Store) {
    let (scope, root) = (inputs(nodes), store.root());
    if scope.iter().map(|&var| root.size(var)).fold(1, u64::saturating_mul) > MOST_ASSIGNMENTS {
        return;
    }
    let domains: Vec<Vec<i64>> = scope.iter().map(|&var| root.values(var).collect()).collect();
    let mut values = vec![0; store.len()];
    for assignment in super::problem::combinations(&domains) {
        scope.iter().zip(assignment).for_each(|(var, value)| values[var.index()] = value);
        let is_solution =
            nodes.last().is_none_or(|last| satisfies(last, nodes, &mut values, store));
        let holds = |atom: Atom| atom.allows(values[atom.var.index()]);
        assert!(
            !is_solution || !facts.iter().all(|fact| holds(fact.atom)) || goal.is_some_and(holds),
            "{facts:?} do not imply {goal:?}, as {values:?} shows"
        );
    }
    CHECKED.set(CHECKED.get().map(|checked| checked + 1));
}

/// Evaluates `node` and those of `nodes` that it depends on, and says whether each result was
/// possible at the root.
fn satisfies(node: &Node, nodes: &[Node], values: &mut [i64], store: &Store) -> bool {
    let definitions = &nodes[..nodes.len() - 1];
    let mut parts = node.args.iter().filter_map(|arg| position_of(arg.var, definitions));
    if !parts.all(|part| satisfies(&nodes[part], nodes, values, store)) {
        return false;
    }
    let args: Vec<i64> = node.args.iter().map(|arg| arg.value_in(values)).collect();
    let result = node.operator.evaluate(&args);
    if node.result.var != VarId::ZERO {
        values[node.result.var.index()] = result;
    }
    store.root().contains(node.result, result)
}
