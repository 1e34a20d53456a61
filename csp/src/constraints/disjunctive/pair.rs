//! The disjunction of two tasks, with its Boolean precedence variable.

use super::Task;
use crate::model::{Node, Operator};
use crate::propagation::{Engine, Inequality, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Store, View};

/// Whether a start and a duration end by another start.
#[derive(Clone)]
pub(super) struct Before;

impl Operator for Before {
    fn evaluate(&self, args: &[i64]) -> i64 {
        (args[0] + args[1] <= args[2]).into()
    }

    /// Only a [`Pair`] reads the result, and it gives the result its meaning too.
    fn post(&self, _: &Node, _: &mut Engine, _: &mut Store) -> Result<(), Conflict> {
        Ok(())
    }
}

/// What was pruned. The reason data is twice this, plus the number of the leading task.
const ORDER: u32 = 0;
const LATER_START: u32 = 1;
const EARLIER_START: u32 = 2;
const DURATION: u32 = 3;
const TIE: u32 = 4;

pub(super) struct Pair {
    tasks: [Task; 2],
    /// That the first task ends by the start of the second.
    in_order: Atom,
    /// Whether both can be of no length, so that each can end by the start of the other.
    may_tie: bool,
    /// Whether the views are all of different variables.
    is_plain: bool,
}

impl Pair {
    pub fn post(tasks: [Task; 2], order: View, engine: &mut Engine, store: &Store) {
        let views = tasks.iter().flat_map(|task| [task.start, task.duration]);
        let open: Vec<_> = views.filter(|&view| !store.is_fixed(view)).map(|t| t.var).collect();
        let pair = Self {
            tasks,
            in_order: Atom::bit(order, true),
            may_tie: tasks.iter().all(|task| store.min(task.duration) == 0),
            is_plain: (0..open.len()).all(|pos| !open[..pos].contains(&open[pos])),
        };
        engine.add(pair, open.into_iter().chain([order.var]).map(|var| (var, Events::BOUNDS)));
    }

    /// The task of this number, the other, and the atom that puts them in that order.
    #[inline]
    fn led_by(&self, leader: u32) -> (Task, Task, Atom) {
        let [a, b] = self.tasks;
        if leader == 0 { (a, b, self.in_order) } else { (b, a, !self.in_order) }
    }

    #[inline]
    fn may_lead(&self, leader: u32, store: &Store) -> bool {
        let (first, second, _) = self.led_by(leader);
        store.min(first.start) + store.min(first.duration) <= store.max(second.start)
    }

    #[inline]
    fn must_lead(&self, leader: u32, store: &Store) -> bool {
        let (first, second, _) = self.led_by(leader);
        store.max(first.start) + store.max(first.duration) <= store.min(second.start)
    }
}

impl Propagate for Pair {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.may_tie && self.must_lead(0, store) {
            store.set_reason_data(2 * TIE);
            store.apply(self.in_order)?;
        }
        let leader = match store.truth(self.in_order) {
            Some(is_in_order) => u32::from(!is_in_order),
            None => {
                let Some(late) = (0..2).find(|&task| !self.may_lead(task, store)) else {
                    return Ok(());
                };
                store.set_reason_data(2 * ORDER + late);
                store.apply(!self.led_by(late).2)?;
                1 - late
            }
        };
        let (first, second, _) = self.led_by(leader);
        let (earliest, latest) = (store.min(first.start), store.max(second.start));
        let length = store.min(first.duration);
        store.set_reason_data(2 * LATER_START + leader);
        store.at_least(second.start, earliest + length)?;
        store.set_reason_data(2 * EARLIER_START + leader);
        store.at_most(first.start, latest - length)?;
        store.set_reason_data(2 * DURATION + leader);
        store.at_most(first.duration, latest - earliest)?;
        if !self.may_tie && self.must_lead(leader, store) {
            store.set_entailed();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let ((Task { start, duration, .. }, second, leads), past) =
            (self.led_by(reason.data % 2), reason.past);
        let Some(goal) = reason.goal else { return reason.add_everything() };
        let (next, length) = (second.start, past.min(duration));
        let atoms = match reason.data / 2 {
            ORDER => {
                // Any time between the bounds separates the tasks. One that makes an atom true at
                // the root is best.
                let (end, latest) = (past.min(start) + length, past.max(next));
                let split = match (past.root().min(start) + length, past.root().max(next)) {
                    (_, most) if most < end => most,
                    (least, _) if least > latest => least - 1,
                    _ => latest + (end - latest) / 2,
                };
                let is_late = Atom::at_least(start, split + 1 - length);
                [is_late, Atom::at_least(duration, length), Atom::at_most(next, split)]
            }
            LATER_START => {
                let earliest = Atom::at_least(start, goal.value + next.offset - length);
                [leads, earliest, Atom::at_least(duration, length)]
            }
            EARLIER_START => {
                let latest = Atom::at_most(next, goal.value + start.offset + length);
                [leads, latest, Atom::at_least(duration, length)]
            }
            DURATION => {
                let latest = past.min(start) + goal.value + duration.offset;
                [leads, Atom::at_least(start, past.min(start)), Atom::at_most(next, latest)]
            }
            _ => {
                reason.add_max(start);
                reason.add_max(duration);
                return reason.add_min(next);
            }
        };
        atoms.into_iter().for_each(|atom| reason.add(atom));
    }

    fn is_idempotent(&self) -> bool {
        self.is_plain && !self.may_tie
    }

    fn inequalities(&self, store: &Store, found: &mut Vec<Inequality>) {
        if let Some(is_in_order) = store.truth(self.in_order) {
            let (Task { start, duration, .. }, second, _) = self.led_by(u32::from(!is_in_order));
            let bound = second.start.offset - start.offset - store.min(duration);
            found.push(Inequality { terms: [(1, start.var), (-1, second.start.var)], bound });
        }
    }
}
