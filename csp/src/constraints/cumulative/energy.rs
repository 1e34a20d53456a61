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
use crate::store::{Atom, Store, View};

/// A task's window, and its work outside its compulsory part.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub start: i64,
    pub end: i64,
    pub work: i64,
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
fn free_before(mut profile: &[Segment], capacity: i64) -> impl FnMut(i64) -> i64 {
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
        self.jobs.extend(jobs.filter(|job| job.work > 0));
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
            tree.set(leaf, Theta { length: jobs[leaf].work, ect: free[leaf] + jobs[leaf].work });
            let (supply, mut work) = (free_before(end), 0);
            if tree.root().ect > supply {
                let mut inside = jobs.iter().zip(&*free).rev().filter(|(job, _)| job.end <= end);
                let (first, _) = inside.find(|&(job, free)| {
                    work += job.work;
                    free + work > supply
                })?;
                return Some([first.start, end]);
            }
        }
        None
    }
}

/// Says that more work had to be done from `from` until `to` than the capacity allows.
pub(super) fn explain(
    tasks: &[Task],
    capacity: View,
    [from, to]: [i64; 2],
    reason: &mut ReasonBuilder,
) {
    let past = reason.past;
    let overlap = |task: &Task| {
        let ((earliest, latest), length) = (past.bounds(task.start), past.min(task.duration));
        length.min(to - from).min(earliest + length - from).min(to - latest).max(0)
    };
    let work: i64 = tasks.iter().map(|task| overlap(task) * past.min(task.demand)).sum();
    let mut spare = work - past.max(capacity) * (to - from) - 1;
    reason.add_max(capacity);
    // The slack drops the smallest tasks from the reason, and weakens the bounds of the next.
    for task in tasks.iter().rev() {
        let (whole, demand) = (overlap(task), past.min(task.demand));
        let needed = if demand > 0 { (whole - spare / demand).max(0) } else { 0 };
        spare -= (whole - needed) * demand;
        if needed > 0 {
            reason.add(Atom::at_least(task.start, from + needed - past.min(task.duration)));
            reason.add(Atom::at_most(task.start, to - needed));
            reason.add_min(task.duration);
            reason.add_min(task.demand);
        }
    }
}
