//! Parallel enumeration by work stealing.
//!
//! Each thread searches one cube at a time. While any thread is idle, the busy ones split off
//! their oldest untried branches for it. The cubes never overlap, and together they cover the
//! whole space.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{CompleteSearch, Cube, DepthFirstSearch, GuidingPath, Problem, Space, State};
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::{Count, Limit, Options, Restarts};

/// Calls `visit` at each solution, and counts them.
pub(crate) fn in_parallel(
    problem: &Problem,
    options: &Options,
    threads: usize,
    visit: impl Fn(&Space) + Sync,
) -> Count {
    let options = Options { may_use_bitwise: true, ..options.clone().restarts(Restarts::Never) };
    let budget = options.budget();
    let pool = Pool::new();
    let work = || {
        let _closing = CloseOnDrop(&pool);
        DepthFirstSearch::new(problem, &options, budget.clone()).serve(&pool, &visit)
    };
    std::thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        others.into_iter().fold(work(), |total, other| {
            total.plus(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

struct Pool {
    work: Mutex<Work>,
    changed: Condvar,
    /// Whether a busy thread should look at `work`, as another is idle or the pool has closed.
    has_request: AtomicBool,
}

struct Work {
    cubes: Vec<Cube>,
    /// The cubes that are waiting or being searched.
    unfinished: usize,
    closed: bool,
}

/// Closes the pool when a thread ends, whether the work is done, a limit was met or it panicked.
struct CloseOnDrop<'p>(&'p Pool);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.has_request.store(true, Relaxed);
        self.0.changed.notify_all();
    }
}

impl Pool {
    fn new() -> Self {
        let work = Work { cubes: vec![Cube::new()], unfinished: 1, closed: false };
        Self {
            work: Mutex::new(work),
            changed: Condvar::new(),
            has_request: AtomicBool::new(false),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a cube, unless none can come.
    fn take(&self) -> Option<Cube> {
        let mut work = self.lock();
        while !work.closed && work.unfinished > 0 {
            if let Some(cube) = work.cubes.pop() {
                return Some(cube);
            }
            self.has_request.store(true, Relaxed);
            work = self.changed.wait(work).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Splits `path` for the idle threads, and says whether the pool is still open.
    fn share(&self, path: &mut GuidingPath) -> bool {
        let mut work = self.lock();
        if !work.closed
            && let Some(cube) = path.split()
        {
            work.cubes.push(cube);
            work.unfinished += 1;
            self.has_request.store(false, Relaxed);
            self.changed.notify_all();
        }
        !work.closed
    }
}

impl DepthFirstSearch {
    fn serve(mut self, pool: &Pool, visit: &impl Fn(&Space)) -> Count {
        let (mut solutions, mut end) = (0, self.space.state);
        if end == State::Open {
            end = match self.space.propagate(&mut Observer::none()) {
                Ok(()) => self.search_cubes(pool, &mut |space| {
                    solutions += 1;
                    visit(space);
                }),
                Err(Halt::Conflict) => State::Exhausted,
                Err(Halt::Limit(limit)) => State::Stopped(limit),
            };
        }
        Count { solutions, limit_reached: end.limit(), stats: self.space.stats }
    }

    fn search_cubes(&mut self, pool: &Pool, visit: &mut impl FnMut(&Space)) -> State {
        while let Some(cube) = pool.take() {
            self.enter(cube);
            loop {
                if !self.space.budget.wants_solution() {
                    return State::Stopped(Limit::Solutions);
                }
                match self.step(&mut Observer::none()) {
                    State::Exhausted => break,
                    State::Stopped(limit) => return State::Stopped(limit),
                    State::Solved => match self.space.budget.take_solution() {
                        Ok(()) => visit(&self.space),
                        Err(limit) => return State::Stopped(limit),
                    },
                    State::Open | State::Failed => {}
                }
                if pool.has_request.load(Relaxed) && !pool.share(&mut self.path) {
                    return self.space.state;
                }
            }
            pool.lock().unfinished -= 1;
        }
        State::Exhausted
    }

    fn enter(&mut self, cube: Cube) {
        let Space { store, state, .. } = &mut self.space;
        store.backtrack_to(0);
        store.new_decision_level();
        let entered = cube.iter().try_for_each(|&atom| store.apply(atom));
        *state = entered.map_or(State::Exhausted, |()| State::Open);
        (self.path, self.retry) = (GuidingPath::within(cube), None);
    }
}
