//! Time-table edge finding (Vilím, 2011), in the `O(n²)` form of Schutt, Feydy and Stuckey,
//! "Explaining time-table-edge-finding propagation for the cumulative resource constraint" (2013).
//!
//! A window from an earliest start to a latest end must hold the profile, and the other work that
//! cannot leave it. A task that would add too much by starting early has to start later. Latest
//! starts follow by mirroring time.

use super::energy::{Job, free_before};
use super::profile::Segment;

/// A job, or its mirror image, with the free capacity from time 0 to each end of its window.
#[derive(Clone, Copy)]
struct Entry {
    job: Job,
    free: [i64; 2],
}

/// A new earliest `start` of the task of this number, or a latest, and the window behind it.
pub(super) struct Edge {
    pub number: usize,
    pub window: [i64; 2],
    pub is_mirrored: bool,
    pub start: i64,
}

#[derive(Default)]
pub(super) struct EdgeFinder {
    /// Scratch: the jobs by start, and the distinct ends with the free capacity before them.
    entries: Vec<Entry>,
    ends: Vec<(i64, i64)>,
    /// Scratch: for each entry, the latest of its new earliest starts, with the window behind it.
    raised: Vec<Option<(i64, [i64; 2])>>,
    pub edges: Vec<Edge>,
}

impl EdgeFinder {
    /// Adds to the `edges`, or fails with an overloaded window.
    pub fn find(
        &mut self,
        jobs: impl Iterator<Item = Job>,
        profile: &[Segment],
        capacity: i64,
    ) -> Result<(), [i64; 2]> {
        self.entries.clear();
        self.entries.extend(jobs.map(|job| Entry { job, free: [0; 2] }));
        self.entries.retain(|entry| entry.job.work() > 0);
        for side in [0, 1] {
            let time = |job: &Job| if side == 0 { job.start } else { job.end };
            self.entries.sort_unstable_by_key(|entry| time(&entry.job));
            let mut free_before = free_before(profile, capacity);
            self.entries.iter_mut().for_each(|it| it.free[side] = free_before(time(&it.job)));
        }
        for is_mirrored in [true, false] {
            for Entry { job, free } in &mut self.entries {
                (*job, *free) = (job.mirrored(), [-free[1], -free[0]]);
            }
            let in_time =
                |[from, to]: [i64; 2]| if is_mirrored { [-to, -from] } else { [from, to] };
            self.sweep().map_err(in_time)?;
            for (Entry { job, .. }, raised) in self.entries.iter().zip(&self.raised) {
                if let &Some((start, window)) = raised {
                    let start = if is_mirrored { -start - job.length } else { start };
                    let (number, window) = (job.number, in_time(window));
                    self.edges.push(Edge { number, window, is_mirrored, start });
                }
            }
        }
        Ok(())
    }

    fn sweep(&mut self) -> Result<(), [i64; 2]> {
        let Self { entries, ends, raised, .. } = self;
        entries.sort_unstable_by_key(|entry| entry.job.start);
        ends.clear();
        ends.extend(entries.iter().map(|entry| (entry.job.end, entry.free[1])));
        ends.sort_unstable();
        ends.dedup();
        raised.clear();
        raised.resize(entries.len(), None);
        for &(to, supply) in ends.iter() {
            // The most work that one job adds by starting first, and its index.
            let (mut work, mut extra, mut greediest) = (0, 0, 0);
            let begun = entries.partition_point(|entry| entry.job.start < to);
            for (index, Entry { job, free }) in entries[..begun].iter().enumerate().rev() {
                let least = job.least_before(to);
                work += job.demand * (least - (job.part[1].min(to) - job.part[0]).max(0));
                let added = job.demand * (job.length.min(to - job.start) - least);
                if added > extra {
                    (extra, greediest) = (added, index);
                }
                let spare = supply - free[0] - work;
                if spare < 0 {
                    return Err([job.start, to]);
                }
                if spare < extra {
                    let pushed = &entries[greediest].job;
                    let start = to - pushed.least_before(to) - spare / pushed.demand;
                    if raised[greediest].is_none_or(|(known, _)| known < start) {
                        raised[greediest] = Some((start, [job.start, to]));
                    }
                }
            }
        }
        Ok(())
    }
}
