//! The cumulative constraint: tasks that share a resource of limited capacity.

mod edge_finding;
mod energy;
mod explain;
pub(super) mod incremental;
mod profile;
mod steps;
mod timetable;

pub(super) use profile::Task;
use timetable::Timetable;

use super::disjunctive;
use crate::model::{Call, Node, Notation, Operator, Parameter, Tree};
use crate::propagation::{Engine, Revise};
use crate::store::{Conflict, Events, Store, View};
use crate::{Constraint, Error, Expr, Interval, MAX_VALUE};

/// The constraint that the tasks under way at any time demand no more than `capacity` in all.
///
/// A task is under way from its start until just before its start plus its duration. No duration
/// or demand may be negative, nor the capacity if there are tasks.
///
/// ```
/// use csp::{Model, cumulative};
///
/// let mut model = Model::new();
/// let starts = ["roof", "walls", "garden"].map(|name| model.int(name, 0..=2));
/// let (days, workers) = ([3, 2, 2], [2, 3, 1]);
/// let crew = model.int("crew", 0..=10);
/// model.add(cumulative(starts, days, workers, crew));
/// assert_eq!(model.minimise(crew)?.unwrap().get(crew)?, 3);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn cumulative(
    starts: impl IntoIterator<Item = impl Into<Expr>>,
    durations: impl IntoIterator<Item = impl Into<Expr>>,
    demands: impl IntoIterator<Item = impl Into<Expr>>,
    capacity: impl Into<Expr>,
) -> Constraint {
    let (starts, durations) = (Expr::trees(starts), Expr::trees(durations));
    let demands = Expr::trees(demands);
    if durations.len() != starts.len() || demands.len() != starts.len() {
        return Constraint::new(Error::UnequalLengths("cumulative").into());
    }
    let capacity = capacity.into().tree;
    if is_disjunctive(&durations, &demands, &capacity) {
        let exprs = |trees: Vec<Tree>| trees.into_iter().map(Expr::<i64>::new);
        return crate::disjunctive(exprs(starts), exprs(durations));
    }
    let lists = [starts.len(); 3].map(Parameter::List).into_iter();
    let notation = Notation::new("cumulative", Vec::from_iter(lists.chain([Parameter::One])));
    let args = starts.into_iter().chain(durations).chain(demands).chain([capacity]).collect();
    Constraint::new(Call::of(notation, Cumulative, args))
}

/// [`cumulative`] on `intervals`, of which one that is absent demands nothing.
///
/// ```
/// use csp::{Model, cumulative_of, sum};
///
/// let mut model = Model::new();
/// let offers = [("roof", 3), ("walls", 2), ("garden", 2)].map(|(name, days)| {
///     model.interval(name, 0..4, days).only_if(model.bool(format!("take {name}")))
/// });
/// model.add(cumulative_of(&offers, [2, 3, 1], 3));
/// let taken = sum(offers.iter().map(|job| job.is_present().indicator()));
/// assert_eq!(model.maximise(taken)?.unwrap().objective(), Some(2));
/// # Ok::<(), csp::Error>(())
/// ```
pub fn cumulative_of(
    intervals: impl IntoIterator<Item = impl Into<Interval>>,
    demands: impl IntoIterator<Item = impl Into<Expr>>,
    capacity: impl Into<Expr>,
) -> Constraint {
    let (mut args, demands) = (Interval::trees(intervals), Expr::trees(demands));
    let len = demands.len();
    if args.len() != 3 * len {
        return Constraint::new(Error::UnequalLengths("cumulative_of").into());
    }
    args.extend(demands.into_iter().chain([capacity.into().tree]));
    let parameters = [Parameter::Intervals(len), Parameter::List(len), Parameter::One];
    Call::decomposed(Notation::new("cumulative_of", parameters), args, move |args| {
        let tasks = Interval::of_trees(&args.trees[..3 * len]);
        let (demands, capacity) = (&args.trees[3 * len..][..len], &args.trees[4 * len]);
        let durations = Expr::trees(tasks.iter().map(Interval::duration));
        if is_disjunctive(&durations, demands, capacity) {
            return crate::no_overlap(tasks);
        }
        let expr = |tree: &Tree| Expr::<i64>::new(tree.clone());
        // Time-tabling trims a demand that has no room, which makes its task absent.
        let demands = tasks.iter().zip(demands).map(|(task, demand)| match &task.presence {
            Some(presence) => expr(demand) * presence.clone().indicator(),
            None => expr(demand),
        });
        let (starts, durations) = (tasks.iter().map(Interval::start), durations.iter().map(expr));
        cumulative(starts, durations, demands, expr(capacity))
    })
}

/// Whether constants show that every task lasts and fits, and that no two fit together.
fn is_disjunctive(durations: &[Tree], demands: &[Tree], capacity: &Tree) -> bool {
    let positive = |tree: &Tree| tree.as_constant().filter(|n| (1..=MAX_VALUE.into()).contains(n));
    let Some(capacity) = positive(capacity) else { return false };
    let is_large = |demand| positive(demand).is_some_and(|n| capacity / 2 < n && n <= capacity);
    demands.iter().all(is_large) && durations.iter().all(|duration| positive(duration).is_some())
}

/// Its arguments are the starts, the durations, the demands and the capacity.
#[derive(Clone)]
struct Cumulative;

/// Each task's start, duration and demand.
fn by_task<T: Copy>(args: &[T]) -> impl Iterator<Item = [T; 3]> {
    let len = args.len() / 3;
    (0..len).map(move |task| [0, 1, 2].map(|list| args[list * len + task]))
}

impl Operator for Cumulative {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let capacity = args[args.len() - 1];
        if by_task(args).any(|[_, duration, demand]| duration < 0 || demand < 0 || capacity < 0) {
            return 0;
        }
        let steps =
            |[start, duration, demand]: [i64; 3]| [(start, demand), (start + duration, -demand)];
        let mut steps: Vec<(i64, i64)> = by_task(args).flat_map(steps).collect();
        steps.sort_unstable();
        let mut load = 0;
        let fits = steps.iter().all(|&(_, step)| {
            load += i128::from(step);
            load <= capacity.into()
        });
        fits.into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let task = |[start, duration, demand]: [View; 3]| Task { start, duration, demand };
        let mut tasks: Vec<Task> = by_task(&node.args).map(task).collect();
        let capacity = node.args[node.args.len() - 1];
        if tasks.is_empty() {
            return store.assign(node.result, 1);
        }
        if store.value(node.result) != Some(1) {
            Revise::post_default(node, engine);
        }
        if incremental::is_long(tasks.len(), engine) {
            incremental::post(tasks, capacity, node, engine, store);
            return Ok(());
        }
        tasks.sort_by_key(|task| -store.min(task.demand));
        let exclusive_tasks = exclusive_tasks(&tasks, store.max(capacity), store);
        if exclusive_tasks.len() > 2 {
            disjunctive::post_implied(exclusive_tasks, node, engine, store);
        }
        engine.add_half_reified(node, Timetable::new(tasks, capacity, store), Events::BOUNDS);
        Ok(())
    }
}

/// The first of `tasks`, which come by falling demand, as long as no two of them can overlap.
fn exclusive_tasks(tasks: &[Task], capacity: i64, store: &Store) -> Vec<disjunctive::Task> {
    let mut least = capacity + 1;
    let lasting = tasks.iter().filter(|task| store.min(task.duration) > 0);
    let exclusive_tasks = lasting.take_while(|task| {
        let demand = store.min(task.demand);
        std::mem::replace(&mut least, demand) + demand > capacity
    });
    exclusive_tasks
        .map(|&Task { start, duration, .. }| disjunctive::Task::present(start, duration))
        .collect()
}
