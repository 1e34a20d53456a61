//! The pointwise explanations of Schutt, Feydy, Stuckey and Wallace, "Explaining the cumulative
//! propagator" (2011): each speaks only of the tasks that are under way at one time.

use super::{Task, energy};
use crate::propagation::ReasonBuilder;
use crate::store::{Atom, Relation, VarId, View};

/// What was pruned. A number is that of a task, and the times are those at which it has no room.
#[derive(Clone, Copy)]
pub(super) enum Pruned {
    /// A negative value, which needs no reason.
    Sign,
    /// Everything, as this window has too much work in it.
    Overload([i64; 2]),
    /// A start, as the task would put too much work in this window.
    Edge(usize, [i64; 2]),
    /// A start, past any number of times without room.
    Jump(usize),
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

pub(super) struct Resource<'r> {
    pub tasks: &'r [Task],
    pub capacity: View,
}

impl Resource<'_> {
    pub fn explain(&self, pruned: Pruned, reason: &mut ReasonBuilder) {
        let past = reason.past;
        // Only an overload has no goal.
        let goal = reason.goal.unwrap_or(Atom::TRUE);
        let (number, times) = match pruned {
            Pruned::Sign => return,
            Pruned::Overload(window) => {
                return energy::explain(self.tasks, self.capacity, window, None, reason);
            }
            Pruned::Edge(number, window) => {
                return energy::explain(self.tasks, self.capacity, window, Some(number), reason);
            }
            Pruned::Jump(number) => return self.explain_jump(number, goal, reason),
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

    /// Gives the compulsory parts in the time that the task has passed to meet `goal`.
    fn explain_jump(&self, number: usize, goal: Atom, reason: &mut ReasonBuilder) {
        let (own, past) = (self.tasks[number], reason.past);
        let (bound, length) = (goal.value + own.start.offset, past.min(own.duration));
        let (from, to) = if goal.relation == Relation::Ge {
            reason.add_min(own.start);
            (past.min(own.start), bound - 1 + length)
        } else {
            reason.add_max(own.start);
            (bound + 1, past.max(own.start) + length)
        };
        reason.add_max(self.capacity);
        for (other, &Task { start, duration, demand }) in self.tasks.iter().enumerate() {
            let ((earliest, latest), length) = (past.bounds(start), past.min(duration));
            let (first, end) = (latest.max(from), to.min(earliest + length));
            if other != number {
                if first >= end {
                    continue;
                }
                reason.add(Atom::at_most(start, first));
                reason.add(Atom::at_least(start, end - length));
            }
            add_unless_given(Atom::at_least(duration, length), reason);
            add_unless_given(Atom::at_least(demand, past.min(demand)), reason);
        }
    }

    /// Says that tasks other than `except` load all these `times` by `enough` or more, and returns
    /// their load.
    fn explain_load(
        &self,
        except: Option<usize>,
        [from, to]: [i64; 2],
        enough: i64,
        reason: &mut ReasonBuilder,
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
    fn explain_no_room(
        &self,
        number: usize,
        times: [i64; 2],
        demand: i64,
        reason: &mut ReasonBuilder,
    ) {
        let enough = reason.past.max(self.capacity) + 1 - demand;
        let load = self.explain_load(Some(number), times, enough, reason);
        add_unless_given(Atom::at_most(self.capacity, load + demand - 1), reason);
    }
}

/// Skips atoms about constants, which are most of them.
#[inline]
fn add_unless_given(atom: Atom, reason: &mut ReasonBuilder) {
    if atom.var != VarId::ZERO {
        reason.add(atom);
    }
}
