//! The automaton unrolled along its items (Pesant, 2004), with a set of states between each two.
//!
//! At a fixpoint each state in a set lies on an accepted path. A run revises only the items that
//! have changed, and their neighbours for as long as states are lost.

use std::sync::Arc;

use super::automaton::Graph;
use super::explain::{Record, Side};
use crate::constraints::alphabet::{Tracker, shares_variable};
use crate::constraints::bitset::{full, insert};
use crate::propagation::{Cost, Propagate, Reason};
use crate::store::{Conflict, Counter, Store, Term, bits};

/// A run on more links than this may take long.
const MANY_LINKS: usize = 1 << 18;

pub(super) struct Layers {
    graph: Arc<Graph>,
    items: Vec<Tracker>,
    /// The states before each item and after the last, in sets of `width` words.
    live: Vec<Counter<u64>>,
    width: usize,
    /// Kept only where reasons are asked for.
    record: Option<Record>,
    has_repeats: bool,
    /// Scratch: the items that have lost a state after them, upward.
    pending: Vec<usize>,
    /// Scratch: the states before and after one item, and its letters, that are on a link.
    sources: Vec<u64>,
    targets: Vec<u64>,
    letters: Vec<u64>,
}

impl Layers {
    pub fn new(terms: &[Term], graph: &Arc<Graph>, store: &mut Store) -> Self {
        let width = graph.accepting.len();
        let mut states = vec![0; width];
        insert(&mut states, graph.start);
        states.extend((1..terms.len()).flat_map(|_| full(graph.states)));
        states.extend(&graph.accepting);
        Self {
            items: terms.iter().map(|&term| Tracker::new(term, &graph.alphabet, store)).collect(),
            live: states.iter().map(|&word| store.new_counter(word)).collect(),
            width,
            record: store.is_learning().then(|| Record::new(graph, terms.len(), store)),
            has_repeats: shares_variable(terms),
            pending: Vec::new(),
            sources: vec![0; width],
            targets: vec![0; width],
            letters: vec![0; graph.alphabet.words()],
            graph: Arc::clone(graph),
        }
    }

    /// Finds the states and letters of the links that `item` can still take.
    #[inline]
    fn follow(&mut self, item: usize, store: &Store) {
        let (tracker, outgoing) = (&self.items[item], &self.graph.outgoing);
        let (before, after) = self.live[item * self.width..].split_at(self.width);
        if let ([sources], [targets], [letters]) =
            (&mut self.sources[..], &mut self.targets[..], &mut self.letters[..])
        {
            // The same as below, in registers.
            let (present, after) = (tracker.word(store, 0), store.counter(after[0]));
            let mut found = (0, 0, 0);
            for state in bits(store.counter(before[0])) {
                for link in outgoing.of(state) {
                    let taken = link.letters & present & (after >> link.other & 1).wrapping_neg();
                    let bit = u64::from(taken != 0);
                    found = (found.0 | bit << state, found.1 | bit << link.other, found.2 | taken);
                }
            }
            return (*sources, *targets, *letters) = found;
        }
        self.targets.fill(0);
        self.letters.fill(0);
        for (at, &word) in before.iter().enumerate() {
            let mut sources = 0;
            for state in bits(store.counter(word)) {
                for link in outgoing.of(64 * at + state) {
                    let (other, shift) = (link.other as usize / 64, link.other % 64);
                    let is_live = (store.counter(after[other]) >> shift & 1).wrapping_neg();
                    let taken = link.letters & tracker.word(store, link.at as usize) & is_live;
                    sources |= u64::from(taken != 0) << state;
                    self.targets[other] |= u64::from(taken != 0) << shift;
                    self.letters[link.at as usize] |= taken;
                }
            }
            self.sources[at] = sources;
        }
    }

    /// Keeps to `layer` the states that have a link on this `side`. Says whether any had none.
    #[inline]
    fn shrink(&mut self, layer: usize, side: Side, store: &mut Store) -> bool {
        let kept = if side == Side::After { &self.sources } else { &self.targets };
        let mut is_smaller = false;
        for (at, &word) in kept.iter().enumerate() {
            let place = layer * self.width + at;
            let lost = store.counter(self.live[place]) & !word;
            if lost == 0 {
                continue;
            }
            is_smaller = true;
            store.set_counter(self.live[place], word);
            if let Some(record) = &mut self.record {
                record.lose(layer, 64 * at, lost, side, store);
            }
        }
        is_smaller
    }

    /// Prunes `item` and the states beside it. Says whether any were lost before it, and after.
    fn revise(&mut self, item: usize, store: &mut Store) -> Result<[bool; 2], Conflict> {
        self.follow(item, store);
        store.note(item as u32);
        if self.letters.iter().all(|&word| word == 0) {
            return Err(Conflict);
        }
        let lost =
            [self.shrink(item, Side::After, store), self.shrink(item + 1, Side::Before, store)];
        self.items[item].keep(store, &self.letters)?;
        if let (Some(record), 0) = (&mut self.record, store.depth()) {
            record.set_possible(item, &self.letters);
        }
        Ok(lost)
    }
}

impl Propagate for Layers {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.pending.clear();
        self.record.iter_mut().for_each(|record| record.rewind(store));
        let mut has_lost_source = false;
        for item in 0..self.items.len() {
            if self.items[item].has_changed(store) {
                self.items[item].catch_up(store, |_, _| {});
            } else if !has_lost_source {
                continue;
            }
            let [before, after] = self.revise(item, store)?;
            has_lost_source = after;
            if before && item > 0 {
                self.pending.push(item - 1);
            }
        }
        // A state that leads nowhere was no support to a later one, so this way back is the last.
        while let Some(item) = self.pending.pop() {
            let [before, _] = self.revise(item, store)?;
            if before && item > 0 && self.pending.last() != Some(&(item - 1)) {
                self.pending.push(item - 1);
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        match &mut self.record {
            Some(record) => record.explain(&self.graph, &self.items, reason),
            None => reason.add_everything(),
        }
    }

    fn cost(&self) -> Cost {
        let links = self.items.len() * self.graph.outgoing.len();
        if links <= MANY_LINKS { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
