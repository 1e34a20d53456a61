//! Time-tabling.
//!
//! A task is surely under way from its latest start to its earliest end. These compulsory parts add
//! up to a profile, and each task keeps clear of the segments that have no room for it.

use super::Task;
use super::edge_finding::{Edge, EdgeFinder};
use super::energy::{Energy, Job};
use super::explain::{Pruned, Resource};
use super::profile::{Segment, compulsory_part};
use crate::constraints::credit::{Credit, Effort};
use crate::constraints::trailed_vec::TrailedVec;
use crate::propagation::{Cost, Propagate, ReasonBuilder};
use crate::store::{Conflict, Store, Trailed, VarId, View};

/// A task is moved past a segment by its own length at a time, as each step then has a reason that
/// speaks of one time point. It jumps where that would take more steps than this.
const MOST_STEPS: i64 = 8;

pub(super) struct Timetable {
    /// By falling demand, so that few of the first make a reason.
    tasks: Vec<Task>,
    capacity: View,
    /// The first `live` are the tasks that can still prune or be pruned.
    order: Vec<usize>,
    live: Trailed,
    /// Whether negative values have been removed, as 0 or 1.
    is_initialised: Trailed,
    /// Whether no variable occurs twice.
    is_plain: bool,
    /// Scratch: where compulsory parts begin and end, with their demands.
    rises: Vec<(i64, i64)>,
    falls: Vec<(i64, i64)>,
    /// Scratch: the segments that have a load, and each open task with its part of them.
    profile: Vec<Segment>,
    open: Vec<(usize, Segment)>,
    /// None where the sums of work could overflow.
    energy: Option<Energy>,
    edge_finder: EdgeFinder,
    credit: Credit,
    pruned: TrailedVec<Pruned>,
}

impl Timetable {
    pub fn new(tasks: Vec<Task>, capacity: View, store: &mut Store) -> Self {
        let views = tasks.iter().flat_map(|task| [task.start, task.duration, task.demand]);
        let open = views.chain([capacity]).filter(|&view| !store.is_fixed(view));
        let mut vars: Vec<VarId> = open.map(|view| view.var).collect();
        vars.sort_unstable();
        Self {
            order: (0..tasks.len()).collect(),
            live: store.new_trailed(tasks.len()),
            is_initialised: store.new_trailed(0),
            is_plain: vars.windows(2).all(|pair| pair[0] != pair[1]),
            energy: Energy::new(&tasks, capacity, store),
            edge_finder: EdgeFinder::default(),
            credit: Credit::new(tasks.len(), Effort::Adaptive),
            tasks,
            capacity,
            rises: Vec::new(),
            falls: Vec::new(),
            profile: Vec::new(),
            open: Vec::new(),
            pruned: TrailedVec::new(store),
        }
    }

    fn begin(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.set_trailed(self.is_initialised, 1);
        self.pruned.push_reason_data(Pruned::Sign, store);
        let amounts = self.tasks.iter().flat_map(|task| [task.duration, task.demand]);
        amounts.chain([self.capacity]).try_for_each(|amount| store.at_least(amount, 0))
    }

    /// Lists the compulsory parts and the open tasks, and returns the time that the latter span.
    fn collect_parts(&mut self, store: &Store) -> (i64, i64) {
        self.rises.clear();
        self.falls.clear();
        self.open.clear();
        let mut span = (i64::MAX, i64::MIN);
        for &number in &self.order[..store.trailed(self.live)] {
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
                self.profile.push(Segment { start, end, load });
            }
            (start, load) = (end, load + step);
            peak = peak.max(load);
            if load > store.min(self.capacity) {
                self.pruned.push_reason_data(Pruned::Capacity(start), store);
                store.at_least(self.capacity, load)?;
            }
        }
        Ok(peak)
    }

    /// Forgets the tasks that use nothing, and those outside the `span` of the open ones.
    fn forget(&mut self, span: (i64, i64), store: &mut Store) {
        let mut live = store.trailed(self.live);
        for pos in (0..live).rev() {
            let Task { start, duration, demand } = self.tasks[self.order[pos]];
            let (longest, (earliest, latest)) = (store.max(duration), store.bounds(start));
            let is_outside = latest + longest <= span.0 || earliest >= span.1;
            if is_outside || longest == 0 || store.max(demand) == 0 {
                live -= 1;
                self.order.swap(pos, live);
            }
        }
        store.set_trailed(self.live, live);
    }

    /// Moves the start past the segments where the others' load is over `room`.
    #[inline]
    fn shift(&mut self, number: usize, part: Segment, store: &mut Store) -> Result<(), Conflict> {
        let Task { start, duration, .. } = self.tasks[number];
        let (length, room) = (store.min(duration), store.max(self.capacity) - part.load);
        let jumps =
            |distance: i64, store: &Store| !store.is_learning() || distance / MOST_STEPS > length;
        let first = self.profile.partition_point(|segment| segment.end <= store.min(start));
        for segment in &self.profile[first..] {
            if segment.start >= store.min(start) + length {
                break;
            }
            while segment.load_besides(&part) > room && store.min(start) < segment.end {
                let reach = segment.end.min(store.min(start) + length);
                let end = if jumps(segment.end - reach, store) { segment.end } else { reach };
                self.pruned.push_reason_data(Pruned::Earliest(number, [reach - 1, end - 1]), store);
                store.at_least(start, end)?;
            }
        }
        let last = self.profile.partition_point(|s| s.start < store.max(start) + length);
        for segment in self.profile[..last].iter().rev() {
            if segment.end <= store.max(start) {
                break;
            }
            while segment.load_besides(&part) > room && store.max(start) + length > segment.start {
                let reach = segment.start.max(store.max(start));
                let time = if jumps(reach - segment.start, store) { segment.start } else { reach };
                self.pruned.push_reason_data(Pruned::Latest(number, [time, reach]), store);
                store.at_most(start, time - length)?;
            }
        }
        Ok(())
    }

    /// Checks for an overload, and then finds edges if that is due.
    fn reason_on_energy(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { tasks, profile, edge_finder, credit, pruned, .. } = self;
        let Some(energy) = &mut self.energy else { return Ok(()) };
        let jobs = || self.open.iter().map(|&(it, part)| Job::new(it, &tasks[it], part, store));
        let (capacity, level) = (store.max(self.capacity), store.decision_level());
        let mut overload = energy.overload(jobs(), profile, capacity, level);
        edge_finder.edges.clear();
        if overload.is_none() && credit.is_due(level) {
            overload = edge_finder.find(jobs(), profile, capacity).err();
            // Moving a bound is easy, and by itself no sign of a smaller search.
            credit.record(overload.is_some());
        }
        if let Some(window) = overload {
            pruned.push_reason_data(Pruned::Overload(window), store);
            return Err(Conflict);
        }
        for &Edge { number, window, is_mirrored, start } in &edge_finder.edges {
            pruned.push_reason_data(Pruned::Edge(number, window), store);
            let view = tasks[number].start;
            if is_mirrored { store.at_most(view, start) } else { store.at_least(view, start) }?;
            store.reschedule();
        }
        Ok(())
    }

    /// Keeps the duration and the demand to what there is room for after the latest start.
    fn trim(&mut self, number: usize, part: Segment, store: &mut Store) -> Result<(), Conflict> {
        let Task { start, duration, demand } = self.tasks[number];
        let capacity = store.max(self.capacity);
        if store.min(duration) > 0 && store.max(demand) > store.min(self.capacity) {
            self.pruned.push_reason_data(Pruned::OwnDemand(number), store);
            store.at_most(demand, capacity)?;
            self.pruned.push_reason_data(Pruned::OwnCapacity(number), store);
            store.at_least(self.capacity, part.load)?;
        } else if part.load > capacity {
            self.pruned.push_reason_data(Pruned::OwnDuration(number), store);
            store.at_most(duration, 0)?;
        }
        let first = self.profile.partition_point(|segment| segment.end <= part.start);
        for segment in &self.profile[first..] {
            let (time, room) =
                (segment.start.max(part.start), capacity - segment.load_besides(&part));
            if time >= store.min(start) + store.max(duration) {
                break;
            }
            if time < part.end && room < store.max(demand) {
                self.pruned.push_reason_data(Pruned::Demand(number, time), store);
                store.at_most(demand, room)?;
            } else if room < part.load {
                self.pruned.push_reason_data(Pruned::Duration(number, time), store);
                store.at_most(duration, time - store.min(start))?;
            }
        }
        Ok(())
    }
}

impl Propagate for Timetable {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if store.trailed(self.is_initialised) == 0 {
            self.begin(store)?;
        }
        let span = self.collect_parts(store);
        let peak = self.build_profile(store)?;
        let (least, most) = store.bounds(self.capacity);
        let mut has_grown = false;
        for pos in 0..self.open.len() {
            let (number, part) = self.open[pos];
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
            store.reschedule();
            return Ok(());
        }
        self.forget(span, store);
        self.reason_on_energy(store)
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let resource = Resource { tasks: &self.tasks, capacity: self.capacity };
        resource.explain(self.pruned[reason.data as usize], reason);
    }

    fn cost(&self) -> Cost {
        if self.tasks.len() < 200 { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        self.is_plain
    }
}
