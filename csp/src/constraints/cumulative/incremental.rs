//! Time-tabling for thousands of tasks, whose work is in proportion to what has changed.
//!
//! Each task that is placed can push every other along, and the trail cannot hold that many
//! changes. So once a branch has made its share of them, only the first few open tasks follow the
//! profile, and the others when their own bounds change. Durations and demands are not trimmed.

use std::sync::{Arc, Mutex, PoisonError};

use super::energy::{Energy, Job};
use super::explain::{Pruned, Resource};
use super::profile::{Segment, Task, compulsory_part};
use super::steps::Steps;
use crate::constraints::trailed_vec::TrailedVec;
use crate::model::Node;
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder};
use crate::store::{Conflict, Events, Store, Trailed, View};

/// A run that has read this many steps lets the engine read the clock.
const MOST_WORK: usize = 1 << 20;
/// How many open tasks always follow the profile.
const FOLLOWERS: usize = 16;
const NO_PART: Segment = Segment { start: 0, end: 0, load: 0 };

/// Whether pushing each of so many `tasks` past each other could fill the memory.
pub(in crate::constraints) fn is_long(tasks: usize, engine: &Engine) -> bool {
    (2 * tasks as u64).pow(2) > engine.most_removals
}

/// Keeps `tasks` within `capacity` wherever `node` holds.
pub(in crate::constraints) fn post(
    tasks: Vec<Task>,
    capacity: View,
    node: &Node,
    engine: &mut Engine,
    store: &mut Store,
) {
    let changed = Changed(Arc::new(Mutex::new((Vec::new(), vec![false; tasks.len()]))));
    // A change takes several times the memory where it may have to be explained.
    let most_shifts = if store.is_learning() {
        engine.most_removals / 8
    } else {
        engine.most_removals.saturating_mul(2)
    };
    for (number, task) in tasks.iter().enumerate() {
        let watches = [task.start, task.duration, task.demand].map(|it| (it.var, Events::BOUNDS));
        engine.add(Watcher { number, changed: changed.clone() }, watches);
    }
    let timetable = IncrementalTimetable {
        capacity,
        changed,
        pending: Vec::new(),
        is_initialised: store.new_trailed(0),
        steps: Steps::default(),
        parts: vec![NO_PART; tasks.len()],
        log: Vec::new(),
        log_len: store.new_trailed(0),
        grown: None,
        shifts: store.new_trailed(0),
        allowance: most_shifts / 128,
        most_shifts,
        first_open: store.new_trailed(0),
        energy: Energy::new(&tasks, capacity, store),
        pruned: TrailedVec::new(store),
        tasks,
    };
    engine.add_half_reified(node, timetable, Events::BOUNDS);
}

/// The numbers of the tasks that have changed since the timetable last ran, and for each task
/// whether it is among them.
#[derive(Clone)]
struct Changed(Arc<Mutex<(Vec<usize>, Vec<bool>)>>);

impl Changed {
    fn insert(&self, number: usize) {
        let (numbers, is_listed) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !std::mem::replace(&mut is_listed[number], true) {
            numbers.push(number);
        }
    }

    fn move_to(&self, list: &mut Vec<usize>) {
        let (numbers, is_listed) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        numbers.iter().for_each(|&number| is_listed[number] = false);
        list.append(numbers);
    }
}

/// Notes the changes to one task. As it costs less than the timetable, it runs first.
struct Watcher {
    number: usize,
    changed: Changed,
}

impl Propagate for Watcher {
    fn propagate(&mut self, _: &mut Store) -> Result<(), Conflict> {
        self.changed.insert(self.number);
        Ok(())
    }
}

struct IncrementalTimetable {
    tasks: Vec<Task>,
    capacity: View,
    changed: Changed,
    /// The tasks that are yet to be looked at. After a conflict, any that are left do no harm.
    pending: Vec<usize>,
    /// Whether every task has been looked at, as 0 or 1.
    is_initialised: Trailed,
    /// The profile, and the part of it that each task has.
    steps: Steps,
    parts: Vec<Segment>,
    /// The parts that were replaced. Backtracking has undone those past `log_len`.
    log: Vec<(usize, Segment)>,
    log_len: Trailed,
    /// The time in which the profile has grown since the other tasks followed it, and its peak.
    grown: Option<Segment>,
    /// How often tasks have been moved on this branch. From the `allowance` on, only a few follow.
    /// It rises to `most_shifts` once the search runs into a task that had not followed.
    shifts: Trailed<u64>,
    allowance: u64,
    most_shifts: u64,
    /// The tasks before this one have fixed starts.
    first_open: Trailed,
    energy: Option<Energy>,
    pruned: TrailedVec<Pruned>,
}

impl IncrementalTimetable {
    fn is_lazy(&self, store: &Store) -> bool {
        store.trailed(self.shifts) >= self.allowance && store.decision_level() > 0
    }

    /// Returns the highest load during `part`, and a time of that.
    fn replace_part(&mut self, number: usize, part: Segment) -> (i64, i64) {
        self.steps.add(std::mem::replace(&mut self.parts[number], part), -1);
        self.steps.add(part, 1)
    }

    /// Brings a task's part of the profile up to date.
    fn update(&mut self, number: usize, store: &mut Store) -> Result<(), Conflict> {
        let (task, old) = (self.tasks[number], self.parts[number]);
        let part = compulsory_part(&task, store);
        if part.start >= part.end || part.load == 0 || part == old {
            return Ok(());
        }
        self.log.push((number, old));
        store.set_trailed(self.log_len, self.log.len());
        let (load, time) = self.replace_part(number, part);
        let Segment { start, end, load: peak } = self.grown.unwrap_or(part);
        let (start, end) = (start.min(part.start), end.max(part.end));
        self.grown = Some(Segment { start, end, load: peak.max(load) });
        if load > store.max(self.capacity)
            && self.is_lazy(store)
            && self.allowance < self.most_shifts
        {
            self.allowance = self.most_shifts;
            self.pending.extend(0..self.tasks.len());
        }
        if load > store.min(self.capacity) {
            self.pruned.push_reason_data(Pruned::Capacity(time), store);
            store.at_least(self.capacity, load)?;
        }
        Ok(())
    }

    /// Moves each bound of a task's start to the nearest place with room for it.
    fn shift(&mut self, number: usize, store: &mut Store) -> Result<(), Conflict> {
        let (Task { start, duration, demand }, own) = (self.tasks[number], self.parts[number]);
        let ((earliest, latest), length) = (store.bounds(start), store.min(duration));
        if earliest == latest || length == 0 {
            return Ok(());
        }
        if store.min(demand) > store.min(self.capacity) {
            self.pruned.push_reason_data(Pruned::OwnCapacity(number), store);
            store.at_least(self.capacity, store.min(demand))?;
        }
        let (room, mut work) = (store.max(self.capacity) - store.min(demand), 0);
        // The task has room during its own part.
        let blocked = |Segment { start, end, load }| {
            let halves = [(start, end.min(own.start)), (start.max(own.end), end)];
            halves.into_iter().filter(move |(start, end)| load > room && start < end)
        };
        let (mut first, mut last) = (earliest, latest);
        for segment in self.steps.during(earliest, latest + length) {
            if segment.start >= first + length || first > latest {
                break;
            }
            work += 1;
            for (from, to) in blocked(segment) {
                first = if from < first + length { first.max(to) } else { first };
            }
        }
        for segment in self.steps.during(earliest, latest + length).rev() {
            if segment.end <= last || last < first {
                break;
            }
            work += 1;
            for (from, to) in blocked(segment).rev() {
                last = if to > last { last.min(from - length) } else { last };
            }
        }
        self.steps.work += 16 + work;
        if first > earliest {
            let step = (first <= earliest + length).then_some([first - 1; 2]);
            let why = step.map_or(Pruned::Jump(number), |times| Pruned::Earliest(number, times));
            self.pruned.push_reason_data(why, store);
            store.at_least(start, first)?;
        }
        if last < latest {
            let step = (last >= latest - length).then_some([last + length; 2]);
            let why = step.map_or(Pruned::Jump(number), |times| Pruned::Latest(number, times));
            self.pruned.push_reason_data(why, store);
            store.at_most(start, last)?;
        }
        let shifts = u64::from(first > earliest) + u64::from(last < latest);
        if store.decision_level() > 0 {
            store.set_trailed(self.shifts, store.trailed(self.shifts) + shifts);
        }
        Ok(())
    }

    /// Lists the tasks that are to follow the profile, which has `grown`.
    fn list_followers(&mut self, grown: Segment, store: &mut Store) {
        let is_open = |&number: &usize| !store.is_fixed(self.tasks[number].start);
        let len = self.tasks.len();
        let first = (store.trailed(self.first_open)..len).find(is_open).unwrap_or(len);
        let open = (first..len).filter(is_open);
        if self.is_lazy(store) {
            self.pending.extend(open.take(FOLLOWERS));
        } else {
            let room = store.max(self.capacity) - grown.load;
            self.pending.extend(open.filter(|&number| {
                let Task { start, duration, demand } = self.tasks[number];
                let meets = |start| start < grown.end && start + store.min(duration) > grown.start;
                store.min(demand) > room && (meets(store.min(start)) || meets(store.max(start)))
            }));
        }
        store.set_trailed(self.first_open, first);
    }

    fn check_energy(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Some(energy) = &mut self.energy else { return Ok(()) };
        let profile = Vec::from_iter(self.steps.during(i64::MIN, i64::MAX));
        let tasks = self.tasks.iter().zip(&self.parts).enumerate();
        let jobs = tasks.map(|(number, (task, &part))| {
            Job::new(number, task, Segment { load: store.min(task.demand), ..part }, store)
        });
        energy.overload(jobs, &profile, store.max(self.capacity), 0).map_or(Ok(()), |window| {
            self.pruned.push_reason_data(Pruned::Overload(window), store);
            Err(Conflict)
        })
    }
}

impl Propagate for IncrementalTimetable {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for (number, part) in self.log.split_off(store.trailed(self.log_len)).into_iter().rev() {
            self.replace_part(number, part);
        }
        self.changed.move_to(&mut self.pending);
        if store.trailed(self.is_initialised) == 0 {
            store.set_trailed(self.is_initialised, 1);
            self.pruned.push_reason_data(Pruned::Sign, store);
            let amounts = self.tasks.iter().flat_map(|task| [task.duration, task.demand]);
            amounts.chain([self.capacity]).try_for_each(|amount| store.at_least(amount, 0))?;
            self.pending = Vec::from_iter(0..self.tasks.len());
        }
        // The overload check reads every task, so it waits until many have changed at once.
        let is_check_due = store.decision_level() == 0 || 4 * self.pending.len() > self.tasks.len();
        self.steps.work = 0;
        loop {
            while let Some(number) = self.pending.pop() {
                self.update(number, store)?;
                self.shift(number, store)?;
                if self.steps.work > MOST_WORK {
                    store.reschedule();
                    return Ok(());
                }
            }
            let Some(grown) = self.grown.take() else { break };
            self.list_followers(grown, store);
        }
        if is_check_due { self.check_energy(store) } else { Ok(()) }
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let resource = Resource { tasks: &self.tasks, capacity: self.capacity };
        resource.explain(self.pruned[reason.data as usize], reason);
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
