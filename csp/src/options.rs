//! How to search, and for how long.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use crate::budget::Budget;
use crate::model::Handle;
use crate::progress::Callback;
use crate::search::Hint;
use crate::tuning::Tuning;
use crate::{Cancel, Deadline, Progress, Pruning, Scope};

/// Each thread has searches of its own, so a huge number would only fill the memory.
const MAX_THREADS: usize = 1024;

/// The kind of search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Backtracking, joined by learning if the answer does not come at once. On one thread they
    /// take turns, and learning gets more of them the better its nogoods are. With an observer, or
    /// with less than [full](Pruning::Full) pruning, it is backtracking alone.
    ///
    /// A hard optimisation also gets local search for its solutions, and a linear relaxation and
    /// core-guided search for its bound, unless it must keep to an [`Ordering`] or to phases.
    #[default]
    Auto,
    /// Depth-first search, which can prove that there is no solution, or no other.
    Backtracking,
    /// A complete search that learns a nogood from each conflict, and so meets none twice. A node
    /// costs more than in backtracking, but structured models can need far fewer.
    ///
    /// It decides on what was in recent conflicts, unless an [`Ordering`] is set. It prunes at
    /// least as much as [`Pruning::AcFc`].
    Learning,
    /// Local search: start from a full assignment, and keep moving a variable in conflict to its
    /// least conflicted value. It can be far faster on large, loose models. It finds one solution
    /// at most, and never proves that there is none.
    ///
    /// The chosen [`Pruning`] narrows the domains once, before it starts. Each step counts as a
    /// node. With no limit on nodes or time, it stops after a million steps plus 100 a variable.
    MinConflicts,
}

/// Which variable to try next. A tie goes to the one declared first, or listed first in its
/// [phase](Options::phase).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ordering {
    /// Declaration order.
    None,
    /// Minimum remaining values, also called fail-first.
    Mrv,
    /// The fewest values for the number of constraints it is in, where a constraint counts once
    /// more each time it fails (Boussemart, Hemery, Lecoutre and Saïs, 2004).
    #[default]
    DomWdeg,
    /// The most values left.
    MostValues,
    /// The least lower bound.
    Smallest,
    /// The greatest upper bound.
    Largest,
    /// The most constraints.
    Degree,
    /// The fewest values, and of those the most constraints.
    MrvDegree,
    /// The widest gap between its two least values.
    MaxRegret,
}

/// Which of a variable's values to try first.
///
/// Values other than integers and booleans stand in the order in which the model first met them.
/// Those, booleans and the textbook levels of [`Pruning`] take one value at a time, so an order
/// that would keep a range takes the value at its outer end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least.
    #[default]
    Ascending,
    /// The greatest.
    Descending,
    /// One drawn with the [seed](Options::seed).
    Random,
    /// The one nearest to the mean of the bounds.
    Middle,
    /// The one with as many values below it as above, or one fewer.
    Median,
    /// Those up to the mean of the bounds.
    LowerHalf,
    /// Those above the mean of the bounds.
    UpperHalf,
    /// Those before the first hole, or with no hole, the lower half.
    FirstRun,
    /// All but the least.
    NotLeast,
    /// All but the greatest.
    NotGreatest,
}

/// When a search gives up its decisions and starts again, to escape a bad early choice.
///
/// It pays with [`Ordering::DomWdeg`] or [`ValueOrder::Random`], which choose differently next
/// time. Runs grow without bound and enumeration stops restarting at its first solution, so no
/// solution is missed or repeated. Learning counts conflicts, not backtracks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restarts {
    /// Never.
    #[default]
    Never,
    /// After this many backtracks times 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman).
    Luby(u64),
    /// After this many backtracks, and then half as many again each time.
    Geometric(u64),
}

/// What [`Options::phase`] was given.
#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub handles: Vec<Handle>,
    pub ordering: Ordering,
    pub value_order: ValueOrder,
}

/// The settings of a search. The default has no limits and suits most models.
///
/// ```
/// use csp::{Options, Ordering, Pruning};
///
/// let textbook = Options::new().pruning(Pruning::ForwardChecking).ordering(Ordering::Mrv);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) method: Method,
    pub(crate) pruning: Pruning,
    pub(crate) ordering: Option<Ordering>,
    pub(crate) value_order: ValueOrder,
    pub(crate) phases: Arc<Vec<Phase>>,
    pub(crate) is_free: bool,
    pub(crate) hint: Hint,
    pub(crate) distinct_in: Option<Arc<[Handle]>>,
    pub(crate) restarts: Option<Restarts>,
    pub(crate) seed: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) solution_limit: Option<u64>,
    pub(crate) node_limit: Option<u64>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) deadline: Deadline,
    /// Whether the caller knows to ask if a limit ended an iteration.
    pub(crate) expects_limit: bool,
    pub(crate) gap_limit: f64,
    pub(crate) on_progress: Option<Callback>,
    /// Whether the search keeps what it needs to build a linear relaxation.
    pub(crate) may_relax: bool,
    /// Whether nothing needs to see each pruning, so that depth-first search may propagate bitwise.
    pub(crate) may_use_bitwise: bool,
    pub(crate) tuning: Tuning,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the kind of search.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets what is inferred from each value tried.
    pub fn pruning(self, pruning: Pruning) -> Self {
        Self { pruning, ..self }
    }

    /// Sets which variable is tried next.
    pub fn ordering(self, ordering: Ordering) -> Self {
        Self { ordering: Some(ordering), ..self }
    }

    /// Sets which value is tried first.
    pub fn value_order(self, value_order: ValueOrder) -> Self {
        Self { value_order, ..self }
    }

    /// Has the search decide on the variables of `scope`, in this way, after those of earlier
    /// phases and before any others.
    ///
    /// ```
    /// use csp::{Model, Options, Ordering, Outcome, ValueOrder};
    ///
    /// let mut model = Model::new();
    /// let [bread, cake] = ["bread", "cake"].map(|name| model.int(name, 0..=9));
    /// model.add((bread + 2 * cake).eq(9));
    /// let greedy = Options::new().phase(cake, Ordering::None, ValueOrder::Descending);
    /// let Outcome::Solved(first) = model.solver(greedy).solve()? else { panic!("there is one") };
    /// assert_eq!(first.get((bread, cake))?, (1, 4));
    /// # Ok::<(), csp::Error>(())
    /// ```
    pub fn phase(mut self, scope: impl Scope, ordering: Ordering, value_order: ValueOrder) -> Self {
        Arc::make_mut(&mut self.phases).push(Phase {
            handles: handles(scope),
            ordering,
            value_order,
        });
        self
    }

    /// Makes the [phases](Self::phase) mere advice, which learning follows only half of the time.
    pub fn free_search(self) -> Self {
        Self { is_free: true, ..self }
    }

    /// Counts solutions that agree on the variables of `scope` as one.
    pub fn distinct_in(self, scope: impl Scope) -> Self {
        Self { distinct_in: Some(handles(scope).into()), ..self }
    }

    /// Sets when the search starts again. By default learning goes by how good its nogoods are,
    /// and backtracking does so at most once, to branch by impacts.
    pub fn restarts(self, restarts: Restarts) -> Self {
        Self { restarts: Some(restarts), ..self }
    }

    /// Seeds every random choice. On one thread, one seed always gives the same search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Allows this many threads, up to 1024, or with 0, one for each core. The default is 1.
    ///
    /// Backtracking splits its tree between them for [`count`](crate::Solver::count) and
    /// [`for_each`](crate::Solver::for_each). Otherwise [`Method::Auto`] and [`Method::Learning`]
    /// run a different search on each, and these share solutions, bounds and short nogoods.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Stops soon after `signal` is raised.
    pub fn cancel_on(self, signal: &Cancel) -> Self {
        Self { cancel: Some(signal.clone()), ..self.stop_if_memory_is_short() }
    }

    /// Stops after this many solutions.
    pub fn solution_limit(self, solutions: u64) -> Self {
        Self { solution_limit: Some(solutions), ..self.stop_if_memory_is_short() }
    }

    /// Stops after this many [nodes](crate::Stats::nodes).
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { node_limit: Some(nodes), ..self.stop_if_memory_is_short() }
    }

    /// Stops this long after the search starts.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self.stop_if_memory_is_short() }
    }

    /// Stops soon after `deadline` has passed, if no other limit comes first.
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: deadline.clone(), ..self.stop_if_memory_is_short() }
    }

    /// Stops an optimisation once its [gap](crate::Solution::gap) is at most this, so 0.01 settles for
    /// a solution that is proved to be within 1% of the best.
    pub fn gap_limit(self, gap: f64) -> Self {
        Self { gap_limit: gap, ..self.stop_if_memory_is_short() }
    }

    /// Calls `callback`, on the caller's thread, when an optimisation finds a better solution or closes
    /// in on it with a better bound.
    ///
    /// ```
    /// use csp::{Model, Options};
    ///
    /// let mut model = Model::new();
    /// let [tables, chairs] = ["tables", "chairs"].map(|name| model.int(name, 0..=100));
    /// model.add((7 * tables + 3 * chairs).le(40));
    /// let logged = Options::new().on_progress(|progress| eprintln!("{progress}"));
    /// model.solver(logged).maximise(12 * tables + 5 * chairs)?.finish();
    /// # Ok::<(), csp::Error>(())
    /// ```
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Callback(Arc::new(callback))), ..self }
    }

    /// Lets an iterator end with [`Limit::Memory`](crate::Limit::Memory), as any other limit also
    /// does. Without one it panics instead, so that its end always means that there is no more.
    pub fn stop_if_memory_is_short(self) -> Self {
        Self { expects_limit: true, ..self }
    }

    /// The limits of a search that starts now.
    pub(crate) fn budget(&self) -> Budget {
        let deadline = self.deadline.within(self.time_limit);
        Budget::new(deadline, self.cancel.clone(), self.node_limit, self.solution_limit)
    }

    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            Some(0) => std::thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads.unwrap_or(1).min(MAX_THREADS),
        }
    }

    /// Whether they say nothing of what to decide on, or of when to restart.
    pub(crate) fn leaves_branching_open(&self) -> bool {
        self.ordering.is_none()
            && self.value_order == ValueOrder::Ascending
            && self.phases.is_empty()
            && self.distinct_in.is_none()
            && self.restarts.is_none()
    }

    /// Every variable that the options name.
    pub(crate) fn handles(&self) -> impl Iterator<Item = Handle> {
        let phased = self.phases.iter().flat_map(|phase| &phase.handles);
        phased.chain(self.distinct_in.iter().flat_map(|shown| &shown[..])).copied()
    }
}

fn handles(scope: impl Scope) -> Vec<Handle> {
    let mut handles = Vec::new();
    scope.for_each(&mut |handle| handles.push(handle));
    handles
}
