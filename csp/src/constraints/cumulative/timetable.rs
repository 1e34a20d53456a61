//! Time-tabling.
//!
//! A task is surely under way from its latest start to its earliest end. These compulsory parts
//! add up to a profile, and each task keeps clear of the stretches that have no room for it.

use super::Task;
use super::energy::{Energy, Job};
use super::explain::{Pruned, Resource};
use super::profile::{Stretch, compulsory_part};
use crate::constraints::journal::Journal;
use crate::propagation::{Cost, Propagate, Reason};
use crate::store::{Conflict, Counter, Store, Term, VarId};

/// A task is moved past a stretch by its own length at a time, as each step then has a reason that
/// speaks of one moment. It jumps where that would take more steps than this.
const MOST_STEPS: i64 = 8;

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
    energy: Option<Energy>,
    pruned: Journal<Pruned>,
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
            energy: Energy::new(&tasks, capacity, store),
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

    fn check_energy(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Some(energy) = &mut self.energy else { return Ok(()) };
        let jobs = self.open.iter().map(|&(number, part)| {
            let task = &self.tasks[number];
            let ((start, latest), length) = (store.bounds(task.start), store.min(task.duration));
            let work = part.load * (length - (part.end - part.start).max(0));
            Job { start, end: latest + length, work }
        });
        let (capacity, depth) = (store.max(self.capacity), store.depth());
        energy.overload(jobs, &self.profile, capacity, depth).map_or(Ok(()), |window| {
            self.pruned.note(Pruned::Overload(window), store);
            Err(Conflict)
        })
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
}

impl Propagate for Timetable {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if store.counter(self.has_begun) == 0 {
            self.begin(store)?;
        }
        let span = self.survey(store);
        let peak = self.build_profile(store)?;
        let (least, most) = store.bounds(self.capacity);
        let mut has_grown = false;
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
                has_grown |=
                    grown.start < grown.end && (grown.start, grown.end) != (part.start, part.end);
            }
        }
        if has_grown {
            store.rerun();
            return Ok(());
        }
        self.forget(span, store);
        self.check_energy(store)
    }

    fn explain(&mut self, reason: &mut Reason) {
        let resource = Resource { tasks: &self.tasks, capacity: self.capacity };
        resource.explain(self.pruned[reason.note as usize], reason);
    }

    fn cost(&self) -> Cost {
        if self.tasks.len() < 200 { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        self.is_plain
    }
}
