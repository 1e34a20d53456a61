//! Shares units and nogoods of low LBD between threads, as Glucose-Syrup does (Audemard and Simon,
//! 2014). They travel as atoms, since each thread numbers its own literals.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::reduce;
use crate::propagation::{Engine, NO_RULE};
use crate::store::{Atom, Conflict, Literal, Reason, Store};

const MOST_LBD: usize = 8;
const MOST_LITERALS: usize = 60;
/// A thread that falls further behind than this many clauses misses the oldest.
const CAPACITY: usize = 1 << 14;

struct SharedClause {
    sender: usize,
    lbd: usize,
    atoms: Box<[Atom]>,
}

#[derive(Default)]
pub(crate) struct Exchange {
    latest: Mutex<VecDeque<Arc<SharedClause>>>,
    /// How many there have been. It changes only under the lock.
    count: AtomicUsize,
}

/// One thread's end of the [`Exchange`].
pub(crate) struct Port {
    exchange: Arc<Exchange>,
    number: usize,
    /// How many clauses there had been at the last import, and how many it has sent since.
    read: usize,
    sent: usize,
}

impl Port {
    pub fn new(exchange: &Arc<Exchange>, number: usize) -> Self {
        Self { exchange: Arc::clone(exchange), number, read: 0, sent: 0 }
    }

    pub(super) fn has_news(&self) -> bool {
        self.exchange.count.load(Relaxed) > self.read + self.sent
    }

    /// Offers a learnt clause to the others, if it is good enough.
    pub(super) fn export(&mut self, literals: &[Literal], lbd: usize, store: &Store) {
        if lbd > MOST_LBD || literals.len() > MOST_LITERALS {
            return;
        }
        let atoms = literals.iter().map(|&literal| store.atom_of(literal)).collect();
        let clause = Arc::new(SharedClause { sender: self.number, lbd, atoms });
        let mut latest = self.exchange.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.len() == CAPACITY {
            latest.pop_front();
        }
        latest.push_back(clause);
        self.exchange.count.fetch_add(1, Relaxed);
        self.sent += 1;
    }

    /// Adds the others' new clauses, at decision level 0.
    pub(super) fn import(
        &mut self,
        engine: &mut Engine,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let latest = self.exchange.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let count = self.exchange.count.load(Relaxed);
        let new = latest.range(latest.len().saturating_sub(count - self.read)..);
        let new: Vec<_> = new.filter(|clause| clause.sender != self.number).cloned().collect();
        drop(latest);
        (self.read, self.sent) = (count, 0);
        store.set_reason(Reason::AllDecisions);
        new.iter().try_for_each(|clause| {
            let atoms = clause.atoms.iter().copied();
            engine.add_clause_of(NO_RULE, reduce::imported(clause.lbd), atoms, store)
        })
    }
}
