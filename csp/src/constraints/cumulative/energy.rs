//! Overload checking: finds a time window with less capacity than the energy that it must hold.
//!
//! This is the overload check of Vilím's "Timetable edge finding" (2011). With time measured in
//! the capacity that the profile leaves free, it is that of a single machine, in `O(n log n)`.

use super::Task;
use super::profile::Segment;
use crate::MAX_VALUE;
use crate::constraints::backoff::Backoff;
use crate::constraints::theta_tree::{Theta, ThetaTree};
use crate::propagation::ReasonBuilder;
use crate::store::{Atom, Relation, Store, View};

/// A task at its least duration and demand, which must lie from `start` until `end`.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub number: usize,
    pub start: i64,
    pub end: i64,
    pub length: i64,
    pub demand: i64,
    /// When it is in the profile. That is never, unless these are in order.
    pub part: [i64; 2],
}

impl Job {
    #[inline]
    pub fn new(number: usize, task: &Task, part: Segment, store: &Store) -> Self {
        let ((start, latest), length) = (store.bounds(task.start), store.min(task.duration));
        let (end, demand) = (latest + length, part.load);
        Self { number, start, end, length, demand, part: [part.start, part.end] }
    }

    /// Its work outside the profile.
    #[inline]
    pub fn work(&self) -> i64 {
        self.demand * (self.length - (self.part[1] - self.part[0]).max(0))
    }

    /// How much of it is over by `time`, however late it starts.
    #[inline]
    pub fn least_before(&self, time: i64) -> i64 {
        (time - self.end + self.length).max(0).min(self.length)
    }

    pub fn mirrored(self) -> Self {
        Self { start: -self.end, end: -self.start, part: [-self.part[1], -self.part[0]], ..self }
    }
}

pub(super) struct Energy {
    /// Scratch: the jobs by start, the free capacity before each, and their ends with their
    /// indices.
    jobs: Vec<Job>,
    free: Vec<i64>,
    ends: Vec<(i64, usize)>,
    tree: ThetaTree<Theta>,
    backoff: Backoff,
}

/// Gives the capacity that the profile leaves free from time 0 to each time, asked in rising order.
pub(super) fn free_before(mut profile: &[Segment], capacity: i64) -> impl FnMut(i64) -> i64 {
    let mut used = 0;
    move |time| {
        while let Some((segment, later)) = profile.split_first().filter(|(s, _)| s.end <= time) {
            used += segment.load * (segment.end - segment.start);
            profile = later;
        }
        let begun = profile.first().map_or(0, |next| next.load * (time - next.start).max(0));
        capacity * time - used - begun
    }
}

impl Energy {
    /// Gives none where the sums could overflow.
    pub fn new(tasks: &[Task], capacity: View, store: &Store) -> Option<Self> {
        let size = |view: View| store.min(view).abs().max(store.max(view).abs());
        let horizon = tasks.iter().map(|task| size(task.start) + size(task.duration)).max()?;
        let demands = tasks.iter().map(|task| size(task.demand));
        let height = demands.fold(size(capacity), i64::saturating_add);
        (horizon.saturating_mul(height) <= MAX_VALUE).then(|| Self {
            jobs: Vec::new(),
            free: Vec::new(),
            ends: Vec::new(),
            tree: ThetaTree::new(),
            backoff: Backoff::default(),
        })
    }

    /// The start and the end of an overloaded window, if a check is due and finds one.
    pub fn overload(
        &mut self,
        jobs: impl Iterator<Item = Job>,
        profile: &[Segment],
        capacity: i64,
        level: usize,
    ) -> Option<[i64; 2]> {
        if !self.backoff.is_due(level) {
            return None;
        }
        self.jobs.clear();
        self.jobs.extend(jobs.filter(|job| job.work() > 0));
        let window = self.check(profile, capacity);
        self.backoff.record(window.is_some());
        window
    }

    fn check(&mut self, profile: &[Segment], capacity: i64) -> Option<[i64; 2]> {
        let Self { jobs, free, ends, tree, .. } = self;
        jobs.sort_unstable_by_key(|job| job.start);
        free.clear();
        free.extend(jobs.iter().map(|job| job.start).map(free_before(profile, capacity)));
        ends.clear();
        ends.extend(jobs.iter().map(|job| job.end).zip(0..));
        ends.sort_unstable_by_key(|end| end.0);
        tree.clear(jobs.len());
        let mut free_before = free_before(profile, capacity);
        for &(end, leaf) in ends.iter() {
            let length = jobs[leaf].work();
            tree.set(leaf, Theta { length, ect: free[leaf] + length });
            let (supply, mut work) = (free_before(end), 0);
            if tree.root().ect > supply {
                let mut inside = jobs.iter().zip(&*free).rev().filter(|(job, _)| job.end <= end);
                let (first, _) = inside.find(|&(job, free)| {
                    work += job.work();
                    free + work > supply
                })?;
                return Some([first.start, end]);
            }
        }
        None
    }
}

/// Says that more work had to be done from `from` until `to` than the capacity allows. With a goal,
/// that is so unless the start of the task `pushed` meets it.
pub(super) fn explain(
    tasks: &[Task],
    capacity: View,
    [from, to]: [i64; 2],
    pushed: Option<usize>,
    reason: &mut ReasonBuilder,
) {
    let (past, supposed) = (reason.past, reason.goal.map(|goal| !goal));
    let supposed = |number| supposed.filter(|_| pushed == Some(number));
    let overlap = |(number, task): (usize, &Task)| {
        let ((mut earliest, mut latest), length) =
            (past.bounds(task.start), past.min(task.duration));
        if let Some(Atom { relation, value, .. }) = supposed(number) {
            let bound = if relation == Relation::Ge { &mut earliest } else { &mut latest };
            *bound = value + task.start.offset;
        }
        length.min(to - from).min(earliest + length - from).min(to - latest).max(0)
    };
    let work: i64 = tasks.iter().enumerate().map(|it| overlap(it) * past.min(it.1.demand)).sum();
    let mut spare = work - past.max(capacity) * (to - from) - 1;
    reason.add_max(capacity);
    // The slack drops the smallest tasks from the reason, and weakens the bounds of the next.
    for (number, task) in tasks.iter().enumerate().rev() {
        let (whole, demand) = (overlap((number, task)), past.min(task.demand));
        let needed = if demand > 0 { (whole - spare / demand).max(0) } else { 0 };
        spare -= (whole - needed) * demand;
        if needed > 0 {
            let earliest = Atom::at_least(task.start, from + needed - past.min(task.duration));
            for atom in [earliest, Atom::at_most(task.start, to - needed)] {
                if supposed(number).is_none_or(|supposed| !supposed.implies(atom)) {
                    reason.add(atom);
                }
            }
            reason.add_min(task.duration);
            reason.add_min(task.demand);
        }
    }
}
