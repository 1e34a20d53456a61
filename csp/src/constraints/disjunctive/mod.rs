//! The disjunctive (unary resource, or no-overlap) constraint.
//!
//! Each pair of tasks has a Boolean precedence variable, for learning to branch on and to use in
//! clauses. The global rules, such as edge finding, prune what no pair can.

mod pair;
mod unary;
mod window;

use std::sync::Arc;

use pair::{Before, Pair};
use unary::UnaryResource;
pub(super) use window::Task;

use super::cumulative::{self, incremental};
use crate::model::{Call, Node, Operator, Tree};
use crate::propagation::{Engine, Revise};
use crate::store::{Conflict, Events, Store, View};
use crate::{Constraint, Error, Expr};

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
        return Constraint::new(Tree::Mistake(Error::UnequalLengths("disjunctive")));
    }
    // A compound expression would be defined anew for each of its pairs.
    let may_pair =
        |&i: &usize| len <= MOST_TO_PAIR && is_view(&starts[i]) && is_view(&durations[i]);
    let pairs: Arc<[[usize; 2]]> = (0..len)
        .filter(may_pair)
        .flat_map(|j| (0..j).filter(may_pair).map(move |i| [i, j]))
        .collect();
    let before = |&[i, j]: &[usize; 2]| {
        Call::of(Before, vec![starts[i].clone(), durations[i].clone(), starts[j].clone()])
    };
    let orders: Vec<Tree> = pairs.iter().map(before).collect();
    let args = starts.into_iter().chain(durations).chain(orders).collect();
    Constraint::new(Call::of(Disjunctive { len, pairs }, args))
}

fn is_view(tree: &Tree) -> bool {
    match tree {
        Tree::Sum(sum) => matches!(sum.terms[..], [] | [(1, Tree::Var(_))]),
        other => matches!(other, Tree::Var(_) | Tree::Constant(_)),
    }
}

/// Posts the redundant unary resource propagator on `tasks`, which `node` keeps from overlapping.
pub(super) fn post_implied(tasks: Vec<Task>, node: &Node, engine: &mut Engine, store: &mut Store) {
    let args = tasks.iter().flat_map(|task| [task.start, task.duration]).collect();
    let unary = UnaryResource::new(tasks, store);
    engine.add_half_reified(&Node { args, ..node.clone() }, unary, Events::BOUNDS);
}

/// Its arguments are the starts, the durations, and then the order of each pair.
#[derive(Clone)]
struct Disjunctive {
    len: usize,
    pairs: Arc<[[usize; 2]]>,
}

impl Operator for Disjunctive {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let spans = (0..self.len).map(|task| (args[task], args[task] + args[self.len + task]));
        let mut spans: Vec<(i64, i64)> = spans.collect();
        spans.sort_unstable();
        let are_apart = spans.windows(2).all(|pair| pair[0].1 <= pair[1].0);
        (are_apart && spans.iter().all(|(start, end)| start <= end)).into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (args, orders) = node.args.split_at(2 * self.len);
        let task = |task| Task { start: args[task], duration: args[self.len + task] };
        if store.value(node.result) == Some(1) {
            args[self.len..].iter().try_for_each(|&duration| store.at_least(duration, 0))?;
            for (pair, &order) in self.pairs.iter().zip(orders) {
                // Without learning, a pair adds only the pruning of durations.
                let tasks = pair.map(task);
                if store.is_learning() || tasks.iter().any(|task| !store.is_fixed(task.duration)) {
                    Pair::post(tasks, order, engine, store);
                }
            }
        } else {
            Revise::post_default(&Node { args: args.into(), ..node.clone() }, engine);
        }
        let all_last = args[self.len..].iter().all(|&duration| store.min(duration) > 0);
        if all_last && incremental::is_long(self.len, engine) {
            let demand = View::constant(1);
            let unit = |Task { start, duration }| cumulative::Task { start, duration, demand };
            incremental::post(
                (0..self.len).map(task).map(unit).collect(),
                demand,
                node,
                engine,
                store,
            );
        } else {
            post_implied((0..self.len).map(task).collect(), node, engine, store);
        }
        Ok(())
    }
}
