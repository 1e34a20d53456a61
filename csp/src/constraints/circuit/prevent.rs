//! The *check* and *prevent* algorithms: joins fixed arcs into chains, and keeps each from closing
//! into a subtour (Caseau and Laburthe, 1997).

use std::sync::Arc;

use crate::propagation::{Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Store, Trailed, View};

/// The reason data of a change that needs no reason. Any other is the number of a node.
const NO_REASON: u32 = u32::MAX;
/// Stands for the last node of a chain, at a node that no longer begins one.
const ENTERED: usize = usize::MAX;

pub(super) struct Prevent {
    successors: Arc<[View]>,
    /// The first `count` are the last nodes of the chains.
    ends: Vec<usize>,
    count: Trailed,
    /// For a node that ends a chain, the one that begins it, and the other way round.
    first: Vec<Trailed>,
    last: Vec<Trailed>,
    /// Whether the successors have been kept to other nodes, as 0 or 1.
    is_initialised: Trailed,
}

pub(super) fn keep_to_other_nodes(successors: &[View], store: &mut Store) -> Result<(), Conflict> {
    successors.iter().zip(0..).try_for_each(|(&successor, node)| {
        store.tighten_bounds(successor, 0, successors.len() as i64 - 1)?;
        store.remove(successor, node)
    })
}

impl Prevent {
    pub fn new(successors: &Arc<[View]>, store: &mut Store) -> Self {
        let nodes = 0..successors.len();
        Self {
            successors: successors.clone(),
            ends: nodes.clone().collect(),
            count: store.new_trailed(successors.len()),
            first: nodes.clone().map(|node| store.new_trailed(node)).collect(),
            last: nodes.map(|node| store.new_trailed(node)).collect(),
            is_initialised: store.new_trailed(0),
        }
    }
}

impl Propagate for Prevent {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if store.trailed(self.is_initialised) == 0 {
            store.set_trailed(self.is_initialised, 1);
            store.set_reason_data(NO_REASON);
            keep_to_other_nodes(&self.successors, store)?;
        }
        let mut count = store.trailed(self.count);
        for pos in (0..count).rev() {
            let node = self.ends[pos];
            let Some(next) = store.value(self.successors[node]) else { continue };
            let next = next as usize;
            let (first, last) = (store.trailed(self.first[node]), store.trailed(self.last[next]));
            if last == ENTERED {
                store.set_reason_data(next as u32);
                return Err(Conflict);
            }
            count -= 1;
            self.ends.swap(pos, count);
            store.set_trailed(self.last[first], last);
            store.set_trailed(self.first[last], first);
            store.set_trailed(self.last[next], ENTERED);
            if count > 1 {
                store.set_reason_data(last as u32);
                store.remove(self.successors[last], first as i64)?;
            }
        }
        store.set_trailed(self.count, count);
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (subject, past) = (i64::from(reason.data), reason.past);
        match reason.goal {
            _ if reason.data == NO_REASON => {}
            None => {
                let entries = self.successors.iter().filter(|&&s| past.value(s) == Some(subject));
                entries.take(2).for_each(|&successor| reason.add(Atom::is(successor, subject)));
            }
            Some(goal) => {
                let mut node = goal.value + self.successors[subject as usize].offset;
                while node != subject {
                    let successor = self.successors[node as usize];
                    node = past.min(successor);
                    reason.add(Atom::is(successor, node));
                }
            }
        }
    }
}
