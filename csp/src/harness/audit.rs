//! Checks each explanation that learning could ask for against the definition of its rule.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use crate::Options;
use crate::model::{Node, inputs, position_of};
use crate::observer::Observer;
use crate::propagation::MOST_HOLES;
use crate::search::{Problem, Space};
use crate::store::{Atom, Conflict, Fact, Reason, Store, TrailPos, VarId};

/// A rule with more assignments than this is not checked.
const MOST_ASSIGNMENTS: u64 = 20_000;
const MOST_RECENT: usize = 64;

thread_local! {
    /// How many explanations have been checked, where a test has asked for that.
    static CHECKED: Cell<Option<u64>> = const { Cell::new(None) };
    /// How many of the linear relaxation's have been.
    static LISTED: Cell<u64> = const { Cell::new(0) };
    /// A search asks about the same few rules again and again.
    static RECENT: RefCell<VecDeque<Solved>> = const { RefCell::new(VecDeque::new()) };
}

/// Checks the explanations of the searches in `run`, and returns their number.
pub fn audited(run: impl FnOnce()) -> u64 {
    CHECKED.set(Some(0));
    run();
    CHECKED.take().unwrap()
}

/// The same, but counts only the reasons that the linear relaxation gave.
pub fn audited_listed(run: impl FnOnce()) -> u64 {
    LISTED.set(0);
    audited(run);
    LISTED.get()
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
        if let Reason::Listed(_) = reason {
            check_against_all(problem, &facts, goal, store);
        }
        let Some(rule) = engine.rule_of(reason).filter(|_| !matches!(reason, Reason::Rule(_)))
        else {
            continue;
        };
        let objective = problem.objective.as_ref().map(|objective| &objective.definitions[..]);
        let nodes = problem.rules.get(rule).map(|rule| rule.nodes()).or(objective).unwrap();
        check(nodes, &facts, goal, store);
    }
}

/// The relaxation reasons from all the rules, so a plain search of them must find no counterexample.
fn check_against_all(problem: &Problem, facts: &[Fact], goal: Option<Atom>, store: &Store) {
    let (options, root) = (Options::new(), store.root());
    let mut space = Space::new(problem, problem.variables.store(), &options, options.budget());
    let mut atoms = Vec::from_iter(facts.iter().map(|fact| fact.atom).chain(goal.map(|it| !it)));
    for var in problem.variables.ids() {
        let (min, max) = root.bounds(var);
        let holes = (min..max).take(1 << 13).filter(|&value| !root.contains(var, value));
        atoms.extend([Atom::at_least(var, min), Atom::at_most(var, max)]);
        atoms.extend(holes.map(|value| Atom::is_not(var, value)));
    }
    assert!(!has_solution(&mut space, &atoms), "{facts:?} do not imply {goal:?}");
    LISTED.set(LISTED.get() + 1);
}

fn has_solution(space: &mut Space, atoms: &[Atom]) -> bool {
    space.store.new_decision_level();
    let holds = atoms.iter().all(|&atom| space.store.apply(atom).is_ok())
        && space.propagate(&mut Observer::none()).is_ok();
    let open = space.problem.variables.declared().find(|&var| !space.store.is_fixed(var));
    let lower =
        open.map(|var| Atom::at_most(var, (space.store.min(var) + space.store.max(var)) >> 1));
    let found =
        holds && lower.is_none_or(|it| has_solution(space, &[it]) || has_solution(space, &[!it]));
    space.store.backtrack();
    found
}

/// Tries every solution of `nodes` that was possible at the root.
fn check(nodes: &[Node], facts: &[Fact], goal: Option<Atom>, store: &Store) {
    let Some(solutions) = solutions(nodes, store) else { return };
    for values in solutions.iter() {
        let holds = |atom: Atom| atom.allows(values[atom.var.index()]);
        assert!(
            !facts.iter().all(|fact| holds(fact.atom)) || goal.is_some_and(holds),
            "{facts:?} do not imply {goal:?}, as {values:?} shows"
        );
    }
    CHECKED.set(CHECKED.get().map(|checked| checked + 1));
}

/// A rule, the root domains that it reads, and each variable's value in each of its solutions.
struct Solved {
    nodes: Vec<Node>,
    domains: Vec<Vec<i64>>,
    solutions: Rc<[Vec<i64>]>,
}

/// The solutions of `nodes`, unless there are too many assignments to try.
fn solutions(nodes: &[Node], store: &Store) -> Option<Rc<[Vec<i64>]>> {
    let (scope, root) = (inputs(nodes), store.root());
    if scope.iter().map(|&var| root.size(var)).fold(1, u64::saturating_mul) > MOST_ASSIGNMENTS {
        return None;
    }
    let mut domains: Vec<Vec<i64>> = scope.iter().map(|&var| root.values(var).collect()).collect();
    let mut is_memorable = true;
    for result in nodes.iter().map(|node| node.result) {
        let ((min, max), size) = (root.bounds(result), root.size(result));
        let has_holes = size <= max.abs_diff(min);
        is_memorable &= !has_holes || size <= 64;
        let members = root.values(result).take(if has_holes { 64 } else { 0 });
        domains.push([min, max].into_iter().chain(members).collect());
    }
    domains.push(vec![store.len() as i64]);
    let is_same = |(a, b): (&Node, &Node)| {
        Arc::ptr_eq(&a.operator, &b.operator) && (&a.args, a.result) == (&b.args, b.result)
    };
    RECENT.with_borrow_mut(|recent| {
        let mut alike = recent.iter().filter(|it| is_memorable && it.domains == domains);
        if let Some(known) = alike.find(|it| it.nodes.iter().zip(nodes).all(is_same)) {
            return Some(known.solutions.clone());
        }
        let (mut values, mut solutions) = (vec![0; store.len()], Vec::new());
        for assignment in super::problem::combinations(&domains[..scope.len()]) {
            scope.iter().zip(assignment).for_each(|(var, value)| values[var.index()] = value);
            if nodes.last().is_none_or(|last| satisfies(last, nodes, &mut values, store)) {
                solutions.push(values.clone());
            }
        }
        let solutions = Rc::<[_]>::from(solutions);
        recent.truncate(MOST_RECENT);
        recent.push_front(Solved { nodes: nodes.to_vec(), domains, solutions: solutions.clone() });
        Some(solutions)
    })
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
