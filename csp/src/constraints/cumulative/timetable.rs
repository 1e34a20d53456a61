//! Time-tabling, with the pointwise explanations of Schutt, Feydy, Stuckey and Wallace,
//! "Explaining the cumulative propagator" (2011).
//!
//! A task is surely under way from its latest start to its earliest end. These compulsory parts
//! add up to a profile, and each task keeps clear of the stretches that have no room for it.

use super::Task;
use crate::constraints::journal::Journal;
use crate::propagation::{Cost, Propagate, Reason};
use crate::store::{Atom, Conflict, Counter, Store, Term, VarId};

/// A task is moved past a stretch by its own length at a time, as each step then has a reason that
/// speaks of one moment. It jumps where that would take more steps than this.
const MOST_STEPS: i64 = 8;

/// A time during which the same compulsory parts are under way.
#[derive(Clone, Copy)]
struct Stretch {
    start: i64,
    end: i64,
    load: i64,
}

/// What was pruned. A number is that of a task, and the times are those at which it has no room.
#[derive(Clone, Copy)]
enum Pruned {
    /// A negative value, which needs no reason.
    Sign,
    /// The capacity, by the load at this time.
    Capacity(i64),
    /// The earliest start, which has to pass all these times.
    Earliest(usize, [i64; 2]),
    /// The latest start, likewise.
    Latest(usize, [i64; 2]),
    Duration(usize, i64),
    Demand(usize, i64),
    /// The demand, the capacity or the duration, as the task must fit by itself if it lasts.
    OwnDemand(usize),
    OwnCapacity(usize),
    OwnDuration(usize),
}

pub(super) struct Timetable {
    /// By falling demand, so that few of the first make a reason.
    tasks: Vec<Task>,
    capacity: Term,
    /// The first `live` are the tasks that can still prune or be pruned.
    order: Vec<usize>,
    live: Counter,
    /// Whether negative values have been struck, as 0 or 1.
    has_begun: Counter,
    /// Whether no variable has two parts to play.
    is_plain: bool,
    /// Scratch: where compulsory parts begin and end, with their demands.
    rises: Vec<(i64, i64)>,
    falls: Vec<(i64, i64)>,
    /// Scratch: the stretches that have a load, and each open task with its part of them.
    profile: Vec<Stretch>,
    open: Vec<(usize, Stretch)>,
    pruned: Journal<Pruned>,
}

#[inline]
fn compulsory_part(task: &Task, store: &Store) -> Stretch {
    let (earliest, start) = store.bounds(task.start);
    Stretch { start, end: earliest + store.min(task.duration), load: store.min(task.demand) }
}

impl Stretch {
    /// The load that is not owed to `part`.
    #[inline]
    fn load_besides(&self, part: &Self) -> i64 {
        self.load - if part.start <= self.start && self.end <= part.end { part.load } else { 0 }
    }
}

impl Timetable {
    pub fn new(tasks: Vec<Task>, capacity: Term, store: &mut Store) -> Self {
        let terms = tasks.iter().flat_map(|task| [task.start, task.duration, task.demand]);
        let open = terms.chain([capacity]).filter(|&term| !store.is_fixed(term));
        let mut vars: Vec<VarId> = open.map(|term| term.var).collect();
        vars.sort_unstable();
        Self {
            order: (0..tasks.len()).collect(),
            live: store.new_counter(tasks.len()),
            has_begun: store.new_counter(0),
            is_plain: vars.windows(2).all(|pair| pair[0] != pair[1]),
            tasks,
            capacity,
            rises: Vec::new(),
            falls: Vec::new(),
            profile: Vec::new(),
            open: Vec::new(),
            pruned: Journal::new(store),
        }
    }

    fn begin(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.set_counter(self.has_begun, 1);
        self.pruned.note(Pruned::Sign, store);
        let amounts = self.tasks.iter().flat_map(|task| [task.duration, task.demand]);
        amounts.chain([self.capacity]).try_for_each(|amount| store.at_least(amount, 0))
    }

    /// Lists the compulsory parts and the open tasks, and returns the time that the latter span.
    fn survey(&mut self, store: &Store) -> (i64, i64) {
        self.rises.clear();
        self.falls.clear();
        self.open.clear();
        let mut span = (i64::MAX, i64::MIN);
        for &number in &self.order[..store.counter(self.live)] {
            let task = &self.tasks[number];
            let part = compulsory_part(task, store);
            if part.start < part.end && part.load > 0 {
                self.rises.push((part.start, part.load));
                self.falls.push((part.end, part.load));
            }
            let end = part.start + store.max(task.duration);
            if part.end < end || part.load < store.max(task.demand) {
                self.open.push((number, part));
                span = (span.0.min(store.min(task.start)), span.1.max(end));
            }
        }
        span
    }

    /// Adds up the compulsory parts, and returns the highest load, which the capacity must bear.
    fn build_profile(&mut self, store: &mut Store) -> Result<i64, Conflict> {
        self.rises.sort_unstable_by_key(|rise| rise.0);
        self.falls.sort_unstable_by_key(|fall| fall.0);
        self.profile.clear();
        let (mut start, mut load, mut peak) = (0, 0, 0);
        let (mut rises, mut falls) = (&self.rises[..], &self.falls[..]);
        while let [(fall, less), later @ ..] = falls {
            let (end, step) = match rises {
                [(rise, more), later @ ..] if rise < fall => {
                    rises = later;
                    (*rise, *more)
                }
                _ => {
                    falls = later;
                    (*fall, -less)
                }
            };
            if load > 0 && start < end {
                self.profile.push(Stretch { start, end, load });
            }
            (start, load) = (end, load + step);
            peak = peak.max(load);
            if load > store.min(self.capacity) {
                self.pruned.note(Pruned::Capacity(start), store);
                store.at_least(self.capacity, load)?;
            }
        }
        Ok(peak)
    }

    /// Forgets the tasks that use nothing, and those outside the `span` of the open ones.
    fn forget(&mut self, span: (i64, i64), store: &mut Store) {
        let mut live = store.counter(self.live);
        for place in (0..live).rev() {
            let Task { start, duration, demand } = self.tasks[self.order[place]];
            let (longest, (earliest, latest)) = (store.max(duration), store.bounds(start));
            let is_outside = latest + longest <= span.0 || earliest >= span.1;
            if is_outside || longest == 0 || store.max(demand) == 0 {
                live -= 1;
                self.order.swap(place, live);
            }
        }
        store.set_counter(self.live, live);
    }

    /// Moves the start past the stretches where the others' load is over `room`.
    #[inline]
    fn shift(&mut self, number: usize, part: Stretch, store: &mut Store) -> Result<(), Conflict> {
        let Task { start, duration, .. } = self.tasks[number];
        let (length, room) = (store.min(duration), store.max(self.capacity) - part.load);
        let jumps =
            |distance: i64, store: &Store| !store.is_learning() || distance / MOST_STEPS > length;
        let first = self.profile.partition_point(|stretch| stretch.end <= store.min(start));
        for stretch in &self.profile[first..] {
            if stretch.start >= store.min(start) + length {
                break;
            }
            while stretch.load_besides(&part) > room && store.min(start) < stretch.end {
                let reach = stretch.end.min(store.min(start) + length);
                let end = if jumps(stretch.end - reach, store) { stretch.end } else { reach };
                self.pruned.note(Pruned::Earliest(number, [reach - 1, end - 1]), store);
                store.at_least(start, end)?;
            }
        }
        let last = self.profile.partition_point(|s| s.start < store.max(start) + length);
        for stretch in self.profile[..last].iter().rev() {
            if stretch.end <= store.max(start) {
                break;
            }
            while stretch.load_besides(&part) > room && store.max(start) + length > stretch.start {
                let reach = stretch.start.max(store.max(start));
                let time = if jumps(reach - stretch.start, store) { stretch.start } else { reach };
                self.pruned.note(Pruned::Latest(number, [time, reach]), store);
                store.at_most(start, time - length)?;
            }
        }
        Ok(())
    }

    /// Keeps the duration and the demand to what there is room for after the latest start.
    fn trim(&mut self, number: usize, part: Stretch, store: &mut Store) -> Result<(), Conflict> {
        let Task { start, duration, demand } = self.tasks[number];
        let capacity = store.max(self.capacity);
        if store.min(duration) > 0 && store.max(demand) > store.min(self.capacity) {
            self.pruned.note(Pruned::OwnDemand(number), store);
            store.at_most(demand, capacity)?;
            self.pruned.note(Pruned::OwnCapacity(number), store);
            store.at_least(self.capacity, part.load)?;
        } else if part.load > capacity {
            self.pruned.note(Pruned::OwnDuration(number), store);
            store.at_most(duration, 0)?;
        }
        let first = self.profile.partition_point(|stretch| stretch.end <= part.start);
        for stretch in &self.profile[first..] {
            let (time, room) =
                (stretch.start.max(part.start), capacity - stretch.load_besides(&part));
            if time >= store.min(start) + store.max(duration) {
                break;
            }
            if time < part.end && room < store.max(demand) {
                self.pruned.note(Pruned::Demand(number, time), store);
                store.at_most(demand, room)?;
            } else if room < part.load {
                self.pruned.note(Pruned::Duration(number, time), store);
                store.at_most(duration, time - store.min(start))?;
            }
        }
        Ok(())
    }

    /// Says that tasks other than `except` load all these `times` by `enough` or more, and returns
    /// their load.
    fn explain_load(
        &self,
        except: Option<usize>,
        [from, to]: [i64; 2],
        enough: i64,
        reason: &mut Reason,
    ) -> i64 {
        let (past, mut load) = (reason.past, 0);
        for (number, &Task { start, duration, demand }) in self.tasks.iter().enumerate() {
            if load >= enough {
                break;
            }
            let (earliest, latest) = past.bounds(start);
            if latest > from || Some(number) == except {
                continue;
            }
            let (length, share) = (past.min(duration), past.min(demand));
            if earliest + length > to && share > 0 {
                load += share;
                reason.add(Atom::at_most(start, from));
                reason.add(Atom::at_least(start, to + 1 - length));
                add_unless_given(Atom::at_least(duration, length), reason);
                add_unless_given(Atom::at_least(demand, share), reason);
            }
        }
        load
    }

    /// Says that at these `times` the others leave less than `demand` for the task.
    fn explain_no_room(&self, number: usize, times: [i64; 2], demand: i64, reason: &mut Reason) {
        let enough = reason.past.max(self.capacity) + 1 - demand;
        let load = self.explain_load(Some(number), times, enough, reason);
        add_unless_given(Atom::at_most(self.capacity, load + demand - 1), reason);
    }
}

/// Spares the search the atoms about constants, which are most of them.
#[inline]
fn add_unless_given(atom: Atom, reason: &mut Reason) {
    if atom.var != VarId::ZERO {
        reason.add(atom);
    }
}

impl Propagate for Timetable {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if store.counter(self.has_begun) == 0 {
            self.begin(store)?;
        }
        let span = self.survey(store);
        let peak = self.build_profile(store)?;
        let (least, most) = store.bounds(self.capacity);
        for place in 0..self.open.len() {
            let (number, part) = self.open[place];
            let task = self.tasks[number];
            let demand = store.max(task.demand);
            if peak + demand <= least {
                continue;
            }
            if part.load < demand || part.load > least || !store.is_fixed(task.duration) {
                self.trim(number, part, store)?;
            }
            if part.load > 0 && peak + part.load > most && store.min(task.duration) > 0 {
                self.shift(number, part, store)?;
                let grown = compulsory_part(&task, store);
                if grown.start < grown.end && (grown.start, grown.end) != (part.start, part.end) {
                    store.rerun();
                }
            }
        }
        self.forget(span, store);
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        let (pruned, past) = (self.pruned[reason.note as usize], reason.past);
        let Some(goal) = reason.goal else { return reason.add_everything() };
        let (number, times) = match pruned {
            Pruned::Sign => return,
            Pruned::Capacity(time) => {
                self.explain_load(None, [time; 2], goal.value + self.capacity.offset, reason);
                return;
            }
            Pruned::OwnDemand(number) => {
                let Task { duration, demand, .. } = self.tasks[number];
                reason.add(Atom::at_most(self.capacity, goal.value + demand.offset));
                return reason.add(Atom::at_least(duration, 1));
            }
            Pruned::OwnCapacity(number) => {
                let Task { duration, demand, .. } = self.tasks[number];
                reason.add(Atom::at_least(demand, goal.value + self.capacity.offset));
                return reason.add(Atom::at_least(duration, 1));
            }
            Pruned::OwnDuration(number) => {
                reason.add(Atom::at_least(self.tasks[number].demand, past.max(self.capacity) + 1));
                return reason.add_max(self.capacity);
            }
            Pruned::Earliest(number, times) | Pruned::Latest(number, times) => (number, times),
            Pruned::Duration(number, time) | Pruned::Demand(number, time) => (number, [time; 2]),
        };
        let Task { start, duration, demand } = self.tasks[number];
        let ([from, to], length) = (times, past.min(duration));
        if matches!(pruned, Pruned::Earliest(..) | Pruned::Demand(..)) {
            reason.add(Atom::at_least(start, from + 1 - length));
        }
        if !matches!(pruned, Pruned::Earliest(..)) {
            reason.add(Atom::at_most(start, to));
        }
        if let Pruned::Duration(..) = pruned {
            reason.add(Atom::at_least(start, from - goal.value - duration.offset));
        } else {
            add_unless_given(Atom::at_least(duration, length), reason);
        }
        if let Pruned::Demand(..) = pruned {
            self.explain_no_room(number, times, goal.value + demand.offset + 1, reason);
        } else {
            add_unless_given(Atom::at_least(demand, past.min(demand)), reason);
            self.explain_no_room(number, times, past.min(demand), reason);
        }
    }

    fn cost(&self) -> Cost {
        if self.tasks.len() < 200 { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        self.is_plain
    }
}
