//! Joins fixed arcs into chains, and keeps each from closing while there is another.

use std::sync::Arc;

use crate::propagation::{Propagate, Reason};
use crate::store::{Atom, Conflict, Counter, Store, Term};

/// The note of a change that needs no reason. Any other is the number of a node.
const GIVEN: u32 = u32::MAX;
/// Stands for the last node of a chain, at a node that no longer begins one.
const ENTERED: usize = usize::MAX;

pub(super) struct Chains {
    successors: Arc<[Term]>,
    /// The first `count` are the last nodes of the chains.
    ends: Vec<usize>,
    count: Counter,
    /// For a node that ends a chain, the one that begins it, and the other way round.
    first: Vec<Counter>,
    last: Vec<Counter>,
    /// Whether the successors have been kept to other nodes, as 0 or 1.
    has_begun: Counter,
}

pub(super) fn keep_to_other_nodes(successors: &[Term], store: &mut Store) -> Result<(), Conflict> {
    successors.iter().zip(0..).try_for_each(|(&successor, node)| {
        store.confine(successor, 0, successors.len() as i64 - 1)?;
        store.remove(successor, node)
    })
}

impl Chains {
    pub fn new(successors: &Arc<[Term]>, store: &mut Store) -> Self {
        let nodes = 0..successors.len();
        Self {
            successors: successors.clone(),
            ends: nodes.clone().collect(),
            count: store.new_counter(successors.len()),
            first: nodes.clone().map(|node| store.new_counter(node)).collect(),
            last: nodes.map(|node| store.new_counter(node)).collect(),
            has_begun: store.new_counter(0),
        }
    }
}

impl Propagate for Chains {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if store.counter(self.has_begun) == 0 {
            store.set_counter(self.has_begun, 1);
            store.note(GIVEN);
            keep_to_other_nodes(&self.successors, store)?;
        }
        let mut count = store.counter(self.count);
        for place in (0..count).rev() {
            let node = self.ends[place];
            let Some(next) = store.value(self.successors[node]) else { continue };
            let next = next as usize;
            let (first, last) = (store.counter(self.first[node]), store.counter(self.last[next]));
            if last == ENTERED {
                store.note(next as u32);
                return Err(Conflict);
            }
            count -= 1;
            self.ends.swap(place, count);
            store.set_counter(self.last[first], last);
            store.set_counter(self.first[last], first);
            store.set_counter(self.last[next], ENTERED);
            if count > 1 {
                store.note(last as u32);
                store.remove(self.successors[last], first as i64)?;
            }
        }
        store.set_counter(self.count, count);
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        let (noted, past) = (i64::from(reason.note), reason.past);
        match reason.goal {
            _ if reason.note == GIVEN => {}
            None => {
                let entries = self.successors.iter().filter(|&&s| past.value(s) == Some(noted));
                entries.take(2).for_each(|&successor| reason.add(Atom::is(successor, noted)));
            }
            Some(goal) => {
                let mut node = goal.value + self.successors[noted as usize].offset;
                while node != noted {
                    let successor = self.successors[node as usize];
                    node = past.min(successor);
                    reason.add(Atom::is(successor, node));
                }
            }
        }
    }
}
