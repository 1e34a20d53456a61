//! The disjunctive (unary resource, or no-overlap) constraint.
//!
//! Each pair of tasks has a Boolean precedence variable, for learning to branch on and to use in
//! clauses. A pair with an optional task has a clause instead. The global rules, such as edge
//! finding, prune what no pair can.

mod pair;
mod unary;
mod window;

use std::sync::Arc;

use pair::{Before, Pair};
use unary::UnaryResource;
pub(super) use window::Task;

use super::cumulative::{self, incremental};
use crate::model::{Call, Node, Notation, Operator, Parameter, Tree};
use crate::propagation::{Engine, Revise};
use crate::store::{Conflict, Events, Store, View};
use crate::{Constraint, Error, Expr, Interval, all, any};

/// More tasks than this have too many pairs for a variable each.
const MOST_TO_PAIR: usize = 100;

/// The constraint that of any two tasks, one ends by the time that the other starts.
///
/// No duration may be negative, and a task of no length may not stand inside another.
///
/// ```
/// use csp::{Model, disjunctive, max};
///
/// let mut model = Model::new();
/// let [bread, pie] = [("bread", 20), ("pie", 0)].map(|(name, ready)| model.int(name, ready..200));
/// model.add(disjunctive([bread, pie], [40, 30]));
/// let quickest = model.minimise(max([bread + 40, pie + 30]))?.unwrap();
/// assert_eq!(quickest.get([bread, pie])?, [30, 0]);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn disjunctive(
    starts: impl IntoIterator<Item = impl Into<Expr>>,
    durations: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let (starts, durations) = (Expr::trees(starts), Expr::trees(durations));
    let len = starts.len();
    if durations.len() != len {
        return Constraint::new(Error::UnequalLengths("disjunctive").into());
    }
    let notation = Notation::new("disjunctive", [Parameter::List(len), Parameter::Rest]);
    Call::decomposed(notation, starts.into_iter().chain(durations).collect(), move |args| {
        let [starts, durations] = [0, len].map(|first| args.trees[first..][..len].iter().cloned());
        let task = |(start, duration)| [start, duration, Tree::Constant(1)];
        with_pairs(&Vec::from_iter(starts.zip(durations).flat_map(task)))
    })
}

/// [`disjunctive`] on those of `intervals` that are present. No duration may be negative, not even
/// that of an absent one.
///
/// ```
/// use csp::{Model, no_overlap, max};
///
/// let mut model = Model::new();
/// let bakes = [40, 30, 20].map(|minutes| (model.interval("start", 0..90, minutes), model.int("oven", 0..2)));
/// for number in 0..2 {
///     model.add(no_overlap(bakes.iter().map(|(bake, oven)| bake.only_if(oven.eq(number)))));
/// }
/// let quickest = model.minimise(max(bakes.iter().map(|(bake, _)| bake.end())))?.unwrap();
/// assert_eq!(quickest.objective(), Some(50));
/// # Ok::<(), csp::Error>(())
/// ```
pub fn no_overlap(intervals: impl IntoIterator<Item = impl Into<Interval>>) -> Constraint {
    let args = Interval::trees(intervals);
    let notation = Notation::new("no_overlap", [Parameter::Intervals(args.len() / 3)]);
    Call::decomposed(notation, args, |args| {
        let tasks = Interval::of_trees(args.trees);
        let paired = if args.is_required && tasks.len() <= MOST_TO_PAIR { &tasks[..] } else { &[] };
        let pairs =
            paired.iter().enumerate().flat_map(|(j, b)| paired[..j].iter().map(move |a| (a, b)));
        let clauses =
            pairs.filter(|(a, b)| a.presence.is_some() || b.presence.is_some()).map(|(a, b)| {
                any(a
                    .absence()
                    .chain(b.absence())
                    .chain([a.end().le(b.start()), b.end().le(a.start())]))
            });
        all([with_pairs(args.trees)].into_iter().chain(clauses))
    })
}

/// The constraint on tasks that each have a start, a duration and a presence among `args`.
fn with_pairs(args: &[Tree]) -> Constraint {
    let tasks: &[[Tree; 3]] = args.as_chunks().0;
    let len = tasks.len();
    // A compound expression would be defined anew for each of its pairs.
    let may_pair = |&task: &usize| {
        let [start, duration, presence] = &tasks[task];
        len <= MOST_TO_PAIR
            && is_view(start)
            && is_view(duration)
            && presence.as_constant() == Some(1)
    };
    let pairs: Arc<[[usize; 2]]> = (0..len)
        .filter(may_pair)
        .flat_map(|j| (0..j).filter(may_pair).map(move |i| [i, j]))
        .collect();
    let before = |&[i, j]: &[usize; 2]| {
        let args = vec![tasks[i][0].clone(), tasks[i][1].clone(), tasks[j][0].clone()];
        Call::of(Notation::list("before"), Before, args)
    };
    let args = args.iter().cloned().chain(pairs.iter().map(before)).collect();
    let notation = Notation::new("no_overlap", [Parameter::Intervals(len)]);
    Constraint::new(Call::of(notation, Disjunctive { len, pairs }, args))
}

fn is_view(tree: &Tree) -> bool {
    match tree {
        Tree::Sum(sum) => matches!(sum.terms[..], [] | [(1, Tree::Var(_))]),
        other => matches!(other, Tree::Var(_) | Tree::Constant(_)),
    }
}

/// Posts the redundant unary resource propagator on `tasks`, which `node` keeps from overlapping.
pub(super) fn post_implied(tasks: Vec<Task>, node: &Node, engine: &mut Engine, store: &mut Store) {
    let args = tasks.iter().flat_map(|task| [task.start, task.duration, task.presence]).collect();
    let unary = UnaryResource::new(tasks, store);
    engine.add_half_reified(&Node { args, ..node.clone() }, unary, Events::BOUNDS);
}

/// Its arguments are each task's start, duration and presence, and then the order of each pair.
#[derive(Clone)]
struct Disjunctive {
    len: usize,
    pairs: Arc<[[usize; 2]]>,
}

impl Operator for Disjunctive {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let tasks = &args.as_chunks().0[..self.len];
        let present = tasks.iter().filter(|&&[_, _, presence]| presence == 1);
        let mut spans =
            Vec::from_iter(present.map(|&[start, duration, _]| (start, start + duration)));
        spans.sort_unstable();
        let are_apart = spans.windows(2).all(|pair| pair[0].1 <= pair[1].0);
        (are_apart && tasks.iter().all(|&[_, duration, _]| duration >= 0)).into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (args, orders) = node.args.split_at(3 * self.len);
        let task = |&[start, duration, presence]: &[View; 3]| Task { start, duration, presence };
        let tasks = Vec::from_iter(args.as_chunks().0.iter().map(task));
        if store.value(node.result) == Some(1) {
            tasks.iter().try_for_each(|task| store.at_least(task.duration, 0))?;
            for (pair, &order) in self.pairs.iter().zip(orders) {
                // Without learning, a pair adds only the pruning of durations.
                let tasks = pair.map(|task| tasks[task]);
                if store.is_learning() || tasks.iter().any(|task| !store.is_fixed(task.duration)) {
                    Pair::post(tasks, order, engine, store);
                }
            }
        } else {
            Revise::post_default(&Node { args: args.into(), ..node.clone() }, engine);
        }
        let lasts = |task: &Task| store.min(task.duration) > 0;
        let is_sure = |task: &Task| {
            store.value(task.duration) == Some(0) || lasts(task) && store.min(task.presence) == 1
        };
        let fits_timetables = tasks.iter().all(lasts) || tasks.iter().all(is_sure);
        if fits_timetables && incremental::is_long(self.len, engine) {
            post_long(tasks, node, engine, store);
        } else {
            post_implied(tasks, node, engine, store);
        }
        Ok(())
    }
}

/// Time-tables `tasks`. If any may have no length then it has none, and those that last are present.
fn post_long(tasks: Vec<Task>, node: &Node, engine: &mut Engine, store: &mut Store) {
    let (lasting, instants): (Vec<_>, Vec<_>) =
        tasks.into_iter().partition(|task| store.min(task.duration) > 0);
    let one = View::constant(1);
    let whole = |&Task { start, duration, presence }: &Task| cumulative::Task {
        start,
        duration,
        demand: presence,
    };
    incremental::post(lasting.iter().map(whole).collect(), one, node, engine, store);
    if instants.is_empty() {
        return;
    }
    // An instant is inside a task if its unit of time meets any of the task's but the first. On this
    // resource the instants fit together, and the rest of a task leaves no room for one.
    let capacity = View::constant(instants.len() as i64);
    let rest = |&Task { start, duration, .. }: &Task| cumulative::Task {
        start: View { offset: start.offset + 1, ..start },
        duration: View { offset: duration.offset - 1, ..duration },
        demand: capacity,
    };
    let units = instants.iter().map(|&task| whole(&Task { duration: one, ..task }));
    let tasks = lasting.iter().map(rest).chain(units).collect();
    incremental::post(tasks, capacity, node, engine, store);
}
